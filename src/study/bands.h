#pragma once

#include "study/chart.h"

/* A chart's bands cut the results into rising ranges, without gaps or overlaps. A chart that has
 * none of its own uses those that come with its first roll (loss, tie, win), or else two bands that
 * meet between 0 and 1. Editing those makes them the chart's own.
 *
 * A start may be a formula of knobs, so starts can pass each other. A result then goes to the
 * highest band whose start it reaches. */

#define PIP_MAX_BANDS 500
#define PIP_MAX_STACKED_BANDS 12 /* more are listed */

typedef struct {
  char *name;       /* as typed; may be empty */
  char *label;      /* the name, or else the range in words */
  gint64 first;     /* G_MININT64 in the first band; above the last in one that is empty */
  gint64 last;      /* G_MAXINT64 in the last */
  PipNumber *start; /* NULL in the first band */
} PipBand;

/* "7 to 9", "10 or more" */
char *pip_describe_range(gint64 first, gint64 last);
/* As a rulebook's table has it: "7–9", "10+", "6 or less". */
char *pip_abbreviate_range(gint64 first, gint64 last);
/* An empty array that owns what the PipBand put into it hold. */
GArray *pip_bands_new(void);
/* At least two of them, with their ranges at the chart's sliders and pins. */
GArray *pip_chart_list_bands(PipChart *self);
/* Writes the range of each at these knobs. One whose start has no value is empty, and an error. */
gboolean pip_bands_locate(const GArray *bands, const PipBindings *knobs, PipInterval *ranges,
                          GError **error);
gboolean pip_bands_use_knob(const GArray *bands, const char *name);
/* Whether its start is a knob plus or minus a number. The name is borrowed. */
gboolean pip_band_get_offset(const PipBand *self, const char **knob, gint64 *offset);

/* Makes those that it shows its own. */
void pip_chart_adopt_bands(
    PipChart *self); /* From the first to the last result that may come up in a range. */
PipInterval pip_dist_find_hull(const PipDist *dist, PipInterval range);
/* Whether no knob and no condition changes which results its rolls can give. */
gboolean pip_chart_has_fixed_rolls(PipChart *self);

void pip_chart_rename_band(PipChart *self, guint index, const char *name);
/* For any band but the first. Neighbours that start at a number give way. */
void pip_chart_set_band_start(PipChart *self, guint index, gint64 first);
/* The same for a number or a formula of knobs, as it was typed. */
gboolean pip_chart_type_band_start(PipChart *self, guint index, const char *text, GError **error);
/* Adds one at the top, unless there are PIP_MAX_BANDS. */
void pip_chart_add_band(PipChart *self);
/* Its results go to a neighbour. Two bands always stay. */
void pip_chart_remove_band(PipChart *self, guint index);
/* Takes the names and starts of two or more. */
void pip_chart_set_bands(PipChart *self, const GArray *bands);
/* Without a new name, the knob is fixed at its value. */
void pip_chart_replace_band_knob(PipChart *self, PipKnob *knob, const char *new_name);
