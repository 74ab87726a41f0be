#include "results/band-words.h"

#include <glib/gi18n.h>

#include "base/number-text.h"
#include "results/knob-words.h"
#include "study/chart-names.h"
#include "study/roster.h"

static const PipBand *band_at(const PipPlan *plan, guint index) {
  return index < plan->bands->len ? &g_array_index(plan->bands, PipBand, index) : NULL;
}

static gboolean varies(const PipPlan *plan, const PipBand *band) {
  PipKnob *const spread[] = {plan->x.knob, plan->series.knob, plan->panels.knob};
  for (gsize i = 0; band && band->start && i < G_N_ELEMENTS(spread); i++)
    if (spread[i] && pip_knob_is_among(spread[i], pip_number_get_knobs(band->start)))
      return TRUE;
  return FALSE;
}

static gboolean any_varies(const PipPlan *plan) {
  for (guint i = 0; i < plan->bands->len; i++)
    if (varies(plan, band_at(plan, i)))
      return TRUE;
  return FALSE;
}

/* The band's start, or the number before it. NULL where that has no short form. */
static char *write_limit(const PipPlan *plan, const PipBand *band, gboolean before) {
  const char *name = NULL;
  gint64 number = 0;
  if (!varies(plan, band) && pip_number_evaluate(band->start, plan->knobs, &number, NULL))
    return pip_format_whole(number - (before && number > G_MININT64));

  g_autoptr(GHashTable) labels = pip_study_list_knob_labels(pip_part_get_study(plan->chart));
  const PipFormula *formula = pip_number_get_formula(band->start);
  if (!pip_band_get_offset(band, &name, &number))
    return before    ? NULL
           : formula ? pip_wording_print_formula(&(PipWording){labels}, formula)
                     : g_strdup(_("a varying limit"));
  g_autofree char *title = pip_wording_title(&(PipWording){labels}, name);
  number -= before;
  return number == 0
             ? g_strdup(title)
             : g_strdup_printf("%s %s %lld", title, number < 0 ? "−" : "+", (long long)ABS(number));
}

static char *describe_by_formulas(const PipPlan *plan, guint index) {
  const PipBand *next = band_at(plan, index + 1);
  g_autofree char *from = index > 0 ? write_limit(plan, band_at(plan, index), FALSE) : NULL;
  if (!next)
    return g_strdup_printf(_("%s or more"), from);

  g_autofree char *end = write_limit(plan, next, FALSE);
  g_autofree char *last = write_limit(plan, next, TRUE);
  if (!from)
    /* Translators: in this and the next, each %s is the limit of a band, such as "DC + 5". */
    return g_strdup_printf(_("below %s"), end);
  if (!last)
    return g_strdup_printf(_("from %s, below %s"), from, end);
  return g_str_equal(from, last) ? g_steal_pointer(&from)
                                 : g_strdup_printf(_("%s to %s"), from, last);
}

/* Where every roll has the same results in it, whatever the knobs: "2–4" and not "4 or less". */
static PipInterval fit_to_rolls(const PipPlotInput *input, PipInterval range) {
  const PipPlan *plan = input->plan;
  PipInterval shared = PIP_INTERVAL_EMPTY;
  if (!plan->inquiry || plan->baseline || !pip_chart_has_fixed_rolls(plan->chart))
    return range;

  for (guint i = 0; i < input->lines->drawn->len; i++) {
    const PipLine *line = input->lines->drawn->pdata[i];
    PipCellIndex cell = {line->track, plan->panels.current, plan->x.current};
    const PipNamedDist *answer = pip_sweep_get_answer(input->sweep, cell, line->output, FALSE);
    if (!answer || answer->dist->length == 0)
      return range;
    PipInterval hull = pip_dist_find_hull(answer->dist, range);
    if (i > 0 && !pip_interval_equal(hull, shared))
      return range;
    shared = hull;
  }
  return pip_interval_is_empty(shared) ? range : shared;
}

