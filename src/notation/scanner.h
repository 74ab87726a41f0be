#pragma once

#include "engine/arithmetic.h"

/* Reads a formula's characters. Spacing matters inside a dice term and nowhere else, so the parser
 * asks for characters rather than tokens. The text must be valid UTF-8. */
typedef struct {
  const char *text;
  int at;
} PipScanner;

/* The next character in lower case, with look-alikes as their plain form; 0 at the end. */
gunichar pip_scanner_peek(const PipScanner *self);
gunichar pip_scanner_peek_second(const PipScanner *self);
void pip_scanner_advance(PipScanner *self);
/* Takes these plain characters if they come next. */
gboolean pip_scanner_take(PipScanner *self, const char *characters);
/* The same, unless they are only the start of a longer name. */
gboolean pip_scanner_take_word(PipScanner *self, const char *word);
/* Skips spaces and labels. It stops at a label that is never closed. */
void pip_scanner_skip_space(PipScanner *self);
void pip_scanner_skip_name(PipScanner *self);
gboolean pip_scanner_take_comparison(PipScanner *self, PipOp *op);
/* What stands between the ends of a range: two dots, an ellipsis or a dash. */
gboolean pip_scanner_take_range_mark(PipScanner *self);
/* Takes digits. Too many, or a decimal point after them, is an error. */
gboolean pip_scanner_take_number(PipScanner *self, gint64 *number, GError **error);

gboolean pip_scanner_at_digit(const PipScanner *self);
gboolean pip_scanner_at_name(const PipScanner *self);
/* The name, number or single character that comes next. */
PipPlace pip_scanner_next_place(const PipScanner *self);
char *pip_scanner_slice(const PipScanner *self, PipPlace place);
/* The length in bytes of the quotation mark at the start of a text, or 0. */
int pip_quote_length(const char *text);
