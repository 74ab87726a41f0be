#include "engine/chance.h"
#include "engine/statistics.h"
#include "mechanics/spelling.h"
#include "mechanics/under.h"
#include "study/inquiry.h"
#include "study/private.h"
#include "study/roster.h"
#include "study/tables/table-chart.h"
#include "study/vary.h"

/* The ranges that are offered for a new knob, and the first threshold of a chart. */

#define ALL_BUT_CERTAIN 0.9

/* Past this, a suggestion's arithmetic could overflow. */
#define MAX_CENTRE (G_MAXINT64 / 4)

gint64 pip_study_get_field_value(PipStudy *self, PipRoll *roll, PipSlot slot) {
  const PipNumber *number = pip_settings_get_number(pip_roll_get_settings(roll), slot);
  g_autoptr(PipBindings) knobs = pip_study_make_bindings(self);
  gint64 value = 0;

  if (!pip_number_evaluate(number, knobs, &value, NULL) &&
      !pip_whole_parse(slot.field->initial, &value))
    value = slot.field->usual;
  return CLAMP(value, slot.field->min, slot.field->max);
}

/* 1, 2, 5, 10, 20, … */
static gint64 round_step_down(gint64 step) {
  gint64 unit = 1;

  while (step / unit >= 10)
    unit *= 10;
  if (step / unit >= 5)
    return 5 * unit;
  return step / unit >= 2 ? 2 * unit : unit;
}

/* So many steps to each side of the value, shifted as far as needed to stay within the bounds. */
static PipRange surround(gint64 value, gint64 reach, gint64 step, gint64 least, gint64 most) {
  gint64 room_below = MAX(value - least, 0) / step;
  gint64 room_above = MAX(most - value, 0) / step;
  gint64 below = MIN(room_below, MAX(reach, 2 * reach - room_above));
  gint64 above = MIN(room_above, 2 * reach - below);

  return (PipRange){value - below * step, value + above * step, step};
}

static PipRange suggest_within(gint64 value, PipSpread spread, gint64 least, gint64 most) {
  gint64 size = ABS(value);
  gint64 fine_step = size < 30 ? 1 : round_step_down(size / 10);
  gint64 coarse_step = size < 30 ? MAX(size / 5, 1) : round_step_down(size / 5);

  switch (spread) {
  case PIP_SPREAD_X:
    return surround(value, size < 8 && least >= 0 ? 2 : 5, fine_step, least, most);
  case PIP_SPREAD_SERIES:
    return surround(value, size < 8 ? 2 : 1, coarse_step, least, most);
  case PIP_SPREAD_PANELS:
    return surround(value, 1, coarse_step, least, most);
  case PIP_SPREAD_NONE:
    return surround(value, size < 8 ? 5 : 10, size < 100 ? 1 : fine_step, least, most);
  }
  g_assert_not_reached();
}

static char *format_range(PipRange range, PipSpelling spelling) {
  g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(gint64));

  for (gint64 value = range.first; value <= range.last; value += range.step)
    g_array_append_val(values, value);
  return pip_spelled_list_format(&g_array_index(values, gint64, 0), values->len, spelling);
}

char *pip_suggest_values_around(gint64 value) {
  if (value < -MAX_CENTRE || value > MAX_CENTRE)
    return pip_whole_list_format(&value, 1);
  return format_range(
      suggest_within(value, PIP_SPREAD_NONE, value > 0 ? 1 : -2 * MAX_CENTRE, 2 * MAX_CENTRE),
      PIP_SPELLING_PLAIN);
}

PipKnob *pip_study_find_bound_knob(PipStudy *self, PipRoll *roll, PipSlot slot) {
  const PipNumber *number = pip_settings_get_number(pip_roll_get_settings(roll), slot);

  if (pip_number_get_kind(number) != PIP_NUMBER_FORMULA)
    return NULL;
  PipKnob *knob = pip_study_find_knob(self, pip_number_get_knob(number));
  return knob && !pip_knob_get_roster(knob) ? knob : NULL;
}

