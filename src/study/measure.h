#pragma once

#include "mechanics/words.h"
#include "study/value.h"

/* What a chart can show of a roll. All that is known of a measure is its row in measure.c. */
typedef enum {
  PIP_MEASURE_EXACTLY,
  PIP_MEASURE_AT_LEAST,
  PIP_MEASURE_AT_MOST,
  PIP_MEASURE_CHANCE,
  PIP_MEASURE_AVERAGE,
  PIP_MEASURE_MEDIAN,
  PIP_MEASURE_DEVIATION,
  PIP_MEASURE_BANDS,
  PIP_MEASURE_TWO_WAY,
  PIP_N_MEASURES,
} PipMeasure;

/* Choices of a chart that not every measure has a use for. */
typedef enum {
  PIP_CHART_USES_X_KNOB = 1 << 0,
  PIP_CHART_USES_THRESHOLD = 1 << 1,
  PIP_CHART_USES_INTERVAL = 1 << 2,
  PIP_CHART_USES_BANDS = 1 << 3,
  PIP_CHART_USES_DESIGN_RANGE = 1 << 4,
  PIP_CHART_USES_CROSSOVERS = 1 << 5,
  PIP_CHART_USES_PLAYTEST = 1 << 6,
  PIP_CHART_USES_AGAINST = 1 << 7, /* a second result; then there is no style and no baseline */
} PipChartUses;

typedef struct {
  gint64 first; /* the results that count for a chance */
  gint64 last;
  double interval;
} PipTaking;

/* Texts are untranslated. */
typedef struct {
  PipChoice choice;
  const char *title; /* or NULL, where it is the member of PipResultWords at the offset `word` */
  PipChartUses uses;
  /* One value from a distribution that is not empty; NULL where every outcome has a value. */
  PipValue (*take)(const PipDist *dist, PipTaking how);
  gboolean is_number; /* and not a chance */
  int word;
  const char *point;      /* heads the read-out at a result, which %s stands for */
  gboolean counts_lower;  /* the chance at a result includes the results below it */
  gboolean counts_higher; /* or those above */
} PipMeasureInfo;

extern const PipMeasureInfo pip_measures[PIP_N_MEASURES];

static inline gboolean pip_measure_is_distribution(const PipMeasureInfo *self) {
  return self->point != NULL;
}
