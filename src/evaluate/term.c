#include <glib/gi18n.h>

#include "evaluate/evaluator.h"

/* A term with the values of its formulas filled in, and what is asked about it. */
typedef struct {
  PipEvaluator *evaluator;
  PipPool pool;
  GPtrArray *dice;
  PipDist *count;
  GArray *rerolls, *selections, *scores;
  gboolean explodes_on_highest;

  const PipReading *reading;
  PipDiceFunc take; /* in its place */
  gpointer data;
} Request;

static void request_init(Request *self, PipEvaluator *evaluator) {
  *self = (Request){evaluator, {.at_least = G_MININT64, .at_most = G_MAXINT64}};
  self->dice = g_ptr_array_new_with_free_func((GDestroyNotify)pip_dist_unref);
  self->rerolls = g_array_new(FALSE, FALSE, sizeof(PipCondition));
  self->selections = g_array_new(FALSE, FALSE, sizeof(PipSelection));
  self->scores = g_array_new(FALSE, FALSE, sizeof(PipCondition));
}

static void request_clear(Request *self) {
  g_ptr_array_unref(self->dice);
  g_clear_pointer(&self->count, pip_dist_unref);
  g_array_unref(self->rerolls);
  g_array_unref(self->selections);
  g_array_unref(self->scores);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Request, request_clear)

static PipConditions conditions_in(const GArray *array) {
  return (PipConditions){(const PipCondition *)(gpointer)array->data, array->len};
}

static void add_modifier(Request *self, const PipModifier *modifier, gint64 value, gint64 last) {
  PipPool *pool = &self->pool;
  PipCondition condition = {modifier->op, value, modifier->kind == PIP_MODIFIER_FAILURE ? -1 : 1,
                            modifier->last != NULL, last};
  if (modifier->kind <= PIP_MODIFIER_REROLL_LIMITED) {
    pool->reroll = PIP_REROLL_ONCE + (modifier->kind - PIP_MODIFIER_REROLL_ONCE);
    g_array_append_val(self->rerolls, condition);
  } else if (modifier->kind <= PIP_MODIFIER_COMPOUND) {
    pool->explode = PIP_EXPLODE_ADD + (modifier->kind - PIP_MODIFIER_EXPLODE);
    pool->explode_if = condition;
    self->explodes_on_highest = !modifier->value;
  } else if (modifier->kind == PIP_MODIFIER_MIN) {
    pool->at_least = MAX(pool->at_least, value);
    pool->at_most = MAX(pool->at_most, value);
  } else if (modifier->kind == PIP_MODIFIER_MAX) {
    pool->at_least = MIN(pool->at_least, value);
    pool->at_most = MIN(pool->at_most, value);
  } else if (modifier->kind <= PIP_MODIFIER_DROP_LOWEST) {
    PipSelection selection = {PIP_KEEP_HIGHEST + (modifier->kind - PIP_MODIFIER_KEEP_HIGHEST),
                              value};
    g_array_append_val(self->selections, selection);
  } else {
    g_array_append_val(self->scores, condition);
  }
}

static gboolean fill_in(Request *self, const PipDiceTerm *term, GError **error) {
  PipEvaluator *evaluator = self->evaluator;
  self->count =
      term->count ? pip_evaluate(evaluator, term->count, error) : pip_dist_new_constant(1);
  if (!self->count)
    return FALSE;
  for (guint i = 0; i < term->modifiers->len; i++) {
    const PipModifier *modifier = pip_term_modifier(term, i);
    gint64 value = 1, last = 0;
    if ((modifier->last && !pip_evaluate_number(evaluator, modifier->last, &last, error)) ||
        (modifier->value && !pip_evaluate_number(evaluator, modifier->value, &value, error)) ||
        (modifier->limit &&
         !pip_evaluate_number(evaluator, modifier->limit, &self->pool.reroll_limit, error)))
      return FALSE;
    add_modifier(self, modifier, value, last);
  }
  self->pool.count = self->count;
  self->pool.reroll_if = conditions_in(self->rerolls);
  self->pool.selections = (const PipSelection *)(gpointer)self->selections->data;
  self->pool.n_selections = self->selections->len;
  return TRUE;
}

