#include "cli/columns.h"

#include <stdio.h>
#include <string.h>

#define GAP 2
#define MOST_KEPT_BYTES (16 << 20)

typedef enum {
  KEEPING,
  KEEPING_IF_SHORT,
  MEASURING,
  PRINTING,
} ColumnsPhase;

struct _PipColumns {
  char *alignments;
  gsize n_columns;
  int *widths;
  gsize n_cells;
  GString *cells; /* each ends in a zero byte */
  ColumnsPhase phase;
};

static void append_plain(GString *plain, const char *text) {
  for (const char *c = text; *c; c = g_utf8_next_char(c)) {
    if (g_ascii_isprint(*c))
      g_string_append_c(plain, *c);
    else if (g_unichar_iscntrl(g_utf8_get_char(c)))
      g_string_append_c(plain, ' ');
    else
      g_string_append_unichar(plain, g_utf8_get_char(c));
  }
}

char *pip_text_for_terminal(const char *text) {
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  GString *plain = g_string_new(NULL);
  append_plain(plain, valid);
  return g_string_free(plain, FALSE);
}

void pip_print_line(const char *text) {
  g_autofree char *plain = pip_text_for_terminal(text);
  puts(plain);
}

static int measure(const char *text) {
  int width = 0;
  for (const char *c = text; *c; c = g_utf8_next_char(c)) {
    if (g_ascii_isprint(*c))
      width++;
    else if (!g_unichar_iszerowidth(g_utf8_get_char(c)))
      width += g_unichar_iswide(g_utf8_get_char(c)) ? 2 : 1;
  }
  return width;
}

PipColumns *pip_columns_new(const char *alignments) {
  PipColumns *self = g_new0(PipColumns, 1);
  self->alignments = g_strdup(alignments);
  self->n_columns = strlen(alignments);
  self->widths = g_new0(int, self->n_columns);
  self->cells = g_string_new(NULL);
  return self;
}

void pip_columns_free(PipColumns *self) {
  g_free(self->alignments);
  g_free(self->widths);
  g_string_free(self->cells, TRUE);
  g_free(self);
}

void pip_columns_add(PipColumns *self, const char *cell) {
  gsize start = self->cells->len;
  append_plain(self->cells, cell ? cell : "");
  int width = measure(self->cells->str + start);
  gsize column = self->n_cells++ % self->n_columns;
  self->widths[column] = MAX(self->widths[column], width);
  g_string_append_c(self->cells, '\0');

  if (column + 1 < self->n_columns)
    return;
  if (self->phase == KEEPING_IF_SHORT && self->cells->len > MOST_KEPT_BYTES)
    self->phase = MEASURING;
  if (self->phase == PRINTING)
    pip_columns_print(self);
  if (self->phase == MEASURING || self->phase == PRINTING) {
    g_string_truncate(self->cells, 0);
    self->n_cells = 0;
  }
}

void pip_columns_take(PipColumns *self, char *cell) {
  pip_columns_add(self, cell);
  g_free(cell);
}

void pip_columns_print(const PipColumns *self) {
  g_autoptr(GString) line = g_string_new(NULL);
  const char *cell = self->cells->str;
  int owed = 0; /* spaces are only written before text, so that no line ends in them */
  for (gsize i = 0; i < self->n_cells; i++, cell += strlen(cell) + 1) {
    gsize column = i % self->n_columns;
    int spare = self->widths[column] - measure(cell);
    int before = self->alignments[column] == 'r' ? spare : 0;
    owed += before;
    for (; *cell && owed > 0; owed--)
      g_string_append_c(line, ' ');
    g_string_append(line, cell);
    owed += spare - before + GAP;
    if (column + 1 == self->n_columns) {
      puts(line->str);
      g_string_truncate(line, 0);
      owed = 0;
    }
  }
}

void pip_columns_print_long(const char *alignments, PipFillColumns fill, gconstpointer data) {
  g_autoptr(PipColumns) self = pip_columns_new(alignments);

  self->phase = KEEPING_IF_SHORT;
  fill(self, data);
  if (self->phase == MEASURING) {
    self->phase = PRINTING;
    fill(self, data);
  }
  pip_columns_print(self);
}
