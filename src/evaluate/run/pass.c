#include "evaluate/run/pass.h"

/* A pass that reaches many of the positions, and has no fractions to keep, goes through them all
 * with plain doubles. Their sums are too short for rounding to matter unless the graph is huge. */
#define LEAST_CROWD 100
#define MOST_CROWDED_POSITIONS 2000000
#define ROWS_PER_CHECK 256

void pip_passer_clear(PipPasser *self) {
  pip_budget_free(self->starts);
  pip_budget_free(self->chances);
}

static inline gboolean add(PipPasser *self, guint32 id, PipWeight chance, GError **error) {
  PipMass *mass = &self->graph->masses[id];
  gboolean is_first = pip_mass_is_empty(mass);
  pip_mass_add(mass, chance);
  if (!is_first)
    return TRUE;
  PipStation *station = &self->graph->stations[self->graph->station_of[id]];
  if (G_UNLIKELY(station->n_waiting == station->waiting_capacity) &&
      !pip_budget_grow(self->machine->budget, &station->waiting, &station->waiting_capacity,
                       station->n_waiting + 1, sizeof(guint32), error))
    return FALSE;
  station->waiting[station->n_waiting++] = id;
  return TRUE;
}

gboolean pip_passer_add(PipPasser *self, guint32 id, PipWeight chance, GError **error) {
  return add(self, id, chance, error);
}

static inline const PipPosition *prepare(PipPasser *self, guint32 id, GError **error) {
  PipGraph *graph = self->graph;
  if (G_UNLIKELY(!graph->positions[id].is_explored) &&
      !pip_graph_explore(graph, self->machine, id, error))
    return NULL;
  self->machine->cut |= graph->positions[id].cut;
  self->work += graph->positions[id].n_moves;
  return &graph->positions[id];
}

static gboolean move_on(PipPasser *self, guint32 id, PipWeight chance, GError **error) {
  const PipPosition *position = prepare(self, id, error);
  if (!position)
    return FALSE;
  PipMoves moves = pip_graph_get_moves(self->graph, id);
  PipWeight share = pip_weight_share(chance, moves.total, position->exact);
  for (gsize i = 0; i < moves.length; i++)
    if (!add(self, moves.targets[i], pip_weight_of_shares(share, moves.weights[i]), error))
      return FALSE;
  return pip_budget_spend(self->machine->budget, 20 + 8 * moves.length, error);
}

static gboolean run_sparsely(PipPasser *self, gsize n_starts, GError **error) {
  PipGraph *graph = self->graph;
  for (gsize i = 0; i < n_starts; i++)
    if (!move_on(self, self->starts[i].position, self->starts[i].chance, error))
      return FALSE;
  for (PipStation *station = graph->stations + 1; station < graph->stations + graph->n_stations - 1;
       station++) {
    for (gsize i = 0; i < station->n_waiting; i++)
      if (!move_on(self, station->waiting[i], pip_graph_take_mass(graph, station->waiting[i]),
                   error))
        return FALSE;
    station->n_waiting = 0;
  }
  return TRUE;
}

static gboolean cover_positions(PipPasser *self, GError **error) {
  if (!pip_budget_grow(self->machine->budget, &self->chances, &self->chances_capacity,
                       self->graph->length, sizeof(double), error))
    return FALSE;
  for (; self->n_chances < self->graph->length; self->n_chances++)
    self->chances[self->n_chances] = 0;
  return TRUE;
}

static inline gboolean push(PipPasser *self, guint32 id, double chance, GError **error) {
  const PipPosition *position = prepare(self, id, error);
  if (!position ||
      (G_UNLIKELY(self->n_chances < self->graph->length) && !cover_positions(self, error)))
    return FALSE;
  const guint32 *targets = self->graph->targets + position->first_move;
  const double *weights = self->graph->weights + position->first_move;
  double share = chance / position->total, *chances = self->chances;
  for (gsize i = position->n_moves; i-- > 0;) {
    double term = share * weights[i];
    chances[targets[i]] += MAX(term, PIP_TINY);
  }
  return TRUE;
}

