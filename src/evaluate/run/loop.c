#include "evaluate/run/loop.h"

#include <glib/gi18n.h>
#include <math.h>

#include "engine/dist-private.h"
#include "evaluate/run/chain.h"
#include "evaluate/run/pass.h"

/* A loop is followed pass by pass. Once its positions are all known, and unless the passes are
 * counted, it is solved as a chain instead. */

/* The moves, about a second's worth, after which a loop that is hardly ending is given up. */
#define PATIENCE 300000000
/* The same for one that ends ever more slowly, as a fair walk does, from so many passes on. */
#define PATIENCE_WHEN_SLOWING 10000000
#define LEAST_SLOWING_PASSES 128
/* At a steady pace, what is left falls twice as far in twice the passes. Slowing is under this. */
#define SLOWING 1.5
/* Before that, so many more moves are looked at, in case they are all and can be solved as a chain.
 */
#define LAST_LOOK 2000000

typedef struct {
  PipMachine *machine;
  PipInstruction *loop;
  PipGraph *graph;
  PipLoopEntry *entries;
  gsize n_entries;
  PipLoopEndFunc func;
  gpointer data;
  PipPasser passer;
  guint64 next_survey; /* in the passer's work */
  gboolean is_known, surely_ends;
  double lefts[2]; /* the share that had not left after a half and a quarter as many passes */
} Run;

gboolean pip_fail_endless_loop(const PipInstruction *loop, GError **error) {
  return pip_error_set(
      error, PIP_ERROR_INVALID, loop->place,
      _("This loop can go on for ever. A step inside it must change what it tests"));
}

gboolean pip_fail_long_loop(GError **error) {
  return pip_error_set(error, PIP_ERROR_SIZE_LIMIT, PIP_NOWHERE,
                       _("This loop may never end, or may need more than the limit of %d passes"),
                       PIP_MAX_DICE);
}

static gboolean leave(Run *self, guint32 id, gint64 n_passes, GError **error) {
  pip_graph_load(self->graph, self->machine, id);
  return pip_budget_spend(self->machine->budget, 50, error) &&
         self->func(pip_graph_take_mass(self->graph, id), n_passes, self->data, error);
}

static gboolean leave_from(Run *self, PipStation *station, gint64 n_passes, GError **error) {
  for (gsize i = 0; i < station->n_waiting; i++)
    if (!leave(self, station->waiting[i], n_passes, error))
      return FALSE;
  station->n_waiting = 0;
  return TRUE;
}

static void empty_station(PipGraph *graph, PipStation *station) {
  for (gsize i = 0; i < station->n_waiting; i++)
    pip_graph_take_mass(graph, station->waiting[i]);
  station->n_waiting = 0;
}

static int compare_entries(const void *a, const void *b) {
  return (int)(((const PipLoopEntry *)b)->n_passes - ((const PipLoopEntry *)a)->n_passes);
}

/* Those with fewer passes join later, so that all end together. */
static gboolean run_counted(Run *self, GError **error) {
  qsort(self->entries, self->n_entries, sizeof *self->entries, compare_entries);
  const PipLoopEntry *entry = self->entries, *end = entry + self->n_entries;
  for (gint64 left = entry->n_passes;; left--) {
    for (; entry < end && entry->n_passes == left; entry++)
      if (!pip_passer_add(&self->passer, entry->position, entry->chance, error))
        return FALSE;
    if (!left)
      return leave_from(self, self->graph->stations, 0, error);
    if (!pip_passer_run(&self->passer, error))
      return FALSE;
  }
}

static gboolean has_trap(const PipGraph *graph, const PipComponents *components) {
  for (gsize index = 0; components->has_cycle && index < components->length; index++) {
    gsize n = 0;
    const guint32 *ids = pip_components_get(components, index, &n);
    gboolean has_way_out = !graph->positions[*ids].n_moves;
    for (gsize i = 0; !has_way_out && i < n; i++) {
      PipMoves moves = pip_graph_get_moves(graph, ids[i]);
      for (gsize move = 0; !has_way_out && move < moves.length; move++)
        has_way_out = graph->positions[moves.targets[move]].component != index;
    }
    if (!has_way_out)
      return TRUE;
  }
  return FALSE;
}

