#include "cli/export-options.h"

#include <glib/gi18n.h>

#include "base/portal.h"
#include "cli/export-folio.h"
#include "cli/studies.h"
#include "notation/sample.h"
#include "study/edit.h"
#include "study/file-kind.h"
#include "study/house-style.h"

/* In the order of PipChartStyle. */
static const char *const styles[] = {"lines", "bars", "grid", NULL};

/* Turns the chart layer's complaint about a value into wrong usage of an option. */
static gboolean blame(const char *option, GError **error) {
  g_autoptr(GError) cause = g_steal_pointer(error);
  return pip_fail_usage(error, "%s: %s", option, cause->message);
}

static gboolean change_page(const PipExportOptions *self, PipPage *page, GError **error) {
  PipPreset preset = PIP_PRESET_COLUMN;
  if (self->preset && !pip_preset_parse(self->preset, &preset, error))
    return blame("--size", error);
  if (self->preset)
    pip_page_apply_preset(page, preset);
  if (self->dpi && !pip_page_set(page, "dpi", self->dpi, error))
    return blame("--dpi", error);
  if (self->width && !pip_page_set(page, "width", self->width, error))
    return blame("--width", error);
  if (self->height && !pip_page_set(page, "height", self->height, error))
    return blame("--height", error);
  return TRUE;
}

static gboolean change_look(const PipExportOptions *self, PipLook *look, GError **error) {
  if (self->theme && !pip_look_set(look, "theme", self->theme, error))
    return blame("--theme", error);
  if (self->title && !pip_look_set(look, "title", self->title, error))
    return blame("--title", error);

  for (char **setting = self->looks; setting && *setting; setting++) {
    g_auto(GStrv) halves = g_strsplit(*setting, "=", 2);
    int key = 0;
    if (!halves[0] || !halves[1])
      return pip_fail_usage(error, _("--look takes KEY=VALUE, not “%s”."), *setting);
    if (!pip_option_read_word("--look", halves[0], pip_look_keys(), &key, error))
      return FALSE;
    if (!pip_look_set(look, pip_look_keys()[key], halves[1], error))
      return blame("--look", error);
  }
  for (char **line = self->annotations; line && *line; line++) {
    g_autofree char *all = g_strjoin("\n", look->annotations ? look->annotations : "", *line, NULL);
    if (!pip_look_set(look, "annotations", all, error))
      return blame("--annotate", error);
  }
  return TRUE;
}

/* A condition for success, or a second result, asks for the measure that has a use for it. */
static int choose_measure(const PipExportOptions *self) {
  if (self->measure >= 0)
    return self->measure;
  if (self->common.against)
    return PIP_MEASURE_TWO_WAY;
  return self->common.success || self->threshold ? PIP_MEASURE_CHANCE : -1;
}

gboolean pip_export_options_ask_question(const PipExportOptions *self) {
  return choose_measure(self) >= 0 || self->common.results;
}

static void change_question(const PipExportOptions *self, PipChart *chart) {
  int measure = choose_measure(self);
  pip_ask_of_chart(chart, &self->common);
  /* The first release changed nothing else for a distribution. */
  if (measure >= 0 && pip_measure_is_distribution(&pip_measures[measure]))
    g_object_set(chart, "measure", (guint)measure, NULL);
  else if (measure >= 0)
    pip_chart_switch_measure(chart, measure);
  if (self->common.results)
    pip_chart_suit_results(chart);
  if (self->threshold)
    g_object_set(chart, "threshold", self->threshold, "success", "", NULL);
}

gboolean pip_export_options_apply(const PipExportOptions *self, PipChart *chart, GError **error) {
  change_question(self, chart);
  if (self->house_style)
    pip_study_set_house_style(pip_part_get_study(chart), self->house_style);
  PipPage page = pip_chart_get_page(chart);
  g_autoptr(PipLook) look = pip_look_copy(pip_chart_get_look(chart));
  if (!change_page(self, &page, error) || !change_look(self, look, error))
    return FALSE;
  pip_chart_set_page(chart, &page);
  pip_chart_set_look(chart, look);

  if (self->as_table || self->as_chart)
    g_object_set(chart, "as-table", self->as_table, NULL);
  if (self->style >= 0)
    g_object_set(chart, "style", (guint)self->style, NULL);
  if (self->playtest_rolls >= 0)
    g_object_set(chart, "playtest-rolls", (guint)self->playtest_rolls, NULL);
  if (self->playtest_seed >= 0)
    g_object_set(chart, "playtest-seed", (guint)self->playtest_seed, NULL);
  return TRUE;
}

