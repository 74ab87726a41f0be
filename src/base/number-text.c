#include "base/number-text.h"

#include <float.h>
#include <glib/gi18n.h>
#include <math.h>

#define MINUS "−"
/* Four digits read best without a separator. */
#define GROUPED_FROM 10000

static char *format_whole(gint64 value, gboolean grouped) {
  unsigned long long size = value < 0 ? -(guint64)value : (guint64)value;
  return g_strdup_printf(grouped && size >= GROUPED_FROM ? "%s%'llu" : "%s%llu",
                         value < 0 ? MINUS : "", size);
}

char *pip_format_whole(gint64 value) {
  return format_whole(value, FALSE);
}

char *pip_format_grouped(gint64 value) {
  return format_whole(value, TRUE);
}

char *pip_format_fraction(gint64 numerator, gint64 denominator) {
  if (denominator == 1)
    return g_strdup_printf("%lld", (long long)numerator);
  return denominator ? g_strdup_printf("%lld/%lld", (long long)numerator, (long long)denominator)
                     : NULL;
}

char *pip_format_decimal(double value, int decimals) {
  if (value == 0)
    return g_strdup("0");
  int whole_digits = (int)floor(log10(fabs(value))) + 1;
  int digits = CLAMP(whole_digits + decimals, 2, DBL_DIG);
  return g_strdup_printf("%.*g", digits, value);
}

char *pip_format_fixed(double size, int decimals) {
  if (size >= 1e19)
    return g_strdup_printf("%.3g", size);
  /* Halves round up, as people round them, even where the double falls just short. */
  double nudged = size < 1e6 ? size * (1 + 1e-13) : size;
  return g_strdup_printf(size < GROUPED_FROM ? "%.*f" : "%'.*f", decimals, nudged);
}

char *pip_add_percent_sign(const char *number) {
  /* Translators: a percentage. Use a no-break space if your language wants a space. */
  return g_strdup_printf(_("%s%%"), number);
}

char *pip_format_share(double share) {
  g_autofree char *number = g_strdup_printf("%.12g", share * 100);
  return pip_add_percent_sign(number);
}

char *pip_format_bare_chance(double chance, double complement, int decimals, double margin) {
  double digit = pow(10, -decimals);
  gboolean low = chance > 0 && 100 * chance < margin * digit;
  gboolean high = complement > 0 && 100 * complement < margin * digit;
  g_autofree char *digits =
      pip_format_fixed(low ? digit : (high ? 100 - digit : 100 * chance), decimals);
  return g_strconcat(low ? "<" : (high ? ">" : ""), digits, NULL);
}

char *pip_format_chance(double chance, double complement, int decimals, double margin) {
  g_autofree char *number = pip_format_bare_chance(chance, complement, decimals, margin);
  return pip_add_percent_sign(number);
}

char *pip_format_exact(double value) {
  static const char *const formats[] = {"%.15g", "%.16g", "%.17g"};
  char text[G_ASCII_DTOSTR_BUF_SIZE] = "";
  for (gsize i = 0; i < G_N_ELEMENTS(formats) && !isnan(value); i++) {
    g_ascii_formatd(text, sizeof text, formats[i], value == 0 ? 0 : value);
    if (g_ascii_strtod(text, NULL) == value)
      break;
  }
  return g_strdup(text);
}

char *pip_plain_minus(const char *text) {
  GString *plain = g_string_new(text);
  g_string_replace(plain, MINUS, "-", 0);
  return g_string_free(plain, FALSE);
}

char *pip_tidy_number(const char *text) {
  g_autofree char *plain = pip_plain_minus(text);
  GString *tidy = g_string_new(plain);
  g_string_replace(tidy, "–", "-", 0);
  g_string_replace(tidy, "\u00a0", " ", 0);
  g_string_replace(tidy, "\u202f", " ", 0);
  return g_strstrip(g_string_free(tidy, FALSE));
}
