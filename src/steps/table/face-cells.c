#include <glib/gi18n.h>

#include "base/number-text.h"
#include "notation/formula.h"
#include "steps/table/face-table.h"

static void replace(char **text, char *new_text) {
  g_free(*text);
  *text = new_text;
}

static gboolean read_whole(const char *text, gint64 *number) {
  return g_ascii_string_to_signed(text, 10, -G_MAXINT64, G_MAXINT64, number, NULL);
}

/* Through the parser of steps, which has the last word on what a count may be. */
static char *read_count(const char *text, GError **error) {
  gint64 number = 0;
  if (read_whole(text, &number)) {
    if (number >= 0)
      return g_strdup_printf("%" G_GINT64_FORMAT, number);
    pip_error_set(error, PIP_ERROR_INVALID, PIP_NOWHERE, _("A count cannot be below 0"));
    return NULL;
  }
  g_autoptr(PipFormula) formula = pip_formula_parse(text, error);
  if (!formula)
    return NULL;
  if (pip_formula_has_dice(formula)) {
    pip_error_set(error, PIP_ERROR_INVALID, PIP_NOWHERE, _("A count cannot roll dice"));
    return NULL;
  }
  g_autofree char *face = g_strdup_printf("(%s) x blank", text);
  g_autoptr(PipFaceTable) table = pip_face_table_parse(face, TRUE, error);
  return table ? pip_face_table_write_count(table, table->rows->pdata[0]) : NULL;
}

static gboolean fail_range_as_rest(GError **error) {
  return pip_error_set(error, PIP_ERROR_INVALID, PIP_NOWHERE,
                       _("A range of numbers cannot be the rest"));
}

gboolean pip_face_words_mean_rest(const char *text) {
  /* Translators: what may be typed for “the rest” of a deck. Keep the ; between them. */
  return pip_is_one_of_words(text, N_("the rest;rest"));
}

gboolean pip_face_table_set_count(PipFaceTable *self, PipFaceRow *row, const char *text,
                                  GError **error) {
  g_autofree char *tidy = pip_tidy_number(text);
  if (pip_face_words_mean_rest(tidy)) {
    if (row->first != row->last)
      return fail_range_as_rest(error);
    pip_face_table_make_rest(self, row);
    return TRUE;
  }
  char *count = read_count(*tidy ? tidy : "1", error);
  if (!count)
    return FALSE;
  replace(&row->count, count);
  if (self->rest == row)
    self->rest = NULL;
  pip_face_table_find_rest(self);
  return TRUE;
}

static gboolean read_range(char *text, gint64 *first, gint64 *last) {
  char *mark = strstr(text, "..");
  gsize mark_length = mark ? 2 : 1;
  mark = mark ? mark : strchr(text + 1, '-');
  if (!mark)
    return read_whole(text, first) && read_whole(text, last);
  *mark = '\0';
  return read_whole(g_strstrip(text), first) && read_whole(g_strstrip(mark + mark_length), last);
}

gboolean pip_face_table_set_number(PipFaceTable *self, PipFaceRow *row, const char *text,
                                   GError **error) {
  g_autofree char *tidy = pip_tidy_number(text);
  gboolean has_number = *tidy && !g_str_equal(tidy, "-");
  gint64 first = 0, last = 0;
  if (has_number && !read_range(tidy, &first, &last))
    return pip_error_set(error, PIP_ERROR_SYNTAX, PIP_NOWHERE,
                         _("“%s” is neither a whole number nor a range such as 1..13"), text);
  if (last < first)
    return pip_error_set(error, PIP_ERROR_SYNTAX, PIP_NOWHERE,
                         _("A range of faces goes from the lower to the higher"));
  if (last > first && row == self->rest)
    return fail_range_as_rest(error);
  row->has_number = has_number;
  row->first = first;
  row->last = last;
  return TRUE;
}

gboolean pip_face_amount_parse(const char *text, gint64 *amount, GError **error) {
  g_autofree char *tidy = pip_tidy_number(text);
  gint64 number = 0;
  /* Translators: what spreadsheets have in a cell that is ticked. Keep the ; between them. */
  if (pip_is_one_of_words(tidy, N_("yes;true;x;×;✓;✔;•")))
    number = 1;
  /* Translators: what spreadsheets have in a cell that is not ticked. */
  else if (*tidy && !pip_is_one_of_words(tidy, N_("no;false;-;—")) &&
           (!read_whole(tidy, &number) || number < 0))
    return pip_error_set(error, PIP_ERROR_SYNTAX, PIP_NOWHERE,
                         _("Enter how many of the symbol the face shows, not “%s”"), text);
  *amount = number;
  return TRUE;
}

void pip_face_table_make_rest(PipFaceTable *self, PipFaceRow *row) {
  gint64 count = 0;
  replace(&self->total, pip_face_table_write_total(self));
  if (self->rest && self->rest != row)
    replace(&self->rest->count, pip_face_table_get_count(self, self->rest, &count)
                                    ? g_strdup_printf("%" G_GINT64_FORMAT, MAX(count, 0))
                                    : pip_face_table_write_count(self, self->rest));
  self->rest = row;
}

static PipFaceRow *find_blank(const PipFaceTable *self) {
  gint64 count = 0;
  for (guint i = self->rows->len; i-- > 0;) {
    PipFaceRow *row = self->rows->pdata[i];
    if (pip_face_row_is_blank(row) && pip_face_table_get_count(self, row, &count))
      return row;
  }
  return NULL;
}

gboolean pip_face_table_set_total(PipFaceTable *self, const char *text, GError **error) {
  g_autofree char *tidy = pip_tidy_number(text);
  g_autofree char *total = read_count(tidy, error);
  if (!total)
    return FALSE;
  PipFaceRow *rest = self->rest ? self->rest : find_blank(self);
  if (!rest && !(rest = pip_face_table_add_row(self, error)))
    return FALSE;
  self->rest = rest;
  replace(&self->total, g_steal_pointer(&total));
  return TRUE;
}

void pip_face_table_vary_count(PipFaceTable *self, PipFaceRow *row, const char *name) {
  PipFaceRow *blank = self->rest || pip_face_row_is_blank(row) ? NULL : find_blank(self);
  g_autofree char *total = pip_face_table_write_total(self);
  gint64 number = 0;
  if (blank && read_whole(total, &number))
    pip_face_table_make_rest(self, blank);
  pip_face_table_set_count(self, row, name, NULL);
}
