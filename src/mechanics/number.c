#include "mechanics/number.h"

#include <glib/gi18n.h>

#include "evaluate/pasted.h"
#include "mechanics/whole.h"
#include "steps/mend.h"

struct _PipNumber {
  PipNumberKind kind;
  char *text;
  gint64 constant;
  PipFormula *formula;
  GArray *rows;
  char *table_knobs[2];
  GError *error; /* why the text cannot be read */
};

static gboolean parse_row(char *text, PipNumberRow *row) {
  char *equals = strchr(text, '=');
  if (!equals)
    return FALSE;
  *equals = '\0';
  return pip_whole_parse(text, &row->from) && pip_whole_parse(equals + 1, &row->value);
}

static GArray *parse_rows(const char *text) {
  g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(PipNumberRow));
  g_auto(GStrv) entries = g_strsplit_set(text, ",;", -1);

  for (guint i = 0; entries[i]; i++) {
    PipNumberRow row;
    if (!parse_row(entries[i], &row) ||
        (i > 0 && row.from <= g_array_index(rows, PipNumberRow, i - 1).from))
      return NULL;
    g_array_append_val(rows, row);
  }
  return rows->len > 0 ? g_steal_pointer(&rows) : NULL;
}

static void parse_table(PipNumber *self, const char *after_by) {
  g_auto(GStrv) halves = g_strsplit(after_by, ":", 2);

  if (!pip_formula_check_name(g_strstrip(halves[0]), &self->error))
    return;
  self->rows = parse_rows(halves[1]);
  if (!self->rows) {
    pip_error_set(&self->error, PIP_ERROR_SYNTAX, PIP_NOWHERE,
                  /* Translators: Leave the example as it is. */
                  _("Write a table with the knob’s values rising, as in “by level: 1=2, 9=3”."));
    return;
  }
  self->kind = PIP_NUMBER_TABLE;
  self->table_knobs[0] = g_strdup(halves[0]);
}

PipNumber *pip_number_new(const char *text) {
  PipNumber *self = g_atomic_rc_box_new0(PipNumber);
  const char *start = text + strspn(text, " \t\r\n");

  self->text = g_strdup(text);
  self->kind = PIP_NUMBER_FORMULA;
  if (*start == '\0')
    self->kind = PIP_NUMBER_EMPTY;
  else if (pip_whole_parse(text, &self->constant))
    self->kind = PIP_NUMBER_CONSTANT;
  else if (g_str_has_prefix(start, "by ") && strchr(start, ':'))
    parse_table(self, start + strlen("by "));
  else
    self->formula = pip_formula_read(text, &self->error);
  return self;
}

static char *format_table(const char *knob, const PipNumberRow *rows, guint n_rows) {
  GString *text = g_string_new(NULL);

  g_string_printf(text, "by %s:", knob);
  for (guint i = 0; i < n_rows; i++)
    g_string_append_printf(text, "%s %lld=%lld", i > 0 ? "," : "", (long long)rows[i].from,
                           (long long)rows[i].value);
  return g_string_free(text, FALSE);
}

PipNumber *pip_number_new_table(const char *knob, const PipNumberRow *rows, guint n_rows) {
  g_autofree char *text = format_table(knob, rows, n_rows);
  return pip_number_new(text);
}

PipNumber *pip_number_ref(const PipNumber *self) {
  return g_atomic_rc_box_acquire((PipNumber *)self);
}

static void clear(gpointer data) {
  PipNumber *self = data;

  g_free(self->text);
  g_free(self->table_knobs[0]);
  g_clear_pointer(&self->formula, pip_formula_unref);
  g_clear_pointer(&self->rows, g_array_unref);
  g_clear_error(&self->error);
}

void pip_number_unref(PipNumber *self) {
  g_atomic_rc_box_release_full(self, clear);
}

PipNumberKind pip_number_get_kind(const PipNumber *self) {
  return self->kind;
}

const char *pip_number_get_text(const PipNumber *self) {
  return self->text;
}

gint64 pip_number_get_constant(const PipNumber *self) {
  return self->constant;
}

