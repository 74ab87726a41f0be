#pragma once

#include "engine/rows.h"
#include "steps/situation.h"

/* Leads the sampler through every way in which the dice can fall and the cards can come. */
typedef struct {
  PipRows rows; /* the results, each with its chance as a double, before any “given” divides it */
  double counted;   /* the sum of those chances */
  double uncounted; /* the chance of the ways that were too long to follow */
  double best;      /* the aim's mean under best play, where no player was given */
  gboolean is_too_large;
  GError *error; /* of the first way that failed */
} Enumeration;

/* Without a player, every option of every choice is tried as well, and only `best` means anything.
 */
void enumerate(const PipSteps *steps, const PipBindings *knobs, PipPlayer *player, int max_ways,
               Enumeration *found);
void enumeration_clear(Enumeration *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Enumeration, enumeration_clear)
