#pragma once

#include <glib.h>

/* FALSE for a text such as “3” or “+1”, which means nothing without a label. */
static inline gboolean pip_text_has_letter(const char *text) {
  for (const char *c = text; *c; c = g_utf8_next_char(c))
    if (g_unichar_isalpha(g_utf8_get_char(c)))
      return TRUE;
  return FALSE;
}
