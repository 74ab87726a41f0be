#include "results/numbers.h"

#include <float.h>
#include <glib/gi18n.h>
#include <math.h>

char *pip_format_decimal(double value, int decimals) {
  if (value == 0)
    return g_strdup("0");
  int whole_digits = (int)floor(log10(fabs(value))) + 1;
  int digits = CLAMP(whole_digits + decimals, 2, DBL_DIG);
  return g_strdup_printf("%.*g", digits, value);
}

char *pip_format_share(double share) {
  g_autofree char *number = g_strdup_printf("%.12g", share * 100);
  /* Translators: a percentage, such as 95%. */
  return g_strdup_printf(_("%s%%"), number);
}
