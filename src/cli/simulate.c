#include <glib/gi18n.h>
#include <math.h>
#include <stdio.h>

#include "base/number-text.h"
#include "cli/columns.h"
#include "cli/commands.h"
#include "cli/csv.h"
#include "cli/studies.h"
#include "mechanics/compute.h"
#include "notation/sample.h"
#include "results/playtest.h"
#include "study/value.h"

#define DECIMALS 3
/* A result that did not come up is listed if it was due this often. */
#define NOTABLE_ABSENCE 0.1

typedef struct {
  gint64 n_rolls;
  gint64 seed;
  PipSources *sources;
  guint n_rolls_seen; /* scripts included, as a chart's playtest counts them */
  GPtrArray *exact;   /* of PipNamedDist */
  GPtrArray *samples; /* one for each of those */
} Playtest;

/* Takes the exact result. */
static gboolean play(Playtest *self, PipNamedDist *exact, const PipFormula *formula,
                     const PipBindings *knobs, GError **error) {
  g_ptr_array_add(self->exact, exact);
  guint32 seed = pip_playtest_seed(self->seed, self->n_rolls_seen++, 0);
  PipDist *sample =
      pip_formula_sample(formula, knobs, self->n_rolls, seed, self->sources->budget, error);
  if (!sample)
    return FALSE;
  g_ptr_array_add(self->samples, sample);
  return TRUE;
}

static gboolean play_formula(Playtest *self, const PipOperand *operand) {
  const PipBindings *knobs = self->sources->knobs;
  g_autoptr(GError) error = NULL;
  g_autoptr(PipDist) exact =
      pip_formula_evaluate(operand->formula, knobs, NULL, self->sources->budget, &error);
  if (exact && play(self, pip_sources_name_formula(self->sources, operand, exact), operand->formula,
                    knobs, &error))
    return TRUE;
  pip_say_error(&(PipOrigin){.text = operand->argument}, error);
  return FALSE;
}

static gboolean play_roll(Playtest *self, PipRoll *roll, const PipBindings *knobs) {
  const PipSettings *settings = pip_roll_get_settings(roll);
  if (!settings) {
    g_autofree char *place = pip_locate_in_roll(roll, PIP_NO_SLOT);
    pip_say(PIP_MESSAGE_NOTE, place, _("A script cannot be playtested."));
    self->n_rolls_seen++;
    return TRUE;
  }

  g_autoptr(GError) error = NULL;
  PipSlot culprit = PIP_NO_SLOT;
  g_autoptr(PipDist) exact =
      pip_settings_evaluate(settings, knobs, NULL, self->sources->budget, &culprit, &error);
  g_autoptr(PipFormula) formula =
      exact ? pip_settings_build_formula(settings, knobs, &culprit, &error) : NULL;
  if (formula &&
      play(self, pip_sources_name_roll(self->sources, roll, knobs, exact), formula, knobs, &error))
    return TRUE;
  pip_say_roll_error(roll, culprit, error);
  return FALSE;
}

static gboolean play_operand(Playtest *self, const PipOperand *operand) {
  if (operand->formula)
    return play_formula(self, operand);
  if (operand->script) {
    pip_say(PIP_MESSAGE_ERROR, operand->argument, _("A script cannot be playtested."));
    return FALSE;
  }

  g_autoptr(PipBindings) knobs = pip_study_make_bindings(operand->study);
  for (guint i = 0; i < pip_study_get_n_rolls(operand->study); i++) {
    PipRoll *roll = pip_study_get_roll(operand->study, i);
    if (!pip_roll_get_hidden(roll) && !play_roll(self, roll, knobs))
      return FALSE;
  }
  return TRUE;
}

typedef struct {
  gint64 outcome;
  gint64 count;
  PipChance share;
  PipChance exactly;
} Row;

static int compare_outcomes(gconstpointer a, gconstpointer b) {
  return (*(const gint64 *)a > *(const gint64 *)b) - (*(const gint64 *)a < *(const gint64 *)b);
}

static GArray *list_outcomes(const Playtest *self, const PipDist *exact, const PipDist *sample) {
  GArray *outcomes = g_array_new(FALSE, FALSE, sizeof(gint64));
  g_array_append_vals(outcomes, sample->values, sample->length);
  for (gsize i = 0; i < exact->length; i++) {
    gsize index = pip_dist_search(sample, exact->values[i]);
    gboolean came_up = index < sample->length && sample->values[index] == exact->values[i];
    if (!came_up && pip_dist_probability(exact, i) * self->n_rolls >= NOTABLE_ABSENCE)
      g_array_append_val(outcomes, exact->values[i]);
  }
  g_array_sort(outcomes, compare_outcomes);
  return outcomes;
}

