#include "chart/export/write.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <unistd.h>

#include "base/portal.h"
#include "chart/export/access.h"

#define MOST_LINKS 40

static const struct {
  GFileError cause;
  GIOErrorEnum code;
  const char *reason;
} explanations[] = {
    {G_FILE_ERROR_NOENT, G_IO_ERROR_NOT_FOUND, N_("Its folder does not exist.")},
    {G_FILE_ERROR_NOTDIR, G_IO_ERROR_NOT_DIRECTORY, N_("Its folder does not exist.")},
    {G_FILE_ERROR_ISDIR, G_IO_ERROR_IS_DIRECTORY, N_("It is a folder.")},
    {G_FILE_ERROR_ACCES, G_IO_ERROR_PERMISSION_DENIED,
     N_("You have no permission to write there.")},
    {G_FILE_ERROR_PERM, G_IO_ERROR_PERMISSION_DENIED, N_("You have no permission to write there.")},
    {G_FILE_ERROR_ROFS, G_IO_ERROR_READ_ONLY, N_("The disk is read-only.")},
    {G_FILE_ERROR_NOSPC, G_IO_ERROR_NO_SPACE, N_("The disk is full.")},
    {G_FILE_ERROR_NAMETOOLONG, G_IO_ERROR_FILENAME_TOO_LONG, N_("Its name is too long.")},
};

static void explain(GFile *file, const GError *cause, GError **error) {
  int code = cause->domain == G_IO_ERROR ? cause->code : G_IO_ERROR_FAILED;
  const char *reason = cause->message;
  for (gsize i = 0; i < G_N_ELEMENTS(explanations); i++) {
    if (g_error_matches(cause, G_FILE_ERROR, explanations[i].cause) ||
        g_error_matches(cause, G_IO_ERROR, explanations[i].code)) {
      code = explanations[i].code;
      reason = _(explanations[i].reason);
    }
  }
  g_autofree char *name = pip_file_query_shown_path(file);
  /* Translators: the second %s is a sentence that gives the reason. */
  g_set_error(error, G_IO_ERROR, code, _("Could not write “%s”. %s"), name, reason);
}

static char *follow_links(const char *path) {
  char *current = g_strdup(path);
  for (int i = 0; i < MOST_LINKS; i++) {
    g_autofree char *target = g_file_read_link(current, NULL);
    if (!target)
      break;
    g_autofree char *folder = g_path_get_dirname(current);
    g_free(current);
    current =
        g_path_is_absolute(target) ? g_strdup(target) : g_build_filename(folder, target, NULL);
  }
  return current;
}

/* The functions that return an int give 0 or the errno. */

static int write_range(int descriptor, const char *data, gsize start, gsize end) {
  while (start < end) {
    gssize written = pwrite(descriptor, data + start, end - start, (off_t)start);
    if (written < 0 && errno != EINTR)
      return errno;
    start += MAX(written, 0);
  }
  return g_fsync(descriptor) == 0 || errno == EINVAL ? 0 : errno;
}

/* What makes the file longer goes first, so that a full disk stops it before a byte has changed. */
static int overwrite(const char *path, const char *data, gsize length) {
  GStatBuf old;
  int descriptor = g_stat(path, &old) == 0 ? g_open(path, O_WRONLY | O_CLOEXEC, 0) : -1;
  if (descriptor < 0)
    return errno;

  gsize common = MIN((gsize)old.st_size, length);
  int cause = write_range(descriptor, data, common, length);
  if (cause == 0)
    cause = write_range(descriptor, data, 0, common);
  if (ftruncate(descriptor, cause == 0 ? (off_t)length : old.st_size) != 0 && cause == 0)
    cause = errno;
  close(descriptor);
  return cause;
}

static void sync_folder(const char *folder) {
  int descriptor = g_open(folder, O_RDONLY | O_CLOEXEC, 0);

  if (descriptor >= 0) {
    g_fsync(descriptor);
    close(descriptor);
  }
}

/* A new file takes the place of the old. Where it cannot be given the same access, as with another
 * user's file, it only shows that there is room, and the old one is overwritten. g_file_replace()
 * would do that without such care, which a full disk turns into a loss. */
static int replace(const char *path, gboolean exists, const char *data, gsize length) {
  g_autofree char *folder = g_path_get_dirname(path);
  g_autofree char *fresh = g_build_filename(folder, ".pipsmith-XXXXXX", NULL);
  int descriptor = g_mkstemp_full(fresh, O_WRONLY | O_CLOEXEC, exists ? 0600 : 0666);
  if (descriptor < 0)
    return errno;

  int cause = write_range(descriptor, data, 0, length);
  close(descriptor);
  if (cause == 0 && (!exists || pip_copy_access(path, fresh))) {
    if (g_rename(fresh, path) == 0) {
      sync_folder(folder);
      return 0;
    }
    cause = errno;
  }
  g_unlink(fresh);
  return cause == 0 ? overwrite(path, data, length) : cause;
}

static gboolean write_path(const char *path, const char *data, gsize length, GError **error) {
  GStatBuf old;
  gboolean exists = g_stat(path, &old) == 0;
  if (exists && !S_ISREG(old.st_mode) && !S_ISDIR(old.st_mode)) {
    g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_NOT_REGULAR_FILE,
                        _("It is not an ordinary file."));
    return FALSE;
  }

  g_autofree char *target = follow_links(path);
  int cause = 0;
  if (exists && S_ISDIR(old.st_mode))
    cause = EISDIR;
  /* A rename would go through even where the file is write-protected. */
  else if (exists && g_access(path, W_OK) != 0)
    cause = errno;
  else
    cause = replace(target, exists, data, length);
  if (cause != 0)
    g_set_error_literal(error, G_FILE_ERROR, g_file_error_from_errno(cause), g_strerror(cause));
  return cause == 0;
}

gboolean pip_write_file(GFile *file, GBytes *contents, GError **error) {
  gsize length = 0;
  const char *data = g_bytes_get_data(contents, &length);
  data = data ? data : "";
  g_autoptr(GError) cause = NULL;
  if (g_file_is_native(file) ? write_path(g_file_peek_path(file), data, length, &cause)
                             : g_file_replace_contents(file, data, length, NULL, FALSE,
                                                       G_FILE_CREATE_NONE, NULL, NULL, &cause))
    return TRUE;
  explain(file, cause, error);
  return FALSE;
}
