#pragma once

#include "engine/dist.h"
#include "notation/formula.h"

/* Dice as other tools and rulebooks write them. The parser knows only the notation; all the rest is
 * the table in rules.c. evaluate/pasted.h supplies the judge, and is what most callers want. */

typedef struct {
  /* Whether a whole text would work in the place of the one at hand. */
  gboolean (*runs)(const char *text, gconstpointer data);
  gconstpointer data;
  /* Of a formula without knobs, where they are quickly had; otherwise NULL. May itself be NULL. */
  PipDist *(*odds)(const char *formula, gconstpointer data);
} PipJudge;

/* Reads the notation, and whatever else has one meaning. Errors offer what the judge lets pass. */
PipFormula *pip_dialect_read(const char *text, const PipJudge *judge, GError **error);
/* What else the names without a value may be, as L in 5d6-L. NULL where nothing comes to mind. */
PipRemark *pip_dialect_doubt_names(const PipFormula *formula, const PipBindings *knobs,
                                   const PipJudge *judge);
/* A PipRemark for each part of the first so many bytes that its author may have meant otherwise. */
GPtrArray *pip_dialect_list_notes(const PipFormula *formula, int length, const PipJudge *judge);
/* Improves the error of a line of steps, which starts at an offset, where a dialect explains it. */
void pip_dialect_advise(const char *line, int offset, const PipJudge *judge, GError **error);

/* The text as it was written, without chat commands, inline brackets and comments. */
char *pip_formula_strip_chat(const PipFormula *self);

/* Where no formula keeps the rule, steps are offered for the whole text. */
gboolean pip_offer_is_steps(const char *spelling);
