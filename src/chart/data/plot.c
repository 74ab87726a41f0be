#include "chart/data/plot.h"

#include <math.h>

#define SAMPLE_SUFFIX "/playtest"

static void trace_free(gpointer data) {
  PipTrace *self = data;
  g_free(self->x);
  g_free(self->value);
  g_free(self->low);
  g_free(self->high);
  g_free(self->flags);
  g_free(self->out_of);
  g_free(self);
}

static void panel_free(gpointer data) {
  PipPanel *self = data;
  g_free(self->title);
  g_free(self->key);
  g_free(self->csv_title);
  g_ptr_array_unref(self->traces);
  g_array_unref(self->marks);
  g_free(self);
}

static void series_clear(gpointer data) {
  g_free(((PipSeries *)data)->name);
  g_free(((PipSeries *)data)->key);
  g_free(((PipSeries *)data)->group);
  g_free(((PipSeries *)data)->member);
  g_free(((PipSeries *)data)->csv_name);
}

static void mark_clear(gpointer data) {
  g_free(((PipMark *)data)->label);
}

static char *copy_text(const char *text) {
  return g_utf8_make_valid(text ? text : "", -1);
}

PipPlot *pip_plot_new(PipYKind y_kind, PipPlotStyle style) {
  PipPlot *self = g_new0(PipPlot, 1);
  self->y_kind = y_kind;
  self->style = style;
  self->notes = g_ptr_array_new_with_free_func(g_free);
  self->categories = g_ptr_array_new_with_free_func(g_free);
  self->category_keys = g_ptr_array_new_with_free_func(g_free);
  self->csv_names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
  self->key_aliases = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
  self->series = g_array_new(FALSE, FALSE, sizeof(PipSeries));
  g_array_set_clear_func(self->series, series_clear);
  self->panels = g_ptr_array_new_with_free_func(panel_free);
  g_atomic_ref_count_init(&self->references);
  return self;
}

PipPlot *pip_plot_ref(const PipPlot *self) {
  PipPlot *shared = (PipPlot *)self;
  g_atomic_ref_count_inc(&shared->references);
  return shared;
}

void pip_plot_unref(PipPlot *self) {
  if (!self || !g_atomic_ref_count_dec(&self->references))
    return;
  g_free(self->title);
  g_free(self->subtitle);
  g_free(self->caption);
  g_free(self->x_title);
  g_free(self->y_title);
  g_free(self->legend_title);
  g_ptr_array_unref(self->notes);
  g_ptr_array_unref(self->categories);
  g_ptr_array_unref(self->category_keys);
  g_free(self->x_key);
  g_hash_table_unref(self->csv_names);
  g_hash_table_unref(self->key_aliases);
  g_array_unref(self->series);
  g_ptr_array_unref(self->panels);
  g_free(self);
}

static int append_series(PipPlot *self, const char *name, int slot, int sample_of) {
  PipSeries series = {copy_text(name), slot, sample_of};
  series.key = sample_of < 0
                   ? copy_text(name)
                   : g_strconcat(pip_plot_get_series(self, sample_of)->key, SAMPLE_SUFFIX, NULL);
  g_array_append_val(self->series, series);
  for (guint i = 0; i < self->panels->len; i++)
    g_ptr_array_add(pip_plot_get_panel(self, i)->traces, g_new0(PipTrace, 1));
  return self->series->len - 1;
}

int pip_plot_add_series(PipPlot *self, const char *name, int slot) {
  return append_series(self, name, MAX(slot, 0), -1);
}

int pip_plot_add_sample(PipPlot *self, const char *name, int sample_of) {
  g_assert(sample_of >= 0 && (guint)sample_of < self->series->len);
  return append_series(self, name, pip_plot_get_series(self, sample_of)->slot, sample_of);
}

