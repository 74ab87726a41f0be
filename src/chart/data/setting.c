#include "chart/data/setting.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/number-text.h"

gboolean pip_setting_refuse(GError **error, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_propagate_error(
      error, g_error_new_valist(PIP_CHART_ERROR, PIP_CHART_ERROR_BAD_VALUE, format, arguments));
  va_end(arguments);
  return FALSE;
}

gboolean pip_setting_parse_choice(const char *text, const char *const *nicks, int *index,
                                  GError **error) {
  g_autofree char *word = g_strstrip(g_strdup(text));
  for (int i = 0; nicks[i]; i++) {
    if (g_ascii_strcasecmp(word, nicks[i]) == 0) {
      *index = i;
      return TRUE;
    }
  }
  g_autofree char *list = g_strjoinv(", ", (char **)nicks);
  /* Translators: the second %s lists the words that are allowed. */
  return pip_setting_refuse(error, _("“%s” is not one of: %s."), word, list);
}

char *pip_setting_split_number(const char *text, double *number) {
  g_autofree char *copy = g_strdelimit(pip_tidy_number(text), ",", '.');
  char *rest = NULL;
  *number = g_ascii_strtod(copy, &rest);
  return rest == copy || !isfinite(*number) ? NULL : g_strstrip(g_strdup(rest));
}

gboolean pip_setting_parse_integer(const char *text, gint64 min, gint64 max, gint64 *number,
                                   GError **error) {
  g_autofree char *word = pip_tidy_number(text);
  if (g_ascii_string_to_signed(word, 10, min, max, number, NULL))
    return TRUE;
  if (min == G_MININT64)
    return pip_setting_refuse(error, _("“%s” is not a whole number."), word);
  return pip_setting_refuse(error, _("“%s” is not a whole number from %lld to %lld."), word,
                            (long long)min, (long long)max);
}
