#include "evaluate/run/chain.h"

#include "engine/dist-private.h"
#include "evaluate/bit-set.h"

/* The members of a component are eliminated one by one, each move to one being replaced by the
 * moves from it. A move back to the same member is divided out by what is left, which is found by
 * adding and never by subtracting, so small chances keep their digits and fractions stay fractions.
 * Where elimination would fill a large table, the component is gone round until nothing is left. */

#define LEAST_WORK 20000000
#define WORK_PER_MOVE 300

typedef struct {
  guint32 index;
  PipWeight chance;
} Link;

typedef struct {
  gsize first_link, first_onward, end; /* to earlier members, then to later ones */
  PipWeight leak;                      /* the chance of leaving the component; its count may be 0 */
  PipWeight stays;                     /* the visits to it for each arrival */
  PipMass sum;
} Member;

typedef struct {
  PipGraph *graph;
  PipBudget *budget;
  guint32 *ids;
  gsize n;
  Member *members;
  guint64 *touched; /* the members whose sum is not empty */
  Link *links;
  gsize members_capacity, touched_capacity, links_capacity, n_links;
  gsize low_word, high_word;
  gint64 work_left;
} Chain;

static void chain_clear(Chain *self) {
  pip_budget_free(self->members);
  pip_budget_free(self->touched);
  pip_budget_free(self->links);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Chain, chain_clear)

static gboolean is_inside(const Chain *self, guint32 id) {
  return self->graph->positions[id].component == self->graph->positions[self->ids[0]].component;
}

static void add_to_sum(Chain *self, guint32 index, PipWeight chance) {
  pip_bits_add(self->touched, index);
  self->low_word = MIN(self->low_word, index / PIP_WORD_BITS);
  self->high_word = MAX(self->high_word, index / PIP_WORD_BITS);
  pip_mass_add(&self->members[index].sum, chance);
}

static PipWeight take_sum(Member *member) {
  PipWeight sum = pip_mass_get(&member->sum);
  member->sum = (PipMass){0};
  return sum;
}

static void substitute(Chain *self, const Member *earlier, PipWeight visits, PipMass *leak) {
  if (earlier->leak.count)
    pip_mass_add(leak, pip_weight_times(visits, earlier->leak));
  for (const Link *link = self->links + earlier->first_onward; link < self->links + earlier->end;
       link++)
    add_to_sum(self, link->index, pip_weight_times(visits, link->chance));
  self->work_left -= (gint64)(earlier->end - earlier->first_onward) + 1;
}

static gboolean eliminate(Chain *self, guint32 index, GError **error) {
  const PipPosition *positions = self->graph->positions;
  Member *member = &self->members[index];
  PipMoves moves = pip_graph_get_moves(self->graph, self->ids[index]);
  PipMass leak = {0}, onward = {0};
  gint64 work_before = self->work_left += WORK_PER_MOVE * (gint64)moves.length;
  self->low_word = self->high_word = index / PIP_WORD_BITS;
  for (gsize i = 0; i < moves.length; i++) {
    PipWeight chance =
        pip_weight_new(moves.weights[i], moves.total, positions[self->ids[index]].exact);
    if (is_inside(self, moves.targets[i]))
      add_to_sum(self, positions[moves.targets[i]].index, chance);
    else
      pip_mass_add(&leak, chance);
  }
  member->first_link = member->first_onward = self->n_links;
  for (gsize word = self->low_word; word <= self->high_word; word++) {
    while (self->touched[word]) {
      guint32 other = pip_bits_take_lowest(&self->touched[word], word);
      PipWeight chance = take_sum(&self->members[other]);
      if (other == index)
        continue;
      if (other < index) {
        chance = pip_weight_times(chance, self->members[other].stays);
        substitute(self, &self->members[other], chance, &leak);
        member->first_onward++;
      } else {
        pip_mass_add(&onward, chance);
      }
      if (!pip_budget_grow(self->budget, &self->links, &self->links_capacity, self->n_links + 1,
                           sizeof *self->links, error))
        return FALSE;
      self->links[self->n_links++] = (Link){other, chance};
    }
  }
  member->end = self->n_links;
  member->leak = pip_mass_get(&leak);
  if (member->leak.count)
    pip_mass_add(&onward, member->leak);
  member->stays = pip_weight_invert(pip_mass_get(&onward));
  return pip_budget_spend(self->budget, 50 + 10 * (work_before - self->work_left), error);
}

