#include "evaluate/run/graph.h"

/* Tarjan's algorithm, with a stack of its own. Visits are numbered on from search to search, so
 * that a search costs nothing for the positions that it does not reach. */

typedef struct {
  guint32 id, next_move;
} Frame;

typedef struct {
  PipComponents *found;
  PipGraph *graph;
  guint32 first_visit;
  Frame *frames;
  gsize depth;
  guint32 *open; /* visited, but not yet in a component */
  gsize n_open, n_members;
} Search;

static void enter(Search *self, guint32 id) {
  PipPosition *position = &self->graph->positions[id];
  position->visit = position->lowest_visit = ++self->graph->n_visits;
  position->is_stacked = TRUE;
  self->found->is_complete &= position->is_explored;
  self->frames[self->depth++] = (Frame){id};
  self->open[self->n_open++] = id;
}

static void leave(Search *self) {
  PipPosition *positions = self->graph->positions;
  guint32 id = self->frames[--self->depth].id;
  if (self->depth) {
    PipPosition *parent = &positions[self->frames[self->depth - 1].id];
    parent->lowest_visit = MIN(parent->lowest_visit, positions[id].lowest_visit);
  }
  if (positions[id].lowest_visit != positions[id].visit)
    return;
  guint32 member = 0;
  do {
    member = self->found->members[self->n_members++] = self->open[--self->n_open];
    positions[member].is_stacked = FALSE;
    positions[member].component = self->found->length;
  } while (member != id);
  self->found->ends[self->found->length++] = self->n_members;
}

static gboolean search_from(Search *self, guint32 root, PipBudget *budget, GError **error) {
  PipPosition *positions = self->graph->positions;
  for (enter(self, root); self->depth;) {
    Frame *frame = &self->frames[self->depth - 1];
    PipMoves moves = pip_graph_get_moves(self->graph, frame->id);
    gsize start = frame->next_move, i = start;
    for (; i < moves.length && positions[moves.targets[i]].visit >= self->first_visit; i++) {
      const PipPosition *target = &positions[moves.targets[i]];
      if (!target->is_stacked)
        continue;
      self->found->has_cycle = TRUE;
      positions[frame->id].lowest_visit = MIN(positions[frame->id].lowest_visit, target->visit);
    }
    frame->next_move = i + 1;
    if (i < moves.length)
      enter(self, moves.targets[i]);
    else
      leave(self);
    if (!pip_budget_spend(budget, 20 + 10 * (i - start), error))
      return FALSE;
  }
  return TRUE;
}

gboolean pip_components_init(PipComponents *self, PipGraph *graph, const guint32 *roots,
                             gsize n_roots, PipBudget *budget, GError **error) {
  gsize n = graph->length;
  if (graph->n_visits > G_MAXINT32) {
    for (gsize id = 0; id < n; id++)
      graph->positions[id].visit = 0;
    graph->n_visits = 0;
  }
  *self = (PipComponents){pip_budget_resize(budget, NULL, 2 * n, sizeof(guint32), error)};
  pip_autofree Frame *frames =
      self->members ? pip_budget_resize(budget, NULL, n, sizeof(Frame) + sizeof(guint32), error)
                    : NULL;
  if (!frames)
    return FALSE;
  self->ends = self->members + n;
  self->is_complete = TRUE;
  Search search = {self, graph, graph->n_visits + 1, frames, 0, (guint32 *)(frames + n)};
  for (gsize i = 0; i < n_roots; i++)
    if (graph->positions[roots[i]].visit < search.first_visit &&
        !search_from(&search, roots[i], budget, error))
      return FALSE;
  return TRUE;
}

void pip_components_clear(PipComponents *self) {
  g_clear_pointer(&self->members, pip_budget_free);
}

gboolean pip_component_has_cycle(const PipComponents *self, const PipGraph *graph, gsize index) {
  gsize n_members = 0;
  guint32 id = *pip_components_get(self, index, &n_members);
  PipMoves moves = pip_graph_get_moves(graph, id);
  for (gsize i = 0; n_members == 1 && i < moves.length; i++)
    if (moves.targets[i] == id)
      return TRUE;
  return n_members > 1;
}
