#include <glib/gi18n.h>
#include <locale.h>

#include "support.h"

/* Sorted, as a catalogue must be. Each is translated by putting "de " before it. */
static const char *const texts[] = {"A caption",
                                    "Everything",
                                    "Format 1",
                                    "Goblin",
                                    "Level",
                                    "Lucky check",
                                    "Main hand",
                                    "Miss",
                                    "foe",
                                    "level",
                                    "result name\004damage",
                                    "result name\004luck"};

static void append_word(GByteArray *bytes, gsize value) {
  guint32 word = (guint32)value;
  g_byte_array_append(bytes, (const guint8 *)&word, sizeof word);
}

static void install_catalogue(void) {
  const gsize n = G_N_ELEMENTS(texts);
  const gsize header[] = {0x950412de, 0, n, 28, 28 + 8 * n, 0, 0};
  g_autoptr(GByteArray) bytes = g_byte_array_new();
  g_autoptr(GByteArray) strings = g_byte_array_new();

  for (gsize i = 0; i < G_N_ELEMENTS(header); i++)
    append_word(bytes, header[i]);
  for (gsize i = 0; i < 2 * n; i++) {
    const char *context_end = i < n ? NULL : strchr(texts[i - n], '\004');
    g_autofree char *text =
        g_strconcat(i < n ? "" : "de ", context_end ? context_end + 1 : texts[i % n], NULL);
    append_word(bytes, strlen(text));
    append_word(bytes, 28 + 16 * n + strings->len);
    g_byte_array_append(strings, (const guint8 *)text, strlen(text) + 1);
  }
  g_byte_array_append(bytes, strings->data, strings->len);

  g_autofree char *folder = g_build_filename(get_scratch(), "de", "LC_MESSAGES", NULL);
  g_autofree char *path = g_build_filename(folder, "test.mo", NULL);
  g_assert_cmpint(g_mkdir_with_parents(folder, 0700), ==, 0);
  g_assert_true(g_file_set_contents(path, (const char *)bytes->data, bytes->len, NULL));
  g_assert_nonnull(setlocale(LC_ALL, "de_DE.UTF-8"));
  bindtextdomain("test", get_scratch());
  textdomain("test");
}

static void test_only_display_texts_change(void) {
  g_autoptr(PipStudy) study = load_fixture();
  g_autofree char *before = pip_study_serialize(study);
  g_autoptr(GString) expected = g_string_new(before);

  /* The last four are names. Formulas need those of knobs as they are. */
  for (gsize i = 0; i < G_N_ELEMENTS(texts) - 4; i++) {
    g_autofree char *from = g_strconcat("=", texts[i], NULL);
    g_autofree char *to = g_strconcat("=de ", texts[i], NULL);
    g_assert_cmpuint(g_string_replace(expected, from, to, 0), ==, 1);
  }
  install_catalogue();
  pip_study_translate(study);

  g_autofree char *after = pip_study_serialize(study);
  g_assert_cmpstr(after, ==, expected->str);
}

static void test_labels_and_uses_stay_together(void) {
  g_autoptr(PipStudy) study = parse_groups("[Roll 1]\nsteps=\n"
                                           "| input level \"Level\" = 2\n"
                                           "| outcome \"Hit\" if roll(\"Main hand\") > level\n"
                                           "| outcome \"Miss\"\n"
                                           "[Roll 2]\nname=Main hand\nhidden=true\n"
                                           "mechanic=formula\nformula=d8\n"
                                           "[Chart 1]\nmeasure=chance\nsuccess=\"Miss\"\n");
  PipRoll *roll = pip_study_get_roll(study, 0);

  install_catalogue();
  pip_study_translate(study);
  g_assert_cmpstr(program_of(roll), ==,
                  "input level \"de Level\" = 2\n"
                  "outcome \"Hit\" if roll(\"de Main hand\") > level\n"
                  "outcome \"de Miss\"");
  g_assert_cmpstr(pip_chart_get_spec(pip_study_get_chart(study, 0))->success, ==, "\"de Miss\"");
  g_assert_true(pip_study_check(study, NULL));
  assert_mean(roll, 0, 6 / 8.0);
}

static void test_charts_follow_translated_results(void) {
  g_autoptr(PipStudy) study = parse_groups("[Roll 1]\nsteps=\n"
                                           "| roll 2d6 as luck\n"
                                           "| result luck\n"
                                           "| result damage = highest(luck)\n"
                                           "[Chart 1]\nresults=luck\ngiven=luck > damage\n");
  const PipChartSpec *spec = pip_chart_get_spec(pip_study_get_chart(study, 0));

  install_catalogue();
  pip_study_translate(study);
  g_assert_cmpstr(program_of(pip_study_get_roll(study, 0)), ==,
                  "roll 2d6 as de_luck\nresult de_luck\nresult damage = highest(de_luck)");
  g_assert_cmpstr(spec->results[0], ==, "de_luck");
  g_assert_cmpstr(spec->given, ==, "de_luck > damage");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  add_test_with_scratch("/translate/only-display-texts-change", test_only_display_texts_change);
  add_test_with_scratch("/translate/labels-and-uses-stay-together",
                        test_labels_and_uses_stay_together);
  add_test_with_scratch("/translate/charts-follow-translated-results",
                        test_charts_follow_translated_results);
  return g_test_run();
}
