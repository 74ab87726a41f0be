/* Charts with the result along X. */

#include <glib/gi18n.h>

#include "engine/numeric.h"
#include "results/result-private.h"

/* Up to this many points, all traces share their X values. Beyond, each has only its own. */
#define MOST_SHARED_POINTS 3000000
#define MOST_FILLED_POINTS 100000
#define FILL_ALWAYS 200
#define FILL_FACTOR 4
#define BYTES_PER_POINT (sizeof(gint64) + sizeof(double) + sizeof(guint32) + 1)

/* A distribution that is drawn, or compared with. All zero where there is none. */
typedef struct {
  PipDist *dist;
  PipCumulative *cumulative;
} Curve;

typedef struct {
  int panel;
  int series;
  Curve own;
  Curve baseline;
} Pair;

static void curve_clear(Curve *curve) {
  g_clear_pointer(&curve->cumulative, pip_cumulative_free);
  g_clear_pointer(&curve->dist, pip_dist_unref);
}

static void pair_clear(gpointer data) {
  Pair *pair = data;
  curve_clear(&pair->own);
  curve_clear(&pair->baseline);
}

static gboolean curve_init(Curve *curve, const PipNamedDist *answer, const PipPlotInput *input,
                           GError **error) {
  if (!answer || answer->obstacle)
    return TRUE;
  curve->dist = pip_dist_ref(answer->dist);
  curve->cumulative = pip_cumulative_new(curve->dist, input->budget, error);
  return curve->cumulative != NULL;
}

static gboolean add_pairs(GArray *pairs, const PipPlotInput *input, const PipLine *line, int series,
                          gboolean of_sample, GError **error) {
  const PipSweep *sweep = input->sweep;
  for (guint panel = 0; panel < input->plan->panels.length; panel++) {
    PipCellIndex cell = {line->track, panel};
    const PipNamedDist *own = pip_sweep_get_answer(sweep, cell, line->output, of_sample);
    cell.track = line->baseline_track;
    const PipNamedDist *baseline =
        line->baseline_track < 0 ? NULL
                                 : pip_sweep_get_answer(sweep, cell, line->baseline_output, FALSE);

    g_array_append_vals(pairs, &(Pair){panel, series}, 1);
    Pair *pair = &g_array_index(pairs, Pair, pairs->len - 1);
    if (!curve_init(&pair->own, own, input, error) ||
        !curve_init(&pair->baseline, baseline, input, error))
      return FALSE;
  }
  return TRUE;
}

static GArray *xs_new(gsize capacity) {
  return g_array_sized_new(FALSE, FALSE, sizeof(gint64), capacity);
}

/* Takes rising X values, and returns them together with the outcomes that are not faint. */
static GArray *merge_outcomes(GArray *xs, const PipDist *dist) {
  if (!dist)
    return xs;
  GArray *merged = g_array_set_size(xs_new(0), xs->len + dist->length);
  const gint64 *old = (const gint64 *)xs->data;
  gint64 *all = (gint64 *)merged->data;
  gsize n_old = 0;
  gsize length = 0;
  for (gsize i = 0; i < dist->length; i++) {
    if (pip_dist_is_faint(dist, i))
      continue;
    while (n_old < xs->len && old[n_old] < dist->values[i])
      all[length++] = old[n_old++];
    n_old += n_old < xs->len && old[n_old] == dist->values[i];
    all[length++] = dist->values[i];
  }
  while (n_old < xs->len)
    all[length++] = old[n_old++];
  g_array_unref(xs);
  return g_array_set_size(merged, length);
}

static GArray *merge_pair(GArray *xs, const Pair *pair) {
  return merge_outcomes(merge_outcomes(xs, pair->own.dist), pair->baseline.dist);
}

/* The largest step that reaches every X. That of 3d6*10 is 10, so it has no gaps. */
static guint64 find_stride(const GArray *xs) {
  const gint64 *x = (const gint64 *)xs->data;
  guint64 stride = (guint64)x[1] - x[0];
  for (guint i = 2; i < xs->len && stride > 1; i++)
    stride = pip_gcd((guint64)x[i] - x[0], stride);
  return stride;
}

/* A line across a gap would claim a chance for what cannot happen, such as 6 on an exploding d6.
 * So a gap gets points too: all of them, or only its two ends where all would swamp the results.
 * Takes the array. */
