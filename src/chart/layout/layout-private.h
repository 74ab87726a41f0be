#pragma once

#include "chart/layout/layout.h"
#include "chart/layout/sheet.h"
#include "chart/layout/x-axis.h"
#include "chart/layout/y-axis.h"
#include "chart/text/anchor.h"

/* How the data is drawn, which can differ from the plot's style where bars would be too thin. */
typedef enum {
  PIP_PLOT_FORM_LINES,
  PIP_PLOT_FORM_BARS,
  PIP_PLOT_FORM_STEPS, /* the outline of bars */
  PIP_PLOT_FORM_STACKED_BARS,
  PIP_PLOT_FORM_AREAS,
} PipPlotForm;

/* A series' entry in the legend. */
typedef struct {
  int series;
  PipBox swatch;
  PipBox target; /* for the pointer */
} PipKey;

/* A thin line from a label to what it names. */
typedef struct {
  double x1, y1, x2, y2;
  PipColour colour;
  gboolean dashed;
} PipLeader;

typedef enum {
  PIP_FATE_DRAWN,
  PIP_FATE_GONE,
  PIP_FATE_OUT_OF_VIEW,
  PIP_FATE_NO_ROOM,
} PipFate;

/* An annotation as it stands in this plot. */
typedef struct {
  const PipAnnotation *source;
  PipAnchor anchor;
  char *words;
  PipFate fate;
  gboolean labelled; /* its words have their place */
} PipCaption;

/* Where its words are: for the pointer, and as a plate under them. */
typedef struct {
  const PipCaption *caption;
  PipBox box;
  gboolean filled;
  gboolean framed;
} PipCaptionTarget;

static inline gboolean pip_caption_is_in(const PipCaption *self, PipAnnotationKind kind,
                                         int panel) {
  return self->fate == PIP_FATE_DRAWN && self->source->kind == kind &&
         (self->anchor.panel < 0 || self->anchor.panel == panel);
}

struct _PipLayout {
  PipSheet sheet;
  PipView view;
  PipXAxis x_axis;
  PipYAxis y_axis;
  PipPen *pens; /* by series */
  int *lanes;   /* by series: its place within a group of bars */
  int n_lanes;
  GStrv warnings;
  GArray *annotations;
  GArray *captions;       /* one for each of those */
  gboolean labels_values; /* all, or some */

  /* These start afresh with each attempt. */
  PipPlotForm form;
  PipLegendPlace legend; /* never automatic */
  int columns;
  double line_width;
  double least_body_height; /* that a legend at the side needs */
  double spare_height;      /* left over on a sheet that is PIP_TALL */
  GArray *panels;           /* of PipBox */
  GArray *keys;
  GArray *leaders;
  GArray *strokes; /* of PipLeader: the lines of annotations */
  GArray *targets;
};

static inline gboolean pip_layout_is_tall(const PipLayout *self) {
  return self->sheet.bounds.height == PIP_TALL;
}

static inline gboolean pip_layout_is_sample(const PipLayout *self, int series) {
  return pip_plot_get_series(self->sheet.plot, series)->sample_of >= 0;
}

/* layout-legend.c. Takes its room from the sheet, unless it is at the lines' ends. */
void pip_layout_place_legend(PipLayout *self, PipLegendPlace place);
double pip_layout_get_swatch_width(const PipLayout *self);
/* The series that the legend lists, as ints. */
GArray *pip_layout_list_entries(const PipLayout *self);
PipLabel pip_layout_measure_entry(PipLayout *self, PipTextRole role, int series, double width,
                                  int lines);
/* Adds a swatch, if it has a width, and the label after it. */
void pip_layout_add_entry(PipLayout *self, PipLabel label, double x, double y, double swatch_width);

/* layout-ends.c. Measuring gives the room that the labels need; placing fails where it is lacking.
 */
PipBox pip_layout_measure_ends(PipLayout *self);
gboolean pip_layout_place_ends(PipLayout *self, int panel);

/* layout-grid.c. Fills what room is left. */
gboolean pip_layout_place_panels(PipLayout *self);

/* layout-marks.c. Their labels stand in a strip above each panel. */
double pip_layout_measure_marks(PipLayout *self, double panel_width);
void pip_layout_place_marks(PipLayout *self, int panel);

/* layout-annotations.c. Finding comes before any attempt, and placing after the last. */
void pip_layout_find_annotations(PipLayout *self);
void pip_layout_place_annotations(PipLayout *self);
GStrv pip_layout_explain_annotations(const PipLayout *self);

/* layout-callouts.c */
void pip_layout_place_callouts(PipLayout *self);

/* layout-values.c */
void pip_layout_place_values(PipLayout *self);

/* layout-geometry.c */
double pip_layout_get_bar_width(const PipLayout *self);
/* The middle of a series' bar at X, or X itself where there are no grouped bars. */
double pip_layout_map_lane(const PipLayout *self, int panel, int series, gint64 x);
/* Where a point is drawn: the top of its band where the plot is stacked. */
double pip_layout_map_point(const PipLayout *self, int panel, int series, const PipPoint *point);
PipBox pip_layout_get_bar(const PipLayout *self, int panel, int series, const PipPoint *point);
gboolean pip_box_overlaps(PipBox a, PipBox b);
gboolean pip_box_contains(PipBox box, double x, double y);
