/* A table of faces as the grid's cells. */

#include <glib/gi18n.h>

#include "notation/formula.h"
#include "ui/grids/faces-private.h"

enum {
  COUNT,
  NUMBER,
  FIRST_SYMBOL
};

static PipFaceTable *get_table(gpointer data) {
  return PIP_FACES_BUTTON(data)->table;
}

static gboolean note_edit(PipFacesButton *self, gboolean done) {
  self->is_edited |= done;
  return done;
}

static void get_size(gpointer data, int *n_rows, int *n_columns) {
  const PipFaceTable *table = get_table(data);

  *n_rows = table != NULL ? (int)table->rows->len : 0;
  *n_columns = FIRST_SYMBOL + (table != NULL ? (int)table->symbols->len : 0);
}

static char *get_cell(gpointer data, int index, int column) {
  const PipFaceTable *table = get_table(data);
  int symbol = column - FIRST_SYMBOL;

  if (index == PIP_GRID_HEADING)
    return g_strdup(column == COUNT    ? C_("of equal faces or cards", "How many")
                    : column == NUMBER ? C_("on a face or card", "Number")
                                       : table->symbols->pdata[symbol]);

  const PipFaceRow *row = table->rows->pdata[index];
  if (column == COUNT)
    return g_strdup(row == table->rest ? _("the rest") : row->count);
  if (column == NUMBER)
    return pip_face_row_write_number(row);
  if (symbol == (int)table->symbols->len)
    return pip_face_table_describe_row(table, row);
  return row->amounts[symbol] ? g_strdup_printf("%" G_GINT64_FORMAT, row->amounts[symbol])
                              : g_strdup("");
}

/* A new symbol comes with a face that shows it. */
static gboolean set_heading(PipFacesButton *self, guint symbol, const char *text, GError **error) {
  PipFaceTable *table = self->table;

  if (symbol == table->symbols->len) {
    if (pip_face_table_add_symbol(table, text, error) < 0)
      return FALSE;
    PipFaceRow *row = pip_face_table_add_row(table, NULL);
    if (row != NULL)
      row->amounts[symbol] = 1;
    return TRUE;
  }

  g_autofree char *old_name = g_strdup(table->symbols->pdata[symbol]);
  if (!pip_face_table_rename_symbol(table, symbol, text, error))
    return FALSE;
  self->old_symbol = g_steal_pointer(&old_name);
  self->new_symbol = g_strdup(table->symbols->pdata[symbol]);
  return TRUE;
}

/* Half of a name would be taken for a new knob. */
static gboolean is_whole_count(PipFacesButton *self, const char *text) {
  g_autoptr(PipFormula) formula = pip_formula_parse(text, NULL);

  if (formula == NULL)
    return FALSE;
  for (const char *const *name = pip_formula_get_knobs(formula); *name != NULL; name++)
    if (!pip_names_contain((const char *const *)self->names, *name))
      return FALSE;
  return TRUE;
}

static gboolean set_in_row(PipFaceTable *table, PipFaceRow *row, int column, const char *text,
                           GError **error) {
  if (column == COUNT)
    return pip_face_table_set_count(table, row, text, error);
  if (column == NUMBER)
    return pip_face_table_set_number(table, row, text, error);
  return pip_face_amount_parse(text, &row->amounts[column - FIRST_SYMBOL], error);
}

static gboolean set_cell(gpointer data, int index, int column, const char *text, gboolean is_final,
                         GError **error) {
  PipFaceTable *table = get_table(data);

  if (table == NULL || (column == COUNT && !is_final && !is_whole_count(data, text)))
    return FALSE;
  if (index == PIP_GRID_HEADING)
    return note_edit(data, set_heading(data, (guint)(column - FIRST_SYMBOL), text, error));

  gboolean is_new = index == (int)table->rows->len;
  PipFaceRow *row = is_new ? pip_face_table_add_row(table, error) : table->rows->pdata[index];
  if (row == NULL)
    return FALSE;
  /* “2 shields” in the last row, which its first key has already added, means a new face. */
  gboolean is_face = column == COUNT && pip_face_text_is_words(text) &&
                     !is_whole_count(data, text) &&
                     (is_new || (g_ascii_isdigit(*text) && pip_face_row_is_blank(row)));
  gboolean done = is_face ? pip_face_table_set_in_words(table, row, text, error)
                          : set_in_row(table, row, column, text, error);
  if (!done && is_new)
    pip_face_table_remove_row(table, (guint)index);
  return note_edit(data, done);
}

static gboolean paste(gpointer data, const char *text, gboolean append, GError **error) {
  PipFacesButton *self = data;
  PipFaceTable *table =
      self->table != NULL ? pip_face_table_paste(self->table, text, append, error) : NULL;

  if (table != NULL) {
    pip_face_table_free(self->table);
    self->table = table;
  }
  return note_edit(self, table != NULL);
}

static gboolean remove_row(gpointer data, int row, GError **error) {
  pip_face_table_remove_row(get_table(data), (guint)row);
  return note_edit(data, TRUE);
}

static void remove_column(gpointer data, int column) {
  pip_face_table_remove_symbol(get_table(data), (guint)(column - FIRST_SYMBOL));
  note_edit(data, TRUE);
}

static void swap_rows(gpointer data, int upper) {
  GPtrArray *rows = get_table(data)->rows;

  g_ptr_array_insert(rows, upper + 1, g_ptr_array_steal_index(rows, (guint)upper));
  note_edit(data, TRUE);
}

static void end(gpointer data) {
  pip_faces_button_publish(data);
}

#define FACES_SOURCE(invitation)                                                                   \
  {                                                                                                \
    .n_fixed_columns = FIRST_SYMBOL, .new_row = (invitation), .new_column = N_("New symbol"),      \
    .get_size = get_size, .get_cell = get_cell, .set_cell = set_cell, .paste = paste,              \
    .remove_row = remove_row, .remove_column = remove_column, .swap_rows = swap_rows,              \
    .fill_menu = pip_faces_popover_fill_menu, .end = end,                                          \
  }

const PipGridSource pip_die_source = FACES_SOURCE(N_("New face"));
const PipGridSource pip_deck_source = FACES_SOURCE(N_("New card"));
