#include "mechanics/attack.h"

#define MAX_ENTRIES 10
/* Where their order matters a formula has the attacks one by one, and each nests a little. */
#define MAX_ATTACKS_IN_ORDER 30

#define RARE_LISTED (PIP_FIELD_LISTED | PIP_FIELD_RARE)

static const PipChoice advantages[] = {
    [ADVANTAGE_NONE] = {"none", N_("None")},
    [ADVANTAGE_FOR] = {"advantage", N_("Advantage")},
    [ADVANTAGE_AGAINST] = {"disadvantage", N_("Disadvantage")},
    {NULL},
};

static const PipChoice results[] = {
    [RESULT_DAMAGE] = {"damage", N_("Damage per round")},
    [RESULT_KILLS] = {"kills", N_("Foes killed")},
    [RESULT_ROUNDS] = {"rounds", N_("Rounds to kill")},
    {NULL},
};

static const PipField fields[N_FIELDS] = {
    [ARMOUR_CLASS] =
        {"armour-class", N_("Armour class"),
         N_("An attack hits when the d20 and its bonus reach this. A natural 1 always misses."),
         PIP_FIELD_NUMBER, 0, "15", -PIP_MAX_FIELD_VALUE, PIP_MAX_FIELD_VALUE},
    [ADVANTAGE] = {"advantage", N_("Advantage"),
                   N_("Each attack rolls two d20, and takes the better or the worse."),
                   PIP_FIELD_CHOICE, 0, "none", .choices = advantages},
    [CRITICAL] =
        {"critical", N_("Critical from"),
         N_("A d20 that shows this or more always hits, and rolls the damage dice twice. With 21 there are no criticals."),
         PIP_FIELD_NUMBER, PIP_FIELD_RARE, "20", 2, 21, .role = PIP_ROLE_CRITICAL},
    [NAME] = {"name", N_("Name"), N_("What this attack is called."), PIP_FIELD_NAME, RARE_LISTED,
              ""},
    [COUNT] = {"count", N_("Times per round"), N_("How often this attack is made in a round."),
               PIP_FIELD_NUMBER, PIP_FIELD_LISTED, "1", 0, 1000, .knob_label = N_("Attacks")},
    [TO_HIT] = {"to-hit", N_("To-hit bonus"),
                N_("Added to the d20. It may hold dice, such as 5 + d4."), PIP_FIELD_NUMBER,
                PIP_FIELD_LISTED | PIP_FIELD_ROLLED | PIP_FIELD_COMMON, "5", -PIP_MAX_FIELD_VALUE,
                PIP_MAX_FIELD_VALUE, .role = PIP_ROLE_MODIFIER},
    [DICE] = {"dice", N_("Damage dice"), N_("How many dice a hit rolls."), PIP_FIELD_NUMBER,
              PIP_FIELD_LISTED, "1", 0, PIP_MAX_DICE, .role = PIP_ROLE_COUNT},
    [SIDES] = {"sides", N_("Sides"), N_("How many sides each die has."), PIP_FIELD_NUMBER,
               PIP_FIELD_LISTED, "8", 1, PIP_MAX_OUTCOMES, .role = PIP_ROLE_SIDES},
    [BONUS] = {"bonus", N_("Damage bonus"), N_("Added once to each hit, critical or not."),
               PIP_FIELD_NUMBER, PIP_FIELD_LISTED, "3", -PIP_MAX_FIELD_VALUE, PIP_MAX_FIELD_VALUE,
               .role = PIP_ROLE_MODIFIER},
    [CRITICAL_DICE] = {"critical-dice", N_("Extra critical dice"),
                       N_("Single dice of the same size that a critical adds."), PIP_FIELD_NUMBER,
                       RARE_LISTED, "0", 0, PIP_MAX_DICE},
    [REROLL_UP_TO] = {"reroll-up-to", N_("Reroll damage up to"),
                      N_("A damage die that shows this or less is rolled again, once."),
                      PIP_FIELD_NUMBER, RARE_LISTED | PIP_FIELD_OPTIONAL, "", 0, PIP_MAX_OUTCOMES,
                      .usual = 2, .empty_label = N_("None")},
    [MINIMUM] = {"minimum", N_("Minimum per die"), N_("A damage die counts as at least this."),
                 PIP_FIELD_NUMBER, RARE_LISTED | PIP_FIELD_OPTIONAL, "", 0, PIP_MAX_OUTCOMES,
                 .usual = 3, .empty_label = N_("None")},
    [ONCE_DICE] = {"once-dice", N_("Once-per-turn dice"),
                   N_("Added to the first hit of each round, and doubled if that is a critical."),
                   PIP_FIELD_NUMBER, PIP_FIELD_RARE | PIP_FIELD_OPTIONAL, "", 0, PIP_MAX_DICE,
                   .usual = 1, .empty_label = N_("None")},
    [ONCE_SIDES] = {"once-sides", N_("Once-per-turn sides"),
                    N_("How many sides the once-per-turn dice have."), PIP_FIELD_NUMBER,
                    PIP_FIELD_RARE, "6", 1, PIP_MAX_OUTCOMES, .role = PIP_ROLE_SIDES},
    [RESULT] = {"result", N_("Result"), N_("What is counted."), PIP_FIELD_CHOICE, 0, "damage",
                .choices = results, .role = PIP_ROLE_RESULT},
    [HIT_POINTS] = {"hit-points", N_("Hit points"),
                    N_("The damage that kills one foe. Any more is lost."), PIP_FIELD_NUMBER, 0,
                    "20", 1, PIP_MAX_FIELD_VALUE},
    [ROUNDS] = {"rounds", N_("Rounds"), N_("How long the fight lasts."), PIP_FIELD_NUMBER, 0, "10",
                0, PIP_MAX_DICE},
};

