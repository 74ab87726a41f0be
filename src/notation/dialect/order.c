/* Modifiers that are written in another order than the notation's. */

#include "notation/dialect/rule.h"
#include "notation/modifier-steps.h"
#include "notation/parser.h"

#define HAND "pool"

typedef enum {
  IN_ORDER,
  HARMLESS,     /* the notation's order gives the same */
  EARLY_REROLL, /* it does not, but Roll20 rerolls first wherever that is written */
  OTHER_GAME,
} Disorder;

static int rank_of(const PipDiceTerm *term, guint index) {
  PipModifierKind kind = pip_term_modifier(term, index)->kind;
  return pip_modifier_get_stage(kind) + (kind == PIP_MODIFIER_FAILURE);
}

/* A count is read last wherever it is written, and a clamp keeps the dice's order. */
static Disorder judge_order(const PipDiceTerm *term) {
  Disorder worst = IN_ORDER;
  for (guint late = 0; term && late < term->modifiers->len; late++) {
    for (guint early = 0; early < late; early++) {
      PipModifierKind kind = pip_term_modifier(term, late)->kind;
      if (rank_of(term, early) <= rank_of(term, late))
        continue;
      gboolean is_harmless =
          kind >= PIP_MODIFIER_MIN || pip_term_modifier(term, early)->kind >= PIP_MODIFIER_SUCCESS;
      Disorder found = is_harmless                           ? HARMLESS
                       : kind <= PIP_MODIFIER_REROLL_LIMITED ? EARLY_REROLL
                                                             : OTHER_GAME;
      worst = MAX(worst, found);
    }
  }
  return worst;
}

static Disorder find_worst(const PipFormula *formula, const PipNode **culprit) {
  Disorder worst = IN_ORDER;
  for (guint i = 0; formula && i < formula->nodes->len; i++) {
    const PipNode *node = formula->nodes->pdata[i];
    if (judge_order(node->term) > worst) {
      worst = judge_order(node->term);
      *culprit = node;
    }
  }
  return worst;
}

/* Each term keeps its length, so the places of the others hold. */
static char *sort_modifiers(const PipFormula *formula) {
  char *text = g_strdup(formula->text);
  for (guint n = 0; n < formula->nodes->len; n++) {
    const PipDiceTerm *term = ((const PipNode *)formula->nodes->pdata[n])->term;
    if (judge_order(term) == IN_ORDER)
      continue;
    int at = pip_term_modifier(term, 0)->place.start;
    for (int rank = 0; rank <= pip_modifier_get_stage(PIP_MODIFIER_FAILURE) + 1; rank++) {
      for (guint i = 0; i < term->modifiers->len; i++) {
        PipPlace place = pip_term_modifier(term, i)->place;
        if (rank_of(term, i) != rank)
          continue;
        memcpy(text + at, formula->text + place.start, place.end - place.start);
        at += place.end - place.start;
      }
    }
  }
  return text;
}

/* A hand is rolled once, before the rest, and its steps give some names a meaning. */
static gboolean can_have_hand(const PipFormula *formula) {
  static const char *const taken[] = {HAND, "total", "face", "sides", "copies", NULL};
  for (guint i = 0; i < formula->nodes->len; i++) {
    const PipNode *node = formula->nodes->pdata[i];
    if ((node->kind >= PIP_NODE_LET && node->kind <= PIP_NODE_ROUNDS) ||
        (node->name && pip_names_contain(taken, node->name)))
      return FALSE;
  }
  return TRUE;
}

