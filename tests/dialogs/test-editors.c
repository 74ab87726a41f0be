#include <gtksourceview/gtksource.h>

#include "support.h"
#include "ui/dialogs/reference-dialog.h"
#include "ui/editors/formula-entry.h"
#include "ui/editors/program-editor.h"

static gpointer show(GtkWidget *editor, const char *text) {
  gtk_window_present(g_object_new(GTK_TYPE_WINDOW, "child", editor, "default-width", 320,
                                  "default-height", 600, NULL));
  g_object_set(editor, "text", text, NULL);
  return editor;
}

static GtkTextBuffer *get_buffer(gpointer editor) {
  return gtk_text_view_get_buffer(find_widget(editor, GTK_TYPE_TEXT_VIEW));
}

static void assert_marked(gpointer editor, const char *tag_name, const char *expected) {
  GtkTextBuffer *buffer = get_buffer(editor);
  GtkTextTag *tag = gtk_text_tag_table_lookup(gtk_text_buffer_get_tag_table(buffer), tag_name);
  g_autoptr(GString) marked = g_string_new(NULL);
  GtkTextIter iter;

  for (gtk_text_buffer_get_start_iter(buffer, &iter); !gtk_text_iter_is_end(&iter);
       gtk_text_iter_forward_char(&iter)) {
    if (gtk_text_iter_has_tag(&iter, tag))
      g_string_append_unichar(marked, gtk_text_iter_get_char(&iter));
  }
  g_assert_cmpstr(marked->str, ==, expected);
}

static void count_cb(int *count) {
  (*count)++;
}

static void log_text_cb(GString *log, const char *text) {
  g_string_append(log, text);
}

static void test_error_is_marked_after_wide_characters(void) {
  PipFormulaEntry *entry = show(pip_formula_entry_new(), "2 × d6[Würfel] + $");

  assert_marked(entry, "error", "$");
  pip_formula_entry_set_text(entry, "2 × d6");
  assert_marked(entry, "error", "");
  close_everything();
}

static void test_offered_spelling_is_one_change(void) {
  PipFormulaEntry *entry = show(pip_formula_entry_new(), "1 − 4d6r1");
  int n_changes = 0;

  g_signal_connect_swapped(entry, "notify::text", G_CALLBACK(count_cb), &n_changes);
  GtkLabel *offer = find_label(entry, "rr1”");
  g_assert_nonnull(offer);
  click(entry, gtk_label_get_text(offer));
  g_assert_cmpstr(pip_formula_entry_get_text(entry), ==, "1 − 4d6rr1");
  g_assert_cmpint(n_changes, ==, 1);
  g_assert_null(find_label(entry, "Use “"));
  close_everything();
}

static void test_note_leaves_the_formula_readable(void) {
  PipFormulaEntry *entry = show(pip_formula_entry_new(), "5d10>7");
  g_autoptr(PipFormula) formula = pip_formula_parse("5d10>7", NULL);
  g_autofree char *reading = pip_formula_describe(formula, NULL);

  g_assert_nonnull(find_label(entry, reading));
  assert_marked(entry, "error", "");
  click(entry, gtk_label_get_text(find_label(entry, "Use “")));
  g_assert_cmpstr(pip_formula_entry_get_text(entry), ==, "5d10cs>=7");
  close_everything();
}

static void test_unknown_name_is_offered_as_a_knob(void) {
  PipFormulaEntry *entry = show(pip_formula_entry_new(), "d20 + my_bonus");
  g_autoptr(GString) log = g_string_new(NULL);
  g_autoptr(PipBindings) knobs = pip_bindings_new();

  g_signal_connect_swapped(entry, "add-knob", G_CALLBACK(log_text_cb), log);
  click(entry, "Make “my_bonus” a Knob");
  g_assert_cmpstr(log->str, ==, "my_bonus");
  pip_bindings_set(knobs, "MY_BONUS", 2);
  pip_formula_entry_set_knobs(entry, knobs);
  g_assert_null(find_label(entry, "a Knob"));
  close_everything();
}

