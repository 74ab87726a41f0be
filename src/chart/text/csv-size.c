#include <glib/gi18n.h>

#include "chart/data/error.h"
#include "chart/text/csv.h"
#include "chart/text/view.h"

#define MOST_BYTES ((guint64)1 << 30)
#define NUMBER_BYTES 24

static gsize measure(const char *text) {
  return text ? strlen(text) : 0;
}

/* Every row repeats the names, so a long one counts as often as there are points. */
static guint64 estimate(const PipPlot *plot, const PipLook *look) {
  g_auto(PipView) view = {0};
  gsize widest_x = NUMBER_BYTES;
  guint64 size = 0;

  pip_view_init(&view, plot, look, FALSE);
  for (guint i = 0; i < plot->categories->len; i++)
    widest_x = MAX(widest_x, measure(plot->categories->pdata[i]));
  for (guint panel = 0; panel < plot->panels->len; panel++) {
    for (guint series = 0; series < plot->series->len; series++) {
      gsize begin, end;
      const PipTrace *trace = pip_view_get_points(&view, panel, series, &begin, &end);
      if (begin < end)
        size += (guint64)(end - begin) * (measure(pip_plot_get_panel(plot, panel)->title) +
                                          measure(pip_plot_get_series(plot, series)->name) +
                                          widest_x + (gsize)(trace->low ? 3 : 1) * NUMBER_BYTES);
    }
  }
  return size;
}

gboolean pip_plot_check_csv_size(const PipPlot *plot, const PipLook *look, GError **error) {
  guint64 size = estimate(plot, look);
  /* The text grows by doubling, and GLib ends the program where that fails. */
  g_autofree void *room = size < MOST_BYTES ? g_try_malloc((gsize)1 << g_bit_storage(size)) : NULL;

  if (!room)
    g_set_error_literal(
        error, PIP_CHART_ERROR, PIP_CHART_ERROR_TOO_LARGE,
        _("The CSV would be larger than the limit of 1 GiB, or than the free memory. Narrow the X range, hide series or shorten their names."));
  return room != NULL;
}
