#include "mechanics/rules.h"

enum {
  DICE,
  SIDES,
  TARGET,
  UNDER,
  REROLL,
  REROLL_LIMIT,
  EXPLODE,
  TOP_TWICE,
  ONES_CANCEL,
  N_FIELDS
};
typedef enum {
  REROLL_NONE,
  REROLL_ONES,
  REROLL_TOP,
  REROLL_MISSES,
  REROLL_HITS,
  REROLL_BOTH
} Reroll;

static const PipChoice rerolls[] = {
    [REROLL_NONE] = {"none", N_("None")},
    /* Translators: Dice that show a 1. */
    [REROLL_ONES] = {"ones", N_("1s")},
    [REROLL_TOP] = {"top", N_("Top faces")},
    [REROLL_MISSES] = {"misses", N_("Misses")},
    [REROLL_HITS] = {"hits", N_("Hits")},
    [REROLL_BOTH] = {"misses-and-hits", N_("Both (cancels out)")},
    {NULL},
};

static const char *const reroll_phrases[] = {
    [REROLL_ONES] = N_("reroll 1s"),
    [REROLL_TOP] = N_("reroll top faces"),
    [REROLL_MISSES] = N_("reroll misses"),
    [REROLL_HITS] = N_("reroll hits"),
    [REROLL_BOTH] = N_("reroll misses and hits"),
};

static const PipField target_under = {NULL, N_("Target"),
                                      N_("Each die that shows this or less is a success.")};
static const PipField explode_under = {NULL, N_("Exploding"), N_("Each 1 adds another die.")};
static const PipField twice_under = {NULL, N_("1s count twice"), N_("A 1 is worth two successes.")};
static const PipField cancel_under = {NULL, N_("Top faces cancel"),
                                      N_("Each top face takes a success away, even below zero.")};

static const PipField fields[N_FIELDS] = {
    [DICE] = {"dice", N_("Dice"), N_("How many dice are rolled."), PIP_FIELD_NUMBER, 0, "3", 0,
              PIP_MAX_DICE, .role = PIP_ROLE_COUNT},
    [SIDES] = {"sides", N_("Sides"), N_("How many sides each die has."), PIP_FIELD_NUMBER, 0, "6",
               1, PIP_MAX_OUTCOMES, .role = PIP_ROLE_SIDES},
    [TARGET] = {"target", N_("Target"), N_("Each die that shows this or more is a success."),
                PIP_FIELD_NUMBER, 0, "5", 1, PIP_MAX_FIELD_VALUE, .role = PIP_ROLE_TARGET,
                .under = &target_under},
    [UNDER] = {"under", N_("Roll under"),
               N_("Low is good: each die that shows the target or less is a success."),
               PIP_FIELD_SWITCH, 0, "false", .role = PIP_ROLE_UNDER},
    [REROLL] = {"reroll", N_("Reroll"), N_("These dice are rolled again, once."), PIP_FIELD_CHOICE,
                0, "none", .choices = rerolls, .role = PIP_ROLE_REROLL},
    [REROLL_LIMIT] = {"reroll-limit", N_("Most rerolls"),
                      N_("No more than this many dice are rolled again."), PIP_FIELD_NUMBER,
                      PIP_FIELD_RARE | PIP_FIELD_OPTIONAL, "", 0, PIP_MAX_DICE, .usual = 1,
                      .empty_label = N_("No limit")},
    [EXPLODE] = {"explode", N_("Exploding"), N_("Each top face adds another die."),
                 PIP_FIELD_SWITCH, PIP_FIELD_RARE, "false", .under = &explode_under},
    [TOP_TWICE] = {"top-twice", N_("Top face counts twice"),
                   N_("A success with the top face is worth two."), PIP_FIELD_SWITCH,
                   PIP_FIELD_RARE, "false", .under = &twice_under},
    [ONES_CANCEL] = {"ones-cancel", N_("1s cancel"),
                     N_("Each 1 takes a success away, even below zero."), PIP_FIELD_SWITCH,
                     PIP_FIELD_RARE, "false", .under = &cancel_under},
};

static gboolean has_reroll(const PipSettings *settings) {
  int reroll = pip_choice_at(settings, REROLL);
  return reroll != REROLL_NONE && reroll != REROLL_BOTH;
}

