#pragma once

#include "results/cache.h"
#include "results/problem.h"
#include "study/bands.h"
#include "study/chart-names.h"
#include "study/chart-query.h"
#include "study/study.h"

/* What has to be computed for a chart. Private to this folder.
 *
 * A source is a roll. A track is a source at one value of the series knob. A cell is a track in one
 * panel at one value of the X knob, and takes one evaluation. */

#define PIP_MAX_PANELS 30
/* With the rolls along X: every roll that a study can have. */
#define PIP_MAX_PLACES PIP_MAX_STUDY_PARTS

/* A knob that is spread; without one, a single step. */
typedef struct {
  PipKnob *knob;
  guint length;
  guint current; /* the index of the slider's position */
} PipAxis;

typedef struct {
  PipRoll *roll;
  char *name; /* in this chart */
  char *csv_name;
  const PipSettings *settings;
  GError *parse_error;
  guint32 seed;   /* of its playtest */
  gboolean drawn; /* FALSE for a roll that only serves as the baseline */
  guint first_track;
  guint n_tracks;
} PipSource;

typedef struct {
  const PipSource *source;
  int series_index; /* -1 where the series knob has no effect on it */
} PipTrack;

typedef struct {
  PipChart *chart;
  const PipChartSpec *spec;
  const PipMeasureInfo *measure;
  PipResultQuery query;
  PipInquiry *inquiry; /* NULL where a condition cannot be read */
  GError *inquiry_error;
  PipSubject subject;
  PipBindings *knobs;
  PipAxis x;
  PipAxis series;
  PipAxis panels;
  PipNumber *threshold; /* NULL unless the measure is a chance of success without a condition */
  GArray *bands; /* of PipBand; NULL unless the measure is bands. Outcomes go by their labels. */
  gboolean lists_bands; /* there are too many to stack */
  GPtrArray
      *asked_knobs; /* those in the threshold, the bands and the conditions that the measure uses */
  PipCompare compare; /* none without a baseline */
  GPtrArray *sources;
  const PipSource *baseline;
  GArray *tracks;
  gboolean is_grid; /* of one measure; a two-way table is not planned as one */
  guint max_series;
  PipRollNames words; /* for the subtitle */
  guint max_groups;   /* of lines that differ only in the series knob */
  guint max_lines;
  gboolean lines_cut;
  gboolean series_cut; /* there are more than a chart can show */
  gboolean panels_cut;
} PipPlan;

typedef struct {
  guint track;
  guint panel;
  guint x;
} PipCellIndex;

/* Fails past PIP_MAX_CHART_POINTS. The chart must outlive it. */
PipPlan *pip_plan_new(PipChart *chart, GError **error);
void pip_plan_free(PipPlan *self);
gboolean pip_fail_too_many_points(GError **error);

/* TRUE where each roll is a place along X. */
gboolean pip_plan_has_rolls_on_x(const PipPlan *self);
/* TRUE where every roll gives 1 for a success and 0 for a failure. */
gboolean pip_plan_rolls_pass_or_fail(const PipPlan *self);
/* TRUE where the knob changes a roll that is computed, or what is asked of it. */
gboolean pip_plan_uses_knob(const PipPlan *self, PipKnob *knob);
gboolean pip_plan_threshold_uses(const PipPlan *self, PipKnob *knob);

gsize pip_plan_count_cells(const PipPlan *self);
gsize pip_plan_number_cell(const PipPlan *self, PipCellIndex index);
PipCellIndex pip_plan_locate_cell(const PipPlan *self, gsize number);
PipBindings *pip_plan_bind(const PipPlan *self, PipCellIndex index);

static inline const PipTrack *pip_plan_get_track(const PipPlan *self, guint index) {
  return &g_array_index(self->tracks, PipTrack, index);
}

/* How many values the measure takes from one distribution. */
static inline guint pip_plan_count_values(const PipPlan *self) {
  return self->bands ? self->bands->len : 1;
}

static inline gint64 pip_axis_get_value(const PipAxis *self, guint index) {
  return pip_knob_get_nth_value(self->knob, index);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PipPlan, pip_plan_free)