static void test_evaluation_error_goes_with_its_text(void) {
  PipFormulaEntry *entry = show(pip_formula_entry_new(), "d6 / (d2 - 1)");
  g_autoptr(PipRemark) error = pip_remark_new((PipPlace){5, 13}, "May be <b>0</b> & more");

  pip_formula_entry_set_error(entry, error);
  assert_marked(entry, "error", "(d2 - 1)");
  g_assert_nonnull(find_label(entry, "May be <b>0</b> & more"));
  pip_formula_entry_set_text(entry, "d6");
  g_assert_null(find_label(entry, "May be"));
  close_everything();
}

static void test_pasted_program_is_recognised(void) {
  static const char *const cases[][3] = {
      {"X: 3\noutput Xd6 named \"three\"", "Make It a Script", "script"},
      {"function: f {\n  result: 3\n}\noutput [f]", "Make It a Script", "script"},
      {"output [highest 3 of 4d6] + 1", "Make It a Script", "script"},
      {"4d6kh3! + 1", "Make It a Steps Roll", "steps"},
      {"roll 3d6 as pool\r\nResult best = highest(pool)", "Make It a Steps Roll", "steps"},
      {"roll 3 red as pool\n  outcome \"Hit\" if pool.hit", "Make It a Steps Roll", "steps"},
  };

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    PipFormulaEntry *entry = show(pip_formula_entry_new(), cases[i][0]);
    g_autoptr(GString) log = g_string_new(NULL);

    g_signal_connect_swapped(entry, "make-program", G_CALLBACK(log_text_cb), log);
    click(entry, cases[i][1]);
    g_assert_cmpstr(log->str, ==, cases[i][2]);
    pip_formula_entry_set_text(entry, "result + 2 *");
    g_assert_null(find_label(entry, "Make It"));
    close_everything();
  }
}

static void test_example_is_inserted_as_a_term(void) {
  static const char *const cases[][3] = {
      {"", "d20 + 5 >= 15", "d20 + 5 >= 15"},
      {"2d6", "4d6kh3", "2d6 + 4d6kh3"},
      {"2 * ", "d20 + 5 >= 15", "2 * (d20 + 5 >= 15)"},
  };

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    PipFormulaEntry *entry = show(pip_formula_entry_new(), cases[i][0]);

    gtk_widget_activate_action(GTK_WIDGET(entry), "formula.reference", NULL);
    gtk_widget_activate(
        find_labelled(find_window(PIP_TYPE_REFERENCE_DIALOG), ADW_TYPE_ACTION_ROW, cases[i][1]));
    g_assert_cmpstr(pip_formula_entry_get_text(entry), ==, cases[i][2]);
    close_everything();
  }
}

static void test_script_is_highlighted(void) {
  PipProgramEditor *editor =
      show(pip_program_editor_new(&pip_language_anydice), "\\ a \"note \\ output d6 named \"x\"");
  GtkSourceBuffer *buffer = GTK_SOURCE_BUFFER(get_buffer(editor));
  GtkTextIter start;
  GtkTextIter end;

  gtk_text_buffer_get_bounds(GTK_TEXT_BUFFER(buffer), &start, &end);
  gtk_source_buffer_ensure_highlight(buffer, &start, &end);
  gtk_text_iter_set_offset(&start, 6);
  g_assert_true(gtk_source_buffer_iter_has_context_class(buffer, &start, "comment"));
  gtk_text_iter_set_offset(&start, 14);
  g_assert_false(gtk_source_buffer_iter_has_context_class(buffer, &start, "comment"));
  g_assert_false(gtk_source_buffer_iter_has_context_class(buffer, &start, "string"));
  gtk_text_iter_set_offset(&start, 29);
  g_assert_true(gtk_source_buffer_iter_has_context_class(buffer, &start, "string"));

  adw_style_manager_set_color_scheme(adw_style_manager_get_default(), ADW_COLOR_SCHEME_FORCE_DARK);
  g_assert_cmpstr(gtk_source_style_scheme_get_id(gtk_source_buffer_get_style_scheme(buffer)), ==,
                  "Adwaita-dark");
  adw_style_manager_set_color_scheme(adw_style_manager_get_default(), ADW_COLOR_SCHEME_DEFAULT);
  close_everything();
}

