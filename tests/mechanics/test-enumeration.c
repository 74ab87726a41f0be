#include <math.h>

#include "mechanics/whole.h"
#include "support.h"
#include "table.h"

/* Every field, alone and in pairs, against the rules played out die by die. */

/* The play leaves out the far ends of endless rolls. */
#define TOLERANCE 1e-8

typedef struct {
  const char *bases[5];
  const char *changes[40];
} Plan;

static const Plan plans[] = {
    {{"check;sides=6", "check;sides=6;dice=2;target=4;modifier=3", "check;sides=6;dice=2",
      "check;sides=6;dice=2;target=3;under=true"},
     {"sides=5", "dice=3", "keep=lowest", "modifier=-2", "modifier=4", "modifier=d3", "target=4",
      "target=12", "target=-1", "naturals=true", "under=true"}},
    {{"pool;dice=2;sides=4;target=3", "pool;dice=2;sides=5;target=4;reroll=misses",
      "pool;dice=2;sides=5;target=2;under=true;reroll=misses"},
     {"dice=0", "dice=1", "sides=3", "target=1", "target=2", "target=7", "reroll=ones",
      "reroll=top", "reroll=hits", "reroll=misses-and-hits", "reroll-limit=0", "reroll-limit=1",
      "explode=true", "top-twice=true", "ones-cancel=true", "under=true"}},
    {{"pool;dice=4;sides=4;target=3;reroll-limit=2;reroll=hits;top-twice=true;ones-cancel=true",
      "pool;dice=1;sides=4;target=3;explode=true"},
     {"dice=2", "sides=5", "target=2", "reroll=ones", "reroll=top", "reroll=misses",
      "reroll-limit=3", "explode=false", "top-twice=false", "ones-cancel=false", "under=true"}},
    {{"total;dice=2;sides=4", "total;dice=2;sides=5;keep=highest"},
     {"dice=0", "dice=1", "sides=3", "modifier=-2", "modifier=d2", "reroll=ones", "reroll=top",
      "reroll=lows", "reroll=highs", "keep=lowest", "kept=0", "kept=2", "kept=3", "explode=add",
      "explode=compound", "faces=0,0,1,4", "faces=-3,-2,-1", "faces=-2,-1,0,1"}},
    {{"attack;entries=2;sides=4;sides#1=3;bonus#1=0",
      "attack;entries=2;sides=4;sides#1=3;once-dice=1;once-sides=2",
      "attack;entries=2;sides=4;sides#1=3;bonus#1=0;result=kills;hit-points=7;rounds=2"},
     {"armour-class=2",
      "armour-class=27",
      "advantage=advantage",
      "advantage=disadvantage",
      "critical=18",
      "critical=21",
      "count=0",
      "count=2",
      "count#1=3",
      "to-hit=-1",
      "to-hit#1=d4",
      "dice=2",
      "dice#1=0",
      "sides=6",
      "bonus=-3",
      "bonus#1=2",
      "critical-dice=2",
      "reroll-up-to=2",
      "minimum=3",
      "minimum#1=2",
      "once-dice=2",
      "once-dice=0",
      "once-sides=3",
      "result=kills",
      "hit-points=4",
      "rounds=3"}},
    {{"attack;sides=4;result=rounds;hit-points=9;once-dice=1;once-sides=3",
      "attack;sides=4;count=3"},
     {"armour-class=9", "advantage=advantage", "critical=17", "count=2", "to-hit=8", "dice=2",
      "sides=3", "bonus=-1", "critical-dice=1", "reroll-up-to=1", "minimum=2",
      "once-dice=", "once-sides=2", "result=rounds", "result=kills;once-dice=;rounds=2",
      "hit-points=5", "result=kills;once-dice=;rounds=3"}},
    {{"opposed;our-sides=3;their-sides=3;our-dice=2",
      "opposed;our-sides=3;their-sides=4;our-reroll=losing;their-reroll=losing;answer=true",
      "opposed;our-sides=3;their-sides=3;our-scoring=successes;their-scoring=successes;our-target=2;"
      "their-target=3;their-dice=2;result=margin;their-reroll=winning"},
     {"our-dice=0",
      "their-dice=2",
      "our-sides=4",
      "their-sides=2",
      "our-scoring=total",
      "their-scoring=total",
      "our-scoring=successes",
      "our-target=3",
      "their-target=2",
      "our-modifier=1",
      "our-modifier=d2",
      "their-modifier=-1",
      "our-reroll=losing",
      "our-reroll=winning",
      "their-reroll=losing",
      "their-reroll=winning",
      "answer=false",
      "ties=us",
      "ties=them",
      "result=margin"}},
    {{"volley;entries=2;shots=2;sides=4;target=2;sides#1=3;target#1=3"},
     {"shots=0",
      "shots=1",
      "shots=3",
      "shots=d3",
      "target=3",
      "target#1=1",
      "target#1=4",
      "reroll=ones",
      "reroll=top",
      "reroll#1=failures",
      "reroll#1=successes",
      "go-on=failures",
      "go-on#1=failures",
      "sides=5",
      "damage=0",
      "damage=2",
      "damage=d3",
      "wounds=1",
      "wounds=2",
      "wounds=3"}},
};

