#include "mechanics/script-slips.h"
#include "notation/node.h"

/* A die is spelled face by face, so it cannot have many. */
#define MAX_FACES 1000

typedef struct {
  char *count;
  char *die;
  gint64 lowest, highest; /* of a die whose faces can be listed; otherwise lowest is above */
  gboolean is_altered;    /* it is no longer the plain die with those faces */
  char *whole;            /* once the dice are kept or counted */
} Spelling;

static void spelling_clear(Spelling *self) {
  g_free(self->count);
  g_free(self->die);
  g_free(self->whole);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Spelling, spelling_clear)

static gboolean is_number(const PipNode *node) {
  return node && node->kind == PIP_NODE_NUMBER;
}

static char *spell_number(const PipNode *node) {
  if (!node || is_number(node))
    return g_strdup_printf("%" G_GINT64_FORMAT, node ? node->number : 1);
  return node->kind == PIP_NODE_KNOB ? g_strdup(node->name) : NULL;
}

static gboolean has_plain_condition(const Spelling *self, const PipModifier *modifier) {
  return self->lowest <= self->highest && is_number(modifier->value) &&
         (!modifier->last || is_number(modifier->last));
}

static gboolean meets(const PipModifier *modifier, gint64 face) {
  PipCondition condition = {modifier->op, modifier->value->number,
                            .is_range = modifier->last != NULL,
                            .last = modifier->last ? modifier->last->number : 0};
  return pip_conditions_match(&(PipConditions){&condition, 1}, face);
}

/* The faces as a sequence, each as often as meeting the condition or not calls for. */
static char *list_faces(const Spelling *self, const PipModifier *modifier, gint64 if_met,
                        gint64 otherwise) {
  GString *list = g_string_new("{");
  for (gint64 first = self->lowest, last = first; first <= self->highest; first = ++last) {
    while (last < self->highest && meets(modifier, last + 1) == meets(modifier, first))
      last++;
    gint64 times = meets(modifier, first) ? if_met : otherwise;
    if (times > 0)
      g_string_append_printf(list, "%s%" G_GINT64_FORMAT, list->len > 1 ? ", " : "", first);
    if (times > 0 && last > first)
      g_string_append_printf(list, "..%" G_GINT64_FORMAT, last);
    if (times > 1)
      g_string_append_printf(list, ":%" G_GINT64_FORMAT, times);
  }
  return g_string_free(g_string_append_c(list, '}'), FALSE);
}

static gboolean set_die(Spelling *self, char *die) {
  g_free(self->die);
  self->die = die;
  return self->is_altered = TRUE;
}

static gboolean reroll(Spelling *self, const PipModifier *modifier) {
  if (self->is_altered || !has_plain_condition(self, modifier))
    return FALSE;
  gint64 n_faces = self->highest - self->lowest + 1, n_met = 0;
  for (gint64 face = self->lowest; face <= self->highest; face++)
    n_met += meets(modifier, face);
  g_autofree char *faces = modifier->kind == PIP_MODIFIER_REROLL_ONCE
                               ? list_faces(self, modifier, n_met, n_faces + n_met)
                               : list_faces(self, modifier, 0, 1);
  return n_met < n_faces && set_die(self, g_strconcat("d", faces, NULL));
}

static gboolean limit(Spelling *self, const PipModifier *modifier, const char *end) {
  g_autofree char *number = spell_number(modifier->value);
  self->highest = self->lowest - 1;
  return number && set_die(self, g_strdup_printf("[%s of %s and %s]", end, self->die, number));
}

static char *spell_pool(const Spelling *self) {
  if (g_str_equal(self->count, "1"))
    return g_strdup(self->die);
  return g_strconcat(self->count, *self->die == 'd' ? "" : "d", self->die, NULL);
}

static gboolean keep(Spelling *self, const PipModifier *modifier, const char *end, gboolean drops) {
  g_autofree char *number = spell_number(modifier->value);
  g_autofree char *pool = spell_pool(self);
  gint64 count = 0, dropped = 0;
  if (!number)
    return FALSE;
  if (!drops)
    self->whole = g_strdup_printf("[%s %s of %s]", end, number, pool);
  else if (g_ascii_string_to_signed(self->count, 10, 0, G_MAXINT, &count, NULL) &&
           g_ascii_string_to_signed(number, 10, 0, count, &dropped, NULL))
    self->whole = g_strdup_printf("[%s %d of %s]", end, (int)(count - dropped), pool);
  else
    self->whole = g_strdup_printf("[%s %s - %s of %s]", end, self->count, number, pool);
  return TRUE;
}

static gboolean count_successes(Spelling *self, const PipModifier *modifier) {
  if (!has_plain_condition(self, modifier))
    return FALSE;
  g_autofree char *faces = list_faces(self, modifier, 1, 0);
  g_autofree char *pool = spell_pool(self);
  self->whole = g_strdup_printf("[count %s in %s]", faces, pool);
  return TRUE;
}

static gboolean apply(Spelling *self, const PipModifier *modifier, gboolean is_only) {
  switch (modifier->kind) {
  case PIP_MODIFIER_REROLL_ONCE:
  case PIP_MODIFIER_REROLL_UNTIL:
    return reroll(self, modifier);
  case PIP_MODIFIER_EXPLODE:
  case PIP_MODIFIER_COMPOUND:
    /* AnyDice compounds, which is the same as adding dice only for their total. */
    self->highest = self->lowest - 1;
    return !modifier->value && !self->is_altered &&
           (is_only || modifier->kind == PIP_MODIFIER_COMPOUND) &&
           set_die(self, g_strdup_printf("[explode %s]", self->die));
  case PIP_MODIFIER_MIN:
    return limit(self, modifier, "highest");
  case PIP_MODIFIER_MAX:
    return limit(self, modifier, "lowest");
  case PIP_MODIFIER_KEEP_HIGHEST:
  case PIP_MODIFIER_DROP_LOWEST:
    return keep(self, modifier, "highest", modifier->kind == PIP_MODIFIER_DROP_LOWEST);
  case PIP_MODIFIER_KEEP_LOWEST:
  case PIP_MODIFIER_DROP_HIGHEST:
    return keep(self, modifier, "lowest", modifier->kind == PIP_MODIFIER_DROP_HIGHEST);
  case PIP_MODIFIER_SUCCESS:
    return count_successes(self, modifier);
  case PIP_MODIFIER_REROLL_LIMITED:
  case PIP_MODIFIER_EXPLODE_ONCE:
  case PIP_MODIFIER_FAILURE:
    break;
  }
  return FALSE;
}

char *pip_script_spell_dice(const char *notation) {
  g_autoptr(PipFormula) formula = pip_formula_parse(notation, NULL);
  const PipDiceTerm *term = formula ? formula->root->term : NULL;
  if (!term || (!term->sides && !term->fate))
    return NULL;

  g_auto(Spelling) spelling = {spell_number(term->count), NULL, 1, 0};
  g_autofree char *sides = term->fate ? g_strdup("{-1..1}") : spell_number(term->sides);
  if (!spelling.count || !sides)
    return NULL;
  spelling.die = g_strconcat("d", sides, NULL);
  if (term->fate)
    spelling.lowest = -(spelling.highest = 1);
  else if (is_number(term->sides) && term->sides->number <= MAX_FACES)
    spelling.highest = term->sides->number;
  for (guint i = 0; i < term->modifiers->len; i++)
    if (spelling.whole || !apply(&spelling, pip_term_modifier(term, i), term->modifiers->len == 1))
      return NULL;
  return spelling.whole ? g_steal_pointer(&spelling.whole) : spell_pool(&spelling);
}
