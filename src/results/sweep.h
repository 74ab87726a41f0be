#pragma once

#include "results/effort.h"
#include "results/plan.h"
#include "study/value.h"

/* A plan's cells, computed. Private to this folder. */

typedef struct {
  guint n_outputs;  /* as far as a chart can show them; 0 where the roll failed */
  PipValue *values; /* for each output, one for each band or else one; then those of the playtest */
  /* Kept for a distribution chart, and where the X and panel knobs are at their sliders. */
  PipOutputs *outputs;
  PipOutputs *sample;
} PipCell;

typedef struct {
  const PipPlan *plan;
  PipCell *cells;
  /* For each track, the names of its outputs. A name that changes along the sweep is NULL. */
  GPtrArray **output_names;
  GPtrArray *problems;
  char *threshold_fault; /* why the threshold has no value somewhere; or NULL */
  gboolean outputs_cut;
} PipSweep;

PipSweep *pip_sweep_run(const PipPlan *plan, const PipEffort *effort, PipBudget *budget,
                        GError **error);
void pip_sweep_free(PipSweep *self);

static inline const PipCell *pip_sweep_get_cell(const PipSweep *self, PipCellIndex index) {
  return &self->cells[pip_plan_number_cell(self->plan, index)];
}

/* These take any output. Undefined, or NULL, where the cell does not have it. */
PipValue pip_sweep_get_value(const PipSweep *self, PipCellIndex index, guint output, guint band,
                             gboolean of_sample);
const PipDist *pip_sweep_get_dist(const PipSweep *self, PipCellIndex index, guint output);
const PipDist *pip_sweep_get_sample(const PipSweep *self, PipCellIndex index, guint output);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PipSweep, pip_sweep_free)
