#pragma once

#include "study/chart.h"

/* A chart's bands cut the results into rising ranges, without gaps or overlaps. A chart that has
 * none of its own uses those that come with its first roll (loss, tie, win), or else two bands that
 * meet between 0 and 1. Editing those makes them the chart's own. */

#define PIP_MAX_BANDS 12

typedef struct {
  char *name;   /* as typed; may be empty */
  char *label;  /* the name, or else the range in words */
  gint64 first; /* G_MININT64 in the first band */
  gint64 last;  /* G_MAXINT64 in the last */
} PipBand;

/* "7 to 9", "10 or more" */
char *pip_describe_range(gint64 first, gint64 last);
/* An empty array that owns the texts of the PipBand put into it. */
GArray *pip_bands_new(void);
/* At least two of them. */
GArray *pip_chart_list_bands(PipChart *self);

/* Makes those that it shows its own. */
void pip_chart_adopt_bands(PipChart *self);
void pip_chart_rename_band(PipChart *self, guint index, const char *name);
/* For any band but the first. Neighbours give way so that no band is empty. */
void pip_chart_set_band_start(PipChart *self, guint index, gint64 first);
/* Adds one at the top, unless there are PIP_MAX_BANDS. */
void pip_chart_add_band(PipChart *self);
/* Its results go to a neighbour. Two bands always stay. */
void pip_chart_remove_band(PipChart *self, guint index);
