#include <glib/gi18n.h>

#include "steps/reader.h"

static gboolean read_label(PipReader *self) {
  pip_reader_peek(self);
  int start = self->parser.scanner.at, opening = pip_quote_length(self->text + start);
  if (!opening)
    return pip_fail_expected(&self->parser,
                             _("A label in quotes should come here, such as \"Success\""));
  int end = start + opening;
  while (self->text[end] && !pip_quote_length(self->text + end))
    end++;
  if (!self->text[end])
    return pip_reader_fail(self, (PipPlace){start, end},
                           _("This label is never closed: a quotation mark is missing"));
  self->step->label = pip_reader_slice(self, (PipPlace){start + opening, end});
  self->parser.scanner.at = end + pip_quote_length(self->text + end);
  return *self->step->label || pip_reader_fail(self, (PipPlace){start, self->parser.scanner.at},
                                               _("This label is empty"));
}

static gboolean read_value(PipReader *self) {
  PipStepsInput *input = &self->input;
  input->value = pip_reader_accept(self, "yes");
  input->is_switch = input->value || pip_reader_accept(self, "no");
  if (input->is_switch)
    return TRUE;
  gunichar next = pip_reader_peek(self);
  if (next != '-' && next != '+' && !pip_scanner_at_digit(&self->parser.scanner))
    return pip_fail_expected(&self->parser, _("An input starts as a whole number, yes or no"));
  return pip_reader_take_integer(self, &input->value);
}

static gboolean read_range(PipReader *self) {
  PipStepsInput *input = &self->input;
  int start = pip_parser_look_ahead(&self->parser).at;
  if (!pip_reader_take_integer(self, &input->first) || !pip_reader_expect(self, "..") ||
      !pip_reader_take_integer(self, &input->last))
    return FALSE;
  input->has_range = TRUE;
  PipPlace place = {start, self->parser.scanner.at};
  if (input->is_switch)
    return pip_reader_fail(self, place, _("A switch is yes or no, so it takes no range"));
  if (input->last < input->first)
    return pip_reader_fail(self, place, _("A range goes from the lower number to the higher"));
  return (input->value >= input->first && input->value <= input->last) ||
         pip_reader_fail(self, pip_step_line_find_blank(self->step->line, PIP_BLANK_VALUE),
                         _("This value lies outside the input’s range"));
}

static gboolean read_number_name(PipReader *self, gboolean may_be_bare) {
  PipPlace name = PIP_NOWHERE;
  if (!pip_reader_take_name(self, _("A name for the number should come here"), &name))
    return FALSE;
  PipScanner ahead = pip_parser_look_ahead(&self->parser);
  self->step->is_bare = may_be_bare && !pip_scanner_peek(&ahead);
  if (!self->step->is_bare) {
    self->step->target = pip_reader_mention(self, PIP_USE_SETS_NUMBER, name);
    return TRUE;
  }
  self->parser.scanner.at = name.start;
  self->step->formula = pip_reader_take_formula(self, pip_parse_primary, PIP_WHEN_STEP);
  return self->step->formula != NULL;
}

static gboolean read_either(PipReader *self, const char *yes, const char *no, gboolean *which) {
  *which = pip_reader_accept(self, yes);
  if (*which || pip_reader_accept(self, no))
    return TRUE;
  g_autofree char *message =
      /* Translators: two words of the steps, then an example of a step. */
      g_strdup_printf(_("“%s” or “%s” should come here, as in “%s”"), no, yes,
                      self->step->line->form->example);
  return pip_fail_expected(&self->parser, message);
}

/* “aim for highest(pool, 2)” can only be a reading of a hand, and so lacks its direction. */
static gboolean read_direction(PipReader *self) {
  int start = pip_parser_look_ahead(&self->parser).at;
  if (!read_either(self, "highest", "lowest", &self->step->highest))
    return FALSE;
  PipScanner ahead = pip_parser_look_ahead(&self->parser);
  if (!pip_scanner_take(&ahead, "("))
    return TRUE;
  pip_scanner_skip_space(&ahead);
  pip_scanner_skip_name(&ahead);
  pip_scanner_skip_space(&ahead);
  if (!pip_scanner_take(&ahead, ",") && !pip_scanner_take_word(&ahead, "where"))
    return TRUE;
  pip_reader_fail(self, (PipPlace){start, self->parser.scanner.at},
                  _("This reads a hand. Say before it whether the aim is highest or lowest"));
  pip_error_add_fix(self->parser.error, (PipPlace){start, start}, "highest ");
  pip_error_add_fix(self->parser.error, (PipPlace){start, start}, "lowest ");
  return FALSE;
}

