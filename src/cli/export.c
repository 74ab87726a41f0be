#include <glib/gi18n.h>
#include <string.h>

#include "cli/commands.h"
#include "cli/export-folio.h"
#include "cli/export-options.h"
#include "cli/studies.h"
#include "results/export-charts.h"
#include "study/file-kind.h"

typedef struct {
  const PipExportOptions *options;
  PipSources *sources;
  PipEffort effort;
} Exporter;

static void note_swept_settings(const Exporter *self, PipChart *chart, const char *path) {
  for (PipSpread spread = PIP_SPREAD_X; spread < PIP_SPREAD_NONE; spread++) {
    PipKnob *knob = pip_chart_get_spread(chart, spread);
    if (knob && pip_bindings_lookup(self->sources->knobs, pip_knob_get_name(knob), NULL))
      pip_say(PIP_MESSAGE_NOTE, path,
              _("This chart shows every value of “%s”, so --set does not change it."),
              pip_knob_get_name(knob));
  }
}

static PipExit export_chart(Exporter *self, PipChart *chart, const char *path) {
  g_autoptr(GError) error = NULL;
  if (!pip_export_options_apply(self->options, chart, &error))
    return pip_say_error(NULL, error);
  note_swept_settings(self, chart, path);
  g_autoptr(PipChartResult) result =
      pip_compute_chart(self->sources, chart, &self->effort,
                        self->options->format == PIP_FORMAT_CSV, self->options->all ? path : NULL);
  if (!result)
    return PIP_EXIT_FAILURE;

  const PipExport export = {pip_chart_result_get_plot(result), pip_chart_get_look(chart),
                            pip_chart_get_page(chart), pip_chart_get_spec(chart)->as_table};
  g_autoptr(GFile) file = g_file_new_for_path(path);
  g_auto(PipExportReport) report = {0};
  if (!pip_export_to_file(&export, self->options->format, file, &report, &error))
    return pip_say_error(&(PipOrigin){path}, error);

  for (char **warning = report.warnings; *warning; warning++)
    pip_say(PIP_MESSAGE_NOTE, path, "%s", *warning);
  /* A picture says this itself, but CSV has no place for it. */
  const char *omission = pip_chart_result_get_omission(result);
  if (omission)
    pip_say(PIP_MESSAGE_NOTE, path, "%s", omission);
  return PIP_EXIT_SUCCESS;
}

static PipExit export_study(Exporter *self, PipStudy *study, const char *prefix) {
  const PipExportOptions *options = self->options;
  PipExit status = PIP_EXIT_SUCCESS;
  for (guint i = 0; i < pip_study_get_n_charts(study); i++) {
    PipChart *chart = pip_study_get_chart(study, i);
    g_autofree char *own_name =
        pip_chart_suggest_file_name(chart, options->format, options->as_table);
    g_autofree char *name = g_strconcat(prefix, own_name, NULL);
    g_autofree char *path = g_build_filename(options->output, name, NULL);
    PipExit outcome = export_chart(self, chart, path);
    status = MAX(status, outcome);
  }
  return status;
}

/* "rerolls-" for rules/rerolls.pipsmith */
static char *make_prefix(const PipOperand *operand) {
  g_autofree char *stem = pip_file_name_get_stem(operand->argument);
  return g_strconcat(stem, "-", NULL);
}

static PipExit export_studies(Exporter *self, const GPtrArray *operands) {
  g_autoptr(GHashTable) prefixes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr(GError) error = NULL;
  for (guint i = 0; i < operands->len; i++) {
    const PipOperand *operand = operands->pdata[i];
    if (!g_hash_table_add(prefixes, make_prefix(operand)))
      pip_fail_usage(
          &error,
          _("Two studies have the name of “%s”, so their charts would overwrite each other."),
          operand->argument);
    if (error || !pip_add_loose_operands(operand->study, self->sources, &error))
      return pip_say_error(NULL, error);
  }

  PipExit status = PIP_EXIT_SUCCESS;
  for (guint i = 0; i < operands->len; i++) {
    const PipOperand *operand = operands->pdata[i];
    g_autofree char *prefix = make_prefix(operand);
    PipExit outcome = export_study(self, operand->study, prefix);
    status = MAX(status, outcome);
  }
  return status;
}

static PipExit run(Exporter *self) {
  const PipExportOptions *options = self->options;
  if (options->all && !g_file_test(options->output, G_FILE_TEST_IS_DIR)) {
    pip_say(PIP_MESSAGE_ERROR, NULL, _("There is no folder “%s”."), options->output);
    return PIP_EXIT_FAILURE;
  }

  g_autoptr(GPtrArray) studies = g_ptr_array_new();
  for (guint i = 0; i < self->sources->operands->len; i++) {
    PipOperand *operand = self->sources->operands->pdata[i];
    if (operand->study)
      g_ptr_array_add(studies, operand);
  }
  if (options->all && studies->len > 1)
    return export_studies(self, studies);

  g_autoptr(GError) error = NULL;
  gboolean is_described =
      pip_sources_describe_chart(self->sources) && !pip_export_options_ask_question(options);
  g_autoptr(PipStudy) study = is_described ? pip_read_described_study(self->sources, &error)
                                           : pip_gather_study(self->sources, &error);
  if (!study)
    return pip_say_error(NULL, error);
  if (options->all)
    return export_study(self, study, "");
  if (options->sheet)
    return pip_export_folio(options, self->sources, study, &self->effort);
  PipChart *chart = pip_find_numbered_chart(study, MAX(options->chart, 1));
  return chart ? export_chart(self, chart, options->output) : PIP_EXIT_FAILURE;
}

PipExit pip_command_export(char **arguments) {
  g_autoptr(GError) error = NULL;
  g_auto(PipExportOptions) options = {0};
  if (!pip_export_options_parse(&options, arguments, &error))
    return pip_say_error(NULL, error);

  PipExit status = PIP_EXIT_FAILURE;
  g_autoptr(PipSources) sources = pip_sources_new(&options.common, &status);
  if (!sources)
    return status;

  g_autoptr(PipCache) cache = pip_cache_new();
  status = run(&(Exporter){&options, sources, {cache, .time_limit = options.common.time_limit}});
  if (status == PIP_EXIT_SUCCESS)
    pip_say_timing(&options.common, sources->microseconds);
  return status;
}
