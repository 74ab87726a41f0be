#include "evaluate/run/graph.h"

#include "engine/dist-private.h"
#include "evaluate/run/follow.h"

#define BYTES_PER_POSITION 150

static gboolean is_station(const PipInstruction *at) {
  return at->kind == PIP_DO_OPERATE || at->kind == PIP_DO_LOOP || at->kind == PIP_DO_HEAD ||
         at->kind == PIP_DO_EXIT || at->kind == PIP_DO_END;
}

PipGraph *pip_graph_new(PipInstruction *first, const PipInstruction *last) {
  g_autoptr(GArray) stations = g_array_new(FALSE, FALSE, sizeof(PipStation));
  for (PipInstruction *at = first; at != last->next;
       at = at->kind == PIP_DO_LOOP ? at->other->next : at->next) {
    if (!is_station(at))
      continue;
    at->station = (int)stations->len;
    at->positions = PIP_ROWS_WITH(at->columns.length, guint32);
    g_array_append_vals(stations, &(PipStation){at}, 1);
  }
  PipGraph *self = g_new0(PipGraph, 1);
  self->n_stations = (int)stations->len;
  self->stations = g_array_steal(stations, NULL);
  return self;
}

void pip_graph_free(PipGraph *self) {
  for (int i = 0; i < self->n_stations; i++)
    pip_budget_free(self->stations[i].waiting);
  pip_budget_free(self->positions);
  pip_budget_free(self->masses);
  pip_budget_free(self->station_of);
  pip_budget_free(self->targets);
  pip_budget_free(self->weights);
  pip_budget_free(self->values);
  g_free(self->stations);
  g_free(self);
}

static gboolean make_room_for_position(PipGraph *self, PipBudget *budget, GError **error) {
  gsize capacity = self->capacity, same = self->capacity, needed = 2 * self->length + 1;
  return self->length < self->capacity ||
         (pip_check_outcomes((double)self->length, error) &&
          pip_budget_grow(budget, &self->masses, &capacity, needed, sizeof *self->masses, error) &&
          pip_budget_grow(budget, &self->station_of, &same, needed, sizeof(guint32), error) &&
          pip_budget_grow(budget, &self->positions, &self->capacity, needed,
                          sizeof *self->positions, error));
}

static inline gssize find(PipGraph *self, PipMachine *machine, PipInstruction *at,
                          const gint64 *position, GError **error) {
  guint32 *id_plus_one = pip_rows_intern(&at->positions, position, machine->budget, error);
  if (!id_plus_one)
    return -1;
  if (!*id_plus_one) {
    if (!make_room_for_position(self, machine->budget, error))
      return -1;
    self->positions[self->length] =
        (PipPosition){.row = at->positions.length - 1,
                      .chosen = -1,
                      .is_explored = at->station == self->n_stations - 1};
    self->masses[self->length] = (PipMass){0};
    self->station_of[self->length] = at->station;
    *id_plus_one = ++self->length;
    machine->bytes += BYTES_PER_POSITION + at->columns.length * sizeof(gint64);
  }
  return *id_plus_one - 1;
}

gssize pip_graph_find(PipGraph *self, PipMachine *machine, PipInstruction *at, GError **error) {
  return find(self, machine, at, pip_machine_gather(machine, &at->columns), error);
}

void pip_graph_load(const PipGraph *self, PipMachine *machine, guint32 id) {
  const PipInstruction *at = pip_graph_get_instruction(self, id);
  pip_machine_load(machine, &at->columns, pip_rows_get(&at->positions, self->positions[id].row));
}

typedef struct {
  PipGraph *graph;
  PipMachine *machine;
  /* Outcomes that lead to one position are one move. Options are not, and so keep their order. */
  gsize merge_from;
} Explorer;

static inline gboolean add_move(PipInstruction *at, const gint64 *position, double weight,
                                const Explorer *explorer, GError **error) {
  PipGraph *self = explorer->graph;
  PipMachine *machine = explorer->machine;
  gssize target = find(self, machine, at, position, error);
  if (target < 0)
    return FALSE;
  guint32 *latest = &self->positions[target].latest_move;
  if (*latest > explorer->merge_from) {
    self->weights[*latest - 1] += weight;
    return TRUE;
  }
  gsize same = self->moves_capacity, needed = 2 * self->n_moves + 1;
  if (self->n_moves == self->moves_capacity &&
      (!pip_budget_grow(machine->budget, &self->targets, &same, needed, sizeof(guint32), error) ||
       !pip_budget_grow(machine->budget, &self->weights, &self->moves_capacity, needed,
                        sizeof(double), error)))
    return FALSE;
  self->targets[self->n_moves] = target;
  self->weights[self->n_moves] = weight;
  *latest = ++self->n_moves;
  return TRUE;
}

static inline gboolean arrive(PipInstruction *at, const gint64 *positions, const double *weights,
                              gsize n_positions, gpointer explorer, GError **error) {
  for (gsize i = 0; i < n_positions; i++)
    if (!add_move(at, positions + i * at->columns.length, weights[i], explorer, error))
      return FALSE;
  return TRUE;
}

static gboolean add_moves(PipGraph *self, PipMachine *machine, guint32 id, GError **error) {
  PipInstruction *at = pip_graph_get_instruction(self, id);
  Explorer explorer = {self, machine,
                       at->operation && at->operation->is_choice ? G_MAXSIZE : self->n_moves};
  pip_graph_load(self, machine, id);
  self->positions[id].total = self->positions[id].exact = 1;
  if (at->kind == PIP_DO_HEAD) {
    at = pip_machine_advance(machine, at->next, error);
    return at && add_move(at, pip_machine_gather(machine, &at->columns), 1, &explorer, error);
  }
  g_autoptr(PipJoint) table = pip_machine_get_table(machine, at, error);
  if (!table)
    return FALSE;
  machine->cut |= table->cut;
  self->positions[id].total = table->total;
  self->positions[id].exact = table->exact;
  return pip_machine_follow(machine, at, self->positions[id].row, table, arrive, &explorer, error);
}

gboolean pip_graph_explore(PipGraph *self, PipMachine *machine, guint32 id, GError **error) {
  gsize first = self->n_moves;
  gboolean was_cut = machine->cut;
  machine->cut = FALSE;
  if (!pip_budget_spend(machine->budget, 60, error) || !add_moves(self, machine, id, error))
    return FALSE;
  PipPosition *position = &self->positions[id];
  position->first_move = first;
  position->n_moves = self->n_moves - first;
  position->is_explored = TRUE;
  position->cut = machine->cut;
  machine->cut = was_cut;
  machine->bytes += position->n_moves * (sizeof(guint32) + sizeof(double));
  self->n_explored++;
  return TRUE;
}