/* The name of a text file does not tell: duel.steps.txt may be a source, or its numbers. */
static gboolean output_is_source(const PipExportOptions *self) {
  if (!pip_is_text_file_name(self->output))
    return pip_is_source_file_name(self->output);

  g_autoptr(GFile) output = g_file_new_for_path(self->output);
  for (char **source = self->common.sources; source && *source; source++) {
    g_autoptr(GFile) file = g_file_new_for_path(*source);
    if (pip_file_is_same(file, output))
      return TRUE;
  }
  return g_file_test(self->output, G_FILE_TEST_IS_REGULAR) && pip_file_begins_as_study(output);
}

static gboolean choose_format(PipExportOptions *self, const char *nick, GError **error) {
  if (!self->output || !*self->output)
    return pip_fail_usage(error, "%s",
                          self->all ? _("Name the folder to write to with -o FOLDER.")
                                    : _("Name the file to write with -o FILE."));
  /* --format frees the name, but a slip must not replace a study or a script with a chart. */
  if (nick && (self->all || !output_is_source(self)))
    return pip_format_parse(nick, &self->format, error) || blame("--format", error);
  return self->all || pip_format_from_file_name(self->output, &self->format, error) ||
         blame("-o", error);
}

static gboolean check_values(const PipExportOptions *self, GError **error) {
  if (self->all && self->chart > 0)
    return pip_fail_usage(error, _("Give either --all or --chart, not both."));
  if (self->as_table && self->as_chart)
    return pip_fail_usage(error, _("Give either %s or %s, not both."), "--table", "--no-table");
  if (self->threshold && self->common.success)
    return pip_fail_usage(error, _("Give either %s or %s, not both."), "--at-least", "--success");
  int measure = choose_measure(self);
  PipChartUses uses = measure < 0 ? 0 : pip_measures[measure].uses;
  if (self->common.against && !(uses & PIP_CHART_USES_AGAINST))
    return pip_fail_usage(error, _("%s goes with %s."), "--against", "--measure two-way");
  if ((self->threshold || self->common.success) && !(uses & PIP_CHART_USES_THRESHOLD))
    return pip_fail_usage(error, _("%s goes with %s."),
                          self->threshold ? "--at-least" : "--success", "--measure chance");
  PipPage page = PIP_PAGE_DEFAULT;
  g_autoptr(PipLook) look = pip_look_new();
  return change_page(self, &page, error) && change_look(self, look, error) &&
         pip_check_folio_options(self, error);
}

static gboolean load_house_style(PipExportOptions *self, const char *path, GError **error) {
  if (!path)
    return TRUE;
  g_autoptr(GFile) file = g_file_new_for_path(path);
  g_autofree char *name = g_filename_display_name(path);
  self->house_style = pip_house_style_load(file, error);
  if (!self->house_style)
    g_prefix_error(error, "--house-style %s: ", name);
  return self->house_style != NULL;
}

