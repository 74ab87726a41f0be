#include "steps/reader.h"

/* Which words are keywords depends on where they stand, so each line is read as far as it goes. The
 * rest is told by its look. */

static void add_span(GArray *spans, PipSpanKind kind, int start, int end) {
  g_array_append_vals(spans, &(PipTextSpan){kind, {start, end}}, 1);
}

static void skip_label(PipScanner *scanner) {
  gboolean quoted = pip_scanner_peek(scanner) != '[';
  const char *text = scanner->text;
  do
    pip_scanner_advance(scanner);
  while (text[scanner->at] &&
         !(quoted ? pip_quote_length(text + scanner->at) : text[scanner->at] == ']'));
  pip_scanner_advance(scanner);
}

/* From the d, up to any bracket or space. */
static void skip_dice(PipScanner *scanner) {
  PipOp op = PIP_OP_EQUAL;
  for (int before = -1; scanner->at > before;) {
    before = scanner->at;
    pip_scanner_skip_name(scanner);
    gboolean takes_value = scanner->at > before && g_ascii_isalpha(scanner->text[scanner->at - 1]);
    if (pip_scanner_take(scanner, "!") || takes_value)
      pip_scanner_take_comparison(scanner, &op);
    pip_scanner_take(scanner, "%");
    if (pip_scanner_peek(scanner) != '-')
      pip_scanner_take_range_mark(scanner);
  }
}

/* Takes at least one character. */
static gboolean take_span(PipScanner *scanner, gboolean is_keyword, PipSpanKind *kind) {
  if (pip_scanner_peek(scanner) == '[' || pip_quote_length(scanner->text + scanner->at)) {
    skip_label(scanner);
    *kind = PIP_SPAN_LABEL;
    return TRUE;
  }
  if (pip_scanner_at_digit(scanner) || pip_scanner_at_die(scanner)) {
    while (pip_scanner_at_digit(scanner))
      pip_scanner_advance(scanner);
    *kind = pip_scanner_at_die(scanner) ? PIP_SPAN_DICE : PIP_SPAN_NUMBER;
    if (*kind == PIP_SPAN_DICE)
      skip_dice(scanner);
    return TRUE;
  }
  if (!pip_scanner_at_name(scanner)) {
    pip_scanner_advance(scanner);
    return FALSE;
  }
  *kind = is_keyword || pip_scanner_at_keyword(scanner) ? PIP_SPAN_KEYWORD : PIP_SPAN_FUNCTION;
  pip_scanner_skip_name(scanner);
  return *kind == PIP_SPAN_KEYWORD || pip_scanner_peek(scanner) == '(';
}

static void highlight_line(PipReader *reader, const PipStepLine *line, GArray *spans) {
  PipReaderMark mark = pip_reader_mark(reader);
  PipStep *step = pip_read_line(reader, line);
  g_clear_pointer(&step, pip_step_free);
  const GArray *keywords = reader->keywords;
  PipScanner scanner = {reader->text, line->whole.start};
  for (guint next = 0; pip_scanner_peek(&scanner);) {
    int start = scanner.at;
    while (next < keywords->len && g_array_index(keywords, PipPlace, next).start < start)
      next++;
    gboolean is_keyword =
        next < keywords->len && g_array_index(keywords, PipPlace, next).start == start;
    PipSpanKind kind = PIP_SPAN_KEYWORD;
    if (take_span(&scanner, is_keyword, &kind))
      add_span(spans, kind, start, scanner.at);
  }
  if (line->comment.start >= 0)
    add_span(spans, PIP_SPAN_COMMENT, line->comment.start, line->comment.end);
  pip_reader_go_back(reader, mark);
}

GArray *pip_steps_highlight(const char *text) {
  GArray *spans = g_array_new(FALSE, FALSE, sizeof(PipTextSpan));
  if (strlen(text) > PIP_MAX_FILE_BYTES || !g_utf8_validate(text, -1, NULL))
    return spans;
  g_autoptr(PipSteps) steps = pip_steps_new_empty(text, NULL);
  g_auto(PipReader) reader = {0};
  pip_reader_init(&reader, steps, NULL);
  for (int at = 0; at < steps->length;) {
    PipStepLine line = pip_reader_cut_line(&reader, at, steps->length);
    highlight_line(&reader, &line, spans);
    at = line.whole.end;
  }
  return spans;
}
