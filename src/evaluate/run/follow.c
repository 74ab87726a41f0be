#include "evaluate/run/follow.h"

#include "engine/lanes.h"
#include "evaluate/run/plan.h"

/* Fewer rows are quicker one by one. */
#define LEAST_ROWS 6
#define LEAST_ROWS_WITH_BRANCHES 16

/* The last block is filled up with the last row, which can fail in no new way. */
static void load_column(const PipJoint *table, gsize column, gsize first, gsize n_rows,
                        gint64 *numbers) {
  const gint64 *cells = pip_joint_row(table, first) + column;
  for (gsize i = 0, width = table->n_columns; i < n_rows; i++)
    numbers[i] = cells[i * width];
  for (gsize i = n_rows; i % PIP_BLOCK_NUMBERS; i++)
    numbers[i] = numbers[n_rows - 1];
}

static gboolean work_out(PipMachine *self, const PipBatchPlan *plan, const PipJoint *table,
                         gsize first, gsize n_rows, PipLane *lanes) {
  gsize n_blocks = (n_rows + PIP_BLOCK_NUMBERS - 1) / PIP_BLOCK_NUMBERS;
  gint64 *room = self->batch + plan->station->columns.length * n_rows;
  /* Position after position often meets the same short table. */
  gboolean is_loaded = table == self->batched;
  if (!is_loaded) {
    g_clear_pointer(&self->batched, pip_joint_unref);
    self->batched = n_rows == table->length ? pip_joint_ref(table) : NULL;
  }
  gboolean ok = TRUE;
  for (int i = 0; i < plan->terms.length; i++) {
    const PipPlanTerm *term = &plan->terms.items[i];
    gsize length = term->varies ? n_blocks : 1;
    lanes[i] = (PipLane){room, term->varies ? PIP_BLOCK_NUMBERS : 0};
    switch (term->kind) {
    case PIP_TERM_ONE:
    case PIP_TERM_REGISTER:
      for (gsize j = 0; j < PIP_BLOCK_NUMBERS; j++)
        room[j] = term->kind == PIP_TERM_ONE ? 1 : self->registers[term->a];
      break;
    case PIP_TERM_COLUMN:
      if (!is_loaded)
        load_column(table, term->a, first, n_rows, room);
      break;
    case PIP_TERM_APPLY:
      ok = ok && pip_lanes_apply(term->op, lanes[term->a], lanes[term->b], length, room);
      break;
    case PIP_TERM_SELECT:
      if (ok)
        pip_lanes_select(lanes[term->condition], lanes[term->a], lanes[term->b], length, room);
      break;
    }
    room += length * PIP_BLOCK_NUMBERS;
  }
  return ok;
}

const gint64 *pip_machine_advance_batch(PipMachine *self, PipInstruction *at, const PipJoint *table,
                                        gsize first, gsize n_rows, PipInstruction **station) {
  if (n_rows < LEAST_ROWS || !(self->code->shortcuts & PIP_SHORTCUT_BATCHES))
    return NULL;
  const PipBatchPlan *plan = at->plan = at->plan ? at->plan : pip_batch_plan_new(self->code, at);
  if (!(*station = plan->station) || (plan->branches && n_rows < LEAST_ROWS_WITH_BRANCHES))
    return NULL;
  if (!self->batch)
    self->batch =
        g_new(gint64, (gsize)(PIP_MAX_PLAN_TERMS + PIP_MAX_PLAN_COLUMNS) * PIP_BATCH_ROWS);
  PipLane lanes[PIP_MAX_PLAN_TERMS];
  /* Going one by one then finds whether a row really fails, and says why. */
  if (!work_out(self, plan, table, first, n_rows, lanes))
    return NULL;
  gsize width = plan->station->columns.length;
  for (gsize column = 0; column < width; column++) {
    PipLane lane = lanes[plan->columns[column]];
    if (width == 1 && lane.stride)
      return lane.numbers;
    gint64 *cells = self->batch + column;
    for (gsize i = 0, step = lane.stride != 0; i < n_rows; i++)
      cells[i * width] = lane.numbers[i * step];
  }
  return self->batch;
}

gsize pip_batch_tally(const gint64 *numbers, const double *weights, gsize n_rows, gint64 *found,
                      double *sums) {
  gsize n_found = 0;
  memset(sums, 0, PIP_BATCH_TALLIES * sizeof *sums);
  for (gsize i = 0; i < n_rows; i++) {
    if ((guint64)numbers[i] >= PIP_BATCH_TALLIES)
      return 0;
    sums[numbers[i]] += weights[i];
  }
  for (gint64 number = 0; number < PIP_BATCH_TALLIES; number++) {
    if (sums[number] > 0) {
      found[n_found] = number;
      sums[n_found++] = sums[number];
    }
  }
  return n_found;
}