static const char *why_idle(const PipSettings *settings, int field) {
  return field == REROLL_LIMIT && !has_reroll(settings) ? _("No dice are rerolled.") : NULL;
}

/* Which faces are rerolled, as a comparison and its value. */
static const char *write_rerolled(PipWriter *w, PipTerm sides, PipTerm target, const char *equals) {
  gboolean under = pip_writer_choice(w, UNDER);

  switch ((Reroll)pip_writer_choice(w, REROLL)) {
  case REROLL_ONES:
    return pip_writer_join(w, equals, "", "1");
  case REROLL_TOP:
    return pip_writer_join(w, equals, "", pip_writer_value(w, sides));
  case REROLL_MISSES:
    return pip_writer_join(w, under ? ">=" : "<=", "",
                           pip_writer_add(w, target, pip_writer_constant(w, under ? 1 : -1)).text);
  case REROLL_HITS:
    return pip_writer_join(w, under ? "<=" : ">=", "", pip_writer_value(w, target));
  case REROLL_NONE:
  case REROLL_BOTH:
    break;
  }
  g_assert_not_reached();
}

static const char *write_reroll(PipWriter *w, PipTerm sides, PipTerm target) {
  if (!has_reroll(w->settings))
    return "";

  PipTerm limit = pip_writer_number(w, REROLL_LIMIT);
  if (limit.text && pip_writer_choice(w, EXPLODE))
    pip_writer_fail_formula(w, REROLL_LIMIT,
                            _("No formula can combine a limit on rerolls with exploding dice."));
  return pip_writer_print(w, "ro%s%s", limit.text ? pip_writer_value(w, limit) : "",
                          write_rerolled(w, sides, target, limit.text ? "=" : ""));
}

/* A top face that misses the target is worth nothing, doubled or not. */
static const char *write_second_success(PipWriter *w, PipTerm sides, PipTerm target) {
  if (!pip_writer_choice(w, TOP_TWICE))
    return "";
  if (sides.constant && target.constant)
    return target.value <= sides.value ? pip_writer_join(w, "cs", "", sides.text) : "";
  return pip_writer_print(w, "cs(max(%s, %s))", sides.text, target.text);
}

static const char *write_score(PipWriter *w, PipTerm sides, PipTerm target) {
  if (pip_writer_choice(w, UNDER))
    return pip_writer_print(
        w, "cs<=%s%s%s", pip_writer_value(w, target), pip_writer_choice(w, TOP_TWICE) ? "cs1" : "",
        pip_writer_choice(w, ONES_CANCEL) ? pip_writer_join(w, "df", "", pip_writer_value(w, sides))
                                          : "");
  return pip_writer_print(w, "cs>=%s%s%s", pip_writer_value(w, target),
                          write_second_success(w, sides, target),
                          pip_writer_choice(w, ONES_CANCEL) ? "df1" : "");
}

static const char *write_explosion(PipWriter *w) {
  if (!pip_writer_choice(w, EXPLODE))
    return "";
  return pip_writer_choice(w, UNDER) ? "!1" : "!";
}

static const char *write_formula(PipWriter *w) {
  PipTerm sides = pip_writer_number(w, SIDES);
  PipTerm target = pip_writer_number(w, TARGET);
  const char *dice = pip_writer_dice(w, pip_writer_number(w, DICE), sides);

  if (pip_writer_choice(w, EXPLODE) && pip_term_is(sides, 1))
    pip_writer_fail_endless(w, EXPLODE);
  return pip_writer_print(w, "%s%s%s%s", dice, write_reroll(w, sides, target), write_explosion(w),
                          write_score(w, sides, target));
}

/* What the steps call things. */
typedef struct {
  PipTerm sides;
  PipTerm target;
  const char *pool;
  const char *best;     /* a condition, as the next */
  const char *rerolled; /* NULL for none */
  const char *score;    /* of the pool */
} PoolNames;

