#include "chart/export/write.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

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
  g_autofree char *name = g_file_get_parse_name(file);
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

/* g_file_replace() would fall back on overwriting in place, which a full disk turns into a loss. */
static gboolean write_path(const char *path, const char *data, gsize length, GError **error) {
  GStatBuf old;
  gboolean exists = g_stat(path, &old) == 0;
  /* A rename would go through even where the file is write-protected. */
  if (exists && g_access(path, W_OK) != 0) {
    int cause = errno;
    g_set_error_literal(error, G_FILE_ERROR, g_file_error_from_errno(cause), g_strerror(cause));
    return FALSE;
  }
  if (exists && !S_ISREG(old.st_mode) && !S_ISDIR(old.st_mode)) {
    g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_NOT_REGULAR_FILE,
                        _("It is not an ordinary file."));
    return FALSE;
  }

  g_autofree char *target = follow_links(path);
  int mode = exists ? (int)(old.st_mode & 0777) : 0666;
  if (!g_file_set_contents_full(target, data, length,
                                G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE, mode,
                                error))
    return FALSE;
  /* Puts back what the umask took. The portal's files have no mode to set. */
  if (exists)
    g_chmod(target, mode);
  return TRUE;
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
