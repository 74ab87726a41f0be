/* A condition at work on the rows of a joint distribution. */

#include <glib/gi18n.h>

#include "engine/bounds.h"
#include "notation/criterion-private.h"
#include "notation/nearest.h"
#include "notation/reckon.h"

/* What a slot takes from each row. */
typedef struct {
  int column; /* -1 for a slot that is the same in every row */
  gboolean asks_outcome;
  gint64 outcome;
} Feed;

struct _PipRowTest {
  const PipCriterion *condition;
  gint64 *slots;
  Feed *feeds; /* by slot */
};

typedef struct {
  PipRowTest *test;
  const PipColumn *columns;
  gsize n_columns;
  gsize shown;
  const PipBindings *knobs;
} Binder;

static int find_column(const Binder *self, const char *name) {
  for (gsize i = 0; i < self->n_columns; i++)
    if (self->columns[i].name && pip_name_equal(self->columns[i].name, name))
      return (int)i;
  return pip_name_equal(name, PIP_SHOWN_RESULT) ? (int)self->shown : -1;
}

static gboolean bind_name(const Binder *self, const PipNode *node, GError **error) {
  int column = self->test->feeds[node->slot].column = find_column(self, node->name);
  if (column >= 0 || pip_bindings_lookup(self->knobs, node->name, &self->test->slots[node->slot]))
    return TRUE;

  g_autoptr(GPtrArray) names = g_ptr_array_new();
  for (gsize i = 0; i < self->n_columns; i++)
    if (self->columns[i].name)
      g_ptr_array_add(names, (char *)self->columns[i].name);
  g_ptr_array_add(names, (char *)PIP_SHOWN_RESULT);
  pip_error_set(error, PIP_ERROR_UNKNOWN_NAME, node->place,
                _("There is no result or knob named “%s”"), node->name);
  return pip_error_suggest(error, node->place, node->name, names);
}

/* The other is what the label is compared with, or NULL. */
static gboolean bind_label(const Binder *self, const PipNode *node, const PipQuote *quote,
                           const PipNode *other, GError **error) {
  g_autoptr(GPtrArray) labels = g_ptr_array_new();
  for (gsize column = 0; column < self->n_columns; column++) {
    const PipColumn *result = &self->columns[column];
    for (gsize i = 0; result->labels && result->labels[i]; i++) {
      g_ptr_array_add(labels, (char *)result->labels[i]);
      if (!pip_name_equal(result->labels[i], quote->text))
        continue;
      gint64 outcome = self->test->slots[node->slot] = (gint64)i;
      if (!other)
        self->test->feeds[node->slot] = (Feed){(int)column, TRUE, outcome};
      return !other ||
             (other->kind == PIP_NODE_KNOB && find_column(self, other->name) == (int)column) ||
             pip_error_set(error, PIP_ERROR_INVALID, quote->place,
                           _("“%s” can be compared only with the result that has this outcome"),
                           quote->text);
    }
  }
  pip_error_set(error, PIP_ERROR_UNKNOWN_NAME, quote->place, _("There is no outcome “%s”"),
                quote->text);
  return pip_error_suggest(error, PIP_NOWHERE, quote->text, labels);
}

static gboolean bind_node(const Binder *self, const PipNode *node, const PipNode *compared_with,
                          GError **error) {
  const PipQuote *quote = pip_criterion_find_quote(self->test->condition, node);
  if (quote)
    return bind_label(self, node, quote, compared_with, error);
  if (node->kind == PIP_NODE_KNOB)
    return bind_name(self, node, error);
  for (gsize i = 0; i < node->n_children; i++)
    if (!bind_node(self, node->children[i],
                   pip_node_is_comparison(node) ? node->children[1 - i] : NULL, error))
      return FALSE;
  return TRUE;
}

