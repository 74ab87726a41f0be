/* What Find Settings offers to vary, and what becomes of a solution. */

#include "mechanics/under.h"
#include "results/knob-words.h"
#include "results/solver.h"
#include "study/edit.h"
#include "study/vary.h"

#define REACH 5
#define MOST_SUGGESTED 2

static void offer_clear(gpointer data) {
  PipFreedomOffer *offer = data;
  g_free((char *)offer->freedom.knob);
  g_free(offer->label);
}

static void choose_range(PipFreedom *freedom, PipRoll *roll) {
  PipStudy *study = pip_part_get_study(roll);
  const PipField *field = freedom->slot.field;
  gint64 value = pip_study_get_field_value(study, roll, freedom->slot);
  PipSlot sides =
      pip_settings_find_role(pip_roll_get_settings(roll), PIP_ROLE_SIDES, freedom->slot);

  if (field->role == PIP_ROLE_TARGET && sides.field) {
    int shift = pip_settings_roll_under(pip_roll_get_settings(roll));
    freedom->first = MIN(2 - shift, value);
    freedom->last = MAX(pip_study_get_field_value(study, roll, sides) - shift, value);
  } else if (field->min >= 0 || (field->role == PIP_ROLE_INPUT && value > 0)) {
    freedom->first = MIN(1, value);
    freedom->last = 2 * MAX(REACH, value);
  } else {
    freedom->first = value - REACH;
    freedom->last = value + REACH;
  }
  freedom->first = MAX(freedom->first, field->min);
  freedom->last = MIN(freedom->last, field->max);
}

/* The numbers that designers reach for first, where they are plain numbers now. */
static gboolean is_usual_lever(const PipSettings *settings, PipSlot slot) {
  PipFieldRole role = slot.field->role;
  return (role == PIP_ROLE_COUNT || role == PIP_ROLE_TARGET || role == PIP_ROLE_MODIFIER ||
          role == PIP_ROLE_INPUT) &&
         pip_number_get_kind(pip_settings_get_number(settings, slot)) == PIP_NUMBER_CONSTANT;
}

static guint offer_fields(GArray *offers, PipRoll *roll) {
  const PipSettings *settings = pip_roll_get_settings(roll);
  guint n_suggested = 0;
  for (int i = 0; i < pip_settings_get_n_slots(settings); i++) {
    PipSlot slot = pip_settings_get_slot(settings, i);
    PipFieldType type = slot.field->type;
    if ((type != PIP_FIELD_NUMBER && type != PIP_FIELD_CHOICE && type != PIP_FIELD_SWITCH) ||
        slot.field->role == PIP_ROLE_RESULT || pip_settings_why_disabled(settings, slot))
      continue;

    PipFreedomOffer offer = {{slot},
                             pip_label_slot(settings, slot),
                             type == PIP_FIELD_NUMBER,
                             slot.field->min,
                             slot.field->max};
    if (offer.has_range) {
      choose_range(&offer.freedom, roll);
      offer.suggested = n_suggested < MOST_SUGGESTED && is_usual_lever(settings, slot);
      n_suggested += offer.suggested;
    }
    g_array_append_val(offers, offer);
  }
  return n_suggested;
}

GArray *pip_roll_offer_freedoms(PipRoll *roll) {
  PipStudy *study = pip_part_get_study(roll);
  GArray *offers = g_array_new(FALSE, FALSE, sizeof(PipFreedomOffer));
  g_array_set_clear_func(offers, offer_clear);

  guint n_suggested = offer_fields(offers, roll);

  for (guint i = 0; i < pip_study_get_n_knobs(study); i++) {
    PipKnob *knob = pip_study_get_knob(study, i);
    if (!pip_roll_follows(roll, knob))
      continue;
    gint64 first = pip_knob_get_nth_value(knob, 0);
    gint64 last = pip_knob_get_nth_value(knob, pip_knob_get_n_values(knob) - 1);
    PipFreedomOffer offer = {
        .freedom = {PIP_NO_SLOT, g_strdup(pip_knob_get_name(knob)), first, last},
        .label = g_strdup(pip_knob_get_title(knob)),
        .has_range = TRUE,
        .min = first,
        .max = last,
        .suggested = !pip_knob_get_roster(knob) && n_suggested++ < MOST_SUGGESTED,
    };
    g_array_append_val(offers, offer);
  }
  return offers;
}

void pip_solution_apply(const PipSolution *self, PipRoll *roll, PipChart *chart) {
  PipStudy *study = pip_part_get_study(roll);
  pip_study_begin_edit(study);
  pip_roll_set_settings(roll, self->settings);
  for (guint i = 0; i < self->n_parts; i++) {
    const PipSolutionPart *part = &self->parts[i];
    PipKnob *knob = part->knob ? pip_study_find_knob(study, part->knob) : NULL;
    if (knob)
      pip_knob_set_value(knob, part->value);
    if (knob && chart && pip_chart_get_pin(chart, part->knob, NULL))
      pip_chart_pin(chart, part->knob, part->value);
  }
  pip_study_end_edit(study);
}

/* FALSE where it cannot be: in a script, or in another roll that this one uses. */
static gboolean fix_name(PipSettings **settings, const char *name, gint64 value) {
  g_autoptr(PipSettings) before = *settings;
  *settings = pip_settings_with_knob_fixed(before, name, value);
  return !pip_settings_use_knob(*settings, name);
}

static PipSettings *fix_knobs(const PipSolution *self) {
  g_autoptr(PipSettings) settings = pip_settings_ref(self->settings);
  for (guint i = 0; i < self->n_parts; i++) {
    const PipSolutionPart *part = &self->parts[i];
    if (part->knob && !fix_name(&settings, part->knob, part->value))
      return NULL;
    for (guint c = 0; part->roster && c < part->roster->columns->len; c++)
      if (!fix_name(&settings, part->roster->columns->pdata[c],
                    pip_roster_get_numbers(part->roster, (guint)part->value - 1)[c]))
        return NULL;
  }
  return g_steal_pointer(&settings);
}

gboolean pip_solution_can_add_roll(const PipSolution *self) {
  g_autoptr(PipSettings) settings = fix_knobs(self);
  return settings != NULL;
}

PipRoll *pip_solution_add_roll(const PipSolution *self, PipChart *chart) {
  g_autoptr(PipSettings) settings = fix_knobs(self);
  return settings ? pip_study_add_roll_to(pip_part_get_study(chart), chart, settings) : NULL;
}
