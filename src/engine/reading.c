#include "engine/reading.h"

gboolean pip_conditions_match(const PipConditions *self, gint64 face) {
  for (gsize i = 0; i < self->length; i++)
    if (pip_op_holds(self->items[i].op, face, self->items[i].value))
      return TRUE;
  return FALSE;
}

gint64 pip_conditions_score(const PipConditions *self, gint64 face) {
  gint64 score = 0;
  for (gsize i = 0; i < self->length; i++)
    if (pip_op_holds(self->items[i].op, face, self->items[i].value))
      score += self->items[i].score;
  return score;
}

gint64 pip_reading_worth(const PipReading *self, gint64 face) {
  return self->kind == PIP_READ_SCORE ? pip_conditions_score(&self->conditions, face) : face;
}