/* Moves the index to the last modifier that it wrote. */
static gboolean write_step(const char *text, const PipDiceTerm *term, guint *index, GString *steps,
                           GString *count) {
  PipModifier modifier = *pip_term_modifier(term, *index);
  /* In a total it makes no difference which die an explosion is added to. */
  if (modifier.kind == PIP_MODIFIER_COMPOUND && *index + 1 == term->modifiers->len && !count->len)
    modifier.kind = PIP_MODIFIER_EXPLODE;
  g_autofree char *step = pip_modifier_write_step(&modifier, term, text, HAND);
  if (step) {
    g_string_append_printf(steps, "%s\n", step);
    return TRUE;
  }
  g_autofree char *where = pip_modifier_write_where(&modifier, term, text);
  if (modifier.kind >= PIP_MODIFIER_SUCCESS) {
    g_string_append_printf(count, "%scount(" HAND " where %s)",
                           modifier.kind == PIP_MODIFIER_FAILURE ? " - "
                           : count->len                          ? " + "
                                                                 : "",
                           where);
    return TRUE;
  }
  while (*index + 1 < term->modifiers->len &&
         pip_term_modifier(term, *index + 1)->kind == modifier.kind) {
    g_autofree char *before = where;
    g_autofree char *next = pip_modifier_write_where(pip_term_modifier(term, ++*index), term, text);
    where = g_strconcat(before, " or ", next, NULL);
  }
  if (modifier.kind == PIP_MODIFIER_REROLL_ONCE)
    g_string_append_printf(steps, "reroll " HAND " where %s\n", where);
  else if (modifier.kind == PIP_MODIFIER_REROLL_UNTIL)
    g_string_append_printf(
        steps, "repeat until count(" HAND " where %s) == 0\n  reroll " HAND " where %s\nend\n",
        where, where);
  return modifier.kind <= PIP_MODIFIER_REROLL_UNTIL;
}

static char *write_steps(const PipFormula *formula, const PipNode *node) {
  const char *text = formula->text;
  const PipDiceTerm *term = node->term;
  guint i = 0;
  while (pip_term_modifier(term, i)->kind < PIP_MODIFIER_SUCCESS &&
         (!i || rank_of(term, i) >= rank_of(term, i - 1)))
    i++;
  g_autoptr(GString) steps = g_string_new(NULL);
  g_autoptr(GString) count = g_string_new(NULL);
  g_string_printf(steps, "roll %.*s as " HAND "\n",
                  pip_term_modifier(term, i)->place.start - node->place.start,
                  text + node->place.start);
  for (; i < term->modifiers->len; i++)
    if (!write_step(text, term, &i, steps, count))
      return NULL;
  gboolean bracketed = count->len && node != formula->root;
  g_autofree char *total =
      g_strdup_printf("%.*s%s%s%s%s", node->place.start, text, bracketed ? "(" : "",
                      count->len ? count->str : HAND, bracketed ? ")" : "", text + node->place.end);
  return g_strdup_printf("%sresult total = %s\n", steps->str,
                         g_strstrip(g_strdelimit(total, "\r\n", ' ')));
}

static PipFormula *parse(const PipSighting *sighting) {
  g_autofree char *text =
      pip_rewrite_slice(sighting->draft, pip_rewrite_get_whole(sighting->draft));
  return pip_formula_parse_in_any_order(text);
}

char *pip_spell_harmless_order(const PipSighting *sighting, int meaning) {
  g_autoptr(PipFormula) formula = meaning ? NULL : parse(sighting);
  const PipNode *culprit = NULL;
  return find_worst(formula, &culprit) == HARMLESS ? sort_modifiers(formula) : NULL;
}

char *pip_spell_order(const PipSighting *sighting, int meaning) {
  g_autoptr(PipFormula) formula = parse(sighting);
  const PipNode *culprit = NULL;
  Disorder worst = find_worst(formula, &culprit);
  if (worst < EARLY_REROLL)
    return NULL;
  g_autofree char *sorted = sort_modifiers(formula);
  if (worst == EARLY_REROLL && meaning-- == 0)
    return g_steal_pointer(&sorted);
  /* What could never stop in one order cannot in the other. */
  return !meaning && can_have_hand(formula) && sighting->judge->runs(sorted, sighting->judge->data)
             ? write_steps(formula, culprit)
             : NULL;
}
