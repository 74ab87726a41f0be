/* Studies that were written by hand: their comments, and their slips. */

#include "study/file-kind.h"
#include "support.h"

#define HEADER "[Study]\nversion=2\n"

static const char commented[] = "# About the whole file\n"
                                "\n"
                                "[Study]\n"
                                "version=2\n"
                                "# on the title\n"
                                "title=Duel\n"
                                "\n"
                                "# on the knob\n"
                                "[Knob level]  # beside it\n"
                                "values=1..3\n"
                                "# on the value\n"
                                "#\n"
                                "\n"
                                "# and more\n"
                                "value=2\n"
                                "#value=3\n"
                                "\n"
                                "# on the roll\n"
                                "[Roll 1]\n"
                                "colour=0\n"
                                "# on the steps\n"
                                "steps=\n"
                                "| # their own\n"
                                "|   result d6 + level\n"
                                "\n"
                                "# on the first chart\n"
                                "[Chart 1]\n"
                                "measure=average\n"
                                "style=lines\n"
                                "\n"
                                "# on the second chart\n"
                                "[Chart 2]\n"
                                "measure=at-least\n"
                                "style=bars\n"
                                "# on the marks\n"
                                "crossovers=true\n"
                                "\n"
                                "# The end\n";

static GFile *write_file(const char *name, const char *text) {
  GFile *file = g_file_new_build_filename(get_scratch(), name, NULL);

  g_assert_true(g_file_set_contents(g_file_peek_path(file), text, -1, NULL));
  return file;
}

static PipDocument *open_text(const char *text) {
  g_autoptr(GFile) file = write_file("a.pipsmith", text);
  g_autoptr(GError) error = NULL;
  PipDocument *document = pip_document_open(file, &error);

  g_assert_no_error(error);
  return document;
}

/* Also checks that the file has the same study, and that it is saved again unchanged. */
static char *save(PipDocument *document) {
  GFile *file = pip_document_get_file(document);
  char *text = NULL;
  g_autofree char *again = NULL;
  g_auto(PipFileExtras) extras = {0};

  g_assert_true(pip_document_save(document, NULL));
  g_assert_true(g_file_get_contents(g_file_peek_path(file), &text, NULL, NULL));
  g_autoptr(PipStudy) study = pip_study_load(file, &extras, NULL);
  g_assert_true(pip_study_equal(study, pip_document_get_study(document)));
  again = pip_comments_write(extras.comments, study);
  g_assert_cmpstr(again, ==, text);
  return text;
}

static void assert_has(const char *text, const char *part) {
  if (!strstr(text, part))
    g_error("“%s” is not in:\n%s", part, text);
}

static void assert_saves(PipDocument *document, const char *part) {
  g_autofree char *text = save(document);
  assert_has(text, part);
}

static void test_unedited_file_stays_as_it_is(void) {
  static const char *const line_ends[] = {"\n", "\r\n", "\r"};

  for (gsize i = 0; i < G_N_ELEMENTS(line_ends); i++) {
    g_auto(GStrv) lines = g_strsplit(commented, "\n", -1);
    g_autofree char *written = g_strjoinv(line_ends[i], lines);
    g_autoptr(PipDocument) document = open_text(written);
    g_autofree char *text = save(document);
    g_assert_cmpstr(text, ==, commented);
  }
}

static void test_comments_follow_edits(void) {
  g_autoptr(PipDocument) document = open_text(commented);
  PipStudy *study = pip_document_get_study(document);
  PipChart *second = pip_study_get_chart(study, 1);

  g_assert_true(pip_study_rename_knob(study, pip_study_get_knob(study, 0), "rank", NULL));
  assert_saves(document, "# on the knob\n[Knob rank]  # beside it\n");
  pip_knob_set_value(pip_study_get_knob(study, 0), 1);
  assert_saves(document, "# and more\nvalue=1\n#value=3\n\n# on the roll\n");
  pip_study_move(study, second, 0);
  assert_saves(document, "# on the second chart\n[Chart 1]\nmeasure=at-least\n");
  assert_saves(document, "# on the first chart\n[Chart 2]\nmeasure=average\n");

  g_object_set(second, "crossovers", FALSE, NULL);
  assert_saves(document, "style=bars\n# on the marks\n\n# on the first chart\n");
  pip_history_undo(pip_document_get_history(document));
  assert_saves(document, "# on the marks\ncrossovers=true\n");

  pip_study_remove_chart(study, second);
  g_autofree char *without = save(document);
  g_assert_null(strstr(without, "second chart"));
  pip_history_undo(pip_document_get_history(document));
  assert_saves(document, "# on the second chart\n[Chart 1]\n");
}

