#include "config.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <locale.h>

#include "../results/support.h"
#include "results/examples.h"
#include "results/export-charts.h"
#include "results/shelf.h"
#include "study/document.h"
#include "study/file.h"
#include "study/merge.h"
#include "study/steps-file.h"

#define POOL "input dice \"Dice\" = 2 from 1..4\nroll (dice)d6 as pool\nresult pool\n"
#define BY_DICE "#: title=Sum\n#: [Chart 1]\n#: measure=average\n#: x-knob=dice\n\n" POOL

static char *own_folder;

static PipStudy *parse_steps(const char *text) {
  g_autoptr(GError) error = NULL;
  PipStudy *study = pip_study_parse_steps_file(text, "file", &error);
  g_assert_no_error(error);
  return study;
}

static PipStudy *parse_study(const char *groups) {
  g_autoptr(GError) error = NULL;
  g_autofree char *text = g_strconcat("[Study]\nversion=2\n", groups, NULL);
  PipStudy *study = pip_study_parse(text, -1, &error);
  g_assert_no_error(error);
  return study;
}

static const char *first_program(PipStudy *study) {
  return pip_settings_get_program(pip_roll_get_settings(pip_study_get_roll(study, 0)));
}

static double plotted(PipChart *chart, gint64 x) {
  g_autoptr(PipChartResult) result = evaluate(chart);
  g_assert_cmpuint(pip_chart_result_get_problems(result)->len, ==, 0);
  g_assert_cmpuint(plot_of(result)->series->len, ==, 1);
  return value_at(result, 0, pip_plot_get_series(plot_of(result), 0)->name, x);
}

static void assert_has_fields(const PipSettings *settings) {
  gboolean has_switch = FALSE;
  for (int i = 0; i < pip_settings_get_n_slots(settings); i++) {
    const PipField *field = pip_settings_get_slot(settings, i).field;
    g_assert_cmpstr(field->label, !=, field->key);
    has_switch |= field->type == PIP_FIELD_SWITCH;
    if (field->type == PIP_FIELD_NUMBER)
      g_assert_cmpint(field->max - field->min, <=, 100);
  }
  g_assert_true(has_switch);
}

