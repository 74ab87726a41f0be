#include <glib/gi18n.h>

#include "notation/dialect/dialect.h"
#include "notation/nearest.h"
#include "steps/reader.h"

/* A text with more faulty lines is hardly steps, and advice takes time. */
#define MAX_ADVISED_LINES 20

static int find_comment(const char *text, int start) {
  gboolean quoted = FALSE, bracketed = FALSE;
  for (int i = start; text[i]; i++) {
    if (bracketed)
      bracketed = text[i] != ']';
    else if (pip_quote_length(text + i))
      quoted = !quoted;
    else if (!quoted && text[i] == '[')
      bracketed = TRUE;
    else if (!quoted && text[i] == '#')
      return i;
  }
  return -1;
}

PipStepLine pip_reader_cut_line(PipReader *self, int start, int limit) {
  char *text = self->text;
  int end = start + (int)strcspn(text + start, "\r\n");
  int next = end + (text[end] == '\r' && text[end + 1] == '\n' ? 2 : 1);
  text[end] = '\0';
  PipStepLine line = {NULL, {start, MIN(next, limit)}, PIP_NOWHERE, .comment = PIP_NOWHERE};
  for (int i = 0; i < PIP_MAX_FORM_PARTS; i++)
    line.parts[i] = PIP_NOWHERE;
  int comment = find_comment(text, start);
  if (comment >= 0) {
    line.comment = (PipPlace){comment, end};
    text[comment] = '\0';
  }
  return line;
}

/* This comes before every other reading, so that no word is reserved. */
static gboolean at_assignment(PipReader *self) {
  PipScanner ahead = pip_parser_look_ahead(&self->parser);
  if (!pip_scanner_at_name(&ahead))
    return FALSE;
  pip_scanner_skip_name(&ahead);
  pip_scanner_skip_space(&ahead);
  return pip_scanner_take(&ahead, "=");
}

static gboolean at_part(PipReader *self, const PipFormPart *part) {
  PipScanner ahead = pip_parser_look_ahead(&self->parser);
  if (!part->word)
    return pip_quote_length(self->text + ahead.at) > 0;
  return (g_ascii_isalpha(part->word[0]) ? pip_scanner_take_word : pip_scanner_take)(&ahead,
                                                                                     part->word);
}

static gboolean check_line_ends(PipReader *self, const PipForm *form) {
  PipScanner ahead = pip_parser_look_ahead(&self->parser);
  if (!pip_scanner_peek(&ahead))
    return TRUE;
  PipPlace next = pip_scanner_next_place(&ahead);
  const PipNode *last = self->step->formula ? self->step->formula : self->step->pieces.where;
  gboolean is_then = form->kind == PIP_STEP_IF && pip_scanner_take_word(&ahead, "then");
  if (!is_then &&
      ((last && last->place.end == self->parser.scanner.at) || pip_scanner_peek(&ahead) == '['))
    return pip_fail_unexpected(&self->parser);
  g_autofree char *written = pip_reader_slice(self, next);
  return pip_reader_fail(self, next, _("“%s” cannot stand here. This line is written like “%s”"),
                         written, form->example);
}

static gboolean read_form(PipReader *self, const PipForm *form) {
  PipStepLine *line = self->step->line;
  line->form = form;
  self->step->kind = form->kind;
  for (int i = 0; form->parts[i].blank; i++) {
    const PipFormPart *part = &form->parts[i];
    if (part->n_optional && !at_part(self, part)) {
      i += part->n_optional - 1;
      continue;
    }
    int start = pip_parser_look_ahead(&self->parser).at;
    if (!pip_read_blank(self, part))
      return FALSE;
    line->parts[i] = (PipPlace){start, self->parser.scanner.at};
  }
  self->step->place.end = self->parser.scanner.at;
  return check_line_ends(self, form);
}