static double distance(const Tally *a, const Tally *b) {
  double worst = 0;

  for (int i = 0; i < TALLY_SIZE; i++)
    worst = fmax(worst, fabs(a->chances[i] - b->chances[i]));
  return worst;
}

static gboolean has_no_formula(const PipSettings *s) {
  if (pip_settings_get_mechanic(s) == &pip_mechanic_attack)
    return is_chosen(s, "result", 0, "kills") && !is_chosen(s, "once-dice", 0, "");
  return pip_settings_get_mechanic(s) == &pip_mechanic_pool && is_chosen(s, "explode", 0, "true") &&
         !is_chosen(s, "reroll-limit", 0, "") && !is_chosen(s, "reroll", 0, "none") &&
         !is_chosen(s, "reroll", 0, "misses-and-hits");
}

static void assert_gives(const PipSettings *settings, const PipBindings *knobs,
                         const Tally *expected, const char *line) {
  g_autoptr(GError) error = NULL;
  g_autoptr(PipDist) dist = evaluate(settings, knobs, NULL, &error);
  Tally actual = {0};

  for (gsize i = 0; dist && i < dist->length; i++)
    if (pip_dist_probability(dist, i) > TOLERANCE / 100)
      tally_add(&actual, (int)dist->values[i], pip_dist_probability(dist, i));
  if (distance(&actual, expected) > TOLERANCE) {
    g_autofree char *formula = pip_settings_convert(settings, knobs, NULL, NULL);
    g_error("%s is wrong as %s (%s)", line, formula, error ? error->message : "no error");
  }
  if (dist && (!(pip_dist_has_min(dist) || dist->unbounded_below) ||
               !(pip_dist_has_max(dist) || dist->unbounded_above)))
    g_error("%s has a bound that is not known", line);
}

/* The same roll with every number behind a knob, and then converted to a formula. */
static void assert_converts(const PipSettings *settings, const Tally *expected, const char *line) {
  /* The first names are those that the mechanics like to use themselves. */
  static const char *const names[] = {"roll", "hit", "ours", "theirs", "again", "fired"};
  g_autoptr(PipSettings) varied = pip_settings_ref(settings);
  g_autoptr(PipBindings) knobs = pip_bindings_new();

  for (int i = 0, n_knobs = 0; i < pip_settings_get_n_slots(settings); i++) {
    PipSlot slot = pip_settings_get_slot(settings, i);
    gint64 value = 0;
    if (slot.field->type != PIP_FIELD_NUMBER ||
        !pip_whole_parse(pip_settings_get_text(settings, slot), &value))
      continue;
    g_autofree char *name = n_knobs < 6 ? g_strdup(names[n_knobs++]) : g_strdup_printf("k%d", i);
    g_autoptr(PipSettings) before = varied;
    varied = pip_settings_with(before, slot, name);
    pip_bindings_set(knobs, name, value);
  }

  assert_gives(varied, knobs, expected, line);

  g_autoptr(GError) error = NULL;
  g_autofree char *text = pip_settings_convert(varied, knobs, NULL, &error);
  if (has_no_formula(settings)) {
    g_assert_true(g_str_has_prefix(error->message, "No formula can"));
    return;
  }
  g_assert_no_error(error);
  g_autoptr(PipSettings) formula = pip_settings_new_formula(text);
  assert_gives(formula, knobs, expected, line);
}

static void check(const char *line, Tally *expected) {
  g_autoptr(PipSettings) settings = make_settings(line);

  *expected = (Tally){0};
  if (pip_settings_get_mechanic(settings) == &pip_mechanic_attack)
    tally_attack(settings, expected);
  else
    tally_rolls(settings, expected);
  assert_gives(settings, NULL, expected, line);
  assert_converts(settings, expected, line);
}

