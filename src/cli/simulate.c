#include <glib/gi18n.h>
#include <math.h>
#include <stdio.h>

#include "base/number-text.h"
#include "cli/columns.h"
#include "cli/commands.h"
#include "cli/csv.h"
#include "cli/studies.h"
#include "results/playtest.h"
#include "study/value.h"

#define DECIMALS 3
/* A result that did not come up is listed if it was due this often. */
#define NOTABLE_ABSENCE 0.1

typedef struct {
  gint64 n_rolls;
  gint64 seed;
  PipSources *sources;
  GPtrArray *exact;   /* of PipNamedDist */
  GArray *counted;    /* for each of those, the rolls that counted */
  GPtrArray *samples; /* one for each of those */
} Playtest;

/* How many of the rolls met the condition. */
static gint64 count_kept(const Playtest *self, const PipOutputs *tally, guint index,
                         const PipBindings *knobs) {
  if (!self->sources->inquiry->given)
    return tally->n_counted;
  g_autoptr(PipBudget) budget = pip_budget_new(NULL, 0);
  g_autofree char *key = g_strdup_printf("%u", index + 1);
  const char *keys[] = {key, NULL};
  g_autoptr(PipInquiry) inquiry =
      pip_inquiry_new(&(PipResultQuery){keys, .success = self->sources->options->given}, NULL);
  g_autoptr(PipOutputs) met = pip_inquiry_answer(inquiry, tally, knobs, budget, NULL);
  return met ? llround(pip_outputs_get(met, 0)->success.value * tally->n_counted) : 0;
}

/* The number counts scripts too, as a chart's playtest does. */
static gboolean play(Playtest *self, PipRoll *roll, guint number) {
  if (!pip_roll_get_kind(roll)->sample) {
    g_autofree char *place = pip_locate_in_roll(roll, PIP_NO_SLOT);
    gboolean passed_over = pip_part_get_study(roll) != NULL;
    pip_say(passed_over ? PIP_MESSAGE_NOTE : PIP_MESSAGE_ERROR, place,
            _("A script cannot be playtested."));
    return passed_over;
  }
  if (!pip_sources_evaluate_roll(self->sources, roll, self->exact))
    return FALSE;

  g_autoptr(PipBindings) knobs = pip_sources_bind(self->sources, roll);
  g_autoptr(GError) error = NULL;
  PipSlot culprit = PIP_NO_SLOT;
  g_autoptr(PipOutputs) tally = pip_outputs_sample(
      pip_roll_get_settings(roll), knobs, self->n_rolls, pip_playtest_seed(self->seed, number, 0),
      self->sources->budget, &culprit, &error);
  g_autoptr(PipOutputs) answers = tally ? pip_inquiry_answer(self->sources->inquiry, tally, knobs,
                                                             self->sources->budget, &error)
                                        : NULL;
  if (!answers)
    pip_say_roll_error(roll, culprit, error);
  for (guint i = 0; answers && i < answers->dists->len; i++) {
    const PipNamedDist *answer = pip_outputs_get(answers, i);
    gint64 count = count_kept(self, tally, answer->index, knobs);
    g_ptr_array_add(self->samples, pip_dist_ref(answer->dist));
    g_array_append_val(self->counted, count);
  }
  return answers != NULL;
}

typedef struct {
  gint64 outcome;
  gint64 count;
  PipChance share;
  PipChance exactly;
} Row;

/* The rows of one series, made one at a time since there can be millions. */
typedef struct {
  const PipNamedDist *exact;
  const PipDist *sample;
  gint64 n_rolls;
  PipCumulative *chances;
  PipCumulative *shares;
  gsize next_exact;
  gsize next_sample;
} RowCursor;

static gboolean take_row(RowCursor *self, Row *row) {
  const PipDist *exact = self->exact->dist;
  const PipDist *sample = self->sample;

  while (self->next_exact < exact->length &&
         pip_dist_probability(exact, self->next_exact) * self->n_rolls < NOTABLE_ABSENCE)
    self->next_exact++;
  gboolean is_due = self->next_exact < exact->length;
  gboolean came_up = self->next_sample < sample->length;
  if (!is_due && !came_up)
    return FALSE;

  gint64 outcome = MIN(is_due ? exact->values[self->next_exact] : G_MAXINT64,
                       came_up ? sample->values[self->next_sample] : G_MAXINT64);
  self->next_exact += is_due && exact->values[self->next_exact] == outcome;
  self->next_sample += came_up && sample->values[self->next_sample] == outcome;
  PipChance share = pip_cumulative_row(self->shares, outcome).exactly;
  *row = (Row){outcome, llround(share.value * self->n_rolls), share,
               pip_cumulative_row(self->chances, outcome).exactly};
  return TRUE;
}

