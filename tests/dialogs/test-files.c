#include "study/edit.h"
#include "study/file.h"
#include "support.h"
#include "ui/app/recent-files.h"
#include "ui/app/settings.h"

static void activate(gpointer owner, const char *action) {
  g_action_group_activate_action(owner, action, NULL);
}

static guint count_windows(void) {
  return g_list_length(gtk_application_get_windows(GTK_APPLICATION(get_application())));
}

static void write_study(GFile *file, const char *title) {
  g_autoptr(PipStudy) study = pip_study_new_starter();

  g_object_set(study, "title", title, NULL);
  g_autofree char *text = pip_study_serialize(study);
  write_text(file, text);
}

static void assert_title_on_disk(GFile *file, const char *title) {
  g_autoptr(PipStudy) study = pip_study_load(file, NULL, NULL);

  g_assert_cmpstr(pip_study_get_title(study), ==, title);
}

static PipWindow *open_and_edit(GFile *file) {
  write_study(file, "Old");
  PipWindow *window = pip_application_open_file(get_application(), file, NULL);
  g_assert_cmpstr(gtk_window_get_title(GTK_WINDOW(window)), ==, "Old");
  g_object_set(pip_window_get_study(window), "title", "<b>New & _improved", NULL);
  g_assert_cmpstr(gtk_window_get_title(GTK_WINDOW(window)), ==, "• <b>New & _improved");
  return window;
}

/* File times are coarse, so a change that is to be noticed gets one that clearly differs. */
static void change_on_disk(GFile *file) {
  write_study(file, "Theirs");
  g_assert_true(g_file_set_attribute_uint64(file, G_FILE_ATTRIBUTE_TIME_MODIFIED, 1000000,
                                            G_FILE_QUERY_INFO_NONE, NULL, NULL));
}

static void test_each_study_has_one_window(void) {
  g_autoptr(GFile) first = get_scratch_file("first.pipsmith");
  g_autoptr(GFile) second = get_scratch_file("second.pipsmith");

  write_study(first, "First");
  write_study(second, "Second");
  g_application_activate(G_APPLICATION(get_application()));
  PipWindow *untouched = find_window(PIP_TYPE_WINDOW);
  g_application_open(G_APPLICATION(get_application()), (GFile *[]){first, second, first}, 3, "");
  g_assert_cmpuint(count_windows(), ==, 2);
  g_assert_cmpstr(gtk_window_get_title(GTK_WINDOW(untouched)), ==, "First");
  close_everything();
}

static void test_edited_window_is_not_reused(void) {
  g_autoptr(GFile) file = get_scratch_file("other.pipsmith");

  write_study(file, "Other");
  activate(get_application(), "new");
  PipWindow *edited = find_window(PIP_TYPE_WINDOW);
  g_object_set(pip_window_get_study(edited), "description", "Mine", NULL);
  g_assert_true(pip_application_open_file(get_application(), file, edited) != edited);
  g_assert_cmpstr(pip_study_get_description(pip_window_get_study(edited)), ==, "Mine");
  close_everything();
}

static void test_programs_open_as_scripts(void) {
  static const char *const names[] = {"attack.anydice", "attack.txt"};

  for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
    g_autoptr(GFile) file = get_scratch_file(names[i]);

    write_text(file, "output 3d6");
    PipWindow *window = pip_application_open_file(get_application(), file, NULL);
    g_assert_cmpstr(pip_settings_get_program(pip_roll_get_settings(pip_window_get_roll(window))),
                    ==, "output 3d6");
    g_assert_null(pip_document_get_file(pip_window_get_document(window)));
    close_everything();
  }
}

static void test_steps_file_opens_as_a_roll(void) {
  g_autoptr(GFile) file = get_scratch_file("Duel.STEPS");

  write_text(file, "\xef\xbb\xbfinput hp \"Hit points\" = 9\r\nresult left = hp - d6\r\n");
  PipWindow *window = pip_application_open_file(get_application(), file, NULL);
  WAIT_UNTIL(find_label(window, "Hit points") != NULL);
  g_assert_cmpstr(pip_roll_get_kind(pip_window_get_roll(window))->language, ==, "steps");
  g_assert_null(pip_document_get_file(pip_window_get_document(window)));
  close_everything();
}

static void test_damaged_study_is_explained_and_left_alone(void) {
  g_autoptr(GFile) file = get_scratch_file("<damaged>.pipsmith");

  write_text(file, "[Roll 1\n");
  g_assert_null(pip_application_open_file(get_application(), file, NULL));
  answer("Could Not Open “<damaged>.pipsmith”", "cancel");
  g_autofree char *text = read_text(file);
  g_assert_cmpstr(text, ==, "[Roll 1\n");
  g_assert_null(pip_document_get_file(pip_window_get_document(find_window(PIP_TYPE_WINDOW))));
  close_everything();
}

