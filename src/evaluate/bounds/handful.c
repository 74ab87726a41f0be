#include "evaluate/bounds/handful.h"

static const PipInterval zero = {0, 0}, one = {1, 1};

static PipInterval at_least_zero(PipInterval range) {
  return pip_interval_apply(PIP_OP_MAX, range, zero);
}

/* The parts are the numbers of dice above, in and below a stretch of faces. */
static void cull(const PipCull *cull, PipInterval *parts) {
  gboolean keeps = cull->kind == PIP_KEEP_HIGHEST || cull->kind == PIP_KEEP_LOWEST;
  gboolean from_top = cull->kind == PIP_KEEP_HIGHEST || cull->kind == PIP_DROP_HIGHEST;
  PipInterval left = at_least_zero(cull->count);
  for (int i = 0; i < 3; i++) {
    PipInterval *part = &parts[from_top ? i : 2 - i], before = *part;
    *part = keeps ? pip_interval_apply(PIP_OP_MIN, before, left)
                  : at_least_zero(pip_interval_subtract(before, left));
    left = at_least_zero(pip_interval_subtract(left, before));
  }
}

static PipInterval count_heaps(const PipHandful *self, PipOp op, PipInterval value) {
  PipInterval count = zero;
  for (const PipHeap *heap = self->heaps; heap < self->heaps + self->n_heaps; heap++) {
    PipInterval passes = pip_interval_apply(op, heap->faces, value);
    if (passes.high > 0)
      count = pip_interval_add(count,
                               (PipInterval){passes.low ? heap->count.low : 0, heap->count.high});
  }
  return count;
}

static PipInterval count_passing(const PipHandful *self, PipOp op, PipInterval value) {
  if (op == PIP_OP_NOT_EQUAL)
    return pip_interval_add(count_passing(self, PIP_OP_LESS, value),
                            count_passing(self, PIP_OP_GREATER, value));
  PipInterval parts[] = {zero, count_heaps(self, op, value), zero};
  if (self->n_culls && !pip_op_holds(op, 1, 0))
    parts[0] = count_heaps(self, op == PIP_OP_LESS ? PIP_OP_GREATER_EQUAL : PIP_OP_GREATER, value);
  if (self->n_culls && !pip_op_holds(op, 0, 1))
    parts[2] = count_heaps(self, op == PIP_OP_GREATER ? PIP_OP_LESS_EQUAL : PIP_OP_LESS, value);
  for (gsize i = 0; i < self->n_culls; i++)
    cull(&self->culls[i], parts);
  return parts[1];
}

PipInterval pip_handful_count(const PipHandful *self) {
  PipInterval parts[] = {zero, zero, zero};
  for (gsize i = 0; i < self->n_heaps; i++)
    parts[1] = pip_interval_add(parts[1], self->heaps[i].count);
  for (gsize i = 0; i < self->n_culls; i++)
    cull(&self->culls[i], parts);
  return parts[1];
}

/* The nearest end of a heap's faces beyond a number, going up or down. */
static gint64 next_end(const PipHandful *self, gint64 from, gboolean up) {
  gint64 next = up ? PIP_EVER_LARGER : PIP_EVER_SMALLER;
  for (gsize i = 0; i < 2 * self->n_heaps; i++) {
    gint64 end = i % 2 ? self->heaps[i / 2].faces.high : self->heaps[i / 2].faces.low;
    if (up ? end > from && end < next : end < from && end > next)
      next = end;
  }
  return next;
}

/* Each step away from 0 adds 1 for every die that lies beyond it. */
static PipInterval sum_one_side(const PipHandful *self, gboolean up) {
  PipInterval sum = zero;
  for (gint64 from = 0, to = 0; pip_interval_is_number((PipInterval){from, from}); from = to) {
    to = next_end(self, from, up);
    PipInterval beyond =
        count_passing(self, up ? PIP_OP_GREATER : PIP_OP_LESS, pip_interval_of(from));
    PipInterval steps = pip_interval_subtract((PipInterval){to, to}, pip_interval_of(from));
    sum = pip_interval_add(sum, pip_interval_apply(PIP_OP_MULTIPLY, beyond, steps));
  }
  return sum;
}

