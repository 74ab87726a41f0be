#pragma once

#include <cairo.h>

#include "chart/layout/layout.h"

/* Measured text. It is shaped once, unhinted, and scaled when drawn, so that it measures the same
 * at every size and resolution. Each thread has its own cache of shapes. */

typedef struct _PipShape PipShape;

typedef enum {
  PIP_LABEL_BOLD = 1 << 0,
  PIP_LABEL_CENTRED = 1 << 1,
  PIP_LABEL_FIGURES = 1 << 2,     /* digits of equal width */
  PIP_LABEL_WHOLE_WORDS = 1 << 3, /* overflow rather than break a word */
  PIP_LABEL_KEEP_END = 1 << 4,    /* shorten a single line in its middle */
  PIP_LABEL_RIGHT = 1 << 5,
} PipLabelFlags;

typedef struct {
  double size;
  double max_width; /* 0 for any */
  int max_lines;    /* 0 for 1 */
  PipLabelFlags flags;
} PipLabelStyle;

typedef struct {
  PipTextBox info; /* the box holds all the ink, and starts at (0, 0) */
  PipShape *shape;
  PipColour colour;
  double baseline; /* of the first line, from the top of the box */
  int n_lines;
  gboolean right_to_left;
  gboolean lacks_glyphs;
  gboolean turned; /* reads upwards */
  gboolean halo;   /* stands on a margin of paper */
  gboolean plate;  /* its halo is a box, since hatching would show between the letters */
  gboolean grey;   /* even its emoji */
} PipLabel;

/* The label lasts until pip_labels_new() is next called on this thread, unless it is added to a
 * list. The box can exceed max_width where that is too little for a few letters. */
PipLabel pip_label_measure(const char *font, const char *text, PipLabelStyle style);
void pip_label_turn(PipLabel *self);

/* A GArray of PipLabel. */
GArray *pip_labels_new(void);
/* Places the top left corner of the box. */
void pip_labels_add(GArray *labels, PipLabel label, double x, double y);

/* With a pixel size above 0, the baseline moves to the nearest pixel. */
void pip_label_draw(const PipLabel *self, cairo_t *cr, gboolean outlines, double pixel,
                    PipColour paper);

gboolean pip_font_is_installed(const char *family);

static inline gboolean pip_has_text(const char *text) {
  return text && *text;
}

static inline void pip_set_colour(cairo_t *cr, PipColour colour) {
  cairo_set_source_rgba(cr, colour.red, colour.green, colour.blue, colour.alpha);
}
