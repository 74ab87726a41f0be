#include <math.h>

#include "engine/dist-private.h"
#include "engine/kernels.h"
#include "engine/rows.h"

/* Where the sums fill a small box, its cells are numbered so that adding rows is adding numbers,
 * and each throw is a few shifted copies of one array. */

#define MAX_CELLS 4000000
/* In cells of that array: hashing one row, and what setting up a convolution takes. */
#define ROW_COST 150
#define CONVOLUTION_COST 30000
#define STRETCH_CELLS 512

typedef struct {
  gint64 lowest; /* of the sum */
  gint64 span;
  gint64 stride;
} Side;

typedef struct {
  gsize offset;
  double weight;
} Shift;

typedef struct {
  const PipJointTerm *terms;
  gsize n_terms, n_columns;
  Side *sides;
  gsize n_cells;
  Shift *shifts;
  gsize *ends; /* of each term's shifts */
  gboolean exact;
} Box;

static void find_range(const PipJoint *joint, gsize column, gint64 *low, gint64 *high) {
  *low = *high = joint->values[column];
  for (gsize i = 1; i < joint->length; i++) {
    *low = MIN(*low, pip_joint_row(joint, i)[column]);
    *high = MAX(*high, pip_joint_row(joint, i)[column]);
  }
}

static gboolean measure(Box *self) {
  double n_cells = 1;
  for (gsize column = 0; column < self->n_columns; column++) {
    double lowest = 0, span = 1;
    for (const PipJointTerm *term = self->terms; term < self->terms + self->n_terms; term++) {
      gint64 low = 0, high = 0;
      find_range(term->joint, column, &low, &high);
      lowest += (double)low * (double)term->count;
      span += ((double)high - (double)low) * (double)term->count;
      if (term->joint->cut || fabs(lowest) + fabs((double)low) > PIP_EXACT_LIMIT / 4 ||
          n_cells * span > MAX_CELLS)
        return FALSE;
    }
    self->sides[column] = (Side){(gint64)lowest, (gint64)span, (gint64)n_cells};
    n_cells *= span;
  }
  self->n_cells = (gsize)n_cells;
  return TRUE;
}

static int compare_shifts(const void *a, const void *b) {
  return (int)((const Shift *)a)->offset - (int)((const Shift *)b)->offset;
}

/* Returns how many are distinct. Whole weights are brought to lowest terms. */
static gsize list_shifts(const Box *self, const PipJoint *joint, Shift *shifts) {
  for (gsize i = 0; i < joint->length; i++)
    shifts[i] = (Shift){0, joint->weights[i]};
  for (gsize column = 0; column < self->n_columns; column++) {
    gint64 low = 0, high = 0;
    find_range(joint, column, &low, &high);
    for (gsize i = 0; i < joint->length; i++)
      shifts[i].offset += (pip_joint_row(joint, i)[column] - low) * self->sides[column].stride;
  }
  gsize n_rising = 1, length = 1;
  while (n_rising < joint->length && shifts[n_rising - 1].offset <= shifts[n_rising].offset)
    n_rising++;
  if (n_rising < joint->length)
    qsort(shifts, joint->length, sizeof *shifts, compare_shifts);
  for (gsize i = 1; i < joint->length; i++) {
    if (shifts[i].offset == shifts[length - 1].offset)
      shifts[length - 1].weight += shifts[i].weight;
    else
      shifts[length++] = shifts[i];
  }
  guint64 divisor = joint->exact ? (guint64)joint->total : 1;
  for (gsize i = 0; divisor > 1 && i < length; i++)
    divisor = pip_gcd(divisor, (guint64)shifts[i].weight);
  for (gsize i = 0; divisor > 1 && i < length; i++)
    shifts[i].weight /= (double)divisor;
  return length;
}

static double sum_shifts(const Shift *shifts, gsize n) {
  PipAccumulator sum = {0};
  for (gsize i = 0; i < n; i++)
    pip_accumulate(&sum, shifts[i].weight);
  return pip_accumulated(&sum);
}

/* FALSE where the box is slower than the other way. */
static gboolean plan(Box *self) {
  double extent = 1, n_rows = 1, ways = 1, cost = (double)self->n_cells, other_cost = 0;
  gsize n_shifts = 0;
  for (gsize t = 0; t < self->n_terms; t++) {
    const PipJointTerm *term = &self->terms[t];
    const Shift *shifts = self->shifts + n_shifts;
    gsize n = list_shifts(self, term->joint, self->shifts + n_shifts);
    self->ends[t] = n_shifts += n;
    self->exact &= term->joint->exact;
    ways *= pip_power(sum_shifts(shifts, n), term->count);
    for (gint64 k = 1; n > 1 && k <= term->count; k++) {
      cost += extent * (double)n;
      other_cost += ROW_COST * n_rows * (double)n;
      extent += (double)shifts[n - 1].offset;
      n_rows = MIN(extent, n_rows * (double)(k + n - 1) / (double)k);
    }
  }
  self->exact &= ways < PIP_EXACT_LIMIT;
  return cost < CONVOLUTION_COST || (self->n_columns > 1 && cost < other_cost);
}

