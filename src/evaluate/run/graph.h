#pragma once

#include "evaluate/run/machine.h"

/* The positions of a loop, or of all the steps where there are choices, with the moves between
 * them. Positions go by ids, in the order in which they were found. */

typedef struct {
  guint32 first_move, n_moves;
  double total;        /* of its moves' weights */
  guint32 row;         /* in the positions of its station */
  guint32 latest_move; /* to it, plus one */
  gint32 chosen;       /* the move that is taken at a choice, or -1 while that is open */
  guint8 is_explored, exact, cut, is_stacked;
  /* For the search for components. */
  guint32 visit, lowest_visit, component, index;
} PipPosition;

typedef struct {
  PipInstruction *instruction;
  guint32 *waiting; /* its positions that have a mass, in a pass of a loop */
  gsize n_waiting, waiting_capacity;
} PipStation;

struct _PipGraph {
  PipStation *stations; /* in the order of the code; positions at the last have no moves */
  int n_stations;
  PipPosition *positions;
  PipMass *masses;
  guint32 *station_of;
  gsize length, capacity;
  guint32 *targets;
  double *weights;
  gsize n_moves, moves_capacity;
  double *values; /* of each position, once best play is found */
  guint32 n_visits;
  gsize n_explored;
};

/* The moves that are open from a position. */
typedef struct {
  const guint32 *targets;
  const double *weights;
  gsize length;
  double total;
} PipMoves;

/* Sets of positions that can all reach one another. No move leads to a later one. */
typedef struct {
  guint32 *members;
  guint32 *ends; /* of each among the members */
  gsize length;
  gboolean is_complete; /* every position was explored */
  gboolean has_cycle;
} PipComponents;

/* graph.c */
/* Of the instructions first…last, without the insides of loops that are regions. */
PipGraph *pip_graph_new(PipInstruction *first, const PipInstruction *last);
void pip_graph_free(PipGraph *self);
/* The position that the registers make at a station; -1 on failure. */
gssize pip_graph_find(PipGraph *self, PipMachine *machine, PipInstruction *at, GError **error);
/* Finds the position's moves. It changes the registers. */
gboolean pip_graph_explore(PipGraph *self, PipMachine *machine, guint32 id, GError **error);
void pip_graph_load(const PipGraph *self, PipMachine *machine, guint32 id);

static inline PipInstruction *pip_graph_get_instruction(const PipGraph *self, guint32 id) {
  return self->stations[self->station_of[id]].instruction;
}

static inline gboolean pip_graph_is_last(const PipGraph *self, guint32 id) {
  return (int)self->station_of[id] == self->n_stations - 1;
}

static inline PipMoves pip_graph_get_moves(const PipGraph *self, guint32 id) {
  const PipPosition *position = &self->positions[id];
  gsize first = position->first_move + MAX(position->chosen, 0);
  if (!position->n_moves)
    return (PipMoves){0};
  PipMoves moves = {self->targets + first, self->weights + first, position->n_moves,
                    position->total};
  return position->chosen < 0 ? moves
                              : (PipMoves){moves.targets, moves.weights, 1, moves.weights[0]};
}

/* Empties a position's mass, and returns it. */
static inline PipWeight pip_graph_take_mass(PipGraph *self, guint32 id) {
  PipWeight chance = pip_mass_get(&self->masses[id]);
  self->masses[id] = (PipMass){0};
  return chance;
}

/* components.c */
/* Of what can be reached from the roots. It sets `component` in those positions. */
gboolean pip_components_init(PipComponents *self, PipGraph *graph, const guint32 *roots,
                             gsize n_roots, PipBudget *budget, GError **error);
void pip_components_clear(PipComponents *self);
/* Whether some move stays within it. */
gboolean pip_component_has_cycle(const PipComponents *self, const PipGraph *graph, gsize index);

static inline guint32 *pip_components_get(const PipComponents *self, gsize index,
                                          gsize *n_members) {
  gsize first = index ? self->ends[index - 1] : 0;
  *n_members = self->ends[index] - first;
  return self->members + first;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PipComponents, pip_components_clear)
