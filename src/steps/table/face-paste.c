#include <glib/gi18n.h>

#include "base/pasted-rows.h"
#include "engine/bindings.h"
#include "steps/table/face-columns.h"
#include "steps/table/face-lists.h"
#include "steps/table/face-table.h"

#define MAX_COLUMNS (PIP_MAX_FACE_SYMBOLS + 10)
/* Equal ones become one row of the grid. */
#define MAX_ROWS 2000

typedef struct {
  PipFaceTable *table;
  GPtrArray *rows;
  guint width;
  guint n_old_rows;
  PipFaceColumn roles[MAX_COLUMNS];
  int symbols[MAX_COLUMNS];
  gboolean numbers_are_counts;
} Paste;

static const char *after_number(const char *cell) {
  return cell + strspn(cell, "0123456789 ");
}

/* “2 swords” is a face, but not in a list of cards, nor beside “3 blanks”. */
static gboolean is_list_of_counts(const Paste *self, guint first_row) {
  gboolean all_counted = self->table->is_deck;
  for (guint row = first_row; self->width == 1 && row < self->rows->len; row++) {
    const char *cell = pip_pasted_cell(self->rows, row, 0);
    gboolean counted =
        g_ascii_isdigit(*cell) && g_unichar_isalpha(g_utf8_get_char(after_number(cell)));
    if (counted && pip_face_words_mean_blank(after_number(cell)))
      return TRUE;
    all_counted &= counted;
    for (guint other = first_row; all_counted && other < row; other++)
      all_counted =
          !pip_name_equal(after_number(pip_pasted_cell(self->rows, other, 0)), after_number(cell));
  }
  return all_counted && self->width == 1;
}

/* A cell on its own may start with its count: “3 x hit”. */
static gboolean read_lone_cell(Paste *self, PipFaceRow *row, const char *cell, GError **error) {
  const char *words = after_number(cell);
  gboolean has_times = g_str_has_prefix(words, "×") || g_ascii_strncasecmp(words, "x ", 2) == 0;
  if (words == cell ||
      !(has_times || (self->numbers_are_counts && g_unichar_isalpha(g_utf8_get_char(words)))))
    return pip_face_table_read_words(self->table, row, cell, error);
  g_autofree char *count = g_strndup(cell, words - cell);
  return pip_face_table_set_count(self->table, row, count, error) &&
         pip_face_table_read_words(self->table, row, has_times ? g_utf8_next_char(words) : words,
                                   error);
}

static gboolean read_cell(Paste *self, PipFaceRow *row, guint column, const char *cell,
                          GError **error) {
  switch (self->roles[column]) {
  case PIP_FACE_COLUMN_COUNT:
    return pip_face_table_set_count(self->table, row, cell, error);
  case PIP_FACE_COLUMN_WORDS:
    return self->width == 1 ? read_lone_cell(self, row, cell, error)
                            : pip_face_table_read_words(self->table, row, cell, error);
  case PIP_FACE_COLUMN_SYMBOL:
    return pip_face_amount_parse(cell, &row->amounts[self->symbols[column]], error);
  case PIP_FACE_COLUMN_IGNORED:
    break;
  }
  return TRUE;
}

static gboolean get_own_count(const PipFaceTable *table, const PipFaceRow *row, gint64 *count) {
  return row != table->rest && g_ascii_string_to_signed(row->count, 10, 0, G_MAXINT32, count, NULL);
}

static void join_last_row(Paste *self) {
  GPtrArray *rows = self->table->rows;
  PipFaceRow *last = rows->pdata[rows->len - 1];
  for (guint i = self->n_old_rows; i + 1 < rows->len; i++) {
    PipFaceRow *row = rows->pdata[i];
    gint64 count = 0, more = 0;
    if (row->has_number == last->has_number && row->first == last->first &&
        row->last == last->last && memcmp(row->amounts, last->amounts, sizeof row->amounts) == 0 &&
        get_own_count(self->table, row, &count) && get_own_count(self->table, last, &more)) {
      g_free(row->count);
      row->count = g_strdup_printf("%" G_GINT64_FORMAT, count + more);
      pip_face_table_remove_row(self->table, rows->len - 1);
      return;
    }
  }
}

