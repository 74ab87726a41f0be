#include <glib/gi18n.h>

#include "engine/binomial.h"
#include "evaluate/hands/reveal.h"
#include "evaluate/operations.h"
#include "evaluate/run/machine.h"

/* Each exploding die starts a chain, which ends in one die that does not explode. So the new dice
 * are as many of those, and a random number of others that do. */

typedef struct {
  PipMachine *machine;
  const PipOperation *operation;
  PipHand hand; /* as it was before the step */
  const PipFinding *finding;
  PipHand added;
} Exploder;

static gboolean explodes(const Exploder *self, int piece, gboolean is_new, gint64 *holds,
                         GError **error) {
  return pip_hand_reckon(&self->hand, self->machine, &self->machine->evaluator.reckoner,
                         self->operation->step->pieces.where, piece, is_new, holds, error);
}

static gboolean sort_by_die(int piece, gpointer data, gint64 *sort, GError **error) {
  const Exploder *self = data;
  int die = self->machine->stock.pieces[piece].die;
  if (!explodes(self, piece, FALSE, sort, error))
    return FALSE;
  if (*sort && pip_die_is_deck(self->machine, die))
    return pip_error_set(error, PIP_ERROR_INVALID, self->operation->step->place,
                         _("This step is for dice, but can meet a card"));
  *sort = *sort ? die + 1 : 0;
  return TRUE;
}

/* The sources, and the chances, of a new die that stops and of one that explodes. */
static gboolean split_die(Exploder *self, int die, int sources[2], double chances[2],
                          GError **error) {
  PipMachine *machine = self->machine;
  int id = pip_source_of_die(machine, self->operation->lens, die, error);
  if (id < 0)
    return FALSE;
  const PipSupply *fresh = machine->stock.sources[id];
  g_auto(PipShares) shares = {0};
  for (int side = 0; side < 2; side++) {
    for (gsize i = 0; i < fresh->length; i++) {
      PipShare share = fresh->shares[i];
      gint64 holds = 0;
      if (!explodes(self, share.piece, TRUE, &holds, error))
        return FALSE;
      if ((holds != 0) != side)
        continue;
      chances[side] += share.weight / fresh->total;
      if (!pip_shares_add(&shares, share.piece, share.weight, machine->budget, error))
        return FALSE;
    }
    sources[side] =
        shares.length ? pip_source_intern(machine, &shares, FALSE, fresh->exact, error) : 0;
    if (sources[side] < 0)
      return FALSE;
  }
  return chances[0] > 0 || pip_error_set(error, PIP_ERROR_INVALID, self->operation->step->place,
                                         _("Every face explodes, so the rolling would never stop"));
}

static gboolean emit(Exploder *self, PipWeight chance, GError **error) {
  g_auto(PipHand) hand = {0};
  pip_hand_add_all(&hand, &self->finding->seen);
  pip_hand_add_all(&hand, &self->finding->rest);
  pip_hand_add_all(&hand, &self->added);
  return pip_machine_put_hand(self->machine, 0, &hand, error) &&
         pip_machine_emit(self->machine, chance, error);
}

/* Follows the chains of each kind of die with an id above that one. */
static gboolean follow_chains(Exploder *self, gint64 after, PipWeight chance, GError **error) {
  const PipFinding *finding = self->finding;
  gint64 sort = G_MAXINT64, count = 0;
  for (gsize i = 0; i < finding->seen.length; i++)
    sort = finding->sorts[i] > after ? MIN(sort, finding->sorts[i]) : sort;
  for (gsize i = 0; i < finding->seen.length; i++)
    count += finding->sorts[i] == sort ? finding->seen.groups[i].count : 0;
  if (!count)
    return emit(self, chance, error);

  int sources[2] = {0};
  double chances[2] = {0};
  if (!split_die(self, (int)sort - 1, sources, chances, error))
    return FALSE;
  g_autoptr(PipDist) extra = chances[1] > 0 ? pip_explosion_counts(count, chances[1], chances[0], 0,
                                                                   self->machine->budget, error)
                                            : pip_dist_new_constant(0);
  gsize length = self->added.length;
  for (gsize i = 0; extra && i < extra->length; i++) {
    PipWeight weight = pip_weight_new(extra->weights[i], extra->total, extra->exact);
    self->machine->call->cut |= extra->cut;
    pip_hand_add(&self->added, sources[0], count);
    pip_hand_add(&self->added, sources[1], extra->values[i]);
    if (!follow_chains(self, sort, pip_weight_times(chance, weight), error))
      return FALSE;
    self->added.length = length;
  }
  return extra != NULL;
}

static gboolean explode_found(const PipFinding *finding, gpointer data, GError **error) {
  Exploder *self = data;
  self->finding = finding;
  return follow_chains(self, 0, finding->chance, error);
}

gboolean pip_operate_explode(PipMachine *machine, const PipOperation *self, GError **error) {
  Exploder exploder = {machine, self};
  pip_machine_get_hand(machine, 0, &exploder.hand);
  gboolean ok = pip_hand_reveal(&exploder.hand, machine, &(PipGlance){sort_by_die, &exploder},
                                explode_found, &exploder, error);
  pip_hand_clear(&exploder.hand);
  pip_hand_clear(&exploder.added);
  return ok;
}
