/* Marks where the best series changes. */

#include <glib/gi18n.h>
#include <math.h>

#include "chart/text/view.h"
#include "results/knob-words.h"
#include "results/result-private.h"

/* Values this close are a tie, which does not change the lead. */
#define TIE 1e-12
#define MOST_MARKS 12
/* The baseline takes part too, although it is not drawn. */
#define BASELINE PIP_MAX_SERIES

typedef guint32 Runners; /* a bit for each series, and one for the baseline */
G_STATIC_ASSERT(BASELINE < 32);

typedef struct {
  PipPlot *plot;
  const PipPlotInput *input;
  Runners runners;
  double direction; /* -1 where less is better */
  double baseline_value;
  char *baseline_name;
} Race;

/* Against a baseline below zero, the higher ratio is that of the lower value. */
static gboolean is_upside_down(const Race *race, int series, int panel, gsize index) {
  const PipPlan *plan = race->input->plan;
  if (plan->compare != PIP_COMPARE_RATIO || pip_measure_is_distribution(plan->measure))
    return FALSE;
  const PipLine *line = race->input->lines->drawn->pdata[series];
  PipCellIndex cell = {line->baseline_track, panel, index};
  return pip_sweep_get_value(race->input->sweep, cell, line->baseline_output, 0, FALSE).number < 0;
}

/* None where a runner has no value there, as nobody can then tell who leads. */
static Runners find_best(const Race *race, int panel, gsize index, gint64 x) {
  double scores[BASELINE + 1] = {0};
  double best = -INFINITY;
  for (int i = -1; (i = g_bit_nth_lsf(race->runners, i)) >= 0;) {
    PipPoint point = {.value = race->baseline_value};
    if (i != BASELINE && !pip_trace_find(pip_plot_get_trace(race->plot, panel, i), x, &point))
      return 0;
    if (i != BASELINE && is_upside_down(race, i, panel, index))
      point.value = 2 * race->baseline_value - point.value;
    scores[i] = point.value * race->direction;
    best = MAX(best, scores[i]);
  }

  Runners found = 0;
  for (int i = -1; (i = g_bit_nth_lsf(race->runners, i)) >= 0;)
    if (best - scores[i] <= TIE * MAX(1, fabs(best)))
      found |= 1U << i;
  return found;
}

static void add_mark(const Race *race, int panel, gint64 x, Runners leaders) {
  g_autoptr(GPtrArray) names = pip_parts_new();
  for (int i = -1; (i = g_bit_nth_lsf(leaders, i)) >= 0;)
    g_ptr_array_add(names, g_strdup(i == BASELINE ? race->baseline_name
                                                  : pip_plot_get_series(race->plot, i)->name));
  g_autofree char *list = pip_parts_join(names);
  /* Translators: %s names the roll, or the tied rolls, that are best from this point of a chart. */
  g_autofree char *label = g_strdup_printf(_("Best: %s"), list);
  int first = g_bit_nth_lsf(leaders, -1);
  pip_plot_add_mark(race->plot, panel, x, first == BASELINE ? -1 : first, label);
}

/* FALSE where there were too many to mark. */
static gboolean mark_panel(const Race *race, int panel) {
  const PipTrace *trace = pip_plot_get_trace(race->plot, panel, g_bit_nth_lsf(race->runners, -1));
  Runners leaders = race->runners;
  guint n_marks = 0;
  for (gsize i = 0; i < trace->length; i++) {
    Runners best = find_best(race, panel, i, trace->x[i]);
    if (best == 0)
      continue;
    if (leaders & best) {
      leaders &= best;
      continue;
    }
    if (n_marks++ == MOST_MARKS)
      return FALSE;
    leaders = best;
    add_mark(race, panel, trace->x[i], leaders);
  }
  return TRUE;
}

static Runners list_runners(const PipPlot *plot, const PipPlotInput *input) {
  const PipLook *look = pip_chart_get_look(input->plan->chart);
  Runners runners = 0;
  for (guint i = 0; i < input->lines->drawn->len; i++)
    if (!pip_look_hides_series(look, plot, i))
      runners |= 1U << i;
  return runners;
}

void pip_mark_crossovers(PipPlot *plot, const PipPlotInput *input) {
  const PipPlan *plan = input->plan;
  gboolean inverted = plan->measure->counts_lower != (plan->subject.kind == PIP_RESULT_ROUNDS);
  Race race = {plot, input, list_runners(plot, input), inverted ? -1 : 1};
  if (race.runners == 0)
    return;

  g_autofree char *baseline_name = plan->baseline ? pip_lines_name_baseline(input->sweep) : NULL;
  race.baseline_value = plan->compare == PIP_COMPARE_RATIO;
  if (plan->baseline && plan->baseline->drawn) {
    race.runners |= 1U << BASELINE;
    race.baseline_name = baseline_name;
  }

  gboolean complete = TRUE;
  for (guint panel = 0; panel < plot->panels->len; panel++)
    complete &= mark_panel(&race, panel);
  if (!complete)
    pip_plot_add_note(plot, _("The lead changes more often than is marked."));
}
