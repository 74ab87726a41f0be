/* Files as a Flatpak gets them, from ordinary folders that are laid out like the portal's. */

#include <glib/gstdio.h>
#include <sys/xattr.h>

#include "base/portal.h"
#include "chart/export/write.h"
#include "support.h"
#include "ui/app/recent-files.h"
#include "ui/app/settings.h"

#define HOST_PATH "/home/ann/Würfel/duel.pipsmith"

/* The host path is NULL for a portal that does not tell it. NULL where the disk cannot hold one. */
static GFile *grant(const char *id, const char *host_path) {
  g_autofree char *folder = g_build_filename(g_get_user_runtime_dir(), "doc", id, NULL);
  g_autoptr(GFile) file = g_file_new_build_filename(folder, "duel.pipsmith", NULL);

  g_assert_no_errno(g_mkdir_with_parents(folder, 0700));
  write_text(file, "[Study]\nversion=2\n");
  g_assert_true(g_file_set_attribute_uint64(file, G_FILE_ATTRIBUTE_TIME_MODIFIED, 1000000,
                                            G_FILE_QUERY_INFO_NONE, NULL, NULL));
  if (!host_path || setxattr(g_file_peek_path(file), "user.document-portal.host-path", host_path,
                             strlen(host_path), 0) == 0)
    return g_steal_pointer(&file);
  g_test_skip("The disk has no extended attributes");
  return NULL;
}

static void expire(GFile *file) {
  g_autoptr(GFile) folder = g_file_get_parent(file);

  g_assert_true(g_file_delete(file, NULL, NULL));
  g_assert_true(g_file_delete(folder, NULL, NULL));
}

static int count_recent_files(void) {
  /* As at the next start. */
  g_signal_emit_by_name(pip_settings_get(), "changed::recent-files", "recent-files");
  return g_menu_model_get_n_items(pip_recent_files_get_menu());
}

static void test_two_ids_are_one_study(void) {
  g_autoptr(GFile) first = grant("a1", HOST_PATH);
  g_autoptr(GFile) second = grant("a2", HOST_PATH);
  g_autoptr(GFile) namesake = grant("a3", "/home/ann/duel.pipsmith");
  if (!first)
    return;

  g_settings_reset(pip_settings_get(), "recent-files");
  PipWindow *window = pip_application_open_file(get_application(), first, NULL);
  g_assert_true(pip_application_open_file(get_application(), second, NULL) == window);
  g_assert_true(pip_application_open_file(get_application(), namesake, NULL) != window);
  close_everything();

  pip_recent_files_add(second);
  g_assert_cmpint(count_recent_files(), ==, 2);
  expire(second);
  g_assert_cmpint(count_recent_files(), ==, 2);
  expire(namesake);
  g_assert_cmpint(count_recent_files(), ==, 1);
}

static PipWindow *recover_after_logout(GFile *file) {
  PipDocument *lost = pip_document_open(file, NULL);

  pip_document_start_drafts(lost, NULL);
  g_object_set(pip_document_get_study(lost), "description", "Mine", NULL);
  pip_document_flush_draft(lost);
  g_object_unref(lost);
  expire(file);
  g_application_activate(G_APPLICATION(get_application()));
  return find_window(PIP_TYPE_WINDOW);
}

static void test_expired_draft_goes_to_save_as(void) {
#ifdef __SANITIZE_ADDRESS__
  g_test_skip("GTK's own file chooser leaks when it is closed");
  return;
#endif
  g_autoptr(GFile) file = grant("b1", NULL);
  PipWindow *window = recover_after_logout(file);

  g_assert_null(find_label(window, "moved or deleted"));
  g_action_group_activate_action(G_ACTION_GROUP(window), "save", NULL);
  GtkFileChooser *chooser = g_object_get_data(G_OBJECT(window), "pip-file-chooser");
  g_assert_nonnull(chooser);
  g_autofree char *name = gtk_file_chooser_get_current_name(chooser);
  g_assert_cmpstr(name, ==, "duel.pipsmith");
  g_assert_null(find_window(ADW_TYPE_MESSAGE_DIALOG));
  gtk_native_dialog_hide(GTK_NATIVE_DIALOG(chooser));
  close_everything();
}

