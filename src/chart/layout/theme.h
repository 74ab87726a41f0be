#pragma once

#include "chart/data/look-traits.h"

/* The colours and strokes of each theme. */

typedef struct {
  PipColour paper;
  PipColour ink;
  PipColour muted; /* lesser text */
  PipColour axis;
  PipColour grid;
  PipColour shade; /* outside the design range; the paper, in a theme without tints */
  const char *font;
} PipInks;

#define PIP_N_HUES 8

typedef enum {
  PIP_HATCH_NONE = 0,
  PIP_HATCH_RISING = 1 << 0,
  PIP_HATCH_FALLING = 1 << 1,
  PIP_HATCH_LEVEL = 1 << 2,
  PIP_HATCH_DOTS = 1 << 3,
  PIP_HATCH_UPRIGHT = 1 << 4,
} PipHatch;

/* A further pattern, half gaps, for a line that would hide another. */
#define PIP_DASHES_SEE_THROUGH PIP_N_DASHES

/* How one series is drawn. */
typedef struct {
  PipColour line;
  PipColour fill;
  PipColour hatching;
  PipColour edge; /* of fills, unless its alpha is 0 */
  int dashes;     /* 0 is solid */
  PipMarker marker;
  PipHatch hatch;
  gboolean open;     /* the marker is hollow */
  gboolean outlined; /* fills have an edge of ink */
  gboolean unmarked;
  gboolean keeps_dashes; /* they were given, so they do not give way */
  gboolean keeps_marker;
} PipPen;

PipInks pip_theme_get_inks(PipTheme theme, gboolean high_contrast);
/* pens.c. With patterned, series differ in dashes and hatching as well as in colour. */
PipPen pip_theme_get_pen(PipTheme theme, const PipLook *look, const PipPlot *plot, int series,
                         gboolean patterned);

PipColour pip_colour_mix(PipColour from, PipColour to, double share);
PipColour pip_colour_fade(PipColour colour, double opacity);
/* Black or white, whichever reads better on the colour. */
PipColour pip_colour_get_contrast(PipColour colour);