const char *const *pip_number_get_knobs(const PipNumber *self) {
  return self->formula ? pip_formula_get_knobs(self->formula)
                       : (const char *const *)self->table_knobs;
}

const char *pip_number_get_knob(const PipNumber *self) {
  const char *first = pip_number_get_knobs(self)[0];
  if (!first || self->kind == PIP_NUMBER_TABLE)
    return first;

  g_autofree char *bare = g_strstrip(g_strdup(self->text));
  return pip_name_equal(bare, first) ? first : NULL;
}

gboolean pip_number_has_dice(const PipNumber *self) {
  return self->formula && pip_formula_has_dice(self->formula);
}

const PipFormula *pip_number_get_formula(const PipNumber *self) {
  return self->formula;
}

gboolean pip_number_check(const PipNumber *self, GError **error) {
  if (self->error)
    g_propagate_error(error, g_error_copy(self->error));
  return self->error == NULL;
}

const PipNumberRow *pip_number_get_rows(const PipNumber *self, guint *n_rows) {
  *n_rows = self->rows->len;
  return &g_array_index(self->rows, PipNumberRow, 0);
}

gint64 pip_number_look_up(const PipNumber *self, gint64 knob_value) {
  guint end = 0;
  guint found = 0;
  const PipNumberRow *rows = pip_number_get_rows(self, &end);

  while (end - found > 1) {
    guint middle = found + (end - found) / 2;
    if (rows[middle].from <= knob_value)
      found = middle;
    else
      end = middle;
  }
  return rows[found].value;
}

gboolean pip_number_evaluate(const PipNumber *self, const PipBindings *knobs, gint64 *value,
                             GError **error) {
  gint64 position = 0;

  switch (self->kind) {
  case PIP_NUMBER_CONSTANT:
    *value = self->constant;
    return TRUE;
  case PIP_NUMBER_FORMULA:
    return pip_number_check(self, error) &&
           pip_formula_evaluate_number(self->formula, knobs, value, error);
  case PIP_NUMBER_TABLE:
    if (!pip_bindings_lookup(knobs, self->table_knobs[0], &position))
      return pip_error_set(error, PIP_ERROR_UNKNOWN_NAME, PIP_NOWHERE,
                           _("There is no knob named “%s”."), self->table_knobs[0]);
    *value = pip_number_look_up(self, position);
    return TRUE;
  case PIP_NUMBER_EMPTY:
    break;
  }
  return pip_error_set(error, PIP_ERROR_SYNTAX, PIP_NOWHERE, _("Enter a number."));
}

static gboolean is_table_over(const PipNumber *self, const char *name) {
  return self->kind == PIP_NUMBER_TABLE && pip_name_equal(self->table_knobs[0], name);
}

static char *replace_knob(const PipNumber *self, const char *name, const char *replacement) {
  if (self->error)
    return pip_faulty_formula_replace_knob(self->text, name, replacement);
  return self->formula ? pip_formula_replace_knob(self->formula, name, replacement)
                       : g_strdup(self->text);
}

gboolean pip_number_mentions_knob(const PipNumber *self, const char *name) {
  if (!self->error)
    return pip_names_contain(pip_number_get_knobs(self), name);

  g_autofree char *without = replace_knob(self, name, "0");
  return !g_str_equal(without, self->text);
}

char *pip_number_rename_knob(const PipNumber *self, const char *name, const char *new_name) {
  if (is_table_over(self, name))
    return format_table(new_name, &g_array_index(self->rows, PipNumberRow, 0), self->rows->len);
  return replace_knob(self, name, new_name);
}

char *pip_number_write_operand(gint64 value) {
  return g_strdup_printf(value < 0 ? "(%lld)" : "%lld", (long long)value);
}

char *pip_number_fix_knob(const PipNumber *self, const char *name, gint64 value) {
  g_autoptr(PipBindings) only = pip_bindings_new();
  gint64 result = 0;

  pip_bindings_set(only, name, value);
  if (pip_number_get_knobs(self)[0] && pip_number_evaluate(self, only, &result, NULL))
    return g_strdup_printf("%lld", (long long)result);

  g_autofree char *number = pip_number_write_operand(value);
  return replace_knob(self, name, number);
}