static gboolean read_formula(PipReader *self, PipWhen when, PipNode **node) {
  PipParseFunc parse = when == PIP_WHEN_PIECE ? pip_parse_for_piece : pip_parse_expression;
  *node = pip_reader_take_formula(self, parse, when);
  return *node != NULL;
}

static gboolean read_end_of_range(PipReader *self, PipNode **node) {
  return read_formula(self, PIP_WHEN_STEP, node) && pip_reader_refuse_dice(self, *node);
}

/* In “1–6” the dash is no minus, since nothing else could part the two ends. */
static gboolean at_range_with_dash(PipReader *self) {
  PipScanner ahead = pip_parser_look_ahead(&self->parser);
  gint64 first = 0;
  if (!pip_scanner_at_digit(&ahead) || !pip_scanner_take_number(&ahead, &first, NULL))
    return FALSE;
  pip_scanner_skip_space(&ahead);
  if (!pip_scanner_take(&ahead, "-"))
    return FALSE;
  for (gunichar next; (next = pip_scanner_peek(&ahead)); pip_scanner_advance(&ahead))
    if (next == '-' || next == U'…' || (next == '.' && pip_scanner_peek_second(&ahead) == '.'))
      return FALSE;
  return TRUE;
}

static gboolean read_lower_end(PipReader *self, PipNode **node) {
  if (!at_range_with_dash(self))
    return read_end_of_range(self, node);
  *node = pip_reader_take_formula(self, pip_parse_primary, PIP_WHEN_STEP);
  return *node != NULL;
}

gboolean pip_read_blank(PipReader *self, const PipFormPart *part) {
  PipStep *step = self->step;
  PipPlace name = PIP_NOWHERE;
  switch (part->blank) {
  case PIP_BLANK_END:
    break;
  case PIP_BLANK_WORD:
    return pip_reader_expect(self, part->word);
  case PIP_BLANK_NUMBER:
  case PIP_BLANK_RESULT:
    return read_number_name(self, part->blank == PIP_BLANK_RESULT);
  case PIP_BLANK_LABEL:
    return read_label(self);
  case PIP_BLANK_VALUE:
    return read_value(self);
  case PIP_BLANK_RANGE:
    return read_range(self);
  case PIP_BLANK_NEW_KIND:
    return pip_reader_take_name(self, _("A name for the die or deck should come here"), &name);
  case PIP_BLANK_FACES:
    return pip_read_faces(self);
  case PIP_BLANK_KIND_FORMULA:
    return read_formula(self, PIP_WHEN_START, &self->kind.formula);
  case PIP_BLANK_DECK:
    return pip_reader_take_name(self, _("The name of a deck should come here"), &name);
  case PIP_BLANK_DICE:
    return pip_read_dice(self);
  case PIP_BLANK_FACE:
    return pip_read_face(self);
  case PIP_BLANK_PLACING:
    return read_either(self, "into", "as", &step->adds);
  case PIP_BLANK_DIRECTION:
    return read_direction(self);
  case PIP_BLANK_FILLED_HAND:
    return pip_reader_take_hand(self, PIP_USE_FILLS_HAND, &step->target);
  case PIP_BLANK_OTHER_HAND:
    return pip_reader_take_hand(self, PIP_USE_NEEDS_HAND, &step->target);
  case PIP_BLANK_HAND:
    return pip_reader_take_hand(self, PIP_USE_NEEDS_HAND, &step->pieces.hand);
  case PIP_BLANK_WHERE:
    return read_formula(self, PIP_WHEN_PIECE, &step->pieces.where);
  case PIP_BLANK_PIECES:
    return pip_read_pieces(self, part[1].word);
  case PIP_BLANK_FORMULA:
  case PIP_BLANK_CONDITION:
    return read_formula(self, PIP_WHEN_STEP, &step->formula);
  case PIP_BLANK_NEW_FACE:
    return read_formula(self, PIP_WHEN_PIECE, &step->formula);
  case PIP_BLANK_LOWER:
    return read_lower_end(self, &step->formula);
  case PIP_BLANK_UPPER:
    return read_end_of_range(self, &step->upper);
  }
  g_return_val_if_reached(FALSE);
}
