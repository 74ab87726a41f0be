#pragma once

#include <gio/gio.h>

/* Writes a whole file, or leaves it as it was and says why, naming the file. A symbolic link is
 * followed, and an existing file keeps its owner, group, mode, ACL and extended attributes. */
gboolean pip_write_file(GFile *file, GBytes *contents, GError **error);
