#include "steps/table/face-table.h"

static PipFaceTable *parse(const char *text, gboolean is_deck) {
  g_autoptr(GError) error = NULL;
  PipFaceTable *table = pip_face_table_parse(text, is_deck, &error);
  g_assert_no_error(error);
  return table;
}

static void assert_text(char *text, const char *expected) {
  g_assert_cmpstr(text, ==, expected);
  g_free(text);
}

static void assert_written(const PipFaceTable *table, const char *expected) {
  g_autoptr(PipFaceTable) again = parse(expected, table->is_deck);
  assert_text(pip_face_table_write(table), expected);
  g_assert_cmpuint(again->rows->len, ==, table->rows->len);
  g_assert_cmpuint(again->symbols->len, ==, table->symbols->len);
  g_assert_true(!again->rest == !table->rest);
}

static void assert_refused(gboolean done, GError **error, const char *words) {
  g_assert_false(done);
  g_assert_nonnull(strstr((*error)->message, words));
  g_clear_error(error);
}

static void test_text_comes_back(void) {
  static const char *const texts[] = {
      "3 x hit, crit, 2 x 2 hit + eye, 2 x blank",
      "4 x 1..13 + hearts, -1, 0, 0 x -3..-2 + Épée",
      "((a + 1) * (b - 2)) x hit, (n) x face, (let r = n in r + r) x blank",
      "(lands) x land, (40 - lands) x spell",
      "1 x 2 x + 3 y, x, 1 x 2 x1",
      "hit, blank + 0 spare",
  };
  for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
    g_autoptr(PipFaceTable) table = parse(texts[i], FALSE);
    assert_written(table, texts[i]);
  }
}

static void test_making_a_die(void) {
  g_autoptr(PipFaceTable) die = parse("3 x hit, 3 x blank", FALSE);
  g_assert_true(pip_face_table_rename_symbol(die, 0, " sword ", NULL));
  g_assert_true(pip_face_table_set_count(die, die->rows->pdata[0], "2", NULL));
  g_assert_cmpint(pip_face_table_add_symbol(die, "Critical hit!", NULL), ==, 1);
  assert_written(die, "2 x sword, 3 x blank + 0 Critical_hit");
  pip_face_table_add_row(die, NULL)->amounts[1] = 1;
  assert_text(pip_face_table_summarize(die), "6 faces: 2 × sword, 3 × blank, Critical_hit");
  g_assert_true(pip_face_table_set_number(die, die->rows->pdata[1], "−2 – 1", NULL));
  pip_face_table_remove_symbol(die, 0);
  assert_written(die, "2 x blank, 3 x -2..1, Critical_hit");
  assert_text(pip_face_table_write_total(die), "15");
  for (int i = 0; i < 3; i++)
    pip_face_table_remove_row(die, 0);
  assert_written(die, "blank + 0 Critical_hit");
}

static void test_the_rest(void) {
  g_autoptr(PipFaceTable) deck = parse("4 x key, 36 x blank", TRUE);
  pip_face_table_vary_count(deck, deck->rows->pdata[0], "keys");
  assert_written(deck, "(keys) x key, (40 - keys) x blank");
  assert_text(pip_face_table_summarize(deck), "40 cards: keys × key, the rest blank");
  PipFaceRow *row = pip_face_table_add_row(deck, NULL);
  g_assert_true(pip_face_table_set_number(deck, row, "1..3", NULL));
  g_assert_true(pip_face_table_set_total(deck, "size + 1", NULL));
  assert_written(deck, "(keys) x key, ((size + 1) - keys - 3) x blank, 1..3");
  g_assert_true(pip_face_table_set_count(deck, row, "(n + 1)", NULL));
  assert_written(deck, "(keys) x key, ((size + 1) - keys - (n + 1) * 3) x blank, (n + 1) x 1..3");

  g_autoptr(PipFaceTable) bag = parse("2 x red, 3 x blue", TRUE);
  g_assert_true(pip_face_table_set_total(bag, "9", NULL));
  assert_written(bag, "2 x red, 3 x blue, (9 - 5) x blank");
  g_assert_true(pip_face_table_set_count(bag, bag->rows->pdata[0], "The rest", NULL));
  assert_written(bag, "(9 - 7) x red, 3 x blue, 4 x blank");

  g_autoptr(PipFaceTable) other = parse("(a) x key, (2 > 1 - a) x blank", TRUE);
  g_assert_null(other->rest);
}

static void test_bad_cells(void) {
  g_autoptr(PipFaceTable) die = parse("hit, eye", FALSE);
  g_autoptr(GError) error = NULL;
  PipFaceRow *row = die->rows->pdata[0];
  assert_refused(pip_face_table_rename_symbol(die, 0, "EYE", &error), &error, "already a symbol");
  assert_refused(pip_face_table_rename_symbol(die, 0, "⚔", &error), &error, "with a letter");
  assert_refused(pip_face_table_rename_symbol(die, 0, "Blank", &error), &error, "no symbol");
  assert_refused(pip_face_table_rename_symbol(die, 0, "d6", &error), &error, "like a die");
  assert_refused(pip_face_table_set_count(die, row, "-1", &error), &error, "below 0");
  assert_refused(pip_face_table_set_count(die, row, "d6", &error), &error, "dice");
  assert_refused(pip_face_table_set_count(die, row, "1.5", &error), &error, "whole");
  assert_refused(pip_face_table_set_number(die, row, "6..1", &error), &error, "lower");
  assert_refused(pip_face_amount_parse("-2", &row->amounts[0], &error), &error, "how many");
  assert_written(die, "hit, eye");
}

