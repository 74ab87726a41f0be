/* Every mechanic, field and measure, with numbers that follow knobs, tables and rosters, gives
 * words that a rulebook could print. --verbose lists them. */

#include "config.h"

#include <glib/gi18n.h>
#include <locale.h>

#include "results/cache.h"
#include "results/shelf.h"
#include "study/file.h"
#include "support.h"

#define KNOBS                                                                                      \
  "[Study]\nversion=2\ntitle=My game\n"                                                            \
  "[Knob zz_level]\nlabel=Level\nvalues=2..3\n"                                                    \
  "[Knob skill_rank]\nvalues=2..3\n"                                                               \
  "[Knob zz_foe]\nlabel=Case\nvalues=1..2\nvalue-names=Orc;Elf;\nroster=true\n"                    \
  "column-foe_power=2, 3\n"                                                                        \
  "[Chart 1]\nband-starts=2, skill_rank + 1\n[Chart 2]\n"

static const struct {
  const char *text;
  const char *knob;
} numbers[] = {
    {"zz_level", "zz_level"},
    {"skill_rank", "skill_rank"},
    {"by zz_level: 2=2, 3=4", "zz_level"},
    {"2 + (zz_level - 1) / 2", "zz_level"},
    {"foe_power", "zz_foe"},
    {"by zz_foe: 1=3, 2=2", "zz_foe"},
};

static void add_word(GString *all, const char *text) {
  if (text)
    g_string_append_printf(all, "%s | ", text);
}

static char *read_words(const PipPlot *plot) {
  GString *all = g_string_new(NULL);
  const char *const headings[] = {plot->title, plot->subtitle, plot->x_title, plot->y_title,
                                  plot->legend_title};
  for (gsize i = 0; i < G_N_ELEMENTS(headings); i++)
    add_word(all, headings[i]);
  for (guint i = 0; i < plot->series->len; i++)
    add_word(all, pip_plot_get_series(plot, i)->name);
  for (guint i = 0; i < plot->categories->len; i++)
    add_word(all, plot->categories->pdata[i]);
  for (guint i = 0; i < plot->panels->len; i++)
    add_word(all, pip_plot_get_panel(plot, i)->title);
  return g_string_free(all, FALSE);
}

static void assert_free_of(const char *words, const char *pattern) {
  g_test_message("%s", words);
  if (g_regex_match_simple(pattern, words, 0, 0))
    g_test_fail_printf("Unfit for print: %s", words);
}

/* Brackets, code, identifiers, a table's "by", and what is left where a number was. */
#define UNFIT                                                                                      \
  "[][(){}_<>=*\\x{FFFC}]|zz|zq|skill rank|foe power|\\bby\\b|\\bCase\\b|  |, ,|[,:+] \\|(?<!\\d\\+ \\|)"

static void check_chart(PipStudy *study, guint turn, const char *knob, PipSpread spread) {
  PipChart *chart = first_chart(study);
  PipMeasure measure = turn % PIP_N_MEASURES;
  if (spread == PIP_SPREAD_X)
    measure = PIP_MEASURE_CHANCE + turn % (PIP_MEASURE_BANDS - PIP_MEASURE_CHANCE + 1);
  g_object_set(chart, "measure", measure, "x-knob", "", "series-knob", "", "panel-knob", "",
               "given", turn % 7 == 0 ? "result + zz_level > skill_rank - foe_power" : "",
               "compare", turn % 5 == 0 ? PIP_COMPARE_DIFFERENCE : PIP_COMPARE_NONE, NULL);
  if (spread != PIP_SPREAD_NONE)
    pip_chart_set_spread(chart, spread, pip_study_find_knob(study, knob));

  g_autoptr(PipChartResult) result = evaluate(chart);
  g_autofree char *words = read_words(plot_of(result));
  assert_free_of(words, UNFIT "|My game");
}

static void check_study(PipStudy *study, const char *knob, guint *turn) {
  for (guint i = 0; i < pip_study_get_n_rolls(study); i++) {
    PipRoll *roll = pip_study_get_roll(study, i);
    /* A formula's card shows it as it was typed. */
    if (pip_settings_get_mechanic(pip_roll_get_settings(roll)) != &pip_mechanic_formula)
      assert_free_of(pip_roll_get_display_name(roll), UNFIT);
  }
  for (PipSpread spread = PIP_SPREAD_X; spread <= PIP_SPREAD_NONE; spread++)
    check_chart(study, (*turn)++, knob, spread);
}

/* With other choices and switches, which also bring idle fields into play. */
static PipSettings *vary_choices(const PipSettings *settings, GRand *random) {
  PipSettings *varied = pip_settings_ref(settings);
  for (int i = 0; i < pip_settings_get_n_slots(settings); i++) {
    PipSlot slot = pip_settings_get_slot(settings, i);
    const PipChoice *choices = slot.field->choices;
    if ((!choices && slot.field->type != PIP_FIELD_SWITCH) || g_rand_boolean(random))
      continue;
    g_autoptr(PipSettings) before = varied;
    varied = pip_settings_with(
        before, slot,
        choices ? choices[g_rand_int_range(random, 0, pip_choices_count(choices))].key : "true");
  }
  return varied;
}