static void print_csv(RowCursor *tally, guint index) {
  g_autoptr(GString) line = pip_csv_start_line(index, tally->exact->name);
  gsize start = line->len;

  for (Row row; take_row(tally, &row); g_string_truncate(line, start)) {
    pip_csv_add_whole(line, row.outcome);
    pip_csv_add_whole(line, row.count);
    pip_csv_add_chance(line, row.share.value);
    pip_csv_add_chance(line, row.exactly.value);
    pip_csv_print_line(line);
  }
}

/* In a long table, most rows repeat the chance above them. */
typedef struct {
  PipChance chance;
  char *text;
} LastChance;

static void add_percent(PipColumns *columns, const PipChance *chance, LastChance *last) {
  if (!last->text || chance->value != last->chance.value ||
      chance->possible != last->chance.possible || chance->certain != last->chance.certain) {
    g_free(last->text);
    *last = (LastChance){*chance, pip_chance_format_percent(chance, DECIMALS)};
  }
  pip_columns_add(columns, last->text);
}

static void fill_columns(PipColumns *columns, gconstpointer start) {
  RowCursor tally = *(const RowCursor *)start;
  LastChance share = {0}, exactly = {0};

  pip_columns_add(columns, _("Result"));
  /* Translators: how often a result came up. */
  pip_columns_add(columns, _("Times"));
  pip_columns_add(columns, _("Playtest"));
  pip_columns_add(columns, _("Exact"));
  for (Row row; take_row(&tally, &row);) {
    pip_columns_take(columns, pip_format_outcome(tally.exact, row.outcome));
    pip_columns_take(columns, g_strdup_printf("%lld", (long long)row.count));
    add_percent(columns, &row.share, &share);
    add_percent(columns, &row.exactly, &exactly);
  }
  g_free(share.text);
  g_free(exactly.text);
  pip_columns_add(columns, _("Average"));
  pip_columns_add(columns, NULL);
  pip_columns_take(columns,
                   pip_format_decimal(pip_value_of_average(tally.sample, 0).number, DECIMALS));
  PipValue average = pip_value_of_average(tally.exact->dist, 0);
  pip_columns_take(columns, average.defined ? pip_format_decimal(average.number, DECIMALS) : NULL);
}

static gboolean print_series(const Playtest *self, guint index, GError **error) {
  const PipNamedDist *exact = self->exact->pdata[index];
  const PipDist *sample = self->samples->pdata[index];
  gboolean csv = self->sources->options->csv;

  if (!csv && index > 0)
    putchar('\n');
  if (!csv)
    pip_print_heading(self->sources, exact);
  if (sample->length == 0 || exact->dist->length == 0) {
    if (!csv)
      puts(_("No roll of the playtest met the condition."));
    return TRUE;
  }

  g_autoptr(PipBudget) budget = pip_budget_new(NULL, 0);
  g_autoptr(PipCumulative) chances = pip_cumulative_new(exact->dist, budget, error);
  g_autoptr(PipCumulative) shares = chances ? pip_cumulative_new(sample, budget, error) : NULL;
  if (!shares)
    return FALSE;
  RowCursor tally = {exact, sample, g_array_index(self->counted, gint64, index), chances, shares};
  if (csv)
    print_csv(&tally, index);
  else
    pip_columns_print_long("rrrr", fill_columns, &tally);
  return TRUE;
}

static PipExit run(Playtest *self) {
  PipSources *sources = self->sources;
  g_autoptr(GPtrArray) rolls = pip_sources_list_rolls(sources);
  gint64 start = g_get_monotonic_time() - sources->microseconds;
  for (guint i = 0; i < rolls->len; i++)
    if (!play(self, rolls->pdata[i], i))
      return PIP_EXIT_FAILURE;
  if (!pip_sources_check_results(sources))
    return PIP_EXIT_FAILURE;
  if (self->exact->len == 0) {
    pip_say(PIP_MESSAGE_ERROR, NULL, _("There is no roll to playtest."));
    return PIP_EXIT_FAILURE;
  }
  pip_say_timing(sources->options, g_get_monotonic_time() - start);

  if (sources->options->csv)
    fputs("series,name,outcome,count,share,exactly\r\n", stdout);
  for (guint i = 0; i < self->exact->len; i++) {
    g_autoptr(GError) error = NULL;
    if (!print_series(self, i, &error))
      return pip_say_error(NULL, error);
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
  g_autoptr(GArray) counted = g_array_new(FALSE, FALSE, sizeof(gint64));
  Playtest playtest = {
      .n_rolls = 100, .seed = 1, .exact = exact, .counted = counted, .samples = samples};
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
