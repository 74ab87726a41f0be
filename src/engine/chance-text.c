#include "engine/chance.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/number-text.h"

/* Odds with larger terms than this read better as "N to 1". */
#define MAX_ODDS_TERM 100

char *pip_chance_format_percent(const PipChance *self, int decimals) {
  if (self->certain || !self->possible)
    return pip_format_share(self->certain);
  return pip_format_chance(MAX(self->value, G_MINDOUBLE), MAX(self->complement, G_MINDOUBLE),
                           decimals, 1);
}

char *pip_chance_format_fraction(const PipChance *self) {
  return pip_format_fraction((gint64)self->numerator, (gint64)self->denominator);
}

/* A number of at least 1, to three digits or more, but never rounded down to 1 itself. */
static char *format_ratio(double ratio, double doubt, gboolean above_one) {
  if (above_one && ratio < 1.005)
    return g_strdup_printf("<%.2f", 1.01);
  gboolean knows_units = ratio < 1e12 && doubt * ratio * ratio < 0.5;
  return ratio >= 100 && knows_units ? g_strdup_printf("%.0f", ratio)
                                     : g_strdup_printf("%.3g", ratio);
}

char *pip_chance_format_one_in(const PipChance *self) {
  if (!self->possible || (self->faint && self->value < 0.5))
    return NULL;
  g_autofree char *ratio = format_ratio(1 / self->value, self->doubt, !self->certain);
  return g_strdup_printf(_("1 in %s"), ratio);
}

char *pip_chance_format_odds(const PipChance *self) {
  if (!self->possible || self->certain || self->faint)
    return NULL;
  if (fabs(self->value - self->complement) < 1e-12)
    /* Translators: odds of 1 to 1. */
    return g_strdup(C_("odds", "even"));
  guint64 misses = self->denominator - self->numerator;
  guint64 more = MAX(self->numerator, misses), fewer = MIN(self->numerator, misses);
  gboolean whole = self->denominator && more <= MAX_ODDS_TERM;
  double ratio = MAX(self->value, self->complement) / MIN(self->value, self->complement);
  g_autofree char *larger =
      whole ? g_strdup_printf("%d", (int)more) : format_ratio(ratio, self->doubt, TRUE);
  int smaller = whole ? (int)fewer : 1;
  if (self->value < self->complement)
    /* Translators: odds, such as "11 to 7 against". */
    return g_strdup_printf(_("%s to %d against"), larger, smaller);
  /* Translators: odds, such as "3 to 1 in favour". */
  return g_strdup_printf(_("%s to %d in favour"), larger, smaller);
}
