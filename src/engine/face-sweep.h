#pragma once

#include "engine/layer.h"
#include "engine/mix.h"

/* Dynamic programming over faces. The sweep goes from the highest face to the lowest, and at each
 * decides how many of the dice not yet placed show it. A reader is told how many of them are kept,
 * and remembers only what its answer needs, so rolls that it cannot tell apart share a state. */

/* Equal dice. Only those with ranks first…end - 1 among them join the pool. */
typedef struct {
  const PipDist *die;
  gint64 count;
  gint64 first, end;
} PipDiceGroup;

/* Groups, and the ranks in their pool that are kept. Ranks count from 0, the highest die. */
typedef struct {
  const PipDiceGroup *groups;
  gsize n_groups;
  gint64 first, end;
} PipSortedDice;

typedef struct _PipFaceSweep PipFaceSweep;
typedef struct _PipFaceReader PipFaceReader;

/* A state before a face. */
typedef struct {
  gint64 face;
  gboolean adjacent; /* the face before it was one higher */
  gint64 n_seen;     /* kept dice so far */
  const gint64 *memory;
  gsize memory_length;
  PipSpan span;
} PipFaceState;

/* The first state has a memory of zeros and a weight for the number 0. */
struct _PipFaceReader {
  gsize memory_length;
  /* Called once for a state, before its branches. May be NULL. */
  gboolean (*enter)(PipFaceReader *self, const PipFaceState *state, GError **error);
  /* Calls pip_face_sweep_emit() with what the state becomes if so many kept dice show the face. */
  gboolean (*advance)(PipFaceReader *self, const PipFaceState *state, gint64 n_kept,
                      PipFaceSweep *sweep, GError **error);
  /* The outcome for one number of a finished state. */
  gboolean (*conclude)(PipFaceReader *self, const gint64 *memory, gsize memory_length,
                       gint64 number, gint64 *outcome, GError **error);
};

gboolean pip_face_sweep_emit(PipFaceSweep *self, const gint64 *memory, gsize memory_length,
                             PipSpan span, GError **error);
/* The result is never marked as open. */
PipDist *pip_face_sweep(const PipSortedDice *sorted, PipFaceReader *reader, PipBudget *budget,
                        GError **error);
