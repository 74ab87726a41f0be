#pragma once

#include <math.h>

#include "results/chart-result.h"
#include "study/edit.h"

#define assert_close(value, expected) g_assert_cmpfloat_with_epsilon(value, expected, 1e-12)
#define assert_contains(text, part) g_assert_nonnull(strstr(text, part))

/* A study with one chart, of that measure. */
PipStudy *study_new(PipMeasure measure);
PipChart *first_chart(PipStudy *study);
/* The formula is also the roll's name. */
PipRoll *add_formula(PipStudy *study, const char *formula);
PipRoll *add_script(PipStudy *study, const char *script);
PipKnob *add_knob(PipStudy *study, const char *name, const char *values, PipSpread spread);

/* Each asserts that it succeeds. */
PipChartResult *evaluate(PipChart *chart);
int find_series(const PipChartResult *result, const char *name);
PipPoint point_at(const PipChartResult *result, int panel, const char *series, gint64 x);
double value_at(const PipChartResult *result, int panel, const char *series, gint64 x);

gboolean has_value_at(const PipChartResult *result, const char *series, gint64 x);
gboolean has_note(const PipChartResult *result, const char *part);
const PipPlot *plot_of(const PipChartResult *result);

/* A GAsyncReadyCallback for a GAsyncResult **, and the wait for it. */
void store_result(GObject *source, GAsyncResult *result, gpointer location);
void wait_for(GAsyncResult **location);
