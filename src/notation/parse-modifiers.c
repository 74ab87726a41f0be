#include <glib/gi18n.h>

#include "notation/parser.h"

typedef enum {
  STAGE_REROLL,
  STAGE_EXPLODE,
  STAGE_CLAMP,
  STAGE_SELECT,
  STAGE_COUNT,
  N_STAGES,
} Stage;

static Stage stage_of(PipModifierKind kind) {
  if (kind <= PIP_MODIFIER_REROLL_LIMITED)
    return STAGE_REROLL;
  if (kind <= PIP_MODIFIER_COMPOUND)
    return STAGE_EXPLODE;
  if (kind <= PIP_MODIFIER_MAX)
    return STAGE_CLAMP;
  return kind <= PIP_MODIFIER_DROP_LOWEST ? STAGE_SELECT : STAGE_COUNT;
}

gboolean pip_scanner_take_modifier(PipScanner *self, PipModifierKind *kind) {
  static const struct {
    const char *spelling;
    PipModifierKind kind;
  } spellings[] = {
      {"ro", PIP_MODIFIER_REROLL_ONCE},  {"rr", PIP_MODIFIER_REROLL_UNTIL},
      {"!!", PIP_MODIFIER_COMPOUND},     {"!o", PIP_MODIFIER_EXPLODE_ONCE},
      {"!", PIP_MODIFIER_EXPLODE},       {"min", PIP_MODIFIER_MIN},
      {"max", PIP_MODIFIER_MAX},         {"kh", PIP_MODIFIER_KEEP_HIGHEST},
      {"kl", PIP_MODIFIER_KEEP_LOWEST},  {"k", PIP_MODIFIER_KEEP_HIGHEST},
      {"dh", PIP_MODIFIER_DROP_HIGHEST}, {"dl", PIP_MODIFIER_DROP_LOWEST},
      {"cs", PIP_MODIFIER_SUCCESS},      {"df", PIP_MODIFIER_FAILURE},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(spellings); i++) {
    if (pip_scanner_take(self, spellings[i].spelling)) {
      *kind = spellings[i].kind;
      return TRUE;
    }
  }
  return FALSE;
}

int pip_modifier_get_stage(PipModifierKind kind) {
  return (int)stage_of(kind);
}

static gboolean at_unsigned_value(const PipScanner *scanner) {
  return pip_scanner_at_digit(scanner) || pip_scanner_peek(scanner) == '(';
}

static PipNode *parse_value(PipParser *self, PipNode *term) {
  PipScanner *scanner = &self->scanner;
  int start = scanner->at;
  gboolean negative = pip_scanner_take(scanner, "-");
  if (!negative)
    pip_scanner_take(scanner, "+");

  PipNode *value = NULL;
  if (pip_scanner_at_digit(scanner)) {
    value = pip_parser_new_node(self, PIP_NODE_NUMBER, start);
    if (!pip_scanner_take_number(scanner, &value->number, self->error))
      return NULL;
    value->number = negative ? -value->number : value->number;
    pip_parser_finish(self, value);
  } else if (pip_scanner_peek(scanner) == '(' && scanner->at == start) {
    if (!(value = pip_parse_bracketed(self)))
      return NULL;
  } else {
    pip_error_set(self->error, PIP_ERROR_SYNTAX, pip_scanner_next_place(scanner),
                  _("A whole number or a formula in brackets should come here, without a space, "
                    "as in cs>=5 or cs>=(target)"));
    return NULL;
  }
  if (pip_node_mentions_dice(value)) {
    pip_error_set(self->error, PIP_ERROR_SYNTAX, value->place,
                  _("Dice cannot stand here. Roll them first, as in “let n = d6 in …”"));
    return NULL;
  }
  pip_node_add(term, value);
  return value;
}

/* "Not equal" is no condition: it always compares the total. */
static gboolean take_operator(PipScanner *scanner, PipOp *op) {
  PipScanner ahead = *scanner;
  PipOp found = PIP_OP_EQUAL;
  if (!pip_scanner_take_comparison(&ahead, &found) || found == PIP_OP_NOT_EQUAL)
    return FALSE;
  *op = found;
  *scanner = ahead;
  return TRUE;
}

/* Only dots make a range here, since a dash subtracts. */
static gboolean parse_range_end(PipParser *self, PipNode *term, PipModifier *modifier) {
  PipScanner *scanner = &self->scanner;
  if (modifier->op != PIP_OP_EQUAL || pip_scanner_peek(scanner) == '-' ||
      !pip_scanner_take_range_mark(scanner))
    return TRUE;
  const PipNode *first = modifier->value, *last = modifier->last = parse_value(self, term);
  if (last && first->kind == PIP_NODE_NUMBER && last->kind == PIP_NODE_NUMBER &&
      last->number < first->number)
    return pip_error_set(self->error, PIP_ERROR_SYNTAX,
                         (PipPlace){first->place.start, last->place.end},
                         _("A range of faces goes from the lower to the higher"));
  return last != NULL;
}

