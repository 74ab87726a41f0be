#include "chart/text/view.h"

#include <glib/gi18n.h>
#include <math.h>

#include "chart/text/format.h"

/* A tail is flat while it stays under this share of its series' peak, */
#define FLAT_HEIGHT 0.005
/* and holds less than this share of the area under the series. */
#define FLAT_AREA 0.002
/* It is long from this share of the X range, and this many whole numbers. */
#define LONG_SHARE 0.12
#define LONG_STEPS 4

typedef struct {
  double peak;
  double area;
} Bulk;

static Bulk measure_bulk(const PipTrace *trace) {
  Bulk bulk = {0};
  for (gsize i = 0; i < trace->length; i++) {
    double size = isnan(trace->value[i]) ? 0 : fabs(trace->value[i]);
    bulk.peak = size > bulk.peak ? size : bulk.peak;
    bulk.area += size;
  }
  /* However large a ratio grows at one end, it is not flat where it is near 1. */
  bulk.peak = MIN(bulk.peak, 1);
  return bulk;
}

/* The number of points at one end that lie flat along 0, or along 100%. */
static gsize count_flat(const PipTrace *trace, Bulk bulk, gboolean is_chance, gboolean from_end) {
  double outermost = trace->value[from_end ? trace->length - 1 : 0];
  double level = is_chance && outermost > 0.5 ? 1 : 0;
  double area = 0;
  gsize count = 0;
  for (; count < trace->length; count++) {
    double height = fabs(trace->value[from_end ? trace->length - 1 - count : count] - level);
    area += isnan(height) ? 0 : height;
    if (height > FLAT_HEIGHT * bulk.peak || area > FLAT_AREA * bulk.area)
      break;
  }
  return count;
}

/* Widens first…last to where the trace does something, and one flat point more each way. */
static void include_lively_part(const PipTrace *trace, gboolean is_chance, gint64 *first,
                                gint64 *last) {
  Bulk bulk = measure_bulk(trace);
  if (bulk.peak == 0)
    return;
  gsize below = count_flat(trace, bulk, is_chance, FALSE);
  gsize above = count_flat(trace, bulk, is_chance, TRUE);
  gint64 from = trace->x[below ? below - 1 : 0];
  gint64 to = trace->x[trace->length - (above ? above : 1)];
  *first = MIN(*first, MIN(from, to));
  *last = MAX(*last, MAX(from, to));
}

static gboolean is_long(const PipView *self, gint64 from, gint64 to) {
  guint64 length = pip_x_distance(from, to);
  return length >= LONG_STEPS &&
         length >= LONG_SHARE * pip_x_distance(self->data_first, self->data_last);
}

static void trim_tails(PipView *self) {
  const PipPlot *plot = self->plot;
  gint64 first = G_MAXINT64;
  gint64 last = G_MININT64;
  for (guint panel = 0; panel < plot->panels->len; panel++)
    for (guint series = 0; series < plot->series->len; series++)
      if (self->shown[series])
        include_lively_part(pip_plot_get_trace(plot, panel, series), plot->y_kind == PIP_Y_CHANCE,
                            &first, &last);
  if (first > last)
    return;
  self->trimmed_below = is_long(self, self->data_first, first);
  self->trimmed_above = is_long(self, last, self->data_last);
  self->first = self->trimmed_below ? first : self->first;
  self->last = self->trimmed_above ? last : self->last;
}

static void find_data_range(PipView *self) {
  const PipPlot *plot = self->plot;
  self->data_first = plot->categories->len ? 0 : G_MAXINT64;
  self->data_last = plot->categories->len ? (gint64)plot->categories->len - 1 : G_MININT64;
  for (guint panel = 0; panel < plot->panels->len; panel++) {
    for (guint series = 0; series < plot->series->len; series++) {
      const PipTrace *trace = pip_plot_get_trace(plot, panel, series);
      if (!self->shown[series] || trace->length == 0)
        continue;
      self->data_first = MIN(self->data_first, trace->x[0]);
      self->data_last = MAX(self->data_last, trace->x[trace->length - 1]);
    }
  }
  if (self->data_first > self->data_last)
    self->data_first = self->data_last = 0;
  self->first = self->data_first;
  self->last = self->data_last;
}

static void apply_range(PipView *self, const PipLook *look) {
  gint64 first = look->has_x_min ? look->x_min : self->first;
  gint64 last = look->has_x_max ? look->x_max : self->last;
  if (look->has_x_min && look->has_x_max && first > last) {
    first = look->x_max;
    last = look->x_min;
  } else if (first > last && look->has_x_min) {
    last = MAX(first, self->data_last);
  } else if (first > last) {
    first = MIN(last, self->data_first);
  }
  if (self->plot->categories->len) {
    first = CLAMP(first, self->data_first, self->data_last);
    last = CLAMP(last, self->data_first, self->data_last);
  }
  self->trimmed_below &= !look->has_x_min && first == self->first;
  self->trimmed_above &= !look->has_x_max && last == self->last;
  self->first = first;
  self->last = last;
}

static gboolean has_points(const PipView *self) {
  for (guint panel = 0; panel < self->plot->panels->len; panel++) {
    for (guint series = 0; series < self->plot->series->len; series++) {
      gsize begin, end;
      pip_view_get_points(self, panel, series, &begin, &end);
      if (begin < end)
        return TRUE;
    }
  }
  return FALSE;
}

static const char *find_hiding_entry(const PipLook *look, const PipPlot *plot, int series) {
  for (char **entry = look ? look->hidden : NULL; entry && *entry; entry++)
    if (pip_plot_series_is_called(plot, series, *entry))
      return *entry;
  return NULL;
}