static PipInterval sum(const PipHandful *self) {
  if (self->n_culls)
    return pip_interval_add(sum_one_side(self, TRUE), sum_one_side(self, FALSE));
  PipInterval total = zero;
  for (const PipHeap *heap = self->heaps; heap < self->heaps + self->n_heaps; heap++)
    total = pip_interval_add(total, pip_interval_apply(PIP_OP_MULTIPLY, heap->count, heap->faces));
  return total;
}

static PipInterval ranked(const PipHandful *self, gboolean highest, PipInterval rank) {
  g_autofree PipCull *culls = g_new(PipCull, self->n_culls + 2);
  for (gsize i = 0; i < self->n_culls; i++)
    culls[i] = self->culls[i];
  culls[self->n_culls] =
      (PipCull){highest ? PIP_DROP_HIGHEST : PIP_DROP_LOWEST, pip_interval_subtract(rank, one)};
  culls[self->n_culls + 1] = (PipCull){highest ? PIP_KEEP_HIGHEST : PIP_KEEP_LOWEST,
                                       pip_interval_apply(PIP_OP_MIN, rank, one)};
  return sum(&(PipHandful){self->heaps, self->n_heaps, culls, self->n_culls + 2});
}

static PipInterval width(PipInterval faces) {
  return pip_interval_add(pip_interval_subtract((PipInterval){faces.high, faces.high},
                                                (PipInterval){faces.low, faces.low}),
                          one);
}

/* Many dice on few faces must share one. */
static PipInterval matches(const PipHandful *self) {
  PipInterval kept = pip_handful_count(self), size = {MIN(kept.low, 1), kept.high};
  for (const PipHeap *heap = self->heaps; heap < self->heaps + self->n_heaps; heap++) {
    PipInterval sharing = PIP_INTERVAL_EMPTY, faces = width(heap->faces);
    if (pip_interval_is_number(heap->faces))
      sharing = count_passing(self, PIP_OP_EQUAL, heap->faces);
    else if (!self->n_culls && pip_interval_is_number(faces))
      sharing = pip_interval_apply(PIP_OP_DIVIDE_UP, heap->count, faces);
    if (!pip_interval_is_empty(sharing))
      size.low = MAX(size.low, sharing.low);
  }
  return size;
}

static PipInterval run(const PipHandful *self) {
  PipInterval kept = pip_handful_count(self), different = zero, faces = PIP_INTERVAL_EMPTY;
  for (const PipHeap *heap = self->heaps; heap < self->heaps + self->n_heaps; heap++) {
    different = pip_interval_add(different,
                                 pip_interval_apply(PIP_OP_MIN, heap->count, width(heap->faces)));
    faces = pip_interval_join(faces, heap->faces);
  }
  gint64 longest = MIN(MIN(kept.high, different.high), MAX(width(faces).high, 0));
  return (PipInterval){MIN(kept.low, 1), longest};
}

PipInterval pip_handful_read(const PipHandful *self, PipReadingKind kind, PipOp comparison,
                             PipInterval argument) {
  if (pip_interval_is_empty(argument))
    return PIP_INTERVAL_EMPTY;
  switch (kind) {
  case PIP_READ_SUM:
    return sum(self);
  case PIP_READ_SCORE:
    return pip_interval_meet(count_passing(self, comparison, argument),
                             (PipInterval){0, pip_handful_count(self).high});
  case PIP_READ_HIGHEST:
  case PIP_READ_LOWEST:
    return ranked(self, kind == PIP_READ_HIGHEST, argument);
  case PIP_READ_MATCHES:
    return matches(self);
  case PIP_READ_RUN:
    return run(self);
  }
  g_assert_not_reached();
}
