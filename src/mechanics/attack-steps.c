#include "mechanics/attack.h"

/* What the steps call things. */
typedef struct {
  const char *damage;
  const char *blow;
  const char *once;  /* the once-per-turn dice still to come; NULL without any */
  const char *kills; /* NULL unless they are counted */
} AttackNames;

static const char *add_dice(PipWriter *w, const char *dice, const char *separator, PipTerm count,
                            PipTerm sides) {
  return pip_writer_join(w, dice, separator, pip_writer_dice(w, count, sides));
}

/* Returns what the weapon's dice come to. They need a hand only where some are changed. */
static const char *write_weapon(PipWriter *w, gboolean critical) {
  PipTerm count = pip_writer_input(w, DICE, "dice");
  PipTerm sides = pip_writer_input(w, SIDES, "size");
  PipTerm reroll = pip_writer_input(w, REROLL_UP_TO, "reroll_up_to");
  PipTerm minimum = pip_writer_input(w, MINIMUM, "minimum");
  const char *separator = reroll.text || minimum.text ? ", " : " + ";
  const char *dice = pip_writer_dice(w, count, sides);

  if (critical) {
    PipTerm extra = pip_writer_input(w, CRITICAL_DICE, "critical_dice");
    dice = add_dice(w, dice, separator, count, sides);
    if (!pip_term_is(extra, 0))
      dice = add_dice(w, dice, separator, extra, sides);
  }
  if (!reroll.text && !minimum.text)
    return dice;

  const char *weapon = pip_writer_name(w, "weapon");
  pip_writer_step(w, "roll %s as %s", dice, weapon);
  if (reroll.text)
    pip_writer_step(w, "reroll %s where face <= %s", weapon, reroll.text);
  if (minimum.text)
    pip_writer_step(w, "change %s where face < %s to %s", weapon, minimum.text, minimum.text);
  return weapon;
}

static void write_hit(PipWriter *w, const AttackNames *names, gboolean critical) {
  const char *dice = write_weapon(w, critical);

  for (int i = 0; names->once && i <= critical; i++)
    dice = add_dice(w, dice, " + ", (PipTerm){names->once},
                    pip_writer_input(w, ONCE_SIDES, "once_size"));
  pip_writer_step(w, "%s = max(0, %s)", names->blow,
                  pip_writer_plus(w, dice, pip_writer_input(w, BONUS, "bonus")));
  if (names->once)
    pip_writer_step(w, "%s = 0", names->once);
}

static void write_attack(PipWriter *w, const AttackNames *names) {
  const char *natural = pip_writer_name(w, "natural"), *pair = pip_writer_name(w, "pair");
  int advantage = pip_writer_choice(w, ADVANTAGE);

  if (advantage == ADVANTAGE_NONE) {
    pip_writer_step(w, "%s = d20", natural);
  } else {
    pip_writer_step(w, "roll 2d20 as %s", pair);
    pip_writer_step(w, "%s = %s(%s)", natural, advantage == ADVANTAGE_FOR ? "highest" : "lowest",
                    pair);
  }

  const char *hits =
      pip_writer_print(w, "%s > 1 and %s >= %s", natural,
                       pip_writer_plus(w, natural, pip_writer_input(w, TO_HIT, "to_hit")),
                       pip_writer_input(w, ARMOUR_CLASS, "armour_class").text);
  if (pip_term_is(pip_writer_number(w, CRITICAL), 21)) {
    pip_writer_open(w, "if %s", hits);
  } else {
    pip_writer_open(w, "if %s >= %s", natural, pip_writer_input(w, CRITICAL, "critical").text);
    write_hit(w, names, TRUE);
    pip_writer_else(w, hits);
  }
  write_hit(w, names, FALSE);
  pip_writer_else(w, NULL);
  pip_writer_step(w, "%s = 0", names->blow);
  pip_writer_end(w);
  pip_writer_step(w, "%s = %s + %s", names->damage, names->damage, names->blow);
}

static void write_round(PipWriter *w, const AttackNames *names) {
  if (names->once)
    pip_writer_step(w, "%s = %s", names->once, pip_writer_input(w, ONCE_DICE, "once_dice").text);
  for (w->entry = 0; w->entry < pip_settings_get_n_entries(w->settings); w->entry++) {
    pip_writer_head_entry(w);
    pip_writer_open(w, "repeat %s times", pip_writer_input(w, COUNT, "attacks").text);
    write_attack(w, names);
    if (names->kills)
      pip_writer_tally_kill(w, names->damage, pip_writer_input(w, HIT_POINTS, "hit_points"),
                            names->kills);
    pip_writer_end(w);
  }
}

void pip_write_attack_steps(PipWriter *w) {
  int counted = pip_writer_choice(w, RESULT);
  AttackNames names = {pip_writer_name_result(w, "damage"), pip_writer_name(w, "blow"),
                       pip_writer_number(w, ONCE_DICE).text ? pip_writer_name(w, "once_left")
                                                            : NULL};
  const char *result = names.damage;

  pip_writer_step(w, "%s = 0", names.damage);
  if (counted == RESULT_KILLS) {
    result = names.kills = pip_writer_name_result(w, "foes_killed");
    pip_writer_step(w, "%s = 0", result);
    pip_writer_open(w, "repeat %s times", pip_writer_input(w, ROUNDS, "rounds").text);
  } else if (counted == RESULT_ROUNDS && (w->inputs || w->for_playtest)) {
    result = pip_writer_name_result(w, "rounds_to_kill");
    pip_writer_open(w, "repeat until %s >= %s counting %s", names.damage,
                    pip_writer_input(w, HIT_POINTS, "hit_points").text, result);
  } else if (counted == RESULT_ROUNDS) {
    /* The engine's fight needs only one round's damage, where a loop would redo it each time. */
    w->hit_points = pip_writer_number(w, HIT_POINTS).value;
  }
  write_round(w, &names);
  if (w->depth > 0)
    pip_writer_end(w);
  pip_writer_step(w, "result %s", result);
}
