#include <glib/gi18n.h>
#include <math.h>

#include "chart/text/format.h"

/* A listener takes in only so much; the table has the rest. */
#define MOST_SENTENCES 12

static const char *name_kind(const PipPlot *self) {
  if (self->style == PIP_PLOT_GRID)
    return self->has_totals ? _("Grid with totals.") : _("Grid.");
  if (self->stacked)
    return self->style == PIP_PLOT_BARS ? _("Stacked bar chart.") : _("Stacked area chart.");
  return self->style == PIP_PLOT_BARS ? _("Bar chart.") : _("Line chart.");
}

static void append_sentence(GString *text, const char *sentence) {
  if (!sentence || !*sentence)
    return;
  g_string_append_printf(text, "%s%s%s", text->len ? " " : "", sentence,
                         strchr(".?!", sentence[strlen(sentence) - 1]) ? "" : ".");
}

/* NULL where the trace has no value. */
static char *describe_trace(const PipPlot *self, int panel, int series, int decimals) {
  const PipTrace *trace = pip_plot_get_trace(self, panel, series);
  gsize lowest = 0;
  gsize highest = 0;
  for (gsize i = 0; i < trace->length; i++) {
    if (trace->value[i] < trace->value[lowest] || isnan(trace->value[lowest]))
      lowest = i;
    if (trace->value[i] > trace->value[highest] || isnan(trace->value[highest]))
      highest = i;
  }
  if (trace->length == 0 || isnan(trace->value[lowest]))
    return NULL;

  const char *panel_title = pip_plot_get_panel(self, panel)->title;
  g_autofree char *name = g_strjoin(", ", pip_plot_get_series(self, series)->name,
                                    panel_title && *panel_title ? panel_title : NULL, NULL);
  g_autofree char *low =
      pip_format_value(self->y_kind, trace->value[lowest], trace->flags[lowest], decimals);
  if (lowest == highest)
    /* Translators: a series and its only value, read out by a screen reader. */
    return g_strdup_printf(_("%s: %s throughout."), name, low);
  g_autofree char *high =
      pip_format_value(self->y_kind, trace->value[highest], trace->flags[highest], decimals);
  g_autofree char *low_x = pip_plot_format_x(self, trace->x[lowest]);
  g_autofree char *high_x = pip_plot_format_x(self, trace->x[highest]);
  /* Translators: as in “Advantage: lowest 0.3% at 1, highest 9.8% at 20.” */
  return g_strdup_printf(_("%s: lowest %s at %s, highest %s at %s."), name, low, low_x, high,
                         high_x);
}

static void append_grid_titles(GString *text, const PipPlot *self) {
  const char *titles[] = {self->legend_title, self->x_title, self->y_title};
  /* Translators: what a grid shows, read out by a screen reader. */
  g_autofree char *rows = g_strdup_printf(_("Rows: %s"), titles[0] ? titles[0] : "");
  g_autofree char *columns = g_strdup_printf(_("Columns: %s"), titles[1] ? titles[1] : "");
  g_autofree char *cells = g_strdup_printf(_("Cells: %s"), titles[2] ? titles[2] : "");
  const char *sentences[] = {rows, columns, cells};
  for (gsize i = 0; i < G_N_ELEMENTS(titles); i++)
    append_sentence(text, titles[i] ? sentences[i] : NULL);
}

char *pip_plot_describe(const PipPlot *self) {
  GString *text = g_string_new(NULL);
  append_sentence(text, self->title);
  append_sentence(text, self->subtitle);
  if (self->listed) {
    append_sentence(text, _("Table with a row for each band."));
    return g_string_free(text, FALSE);
  }
  append_sentence(text, name_kind(self));
  if (self->style == PIP_PLOT_GRID) {
    append_grid_titles(text, self);
    return g_string_free(text, FALSE);
  }
  if (self->x_title && self->y_title) {
    /* Translators: the titles of the Y and the X axis, as in “Chance against Result.” */
    g_autofree char *axes = g_strdup_printf(_("%s against %s."), self->y_title, self->x_title);
    append_sentence(text, axes);
  }

  int decimals = pip_plot_choose_decimals(self, 1);
  guint traces = self->panels->len * self->series->len;
  for (guint i = 0; i < MIN(traces, MOST_SENTENCES); i++) {
    g_autofree char *sentence =
        describe_trace(self, i / self->series->len, i % self->series->len, decimals);
    append_sentence(text, sentence);
  }
  if (traces > MOST_SENTENCES)
    append_sentence(text, _("The table has the other series."));
  return g_string_free(text, FALSE);
}