static void follow_plan(const Plan *plan, GHashTable *telling_keys) {
  for (const char *const *base = plan->bases; *base; base++) {
    Tally before = {0};
    Tally after = {0};
    check(*base, &before);

    for (const char *const *first = plan->changes; *first; first++) {
      g_autofree char *alone = g_strjoin(";", *base, *first, NULL);
      check(alone, &after);
      if (distance(&before, &after) > 1e-4)
        g_hash_table_add(telling_keys, g_strndup(*first, strcspn(*first, "#=")));

      for (const char *const *second = first + 1; *second; second++) {
        g_autofree char *pair = g_strjoin(";", alone, *second, NULL);
        check(pair, &after);
      }
    }
  }
}

static void test_mechanic(gconstpointer data) {
  const PipMechanic *mechanic = data;
  g_autoptr(GHashTable) telling_keys = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

  for (gsize i = 0; i < G_N_ELEMENTS(plans); i++)
    if (g_str_has_prefix(plans[i].bases[0], mechanic->key))
      follow_plan(&plans[i], telling_keys);

  for (int i = 0; i < mechanic->n_fields; i++)
    if (mechanic->fields[i].type != PIP_FIELD_NAME &&
        !g_hash_table_contains(telling_keys, mechanic->fields[i].key))
      g_test_fail_printf("%s never changed the result", mechanic->fields[i].key);
}

/* Endless rolls take long to play out, so these few are not changed in pairs. */
static void test_limited_rerolls_that_explode(void) {
  static const char *const rules[] = {
      "dice=2;sides=2;target=2;reroll=ones;reroll-limit=2",
      "dice=2;sides=4;target=3;reroll=misses;reroll-limit=1;ones-cancel=true",
      "dice=2;sides=4;target=3;reroll=hits;reroll-limit=2;top-twice=true",
      "dice=2;sides=3;target=2;reroll=top;reroll-limit=2;ones-cancel=true",
      "dice=1;sides=3;target=5;reroll=misses;reroll-limit=3;top-twice=true;ones-cancel=true",
      "under=true;dice=2;sides=4;target=2;reroll=misses;reroll-limit=1;ones-cancel=true",
      "under=true;dice=2;sides=4;target=2;reroll=hits;reroll-limit=1;top-twice=true",
  };
  for (gsize i = 0; i < G_N_ELEMENTS(rules); i++) {
    g_autofree char *line = g_strconcat("pool;explode=true;", rules[i], NULL);
    Tally expected;
    check(line, &expected);
  }
}

/* Too many attacks for a formula, with dice in a field and knobs named as the steps' own numbers.
 */
static void test_long_rounds(void) {
  static const char *const results[] = {"damage", "kills", "rounds"};
  g_autoptr(PipBindings) knobs = make_knobs("damage=1;ready=1;tally=1;hit=1");

  for (gsize i = 0; i < 2 * G_N_ELEMENTS(results); i++) {
    g_autoptr(GString) line = g_string_new("attack;entries=10;once-dice=1;once-sides=2;rounds=2");
    g_string_append_printf(line, ";hit-points=13;critical=21;result=%s", results[i / 2]);
    for (int entry = 0; entry < 10; entry++)
      g_string_append_printf(line, ";count#%d=%d;to-hit#%d=%d;sides#%d=%d;bonus#%d=-1", entry,
                             3 + (int)i % 2, entry, entry - 3, entry, 2 + entry % 3, entry);
    g_string_append(line, ";to-hit=d4");
    g_autoptr(PipSettings) settings = make_settings(line->str);
    Tally expected = {0};
    tally_attack(settings, &expected);
    assert_gives(settings, NULL, &expected, line->str);

    g_string_append(line, "\n+ damage * ready - tally * hit");
    g_autoptr(PipSettings) varied = make_settings(line->str);
    assert_gives(varied, knobs, &expected, line->str);
    g_autoptr(GError) error = NULL;
    g_assert_null(pip_settings_convert(varied, knobs, NULL, &error));
    g_assert_nonnull(strstr(error->message, "formula"));
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  for (const PipMechanic *const *mechanic = pip_mechanic_get_all(); *mechanic; mechanic++) {
    g_autofree char *path = g_strconcat("/enumeration/", (*mechanic)->key, NULL);
    if (*mechanic != &pip_mechanic_formula)
      g_test_add_data_func(path, *mechanic, test_mechanic);
  }
  g_test_add_func("/enumeration/long-rounds", test_long_rounds);
  g_test_add_func("/enumeration/limited-rerolls-that-explode", test_limited_rerolls_that_explode);
  return g_test_run();
}
