#include "mechanics/rules.h"

enum {
  SIDES,
  DICE,
  KEEP,
  MODIFIER,
  TARGET,
  UNDER,
  NATURALS,
  N_FIELDS
};
enum {
  KEEP_HIGHEST,
  KEEP_LOWEST
};

static const PipChoice keeps[] = {
    [KEEP_HIGHEST] = {"highest", N_("Highest (advantage)")},
    [KEEP_LOWEST] = {"lowest", N_("Lowest (disadvantage)")},
    {NULL},
};

static const PipChoice keeps_under[] = {
    [KEEP_HIGHEST] = {"highest", N_("Highest (disadvantage)")},
    [KEEP_LOWEST] = {"lowest", N_("Lowest (advantage)")},
    {NULL},
};

static const PipField keep_under = {NULL, N_("Keep"), N_("Which of the dice counts."),
                                    .choices = keeps_under};
static const PipField target_under = {NULL, N_("Target"),
                                      N_("The check succeeds with this total or less.")};
static const PipField naturals_under = {
    NULL, N_("1 succeeds, top face fails"),
    N_("Whatever the total, a 1 always succeeds and the highest face always fails.")};

static const PipField fields[N_FIELDS] = {
    [SIDES] = {"sides", N_("Sides"), N_("How many sides each die has."), PIP_FIELD_NUMBER, 0, "20",
               1, PIP_MAX_OUTCOMES, .role = PIP_ROLE_SIDES},
    [DICE] = {"dice", N_("Dice rolled"),
              N_("One die counts. Roll two for advantage or disadvantage."), PIP_FIELD_NUMBER, 0,
              "1", 1, PIP_MAX_DICE, .role = PIP_ROLE_COUNT},
    [KEEP] = {"keep", N_("Keep"), N_("Which of the dice counts."), PIP_FIELD_CHOICE, 0, "highest",
              .choices = keeps, .under = &keep_under},
    [MODIFIER] = {"modifier", N_("Modifier"), N_("Added to the roll. It may be dice, such as d4."),
                  PIP_FIELD_NUMBER, PIP_FIELD_ROLLED, "0", -PIP_MAX_FIELD_VALUE,
                  PIP_MAX_FIELD_VALUE, .role = PIP_ROLE_MODIFIER},
    [TARGET] = {"target", N_("Target"), N_("The check succeeds with this total or more."),
                PIP_FIELD_NUMBER, PIP_FIELD_OPTIONAL, "", -PIP_MAX_FIELD_VALUE, PIP_MAX_FIELD_VALUE,
                .usual = 10, .empty_label = N_("None"), .role = PIP_ROLE_TARGET,
                .under = &target_under},
    [UNDER] = {"under", N_("Roll under"),
               N_("Low is good: the total, with its modifier, must not be above the target."),
               PIP_FIELD_SWITCH, 0, "false", .role = PIP_ROLE_UNDER},
    [NATURALS] = {"naturals", N_("Top face succeeds, 1 fails"),
                  N_("Whatever the total, the highest face always succeeds and a 1 always fails."),
                  PIP_FIELD_SWITCH, PIP_FIELD_RARE, "false", .under = &naturals_under},
};

static const char *why_idle(const PipSettings *settings, int field) {
  if (field == KEEP && !pip_is_set_at(settings, DICE))
    return _("Roll two or more dice to keep one of them.");
  if ((field == NATURALS || field == UNDER) && !pip_is_set_at(settings, TARGET))
    return _("This needs a target.");
  return NULL;
}

static const char *write_formula(PipWriter *w) {
  PipTerm dice = pip_writer_number(w, DICE);
  PipTerm sides = pip_writer_number(w, SIDES);
  PipTerm modifier = pip_writer_number(w, MODIFIER);
  PipTerm target = pip_writer_number(w, TARGET);
  const char *kept = pip_writer_dice(w, dice, sides);

  if (!pip_term_is(dice, 1))
    kept = pip_writer_join(w, kept, "", pip_writer_choice(w, KEEP) == KEEP_LOWEST ? "kl1" : "kh1");
  if (!target.text)
    return pip_writer_plus(w, kept, modifier);

  gboolean under = pip_writer_choice(w, UNDER);
  if (!pip_writer_choice(w, NATURALS))
    return pip_writer_join(w, pip_writer_plus(w, kept, modifier),
                           under ? " <= " : " >= ", target.text);

  const char *roll = pip_writer_name(w, "roll");
  if (under)
    return pip_writer_print(w, "let %s = %s in %s < %s and (%s == 1 or %s <= %s)", roll, kept, roll,
                            sides.text, roll, pip_writer_plus(w, roll, modifier), target.text);
  return pip_writer_print(w, "let %s = %s in %s > 1 and (%s == %s or %s >= %s)", roll, kept, roll,
                          roll, sides.text, pip_writer_plus(w, roll, modifier), target.text);
}