static const PipFieldList list = {"Attack", N_("Attacks"), N_("Add Attack"), N_("Attack"),
                                  MAX_ENTRIES};

static const char *why_idle(const PipSettings *settings, int field) {
  if (field == ONCE_SIDES && !pip_is_set_at(settings, ONCE_DICE))
    return _("There are no once-per-turn dice.");
  if (field == HIT_POINTS && pip_choice_at(settings, RESULT) == RESULT_DAMAGE)
    return _("This is for foes killed and rounds to kill.");
  if (field == ROUNDS && pip_choice_at(settings, RESULT) != RESULT_KILLS)
    return _("This is for foes killed.");
  return NULL;
}

static const char *write_d20(PipWriter *w) {
  static const char *const rolls[] = {"d20", "2d20kh1", "2d20kl1"};
  return rolls[pip_writer_choice(w, ADVANTAGE)];
}

static const char *write_weapon_dice(PipWriter *w, gboolean critical) {
  PipTerm count = pip_writer_number(w, DICE);
  PipTerm reroll = pip_writer_number(w, REROLL_UP_TO);
  PipTerm minimum = pip_writer_number(w, MINIMUM);

  if (critical)
    count = pip_writer_add(w, pip_writer_double(w, count), pip_writer_number(w, CRITICAL_DICE));
  const char *dice = pip_writer_dice(w, count, pip_writer_number(w, SIDES));
  if (reroll.text)
    dice = pip_writer_join(w, dice, "ro<=", pip_writer_value(w, reroll));
  if (minimum.text)
    dice = pip_writer_join(w, dice, "min", pip_writer_value(w, minimum));
  return dice;
}

static const char *write_damage(PipWriter *w, gboolean critical, gboolean with_once) {
  const char *dice = write_weapon_dice(w, critical);
  PipTerm bonus = pip_writer_number(w, BONUS);

  if (with_once) {
    PipTerm count = pip_writer_number(w, ONCE_DICE);
    dice = pip_writer_join(w, dice, " + ",
                           pip_writer_dice(w, critical ? pip_writer_double(w, count) : count,
                                           pip_writer_number(w, ONCE_SIDES)));
  }
  const char *damage = pip_writer_plus(w, dice, bonus);
  return bonus.constant && bonus.value >= 0 ? damage : pip_writer_print(w, "max(0, %s)", damage);
}

/* One attack roll, which gives one of three things. */
static const char *write_attack_roll(PipWriter *w, const char *critical, const char *hit,
                                     const char *miss) {
  const char *roll = pip_writer_name(w, "roll");
  const char *total = pip_writer_plus(w, roll, pip_writer_number(w, TO_HIT));

  return pip_writer_print(
      w, "let %s = %s in if %s >= %s then %s else if %s > 1 and %s >= %s then %s else %s", roll,
      write_d20(w), roll, pip_writer_number(w, CRITICAL).text, critical, roll, total,
      pip_writer_number(w, ARMOUR_CLASS).text, hit, miss);
}

static const char *write_attack(PipWriter *w) {
  return write_attack_roll(w, write_damage(w, TRUE, FALSE), write_damage(w, FALSE, FALSE), "0");
}

static const char *write_attacks(PipWriter *w, PipTerm count) {
  const char *attack = write_attack(w);
  return pip_term_is(count, 1) ? pip_writer_print(w, "(%s)", attack)
                               : pip_writer_repeat(w, count, attack);
}

static const char *write_plain_round(PipWriter *w) {
  int n_entries = pip_settings_get_n_entries(w->settings);
  const char *round = NULL;

  if (n_entries == 1)
    return pip_writer_repeat(w, pip_writer_number(w, COUNT), write_attack(w));
  for (w->entry = 0; w->entry < n_entries; w->entry++)
    round = pip_writer_join(w, round, " + ", write_attacks(w, pip_writer_number(w, COUNT)));
  return round;
}

