#include "study/bands.h"

#include "base/number-text.h"
#include "study/private.h"

/* Keeps the arithmetic on starts clear of overflow. */
#define MAX_START (G_MAXINT64 / 2)

static void clear_band(gpointer data) {
  PipBand *band = data;

  g_free(band->name);
  g_free(band->label);
}

char *pip_describe_range(gint64 first, gint64 last) {
  g_autofree char *from = first == G_MININT64 ? NULL : pip_format_whole(first);
  g_autofree char *to = last == G_MAXINT64 ? NULL : pip_format_whole(last);

  if (!from)
    return g_strdup_printf(_("%s or less"), to);
  if (!to)
    return g_strdup_printf(_("%s or more"), from);
  /* Translators: A range of results, as in "7 to 9". */
  return first == last ? g_steal_pointer(&from) : g_strdup_printf(_("%s to %s"), from, to);
}

static void append_band(GArray *bands, const char *name, gint64 first) {
  PipBand band = {g_strdup(name), NULL, first, G_MAXINT64};
  g_array_append_val(bands, band);
}

static PipBand *band_at(GArray *bands, guint index) {
  return &g_array_index(bands, PipBand, index);
}

static int get_ready_bands(PipRoll *roll, PipReadyBand *bands) {
  return pip_settings_get_ready_bands(pip_roll_get_settings(roll), bands);
}

static gboolean has_ready_bands(PipRoll *roll, const PipReadyBand *bands, int n_bands) {
  PipReadyBand own[PIP_MAX_READY_BANDS] = {0};
  gboolean same = get_ready_bands(roll, own) == n_bands;

  for (int i = 0; same && i < n_bands; i++)
    same = own[i].first == bands[i].first && g_strcmp0(own[i].name, bands[i].name) == 0;
  return same;
}

/* The names must be true of every roll: a failed check is no tie. */
int pip_chart_get_ready_bands(PipChart *self, PipReadyBand *bands) {
  g_autoptr(GPtrArray) rolls = pip_chart_list_measured_rolls(self);
  int n_bands = rolls->len > 0 ? get_ready_bands(rolls->pdata[0], bands) : 0;
  gboolean shared = TRUE;

  for (guint i = 1; i < rolls->len; i++)
    shared &= has_ready_bands(rolls->pdata[i], bands, n_bands);
  for (int i = 0; !shared && i < n_bands; i++)
    bands[i].name = "";
  return n_bands;
}

static void append_own_bands(GArray *bands, const PipChartSpec *spec) {
  guint n_names = g_strv_length(spec->band_names);

  for (guint i = 0; i == 0 || spec->band_starts[i - 1]; i++) {
    gint64 start = i > 0 ? g_ascii_strtoll(spec->band_starts[i - 1], NULL, 10) : 0;
    append_band(bands, i < n_names ? spec->band_names[i] : "",
                i > 0 ? CLAMP(start, -MAX_START, MAX_START) : G_MININT64);
  }
}

GArray *pip_bands_new(void) {
  GArray *bands = g_array_new(FALSE, FALSE, sizeof(PipBand));

  g_array_set_clear_func(bands, clear_band);
  return bands;
}

GArray *pip_chart_list_bands(PipChart *self) {
  const PipChartSpec *spec = pip_chart_get_spec(self);
  GArray *bands = pip_bands_new();
  PipReadyBand ready[PIP_MAX_READY_BANDS] = {{"", G_MININT64}, {"", 1}};

  if (spec->band_starts[0]) {
    append_own_bands(bands, spec);
  } else {
    int n_ready = pip_chart_get_ready_bands(self, ready);
    for (int i = 0; i < MAX(n_ready, 2); i++)
      append_band(bands, ready[i].name, ready[i].first);
  }

  for (guint i = 0; i < bands->len; i++) {
    PipBand *band = band_at(bands, i);
    if (i + 1 < bands->len)
      band->last = band[1].first - 1;
    band->label = *band->name ? g_strdup(band->name) : pip_describe_range(band->first, band->last);
  }
  return bands;
}

void pip_chart_set_band_starts(PipChart *self, const gint64 *starts, guint n_starts) {
  g_auto(GStrv) texts = g_new0(char *, n_starts + 1);

  for (guint i = 0; i < n_starts; i++)
    texts[i] = g_strdup_printf("%lld", (long long)starts[i]);
  pip_part_store_pointer(self, "band-starts", texts);
}

static void store_bands(PipChart *self, GArray *bands, const char *topic) {
  g_autofree gint64 *starts = g_new(gint64, bands->len);
  g_autofree char **names = g_new0(char *, bands->len + 1);
  guint n_names = 0;

  for (guint i = 0; i < bands->len; i++) {
    starts[i] = band_at(bands, i)->first;
    names[i] = band_at(bands, i)->name;
    n_names = *names[i] ? i + 1 : n_names;
  }
  names[n_names] = NULL;

  pip_part_begin_edit(self, topic);
  g_object_freeze_notify(G_OBJECT(self));
  pip_chart_set_band_starts(self, starts + 1, bands->len - 1);
  pip_part_store_pointer(self, "band-names", names);
  g_object_thaw_notify(G_OBJECT(self));
  pip_part_end_edit(self);
}

void pip_chart_adopt_bands(PipChart *self) {
  g_autoptr(GArray) bands = pip_chart_list_bands(self);

  store_bands(self, bands, NULL);
}

void pip_chart_rename_band(PipChart *self, guint index, const char *name) {
  g_autoptr(GArray) bands = pip_chart_list_bands(self);
  g_autofree char *topic = g_strdup_printf("name of band %u", index);

  if (index >= bands->len || g_str_equal(band_at(bands, index)->name, name))
    return;
  g_free(band_at(bands, index)->name);
  band_at(bands, index)->name = g_strdup(name);
  store_bands(self, bands, topic);
}

void pip_chart_set_band_start(PipChart *self, guint index, gint64 first) {
  g_autoptr(GArray) bands = pip_chart_list_bands(self);
  g_autofree char *topic = g_strdup_printf("start of band %u", index);

  if (index == 0 || index >= bands->len || band_at(bands, index)->first == first)
    return;
  first = CLAMP(first, -MAX_START + PIP_MAX_BANDS, MAX_START - PIP_MAX_BANDS);
  for (guint i = 1; i < bands->len; i++) {
    gint64 *start = &band_at(bands, i)->first;
    gint64 nearest = first + ((gint64)i - index);
    if (i == index || (i<index && * start> nearest) || (i > index && *start < nearest))
      *start = nearest;
  }
  store_bands(self, bands, topic);
}

void pip_chart_add_band(PipChart *self) {
  g_autoptr(GArray) bands = pip_chart_list_bands(self);
  if (bands->len >= PIP_MAX_BANDS)
    return;

  const PipBand *top = band_at(bands, bands->len - 1);
  gint64 width = bands->len > 2 ? MIN(top->first - top[-1].first, MAX_START - top->first) : 1;
  if (width <= 0)
    return;
  append_band(bands, "", top->first + width);
  store_bands(self, bands, NULL);
}

void pip_chart_remove_band(PipChart *self, guint index) {
  g_autoptr(GArray) bands = pip_chart_list_bands(self);

  if (bands->len <= 2 || index >= bands->len)
    return;
  g_array_remove_index(bands, index);
  store_bands(self, bands, NULL);
}