/* "(7 to 9)", and at either end "(6 or less)", in whatever language the study is written. */
static gboolean words_range(const PipBand *band, const char *name) {
  long long first = band->first, last = band->last;
  g_autofree char *pattern =
      first == G_MININT64 || last == G_MAXINT64
          ? g_strdup_printf("\\(%lld \\pL+ \\pL+\\)", first == G_MININT64 ? last : first)
          : g_strdup_printf("(?<![\\w-])%lld \\pL+ %lld(?!\\w)", first, last);
  return g_regex_match_simple(pattern, name, 0, 0);
}

/* Names such as "1–3" and "Miss (6−)" hold a limit already, unlike "3 wolves". In a list, where
 * "Ambush (3 dire wolves)" is likely, only signs count. */
static gboolean states_range(const PipPlan *plan, const PipBand *band) {
  g_autofree char *name = pip_tidy_number(band->name);
  const gint64 limits[] = {band->first, band->last};
  for (gsize i = 0; i < G_N_ELEMENTS(limits); i++) {
    long long limit = limits[i];
    g_autofree char *pattern =
        g_strdup_printf("^%lld$|(?<![\\w-])%lld ?(\\+(?!\\w)|-(\\d|\\)|$))|\\d ?- ?%lld(?!\\w)|"
                        "\\([<>=≤≥ ]*%lld\\)",
                        limit, limit, limit, limit);
    if (g_regex_match_simple(pattern, name, 0, 0))
      return TRUE;
  }
  return !plan->lists_bands && words_range(band, name);
}

/* The numbers behind a loss, a tie or a win say nothing, also once a chart has adopted them. */
static gboolean is_verdict(const PipPlan *plan, const PipBand *band) {
  static const PipResultKind kinds[] = {PIP_RESULT_PASS, PIP_RESULT_CONTEST};
  gboolean found = !plan->spec->band_starts[0];
  for (gsize i = 0; i < G_N_ELEMENTS(kinds); i++)
    for (gint64 outcome = -1; outcome <= 1; outcome++)
      found |= plan->subject.kind == kinds[i] ||
               (band->first <= outcome && outcome <= band->last &&
                g_strcmp0(pip_result_kind_label_outcome(kinds[i], outcome), band->name) == 0);
  return found;
}

static char *write_range(const PipPlotInput *input, guint index) {
  const PipPlan *plan = input->plan;
  const PipBand *band = band_at(plan, index);
  if (varies(plan, band) || varies(plan, band_at(plan, index + 1)))
    return describe_by_formulas(plan, index);

  PipInterval range = {band->first, band->last};
  /* A limit further up may cut into it at the sliders, but not everywhere. */
  if (any_varies(plan) && band_at(plan, index + 1) &&
      pip_number_evaluate(band[1].start, plan->knobs, &range.high, NULL))
    range.high -= range.high > G_MININT64;
  if (*band->name && !pip_interval_is_empty(range))
    range = fit_to_rolls(input, range);
  return (*band->name || plan->lists_bands ? pip_abbreviate_range : pip_describe_range)(range.low,
                                                                                        range.high);
}

char *pip_name_band(PipPlot *plot, const PipPlotInput *input, guint index) {
  const PipPlan *plan = input->plan;
  const PipBand *band = band_at(plan, index);
  if (plan->subject.labels || (*band->name && (is_verdict(plan, band) || states_range(plan, band))))
    return g_strdup(band->label);

  g_autofree char *range = write_range(input, index);
  if (!*band->name)
    return g_steal_pointer(&range);
  char *name = plan->lists_bands ? pip_state_value(range, band->name)
                                 /* Translators: a band's name and its range: "Weak hit (7–9)". */
                                 : g_strdup_printf(C_("band", "%s (%s)"), band->name, range);
  pip_plot_set_csv_name(plot, name, band->name);
  return name;
}
