#include "base/pasted-rows.h"

#include <glib/gi18n.h>

static gboolean ends_cell(char c, char separator) {
  return !c || c == '\n' || c == separator;
}

/* With "\n" for every kind of line break, and plain spaces. */
static char *make_plain(const char *text) {
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  GString *plain = g_string_new(NULL);
  for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
    gunichar c = g_utf8_get_char(at);
    if (c == '\r' || c == '\n' || c == 0x2028 || c == 0x2029)
      g_string_append_c(plain, '\n');
    else if (c == '\t')
      g_string_append_c(plain, '\t');
    else if (g_unichar_isspace(c) || g_unichar_iscntrl(c))
      g_string_append_c(plain, ' ');
    else if (c != 0xfeff && c != 0x200b && c != 0xad)
      g_string_append_unichar(plain, c);
  }
  return g_string_free(plain, FALSE);
}

/* NULL unless the quotes hold the whole cell, which they do not in: "Big" ogre */
static const char *find_closing_quote(const char *opening, char separator) {
  const char *quote = strchr(opening + 1, '"');
  while (quote && quote[1] == '"')
    quote = strchr(quote + 2, '"');
  return quote && ends_cell(quote[1 + strspn(quote + 1, " ")], separator) ? quote : NULL;
}

static void append_to_cell(GString *cell, char c) {
  if (!g_ascii_isspace(c))
    g_string_append_c(cell, c);
  else if (cell->len && cell->str[cell->len - 1] != ' ')
    g_string_append_c(cell, ' ');
}

/* Stops at what ends the cell. */
static char *take_cell(const char **text, char separator) {
  GString *cell = g_string_new(NULL);
  const char *at = *text + strspn(*text, " ");
  const char *closing = *at == '"' ? find_closing_quote(at, separator) : NULL;
  if (closing) {
    for (at++; at < closing; at += *at == '"' ? 2 : 1)
      append_to_cell(cell, *at);
    at++;
  }
  for (; !ends_cell(*at, separator); at++)
    append_to_cell(cell, *at);
  *text = at;
  return g_strchomp(g_string_free(cell, FALSE));
}

/* Markdown starts each row with a bar, and has a rule under the heading. */
static const char *skip_frame(const char *line) {
  gsize length = strspn(line, "|-: ");
  if (ends_cell(line[length], '\n') && g_strstr_len(line, (gssize)length, "--"))
    return line + length;
  line += strspn(line, " ");
  return line + (*line == '|');
}

static GPtrArray *split(const char *text, char separator) {
  GPtrArray *rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
  while (*text) {
    g_autoptr(GStrvBuilder) row = g_strv_builder_new();
    gboolean has_text = FALSE;
    text = separator == '|' ? skip_frame(text) : text;
    for (gboolean goes_on = TRUE; goes_on; text += *text != '\0') {
      g_autofree char *cell = take_cell(&text, separator);
      g_strv_builder_add(row, cell);
      has_text |= *cell != '\0';
      goes_on = *text == separator;
    }
    if (has_text)
      g_ptr_array_add(rows, g_strv_builder_end(row));
  }
  return rows;
}

static gboolean all_are_split(const GPtrArray *rows) {
  for (guint i = 0; i < rows->len; i++)
    if (!((GStrv)rows->pdata[i])[1])
      return FALSE;
  return TRUE;
}

GPtrArray *pip_split_pasted_rows(const char *text, const char *other_separators) {
  g_autofree char *plain = make_plain(text);
  for (const char *other = strchr(plain, '\t') ? "" : other_separators; *other; other++) {
    g_autoptr(GPtrArray) rows = split(plain, *other);
    if (all_are_split(rows))
      return g_steal_pointer(&rows);
  }
  return split(plain, '\t');
}

const char *pip_pasted_cell(const GPtrArray *rows, guint row, guint column) {
  GStrv cells = rows->pdata[row];
  for (; *cells && column; column--)
    cells++;
  return *cells ? *cells : "";
}

guint pip_pasted_width(const GPtrArray *rows) {
  guint width = 0;
  for (guint row = 0; row < rows->len; row++) {
    GStrv cells = rows->pdata[row];
    for (guint column = 0; cells[column]; column++)
      if (*cells[column])
        width = MAX(width, column + 1);
  }
  return width;
}

void pip_blame_pasted_row(GError **error, guint row) {
  /* Translators: what is wrong with the row follows. */
  g_autofree char *place = g_strdup_printf(_("Pasted row %u:"), row + 1);
  g_prefix_error(error, "%s ", place);
}
