#include "study/edit-roster.h"
#include "study/history.h"
#include "study/merge.h"
#include "support.h"

#define FOES                                                                                       \
  "[Knob foe]\nvalues=1..3\nvalue=2\nvalue-names=Rat;Ogre;Troll;\nroster=true\n"                   \
  "column-toughness=2, 5, 6\ncolumn-save=7, 4, 3\n"
#define USES                                                                                       \
  "[Roll 1]\nmechanic=formula\nformula=10 * toughness + save\n"                                    \
  "[Roll 2]\ninput-n=toughness\nsteps=\n| input n = 1\n| result r = n + save\n"                    \
  "[Chart 1]\nmeasure=chance\nthreshold=save\npins=foe=3\n"

static void assert_roster(PipKnob *knob, const char *expected) {
  const PipRoster *roster = pip_knob_get_roster(knob);
  g_autoptr(GString) text = g_string_new(pip_knob_get_title(knob));

  for (guint column = 0; column < roster->columns->len; column++)
    g_string_append_printf(text, " %s", (char *)roster->columns->pdata[column]);
  g_assert_cmpuint(pip_knob_get_n_values(knob), ==, roster->rows->len);
  for (guint row = 0; row < roster->rows->len; row++) {
    g_string_append_printf(text, "|%s", pip_knob_get_value_name(knob, row + 1));
    for (guint column = 0; column < roster->columns->len; column++)
      g_string_append_printf(text, " %d", (int)pip_roster_get_numbers(roster, row)[column]);
  }
  g_assert_cmpstr(text->str, ==, expected);
  assert_survives_saving(pip_part_get_study(knob));
}

static void assert_refused(gboolean done, GError **error, const char *words) {
  g_assert_false(done);
  if (!strstr((*error)->message, words))
    g_error("“%s” is not in: %s", words, (*error)->message);
  g_clear_error(error);
}

static void test_slider_and_pins_stay_with_their_rows(void) {
  g_autoptr(PipStudy) study = parse_groups(FOES USES);
  PipKnob *knob = pip_study_get_knob(study, 0);
  PipChart *chart = pip_study_get_chart(study, 0);
  gint64 pin = 0;

  pip_roster_swap_rows(knob, 1);
  g_assert_true(pip_roster_remove_row(knob, 0, NULL));
  g_assert_true(pip_roster_name_row(knob, 2, "Imp", NULL));
  assert_roster(knob, "foe toughness save|Troll 6 3|Ogre 5 4|Imp 5 4");
  assert_mean(pip_study_get_roll(study, 0), 0, 54);
  assert_mean(pip_study_get_roll(study, 1), 0, 9);
  g_assert_true(pip_chart_get_pin(chart, "foe", &pin));
  g_assert_cmpint(pin, ==, 1);
  g_assert_true(pip_roster_remove_row(knob, 0, NULL));
  g_assert_false(pip_chart_get_pin(chart, "foe", NULL));
}

static void test_tables_stay_with_their_rows(void) {
  g_autoptr(PipStudy) study =
      parse_groups(FOES "[Roll 1]\nmechanic=pool\ntarget=by foe: 1=2, 2=4, 3=6\n");
  g_autoptr(PipHistory) history = pip_history_new(study);
  PipKnob *knob = pip_study_get_knob(study, 0);
  PipRoll *roll = pip_study_get_roll(study, 0);
  g_autofree char *notice = NULL;

  pip_roster_swap_rows(knob, 1);
  g_assert_cmpstr(field_of(roll, "target", 0), ==, "by foe: 1=2, 2=6, 3=4");
  assert_mean(roll, 0, 1.5);
  g_assert_true(pip_roster_remove_row(knob, 0, NULL));
  g_assert_cmpstr(field_of(roll, "target", 0), ==, "by foe: 1=6, 2=4");
  g_assert_true(pip_roster_paste(knob, "Ogre\nImp\nTroll", FALSE, &notice, NULL));
  g_assert_cmpstr(field_of(roll, "target", 0), ==, "by foe: 1=4, 2=4, 3=6");
  for (int i = 0; i < 3; i++)
    pip_history_undo(history);
  g_assert_cmpstr(field_of(roll, "target", 0), ==, "by foe: 1=2, 2=4, 3=6");
  g_assert_false(pip_history_can_undo(history));
}

static void test_columns_are_renamed_and_removed(void) {
  g_autoptr(PipStudy) study = parse_groups(FOES USES);
  g_autoptr(PipStudy) before = pip_study_copy(study);
  g_autoptr(PipHistory) history = pip_history_new(study);
  PipKnob *knob = pip_study_get_knob(study, 0);
  PipRoll *formula = pip_study_get_roll(study, 0);

  g_assert_true(pip_roster_rename_column(knob, 1, "Armour save", NULL));
  g_assert_cmpstr(field_of(formula, "formula", 0), ==, "10 * toughness + Armour_save");
  g_assert_cmpstr(pip_chart_get_spec(pip_study_get_chart(study, 0))->threshold, ==, "Armour_save");
  pip_roster_remove_column(knob, 0);
  assert_roster(knob, "foe Armour_save|Rat 7|Ogre 4|Troll 3");
  g_assert_cmpstr(field_of(formula, "formula", 0), ==, "10 * 5 + Armour_save");
  pip_study_remove_knob(study, knob);
  assert_mean(formula, 0, 54);
  assert_mean(pip_study_get_roll(study, 1), 0, 9);
  for (int i = 0; i < 3; i++)
    pip_history_undo(history);
  g_assert_true(pip_study_equal(study, before));
}

