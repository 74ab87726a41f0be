#pragma once

#include "chart/data/look.h"

/* The line, marker and fill that a look gives a series. Each trait has a list of entries: "dashed"
 * is for the series in that place of a chart, and "KEY=dashed" for one series wherever it stands.
 */

#define PIP_TRAIT_AUTO (-1)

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

/* The choices of a marker are those shapes, then the first five of them hollow, then none. */
#define PIP_MARKER_OPEN(shape) (PIP_N_MARKERS + (shape))
#define PIP_MARKER_NONE PIP_MARKER_OPEN(PIP_MARKER_CROSS)

/* The choices of a line are so many patterns of dashes, of which the first is solid. */
#define PIP_N_DASHES 8

typedef enum {
  PIP_FILL_SOLID,
  PIP_FILL_DARK,
  PIP_FILL_MEDIUM,
  PIP_FILL_LIGHT,
  PIP_FILL_HOLLOW,
  PIP_FILL_RISING,
  PIP_FILL_FALLING,
  PIP_FILL_LEVEL,
  PIP_FILL_UPRIGHT,
  PIP_FILL_DOTS,
  PIP_FILL_CROSSED,
  PIP_N_FILLS,
} PipFill;

int pip_trait_count_choices(PipTrait trait);
/* Translated. The choice may be PIP_TRAIT_AUTO. */
const char *pip_trait_get_label(PipTrait trait, int choice);

/* A place counts the series that are shown, from 0. */
int pip_look_get_trait_at(const PipLook *self, PipTrait trait, int place);
void pip_look_set_trait_at(PipLook *self, PipTrait trait, int place, int choice);
int pip_look_get_trait_of(const PipLook *self, PipTrait trait, const PipPlot *plot, int series);
void pip_look_set_trait_of(PipLook *self, PipTrait trait, const PipPlot *plot, int series,
                           int choice);
/* For edits that change the keys of series: the keys that the look hides or gives a trait, and the
 * way to put changed ones in their places. An empty one takes its entry out. */
GStrv pip_look_list_series_keys(const PipLook *self);
void pip_look_replace_series_keys(PipLook *self, const char *const *keys);
/* Leaves those that go by place. */
void pip_look_forget_traits_of_series(PipLook *self, PipTrait trait);

/* Checks the entries, which may be spelt loosely. On failure nothing changes. */
gboolean pip_look_set_traits(PipLook *self, PipTrait trait, const char *const *entries,
                             GError **error);
