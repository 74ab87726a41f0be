#include "study/house-style.h"
#include "support.h"

#define STUDY                                                                                      \
  "[Style]\ntheme=greyscale\nfont=Serif\ntext-size=9\ntransparent=true\ncolours=#102030\n"         \
  "lines=dotted\nmarkers=star\nfills=dots\ngridlines=false\nstripes=false\nmargin=0\n"             \
  "live-text=true\nvalue-labels=true\nlegend=right\ndecimals=0\npercent-sign=false\n"              \
  "chances=one-in\nshading=true\n"                                                                 \
  "[Chart 1]\ntitle=First\n[Chart 2]\ntheme=colour\nmargin=0\n"

static const PipLook *look_of(PipStudy *study, guint chart) {
  return pip_chart_get_look(pip_study_get_chart(study, chart));
}

static void set_house_key(PipStudy *study, const char *key, const char *text) {
  g_autoptr(PipLook) style = pip_look_copy(pip_study_get_house_style(study));

  g_assert_true(pip_look_set(style, key, text, NULL));
  pip_study_set_house_style(study, style);
}

static void set_chart_key(PipChart *chart, const char *key, const char *text) {
  g_autoptr(PipLook) look = pip_look_copy(pip_chart_get_look(chart));

  g_assert_true(pip_look_set(look, key, text, NULL));
  pip_chart_set_look(chart, look);
}

static void test_charts_follow_but_for_their_own_keys(void) {
  g_autoptr(PipStudy) study = parse_groups(STUDY);

  g_assert_cmpint(look_of(study, 0)->theme, ==, PIP_THEME_GREYSCALE);
  g_assert_cmpint(look_of(study, 1)->theme, ==, PIP_THEME_COLOUR);
  g_assert_cmpstr(look_of(study, 1)->font, ==, "Serif");
  set_house_key(study, "margin", "3mm");
  set_house_key(study, "title", "Not for a house style");
  g_assert_cmpfloat(look_of(study, 0)->margin, ==, 3);
  g_assert_cmpfloat(look_of(study, 1)->margin, ==, 0);
  g_assert_cmpstr(look_of(study, 0)->title, ==, "First");
  g_assert_null(look_of(study, 1)->title);
  g_assert_cmpfloat(pip_chart_get_look(pip_study_add_chart(study, NULL))->margin, ==, 3);
  g_assert_cmpuint(pip_study_count_own_styles(study), ==, 1);
  assert_survives_saving(study);
}

static void test_every_key_can_go_back_to_its_default(void) {
  for (const char *const *key = pip_look_style_keys(); *key; key++) {
    g_autoptr(PipStudy) study = parse_groups(STUDY);
    g_autofree char *before = pip_look_get(look_of(study, 0), *key);
    g_assert_nonnull(before);

    set_chart_key(pip_study_get_chart(study, 0), *key, NULL);
    g_autofree char *text = pip_study_serialize(study);
    g_autoptr(PipStudy) read = pip_study_parse(text, -1, NULL);
    g_assert_true(pip_study_equal(study, read));
    g_assert_null(pip_look_get(look_of(read, 0), *key));

    set_chart_key(pip_study_get_chart(read, 0), *key, before);
    g_assert_false(pip_chart_has_own_key(pip_study_get_chart(read, 0), NULL));
  }
}

static void test_each_edit_is_one_undo_step(void) {
  g_autoptr(PipStudy) study = parse_groups(STUDY);
  g_autoptr(PipHistory) history = pip_history_new(study);
  g_autoptr(GPtrArray) states = g_ptr_array_new_with_free_func(g_object_unref);
  PipChart *first = pip_study_get_chart(study, 0);

  g_ptr_array_add(states, pip_study_copy(study));
  set_house_key(study, "theme", "dark");
  g_ptr_array_add(states, pip_study_copy(study));
  set_house_key(study, "theme", "parchment");
  g_ptr_array_add(states, pip_study_copy(study));
  set_chart_key(first, "legend", "none");
  g_ptr_array_add(states, pip_study_copy(study));
  pip_chart_make_house_style(first);
  g_assert_cmpint(look_of(study, 1)->legend, ==, PIP_LEGEND_NONE);
  g_assert_false(pip_chart_has_own_key(first, NULL));
  g_ptr_array_add(states, pip_study_copy(study));
  pip_study_impose_house_style(study);
  g_assert_cmpint(look_of(study, 1)->theme, ==, PIP_THEME_PARCHMENT);
  g_ptr_array_add(states, pip_study_copy(study));
  pip_study_remove_chart(study, first);

  for (guint i = states->len; i-- > 0;) {
    pip_history_undo(history);
    g_assert_true(pip_study_equal(study, states->pdata[i]));
  }
  g_assert_false(pip_history_can_undo(history));
}

