#include "evaluate/code/compile.h"
#include "evaluate/run/machine.h"

PipDist *pip_evaluate_let(PipEvaluator *self, const PipNode *let, GError **error) {
  g_autoptr(PipCode) code = pip_code_new(self->formula, NULL, PIP_SHORTCUTS_ALL);
  int result = pip_compile_let(code, let);
  pip_list_append(code, code->results, result);
  if (!pip_code_finish(code, self->budget, error))
    return NULL;
  g_autoptr(PipMachine) machine = pip_machine_new(g_steal_pointer(&code));
  g_autoptr(PipJoint) results =
      pip_machine_start(machine, self, error) ? pip_machine_run(machine, error) : NULL;
  self->n_doubts = machine->evaluator.n_doubts;
  if (results)
    return pip_joint_marginal(results, 0, self->budget, error);
  pip_machine_explain(machine, error);
  return NULL;
}
