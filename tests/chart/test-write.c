#include <glib/gstdio.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

#include "chart/export/write.h"
#include "samples.h"

#define NOBODY 65534

/* A folder that holds the file "old", and is the working folder until it is left. */
static char *enter_folder(void) {
  char *folder = g_dir_make_tmp("pipsmith-XXXXXX", NULL);
  g_assert_no_errno(g_chdir(folder));
  g_assert_true(g_file_set_contents("old", "old", -1, NULL));
  return folder;
}

static void assert_contents(const char *name, const char *expected) {
  g_autofree char *contents = NULL;
  g_assert_true(g_file_get_contents(name, &contents, NULL, NULL));
  g_assert_cmpstr(contents, ==, expected);
}

/* Fails where anything else was left behind. */
static void leave_folder(const char *folder, const char *contents) {
  assert_contents("old", contents);
  g_assert_no_errno(g_unlink("old"));
  g_assert_no_errno(g_chdir("/"));
  g_assert_no_errno(g_rmdir(folder));
}

static GError *write_text(const char *name, const char *text) {
  g_autoptr(GFile) file = g_file_new_for_path(name);
  g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
  GError *error = NULL;
  gboolean written = pip_write_file(file, bytes, &error);
  g_assert_cmpint(written, ==, error == NULL);
  return error;
}

static void assert_refused(const char *name, GIOErrorEnum code, const char *reason) {
  g_autoptr(GError) error = write_text(name, "more than eight bytes");
  g_assert_error(error, G_IO_ERROR, (int)code);
  g_assert_nonnull(strstr(error->message, name));
  g_assert_nonnull(strstr(error->message, reason));
}

static void test_keeps_links_and_permissions(void) {
  g_autofree char *folder = enter_folder();
  g_assert_no_errno(g_chmod("old", 0660));
  g_assert_no_errno(symlink("old", "link"));
  g_assert_null(write_text("link", "new"));
  GStatBuf status;
  g_assert_no_errno(g_stat("old", &status));
  g_assert_cmpuint(status.st_mode & 0777, ==, 0660);
  g_assert_true(g_file_test("link", G_FILE_TEST_IS_SYMLINK));
  g_assert_no_errno(g_unlink("link"));
  leave_folder(folder, "new");
}

static void test_explains_bad_places(void) {
  g_autofree char *folder = enter_folder();
  assert_refused("missing/chart.png", G_IO_ERROR_NOT_FOUND, "folder does not exist");
  g_assert_no_errno(g_mkdir("chart.png", 0700));
  assert_refused("chart.png", G_IO_ERROR_IS_DIRECTORY, "is a folder");
  g_assert_no_errno(g_rmdir("chart.png"));
  leave_folder(folder, "old");
}

static void test_respects_write_protection(void) {
  /* Root may write anywhere, so it stands down for this test. */
  uid_t user = getuid();
  if (user == 0)
    g_assert_no_errno(setresuid(NOBODY, NOBODY, 0));
  g_autofree char *folder = enter_folder();
  g_assert_no_errno(g_chmod("old", 0444));
  assert_refused("old", G_IO_ERROR_PERMISSION_DENIED, "no permission");
  g_assert_no_errno(g_chmod(".", 0555));
  assert_refused("new", G_IO_ERROR_PERMISSION_DENIED, "no permission");
  g_assert_no_errno(g_chmod(".", 0700));
  leave_folder(folder, "old");
  if (user == 0)
    g_assert_no_errno(setresuid(0, 0, 0));
}

/* A limit on the size of files stands in for a full disk. */
static void test_failure_midway_keeps_the_old_file(void) {
  g_autofree char *folder = enter_folder();
  struct rlimit limit;
  g_assert_no_errno(getrlimit(RLIMIT_FSIZE, &limit));
  g_assert_true(signal(SIGXFSZ, SIG_IGN) != SIG_ERR);
  g_assert_no_errno(setrlimit(RLIMIT_FSIZE, &(struct rlimit){8, limit.rlim_max}));
  g_autoptr(GError) error = write_text("old", "more than eight bytes");
  g_assert_no_errno(setrlimit(RLIMIT_FSIZE, &limit));
  g_assert_nonnull(error);
  g_assert_nonnull(strstr(error->message, "too large"));
  leave_folder(folder, "old");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/chart/write/keeps-links-and-permissions", test_keeps_links_and_permissions);
  g_test_add_func("/chart/write/explains-bad-places", test_explains_bad_places);
  g_test_add_func("/chart/write/respects-write-protection", test_respects_write_protection);
  g_test_add_func("/chart/write/failure-midway-keeps-the-old-file",
                  test_failure_midway_keeps_the_old_file);
  return g_test_run();
}
