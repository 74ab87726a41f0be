#pragma once

#include "chart/data/annotation.h"
#include "study/chart.h"

/* Edits of a chart's annotations, which its look holds. Each is one undo step. */

/* Of PipAnnotation. */
GArray *pip_chart_list_annotations(PipChart *self);
/* Replaces the one at an index, or adds it for an index of -1. Fails where the chart is full. */
gboolean pip_chart_put_annotation(PipChart *self, int index, const PipAnnotation *annotation,
                                  GError **error);
void pip_chart_remove_annotation(PipChart *self, guint index);

/* The study's other edits call these, so that annotations stay with what they point to, and the
 * look's choices for a series with that series. */
void pip_annotations_follow_knob(PipChart *chart, const char *name, const char *new_name);
void pip_annotations_follow_result(PipChart *chart, PipRoll *roll, const char *name,
                                   const char *new_name);
void pip_annotations_follow_outcome(PipChart *chart, const char *label, const char *new_label);
void pip_annotations_follow_roll_removal(PipChart *chart, PipRoll *roll);
void pip_annotations_follow_band_removal(PipChart *chart, guint band);
/* For each old row from the first, its new value, or 0 where it is gone. */
void pip_annotations_follow_rows(PipChart *chart, PipKnob *roster, const gint64 *moves);
void pip_annotations_translate(PipChart *chart);
