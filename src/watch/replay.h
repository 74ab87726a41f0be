#pragma once

#include "mechanics/settings.h"
#include "watch/shown-hand.h"

/* One real play of a Steps roll, line by line. It has a place in each loop, which starts at the
 * first pass. */
typedef struct _PipReplay PipReplay;

/* A longer loop keeps its first passes and its last. */
#define PIP_MAX_KEPT_PASSES 100

/* What happened at one line. */
typedef struct {
  char *text;        /* "hits = 3", "Holds"; or NULL */
  gboolean is_idle;  /* the text says that the line had no effect */
  GPtrArray *hands;  /* of PipShownHand */
  GPtrArray *passes; /* of PipPass, for a loop; otherwise NULL */
  gint64 n_passes;   /* also those that are not kept */
} PipMoment;

typedef struct {
  gint64 number;       /* from 1 */
  GHashTable *moments; /* by line */
} PipPass;

typedef enum {
  PIP_REPLAY_DONE,
  PIP_REPLAY_RULED_OUT,
  PIP_REPLAY_FAILED,
} PipReplayEnd;

/* Never NULL: a fault ends the play, and is its summary. The same seed gives the same dice. */
PipReplay *pip_replay_new(const PipSettings *settings, const PipBindings *knobs, guint32 seed,
                          PipBudget *budget);
void pip_replay_free(PipReplay *self);

PipReplayEnd pip_replay_get_end(const PipReplay *self);
/* The outcome and the results, or why there are none. */
const char *pip_replay_get_summary(const PipReplay *self);
/* In the chosen passes of the loops around the line. NULL where there is nothing to say. */
const PipMoment *pip_replay_get_moment(const PipReplay *self, int line);
/* The index of the chosen pass, for a line whose moment has passes. */
guint pip_replay_get_pass(const PipReplay *self, int line);
void pip_replay_set_pass(PipReplay *self, int line, guint index);
/* "Pass 2 of 5" */
char *pip_replay_describe_pass(const PipReplay *self, int line);
/* All that the line shows, for those who cannot see it. NULL without a moment. */
char *pip_replay_describe(const PipReplay *self, int line);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PipReplay, pip_replay_free)