gboolean pip_look_hides_series(const PipLook *look, const PipPlot *plot, int series) {
  return find_hiding_entry(look, plot, series) != NULL;
}

void pip_look_hide_series(PipLook *look, const PipPlot *plot, int series, gboolean hidden) {
  /* Names become keys, so that a name which two series share no longer binds them together. */
  g_auto(GStrv) before = g_strdupv(look->hidden);
  for (char **entry = before; entry && *entry; entry++) {
    if (pip_plot_find_series(plot, *entry) >= 0)
      pip_look_set_hidden(look, *entry, FALSE);
    for (guint i = 0; i < plot->series->len; i++)
      if (pip_plot_series_is_called(plot, i, *entry))
        pip_look_set_hidden(look, pip_plot_get_series(plot, i)->key, TRUE);
  }
  pip_look_set_hidden(look, pip_plot_get_series(plot, series)->key, hidden);
}

void pip_view_init(PipView *self, const PipPlot *plot, const PipLook *look, gboolean trim) {
  /* Totals are true only of the whole table, and a list has no legend to bring a series back. */
  if (plot->has_totals || plot->listed)
    look = NULL;
  *self = (PipView){.plot = plot, .shown = g_new0(gboolean, plot->series->len + 1)};
  for (guint i = 0; i < plot->series->len; i++) {
    const PipSeries *series = pip_plot_get_series(plot, i);
    gboolean is_sample = series->sample_of >= 0;
    self->shown[i] =
        !pip_look_hides_series(look, plot, i) && (!is_sample || self->shown[series->sample_of]);
    self->n_exact += self->shown[i] && !is_sample;
    self->has_samples |= self->shown[i] && is_sample;
  }
  find_data_range(self);
  /* The tails are what a log scale is for. */
  gboolean logarithmic = look && look->log_scale && plot->y_kind == PIP_Y_CHANCE;
  if (trim && plot->trim_tails && !plot->categories->len && !logarithmic)
    trim_tails(self);
  if (look)
    apply_range(self, look);
  self->empty = !has_points(self);
}

void pip_view_clear(PipView *self) {
  g_clear_pointer(&self->shown, g_free);
}

const PipTrace *pip_view_get_points(const PipView *self, int panel, int series, gsize *begin,
                                    gsize *end) {
  const PipTrace *trace = pip_plot_get_trace(self->plot, panel, series);
  *begin = *end = 0;
  if (self->shown[series]) {
    *begin = pip_trace_search(trace, self->first);
    *end = self->last == G_MAXINT64 ? trace->length : pip_trace_search(trace, self->last + 1);
  }
  return trace;
}

static GArray *merge(const GArray *known, const gint64 *more, gsize n_more) {
  GArray *merged = g_array_sized_new(FALSE, FALSE, sizeof(gint64), known->len + n_more);
  g_array_set_size(merged, known->len + n_more);
  const gint64 *old = (const gint64 *)(gconstpointer)known->data;
  gsize length = 0;
  for (gsize i = 0, j = 0; i < known->len || j < n_more;) {
    gint64 x = j == n_more || (i < known->len && old[i] < more[j]) ? old[i] : more[j];
    g_array_index(merged, gint64, length++) = x;
    i += i < known->len && old[i] == x;
    j += j < n_more && more[j] == x;
  }
  return g_array_set_size(merged, length);
}

GArray *pip_view_list_x(const PipView *self, int panel) {
  GArray *all = g_array_new(FALSE, FALSE, sizeof(gint64));
  guint n_series = self->plot->series->len;
  guint n_traces = n_series * (panel == PIP_ALL_PANELS ? self->plot->panels->len : 1);
  for (guint i = 0; i < n_traces; i++) {
    gsize begin, end;
    const PipTrace *trace =
        pip_view_get_points(self, MAX(panel, 0) + i / n_series, i % n_series, &begin, &end);
    if (begin == end)
      continue;
    g_autoptr(GArray) known = all;
    all = merge(known, trace->x + begin, end - begin);
  }
  return all;
}

static const char *explain_emptiness(const PipView *self) {
  if (self->n_exact == 0 && self->plot->series->len > 0)
    return _("Nothing is shown, because every series is hidden.");
  if (self->first != self->data_first || self->last != self->data_last)
    return _("Nothing is shown, because no values lie in the chosen range.");
  return _("There is nothing to show.");
}

static gboolean has_value_within(const PipView *self, gint64 from, gint64 to) {
  for (guint panel = 0; panel < self->plot->panels->len; panel++) {
    for (guint series = 0; series < self->plot->series->len; series++) {
      const PipTrace *trace = pip_plot_get_trace(self->plot, panel, series);
      for (gsize i = pip_trace_search(trace, from);
           self->shown[series] && i < trace->length && trace->x[i] <= to; i++)
        if (!isnan(trace->value[i]))
          return TRUE;
    }
  }
  return FALSE;
}

char *pip_view_describe_trimming(const PipView *self) {
  if (self->empty)
    return g_strdup(explain_emptiness(self));
  g_autofree char *first = pip_plot_format_x(self->plot, self->first);
  g_autofree char *last = pip_plot_format_x(self->plot, self->last);
  /* A stretch of gaps is no flat tail, and the plot's own note explains it. */
  gboolean below = self->trimmed_below && has_value_within(self, G_MININT64, self->first - 1);
  gboolean above = self->trimmed_above && has_value_within(self, self->last + 1, G_MAXINT64);
  if (below && above)
    return g_strdup_printf(_("The flat tails below %s and above %s are not shown."), first, last);
  if (below)
    return g_strdup_printf(_("The flat tail below %s is not shown."), first);
  if (above)
    return g_strdup_printf(_("The flat tail above %s is not shown."), last);
  return NULL;
}