static const char *write_rerolled_where(PipWriter *w, PipTerm sides, PipTerm target) {
  gboolean under = pip_writer_choice(w, UNDER);

  switch ((Reroll)pip_writer_choice(w, REROLL)) {
  case REROLL_ONES:
    return "face == 1";
  case REROLL_TOP:
    return pip_writer_join(w, "face", " == ", sides.text);
  case REROLL_MISSES:
    return pip_writer_join(w, "face", under ? " > " : " < ", target.text);
  case REROLL_HITS:
    return pip_writer_join(w, "face", under ? " <= " : " >= ", target.text);
  case REROLL_NONE:
  case REROLL_BOTH:
    break;
  }
  return NULL;
}

static PoolNames name_parts(PipWriter *w) {
  gboolean under = pip_writer_choice(w, UNDER);
  PipTerm sides = pip_writer_input(w, SIDES, "size");
  PipTerm target = pip_writer_input(w, TARGET, "target");
  const char *pool = pip_writer_name(w, "pool");
  const char *top = pip_writer_join(w, "face", " == ", sides.text);
  const char *hit = pip_writer_join(w, "face", under ? " <= " : " >= ", target.text);
  const char *score = pip_writer_print(w, "count(%s where %s)", pool, hit);

  if (pip_writer_choice(w, TOP_TWICE))
    score = pip_writer_print(w, "%s + count(%s where %s)", score, pool,
                             under ? "face == 1" : pip_writer_join(w, top, " and ", hit));
  if (pip_writer_choice(w, ONES_CANCEL))
    score = pip_writer_print(w, "%s - count(%s where %s)", score, pool, under ? top : "face == 1");
  return (PoolNames){
      sides, target, pool, under ? "face == 1" : top, write_rerolled_where(w, sides, target),
      score};
}

/* The most is NULL without a limit. */
static void write_reroll_step(PipWriter *w, const PoolNames *names, const char *most) {
  gboolean highest = (pip_writer_choice(w, REROLL) == REROLL_HITS) != pip_writer_choice(w, UNDER);

  if (most)
    pip_writer_step(w, "reroll %s %s of %s where %s", highest ? "highest" : "lowest", most,
                    names->pool, names->rerolled);
  else
    pip_writer_step(w, "reroll %s where %s", names->pool, names->rerolled);
}

/* For a limit on rerolls with exploding dice. The dice come in waves, each thrown for the best
 * faces of the one before, and each takes what rerolls are left. */
static void write_wave_steps(PipWriter *w, const PoolNames *names, PipTerm dice, PipTerm limit) {
  const char *fresh = pip_writer_name(w, "fresh"), *left = pip_writer_name(w, "rerolls_left");
  const char *used = pip_writer_name(w, "used");
  const char *successes = pip_writer_name_result(w, "successes");
  const char *wave = pip_writer_dice(w, (PipTerm){fresh}, names->sides);

  pip_writer_step(w, "%s = 0", successes);
  pip_writer_step(w, "%s = %s", fresh, dice.text);
  pip_writer_step(w, "%s = %s", left, limit.text);
  pip_writer_open(w, "repeat until %s <= 0 or %s <= 0", fresh, left);
  pip_writer_step(w, "roll %s as %s", wave, names->pool);
  pip_writer_step(w, "%s = min(%s, count(%s where %s))", used, left, names->pool, names->rerolled);
  write_reroll_step(w, names, used);
  pip_writer_step(w, "%s = %s - %s", left, left, used);
  pip_writer_step(w, "%s = count(%s where %s)", fresh, names->pool, names->best);
  pip_writer_step(w, "%s = %s + %s", successes, successes, names->score);
  pip_writer_end(w);
  pip_writer_step(w, "roll %s as %s", wave, names->pool);
  pip_writer_step(w, "explode %s where %s", names->pool, names->best);
  pip_writer_step(w, "%s = %s + %s", successes, successes, names->score);
  pip_writer_step(w, "result %s", successes);
  /* A reroll can show any face, the one it had too. */
  w->same_outcomes =
      pip_writer_print(w, "%s%s%s", pip_writer_dice(w, dice, names->sides), write_explosion(w),
                       write_score(w, names->sides, names->target));
}

