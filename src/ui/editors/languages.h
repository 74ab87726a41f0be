#pragma once

#include "engine/error.h"

/* What can be said of a text without running it. */
typedef struct {
  PipRemark *error; /* NULL where it can be read */
  GPtrArray *notes; /* of PipRemark */
  GPtrArray *names; /* those that a knob could set */
} PipProofs;

/* What the program editor needs to know of a language. Its texts are untranslated. */
typedef struct {
  const char *key;
  const char *title;      /* of the larger window, and of the fold in a card */
  const char *label;      /* what a screen reader calls the text */
  const char *offer_hint; /* over the names that are offered as knobs */
  /* Colours come from a GtkSourceView language, or else from the spans of steps. */
  const char *source_language;
  /* Fills the empty proofs. The shared text holds the study's dice and decks. */
  void (*proofread)(const char *text, const char *shared, PipProofs *proofs);
} PipLanguage;

extern const PipLanguage pip_language_anydice;
extern const PipLanguage pip_language_steps;
extern const PipLanguage pip_language_shared; /* steps that only declare dice and decks */

/* By the language of a kind of roll. */
const PipLanguage *pip_language_find(const char *key);

PipProofs *pip_language_proofread(const PipLanguage *self, const char *text, const char *shared);
void pip_proofs_free(PipProofs *self);