gboolean pip_export_options_parse(PipExportOptions *self, char **arguments, GError **error) {
  g_autofree char *chart = NULL;
  g_autofree char *format = NULL;
  g_autofree char *measure = NULL;
  g_autofree char *style = NULL;
  g_autofree char *rolls = NULL;
  g_autofree char *seed = NULL;
  g_autofree char *house_style = NULL;
  const GOptionEntry entries[] = {
      {"output", 'o', 0, G_OPTION_ARG_FILENAME, &self->output,
       N_("The .png, .svg, .pdf or .csv file to write; with --all, the folder"), N_("FILE")},
      {"chart", 0, 0, G_OPTION_ARG_STRING, &chart, N_("Which chart of the study (default: 1)"),
       "N"},
      {"all", 0, 0, G_OPTION_ARG_NONE, &self->all, N_("Write every chart into a folder")},
      {"format", 0, 0, G_OPTION_ARG_STRING, &format,
       N_("The kind of file (default: by its name; with --all, png)"), "png|svg|pdf|csv"},
      {"table", 0, 0, G_OPTION_ARG_NONE, &self->as_table,
       N_("Typeset the chart’s numbers as a table")},
      {"no-table", 0, 0, G_OPTION_ARG_NONE, &self->as_chart,
       N_("Draw a chart, even where the study says table")},
      {"sheet", 0, 0, G_OPTION_ARG_NONE, &self->sheet,
       N_("Write the study’s figures on one sheet, as a PDF")},
      {"paper", 0, 0, G_OPTION_ARG_STRING, &self->paper,
       N_("Of the sheet, such as a5, letter or 120x180mm"), N_("PAPER")},
      {"columns", 0, 0, G_OPTION_ARG_STRING, &self->columns, N_("How many columns the sheet has"),
       "N"},
      {"figures", 0, 0, G_OPTION_ARG_STRING, &self->figures,
       N_("The sheet’s charts; 1:2,3 has the first across two columns"), N_("LIST")},
      {"layout", 0, 0, G_OPTION_ARG_STRING_ARRAY, &self->layouts,
       N_("Any other setting of the sheet, such as landscape=true"), N_("KEY=VALUE")},
      {"width", 0, 0, G_OPTION_ARG_STRING, &self->width, N_("Such as 85mm, 3.5in or 1200px"),
       N_("LENGTH")},
      {"height", 0, 0, G_OPTION_ARG_STRING, &self->height,
       N_("Like the width, or auto to suit the chart"), N_("LENGTH")},
      {"size", 0, 0, G_OPTION_ARG_STRING, &self->preset, N_("A ready-made width and height"),
       "column|page|card|slide"},
      {"dpi", 0, 0, G_OPTION_ARG_STRING, &self->dpi, N_("Pixels per inch (default: 300)"), "N"},
      {"house-style", 0, 0, G_OPTION_ARG_FILENAME, &house_style,
       N_("Take the house style from this study"), N_("FILE")},
      {"theme", 0, 0, G_OPTION_ARG_STRING, &self->theme,
       /* Translators: the five names are typed as they are here. */
       N_("One of colour, greyscale, black-white, dark and parchment"), N_("THEME")},
      {"title", 0, 0, G_OPTION_ARG_STRING, &self->title, N_("The title; empty for none"),
       N_("TEXT")},
      {"look", 0, 0, G_OPTION_ARG_STRING_ARRAY, &self->looks,
       N_("Any other choice of the look, such as legend=line-ends"), N_("KEY=VALUE")},
      {"annotate", 0, 0, G_OPTION_ARG_STRING_ARRAY, &self->annotations,
       /* Translators: leave “across” as it is. */
       N_("Add a callout, a value or a line, such as “across 50%: Even odds”"), N_("TEXT")},
      {"measure", 0, 0, G_OPTION_ARG_STRING, &measure,
       N_("What is drawn, such as at-least or average"), N_("MEASURE")},
      {"at-least", 0, 0, G_OPTION_ARG_STRING, &self->threshold,
       N_("The result that counts as a success"), "N"},
      {"style", 0, 0, G_OPTION_ARG_STRING, &style, N_("How it is drawn"), "lines|bars|grid"},
      {"rolls", 0, 0, G_OPTION_ARG_STRING, &rolls, N_("Overlay a playtest of so many rolls"), "N"},
      {"seed", 0, 0, G_OPTION_ARG_STRING, &seed, N_("The same seed gives the same rolls"), "N"},
      {NULL},
  };
  const PipUsage usage = {_("Draws a chart of a study, or of formulas and scripts."), entries,
                          .has_success = TRUE, .has_against = TRUE};

  const char *measures[PIP_N_MEASURES + 1] = {NULL};
  for (PipMeasure i = 0; i < PIP_N_MEASURES; i++)
    measures[i] = pip_measures[i].choice.key;

  self->format = PIP_FORMAT_PNG;
  self->chart = self->playtest_rolls = self->playtest_seed = self->measure = self->style = -1;
  return pip_options_parse(&self->common, &usage, arguments, error) &&
         pip_option_read_whole("--chart", chart, 1, G_MAXINT32, &self->chart, error) &&
         pip_option_read_word("--measure", measure, measures, &self->measure, error) &&
         pip_option_read_word("--style", style, styles, &self->style, error) &&
         pip_option_read_whole("--rolls", rolls, 0, PIP_MAX_SAMPLE_ROLLS, &self->playtest_rolls,
                               error) &&
         pip_option_read_whole("--seed", seed, 0, G_MAXUINT32, &self->playtest_seed, error) &&
         choose_format(self, format, error) && check_values(self, error) &&
         load_house_style(self, house_style, error);
}

void pip_export_options_clear(PipExportOptions *self) {
  pip_options_clear(&self->common);
  g_free(self->output);
  g_free(self->preset);
  g_free(self->width);
  g_free(self->height);
  g_free(self->dpi);
  g_free(self->theme);
  g_free(self->title);
  g_free(self->threshold);
  pip_look_free(self->house_style);
  g_strfreev(self->looks);
  g_strfreev(self->annotations);
  g_free(self->paper);
  g_free(self->columns);
  g_free(self->figures);
  g_strfreev(self->layouts);
}
