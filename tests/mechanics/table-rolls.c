#include "table.h"

#define MAX_THROWS 256
#define MAX_FACES 20
/* Endless explosions stop being followed here. */
#define NEGLIGIBLE 1e-12

/* A game is played again and again, with the dice turning like an odometer. */
typedef struct {
  const PipSettings *settings;
  int picks[MAX_THROWS];
  int limits[MAX_THROWS];
  int n_throws;
  double chance;
} Game;

typedef struct {
  int n_faces;
  int faces[MAX_FACES];
  double chances[MAX_FACES];
} Die;

void tally_add(Tally *self, int result, double chance) {
  g_assert_true(result + TALLY_ZERO >= 0 && result + TALLY_ZERO < TALLY_SIZE);
  self->chances[result + TALLY_ZERO] += chance;
}

const char *text_of(const PipSettings *settings, const char *key, int entry) {
  return pip_settings_get_text(settings, pip_settings_find_slot(settings, key, entry));
}

int int_of(const PipSettings *settings, const char *key, int entry) {
  return (int)g_ascii_strtoll(text_of(settings, key, entry), NULL, 10);
}

gboolean is_chosen(const PipSettings *settings, const char *key, int entry, const char *choice) {
  return g_str_equal(text_of(settings, key, entry), choice);
}

void range_of(const PipSettings *settings, const char *key, int entry, int *low, int *high) {
  const char *text = text_of(settings, key, entry);

  *high = (int)g_ascii_strtoll(text + (text[0] == 'd'), NULL, 10);
  *low = text[0] == 'd' ? 1 : *high;
}

static int number(const Game *game, const char *key) {
  return int_of(game->settings, key, 0);
}

static gboolean is(const Game *game, const char *key, const char *choice) {
  return is_chosen(game->settings, key, 0, choice);
}

static int pick(Game *game, int n_ways) {
  g_assert_cmpint(game->n_throws, <, MAX_THROWS);
  game->limits[game->n_throws] = n_ways;
  return game->picks[game->n_throws++];
}

static int throw_plain(Game *game, int sides) {
  game->chance /= sides;
  return pick(game, sides) + 1;
}

static int throw_field(Game *game, const char *key) {
  int low = 0;
  int high = 0;

  range_of(game->settings, key, 0, &low, &high);
  return low - 1 + throw_plain(game, high - low + 1);
}

static int throw_die(Game *game, const Die *die) {
  int face = pick(game, die->n_faces);

  game->chance *= die->chances[face];
  return die->faces[face];
}

static Die make_die(int sides, const char *faces) {
  g_auto(GStrv) listed = g_strsplit(faces, ",", -1);
  Die die = {*faces ? (int)g_strv_length(listed) : sides};

  for (int i = 0; i < die.n_faces; i++) {
    die.faces[i] = *faces ? (int)g_ascii_strtoll(listed[i], NULL, 10) : i + 1;
    die.chances[i] = 1.0 / die.n_faces;
  }
  return die;
}

static int top_of(const Die *die) {
  int top = G_MININT;

  for (int i = 0; i < die->n_faces; i++)
    top = MAX(top, die->faces[i]);
  return top;
}

static gboolean is_rerolled(const Die *die, const char *rule, int target, int face) {
  int sum = 0;

  for (int i = 0; i < die->n_faces; i++)
    sum += die->faces[i];
  return (g_str_equal(rule, "ones") && face == 1) ||
         (g_str_equal(rule, "top") && face == top_of(die)) ||
         ((g_str_equal(rule, "misses") || g_str_equal(rule, "failures")) && face < target) ||
         ((g_str_equal(rule, "hits") || g_str_equal(rule, "successes")) && face >= target) ||
         (g_str_equal(rule, "lows") && face * die->n_faces < sum) ||
         (g_str_equal(rule, "highs") && face * die->n_faces > sum);
}

