#pragma once

#include "chart/data/plot.h"
#include "engine/chance.h"

typedef enum {
  PIP_COMPARE_NONE,
  PIP_COMPARE_DIFFERENCE,
  PIP_COMPARE_RATIO,
} PipCompare;

/* One measure of one distribution, with all that is known about it. All zero is undefined. */
typedef struct {
  gboolean defined;
  gboolean is_chance;
  PipChance chance;
  double number;
  double doubt;       /* the most by which the cut of an endless roll can make it wrong */
  gint64 numerator;   /* of the number */
  gint64 denominator; /* 0 where that is not known */
  gboolean has_interval;
  gint64 low;
  gint64 high;
} PipValue;

PipValue pip_value_of_chance(PipChance chance);
/* The distribution must not be empty. An interval of width 0, or without a bound, is left out.
 * Undefined where the average is not known. */
PipValue pip_value_of_average(const PipDist *dist, double interval);
/* Undefined where it is not known. */
PipValue pip_value_of_deviation(const PipDist *dist);
PipValue pip_value_of_number(double number);
/* "21/2"; NULL for a whole number, and where it is not known. */
char *pip_value_format_fraction(const PipValue *self);

/* What is plotted for a value; the baseline is read only for a comparison. NAN where that is
 * undefined, or a comparison would not be right to nine digits. */
PipPoint pip_value_to_point(const PipValue *self, PipCompare compare, const PipValue *baseline,
                            gint64 x);
