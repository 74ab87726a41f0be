/* Convert to Steps, against the mechanic that was converted. */

#include <math.h>

#include "../notation/random-formula.h"
#include "mechanics/convert.h"
#include "support.h"

#define N_ROLLS 150
#define N_FORMULAS 400

/* The names that the steps like to use themselves, or that mean something in a “where”. */
static const char *const knob_names[] = {"dice",  "size",  "target",  "pool",     "damage", "face",
                                         "sides", "total", "natural", "modifier", "blow",   "ours",
                                         "fired", "Fresh", "through", "result",   "end"};

static int pick(GRand *random, int first, int last) {
  return g_rand_int_range(random, first, last + 1);
}

/* Every knob is 0, 1 or 2. */
static PipBindings *pick_knobs(GRand *random) {
  PipBindings *knobs = pip_bindings_new();

  for (gsize i = 0; i < G_N_ELEMENTS(knob_names); i++)
    pip_bindings_set(knobs, knob_names[i], pick(random, 0, 2));
  return knobs;
}

static int pick_number(GRand *random, const PipField *field) {
  if (field->role == PIP_ROLE_CRITICAL)
    return pick(random, 17, 19) + 2 * g_rand_boolean(random);
  if (g_str_equal(field->key, "armour-class"))
    return pick(random, 0, 24);
  if (field->role == PIP_ROLE_SIDES)
    return pick(random, 2, 5);
  if (field->role == PIP_ROLE_TARGET)
    return pick(random, 1, 6);
  return field->min < 0 ? pick(random, -3, 3) : (int)field->min + pick(random, 0, 2);
}

static char *pick_number_text(GRand *random, const PipField *field) {
  const char *knob = knob_names[pick(random, 0, G_N_ELEMENTS(knob_names) - 1)];
  int number = pick_number(random, field);

  switch (pick(random, 0, field->flags & PIP_FIELD_ROLLED ? 6 : 4)) {
  case 0:
    return g_strdup_printf("%d +\n%s", MIN(number, 19), knob);
  case 1:
    return g_strdup_printf("by %s: 0=%d, 1=%d", knob, number, pick_number(random, field));
  case 2:
    return g_strdup(field->min <= 0 ? knob : field->initial);
  case 5:
    return g_strdup_printf("d3 - %s", knob);
  case 6:
    return g_strdup("d2");
  default:
    return g_strdup_printf("%d", number);
  }
}

static char *pick_text(GRand *random, const PipField *field) {
  static const char *const faces[] = {"", "", "", "0, 0, 1, 4", "-3..-1", "2, 1, 2, 3"};

  if (field->flags & (PIP_FIELD_OPTIONAL | PIP_FIELD_RARE) && pick(random, 0, 2) == 0)
    return g_strdup(field->initial);
  switch (field->type) {
  case PIP_FIELD_SWITCH:
    return g_strdup(g_rand_boolean(random) ? "true" : "false");
  case PIP_FIELD_CHOICE:
    return g_strdup(field->choices[pick(random, 0, pip_choices_count(field->choices) - 1)].key);
  case PIP_FIELD_FACES:
    return g_strdup(faces[pick(random, 0, G_N_ELEMENTS(faces) - 1)]);
  case PIP_FIELD_NAME:
    return g_strdup("“Old” #1 \"axe\"\n[end");
  case PIP_FIELD_NUMBER:
  case PIP_FIELD_FORMULA:
    break;
  }
  return pick_number_text(random, field);
}

static PipSettings *pick_settings(GRand *random, const PipMechanic *mechanic) {
  PipSettings *settings = pip_settings_new_blank(mechanic, pick(random, 1, 2));

  for (int i = 0; i < pip_settings_get_n_slots(settings); i++) {
    g_autoptr(PipSettings) before = settings;
    PipSlot slot = pip_settings_get_slot(before, i);
    g_autofree char *text = pick_text(random, slot.field);
    settings = pip_settings_with(before, slot, text);
  }
  return settings;
}

static double measure_distance(const PipDist *a, const PipDist *b) {
  double worst = 0;

  for (gsize i = 0, j = 0; i < a->length || j < b->length;) {
    gboolean in_a = j == b->length || (i < a->length && a->values[i] <= b->values[j]);
    gboolean in_b = i == a->length || (j < b->length && b->values[j] <= a->values[i]);
    worst = fmax(worst, fabs((in_a ? pip_dist_probability(a, i++) : 0) -
                             (in_b ? pip_dist_probability(b, j++) : 0)));
  }
  return worst;
}

/* Returns whether the mechanic had a result to compare. */
static gboolean assert_same(const PipSettings *mechanic, const PipSettings *steps,
                            const PipBindings *knobs) {
  g_autoptr(GError) error = NULL;
  g_autoptr(PipDist) expected = evaluate(mechanic, knobs, NULL, NULL);
  g_autoptr(PipDist) dist = evaluate(steps, knobs, NULL, &error);

  if (!dist != !expected || (dist && measure_distance(dist, expected) > 1e-12)) {
    g_autofree char *formula = pip_settings_convert(mechanic, knobs, NULL, NULL);
    g_error("%s is not\n%s(%s)", formula, pip_settings_get_program(steps),
            error ? error->message : "no error");
  }
  return expected != NULL;
}

static PipSettings *convert(const PipSettings *settings, const PipBindings *knobs) {
  g_autoptr(GError) error = NULL;
  PipSettings *steps = pip_settings_convert_to_steps(settings, knobs, NULL, &error);

  if (!steps)
    g_error("%s: %s", pip_settings_convert(settings, knobs, NULL, NULL), error->message);
  g_assert_cmpint(pip_settings_get_result_kind(steps), ==, pip_settings_get_result_kind(settings));
  return steps;
}

