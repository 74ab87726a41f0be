#include "evaluate/run/play.h"

#include <math.h>

#include "engine/dist-private.h"
#include "evaluate/run/chain.h"
#include "evaluate/run/loop.h"

/* Positions are explored in order of their distance from the start. Where there is no end to them,
 * that stops once no way of choosing has a chance worth mentioning of getting further. */

#define FIRST_LOOK 2048

static const guint32 start = 0;

static const PipInstruction *find_open_loop(const PipCode *code) {
  const PipInstruction *at = code->first;
  while (at && (at->kind != PIP_DO_HEAD || at->other || at->step->kind != PIP_STEP_REPEAT_UNTIL))
    at = at->next;
  return at;
}

static const PipInstruction *find_trap(const PipContest *game, const PipComponents *components) {
  for (gsize i = 0;; i++) {
    const PipInstruction *at = pip_graph_get_instruction(game->graph, components->members[i]);
    if (isnan(game->values[components->members[i]]) && at->kind == PIP_DO_HEAD &&
        at->step->kind == PIP_STEP_REPEAT_UNTIL)
      return at;
  }
}

/* Plays for the aim or else, both sides together, for getting past what is explored. */
static gboolean solve(PipMachine *self, gboolean for_aim, double *value, GError **error) {
  const PipCode *code = self->code;
  PipGraph *graph = code->last->graph;
  pip_budget_free(graph->values);
  double *values = graph->values =
      pip_budget_alloc(self->budget, graph->length, sizeof *values, error);
  if (!values)
    return FALSE;
  for (guint32 id = 0; id < graph->length; id++) {
    PipPosition *position = &graph->positions[id];
    position->chosen = -1;
    if (!for_aim)
      values[id] = !position->is_explored;
    else if (pip_graph_is_last(graph, id))
      values[id] =
          (code->aims_high ? 1 : -1) *
          (double)pip_rows_get(&code->last->positions, position->row)[code->results.length - 1];
  }
  PipContest game = {graph, self->budget, values, for_aim, for_aim ? 1 : PIP_CUT_RESIDUE};
  g_auto(PipComponents) components = {0};
  if (!pip_components_init(&components, graph, &start, 1, self->budget, error) ||
      !pip_contest_solve(&game, &components, error))
    return FALSE;
  *value = values[start];
  return !isnan(*value) || pip_fail_endless_loop(find_trap(&game, &components), error);
}

/* A number that keeps doubling overflows before the first look, but perhaps too far out to matter.
 * Takes over the fault. */
static gboolean end_at_fault(PipMachine *self, gboolean is_open, GError *fault, GError **error) {
  double chance = 1;
  if (is_open && g_error_matches(fault, PIP_ERROR, PIP_ERROR_INVALID) &&
      solve(self, FALSE, &chance, NULL) && chance < PIP_CUT_RESIDUE) {
    self->culprit = NULL;
    g_error_free(fault);
    return TRUE;
  }
  g_propagate_error(error, fault);
  return FALSE;
}

static gboolean explore(PipMachine *self, PipGraph *graph, GError **error) {
  const PipInstruction *open_loop = find_open_loop(self->code);
  gsize next_look = FIRST_LOOK, ring_end = 0;
  gint64 n_passes = 0;
  for (gsize id = 0; id < graph->length; id++) {
    const PipInstruction *at = pip_graph_get_instruction(graph, id);
    GError *fault = NULL;
    gboolean was_cut = self->cut;
    if (!graph->positions[id].is_explored && !pip_graph_explore(graph, self, id, &fault)) {
      self->cut = was_cut;
      return end_at_fault(self, open_loop != NULL, fault, error) || pip_machine_blame(self, at);
    }
    /* Whatever is found from here on is at least one pass further. */
    if (at == open_loop && id >= ring_end) {
      ring_end = graph->length;
      if (++n_passes > (gint64)PIP_MAX_DICE)
        return pip_fail_long_loop(error) || pip_machine_blame(self, open_loop);
    }
    if (!open_loop || id < next_look)
      continue;
    double chance = 0;
    next_look *= 2;
    if (!solve(self, FALSE, &chance, error))
      return pip_machine_blame(self, open_loop);
    if (chance < PIP_CUT_RESIDUE)
      break;
  }
  return TRUE;
}

