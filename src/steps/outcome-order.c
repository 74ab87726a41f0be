#include "steps/outcome-order.h"

#include <glib/gi18n.h>

#include "notation/parser.h"
#include "steps/forms.h"

/* The work is quadratic in both. */
#define MAX_OUTCOMES 50
#define MAX_CONDITION_BYTES 400

/* A formula as a constant added to the rest, which may be NULL. */
typedef struct {
  const PipNode *rest;
  gint64 constant;
} Sum;

static Sum split_sum(const PipNode *node) {
  if (node->kind == PIP_NODE_NUMBER && node->number <= G_MAXINT)
    return (Sum){NULL, node->number};
  if (!pip_node_is_joined_by(node, PIP_OP_ADD, PIP_OP_SUBTRACT) || node->n_children != 2)
    return (Sum){node};
  Sum last = split_sum(node->children[1]);
  if (last.rest)
    return (Sum){node};
  return (Sum){node->children[0],
               node->children[1]->joined_by == PIP_OP_ADD ? last.constant : -last.constant};
}

static gboolean are_same(const char *text, const PipNode *a, const PipNode *b) {
  if (!a || !b)
    return a == b;
  int length = a->place.end - a->place.start;
  return length == b->place.end - b->place.start &&
         g_ascii_strncasecmp(text + a->place.start, text + b->place.start, length) == 0;
}

/* Each comparison changes its answer only at its target. */
static gboolean comparison_implies(const char *text, const PipNode *a, const PipNode *b) {
  Sum targets[] = {split_sum(a->children[1]), split_sum(b->children[1])};
  if (!are_same(text, a->children[0], b->children[0]) ||
      !are_same(text, targets[0].rest, targets[1].rest))
    return FALSE;
  for (int i = 0; i < 6; i++) {
    gint64 value = targets[i / 3].constant + i % 3 - 1;
    if (pip_op_holds(a->children[1]->joined_by, value, targets[0].constant) &&
        !pip_op_holds(b->children[1]->joined_by, value, targets[1].constant))
      return FALSE;
  }
  return TRUE;
}

static gboolean implies(const char *text, const PipNode *a, const PipNode *b);

static gsize count_implying(const char *text, const PipNode *parts, const PipNode *b) {
  gsize count = 0;
  for (gsize i = 0; i < parts->n_children; i++)
    count += implies(text, parts->children[i], b);
  return count;
}

static gsize count_implied(const char *text, const PipNode *a, const PipNode *parts) {
  gsize count = 0;
  for (gsize i = 0; i < parts->n_children; i++)
    count += implies(text, a, parts->children[i]);
  return count;
}

static gboolean implies(const char *text, const PipNode *a, const PipNode *b) {
  if (pip_node_is_joined_by(b, PIP_OP_AND, PIP_OP_AND))
    return count_implied(text, a, b) == b->n_children;
  if (pip_node_is_joined_by(a, PIP_OP_OR, PIP_OP_OR))
    return count_implying(text, a, b) == a->n_children;
  if (pip_node_is_joined_by(a, PIP_OP_AND, PIP_OP_AND))
    return count_implying(text, a, b) > 0;
  if (pip_node_is_joined_by(b, PIP_OP_OR, PIP_OP_OR))
    return count_implied(text, a, b) > 0;
  if (pip_node_is_comparison(a) && pip_node_is_comparison(b))
    return comparison_implies(text, a, b);
  return are_same(text, a, b);
}

static PipRemark *note_hidden(const char *text, const PipStep *earlier, const PipStep *later) {
  PipRemark *note = pip_remark_new(
      later->place,
      /* Translators: each %s is the label of an outcome. */
      _("This never gives “%s”: the first outcome that holds applies, and “%s” takes these rolls"),
      later->label, earlier->label);
  PipPlace place = {earlier->line->whole.start, later->line->whole.end};
  int middle = later->line->whole.start;
  g_autofree char *swapped = g_strdup_printf("%.*s%.*s", place.end - middle, text + middle,
                                             middle - place.start, text + place.start);
  pip_remark_add_fix(note, place, swapped);
  return note;
}

void pip_steps_note_hidden_outcomes(const PipSteps *self, GPtrArray *notes) {
  const char *text = self->store->text;
  const PipStep *outcomes[MAX_OUTCOMES];
  gsize n_outcomes = 0;
  for (guint i = 0; i < self->body->len && n_outcomes < MAX_OUTCOMES; i++) {
    const PipStep *step = self->body->pdata[i];
    if (step->kind != PIP_STEP_OUTCOME || !step->formula || pip_node_mentions_dice(step->formula) ||
        step->formula->place.end - step->formula->place.start > MAX_CONDITION_BYTES)
      continue;
    for (gsize j = 0; j < n_outcomes; j++) {
      if (outcomes[j]->outcome != step->outcome &&
          implies(text, step->formula, outcomes[j]->formula)) {
        g_ptr_array_add(notes, note_hidden(text, outcomes[j], step));
        break;
      }
    }
    outcomes[n_outcomes++] = step;
  }
}
