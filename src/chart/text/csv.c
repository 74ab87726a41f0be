#include "chart/text/csv.h"

#include <math.h>

#include "base/number-text.h"
#include "chart/text/view.h"

gboolean pip_csv_looks_like_formula(const char *text) {
  if (*text == '\t' || *text == '\r')
    return TRUE;
  text += strspn(text, " \t\r\n");
  if (!*text || !strchr("=+-@", *text))
    return FALSE;
  gsize digits = strspn(text + 1, "0123456789");
  return !(strchr("+-", *text) && digits > 0 && text[1 + digits] == '\0');
}

void pip_csv_append_text(GString *csv, const char *text) {
  if (!text)
    return;
  /* Spreadsheets in many locales split at semicolons and tabs too. */
  const char *quote = strpbrk(text, ",;\t\"\r\n") ? "\"" : "";
  g_string_append(csv, quote);
  if (pip_csv_looks_like_formula(text))
    g_string_append_c(csv, '\'');
  for (const char *c = text; *c; c++) {
    if (*c == '"')
      g_string_append_c(csv, '"');
    g_string_append_c(csv, *c);
  }
  g_string_append(csv, quote);
}

static void append_row(GString *csv, const PipPlot *plot, int panel, int series, PipPoint point) {
  const PipPanel *own = pip_plot_get_panel(plot, panel);
  pip_csv_append_text(csv, own->csv_title ? own->csv_title : own->title);
  g_string_append_c(csv, ',');
  pip_csv_append_text(csv, pip_plot_get_series_csv_name(plot, series));
  g_string_append_c(csv, ',');
  if (point.x >= 0 && point.x < plot->categories->len)
    pip_csv_append_text(csv, pip_plot_get_csv_name(plot, plot->categories->pdata[point.x]));
  else
    g_string_append_printf(csv, "%" G_GINT64_FORMAT, point.x);
  const double numbers[] = {point.value, point.low, point.high};
  for (gsize i = 0; i < G_N_ELEMENTS(numbers); i++) {
    g_autofree char *number = pip_format_exact(numbers[i]);
    g_string_append_printf(csv, ",%s", number);
  }
  g_string_append(csv, "\r\n");
}

/* A spreadsheet reads only the hyphen as a minus. */
static void append_field(GString *csv, const char *text) {
  gboolean is_number = text && !text[strspn(text, "−0123456789")];
  g_autofree char *plain = is_number ? pip_plain_minus(text) : NULL;
  pip_csv_append_text(csv, is_number ? plain : text);
  g_string_append_c(csv, ',');
}

/* The two results name its columns. */
static GBytes *pairs_to_csv(const PipPlot *plot) {
  GString *csv = g_string_new("panel,");
  append_field(csv, plot->legend_title);
  append_field(csv, plot->x_title);
  g_string_append(csv, "value\r\n");
  for (guint panel = 0; panel < plot->panels->len; panel++) {
    for (guint series = 0; series < plot->series->len; series++) {
      const PipTrace *trace = pip_plot_get_trace(plot, panel, series);
      for (gsize i = 0; i < trace->length; i++) {
        append_field(csv, pip_plot_get_panel(plot, panel)->title);
        append_field(csv, pip_plot_get_series(plot, series)->name);
        append_field(csv, plot->categories->pdata[trace->x[i]]);
        g_autofree char *number = pip_format_exact(trace->value[i]);
        g_string_append_printf(csv, "%s\r\n", number);
      }
    }
  }
  return g_string_free_to_bytes(csv);
}

GBytes *pip_plot_to_csv(const PipPlot *plot, const PipLook *look) {
  if (plot->has_totals)
    return pairs_to_csv(plot);
  g_auto(PipView) view = {0};
  pip_view_init(&view, plot, look, FALSE);
  GString *csv = g_string_new("panel,series,x,value,low,high\r\n");
  for (guint panel = 0; panel < plot->panels->len; panel++) {
    for (guint series = 0; series < plot->series->len; series++) {
      gsize begin, end;
      const PipTrace *trace = pip_view_get_points(&view, panel, series, &begin, &end);
      for (gsize i = begin; i < end; i++)
        append_row(csv, plot, panel, series, pip_trace_get(trace, i));
    }
  }
  return g_string_free_to_bytes(csv);
}
