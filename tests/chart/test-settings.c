#include <locale.h>

#include "chart/export/export.h"
#include "samples.h"

static const char *const every_setting[][2] = {
    {"theme", "parchment"},
    {"font", "Noto Serif"},
    {"text-size", "8.5"},
    {"transparent", "true"},
    {"colours", "#102030;;#ffeedd"},
    {"lines", "auto;dashed;a\\;b=c=dotted;"},
    {"markers", "open-square;none;"},
    {"fills", "Axe=crossed;"},
    {"gridlines", "false"},
    {"stripes", "false"},
    {"margin", "2.5mm"},
    {"live-text", "true"},
    {"title", ""},
    {"subtitle", "b"},
    {"caption", "<c>\n"},
    {"x-title", "d"},
    {"y-title", "e"},
    {"x-min", "-9223372036854775808"},
    {"x-max", "0"},
    {"y-min", "0"},
    {"y-max", "0.1"},
    {"log-scale", "true"},
    {"value-labels", "true"},
    {"legend", "line-ends"},
    {"hidden-series", "a\\;b;c\\\\;;"},
    {"decimals", "0"},
    {"percent-sign", "false"},
    {"chances", "one-in"},
    {"shading", "true"},
    {"annotations", "callout roll-2 at dice=4: Even\nacross 50%"},
};

static void test_look_round_trip(void) {
  g_assert_nonnull(setlocale(LC_NUMERIC, "de_DE.UTF-8"));
  g_assert_cmpuint(g_strv_length((char **)pip_look_keys()), ==, G_N_ELEMENTS(every_setting));
  g_autoptr(PipLook) plain = pip_look_new();
  for (gsize i = 0; i < G_N_ELEMENTS(every_setting); i++) {
    const char *key = every_setting[i][0];
    assert_taken(pip_look_get(plain, key), NULL);
    g_autoptr(PipLook) look = make_look(key, every_setting[i][1], NULL);
    g_autoptr(PipLook) copy = pip_look_copy(look);
    assert_taken(pip_look_get(copy, key), every_setting[i][1]);
    g_assert_false(pip_look_equal(copy, plain));
    g_assert_true(pip_look_set(copy, key, NULL, NULL));
    g_assert_true(pip_look_equal(copy, plain));
  }
  g_assert_nonnull(setlocale(LC_NUMERIC, "C"));
}

static void test_look_as_people_type_it(void) {
  g_autoptr(PipLook) look = make_look("theme", "Grayscale ", "text-size", "8,5 pt", "y-max", "50%",
                                      "hidden-series", "a\\;b;c", NULL);
  g_assert_cmpint(look->theme, ==, PIP_THEME_GREYSCALE);
  g_assert_cmpfloat(look->text_size, ==, 8.5);
  g_assert_cmpfloat(look->y_max, ==, 0.5);
  g_assert_true(pip_look_is_hidden(look, "a;b"));
  pip_look_set_hidden(look, "a;b", FALSE);
  assert_taken(pip_look_get(look, "hidden-series"), "c;");
}

static void test_bad_look_changes_nothing(void) {
  static const char *const bad[][2] = {
      {"theme", "sepia"},       {"text-size", "6.9"},
      {"text-size", "201"},     {"colours", "#102030;red"},
      {"x-min", "1.5"},         {"y-min", "nan"},
      {"y-max", "1x"},          {"log-scale", "maybe"},
      {"legend", "left"},       {"margin", "2"},
      {"margin", "-1mm"},       {"margin", "101mm"},
      {"lines", "dashed;wavy"}, {"fills", "a=b"},
      {"sparkle", "true"},      {"decimals", "7"},
      {"chances", "odds"},      {"percent-sign", "%"},
  };
  g_autoptr(PipLook) plain = pip_look_new();
  for (gsize i = 0; i < G_N_ELEMENTS(bad); i++) {
    g_autoptr(PipLook) look = pip_look_new();
    g_autoptr(GError) error = NULL;
    g_assert_false(pip_look_set(look, bad[i][0], bad[i][1], &error));
    g_assert_error(error, PIP_CHART_ERROR, PIP_CHART_ERROR_BAD_VALUE);
    g_assert_true(pip_look_equal(look, plain));
  }
}

static void test_lengths(void) {
  static const char *const good[][2] = {
      {"85mm", "85mm"}, {" 8,5 CM ", "85mm"}, {"3.5in", "3.5in"}, {"1200 px", "1200px"}};
  static const char *const bad[] = {"", "85", "mm", "0mm", "-3in", "infmm", "3pt", "1,200px"};
  PipLength length;
  for (gsize i = 0; i < G_N_ELEMENTS(good); i++) {
    g_assert_true(pip_length_parse(good[i][0], &length, NULL));
    assert_taken(pip_length_to_string(length), good[i][1]);
  }
  for (gsize i = 0; i < G_N_ELEMENTS(bad); i++)
    g_assert_false(pip_length_parse(bad[i], &length, NULL));
  g_assert_cmpfloat(pip_length_convert((PipLength){85, PIP_UNIT_MM}, PIP_UNIT_PIXEL, 300).value, ==,
                    1004);
}

static void test_pages(void) {
  for (PipPreset preset = 0; preset < PIP_N_PRESETS; preset++) {
    PipPage page = PIP_PAGE_DEFAULT;
    PipPage read = PIP_PAGE_DEFAULT;
    pip_page_apply_preset(&page, preset);
    page.dpi = 600;
    for (const char *const *key = pip_page_keys(); *key; key++) {
      g_autofree char *text = pip_page_get(&page, *key);
      g_assert_true(pip_page_set(&read, *key, text, NULL));
    }
    g_assert_true(pip_page_equal(&page, &read));
    g_assert_cmpint(pip_page_find_preset(&read), ==, preset);
  }
  PipPage page = PIP_PAGE_DEFAULT;
  g_assert_true(pip_page_set(&page, "dpi", "10", NULL) && pip_page_set(&page, "dpi", "4800", NULL));
  g_assert_false(pip_page_set(&page, "dpi", "9", NULL) || pip_page_set(&page, "dpi", "4801", NULL));
  g_assert_false(pip_page_set(&page, "width", "auto", NULL));
}

static void test_file_names(void) {
  PipFormat format = PIP_FORMAT_PNG;
  g_assert_true(pip_format_from_file_name("a.b/Odds.PDF", &format, NULL));
  g_assert_cmpint(format, ==, PIP_FORMAT_PDF);
  g_assert_false(pip_format_from_file_name("a.png/odds", &format, NULL));
  assert_taken(pip_export_suggest_name(2, "../Über: 5+ / hits?", PIP_FORMAT_SVG),
               "02-über-5-hits.svg");
  assert_taken(pip_export_suggest_name(1, NULL, PIP_FORMAT_CSV), "01.csv");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/chart/settings/look-round-trip", test_look_round_trip);
  g_test_add_func("/chart/settings/look-as-people-type-it", test_look_as_people_type_it);
  g_test_add_func("/chart/settings/bad-look-changes-nothing", test_bad_look_changes_nothing);
  g_test_add_func("/chart/settings/lengths", test_lengths);
  g_test_add_func("/chart/settings/pages", test_pages);
  g_test_add_func("/chart/settings/file-names", test_file_names);
  return g_test_run();
}
