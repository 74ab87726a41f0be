#include "ui/sidebar/knob-words.h"

#include <glib/gi18n.h>

#include "study/roster.h"
#include "ui/widgets/util.h"

PipSpread pip_chart_find_spread(PipChart *chart, PipKnob *knob) {
  PipSpread spread = PIP_SPREAD_X;

  while (spread < PIP_SPREAD_NONE && pip_chart_get_spread(chart, spread) != knob)
    spread++;
  return spread;
}

char *pip_knob_describe_role(PipKnob *knob, PipChart *chart) {
  static const char *const roles[] = {N_("X axis"), N_("Series"), N_("Panels")};
  static const char *const grid_roles[] = {N_("Columns"), N_("Rows"), N_("Panels")};
  gboolean is_grid =
      pip_chart_get_spec(chart)->style == PIP_CHART_GRID &&
      !(pip_chart_get_measure(chart)->uses & (PIP_CHART_USES_BANDS | PIP_CHART_USES_AGAINST));
  PipSpread spread = pip_chart_find_spread(chart, knob);
  g_autofree char *value = NULL;
  gint64 pin;

  if (spread < PIP_SPREAD_NONE)
    return g_strdup(_((is_grid ? grid_roles : roles)[spread]));
  if (!pip_chart_get_pin(chart, pip_knob_get_name(knob), &pin))
    return NULL;
  value = pip_knob_format_value(knob, pin);
  /* Translators: the chart holds a knob at this value, wherever its slider is. */
  return g_strdup_printf(_("Pinned to %s"), value);
}

char *pip_knob_describe_values(PipKnob *knob) {
  guint n_values = pip_knob_get_n_values(knob);
  g_autofree char *first = pip_knob_format_value(knob, pip_knob_get_nth_value(knob, 0));
  g_autofree char *last = pip_knob_format_value(knob, pip_knob_get_nth_value(knob, n_values - 1));

  if (n_values <= 3 && !pip_knob_has_value_names(knob) &&
      strstr(pip_knob_get_values_text(knob), "..") == NULL)
    return g_strdup(pip_knob_get_values_text(knob));
  /* Translators: a range of values, such as "1 to 5". */
  return g_strdup_printf(_("%s to %s"), first, last);
}

const char *pip_spread_get_label(PipSpread spread) {
  static const char *const labels[] = {N_("Vary Along the X Axis"), N_("One Series Each"),
                                       N_("One Panel Each"), N_("Make a Slider")};

  return _(labels[spread]);
}

GMenu *pip_knob_menu_new(PipStudy *study, const char *action) {
  GMenu *menu = g_menu_new();

  for (guint i = 0; i < pip_study_get_n_knobs(study); i++)
    if (pip_knob_get_roster(pip_study_get_knob(study, i)) == NULL)
      pip_menu_append_text(menu, pip_knob_get_title(pip_study_get_knob(study, i)), action, i);
  return menu;
}

void pip_chart_spread_knob(PipChart *chart, PipKnob *knob, PipSpread spread) {
  PipSpread present = pip_chart_find_spread(chart, knob);

  if (spread != PIP_SPREAD_NONE)
    pip_chart_set_spread(chart, spread, knob);
  else if (present != PIP_SPREAD_NONE)
    pip_chart_set_spread(chart, present, NULL);
  else
    pip_chart_unpin(chart, pip_knob_get_name(knob));
}
