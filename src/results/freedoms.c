/* What Find Settings offers to vary, and what becomes of a solution. */

#include "results/knob-words.h"
#include "results/solver.h"
#include "study/edit.h"

#define REACH 5
#define MOST_SUGGESTED 2

static void offer_clear(gpointer data) {
  PipFreedomOffer *offer = data;
  g_free((char *)offer->freedom.knob);
  g_free(offer->label);
}

static gint64 read_field(const PipSettings *settings, PipSlot slot, const PipBindings *knobs) {
  gint64 value = 0;
  if (!pip_number_evaluate(pip_settings_get_number(settings, slot), knobs, &value, NULL))
    value = slot.field->usual;
  return CLAMP(value, slot.field->min, slot.field->max);
}

static void choose_range(PipFreedom *freedom, const PipSettings *settings,
                         const PipBindings *knobs) {
  const PipField *field = freedom->slot.field;
  gint64 value = read_field(settings, freedom->slot, knobs);
  PipSlot sides = pip_settings_find_slot(settings, "sides", freedom->slot.entry);

  if (g_str_equal(field->key, "target") && sides.field) {
    freedom->first = MIN(2, value);
    freedom->last = MAX(read_field(settings, sides, knobs), value);
  } else if (field->min >= 0) {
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
  static const char *const keys[] = {"dice",  "target",   "modifier",     "to-hit",
                                     "shots", "our-dice", "our-modifier", NULL};
  return g_strv_contains(keys, slot.field->key) &&
         pip_number_get_kind(pip_settings_get_number(settings, slot)) == PIP_NUMBER_CONSTANT;
}

static guint offer_fields(GArray *offers, const PipSettings *settings, const PipBindings *knobs) {
  guint n_suggested = 0;
  for (int i = 0; i < pip_settings_get_n_slots(settings); i++) {
    PipSlot slot = pip_settings_get_slot(settings, i);
    PipFieldType type = slot.field->type;
    if ((type != PIP_FIELD_NUMBER && type != PIP_FIELD_CHOICE && type != PIP_FIELD_SWITCH) ||
        g_str_equal(slot.field->key, "result") || pip_settings_why_disabled(settings, slot))
      continue;

    PipFreedomOffer offer = {{slot},
                             pip_label_slot(settings, slot),
                             type == PIP_FIELD_NUMBER,
                             slot.field->min,
                             slot.field->max};
    if (offer.has_range) {
      choose_range(&offer.freedom, settings, knobs);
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

  g_autoptr(PipBindings) knobs = pip_study_make_bindings(study);
  const PipSettings *settings = pip_roll_get_settings(roll);
  guint n_suggested = settings ? offer_fields(offers, settings, knobs) : 0;

  for (guint i = 0; i < pip_study_get_n_knobs(study); i++) {
    PipKnob *knob = pip_study_get_knob(study, i);
    if (!pip_roll_uses_knob(roll, pip_knob_get_name(knob)))
      continue;
    gint64 first = pip_knob_get_nth_value(knob, 0);
    gint64 last = pip_knob_get_nth_value(knob, pip_knob_get_n_values(knob) - 1);
    PipFreedomOffer offer = {
        .freedom = {PIP_NO_SLOT, g_strdup(pip_knob_get_name(knob)), first, last},
        .label = g_strdup(pip_knob_get_title(knob)),
        .has_range = TRUE,
        .min = first,
        .max = last,
        .suggested = n_suggested++ < MOST_SUGGESTED,
    };
    g_array_append_val(offers, offer);
  }
  return offers;
}

void pip_solution_apply(const PipSolution *self, PipRoll *roll, PipChart *chart) {
  PipStudy *study = pip_part_get_study(roll);
  pip_study_begin_edit(study);
  if (self->settings)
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

PipRoll *pip_solution_add_roll(const PipSolution *self, PipStudy *study) {
  if (!self->settings)
    return NULL;
  g_autoptr(PipSettings) settings = pip_settings_ref(self->settings);
  for (guint i = 0; i < self->n_parts; i++) {
    if (!self->parts[i].knob)
      continue;
    g_autoptr(PipSettings) before = settings;
    settings = pip_settings_with_knob_fixed(before, self->parts[i].knob, self->parts[i].value);
  }
  return pip_study_add_roll_with(study, settings);
}
