#include "engine/bounds.h"
#include "engine/joint.h"

PipBounds pip_joint_get_bounds(const PipJoint *self, gsize column) {
  gint64 min = G_MAXINT64, max = G_MININT64;
  for (gsize i = 0; i < self->length; i++) {
    min = MIN(min, pip_joint_row(self, i)[column]);
    max = MAX(max, pip_joint_row(self, i)[column]);
  }
  PipBounds bounds = self->bounds[column];
  bounds.unlisted = self->cut ? bounds.unlisted : PIP_INTERVAL_EMPTY;
  bounds.all = pip_interval_join(pip_interval_between(min, max), bounds.unlisted);
  pip_bounds_witness(&bounds, pip_interval_of(min));
  pip_bounds_witness(&bounds, pip_interval_of(max));
  return bounds;
}

void pip_joint_narrow(PipJoint *self, gsize column, PipBounds bounds) {
  PipBounds *own = &self->bounds[column];
  own->unlisted = pip_interval_meet(own->unlisted, pip_interval_meet(bounds.unlisted, bounds.all));
  pip_bounds_witness(own, bounds.lowest);
  pip_bounds_witness(own, bounds.highest);
}

static PipBounds *get_all_bounds(const PipJoint *self) {
  PipBounds *bounds = g_new(PipBounds, self->n_columns);
  for (gsize c = 0; c < self->n_columns; c++)
    bounds[c] = pip_joint_get_bounds(self, c);
  return bounds;
}

typedef struct {
  gsize n_columns;
  const PipBounds *columns;
  PipBoxFunc func;
  gpointer data;
} Boxes;

/* The function of all rows, or of the unlisted ones, that have one column within an interval. */
static PipInterval apply(const Boxes *self, gboolean unlisted, gsize column, PipInterval within) {
  g_autofree PipInterval *box = g_new(PipInterval, self->n_columns);
  for (gsize c = 0; c < self->n_columns; c++) {
    box[c] = unlisted ? self->columns[c].unlisted : self->columns[c].all;
    box[c] = c == column ? pip_interval_meet(box[c], within) : box[c];
    if (pip_interval_is_empty(box[c]))
      return PIP_INTERVAL_EMPTY;
  }
  return self->func(box, self->data);
}

PipBounds pip_joint_bound_map(const PipJoint *self, PipBoxFunc func, gpointer data) {
  if (!self->cut)
    return pip_bounds_of(PIP_INTERVAL_ANY);
  g_autofree PipBounds *columns = get_all_bounds(self);
  const Boxes boxes = {self->n_columns, columns, func, data};
  PipBounds bounds = PIP_BOUNDS_UNKNOWN;
  bounds.unlisted = apply(&boxes, TRUE, self->n_columns, PIP_INTERVAL_ANY);
  for (gsize c = 0; c < self->n_columns; c++) {
    pip_bounds_witness(&bounds, apply(&boxes, FALSE, c, columns[c].lowest));
    pip_bounds_witness(&bounds, apply(&boxes, FALSE, c, columns[c].highest));
  }
  return bounds;
}

void pip_joint_narrow_given(PipJoint *self, const PipJoint *whole, PipBoxFunc condition,
                            gpointer data) {
  if (!self->cut || !self->length)
    return;
  g_autofree PipBounds *columns = get_all_bounds(whole);
  const Boxes boxes = {whole->n_columns, columns, condition, data};
  for (gsize c = 0; c < self->n_columns; c++) {
    PipBounds listed = pip_joint_get_bounds(self, c), bounds = PIP_BOUNDS_UNKNOWN;
    PipInterval below = pip_interval_passing(PIP_OP_LESS, listed.lowest);
    PipInterval above = pip_interval_passing(PIP_OP_GREATER, listed.highest);
    if (apply(&boxes, TRUE, c, below).high <= 0)
      bounds.unlisted.low = listed.lowest.low;
    if (apply(&boxes, TRUE, c, above).high <= 0)
      bounds.unlisted.high = listed.highest.high;
    for (int side = 0; side < 2; side++) {
      PipInterval witness = side ? columns[c].highest : columns[c].lowest;
      if (pip_interval_equal(apply(&boxes, FALSE, c, witness), pip_interval_of(1)))
        pip_bounds_witness(&bounds, witness);
    }
    pip_joint_narrow(self, c, bounds);
  }
}