static GArray *list_rows(const Playtest *self, guint index, GError **error) {
  const PipDist *exact = ((const PipNamedDist *)self->exact->pdata[index])->dist;
  const PipDist *sample = self->samples->pdata[index];
  g_autoptr(PipBudget) budget = pip_budget_new(NULL, 0);
  g_autoptr(PipCumulative) chances = pip_cumulative_new(exact, budget, error);
  g_autoptr(PipCumulative) shares = chances ? pip_cumulative_new(sample, budget, error) : NULL;
  if (!shares)
    return NULL;

  g_autoptr(GArray) outcomes = list_outcomes(self, exact, sample);
  GArray *rows = g_array_new(FALSE, FALSE, sizeof(Row));
  for (guint i = 0; i < outcomes->len; i++) {
    gint64 outcome = g_array_index(outcomes, gint64, i);
    PipChance share = pip_cumulative_row(shares, outcome).exactly;
    Row row = {outcome, llround(share.value * self->n_rolls), share,
               pip_cumulative_row(chances, outcome).exactly};
    g_array_append_val(rows, row);
  }
  return rows;
}

static void print_csv(const Playtest *self, guint index, const GArray *rows) {
  const PipNamedDist *exact = self->exact->pdata[index];
  for (guint i = 0; i < rows->len; i++) {
    const Row *row = &g_array_index(rows, Row, i);
    g_autoptr(GString) line = pip_csv_start_line(index, exact->name);
    pip_csv_add_whole(line, row->outcome);
    pip_csv_add_whole(line, row->count);
    pip_csv_add_chance(line, row->share.value);
    pip_csv_add_chance(line, row->exactly.value);
    pip_csv_print_line(line);
  }
}

static void print_text(const Playtest *self, guint index, const GArray *rows) {
  const PipNamedDist *exact = self->exact->pdata[index];
  if (index > 0)
    putchar('\n');
  pip_print_heading(exact->name, exact);

  g_autoptr(PipColumns) columns = pip_columns_new("rrrr");
  pip_columns_add(columns, _("Result"));
  /* Translators: how often a result came up. */
  pip_columns_add(columns, _("Times"));
  pip_columns_add(columns, _("Playtest"));
  pip_columns_add(columns, _("Exact"));
  for (guint i = 0; i < rows->len; i++) {
    const Row *row = &g_array_index(rows, Row, i);
    pip_columns_take(columns, g_strdup_printf("%lld", (long long)row->outcome));
    pip_columns_take(columns, g_strdup_printf("%lld", (long long)row->count));
    pip_columns_take(columns, pip_chance_format_percent(&row->share, DECIMALS));
    pip_columns_take(columns, pip_chance_format_percent(&row->exactly, DECIMALS));
  }
  pip_columns_add(columns, _("Average"));
  pip_columns_add(columns, NULL);
  pip_columns_take(
      columns,
      pip_format_decimal(pip_value_of_average(self->samples->pdata[index], 0).number, DECIMALS));
  pip_columns_take(columns,
                   pip_format_decimal(pip_value_of_average(exact->dist, 0).number, DECIMALS));
  pip_columns_print(columns);
}

static PipExit run(Playtest *self) {
  PipSources *sources = self->sources;
  gint64 start = g_get_monotonic_time();
  for (guint i = 0; i < sources->operands->len; i++)
    if (!play_operand(self, sources->operands->pdata[i]))
      return PIP_EXIT_FAILURE;
  if (self->exact->len == 0) {
    pip_say(PIP_MESSAGE_ERROR, NULL, _("There is no roll to playtest."));
    return PIP_EXIT_FAILURE;
  }
  pip_say_timing(sources->options, sources->microseconds + g_get_monotonic_time() - start);

  if (sources->options->csv)
    fputs("series,name,outcome,count,share,exactly\r\n", stdout);
  for (guint i = 0; i < self->exact->len; i++) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) rows = list_rows(self, i, &error);
    if (!rows)
      return pip_say_error(NULL, error);
    (sources->options->csv ? print_csv : print_text)(self, i, rows);
  }
  return PIP_EXIT_SUCCESS;
}

PipExit pip_command_simulate(char **arguments) {
  g_autofree char *rolls = NULL;
  g_autofree char *seed = NULL;
  const GOptionEntry entries[] = {
      {"rolls", 0, 0, G_OPTION_ARG_STRING, &rolls, N_("How often to roll (default: 100)"), "N"},
      {"seed", 0, 0, G_OPTION_ARG_STRING, &seed, N_("The same seed gives the same rolls"), "N"},
      {NULL},
  };
  const PipUsage usage = {
      _("Really rolls the dice, and prints the tally beside the exact chances."), entries,
      .prints = TRUE};

  g_autoptr(GPtrArray) exact = pip_named_dists_new();
  g_autoptr(GPtrArray) samples = g_ptr_array_new_with_free_func((GDestroyNotify)pip_dist_unref);
  Playtest playtest = {.n_rolls = 100, .seed = 1, .exact = exact, .samples = samples};
  g_autoptr(GError) error = NULL;
  g_auto(PipOptions) options = {0};
  if (!pip_options_parse(&options, &usage, arguments, &error) ||
      !pip_option_read_whole("--rolls", rolls, 1, G_MAXINT64, &playtest.n_rolls, &error) ||
      !pip_option_read_whole("--seed", seed, 0, G_MAXUINT32, &playtest.seed, &error))
    return pip_say_error(NULL, error);

  PipExit status = PIP_EXIT_FAILURE;
  g_autoptr(PipSources) sources = playtest.sources = pip_sources_new(&options, &status);
  return sources ? run(&playtest) : status;
}
