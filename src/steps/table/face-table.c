#include "steps/table/face-table.h"

#include <glib/gi18n.h>

#include "engine/bindings.h"
#include "notation/name-from-words.h"

static void free_row(gpointer row) {
  g_free(((PipFaceRow *)row)->count);
  g_free(row);
}

PipFaceTable *pip_face_table_new(gboolean is_deck) {
  PipFaceTable *self = g_new(PipFaceTable, 1);
  *self = (PipFaceTable){is_deck, g_ptr_array_new_with_free_func(g_free),
                         g_ptr_array_new_with_free_func(free_row)};
  return self;
}

void pip_face_table_free(PipFaceTable *self) {
  g_ptr_array_unref(self->symbols);
  g_ptr_array_unref(self->rows);
  g_free(self->total);
  g_free(self);
}

PipFaceRow *pip_face_table_add_row(PipFaceTable *self, GError **error) {
  if (self->rows->len >= PIP_MAX_FACE_ROWS) {
    pip_error_set(error, PIP_ERROR_SIZE_LIMIT, PIP_NOWHERE,
                  _("The grid holds at most %d rows. More can be written as text"),
                  PIP_MAX_FACE_ROWS);
    return NULL;
  }
  PipFaceRow *row = g_new0(PipFaceRow, 1);
  row->count = g_strdup("1");
  g_ptr_array_add(self->rows, row);
  return row;
}

void pip_face_table_remove_row(PipFaceTable *self, guint index) {
  if (self->rest == self->rows->pdata[index])
    self->rest = NULL;
  g_ptr_array_remove_index(self->rows, index);
  if (!self->rows->len)
    pip_face_table_add_row(self, NULL);
}

gboolean pip_face_row_is_blank(const PipFaceRow *self) {
  for (guint i = 0; i < PIP_MAX_FACE_SYMBOLS; i++)
    if (self->amounts[i])
      return FALSE;
  return !self->has_number;
}

int pip_face_table_find_symbol(const PipFaceTable *self, const char *words) {
  g_autofree char *name = pip_name_from_words(words, NULL);
  for (guint i = 0; name && i < self->symbols->len; i++)
    if (pip_name_equal(self->symbols->pdata[i], name))
      return (int)i;
  return -1;
}

static char *name_symbol(const PipFaceTable *self, int symbol, const char *words, GError **error) {
  static const char *const of_pieces[] = {"face", "sides", "copies", NULL};
  g_autofree char *name = pip_name_from_words(words, error);
  if (!name)
    return NULL;
  int holder = pip_face_table_find_symbol(self, name);
  if (holder >= 0 && holder != symbol)
    pip_error_set(error, PIP_ERROR_INVALID, PIP_NOWHERE, _("There is already a symbol named “%s”"),
                  name);
  else if (pip_name_equal(name, "blank"))
    pip_error_set(error, PIP_ERROR_INVALID, PIP_NOWHERE,
                  _("A blank is no symbol. It is a row with only a count"));
  else if (pip_names_contain(of_pieces, name))
    pip_error_set(error, PIP_ERROR_INVALID, PIP_NOWHERE,
                  _("“%s” already means something about each piece. Choose another name"), name);
  else
    return g_steal_pointer(&name);
  return NULL;
}

int pip_face_table_add_symbol(PipFaceTable *self, const char *words, GError **error) {
  if (self->symbols->len >= PIP_MAX_FACE_SYMBOLS) {
    pip_error_set(error, PIP_ERROR_SIZE_LIMIT, PIP_NOWHERE,
                  _("The grid holds at most %d symbols. More can be written as text"),
                  PIP_MAX_FACE_SYMBOLS);
    return -1;
  }
  char *name = name_symbol(self, -1, words, error);
  if (!name)
    return -1;
  g_ptr_array_add(self->symbols, name);
  return (int)self->symbols->len - 1;
}

gboolean pip_face_table_rename_symbol(PipFaceTable *self, guint symbol, const char *words,
                                      GError **error) {
  char *name = name_symbol(self, (int)symbol, words, error);
  if (name) {
    g_free(self->symbols->pdata[symbol]);
    self->symbols->pdata[symbol] = name;
  }
  return name != NULL;
}

void pip_face_table_remove_symbol(PipFaceTable *self, guint symbol) {
  g_ptr_array_remove_index(self->symbols, symbol);
  for (guint i = 0; i < self->rows->len; i++) {
    gint64 *amounts = ((PipFaceRow *)self->rows->pdata[i])->amounts;
    for (guint j = symbol; j < PIP_MAX_FACE_SYMBOLS; j++)
      amounts[j] = j < self->symbols->len ? amounts[j + 1] : 0;
  }
}
