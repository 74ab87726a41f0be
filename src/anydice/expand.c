#include "anydice/expand.h"

#include <glib/gi18n.h>
#include <math.h>

#include "anydice/dice.h"
#include "anydice/limit.h"
#include "anydice/sequence.h"
#include "engine/mix.h"
#include "engine/rolls.h"

/* Chances below this may have underflowed, and so may be too large. */
#define UNSURE_CHANCE 1e-290
/* Rescaling by more than the inverse of this brings such errors into view. */
#define NEGLIGIBLE 1e-15

/* An argument that changes from run to run: through a pool's sums, or through its rolls. */
typedef struct {
  PipAdValue *argument;
  const PipDist *sums;
  gsize index;
  PipRolls *rolls;
  double total; /* of the weights */
} Axis;

typedef struct {
  PipAdMachine *machine;
  gsize n_arguments;
  PipAdValue *arguments; /* of the current run */
  gsize n_axes;
  Axis *axes;
  gboolean exact;
  double kept_weight; /* of the runs that gave a result */
  gboolean kept_unsure;
} Expansion;

gboolean pip_ad_convert(PipAdMachine *machine, char type, PipAdValue *argument) {
  if (type == 'n' && argument->kind == PIP_AD_SEQUENCE)
    pip_ad_value_replace(argument, pip_ad_sequence_sum(machine, argument->sequence));
  else if (type == 's' && argument->kind == PIP_AD_NUMBER)
    *argument = pip_ad_sequence_new_single(machine, argument->number);
  else if (type == 'd' && argument->kind != PIP_AD_POOL)
    pip_ad_value_replace(argument, pip_ad_die(machine, pip_ad_total(machine, *argument)));
  return argument->kind != PIP_AD_NONE;
}

static gboolean varies(char type, PipAdValue argument) {
  return argument.kind == PIP_AD_POOL && (type == 'n' || type == 's');
}

gboolean pip_ad_needs_expansion(const char *types, const PipAdValue *arguments) {
  for (gsize i = 0; types[i] != '\0'; i++)
    if (varies(types[i], arguments[i]))
      return TRUE;
  return FALSE;
}

static void expansion_clear(Expansion *self) {
  for (gsize i = 0; i < self->n_axes; i++)
    g_clear_pointer(&self->axes[i].rolls, pip_rolls_free);
  for (gsize i = 0; i < self->n_arguments; i++)
    pip_ad_value_unref(self->arguments[i]);
  pip_budget_free(self->axes);
  pip_budget_free(self->arguments);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Expansion, expansion_clear)

/* Puts the axis's current sum or roll into its argument. */
static gboolean load(PipAdMachine *machine, const Axis *axis) {
  if (axis->rolls == NULL) {
    *axis->argument = pip_ad_number(axis->sums->values[axis->index]);
    return TRUE;
  }
  /* The last run's sequence is used again, unless the program has kept it. */
  gsize count = axis->rolls->count;
  if (axis->argument->kind != PIP_AD_SEQUENCE || axis->argument->sequence->references > 1)
    pip_ad_value_replace(axis->argument, pip_ad_sequence_new(machine, count));
  if (axis->argument->kind == PIP_AD_NONE)
    return FALSE;
  PipAdSequence *sequence = axis->argument->sequence;
  sequence->hash = 0;
  sequence->length = count;
  memcpy(sequence->items, axis->rolls->dice, count * sizeof(gint64));
  machine->work += count;
  return TRUE;
}

/* FALSE where the axis has come round to its start. */
static gboolean advance(Axis *axis) {
  if (axis->rolls != NULL)
    return pip_rolls_next(axis->rolls);
  axis->index = axis->index + 1 < axis->sums->length ? axis->index + 1 : 0;
  return axis->index != 0;
}

static gboolean check_runs(PipAdMachine *machine, double runs) {
  return runs <= PIP_MAX_SCRIPT_RUNS ||
         pip_error_set(
             &machine->error, PIP_ERROR_SIZE_LIMIT, PIP_NOWHERE,
             _("This call would run its function more than the limit of %'lld times, once for every roll. Use fewer dice, or dice with fewer different faces."),
             PIP_MAX_SCRIPT_RUNS);
}

static gboolean add_axis(Expansion *self, PipAdValue *argument, char type, PipAdPool *pool,
                         double *runs) {
  PipAdMachine *machine = self->machine;
  Axis *axis = &self->axes[self->n_axes++];
  axis->argument = argument;
  if (type == 'n') {
    axis->sums = pip_ad_pool_get_sum(pool, machine->budget, &machine->error);
    if (axis->sums == NULL)
      return FALSE;
    *runs *= axis->sums->length;
    axis->total = axis->sums->total;
    self->exact &= axis->sums->exact;
  } else {
    *runs *= pip_rolls_count(pool->die, pool->count);
    if (!check_runs(machine, *runs))
      return FALSE;
    /* AnyDice goes up the faces of a single die, whatever the position order. */
    gboolean rises = pip_ad_is_lowest_first(machine) || pool->count == 1;
    axis->rolls = pip_rolls_new(pool->die, pool->count, rises, machine->budget, &machine->error);
    if (axis->rolls == NULL)
      return FALSE;
    axis->total = axis->rolls->exact ? pow(pool->die->total, pool->count) : 1;
    self->exact &= axis->rolls->exact;
  }
  return check_runs(machine, *runs) && load(machine, axis);
}

