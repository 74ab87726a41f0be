#include "anydice/builtins.h"

#include "anydice/dice.h"
#include "anydice/operators.h"
#include "anydice/sequence.h"
#include "engine/arithmetic.h"
#include "engine/sum.h"

static PipAdValue absolute(PipAdMachine *machine, gconstpointer data, const PipAdValue *arguments) {
  return arguments[0].number >= 0 ? arguments[0]
                                  : pip_ad_unary(machine, PIP_AD_MINUS, arguments[0]);
}

static PipAdValue contains(PipAdMachine *machine, gconstpointer data, const PipAdValue *arguments) {
  PipAdValue count =
      pip_ad_sequence_count(machine, arguments[0].sequence, PIP_AD_EQUAL, arguments[1].number);
  return count.kind != PIP_AD_NONE ? pip_ad_number(count.number > 0) : count;
}

static PipAdValue count_in(PipAdMachine *machine, gconstpointer data, const PipAdValue *arguments) {
  const PipAdSequence *wanted = arguments[0].sequence;
  gint64 total = 0;
  for (gsize i = 0; i < wanted->length; i++) {
    PipAdValue count =
        pip_ad_sequence_count(machine, arguments[1].sequence, PIP_AD_EQUAL, wanted->items[i]);
    if (count.kind == PIP_AD_NONE || !pip_ad_spend(machine, 5))
      return PIP_AD_NOTHING;
    total += count.number;
  }
  return pip_ad_number(total);
}

static PipAdValue count_face(PipAdMachine *machine, gconstpointer data,
                             const PipAdValue *arguments) {
  return pip_ad_binary(machine, PIP_AD_EQUAL, arguments[0], arguments[1]);
}

/* Each die counts by itself, so count one and add them up. */
static PipAdValue count_in_pool(PipAdMachine *machine, PipAdValue wanted, const PipAdPool *pool) {
  g_auto(PipAdValue) die = pip_ad_die(machine, pip_dist_ref(pool->die));
  if (die.kind == PIP_AD_NONE)
    return PIP_AD_NOTHING;
  g_auto(PipAdValue) one =
      pip_ad_expand(machine, "?n", (PipAdValue[]){wanted, die}, count_face, NULL);
  if (one.kind == PIP_AD_NONE || pip_ad_is_empty_die(one))
    return pip_ad_value_steal(&one);
  return pip_ad_die(machine,
                    pip_dist_repeat(one.pool->die, pool->count, machine->budget, &machine->error));
}

static PipAdValue count_in_either(PipAdMachine *machine, gconstpointer data,
                                  const PipAdValue *arguments) {
  if (arguments[1].kind == PIP_AD_POOL)
    return count_in_pool(machine, arguments[0], arguments[1].pool);
  return count_in(machine, data, arguments);
}

static PipAdValue count_in_dice(PipAdMachine *machine, gconstpointer data,
                                const PipAdValue *arguments) {
  return pip_ad_expand(machine, "s?", arguments, count_in_either, NULL);
}

static PipAdValue either_contains(PipAdMachine *machine, gconstpointer data,
                                  const PipAdValue *arguments) {
  if (arguments[0].kind != PIP_AD_POOL)
    return contains(machine, data, arguments);
  g_auto(PipAdValue) count = count_in_pool(machine, arguments[1], arguments[0].pool);
  if (count.kind == PIP_AD_NONE)
    return PIP_AD_NOTHING;
  return pip_ad_dice_binary(machine, PIP_AD_GREATER, count, pip_ad_number(0));
}

static PipAdValue dice_contain(PipAdMachine *machine, gconstpointer data,
                               const PipAdValue *arguments) {
  return pip_ad_expand(machine, "?n", arguments, either_contains, NULL);
}

static PipAdValue explode(PipAdMachine *machine, gconstpointer data, const PipAdValue *arguments) {
  return pip_ad_dice_explode(machine, arguments[0].pool);
}

static gint64 count_kept(const PipAdValue *arguments) {
  return CLAMP(arguments[0].number, 0, arguments[1].pool->count);
}

static gint64 count_dropped(const PipAdValue *arguments) {
  return arguments[1].pool->count - count_kept(arguments);
}

static PipAdValue highest(PipAdMachine *machine, gconstpointer data, const PipAdValue *arguments) {
  return pip_ad_dice_keep(machine, arguments[1].pool, 0, count_kept(arguments));
}

static PipAdValue lowest(PipAdMachine *machine, gconstpointer data, const PipAdValue *arguments) {
  return pip_ad_dice_keep(machine, arguments[1].pool, count_dropped(arguments),
                          count_kept(arguments));
}

static PipAdValue middle(PipAdMachine *machine, gconstpointer data, const PipAdValue *arguments) {
  return pip_ad_dice_keep(machine, arguments[1].pool, count_dropped(arguments) / 2,
                          count_kept(arguments));
}

/* Every parameter after the first is a pool. */
static gsize count_pools(const PipAdBuiltin *builtin) {
  return strlen(builtin->types) - 1;
}