static void test_comments_follow_their_attack(void) {
  g_autoptr(PipDocument) document =
      open_text(HEADER "[Roll 1]\nmechanic=attack\n\n# axe\n[Roll 1 Attack 1]\nsides=12\n\n"
                       "# dagger\n[Roll 1 Attack 2]\n# small\nsides=4\n");

  pip_roll_remove_entry(pip_study_get_roll(pip_document_get_study(document), 0), 0);
  g_autofree char *text = save(document);
  assert_has(text, "# dagger\n[Roll 1 Attack 1]\n");
  assert_has(text, "# small\nsides=4\n");
  g_assert_null(strstr(text, "axe"));

  PipStudy *study = pip_document_get_study(document);
  pip_study_set_mechanic(study, NULL, pip_study_get_roll(study, 0), &pip_mechanic_check);
  assert_saves(document, "# dagger\n# small\n\n[Chart 1]");
}

static void test_comments_keep_their_defaults(void) {
  g_autoptr(PipDocument) document =
      open_text(HEADER "[Roll 1]\nmechanic=pool\n# try true\nexplode=false\n\n"
                       "# for print\n[Sheet]\n# upright\nlandscape=false\n");
  PipStudy *study = pip_document_get_study(document);

  assert_saves(document, "# try true\nexplode=false\n");
  assert_saves(document, "# for print\n[Sheet]\n# upright\nlandscape=false\n");
  pip_study_set_mechanic(study, NULL, pip_study_get_roll(study, 0), &pip_mechanic_check);
  g_autofree char *text = save(document);
  assert_has(text, "# try true\n");
  g_assert_null(strstr(text, "explode"));
}

/* A comment above every line of the studies that use every key. */
static void test_no_comment_is_lost(void) {
  static const char *const names[] = {"format-1.pipsmith", "format-2.pipsmith"};

  for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
    g_autofree char *path = g_test_build_filename(G_TEST_DIST, "study", names[i], NULL);
    g_autofree char *fixture = NULL;
    g_assert_true(g_file_get_contents(path, &fixture, NULL, NULL));
    g_auto(GStrv) lines = g_strsplit(fixture, "\n", -1);
    g_autoptr(GString) written = g_string_new(NULL);
    for (guint n = 0; lines[n]; n++)
      g_string_append_printf(written, "# <%u>\n%s\n", n, lines[n]);

    g_autoptr(PipDocument) document = open_text(written->str);
    g_autofree char *text = save(document);
    for (guint n = 0; lines[n]; n++) {
      g_autofree char *comment = g_strdup_printf("# <%u>\n", n);
      assert_has(text, comment);
    }
  }
}

static void test_drafts_and_reloads_have_comments(void) {
  g_autofree char *folder = g_build_filename(get_scratch(), "drafts", NULL);
  PipDocument *lost = open_text(commented);

  pip_document_start_drafts(lost, folder);
  g_object_set(pip_document_get_study(lost), "title", "Edited", NULL);
  pip_document_flush_draft(lost);
  g_object_unref(lost);
  g_autoptr(GPtrArray) recovered = pip_document_recover_drafts(folder, NULL);
  g_autoptr(GString) expected = g_string_new(commented);
  g_string_replace(expected, "Duel", "Edited", 1);
  g_autofree char *text = save(recovered->pdata[0]);
  g_assert_cmpstr(text, ==, expected->str);

  g_autoptr(GFile) file = write_file("a.pipsmith", "# Theirs\n" HEADER);
  g_assert_true(pip_document_reload(recovered->pdata[0], NULL));
  assert_saves(recovered->pdata[0], "# Theirs\n[Study]\n");
}

static void test_case_and_spacing_make_no_difference(void) {
  g_autoptr(PipStudy) clean = parse_groups(
      "[Knob Foe]\nvalues=1..2\nroster=true\ncolumn-AC=1, 2\n[Roll 1]\nmechanic=attack\n"
      "[Roll 1 Attack 1]\nsides=4\n[Chart 1]\nmeasure=average\nx-knob=Foe");
  g_autoptr(PipStudy) loose = pip_study_parse(
      "[study]\nVersion=2\n[KNOB  Foe ]\nvalues=1..2\nroster=true\nColumn-AC=1, 2\n[roll1]\n"
      "mechanic=attack\n[ roll 1 attack 1 ]\nSIDES = 4\n[chart 1]\nmeasure=average\nX-Knob=Foe",
      -1, NULL);

  g_assert_true(pip_study_equal(loose, clean));
}