/* The current entry's count, for writing its attacks out after so many others. */
static gint64 count_in_order(PipWriter *w, gint64 *n_written) {
  gint64 count = pip_writer_fix(w, COUNT);

  *n_written += count;
  if (*n_written <= MAX_ATTACKS_IN_ORDER)
    return count;
  pip_writer_fail_formula(
      w, COUNT,
      pip_writer_print(
          w,
          _("With once-per-turn dice or foes killed, a formula holds at most %d attacks in a round."),
          MAX_ATTACKS_IN_ORDER));
  return 0;
}

/* An attack that takes the once-per-turn dice if it hits. Going through a name with three values
 * has the rest of the round evaluated once for a miss, rather than once for each face. */
static const char *write_first_hit(PipWriter *w, const char *after_miss, const char *after_hit) {
  const char *hit = pip_writer_name(w, "hit");
  const char *damage = pip_writer_print(w, "(if %s == 2 then %s else %s)", hit,
                                        write_damage(w, TRUE, TRUE), write_damage(w, FALSE, TRUE));

  return pip_writer_print(
      w, "let %s = (%s) in if %s > 0 then %s else %s", hit, write_attack_roll(w, "2", "1", "0"),
      hit, after_hit ? pip_writer_join(w, damage, " + ", after_hit) : damage, after_miss);
}

/* Built from the last attack back to the first. */
static const char *write_round_with_once(PipWriter *w) {
  const char *round = "0";
  const char *later_entries = NULL;
  gint64 n_written = 0;

  for (w->entry = pip_settings_get_n_entries(w->settings) - 1; w->entry >= 0; w->entry--) {
    gint64 count = count_in_order(w, &n_written);
    const char *later = later_entries;
    for (gint64 done = 1; done <= count; done++) {
      round = write_first_hit(w, round, later);
      later =
          pip_writer_join(w, later_entries, " + ", write_attacks(w, pip_writer_constant(w, done)));
    }
    later_entries = later;
  }
  return round;
}

static const char *write_kills(PipWriter *w) {
  const char *attacks = NULL;
  gint64 n_written = 0;

  for (w->entry = 0; w->entry < pip_settings_get_n_entries(w->settings); w->entry++)
    for (gint64 left = count_in_order(w, &n_written); left > 0; left--)
      attacks = pip_writer_join(w, attacks, ", ", write_attack(w));
  return pip_writer_print(w, "kills(%s, %s, %s)", pip_writer_number(w, HIT_POINTS).text,
                          pip_writer_number(w, ROUNDS).text, attacks ? attacks : "0");
}

static gboolean has_once(PipWriter *w) {
  PipTerm once = pip_writer_number(w, ONCE_DICE);
  return once.text && !pip_term_is(once, 0);
}

static const char *write_formula(PipWriter *w) {
  int result = pip_writer_choice(w, RESULT);
  if (result == RESULT_KILLS && has_once(w))
    pip_writer_fail_formula(w, ONCE_DICE,
                            _("No formula can combine once-per-turn dice with foes killed."));
  if (result == RESULT_KILLS)
    return write_kills(w);

  const char *round = has_once(w) ? write_round_with_once(w) : write_plain_round(w);
  if (result == RESULT_DAMAGE)
    return round;
  /* With one foe no damage is lost before the end, so a whole round can stand for its attacks. */
  return pip_writer_print(w, "rounds_to_kill(%s, %s)", pip_writer_number(w, HIT_POINTS).text,
                          round);
}

static const char *describe_weapons(PipWriter *w) {
  const char *weapons = NULL;

  for (w->entry = 0; w->entry < pip_settings_get_n_entries(w->settings); w->entry++) {
    PipTerm count = pip_writer_number(w, COUNT);
    const char *dice = pip_writer_dice(w, pip_writer_number(w, DICE), pip_writer_number(w, SIDES));
    const char *weapon = pip_writer_plus(w, dice, pip_writer_number(w, BONUS));
    if (!pip_term_is(count, 1) && !count.open)
      weapon = pip_writer_join(w, count.text, " × ", weapon);
    /* Translators: Joins attacks, as in "d6+4 and d6". */
    weapons = weapons ? pip_writer_print(w, _("%s and %s"), weapons, weapon) : weapon;
  }
  return weapons;
}

/* NULL where the current attack leaves that field alone. */
static const char *describe_field(PipWriter *w, int field) {
  PipTerm term = pip_writer_number(w, field);

  if (term.open)
    return NULL;
  if (field == TO_HIT) {
    const char *to_hit = pip_writer_plus(w, "", term);
    /* Translators: %s is a bonus such as +5. */
    return pip_writer_print(w, _("%s to hit"), *to_hit ? to_hit : "+0");
  }
  if (!term.text || (field == CRITICAL_DICE && pip_term_is(term, 0)))
    return NULL;
  if (field == CRITICAL_DICE)
    /* Translators: %s is dice such as 2d6. */
    return pip_writer_print(w, _("+%s on a critical"),
                            pip_writer_dice(w, term, pip_writer_number(w, SIDES)));
  return pip_writer_print(
      w, field == MINIMUM ? _("at least %s per die") : _("reroll damage up to %s"), term.text);
}

