#include <math.h>

#include "evaluate/bounds/bounder.h"

/* Every run of explosions that is at least this likely is listed. */
#define LISTED_CHANCE 1e-12
#define MAX_FACES_TO_SORT 10000
/* With more members than this, a group's are not singled out one by one. */
#define MAX_SINGLED_OUT 8

static const PipInterval zero = {0, 0}, one = {1, 1};

typedef struct {
  PipBounder *bounder;
  const PipDiceTerm *term;
  PipInterval *values, *lasts; /* of each modifier, and of its range */
  PipCull *culls;
  gsize n_culls;
  const PipModifier *explosion;
  PipThrowFunc func;
  gpointer data;
} Thrower;

/* The faces on which a die stays, and those on which it explodes. */
typedef struct {
  PipInterval staying, exploding;
  gboolean sorted; /* their ends are real faces */
  gint64 listed_explosions;
} Die;

gint64 pip_bounder_load(const PipBounder *self, int place, gint64 n_ways) {
  guint64 hash = ((guint64)self->loading << 32 | (guint32)place) * 0x9e3779b97f4a7c15U;
  hash = ((hash ^ hash >> 31) * 0x9e3779b97f4a7c15U) >> 32;
  guint64 way = self->loading <= 2 ? self->loading - 1 : hash % 3;
  return way == 2 ? (gint64)(hash / 3) % n_ways : (gint64)way * (n_ways - 1);
}

PipInterval pip_term_span_faces(const PipDiceTerm *self) {
  PipInterval span = PIP_INTERVAL_EMPTY;
  for (guint i = 0; i < self->faces->len; i++) {
    PipFaceRange run = g_array_index(self->faces, PipFaceRange, i);
    span = pip_interval_join(span, pip_interval_between(run.first, run.last));
  }
  return span;
}

static PipInterval count_matching(const Thrower *self, const PipHandful *dice, guint index) {
  const PipModifier *modifier = pip_term_modifier(self->term, index);
  PipInterval first = self->values[index], last = self->lasts[index];
  if (!modifier->last)
    return pip_handful_read(dice, PIP_READ_SCORE, modifier->op, first);
  /* Counted from both ends, since endlessly many dice may lie beyond either. */
  PipInterval from = pip_handful_read(dice, PIP_READ_SCORE, PIP_OP_GREATER_EQUAL, first);
  PipInterval up_to = pip_handful_read(dice, PIP_READ_SCORE, PIP_OP_LESS_EQUAL, last);
  PipInterval above = pip_handful_read(dice, PIP_READ_SCORE, PIP_OP_GREATER, last);
  PipInterval below = pip_handful_read(dice, PIP_READ_SCORE, PIP_OP_LESS, first);
  return pip_interval_apply(
      PIP_OP_MAX, zero,
      pip_interval_meet(pip_interval_subtract(from, above), pip_interval_subtract(up_to, below)));
}

static PipInterval sum_of_scores(const Thrower *self, const PipHandful *dice) {
  PipInterval total = zero;
  for (guint i = 0; i < self->term->modifiers->len; i++) {
    const PipModifier *modifier = pip_term_modifier(self->term, i);
    if (modifier->kind == PIP_MODIFIER_SUCCESS || modifier->kind == PIP_MODIFIER_FAILURE)
      total =
          pip_interval_apply(modifier->kind == PIP_MODIFIER_SUCCESS ? PIP_OP_ADD : PIP_OP_SUBTRACT,
                             total, count_matching(self, dice, i));
  }
  return total;
}

