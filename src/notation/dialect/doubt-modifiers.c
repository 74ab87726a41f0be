/* Modifiers that their author may have meant otherwise. */

#include "notation/dialect/rule.h"
#include "notation/scanner.h"

/* On a die of this size, other tools mark critical hits. */
#define SMALLEST_HIGHLIGHTED_DIE 20

static gboolean is_number(const PipNode *node) {
  return node && node->kind == PIP_NODE_NUMBER;
}

/* Whether some face lies between two numbers. FALSE where the faces are not known. */
static gboolean has_face_in(const PipDiceTerm *term, gint64 low, gint64 high) {
  if (term->sides)
    return is_number(term->sides) && low <= term->sides->number && high >= 1;
  for (guint i = 0; term->faces && i < term->faces->len; i++) {
    PipFaceRange range = g_array_index(term->faces, PipFaceRange, i);
    if (low <= range.last && high >= range.first)
      return TRUE;
  }
  return FALSE;
}

static gboolean knows_faces(const PipDiceTerm *term) {
  return has_face_in(term, G_MININT64, G_MAXINT64);
}

gboolean pip_term_has_face(const PipDiceTerm *self, gint64 face) {
  return has_face_in(self, face, face);
}

static gboolean changes_faces(const PipDiceTerm *term) {
  for (guint i = 0; i < term->modifiers->len; i++)
    if (pip_term_modifier(term, i)->kind >= PIP_MODIFIER_COMPOUND &&
        pip_term_modifier(term, i)->kind <= PIP_MODIFIER_MAX)
      return TRUE;
  return FALSE;
}

static gboolean has_condition(const PipModifier *modifier) {
  return modifier->value &&
         (modifier->kind <= PIP_MODIFIER_COMPOUND || modifier->kind >= PIP_MODIFIER_SUCCESS);
}

gboolean pip_modifier_may_apply(const PipModifier *self, const PipDiceTerm *term) {
  if (!has_condition(self) || !is_number(self->value) || (self->last && !is_number(self->last)) ||
      !knows_faces(term) || (self->kind >= PIP_MODIFIER_SUCCESS && changes_faces(term)))
    return TRUE;
  gint64 low = self->value->number, high = self->last ? self->last->number : low;
  return has_face_in(
      term, self->op == PIP_OP_LESS || self->op == PIP_OP_LESS_EQUAL ? G_MININT64 : low,
      self->op == PIP_OP_GREATER || self->op == PIP_OP_GREATER_EQUAL ? G_MAXINT64 : high);
}

static gboolean selects_by_number(const PipModifier *modifier) {
  return modifier->kind >= PIP_MODIFIER_KEEP_HIGHEST &&
         modifier->kind <= PIP_MODIFIER_DROP_LOWEST &&
         (!modifier->value || is_number(modifier->value));
}

static gint64 count_selected(const PipModifier *modifier) {
  return modifier->value ? modifier->value->number : 1;
}

/* The most dice that are left before a modifier, or at the end for NULL. Explosions add none. */
static gint64 count_kept(const PipDiceTerm *term, const PipModifier *end) {
  gint64 kept = term->n_members          ? (gint64)term->n_members
                : !term->count           ? 1
                : is_number(term->count) ? term->count->number
                                         : PIP_MAX_DICE;
  for (guint i = 0; i < term->modifiers->len && pip_term_modifier(term, i) != end; i++) {
    const PipModifier *modifier = pip_term_modifier(term, i);
    if (!selects_by_number(modifier))
      continue;
    gint64 count = CLAMP(count_selected(modifier), 0, MAX(kept, 0));
    kept = modifier->kind <= PIP_MODIFIER_KEEP_LOWEST ? count : kept - count;
  }
  return kept;
}

gboolean pip_term_keeps_several(const PipDiceTerm *self) {
  return count_kept(self, NULL) > 1;
}

gboolean pip_modifier_selects_all(const PipModifier *self, const PipDiceTerm *term) {
  for (const PipModifier *earlier = pip_term_modifier(term, 0); earlier < self; earlier++)
    if (earlier->kind == PIP_MODIFIER_EXPLODE || earlier->kind == PIP_MODIFIER_EXPLODE_ONCE)
      return FALSE;
  return selects_by_number(self) && count_selected(self) >= count_kept(term, self);
}