/* Both throws of a die that may be rerolled, as one throw. */
static Die with_reroll(Die die, const char *rule, int target) {
  Die result = die;

  memset(result.chances, 0, sizeof result.chances);
  for (int first = 0; first < die.n_faces; first++)
    for (int second = 0; second < die.n_faces; second++)
      result.chances[is_rerolled(&die, rule, target, die.faces[first]) ? second : first] +=
          die.chances[first] * die.chances[second];
  return result;
}

static int compare_ints(const void *a, const void *b) {
  return *(const int *)a - *(const int *)b;
}

/* Returns how many dice lie on the table, which are then sorted from low to high. */
static int throw_pool(Game *game, const Die *die, gboolean adds, gboolean compounds, int *dice) {
  int n_dice = 0;

  for (int left = number(game, "dice"); left > 0; left--) {
    int face = dice[n_dice++] = throw_die(game, die);
    while ((adds || compounds) && face == top_of(die) && game->chance > NEGLIGIBLE) {
      face = throw_die(game, die);
      if (adds)
        dice[n_dice++] = face;
      else
        dice[n_dice - 1] += face;
    }
  }
  qsort(dice, n_dice, sizeof(int), compare_ints);
  return n_dice;
}

static int play_check(Game *game) {
  Die die = make_die(number(game, "sides"), "");
  int dice[MAX_THROWS] = {0};
  int n_dice = throw_pool(game, &die, FALSE, FALSE, dice);
  int natural = dice[is(game, "keep", "lowest") ? 0 : MAX(n_dice - 1, 0)];
  int total = natural + throw_field(game, "modifier");

  if (is(game, "target", ""))
    return total;
  gboolean under = is(game, "under", "true");
  if (is(game, "naturals", "true") && (natural == 1 || natural == top_of(&die)))
    return natural != (under ? top_of(&die) : 1);
  return under ? total <= number(game, "target") : total >= number(game, "target");
}

static int play_pool(Game *game) {
  const char *rule = text_of(game->settings, "reroll", 0);
  int target = number(game, "target");
  gboolean limited = !is(game, "reroll-limit", "");
  Die plain = make_die(number(game, "sides"), "");
  if (is(game, "under", "true")) {
    /* With every face f renamed to sides + 1 - f, it is a roll over. */
    target = plain.n_faces + 1 - target;
    rule = g_str_equal(rule, "ones") ? "top" : g_str_equal(rule, "top") ? "ones" : rule;
  }
  Die die = limited ? plain : with_reroll(plain, rule, target);
  int rerolls_left = number(game, "reroll-limit");
  int successes = 0, top = top_of(&plain);
  gboolean explodes = is(game, "explode", "true"), twice = is(game, "top-twice", "true");
  gboolean cancels = is(game, "ones-cancel", "true"), from_top = g_str_equal(rule, "hits");

  /* The dice that top faces add are thrown together, once the rerolls before them are made. */
  for (int n_dice = number(game, "dice"); n_dice > 0 && game->chance > NEGLIGIBLE;) {
    int dice[MAX_THROWS], n_added = 0;
    for (int i = 0; i < n_dice; i++)
      dice[i] = throw_die(game, &die);
    qsort(dice, n_dice, sizeof(int), compare_ints);

    /* The worst misses are rerolled first, and so are the best hits. */
    for (int i = 0; i < n_dice; i++) {
      int face = dice[from_top ? n_dice - 1 - i : i];
      if (rerolls_left > 0 && is_rerolled(&plain, rule, target, face)) {
        face = throw_die(game, &plain);
        rerolls_left--;
      }
      if (face >= target)
        successes += face == top && twice ? 2 : 1;
      successes -= face == 1 && cancels;
      n_added += face == top && explodes;
    }
    n_dice = n_added;
  }
  return successes;
}

static int play_total(Game *game) {
  Die die = with_reroll(make_die(number(game, "sides"), text_of(game->settings, "faces", 0)),
                        text_of(game->settings, "reroll", 0), 0);
  int dice[MAX_THROWS] = {0};
  int total = throw_field(game, "modifier");
  int n_dice =
      throw_pool(game, &die, is(game, "explode", "add"), is(game, "explode", "compound"), dice);
  int n_kept = is(game, "keep", "all") ? n_dice : MIN(number(game, "kept"), n_dice);
  gboolean highest = is(game, "keep", "highest");

  for (int i = 0; i < n_kept; i++)
    total += dice[highest ? n_dice - 1 - i : i];
  return total;
}

