#include "results/problem.h"

#include <glib/gi18n.h>

#include "results/knob-words.h"

void pip_problem_free(PipProblem *self) {
  pip_remark_free(self->remark);
  g_free(self->where);
  g_free(self);
}

char *pip_problem_describe(const PipProblem *self) {
  if (!self->where)
    return g_strdup(self->remark->message);
  /* Translators: a message, then the knob values at which it applies, such as "Sides: 0". */
  return g_strdup_printf(C_("problem", "%s (%s)"), self->remark->message, self->where);
}

PipRemark *pip_problem_to_remark(const PipProblem *self) {
  PipRemark *remark = pip_remark_copy(self->remark);
  g_free(remark->message);
  remark->message = pip_problem_describe(self);
  return remark;
}

char *pip_problem_describe_in_study(const PipProblem *self, PipStudy *study) {
  PipRoll *roll = pip_study_find_roll(study, self->roll);
  g_autofree char *message = pip_problem_describe(self);
  if (!roll)
    return g_steal_pointer(&message);

  const PipSettings *settings = pip_roll_get_settings(roll);
  g_autoptr(GPtrArray) parts = pip_parts_new();
  g_ptr_array_add(parts, g_strdup(pip_roll_get_display_name(roll)));
  if (self->culprit.field && self->culprit.field->type != PIP_FIELD_FORMULA &&
      pip_settings_has_slot(settings, self->culprit))
    g_ptr_array_add(parts, pip_label_slot(settings, self->culprit));
  g_autofree char *place = pip_parts_join(parts);
  return pip_state_value(place, message);
}
