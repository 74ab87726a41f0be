#include "evaluate/run/follow.h"

/* Fewer rows are quicker one by one. */
#define LEAST_ROWS 5
#define MAX_STEPS 48
#define MAX_COLUMNS 16

typedef enum {
  FROM_REGISTER,
  FROM_TABLE,
  FROM_STEP,
} Origin;

typedef struct {
  Origin origin;
  int index;
} Operand;

typedef struct {
  PipOp op;
  Operand a, b;
} Step;

struct _PipBatchPlan {
  PipInstruction *station; /* NULL where more than arithmetic lies between */
  PIP_LIST(Step) steps;
  Operand columns[MAX_COLUMNS];
};

/* The values of an operand. With a stride of 0 all rows have the same. */
typedef struct {
  const gint64 *values;
  gsize stride;
} Lane;

typedef struct {
  int reg;
  Operand operand;
} Written;

static Operand find_operand(const PipOperation *operation, const Written *written, int n_written,
                            int reg) {
  while (n_written-- > 0)
    if (written[n_written].reg == reg)
      return written[n_written].operand;
  for (int column = 0; column < pip_operation_get_width(operation); column++)
    if (pip_operation_get_written(operation, column) == reg)
      return (Operand){FROM_TABLE, column};
  return (Operand){FROM_REGISTER, reg};
}

static PipBatchPlan *make_plan(PipCode *code, const PipInstruction *from) {
  PipBatchPlan *plan = pip_code_alloc(code, sizeof *plan);
  const PipOperation *operation = from->operation;
  PipInstruction *at = from->kind == PIP_DO_LOOP ? from->other->next : from->next;
  Written written[MAX_STEPS];
  for (int n = 0; n < MAX_STEPS; at = at->kind == PIP_DO_JUMP ? at->other : at->next) {
    if (at->kind == PIP_DO_COPY) {
      written[n] = (Written){at->target, find_operand(operation, written, n, at->a)};
      n++;
    } else if (at->kind == PIP_DO_APPLY) {
      Step step = {at->op, find_operand(operation, written, n, at->a),
                   find_operand(operation, written, n, at->b)};
      written[n++] = (Written){at->target, {FROM_STEP, plan->steps.length}};
      pip_list_append(code, plan->steps, step);
    } else if (at->kind != PIP_DO_JUMP && at->kind != PIP_DO_LABEL) {
      if (at->kind == PIP_DO_JUMP_UNLESS || at->kind == PIP_DO_GIVEN ||
          (at->kind == PIP_DO_OPERATE && at->operation->is_quiet) ||
          at->columns.length > MAX_COLUMNS)
        break;
      for (int i = 0; i < at->columns.length; i++)
        plan->columns[i] = find_operand(operation, written, n, at->columns.items[i]);
      plan->station = at;
      break;
    }
  }
  return plan;
}

G_ALWAYS_INLINE static inline gboolean apply_with_strides(PipOp op, Lane a, Lane b, gsize n,
                                                          gint64 *restrict results) {
  const gint64 *left = a.values, *right = b.values;
  gboolean fails = FALSE;
  if (op == PIP_OP_ADD) {
    for (gsize i = 0; i < n && !fails; i++)
      fails = __builtin_add_overflow(left[i * a.stride], right[i * b.stride], &results[i]);
  } else if (op == PIP_OP_SUBTRACT) {
    for (gsize i = 0; i < n && !fails; i++)
      fails = __builtin_sub_overflow(left[i * a.stride], right[i * b.stride], &results[i]);
  } else if (op == PIP_OP_GREATER) {
    for (gsize i = 0; i < n; i++)
      results[i] = left[i * a.stride] > right[i * b.stride];
  } else if (op == PIP_OP_GREATER_EQUAL) {
    for (gsize i = 0; i < n; i++)
      results[i] = left[i * a.stride] >= right[i * b.stride];
  } else {
    for (gsize i = 0; i < n && !fails; i++)
      fails = !pip_op_apply(op, left[i * a.stride], right[i * b.stride], &results[i], NULL);
  }
  return !fails;
}

/* The usual strides get loops of their own. */
static gboolean apply_to_all(PipOp op, Lane a, Lane b, gsize n, gint64 *restrict results) {
  if (op == PIP_OP_LESS || op == PIP_OP_LESS_EQUAL)
    return apply_to_all(op == PIP_OP_LESS ? PIP_OP_GREATER : PIP_OP_GREATER_EQUAL, b, a, n,
                        results);
  if (a.stride == 1 && b.stride == 1)
    return apply_with_strides(op, (Lane){a.values, 1}, (Lane){b.values, 1}, n, results);
  if (a.stride == 0)
    return apply_with_strides(op, (Lane){a.values, 0}, b, n, results);
  return apply_with_strides(op, a, b, n, results);
}

const gint64 *pip_machine_advance_batch(PipMachine *self, PipInstruction *at, const PipJoint *table,
                                        gsize first, gsize n_rows, PipInstruction **station) {
  if (n_rows < LEAST_ROWS || !(self->code->shortcuts & PIP_SHORTCUT_BATCHES))
    return NULL;
  const PipBatchPlan *plan = at->plan = at->plan ? at->plan : make_plan(self->code, at);
  if (!(*station = plan->station))
    return NULL;
  if (!self->batch)
    self->batch = g_new(gint64, (gsize)(MAX_STEPS + MAX_COLUMNS) * PIP_BATCH_ROWS);
  gsize width = plan->station->columns.length;
  gint64 *room = self->batch + width * n_rows;
  Lane steps[MAX_STEPS];
#define LANE(operand)                                                                              \
  ((operand).origin == FROM_STEP ? steps[(operand).index]                                          \
   : (operand).origin == FROM_TABLE                                                                \
       ? (Lane){pip_joint_row(table, first) + (operand).index, table->n_columns}                   \
       : (Lane){self->registers + (operand).index, 0})
  for (int i = 0; i < plan->steps.length; i++, room += n_rows) {
    const Step *step = &plan->steps.items[i];
    Lane a = LANE(step->a), b = LANE(step->b);
    steps[i] = (Lane){room, a.stride || b.stride};
    /* Going one by one then finds the row that fails, and says why. */
    if (!apply_to_all(step->op, a, b, steps[i].stride ? n_rows : 1, room))
      return NULL;
  }
  for (gsize column = 0; column < width; column++) {
    Lane lane = LANE(plan->columns[column]);
    if (width == 1 && lane.stride == 1)
      return lane.values;
    for (gsize i = 0; i < n_rows; i++)
      self->batch[i * width + column] = lane.values[i * lane.stride];
  }
  return self->batch;
}

gboolean pip_batch_tally(const gint64 *numbers, const double *weights, gsize n_rows, double *sums) {
  memset(sums, 0, PIP_BATCH_TALLIES * sizeof *sums);
  for (gsize i = 0; i < n_rows; i++) {
    if ((guint64)numbers[i] >= PIP_BATCH_TALLIES)
      return FALSE;
    sums[numbers[i]] += weights[i];
  }
  return TRUE;
}