/* Starts afresh, so that the answer does not depend on how much was known before. */
static gboolean solve_chain(Run *self, const PipComponents *components, GError **error) {
  PipGraph *graph = self->graph;
  empty_station(graph, graph->stations);
  empty_station(graph, &graph->stations[graph->n_stations - 1]);
  for (gsize i = 0; i < self->n_entries; i++)
    pip_mass_add(&graph->masses[self->entries[i].position], self->entries[i].chance);
  if (!pip_chain_carry(graph, components, self->machine, error))
    return FALSE;
  for (gsize i = components->ends[components->length - 1]; i-- > 0;)
    if (pip_graph_is_last(graph, components->members[i]) &&
        !leave(self, components->members[i], 0, error))
      return FALSE;
  return TRUE;
}

static gboolean survey(Run *self, GError **error) {
  PipBudget *budget = self->machine->budget;
  pip_autofree guint32 *roots = pip_budget_alloc(budget, self->n_entries, sizeof *roots, error);
  g_auto(PipComponents) components = {0};
  for (gsize i = 0; roots && i < self->n_entries; i++)
    roots[i] = self->entries[i].position;
  if (!roots ||
      !pip_components_init(&components, self->graph, roots, self->n_entries, budget, error))
    return FALSE;
  if (has_trap(self->graph, &components))
    return pip_fail_endless_loop(self->loop, error);
  self->is_known = components.is_complete;
  self->surely_ends = self->is_known && !components.has_cycle;
  return !self->is_known || self->loop->other->counts ||
         !(self->machine->code->shortcuts & PIP_SHORTCUT_CHAINS) ||
         solve_chain(self, &components, error);
}

static double weigh_heads(const PipGraph *graph) {
  double sum = 0;
  for (gsize i = 0; i < graph->stations->n_waiting; i++)
    sum += pip_weight_value(pip_mass_get(&graph->masses[graph->stations->waiting[i]]));
  return sum;
}

/* Whether, at its pace since half as many passes, what is left would outlast the limit. */
static gboolean is_hopeless(Run *self, gint64 n_passes, double left) {
  double fall = log(self->lefts[0] / left), fall_before = log(self->lefts[1] / self->lefts[0]);
  gboolean slows = n_passes >= LEAST_SLOWING_PASSES && fall > 0 && fall < SLOWING * fall_before;
  self->lefts[1] = self->lefts[0];
  self->lefts[0] = left;
  double growth = slows ? SLOWING : 2, n_doublings = log2(PIP_MAX_DICE / (double)n_passes);
  double fall_to_come = fall * growth * (pow(growth, n_doublings) - 1) / (growth - 1);
  return self->passer.work > (slows ? PATIENCE_WHEN_SLOWING : PATIENCE) && left < 0.99 &&
         log(left) - fall_to_come > log(PIP_CUT_RESIDUE);
}

static gboolean take_last_look(Run *self, GError **error) {
  PipGraph *graph = self->graph;
  gsize most = graph->n_moves + LAST_LOOK;
  for (guint32 id = 0; id < graph->length; id++) {
    g_autoptr(GError) fault = NULL;
    if (graph->n_moves > most)
      return pip_fail_long_loop(error);
    if (graph->positions[id].is_explored || pip_graph_explore(graph, self->machine, id, &fault))
      continue;
    /* The passes might never have come so far. */
    self->machine->culprit = NULL;
    if (!pip_error_is_interruption(fault))
      return pip_fail_long_loop(error);
    g_propagate_error(error, g_steal_pointer(&fault));
    return FALSE;
  }
  return survey(self, error);
}