static void test_script_error_leads_to_its_line(void) {
  PipProgramEditor *editor = show(pip_program_editor_new(&pip_language_anydice),
                                  "\\ Würfel \\\r\noutput d6\r\noutput 2 $ 3\r\n");
  GtkTextBuffer *buffer = get_buffer(editor);
  GtkTextIter cursor;

  assert_marked(editor, "error", "$");
  click(editor, "Go to Line 3");
  gtk_text_buffer_get_iter_at_mark(buffer, &cursor, gtk_text_buffer_get_insert(buffer));
  g_assert_cmpuint(gtk_text_iter_get_char(&cursor), ==, '$');
  close_everything();
}

static void test_script_lines_are_corrected_at_once(void) {
  PipProgramEditor *editor =
      show(pip_program_editor_new(&pip_language_anydice), "output d4\nx: 2\n2d6 + x\n");

  click(editor, "Correct Lines 2 to 3");
  g_assert_cmpstr(pip_program_editor_get_text(editor), ==, "output d4\nX: 2\noutput 2d6 + X\n");
  close_everything();
}

static void test_script_warning_is_marked(void) {
  PipProgramEditor *editor =
      show(pip_program_editor_new(&pip_language_anydice), "output [explode d6]");
  g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func((GDestroyNotify)pip_remark_free);

  g_ptr_array_add(warnings, pip_remark_new((PipPlace){7, 19}, "Too deep"));
  pip_program_editor_set_remarks(editor, NULL, warnings);
  assert_marked(editor, "warning", "[explode d6]");
  pip_program_editor_set_text(editor, "output [explode d8]");
  assert_marked(editor, "warning", "");
  close_everything();
}

static void test_script_takes_any_new_text(void) {
  static const char *const texts[] = {"aa", "aaa",    "aäa",  "aöa",  "ö",
                                      "",   "a\r\nb", "a\nb", "a\r\n"};
  PipProgramEditor *editor = show(pip_program_editor_new(&pip_language_anydice), "");

  for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
    pip_program_editor_set_text(editor, texts[i]);
    g_assert_cmpstr(pip_program_editor_get_text(editor), ==, texts[i]);
  }
  close_everything();
}

static void test_large_window_edits_the_same_script(void) {
  PipProgramEditor *editor =
      show(pip_program_editor_new(&pip_language_anydice), "AC: 15\noutput d20 >= AC");
  g_autoptr(GString) log = g_string_new(NULL);
  g_autoptr(PipBindings) knobs = pip_bindings_new();

  g_signal_connect_swapped(editor, "add-knob", G_CALLBACK(log_text_cb), log);
  gtk_widget_activate_action(GTK_WIDGET(editor), "program.enlarge", NULL);
  PipProgramEditor *large = find_widget(find_window(ADW_TYPE_WINDOW), PIP_TYPE_PROGRAM_EDITOR);
  gtk_text_buffer_set_text(get_buffer(large), "AC: 17\noutput d20 >= AC", -1);
  g_assert_cmpstr(pip_program_editor_get_text(editor), ==, "AC: 17\noutput d20 >= AC");

  click(large, "AC");
  g_assert_cmpstr(log->str, ==, "AC");
  pip_bindings_set(knobs, "AC", 17);
  pip_program_editor_set_context(editor, knobs, NULL);
  g_assert_null(find_labelled(large, GTK_TYPE_BUTTON, "AC"));

  gtk_window_destroy(GTK_WINDOW(gtk_widget_get_root(GTK_WIDGET(editor))));
  g_assert_null(find_window(ADW_TYPE_WINDOW));
}

