/* Linked into every test that opens a window. */

#include "leak-check.h"

#include <gtk/gtk.h>

void leak_check_ignore_selection(void) {
  GdkDisplay *display = gdk_display_get_default();

  g_signal_handlers_disconnect_by_data(display, gdk_display_get_primary_clipboard(display));
}

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>

/* GLib abandons its first table of quarks on purpose once there are 2,048, under a stack that no
 * suppression can single out. So what libraries allocate before main() is not checked. */
__attribute__((section(".preinit_array"), used)) static void (*const excuse)(void) = __lsan_disable;

__attribute__((constructor)) static void check_from_here(void) {
  __lsan_enable();
}
#endif