static gboolean prepare(Expansion *self, const char *types, const PipAdValue *arguments) {
  PipAdMachine *machine = self->machine;
  gsize count = strlen(types);
  self->axes = pip_budget_alloc(machine->budget, count, sizeof(Axis), &machine->error);
  if (self->axes != NULL)
    self->arguments = pip_budget_alloc(machine->budget, count, sizeof(PipAdValue), &machine->error);
  if (self->arguments == NULL)
    return FALSE;
  self->n_arguments = count;

  double runs = 1;
  for (gsize i = 0; i < count; i++) {
    if (!varies(types[i], arguments[i]))
      self->arguments[i] = pip_ad_value_ref(arguments[i]);
    else if (!add_axis(self, &self->arguments[i], types[i], arguments[i].pool, &runs))
      return FALSE;
  }
  double total = 1;
  for (gsize i = 0; i < self->n_axes; i++)
    total *= self->axes[i].total;
  self->exact &= total < PIP_EXACT_LIMIT;
  return TRUE;
}

static double current_weight(const Expansion *self) {
  double product = 1;
  for (gsize i = 0; i < self->n_axes; i++) {
    const Axis *axis = &self->axes[i];
    double weight = axis->rolls != NULL ? axis->rolls->weight : axis->sums->weights[axis->index];
    product *= self->exact ? weight : weight / axis->total;
  }
  return product;
}

static gboolean add_result(PipAdMachine *machine, PipMix *mix, PipAdValue result, double weight) {
  if (result.kind == PIP_AD_POOL) {
    const PipDist *sum = pip_ad_pool_get_sum(result.pool, machine->budget, &machine->error);
    return sum != NULL && pip_mix_add(mix, sum, weight, &machine->error);
  }
  result = pip_ad_to_number(machine, result);
  return result.kind != PIP_AD_NONE &&
         pip_mix_add_value(mix, result.number, weight, &machine->error);
}

static PipDist *finish(const Expansion *self, PipMix *mix) {
  if (self->kept_unsure && self->kept_weight < NEGLIGIBLE)
    pip_mix_mark_cut(mix, PIP_INTERVAL_EMPTY);
  g_autoptr(PipDist) dist = pip_mix_finish(mix, &self->machine->error);
  if (dist != NULL && dist->length > 1 && self->kept_weight * NEGLIGIBLE < UNSURE_CHANCE) {
    pip_ad_fail(
        self->machine,
        _("The rolls for which this function gives a result are too unlikely to work out their chances."));
    return NULL;
  }
  return g_steal_pointer(&dist);
}

static PipDist *run_all(Expansion *self, PipAdBody body, gconstpointer data) {
  PipAdMachine *machine = self->machine;
  g_autoptr(PipMix) mix = pip_mix_new(self->exact, machine->budget);
  for (gboolean more = TRUE; more;) {
    PipAdValue result = body(machine, data, self->arguments);
    double weight = current_weight(self);
    gboolean added = add_result(machine, mix, result, weight);
    if (!pip_ad_is_empty_die(result)) {
      self->kept_weight += weight;
      self->kept_unsure |= weight < UNSURE_CHANCE;
    }
    pip_ad_value_unref(result);
    if (!added || !pip_ad_spend(machine, 10 + 2 * self->n_arguments))
      return NULL;
    more = FALSE;
    for (gsize i = 0; i < self->n_axes && !more; i++) {
      more = advance(&self->axes[i]);
      if (!load(machine, &self->axes[i]))
        return NULL;
    }
  }
  return finish(self, mix);
}

PipAdValue pip_ad_expand(PipAdMachine *machine, const char *types, const PipAdValue *arguments,
                         PipAdBody body, gconstpointer data) {
  for (gsize i = 0; types[i] != '\0'; i++)
    if (varies(types[i], arguments[i]) && pip_ad_is_empty_die(arguments[i]))
      return pip_ad_value_ref(machine->empty_die);

  g_auto(Expansion) expansion = {.machine = machine, .exact = TRUE};
  if (!prepare(&expansion, types, arguments) || !pip_ad_spend(machine, 500))
    return PIP_AD_NOTHING;
  return pip_ad_die(machine, run_all(&expansion, body, data));
}
