#include <math.h>

#include "evaluate/run/chain.h"
#include "evaluate/run/play.h"

/* Best play is worked backwards, component by component. Within one, choices that surely lead out
 * of it are improved until neither side gains. A change that is a true gain cannot close a cycle,
 * so they go on leading out. */

#define EQUALLY_GOOD 1e-13
#define NO_COMPONENT G_MAXUINT32

typedef struct {
  const PipContest *game;
  PipGraph *graph;
  guint32 component;
  guint32 *ids;
  gsize n;
} Part;

static gboolean is_choice(const PipGraph *graph, guint32 id) {
  const PipOperation *operation = pip_graph_get_instruction(graph, id)->operation;
  return operation && operation->is_choice && graph->positions[id].n_moves;
}

/* 1 where the chooser wants a high value, and -1 for the opponent. */
static int get_side(const PipContest *game, guint32 id) {
  return game->has_opponent && pip_graph_get_instruction(game->graph, id)->step->by_opponent ? -1
                                                                                             : 1;
}

double pip_contest_get_worth(const PipContest *game, guint32 id, guint32 move) {
  const PipGraph *graph = game->graph;
  return get_side(game, id) * game->values[graph->targets[graph->positions[id].first_move + move]];
}

double pip_contest_find_good_enough(const PipContest *game, guint32 id) {
  double best = NAN;
  for (guint32 move = 0; move < game->graph->positions[id].n_moves; move++)
    best = fmax(best, pip_contest_get_worth(game, id, move));
  return best - EQUALLY_GOOD * fmax(game->scale, fabs(best));
}

/* The first option of at least that worth, or -1. */
static gint32 find_option(const PipContest *game, guint32 id, double least) {
  for (guint32 move = 0; move < game->graph->positions[id].n_moves; move++)
    if (pip_contest_get_worth(game, id, move) >= least)
      return (gint32)move;
  return -1;
}

static double average(const PipContest *game, guint32 id) {
  PipMoves moves = pip_graph_get_moves(game->graph, id);
  PipAccumulator sum = {0};
  for (gsize i = 0; i < moves.length; i++)
    pip_accumulate(&sum, moves.weights[i] * game->values[moves.targets[i]]);
  return pip_accumulated(&sum) / moves.total;
}

/* Members are marked with `index` as they are found to lead out: 1, or 2 until a round is over. */
static gboolean leads_out(const Part *self, guint32 id) {
  const PipPosition *position = &self->graph->positions[id];
  return position->component == self->component ? position->index == 1
                                                : !isnan(self->game->values[id]);
}

static gboolean mark_ways_out(const Part *self, GError **error) {
  for (gboolean grew = TRUE, backwards = FALSE; grew; backwards = !backwards) {
    grew = FALSE;
    for (gsize i = 0; i < self->n; i++) {
      guint32 id = self->ids[backwards ? self->n - 1 - i : i];
      PipPosition *position = &self->graph->positions[id];
      PipMoves moves = position->index ? (PipMoves){0} : pip_graph_get_moves(self->graph, id);
      for (gsize move = 0; move < moves.length && !position->index; move++)
        grew |= position->index = leads_out(self, moves.targets[move]);
      if (!pip_budget_spend(self->game->budget, 10 + 5 * moves.length, error))
        return FALSE;
    }
  }
  return TRUE;
}

/* Takes the first option everywhere, and then a later one wherever only that leads out. */
static gboolean choose_ways_out(const Part *self, gboolean only_best, GError **error) {
  PipGraph *graph = self->graph;
  for (gsize i = 0; i < self->n; i++) {
    guint32 id = self->ids[i];
    graph->positions[id].index = 0;
    if (is_choice(graph, id))
      graph->positions[id].chosen = find_option(
          self->game, id, only_best ? pip_contest_find_good_enough(self->game, id) : -INFINITY);
  }
  for (gboolean changed = TRUE; changed;) {
    changed = FALSE;
    if (!mark_ways_out(self, error))
      return FALSE;
    for (gsize i = 0; i < self->n; i++) {
      guint32 id = self->ids[i];
      PipPosition *position = &graph->positions[id];
      if (position->index || !is_choice(graph, id))
        continue;
      double least = only_best ? pip_contest_find_good_enough(self->game, id) : -INFINITY;
      for (guint32 move = 0; move < position->n_moves && !position->index; move++) {
        if (pip_contest_get_worth(self->game, id, move) >= least &&
            leads_out(self, graph->targets[position->first_move + move])) {
          position->chosen = (gint32)move;
          position->index = 2;
          changed = TRUE;
        }
      }
    }
    for (gsize i = 0; i < self->n; i++)
      graph->positions[self->ids[i]].index = graph->positions[self->ids[i]].index != 0;
  }
  return TRUE;
}

/* Takes out the members from which a loop can go on for ever, whatever is chosen. */
static gboolean drop_traps(Part *self, GError **error) {
  for (gsize n_before = 0; n_before != self->n;) {
    n_before = self->n;
    if (!choose_ways_out(self, FALSE, error))
      return FALSE;
    for (gsize i = self->n; i-- > 0;) {
      guint32 id = self->ids[i];
      if (self->graph->positions[id].index &&
          (is_choice(self->graph, id) || !isnan(average(self->game, id))))
        continue;
      self->game->values[id] = NAN;
      self->graph->positions[id].component = NO_COMPONENT;
      self->ids[i] = self->ids[--self->n];
      self->ids[self->n] = id;
    }
  }
  return TRUE;
}

static gboolean improve(const Part *self, int side) {
  gboolean changed = FALSE;
  for (gsize i = 0; i < self->n; i++) {
    guint32 id = self->ids[i];
    if (!is_choice(self->graph, id) || get_side(self->game, id) != side)
      continue;
    gint32 *chosen = &self->graph->positions[id].chosen;
    if (pip_contest_get_worth(self->game, id, *chosen) >=
        pip_contest_find_good_enough(self->game, id))
      continue;
    for (guint32 move = 0; move < self->graph->positions[id].n_moves; move++)
      if (pip_contest_get_worth(self->game, id, move) >
          pip_contest_get_worth(self->game, id, *chosen))
        *chosen = (gint32)move;
    changed = TRUE;
  }
  return changed;
}

static gboolean solve_cycle(Part *self, GError **error) {
  const PipContest *game = self->game;
  for (gsize i = 0; i < self->n; i++)
    game->values[self->ids[i]] = 0;
  if (!drop_traps(self, error))
    return FALSE;
  if (!self->n)
    return TRUE;
  do {
    if (!pip_chain_value(self->graph, self->ids, self->n, game->values, game->budget, error))
      return FALSE;
  } while (improve(self, -1) || improve(self, 1));
  return choose_ways_out(self, TRUE, error);
}

gboolean pip_contest_solve(const PipContest *self, const PipComponents *components,
                           GError **error) {
  PipGraph *graph = self->graph;
  for (gsize index = 0; index < components->length; index++) {
    Part part = {self, graph, index};
    part.ids = pip_components_get(components, index, &part.n);
    guint32 id = *part.ids;
    if (!pip_budget_spend(self->budget, 20 + 10 * graph->positions[id].n_moves, error))
      return FALSE;
    if (pip_component_has_cycle(components, graph, index)) {
      if (!solve_cycle(&part, error))
        return FALSE;
    } else if (graph->positions[id].n_moves) {
      if (is_choice(graph, id))
        graph->positions[id].chosen = find_option(self, id, pip_contest_find_good_enough(self, id));
      self->values[id] = average(self, id);
    }
  }
  return TRUE;
}