static void offer(const Thrower *self, PipHeap *heaps, gsize n_heaps, PipCases cases) {
  for (gsize h = 0; h < n_heaps; h++) {
    if (pip_interval_is_empty(heaps[h].count) || pip_interval_is_empty(heaps[h].faces))
      return;
    for (guint i = 0; i < self->term->modifiers->len; i++) {
      PipModifierKind kind = pip_term_modifier(self->term, i)->kind;
      if (kind == PIP_MODIFIER_MIN || kind == PIP_MODIFIER_MAX)
        heaps[h].faces = pip_interval_apply(kind == PIP_MODIFIER_MIN ? PIP_OP_MAX : PIP_OP_MIN,
                                            heaps[h].faces, self->values[i]);
    }
  }
  PipHandful dice = {heaps, n_heaps, self->culls, self->n_culls};
  self->bounder->effort -= (gssize)(n_heaps * (1 + self->n_culls));
  PipInterval total = pip_term_is_count(self->term)
                          ? sum_of_scores(self, &dice)
                          : pip_handful_read(&dice, PIP_READ_SUM, PIP_OP_EQUAL, one);
  self->func(&dice, total, cases, self->data);
}

/* FALSE where a modifier's value is too vague to tell. A reroll that ends can give any face. */
static gboolean sort_face(const Thrower *self, gint64 face, gint64 highest, PipInterval **part,
                          Die *die) {
  *part = &die->staying;
  for (guint i = 0; *part && i < self->term->modifiers->len; i++) {
    const PipModifier *modifier = pip_term_modifier(self->term, i);
    if (modifier->kind != PIP_MODIFIER_REROLL_UNTIL && modifier != self->explosion)
      continue;
    if (!pip_interval_is_number(self->values[i]) || !pip_interval_is_number(self->lasts[i]))
      return FALSE;
    if (modifier->last
            ? face >= self->values[i].low && face <= self->lasts[i].low
            : pip_op_holds(modifier->op, face, modifier->value ? self->values[i].low : highest))
      *part = modifier == self->explosion ? &die->exploding : NULL;
  }
  return TRUE;
}

static Die sort_faces(const Thrower *self, PipInterval sides) {
  const GArray *custom = self->term->faces;
  const PipFaceRange numbered = {1, sides.high, 1};
  const PipFaceRange *runs = custom ? &g_array_index(custom, PipFaceRange, 0) : &numbered;
  const PipFaceRange *end = runs + (custom ? custom->len : 1);
  PipInterval faces = custom ? pip_term_span_faces(self->term) : (PipInterval){1, sides.high};
  double n_faces = 0, n_left = 0, n_exploding = 0;
  for (const PipFaceRange *run = runs; run < end; run++)
    n_faces += (double)run->last - (double)run->first + 1;
  Die vague = {faces, self->explosion ? faces : PIP_INTERVAL_EMPTY};
  Die die = {PIP_INTERVAL_EMPTY, PIP_INTERVAL_EMPTY, TRUE};
  if (n_faces > MAX_FACES_TO_SORT || faces.high == PIP_EVER_LARGER ||
      faces.low == PIP_EVER_SMALLER || !pip_interval_is_number(sides))
    return vague;
  self->bounder->effort -= (gssize)n_faces / 16;
  for (const PipFaceRange *run = runs; run < end; run++) {
    for (gint64 face = run->first; face <= run->last; face++) {
      PipInterval *part = NULL;
      if (!sort_face(self, face, faces.high, &part, &die))
        return vague;
      if (part)
        *part = pip_interval_join(*part, pip_interval_of(face));
      n_left += part ? (double)run->times : 0;
      n_exploding += part == &die.exploding ? (double)run->times : 0;
    }
  }
  /* A reroll makes no face rarer than its share of a second throw. */
  gboolean rerolls = self->explosion && self->explosion != pip_term_modifier(self->term, 0);
  double n_sides = custom ? (double)pip_term_count_sides(self->term) : n_faces;
  double chance = n_exploding / n_sides / (rerolls ? n_sides : 1);
  if (n_exploding > 0 && n_exploding < n_left)
    die.listed_explosions = (gint64)(log(LISTED_CHANCE) / log(chance));
  return die;
}

