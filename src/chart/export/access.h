#pragma once

#include <gio/gio.h>

/* Gives a file the owner, group, mode, ACL and extended attributes of the model, as far as that is
 * allowed. Returns whether the two are now alike in all of those. */
gboolean pip_copy_access(const char *model_path, const char *path);
