#include "base/pasted-rows.h"

static void assert_rows(const char *text, const char *separators, const char *expected) {
  g_autoptr(GPtrArray) rows = pip_split_pasted_rows(text, separators);
  g_autoptr(GString) found = g_string_new(NULL);
  for (guint i = 0; i < rows->len; i++) {
    g_autofree char *row = g_strjoinv("|", rows->pdata[i]);
    g_string_append_printf(found, "[%s]", row);
  }
  g_assert_cmpstr(found->str, ==, expected);
}

static void test_tabs_and_lines(void) {
  assert_rows("", ";,", "");
  assert_rows("\ufeffa\tb, c\r\n\r\n\t\r\n\t2\rlast\t", ";,", "[a|b, c][|2][last|]");
  assert_rows("\u00a02–4\u00a0 Wolves \u202f\n", "", "[2–4 Wolves]");
  assert_rows("a\xff\tb", "", "[a\ufffd|b]");
}

static void test_quotes(void) {
  assert_rows("\"two\r\nlines\"\t\"a \"\"b\"\"\"\t\"\"\n1", "", "[two lines|a \"b\"|][1]");
  assert_rows("\"Big\" ogre\t12\"\n\"open\t3", "", "[\"Big\" ogre|12\"][\"open|3]");
  assert_rows("\"Ogre, big\" , 5\nRat,1", ";,", "[Ogre, big|5][Rat|1]");
}

static void test_other_separators(void) {
  assert_rows("a;1,5\nb;2,5", ";,", "[a|1,5][b|2,5]");
  assert_rows("1 Wolves, hungry\n2 Bandits", ";,", "[1 Wolves, hungry][2 Bandits]");
  assert_rows("| Foe | T |\n|:--|--:|\n| Ogre, big | 5 |\n|| - |", "|;,",
              "[Foe|T|][Ogre, big|5|][|-|]");
  assert_rows("a,1\nb,2", "", "[a,1][b,2]");
}

static void test_cells_and_width(void) {
  g_autoptr(GPtrArray) rows = pip_split_pasted_rows("a\n\tb\t\t", "");
  g_assert_cmpuint(pip_pasted_width(rows), ==, 2);
  g_assert_cmpstr(pip_pasted_cell(rows, 1, 1), ==, "b");
  g_assert_cmpstr(pip_pasted_cell(rows, 0, 5), ==, "");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/pasted-rows/tabs-and-lines", test_tabs_and_lines);
  g_test_add_func("/pasted-rows/quotes", test_quotes);
  g_test_add_func("/pasted-rows/other-separators", test_other_separators);
  g_test_add_func("/pasted-rows/cells-and-width", test_cells_and_width);
  return g_test_run();
}