static gboolean run_until(Run *self, GError **error) {
  PipGraph *graph = self->graph;
  PipStation *head = graph->stations, *exit = head + graph->n_stations - 1;
  for (gsize i = 0; i < self->n_entries; i++)
    if (!pip_passer_add(&self->passer, self->entries[i].position, self->entries[i].chance, error))
      return FALSE;
  double start = weigh_heads(graph);
  self->lefts[0] = self->lefts[1] = 1;
  for (gint64 pass = 0; head->n_waiting; pass++) {
    double left = weigh_heads(graph) / start;
    /* A survey costs about as much as making every move once, and comes before giving up. */
    if (!self->is_known && pass &&
        (left < PIP_CUT_RESIDUE || self->passer.work >= self->next_survey)) {
      self->next_survey = 2 * self->passer.work;
      if (!survey(self, error))
        return FALSE;
    }
    gboolean is_milestone = pass && !(pass & (pass - 1));
    if (!self->is_known && is_milestone && is_hopeless(self, pass, left) &&
        !take_last_look(self, error))
      return FALSE;
    if (!head->n_waiting)
      break;
    if (!self->surely_ends &&
        (left < PIP_CUT_RESIDUE || (self->is_known && left * start < PIP_FAINT))) {
      self->machine->cut = TRUE;
      self->machine->listed_passes = MIN(self->machine->listed_passes, pass);
      empty_station(graph, head);
      break;
    }
    if (!self->is_known && pass > PIP_MAX_DICE)
      return pip_fail_long_loop(error);
    gsize n_explored = graph->n_explored;
    if (!pip_check_outcomes((double)pass, error) || !pip_passer_run(&self->passer, error) ||
        (self->loop->other->counts && !leave_from(self, exit, pass, error)))
      return FALSE;
    if (pass == 0 || graph->n_explored > n_explored)
      self->next_survey = MAX(self->next_survey, self->passer.work + graph->n_moves + 1);
  }
  return leave_from(self, exit, 0, error);
}

gboolean pip_loop_enter(PipMachine *machine, PipInstruction *loop, PipWeight chance,
                        PipLoopEntry *entry, GError **error) {
  if (!loop->graph)
    loop->graph = pip_graph_new(loop->next, loop->other);
  gssize id = pip_graph_find(loop->graph, machine, loop->next, error);
  *entry = (PipLoopEntry){id, loop->a == PIP_NO_REGISTER ? 0 : machine->registers[loop->a], chance};
  return id >= 0;
}

gboolean pip_loop_run(PipMachine *machine, PipInstruction *loop, PipLoopEntry *entries,
                      gsize n_entries, PipLoopEndFunc func, gpointer data, GError **error) {
  Run self = {machine, loop, loop->graph, entries, n_entries, func, data, {machine, loop->graph}};
  gboolean ok = loop->a == PIP_NO_REGISTER ? run_until(&self, error) : run_counted(&self, error);
  pip_passer_clear(&self.passer);
  return ok;
}

static gboolean emit_end(PipWeight chance, gint64 n_passes, gpointer data, GError **error) {
  PipMachine *machine = data;
  const PipInstruction *loop = machine->call->operation->loop, *exit = loop->other;
  gint64 *row = machine->call->row;
  for (int i = 0; i < exit->columns.length; i++)
    row[i] = machine->registers[exit->columns.items[i]];
  if (exit->counts)
    row[exit->columns.length] = loop->a == PIP_NO_REGISTER ? n_passes : machine->registers[loop->a];
  return pip_machine_emit(machine, chance, error);
}

static gboolean operate_loop(PipMachine *machine, const PipOperation *self, GError **error) {
  PipLoopEntry entry = {0};
  gboolean was_cut = machine->cut;
  machine->cut = FALSE;
  gboolean ok = pip_loop_enter(machine, self->loop, PIP_WEIGHT_ONE, &entry, error) &&
                pip_loop_run(machine, self->loop, &entry, 1, emit_end, machine, error);
  machine->call->cut = machine->cut;
  machine->cut = was_cut;
  return ok;
}

void pip_loop_make_operation(PipInstruction *loop, PipCode *code) {
  PipOperation *operation = loop->operation = pip_operation_new(code, operate_loop);
  const PipInstruction *head = loop->next, *exit = loop->other;
  operation->loop = loop;
  for (int i = 0; i < head->columns.length; i++)
    pip_list_append(code, operation->inputs, head->columns.items[i]);
  pip_operation_read(operation, code, loop->a);
  for (int i = 0; i < exit->columns.length; i++)
    pip_list_append(code, operation->outputs, exit->columns.items[i]);
  if (exit->counts)
    pip_list_append(code, operation->outputs, exit->target);
  operation->wanted = pip_code_alloc(code, operation->outputs.length * sizeof(gboolean));
  for (int i = 0; i < operation->outputs.length; i++)
    operation->wanted[i] = TRUE;
}
