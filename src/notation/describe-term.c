#include <glib/gi18n.h>

#include "base/number-text.h"
#include "notation/describer.h"

static const char *const count_words[] = {
    /* Translators: a number of dice, as in "one d6". */
    NC_("dice count", "one"),   NC_("dice count", "two"),   NC_("dice count", "three"),
    NC_("dice count", "four"),  NC_("dice count", "five"),  NC_("dice count", "six"),
    NC_("dice count", "seven"), NC_("dice count", "eight"), NC_("dice count", "nine"),
    NC_("dice count", "ten"),
};

static char *describe_count(const PipDescriber *self, const PipNode *count) {
  gint64 value = 1;
  if (count && !pip_describer_knows(self, count, &value)) {
    g_autofree char *words = pip_describe_node(self, count);
    return count->kind <= PIP_NODE_VARIABLE ? g_steal_pointer(&words)
                                            : g_strdup_printf("(%s)", words);
  }
  if (value < 1 || value > (gint64)G_N_ELEMENTS(count_words))
    return pip_format_whole(MAX(value, 0));
  return g_strdup(g_dpgettext2(NULL, "dice count", count_words[value - 1]));
}

static char *describe_faces(const GArray *faces) {
  GString *list = g_string_new(NULL);
  for (guint i = 0; i < faces->len; i++) {
    PipFaceRange range = g_array_index(faces, PipFaceRange, i);
    g_autofree char *first = pip_format_whole(range.first);
    g_autofree char *last = pip_format_whole(range.last);
    g_string_append(list, i ? ", " : "");
    if (range.first == range.last)
      g_string_append(list, first);
    else
      /* Translators: a range of numbers. */
      g_string_append_printf(list, _("%s to %s"), first, last);
    if (range.times == 1)
      continue;
    g_autofree char *times = pip_format_whole(range.times);
    /* Translators: after a face of a die, such as “1”, or after a range of faces. */
    g_string_append_printf(
        list, range.first == range.last ? _(" on %s sides") : _(" on %s sides each"), times);
  }
  return g_string_free(list, FALSE);
}

static char *describe_dice(const PipDescriber *self, const PipNode *node) {
  const PipDiceTerm *term = node->term;
  if (term->n_members) {
    g_autofree char *members = pip_describe_list(self, node, 0, term->n_members);
    return g_strdup_printf(_("a group of %s"), members);
  }
  g_autofree char *count = describe_count(self, term->count);
  gulong plural = pip_describer_plural(self, term->count);
  if (term->fate)
    return g_strdup_printf(ngettext("%s Fate die", "%s Fate dice", plural), count);
  if (term->faces) {
    g_autofree char *faces = describe_faces(term->faces);
    return g_strdup_printf(
        ngettext("%s die with the faces {%s}", "%s dice with the faces {%s}", plural), count,
        faces);
  }
  gint64 value = 0;
  g_autofree char *sides = pip_describe_operand(self, term->sides);
  if (pip_describer_knows(self, term->sides, &value))
    /* Translators: a number of dice and their sides, as in "five d6". */
    return g_strdup_printf(_("%s d%s"), count, sides);
  return g_strdup_printf(ngettext("%s die with %s sides", "%s dice with %s sides", plural), count,
                         sides);
}

char *pip_describe_condition(const PipDescriber *self, PipOp op, const PipNode *value) {
  g_autofree char *words = pip_describe_operand(self, value);
  gint64 number = 0;
  switch (op) {
  case PIP_OP_LESS:
    return g_strdup_printf(_("less than %s"), words);
  case PIP_OP_LESS_EQUAL:
    return g_strdup_printf(_("%s or less"), words);
  case PIP_OP_GREATER:
    return g_strdup_printf(_("more than %s"), words);
  case PIP_OP_GREATER_EQUAL:
    return g_strdup_printf(_("%s or more"), words);
  case PIP_OP_NOT_EQUAL:
    return g_strdup_printf(_("anything but %s"), words);
  case PIP_OP_EQUAL:
    if (!pip_describer_knows(self, value, &number))
      return g_strdup_printf(_("faces equal to %s"), words);
    /* Translators: all dice that show a number, as in "reroll 1s". */
    return g_strdup_printf(_("%ss"), words);
  case PIP_OP_ADD:
  case PIP_OP_SUBTRACT:
  case PIP_OP_MULTIPLY:
  case PIP_OP_DIVIDE_DOWN:
  case PIP_OP_DIVIDE_UP:
  case PIP_OP_DIVIDE_NEAREST:
  case PIP_OP_MODULO:
  case PIP_OP_MIN:
  case PIP_OP_MAX:
  case PIP_OP_AND:
  case PIP_OP_OR:
    break;
  }
  g_assert_not_reached();
}