static void test_names_stay_apart(void) {
  g_autoptr(PipStudy) study = parse_groups(FOES "[Knob level]\nvalues=1..3\n" USES);
  PipKnob *knob = pip_study_get_knob(study, 0);
  g_autoptr(GError) error = NULL;
  g_auto(GStrv) offers = pip_study_list_knob_offers(study, pip_study_get_roll(study, 0));

  g_assert_null(offers[0]);
  assert_refused(pip_study_add_knob(study, "SAVE", NULL, &error) != NULL, &error, "column");
  assert_refused(pip_roster_add_column(knob, "Level", 0, &error), &error, "knob");
  assert_refused(pip_roster_rename_column(knob, 0, "save", &error), &error, "column");
  assert_refused(pip_roster_rename_column(knob, 1, "n", &error), &error, "something else");
  assert_refused(pip_roster_name_row(knob, 0, "ogre", &error), &error, "already a row");
  assert_refused(pip_knob_set_values(knob, "1..9", &error), &error, "roster");
  assert_roster(knob, "foe toughness save|Rat 2 7|Ogre 5 4|Troll 6 3");
}

static void test_fields_alike_follow_a_new_column(void) {
  g_autoptr(PipStudy) study = pip_study_new_starter();
  PipChart *chart = pip_study_get_chart(study, 0);
  PipRoll *roll = pip_study_get_roll(study, 0);
  PipRoll *other = pip_study_duplicate_roll(study, chart, roll);
  PipKnob *knob =
      pip_study_make_column(study, chart, roll, slot_of(roll, "target", 0), NULL, TRUE, NULL);

  pip_study_make_column(study, chart, roll, slot_of(roll, "dice", 0), knob, FALSE, NULL);
  pip_roster_set_title(knob, "Big foe");
  assert_roster(knob, "Big foe Target Dice|Case 1 5 3|Case 2 5 3");
  g_assert_cmpstr(pip_chart_get_spec(chart)->x_knob, ==, "big_foe");
  g_assert_cmpint(pip_chart_get_spec(chart)->style, ==, PIP_CHART_BARS);
  g_assert_cmpstr(field_of(other, "target", 0), ==, "Target");
  g_assert_cmpstr(field_of(other, "dice", 0), ==, "3");
  g_assert_cmpstr(field_of(pip_study_add_roll(study, chart, &pip_mechanic_pool), "target", 0), ==,
                  "Target");
  pip_study_stop_varying(study, roll, slot_of(roll, "target", 0), TRUE);
  g_assert_cmpstr(field_of(other, "target", 0), ==, "5");
  g_assert_cmpuint(pip_study_get_n_knobs(study), ==, 1);
}

