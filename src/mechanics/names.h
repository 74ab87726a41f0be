#pragma once

#include "mechanics/settings.h"
#include "mechanics/wording.h"

/* Automatic names, which say what sets each roll apart from the others. */

typedef struct {
  const PipSettings *settings;
  const char *typed; /* its name; NULL for an automatic one */
} PipRollToName;

typedef struct {
  GStrv names;  /* "No reroll", "Reroll misses". The automatic ones are unique. */
  char *shared; /* in a chart, what all have in common: "d6, success on 6"; or NULL */
  char
      *whole; /* in a chart of one roll without a typed name, all of it, or empty; otherwise NULL */
} PipRollNames;

/* Without a wording they are the names for CSV, which write knobs as formulas do: "(n)d6, 5+". */
PipRollNames pip_name_rolls(const PipRollToName *rolls, guint n_rolls, const PipWording *wording);
void pip_roll_names_clear(PipRollNames *self);

/* The name, or that with a number, such that it is not among the taken ones. They borrow it. */
char *pip_make_name_unique(GHashTable *taken, const char *name, gboolean for_print);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PipRollNames, pip_roll_names_clear)
