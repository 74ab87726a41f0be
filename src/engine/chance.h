#pragma once

#include "engine/dist.h"

/* A probability, with what is needed to show it truthfully. */
typedef struct {
  double value;
  double complement;   /* 1 - value, accurate also where the value is close to 1 */
  guint64 numerator;   /* in lowest terms */
  guint64 denominator; /* 0 where the fraction is not known */
  gboolean possible;   /* FALSE only where that is proved, so it can be TRUE with a value of 0 */
  gboolean certain;    /* TRUE only where that is proved, so it can be FALSE with a value of 1 */
  gboolean faint;      /* the value or its complement is too small to be known to a few digits */
  guint64 ways;        /* a whole number of these equally likely ones count; 0 where not known */
  double doubt;        /* the most by which the cut of an endless roll can make it wrong */
} PipChance;

typedef struct {
  gint64 outcome;
  PipChance exactly;
  PipChance at_least;
  PipChance at_most;
} PipTableRow;

/* Running totals of a distribution, for many look-ups in logarithmic time. */
typedef struct _PipCumulative PipCumulative;

/* The chance of a result in first…last, in linear time. G_MININT64 and G_MAXINT64 stand for no
 * bound. Nothing is possible in an empty distribution. */
PipChance pip_dist_chance(const PipDist *self, gint64 first, gint64 last);

PipCumulative *pip_cumulative_new(const PipDist *dist, PipBudget *budget, GError **error);
void pip_cumulative_free(PipCumulative *self);
/* Takes any outcome, possible or not. */
PipTableRow pip_cumulative_row(const PipCumulative *self, gint64 outcome);
/* The row of dist->values[index], in constant time but for its fractions. */
PipTableRow pip_cumulative_row_at(const PipCumulative *self, gsize index);
/* The same row without fractions, which is several times faster. */
PipTableRow pip_cumulative_decimals_at(const PipCumulative *self, gsize index);

/* The chance that it happens at least once in so many tries. */
PipChance pip_chance_at_least_once(const PipChance *self, gint64 tries);

/* For people, with the locale's decimal mark. */

/* "38.89%"; "<0.01%" and ">99.99%" where rounding would claim too much. */
char *pip_chance_format_percent(const PipChance *self, int decimals);
/* "7/18", "0" or "1"; NULL where it is not known. */
char *pip_chance_format_fraction(const PipChance *self);
/* "1 in 2.57"; NULL where it is impossible or faint. */
char *pip_chance_format_one_in(const PipChance *self);
/* "11 to 7 against", "3 to 1 in favour", "even"; NULL where it is impossible, certain or faint. */
char *pip_chance_format_odds(const PipChance *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PipCumulative, pip_cumulative_free)