static gboolean add_die(Request *self, PipDist *die) {
  if (die)
    g_ptr_array_add(self->dice, die);
  return die != NULL;
}

static PipDist *read_dice(Request *self, GError **error) {
  PipPool *pool = &self->pool;
  PipBudget *budget = self->evaluator->budget;
  pool->dice = (const PipDist *const *)self->dice->pdata;
  pool->n_dice = self->dice->len;
  if (self->explodes_on_highest)
    pool->explode_if.value = pip_dist_max(pool->dice[0]);
  return self->take ? pip_pool_list(pool, self->take, self->data, budget, error)
                    : pip_pool_read(pool, self->reading, budget, error);
}

static PipDist *read_numbered_dice(Request *self, gint64 sides, GError **error) {
  g_ptr_array_set_size(self->dice, 0);
  return add_die(self, pip_dist_new_range(1, sides, self->evaluator->budget, error))
             ? read_dice(self, error)
             : NULL;
}

static PipDist *mix_sides(Request *self, const PipDist *sides, GError **error) {
  g_autoptr(PipMix) mix = pip_mix_new_over(sides, self->evaluator->budget);
  for (gsize i = 0; i < sides->length; i++) {
    g_autoptr(PipDist) result = read_numbered_dice(self, sides->values[i], error);
    if (!result || !pip_mix_add(mix, result, sides->weights[i], error))
      return NULL;
  }
  return pip_mix_finish(mix, error);
}

static PipDist *custom_die(const GArray *faces, PipBudget *budget, GError **error) {
  g_autoptr(PipMix) mix = pip_mix_new(TRUE, budget);
  for (guint i = 0; i < faces->len; i++) {
    PipFaceRange range = g_array_index(faces, PipFaceRange, i);
    for (gint64 step = 0; step <= range.last - range.first; step++)
      if (!pip_mix_add_value(mix, range.first + step, (double)range.times, error))
        return NULL;
  }
  return pip_mix_finish(mix, error);
}

static PipDist *answer(Request *self, const PipNode *node, GError **error) {
  const PipDiceTerm *term = node->term;
  PipEvaluator *evaluator = self->evaluator;
  if (term->faces && !add_die(self, custom_die(term->faces, evaluator->budget, error)))
    return NULL;
  for (gsize i = 0; i < term->n_members; i++)
    if (!add_die(self, pip_evaluate(evaluator, node->children[i], error)))
      return NULL;
  if (!term->sides)
    return read_dice(self, error);

  g_autoptr(PipDist) sides = pip_evaluate(evaluator, term->sides, error);
  if (!sides)
    return NULL;
  if (pip_dist_min(sides) < 1 || sides->unbounded_below) {
    pip_error_set(error, PIP_ERROR_INVALID, term->sides->place, _("A die needs at least 1 side"));
    return NULL;
  }
  return pip_dist_is_constant(sides) ? read_numbered_dice(self, sides->values[0], error)
                                     : mix_sides(self, sides, error);
}

static PipDist *evaluate(PipEvaluator *self, const PipNode *term, const PipReading *reading,
                         PipDiceFunc take, gpointer data, GError **error) {
  g_auto(Request) request = {0};
  request_init(&request, self);
  if (!fill_in(&request, term->term, error))
    return NULL;
  PipReading own = {request.scores->len ? PIP_READ_SCORE : PIP_READ_SUM,
                    conditions_in(request.scores)};
  request.reading = reading ? reading : &own;
  request.take = take;
  request.data = data;
  PipDist *result = answer(&request, term, error);
  if (!result)
    pip_error_locate(error, term->place);
  return result;
}

PipDist *pip_evaluate_term(PipEvaluator *self, const PipNode *term, const PipReading *reading,
                           GError **error) {
  return evaluate(self, term, reading, NULL, NULL, error);
}

PipDist *pip_evaluate_term_dice(PipEvaluator *self, const PipNode *term, PipDiceFunc func,
                                gpointer data, GError **error) {
  return evaluate(self, term, NULL, func, data, error);
}
