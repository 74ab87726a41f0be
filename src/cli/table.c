#include <glib/gi18n.h>
#include <math.h>
#include <stdio.h>

#include "cli/columns.h"
#include "cli/commands.h"
#include "cli/csv.h"
#include "cli/messages.h"
#include "cli/sources.h"
#include "cli/two-way.h"
#include "engine/chance.h"

#define PERCENT_DECIMALS 3
#define HALF_STEPS 2e5 /* from 0% to 100%, at that many decimals */

static void print_csv_rows(guint index, const PipNamedDist *series,
                           const PipCumulative *cumulative) {
  g_autoptr(GString) line = pip_csv_start_line(index, series->name);
  gsize start = line->len;
  for (gsize i = 0; i < series->dist->length; i++) {
    if (pip_dist_is_faint(series->dist, i))
      continue;
    PipTableRow row = pip_cumulative_decimals_at(cumulative, i);
    g_string_truncate(line, start);
    pip_csv_add_whole(line, row.outcome);
    pip_csv_add_chance(line, row.exactly.value);
    pip_csv_add_chance(line, row.at_least.value);
    pip_csv_add_chance(line, row.at_most.value);
    pip_csv_add_fraction(line, series->dist, i);
    pip_csv_print_line(line);
  }
}

/* The last percentage of a column. In a long table, most rows repeat it. */
typedef struct {
  double half_step; /* which half of a last digit's step it lay in; NAN on the edge of one */
  char *text;
} LastPercent;

static void add_percent(PipColumns *columns, const PipChance *chance, LastPercent *last) {
  double position = chance->value * HALF_STEPS;
  double half_step = fabs(position - round(position)) < 1e-6 ? NAN : floor(position);
  if (!last->text || half_step != last->half_step) {
    g_free(last->text);
    *last = (LastPercent){half_step, pip_chance_format_percent(chance, PERCENT_DECIMALS)};
  }
  pip_columns_add(columns, last->text);
}

static void add_text_row(PipColumns *columns, const PipTableRow *row, LastPercent last[3]) {
  add_percent(columns, &row->exactly, &last[0]);
  add_percent(columns, &row->at_least, &last[1]);
  add_percent(columns, &row->at_most, &last[2]);
  pip_columns_take(columns, pip_chance_format_fraction(&row->exactly));
}

typedef struct {
  const PipNamedDist *series;
  const PipCumulative *cumulative;
} TextRows;

static void fill_columns(PipColumns *columns, gconstpointer data) {
  const TextRows *rows = data;
  const PipDist *dist = rows->series->dist;

  pip_columns_add(columns, _("Result"));
  pip_columns_add(columns, _("Exactly"));
  pip_columns_add(columns, _("At least"));
  pip_columns_add(columns, _("At most"));
  pip_columns_add(columns, dist->exact ? _("Fraction") : NULL);

  LastPercent last[3] = {0};
  for (gsize i = 0; i < dist->length; i++) {
    if (pip_dist_is_faint(dist, i))
      continue;
    PipTableRow row = pip_cumulative_row_at(rows->cumulative, i);
    pip_columns_take(columns, pip_format_outcome(rows->series, row.outcome));
    add_text_row(columns, &row, last);
  }
  for (gsize i = 0; i < G_N_ELEMENTS(last); i++)
    g_free(last[i].text);
}

static void print_text_rows(const PipNamedDist *series, const PipCumulative *cumulative) {
  const PipDist *dist = series->dist;
  if (series->obstacle) {
    puts(series->obstacle);
    return;
  }

  pip_columns_print_long("rrrrr", fill_columns, &(TextRows){series, cumulative});
  gboolean left_out = dist->unbounded_below || dist->unbounded_above;
  for (gsize i = 0; i < dist->length && !left_out; i++)
    left_out = pip_dist_is_faint(dist, i);
  if (left_out)
    puts(_("Further results are possible, but too unlikely to list."));
  else if (!pip_interval_is_empty(pip_dist_get_unlisted(dist)))
    puts(_(
        "It is not known whether further results are possible. Any would be too unlikely to list."));
}

static gboolean print_tables(const PipSources *sources, const GPtrArray *dists, GError **error) {
  gboolean csv = sources->options->csv;
  /* Printing has no time limit: a table that stopped half way would pass for a whole one. */
  g_autoptr(PipBudget) budget = pip_budget_new(NULL, 0);
  if (csv)
    fputs("series,name,outcome,exactly,at_least,at_most,fraction\r\n", stdout);

  for (guint i = 0; i < dists->len; i++) {
    const PipNamedDist *series = dists->pdata[i];
    g_autoptr(PipCumulative) cumulative = pip_cumulative_new(series->dist, budget, error);
    if (!cumulative)
      return FALSE;
    if (csv) {
      print_csv_rows(i, series, cumulative);
      continue;
    }
    if (i > 0)
      putchar('\n');
    pip_print_heading(sources, series);
    print_text_rows(series, cumulative);
  }
  return TRUE;
}

PipExit pip_command_table(char **arguments) {
  const PipUsage usage = {_("Prints the chance of every result of each roll."), .prints = TRUE,
                          .has_against = TRUE};
  g_autoptr(GError) error = NULL;
  g_auto(PipOptions) options = {0};
  if (!pip_options_parse(&options, &usage, arguments, &error))
    return pip_say_error(NULL, error);

  PipExit status = PIP_EXIT_FAILURE;
  g_autoptr(PipSources) sources = pip_sources_new(&options, &status);
  if (sources && options.against)
    return pip_print_two_way(sources);
  g_autoptr(GPtrArray) dists = sources ? pip_sources_evaluate(sources) : NULL;
  if (!dists)
    return status;
  return print_tables(sources, dists, &error) ? PIP_EXIT_SUCCESS : pip_say_error(NULL, error);
}