static GArray *fill_gaps(GArray *xs) {
  if (xs->len < 2 || xs->len > MOST_FILLED_POINTS)
    return xs;
  const gint64 *x = (const gint64 *)xs->data;
  guint64 stride = find_stride(xs);
  gboolean whole = ((guint64)x[xs->len - 1] - x[0]) / stride <
                   CLAMP((guint64)xs->len * FILL_FACTOR, FILL_ALWAYS, MOST_FILLED_POINTS);

  GArray *filled = g_array_append_vals(xs_new(xs->len), x, 1);
  for (guint i = 1; i < xs->len; i++) {
    guint64 n_steps = ((guint64)x[i] - x[i - 1]) / stride;
    for (guint64 step = 0; step < n_steps;) {
      step = whole || step == 0 ? step + 1 : MAX(step + 1, n_steps - 1);
      gint64 next = (gint64)(x[i - 1] + step * stride);
      g_array_append_val(filled, next);
    }
  }
  g_array_unref(xs);
  return filled;
}

/* NULL where they are too many. */
static GArray *list_shared_xs(const GArray *pairs) {
  g_autoptr(GArray) xs = xs_new(0);
  for (guint i = 0; i < pairs->len; i++) {
    xs = merge_pair(xs, &g_array_index(pairs, Pair, i));
    if (pairs->len > 1 && (gsize)xs->len * pairs->len > MOST_SHARED_POINTS)
      return NULL;
  }
  return fill_gaps(g_steal_pointer(&xs));
}

static gboolean is_contest(const PipDist *dist) {
  return !dist || dist->length == 0 || (pip_dist_min(dist) >= -1 && pip_dist_max(dist) <= 1);
}

/* Steps can give any number under the name of a win or loss. */
static gboolean fits_names(const PipSubject *subject, const GArray *pairs) {
  for (guint i = 0; subject->kind == PIP_RESULT_CONTEST && i < pairs->len; i++) {
    const Pair *pair = &g_array_index(pairs, Pair, i);
    if (!is_contest(pair->own.dist) || !is_contest(pair->baseline.dist))
      return FALSE;
  }
  return TRUE;
}

typedef struct {
  const char *label;
  const char *key;
  const char *csv_name;
  gboolean is_lowest, is_highest;
} Outcome;

/* “Loss: 100%” would be a lie where other outcomes count too. */
static char *name_span(const PipMeasureInfo *measure, const Outcome *outcome) {
  if (measure->counts_higher && !outcome->is_highest)
    /* Translators: %s is an outcome, such as “Weak hit”. */
    return g_strdup_printf(C_("outcomes", "%s or above"), outcome->label);
  if (measure->counts_lower && !outcome->is_lowest)
    return g_strdup_printf(C_("outcomes", "%s or below"), outcome->label);
  return g_strdup(outcome->label);
}

static void add_outcome(PipChartResult *result, const Outcome *outcome) {
  g_autofree char *name = name_span(result->measure, outcome);
  pip_plot_set_category_key(result->plot, pip_plot_add_category(result->plot, name), outcome->key);
  if (!g_str_equal(name, outcome->csv_name))
    pip_plot_set_csv_name(result->plot, name, outcome->csv_name);
}

static const char *label_outcome(const PipSubject *subject, gint64 outcome) {
  if (!subject->same_labels)
    return pip_result_kind_label_outcome(subject->kind, outcome);
  return outcome >= 0 && outcome < subject->labels->len ? subject->labels->pdata[outcome] : NULL;
}

/* The roll's own outcomes, Fail and Succeed, or Loss, Tie and Win. NULL where there are only
 * numbers. */
static GArray *list_named_xs(PipChartResult *result, const PipSubject *subject) {
  g_autoptr(GArray) xs = xs_new(3);
  result->first_outcome = label_outcome(subject, -1) ? -1 : 0;
  for (gint64 x = result->first_outcome; label_outcome(subject, x); x++) {
    const char *label = label_outcome(subject, x);
    /* Fail and Succeed are translated, so they go by their numbers. */
    g_autofree char *number = g_strdup_printf("%lld", (long long)x);
    add_outcome(result, &(Outcome){label, subject->same_labels ? label : number, label,
                                   xs->len == 0, !label_outcome(subject, x + 1)});
    g_array_append_val(xs, x);
  }
  return xs->len > 0 ? g_steal_pointer(&xs) : NULL;
}

/* The 0 and 1 of a formula such as 3d6 <= skill. CSV keeps the numbers. */
static void name_fail_and_succeed(PipChartResult *result) {
  static const char *const numbers[] = {"0", "1"};
  for (int i = 0; i < 2; i++)
    add_outcome(result, &(Outcome){pip_result_kind_label_outcome(PIP_RESULT_PASS, i), numbers[i],
                                   numbers[i], i == 0, i == 1});
  g_free(result->plot->x_title);
  result->plot->x_title = g_strdup(_("Outcome"));
}

/* Reads a curve at rising X values. */
typedef struct {
  const Curve *curve;
  const PipMeasureInfo *measure;
  gsize next;      /* the first outcome that is not below the last X */
  gboolean in_gap; /* the value holds for every X from the last one to that outcome */
  PipValue value;
} Cursor;