/* A target is worth varying over the faces of its die, but for the one that makes it certain. */
static PipRange suggest_target(PipStudy *self, PipRoll *roll, PipSlot slot, PipSlot die,
                               PipSpread spread) {
  gint64 value = pip_study_get_field_value(self, roll, slot);
  gint64 sides = pip_study_get_field_value(self, roll, die);
  int shift = pip_settings_roll_under(pip_roll_get_settings(roll));
  gint64 least = MIN(value, 2 - shift);
  gint64 most = MAX(value, sides - shift);

  if (spread == PIP_SPREAD_SERIES || spread == PIP_SPREAD_PANELS)
    return suggest_within(value, PIP_SPREAD_PANELS, least, most);
  return most - least <= 100 ? (PipRange){least, most, 1}
                             : suggest_within(value, spread, least, most);
}

PipRange pip_study_suggest_range(PipStudy *self, PipRoll *roll, PipSlot slot, PipSpread spread) {
  PipKnob *knob = pip_study_find_bound_knob(self, roll, slot);
  if (knob) {
    guint n_values = pip_knob_get_n_values(knob);
    PipRange range = {pip_knob_get_nth_value(knob, 0), pip_knob_get_nth_value(knob, n_values - 1)};
    guint64 step = ((guint64)range.last - (guint64)range.first) / MAX(n_values - 1, 1);
    range.step = (gint64)CLAMP(step, 1, (guint64)G_MAXINT64);
    return range;
  }

  gint64 value = pip_study_get_field_value(self, roll, slot);
  PipSlot die = pip_settings_find_role(pip_roll_get_settings(roll), PIP_ROLE_SIDES, slot);
  if (slot.field->role == PIP_ROLE_TARGET && die.field)
    return suggest_target(self, roll, slot, die, spread);
  if (pip_settings_get_spelling(pip_roll_get_settings(roll), slot) == PIP_SPELLING_DICE &&
      value >= 4 && value <= 20 && value % 2 == 0)
    return spread == PIP_SPREAD_PANELS ? surround(value, 1, 2, 4, 20)
                                       : (PipRange){4, MAX(value, 12), 2};
  if (slot.field->role == PIP_ROLE_CRITICAL)
    return surround(value, spread == PIP_SPREAD_SERIES || spread == PIP_SPREAD_PANELS ? 1 : 2, 1,
                    slot.field->min, 20);
  /* Nobody wants a chart that starts with no dice at all. */
  gint64 least = slot.field->min;
  if (value > 0 && (least == 0 || slot.field->role == PIP_ROLE_INPUT))
    least = MAX(least, 1);
  return suggest_within(value, spread, least, slot.field->max);
}

char *pip_study_suggest_values(PipStudy *self, PipRoll *roll, PipSlot slot, PipSpread spread) {
  PipKnob *knob = pip_study_find_bound_knob(self, roll, slot);
  if (knob)
    return g_strdup(pip_knob_get_values_text(knob));

  PipSpelling spelling = pip_settings_get_spelling(pip_roll_get_settings(roll), slot);
  if (spelling == PIP_SPELLING_DICE && pip_study_get_field_value(self, roll, slot) == 20)
    return g_strdup(spread == PIP_SPREAD_PANELS ? "d10, d12, d20" : "d4, d6, d8, d10, d12, d20");
  return format_range(pip_study_suggest_range(self, roll, slot, spread), spelling);
}

void pip_chart_suggest_threshold(PipChart *self) {
  const PipChartSpec *spec = pip_chart_get_spec(self);
  if (!(pip_chart_get_measure(self)->uses & PIP_CHART_USES_THRESHOLD) ||
      !g_str_equal(spec->threshold, "1") || !pip_criterion_is_blank(spec->success))
    return;

  g_autoptr(PipDist) dist = pip_chart_evaluate_dice(self, NULL, NULL);
  if (!dist || dist->length == 0)
    return;
  /* One success or one point of damage is a fair question, however likely. */
  PipChance chance = pip_dist_chance(dist, 1, G_MAXINT64);
  if (!chance.certain &&
      !(pip_chart_get_result_kind(self) == PIP_RESULT_TOTAL && chance.value > ALL_BUT_CERTAIN))
    return;

  gint64 middle = pip_dist_quantile(dist, 0.5);
  if (middle == pip_dist_min(dist) && dist->length > 1)
    middle = dist->values[1];
  g_autofree char *text = g_strdup_printf("%lld", (long long)MAX(middle, 1));
  g_object_set(self, "threshold", text, NULL);
}