static PipAdValue highest_mixed(PipAdMachine *machine, gconstpointer builtin,
                                const PipAdValue *arguments) {
  return pip_ad_dice_keep_mixed(machine, arguments + 1, count_pools(builtin), arguments[0].number,
                                TRUE);
}

static PipAdValue lowest_mixed(PipAdMachine *machine, gconstpointer builtin,
                               const PipAdValue *arguments) {
  return pip_ad_dice_keep_mixed(machine, arguments + 1, count_pools(builtin), arguments[0].number,
                                FALSE);
}

static PipAdValue higher(PipAdMachine *machine, gconstpointer data, const PipAdValue *arguments) {
  return pip_ad_number(MAX(arguments[0].number, arguments[1].number));
}

static PipAdValue lower(PipAdMachine *machine, gconstpointer data, const PipAdValue *arguments) {
  return pip_ad_number(MIN(arguments[0].number, arguments[1].number));
}

static PipAdValue choose_between(PipAdMachine *machine, PipOp op, const PipAdValue *arguments) {
  g_autoptr(PipDist) a = pip_ad_total(machine, arguments[0]);
  g_autoptr(PipDist) b = a != NULL ? pip_ad_total(machine, arguments[1]) : NULL;
  return pip_ad_die(machine,
                    b != NULL ? pip_dist_apply(op, a, b, machine->budget, &machine->error) : NULL);
}

static PipAdValue higher_dice(PipAdMachine *machine, gconstpointer data,
                              const PipAdValue *arguments) {
  return choose_between(machine, PIP_OP_MAX, arguments);
}

static PipAdValue lower_dice(PipAdMachine *machine, gconstpointer data,
                             const PipAdValue *arguments) {
  return choose_between(machine, PIP_OP_MIN, arguments);
}

static PipAdValue maximum(PipAdMachine *machine, gconstpointer data, const PipAdValue *arguments) {
  const PipAdPool *pool = arguments[0].pool;
  gint64 face = pool->die->length > 0 ? pip_dist_max(pool->die) : 0;
  return pip_ad_binary(machine, PIP_AD_TIMES, pip_ad_number(face), pip_ad_number(pool->count));
}

static PipAdValue reverse(PipAdMachine *machine, gconstpointer data, const PipAdValue *arguments) {
  return pip_ad_sequence_reverse(machine, arguments[0].sequence);
}

static PipAdValue sort(PipAdMachine *machine, gconstpointer data, const PipAdValue *arguments) {
  return pip_ad_sequence_sort(machine, arguments[0].sequence);
}

/* Each roll's sequence would be summed, whatever its order. */
static PipAdValue sum_dice(PipAdMachine *machine, gconstpointer data, const PipAdValue *arguments) {
  return pip_ad_die(machine, pip_ad_total(machine, arguments[0]));
}

static const PipAdBuiltin builtins[] = {
    {"absolute ?", "n", absolute},
    {"? contains ?", "sn", contains, dice_contain},
    {"count ? in ?", "ss", count_in, count_in_dice},
    {"explode ?", "d", explode},
    {"highest ? of ?", "nd", highest},
    {"lowest ? of ?", "nd", lowest},
    {"highest ? of ? and ?", "ndd", highest_mixed},
    {"highest ? of ? and ? and ?", "nddd", highest_mixed},
    {"lowest ? of ? and ?", "ndd", lowest_mixed},
    {"lowest ? of ? and ? and ?", "nddd", lowest_mixed},
    {"middle ? of ?", "nd", middle},
    {"highest of ? and ?", "nn", higher, higher_dice},
    {"lowest of ? and ?", "nn", lower, lower_dice},
    {"maximum of ?", "d", maximum},
    {"reverse ?", "s", reverse, sum_dice},
    {"sort ?", "s", sort, sum_dice},
};

const PipAdBuiltin *pip_ad_find_builtin(const char *signature) {
  for (gsize i = 0; i < G_N_ELEMENTS(builtins); i++)
    if (g_str_equal(builtins[i].signature, signature))
      return &builtins[i];
  return NULL;
}

static PipAdValue compute(PipAdMachine *machine, const PipAdBuiltin *builtin,
                          const PipAdValue *arguments) {
  if (!pip_ad_needs_expansion(builtin->types, arguments))
    return builtin->body(machine, builtin, arguments);
  if (builtin->on_dice != NULL)
    return builtin->on_dice(machine, NULL, arguments);
  return pip_ad_expand(machine, builtin->types, arguments, builtin->body, builtin);
}

PipAdValue pip_ad_call_builtin(PipAdMachine *machine, const PipAdBuiltin *builtin,
                               const PipAdValue *arguments) {
  guint count = strlen(builtin->types);
  if (arguments[0].kind != PIP_AD_POOL && arguments[count - 1].kind != PIP_AD_POOL)
    return builtin->body(machine, builtin, arguments);

  PipAdKey key = {.owner = builtin, .values = arguments, .n_values = count};
  PipAdValue result = pip_ad_recall(machine, &key);
  return result.kind != PIP_AD_NONE
             ? result
             : pip_ad_remember(machine, &key, compute(machine, builtin, arguments));
}
