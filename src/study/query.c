/* Which of a roll's results a query asks for. */

#include <glib/gi18n.h>

#include "notation/nearest.h"
#include "study/inquiry.h"

/* 0 where the key is no number. */
static guint read_place(const char *key) {
  guint64 place = 0;
  return g_ascii_string_to_unsigned(key, 10, 1, G_MAXINT, &place, NULL) ? (guint)place : 0;
}

static gboolean has_key(const GArray *columns, guint index, const char *key) {
  const char *name = g_array_index(columns, PipColumn, index).name;
  return !name || pip_name_equal(name, key) || read_place(key) == index + 1;
}

static gboolean is_chosen(const PipResultQuery *self, const GArray *columns, guint index) {
  for (const char *const *key = self->results; *key; key++)
    if (has_key(columns, index, *key))
      return TRUE;
  return FALSE;
}

static gboolean chooses(const PipResultQuery *self) {
  return self->results && self->results[0];
}

/* Without a key, the first but the other side's. The length where there is none. */
static guint find_side(const GArray *columns, const char *key, guint other) {
  guint index = 0;
  while (index < columns->len && !(key && *key ? has_key(columns, index, key) : index != other))
    index++;
  return index;
}

static void pick_pair(const PipResultQuery *self, const GArray *columns, GArray *picked) {
  const char *first = chooses(self) ? self->results[0] : NULL;
  gboolean names_second = self->against && *self->against;
  guint pair[2] = {find_side(columns, first,
                             names_second ? find_side(columns, self->against, 0) : columns->len)};
  pair[1] = find_side(columns, self->against, pair[0]);
  if (pair[0] < columns->len && pair[1] < columns->len && pair[0] != pair[1])
    g_array_append_vals(picked, pair, 2);
}

static guint find_default(const PipResultQuery *self, const GArray *columns) {
  for (guint i = 0; self->otherwise == PIP_DEFAULT_OUTCOME && i < columns->len; i++)
    if (g_array_index(columns, PipColumn, i).labels)
      return i;
  return 0;
}

GArray *pip_result_query_pick(const PipResultQuery *self, const GArray *columns, gboolean joint) {
  GArray *picked = g_array_new(FALSE, FALSE, sizeof(guint));
  if (self->two_way && joint)
    pick_pair(self, columns, picked);
  for (guint i = 0; !self->two_way && i < columns->len; i++)
    if (chooses(self)
            ? is_chosen(self, columns, i)
            : !joint || self->otherwise == PIP_DEFAULT_ALL || i == find_default(self, columns))
      g_array_append_val(picked, i);
  return picked;
}

static gboolean check_key(const char *key, const GPtrArray *names, guint most, GError **error) {
  for (guint i = 0; i < names->len; i++)
    if (pip_name_equal(names->pdata[i], key))
      return TRUE;
  if (read_place(key) > 0 && read_place(key) <= most)
    return TRUE;
  pip_error_set(error, PIP_ERROR_UNKNOWN_NAME, PIP_NOWHERE, _("There is no result named “%s”"),
                key);
  return pip_error_suggest(error, PIP_NOWHERE, key, names);
}

gboolean pip_result_query_check_keys(const PipResultQuery *self, const GPtrArray *names, guint most,
                                     GError **error) {
  for (const char *const *key = self->results; key && *key; key++)
    if (!check_key(*key, names, most, error))
      return FALSE;
  return !self->two_way || !self->against || !*self->against ||
         check_key(self->against, names, most, error);
}
