#pragma once

#include "chart/data/error.h"

/* What the user has written on a chart. It names its place by keys, not by positions, so it follows
 * the data. A look holds its annotations as text, one a line:
 *
 *   callout roll-2 at dice=4: Better than even
 *   value roll-1 at dice=4 in 15
 *   across 50%: Even odds
 *   down dice=3
 */

#define PIP_MAX_ANNOTATIONS 50

typedef enum {
  PIP_ANNOTATION_CALLOUT,
  PIP_ANNOTATION_VALUE, /* the value label of one point or, without an X, of a whole series */
  PIP_ANNOTATION_ACROSS,
  PIP_ANNOTATION_DOWN,
} PipAnnotationKind;

/* Strings are owned, and NULL where they are not given. */
typedef struct {
  PipAnnotationKind kind;
  char *series; /* a key; NULL for the first */
  char *axis;   /* the plot's x_key that the X is meant for; NULL for any */
  char *x;      /* a number, or the key of a category */
  char *panel;  /* a key; NULL for the first panel of a point, and otherwise for all */
  double level; /* of a line across, as it is written: 50 for 50% */
  gboolean in_percent;
  char *text;
} PipAnnotation;

void pip_annotation_clear(PipAnnotation *self);
/* Reads "50%" or "3.5". */
gboolean pip_annotation_set_level(PipAnnotation *self, const char *text, GError **error);
char *pip_annotation_to_text(const PipAnnotation *self);

/* A GArray of PipAnnotation. The text may be NULL. */
GArray *pip_annotations_parse(const char *text, GError **error);
/* NULL for none. */
char *pip_annotations_to_text(const GArray *annotations);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PipAnnotation, pip_annotation_clear)