static char *describe_selection(const PipDescriber *self, const PipModifier *modifier) {
  gboolean single = pip_describer_plural(self, modifier->value) == 1;
  g_autofree char *count = modifier->value ? pip_describe_operand(self, modifier->value) : NULL;
  single = single && (!count || g_str_equal(count, "1"));
  switch (modifier->kind) {
  case PIP_MODIFIER_KEEP_HIGHEST:
    return single ? g_strdup(_("keep the highest"))
                  : g_strdup_printf(_("keep the highest %s"), count);
  case PIP_MODIFIER_KEEP_LOWEST:
    return single ? g_strdup(_("keep the lowest"))
                  : g_strdup_printf(_("keep the lowest %s"), count);
  case PIP_MODIFIER_DROP_HIGHEST:
    return single ? g_strdup(_("drop the highest"))
                  : g_strdup_printf(_("drop the highest %s"), count);
  case PIP_MODIFIER_DROP_LOWEST:
    return single ? g_strdup(_("drop the lowest"))
                  : g_strdup_printf(_("drop the lowest %s"), count);
  case PIP_MODIFIER_REROLL_ONCE:
  case PIP_MODIFIER_REROLL_UNTIL:
  case PIP_MODIFIER_REROLL_LIMITED:
  case PIP_MODIFIER_EXPLODE:
  case PIP_MODIFIER_EXPLODE_ONCE:
  case PIP_MODIFIER_COMPOUND:
  case PIP_MODIFIER_MIN:
  case PIP_MODIFIER_MAX:
  case PIP_MODIFIER_SUCCESS:
  case PIP_MODIFIER_FAILURE:
    break;
  }
  g_assert_not_reached();
}

static char *describe_faces_of(const PipDescriber *self, const PipModifier *modifier) {
  if (!modifier->last)
    return pip_describe_condition(self, modifier->op, modifier->value);
  g_autofree char *first = pip_describe_operand(self, modifier->value);
  g_autofree char *last = pip_describe_operand(self, modifier->last);
  return g_strdup_printf(_("%s to %s"), first, last);
}

/* Several “ro” make one reroll together, so they are said as one. Moves the index to the last. */
static char *describe_matches(const PipDescriber *self, const PipDiceTerm *term, guint *index) {
  const PipModifier *modifier = pip_term_modifier(term, *index);
  if (!modifier->value)
    return g_strdup(_("the highest face"));
  char *which = describe_faces_of(self, modifier);
  while (modifier->kind <= PIP_MODIFIER_REROLL_UNTIL && *index + 1 < term->modifiers->len &&
         pip_term_modifier(term, *index + 1)->kind == modifier->kind) {
    modifier = pip_term_modifier(term, ++*index);
    g_autofree char *before = which;
    g_autofree char *next = describe_faces_of(self, modifier);
    which = g_strdup_printf(_("%s and %s"), before, next);
  }
  return which;
}

static char *describe_modifier(const PipDescriber *self, const PipDiceTerm *term, guint *index) {
  const PipModifier *modifier = pip_term_modifier(term, *index);
  if (modifier->kind >= PIP_MODIFIER_KEEP_HIGHEST && modifier->kind <= PIP_MODIFIER_DROP_LOWEST)
    return describe_selection(self, modifier);
  if (modifier->kind == PIP_MODIFIER_MIN || modifier->kind == PIP_MODIFIER_MAX) {
    g_autofree char *bound = pip_describe_operand(self, modifier->value);
    return g_strdup_printf(modifier->kind == PIP_MODIFIER_MIN ? _("each worth at least %s")
                                                              : _("each worth at most %s"),
                           bound);
  }
  g_autofree char *which = describe_matches(self, term, index);
  switch (modifier->kind) {
  case PIP_MODIFIER_REROLL_ONCE:
    /* Translators: here and below, %s is faces such as "1s" or "5 or more". */
    return g_strdup_printf(_("reroll %s once"), which);
  case PIP_MODIFIER_REROLL_UNTIL:
    return g_strdup_printf(_("keep rerolling %s"), which);
  case PIP_MODIFIER_REROLL_LIMITED: {
    g_autofree char *limit = pip_describe_operand(self, modifier->limit);
    return g_strdup_printf(ngettext("reroll %s once on at most %s die",
                                    "reroll %s once on at most %s dice",
                                    pip_describer_plural(self, modifier->limit)),
                           which, limit);
  }
  case PIP_MODIFIER_EXPLODE:
    return g_strdup_printf(_("explode %s into extra dice"), which);
  case PIP_MODIFIER_EXPLODE_ONCE:
    return g_strdup_printf(_("explode %s once into extra dice"), which);
  case PIP_MODIFIER_COMPOUND:
    return g_strdup_printf(_("explode %s onto the same die"), which);
  case PIP_MODIFIER_SUCCESS:
    return g_strdup_printf(_("count %s"), which);
  case PIP_MODIFIER_FAILURE:
    return g_strdup_printf(_("count %s against"), which);
  case PIP_MODIFIER_MIN:
  case PIP_MODIFIER_MAX:
  case PIP_MODIFIER_KEEP_HIGHEST:
  case PIP_MODIFIER_KEEP_LOWEST:
  case PIP_MODIFIER_DROP_HIGHEST:
  case PIP_MODIFIER_DROP_LOWEST:
    break;
  }
  g_assert_not_reached();
}

char *pip_describe_term(const PipDescriber *self, const PipNode *node) {
  g_autofree char *dice = describe_dice(self, node);
  GString *words = g_string_new(dice);
  for (guint i = 0; i < node->term->modifiers->len; i++) {
    g_autofree char *modifier = describe_modifier(self, node->term, &i);
    g_string_append_printf(words, ", %s", modifier);
  }
  return g_string_free(words, FALSE);
}