PipRowTest *pip_criterion_bind(const PipCriterion *self, const PipColumn *columns, gsize n_columns,
                               gsize shown, const PipBindings *knobs, GError **error) {
  int n_slots = self->formula->n_slots;
  g_autoptr(PipRowTest) test = g_new0(PipRowTest, 1);
  *test = (PipRowTest){self, g_new0(gint64, n_slots + 1), g_new0(Feed, n_slots + 1)};
  for (int i = 0; i < n_slots; i++)
    test->feeds[i].column = -1;
  const Binder binder = {test, columns, n_columns, shown, knobs};
  return bind_node(&binder, self->formula->root, NULL, error) ? g_steal_pointer(&test) : NULL;
}

void pip_row_test_free(PipRowTest *self) {
  g_free(self->slots);
  g_free(self->feeds);
  g_free(self);
}

guint pip_row_test_count_columns(const PipRowTest *self, gsize *column) {
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  for (int i = 0; i < self->condition->formula->n_slots; i++) {
    if (self->feeds[i].column < 0)
      continue;
    *column = self->feeds[i].column;
    g_hash_table_add(seen, GSIZE_TO_POINTER(*column));
  }
  return g_hash_table_size(seen);
}

static gboolean is_constant(const PipRowTest *self, const PipNode *node) {
  for (gsize i = 0; i < node->n_children; i++)
    if (!is_constant(self, node->children[i]))
      return FALSE;
  return node->kind != PIP_NODE_KNOB || self->feeds[node->slot].column < 0;
}

static gboolean narrow(const PipRowTest *self, const PipNode *node, gint64 *first, gint64 *last) {
  if (pip_node_is_joined_by(node, PIP_OP_AND, PIP_OP_AND)) {
    for (gsize i = 0; i < node->n_children; i++)
      if (!narrow(self, node->children[i], first, last))
        return FALSE;
    return TRUE;
  }

  gint64 bound = 0;
  if (!pip_node_is_comparison(node) || node->children[0]->kind != PIP_NODE_KNOB ||
      is_constant(self, node->children[0]) || self->feeds[node->children[0]->slot].asks_outcome ||
      !is_constant(self, node->children[1]) ||
      !pip_reckon(&(PipReckoner){self->slots}, node->children[1], &bound, NULL) ||
      bound == G_MININT64 || bound == G_MAXINT64)
    return FALSE;
  PipOp op = node->children[1]->joined_by;
  if (op != PIP_OP_LESS && op != PIP_OP_LESS_EQUAL)
    *first = MAX(*first, bound + (op == PIP_OP_GREATER));
  if (op != PIP_OP_GREATER && op != PIP_OP_GREATER_EQUAL)
    *last = MIN(*last, bound - (op == PIP_OP_LESS));
  return op != PIP_OP_NOT_EQUAL;
}

gboolean pip_row_test_find_range(const PipRowTest *self, gint64 *first, gint64 *last) {
  gsize column = 0;
  *first = G_MININT64;
  *last = G_MAXINT64;
  return pip_row_test_count_columns(self, &column) == 1 &&
         narrow(self, self->condition->formula->root, first, last) && *first <= *last;
}

gboolean pip_row_test_apply(const gint64 *row, gpointer test, gint64 *holds, GError **error) {
  PipRowTest *self = test;
  const PipFormula *formula = self->condition->formula;
  for (int i = 0; i < formula->n_slots; i++) {
    const Feed *feed = &self->feeds[i];
    if (feed->column >= 0)
      self->slots[i] = feed->asks_outcome ? row[feed->column] == feed->outcome : row[feed->column];
  }
  if (!pip_reckon(&(PipReckoner){self->slots}, formula->root, holds, error))
    return FALSE;
  *holds = *holds != 0;
  return TRUE;
}

const PipFormula *pip_row_test_get_formula(const PipRowTest *self) {
  return self->condition->formula;
}

void pip_row_test_feed_box(const PipRowTest *self, const PipInterval *box, PipInterval *slots) {
  for (int i = 0; i < pip_row_test_get_formula(self)->n_slots; i++) {
    const Feed *feed = &self->feeds[i];
    slots[i] = feed->column >= 0 ? box[feed->column] : pip_interval_of(self->slots[i]);
    if (feed->asks_outcome)
      slots[i] = pip_interval_apply(PIP_OP_EQUAL, slots[i], pip_interval_of(feed->outcome));
  }
}