/* The first die explodes so often, and in a compounding roll each of the others so often. */
static void offer_dice(const Thrower *self, PipInterval count, Die die, PipInterval first,
                       PipInterval others, PipCases cases) {
  count = pip_interval_apply(PIP_OP_MAX, count, zero);
  PipInterval any = pip_interval_apply(PIP_OP_MIN, count, one);
  PipHeap heaps[] = {{count, die.staying},
                     {pip_interval_apply(PIP_OP_MULTIPLY, any, first), die.exploding}};
  gboolean explodes = self->explosion && !pip_interval_is_empty(die.exploding);
  if (explodes && self->explosion->kind == PIP_MODIFIER_EXPLODE_ONCE) {
    heaps[0].faces = pip_interval_join(die.staying, die.exploding);
    heaps[1] = (PipHeap){pip_interval_join(zero, count), heaps[0].faces};
  } else if (explodes && self->explosion->kind == PIP_MODIFIER_COMPOUND) {
    heaps[0].count = any;
    heaps[1].count = pip_interval_apply(PIP_OP_MAX, pip_interval_subtract(count, one), zero);
    for (int i = 0; i < 2; i++)
      heaps[i].faces = pip_interval_add(
          die.staying, pip_interval_apply(PIP_OP_MULTIPLY, i ? others : first, die.exploding));
  }
  offer(self, heaps, 1 + explodes, cases);
}

static gboolean rerolls_until(const PipDiceTerm *term) {
  return term->modifiers->len && pip_term_modifier(term, 0)->kind == PIP_MODIFIER_REROLL_UNTIL;
}

static PipInterval end_of(PipInterval faces, gboolean high) {
  return pip_interval_is_empty(faces) ? faces : pip_interval_of(high ? faces.high : faces.low);
}

static void offer_witnesses(const Thrower *self, PipInterval count, PipInterval sides,
                            gboolean high) {
  Die die = sort_faces(self, sides);
  if (!die.sorted) {
    if (!self->explosion && !rerolls_until(self->term) && !self->term->faces)
      die.staying = high ? sides : one;
    offer_dice(self, count, die, PIP_INTERVAL_COUNTS, PIP_INTERVAL_COUNTS, PIP_CASES_WITNESS);
    return;
  }
  die.staying = end_of(die.staying, high);
  die.exploding = end_of(die.exploding, high);
  offer_dice(self, count, die, zero, zero, PIP_CASES_WITNESS);
  if (!self->explosion || pip_interval_is_empty(die.exploding))
    return;
  offer_dice(self, count, die, PIP_INTERVAL_RISING, zero, PIP_CASES_WITNESS);
  if (self->explosion->kind == PIP_MODIFIER_COMPOUND && count.high > 1)
    offer_dice(self, count, die, PIP_INTERVAL_RISING, PIP_INTERVAL_RISING, PIP_CASES_WITNESS);
}

static void offer_loaded(const Thrower *self, PipInterval count, Die die, int place) {
  const PipBounder *bounder = self->bounder;
  gboolean high = pip_bounder_load(bounder, place, 2) != 0;
  gboolean has_gaps = self->explosion || rerolls_until(self->term) || self->term->faces;
  gint64 n_faces = has_gaps ? 0 : die.staying.high;
  die.staying = has_gaps ? end_of(die.staying, high)
                         : pip_interval_of(1 + pip_bounder_load(bounder, place, n_faces));
  die.exploding = end_of(die.exploding, high);
  PipInterval explosions = pip_bounder_load(bounder, -place - 1, 2) ? PIP_INTERVAL_RISING : zero;
  offer_dice(self, count, die, explosions, explosions, PIP_CASES_ALL);
}

