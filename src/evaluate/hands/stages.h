#pragma once

#include "evaluate/hands/hand.h"

/* Looking at unseen pieces stage by stage: each decides how many of one group's remaining pieces
 * are of one sort. */

typedef struct {
  int group;
  int piece;
  gint64 sort; /* 0 for pieces that stay unseen */
  double weight;
} PipStageEntry;

typedef struct {
  int group;
  gsize first, end; /* its entries */
  gboolean is_urn;
  double hit, miss; /* the weights of its entries, and of the group's later and unseen ones */
} PipStage;

typedef gboolean (*PipSortFunc)(int group, int piece, gpointer data, gint64 *sort, GError **error);
typedef int (*PipEntryOrder)(const PipStageEntry *a, const PipStageEntry *b, gpointer data);

typedef struct {
  PipStageEntry *entries; /* those of the stages, then the unseen ones */
  gsize n_entries, n_staged;
  PipStage *items;
  gsize length;
  double *weights; /* of each group, on the scale of its stages */
  /* The number of ways for all the pieces to fall, where they are counted in whole numbers. At 0,
   * the stages give probabilities instead. */
  double ways;
} PipStages;

/* The order must keep together the entries of one group and sort. Gone pieces stay unseen. */
gboolean pip_stages_init(PipStages *self, PipMachine *machine, const PipHand *hand,
                         PipSortFunc sort, PipEntryOrder order, gpointer data, GError **error);
void pip_stages_clear(PipStages *self);

/* How many of so many remaining pieces can be of the stage's sort. */
static inline gint64 pip_stage_get_fewest(const PipStage *self, gint64 remaining) {
  if (self->is_urn)
    return MAX(0, remaining - (gint64)self->miss);
  return self->miss > 0 ? 0 : remaining;
}

static inline gint64 pip_stage_get_most(const PipStage *self, gint64 remaining) {
  return self->is_urn ? MIN(remaining, (gint64)self->hit) : remaining;
}

/* The weight of each of those numbers, from the fewest. */
void pip_stages_weigh(const PipStages *self, const PipStage *stage, gint64 remaining, double *row);
/* The factor for so many pieces that are left unseen among entries of that weight. */
double pip_stages_weigh_rest(const PipStages *self, gboolean is_urn, double weight, gint64 count);
/* Ways of choosing, exact while they are under 2^53. */
double pip_count_subsets(double n, gint64 k);

static inline PipWeight pip_stages_get_chance(const PipStages *self, double weight) {
  return (PipWeight){MAX(weight, PIP_TINY), self->ways};
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PipStages, pip_stages_clear)
