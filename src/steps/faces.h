#pragma once

#include "steps/syntax.h"

/* The most different faces that a declared die or deck may have. */
#define PIP_MAX_KIND_FACES 100000

typedef struct {
  PipFace face;
  gint64 count;
} PipFaceCount;

/* The PipFaceCount of a kind without a formula, in listed order, with equal faces joined at their
 * first place and without those whose count is 0. The slots are as pip_steps_bind() left them. The
 * counts add up to at most PIP_MAX_OUTCOMES, and for a die to at least 1. */
GArray *pip_steps_list_faces(const PipSteps *self, int kind, const gint64 *slots, GError **error);
/* How many of the symbol with that slot the face shows. */
gint64 pip_face_count_symbol(const PipSteps *steps, const PipFace *face, int slot);

static inline gboolean pip_face_equal(const PipFace *a, const PipFace *b) {
  return a->has_number == b->has_number && a->number == b->number && a->symbols == b->symbols;
}