static void test_closing_asks_about_unsaved_work(void) {
  g_autoptr(GFile) file = get_scratch_file("closing.pipsmith");
  PipWindow *window = open_and_edit(file);

  activate(window, "close");
  activate(get_application(), "quit");
  answer("Save Changes?", "cancel");
  g_assert_null(find_window(ADW_TYPE_MESSAGE_DIALOG));
  g_assert_cmpuint(count_windows(), ==, 1);
  assert_title_on_disk(file, "Old");

  activate(get_application(), "quit");
  answer("Save Changes?", "save");
  g_assert_cmpuint(count_windows(), ==, 0);
  assert_title_on_disk(file, "<b>New & _improved");
}

static void test_discarded_work_does_not_come_back(void) {
  g_autoptr(GFile) file = get_scratch_file("discard.pipsmith");
  PipWindow *window = open_and_edit(file);

  pip_document_flush_draft(pip_window_get_document(window));
  activate(window, "close");
  answer("Save Changes?", "discard");
  g_assert_cmpuint(count_windows(), ==, 0);
  assert_title_on_disk(file, "Old");
  g_autoptr(GPtrArray) drafts = pip_document_recover_drafts(NULL, NULL);
  g_assert_cmpuint(drafts->len, ==, 0);
}

static void test_failed_save_keeps_the_window(void) {
  g_autoptr(GFile) folder = get_scratch_file("folder");
  g_autoptr(GFile) moved = get_scratch_file("moved");
  g_autoptr(GFile) file = g_file_get_child(folder, "study.pipsmith");

  g_assert_true(g_file_make_directory(folder, NULL, NULL));
  PipWindow *window = open_and_edit(file);
  g_assert_true(g_file_move(folder, moved, G_FILE_COPY_NONE, NULL, NULL, NULL, NULL));
  activate(window, "close");
  answer("Save Changes?", "save");
  answer("Could Not Save", "cancel");
  g_assert_true(pip_document_is_modified(pip_window_get_document(window)));

  /* The wish to close ended with the failure. */
  g_assert_true(g_file_move(moved, folder, G_FILE_COPY_NONE, NULL, NULL, NULL, NULL));
  activate(window, "save");
  assert_title_on_disk(file, "<b>New & _improved");
  g_assert_cmpuint(count_windows(), ==, 1);
  close_everything();
}

static void test_change_on_disk_is_not_overwritten_unasked(void) {
  g_autoptr(GFile) file = get_scratch_file("shared.pipsmith");
  PipWindow *window = open_and_edit(file);

  change_on_disk(file);
  activate(window, "save");
  answer("File Changed on Disk", "cancel");
  assert_title_on_disk(file, "Theirs");
  activate(window, "save");
  answer("File Changed on Disk", "overwrite");
  assert_title_on_disk(file, "<b>New & _improved");
  close_everything();
}

static void test_reload_can_be_undone(void) {
  g_autoptr(GFile) file = get_scratch_file("reload.pipsmith");
  PipWindow *window = open_and_edit(file);

  change_on_disk(file);
  g_object_notify(G_OBJECT(window), "is-active");
  click(window, "Reload");
  g_assert_cmpstr(gtk_window_get_title(GTK_WINDOW(window)), ==, "Theirs");
  WAIT_UNTIL(g_action_group_get_action_enabled(G_ACTION_GROUP(window), "undo"));
  activate(window, "undo");
  g_assert_cmpstr(gtk_window_get_title(GTK_WINDOW(window)), ==, "• <b>New & _improved");
  close_everything();
}

static void assert_newest_recent_file(const char *label) {
  g_autofree char *newest = NULL;

  g_menu_model_get_item_attribute(pip_recent_files_get_menu(), 0, "label", "s", &newest);
  g_assert_cmpstr(newest, ==, label);
}

static void test_recent_files(void) {
  g_autoptr(GFile) kept = get_scratch_file("my_study.pipsmith");
  g_autoptr(GFile) gone = get_scratch_file("gone.pipsmith");
  g_autofree char *uri = g_file_get_uri(gone);

  g_settings_reset(pip_settings_get(), "recent-files");
  pip_recent_files_add(kept);
  pip_recent_files_add(gone);
  assert_newest_recent_file("gone.pipsmith");
  pip_recent_files_add(kept);
  assert_newest_recent_file("my__study.pipsmith");
  g_assert_cmpint(g_menu_model_get_n_items(pip_recent_files_get_menu()), ==, 2);

  g_action_group_activate_action(G_ACTION_GROUP(get_application()), "open-recent",
                                 g_variant_new_string(uri));
  answer("Could Not Open “gone.pipsmith”", "cancel");
  g_assert_cmpint(g_menu_model_get_n_items(pip_recent_files_get_menu()), ==, 1);
  close_everything();
}

