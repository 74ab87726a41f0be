#pragma once

#include "mechanics/settings.h"

/* Settings know the other rolls that they use through links, which the study makes. They thus hold
 * all that their result depends on. Links are no part of pip_settings_equal(). */

typedef struct {
  char *name;          /* as the formula has it */
  guint id;            /* of that roll in the study; 0 without one */
  PipSettings *target; /* or else the fault */
  char *fault;
} PipLink;

/* An empty array that owns what is in the PipLink put into it. */
GArray *pip_links_new(void);
/* NULL where there is none. */
const PipLink *pip_settings_find_link(const PipSettings *self, const char *name);
/* The same settings where nothing changes, so that what is remembered about them stays of use. */
PipSettings *pip_settings_with_links(const PipSettings *self, GArray *links);

typedef struct {
  const PipRollUse *use;
  PipSlot slot; /* PIP_NO_SLOT in the program */
} PipPlacedUse;

/* PipPlacedUse for each use of another roll, but not in fields that do not apply just now. */
GArray *pip_settings_list_uses(const PipSettings *self);
/* With another name for a roll that it uses, or else for that roll's result if one is given. */
PipSettings *pip_settings_with_use_renamed(const PipSettings *self, const char *roll,
                                           const char *result, const char *new_name);
