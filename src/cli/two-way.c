#include "cli/two-way.h"

#include <stdio.h>

#include "chart/text/csv.h"
#include "chart/text/table.h"
#include "cli/columns.h"
#include "cli/studies.h"
#include "results/export-charts.h"

static void print_text(const PipPlot *plot) {
  g_autoptr(PipTable) table = pip_table_new(plot, NULL, PIP_TABLE_DEFAULT);
  int n_columns = pip_table_count_columns(table);
  g_autofree char *alignments = g_strnfill(n_columns, 'r');
  for (int column = 0; column < pip_table_count_label_columns(table); column++)
    alignments[column] = 'l';

  g_autoptr(PipColumns) columns = pip_columns_new(alignments);
  for (int column = 0; column < n_columns; column++)
    pip_columns_add(columns, pip_table_get_heading(table, column));
  for (gsize row = 0; row < pip_table_count_rows(table); row++)
    for (int column = 0; column < n_columns; column++)
      pip_columns_take(columns, pip_table_get_cell(table, row, column));
  if (plot->subtitle)
    pip_print_line(plot->subtitle);
  pip_columns_print(columns);
}

PipExit pip_print_two_way(PipSources *sources) {
  const PipOptions *options = sources->options;
  g_autoptr(GError) error = NULL;
  g_autoptr(PipStudy) study = pip_gather_study(sources, &error);
  if (!study)
    return pip_say_error(NULL, error);
  PipChart *chart = pip_study_append(study, pip_chart_new());
  g_object_set(chart, "measure", PIP_MEASURE_TWO_WAY, NULL);
  pip_ask_of_chart(chart, options);

  const PipEffort effort = {.time_limit = options->time_limit};
  g_autoptr(PipChartResult) result = pip_compute_chart(sources, chart, &effort, options->csv, NULL);
  if (!result)
    return PIP_EXIT_FAILURE;
  pip_say_timing(options, sources->microseconds);

  const PipPlot *plot = pip_chart_result_get_plot(result);
  for (guint i = 0; i < plot->notes->len; i++)
    pip_say(PIP_MESSAGE_NOTE, NULL, "%s", (const char *)plot->notes->pdata[i]);
  if (options->csv && !pip_plot_check_csv_size(plot, NULL, &error))
    return pip_say_error(NULL, error);
  g_autoptr(GBytes) csv = options->csv ? pip_plot_to_csv(plot, NULL) : NULL;
  if (csv)
    fwrite(g_bytes_get_data(csv, NULL), 1, g_bytes_get_size(csv), stdout);
  else
    print_text(plot);
  return PIP_EXIT_SUCCESS;
}