/* Starts the step afresh. */
static gboolean try_form(PipReader *self, const PipStepLine *line, const PipForm *form, int start) {
  g_clear_pointer(&self->step, pip_step_free);
  pip_piece_kind_clear(&self->kind);
  self->input = (PipStepsInput){0};
  self->step = pip_step_new();
  self->step->line = g_memdup2(line, sizeof *line);
  self->step->place = (PipPlace){start, start};
  self->step->by_opponent = line->opponent.start >= 0;
  return !form || read_form(self, form);
}

static gboolean fail_unknown_step(PipReader *self) {
  if (!pip_scanner_at_name(&self->parser.scanner) || pip_scanner_at_die(&self->parser.scanner))
    return pip_fail_expected(&self->parser, _("A step should come here, such as “roll 3d6 as pool” "
                                              "or “result damage = 2d6 + 3”"));
  gsize n_forms = 0;
  const PipForm *forms = pip_forms_get(&n_forms);
  g_autoptr(GPtrArray) words = g_ptr_array_new();
  g_ptr_array_add(words, (char *)"opponent");
  for (gsize i = 0; i < n_forms; i++)
    if (forms[i].parts[0].word)
      g_ptr_array_add(words, (char *)forms[i].parts[0].word);
  PipPlace word = pip_scanner_next_place(&self->parser.scanner);
  g_autofree char *written = pip_reader_slice(self, word);
  pip_reader_fail(self, word, _("No step starts with “%s”"), written);
  return pip_error_suggest(self->parser.error, word, written, words);
}

/* Where no form fits, the one that got furthest says what is wrong. */
static gboolean read_step(PipReader *self, const PipStepLine *line, int start) {
  gsize n_forms = 0;
  const PipForm *forms = pip_forms_get(&n_forms), *furthest = NULL;
  gboolean assigns = at_assignment(self);
  PipReaderMark mark = pip_reader_mark(self);
  GError **error = g_steal_pointer(&self->parser.error);
  gboolean fits = FALSE;
  int reached = -1;
  for (const PipForm *form = forms; !fits && form < forms + n_forms; form++) {
    if (form->parts[0].word ? assigns || !at_part(self, &form->parts[0]) : !assigns)
      continue;
    fits = try_form(self, line, form, start);
    if (fits)
      break;
    if (self->parser.scanner.at > reached) {
      reached = self->parser.scanner.at;
      furthest = form;
    }
    pip_reader_go_back(self, mark);
  }
  self->parser.error = error;
  return fits || (furthest ? try_form(self, line, furthest, start) : fail_unknown_step(self));
}

static PipStep *read_line(PipReader *self, PipStepLine line) {
  g_array_set_size(self->keywords, 0);
  self->parser.scanner.at = line.whole.start;
  gboolean is_remark = !pip_reader_peek(self);
  int start = self->parser.scanner.at;
  if (!at_assignment(self) && pip_reader_accept(self, "opponent")) {
    line.opponent = (PipPlace){start, self->parser.scanner.at};
    pip_reader_peek(self);
  }
  gboolean ok = is_remark ? try_form(self, &line, NULL, start) : read_step(self, &line, start);
  g_autoptr(PipStep) step = g_steal_pointer(&self->step);
  return ok ? g_steal_pointer(&step) : NULL;
}

static gboolean reads_alone(const char *text, gconstpointer data) {
  g_autoptr(PipSteps) steps = pip_steps_new_empty(text, NULL);
  g_auto(PipReader) reader = {0};
  pip_reader_init(&reader, steps, NULL);
  g_autoptr(PipStep) step = read_line(&reader, pip_reader_cut_line(&reader, 0, steps->length));
  return step != NULL;
}

PipStep *pip_read_line(PipReader *self, const PipStepLine *line) {
  PipStep *step = read_line(self, *line);
  if (!step && self->parser.error && self->n_advised++ < MAX_ADVISED_LINES)
    pip_dialect_advise(self->text + line->whole.start, line->whole.start, &(PipJudge){reads_alone},
                       self->parser.error);
  return step;
}
