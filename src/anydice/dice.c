#include "anydice/dice.h"

#include <glib/gi18n.h>
#include <math.h>

#include "anydice/numbers.h"
#include "anydice/sequence.h"
#include "engine/arithmetic.h"
#include "engine/mix.h"
#include "engine/ranks.h"
#include "engine/sorted-dice.h"
#include "engine/sum.h"

/* Division and powers are missing, as they round differently here. */
static const PipOp engine_ops[] = {
    [PIP_AD_OR] = PIP_OP_OR,           [PIP_AD_AND] = PIP_OP_AND,
    [PIP_AD_EQUAL] = PIP_OP_EQUAL,     [PIP_AD_NOT_EQUAL] = PIP_OP_NOT_EQUAL,
    [PIP_AD_LESS] = PIP_OP_LESS,       [PIP_AD_LESS_EQUAL] = PIP_OP_LESS_EQUAL,
    [PIP_AD_GREATER] = PIP_OP_GREATER, [PIP_AD_GREATER_EQUAL] = PIP_OP_GREATER_EQUAL,
    [PIP_AD_PLUS] = PIP_OP_ADD,        [PIP_AD_MINUS] = PIP_OP_SUBTRACT,
    [PIP_AD_TIMES] = PIP_OP_MULTIPLY,
};

PipDist *pip_ad_total(PipAdMachine *machine, PipAdValue value) {
  if (value.kind == PIP_AD_POOL) {
    const PipDist *sum = pip_ad_pool_get_sum(value.pool, machine->budget, &machine->error);
    return sum != NULL ? pip_dist_ref(sum) : NULL;
  }
  PipAdValue number = pip_ad_to_number(machine, value);
  return number.kind != PIP_AD_NONE ? pip_dist_new_constant(number.number) : NULL;
}

PipAdValue pip_ad_dice_unary(PipAdMachine *machine, PipAdOp op, PipAdPool *pool) {
  if (op == PIP_AD_NOT)
    return pip_ad_dice_binary(machine, PIP_AD_EQUAL, (PipAdValue){PIP_AD_POOL, .pool = pool},
                              pip_ad_number(0));
  return pip_ad_pool_new(pip_dist_negate(pool->die, machine->budget, &machine->error), pool->count,
                         machine->budget, &machine->error);
}

static gboolean compute(gint64 a, gint64 b, gconstpointer op, gint64 *result, GError **error) {
  return pip_ad_compute(*(const PipAdOp *)op, a, b, result) || pip_fail_overflow(error);
}

PipAdValue pip_ad_dice_binary(PipAdMachine *machine, PipAdOp op, PipAdValue a, PipAdValue b) {
  if ((op == PIP_AD_PLUS || op == PIP_AD_MINUS || op == PIP_AD_OR) &&
      pip_ad_is_empty_die(a) != pip_ad_is_empty_die(b))
    *(pip_ad_is_empty_die(a) ? &a : &b) = pip_ad_number(0);

  g_autoptr(PipDist) left = pip_ad_total(machine, a);
  g_autoptr(PipDist) right = left != NULL ? pip_ad_total(machine, b) : NULL;
  if (right == NULL)
    return PIP_AD_NOTHING;
  if (op < G_N_ELEMENTS(engine_ops))
    return pip_ad_die(
        machine, pip_dist_apply(engine_ops[op], left, right, machine->budget, &machine->error));
  return pip_ad_die(machine,
                    pip_dist_combine(left, right, compute, &op, machine->budget, &machine->error));
}

static PipDist *die_with_faces(PipAdMachine *machine, PipAdValue faces) {
  if (faces.kind == PIP_AD_POOL)
    return pip_ad_total(machine, faces);
  if (faces.kind == PIP_AD_SEQUENCE && faces.sequence->length == 0)
    return pip_dist_new_empty();
  if (faces.kind == PIP_AD_SEQUENCE)
    return pip_dist_new_faces(faces.sequence->items, faces.sequence->length, machine->budget,
                              &machine->error);
  gint64 sides = faces.number;
  return pip_dist_new_range(MIN(sides, 1), sides < 0 ? -1 : sides, machine->budget,
                            &machine->error);
}

