#include <glib/gi18n.h>

#include "engine/dist-private.h"
#include "evaluate/operations.h"
#include "evaluate/run/machine.h"

gboolean pip_operate_formula(PipMachine *machine, const PipOperation *self, GError **error) {
  g_autoptr(PipDist) dist = pip_evaluate(&machine->evaluator, self->node, error);
  return dist && pip_machine_emit_dist(machine, dist, error);
}

gboolean pip_operate_choose(PipMachine *machine, const PipOperation *self, GError **error) {
  const PipStep *step = self->step;
  gint64 first = 0, last = step->blocks ? step->blocks->len - 1 : 0;
  if (!step->blocks && (!pip_evaluate_number(&machine->evaluator, step->formula, &first, error) ||
                        !pip_evaluate_number(&machine->evaluator, step->upper, &last, error)))
    return FALSE;
  if (last < first)
    return pip_error_set(error, PIP_ERROR_INVALID, step->place,
                         _("There can be nothing to choose from: the range ends below its start"));
  if (!pip_check_outcomes((double)pip_distance(first, last) + 1, error))
    return FALSE;
  for (guint64 i = 0; i <= pip_distance(first, last); i++) {
    machine->call->row[self->hands.length] = first + (gint64)i;
    if (!pip_machine_emit(machine, PIP_WEIGHT_ONE, error))
      return FALSE;
  }
  return TRUE;
}

gboolean pip_operate_count_passes(PipMachine *machine, const PipOperation *self, GError **error) {
  gint64 count = machine->call->row[0] = MAX(machine->registers[self->count], 0);
  if (count > PIP_MAX_DICE)
    return pip_error_set(error, PIP_ERROR_SIZE_LIMIT, PIP_NOWHERE,
                         _("This repeats more often than the limit of %d times"), PIP_MAX_DICE);
  return pip_machine_emit(machine, PIP_WEIGHT_ONE, error);
}

gboolean pip_operate_nothing(PipMachine *machine, const PipOperation *self, GError **error) {
  return pip_machine_emit(machine, PIP_WEIGHT_ONE, error);
}