static void throw_dice(const Thrower *self, int place) {
  const PipDiceTerm *term = self->term;
  const PipInterval often = PIP_INTERVAL_COUNTS, some = {1, PIP_EVER_LARGER};
  PipBounds count = term->count ? pip_bound(self->bounder, term->count) : pip_bounds_of(one);
  PipBounds sides = term->sides ? pip_bound(self->bounder, term->sides) : pip_bounds_of(one);
  Die die = sort_faces(self, pip_interval_meet(sides.all, some));
  if (self->bounder->loading && die.sorted) {
    offer_loaded(self, count.all, die, place);
    return;
  }
  offer_dice(self, count.all, die, often, often, PIP_CASES_ALL);
  if (self->bounder->only_all)
    return;
  offer_dice(self, count.unlisted, die, often, often, PIP_CASES_UNLISTED);
  if (!pip_interval_is_empty(sides.unlisted))
    offer_dice(self, count.all, die, often, often, PIP_CASES_UNLISTED);
  if (!pip_interval_is_empty(die.exploding) && self->explosion->kind != PIP_MODIFIER_EXPLODE_ONCE)
    offer_dice(self, pip_interval_meet(count.all, some), die,
               (PipInterval){die.listed_explosions, PIP_EVER_LARGER}, often, PIP_CASES_UNLISTED);
  for (int i = 0; i < 4 - 2 * pip_interval_equal(count.lowest, count.highest); i++) {
    PipInterval size = i % 2 ? sides.highest : sides.lowest;
    if (self->bounder->effort > 0 && size.low >= 1)
      offer_witnesses(self, i / 2 ? count.highest : count.lowest, size, i % 2);
  }
}

/* One member stands apart from the others, or none if that is not an index. */
static void offer_members(const Thrower *self, const PipBounds *members, gsize apart, gboolean high,
                          PipCases cases) {
  gsize n_members = self->term->n_members;
  g_autofree PipHeap *heaps = g_new(PipHeap, n_members);
  for (gsize i = 0; i < n_members; i++) {
    if (cases == PIP_CASES_WITNESS)
      heaps[i] = (PipHeap){one, high != (i == apart) ? members[i].highest : members[i].lowest};
    else
      heaps[i] = (PipHeap){one, i == apart ? members[i].unlisted : members[i].all};
  }
  offer(self, heaps, n_members, cases);
}

static void throw_group(const Thrower *self, const PipNode *node) {
  gsize n_members = self->term->n_members;
  g_autofree PipBounds *members = g_new(PipBounds, n_members);
  for (gsize i = 0; i < n_members; i++)
    members[i] = pip_bound(self->bounder, node->children[i]);
  offer_members(self, members, n_members, FALSE, PIP_CASES_ALL);
  if (n_members > MAX_SINGLED_OUT)
    offer_members(self, members, n_members, FALSE, PIP_CASES_UNLISTED);
  for (gsize i = 0; n_members <= MAX_SINGLED_OUT && i < n_members; i++) {
    offer_members(self, members, i, FALSE, PIP_CASES_UNLISTED);
    offer_members(self, members, i, FALSE, PIP_CASES_WITNESS);
  }
  offer_members(self, members, n_members, FALSE, PIP_CASES_WITNESS);
  offer_members(self, members, n_members, TRUE, PIP_CASES_WITNESS);
}

void pip_bounder_throw(PipBounder *bounder, const PipNode *node, PipThrowFunc func, gpointer data) {
  const PipDiceTerm *term = node->term;
  g_autofree PipInterval *values = g_new(PipInterval, term->modifiers->len);
  g_autofree PipInterval *lasts = g_new(PipInterval, term->modifiers->len);
  g_autofree PipCull *culls = g_new(PipCull, term->modifiers->len);
  Thrower self = {bounder, term, values, lasts, culls, 0, NULL, func, data};
  for (guint i = 0; i < term->modifiers->len; i++) {
    const PipModifier *modifier = pip_term_modifier(term, i);
    values[i] = modifier->value ? pip_bound(bounder, modifier->value).all : one;
    lasts[i] = modifier->last ? pip_bound(bounder, modifier->last).all : one;
    if (modifier->limit)
      pip_bound(bounder, modifier->limit); /* for its divisors */
    if (modifier->kind >= PIP_MODIFIER_EXPLODE && modifier->kind <= PIP_MODIFIER_COMPOUND)
      self.explosion = modifier;
    if (modifier->kind >= PIP_MODIFIER_KEEP_HIGHEST && modifier->kind <= PIP_MODIFIER_DROP_LOWEST)
      culls[self.n_culls++] =
          (PipCull){PIP_KEEP_HIGHEST + (modifier->kind - PIP_MODIFIER_KEEP_HIGHEST), values[i]};
  }
  if (term->n_members)
    throw_group(&self, node);
  else
    throw_dice(&self, node->place.start);
}
