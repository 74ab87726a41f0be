#include <glib/gi18n.h>

#include "notation/parser.h"

#define MAX_WEIGHTED_SIDES 1000000000

gboolean pip_scanner_at_die(const PipScanner *self) {
  PipScanner ahead = *self;
  if (!pip_scanner_take(&ahead, "d"))
    return FALSE;
  gunichar next = pip_scanner_peek(&ahead);
  if (pip_scanner_at_digit(&ahead) || next == '%' || next == '{' || next == '(')
    return TRUE;
  /* dF and dFkh2 are dice, but dfoo is a name. */
  if (!pip_scanner_take(&ahead, "f"))
    return FALSE;
  PipModifierKind kind = PIP_MODIFIER_MIN;
  while (pip_scanner_at_name(&ahead))
    if (!pip_scanner_take_modifier(&ahead, &kind))
      return FALSE;
  return TRUE;
}

static gboolean parse_face(PipParser *self, gint64 *face) {
  gboolean negative = pip_parser_accept(self, "-");
  if (!negative)
    pip_parser_accept(self, "+");
  pip_scanner_skip_space(&self->scanner);
  if (!pip_scanner_at_digit(&self->scanner))
    return pip_fail_expected(self,
                             _("A face should come here: a whole number, as in d{0, 1, 3..5}"));
  if (!pip_scanner_take_number(&self->scanner, face, self->error))
    return FALSE;
  *face = negative ? -*face : *face;
  return TRUE;
}

static gboolean parse_weight(PipParser *self, gint64 *times) {
  pip_scanner_skip_space(&self->scanner);
  return pip_scanner_at_digit(&self->scanner)
             ? pip_scanner_take_number(&self->scanner, times, self->error)
             : pip_fail_expected(self, _("The number of sides with this face should come here, as "
                                         "in d{1:3, 2:5}"));
}

static gboolean parse_faces(PipParser *self, GArray *faces) {
  int bracket = self->scanner.at;
  pip_scanner_advance(&self->scanner);
  double n_faces = 0, n_sides = 0;
  do {
    pip_scanner_skip_space(&self->scanner);
    int start = self->scanner.at;
    PipFaceRange range = {.times = 1};
    if (!parse_face(self, &range.first))
      return FALSE;
    range.last = range.first;
    if (pip_parser_accept(self, "..") && !parse_face(self, &range.last))
      return FALSE;
    if (pip_parser_accept(self, ":") && !parse_weight(self, &range.times))
      return FALSE;
    PipPlace place = {start, self->scanner.at};
    if (range.last < range.first)
      return pip_error_set(self->error, PIP_ERROR_SYNTAX, place,
                           _("A range of faces goes from the lower to the higher"));
    double width = (double)((guint64)range.last - (guint64)range.first) + 1;
    n_faces += width;
    n_sides += width * (double)range.times;
    if (!pip_check_outcomes(n_faces, self->error)) {
      pip_error_locate(self->error, place);
      return FALSE;
    }
    if (n_sides > MAX_WEIGHTED_SIDES)
      return pip_error_set(self->error, PIP_ERROR_SIZE_LIMIT, place,
                           _("The weights add up to more than the limit of %d"),
                           MAX_WEIGHTED_SIDES);
    if (range.times)
      g_array_append_val(faces, range);
  } while (pip_parser_accept(self, ","));
  return pip_parser_close(self, bracket) &&
         (faces->len ||
          pip_error_set(self->error, PIP_ERROR_SYNTAX, (PipPlace){bracket, self->scanner.at},
                        _("A die needs at least 1 side")));
}

static gboolean parse_sides(PipParser *self, PipDiceTerm *term) {
  gunichar next = pip_scanner_peek(&self->scanner);
  if (next == '(') {
    term->sides = pip_parse_bracketed(self);
    return term->sides != NULL;
  }
  if (next == '{' || next == 'f') {
    term->faces = g_array_new(FALSE, FALSE, sizeof(PipFaceRange));
    term->fate = pip_scanner_take(&self->scanner, "f");
    if (!term->fate)
      return parse_faces(self, term->faces);
    g_array_append_vals(term->faces, &(PipFaceRange){-1, 1, 1}, 1);
    return TRUE;
  }
  term->sides = pip_parser_new_node(self, PIP_NODE_NUMBER, self->scanner.at);
  if (pip_scanner_take(&self->scanner, "%"))
    term->sides->number = 100;
  else if (!pip_scanner_at_digit(&self->scanner))
    return pip_error_set(self->error, PIP_ERROR_SYNTAX, pip_scanner_next_place(&self->scanner),
                         _("The number of sides should follow the d, as in 2d6 or 2d(sides)"));
  else if (!pip_scanner_take_number(&self->scanner, &term->sides->number, self->error))
    return FALSE;
  pip_parser_finish(self, term->sides);
  return TRUE;
}

PipNode *pip_parse_dice(PipParser *self, PipNode *count, int start) {
  PipNode *node = pip_parser_new_node(self, PIP_NODE_TERM, start);
  pip_scanner_advance(&self->scanner);
  if (!parse_sides(self, node->term))
    return NULL;
  node->term->count = count;
  if (count)
    pip_node_add(node, count);
  if (node->term->sides)
    pip_node_add(node, node->term->sides);
  return pip_parse_modifiers(self, pip_parser_finish(self, node)) ? node : NULL;
}

PipNode *pip_parse_group(PipParser *self) {
  PipNode *node = pip_parser_new_node(self, PIP_NODE_TERM, self->scanner.at);
  if (!pip_parser_descend(self))
    return NULL;
  pip_scanner_advance(&self->scanner);
  do {
    PipNode *member = pip_parse_expression(self);
    if (!member)
      return NULL;
    pip_node_add(node, member);
  } while (pip_parser_accept(self, ","));
  self->depth--;
  node->term->n_members = node->n_children;
  if (!pip_parser_close(self, node->place.start) ||
      !pip_parse_modifiers(self, pip_parser_finish(self, node)))
    return NULL;
  if (node->term->n_members > 1)
    return node;
  pip_error_set(self->error, PIP_ERROR_SYNTAX, node->place,
                _("This group has one member, whose total counts as one die. Separate the dice "
                  "with commas, as in %s"),
                "{d6,d8}kh1");
  return NULL;
}