static void write_steps(PipWriter *w) {
  PipTerm count = pip_writer_input(w, DICE, "dice");
  PoolNames names = name_parts(w);
  PipTerm limit = names.rerolled ? pip_writer_input(w, REROLL_LIMIT, "rerolls") : (PipTerm){NULL};
  const char *dice = pip_writer_dice(w, count, names.sides);
  gboolean explodes = pip_writer_choice(w, EXPLODE);

  if (explodes && pip_term_is(names.sides, 1))
    pip_writer_fail_endless(w, EXPLODE);
  if (explodes && limit.text) {
    write_wave_steps(w, &names, count, limit);
    return;
  }

  /* The step “explode” would not reroll the dice that it adds. */
  if (explodes && names.rerolled) {
    pip_writer_step(w, "roll %s%s%s as %s", dice, write_reroll(w, names.sides, names.target),
                    write_explosion(w), names.pool);
  } else {
    pip_writer_step(w, "roll %s as %s", dice, names.pool);
    if (names.rerolled)
      write_reroll_step(w, &names, limit.text);
    if (explodes)
      pip_writer_step(w, "explode %s where %s", names.pool, names.best);
  }
  pip_writer_step(w, "result %s = %s", pip_writer_name_result(w, "successes"), names.score);
}

static const char *describe_reroll(PipWriter *w) {
  const char *phrase = _(reroll_phrases[pip_writer_choice(w, REROLL)]);
  PipTerm limit = has_reroll(w->settings) ? pip_writer_number(w, REROLL_LIMIT) : (PipTerm){NULL};

  if (!limit.text)
    return phrase;
  if (limit.open)
    /* Translators: As in "reroll misses up to a limit". */
    return pip_writer_print(w, _("%s up to a limit"), phrase);
  if (w->wording)
    /* Translators: As in "reroll misses on at most 2 dice". */
    return pip_writer_print(
        w, ngettext("%s on at most %s die", "%s on at most %s dice", pip_term_get_plural(limit)),
        phrase, limit.text);
  /* Translators: As in "reroll misses (at most 2)". */
  return pip_writer_print(w, _("%s (at most %s)"), phrase, limit.text);
}

static const char *describe_target(PipWriter *w, PipTerm sides) {
  PipTerm target = pip_writer_number(w, TARGET);
  gboolean under = pip_writer_choice(w, UNDER);
  const char *faces = pip_writer_print(w, under ? _("%s or less") : "%s+", target.text);

  if (target.open && under)
    return _("roll under");
  if (!w->wording || !w->wording->fixed)
    return faces;
  gboolean is_one_face =
      under ? pip_term_is(target, 1) : sides.constant && pip_term_is(target, sides.value);
  /* Translators: %s is the faces that count, such as "6", "5+" or "2 or less". */
  return pip_writer_print(w, _("success on %s"), is_one_face ? target.text : faces);
}

static void describe(PipWriter *w) {
  PipTerm dice = pip_writer_number(w, DICE);
  PipTerm sides = pip_writer_number(w, SIDES);
  gboolean under = pip_writer_choice(w, UNDER);

  pip_writer_say(w, PIP_PHRASE_HEADLINE, pip_writer_dice(w, dice, sides));
  pip_writer_say(w, PIP_PHRASE_HEADLINE, describe_target(w, sides));
  if (pip_writer_choice(w, REROLL) != REROLL_NONE)
    pip_writer_say(w, PIP_PHRASE_REROLL, describe_reroll(w));
  if (pip_writer_choice(w, EXPLODE))
    pip_writer_say(w, PIP_PHRASE_RULE, under ? _("1s explode") : _("exploding"));
  if (pip_writer_choice(w, TOP_TWICE))
    pip_writer_say(w, PIP_PHRASE_RULE,
                   under ? C_("name", "1s count twice") : _("top face counts twice"));
  if (pip_writer_choice(w, ONES_CANCEL))
    pip_writer_say(w, PIP_PHRASE_RULE, under ? _("top faces cancel") : C_("name", "1s cancel"));
}

static PipResultKind get_result_kind(const PipSettings *settings) {
  return PIP_RESULT_SUCCESSES;
}

static const PipMechanicRules rules = {
    .write = write_formula,
    .write_steps = write_steps,
    .describe = describe,
    .get_result_kind = get_result_kind,
    .why_idle = why_idle,
    .formula_reads_well = TRUE,
};

const PipMechanic pip_mechanic_pool = {
    /* Translators: A kind of roll, as in "dice pool". */
    "pool", N_("Pool"), N_("Several dice, counting those that reach a target"),
    fields, N_FIELDS,   .rules = &rules,
};
