#pragma once

#include "chart/data/annotation.h"
#include "chart/data/look.h"
#include "chart/data/plot.h"

/* Where in a plot an annotation belongs, and what it says there. */
typedef struct {
  int series; /* -1 for a line */
  int panel;  /* -1 for all */
  gboolean has_x;
  PipPoint point; /* a line down has only its X, and a line across only its value */
} PipAnchor;

/* FALSE where the plot has no such place. What could be found is still filled in. */
gboolean pip_anchor_find(PipAnchor *self, const PipAnnotation *annotation, const PipPlot *plot);
/* FALSE for a line across that has a % sign where the plot has none, or the reverse. */
gboolean pip_annotation_suits_unit(const PipAnnotation *self, const PipPlot *plot);
/* A number, or the key or name of a category. */
gboolean pip_plot_read_x(const PipPlot *self, const char *text, gint64 *x);
/* Takes the keys of as much of the place as its kind needs. The level is left alone. */
void pip_annotation_aim(PipAnnotation *self, const PipPlot *plot, const PipAnchor *anchor);

/* What is printed: its text with {value} and {x} filled in, or else the value or the X alone. */
char *pip_annotation_get_words(const PipAnnotation *self, const PipPlot *plot, const PipLook *look,
                               const PipAnchor *anchor);
/* For a list or a screen reader, also where its place is gone. */
char *pip_annotation_describe(const PipAnnotation *self, const PipPlot *plot, const PipLook *look);
/* Sentences on the look's annotations, or with a panel from 0 on those at one X. May be empty. */
char *pip_plot_describe_annotations(const PipPlot *self, const PipLook *look, int panel, gint64 x);