static void test_random_settings(gconstpointer mechanic) {
  g_autoptr(GRand) random = g_rand_new_with_seed(13);
  int n_compared = 0;

  for (int i = 0; i < N_ROLLS; i++) {
    g_autoptr(PipSettings) settings = pick_settings(random, mechanic);
    g_autoptr(PipBindings) knobs = pick_knobs(random);
    g_autoptr(PipBindings) moved = pick_knobs(random);
    g_autoptr(PipSettings) steps = convert(settings, knobs);
    n_compared += assert_same(settings, steps, moved);
  }
  g_assert_cmpint(n_compared, >, N_ROLLS * 3 / 4);
}

static void test_random_formulas(void) {
  g_autoptr(GRand) random = g_rand_new_with_seed(13);
  int n_compared = 0;

  for (int i = 0; i < N_FORMULAS; i++) {
    g_autofree char *text = random_formula(random, NULL, 1 + i % 2);
    g_autoptr(PipSettings) settings = pip_settings_new_formula(text);
    g_autoptr(PipSettings) steps = convert(settings, NULL);
    n_compared += assert_same(settings, steps, NULL);
  }
  g_assert_cmpint(n_compared, >, N_FORMULAS * 3 / 4);
}

static void test_awkward_formulas(void) {
  static const char *const texts[] = {
      "3d6cs>=(sides) + 2d4ro(face)",
      "4d6ro1..2ro6kh3cs3..(size + 4)df1",
      "3d{1:2,4}!okh2",
      "/r [[4W6 drop lowest]] + size # a",
      "let face = 3d4ro1 in highest(face) + 2d4cs>=3",
      "let sides = d3 + 1 in 2d(sides)!kh1",
      "2d(size + 2)!kh1 + pool + result",
      "let pool = 2d4 in pool * 2d3kh + (let pool = d2 in pool)",
      "let dice = dice + d2 in (dice)d4kh2",
      "let p = 2d4 in let q = p in q - highest(p)",
      "let end = d4 in if end > 2 then let x = 2d4kl in x else if d2 == 1 then 2d3 else 0",
      "2D6[fire #1] ×\n2 − 3d6CS≥5",
      "highest((3d4)) * 3d4cs>=3df1",
      "2d2 + 2d2 + 2d2 + 2d2 + 2d2 + 2d2 + 2d2kh + 2d2kl",
      "3d4kh(dice - 3) + 3d4dl(dice - 3)",
      "if dice == 9 then 2d0 else 3",
  };
  g_autoptr(PipBindings) knobs = make_knobs("sides=4;face=2;size=2;pool=1;result=5;dice=2");

  for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
    g_autoptr(PipSettings) settings = pip_settings_new_formula(texts[i]);
    g_autoptr(PipSettings) steps = convert(settings, knobs);
    g_assert_true(assert_same(settings, steps, knobs));
  }
}

static void assert_steps(const char *line, const char *expected) {
  g_autoptr(PipSettings) settings = make_settings(line);
  g_autoptr(PipBindings) knobs = make_knobs("level=4");
  g_autoptr(PipSettings) steps = convert(settings, knobs);

  g_assert_cmpstr(pip_settings_get_program(steps), ==, expected);
}

static void test_steps_are_those_of_a_designer(void) {
  assert_steps("pool;dice=level + 1;reroll=misses",
               "input dice \"Dice\" = 5\n"
               "input size \"Sides\" = 6\n"
               "input target \"Target\" = 5\n"
               "roll (dice)d(size) as pool\n"
               "reroll pool where face < target\n"
               "result successes = count(pool where face >= target)\n");
  assert_steps("check;target=12;under=true", "input size \"Sides\" = 20\n"
                                             "input modifier \"Modifier\" = 0\n"
                                             "input target \"Target\" = 12\n"
                                             "natural = d(size)\n"
                                             "total = natural + modifier\n"
                                             "outcome \"Succeed\" if total <= target\n"
                                             "outcome \"Fail\"\n");
  assert_steps("formula;formula=4d6ro1kh3 + level", "roll 4d6 as pool\n"
                                                    "reroll pool where face == 1\n"
                                                    "keep highest 3 of pool\n"
                                                    "result rolled = pool + level\n");
}

static void test_faulty_rolls_are_refused(void) {
  static const char *const lines[] = {"pool;dice=2 +", "total;dice=nothing", "formula;formula=2d",
                                      "total;faces=3, 3;explode=add"};

  for (gsize i = 0; i < G_N_ELEMENTS(lines); i++) {
    g_autoptr(PipSettings) settings = make_settings(lines[i]);
    g_autoptr(GError) error = NULL;
    g_assert_null(pip_settings_convert_to_steps(settings, NULL, NULL, &error));
    g_assert_nonnull(error);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  for (const PipMechanic *const *mechanic = pip_mechanic_get_all(); *mechanic; mechanic++) {
    g_autofree char *path = g_strconcat("/conversion/random/", (*mechanic)->key, NULL);
    if (*mechanic != &pip_mechanic_formula)
      g_test_add_data_func(path, *mechanic, test_random_settings);
  }
  g_test_add_func("/conversion/random/formula", test_random_formulas);
  g_test_add_func("/conversion/awkward-formulas", test_awkward_formulas);
  g_test_add_func("/conversion/steps-are-those-of-a-designer", test_steps_are_those_of_a_designer);
  g_test_add_func("/conversion/faulty-rolls-are-refused", test_faulty_rolls_are_refused);
  return g_test_run();
}