int pip_plot_add_panel(PipPlot *self, const char *title) {
  PipPanel *panel = g_new0(PipPanel, 1);
  panel->title = title ? copy_text(title) : NULL;
  panel->key = copy_text(title);
  panel->traces = g_ptr_array_new_with_free_func(trace_free);
  for (guint i = 0; i < self->series->len; i++)
    g_ptr_array_add(panel->traces, g_new0(PipTrace, 1));
  panel->marks = g_array_new(FALSE, FALSE, sizeof(PipMark));
  g_array_set_clear_func(panel->marks, mark_clear);
  g_ptr_array_add(self->panels, panel);
  return self->panels->len - 1;
}

int pip_plot_add_category(PipPlot *self, const char *name) {
  g_ptr_array_add(self->categories, copy_text(name));
  g_ptr_array_add(self->category_keys, copy_text(name));
  return self->categories->len - 1;
}

void pip_plot_set_category_key(PipPlot *self, int category, const char *key) {
  g_free(self->category_keys->pdata[category]);
  self->category_keys->pdata[category] = copy_text(key);
}

void pip_plot_set_panel_key(PipPlot *self, int panel, const char *key) {
  PipPanel *own = self->panels->pdata[panel];
  g_free(own->key);
  own->key = copy_text(key);
}

void pip_plot_set_series_key(PipPlot *self, int series, const char *key) {
  char **own = &g_array_index(self->series, PipSeries, series).key;
  g_free(*own);
  *own = copy_text(key);
}

void pip_plot_add_key_alias(PipPlot *self, const char *alias, const char *stem) {
  if (!g_hash_table_contains(self->key_aliases, alias))
    g_hash_table_insert(self->key_aliases, copy_text(alias), copy_text(stem));
}

char *pip_plot_resolve_key(const PipPlot *self, const char *key) {
  gsize length = strlen(key) - (g_str_has_suffix(key, SAMPLE_SUFFIX) ? strlen(SAMPLE_SUFFIX) : 0);
  g_autofree char *alias = g_strndup(key, MIN(length, strcspn(key, "@,")));
  const char *stem = g_hash_table_lookup(self->key_aliases, alias);
  return g_strconcat(stem ? stem : alias, key + strlen(alias), NULL);
}

/* Its key counts most, then an alias of that, its name in CSV, and its name. 0 for none of them. */
static int rate_claim(const PipPlot *self, int series, const char *text, const char *resolved) {
  const PipSeries *own = pip_plot_get_series(self, series);
  if (g_str_equal(own->key, text))
    return 4;
  if (g_str_equal(own->key, resolved))
    return 3;
  return g_str_equal(pip_plot_get_series_csv_name(self, series), text)
             ? 2
             : g_str_equal(own->name, text);
}

gboolean pip_plot_series_is_called(const PipPlot *self, int series, const char *text) {
  g_autofree char *resolved = pip_plot_resolve_key(self, text);
  int claim = rate_claim(self, series, text, resolved);
  for (guint i = 0; claim > 0 && i < self->series->len; i++)
    if (rate_claim(self, i, text, resolved) > claim)
      return FALSE;
  return claim > 0;
}

int pip_plot_find_series(const PipPlot *self, const char *text) {
  for (guint i = 0; i < self->series->len; i++)
    if (pip_plot_series_is_called(self, i, text))
      return i;
  return -1;
}

void pip_plot_group_series(PipPlot *self, int series, const char *group, const char *member) {
  PipSeries *own = &g_array_index(self->series, PipSeries, series);
  g_return_if_fail(!own->group);
  own->group = copy_text(group);
  own->member = copy_text(member);
}

void pip_plot_set_csv_name(PipPlot *self, const char *name, const char *csv_name) {
  g_hash_table_insert(self->csv_names, copy_text(name), copy_text(csv_name));
}

const char *pip_plot_get_csv_name(const PipPlot *self, const char *name) {
  const char *found = g_hash_table_lookup(self->csv_names, name);
  return found ? found : name;
}