static PipAdValue roll_fixed(PipAdMachine *machine, gint64 count, const PipDist *die) {
  if (count == 0)
    return pip_ad_die(machine, pip_dist_new_constant(0));
  gint64 n_dice = count == G_MININT64 ? G_MAXINT64 : ABS(count);
  if (!pip_check_dice_count(n_dice, &machine->error))
    return PIP_AD_NOTHING;
  PipDist *signed_die =
      count > 0 ? pip_dist_ref(die) : pip_dist_negate(die, machine->budget, &machine->error);
  return pip_ad_pool_new(signed_die, n_dice, machine->budget, &machine->error);
}

/* The engine takes a negative count as 0, but here it subtracts so many dice. */
static PipDist *roll_either_sign(PipAdMachine *machine, const PipDist *counts, const PipDist *die) {
  g_autoptr(PipMix) mix = pip_mix_new(counts->exact, machine->budget);
  for (gsize i = 0; i < counts->length; i++) {
    g_auto(PipAdValue) pool = roll_fixed(machine, counts->values[i], die);
    g_autoptr(PipDist) sum = pool.kind != PIP_AD_NONE ? pip_ad_total(machine, pool) : NULL;
    if (sum == NULL || !pip_mix_add(mix, sum, counts->weights[i], &machine->error))
      return NULL;
  }
  return pip_mix_finish(mix, &machine->error);
}

static PipDist *roll_random(PipAdMachine *machine, PipAdValue count, const PipDist *die) {
  g_autoptr(PipDist) counts = pip_ad_total(machine, count);
  if (counts == NULL)
    return NULL;
  if (pip_dist_min(counts) < 0)
    return roll_either_sign(machine, counts, die);
  return pip_dist_repeat_random(die, counts, machine->budget, &machine->error);
}

PipAdValue pip_ad_dice_roll(PipAdMachine *machine, PipAdValue count, PipAdValue faces) {
  count = pip_ad_to_number(machine, count);
  if (count.kind == PIP_AD_NONE)
    return count;
  if (count.kind == PIP_AD_NUMBER && count.number == 1 && faces.kind == PIP_AD_POOL)
    return pip_ad_value_ref(faces);

  g_autoptr(PipDist) die = die_with_faces(machine, faces);
  if (die == NULL)
    return PIP_AD_NOTHING;
  if (die->length == 0 || pip_ad_is_empty_die(count))
    return pip_ad_value_ref(machine->empty_die);
  if (count.kind == PIP_AD_POOL)
    return pip_ad_die(machine, roll_random(machine, count, die));
  return roll_fixed(machine, count.number, die);
}

PipAdValue pip_ad_dice_keep(PipAdMachine *machine, const PipAdPool *pool, gint64 first_rank,
                            gint64 n_ranks) {
  if (pool->die->length == 0)
    return pip_ad_value_ref(machine->empty_die);
  if (n_ranks <= 0)
    return pip_ad_die(machine, pip_dist_new_constant(0));
  return pip_ad_die(machine, pip_dist_sum_rank_range(pool->die, pool->count, first_rank, n_ranks,
                                                     machine->budget, &machine->error));
}

PipAdValue pip_ad_dice_keep_mixed(PipAdMachine *machine, const PipAdValue *pools, gsize n_pools,
                                  gint64 n_kept, gboolean highest) {
  g_autofree PipDiceGroup *groups = g_new(PipDiceGroup, n_pools);
  gsize n_groups = 0;
  for (gsize i = 0; i < n_pools; i++) {
    const PipAdPool *pool = pools[i].pool;
    if (pool->die->length > 0)
      groups[n_groups++] = (PipDiceGroup){pool->die, pool->count, 0, pool->count};
  }
  if (n_groups == 0)
    return pip_ad_value_ref(machine->empty_die);
  gint64 count = pip_groups_count(groups, n_groups), kept = CLAMP(n_kept, 0, count);
  PipSortedDice sorted = {groups, n_groups, highest ? 0 : count - kept, highest ? kept : count};
  return pip_ad_die(machine, pip_sorted_dice_read(&sorted, &(PipReading){PIP_READ_SUM},
                                                  machine->budget, &machine->error));
}

