#include "engine/reading.h"

static gboolean holds(const PipCondition *self, gint64 face) {
  return self->is_range ? face >= self->value && face <= self->last
                        : pip_op_holds(self->op, face, self->value);
}

gboolean pip_conditions_match(const PipConditions *self, gint64 face) {
  for (gsize i = 0; i < self->length; i++)
    if (holds(&self->items[i], face))
      return TRUE;
  return FALSE;
}

gint64 pip_conditions_score(const PipConditions *self, gint64 face) {
  gint64 score = 0;
  for (gsize i = 0; i < self->length; i++)
    if (holds(&self->items[i], face))
      score += self->items[i].score;
  return score;
}

gint64 pip_reading_worth(const PipReading *self, gint64 face) {
  return self->kind == PIP_READ_SCORE ? pip_conditions_score(&self->conditions, face) : face;
}
