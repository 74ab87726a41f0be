/* What a grid needs beyond the plot of its measure: rows that name their knob once, and a note on
 * those that it has no room for. */

#include <glib/gi18n.h>

#include "results/knob-words.h"
#include "results/result-private.h"

static gboolean has_lines_for_rows(const PipPlan *plan) {
  return !plan->bands && !pip_plan_has_rolls_on_x(plan);
}

static char *name_member(PipPlot *plot, const PipPlan *plan, const PipLine *line) {
  int index = pip_plan_get_track(plan, line->track)->series_index;
  /* Translators: in a grid, the value of a knob that makes no difference to a roll. */
  return index < 0 ? g_strdup(C_("knob value", "Any"))
                   : pip_name_axis_value(plot, &plan->series, index);
}

/* Several rolls each take a group of rows, so that the knob's values stand alone. */
static void group_rows(PipPlot *plot, const PipPlotInput *input) {
  const PipPlan *plan = input->plan;
  const GPtrArray *lines = input->lines->drawn;
  if (!has_lines_for_rows(plan) || input->lines->n_groups < 2 ||
      input->lines->n_groups == lines->len)
    return;

  g_free(plot->legend_title);
  plot->legend_title = pip_knob_make_heading(plan->series.knob);
  for (guint series = 0; series < plot->series->len; series++) {
    int sampled = pip_plot_get_series(plot, series)->sample_of;
    const PipLine *line = lines->pdata[sampled >= 0 ? (guint)sampled : series];
    g_autofree char *value = name_member(plot, plan, line);
    g_autofree char *member =
        sampled >= 0 ? g_strdup_printf(_("%s, playtest"), value) : g_strdup(value);
    pip_plot_group_series(plot, series, line->group_name, member);
  }
}

static char *describe_omission(const PipPlotInput *input) {
  const PipPlan *plan = input->plan;
  g_autoptr(GString) text = g_string_new(NULL);
  gboolean lines_are_panels = pip_lines_are_panels(input);
  guint n_panels = plan->panels.length * (lines_are_panels ? input->lines->drawn->len : 1);
  gboolean cut = input->lines->cut || plan->series_cut;
  if (cut && pip_plan_has_rolls_on_x(plan))
    g_string_printf(text,
                    _("A grid has room for %d rows and as many rolls. The rest are left out."),
                    PIP_MAX_GRID_ROWS);
  else if (cut)
    g_string_printf(text, _("Only the first %d rows are shown."), PIP_MAX_GRID_ROWS);
  if (plan->panels_cut || n_panels > PIP_MAX_PANELS) {
    g_string_append(text, text->len ? " " : "");
    g_string_append_printf(text, _("Only the first %d panels are shown."), PIP_MAX_PANELS);
  }
  return text->len ? g_strdup(text->str) : NULL;
}

void pip_arrange_grid(PipChartResult *result, const PipPlotInput *input) {
  group_rows(result->plot, input);
  result->omission = describe_omission(input);
}