static void test_steps_are_coloured(void) {
  PipProgramEditor *editor = show(pip_program_editor_new(&pip_language_steps),
                                  "# Würfel\r\nroll 3d6 as keep\r\noutcome \"Glück\" if 2 $");
  GtkTextTag *tag =
      gtk_text_tag_table_lookup(gtk_text_buffer_get_tag_table(get_buffer(editor)), "def:type");
  g_autoptr(GdkRGBA) light = NULL;
  g_autoptr(GdkRGBA) dark = NULL;

  assert_marked(editor, "def:comment", "# Würfel");
  assert_marked(editor, "def:type", "3d6");
  assert_marked(editor, "def:string", "\"Glück\"");
  assert_marked(editor, "def:statement", "rollasoutcomeif");
  assert_marked(editor, "error", "$");
  pip_program_editor_set_text(editor, "# Würfel roll 3d6 as keep");
  assert_marked(editor, "def:type", "");

  g_object_get(tag, "foreground-rgba", &light, NULL);
  adw_style_manager_set_color_scheme(adw_style_manager_get_default(), ADW_COLOR_SCHEME_FORCE_DARK);
  g_object_get(tag, "foreground-rgba", &dark, NULL);
  adw_style_manager_set_color_scheme(adw_style_manager_get_default(), ADW_COLOR_SCHEME_DEFAULT);
  g_assert_cmpfloat(dark->green, >, light->green);
  close_everything();
}

static void test_steps_note_offers_its_spelling(void) {
  PipProgramEditor *editor =
      show(pip_program_editor_new(&pip_language_steps), "result hits = 5d10>7");

  click(editor, gtk_label_get_text(find_label(editor, "Use “")));
  g_assert_cmpstr(pip_program_editor_get_text(editor), ==, "result hits = 5d10cs>=7");
  close_everything();
}

static void test_steps_example_gets_its_own_lines(void) {
  PipProgramEditor *editor = show(pip_program_editor_new(&pip_language_steps), "a = 1\nb = 2");

  gtk_widget_activate_action(GTK_WIDGET(editor), "program.reference", NULL);
  gtk_widget_activate(
      find_labelled(find_window(PIP_TYPE_REFERENCE_DIALOG), ADW_TYPE_ACTION_ROW, "Pair dice off"));
  g_assert_true(g_str_has_prefix(pip_program_editor_get_text(editor), "roll 3d6 as ours\n"));
  g_assert_true(g_str_has_suffix(pip_program_editor_get_text(editor), "theirs)\na = 1\nb = 2"));
  close_everything();
}

int main(int argc, char **argv) {
  start_tests(&argc, &argv);
  g_test_add_func("/formula/error-is-marked", test_error_is_marked_after_wide_characters);
  g_test_add_func("/formula/offered-spelling", test_offered_spelling_is_one_change);
  g_test_add_func("/formula/note", test_note_leaves_the_formula_readable);
  g_test_add_func("/formula/unknown-name", test_unknown_name_is_offered_as_a_knob);
  g_test_add_func("/formula/evaluation-error", test_evaluation_error_goes_with_its_text);
  g_test_add_func("/formula/pasted-program", test_pasted_program_is_recognised);
  g_test_add_func("/formula/inserted-example", test_example_is_inserted_as_a_term);
  g_test_add_func("/script/highlighted", test_script_is_highlighted);
  g_test_add_func("/script/error-leads-to-its-line", test_script_error_leads_to_its_line);
  g_test_add_func("/script/lines-are-corrected", test_script_lines_are_corrected_at_once);
  g_test_add_func("/script/warning-is-marked", test_script_warning_is_marked);
  g_test_add_func("/script/takes-any-new-text", test_script_takes_any_new_text);
  g_test_add_func("/script/large-window", test_large_window_edits_the_same_script);
  g_test_add_func("/steps/coloured", test_steps_are_coloured);
  g_test_add_func("/steps/note", test_steps_note_offers_its_spelling);
  g_test_add_func("/steps/inserted-example", test_steps_example_gets_its_own_lines);
  return run_tests();
}
