#include "chart/export/access.h"

#include <glib/gstdio.h>
#include <linux/limits.h>
#include <sys/xattr.h>
#include <unistd.h>

/* GIO would do this, but some builds of it see no extended attributes and would drop an ACL. */

/* The portal makes the first up, and the others are checksums of the old file. */
static const char *const left_alone[] = {"user.document-portal.host-path", "security.ima",
                                         "security.evm", NULL};

/* An attribute that the model lacks is removed: a new file may have inherited an ACL. */
static gboolean copy_attribute(const char *model, const char *path, const char *name) {
  g_autofree char *value = g_malloc(XATTR_SIZE_MAX);
  gssize length = getxattr(model, name, value, XATTR_SIZE_MAX);
  return (length < 0 ? removexattr(path, name) : setxattr(path, name, value, length, 0)) == 0;
}

/* Those that the listed file has. */
static gboolean copy_attributes(const char *model, const char *path, const char *listed) {
  g_autofree char *names = g_malloc(XATTR_LIST_MAX);
  gssize length = listxattr(listed, names, XATTR_LIST_MAX);
  for (const char *name = names; name - names < length; name += strlen(name) + 1) {
    /* The system may insist on giving its own labels. */
    if (!g_strv_contains(left_alone, name) && !copy_attribute(model, path, name) &&
        !g_str_has_prefix(name, "security."))
      return FALSE;
  }
  return TRUE;
}

gboolean pip_copy_access(const char *model_path, const char *path) {
  GStatBuf model, fresh;
  if (g_stat(model_path, &model) != 0 || g_stat(path, &fresh) != 0)
    return FALSE;
  /* Rights that were meant for one group must not go to another, even for a moment. So the owners
   * come first, and the mode comes after the ACL. */
  gboolean same_owners = model.st_uid == fresh.st_uid && model.st_gid == fresh.st_gid;
  if ((!same_owners && chown(path, model.st_uid, model.st_gid) != 0) ||
      !copy_attributes(model_path, path, path) || !copy_attributes(model_path, path, model_path))
    return FALSE;
  /* A disk without modes refuses, and gives every file the same. */
  g_chmod(path, (int)(model.st_mode & ALLPERMS));
  return g_stat(path, &fresh) == 0 && fresh.st_mode == model.st_mode;
}