gboolean pip_machine_find_best_play(PipMachine *self, GError **error) {
  PipCode *code = self->code;
  PipGraph *graph = code->last->graph = pip_graph_new(code->first, code->last);
  PipInstruction *first = pip_machine_advance(self, code->first, error);
  double value = 0;
  return first && pip_graph_find(graph, self, first, error) >= 0 && explore(self, graph, error) &&
         solve(self, TRUE, &value, error);
}

static gint64 count_taken(const PipMachine *self, const PipJoint *options, gsize option) {
  g_auto(PipHand) taken = {0};
  pip_hand_load(&taken, &self->stock, pip_joint_row(options, option)[options->n_columns - 1]);
  return pip_hand_count(&taken);
}

/* The options come in order of size, and those that take more pieces lose a tie in any case. */
static gboolean find_rival(PipMachine *self, const PipContest *game, guint32 id, gboolean *found,
                           GError **error) {
  const PipPosition *position = &game->graph->positions[id];
  const guint32 *targets = game->graph->targets + position->first_move;
  double least = pip_contest_find_good_enough(game, id);
  guint32 rival = position->chosen + 1;
  while (rival < position->n_moves && (targets[rival] == targets[position->chosen] ||
                                       !(pip_contest_get_worth(game, id, rival) >= least)))
    rival++;
  if (rival == position->n_moves)
    return pip_budget_spend(self->budget, 20 * (gsize)position->n_moves, error);
  pip_graph_load(game->graph, self, id);
  const PipJoint *options =
      pip_machine_peek_table(self, pip_graph_get_instruction(game->graph, id), error);
  *found =
      options && count_taken(self, options, rival) == count_taken(self, options, position->chosen);
  return options != NULL;
}

gboolean pip_machine_find_hidden_tie(PipMachine *self, gboolean *found, GError **error) {
  PipGraph *graph = self->code->last->graph;
  PipContest game = {graph, self->budget, graph->values, TRUE, 1};
  g_auto(PipComponents) reached = {0};
  *found = FALSE;
  if (!pip_components_init(&reached, graph, &start, 1, self->budget, error))
    return FALSE;
  for (gsize i = 0; !*found && i < reached.ends[reached.length - 1]; i++) {
    guint32 id = reached.members[i];
    const PipOperation *operation = pip_graph_get_instruction(graph, id)->operation;
    if (graph->positions[id].chosen >= 0 && operation->lens && operation->lens->hides_order &&
        !find_rival(self, &game, id, found, error))
      return FALSE;
  }
  return TRUE;
}

PipJoint *pip_machine_play(PipMachine *self, GError **error) {
  const PipInstruction *end = self->code->last;
  PipGraph *graph = end->graph;
  g_auto(PipComponents) components = {0};
  g_auto(PipRows) results = PIP_WEIGHED_ROWS(end->columns.length - 1);
  pip_mass_add(&graph->masses[start], PIP_WEIGHT_ONE);
  if (!pip_components_init(&components, graph, &start, 1, self->budget, error) ||
      !pip_chain_carry(graph, &components, self, error))
    return NULL;
  for (guint32 id = 0; id < graph->length; id++)
    if (pip_graph_is_last(graph, id) && !pip_mass_is_empty(&graph->masses[id]) &&
        !pip_rows_add(&results, pip_rows_get(&end->positions, graph->positions[id].row),
                      pip_graph_take_mass(graph, id), self->budget, error))
      return NULL;
  return pip_joint_new_from_rows(&results, self->cut || !components.is_complete, self->budget,
                                 error);
}