static void test_slips_are_named(void) {
  static const char *const cases[][2] = {
      {"[Knob a]\nvalues=1..3\nvalue=1  # checked", "“# checked” was read as a part of the value"},
      {"[Knob a]\nvalues=1..3 ; levels", "“; levels” was read as a part of the value"},
      {"[chart 1]\nmeasure=average // new", "“// new” was read as a part of the value"},
      {"[Knob a]\nvalues=1..3\nvalue=\"1\"", "without quotation marks"},
      {"[Sheet]\ncolumns='2'", "without quotation marks"},
      {"; old=1", "In the line “; old=1”, a comment must start with #"},
      {"// old", "a comment must start with #"},
      {"[Chart 1] ; old", "a comment must start with #"},
      {"[Knob a]\nvalues=1..3\nvalue=1;checked", "“;checked” was read as a part of the value"},
      {"[Knob a]\nvalues=1..3# levels", "“# levels” was read as a part of the value"},
      {"[Chart 1]\nannotations=down 1\n| down 2", "The line “| down 2” starts with a bar"},
      {"title: Duel", "The line “title: Duel” is neither"},
  };

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *text = g_strconcat(HEADER, cases[i][0], NULL);
    g_autoptr(GError) error = NULL;
    g_assert_null(pip_study_parse(text, -1, &error));
    assert_has(error->message, cases[i][1]);
  }
}

static void test_slips_that_can_be_read_get_a_note(void) {
  static const char *const cases[][2] = {
      {"mechanic=pool\nname=Sword # old", "[Roll 1] name: “# old” was read as a part"},
      {"mechanic=pool\ndice=3 ; was 2", "[Roll 1] dice: “; was 2” was read as a part"},
      {"mechanic=pool\ndice=\"3\"", "[Roll 1] dice: Write the value without quotation marks."},
      {"mechanic=pool\nname=\"Sting\" ; Goblin #2\n[Chart 1]\ncolours=#aa0000, #00bb00", NULL},
      {"script=X: {1, 2} output #X", NULL},
  };

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *text = g_strconcat(HEADER "[Roll 1]\n", cases[i][0], NULL);
    g_autoptr(PipDocument) document = open_text(text);
    g_autofree char *notes = pip_document_describe_slips(document);
    if (cases[i][1])
      assert_has(notes, cases[i][1]);
    else
      g_assert_null(notes);
  }
}

static void test_own_files_get_no_note(void) {
  g_autoptr(PipDocument) document = open_text(HEADER);

  g_object_set(pip_document_get_study(document), "title", "The # of hits\t# and # misses", NULL);
  assert_saves(document, "title=The\\s# of");
  g_assert_true(pip_document_reload(document, NULL));
  g_assert_null(pip_document_describe_slips(document));
}

static void test_txt_ending_is_seen_through(void) {
  static const struct {
    const char *name;
    const char *text;
    const PipMechanic *language;
    const char *stem;
  } cases[] = {
      {"duel.pipsmith.txt", HEADER, NULL, "duel"},
      {"duel.PIPSMITH.TXT", "damaged", NULL, "duel"},
      {"duel (1).txt", "# mine\r\n\r\n" HEADER, NULL, "duel (1)"},
      {"duel.steps.txt", "result d6", &pip_mechanic_steps, "duel"},
      {"duel.anydice.txt", "output d6", &pip_mechanic_script, "duel"},
      {"duel v1.2.txt", "output [highest 1 of 2d6]", &pip_mechanic_script, "duel v1.2"},
  };

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(GFile) file = write_file(cases[i].name, cases[i].text);
    g_autofree char *stem = pip_file_name_get_stem(g_file_peek_path(file));
    g_assert_true(pip_file_query_language(file) == cases[i].language);
    g_assert_cmpstr(stem, ==, cases[i].stem);
  }

  g_autoptr(GFile) file = write_file("duel.pipsmith.txt", HEADER);
  g_autoptr(PipDocument) document = pip_document_open(file, NULL);
  g_autofree char *name = pip_document_suggest_file_name(document);
  g_assert_true(g_file_equal(pip_document_get_file(document), file));
  g_assert_cmpstr(name, ==, "duel.pipsmith");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  add_test_with_scratch("/comments/unedited-file-stays", test_unedited_file_stays_as_it_is);
  add_test_with_scratch("/comments/follow-edits", test_comments_follow_edits);
  add_test_with_scratch("/comments/follow-their-attack", test_comments_follow_their_attack);
  add_test_with_scratch("/comments/keep-their-defaults", test_comments_keep_their_defaults);
  add_test_with_scratch("/comments/none-is-lost", test_no_comment_is_lost);
  add_test_with_scratch("/comments/drafts-and-reloads", test_drafts_and_reloads_have_comments);
  g_test_add_func("/slips/case-and-spacing", test_case_and_spacing_make_no_difference);
  g_test_add_func("/slips/are-named", test_slips_are_named);
  add_test_with_scratch("/slips/get-a-note", test_slips_that_can_be_read_get_a_note);
  add_test_with_scratch("/slips/own-files-get-no-note", test_own_files_get_no_note);
  add_test_with_scratch("/slips/txt-ending", test_txt_ending_is_seen_through);
  return g_test_run();
}