static void test_logout_leaves_no_needless_draft(void) {
  g_autoptr(GFile) file = grant("b2", NULL);
  g_autoptr(PipDocument) document = pip_document_open(file, NULL);

  expire(file);
  pip_document_check_presence(document);
  g_assert_false(pip_document_is_modified(document));
}

static void test_expired_draft_takes_the_new_id(void) {
  g_autoptr(GFile) old = grant("c1", HOST_PATH);
  g_autoptr(GFile) renewed = grant("c2", HOST_PATH);
  if (!old)
    return;

  PipWindow *window = recover_after_logout(old);
  g_assert_true(pip_application_open_file(get_application(), renewed, NULL) == window);
  g_action_group_activate_action(G_ACTION_GROUP(window), "save", NULL);
  g_autofree char *text = read_text(renewed);
  g_assert_nonnull(strstr(text, "description=Mine"));
  close_everything();
}

static void test_messages_have_no_portal_path(void) {
  g_autoptr(GFile) told = grant("d1", HOST_PATH);
  g_autoptr(GFile) bare = grant("d2", NULL);
  g_autoptr(GFile) newer = g_file_new_for_path("/run/flatpak/doc/none/duel.pipsmith");
  g_autoptr(GBytes) nothing = g_bytes_new(NULL, 0);
  g_autoptr(GError) writing = NULL;
  g_autoptr(GError) reading = NULL;
  if (!told)
    return;

  g_autofree char *shown = pip_file_query_shown_path(told);
  g_assert_cmpstr(shown, ==, HOST_PATH);
  g_assert_true(pip_file_has_expired(newer));
  g_assert_false(pip_write_file(newer, nothing, &writing));
  g_assert_true(g_str_has_prefix(writing->message, "Could not write “duel.pipsmith”."));
  g_assert_true(g_file_delete(bare, NULL, NULL));
  g_assert_false(pip_file_has_expired(bare));
  g_assert_null(pip_document_open(bare, &reading));
  g_assert_null(strchr(reading->message, '/'));
}

static void test_choosers_start_beside_the_file(void) {
  g_autoptr(GFile) told = grant("e1", HOST_PATH);
  g_autoptr(GFile) bare = grant("e2", NULL);
  if (!told)
    return;

  g_autoptr(GFile) host_folder = pip_file_query_folder(told, FALSE);
  g_autoptr(GFile) portal_folder = pip_file_query_folder(bare, TRUE);
  g_assert_cmpstr(g_file_peek_path(host_folder), ==, "/home/ann/Würfel");
  g_assert_true(g_file_has_parent(bare, portal_folder));
  g_assert_null(pip_file_query_folder(bare, FALSE));
}

static void test_unreadable_drop_suggests_open(void) {
  g_autoptr(GFile) file = get_scratch_file("outside.pipsmith");

  g_assert_null(pip_application_open_file(get_application(), file, NULL));
  g_assert_nonnull(find_label(find_window(ADW_TYPE_MESSAGE_DIALOG), "Choose it with Open"));
  close_everything();
}

int main(int argc, char **argv) {
  g_autofree char *runtime = g_dir_make_tmp("pipsmith-portal-XXXXXX", NULL);

  g_setenv("XDG_RUNTIME_DIR", runtime, TRUE);
  g_setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", TRUE);
  g_setenv("FLATPAK_ID", "io.github.pipsmith.Pipsmith", TRUE);
  start_tests(&argc, &argv);
  g_test_add_func("/portal/two-ids-are-one-study", test_two_ids_are_one_study);
  g_test_add_func("/portal/expired-draft-goes-to-save-as", test_expired_draft_goes_to_save_as);
  g_test_add_func("/portal/expired-draft-takes-the-new-id", test_expired_draft_takes_the_new_id);
  g_test_add_func("/portal/no-needless-draft", test_logout_leaves_no_needless_draft);
  g_test_add_func("/portal/messages", test_messages_have_no_portal_path);
  g_test_add_func("/portal/choosers", test_choosers_start_beside_the_file);
  g_test_add_func("/portal/unreadable-drop", test_unreadable_drop_suggests_open);
  int status = run_tests();
  remove_folder(runtime);
  return status;
}