/* Once where all attacks share it, and otherwise with the name of each attack that has it. */
static void say_field(PipWriter *w, int field, PipPhraseKind kind) {
  int n_entries = pip_settings_get_n_entries(w->settings);
  gboolean shared = TRUE;

  w->entry = 0;
  const char *first = describe_field(w, field);
  for (w->entry = 1; w->entry < n_entries; w->entry++)
    shared &= g_strcmp0(describe_field(w, field), first) == 0;

  for (w->entry = 0; w->entry < (shared ? 1 : n_entries); w->entry++) {
    g_autofree char *name = pip_settings_name_entry(w->settings, w->entry);
    const char *text = describe_field(w, field);
    if (text && !shared)
      text = w->wording ? pip_writer_print(w, C_("setting", "%s: %s"), name, text)
                        : pip_writer_print(w, "%s (%s)", text, name);
    if (text)
      pip_writer_say(w, kind, text);
  }
}

static void describe_result(PipWriter *w) {
  int result = pip_writer_choice(w, RESULT);

  if (result != RESULT_DAMAGE)
    pip_writer_say(w, PIP_PHRASE_DETAIL,
                   /* Translators: HP is short for hit points. */
                   pip_writer_print(w, _("foes of %s HP"), pip_writer_number(w, HIT_POINTS).text));
  if (result == RESULT_KILLS) {
    PipTerm rounds = pip_writer_number(w, ROUNDS);
    pip_writer_say(w, PIP_PHRASE_DETAIL,
                   pip_writer_print(w,
                                    ngettext("kills in %s round", "kills in %s rounds",
                                             pip_term_get_plural(rounds)),
                                    rounds.text));
  }
  if (result == RESULT_ROUNDS)
    pip_writer_say(w, PIP_PHRASE_RESULT, _("rounds to kill one"));
}

static void describe(PipWriter *w) {
  int advantage = pip_writer_choice(w, ADVANTAGE);

  pip_writer_say(w, PIP_PHRASE_HEADLINE, describe_weapons(w));
  say_field(w, TO_HIT, PIP_PHRASE_DETAIL);
  say_field(w, CRITICAL_DICE, PIP_PHRASE_DETAIL);
  say_field(w, REROLL_UP_TO, PIP_PHRASE_REROLL);
  say_field(w, MINIMUM, PIP_PHRASE_RULE);
  pip_writer_say(w, PIP_PHRASE_DETAIL,
                 /* Translators: AC is short for armour class. */
                 pip_writer_print(w, _("against AC %s"), pip_writer_number(w, ARMOUR_CLASS).text));
  if (advantage != ADVANTAGE_NONE)
    pip_writer_say(w, PIP_PHRASE_RULE,
                   advantage == ADVANTAGE_FOR ? _("advantage") : _("disadvantage"));

  PipTerm critical = pip_writer_number(w, CRITICAL);
  if (pip_term_is(critical, 21))
    pip_writer_say(w, PIP_PHRASE_RULE, _("no criticals"));
  else if (!pip_term_is(critical, 20))
    pip_writer_say(w, PIP_PHRASE_RULE, pip_writer_print(w, _("critical on %s+"), critical.text));

  PipTerm once = pip_writer_number(w, ONCE_DICE);
  if (once.open)
    pip_writer_say(w, PIP_PHRASE_RULE, _("extra dice once per turn"));
  else if (once.text)
    pip_writer_say(w, PIP_PHRASE_RULE,
                   /* Translators: %s is dice such as 2d6. */
                   pip_writer_print(w, _("+%s once per turn"),
                                    pip_writer_dice(w, once, pip_writer_number(w, ONCE_SIDES))));
  describe_result(w);
}

static PipResultKind get_result_kind(const PipSettings *settings) {
  static const PipResultKind kinds[] = {PIP_RESULT_DAMAGE, PIP_RESULT_KILLS, PIP_RESULT_ROUNDS};
  return kinds[pip_choice_at(settings, RESULT)];
}

static const PipMechanicRules rules = {
    .write = write_formula,
    .write_steps = pip_write_attack_steps,
    .describe = describe,
    .get_result_kind = get_result_kind,
    .why_idle = why_idle,
};

const PipMechanic pip_mechanic_attack = {
    "attack", N_("Attack"), N_("A round of d20 attacks against armour, with damage and criticals"),
    fields,   N_FIELDS,     &list,
    &rules,
};
