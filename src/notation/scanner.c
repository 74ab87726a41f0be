#include "notation/scanner.h"

#include <glib/gi18n.h>

static gunichar plain_form(gunichar c) {
  if (c < 0x80)
    return g_ascii_isspace(c) ? ' ' : (gunichar)g_ascii_tolower((char)c);
  if (c == U'−' || g_unichar_type(c) == G_UNICODE_DASH_PUNCTUATION)
    return '-';
  if (c == U'×')
    return '*';
  if (c == U'÷')
    return '/';
  /* Format characters are the invisible ones that come along when text is pasted. */
  return g_unichar_isspace(c) || g_unichar_type(c) == G_UNICODE_FORMAT ? ' ' : c;
}

gunichar pip_scanner_peek(const PipScanner *self) {
  guchar byte = self->text[self->at];
  return plain_form(byte < 0x80 ? byte : g_utf8_get_char(self->text + self->at));
}

void pip_scanner_advance(PipScanner *self) {
  if (self->text[self->at])
    self->at = (int)(g_utf8_next_char(self->text + self->at) - self->text);
}

gunichar pip_scanner_peek_second(const PipScanner *self) {
  PipScanner ahead = *self;
  pip_scanner_advance(&ahead);
  return pip_scanner_peek(&ahead);
}

gboolean pip_scanner_take(PipScanner *self, const char *characters) {
  PipScanner ahead = *self;
  for (; *characters; characters = g_utf8_next_char(characters)) {
    guchar byte = *characters;
    if (pip_scanner_peek(&ahead) != (byte < 0x80 ? byte : g_utf8_get_char(characters)))
      return FALSE;
    pip_scanner_advance(&ahead);
  }
  *self = ahead;
  return TRUE;
}

static gboolean continues_name(gunichar c) {
  return c == '_' || g_unichar_isalnum(c) || g_unichar_ismark(c);
}

gboolean pip_scanner_take_word(PipScanner *self, const char *word) {
  PipScanner ahead = *self;
  if (!pip_scanner_take(&ahead, word) || continues_name(pip_scanner_peek(&ahead)))
    return FALSE;
  *self = ahead;
  return TRUE;
}

void pip_scanner_skip_space(PipScanner *self) {
  for (;;) {
    gunichar c = pip_scanner_peek(self);
    const char *label_end = c == '[' ? strchr(self->text + self->at, ']') : NULL;
    if (label_end)
      self->at = (int)(label_end - self->text);
    else if (c != ' ')
      return;
    pip_scanner_advance(self);
  }
}

void pip_scanner_skip_name(PipScanner *self) {
  while (continues_name(pip_scanner_peek(self)))
    pip_scanner_advance(self);
}

gboolean pip_scanner_take_comparison(PipScanner *self, PipOp *op) {
  static const struct {
    const char *spelling;
    PipOp op;
  } comparisons[] = {
      {"<=", PIP_OP_LESS_EQUAL},    {"≤", PIP_OP_LESS_EQUAL},    {"<", PIP_OP_LESS},
      {">=", PIP_OP_GREATER_EQUAL}, {"≥", PIP_OP_GREATER_EQUAL}, {">", PIP_OP_GREATER},
      {"==", PIP_OP_EQUAL},         {"=", PIP_OP_EQUAL},         {"!=", PIP_OP_NOT_EQUAL},
      {"≠", PIP_OP_NOT_EQUAL},
  };
  gunichar next = pip_scanner_peek(self);
  if (next < 0x80 && !strchr("<>=!", (int)next))
    return FALSE;
  for (gsize i = 0; i < G_N_ELEMENTS(comparisons); i++) {
    if (pip_scanner_take(self, comparisons[i].spelling)) {
      *op = comparisons[i].op;
      return TRUE;
    }
  }
  return FALSE;
}

/* A dash makes a range in "1-5" and "1 - 5", but in "1 -5" it is a sign. */
gboolean pip_scanner_take_range_mark(PipScanner *self) {
  if (pip_scanner_take(self, "...") || pip_scanner_take(self, "..") || pip_scanner_take(self, "…"))
    return TRUE;
  gboolean touches = self->at > 0 && g_ascii_isdigit(self->text[self->at - 1]);
  return (touches || pip_scanner_peek_second(self) == ' ') && pip_scanner_take(self, "-");
}

gboolean pip_scanner_at_digit(const PipScanner *self) {
  return g_ascii_isdigit(self->text[self->at]);
}

gboolean pip_scanner_at_name(const PipScanner *self) {
  gunichar c = pip_scanner_peek(self);
  return c == '_' || g_unichar_isalpha(c);
}

gboolean pip_scanner_take_number(PipScanner *self, gint64 *number, GError **error) {
  int start = self->at;
  gboolean too_large = FALSE;
  for (*number = 0; pip_scanner_at_digit(self); self->at++)
    too_large |= __builtin_mul_overflow(*number, 10, number) ||
                 __builtin_add_overflow(*number, self->text[self->at] - '0', number);
  if (too_large)
    return pip_error_set(error, PIP_ERROR_INVALID, (PipPlace){start, self->at},
                         _("This number is too large: it overflows 64 bits (about 19 digits)"));
  if (self->text[self->at] != '.' || !g_ascii_isdigit(self->text[self->at + 1]))
    return TRUE;
  self->at++;
  while (pip_scanner_at_digit(self))
    self->at++;
  return pip_error_set(
      error, PIP_ERROR_SYNTAX, (PipPlace){start, self->at},
      _("Only whole numbers are possible. For one and a half times, write * 3 / 2"));
}

PipPlace pip_scanner_next_place(const PipScanner *self) {
  PipScanner ahead = *self;
  pip_scanner_skip_name(&ahead);
  if (ahead.at == self->at)
    pip_scanner_advance(&ahead);
  return (PipPlace){self->at, ahead.at};
}

char *pip_scanner_slice(const PipScanner *self, PipPlace place) {
  return g_strndup(self->text + place.start, place.end - place.start);
}

int pip_quote_length(const char *text) {
  static const char *const quotes[] = {"\"", "“", "”", "„", "«", "»"};
  for (gsize i = 0; i < G_N_ELEMENTS(quotes); i++)
    if (*text == *quotes[i] && strncmp(text, quotes[i], strlen(quotes[i])) == 0)
      return (int)strlen(quotes[i]);
  return 0;
}