/* A position with one move is eliminated for nothing. The others keep the order in which they were
 * found, in which neighbours are near and the table stays a band. */
static int compare_for_elimination(const void *first, const void *second, void *graph) {
  guint32 a = *(const guint32 *)first, b = *(const guint32 *)second;
  int order =
      (pip_graph_get_moves(graph, a).length > 1) - (pip_graph_get_moves(graph, b).length > 1);
  return order ? order : (a > b) - (a < b);
}

/* Leaves work_left below 0 where it gives up. */
static gboolean factor(Chain *self, guint32 *ids, gsize n, GError **error) {
  gsize n_words = pip_bits_count_words(n);
  if (!pip_budget_grow(self->budget, &self->members, &self->members_capacity, n, sizeof(Member),
                       error) ||
      !pip_budget_grow(self->budget, &self->touched, &self->touched_capacity, n_words,
                       sizeof(guint64), error))
    return FALSE;
  memset(self->members, 0, n * sizeof(Member));
  memset(self->touched, 0, n_words * sizeof(guint64));
  qsort_r(ids, n, sizeof *ids, compare_for_elimination, self->graph);
  self->ids = ids;
  self->n = n;
  self->n_links = 0;
  self->work_left = LEAST_WORK;
  for (gsize i = 0; i < n; i++)
    self->graph->positions[ids[i]].index = i;
  for (gsize i = 0; i < n && self->work_left >= 0; i++)
    if (!eliminate(self, i, error))
      return FALSE;
  return TRUE;
}

/* Passes a chance along the position's moves; with a chain, only along those that leave it. */
static void spread(PipGraph *graph, guint32 id, PipWeight chance, const Chain *chain) {
  PipMoves moves = pip_graph_get_moves(graph, id);
  PipWeight share = pip_weight_share(chance, moves.total, graph->positions[id].exact);
  for (gsize i = 0; i < moves.length; i++)
    if (!chain || !is_inside(chain, moves.targets[i]))
      pip_mass_add(&graph->masses[moves.targets[i]],
                   pip_weight_times(share, (PipWeight){moves.weights[i], share.of != 0}));
}

static void carry_by_elimination(Chain *self) {
  PipMass *masses = self->graph->masses;
  for (gsize i = 0; i < self->n; i++) {
    const Member *member = &self->members[i];
    if (pip_mass_is_empty(&masses[self->ids[i]]))
      continue;
    PipWeight visits =
        pip_weight_times(pip_graph_take_mass(self->graph, self->ids[i]), member->stays);
    pip_mass_add(&masses[self->ids[i]], visits);
    for (const Link *link = self->links + member->first_onward; link < self->links + member->end;
         link++)
      pip_mass_add(&masses[self->ids[link->index]], pip_weight_times(visits, link->chance));
  }
  for (gsize i = self->n; i-- > 0;) {
    const Member *member = &self->members[i];
    if (pip_mass_is_empty(&masses[self->ids[i]]))
      continue;
    PipWeight visits = pip_graph_take_mass(self->graph, self->ids[i]);
    for (const Link *link = self->links + member->first_link;
         link < self->links + member->first_onward; link++)
      pip_mass_add(&masses[self->ids[link->index]], pip_weight_times(visits, link->chance));
    spread(self->graph, self->ids[i], visits, self);
  }
}

static gboolean carry_by_rounds(Chain *self, GError **error) {
  PipGraph *graph = self->graph;
  for (double start = -1;;) {
    double inside = 0;
    for (gsize i = 0; i < self->n; i++)
      inside += pip_weight_value(pip_mass_get(&graph->masses[self->ids[i]]));
    start = start < 0 ? inside : start;
    gboolean is_done = inside <= MAX(PIP_CUT_RESIDUE * start, PIP_FAINT);
    for (gsize i = 0; i < self->n; i++) {
      PipWeight chance = pip_graph_take_mass(graph, self->ids[i]);
      /* The last round only makes every way out possible. */
      if (is_done || chance.count)
        spread(graph, self->ids[i], is_done ? (PipWeight){PIP_TINY, 0} : chance,
               is_done ? self : NULL);
      if (!pip_budget_spend(self->budget, 20 + 5 * graph->positions[self->ids[i]].n_moves, error))
        return FALSE;
    }
    if (is_done)
      return TRUE;
  }
}