static PipJoint *collect(const Box *self, const double *cells, gsize extent, PipBudget *budget,
                         GError **error) {
  gsize length = 0;
  for (gsize i = 0; i < extent; i++)
    length += cells[i] > 0;
  PipJoint *sum = pip_joint_alloc(self->n_columns, length, budget, error);
  if (!sum)
    return NULL;
  PipAccumulator total = {0};
  gint64 *value = sum->values;
  for (gsize i = 0, filled = 0; i < extent; i++) {
    if (!(cells[i] > 0))
      continue;
    guint32 rest = i;
    for (const Side *side = self->sides; side < self->sides + self->n_columns; side++) {
      *value++ = side->lowest + rest % (guint32)side->span;
      rest /= (guint32)side->span;
    }
    pip_accumulate(&total, sum->weights[filled++] = cells[i]);
  }
  sum->exact = self->exact;
  sum->total = self->exact ? pip_accumulated(&total) : 1;
  if (!self->exact)
    pip_weights_normalize(sum->weights, length, pip_accumulated(&total));
  return sum;
}

/* In place: from the top down, a stretch at a time, since a cell draws only on lower ones. */
static void add_throw(double *cells, gsize extent, const Shift *shifts, gsize n, double scale) {
  const PipKernels *kernels = pip_kernels_get();
  double sums[STRETCH_CELLS];
  for (gsize end = extent + shifts[n - 1].offset, first = 0; end; end = first) {
    first = end - MIN(end, STRETCH_CELLS);
    memset(sums, 0, (end - first) * sizeof *sums);
    for (const Shift *shift = shifts; shift < shifts + n; shift++) {
      gsize low = MAX(first, shift->offset), high = MIN(end, shift->offset + extent);
      if (low < high)
        kernels->add_scaled(cells + (low - shift->offset), high - low,
                            MAX(shift->weight * scale, PIP_TINY), sums + (low - first));
    }
    memcpy(cells + first, sums, (end - first) * sizeof *sums);
  }
}

static PipJoint *fill(const Box *self, PipBudget *budget, GError **error) {
  pip_autofree double *cells =
      pip_budget_resize(budget, NULL, self->n_cells, sizeof(double), error);
  if (!cells)
    return NULL;
  gsize extent = 1;
  cells[0] = 1;
  for (gsize t = 0, first = 0; t < self->n_terms; first = self->ends[t++]) {
    const Shift *shifts = self->shifts + first;
    gsize n = self->ends[t] - first;
    double scale = self->exact ? 1 : 1 / sum_shifts(shifts, n);
    for (gint64 k = 0; k < (n > 1 ? self->terms[t].count : 0); k++) {
      if (!pip_budget_spend(budget, n * (10 + extent), error))
        return NULL;
      add_throw(cells, extent, shifts, n, scale);
      extent += shifts[n - 1].offset;
    }
  }
  return collect(self, cells, extent, budget, error);
}

static PipJoint *add_in_turn(const PipJointTerm *terms, gsize n_terms, PipBudget *budget,
                             GError **error) {
  g_autoptr(PipJoint) total = pip_joint_repeat(terms->joint, terms->count, budget, error);
  for (gsize t = 1; total && t < n_terms; t++) {
    g_autoptr(PipJoint) before = g_steal_pointer(&total);
    g_autoptr(PipJoint) part = pip_joint_repeat(terms[t].joint, terms[t].count, budget, error);
    total = part ? pip_joint_add(before, part, budget, error) : NULL;
  }
  return g_steal_pointer(&total);
}

PipJoint *pip_joint_sum(const PipJointTerm *terms, gsize n_terms, PipBudget *budget,
                        GError **error) {
  gsize n_rows = 0, n_columns = terms->joint->n_columns;
  for (gsize t = 0; t < n_terms; t++)
    n_rows += terms[t].joint->length;
  if (n_rows > CONVOLUTION_COST)
    return add_in_turn(terms, n_terms, budget, error);
  g_autofree Side *sides =
      g_malloc(n_columns * sizeof(Side) + n_rows * sizeof(Shift) + n_terms * sizeof(gsize));
  Box self = {terms, n_terms, n_columns, sides, 0, (Shift *)(sides + n_columns), NULL, TRUE};
  self.ends = (gsize *)(self.shifts + n_rows);
  return measure(&self) && plan(&self) ? fill(&self, budget, error)
                                       : add_in_turn(terms, n_terms, budget, error);
}
