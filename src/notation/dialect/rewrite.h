#pragma once

#include "engine/error.h"

/* A draft: a text that is being rewritten, in which each character knows what it was written as. */

typedef struct {
  GArray *cells;
  /* What patterns see, a byte for each character: small ASCII letters without accents, plain
   * signs, and PIP_MASK for all of a label or a roll's name. */
  char *subject;
} PipRewrite;

#define PIP_MASK "~"

PipRewrite *pip_rewrite_new(const char *text);
void pip_rewrite_free(PipRewrite *self);

/* Places in a draft count characters. */
PipPlace pip_rewrite_get_whole(const PipRewrite *self);
char *pip_rewrite_slice(const PipRewrite *self, PipPlace place);
/* The place in the text that it was made from. */
PipPlace pip_rewrite_trace(const PipRewrite *self, PipPlace place);
/* That place for each byte of its whole text. */
GArray *pip_rewrite_list_origins(const PipRewrite *self);

/* Empty where the group took no part. */
PipPlace pip_match_get_place(const GMatchInfo *match, int group);
/* Replaces the match, or everything for NULL. In the template, $1 is a group as it was written, and
 *   $#1  its number, which may be a word; 1 if it is empty
 *   $~1  its condition, with < and > taking in the number, as in Roll20
 *   $!1  its condition as it is written after an explosion
 *   $(1  in brackets, where its neighbours need them
 *   $@1  made into a knob's name */
PipRewrite *pip_rewrite_replace(const PipRewrite *self, const GMatchInfo *match,
                                const char *template);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PipRewrite, pip_rewrite_free)
