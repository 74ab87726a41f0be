#include "mechanics/whole.h"
#include "study/annotate.h"
#include "study/bands.h"
#include "study/private.h"

static PipBand *band_at(const GArray *bands, guint index) {
  return &g_array_index(bands, PipBand, index);
}

/* Takes the text. */
static void put_start(PipBand *band, char *taken) {
  g_autofree char *text = taken;

  g_clear_pointer(&band->start, pip_number_unref);
  band->start = pip_number_new(text);
}

static void put_number(PipBand *band, gint64 first) {
  put_start(band, g_strdup_printf("%lld", (long long)first));
}

/* FALSE for a start that follows a knob. */
static gboolean get_number(const PipBand *band, gint64 *first) {
  g_autoptr(PipBindings) none = pip_bindings_new();

  return band->start && pip_number_evaluate(band->start, none, first, NULL);
}

/* A file's plain numbers must rise. Those that a removed knob left out of order are in brackets. */
static gboolean needs_brackets(const GArray *bands) {
  gboolean rises = TRUE;
  gint64 before = G_MININT64;

  for (guint i = 1; i < bands->len; i++) {
    gint64 first = 0;
    if (!get_number(band_at(bands, i), &first))
      return FALSE;
    rises &= i == 1 || first > before;
    before = first;
  }
  return !rises;
}

static void store_bands(PipChart *self, const GArray *bands, const char *topic) {
  g_auto(GStrv) starts = g_new0(char *, bands->len);
  g_autofree char **names = g_new0(char *, bands->len + 1);
  gboolean bracketed = needs_brackets(bands);
  guint n_names = 0;

  for (guint i = 0; i < bands->len; i++) {
    gint64 first = 0;
    if (get_number(band_at(bands, i), &first))
      starts[i - 1] = g_strdup_printf(bracketed ? "(%lld)" : "%lld", (long long)first);
    else if (i > 0)
      starts[i - 1] = g_strdup(pip_number_get_text(band_at(bands, i)->start));
    names[i] = band_at(bands, i)->name;
    n_names = *names[i] ? i + 1 : n_names;
  }
  names[n_names] = NULL;

  pip_part_begin_edit(self, topic);
  g_object_freeze_notify(G_OBJECT(self));
  pip_part_store_pointer(self, "band-starts", starts);
  pip_part_store_pointer(self, "band-names", names);
  g_object_thaw_notify(G_OBJECT(self));
  pip_part_end_edit(self);
}

void pip_chart_set_bands(PipChart *self, const GArray *bands) {
  store_bands(self, bands, NULL);
}

void pip_chart_set_band_starts(PipChart *self, const gint64 *starts, guint n_starts) {
  g_auto(GStrv) texts = g_new0(char *, n_starts + 1);

  for (guint i = 0; i < n_starts; i++)
    texts[i] = g_strdup_printf("%lld", (long long)starts[i]);
  pip_part_store_pointer(self, "band-starts", texts);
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
  gint64 start = 0;

  if (index == 0 || index >= bands->len ||
      (get_number(band_at(bands, index), &start) && start == first))
    return;
  first = CLAMP(first, -PIP_MAX_BAND_START + PIP_MAX_BANDS, PIP_MAX_BAND_START - PIP_MAX_BANDS);
  for (guint i = 1; i < bands->len; i++) {
    gint64 nearest = first + ((gint64)i - index);
    if (i == index ||
        (get_number(band_at(bands, i), &start) && (i < index ? start > nearest : start < nearest)))
      put_number(band_at(bands, i), nearest);
  }
  store_bands(self, bands, topic);
}

gboolean pip_check_band_start(const char *text, GError **error) {
  g_autoptr(PipNumber) number = pip_number_new(text);
  PipNumberKind kind = pip_number_get_kind(number);

  if (kind == PIP_NUMBER_EMPTY || kind == PIP_NUMBER_TABLE || pip_number_has_dice(number))
    return pip_error_set(error, PIP_ERROR_INVALID, PIP_NOWHERE,
                         _("This takes a number or a formula of knobs, but no dice."));
  return pip_number_check(number, error);
}

gboolean pip_chart_type_band_start(PipChart *self, guint index, const char *text, GError **error) {
  g_autoptr(GArray) bands = pip_chart_list_bands(self);
  g_autoptr(PipBindings) knobs = pip_chart_make_bindings(self);
  g_autoptr(PipNumber) number = pip_number_new(text);
  gint64 first = 0;

  if (!pip_whole_parse(text, &first) &&
      !(pip_check_band_start(text, error) && pip_number_evaluate(number, knobs, &first, error)))
    return FALSE;
  if (!pip_number_get_knobs(number)[0]) {
    pip_chart_set_band_start(self, index, first);
  } else if (index > 0 && index < bands->len) {
    put_start(band_at(bands, index), g_strstrip(g_strdup(text)));
    store_bands(self, bands, NULL);
  }
  return TRUE;
}

static char *write_above(const PipBand *top, gint64 width) {
  const char *knob = NULL;
  gint64 offset = 0;

  if (get_number(top, &offset))
    return g_strdup_printf("%lld", (long long)top->first + width);
  if (!pip_band_get_offset(top, &knob, &offset))
    return g_strdup_printf("(%s) + %lld", pip_number_get_text(top->start), (long long)width);
  offset += width;
  return offset == 0
             ? g_strdup(knob)
             : g_strdup_printf("%s %c %lld", knob, offset < 0 ? '-' : '+', (long long)ABS(offset));
}

void pip_chart_add_band(PipChart *self) {
  g_autoptr(GArray) bands = pip_chart_list_bands(self);
  const PipBand *top = band_at(bands, bands->len - 1);
  if (bands->len >= PIP_MAX_BANDS || top->first >= PIP_MAX_BAND_START)
    return;

  gboolean has_model = bands->len > 2 && top[-1].first < top->first;
  gint64 width = has_model ? MIN(top->first - top[-1].first, PIP_MAX_BAND_START - top->first) : 1;
  PipBand band = {g_strdup("")};
  put_start(&band, write_above(top, width));
  g_array_append_val(bands, band);
  store_bands(self, bands, NULL);
}

void pip_chart_remove_band(PipChart *self, guint index) {
  g_autoptr(GArray) bands = pip_chart_list_bands(self);

  if (bands->len <= 2 || index >= bands->len)
    return;
  g_array_remove_index(bands, index);
  g_clear_pointer(&band_at(bands, 0)->start, pip_number_unref);
  pip_part_begin_edit(self, NULL);
  store_bands(self, bands, NULL);
  pip_annotations_follow_band_removal(self, index);
  pip_part_end_edit(self);
}

void pip_chart_replace_band_knob(PipChart *self, PipKnob *knob, const char *new_name) {
  g_autoptr(GArray) bands = pip_chart_list_bands(self);
  const char *name = pip_knob_get_name(knob);
  if (!pip_bands_use_knob(bands, name))
    return;

  for (guint i = 1; i < bands->len; i++) {
    PipBand *band = band_at(bands, i);
    if (pip_names_contain(pip_number_get_knobs(band->start), name))
      put_start(band, new_name ? pip_number_rename_knob(band->start, name, new_name)
                               : pip_number_fix_knob(band->start, name, pip_knob_get_value(knob)));
  }
  store_bands(self, bands, NULL);
}

void pip_chart_adopt_bands(PipChart *self) {
  g_autoptr(GArray) bands = pip_chart_list_bands(self);

  store_bands(self, bands, NULL);
}