static void test_every_file_is_offered(void) {
  g_autoptr(GPtrArray) items = pip_shelf_list_shipped();
  g_autofree char *folder = g_test_build_filename(G_TEST_DIST, "..", "data", "shelf", NULL);
  g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
  guint n_files = 0;
  for (const char *name; (name = g_dir_read_name(dir));)
    n_files += g_str_has_suffix(name, PIP_STEPS_SUFFIX);
  g_assert_cmpuint(items->len, ==, n_files);
  g_assert_cmpuint(items->len, >=, 40);

  for (guint i = 0; i < items->len; i++) {
    const PipShelfItem *item = items->pdata[i];
    g_autofree char *name = g_strconcat(item->name, PIP_STEPS_SUFFIX, NULL);
    g_autoptr(GFile) file = g_file_new_build_filename(folder, name, NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(PipDocument) opened = pip_document_open(file, &error);
    g_assert_no_error(error);
    g_assert_true(pip_study_equal(pip_document_get_study(opened), item->study));
    g_assert_cmpstr(item->sentence, !=, "");
    g_assert_null(strchr(first_program(item->study), '#'));
    assert_has_fields(pip_roll_get_settings(pip_study_get_roll(item->study, 0)));
  }
}

static void assert_same_numbers(PipChart *chart, PipChart *model) {
  g_autoptr(PipChartResult) result = evaluate(chart);
  g_autoptr(PipChartResult) expected = evaluate(model);
  g_assert_true(pip_chart_result_check(result, pip_part_get_study(chart), NULL));
  g_assert_cmpuint(pip_chart_result_get_problems(result)->len, ==, 0);
  g_assert_cmpuint(plot_of(result)->series->len, ==, plot_of(expected)->series->len);
  for (int s = 0; s < (int)plot_of(result)->series->len; s++) {
    const PipTrace *ours = pip_plot_get_trace(plot_of(result), 0, s);
    const PipTrace *theirs = pip_plot_get_trace(plot_of(expected), 0, s);
    g_assert_cmpuint(ours->length, >, 0);
    g_assert_cmpuint(ours->length, ==, theirs->length);
    for (gsize p = 0; p < ours->length; p++)
      assert_close(ours->value[p], theirs->value[p]);
  }
}

/* In one study, so that most of their knobs' names are taken. */
static void test_every_chart_is_the_same_when_added(void) {
  g_autoptr(GPtrArray) items = pip_shelf_list_shipped();
  g_autoptr(PipStudy) study = pip_study_new_starter();
  PipChart *chart = pip_study_get_chart(study, 0);

  for (guint i = 0; i < items->len; i++) {
    const PipShelfItem *item = items->pdata[i];
    g_test_message("%s", item->name);
    g_assert_nonnull(pip_study_merge(study, item->study, &chart));
    assert_same_numbers(chart, pip_study_get_chart(item->study, 0));
  }
}

static gboolean has_name(gconstpointer item, gconstpointer name) {
  return g_str_equal(((const PipShelfItem *)item)->name, name);
}

/* Two outcomes with one translation would become one outcome. */
static void test_translating_keeps_the_numbers(gconstpointer locale) {
  g_autoptr(GPtrArray) english = pip_shelf_list_shipped();
  g_autoptr(PipStudy) english_duel = pip_example_open("duel");
  g_assert_nonnull(setlocale(LC_MESSAGES, locale));
  g_autoptr(GPtrArray) items = pip_shelf_list_shipped();
  g_autoptr(PipStudy) duel = pip_example_open("duel");
  setlocale(LC_MESSAGES, "C");

  g_assert_null(strstr(first_program(duel), "\"Sword\""));
  assert_same_numbers(pip_study_get_chart(duel, 0), pip_study_get_chart(english_duel, 0));
  for (guint i = 0, match = 0; i < items->len; i++) {
    const PipShelfItem *item = items->pdata[i];
    g_test_message("%s", item->name);
    g_assert_true(g_ptr_array_find_with_equal_func(english, item->name, has_name, &match));
    assert_same_numbers(pip_study_get_chart(item->study, 0),
                        pip_study_get_chart(((PipShelfItem *)english->pdata[match])->study, 0));
  }
}

static void test_heading_gives_the_chart(void) {
  g_autoptr(PipStudy) study = parse_steps(BY_DICE);
  g_assert_cmpstr(pip_study_get_title(study), ==, "Sum");
  g_assert_cmpstr(first_program(study), ==, POOL);
  g_assert_cmpstr(pip_knob_get_title(pip_study_get_knob(study, 0)), ==, "Dice");
  assert_close(plotted(pip_study_get_chart(study, 0), 4), 14);

  g_autoptr(PipStudy) plain = parse_steps("# A note\n" POOL);
  g_assert_cmpstr(pip_study_get_title(plain), ==, "File");
  g_assert_cmpstr(first_program(plain), ==, "# A note\n" POOL);

  g_autoptr(GError) error = NULL;
  g_assert_null(pip_study_parse_steps_file("#: [Chart 1]\n#: mesure=bands\n" POOL, "", &error));
  assert_contains(error->message, "mesure");
}

static void test_start_gives_way_in_one_step(void) {
  g_autoptr(PipStudy) model = parse_steps(BY_DICE);
  g_autoptr(PipStudy) study = pip_study_new_starter();
  g_autoptr(PipStudy) before = pip_study_copy(study);
  g_autoptr(PipHistory) history = pip_history_new(study);
  PipChart *chart = pip_study_get_chart(study, 0);

  pip_study_merge(study, model, &chart);
  g_assert_cmpuint(pip_study_get_n_rolls(study), ==, 1);
  g_assert_cmpuint(pip_study_get_n_charts(study), ==, 1);
  assert_close(plotted(chart, 4), 14);
  pip_history_undo(history);
  g_assert_true(pip_study_equal(study, before));
}

static void test_finished_chart_stays(void) {
  g_autoptr(PipStudy) model = parse_steps(BY_DICE);
  g_autoptr(PipStudy) study = parse_study("[Knob dice]\nlabel=Dice\nvalues=7..9\n"
                                          "[Roll 1]\nmechanic=formula\nformula=(dice)d4\n"
                                          "[Chart 1]\nmeasure=average\nx-knob=dice\n");
  PipChart *chart = pip_study_get_chart(study, 0);

  pip_study_merge(study, model, &chart);
  g_assert_true(chart == pip_study_get_chart(study, 1));
  assert_close(plotted(chart, 4), 14);
  assert_close(plotted(pip_study_get_chart(study, 0), 8), 20);
  g_assert_cmpstr(pip_knob_get_title(pip_study_get_knob(study, 1)), ==, "Dice 2");
}

static void test_blank_chart_is_used_and_knobs_are_shared(void) {
  g_autoptr(PipStudy) model = parse_steps(BY_DICE);
  g_autoptr(PipStudy) study = parse_steps(BY_DICE);
  PipChart *blank = pip_study_append(study, pip_chart_new());
  PipChart *chart = blank;

  pip_chart_set_includes_roll(blank, pip_study_get_roll(study, 0), FALSE);
  g_assert_cmpstr(pip_roll_get_name(pip_study_merge(study, model, &chart)), ==, "Sum 2");
  g_assert_true(chart == blank);
  g_assert_cmpuint(pip_study_get_n_knobs(study), ==, 1);
  assert_close(plotted(chart, 4), 14);
}

static void test_search(void) {
  const PipShelfItem item = {"Wargames", .title = (char *)"Dés appariés",
                             .sentence = (char *)"As in Risk."};
  g_assert_true(pip_shelf_item_matches(&item, ""));
  g_assert_true(pip_shelf_item_matches(&item, " RISK des war"));
  g_assert_false(pip_shelf_item_matches(&item, "risk cards"));
}

static void save(PipStudy *study, const char *title) {
  g_autoptr(GError) error = NULL;
  pip_shelf_save(pip_study_get_roll(study, 0), pip_study_get_chart(study, 0), title, "A\nb",
                 &error);
  g_assert_no_error(error);
}

static void empty_shelf(void) {
  g_autoptr(GPtrArray) items = pip_shelf_list_own();
  for (guint i = 0; i < items->len; i++)
    g_assert_true(g_file_delete(((PipShelfItem *)items->pdata[i])->file, NULL, NULL));
}

static void test_own_takes_what_it_needs(void) {
  g_autoptr(PipStudy) study =
      parse_study("shared=\n| die spare: 1\n| die red: (luck) x hit, blank  # ours\n"
                  "[Knob luck]\nvalues=1..3\nvalue=3\n[Knob dice]\nvalues=1..4\n"
                  "[Knob unused]\nvalues=1\n[Knob n]\nvalues=1..5\n"
                  "[Roll 7]\ninput-dice=n + 1\nsteps=\n| #: a note\n| input dice = 1\n"
                  "| roll (dice) red as pool\n| result hits = pool.hit\n"
                  "[Roll 8]\nmechanic=formula\nformula=unused\n"
                  "[Chart 1]\nmeasure=average\nx-knob=n\npanel-knob=unused\ncompare=ratio\n"
                  "baseline=8\n");
  save(study, "Red");
  g_autoptr(GPtrArray) items = pip_shelf_list_own();
  const PipShelfItem *item = items->pdata[0];
  g_assert_cmpstr(item->sentence, ==, "A\nb");
  g_assert_cmpuint(pip_study_get_n_knobs(item->study), ==, 2);
  g_assert_null(strstr(first_program(item->study), "spare"));
  assert_contains(first_program(item->study), "#: a note");

  g_autoptr(PipStudy) other = parse_study("shared=\n| die red: blank\n[Knob luck]\nvalues=0\n");
  PipChart *chart = pip_study_get_chart(other, 0);
  pip_study_merge(other, item->study, &chart);
  assert_close(plotted(chart, 3), 4 * 3 / 4.0);
  empty_shelf();
}

static void test_chart_of_other_results_stays_behind(void) {
  g_autoptr(PipStudy) study = parse_study("[Roll 1]\nsteps=result a = d4\n"
                                          "[Roll 2]\nsteps=result b = d6\n"
                                          "[Chart 1]\nmeasure=average\nresults=b\n");
  save(study, "A");
  g_autoptr(GPtrArray) items = pip_shelf_list_own();
  assert_close(plotted(pip_study_get_chart(((PipShelfItem *)items->pdata[0])->study, 0), 2), 0.25);
  empty_shelf();
}

static void test_names_are_text(void) {
  static const char *const titles[] = {"../../up", "up", "<b>&\\n\"#", "骰子", ".", "[Roll 2]"};
  g_autoptr(PipStudy) study = parse_steps(POOL);

  for (int pass = 0; pass < 2; pass++)
    for (gsize i = 0; i < G_N_ELEMENTS(titles); i++)
      save(study, titles[i]);
  g_autoptr(GPtrArray) items = pip_shelf_list_own();
  g_assert_cmpuint(items->len, ==, G_N_ELEMENTS(titles));
  for (gsize i = 0; i < G_N_ELEMENTS(titles); i++) {
    g_autoptr(GFile) file = pip_shelf_find_own(titles[i]);
    g_autofree char *folder = g_path_get_dirname(g_file_peek_path(file));
    g_assert_cmpstr(folder, ==, own_folder);
  }
  empty_shelf();
}

static void test_roll_that_needs_another_is_refused(void) {
  g_autoptr(PipStudy) study = parse_study("[Roll 1]\nsteps=result a = roll(\"Axe\")\n"
                                          "[Roll 2]\nname=Axe\nmechanic=formula\nformula=d6\n");
  g_autoptr(GError) error = NULL;
  g_assert_false(
      pip_shelf_save(pip_study_get_roll(study, 0), pip_study_get_chart(study, 0), "A", "", &error));
  assert_contains(error->message, "“Axe”");
}

static void write_own(const char *name, const char *text) {
  g_autofree char *path = g_build_filename(own_folder, name, NULL);
  g_assert_true(g_file_set_contents(path, text, -1, NULL));
}

static void test_faulty_files_are_reported(void) {
  write_own("a.steps", "#: title=A\n\nrol 3d6 as pool\n");
  write_own("b.steps", "#: nonsense\n" POOL);
  write_own("c.steps", "\xff");
  write_own("d.STEPS", "\xEF\xBB\xBF#: title=Fine\r\n\r\nresult a = d4\r\n");
  g_autoptr(GPtrArray) items = pip_shelf_list_own();
  const PipShelfItem *const *item = (const PipShelfItem *const *)items->pdata;

  g_assert_cmpuint(items->len, ==, 4);
  g_assert_cmpstr(item[0]->title, ==, "Fine");
  g_assert_nonnull(item[0]->study);
  assert_contains(item[1]->sentence, "Line 3");
  assert_contains(item[2]->sentence, "nonsense");
  assert_contains(item[3]->sentence, "UTF-8");
  g_assert_true(!item[1]->study && !item[2]->study && !item[3]->study);
  empty_shelf();
}

int main(int argc, char **argv) {
  g_autofree char *home = g_dir_make_tmp("pipsmith-XXXXXX", NULL);
  g_autofree char *data = g_build_filename(home, "pipsmith", NULL);
  g_setenv("XDG_DATA_HOME", home, TRUE);
  own_folder = g_build_filename(data, "shelf", NULL);
  g_mkdir_with_parents(own_folder, 0700);

  g_test_init(&argc, &argv, NULL);
  bindtextdomain(GETTEXT_PACKAGE, g_getenv("PIPSMITH_LOCALEDIR"));
  bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
  textdomain(GETTEXT_PACKAGE);
  g_test_add_data_func("/shelf/german", "de_DE.UTF-8", test_translating_keeps_the_numbers);
  g_test_add_data_func("/shelf/french", "fr_FR.UTF-8", test_translating_keeps_the_numbers);
  g_test_add_func("/shelf/every-file-is-offered", test_every_file_is_offered);
  g_test_add_func("/shelf/every-chart-is-the-same-when-added",
                  test_every_chart_is_the_same_when_added);
  g_test_add_func("/shelf/heading-gives-the-chart", test_heading_gives_the_chart);
  g_test_add_func("/shelf/start-gives-way-in-one-step", test_start_gives_way_in_one_step);
  g_test_add_func("/shelf/finished-chart-stays", test_finished_chart_stays);
  g_test_add_func("/shelf/blank-chart-is-used", test_blank_chart_is_used_and_knobs_are_shared);
  g_test_add_func("/shelf/search", test_search);
  g_test_add_func("/shelf/own-takes-what-it-needs", test_own_takes_what_it_needs);
  g_test_add_func("/shelf/other-results-stay-behind", test_chart_of_other_results_stays_behind);
  g_test_add_func("/shelf/names-are-text", test_names_are_text);
  g_test_add_func("/shelf/needing-another-is-refused", test_roll_that_needs_another_is_refused);
  g_test_add_func("/shelf/faulty-files-are-reported", test_faulty_files_are_reported);
  int status = g_test_run();

  g_rmdir(own_folder);
  g_rmdir(data);
  g_rmdir(home);
  g_free(own_folder);
  return status;
}
