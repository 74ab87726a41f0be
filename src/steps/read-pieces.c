#include <glib/gi18n.h>

#include "steps/reader.h"

static gboolean take_next_word(PipScanner *scanner, const char *word) {
  pip_scanner_skip_space(scanner);
  return pip_scanner_take_word(scanner, word);
}

/* Whether the pieces could end after the name that comes next, which is then their hand. */
static gboolean at_last_name(PipScanner ahead, const char *next_word) {
  pip_scanner_skip_space(&ahead);
  pip_scanner_skip_name(&ahead);
  pip_scanner_skip_space(&ahead);
  return !pip_scanner_peek(&ahead) || pip_scanner_peek(&ahead) == ',' ||
         take_next_word(&ahead, "where") || (next_word && take_next_word(&ahead, next_word));
}

/* Up to and with “of”. Where no pick comes, it takes nothing. */
static gboolean read_pick(PipReader *self, const char *next_word) {
  PipPieces *pieces = &self->step->pieces;
  if (pip_reader_accept(self, "highest"))
    pieces->pick = PIP_PICK_HIGHEST;
  else if (pip_reader_accept(self, "lowest"))
    pieces->pick = PIP_PICK_LOWEST;
  else if (pip_reader_accept(self, "any"))
    pieces->pick = PIP_PICK_ANY;
  else if (pip_reader_accept(self, "up"))
    pieces->pick = PIP_PICK_UP_TO;
  else
    return TRUE;
  if (pieces->pick == PIP_PICK_UP_TO && !pip_reader_expect(self, "to"))
    return FALSE;

  /* A number may be called “of” too. */
  PipScanner ahead = self->parser.scanner;
  gboolean has_count = pieces->pick == PIP_PICK_UP_TO || !take_next_word(&ahead, "of") ||
                       (!at_last_name(ahead, next_word) && take_next_word(&ahead, "of"));
  if (has_count && !(pieces->count = pip_reader_take_formula(self, pip_parse_sum, PIP_WHEN_STEP)))
    return FALSE;
  if (has_count && pieces->pick == PIP_PICK_ANY)
    pieces->pick = PIP_PICK_ANY_N;
  return pip_reader_expect(self, "of");
}

gboolean pip_read_pieces(PipReader *self, const char *next_word) {
  PipPieces *pieces = &self->step->pieces;
  PipReaderMark mark = pip_reader_mark(self);
  if (at_last_name(self->parser.scanner, next_word)) {
    /* In “move up to kept”, the hand is called “up”. */
    GError **error = g_steal_pointer(&self->parser.error);
    if (!read_pick(self, next_word)) {
      pip_reader_go_back(self, mark);
      *pieces = (PipPieces){.pick = PIP_PICK_ALL};
    }
    self->parser.error = error;
  } else if (!read_pick(self, next_word)) {
    return FALSE;
  }
  if (!pip_reader_take_hand(self, PIP_USE_NEEDS_HAND, &pieces->hand))
    return FALSE;
  if (pip_reader_accept(self, "where") &&
      !(pieces->where = pip_reader_take_formula(self, pip_parse_for_piece, PIP_WHEN_PIECE)))
    return FALSE;
  pieces->smaller_first = pip_reader_accept(self, ",");
  return !pieces->smaller_first ||
         (pip_reader_expect(self, "smaller") && pip_reader_expect(self, "dice") &&
          pip_reader_expect(self, "first"));
}

static gboolean at_count(PipReader *self) {
  return pip_reader_peek(self) == '(' || pip_scanner_at_digit(&self->parser.scanner);
}

/* “roll n red as pool” */
static gboolean check_count_is_bracketed(PipReader *self, PipPlace name) {
  PipScanner ahead = pip_parser_look_ahead(&self->parser), after = ahead;
  pip_scanner_skip_name(&after);
  pip_scanner_skip_space(&after);
  if (!pip_scanner_at_name(&ahead) || take_next_word(&ahead, "as") ||
      take_next_word(&ahead, "into") || !pip_scanner_peek(&after))
    return TRUE;
  gboolean is_plain = pip_scanner_at_die(&ahead);
  if (!is_plain && pip_scanner_peek(&after) != ',' && !take_next_word(&after, "as") &&
      !take_next_word(&after, "into"))
    return TRUE;
  g_autofree char *written = pip_reader_slice(self, name);
  g_autofree char *offer = g_strdup_printf(is_plain ? "(%s)" : "(%s) ", written);
  pip_reader_fail(self, name, _("A name for the number of dice goes in brackets, as in (n)d6"));
  pip_error_add_fix(self->parser.error, (PipPlace){name.start, ahead.at}, offer);
  return FALSE;
}

static gboolean check_term(PipReader *self, const PipNode *node) {
  for (guint i = 0; i < node->term->modifiers->len; i++) {
    const PipModifier *modifier = pip_term_modifier(node->term, i);
    if (modifier->kind == PIP_MODIFIER_SUCCESS)
      return pip_reader_fail(self, (PipPlace){modifier->place.start, node->place.end},
                             _("A hand holds dice, not a count of them. Count on a later line, as "
                               "in “hits = count(pool >= 5)”"));
  }
  return TRUE;
}

static gboolean read_part(PipReader *self, PipRollPart *part) {
  PipScanner *scanner = &self->parser.scanner;
  int start = pip_parser_look_ahead(&self->parser).at;
  if (at_count(self) || pip_scanner_peek(scanner) == '{' || pip_scanner_at_die(scanner)) {
    PipNode *node = pip_reader_take_formula(self, pip_parse_primary, PIP_WHEN_STEP);
    if (!node)
      return FALSE;
    /* In “(d4) red”, the dice are the count. */
    PipScanner ahead = pip_parser_look_ahead(&self->parser);
    if (node->kind == PIP_NODE_TERM && node->place.start == start) {
      part->term = node;
      return check_term(self, node);
    }
    if (pip_scanner_at_die(&ahead))
      return pip_fail_unexpected(&self->parser);
    part->count = node;
  }
  const char *message = _("Dice should come here, such as 3d6 or the name of a die");
  if (take_next_word(&(PipScanner){scanner->text, scanner->at}, "as")) {
    PipScanner after = pip_parser_look_ahead(&self->parser);
    pip_scanner_skip_name(&after);
    pip_scanner_skip_space(&after);
    if (pip_scanner_at_name(&after) && at_last_name(after, NULL))
      return pip_fail_expected(&self->parser, message);
  }
  return pip_reader_take_name(self, message, &part->name) &&
         (part->count || check_count_is_bracketed(self, part->name));
}

gboolean pip_read_dice(PipReader *self) {
  self->step->parts = g_array_new(FALSE, FALSE, sizeof(PipRollPart));
  do {
    PipRollPart part = {.kind = -1, .name = PIP_NOWHERE};
    if (!read_part(self, &part))
      return FALSE;
    g_array_append_val(self->step->parts, part);
  } while (pip_reader_accept(self, ","));
  PipScanner ahead = pip_parser_look_ahead(&self->parser);
  gunichar next = pip_scanner_peek(&ahead);
  if (next == '+' || next == '-')
    return pip_fail_expected(&self->parser,
                             _("A hand holds only dice, with commas between them. Add to its total "
                               "on a later line, as in “total = pool + 3”"));
  return TRUE;
}
