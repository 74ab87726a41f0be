#include <glib/gi18n.h>

#include "engine/dist-private.h"
#include "engine/pace.h"
#include "evaluate/run/follow.h"
#include "evaluate/run/loop.h"

/* Outside loops and without choices, no position is met twice. So each instruction in turn passes
 * on the chances that wait at it, and then forgets them. */

/* A few are kept for the next point of a sweep. */
#define MAX_KEPT_TABLES 1000

typedef struct {
  PipMachine *machine;
  const PipInstruction *last_given; /* that some roll failed */
  const PipInstruction *loop;
  PipRegisters riders; /* what passes through that loop untouched */
  const gint64 *rider_values;
  PipWeight share; /* of each unit of the weights that arrive */
} Flow;

static inline gboolean arrive(PipInstruction *at, const gint64 *positions, const double *weights,
                              gsize n_positions, gpointer data, GError **error) {
  Flow *self = data;
  if (G_UNLIKELY(at->kind == PIP_DO_GIVEN)) {
    if (!self->last_given || self->last_given->place.start < at->place.start)
      self->last_given = at;
    return TRUE;
  }
  if (G_UNLIKELY(!at->positions.stride))
    at->positions = PIP_WEIGHED_ROWS(at->columns.length);
  return pip_rows_add_shares(&at->positions, positions, weights, n_positions, self->share,
                             self->machine->budget, error);
}

static gboolean pass_on(Flow *self, PipInstruction *from, PipWeight chance, GError **error) {
  PipInstruction *at = pip_machine_advance(self->machine, from, error);
  self->share = chance;
  return at &&
         arrive(at, pip_machine_gather(self->machine, &at->columns), &(double){1}, 1, self, error);
}

static gboolean operate(Flow *self, PipInstruction *at, gsize index, GError **error) {
  PipMachine *machine = self->machine;
  pip_machine_load(machine, &at->columns, pip_rows_get(&at->positions, index));
  g_autoptr(PipJoint) table = pip_machine_get_table(machine, at, error);
  if (!table)
    return FALSE;
  machine->cut |= table->cut;
  self->share =
      pip_weight_share(pip_rows_get_weight(&at->positions, index), table->total, table->exact);
  return pip_machine_follow(machine, at, index, table, arrive, self, error);
}

/* While tables are still being found, they may be all that takes time, and there may be few. */
static gboolean check_pace(PipMachine *machine, const PipInstruction *at, const PipPace *pace,
                           gsize n_done, gboolean finds_tables, GError **error) {
  double n_tasks = (double)at->positions.length;
  gsize n_tables = 0;
  if (finds_tables && !pip_machine_count_tables(machine, at, &n_tables, error))
    return FALSE;
  if (finds_tables)
    n_tasks =
        MIN(n_tasks, (double)n_done * (double)n_tables / (double)at->operation->tables.length);
  return pip_pace_check(pace, (double)n_done, n_tasks, machine->budget, error);
}