gboolean pip_chain_carry(PipGraph *graph, const PipComponents *components, PipMachine *machine,
                         GError **error) {
  g_auto(Chain) self = {graph, machine->budget};
  for (gsize index = components->length; index-- > 0;) {
    gsize n = 0;
    guint32 *ids = pip_components_get(components, index, &n);
    for (gsize i = 0; i < n; i++)
      machine->cut |= graph->positions[ids[i]].cut;
    if (!pip_budget_spend(self.budget, 20 + 5 * graph->positions[*ids].n_moves, error))
      return FALSE;
    if (!pip_component_has_cycle(components, graph, index)) {
      if (graph->positions[*ids].n_moves)
        spread(graph, *ids, pip_graph_take_mass(graph, *ids), NULL);
      continue;
    }
    if (!factor(&self, ids, n, error))
      return FALSE;
    machine->cut |= self.work_left < 0;
    machine->listed_passes *= self.work_left >= 0;
    if (self.work_left >= 0)
      carry_by_elimination(&self);
    else if (!carry_by_rounds(&self, error))
      return FALSE;
  }
  return TRUE;
}

static double follow_links(const Chain *self, gsize first, gsize end, const double *values) {
  double sum = 0;
  for (const Link *link = self->links + first; link < self->links + end; link++)
    sum += pip_weight_value(link->chance) * values[self->ids[link->index]];
  return sum;
}

static void value_by_elimination(const Chain *self, double *values) {
  for (gsize i = 0; i < self->n; i++) {
    const Member *member = &self->members[i];
    PipMoves moves = pip_graph_get_moves(self->graph, self->ids[i]);
    double sum = 0;
    for (gsize move = 0; move < moves.length; move++)
      sum += is_inside(self, moves.targets[move])
                 ? 0
                 : moves.weights[move] * values[moves.targets[move]];
    values[self->ids[i]] =
        sum / moves.total + follow_links(self, member->first_link, member->first_onward, values);
  }
  for (gsize i = self->n; i-- > 0;) {
    const Member *member = &self->members[i];
    values[self->ids[i]] =
        pip_weight_value(member->stays) *
        (values[self->ids[i]] + follow_links(self, member->first_onward, member->end, values));
  }
}

/* Goes on until the chance of not having left, which bounds the error, is nothing. */
static gboolean value_by_rounds(Chain *self, double *values, GError **error) {
  const PipPosition *positions = self->graph->positions;
  for (gsize i = 0; i < self->n; i++) {
    self->members[i].leak.count = 1;
    values[self->ids[i]] = 0;
  }
  for (double doubt = 1; doubt > PIP_CUT_RESIDUE;) {
    doubt = 0;
    for (gsize i = self->n; i-- > 0;) {
      PipMoves moves = pip_graph_get_moves(self->graph, self->ids[i]);
      double sum = 0, inside = 0;
      for (gsize move = 0; move < moves.length; move++) {
        guint32 target = moves.targets[move];
        sum += moves.weights[move] * values[target];
        if (is_inside(self, target))
          inside += moves.weights[move] * self->members[positions[target].index].leak.count;
      }
      values[self->ids[i]] = sum / moves.total;
      self->members[i].leak.count = inside / moves.total;
      doubt = MAX(doubt, inside / moves.total);
      if (!pip_budget_spend(self->budget, 20 + 8 * moves.length, error))
        return FALSE;
    }
  }
  return TRUE;
}

gboolean pip_chain_value(PipGraph *graph, guint32 *members, gsize n_members, double *values,
                         PipBudget *budget, GError **error) {
  g_auto(Chain) self = {graph, budget};
  if (!factor(&self, members, n_members, error))
    return FALSE;
  if (self.work_left < 0)
    return value_by_rounds(&self, values, error);
  value_by_elimination(&self, values);
  return TRUE;
}
