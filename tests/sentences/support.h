#pragma once

#include "sentences/sentence.h"

/* Steps that are edited as through their widgets. A sentence is found by how it starts, a blank by
 * its text or else its role, and an offer by its label. */
typedef struct {
  char *text;
  PipSurroundings around;
  PipOutline *outline;
  GPtrArray *sentences;
  PipRevised last; /* without its text */
} Desk;

void desk_show(Desk *self, const char *text);
void desk_clear(Desk *self);
void desk_apply(Desk *self, const PipRevision *revision);
/* The last that matches. "" finds a gap. */
const PipSentence *desk_find_sentence(Desk *self, const char *start);
const PipToken *desk_find_blank(Desk *self, const char *sentence, const char *blank);
void desk_pick(Desk *self, const char *sentence, const char *blank, const char *offer);
void desk_add(Desk *self, const char *step);
void desk_type(Desk *self, const char *sentence, const char *blank, const char *text);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Desk, desk_clear)
