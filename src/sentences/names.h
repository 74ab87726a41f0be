#pragma once

#include "notation/name-from-words.h"
#include "sentences/outline.h"

/* The names that steps give to numbers, hands, symbols, dice and decks. */

/* For the outline itself. */
GPtrArray *pip_outline_gather_names(const PipOutline *outline);

/* NULL where there is none. */
const PipKnownName *pip_outline_find_name(const PipOutline *self, PipNameSort sort,
                                          const char *name);
const PipKnownName *pip_outline_find_name_at(const PipOutline *self, PipNameSort sort,
                                             PipPlace place);
/* Those that a step can use which stands at a line, or is put before it. */
GPtrArray *pip_outline_list_names(const PipOutline *self, PipNameSort sort, int index);
gboolean pip_known_name_is_input(const PipKnownName *self);
gboolean pip_known_name_is_switch(const PipKnownName *self);

/* A name as a sentence has it: an input's label, and otherwise with spaces for underscores. */
char *pip_outline_show_name(const PipOutline *self, const char *name);
char *pip_name_show(const char *name);
/* Whether the steps or the study use the name for anything. */
gboolean pip_outline_has_name(const PipOutline *self, const char *name);
/* A valid name from the words that nothing has yet. */
char *pip_outline_make_name(const PipOutline *self, const char *words);
/* Whether a sentence shows some number or hand by these words. */
gboolean pip_outline_shows_name(const PipOutline *self, const char *words);
/* A label from the words that cannot be taken for another number or hand. */
char *pip_outline_make_label(const PipOutline *self, const char *words);
/* What a number is called until the user names it, or NULL where the formula suggests nothing. */
char *pip_outline_suggest_name(const PipOutline *self, const PipNode *formula);
/* Of PipPlace: every use in the roll's own text. */
GArray *pip_outline_list_uses(const PipOutline *self, PipNameSort sort, const char *name);