void pip_plot_set_series_csv_name(PipPlot *self, int series, const char *csv_name) {
  char **own = &g_array_index(self->series, PipSeries, series).csv_name;
  g_free(*own);
  *own = copy_text(csv_name);
}

const char *pip_plot_get_series_csv_name(const PipPlot *self, int series) {
  const PipSeries *own = pip_plot_get_series(self, series);
  return own->csv_name ? own->csv_name : pip_plot_get_csv_name(self, own->name);
}

void pip_plot_set_panel_csv_title(PipPlot *self, int panel, const char *csv_title) {
  PipPanel *own = g_ptr_array_index(self->panels, panel);
  g_free(own->csv_title);
  own->csv_title = csv_title ? copy_text(csv_title) : NULL;
}

void pip_plot_add_note(PipPlot *self, const char *note) {
  g_ptr_array_add(self->notes, copy_text(note));
}

void pip_plot_add_mark(PipPlot *self, int panel, gint64 x, int series, const char *label) {
  PipMark mark = {x, series, copy_text(label)};
  g_array_append_val(pip_plot_get_panel(self, panel)->marks, mark);
}

PipTrace *pip_plot_get_trace(const PipPlot *self, int panel, int series) {
  g_assert((guint)panel < self->panels->len && (guint)series < self->series->len);
  return g_ptr_array_index(pip_plot_get_panel(self, panel)->traces, series);
}

void pip_trace_reserve(PipTrace *self, gsize length) {
  if (length <= self->capacity)
    return;
  self->capacity = length;
  self->x = g_renew(gint64, self->x, length);
  self->value = g_renew(double, self->value, length);
  self->flags = g_renew(guint8, self->flags, length);
  self->out_of = g_renew(guint32, self->out_of, length);
  if (self->low) {
    self->low = g_renew(double, self->low, length);
    self->high = g_renew(double, self->high, length);
  }
}

static void start_intervals(PipTrace *self) {
  self->low = g_new(double, self->capacity);
  self->high = g_new(double, self->capacity);
  for (gsize i = 0; i < self->length; i++)
    self->low[i] = self->high[i] = NAN;
}

static double finite_or_nan(double number) {
  return isfinite(number) ? number : NAN;
}

void pip_trace_add(PipTrace *self, PipPoint point) {
  g_return_if_fail(self->length == 0 || self->x[self->length - 1] < point.x);
  if (self->length == self->capacity)
    pip_trace_reserve(self, MAX(16, 2 * self->capacity));
  gboolean has_interval = point.has_interval && isfinite(point.low) && isfinite(point.high);
  if (has_interval && !self->low)
    start_intervals(self);

  gsize index = self->length++;
  self->x[index] = point.x;
  self->value[index] = finite_or_nan(point.value);
  self->flags[index] = point.flags;
  self->out_of[index] = point.out_of;
  if (self->low) {
    self->low[index] = has_interval ? point.low : NAN;
    self->high[index] = has_interval ? point.high : NAN;
  }
}

PipPoint pip_trace_get(const PipTrace *self, gsize index) {
  return (PipPoint){
      .x = self->x[index],
      .value = self->value[index],
      .low = self->low ? self->low[index] : NAN,
      .high = self->low ? self->high[index] : NAN,
      .has_interval = self->low && !isnan(self->low[index]),
      .flags = self->flags[index],
      .out_of = self->out_of[index],
  };
}

gsize pip_trace_search(const PipTrace *self, gint64 x) {
  gsize begin = 0;
  gsize end = self->length;
  while (begin < end) {
    gsize middle = begin + (end - begin) / 2;
    if (self->x[middle] < x)
      begin = middle + 1;
    else
      end = middle;
  }
  return begin;
}

gboolean pip_trace_find(const PipTrace *self, gint64 x, PipPoint *point) {
  gsize index = pip_trace_search(self, x);
  if (index == self->length || self->x[index] != x || isnan(self->value[index]))
    return FALSE;
  *point = pip_trace_get(self, index);
  return TRUE;
}