static gboolean is_last(const PipDoubt *self) {
  return self->modifier->place.end == self->node->place.end;
}

/* Where the comparison of its condition starts, or else the value. */
static int find_condition(const PipDoubt *self) {
  const PipModifier *modifier = self->modifier;
  PipScanner scanner = {self->formula->text,
                        modifier->limit ? modifier->limit->place.end : modifier->place.start};
  while (pip_scanner_at_name(&scanner) || pip_scanner_peek(&scanner) == '!' ||
         (modifier->limit && strchr(" )", (int)MIN(pip_scanner_peek(&scanner), 127)) &&
          pip_scanner_peek(&scanner)))
    pip_scanner_advance(&scanner);
  return scanner.at;
}

static PipPlace find_comparison(const PipDoubt *self) {
  PipScanner scanner = {self->formula->text, find_condition(self)};
  PipOp op = PIP_OP_EQUAL;
  int start = scanner.at;
  pip_scanner_take_comparison(&scanner, &op);
  return (PipPlace){start, scanner.at};
}

/* d20ro+4 */
gboolean pip_doubt_signed_face(PipDoubt *self) {
  const PipModifier *modifier = self->modifier;
  if (modifier->kind > PIP_MODIFIER_REROLL_UNTIL || !is_number(modifier->value) || modifier->last ||
      modifier->value->place.start != find_condition(self))
    return FALSE;
  int at = modifier->value->place.start;
  gunichar sign = pip_scanner_peek(&(PipScanner){self->formula->text, at});
  if (sign != '+' && (sign != '-' || pip_modifier_may_apply(modifier, self->node->term)))
    return FALSE;
  pip_doubt_offer(self, (PipPlace){at, at}, "1");
  return TRUE;
}

/* d8ro2-5 */
gboolean pip_doubt_dashed_range(PipDoubt *self) {
  const PipModifier *modifier = self->modifier;
  PipScanner scanner = {self->formula->text, modifier->place.end};
  if (!has_condition(modifier) || modifier->op != PIP_OP_EQUAL || modifier->last ||
      !is_number(modifier->value) || !pip_scanner_take(&scanner, "-"))
    return FALSE;
  PipPlace dash = {modifier->place.end, scanner.at};
  gint64 last = 0;
  if (!pip_scanner_at_digit(&scanner) || !pip_scanner_take_number(&scanner, &last, NULL) ||
      pip_scanner_at_name(&scanner) || last <= modifier->value->number ||
      !pip_term_has_face(self->node->term, last))
    return FALSE;
  self->note->place.end = scanner.at;
  pip_doubt_offer(self, dash, "..");
  pip_doubt_offer(self, dash, " - ");
  return TRUE;
}

static gboolean counts_a_pool(const PipFormula *formula) {
  for (guint i = 0; i < formula->nodes->len; i++) {
    const PipNode *other = formula->nodes->pdata[i];
    if (other->term && pip_term_is_count(other->term) && pip_term_keeps_several(other->term))
      return TRUE;
  }
  return FALSE;
}

/* 1d20cs20+3 */
gboolean pip_doubt_highlight(PipDoubt *self) {
  const PipModifier *modifier = self->modifier;
  const PipDiceTerm *term = self->node->term;
  if (modifier->kind != PIP_MODIFIER_SUCCESS || pip_term_keeps_several(term) ||
      !is_number(term->sides))
    return FALSE;
  PipScanner after = {self->formula->text, self->node->place.end};
  pip_scanner_skip_space(&after);
  gboolean has_bonus = pip_scanner_take(&after, "+") || pip_scanner_take(&after, "-");
  pip_scanner_skip_space(&after);
  g_autofree char *next = pip_scanner_slice(&after, pip_scanner_next_place(&after));
  has_bonus &= strstr(next, "cs") == NULL;
  gboolean is_large = term->sides->number >= SMALLEST_HIGHLIGHTED_DIE;
  gboolean is_roll20 =
      modifier->op != PIP_OP_GREATER_EQUAL && modifier->op != PIP_OP_LESS_EQUAL && !modifier->last;
  if (has_bonus + is_large + is_roll20 < 2 || counts_a_pool(self->formula))
    return FALSE;
  self->note->place.end = self->node->place.end;
  pip_doubt_offer(self, self->note->place, "%s", "");
  return TRUE;
}

