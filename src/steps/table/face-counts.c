/* How many faces there are: in all, and in the row that is the rest. */

#include "notation/formula.h"
#include "steps/table/face-table.h"

static gboolean read_plain(const char *text, gint64 *number) {
  return g_ascii_string_to_signed(text, 10, 0, G_MAXINT64, number, NULL);
}

char *pip_face_count_to_operand(const char *count) {
  gint64 number = 0;
  return read_plain(count, &number) || pip_formula_check_name(count, NULL)
             ? g_strdup(count)
             : g_strdup_printf("(%s)", count);
}

/* Ranges too long to count are an error once the die is used. */
static gint64 get_span(const PipFaceRow *row) {
  return (gint64)MIN((guint64)row->last - (guint64)row->first, (guint64)G_MAXINT64 - 1) + 1;
}

/* Every row but one, with the sign before each term. Plain numbers are added up, and come last. */
static char *list_terms(const PipFaceTable *self, const PipFaceRow *left_out, const char *sign) {
  GString *terms = g_string_new(NULL);
  gint64 sum = 0;
  for (guint i = 0; i < self->rows->len; i++) {
    const PipFaceRow *row = self->rows->pdata[i];
    gint64 faces = 0;
    if (row == left_out)
      continue;
    if (read_plain(row->count, &faces) && !__builtin_mul_overflow(faces, get_span(row), &faces) &&
        faces <= G_MAXINT64 - sum) {
      sum += faces;
      continue;
    }
    g_autofree char *operand = pip_face_count_to_operand(row->count);
    g_string_append_printf(terms, "%s%s", sign, operand);
    if (get_span(row) > 1)
      g_string_append_printf(terms, " * %" G_GINT64_FORMAT, get_span(row));
  }
  if (sum || !terms->len)
    g_string_append_printf(terms, "%s%" G_GINT64_FORMAT, sign, sum);
  return g_string_free(terms, FALSE);
}

char *pip_face_table_write_total(const PipFaceTable *self) {
  if (self->rest)
    return g_strdup(self->total);
  g_autofree char *terms = list_terms(self, NULL, " + ");
  return g_strdup(terms + strlen(" + "));
}

char *pip_face_table_write_count(const PipFaceTable *self, const PipFaceRow *row) {
  if (row != self->rest)
    return g_strdup(row->count);
  g_autofree char *total = pip_face_count_to_operand(self->total);
  g_autofree char *others = list_terms(self, row, " - ");
  return g_strconcat(total, others, NULL);
}

gboolean pip_face_table_get_count(const PipFaceTable *self, const PipFaceRow *row, gint64 *count) {
  g_autofree char *text = pip_face_table_write_count(self, row);
  g_autoptr(PipFormula) formula = pip_formula_parse(text, NULL);
  return formula && pip_formula_evaluate_number(formula, NULL, count, NULL);
}

static char *squeeze(const char *formula) {
  GString *text = g_string_new(formula);
  g_string_replace(text, " ", "", 0);
  return g_string_free(text, FALSE);
}

/* The total that makes the row's count the rest, or NULL. */
static char *find_total(const PipFaceTable *self, const PipFaceRow *row) {
  g_autofree char *terms = list_terms(self, row, " - ");
  g_autofree char *others = squeeze(terms);
  for (const char *minus = strchr(row->count, '-'); minus; minus = strchr(minus + 1, '-')) {
    g_autofree char *tail = squeeze(minus);
    if (!pip_name_equal(tail, others))
      continue;
    g_autofree char *head = g_strstrip(g_strndup(row->count, minus - row->count));
    g_autofree char *total = *head == '(' ? g_strndup(head + 1, strlen(head) - 2) : g_strdup(head);
    g_autofree char *again = pip_face_count_to_operand(total);
    g_autoptr(PipFormula) formula = pip_formula_parse(total, NULL);
    return formula && g_str_equal(again, head) ? g_steal_pointer(&total) : NULL;
  }
  return NULL;
}

void pip_face_table_find_rest(PipFaceTable *self) {
  for (guint i = 0; !self->rest && i < self->rows->len; i++) {
    PipFaceRow *row = self->rows->pdata[i];
    char *total = get_span(row) == 1 && strchr(row->count, '-') ? find_total(self, row) : NULL;
    if (total) {
      g_free(self->total);
      self->total = total;
      self->rest = row;
    }
  }
}
