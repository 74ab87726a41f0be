#pragma once

#include "study/study.h"

/* Ready-made mechanics. Those that ship with Pipsmith are part of the program, like the examples.
 * The user's own are files in their data folder. */

typedef struct {
  const char *section; /* translated */
  char *name;          /* of its file, without the ending */
  GFile *file;         /* NULL unless it is the user's own */
  PipStudy *study;     /* for pip_study_merge(); NULL for a faulty file */
  char *title;
  char *sentence; /* or what is wrong with the file */
} PipShelfItem;

/* Of PipShelfItem: section by section, and by title within each. */
GPtrArray *pip_shelf_list_shipped(void);
GPtrArray *pip_shelf_list_own(void);

/* Whether each word that was typed starts one of the item's, whatever the case and accents. */
gboolean pip_shelf_item_matches(const PipShelfItem *self, const char *search);

/* The file of the user's own mechanic with this title, or NULL. */
GFile *pip_shelf_find_own(const char *title);
/* Saves a Steps roll, in place of any of the user's own with that title. */
gboolean pip_shelf_save(PipRoll *roll, PipChart *chart, const char *title, const char *sentence,
                        GError **error);
