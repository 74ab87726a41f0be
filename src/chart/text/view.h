#pragma once

#include "chart/data/look.h"
#include "chart/data/plot.h"

/* The part of a plot that a look leaves in view, whatever the size of the drawing. */
typedef struct {
  const PipPlot *plot;
  gboolean *shown; /* by series */
  int n_exact;     /* series shown that are not samples */
  gboolean has_samples;
  gboolean empty; /* no point is in view */

  gint64 data_first; /* the X range of all shown series */
  gint64 data_last;
  gint64 first; /* the X range in view */
  gint64 last;
  gboolean trimmed_below;
  gboolean trimmed_above;
} PipView;

/* A look hides a series by its key or by its name. It may be NULL. */
gboolean pip_look_hides_series(const PipLook *look, const PipPlot *plot, int series);
/* Hides it by its key, or shows it however it was hidden. */
void pip_look_hide_series(PipLook *look, const PipPlot *plot, int series, gboolean hidden);

/* The plot must outlive the view. The look may be NULL. */
void pip_view_init(PipView *self, const PipPlot *plot, const PipLook *look, gboolean trim);
void pip_view_clear(PipView *self);

/* The indexes of a trace's points in view, the end exclusive. Hidden series have none. */
const PipTrace *pip_view_get_points(const PipView *self, int panel, int series, gsize *begin,
                                    gsize *end);
#define PIP_ALL_PANELS (-1)
/* The X values in view that any shown series of a panel, or of all, has, rising. */
GArray *pip_view_list_x(const PipView *self, int panel);
/* The sentence that owns up to trimming or to an empty view, or NULL. */
char *pip_view_describe_trimming(const PipView *self);

/* The distance from one X up to another, which can exceed a gint64. */
static inline guint64 pip_x_distance(gint64 from, gint64 to) {
  return (guint64)to - (guint64)from;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PipView, pip_view_clear)