static void cursor_move(Cursor *self, gint64 x) {
  const PipDist *dist = self->curve->dist;
  if (!dist)
    return;
  for (; self->next < dist->length && dist->values[self->next] < x; self->next++)
    self->in_gap = FALSE;

  gboolean is_outcome = self->next < dist->length && dist->values[self->next] == x;
  if (is_outcome || !self->in_gap) {
    PipTableRow row = is_outcome ? pip_cumulative_decimals_at(self->curve->cumulative, self->next)
                                 : pip_cumulative_row(self->curve->cumulative, x);
    self->value = pip_value_of_chance(*pip_row_get_measure(&row, self->measure));
  }
  self->in_gap = !is_outcome;
}

static gboolean trace_pair(PipTrace *trace, const PipChartResult *result, const Pair *pair,
                           const GArray *xs, PipBudget *budget, GError **error) {
  Cursor own = {&pair->own, result->measure};
  Cursor baseline = {&pair->baseline, result->measure};
  for (guint i = 0; i < xs->len; i++) {
    if (!pip_budget_step(budget, i, error))
      return FALSE;
    gint64 x = g_array_index(xs, gint64, i);
    cursor_move(&own, x);
    cursor_move(&baseline, x);
    pip_trace_add(trace, pip_value_to_point(&own.value, result->compare, &baseline.value,
                                            x - result->first_outcome));
  }
  return TRUE;
}

/* Whole weights add up exactly and none is faint, so a million points need no more than this. */
static void trace_exact_outcomes(PipTrace *trace, const PipDist *dist,
                                 const PipMeasureInfo *measure) {
  double below = 0;
  for (gsize i = 0; i < dist->length; i++) {
    double weight = measure->counts_higher  ? dist->total - below
                    : measure->counts_lower ? below + dist->weights[i]
                                            : dist->weights[i];
    trace->x[i] = dist->values[i];
    trace->value[i] = weight / dist->total;
    trace->flags[i] = PIP_POINT_POSSIBLE | (weight < dist->total ? PIP_POINT_UNCERTAIN : 0);
    trace->out_of[i] = dist->total <= PIP_MAX_OUT_OF ? (guint32)dist->total : 0;
    below += dist->weights[i];
  }
  trace->length = dist->length;
}

static gboolean plot_pair(PipChartResult *result, Pair *pair, const GArray *xs, PipBudget *budget,
                          GError **error) {
  if (!pip_budget_reserve(budget, xs->len * BYTES_PER_POINT, error))
    return FALSE;
  PipTrace *trace = pip_plot_get_trace(result->plot, pair->panel, pair->series);
  pip_trace_reserve(trace, xs->len);

  const PipDist *dist = pair->own.dist;
  if (dist->exact && dist->length == xs->len && result->compare == PIP_COMPARE_NONE &&
      result->plot->categories->len == 0)
    trace_exact_outcomes(trace, dist, result->measure);
  else if (!trace_pair(trace, result, pair, xs, budget, error))
    return FALSE;

  pip_get_details(result, pair->panel, pair->series)->cumulative =
      g_steal_pointer(&pair->own.cumulative);
  return TRUE;
}

gboolean pip_plot_distributions(PipChartResult *result, const PipPlotInput *input, GError **error) {
  PipPlot *plot = result->plot;
  plot->x_key = g_strdup("result");
  pip_add_knob_panels(plot, input->plan);
  pip_add_line_series(plot, input);

  g_autoptr(GArray) pairs = g_array_new(FALSE, FALSE, sizeof(Pair));
  g_array_set_clear_func(pairs, pair_clear);
  for (guint i = 0; i < input->lines->drawn->len; i++) {
    const PipLine *line = input->lines->drawn->pdata[i];
    if (!add_pairs(pairs, input, line, i, FALSE, error) ||
        (line->has_sample &&
         !add_pairs(pairs, input, line, pip_add_sample_series(plot, i), TRUE, error)))
      return FALSE;
  }
  pip_make_details(result);

  const PipSubject *subject = &input->plan->subject;
  g_autoptr(GArray) shared = fits_names(subject, pairs) ? list_named_xs(result, subject) : NULL;
  if (!shared) {
    shared = list_shared_xs(pairs);
    if (shared && shared->len == 2 && pip_plan_rolls_pass_or_fail(input->plan))
      name_fail_and_succeed(result);
  }
  plot->trim_tails = plot->categories->len == 0;
  for (guint i = 0; i < pairs->len; i++) {
    Pair *pair = &g_array_index(pairs, Pair, i);
    if (!pair->own.dist)
      continue;
    g_autoptr(GArray) xs = shared ? g_array_ref(shared) : fill_gaps(merge_pair(xs_new(0), pair));
    if (!plot_pair(result, pair, xs, input->budget, error))
      return FALSE;
  }
  return TRUE;
}
