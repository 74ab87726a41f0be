#pragma once

#include "chart/layout/sheet.h"

typedef struct {
  PipBox box;
  int series;
} PipTypesetBar;

typedef struct {
  PipBox box;
  double strength; /* as pip_shading_get_strength() */
} PipTypesetShade;

/* A plot's numbers set as a book's table or grid, with few rules. A long table is folded into
 * blocks side by side, and a wide one is continued below. */
typedef struct {
  PipSheet sheet;
  GArray *rules;   /* of PipBox, whose height is the thickness */
  GArray *stripes; /* of PipBox */
  GArray *bars;    /* of PipTypesetBar */
  GArray *shades;  /* of PipTypesetShade */
  GArray *edges; /* of PipBox without a width or a height: the outline that stands in for shades */
} PipTypeset;

#define PIP_MAX_TYPESET_CELLS 10000

/* For print only. Fails with PIP_CHART_ERROR_TOO_SMALL or PIP_CHART_ERROR_TOO_LARGE. */
PipTypeset *pip_typeset_new(const PipPlot *plot, const PipLook *look, const PipCanvas *canvas,
                            GError **error);
void pip_typeset_free(PipTypeset *self);
void pip_typeset_draw(const PipTypeset *self, cairo_t *cr, gboolean outlines);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PipTypeset, pip_typeset_free)