static inline guint32 get_id(const PipRows *positions, gsize row) {
  return *(const guint32 *)pip_rows_get_note(positions, row) - 1;
}

/* What push() does, for the usual positions: known, not cut, and with whole weights, which make no
 * chance smaller than its share. Returns the first row that is not such. */
G_NO_INLINE static gsize push_usual(PipPasser *self, const PipRows *rows, gsize row, gsize end) {
  const PipPosition *positions = self->graph->positions;
  const guint32 *targets = self->graph->targets;
  const double *weights = self->graph->weights;
  double *chances = self->chances;
  guint64 work = 0;
  for (; row < end; row++) {
    guint32 id = get_id(rows, row);
    if (!(chances[id] > 0))
      continue;
    const PipPosition *position = &positions[id];
    if (!position->exact || position->cut || chances[id] < PIP_TINY * PIP_EXACT_LIMIT)
      break;
    double share = chances[id] / position->total;
    chances[id] = 0;
    work += position->n_moves;
    for (gsize i = position->first_move, last = i + position->n_moves; i < last; i++)
      chances[targets[i]] += share * weights[i];
  }
  self->work += work;
  return row;
}

/* At the head and the exit the chances become masses again. */
static gboolean empty_crowd(PipPasser *self, int station, GError **error) {
  const PipRows *positions = &self->graph->stations[station].instruction->positions;
  gboolean is_end = station == 0 || station == self->graph->n_stations - 1;
  for (gsize row = 0; row < positions->length; row++) {
    if (!is_end)
      row =
          push_usual(self, positions, row, MIN(row | (ROWS_PER_CHECK - 1), positions->length - 1));
    guint32 id = get_id(positions, row);
    double chance = self->chances[id];
    self->chances[id] = 0;
    if ((chance > 0 && !(is_end ? add(self, id, (PipWeight){chance, 0}, error)
                                : push(self, id, chance, error))) ||
        ((row + 1) % ROWS_PER_CHECK == 0 && !pip_budget_check(self->machine->budget, error)))
      return FALSE;
  }
  return TRUE;
}

static gboolean run_crowded(PipPasser *self, gsize n_starts, GError **error) {
  for (gsize i = 0; i < n_starts; i++)
    if (!pip_budget_step(self->machine->budget, i, error) ||
        !push(self, self->starts[i].position, pip_weight_value(self->starts[i].chance), error))
      return FALSE;
  for (int station = 1; station <= self->graph->n_stations; station++)
    if (!empty_crowd(self, station % self->graph->n_stations, error))
      return FALSE;
  return TRUE;
}

gboolean pip_passer_run(PipPasser *self, GError **error) {
  PipGraph *graph = self->graph;
  PipStation *head = graph->stations;
  gsize n_starts = head->n_waiting;
  guint64 work = self->work;
  gboolean is_crowded = self->machine->code->shortcuts & PIP_SHORTCUT_BATCHES &&
                        self->last_work >= MAX(LEAST_CROWD, graph->length / 4) &&
                        graph->length <= MOST_CROWDED_POSITIONS;
  gboolean has_rounded = FALSE;
  if (!pip_budget_grow(self->machine->budget, &self->starts, &self->starts_capacity, n_starts,
                       sizeof *self->starts, error))
    return FALSE;
  /* All leave the head before any comes back to it. */
  for (gsize i = 0; i < n_starts; i++) {
    self->starts[i] = (PipStart){head->waiting[i], pip_graph_take_mass(graph, head->waiting[i])};
    has_rounded |= !self->starts[i].chance.of;
  }
  head->n_waiting = 0;
  if (!(is_crowded && has_rounded ? run_crowded(self, n_starts, error)
                                  : run_sparsely(self, n_starts, error)))
    return FALSE;
  self->last_work = self->work - work;
  return pip_budget_spend(self->machine->budget, 2 * (self->last_work + graph->n_stations), error);
}