static gboolean read_row(Paste *self, guint index, GError **error) {
  PipFaceRow *row = pip_face_table_add_row(self->table, error);
  for (guint column = 0; row && column < self->width; column++)
    if (!read_cell(self, row, column, pip_pasted_cell(self->rows, index, column), error)) {
      pip_blame_pasted_row(error, index);
      return FALSE;
    }
  if (row)
    join_last_row(self);
  return row != NULL;
}

static gboolean take_symbol(Paste *self, guint column, const char *words, GError **error) {
  self->symbols[column] = pip_face_table_find_symbol(self->table, words);
  if (self->symbols[column] < 0)
    self->symbols[column] = pip_face_table_add_symbol(self->table, words, error);
  return self->symbols[column] >= 0;
}

static gboolean name_by_heading(Paste *self, GError **error) {
  for (guint column = 0; column < self->width; column++)
    if (self->roles[column] == PIP_FACE_COLUMN_SYMBOL &&
        !take_symbol(self, column, pip_pasted_cell(self->rows, 0, column), error))
      return FALSE;
  return TRUE;
}

/* Columns of bare numbers are a count and a number, or else the grid's own symbols, perhaps after a
 * count. */
static gboolean name_by_grid(Paste *self, const GPtrArray *symbols, GError **error) {
  guint n_bare = 0;
  for (guint column = 0; column < self->width; column++)
    n_bare += self->roles[column] == PIP_FACE_COLUMN_SYMBOL;
  if (!n_bare)
    return TRUE;
  if (n_bare == 2 && self->width == 2 && symbols->len != 2) {
    self->roles[0] = PIP_FACE_COLUMN_COUNT;
    self->roles[1] = PIP_FACE_COLUMN_WORDS;
    return TRUE;
  }
  guint n_counts = n_bare - symbols->len;
  if (n_bare < self->width || n_bare < symbols->len || n_counts > 1 || n_bare == 2)
    return pip_error_set(error, PIP_ERROR_INVALID, PIP_NOWHERE,
                         _("It is not clear what these columns mean. Copy them with a heading "
                           "row, such as: Count, Sword, Shield"));
  if (n_counts)
    self->roles[0] = PIP_FACE_COLUMN_COUNT;
  for (guint i = 0; i < symbols->len; i++)
    if (!take_symbol(self, n_counts + i, symbols->pdata[i], error))
      return FALSE;
  return TRUE;
}

PipFaceTable *pip_face_table_paste(const PipFaceTable *self, const char *text, gboolean append,
                                   GError **error) {
  g_autoptr(GPtrArray) rows = pip_face_list_split(text, self->is_deck);
  Paste paste = {.rows = rows, .width = pip_pasted_width(rows)};
  if (!rows->len) {
    pip_error_set(error, PIP_ERROR_INVALID, PIP_NOWHERE, _("There are no rows to paste"));
    return NULL;
  }
  if (rows->len > MAX_ROWS || paste.width > MAX_COLUMNS) {
    pip_error_set(error, PIP_ERROR_SIZE_LIMIT, PIP_NOWHERE,
                  _("At most %d rows of %d columns can be pasted"), MAX_ROWS, MAX_COLUMNS);
    return NULL;
  }
  g_autofree char *old = pip_face_table_write(self);
  g_autoptr(PipFaceTable) table =
      append ? pip_face_table_parse(old, self->is_deck, error) : pip_face_table_new(self->is_deck);
  if (!table)
    return NULL;
  gboolean headed = pip_face_columns_guess(rows, paste.width, paste.roles);
  paste.table = table;
  paste.n_old_rows = table->rows->len;
  paste.numbers_are_counts = is_list_of_counts(&paste, headed);
  if (!(headed ? name_by_heading(&paste, error) : name_by_grid(&paste, self->symbols, error)))
    return NULL;
  for (guint row = headed; row < rows->len; row++)
    if (!read_row(&paste, row, error))
      return NULL;
  return g_steal_pointer(&table);
}
