#include "engine/sum.h"

#include "engine/bounds.h"
#include "engine/convolve.h"
#include "engine/dist-private.h"
#include "engine/mix.h"
#include "engine/sum-private.h"

/* Probabilities are lifted by this, so that no product of two is a denormal. */
#define LIFT 0x1p510
/* Weights up to this add nothing that is still known to a digit. */
#define NEGLIGIBLE (PIP_TINY * 0x1p10)
/* The rough cost of a pair in a tally, of a pair in an array, and of an array's cell. */
#define SPARSE_PAIR_COST 8.0
#define DENSE_PAIR_COST 0.06
#define DENSE_CELL_COST 3.0

/* The weights that matter, as an array with a cell for each multiple of the stride. */
typedef struct {
  gsize offset; /* of the first cell from the minimum, in strides */
  gsize length;
  double *cells;
  double *block;
} Strip;

static void strip_clear(Strip *self) {
  pip_budget_free(self->block);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Strip, strip_clear)

static gsize cell_of(const PipDist *dist, gsize index, guint64 stride) {
  guint64 distance = pip_distance(dist->values[0], dist->values[index]);
  return stride == 1 ? distance : distance / stride;
}

static gboolean strip_init(Strip *self, const PipDist *dist, guint64 stride, gboolean exact,
                           PipBudget *budget, GError **error) {
  gsize first = 0, last = dist->length - 1;
  while (first < last && dist->weights[first] <= NEGLIGIBLE)
    first++;
  while (first < last && dist->weights[last] <= NEGLIGIBLE)
    last--;
  self->offset = cell_of(dist, first, stride);
  self->length = cell_of(dist, last, stride) - self->offset + 1;
  self->block = pip_budget_alloc(budget, self->length + (gsize)2 * PIP_CONVOLVE_MARGIN,
                                 sizeof(double), error);
  if (!self->block)
    return FALSE;
  self->cells = self->block + PIP_CONVOLVE_MARGIN;
  double scale = exact ? 1 : LIFT / dist->total;
  for (gsize i = first; i <= last; i++) {
    if (!pip_budget_step(budget, i, error))
      return FALSE;
    self->cells[cell_of(dist, i, stride) - self->offset] = dist->weights[i] * scale;
  }
  return TRUE;
}

static guint64 stride_of(const PipDist *dist, guint64 stride) {
  for (gsize i = 1; i < dist->length && stride != 1; i++)
    stride = pip_gcd(pip_distance(dist->values[i - 1], dist->values[i]), stride);
  return stride;
}

