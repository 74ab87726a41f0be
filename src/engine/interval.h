#pragma once

#include <glib.h>

/* Interval arithmetic, on which every statement about the bounds of an endless roll rests. */

/* As the far end of a range these mean that nothing is known on that side. As both its ends they
 * are values: that of a series of outcomes which passes every number. */
#define PIP_EVER_SMALLER G_MININT64
#define PIP_EVER_LARGER G_MAXINT64

typedef struct {
  gint64 low, high;
} PipInterval;

#define PIP_INTERVAL_EMPTY ((PipInterval){PIP_EVER_LARGER, PIP_EVER_SMALLER})
#define PIP_INTERVAL_ANY ((PipInterval){PIP_EVER_SMALLER, PIP_EVER_LARGER})
#define PIP_INTERVAL_COUNTS ((PipInterval){0, PIP_EVER_LARGER})
#define PIP_INTERVAL_RISING ((PipInterval){PIP_EVER_LARGER, PIP_EVER_LARGER})
#define PIP_INTERVAL_FALLING ((PipInterval){PIP_EVER_SMALLER, PIP_EVER_SMALLER})

/* What is proved about a roll. The two witnesses each hold at least one real outcome, so one that
 * is a single number is possible, and one that is ever larger shows that there is no maximum. */
typedef struct {
  PipInterval all;      /* holds every outcome */
  PipInterval unlisted; /* holds those of the cases that were cut off */
  PipInterval lowest, highest;
} PipBounds;

#define PIP_BOUNDS_UNKNOWN                                                                         \
  ((PipBounds){PIP_INTERVAL_ANY, PIP_INTERVAL_ANY, PIP_INTERVAL_ANY, PIP_INTERVAL_ANY})

/* The two largest whole numbers are not mistaken for endless values. */
static inline PipInterval pip_interval_between(gint64 low, gint64 high) {
  return (PipInterval){MIN(low, PIP_EVER_LARGER - 1), MAX(high, PIP_EVER_SMALLER + 1)};
}

static inline PipInterval pip_interval_of(gint64 value) {
  return pip_interval_between(value, value);
}

static inline gboolean pip_interval_is_empty(PipInterval self) {
  return self.low > self.high;
}

static inline gboolean pip_interval_is_number(PipInterval self) {
  return self.low == self.high && self.low != PIP_EVER_SMALLER && self.low != PIP_EVER_LARGER;
}

static inline gboolean pip_interval_has(PipInterval self, gint64 value) {
  return self.low <= value && value <= self.high;
}

static inline gboolean pip_interval_equal(PipInterval a, PipInterval b) {
  return a.low == b.low && a.high == b.high;
}

static inline PipInterval pip_interval_join(PipInterval a, PipInterval b) {
  return (PipInterval){MIN(a.low, b.low), MAX(a.high, b.high)};
}

static inline PipInterval pip_interval_meet(PipInterval a, PipInterval b) {
  PipInterval both = {MAX(a.low, b.low), MIN(a.high, b.high)};
  return pip_interval_is_empty(both) ? PIP_INTERVAL_EMPTY : both;
}
