/* Linked into every test that opens a window. GTK warns, once, that sway 1.7 cannot move a popover,
 * and then works around it. That is no fault of ours; every other warning stays fatal. */

#include <glib.h>

#define NOTICE "Compositor doesn't support moving popups, relying on remapping"

static GLogWriterOutput write_log(GLogLevelFlags level, const GLogField *fields, gsize n_fields,
                                  gpointer data) {
  for (gsize i = 0; i < n_fields; i++)
    if (g_str_equal(fields[i].key, "MESSAGE") && fields[i].length < 0 &&
        g_str_equal(fields[i].value, NOTICE))
      return G_LOG_WRITER_HANDLED;
  return g_log_writer_default(level, fields, n_fields, data);
}

__attribute__((constructor)) static void excuse_notice(void) {
  if (g_strcmp0(g_getenv("GDK_BACKEND"), "wayland") == 0)
    g_log_set_writer_func(write_log, NULL, NULL);
}
