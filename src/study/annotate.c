#include "study/annotate.h"

#include <string.h>

#include "chart/data/look-traits.h"
#include "study/private.h"

GArray *pip_chart_list_annotations(PipChart *self) {
  return pip_annotations_parse(pip_chart_get_look(self)->annotations, NULL);
}

static gboolean store(PipChart *chart, const GArray *annotations, GError **error) {
  g_autoptr(PipLook) look = pip_look_copy(pip_chart_get_look(chart));
  g_autofree char *text = pip_annotations_to_text(annotations);

  if (g_strcmp0(text, look->annotations) == 0)
    return TRUE;
  if (!pip_look_set(look, "annotations", text, error))
    return FALSE;
  pip_chart_set_look(chart, look);
  return TRUE;
}

gboolean pip_chart_put_annotation(PipChart *self, int index, const PipAnnotation *annotation,
                                  GError **error) {
  g_autoptr(GArray) annotations = pip_chart_list_annotations(self);
  guint place = MIN((guint)index, annotations->len);
  PipAnnotation copy = *annotation;

  copy.series = g_strdup(copy.series);
  copy.axis = g_strdup(copy.axis);
  copy.x = g_strdup(copy.x);
  copy.panel = g_strdup(copy.panel);
  copy.text = copy.kind == PIP_ANNOTATION_VALUE ? NULL : g_strdup(copy.text);
  if (place < annotations->len)
    g_array_remove_index(annotations, place);
  g_array_insert_val(annotations, place, copy);
  return store(self, annotations, error);
}

void pip_chart_remove_annotation(PipChart *self, guint index) {
  g_autoptr(GArray) annotations = pip_chart_list_annotations(self);

  if (index < annotations->len)
    store(self, g_array_remove_index(annotations, index), NULL);
}

/* Hidden series, and those with a line, marker or fill of their own, are known by the same keys. */
static void store_series_keys(PipChart *chart, GStrv keys) {
  g_autoptr(PipLook) look = pip_look_copy(pip_chart_get_look(chart));

  pip_look_replace_series_keys(look, (const char *const *)keys);
  pip_chart_set_look(chart, look);
}

/* Replaces a stretch of a key. */
static void splice(char **key, gsize start, gsize length, const char *text) {
  g_autofree char *old = *key;

  *key = g_strdup_printf("%.*s%s%s", (int)start, old, text, old + start + length);
}

static gboolean is_along(const PipAnnotation *self, const char *name) {
  return self->axis && pip_name_equal(self->axis, name);
}

void pip_annotations_follow_knob(PipChart *chart, const char *name, const char *new_name) {
  g_autoptr(GArray) annotations = pip_chart_list_annotations(chart);

  for (guint i = 0; i < annotations->len; i++) {
    PipAnnotation *each = &g_array_index(annotations, PipAnnotation, i);
    if (is_along(each, name))
      splice(&each->axis, 0, strlen(each->axis), new_name);
  }
  store(chart, annotations, NULL);
}

static gboolean has_stem(const char *key, const char *stem) {
  return key && g_str_has_prefix(key, stem) && strchr("/@,", key[strlen(stem)]);
}

static void rename_stem(char **key, const char *stem, const char *new_stem) {
  if (has_stem(*key, stem))
    splice(key, 0, strlen(stem), new_stem);
}

static void rename_in_annotations(PipChart *chart, const char *stem, const char *new_stem) {
  g_autoptr(GArray) annotations = pip_chart_list_annotations(chart);

  for (guint i = 0; i < annotations->len; i++) {
    PipAnnotation *each = &g_array_index(annotations, PipAnnotation, i);
    rename_stem(&each->series, stem, new_stem);
    rename_stem(&each->x, stem, new_stem);
    rename_stem(&each->panel, stem, new_stem);
  }
  store(chart, annotations, NULL);
}

void pip_annotations_follow_result(PipChart *chart, PipRoll *roll, const char *name,
                                   const char *new_name) {
  g_auto(GStrv) keys = pip_look_list_series_keys(pip_chart_get_look(chart));
  g_autofree char *of_roll = pip_roll_make_series_key(roll);
  g_autofree char *stem = g_strconcat(of_roll, "/", name, NULL);
  g_autofree char *new_stem = g_strconcat(of_roll, "/", new_name, NULL);

  for (char **key = keys; *key; key++)
    rename_stem(key, stem, new_stem);
  store_series_keys(chart, keys);
  rename_in_annotations(chart, stem, new_stem);
}