static void test_pasting(void) {
  static const struct {
    const char *text;
    gboolean append;
    const char *expected, *notice;
  } cases[] = {
      {"\ufeffUnit\tSave\tToughness\tMove\r\nGuard\t5+\t3\t6\"\r\n\"Ogre, big\"\t4+\t5\t−1\r\n",
       FALSE, "Unit Save Toughness Move|Guard 5 3 6|Ogre, big 4 5 -1"},
      {"Imp,1,2\nOrc,3,4", FALSE, "foe toughness save|Imp 1 2|Orc 3 4"},
      {"1\t2\t3", FALSE, "foe toughness save column_3|foe 1 1 2 3"},
      {"Imp\nOrc", FALSE, "foe toughness save|Imp 2 7|Orc 5 4"},
      {"Troll\nImp\nRat", FALSE, "foe toughness save|Troll 6 3|Imp 5 4|Rat 2 7"},
      {"Level 1\nLevel 2", FALSE, "foe toughness save|Level 1 2 7|Level 2 5 4"},
      {"Unit name Save Toughness\nBig ogre 4+ 5\nMark 2 3+ 9", FALSE,
       "Unit name Save Toughness|Big ogre 4 5|Mark 2 3 9"},
      {"Save Toughness\nImp 4+ 5", FALSE, "foe Save Toughness|Imp 4 5"},
      {"Imp 1 2\nOrc 3 4", FALSE, "foe toughness save|Imp 1 2|Orc 3 4"},
      {"| Foe | Toughness | Save |\n|---|---|---|\n| Imp | 1 | 2+ |", FALSE,
       "Foe Toughness Save|Imp 1 2"},
      {"Imp\t1\t2", TRUE, "foe toughness save|Rat 2 7|Ogre 5 4|Troll 6 3|Imp 1 2"},
      {"\tsave\tToughness\nImp\t1\t2", TRUE,
       "foe toughness save|Rat 2 7|Ogre 5 4|Troll 6 3|Imp 2 1"},
      {"Name\tT\tSave\nImp\t1\t2", FALSE, "Name T Save|Imp 1 2", "“toughness” is gone"},
      {"Foe;Toughness;Save;Damage\nImp;1;2;D6", FALSE, "Foe Toughness Save|Imp 1 2",
       "“Damage” was left out"},
      {"Foe\tT\tSave\nImp\t1\t2\nOrc\t2\t", FALSE, NULL, "row 3: Save: Every cell"},
      {"Imp\t1\nOrc\t1.5", FALSE, NULL, "“1.5”"},
      {"Imp\t1\nimp\t2", FALSE, NULL, "already a row"},
      {"Foe\tT\tt\nImp\t1\t2", FALSE, NULL, "Two columns"},
      {"Imp\t1", TRUE, NULL, "same columns"},
      {"", FALSE, NULL, "no rows"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(PipStudy) study = parse_groups(FOES USES);
    g_autoptr(PipStudy) before = pip_study_copy(study);
    g_autoptr(PipHistory) history = pip_history_new(study);
    g_autoptr(GError) error = NULL;
    g_autofree char *notice = NULL;
    gboolean done = pip_roster_paste(pip_study_get_knob(study, 0), cases[i].text, cases[i].append,
                                     &notice, &error);
    if (cases[i].expected) {
      g_assert_no_error(error);
      assert_roster(pip_study_get_knob(study, 0), cases[i].expected);
      g_assert_true(notice && cases[i].notice ? strstr(notice, cases[i].notice) != NULL
                                              : notice == cases[i].notice);
      pip_history_undo(history);
    } else {
      assert_refused(done, &error, cases[i].notice);
    }
    g_assert_true(pip_study_equal(study, before));
  }
}

static void test_limits(void) {
  g_autoptr(PipStudy) study = parse_groups(FOES);
  PipKnob *knob = pip_study_get_knob(study, 0);
  g_autoptr(GString) rows = g_string_new(NULL);
  g_autoptr(GError) error = NULL;
  g_autofree char *notice = NULL;

  for (int row = 0; row < PIP_MAX_ROSTER_ROWS; row++)
    for (int column = 0; column < PIP_MAX_ROSTER_COLUMNS; column++)
      g_string_append(rows, column + 1 < PIP_MAX_ROSTER_COLUMNS ? "1\t" : "1\n");
  g_assert_true(pip_roster_paste(knob, rows->str, FALSE, &notice, NULL));
  assert_refused(pip_roster_add_row(knob, &error), &error, "at most");
  assert_refused(pip_roster_add_column(knob, "more", 0, &error), &error, "at most");
  assert_refused(pip_roster_paste(knob, g_string_prepend(rows, "1\t")->str, FALSE, &notice, &error),
                 &error, "at most");
  pip_roster_remove_column(knob, 0);
  assert_survives_saving(study);
}

static void test_merged_columns_stay_apart(void) {
  g_autoptr(PipStudy) study = parse_groups(FOES USES);
  g_autoptr(PipStudy) other = parse_groups(FOES USES);
  PipChart *chart = pip_study_get_chart(study, 0);

  pip_roster_set_number(pip_study_get_knob(other, 0), 1, 0, 9);
  assert_mean(pip_study_merge(study, other, &chart), 0, 94);
  assert_mean(pip_study_get_roll(study, 0), 0, 54);
  assert_survives_saving(study);
}

static void test_faulty_files(void) {
  static const char *const cases[][2] = {
      {"values=1..2\nroster=true\ncolumn-a=1", "one number for each row"},
      {"values=2..3\nroster=true", "from 1"},
      {"values=1..2\nroster=true\ncolumn-FOE=1, 2", "already a knob"},
      {"values=1..2\nroster=true\ncolumn-a=1, 2\n[Knob A]\nvalues=1", "already has a column"},
      {"values=1..2\ncolumn-a=1, 2", "column-a"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *text = g_strconcat("[Study]\nversion=2\n[Knob foe]\n", cases[i][0], NULL);
    g_autoptr(GError) error = NULL;
    assert_refused(pip_study_parse(text, -1, &error) != NULL, &error, cases[i][1]);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/roster/slider-and-pins-stay-with-their-rows",
                  test_slider_and_pins_stay_with_their_rows);
  g_test_add_func("/roster/tables-stay-with-their-rows", test_tables_stay_with_their_rows);
  g_test_add_func("/roster/columns-are-renamed-and-removed", test_columns_are_renamed_and_removed);
  g_test_add_func("/roster/names-stay-apart", test_names_stay_apart);
  g_test_add_func("/roster/fields-alike-follow-a-new-column",
                  test_fields_alike_follow_a_new_column);
  g_test_add_func("/roster/pasting", test_pasting);
  g_test_add_func("/roster/limits", test_limits);
  g_test_add_func("/roster/merged-columns-stay-apart", test_merged_columns_stay_apart);
  g_test_add_func("/roster/faulty-files", test_faulty_files);
  return g_test_run();
}
