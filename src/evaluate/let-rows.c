#include "evaluate/let-rows.h"

void pip_let_rows_free(PipLetRows *self) {
  if (!self)
    return;
  g_clear_pointer(&self->rows, pip_dist_unref);
  g_clear_pointer(&self->tuples, pip_tuples_free);
  g_array_unref(self->depends_on);
  g_free(self->columns);
  g_free(self->readings);
  g_free(self);
}

static PipLetRows *plan(PipEvaluator *evaluator, const PipNode *let) {
  gsize most = let->reads->len + 2;
  PipLetRows *self = g_new(PipLetRows, 1);
  *self = (PipLetRows){.lists_dice = let->lists_dice,
                       .columns = g_new0(PipLetRowsColumn, most),
                       .readings = g_new0(PipReading, most),
                       .depends_on = g_array_sized_new(FALSE, FALSE, sizeof(gint64), most)};
  const PipNode *term = let->children[0];
  for (gsize i = 0; i < term->n_inputs; i++)
    g_array_append_val(self->depends_on, evaluator->reckoner.slots[term->inputs[i]]);
  if (let->uses_total)
    self->columns[self->n_columns++].slot = let->slot;

  for (guint i = 0; i < let->reads->len; i++) {
    const PipNode *read = let->reads->pdata[i];
    gint64 argument = 1;
    /* A failing argument is an error only in a branch that is taken. */
    if (read->n_children > 1 &&
        !pip_evaluate_number(evaluator, read->children[1], &argument, NULL)) {
      self->lists_dice = TRUE;
      continue;
    }
    g_array_append_vals(self->depends_on, (gint64[]){read->slot, argument}, 2);
    PipLetRowsColumn *column = &self->columns[self->n_columns];
    column->slot = read->slot;
    self->readings[self->n_columns++] = pip_node_get_reading(read, argument, &column->condition);
  }
  self->readings[self->n_columns].kind = PIP_READ_DICE;
  return self;
}

static gboolean have_same_plan(const PipLetRows *a, const PipLetRows *b) {
  return a->depends_on->len == b->depends_on->len &&
         memcmp(a->depends_on->data, b->depends_on->data, a->depends_on->len * sizeof(gint64)) == 0;
}

const PipLetRows *pip_let_rows_get(PipEvaluator *evaluator, const PipNode *let, GError **error) {
  const PipNode *term = let->children[0];
  g_autoptr(PipLetRows) self = plan(evaluator, let);
  g_ptr_array_set_size(evaluator->joints, evaluator->formula->n_slots);
  PipLetRows **kept = (PipLetRows **)&evaluator->joints->pdata[let->slot];
  if (*kept && have_same_plan(*kept, self) && !(term->reads_variable && evaluator->n_listed))
    return *kept;

  g_clear_pointer(kept, pip_let_rows_free);
  self->tuples = pip_tuples_new(evaluator->budget);
  self->rows = pip_evaluate_term_jointly(evaluator, term, self->readings,
                                         self->n_columns + self->lists_dice, self->tuples, error);
  if (!self->rows)
    return NULL;
  return *kept = g_steal_pointer(&self);
}

void pip_let_rows_bind(const PipLetRows *self, gsize row, PipEvaluator *evaluator,
                       const PipNode *let) {
  gsize length = 0;
  const gint64 *values = pip_tuples_get(self->tuples, self->rows->values[row], &length);
  for (gsize i = 0; i < self->n_columns; i++)
    evaluator->reckoner.slots[self->columns[i].slot] = values[i];
  evaluator->dice[let->slot] =
      (PipBoundDice){self->lists_dice, values + self->n_columns, (length - self->n_columns) / 2};
}
