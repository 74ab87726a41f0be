#pragma once

#include "chart/layout/label.h"
#include "chart/layout/theme.h"

/* What a chart and a typeset table have in common: paper, type, the headings above and the notes
 * below. Parts take their room from the edges of what is left. */

#define PIP_POINTS_PER_MM (72 / 25.4)

/* The height to lay out on while the height that is needed is being found. */
#define PIP_TALL 1e6

#define PIP_ROLE_BIT(role) (1U << (role))

typedef enum {
  PIP_WARN_WRAPPED = 1 << 0,
  PIP_WARN_SHORTENED = 1 << 1,
  PIP_WARN_THINNED = 1 << 2,
  PIP_WARN_STEPPED = 1 << 3,
  PIP_WARN_VALUES = 1 << 4,
  PIP_WARN_MARKS = 1 << 5,
  PIP_WARN_LEGEND_MOVED = 1 << 6,
  PIP_WARN_LEGEND_LEFT_OUT = 1 << 7,
  PIP_WARN_NO_LOG = 1 << 8,
  PIP_WARN_Y_RANGE = 1 << 9,
  PIP_WARN_GLYPHS = 1 << 10,
  PIP_WARN_CONTINUED = 1 << 11,
  PIP_WARN_FOLDED = 1 << 12,
  PIP_WARN_UNIT_MOVED = 1 << 13,
} PipWarnings;

/* How hard the parts are pressed to leave room for the data. Print goes no further than TIGHT. */
typedef enum {
  PIP_FIT_ROOMY,
  PIP_FIT_SNUG,
  PIP_FIT_SHORTENED,
  PIP_FIT_TIGHT,
  PIP_FIT_NO_LEGEND,
  PIP_FIT_BARE,
} PipFit;

typedef struct {
  PipPlot *plot;
  PipLook *look;
  PipCanvas canvas;
  PipTheme theme;
  PipInks inks;
  char *font;
  double pixel;              /* in the canvas's units; 0 for vectors */
  GStrv annotation_warnings; /* NULL for a figure that draws no annotations */

  /* These start afresh with each attempt. */
  PipFit fit;
  double em;    /* the size of labels */
  double small; /* of ticks and notes */
  double hairline;
  double margin;
  PipBox bounds;
  PipBox room;
  GArray *labels;
  PipWarnings warnings;
  gboolean overflows; /* a label is wider than it may be */
} PipSheet;

void pip_sheet_init(PipSheet *self, const PipPlot *plot, const PipLook *look,
                    const PipCanvas *canvas);
void pip_sheet_clear(PipSheet *self);

/* The text size to try first, and the next after one that failed: 0 where there is none. */
double pip_sheet_get_first_size(const PipSheet *self);
double pip_sheet_get_next_size(const PipSheet *self, double size);
void pip_sheet_begin(PipSheet *self, double height, double text_size, PipFit fit);

PipLabel pip_sheet_measure(PipSheet *self, PipTextRole role, const char *text, PipLabelStyle style);
void pip_sheet_add(PipSheet *self, PipLabel label, double x, double y);
void pip_sheet_take_top(PipSheet *self, double height);
void pip_sheet_add_headings(PipSheet *self, const char *subtitle);
/* The plot's notes, then the further ones, then the caption. */
void pip_sheet_add_notes(PipSheet *self, const char *const *further);

/* FALSE where text sticks out of its place or off the sheet. */
gboolean pip_sheet_holds_text(const PipSheet *self);
/* Rounds a height that was found up to whole millimetres. */
double pip_sheet_round_height(double height);
GStrv pip_sheet_list_warnings(const PipSheet *self);

void pip_sheet_draw_paper(const PipSheet *self, cairo_t *cr);
/* The labels with one of the roles, which are PIP_ROLE_BIT()s. */
void pip_sheet_draw_roles(const PipSheet *self, cairo_t *cr, guint roles, gboolean outlines);
/* All the labels but those roles, as the groups "labels", "headings" and "notes". */
void pip_sheet_draw_other_labels(const PipSheet *self, cairo_t *cr, guint roles, gboolean outlines);
void pip_sheet_draw_labels(const PipSheet *self, cairo_t *cr, gboolean outlines);
/* A level or upright line, on whole pixels where there are any. */
void pip_sheet_draw_rule(const PipSheet *self, cairo_t *cr, PipBox line, double thickness,
                         PipColour colour);
double pip_sheet_snap(const PipSheet *self, double position);

/* The look's text where it has one, or else the plot's. */
#define PIP_SHEET_TEXT(self, field)                                                                \
  ((self)->look->field ? (self)->look->field : (self)->plot->field)
