/* The SVG as a layout program reads it. */

#include <locale.h>

#include "chart/export/export.h"
#include "samples.h"

#define AWKWARD "<b>&amp;\"'</g> #surface7"

/* An SVG's named groups, as "axes(x-axis y-axis)", and the lines of text in each. */
typedef struct {
  GString *outline;
  GString *texts;  /* "y-axis: 0%\n" */
  GString *names;  /* "series-1: Plain\n" */
  GPtrArray *open; /* the ID of each element, or NULL */
} Reading;

static void reading_clear(Reading *self) {
  g_string_free(self->outline, TRUE);
  g_string_free(self->texts, TRUE);
  g_string_free(self->names, TRUE);
  g_ptr_array_unref(self->open);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reading, reading_clear)

static void start_cb(GMarkupParseContext *context, const char *element, const char **names,
                     const char **values, gpointer data, GError **error) {
  Reading *self = data;
  const char *id = NULL;
  for (int i = 0; names[i] && g_str_equal(element, "g"); i++) {
    if (g_str_equal(names[i], "id") && !g_str_has_prefix(values[i], "surface"))
      id = values[i];
    if (g_str_equal(names[i], "inkscape:label"))
      g_string_append_printf(self->names, "%s: %s\n", id, values[i]);
  }
  if (id)
    g_string_append_printf(self->outline, "%s(", id);
  g_ptr_array_add(self->open, g_strdup(id));
}

static void end_cb(GMarkupParseContext *context, const char *element, gpointer data,
                   GError **error) {
  Reading *self = data;
  g_autofree char *id = g_ptr_array_steal_index(self->open, self->open->len - 1);
  if (id)
    g_string_append(self->outline, ") ");
}

static void text_cb(GMarkupParseContext *context, const char *text, gsize length, gpointer data,
                    GError **error) {
  Reading *self = data;
  if (g_strcmp0(g_markup_parse_context_get_element(context), "tspan") != 0)
    return;
  guint depth = self->open->len - 1;
  while (!self->open->pdata[depth])
    depth--;
  g_string_append_printf(self->texts, "%s: %.*s\n", (char *)self->open->pdata[depth], (int)length,
                         text);
}

static Reading read_export(const PipPlot *plot, const PipLook *look, gboolean as_table) {
  static const GMarkupParser parser = {start_cb, end_cb, text_cb};
  Reading self = {g_string_new(NULL), g_string_new(NULL), g_string_new(NULL), g_ptr_array_new()};
  g_autoptr(GError) error = NULL;
  g_autoptr(GBytes) svg = pip_export_to_bytes(&(PipExport){plot, look, PIP_PAGE_DEFAULT, as_table},
                                              PIP_FORMAT_SVG, NULL, &error);
  g_assert_no_error(error);
  g_autoptr(GMarkupParseContext) context = g_markup_parse_context_new(&parser, 0, &self, NULL);
  if (g_markup_parse_context_parse(context, g_bytes_get_data(svg, NULL),
                                   (gssize)g_bytes_get_size(svg), &error))
    g_markup_parse_context_end_parse(context, &error);
  g_assert_no_error(error);
  g_string_replace(self.outline, "()", "", 0);
  g_string_replace(self.outline, " )", ")", 0);
  g_strchomp(self.outline->str);
  return self;
}

static void test_groups(void) {
  g_autoptr(PipPlot) plot = sample_advantage(PIP_PLOT_LINES);
  /* A Y range makes cairo open groups of its own, for the clip. */
  g_autoptr(PipLook) look = make_look("title", "Odds", "y-max", "80%", NULL);
  g_auto(Reading) all = read_export(plot, look, FALSE);
  g_assert_cmpstr(all.outline->str, ==,
                  "gridlines axes(x-axis y-axis) series-1 series-2 series-3 legend headings");
  g_assert_cmpstr(all.names->str, ==,
                  "series-1: Plain\nseries-2: Advantage\nseries-3: Disadvantage\n");
  g_assert_cmpstr(all.texts->str, ==, "");

  g_autoptr(PipLook) bare = make_look("title", "", "subtitle", "", "gridlines", "false", "legend",
                                      "none", "hidden-series", "Advantage", NULL);
  g_auto(Reading) some = read_export(plot, bare, FALSE);
  g_assert_cmpstr(some.outline->str, ==, "axes(x-axis y-axis) series-1 series-3");
}

static void test_a_series_is_one_group_over_all_panels(void) {
  g_autoptr(PipPlot) plot = sample_rerolls(PIP_PLOT_BARS);
  g_autoptr(PipLook) look = make_look("theme", "black-white", NULL);
  g_auto(Reading) reading = read_export(plot, look, FALSE);
  g_assert_true(g_str_has_prefix(
      reading.outline->str,
      "design-range gridlines series-1 series-2 series-3 series-4 series-5 axes(x-axis y-axis) "));
}

static void test_live_text_stays_text(void) {
  g_assert_nonnull(setlocale(LC_NUMERIC, "de_DE.UTF-8"));
  g_autoptr(PipPlot) plot = sample_advantage(PIP_PLOT_LINES);
  pip_trace_add(pip_plot_get_trace(plot, 0, pip_plot_add_series(plot, AWKWARD, 3)),
                (PipPoint){1, 1});
  const char *title = AWKWARD "\x01!";
  g_autoptr(PipLook) look = make_look("live-text", "true", "title", title, "subtitle", "one\ntwo",
                                      "y-title", "שלום עולם", "font", "A'\"<", NULL);
  g_auto(Reading) chart = read_export(plot, look, FALSE);
  g_assert_nonnull(
      strstr(chart.texts->str, "headings: " AWKWARD " !\nheadings: one\nheadings: two\n"));
  g_assert_nonnull(strstr(chart.texts->str, "legend: " AWKWARD "\n"));
  g_assert_nonnull(strstr(chart.texts->str, "y-axis: שלום עולם\n"));
  g_assert_nonnull(strstr(chart.texts->str, "x-axis: 20\n"));
  g_assert_nonnull(strstr(chart.names->str, "series-4: " AWKWARD "\n"));

  g_auto(Reading) table = read_export(plot, look, TRUE);
  g_assert_nonnull(strstr(table.texts->str, "labels: Advantage\n"));
  g_assert_nonnull(setlocale(LC_NUMERIC, "C"));
}

static void test_live_text_is_shortened_as_drawn(void) {
  g_autoptr(PipPlot) plot = sample_advantage(PIP_PLOT_LINES);
  g_autoptr(GString) title = g_string_new(NULL);
  for (int i = 0; i < 100; i++)
    g_string_append(title, "many words ");
  g_string_append(title, "unseen");
  g_autoptr(PipLook) look = make_look("live-text", "true", "title", title->str, NULL);
  g_auto(Reading) reading = read_export(plot, look, FALSE);
  g_assert_nonnull(strstr(reading.texts->str, "…\n"));
  g_assert_null(strstr(reading.texts->str, "unseen"));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/chart/svg/groups", test_groups);
  g_test_add_func("/chart/svg/a-series-is-one-group-over-all-panels",
                  test_a_series_is_one_group_over_all_panels);
  g_test_add_func("/chart/svg/live-text-stays-text", test_live_text_stays_text);
  g_test_add_func("/chart/svg/live-text-is-shortened-as-drawn",
                  test_live_text_is_shortened_as_drawn);
  return g_test_run();
}
