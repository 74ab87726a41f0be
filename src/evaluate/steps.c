#include "evaluate/steps.h"

#include "evaluate/bounds/results.h"
#include "evaluate/code/compile.h"
#include "evaluate/run/play.h"

/* A larger one is not worth its memory. */
#define MAX_KEPT_MACHINE_BYTES ((gsize)16 << 20)

static gboolean shapes_pieces(const PipSteps *steps, int slot) {
  for (guint i = 0; i < steps->kinds->len; i++) {
    const PipPieceKind *kind = &g_array_index(steps->kinds, PipPieceKind, i);
    if (pip_node_reads_slot(kind->formula, slot))
      return TRUE;
    for (guint run = 0; kind->faces && run < kind->faces->len; run++)
      if (pip_node_reads_slot(g_array_index(kind->faces, PipFaceRun, run).count, slot))
        return TRUE;
  }
  return FALSE;
}

/* Numbers that the steps change are part of each position, so runs that start with different ones
 * share a machine, and all that it has found. */
static gboolean suits(const PipMachine *machine, const gint64 *slots) {
  const PipCode *code = machine->code;
  for (int slot = 0; slot < code->formula->n_slots; slot++)
    if (slots[slot] != machine->initial[slot] &&
        (!code->registers.items[slot].varies || shapes_pieces(code->steps, slot)))
      return FALSE;
  return TRUE;
}

static PipMachine *obtain_machine(const PipSteps *steps, const PipEvaluator *evaluator,
                                  PipShortcuts shortcuts, GError **error) {
  g_autoptr(PipMachine) kept = pip_memo_take_machine(evaluator->memo, steps);
  if (kept && suits(kept, evaluator->reckoner.slots))
    return g_steal_pointer(&kept);
  g_autoptr(PipCode) code = pip_code_new(steps->store, steps, shortcuts);
  return pip_compile_steps(code, evaluator->budget, error) ? pip_machine_new(g_steal_pointer(&code))
                                                           : NULL;
}

PipMachine *pip_machine_new_for_steps(const PipSteps *steps, const PipBindings *knobs,
                                      PipMemo *memo, PipShortcuts shortcuts, PipBudget *budget,
                                      GError **error) {
  g_autofree gint64 *slots = g_new0(gint64, steps->store->n_slots + 1);
  PipEvaluator evaluator = pip_evaluator_make(steps->store, knobs, slots, memo, budget);
  if (!pip_budget_check(budget, error) || !pip_steps_bind(steps, knobs, slots, error))
    return NULL;
  g_autoptr(PipMachine) self = obtain_machine(steps, &evaluator, shortcuts, error);
  if (!self || !pip_machine_start(self, &evaluator, error))
    return NULL;
  gboolean has_tie = FALSE;
  if (steps->has_choice && !(pip_machine_find_best_play(self, error) &&
                             pip_machine_find_hidden_tie(self, &has_tie, error))) {
    pip_machine_explain(self, error);
    return NULL;
  }
  if (!has_tie)
    return g_steal_pointer(&self);
  g_clear_pointer(&self, pip_machine_free);
  return pip_machine_new_for_steps(steps, knobs, memo, shortcuts & ~PIP_SHORTCUT_NO_TIES, budget,
                                   error);
}

static PipJoint *evaluate(const PipSteps *self, const PipBindings *knobs, PipMemo *memo,
                          PipShortcuts shortcuts, PipBudget *budget, GError **error) {
  g_autoptr(PipMemo) own_memo = memo ? NULL : pip_memo_new();
  g_autoptr(PipMachine) machine =
      pip_machine_new_for_steps(self, knobs, memo ? memo : own_memo, shortcuts, budget, error);
  PipJoint *results = machine ? pip_machine_run(machine, error) : NULL;
  if (results && !pip_steps_bound_results(self, knobs, machine->initial,
                                          self->has_choice ? 0 : machine->listed_passes, results,
                                          budget, error))
    g_clear_pointer(&results, pip_joint_unref);
  if (!results) {
    if (machine)
      pip_machine_explain(machine, error);
    pip_steps_place_error(self, error);
  } else if (memo && !self->has_choice &&
             machine->bytes + machine->stock.bytes < MAX_KEPT_MACHINE_BYTES) {
    pip_memo_keep_machine(memo, g_steal_pointer(&machine));
  }
  return results;
}

PipJoint *pip_steps_evaluate(const PipSteps *self, const PipBindings *knobs, PipMemo *memo,
                             PipBudget *budget, GError **error) {
  return evaluate(self, knobs, memo, PIP_SHORTCUTS_ALL, budget, error);
}

PipJoint *pip_steps_evaluate_with(const PipSteps *self, const PipBindings *knobs,
                                  PipShortcuts shortcuts, PipBudget *budget, GError **error) {
  return evaluate(self, knobs, NULL, shortcuts, budget, error);
}
