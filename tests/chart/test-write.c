#include <glib/gstdio.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/xattr.h>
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

#define ACL "system.posix_acl_access"

/* As the kernel stores it: the owner and user 1234 may read and write, and nobody else. */
static const guint8 acl[] = {2,    0, 0, 0,                      /* version */
                             0x01, 0, 6, 0, 255,  255, 255, 255, /* owner */
                             0x02, 0, 6, 0, 0xd2, 4,   0,   0,   /* user */
                             0x04, 0, 0, 0, 255,  255, 255, 255, /* group */
                             0x10, 0, 6, 0, 255,  255, 255, 255, /* mask */
                             0x20, 0, 0, 0, 255,  255, 255, 255};

static void assert_attribute(const char *name, const void *expected, gsize length) {
  char value[100];
  gssize found = getxattr("old", name, value, sizeof value);
  g_assert_cmpint(found, ==, (gssize)length);
  g_assert_cmpmem(value, found, expected, length);
}

static GStatBuf stat_old(void) {
  GStatBuf status;
  g_assert_no_errno(g_stat("old", &status));
  return status;
}

static void test_keeps_owner_and_attributes(void) {
  g_autofree char *folder = enter_folder();
  if (setxattr("old", ACL, acl, sizeof acl, 0) != 0 ||
      setxattr("old", "user.note", "a\0\\x\xff", 5, 0) != 0) {
    g_test_skip("The disk has no extended attributes");
    leave_folder(folder, "old");
    return;
  }
  if (getuid() == 0)
    g_assert_no_errno(chown("old", 12, 13));
  g_assert_no_errno(link("old", "other name"));
  GStatBuf before = stat_old();

  g_assert_null(write_text("old", "new"));
  g_assert_cmpuint(stat_old().st_uid, ==, before.st_uid);
  g_assert_cmpuint(stat_old().st_gid, ==, before.st_gid);
  g_assert_cmpuint(stat_old().st_mode, ==, before.st_mode);
  assert_attribute(ACL, acl, sizeof acl);
  assert_attribute("user.note", "a\0\\x\xff", 5);
  assert_contents("other name", "old");
  g_assert_no_errno(g_unlink("other name"));

  /* Nor does it gain the ACL that its folder gives to new files. */
  g_assert_no_errno(removexattr("old", ACL));
  g_assert_no_errno(setxattr(".", "system.posix_acl_default", acl, sizeof acl, 0));
  g_assert_null(write_text("old", "newer"));
  g_assert_cmpint(getxattr("old", ACL, NULL, 0), ==, -1);
  leave_folder(folder, "newer");
}

static void test_another_users_file_stays_theirs(void) {
  if (getuid() != 0) {
    g_test_skip("Only root can make another user’s file");
    return;
  }
  g_autofree char *folder = enter_folder();
  g_assert_no_errno(g_chmod(".", 0777));
  g_assert_no_errno(g_chmod("old", 0666));
  g_assert_no_errno(setresuid(NOBODY, NOBODY, 0));
  g_assert_null(write_text("old", "much longer"));
  assert_contents("old", "much longer");
  g_assert_null(write_text("old", "short"));
  g_assert_no_errno(setresuid(0, 0, 0));
  g_assert_cmpuint(stat_old().st_uid, ==, 0);
  leave_folder(folder, "short");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/chart/write/keeps-links-and-permissions", test_keeps_links_and_permissions);
  g_test_add_func("/chart/write/explains-bad-places", test_explains_bad_places);
  g_test_add_func("/chart/write/respects-write-protection", test_respects_write_protection);
  g_test_add_func("/chart/write/failure-midway-keeps-the-old-file",
                  test_failure_midway_keeps_the_old_file);
  g_test_add_func("/chart/write/keeps-owner-and-attributes", test_keeps_owner_and_attributes);
  g_test_add_func("/chart/write/another-users-file", test_another_users_file_stays_theirs);
  return g_test_run();
}
