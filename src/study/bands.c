#include "study/bands.h"

#include "base/number-text.h"
#include "study/private.h"

static void clear_band(gpointer data) {
  PipBand *band = data;

  g_free(band->name);
  g_free(band->label);
  g_clear_pointer(&band->start, pip_number_unref);
}

char *pip_describe_range(gint64 first, gint64 last) {
  g_autofree char *from = first == G_MININT64 ? NULL : pip_format_whole(first);
  g_autofree char *to = last == G_MAXINT64 ? NULL : pip_format_whole(last);

  if (first > last)
    /* Translators: the range of a band that holds nothing. */
    return g_strdup(_("no results"));
  if (!from && !to)
    return g_strdup(_("any result"));
  if (!from)
    return g_strdup_printf(_("%s or less"), to);
  if (!to)
    return g_strdup_printf(_("%s or more"), from);
  /* Translators: A range of results, as in "7 to 9". */
  return first == last ? g_steal_pointer(&from) : g_strdup_printf(_("%s to %s"), from, to);
}

char *pip_abbreviate_range(gint64 first, gint64 last) {
  /* A dash beside a minus sign is hard to read. */
  if (first < 0 || first >= last)
    return pip_describe_range(first, last);
  return last == G_MAXINT64 ? g_strdup_printf("%lld+", (long long)first)
                            : g_strdup_printf("%lld–%lld", (long long)first, (long long)last);
}

static void append_band(GArray *bands, const char *name, const char *start) {
  PipBand band = {g_strdup(name), .start = bands->len > 0 ? pip_number_new(start) : NULL};
  g_array_append_val(bands, band);
}

static PipBand *band_at(const GArray *bands, guint index) {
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

  for (guint i = 0; i == 0 || spec->band_starts[i - 1]; i++)
    append_band(bands, i < n_names ? spec->band_names[i] : "",
                i > 0 ? spec->band_starts[i - 1] : NULL);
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
    for (int i = 0; i < MAX(n_ready, 2); i++) {
      g_autofree char *start = g_strdup_printf("%lld", (long long)ready[i].first);
      append_band(bands, ready[i].name, start);
    }
  }

  g_autoptr(PipBindings) knobs = pip_chart_make_bindings(self);
  g_autofree PipInterval *ranges = g_new(PipInterval, bands->len);
  pip_bands_locate(bands, knobs, ranges, NULL);
  for (guint i = 0; i < bands->len; i++) {
    PipBand *band = band_at(bands, i);
    band->first = ranges[i].low;
    band->last = ranges[i].high;
    band->label = *band->name ? g_strdup(band->name) : pip_describe_range(band->first, band->last);
  }
  return bands;
}

gboolean pip_bands_locate(const GArray *bands, const PipBindings *knobs, PipInterval *ranges,
                          GError **error) {
  gint64 last = G_MAXINT64;
  gboolean known = TRUE;

  for (guint i = bands->len; i-- > 1;) {
    gint64 first = 0;
    if (pip_number_evaluate(band_at(bands, i)->start, knobs, &first, known ? error : NULL)) {
      ranges[i] = (PipInterval){CLAMP(first, -PIP_MAX_BAND_START, PIP_MAX_BAND_START), last};
      last = MIN(last, ranges[i].low - 1);
    } else {
      ranges[i] = (PipInterval){1, 0};
      known = FALSE;
    }
  }
  ranges[0] = (PipInterval){G_MININT64, last};
  return known;
}

gboolean pip_bands_use_knob(const GArray *bands, const char *name) {
  for (guint i = 0; i < bands->len; i++)
    if (band_at(bands, i)->start &&
        pip_names_contain(pip_number_get_knobs(band_at(bands, i)->start), name))
      return TRUE;
  return FALSE;
}

gboolean pip_band_get_offset(const PipBand *self, const char **knob, gint64 *offset) {
  g_autofree char *text = pip_tidy_number(pip_number_get_text(self->start));
  g_autoptr(GRegex) regex = g_regex_new("^\\w+ *(?:([+-]) *([0-9]{1,9}))?$", 0, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;

  *knob = pip_number_get_knobs(self->start)[0];
  if (!*knob || !g_regex_match(regex, text, 0, &match))
    return FALSE;
  g_autofree char *sign = g_match_info_fetch(match, 1);
  g_autofree char *size = g_match_info_fetch(match, 2);
  *offset = size && *size ? g_ascii_strtoll(size, NULL, 10) * (*sign == '-' ? -1 : 1) : 0;
  return TRUE;
}

PipInterval pip_dist_find_hull(const PipDist *dist, PipInterval range) {
  gsize start = pip_dist_search(dist, range.low);
  gsize end = range.high == G_MAXINT64 ? dist->length : pip_dist_search(dist, range.high + 1);
  PipInterval listed =
      start < end ? (PipInterval){dist->values[start], dist->values[end - 1]} : PIP_INTERVAL_EMPTY;
  return pip_interval_join(listed, pip_interval_meet(pip_dist_get_unlisted(dist), range));
}

gboolean pip_chart_has_fixed_rolls(PipChart *self) {
  g_autoptr(GPtrArray) rolls = pip_chart_list_rolls(self);

  for (guint i = 0; i < rolls->len; i++)
    if (pip_settings_get_knobs(pip_roll_get_settings(rolls->pdata[i]))[0])
      return FALSE;
  return pip_criterion_is_blank(pip_chart_get_spec(self)->given);
}
