#include "notation/modifier-steps.h"

#include "notation/comparisons.h"

static char *write_operand(const PipNode *node, const char *text) {
  gboolean is_word = node->kind == PIP_NODE_KNOB || node->kind == PIP_NODE_VARIABLE ||
                     (node->kind == PIP_NODE_NUMBER && node->number >= 0);
  return g_strdup_printf(is_word ? "%.*s" : "(%.*s)", node->place.end - node->place.start,
                         text + node->place.start);
}

static char *write_top_face(const PipDiceTerm *term) {
  if (term->sides && term->sides->kind != PIP_NODE_NUMBER)
    return g_strdup("sides");
  gint64 top = term->sides ? term->sides->number : G_MININT64;
  for (guint i = 0; term->faces && i < term->faces->len; i++)
    top = MAX(top, g_array_index(term->faces, PipFaceRange, i).last);
  return g_strdup_printf(top < 0 ? "(%lld)" : "%lld", (long long)top);
}

char *pip_modifier_write_where(const PipModifier *self, const PipDiceTerm *term, const char *text) {
  g_autofree char *value = self->value ? write_operand(self->value, text) : write_top_face(term);
  g_autofree char *last = self->last ? write_operand(self->last, text) : NULL;
  return last ? g_strdup_printf("face >= %s and face <= %s", value, last)
              : g_strdup_printf("face %s %s", pip_comparison_find(self->op)->spelling, value);
}

char *pip_modifier_write_step(const PipModifier *self, const PipDiceTerm *term, const char *text,
                              const char *hand) {
  PipModifierKind kind = self->kind;
  g_autofree char *value = self->value ? write_operand(self->value, text) : g_strdup("1");
  g_autofree char *limit = self->limit ? write_operand(self->limit, text) : NULL;
  g_autofree char *where = pip_modifier_write_where(self, term, text);
  gboolean above = self->op == PIP_OP_GREATER || self->op == PIP_OP_GREATER_EQUAL;

  switch (kind) {
  case PIP_MODIFIER_REROLL_LIMITED:
    return g_strdup_printf("reroll %s %s of %s where %s", above ? "highest" : "lowest", limit, hand,
                           where);
  case PIP_MODIFIER_EXPLODE:
    return g_strdup_printf("explode %s where %s", hand, where);
  case PIP_MODIFIER_MIN:
  case PIP_MODIFIER_MAX:
    return g_strdup_printf("change %s where face %s %s to %s", hand,
                           kind == PIP_MODIFIER_MIN ? "<" : ">", value, value);
  case PIP_MODIFIER_KEEP_HIGHEST:
  case PIP_MODIFIER_KEEP_LOWEST:
    return g_strdup_printf("keep %s %s of %s",
                           kind == PIP_MODIFIER_KEEP_HIGHEST ? "highest" : "lowest", value, hand);
  case PIP_MODIFIER_DROP_HIGHEST:
  case PIP_MODIFIER_DROP_LOWEST:
    return g_strdup_printf("discard %s %s of %s",
                           kind == PIP_MODIFIER_DROP_HIGHEST ? "highest" : "lowest", value, hand);
  case PIP_MODIFIER_REROLL_ONCE:
  case PIP_MODIFIER_REROLL_UNTIL:
  case PIP_MODIFIER_EXPLODE_ONCE:
  case PIP_MODIFIER_COMPOUND:
  case PIP_MODIFIER_SUCCESS:
  case PIP_MODIFIER_FAILURE:
    break;
  }
  return NULL;
}
