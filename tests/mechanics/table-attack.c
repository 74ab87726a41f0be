#include "table.h"

/* A fight has too many ways to list, so this follows the chance of each state from one attack to
 * the next. */

#define MAX_DAMAGE 128
#define MAX_KILLS 24
#define MAX_ROUNDS 400

typedef struct {
  double miss;
  double hits[2][MAX_DAMAGE]; /* by damage: without the once-per-turn dice, and with them */
} Swing;

/* By whether an attack has hit this round, the kills, and the damage so far. */
typedef struct {
  double chances[2][MAX_KILLS][MAX_DAMAGE];
} States;

static void add_die(double *sums, int sides, int reroll_up_to, int minimum) {
  double next[MAX_DAMAGE] = {0};

  for (int sum = 0; sum < MAX_DAMAGE; sum++) {
    for (int way = 0; sums[sum] > 0 && way < sides * sides; way++) {
      int first = way / sides + 1;
      int face = first <= reroll_up_to ? way % sides + 1 : first;
      next[sum + MAX(face, minimum)] += sums[sum] / (sides * sides);
    }
  }
  memcpy(sums, next, sizeof next);
}

static void add_hit(const PipSettings *s, int entry, int times, double chance, Swing *swing) {
  double sums[MAX_DAMAGE] = {1};
  int n_dice = times * int_of(s, "dice", entry) + (times - 1) * int_of(s, "critical-dice", entry);
  int bonus = int_of(s, "bonus", entry);

  for (int i = 0; i < n_dice; i++)
    add_die(sums, int_of(s, "sides", entry), int_of(s, "reroll-up-to", entry),
            int_of(s, "minimum", entry));
  for (int with_once = 0; with_once < 2; with_once++) {
    for (int i = 0; with_once && i < times * int_of(s, "once-dice", 0); i++)
      add_die(sums, int_of(s, "once-sides", 0), 0, 0);
    for (int sum = 0; sum < MAX_DAMAGE; sum++)
      if (sums[sum] > 0)
        swing->hits[with_once][MAX(sum + bonus, 0)] += chance * sums[sum];
  }
}

static Swing make_swing(const PipSettings *s, int entry) {
  Swing swing = {0};
  double ways[3] = {0}; /* miss, hit, critical */
  int low = 0;
  int high = 0;
  int critical = int_of(s, "critical", 0);
  int armour = int_of(s, "armour-class", 0);
  gboolean better = is_chosen(s, "advantage", 0, "advantage");
  gboolean worse = is_chosen(s, "advantage", 0, "disadvantage");

  range_of(s, "to-hit", entry, &low, &high);
  for (int pair = 0; pair < 400; pair++) {
    int natural = pair / 20 + 1;
    int other = pair % 20 + 1;
    if ((better && other > natural) || (worse && other < natural))
      natural = other;
    for (int bonus = low; bonus <= high; bonus++) {
      gboolean hits = natural != 1 && natural + bonus >= armour;
      ways[natural >= critical ? 2 : hits] += 1.0 / 400 / (high - low + 1);
    }
  }
  swing.miss = ways[0];
  add_hit(s, entry, 1, ways[1], &swing);
  add_hit(s, entry, 2, ways[2], &swing);
  return swing;
}

typedef enum {
  SUM_DAMAGE,
  COUNT_KILLS,
  STOP_AT_KILL
} Goal;

/* Returns the chance that it ends a fight against one foe. */
static double swing_once(States *states, const Swing *swing, Goal goal, int hit_points) {
  States next = {0};
  double ended = 0;

  for (int state = 0; state < 2 * MAX_KILLS * MAX_DAMAGE; state++) {
    int has_hit = state / MAX_DAMAGE / MAX_KILLS;
    int kills = state / MAX_DAMAGE % MAX_KILLS;
    int hurt = state % MAX_DAMAGE;
    double chance = states->chances[has_hit][kills][hurt];
    if (chance == 0)
      continue;
    next.chances[has_hit][kills][hurt] += chance * swing->miss;
    for (int damage = 0; damage < MAX_DAMAGE; damage++) {
      double both = chance * swing->hits[!has_hit][damage];
      if (both == 0)
        continue;
      g_assert_true(hurt + damage < MAX_DAMAGE && kills + 1 < MAX_KILLS);
      if (goal == SUM_DAMAGE || hurt + damage < hit_points)
        next.chances[1][kills][hurt + damage] += both;
      else if (goal == COUNT_KILLS)
        next.chances[1][kills + 1][0] += both;
      else
        ended += both;
    }
  }
  *states = next;
  return ended;
}

static double play_round(const PipSettings *s, const Swing *swings, Goal goal, States *states) {
  double ended = 0;

  for (int entry = 0; entry < pip_settings_get_n_entries(s); entry++)
    for (int left = int_of(s, "count", entry); left > 0; left--)
      ended += swing_once(states, &swings[entry], goal, int_of(s, "hit-points", 0));
  for (int kills = 0; kills < MAX_KILLS; kills++) {
    for (int hurt = 0; hurt < MAX_DAMAGE; hurt++) {
      states->chances[0][kills][hurt] += states->chances[1][kills][hurt];
      states->chances[1][kills][hurt] = 0;
    }
  }
  return ended;
}

void tally_attack(const PipSettings *settings, Tally *tally) {
  g_autofree Swing *swings = g_new0(Swing, pip_settings_get_n_entries(settings));
  States states = {{{{1}}}};

  for (int entry = 0; entry < pip_settings_get_n_entries(settings); entry++)
    swings[entry] = make_swing(settings, entry);

  if (is_chosen(settings, "result", 0, "rounds")) {
    double left = 1;
    for (int round = 1; left > 1e-10 && round <= MAX_ROUNDS; round++) {
      double ended = play_round(settings, swings, STOP_AT_KILL, &states);
      tally_add(tally, round, ended);
      left -= ended;
    }
    return;
  }

  gboolean kills = is_chosen(settings, "result", 0, "kills");
  for (int left = kills ? int_of(settings, "rounds", 0) : 1; left > 0; left--)
    play_round(settings, swings, kills ? COUNT_KILLS : SUM_DAMAGE, &states);
  for (int mark = 0; mark < MAX_KILLS; mark++)
    for (int hurt = 0; hurt < MAX_DAMAGE; hurt++)
      tally_add(tally, kills ? mark : hurt, states.chances[0][mark][hurt]);
}