static void test_choices_for_one_series_stay_with_the_chart(void) {
  g_autoptr(PipStudy) study = parse_groups("[Chart 1]\nlines=dotted;Axe=dashed\n[Chart 2]\n");
  g_autoptr(PipLook) before = pip_look_copy(look_of(study, 0));

  pip_chart_make_house_style(pip_study_get_chart(study, 0));
  g_autofree char *lines = pip_look_get(look_of(study, 1), "lines");
  g_assert_cmpstr(lines, ==, "dotted;");
  g_assert_true(pip_look_equal(look_of(study, 0), before));
}

static void test_a_fill_stays_with_its_band(void) {
  g_autoptr(PipStudy) study =
      parse_groups("[Roll 1]\nmechanic=formula\nformula=2d6\n[Chart 1]\nmeasure=bands\n"
                   "band-starts=5, 7, 10\nfills=light;band-3=dots\nhidden-series=band-4\n");

  pip_chart_remove_band(pip_study_get_chart(study, 0), 1);
  g_autofree char *fills = pip_look_get(look_of(study, 0), "fills");
  g_assert_cmpstr(fills, ==, "light;band-2=dots;");
  g_assert_true(pip_look_is_hidden(look_of(study, 0), "band-3"));
}

static void test_format_1_keeps_what_it_set(void) {
  g_autoptr(PipStudy) study = pip_study_parse(
      "[Study]\nversion=1\n[Chart 1]\ntheme=colour\ntext-size=11\n[Chart 2]\n", -1, NULL);

  set_house_key(study, "theme", "dark");
  set_house_key(study, "text-size", "8");
  g_assert_cmpint(look_of(study, 0)->theme, ==, PIP_THEME_COLOUR);
  g_assert_cmpfloat(look_of(study, 0)->text_size, ==, 11);
  g_assert_cmpint(look_of(study, 1)->theme, ==, PIP_THEME_DARK);
}

static void test_bad_keys_are_named(void) {
  static const char *const cases[][2] = {
      {"title=A", "[Style] title: This key belongs to one chart"},
      {"margin=3", "[Style] margin: “3” is not a margin"},
      {"lines=wavy", "[Style] lines: “wavy” is not one of"},
      {"sparkle=true", "[Style] sparkle: This key is unknown"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *text = g_strconcat("[Study]\nversion=2\n[Style]\n", cases[i][0], NULL);
    g_autoptr(GError) error = NULL;
    g_assert_null(pip_study_parse(text, -1, &error));
    g_assert_true(g_str_has_prefix(error->message, cases[i][1]));
  }
}

static void test_a_styled_starter_is_still_one(void) {
  g_autoptr(PipStudy) study = pip_study_new_starter();

  set_house_key(study, "theme", "dark");
  g_assert_true(pip_study_is_starter(study));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/house-style/charts-follow", test_charts_follow_but_for_their_own_keys);
  g_test_add_func("/house-style/back-to-default", test_every_key_can_go_back_to_its_default);
  g_test_add_func("/house-style/undo", test_each_edit_is_one_undo_step);
  g_test_add_func("/house-style/one-series", test_choices_for_one_series_stay_with_the_chart);
  g_test_add_func("/house-style/band-removed", test_a_fill_stays_with_its_band);
  g_test_add_func("/house-style/format-1", test_format_1_keeps_what_it_set);
  g_test_add_func("/house-style/bad-keys", test_bad_keys_are_named);
  g_test_add_func("/house-style/starter", test_a_styled_starter_is_still_one);
  return g_test_run();
}
