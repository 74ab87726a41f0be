#pragma once

#include "results/effort.h"
#include "results/plan.h"
#include "study/value.h"

/* A plan's cells, computed. Private to this folder. */

typedef struct {
  guint n_answers;  /* as far as a chart can show them; 0 where the roll failed */
  guint *outputs;   /* which output each is about; NULL where they are the first ones, in order */
  PipValue *values; /* for each answer, one for each band or else one; then those of the playtest */
  /* Kept where every outcome is shown, and where the X and panel knobs are at their sliders. */
  PipOutputs *answers;
  PipOutputs *sample;
} PipCell;

/* One of a roll's results, over all the cells of a track. */
typedef struct {
  char *name;        /* NULL where it has none, or that changes along the sweep */
  gboolean is_joint; /* it is known together with the roll's others */
  gboolean shown;
  gboolean against; /* it is the columns of a two-way table */
} PipOutput;

typedef struct {
  const PipPlan *plan;
  PipCell *cells;
  GArray **outputs; /* of PipOutput, for each track */
  GPtrArray *problems;
  char *fault; /* why what the chart asks has no answer somewhere; or NULL */
  gboolean outputs_cut;
  gboolean bands_cross; /* somewhere, a band starts below one before it */
  gboolean any_unknown; /* a value rests on what lies beyond the cut of an endless roll */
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
const PipNamedDist *pip_sweep_get_answer(const PipSweep *self, PipCellIndex index, guint output,
                                         gboolean of_sample);
/* A source's output over all its tracks. The name is borrowed. */
PipOutput pip_sweep_get_output(const PipSweep *self, const PipSource *source, guint output);
guint pip_sweep_count_outputs(const PipSweep *self, const PipSource *source);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PipSweep, pip_sweep_free)