PipAdValue pip_ad_dice_pick(PipAdMachine *machine, PipAdValue positions, const PipAdPool *pool) {
  gboolean single = positions.kind == PIP_AD_NUMBER;
  const gint64 *items = single ? &positions.number : positions.sequence->items;
  gsize length = single ? 1 : positions.sequence->length;
  pip_autofree int *times =
      pip_budget_alloc(machine->budget, pool->count, sizeof(int), &machine->error);
  if (times == NULL || !pip_ad_spend(machine, length + pool->count))
    return PIP_AD_NOTHING;

  gint64 first = pool->count;
  gint64 last = -1;
  gint64 n_picked = 0;
  gboolean repeated = FALSE;
  for (gsize i = 0; i < length; i++) {
    if (items[i] < 1 || items[i] > pool->count)
      continue;
    gint64 rank = pip_ad_is_lowest_first(machine) ? pool->count - items[i] : items[i] - 1;
    first = MIN(first, rank);
    last = MAX(last, rank);
    n_picked++;
    repeated |= ++times[rank] > 1;
  }
  if (n_picked == 0 || (!repeated && n_picked == last - first + 1) || pool->die->length == 0)
    return pip_ad_dice_keep(machine, pool, first, n_picked);
  return pip_ad_die(
      machine, pip_dist_sum_ranks(pool->die, pool->count, times, machine->budget, &machine->error));
}

/* Adds the outcomes of a chain that ends after so many highest faces. */
static gboolean add_explosions(PipAdMachine *machine, PipMix *mix, const PipDist *die,
                               gint64 n_highest, gsize n_faces, double weight) {
  gint64 base;
  gint64 outcome;
  if (__builtin_mul_overflow(n_highest, pip_dist_max(die), &base))
    return pip_fail_overflow(&machine->error);
  for (gsize i = 0; i < n_faces; i++) {
    if (__builtin_add_overflow(base, die->values[i], &outcome))
      return pip_fail_overflow(&machine->error);
    if (!pip_mix_add_value(mix, outcome, weight * die->weights[i], &machine->error) ||
        !pip_ad_spend(machine, 10))
      return FALSE;
  }
  return TRUE;
}

PipAdValue pip_ad_dice_explode(PipAdMachine *machine, PipAdPool *pool) {
  const PipDist *die = pip_ad_pool_get_sum(pool, machine->budget, &machine->error);
  if (die == NULL)
    return PIP_AD_NOTHING;
  if (die->length == 0)
    return pip_ad_value_ref(machine->empty_die);
  gint64 depth = machine->settings[PIP_AD_EXPLODE_DEPTH];
  if (!pip_check_dice_count(depth, &machine->error))
    return PIP_AD_NOTHING;

  /* With positive faces no two chains have the same total, so the size is known. */
  if (pip_dist_min(die) > 0 && (die->length - 1) * (depth + 1) >= PIP_MAX_OUTCOMES) {
    pip_error_set(
        &machine->error, PIP_ERROR_SIZE_LIMIT, PIP_NOWHERE,
        /* Translators: the quoted setting stays in English. */
        _("This has more possible results than the limit of %'d. Lower the \"explode depth\"."),
        PIP_MAX_OUTCOMES);
    return PIP_AD_NOTHING;
  }

  /* Whole weights count the ways among depth + 1 throws; past that they are chances. */
  double ways = pow(die->total, depth);
  gboolean exact = die->exact && ways * die->total < PIP_EXACT_LIMIT;
  g_autoptr(PipMix) mix = pip_mix_new(exact, machine->budget);
  double weight = exact ? round(ways) : 1;
  for (gint64 n_highest = 0; n_highest <= depth; n_highest++) {
    gsize n_faces = n_highest < depth ? die->length - 1 : die->length;
    if (!add_explosions(machine, mix, die, n_highest, n_faces, weight))
      return PIP_AD_NOTHING;
    weight = weight / die->total * die->weights[die->length - 1];
  }
  return pip_ad_die(machine, pip_mix_finish(mix, &machine->error));
}
