#include "engine/bindings.h"
#include "engine/error.h"

static void test_copy_keeps_place_and_fixes(void) {
  g_autoptr(GError) error = NULL;
  pip_error_set(&error, PIP_ERROR_SYNTAX, (PipPlace){3, 5}, "wrong");
  pip_error_add_fix(&error, (PipPlace){3, 5}, "ro1");
  pip_error_locate(&error, (PipPlace){0, 9});
  g_autoptr(GError) copy = g_error_copy(error);
  g_autoptr(PipRemark) remark = pip_remark_new_from_error(copy);
  g_assert_cmpint(remark->place.start, ==, 3);
  g_assert_cmpuint(remark->fixes->len, ==, 1);
  g_autofree char *fixed = pip_fix_apply(remark->fixes->pdata[0], "4d6r1 + 2");
  g_assert_cmpstr(fixed, ==, "4d6ro1 + 2");
}

static void test_underline_counts_columns(void) {
  const char *text = "first\r\nä力 x1\r\nlast";
  PipPlace place = {13, 15};
  int line = 0, column = 0;
  pip_place_get_position(place, text, &line, &column);
  g_assert_cmpint(line, ==, 2);
  g_assert_cmpint(column, ==, 4);
  g_autofree char *inside = pip_place_underline(place, text);
  g_assert_cmpstr(inside, ==, "ä力 x1\n    ^^\n");
  g_autofree char *at_end = pip_place_underline((PipPlace){2, 2}, "2d");
  g_assert_cmpstr(at_end, ==, "2d\n  ^\n");
}

static void test_underline_fits_a_terminal(void) {
  g_autofree char *text = g_strnfill(5000, 'x');
  const PipPlace places[] = {{0, 5000}, {2000, 4000}, {4999, 5000}, {5000, 5000}};
  for (gsize i = 0; i < G_N_ELEMENTS(places); i++) {
    g_autofree char *underline = pip_place_underline(places[i], text);
    g_auto(GStrv) lines = g_strsplit(underline, "\n", -1);
    g_assert_cmpint(g_utf8_strlen(lines[0], -1), <=, 76);
    g_assert_cmpuint(strlen(lines[1]), <=, 76);
    g_assert_true(g_str_has_suffix(lines[1], "^"));
  }
  g_autofree char *whole = pip_place_underline((PipPlace){70, 71}, text + 5000 - 74);
  g_assert_null(strstr(whole, "…"));
}

static void test_names_ignore_case_and_composition(void) {
  g_autoptr(PipBindings) bindings = pip_bindings_new();
  pip_bindings_set(bindings, "Stärke", 3);
  g_autoptr(PipBindings) copy = pip_bindings_copy(bindings);
  gint64 value = 0;
  g_assert_true(pip_bindings_lookup(copy, "STA\u0308RKE", &value));
  g_assert_cmpint(value, ==, 3);
  g_assert_false(pip_bindings_lookup(copy, "starke", NULL));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/error/copy-keeps-place-and-fixes", test_copy_keeps_place_and_fixes);
  g_test_add_func("/error/underline-counts-columns", test_underline_counts_columns);
  g_test_add_func("/names/ignore-case-and-composition", test_names_ignore_case_and_composition);
  g_test_add_func("/error/underline-fits-a-terminal", test_underline_fits_a_terminal);
  return g_test_run();
}
