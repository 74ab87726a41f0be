#pragma once

#include "engine/chance.h"
#include "mechanics/settings.h"
#include "watch/probe.h"

/* What a thumbnail says about one line of a Steps roll. */

#define PIP_MAX_GLANCE_BARS 24

typedef enum {
  PIP_GLANCE_NONE,
  PIP_GLANCE_NUMBER,
  PIP_GLANCE_CHANCE, /* that its block is taken, its “given” holds or its outcome applies */
} PipGlanceKind;

typedef struct {
  PipGlanceKind kind;
  PipStepKind step;
  char *name; /* of the number */
  PipVisit visit;
  gboolean under_best_play;
  gboolean before_given; /* it counts rolls that a later “given” rules out */

  PipDist *dist;    /* NULL where it is not known; empty where the step is never reached */
  PipChance chance; /* of PIP_GLANCE_CHANCE, with a dist that is not empty */
} PipGlance;

/* A PipGlance for each line, none of them known. Quick. */
GArray *pip_glances_new(const PipSteps *steps);
/* The same for a Steps roll that can be read, with those worked out that take no more than so many
 * seconds each, and four times that together. 0 is no limit. */
GArray *pip_glances_compute(const PipSettings *settings, const PipBindings *knobs,
                            GCancellable *cancellable, double seconds);
/* Whether the same lines tell of the same things. */
gboolean pip_glances_match(const GArray *a, const GArray *b);

static inline gboolean pip_glance_has_picture(const PipGlance *self) {
  return self->dist && self->dist->length > 0;
}

/* glance-text.c */

/* "2 to 12, average 7 · first time" */
char *pip_glance_make_caption(const PipGlance *self);
/* Sentences on what is measured, and when. */
char *pip_glance_explain(const PipGlance *self);
/* For a number with a picture: heights from 0 to 1 for equally wide stretches of it, rising.
 * Returns how many there are. Only an end that is not known is trimmed. */
int pip_glance_make_bars(const PipGlance *self, double bars[PIP_MAX_GLANCE_BARS]);