static void write_outcome_steps(PipWriter *w, const char *natural, PipTerm sides,
                                const char *reaches) {
  gboolean under = pip_writer_choice(w, UNDER);

  if (pip_writer_choice(w, NATURALS)) {
    pip_writer_step(w, "outcome \"%s\" if %s == %s", _("Fail"), natural, under ? sides.text : "1");
    reaches = pip_writer_print(w, "%s == %s or %s", natural, under ? "1" : sides.text, reaches);
  }
  pip_writer_step(w, "outcome \"%s\" if %s", _("Succeed"), reaches);
  pip_writer_step(w, "outcome \"%s\"", _("Fail"));
}

static void write_steps(PipWriter *w) {
  PipTerm dice = pip_writer_input_unless_one(w, DICE, "dice");
  PipTerm sides = pip_writer_input(w, SIDES, "size");
  PipTerm target = pip_writer_input(w, TARGET, "target");
  const char *natural = pip_writer_name(w, "natural"), *pool = pip_writer_name(w, "pool");
  const char *sum = pip_writer_plus(w, natural, pip_writer_input(w, MODIFIER, "modifier"));

  if (pip_term_is(dice, 1)) {
    pip_writer_step(w, "%s = %s", natural, pip_writer_dice(w, dice, sides));
  } else {
    pip_writer_step(w, "roll %s as %s", pip_writer_dice(w, dice, sides), pool);
    pip_writer_step(w, "%s = %s(%s)", natural, keeps[pip_writer_choice(w, KEEP)].key, pool);
  }
  if (!target.text) {
    pip_writer_step(w, "result %s = %s", pip_writer_name_result(w, "total"), sum);
    return;
  }

  const char *total = pip_writer_name(w, "total");
  pip_writer_step(w, "%s = %s", total, sum);
  write_outcome_steps(
      w, natural, sides,
      pip_writer_join(w, total, pip_writer_choice(w, UNDER) ? " <= " : " >= ", target.text));
}

static const char *describe_keep(PipWriter *w, PipTerm dice) {
  gboolean worst =
      (pip_writer_choice(w, KEEP) == KEEP_LOWEST) != pip_settings_roll_under(w->settings);

  if (pip_term_is(dice, 2))
    return worst ? _("disadvantage") : _("advantage");
  if (dice.open)
    return worst ? _("worst of several") : _("best of several");
  /* Translators: %s is a number of dice. */
  return pip_writer_print(w, worst ? _("worst of %s") : _("best of %s"), dice.text);
}

static void describe(PipWriter *w) {
  const char *die = pip_writer_dice(w, pip_writer_constant(w, 1), pip_writer_number(w, SIDES));
  pip_writer_say(w, PIP_PHRASE_HEADLINE, pip_writer_plus(w, die, pip_writer_number(w, MODIFIER)));

  PipTerm dice = pip_writer_number(w, DICE);
  if (!pip_term_is(dice, 1))
    pip_writer_say(w, PIP_PHRASE_RULE, describe_keep(w, dice));

  PipTerm target = pip_writer_number(w, TARGET);
  gboolean under = pip_settings_roll_under(w->settings);
  if (target.text)
    pip_writer_say(
        w, PIP_PHRASE_HEADLINE,
        pip_writer_print(w, under ? _("target %s or less") : _("target %s"), target.text));
  if (target.open && under)
    pip_writer_say(w, PIP_PHRASE_HEADLINE, _("roll under"));
  if (target.text && pip_writer_choice(w, NATURALS))
    pip_writer_say(w, PIP_PHRASE_DETAIL,
                   under ? _("1 succeeds and top face fails") : _("top face succeeds and 1 fails"));
}

static PipResultKind get_result_kind(const PipSettings *settings) {
  return pip_is_set_at(settings, TARGET) ? PIP_RESULT_PASS : PIP_RESULT_TOTAL;
}

static const PipMechanicRules rules = {
    .write = write_formula,
    .write_steps = write_steps,
    .describe = describe,
    .get_result_kind = get_result_kind,
    .why_idle = why_idle,
};

const PipMechanic pip_mechanic_check = {
    /* Translators: A kind of roll, as in "ability check". */
    "check", N_("Check"), N_("One die and a modifier, with advantage or disadvantage"),
    fields,  N_FIELDS,    .rules = &rules,
};