static gboolean parse_operand(PipParser *self, PipNode *term, PipModifier *modifier) {
  PipScanner *scanner = &self->scanner;
  Stage stage = stage_of(modifier->kind);
  gboolean takes_faces = stage != STAGE_CLAMP && stage != STAGE_SELECT;
  gboolean has_operator = takes_faces && take_operator(scanner, &modifier->op);
  if ((stage == STAGE_EXPLODE || stage == STAGE_SELECT) && !has_operator &&
      !at_unsigned_value(scanner))
    return TRUE;
  if (!(modifier->value = parse_value(self, term)))
    return FALSE;

  if (modifier->kind != PIP_MODIFIER_REROLL_ONCE || has_operator ||
      g_str_has_prefix(scanner->text + scanner->at, "==") || !take_operator(scanner, &modifier->op))
    return !takes_faces || parse_range_end(self, term, modifier);
  modifier->kind = PIP_MODIFIER_REROLL_LIMITED;
  modifier->limit = modifier->value;
  modifier->value = parse_value(self, term);
  return modifier->value && parse_range_end(self, term, modifier);
}

static gboolean fail_at(PipParser *self, const PipModifier *modifier, const char *message) {
  return pip_error_set(self->error, PIP_ERROR_SYNTAX, modifier->place, "%s", message);
}

static gboolean check_company(PipParser *self, const PipDiceTerm *term) {
  const PipModifier *earlier[N_STAGES] = {NULL};
  gboolean counts_successes = FALSE;
  for (guint i = 0; i < term->modifiers->len; i++) {
    const PipModifier *modifier = pip_term_modifier(term, i);
    Stage stage = stage_of(modifier->kind);
    const PipModifier *reroll = earlier[STAGE_REROLL];
    if (term->n_members && stage < STAGE_SELECT)
      return fail_at(self, modifier,
                     _("A group takes only keep, drop and count modifiers. Put this one on its "
                       "members"));
    if (stage <= STAGE_EXPLODE &&
        ((reroll && reroll->limit) || (modifier->limit && (reroll || earlier[STAGE_EXPLODE]))))
      return fail_at(
          self, modifier,
          _("A limited reroll does not go together with another reroll or an explosion"));
    if (stage == STAGE_REROLL && reroll && reroll->kind != modifier->kind)
      return fail_at(self, modifier, _("“ro” and “rr” cannot be used on the same dice"));
    if (stage == STAGE_EXPLODE && earlier[STAGE_EXPLODE])
      return fail_at(self, modifier,
                     _("Dice take only one explosion. For several faces, write a comparison, as "
                       "in d10!>=9"));
    counts_successes |= modifier->kind == PIP_MODIFIER_SUCCESS;
    earlier[stage] = modifier;
  }
  return counts_successes || !earlier[STAGE_COUNT] ||
         fail_at(self, earlier[STAGE_COUNT],
                 _("“df” takes away from a count, so it needs a “cs” before it, as in "
                   "5d10cs>=6df1"));
}

static gboolean is_in_order(const PipDiceTerm *term) {
  Stage reached = STAGE_REROLL;
  for (guint i = 0; i < term->modifiers->len; i++) {
    PipModifierKind kind = pip_term_modifier(term, i)->kind;
    if (stage_of(kind) < reached || (kind == PIP_MODIFIER_FAILURE && reached < STAGE_COUNT))
      return FALSE;
    reached = stage_of(kind);
  }
  return TRUE;
}

static gboolean fail_order(PipParser *self, const PipNode *node) {
  return pip_error_set(self->error, PIP_ERROR_SYNTAX,
                       (PipPlace){pip_term_modifier(node->term, 0)->place.start, node->place.end},
                       _("Modifiers go in the order reroll, explode, clamp, keep or drop, count"));
}

static gboolean fail_unknown(PipParser *self) {
  PipScanner ahead = self->scanner;
  while (pip_scanner_at_name(&ahead))
    pip_scanner_advance(&ahead);
  PipPlace letters = {self->scanner.at, ahead.at};
  g_autofree char *written = pip_scanner_slice(&ahead, letters);
  return pip_error_set(self->error, PIP_ERROR_SYNTAX, letters,
                       _("There is no modifier “%s”. The modifiers are: %s"), written,
                       "ro, rr, !, !o, !!, min, max, kh, kl, dh, dl, cs, df");
}

gboolean pip_parse_modifiers(PipParser *self, PipNode *term) {
  PipScanner *scanner = &self->scanner;
  for (;;) {
    if (pip_scanner_peek(scanner) == '!' && pip_scanner_peek_second(scanner) == '=') {
      if (term->term->n_members)
        break;
      return pip_error_set(self->error, PIP_ERROR_SYNTAX, (PipPlace){scanner->at, scanner->at + 1},
                           _("“Not equal” needs a space before it"));
    }
    PipModifier modifier = {.place.start = scanner->at, .op = PIP_OP_EQUAL};
    if (!pip_scanner_take_modifier(scanner, &modifier.kind)) {
      if (pip_scanner_at_name(scanner))
        return fail_unknown(self);
      break;
    }
    if (!pip_parser_check_length(self) || !parse_operand(self, term, &modifier))
      return FALSE;
    modifier.place.end = pip_parser_finish(self, term)->place.end;
    g_array_append_val(term->term->modifiers, modifier);
  }
  return check_company(self, term->term) &&
         (self->takes_any_order || is_in_order(term->term) || fail_order(self, term));
}
