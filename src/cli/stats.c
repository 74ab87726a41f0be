#include <glib/gi18n.h>
#include <stdio.h>

#include "cli/columns.h"
#include "cli/commands.h"
#include "cli/csv.h"
#include "cli/messages.h"
#include "cli/sources.h"
#include "results/report.h"

static void print_csv(const PipReport *report) {
  fputs("series,name", stdout);
  for (PipStatistic statistic = 0; statistic < PIP_N_STATISTICS; statistic++)
    printf(",%s", pip_statistic_get_key(statistic));
  fputs("\r\n", stdout);

  for (guint i = 0; i < report->n_columns; i++) {
    const PipReportColumn *column = &report->columns[i];
    g_autoptr(GString) line = pip_csv_start_line(i, column->name);
    for (PipStatistic statistic = 0; statistic < PIP_N_STATISTICS; statistic++) {
      const PipReportCell *cell = &column->cells[statistic];
      if (cell->is_whole)
        pip_csv_add_whole(line, cell->whole);
      else
        pip_csv_add_number(line, cell->value);
    }
    pip_csv_print_line(line);
  }
}

static void print_text_column(const PipReport *report, const PipReportColumn *column) {
  /* A median is only ever blank where everything is, and for the same reason. */
  const char *obstacle = column->cells[PIP_STATISTIC_MEDIAN].reason;
  if (obstacle) {
    pip_print_line(obstacle);
    return;
  }

  g_autoptr(PipColumns) columns = pip_columns_new("llrl");
  for (PipStatistic statistic = 0; statistic < PIP_N_STATISTICS; statistic++) {
    const PipReportCell *cell = &column->cells[statistic];
    pip_columns_add(columns, NULL);
    pip_columns_add(columns, report->labels[statistic]);
    pip_columns_add(columns, cell->text);
    pip_columns_add(columns, cell->reason ? cell->reason : cell->detail);
  }
  pip_columns_print(columns);
}

static void print_labels(const PipNamedDist *series) {
  g_autoptr(GString) line = g_string_new(NULL);
  for (guint i = 0; series->labels && series->labels[i]; i++) {
    g_autofree char *outcome = pip_format_outcome(series, i);
    g_string_append_printf(line, "%s%s", i > 0 ? ", " : "", outcome);
  }
  if (line->len > 0)
    pip_print_line(line->str);
}

static void print_text(const PipReport *report, const GPtrArray *dists, const PipSources *sources) {
  for (gsize i = 0; i < report->n_columns; i++) {
    if (i > 0)
      putchar('\n');
    pip_print_heading(sources, dists->pdata[i]);
    print_labels(dists->pdata[i]);
    print_text_column(report, &report->columns[i]);
  }
}

static gboolean parse(char **arguments, PipOptions *options, PipReportOptions *wanted,
                      GError **error) {
  gboolean given_hit = FALSE;
  g_autofree char *interval = NULL;
  g_autofree char *order = NULL;
  g_autofree char *trim = NULL;
  g_autofree char *at_least = NULL;
  g_autofree char *game_rolls = NULL;
  const GOptionEntry entries[] = {
      {"given-hit", 0, 0, G_OPTION_ARG_NONE, &given_hit, N_("Look only at results above zero")},
      {"interval", 0, 0, G_OPTION_ARG_STRING, &interval,
       N_("The width of the central interval (default: 95)"), N_("PERCENT")},
      {"order", 0, 0, G_OPTION_ARG_STRING, &order, N_("The order of the power mean (default: 2)"),
       N_("NUMBER")},
      {"trim", 0, 0, G_OPTION_ARG_STRING, &trim,
       N_("The share trimmed or winsorized at each end (default: 10)"), N_("PERCENT")},
      {"at-least", 0, 0, G_OPTION_ARG_STRING, &at_least,
       N_("The result that counts as a success (default: 1)"), "N"},
      {"game-rolls", 0, 0, G_OPTION_ARG_STRING, &game_rolls,
       N_("How often the roll is made in a game (default: 10)"), "N"},
      {NULL},
  };
  const PipUsage usage = {_("Prints the statistics of each roll."), entries, .prints = TRUE,
                          .has_success = TRUE};

  if (!pip_options_parse(options, &usage, arguments, error) ||
      !pip_option_read_percent("--interval", interval, &wanted->interval, error) ||
      !pip_option_read_number("--order", order, -PIP_MAX_POWER_ORDER, PIP_MAX_POWER_ORDER,
                              &wanted->power_order, error) ||
      !pip_option_read_percent("--trim", trim, &wanted->trim_share, error) ||
      !pip_option_read_whole("--at-least", at_least, G_MININT64, G_MAXINT64, &wanted->target,
                             error) ||
      !pip_option_read_whole("--game-rolls", game_rolls, 1, G_MAXINT32, &wanted->game_rolls, error))
    return FALSE;
  if (at_least && options->success)
    return pip_fail_usage(error, _("Give either %s or %s, not both."), "--at-least", "--success");
  if (given_hit && options->given)
    return pip_fail_usage(error, _("Give either %s or %s, not both."), "--given-hit", "--given");
  if (given_hit)
    options->given = g_strdup(PIP_ABOVE_ZERO);
  if (wanted->trim_share >= 0.5)
    return pip_fail_usage(error, _("--trim must be under 50, or nothing would be left."));
  if (wanted->interval == 0)
    return pip_fail_usage(error, _("--interval must be above 0."));
  return TRUE;
}

PipExit pip_command_stats(char **arguments) {
  g_autoptr(GError) error = NULL;
  g_auto(PipOptions) options = {0};
  PipReportOptions wanted = PIP_REPORT_OPTIONS_DEFAULT;
  if (!parse(arguments, &options, &wanted, &error))
    return pip_say_error(NULL, error);

  PipExit status = PIP_EXIT_FAILURE;
  g_autoptr(PipSources) sources = pip_sources_new(&options, &status);
  g_autoptr(GPtrArray) dists = sources ? pip_sources_evaluate(sources) : NULL;
  if (!dists)
    return status;

  g_autofree char *success = pip_inquiry_describe_success(sources->inquiry);
  wanted.success_label = success;
  g_autoptr(PipReport) report = pip_report_new(dists, &wanted, sources->budget, &error);
  if (!report)
    return pip_say_error(NULL, error);
  if (options.csv)
    print_csv(report);
  else
    print_text(report, dists, sources);
  return PIP_EXIT_SUCCESS;
}
