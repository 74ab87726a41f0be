/* The sentences under a chart, on what it leaves out and how to read it. */

#include <glib/gi18n.h>
#include <math.h>

#include "base/number-text.h"
#include "results/knob-words.h"
#include "results/result-private.h"

static void take_note(PipPlot *plot, char *note) {
  pip_plot_add_note(plot, note);
  g_free(note);
}

typedef struct {
  gsize defined;
  gsize undefined;
  gsize with_interval;
} Tally;

static Tally tally_series(const PipPlot *plot, int series) {
  Tally tally = {0};
  for (guint panel = 0; panel < plot->panels->len; panel++) {
    const PipTrace *trace = pip_plot_get_trace(plot, panel, series);
    for (gsize i = 0; i < trace->length; i++) {
      tally.undefined += isnan(trace->value[i]) != 0;
      tally.with_interval += trace->low && !isnan(trace->low[i]);
    }
    tally.defined += trace->length;
  }
  tally.defined -= tally.undefined;
  return tally;
}

static void note_interval(PipPlot *plot, const PipPlan *plan, Tally all) {
  g_autofree char *width = pip_format_share(plan->spec->interval);
  if (all.with_interval > 0)
    /* Translators: %s is a percentage. The ranges are shading, whiskers or numbers in a table. */
    take_note(plot, g_strdup_printf(_("Each range holds the middle %s of results."), width));
  if (all.with_interval < all.defined)
    /* xgettext:no-c-format */
    pip_plot_add_note(plot, _("A roll without a highest or lowest result has no 100% interval."));
}

void pip_note_missing(PipPlot *plot, const GPtrArray *names) {
  g_autofree char *list = pip_parts_join(names);
  if (list)
    /* Translators: %s is a list of series. */
    take_note(plot, g_strdup_printf(_("Nothing to draw for: %s"), list));
}

static void add_unchosen_rolls(GPtrArray *names, const PipSweep *sweep) {
  for (guint i = 0; i < sweep->plan->sources->len; i++) {
    const PipSource *source = sweep->plan->sources->pdata[i];
    guint n_outputs = pip_sweep_count_outputs(sweep, source);
    guint output = 0;
    while (output < n_outputs && !pip_sweep_get_output(sweep, source, output).shown)
      output++;
    if (output > 0 && output == n_outputs)
      g_ptr_array_add(names, g_strdup(source->name));
  }
}

/* Where outcomes stand as their numbers. */
static void note_numbering(PipPlot *plot, const PipPlan *plan) {
  const PipSubject *subject = &plan->subject;
  if (!subject->any_labels || plan->query.two_way || pip_plan_asks_condition(plan) ||
      (plan->bands && subject->labels))
    return;
  if (!subject->labels || !subject->same_labels)
    pip_plot_add_note(plot, _("Outcomes are numbered from 0, for the last one that a roll lists."));
  else if (plan->measure->is_number)
    take_note(plot, g_strdup_printf(_("Outcomes are numbered from 0 for “%s” to %u for “%s”."),
                                    (char *)subject->labels->pdata[0], subject->labels->len - 1,
                                    (char *)subject->labels->pdata[subject->labels->len - 1]));
}

static void note_gaps(PipPlot *plot, const PipSweep *sweep, gboolean any_imprecise) {
  const PipPlan *plan = sweep->plan;
  Tally all = {0};
  g_autoptr(GPtrArray) empty = pip_parts_new();
  for (guint i = 0; i < plot->series->len; i++) {
    if (pip_plot_get_series(plot, i)->sample_of >= 0)
      continue;
    Tally tally = tally_series(plot, i);
    if (tally.defined == 0)
      g_ptr_array_add(empty, g_strdup(pip_plot_get_series(plot, i)->name));
    all.defined += tally.defined;
    all.undefined += tally.undefined;
    all.with_interval += tally.with_interval;
  }

  add_unchosen_rolls(empty, sweep);
  if (all.defined > 0)
    pip_note_missing(plot, empty);
  if (all.defined > 0 && (sweep->any_unknown || any_imprecise))
    pip_plot_add_note(
        plot,
        _("Values that rest on the rarest results of an endless roll are not known, and are left out."));
  if (plan->compare == PIP_COMPARE_RATIO && all.undefined > 0)
    pip_plot_add_note(
        plot,
        _("There is no ratio where the baseline is zero, or a chance is too small to be known."));
  if (pip_chart_get_uses(plan->chart) & PIP_CHART_USES_INTERVAL && plan->spec->interval > 0 &&
      plan->compare == PIP_COMPARE_NONE)
    note_interval(plot, plan, all);
}

static char *describe_cut_series(gboolean series_cut, gboolean panels_cut) {
  if (series_cut && panels_cut)
    return g_strdup_printf(_("Only the first %d series and %d panels are shown."), PIP_MAX_SERIES,
                           PIP_MAX_PANELS);
  if (series_cut)
    return g_strdup_printf(_("Only the first %d series are shown."), PIP_MAX_SERIES);
  return panels_cut ? g_strdup_printf(_("Only the first %d panels are shown."), PIP_MAX_PANELS)
                    : NULL;
}

char *pip_describe_omission(const PipPlotInput *input) {
  const PipPlan *plan = input->plan;
  gboolean are_panels = pip_lines_are_panels(input);
  gboolean are_places = plan->max_groups == PIP_MAX_PLACES;
  guint n_panels = plan->panels.length * (are_panels ? input->lines->drawn->len : 1);
  gboolean panels_cut =
      plan->panels_cut || n_panels > PIP_MAX_PANELS || (input->lines->cut && are_panels);
  gboolean series_cut =
      plan->series_cut || (input->lines->cut && !are_places && !are_panels) ||
      (plan->lists_bands && (gsize)input->lines->drawn->len * plan->x.length > PIP_MAX_SERIES);

  g_autofree char *others = describe_cut_series(series_cut, panels_cut);
  if (!input->lines->cut || !are_places)
    return g_steal_pointer(&others);
  g_autofree char *places =
      g_strdup_printf(_("Only the first %d rolls are shown."), PIP_MAX_PLACES);
  return g_strjoin(" ", places, others, NULL);
}

void pip_write_notes(const PipChartResult *result, const PipPlotInput *input) {
  PipPlot *plot = result->plot;
  const PipPlan *plan = input->plan;
  if (!plan->query.two_way)
    note_gaps(plot, input->sweep, result->any_imprecise);
  note_numbering(plot, plan);
  if (input->sweep->bands_cross)
    pip_plot_add_note(
        plot, _("Where limits cross, a result goes to the highest band whose start it reaches."));

  guint n_rolls = plan->spec->playtest_rolls;
  if (plot->series->len > 0 &&
      (plan->query.two_way ? n_rolls > 0
                           : pip_plot_get_series(plot, plot->series->len - 1)->sample_of >= 0))
    take_note(plot, g_strdup_printf(ngettext("The playtest is a sample of %u roll.",
                                             "The playtest is a sample of %u rolls.", n_rolls),
                                    n_rolls));
}