/* 2d6!>=11, 3d6!!>=8, 2d6cs>=7 */
gboolean pip_doubt_missing_face(PipDoubt *self) {
  const PipModifier *modifier = self->modifier;
  if (pip_modifier_may_apply(modifier, self->node->term))
    return FALSE;
  PipPlace comparison = find_comparison(self);
  PipPlace condition = {comparison.start, modifier->place.end};
  gboolean explodes =
      modifier->kind >= PIP_MODIFIER_EXPLODE && modifier->kind <= PIP_MODIFIER_COMPOUND;
  const char *sign = modifier->op == PIP_OP_EQUAL ? "=="
                     : modifier->op == PIP_OP_GREATER || modifier->op == PIP_OP_GREATER_EQUAL
                         ? ">="
                         : "<=";
  if (modifier->kind == PIP_MODIFIER_COMPOUND && pip_term_keeps_several(self->node->term))
    pip_doubt_offer(self, comparison, "cs%s", modifier->op == PIP_OP_EQUAL ? "" : sign);
  if ((explodes || modifier->kind == PIP_MODIFIER_SUCCESS) && is_last(self) && !modifier->last)
    pip_doubt_offer(self, explodes ? condition : modifier->place, " %s %.*s", sign,
                    PIP_DOUBTED(self, comparison.end, condition.end));
  if (!self->note->fixes->len)
    pip_doubt_offer(self, explodes ? condition : modifier->place, "%s", "");
  return TRUE;
}

/* 2d6max8, 2d6min7 */
gboolean pip_doubt_idle_clamp(PipDoubt *self) {
  const PipModifier *modifier = self->modifier;
  const PipDiceTerm *term = self->node->term;
  if ((modifier->kind != PIP_MODIFIER_MIN && modifier->kind != PIP_MODIFIER_MAX) ||
      !is_number(modifier->value) || !knows_faces(term))
    return FALSE;
  for (const PipModifier *earlier = pip_term_modifier(term, 0); earlier < modifier; earlier++)
    if (earlier->kind >= PIP_MODIFIER_COMPOUND)
      return FALSE;
  gint64 bound = modifier->value->number;
  gboolean is_min = modifier->kind == PIP_MODIFIER_MIN;
  gboolean has_lower = has_face_in(term, G_MININT64, bound - 1);
  gboolean has_higher = bound < G_MAXINT64 && has_face_in(term, bound + 1, G_MAXINT64);
  if (is_min ? has_lower && (has_higher || pip_term_has_face(term, bound)) : has_higher)
    return FALSE;
  if (is_last(self))
    pip_doubt_offer(self, self->node->place, "%s(%.*s, %" G_GINT64_FORMAT ")",
                    is_min ? "max" : "min",
                    PIP_DOUBTED(self, self->node->place.start, modifier->place.start), bound);
  return TRUE;
}

/* d20kh */
gboolean pip_doubt_idle_selection(PipDoubt *self) {
  const PipDiceTerm *term = self->node->term;
  if (count_kept(term, pip_term_modifier(term, 0)) != 1 ||
      !pip_modifier_selects_all(self->modifier, term))
    return FALSE;
  int start = self->node->place.start;
  if (!term->n_members && count_selected(self->modifier) == 1 &&
      (!term->count || term->count->place.start == start))
    pip_doubt_offer(self, (PipPlace){start, term->count ? term->count->place.end : start}, "2");
  pip_doubt_offer(self, self->modifier->place, "%s", "");
  return TRUE;
}

/* 3d6ro1>=5 */
gboolean pip_doubt_limited_reroll(PipDoubt *self) {
  const PipModifier *modifier = self->modifier;
  if (!modifier->limit || (modifier->op != PIP_OP_GREATER && modifier->op != PIP_OP_GREATER_EQUAL))
    return FALSE;
  pip_doubt_offer(self, find_comparison(self), "cs>=");
  return TRUE;
}

/* 2d6ro<2 */
gboolean pip_doubt_strict_condition(PipDoubt *self) {
  PipOp op = self->modifier->op;
  if (op != PIP_OP_LESS && op != PIP_OP_GREATER)
    return FALSE;
  pip_doubt_offer(self, find_comparison(self), "%s", op == PIP_OP_LESS ? "<=" : ">=");
  return TRUE;
}