static void assert_pasted(const char *before, gboolean is_deck, const char *text,
                          const char *expected) {
  g_autoptr(PipFaceTable) old = parse(before, is_deck);
  g_autoptr(GError) error = NULL;
  g_autoptr(PipFaceTable) table = pip_face_table_paste(old, text, FALSE, &error);
  if (*expected == '!')
    assert_refused(table != NULL, &error, expected + 1);
  else if (error)
    g_assert_no_error(error);
  else
    assert_written(table, expected);
}

static void test_pasting(void) {
  static const char *const cases[][2] = {
      {"Count\tSword\tShield\r\n2\t1\t\r\n1\t\tx\r\n3\t\t\r\nTotal\t2\t1\r\n",
       "2 x Sword, Shield, 3 x blank"},
      {"Face\tHit\tCritical hit\n1\t\t\n2\t0\t0\n3\t1\t\n4\t2\t1",
       "2 x blank, Hit, 2 Hit + Critical_hit"},
      {"Card;Copies;Attack\nBig axe;4;3\nDud;2;0", "4 x 3 Attack, 2 x blank"},
      {"Suit\tRank\tQty\nhearts\t1-13\t2", "2 x 1..13 + hearts"},
      {"Face\tCount\n1\t1\n2\t1\n3\t4", "1, 2, 4 x 3"},
      {"2, sword\n1, Épée\n3, blank", "2 x sword, Épée, 3 x blank"},
      {"sword\t2\n2 swords\t1", "2 x sword, 2 sword"},
      {"1\tblank\n2\t\n3\thit\n4\thit and surge", "2 x blank, hit, hit + surge"},
      {"2 swords\nSword\nsword + shield\n–\nBlank", "2 Sword, Sword, Sword + shield, 2 x blank"},
      {"2 swords\n1 shield\n3 blanks", "2 x swords, shield, 3 x blank"},
      {"3 x hit, 2 hit + eye, 2× blank", "3 x hit, 2 hit + eye, 2 x blank"},
      {"1-3 Blank\n4–5 Hit\n6 Crit", "3 x blank, 2 x Hit, Crit"},
      {"1\tA\n2-3\tB\n4-6\tC\n7..10\t2 C", "A, 2 x B, 3 x C, 4 x 2 C"},
      {"1-4\t0\n5-6\t1", "4 x 0, 2 x 1"},
      {"1: Blank\n2: Hit\n3: 2 Hits", "blank, Hit, 2 Hit"},
      {"1..4 + spark, 5..6 + eye", "1..4 + spark, 5..6 + eye"},
      {"| Count | Face |\n|---|---|\n| 2 | Sword |\n| 4 | Blank |", "2 x Sword, 4 x blank"},
      {"−1\n0\n+1\n+1", "-1, 0, 2 x 1"},
      {"3\t1\n2\t5", "3 x 1, 2 x 5"},
      {"1\t2\t3\n4\t5\t6", "!heading"},
      {"Count\tHit\n1\t1\n1\t2\n1\t1,5", "!row 4"},
      {"⚔\n⚔⚔", "!with a letter"},
      {" \n", "!no rows"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
    assert_pasted("3 x hit, 3 x blank", FALSE, cases[i][0], cases[i][1]);
  assert_pasted("a + b", FALSE, "2\t1\t0\n1\t1\t2", "2 x a, a + 2 b");
  assert_pasted("a + b", FALSE, "1\t0\n1\t2", "!heading");
  assert_pasted("key", TRUE, "4 Fire bolt\n20 Mountain", "4 x Fire_bolt, 20 x Mountain");
  assert_pasted("key", TRUE, "Deck\n4 Fire bolt\n20 Mountain", "4 x Fire_bolt, 20 x Mountain");
  assert_pasted("key", TRUE, "Fire bolt x4\nMountain (20)", "4 x Fire_bolt, 20 x Mountain");
}

static void test_appending_and_limits(void) {
  g_autoptr(PipFaceTable) old = parse("4 x key, (40 - 4) x blank", TRUE);
  g_autoptr(PipFaceTable) more = pip_face_table_paste(old, "2\tKey + trap", TRUE, NULL);
  assert_written(more, "4 x key, (40 - 6) x blank, 2 x key + trap");

  g_autoptr(GString) numbers = g_string_new("0");
  for (int i = 1; i < PIP_MAX_FACE_ROWS; i++)
    g_string_append_printf(numbers, ", %d", i);
  assert_pasted("hit", FALSE, numbers->str, numbers->str);
  g_string_append(numbers, ", -1");
  assert_pasted("hit", FALSE, numbers->str, "!at most 300 rows");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/face-table/text-comes-back", test_text_comes_back);
  g_test_add_func("/face-table/making-a-die", test_making_a_die);
  g_test_add_func("/face-table/the-rest", test_the_rest);
  g_test_add_func("/face-table/bad-cells", test_bad_cells);
  g_test_add_func("/face-table/pasting", test_pasting);
  g_test_add_func("/face-table/appending-and-limits", test_appending_and_limits);
  return g_test_run();
}
