#pragma once

#include "sentences/names.h"

/* What new steps and blanks are filled in with, as text: whatever the steps above make likely. An
 * index is that of the line at or before which the text will stand. */

typedef enum {
  PIP_HOLDS_ANYTHING,
  PIP_HOLDS_DICE,
  PIP_HOLDS_CARDS,
} PipHolding;

/* The hand that was used last, other than the given one; or NULL. */
const PipKnownName *pip_default_hand(const PipOutline *outline, int index, PipHolding holding,
                                     const PipKnownName *other_than);
/* The number that was set last, or else an input; or NULL. */
const PipKnownName *pip_default_number(const PipOutline *outline, int index);
/* A hand's first symbol, or else its total. */
char *pip_default_reading(const PipKnownName *hand);
char *pip_default_formula(const PipOutline *outline, int index);
char *pip_default_condition(const PipOutline *outline, int index);
/* For the best or the worst pieces of a hand, which may be NULL. */
char *pip_default_piece_condition(const PipKnownName *hand, gboolean is_good);
/* A whole line. */
char *pip_default_result(const PipOutline *outline, gboolean opens);
char *pip_default_goal(const PipOutline *outline);
/* A face that the hand's dice have. */
char *pip_default_face(const PipOutline *outline, const PipKnownName *hand);

char *pip_face_write(const PipOutline *outline, PipFace face);
