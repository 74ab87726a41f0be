#include "results/combinations.h"

#include <glib/gi18n.h>
#include <math.h>

#include "mechanics/under.h"
#include "results/knob-words.h"
#include "study/roster.h"

/* The values of one freedom: a range of numbers, or of indices into a knob's values or a field's
 * choices. */
typedef struct {
  PipKnob *knob;
  gint64 first;
  guint64 length;
} Range;

struct _PipCombinations {
  PipRoll *roll;
  PipBindings *knobs;
  const PipFreedom *freedoms;
  guint n_freedoms;
  Range *ranges; /* found beforehand: two threads must not even read a study's lists at once */
};

static Range find_knob_range(PipKnob *knob, gint64 first, gint64 last) {
  if (!knob)
    return (Range){0};
  gint64 low = pip_knob_find_value(knob, first);
  gint64 high = pip_knob_find_value(knob, last);
  low += pip_knob_get_nth_value(knob, low) < first;
  high -= pip_knob_get_nth_value(knob, high) > last;
  return (Range){knob, low, MAX(high - low + 1, 0)};
}

static Range find_range(PipRoll *roll, const PipFreedom *freedom) {
  const PipField *field = freedom->slot.field;
  if (!field)
    return find_knob_range(pip_study_find_knob(pip_part_get_study(roll), freedom->knob),
                           freedom->first, freedom->last);

  if (!pip_settings_has_slot(pip_roll_get_settings(roll), freedom->slot))
    return (Range){0};
  if (field->type == PIP_FIELD_SWITCH)
    return (Range){.length = 2};
  if (field->type == PIP_FIELD_CHOICE)
    return (Range){.length = pip_choices_count(field->choices)};
  gint64 first = MAX(freedom->first, field->min);
  gint64 last = MIN(freedom->last, field->max);
  return (Range){.first = first, .length = first <= last ? (guint64)last - first + 1 : 0};
}

guint64 pip_roll_count_combinations(PipRoll *roll, const PipFreedom *freedoms, guint n_freedoms) {
  guint64 count = 1;
  for (guint i = 0; i < n_freedoms; i++)
    if (!g_uint64_checked_mul(&count, count, find_range(roll, &freedoms[i]).length))
      count = G_MAXUINT64;
  return count;
}

PipCombinations *pip_combinations_new(PipRoll *roll, PipChart *chart, const PipFreedom *freedoms,
                                      guint n_freedoms) {
  PipBindings *knobs =
      chart ? pip_chart_make_bindings(chart) : pip_study_make_bindings(pip_part_get_study(roll));
  PipCombinations *self = g_new(PipCombinations, 1);
  *self = (PipCombinations){roll, knobs, freedoms, n_freedoms, g_new(Range, n_freedoms)};
  for (guint i = 0; i < n_freedoms; i++)
    self->ranges[i] = find_range(roll, &freedoms[i]);
  return self;
}

void pip_combinations_free(PipCombinations *self) {
  pip_bindings_free(self->knobs);
  g_free(self->ranges);
  g_free(self);
}

typedef struct {
  PipKnob *knob;
  gint64 value;
  gboolean is_first;
} Pick;

/* The number has a digit for each freedom. */
static Pick *pick_values(const PipCombinations *self, gsize number) {
  Pick *picks = g_new(Pick, self->n_freedoms);
  for (guint i = self->n_freedoms; i-- > 0;) {
    Range range = self->ranges[i];
    gint64 value = range.first + (gint64)(number % range.length);
    picks[i] = (Pick){range.knob, range.knob ? pip_knob_get_nth_value(range.knob, value) : value,
                      value == range.first};
    number /= range.length;
  }
  return picks;
}

static PipSettings *with_value(const PipSettings *settings, PipSlot slot, gint64 value) {
  if (slot.field->type == PIP_FIELD_SWITCH)
    return pip_settings_with(settings, slot, value ? "true" : "false");
  if (slot.field->type == PIP_FIELD_CHOICE)
    return pip_settings_with(settings, slot, slot.field->choices[value].key);
  return pip_settings_with_constant(settings, slot, value);
}

static gboolean is_idle(const PipSettings *settings, PipSlot slot) {
  return slot.field && pip_settings_why_disabled(settings, slot);
}

PipCombination pip_combinations_get(const PipCombinations *self, gsize number) {
  PipCombination result = {pip_settings_ref(pip_roll_get_settings(self->roll)),
                           pip_bindings_copy(self->knobs)};
  g_autofree Pick *picks = pick_values(self, number);

  for (guint i = 0; i < self->n_freedoms; i++) {
    const PipFreedom *freedom = &self->freedoms[i];
    if (freedom->slot.field) {
      g_autoptr(PipSettings) before = result.settings;
      result.settings = with_value(before, freedom->slot, picks[i].value);
    } else {
      pip_knob_bind(picks[i].knob, picks[i].value, result.knobs);
    }
  }

  for (guint i = 0; i < self->n_freedoms; i++) {
    PipSlot slot = self->freedoms[i].slot;
    if (is_idle(result.settings, slot))
      result.redundant |= !picks[i].is_first;
    else if (slot.field && slot.field->type != PIP_FIELD_NUMBER)
      result.complexity.n_rules += !pip_settings_is_initial(result.settings, slot);
    else
      result.complexity.size += fabs((double)picks[i].value);
  }
  return result;
}

void pip_combination_clear(PipCombination *self) {
  g_clear_pointer(&self->settings, pip_settings_unref);
  g_clear_pointer(&self->knobs, pip_bindings_free);
}

static char *format_field_value(const PipSettings *settings, PipSlot slot, gint64 value) {
  const PipField *field = slot.field;
  if (field->type == PIP_FIELD_SWITCH)
    return g_strdup(value ? _("Yes") : _("No"));
  if (field->type == PIP_FIELD_CHOICE)
    return g_strdup(_(pip_settings_word_field(settings, slot)->choices[value].label));
  return g_strdup_printf("%lld", (long long)value);
}

void pip_combinations_describe(const PipCombinations *self, gsize number, PipSolution *solution) {
  g_auto(PipCombination) combination = pip_combinations_get(self, number);
  g_autofree Pick *picks = pick_values(self, number);
  g_autoptr(GPtrArray) phrases = pip_parts_new();
  solution->settings = g_steal_pointer(&combination.settings);
  solution->n_parts = self->n_freedoms;
  solution->parts = g_new0(PipSolutionPart, self->n_freedoms);

  for (guint i = 0; i < self->n_freedoms; i++) {
    PipSlot slot = self->freedoms[i].slot;
    PipKnob *knob = picks[i].knob;
    PipSolutionPart *part = &solution->parts[i];
    part->value = picks[i].value;
    if (slot.field) {
      part->label = pip_label_slot(solution->settings, slot);
      part->text = format_field_value(solution->settings, slot, part->value);
    } else {
      part->knob = g_strdup(pip_knob_get_name(knob));
      part->roster = pip_knob_get_roster(knob) ? pip_roster_ref(pip_knob_get_roster(knob)) : NULL;
      part->label = g_strdup(pip_knob_get_title(knob));
      part->text = pip_knob_format_value(knob, part->value);
    }
    if (!is_idle(solution->settings, slot))
      g_ptr_array_add(phrases, pip_state_value(part->label, part->text));
  }
  solution->description =
      phrases->len ? pip_parts_join(phrases) : g_strdup(pip_roll_get_display_name(self->roll));
}
