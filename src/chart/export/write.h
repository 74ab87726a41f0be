#pragma once

#include <gio/gio.h>

/* Writes a whole file, or leaves it as it was and says why, naming the file. A link is followed,
 * and an existing file keeps its permissions. */
gboolean pip_write_file(GFile *file, GBytes *contents, GError **error);