/* Once the study is opened again, a new roll may get the same number. None gets the number 0. */
void pip_annotations_follow_roll_removal(PipChart *chart, PipRoll *roll) {
  g_auto(GStrv) keys = pip_look_list_series_keys(pip_chart_get_look(chart));
  g_autofree char *stem = pip_roll_make_series_key(roll);

  for (char **key = keys; *key; key++)
    if (has_stem(*key, stem))
      **key = '\0';
  store_series_keys(chart, keys);
  rename_in_annotations(chart, stem, "roll-0");
}

void pip_annotations_follow_outcome(PipChart *chart, const char *label, const char *new_label) {
  g_autoptr(GArray) annotations = pip_chart_list_annotations(chart);

  for (guint i = 0; i < annotations->len; i++) {
    PipAnnotation *each = &g_array_index(annotations, PipAnnotation, i);
    if (is_along(each, "result") && g_str_equal(each->x, label))
      splice(&each->x, 0, strlen(label), new_label);
  }
  store(chart, annotations, NULL);
}

/* Moves the number from 1 that starts at a place in a key. No row or band has the number 0. */
static void move_number(char **key, const char *digits, const gint64 *moves, guint n_moves) {
  char *end = NULL;
  guint64 number = g_ascii_isdigit(*digits) ? g_ascii_strtoull(digits, &end, 10) : 0;

  if (number == 0 || number > n_moves)
    return;
  g_autofree char *moved = g_strdup_printf("%lld", (long long)moves[number - 1]);
  splice(key, digits - *key, end - digits, moved);
}

static void move_after(char **key, char mark, const gint64 *moves, guint n_moves) {
  const char *found = *key ? strrchr(*key, mark) : NULL;

  if (found)
    move_number(key, found + 1, moves, n_moves);
}

void pip_annotations_follow_band_removal(PipChart *chart, guint band) {
  g_autoptr(GArray) annotations = pip_chart_list_annotations(chart);
  g_auto(GStrv) keys = pip_look_list_series_keys(pip_chart_get_look(chart));
  gint64 moves[PIP_MAX_SERIES];

  for (guint i = 0; i < PIP_MAX_SERIES; i++)
    moves[i] = i < band ? i + 1 : i > band ? i : 0;
  for (guint i = 0; i < annotations->len; i++) {
    PipAnnotation *each = &g_array_index(annotations, PipAnnotation, i);
    if (each->series && g_str_has_prefix(each->series, "band-"))
      move_after(&each->series, '-', moves, PIP_MAX_SERIES);
  }
  for (char **key = keys; *key; key++)
    if (g_str_has_prefix(*key, "band-"))
      move_after(key, '-', moves, PIP_MAX_SERIES);
  store_series_keys(chart, keys);
  store(chart, annotations, NULL);
}

void pip_annotations_follow_rows(PipChart *chart, PipKnob *roster, const gint64 *moves) {
  g_autoptr(GArray) annotations = pip_chart_list_annotations(chart);
  g_auto(GStrv) keys = pip_look_list_series_keys(pip_chart_get_look(chart));
  guint n_rows = pip_knob_get_n_values(roster);

  for (guint i = 0; i < annotations->len; i++) {
    PipAnnotation *each = &g_array_index(annotations, PipAnnotation, i);
    if (each->x && (each->axis ? is_along(each, pip_knob_get_name(roster))
                               : pip_chart_get_spread(chart, PIP_SPREAD_X) == roster))
      move_number(&each->x, each->x, moves, n_rows);
    if (pip_chart_get_spread(chart, PIP_SPREAD_SERIES) == roster) {
      move_after(&each->series, '@', moves, n_rows);
      move_after(&each->x, '@', moves, n_rows);
      move_after(&each->panel, '@', moves, n_rows);
    }
    if (each->panel && pip_chart_get_spread(chart, PIP_SPREAD_PANELS) == roster) {
      move_number(&each->panel, each->panel, moves, n_rows);
      move_after(&each->panel, ',', moves, n_rows);
    }
  }
  for (char **key = keys; *key; key++)
    if (pip_chart_get_spread(chart, PIP_SPREAD_SERIES) == roster)
      move_after(key, '@', moves, n_rows);
  store_series_keys(chart, keys);
  store(chart, annotations, NULL);
}

void pip_annotations_translate(PipChart *chart) {
  g_autoptr(GArray) annotations = pip_chart_list_annotations(chart);

  for (guint i = 0; i < annotations->len; i++) {
    PipAnnotation *each = &g_array_index(annotations, PipAnnotation, i);
    if (each->text)
      splice(&each->text, 0, strlen(each->text), _(each->text));
  }
  store(chart, annotations, NULL);
}
