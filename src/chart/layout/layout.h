#pragma once

#include "chart/data/look.h"
#include "chart/data/plot.h"

/* A plot measured and placed on a canvas, with no text overlapping or clipped. It holds a
 * reference to the plot and a copy of the look. Use and free it on the thread that made it. */
typedef struct _PipLayout PipLayout;

typedef enum {
  PIP_MEDIUM_PRINT,     /* in points, in the look's theme */
  PIP_MEDIUM_SCREEN,    /* in logical pixels, without a background */
  PIP_MEDIUM_THUMBNAIL, /* as the screen, but the data alone */
} PipMedium;

/* For a figure that shares its page. The air brings its panels level with its neighbours'. */
typedef struct {
  gboolean among_others; /* its title keeps its size, however tight the fit */
  double above;          /* under the headings */
  double below;          /* over the notes */
} PipLineUp;

typedef struct {
  PipMedium medium;
  double width;
  double height; /* in print, 0 suits the height to the chart */
  double scale;  /* device pixels per unit; 0 for 1 on screen, and for vectors in print */

  /* Not for print. */
  gboolean dark;
  gboolean high_contrast;
  const char *font; /* a family, or NULL */
  double text_size; /* in logical pixels; 0 for 13 */

  PipLineUp line_up;
} PipCanvas;

typedef struct {
  double x;
  double y;
  double width;
  double height;
} PipBox;

typedef enum {
  PIP_TEXT_TITLE,
  PIP_TEXT_SUBTITLE,
  PIP_TEXT_CAPTION,
  PIP_TEXT_NOTE,
  PIP_TEXT_X_TITLE,
  PIP_TEXT_Y_TITLE,
  PIP_TEXT_X_TICK,
  PIP_TEXT_Y_TICK,
  PIP_TEXT_PANEL_TITLE,
  PIP_TEXT_LEGEND_TITLE,
  PIP_TEXT_LEGEND,
  PIP_TEXT_LINE_END,
  PIP_TEXT_VALUE,
  PIP_TEXT_MARK,
} PipTextRole;

typedef struct {
  PipTextRole role;
  const char *text; /* whole, even where it is drawn shortened */
  PipBox box;
  double size;
  gboolean shortened;
  int series; /* or -1 */
} PipTextBox;

/* A place along X at which some visible series has a point. */
typedef struct {
  int panel;
  gint64 x;
} PipSpot;

/* The look may be NULL. In print it fails with PIP_CHART_ERROR_TOO_SMALL. Other media never fail:
 * they leave out what does not fit. */
PipLayout *pip_layout_new(const PipPlot *plot, const PipLook *look, const PipCanvas *canvas,
                          GError **error);
void pip_layout_free(PipLayout *self);

const PipPlot *pip_layout_get_plot(const PipLayout *self);
PipBox pip_layout_get_bounds(const PipLayout *self);
/* Sentences on what was thinned, shortened or left out to fit. NULL-terminated, never NULL. */
const char *const *pip_layout_get_warnings(const PipLayout *self);
int pip_layout_count_texts(const PipLayout *self);
const PipTextBox *pip_layout_get_text(const PipLayout *self, int index);
/* The area that a panel's data is drawn in. */
PipBox pip_layout_get_panel_box(const PipLayout *self, int panel);

/* What is in view, after zooming and trimming. */
void pip_layout_get_x_range(const PipLayout *self, gint64 *first, gint64 *last);
void pip_layout_get_y_range(const PipLayout *self, double *low, double *high);
double pip_layout_map_x(const PipLayout *self, int panel, gint64 x);
double pip_layout_map_y(const PipLayout *self, int panel, double value);
/* The nearest whole X in view at a position, with or without a point: for dragging out a zoom. */
gint64 pip_layout_unmap_x(const PipLayout *self, int panel, double x);
/* FALSE for a series that the look hides, and for its sample. */
gboolean pip_layout_shows_series(const PipLayout *self, int series);

/* The nearest spot in the panel under a position; FALSE outside the panels. */
gboolean pip_layout_hit_spot(const PipLayout *self, double x, double y, PipSpot *spot);
/* For arrow keys: moves so many spots on (or back), running on into the next panel. A spot with
 * a panel of -1 enters at the first (or last). FALSE where it did not move. */
gboolean pip_layout_step_spot(const PipLayout *self, int steps, PipSpot *spot);
/* The series whose point, bar or band is at a position, or -1. */
int pip_layout_hit_point(const PipLayout *self, double x, double y, PipSpot *spot);
/* The index of the look's annotation whose text is at a position, or -1. */
int pip_layout_hit_annotation(const PipLayout *self, double x, double y);
/* The series whose legend entry is at a position, or -1. */
int pip_layout_hit_legend(const PipLayout *self, double x, double y);

/* Sets the look's X range to the view scaled about an X: a factor under 1 zooms in. Zooming out to
 * all of the data clears the range. */
void pip_layout_zoom(const PipLayout *self, gint64 centre, double factor, PipLook *look);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PipLayout, pip_layout_free)
