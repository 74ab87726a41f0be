#pragma once

#include "chart/data/look.h"

/* The colours and strokes of each theme. */

typedef struct {
  PipColour paper;
  PipColour ink;
  PipColour muted; /* lesser text */
  PipColour axis;
  PipColour grid;
  PipColour shade; /* outside the design range */
  const char *font;
} PipInks;

typedef enum {
  PIP_MARKER_CIRCLE,
  PIP_MARKER_SQUARE,
  PIP_MARKER_TRIANGLE,
  PIP_MARKER_DIAMOND,
  PIP_MARKER_WEDGE,
  PIP_MARKER_CROSS,
  PIP_MARKER_STAR,
  PIP_MARKER_PLUS,
  PIP_N_MARKERS,
} PipMarker;

typedef enum {
  PIP_HATCH_NONE = 0,
  PIP_HATCH_RISING = 1 << 0,
  PIP_HATCH_FALLING = 1 << 1,
  PIP_HATCH_LEVEL = 1 << 2,
  PIP_HATCH_DOTS = 1 << 3,
} PipHatch;

#define PIP_N_DASHES 8
/* A further pattern, half gaps, for a line that would hide another. */
#define PIP_DASHES_SEE_THROUGH PIP_N_DASHES

/* How one series is drawn. */
typedef struct {
  PipColour line;
  PipColour fill;
  PipColour hatching;
  int dashes; /* 0 is solid */
  PipMarker marker;
  PipHatch hatch;
  gboolean open;     /* the marker is hollow */
  gboolean outlined; /* fills have an edge of ink */
} PipPen;

PipInks pip_theme_get_inks(PipTheme theme, gboolean high_contrast);
/* With patterned, series differ in dashes and hatching as well as in colour. */
PipPen pip_theme_get_pen(PipTheme theme, const PipLook *look, const PipPlot *plot, int series,
                         gboolean patterned);

PipColour pip_colour_mix(PipColour from, PipColour to, double share);
PipColour pip_colour_fade(PipColour colour, double opacity);
/* Black or white, whichever reads better on the colour. */
PipColour pip_colour_get_contrast(PipColour colour);