/* The index after the run of neighbouring outcomes that starts at an index. */
static gsize end_of_run(const PipDist *dist, gsize start, guint64 stride) {
  gsize low = start + 1, high = dist->length;
  while (low < high) {
    gsize middle = low + (high - low) / 2;
    if (pip_distance(dist->values[start], dist->values[middle]) == (middle - start) * stride)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

/* Which sums are possible cannot be read from weights that underflow. Each pair of runs covers a
 * run of sums, and reach[i] becomes the end of the longest one that starts at i. */
static gboolean find_reach(const PipDist *a, const PipDist *b, guint64 stride, guint32 *reach,
                           PipBudget *budget, GError **error) {
  pip_autofree guint32 *runs = NULL;
  gsize n_runs = 0, capacity = 0;
  for (gsize j = 0, end = 0; j < b->length; j = end) {
    end = end_of_run(b, j, stride);
    if (!pip_budget_grow(budget, &runs, &capacity, 2 * n_runs + 2, sizeof *runs, error))
      return FALSE;
    runs[2 * n_runs] = cell_of(b, j, stride);
    runs[2 * n_runs++ + 1] = cell_of(b, end - 1, stride) + 1;
  }
  for (gsize i = 0, end = 0; i < a->length; i = end) {
    end = end_of_run(a, i, stride);
    guint32 first = cell_of(a, i, stride), last = cell_of(a, end - 1, stride);
    for (gsize j = 0; j < n_runs; j++)
      reach[first + runs[2 * j]] = MAX(reach[first + runs[2 * j]], last + runs[2 * j + 1]);
    if (!pip_budget_spend(budget, 20 + 2 * n_runs, error))
      return FALSE;
  }
  return TRUE;
}

static PipDist *add_dense(const PipDist *a, const PipDist *b, guint64 stride, gboolean exact,
                          PipBudget *budget, GError **error) {
  gsize span = cell_of(a, a->length - 1, stride) + cell_of(b, b->length - 1, stride) + 1;
  g_auto(Strip) left = {0};
  g_auto(Strip) right = {0};
  if (!strip_init(&left, a, stride, exact, budget, error) ||
      (a != b && !strip_init(&right, b, stride, exact, budget, error)))
    return NULL;
  if (a == b)
    right = (Strip){left.offset, left.length, left.cells};
  gsize offset = left.offset + right.offset, n_sums = left.length + right.length - 1;
  pip_autofree double *sums =
      pip_budget_resize(budget, NULL, n_sums + PIP_CONVOLVE_MARGIN, sizeof *sums, error);
  if (!sums ||
      !pip_convolve(left.cells, left.length, right.cells, right.length, sums, budget, error))
    return NULL;

  pip_autofree guint32 *reach = NULL;
  if (span != a->length + b->length - 1) {
    reach = pip_budget_alloc(budget, span, sizeof *reach, error);
    if (!reach || !find_reach(a, b, stride, reach, budget, error))
      return NULL;
  }
  g_autoptr(PipDist) sum = pip_dist_alloc(span, budget, error);
  if (!sum)
    return NULL;
  double scale = exact ? 1 : 1 / LIFT / LIFT, least = PIP_TINY / scale;
  guint64 lowest = (guint64)pip_dist_min(a) + (guint64)pip_dist_min(b);
  gsize length = 0;
  for (gsize i = 0, covered = reach ? 0 : span; i < span; i++) {
    if (!pip_budget_step(budget, i, error))
      return NULL;
    if (reach)
      covered = MAX(covered, reach[i]);
    if (i >= covered)
      continue;
    sum->values[length] = (gint64)(lowest + i * stride);
    sum->weights[length++] = i - offset < n_sums ? MAX(sums[i - offset], least) * scale : PIP_TINY;
  }
  sum->length = length;
  sum->cut = a->cut || b->cut;
  sum->magnification = a->magnification + b->magnification;
  return pip_dist_seal(g_steal_pointer(&sum), exact);
}

static PipDist *add_sparse(const PipDist *a, const PipDist *b, gboolean exact, PipBudget *budget,
                           GError **error) {
  g_autoptr(PipMix) mix = pip_mix_new(exact, budget);
  if (a->cut || b->cut)
    pip_mix_mark_cut(mix, PIP_INTERVAL_ANY);
  for (gsize i = 0; i < a->length; i++)
    for (gsize j = 0; j < b->length; j++)
      if (!pip_mix_add_value(mix, a->values[i] + b->values[j], a->weights[i] * b->weights[j],
                             error))
        return NULL;
  return pip_mix_finish(mix, error);
}

static PipDist *shift(const PipDist *dist, gint64 by, PipBudget *budget, GError **error) {
  if (by == 0)
    return pip_dist_ref(dist);
  g_autoptr(PipDist) shifted = pip_dist_alloc(dist->length, budget, error);
  if (!shifted)
    return NULL;
  for (gsize i = 0; i < dist->length; i++) {
    if (!pip_budget_step(budget, i, error))
      return NULL;
    shifted->values[i] = dist->values[i] + by;
    shifted->weights[i] = dist->weights[i];
  }
  pip_dist_copy_traits(dist, shifted);
  return g_steal_pointer(&shifted);
}

guint64 pip_sum_dense_stride(const PipDist *a, const PipDist *b) {
  guint64 stride = MAX(stride_of(a, stride_of(b, 0)), 1);
  double span_a = cell_of(a, a->length - 1, stride) + 1.0;
  double span_b = cell_of(b, b->length - 1, stride) + 1.0;
  double dense_cost = DENSE_PAIR_COST * span_a * span_b + DENSE_CELL_COST * (span_a + span_b);
  double sparse_cost = SPARSE_PAIR_COST * (double)a->length * (double)b->length;
  return span_a + span_b - 1 <= PIP_MAX_OUTCOMES && dense_cost <= sparse_cost ? stride : 0;
}

static PipDist *add_listed(const PipDist *a, const PipDist *b, PipBudget *budget, GError **error) {
  gint64 bound = 0;
  if (__builtin_add_overflow(pip_dist_min(a), pip_dist_min(b), &bound) ||
      __builtin_add_overflow(pip_dist_max(a), pip_dist_max(b), &bound)) {
    pip_fail_overflow(error);
    return NULL;
  }
  if (pip_dist_is_constant(a))
    return shift(b, a->values[0], budget, error);
  if (pip_dist_is_constant(b))
    return shift(a, b->values[0], budget, error);
  if (!pip_check_outcomes(a->length + b->length - 1, error))
    return NULL;
  /* Where one roll's steps are wider than the whole of the other, no two sums meet. */
  if ((stride_of(a, 0) > pip_distance(pip_dist_min(b), pip_dist_max(b)) ||
       stride_of(b, 0) > pip_distance(pip_dist_min(a), pip_dist_max(a))) &&
      !pip_check_outcomes((double)a->length * (double)b->length, error))
    return NULL;

  gboolean exact = a->exact && b->exact && a->total * b->total < PIP_EXACT_LIMIT;
  guint64 stride = pip_sum_dense_stride(a, b);
  return stride ? add_dense(a, b, stride, exact, budget, error)
                : add_sparse(a, b, exact, budget, error);
}

PipDist *pip_dist_add(const PipDist *a, const PipDist *b, PipBudget *budget, GError **error) {
  if (a->length == 0 || b->length == 0)
    return pip_dist_new_empty();
  return pip_dist_narrow_by_op(add_listed(a, b, budget, error), PIP_OP_ADD, a, b, budget, error);
}