static void test_window_size_is_remembered(void) {
  GtkWindow *window = GTK_WINDOW(open_formula("d6"));
  int width;
  int height;

  gtk_window_set_default_size(window, 901, 611);
  gtk_window_close(window);
  gtk_window_get_default_size(GTK_WINDOW(open_formula("d6")), &width, &height);
  g_assert_cmpint(width, ==, 901);
  g_assert_cmpint(height, ==, 611);
  close_everything();
}

static void test_every_shortcut_has_its_action(void) {
  PipWindow *window = open_formula("d6");
  g_auto(GStrv) actions =
      gtk_application_list_action_descriptions(GTK_APPLICATION(get_application()));

  g_assert_cmpuint(g_strv_length(actions), >, 20);
  for (char **action = actions; *action != NULL; action++) {
    gpointer owner = g_str_has_prefix(*action, "app.") ? (gpointer)get_application() : window;

    g_test_message("%s", *action);
    g_assert_true(g_action_group_has_action(owner, strchr(*action, '.') + 1));
  }
  activate(window, "show-help-overlay");
  g_assert_nonnull(find_label(find_window(ADW_TYPE_PREFERENCES_WINDOW), "Save as"));
  activate(get_application(), "about");
  g_assert_nonnull(find_window(ADW_TYPE_ABOUT_WINDOW));
  close_everything();
}

static void test_closing_asks_about_a_missing_file(void) {
  g_autoptr(GFile) file = get_scratch_file("missing.pipsmith");

  write_study(file, "Only copy");
  PipWindow *window = pip_application_open_file(get_application(), file, NULL);
  g_assert_true(g_file_delete(file, NULL, NULL));
  activate(window, "close");
  g_assert_cmpstr(gtk_window_get_title(GTK_WINDOW(window)), ==, "• Only copy");
  WAIT_UNTIL(find_label(window, "moved or deleted") != NULL);
  answer("Save Changes?", "save");
  g_assert_cmpuint(count_windows(), ==, 0);
  assert_title_on_disk(file, "Only copy");
}

static void test_link_leads_to_the_open_window(void) {
  g_autoptr(GFile) file = get_scratch_file("linked.pipsmith");
  g_autoptr(GFile) link = get_scratch_file("link.pipsmith");
  PipWindow *window = open_and_edit(file);

  g_assert_true(g_file_make_symbolic_link(link, "linked.pipsmith", NULL, NULL));
  g_assert_true(pip_application_open_file(get_application(), link, NULL) == window);
  close_everything();
}

static void test_slips_are_told(void) {
  g_autoptr(GFile) file = get_scratch_file("slip.pipsmith");

  write_text(file, "[Study]\nversion=2\ntitle=Duel # old\n");
  g_assert_nonnull(pip_application_open_file(get_application(), file, NULL));
  g_assert_nonnull(find_label(find_window(ADW_TYPE_MESSAGE_DIALOG), "[Study] title: “# old”"));
  close_everything();
}

int main(int argc, char **argv) {
  start_tests(&argc, &argv);
  g_test_add_func("/files/each-study-has-one-window", test_each_study_has_one_window);
  g_test_add_func("/files/edited-window-is-not-reused", test_edited_window_is_not_reused);
  g_test_add_func("/files/programs-open-as-scripts", test_programs_open_as_scripts);
  g_test_add_func("/files/damaged-study", test_damaged_study_is_explained_and_left_alone);
  g_test_add_func("/files/closing-asks", test_closing_asks_about_unsaved_work);
  g_test_add_func("/files/discarded-work", test_discarded_work_does_not_come_back);
  g_test_add_func("/files/failed-save", test_failed_save_keeps_the_window);
  g_test_add_func("/files/change-on-disk", test_change_on_disk_is_not_overwritten_unasked);
  g_test_add_func("/files/reload-can-be-undone", test_reload_can_be_undone);
  g_test_add_func("/files/recent", test_recent_files);
  g_test_add_func("/application/window-size", test_window_size_is_remembered);
  g_test_add_func("/application/shortcuts", test_every_shortcut_has_its_action);
  g_test_add_func("/files/steps-file-opens-as-a-roll", test_steps_file_opens_as_a_roll);
  g_test_add_func("/files/missing-file", test_closing_asks_about_a_missing_file);
  g_test_add_func("/files/link", test_link_leads_to_the_open_window);
  g_test_add_func("/files/slips", test_slips_are_told);
  return run_tests();
}