static const char *const side_keys[2][6] = {
    {"our-dice", "our-sides", "our-scoring", "our-target", "our-modifier", "our-reroll"},
    {"their-dice", "their-sides", "their-scoring", "their-target", "their-modifier",
     "their-reroll"},
};

static int throw_side(Game *game, int side) {
  const char *const *keys = side_keys[side];
  int score = 0;

  for (int left = number(game, keys[0]); left > 0; left--) {
    int face = throw_plain(game, number(game, keys[1]));
    if (is(game, keys[2], "highest"))
      score = MAX(score, face);
    else
      score += is(game, keys[2], "total") ? face : face >= number(game, keys[3]);
  }
  return score + throw_field(game, keys[4]);
}

/* 0 for us, 1 for them, -1 for nobody. */
static int find_winner(const Game *game, const int *scores) {
  if (scores[0] != scores[1])
    return scores[0] < scores[1];
  return is(game, "ties", "none") ? -1 : is(game, "ties", "them");
}

static int play_opposed(Game *game) {
  int scores[2] = {0};
  gboolean rerolled[2] = {FALSE};

  for (int side = 0; side < 2; side++)
    scores[side] = throw_side(game, side);

  int winner = find_winner(game, scores);
  for (int side = 0; side < 2 && winner >= 0; side++) {
    rerolled[side] = is(game, side_keys[side][5], winner == side ? "winning" : "losing");
    if (rerolled[side])
      scores[side] = throw_side(game, side);
  }
  for (int side = 0; side < 2 && is(game, "answer", "true"); side++)
    if (!rerolled[side] && rerolled[!side] && is(game, side_keys[side][5], "losing") &&
        find_winner(game, scores) == !side)
      scores[side] = throw_side(game, side);

  winner = find_winner(game, scores);
  if (is(game, "result", "margin"))
    return scores[0] - scores[1];
  return winner < 0 ? 0 : 1 - 2 * winner;
}

static gboolean shot_gets_through(Game *game) {
  const PipSettings *settings = game->settings;

  for (int stage = 0; stage < pip_settings_get_n_entries(settings); stage++) {
    int target = int_of(settings, "target", stage);
    Die die = with_reroll(make_die(int_of(settings, "sides", stage), ""),
                          text_of(settings, "reroll", stage), target);
    if ((throw_die(game, &die) >= target) != is_chosen(settings, "go-on", stage, "successes"))
      return FALSE;
  }
  return TRUE;
}

static int play_volley(Game *game) {
  int wounds = number(game, "wounds");
  int damage = 0;
  int slain = 0;

  for (int left = throw_field(game, "shots"); left > 0; left--) {
    if (shot_gets_through(game))
      damage += throw_field(game, "damage");
    if (wounds > 0 && damage >= wounds) {
      slain++;
      damage = 0;
    }
  }
  return wounds > 0 ? slain : damage;
}

static int play(Game *game) {
  const PipMechanic *mechanic = pip_settings_get_mechanic(game->settings);

  if (mechanic == &pip_mechanic_check)
    return play_check(game);
  if (mechanic == &pip_mechanic_pool)
    return play_pool(game);
  if (mechanic == &pip_mechanic_total)
    return play_total(game);
  return mechanic == &pip_mechanic_opposed ? play_opposed(game) : play_volley(game);
}

void tally_rolls(const PipSettings *settings, Tally *tally) {
  Game game = {settings};

  for (int turning = 0; turning >= 0;) {
    game.n_throws = 0;
    game.chance = 1;
    int result = play(&game);
    tally_add(tally, result, game.chance);
    for (turning = game.n_throws - 1; turning >= 0; turning--) {
      if (++game.picks[turning] < game.limits[turning])
        break;
      game.picks[turning] = 0;
    }
  }
}
