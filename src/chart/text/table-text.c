/* A table as text to paste. */

#include "base/number-text.h"
#include "chart/text/csv.h"
#include "chart/text/table.h"

static void append_markdown(GString *out, const char *text, gboolean is_name) {
  g_string_append_c(out, ' ');
  for (const char *c = text; *c; c++) {
    if (is_name && strchr("\\`*_[]<>|&~$", *c))
      g_string_append_c(out, '\\');
    g_string_append_c(out, g_ascii_iscntrl(*c) ? ' ' : *c);
  }
  g_string_append(out, " |");
}

char *pip_table_to_markdown(const PipTable *self) {
  int columns = pip_table_count_columns(self);
  GString *out = g_string_new("|");
  for (int column = 0; column < columns; column++)
    append_markdown(out, pip_table_get_heading(self, column), TRUE);
  g_string_append(out, "\n|");
  for (int column = 0; column < columns; column++)
    g_string_append(out, pip_table_holds_names(self, column) ? " :-- |" : " --: |");
  for (gsize row = 0; row < pip_table_count_rows(self); row++) {
    g_string_append(out, "\n|");
    for (int column = 0; column < columns; column++) {
      g_autofree char *cell = pip_table_get_cell(self, row, column);
      append_markdown(out, cell, pip_table_holds_names(self, column));
    }
  }
  g_string_append_c(out, '\n');
  return g_string_free(out, FALSE);
}

static void append_tsv(GString *out, const char *text, gboolean is_name, gboolean ends_row) {
  /* A spreadsheet reads only the hyphen as a minus. */
  g_autofree char *cell = is_name ? g_strdup(text) : pip_plain_minus(text);
  g_strdelimit(cell, "\t\r\n", ' ');
  /* It would also strip leading quotes, and then run what is within them. */
  gboolean risky = is_name && (pip_csv_looks_like_formula(cell) || cell[0] == '"');
  g_string_append_printf(out, "%s%s%c", risky ? "'" : "", cell, ends_row ? '\n' : '\t');
}

char *pip_table_to_tsv(const PipTable *self) {
  int columns = pip_table_count_columns(self);
  GString *out = g_string_new(NULL);
  for (int column = 0; column < columns; column++)
    append_tsv(out, pip_table_get_heading(self, column), TRUE, column == columns - 1);
  for (gsize row = 0; row < pip_table_count_rows(self); row++) {
    for (int column = 0; column < columns; column++) {
      g_autofree char *cell = pip_table_get_cell(self, row, column);
      append_tsv(out, cell, pip_table_holds_names(self, column), column == columns - 1);
    }
  }
  return g_string_free(out, FALSE);
}
