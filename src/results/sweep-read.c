/* Reading a finished sweep. */

#include "results/sweep.h"

/* The number of answers where there is none. */
static guint find_answer(const PipCell *cell, guint output) {
  guint rank = cell->outputs ? 0 : MIN(output, cell->n_answers);
  while (cell->outputs && rank < cell->n_answers && cell->outputs[rank] != output)
    rank++;
  return rank;
}

PipValue pip_sweep_get_value(const PipSweep *self, PipCellIndex index, guint output, guint band,
                             gboolean of_sample) {
  const PipCell *cell = pip_sweep_get_cell(self, index);
  guint rank = find_answer(cell, output);
  if (!cell->values || rank == cell->n_answers)
    return (PipValue){0};
  return cell
      ->values[((of_sample ? cell->n_answers : 0) + rank) * pip_plan_count_values(self->plan) +
               band];
}

const PipNamedDist *pip_sweep_get_answer(const PipSweep *self, PipCellIndex index, guint output,
                                         gboolean of_sample) {
  const PipCell *cell = pip_sweep_get_cell(self, index);
  const PipOutputs *answers = of_sample ? cell->sample : cell->answers;
  guint rank = find_answer(cell, output);
  return answers && rank < cell->n_answers ? pip_outputs_get(answers, rank) : NULL;
}

PipOutput pip_sweep_get_output(const PipSweep *self, const PipSource *source, guint output) {
  PipOutput all = {0};
  gboolean seen = FALSE;
  for (guint i = source->first_track; i < source->first_track + source->n_tracks; i++) {
    if (output >= self->outputs[i]->len)
      continue;
    const PipOutput *own = &g_array_index(self->outputs[i], PipOutput, output);
    all = (PipOutput){!seen || g_strcmp0(all.name, own->name) == 0 ? own->name : NULL,
                      own->is_joint, all.shown || own->shown, all.against || own->against};
    seen = TRUE;
  }
  return all;
}

guint pip_sweep_count_outputs(const PipSweep *self, const PipSource *source) {
  guint most = 0;
  for (guint i = 0; i < source->n_tracks; i++)
    most = MAX(most, self->outputs[source->first_track + i]->len);
  return most;
}