static gboolean operate_on_all(Flow *self, PipInstruction *at, GError **error) {
  const PipRows *tables = &at->operation->tables;
  PipPace pace = {0};
  for (gsize i = 0, n_tables = 0; i < at->positions.length; i++) {
    if (pip_pace_is_due(i)) {
      if (pip_pace_end_stretch(&pace) &&
          !check_pace(self->machine, at, &pace, i, tables->length > n_tables, error))
        return FALSE;
      n_tables = tables->length;
    }
    if (!operate(self, at, i, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean leave_loop(PipWeight chance, gint64 n_passes, gpointer data, GError **error) {
  Flow *self = data;
  const PipInstruction *exit = self->loop->other;
  pip_machine_load(self->machine, &self->riders, self->rider_values);
  if (exit->counts)
    self->machine->registers[exit->target] =
        self->loop->a == PIP_NO_REGISTER ? n_passes : self->machine->registers[self->loop->a];
  return pass_on(self, exit->next, chance, error);
}

static void find_riders(Flow *self, const PipInstruction *loop) {
  const PipRegisters *touched = &loop->next->columns;
  self->riders.length = 0;
  for (int i = 0, next = 0; i < loop->columns.length; i++) {
    int reg = loop->columns.items[i];
    if (next < touched->length && touched->items[next] == reg)
      next++;
    else if (reg != loop->a || loop->other->counts)
      self->riders.items[self->riders.length++] = reg;
  }
}

/* Positions that differ only in what the loop touches go through it together. */
static gboolean run_loop(Flow *self, PipInstruction *loop, GError **error) {
  PipMachine *machine = self->machine;
  gsize n = loop->positions.length;
  g_autofree int *riders = self->riders.items = g_new(int, loop->columns.length + 1);
  self->loop = loop;
  find_riders(self, loop);
  g_auto(PipRows) groups = PIP_ROWS_WITH(self->riders.length, gsize);
  pip_autofree gsize *earlier = pip_budget_alloc(machine->budget, n, sizeof *earlier, error);
  pip_autofree PipLoopEntry *entries =
      earlier ? pip_budget_alloc(machine->budget, n, sizeof *entries, error) : NULL;
  for (gsize i = 0; entries && i < n; i++) {
    pip_machine_load(machine, &loop->columns, pip_rows_get(&loop->positions, i));
    gsize *latest = pip_rows_intern(&groups, pip_machine_gather(machine, &self->riders),
                                    machine->budget, error);
    if (!latest || !pip_budget_step(machine->budget, i, error))
      return FALSE;
    earlier[i] = *latest;
    *latest = i + 1;
  }
  PipPace pace = {0};
  for (gsize group = 0; entries && group < groups.length; group++) {
    if (pip_pace_is_due(group) && pip_pace_end_stretch(&pace) &&
        !pip_pace_check(&pace, (double)group, (double)groups.length, machine->budget, error))
      return FALSE;
    gsize n_entries = 0;
    for (gsize i = *(gsize *)pip_rows_get_note(&groups, group); i; i = earlier[i - 1]) {
      pip_machine_load(machine, &loop->columns, pip_rows_get(&loop->positions, i - 1));
      if (!pip_loop_enter(machine, loop, pip_rows_get_weight(&loop->positions, i - 1),
                          &entries[n_entries++], error))
        return FALSE;
    }
    self->rider_values = pip_rows_get(&groups, group);
    if (!pip_loop_run(machine, loop, entries, n_entries, leave_loop, self, error))
      return FALSE;
  }
  return entries != NULL;
}

static double add_chances(const PipRows *ends) {
  double chance = 0;
  for (gsize i = 0; i < ends->length; i++)
    chance += pip_weight_value(pip_rows_get_weight(ends, i));
  return chance;
}

static gboolean check_given(const Flow *self, const PipRows *ends, GError **error) {
  if (!ends->length && !self->machine->cut)
    pip_error_set(error, PIP_ERROR_INVALID, PIP_NOWHERE, _("No roll meets this condition"));
  else if (pip_check_condition_chance(add_chances(ends), self->machine->cut, 1, error))
    return TRUE;
  return pip_machine_blame(self->machine, self->last_given);
}

PipJoint *pip_machine_flow(PipMachine *self, GError **error) {
  Flow flow = {self};
  PipInstruction *at = self->code->first;
  if (!pass_on(&flow, at, PIP_WEIGHT_ONE, error))
    return NULL;
  for (; at->kind != PIP_DO_END; at = at->kind == PIP_DO_LOOP ? at->other->next : at->next) {
    if (at->positions.length && !(at->kind == PIP_DO_LOOP ? run_loop(&flow, at, error)
                                                          : operate_on_all(&flow, at, error))) {
      pip_machine_blame(self, at);
      return NULL;
    }
    pip_rows_clear(&at->positions);
    if (at->kind == PIP_DO_OPERATE && at->operation->tables.length > MAX_KEPT_TABLES)
      pip_operation_forget_tables(at->operation);
  }
  g_auto(PipRows) ends = at->positions;
  at->positions = (PipRows){0};
  if (flow.last_given && !check_given(&flow, &ends, error))
    return NULL;
  PipJoint *joint = pip_joint_new_from_rows(&ends, self->cut, self->budget, error);
  if (joint && flow.last_given && self->cut)
    joint->magnification = 1 / add_chances(&ends);
  return joint;
}
