/* Goes through a formula with the rules for notes. */

#include <glib/gi18n.h>
#include <math.h>

#include "notation/dialect/rule.h"

/* More notes than this would only repeat themselves. */
#define MAX_NOTES 20
/* Notes are wanted while somebody types. */
#define MAX_ODDS 20

typedef struct {
  const PipFormula *formula;
  const char *text; /* its own part */
  const PipJudge *judge;
  GPtrArray *notes;
  int n_odds_left;
} Reviewer;

void pip_doubt_offer(PipDoubt *self, PipPlace place, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *spelling = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  pip_remark_add_fix(self->note, place, spelling);
}

double pip_doubt_get_chance(PipDoubt *self) {
  const PipNode *node = self->node;
  if (!isnan(self->chance))
    return self->chance;
  self->chance = -1;
  if (!node->has_dice || node->n_inputs || --*self->n_odds_left < 0)
    return -1;
  g_autofree char *text =
      g_strndup(self->formula->text + node->place.start, node->place.end - node->place.start);
  g_autoptr(PipDist) odds = self->judge->odds(text, self->judge->data);
  for (gsize i = 0; odds && i < odds->length; i++)
    self->chance = MAX(self->chance, 0) + (odds->values[i] ? pip_dist_probability(odds, i) : 0);
  return self->chance;
}

static gboolean is_noted(const Reviewer *self, PipPlace place) {
  for (guint i = 0; i < self->notes->len; i++) {
    PipPlace noted = ((const PipRemark *)self->notes->pdata[i])->place;
    if (noted.start < place.end && place.start < noted.end)
      return TRUE;
  }
  return FALSE;
}

/* The place is in the written text. One note is enough for it. */
static PipRemark *add_note(Reviewer *self, const PipDialectRule *rule, PipPlace place) {
  if (self->notes->len == MAX_NOTES || is_noted(self, place))
    return NULL;
  PipRemark *note = pip_remark_new(place, "%s", _(rule->message));
  g_ptr_array_add(self->notes, note);
  return note;
}

static void offer(const Reviewer *self, PipRemark *note, const char *whole) {
  if (self->judge->runs(whole, self->judge->data))
    pip_remark_offer_text(note, self->formula->written ? self->formula->written : self->text, whole,
                          self->formula->root != NULL);
}

static void ask(Reviewer *self, const PipDialectRule *rule, PipDoubt *doubt) {
  const PipModifier *modifier = doubt->modifier;
  doubt->note->place = modifier ? modifier->place : doubt->node->place;
  g_ptr_array_set_size(doubt->note->fixes, 0);
  if (!(modifier ? rule->doubts_modifier : rule->doubts_node)(doubt))
    return;
  PipRemark *note = add_note(self, rule, pip_formula_trace(self->formula, doubt->note->place));
  for (guint i = 0; note && i < doubt->note->fixes->len; i++) {
    g_autofree char *whole = pip_fix_apply(doubt->note->fixes->pdata[i], self->text);
    offer(self, note, whole);
  }
}

static void review_node(Reviewer *self, const PipNode *node, PipRemark *scratch) {
  PipDoubt doubt = {self->formula, node, NULL, self->judge, scratch, NAN, &self->n_odds_left};
  for (int i = 0; i < pip_n_dialect_rules; i++) {
    const PipDialectRule *rule = &pip_dialect_rules[i];
    doubt.modifier = NULL;
    if (rule->doubts_node)
      ask(self, rule, &doubt);
    for (guint j = 0; rule->doubts_modifier && node->term && j < node->term->modifiers->len &&
                      self->notes->len < MAX_NOTES;
         j++) {
      doubt.modifier = pip_term_modifier(node->term, j);
      ask(self, rule, &doubt);
    }
  }
}

static void review_text(Reviewer *self) {
  g_autoptr(PipRewrite) draft = pip_rewrite_new(self->text);
  for (int i = 0; i < pip_n_dialect_rules; i++) {
    const PipDialectRule *rule = &pip_dialect_rules[i];
    PipRemark *note = NULL;
    for (int meaning = 0; rule->kind == PIP_DIALECT_NOTE && rule->pattern; meaning++) {
      PipPlace place = PIP_NOWHERE;
      g_autoptr(PipRewrite) other =
          pip_dialect_rule_apply(rule, draft, meaning, FALSE, self->judge, &place);
      if (!other ||
          (!note && !(note = add_note(self, rule, pip_formula_trace(self->formula, place)))))
        break;
      pip_rewrite_settle(&other, self->judge);
      g_autofree char *whole = pip_rewrite_slice(other, pip_rewrite_get_whole(other));
      offer(self, note, whole);
    }
  }
}

GPtrArray *pip_dialect_list_notes(const PipFormula *formula, int length, const PipJudge *judge) {
  g_autofree char *text = g_strndup(formula->text, length);
  g_autoptr(PipRemark) scratch = pip_remark_new(PIP_NOWHERE, "%s", "");
  Reviewer self = {formula, text, judge,
                   g_ptr_array_new_with_free_func((GDestroyNotify)pip_remark_free), MAX_ODDS};
  if (formula->root && pip_dialect_can_take(text))
    review_text(&self);
  for (guint i = 0; i < formula->nodes->len && self.notes->len < MAX_NOTES; i++) {
    const PipNode *node = formula->nodes->pdata[i];
    if (node->n_children + (node->term != NULL) > 0 && node->place.end <= length)
      review_node(&self, node, scratch);
  }
  return self.notes;
}
