#include "cli/export-folio.h"

#include <glib/gi18n.h>

#include "chart/export/folio-export.h"
#include "cli/studies.h"

typedef struct {
  gint64 chart; /* counted from 1 */
  gint64 span;  /* 0 for the chart's own */
} Choice;

static gboolean set_key(PipFolio *folio, const char *option, const char *key, const char *text,
                        GError **error) {
  g_autoptr(GError) cause = NULL;
  return !text || pip_folio_set(folio, key, text, &cause) ||
         pip_fail_usage(error, "%s: %s", option, cause->message);
}

static gboolean change_folio(const PipExportOptions *options, PipFolio *folio, GError **error) {
  for (char **setting = options->layouts; setting && *setting; setting++) {
    g_auto(GStrv) halves = g_strsplit(*setting, "=", 2);
    if (!halves[0] || !halves[1])
      return pip_fail_usage(error, _("--layout takes KEY=VALUE, not “%s”."), *setting);
    if (!set_key(folio, "--layout", halves[0], halves[1], error))
      return FALSE;
  }
  return set_key(folio, "--paper", "paper", options->paper, error) &&
         set_key(folio, "--columns", "columns", options->columns, error);
}

/* "1:2,3,4" */
static GArray *read_choices(const char *text, GError **error) {
  g_autoptr(GArray) choices = g_array_new(FALSE, FALSE, sizeof(Choice));
  g_auto(GStrv) items = g_strsplit(text, ",", PIP_MAX_STUDY_PARTS);
  for (char **item = items; *item; item++) {
    g_auto(GStrv) halves = g_strsplit(*item, ":", 2);
    Choice choice = {0};
    if (halves[0] &&
        !(pip_option_read_whole("--figures", halves[0], 1, G_MAXINT32, &choice.chart, error) &&
          pip_option_read_whole("--figures", halves[1], 1, PIP_MAX_FOLIO_COLUMNS, &choice.span,
                                error)))
      return NULL;
    if (halves[0])
      g_array_append_val(choices, choice);
  }
  return g_steal_pointer(&choices);
}

gboolean pip_check_folio_options(const PipExportOptions *options, GError **error) {
  const char *own = options->paper     ? "--paper"
                    : options->columns ? "--columns"
                    : options->figures ? "--figures"
                    : options->layouts ? "--layout"
                                       : NULL;
  const char *foreign = options->all         ? "--all"
                        : options->chart > 0 ? "--chart"
                        : options->width     ? "--width"
                        : options->height    ? "--height"
                        : options->preset    ? "--size"
                                             : NULL;
  if (!options->sheet)
    return !own || pip_fail_usage(error, _("%s goes with %s."), own, "--sheet");
  if (foreign)
    return pip_fail_usage(error, _("Give either %s or %s, not both."), "--sheet", foreign);
  if (options->format != PIP_FORMAT_PDF)
    return pip_fail_usage(error, _("A sheet is a PDF. Name a file that ends in .pdf."));
  g_autoptr(GArray) choices = read_choices(options->figures ? options->figures : "", error);
  return choices && change_folio(options, &PIP_FOLIO_DEFAULT, error);
}

static GArray *list_choices(const PipExportOptions *options, PipStudy *study) {
  GArray *choices = read_choices(options->figures ? options->figures : "", NULL);
  for (guint i = 0; !options->figures && i < pip_study_get_n_charts(study); i++)
    if (pip_chart_get_spec(pip_study_get_chart(study, i))->on_sheet)
      g_array_append_vals(choices, &(Choice){i + 1}, 1);
  return choices;
}

PipExit pip_export_folio(const PipExportOptions *options, PipSources *sources, PipStudy *study,
                         const PipEffort *effort) {
  g_autoptr(GError) error = NULL;
  g_autoptr(GArray) choices = list_choices(options, study);
  PipFolio folio = pip_study_get_folio(study);
  change_folio(options, &folio, NULL);
  g_autoptr(PipFolioExport) export =
      pip_folio_export_new(&folio, options->title ? options->title : pip_study_get_title(study));
  /* The title is the sheet's, not every figure's. */
  PipExportOptions for_figures = *options;
  for_figures.title = NULL;

  for (guint i = 0; i < choices->len; i++) {
    Choice choice = g_array_index(choices, Choice, i);
    PipChart *chart = pip_find_numbered_chart(study, choice.chart);
    if (!chart)
      return PIP_EXIT_FAILURE;
    if (!pip_export_options_apply(&for_figures, chart, &error))
      return pip_say_error(NULL, error);
    const char *name = pip_chart_get_display_name(chart);
    const PipChartSpec *spec = pip_chart_get_spec(chart);
    g_autoptr(PipChartResult) result = pip_compute_chart(sources, chart, effort, FALSE, name);
    if (!result)
      return PIP_EXIT_FAILURE;
    pip_folio_export_add(export, name, pip_chart_result_get_plot(result), pip_chart_get_look(chart),
                         spec->as_table, choice.span ? (int)choice.span : (int)spec->sheet_span);
  }

  g_autoptr(GFile) file = g_file_new_for_path(options->output);
  g_auto(PipExportReport) report = {0};
  if (!pip_folio_export_to_file(export, file, &report, &error))
    return pip_say_error(&(PipOrigin){options->output}, error);
  for (char **warning = report.warnings; *warning; warning++)
    pip_say(PIP_MESSAGE_NOTE, options->output, "%s", *warning);
  return PIP_EXIT_SUCCESS;
}