static void check_field(const PipSettings *plain, PipSlot slot, GRand *random, guint *turn) {
  for (gsize i = 0; i < G_N_ELEMENTS(numbers); i++) {
    g_autoptr(PipStudy) study = pip_study_parse(KNOBS, -1, NULL);
    g_autoptr(PipSettings) bound = pip_settings_with(plain, slot, numbers[i].text);
    g_autoptr(PipSettings) varied = vary_choices(bound, random);
    const PipSettings *const rolls[] = {varied, bound, plain};
    for (int n = g_rand_int_range(random, 1, 4); n-- > 0;)
      pip_study_append(study, pip_roll_new(rolls[n]));
    check_study(study, numbers[i].knob, turn);
  }
}

static void check_fields(const PipSettings *plain, GRand *random, guint *turn) {
  for (int i = 0; i < pip_settings_get_n_slots(plain); i++)
    if (pip_settings_get_slot(plain, i).field->type == PIP_FIELD_NUMBER)
      check_field(plain, pip_settings_get_slot(plain, i), random, turn);
}

static void check_formulas(guint *turn) {
  static const char *const formulas[] = {
      "3d6 <= skill_rank * 4",      "(zz_level)d6 + foe_power", "2d(skill_rank) - 1",
      "4d6kh(zz_level) + d4[fire]", "5d6cs>=(foe_power)",       "(skill_rank)d(zz_level)!",
  };
  for (gsize i = 0; i < G_N_ELEMENTS(formulas); i++) {
    for (gsize k = 0; k < G_N_ELEMENTS(numbers); k++) {
      g_autoptr(PipStudy) study = pip_study_parse(KNOBS, -1, NULL);
      g_autoptr(PipSettings) settings = pip_settings_new_formula(formulas[i]);
      pip_study_append(study, pip_roll_new(settings));
      if (k % 2)
        add_formula(study, formulas[(i + 1) % G_N_ELEMENTS(formulas)]);
      check_study(study, numbers[k].knob, turn);
    }
  }
}

static void test_rolls(gconstpointer locale) {
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  guint turn = 0;
  g_assert_nonnull(setlocale(LC_ALL, locale));
  g_assert_cmpint(g_str_equal(_("No reroll"), "No reroll"), ==, g_str_equal(locale, "C.UTF-8"));

  for (const PipMechanic *const *mechanic = pip_mechanic_get_all(); *mechanic; mechanic++) {
    g_autoptr(PipSettings) plain = pip_settings_new(*mechanic);
    check_fields(plain, random, &turn);
  }
  g_autoptr(PipSettings) steps = pip_settings_new_program(
      &pip_mechanic_steps, "input pool_size = 2\ninput extra_hit = no\n"
                           "roll (pool_size)d6 as pool\nresult best_die = highest(pool)\n"
                           "result hits_left = count(pool where face > 4) + extra_hit\n");
  check_fields(steps, random, &turn);
  check_formulas(&turn);
  g_assert_cmpuint(turn, >, 1000);
  setlocale(LC_ALL, "C.UTF-8");
}

/* Their own titles and labels may have brackets, so this looks only for what is automatic. */
static void test_shelf(void) {
  g_autoptr(GPtrArray) items = pip_shelf_list_shipped();
  for (guint i = 0; i < items->len; i++) {
    PipStudy *study = ((PipShelfItem *)items->pdata[i])->study;
    g_autoptr(PipCache) cache = pip_cache_new();
    for (PipMeasure turn = 0; turn <= PIP_N_MEASURES; turn++) {
      if (turn > 0)
        g_object_set(first_chart(study), "measure", turn - 1, "x-knob", "", NULL);
      g_autoptr(PipChartResult) result =
          pip_chart_evaluate(first_chart(study), &(PipEffort){cache}, NULL, NULL);
      g_autofree char *words = read_words(plot_of(result));
      assert_free_of(words, "_|\\(by |\\bSteps\\b|\\bCase\\b|[|·] \\p{Ll}+( \\|(?! \\p{Ll})|:)");
    }
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  bindtextdomain(GETTEXT_PACKAGE, g_getenv("PIPSMITH_LOCALEDIR"));
  bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
  textdomain(GETTEXT_PACKAGE);
  g_test_add_data_func("/results/printed-words/english", "C.UTF-8", test_rolls);
  g_test_add_func("/results/printed-words/shelf", test_shelf);
  g_test_add_data_func("/results/printed-words/german", "de_DE.UTF-8", test_rolls);
  g_test_add_data_func("/results/printed-words/french", "fr_FR.UTF-8", test_rolls);
  return g_test_run();
}
