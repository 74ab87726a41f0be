#pragma once

#include "study/comments.h"
#include "study/file-lines.h"

/* Each block of comments is whole lines, with the blank ones between them. */

typedef struct {
  char *key;
  GString *above;
  char *default_line; /* as it was written, if saving leaves the key out for being the default */
} PipKeyComments;

typedef struct {
  char *name;  /* in the file */
  char *owner; /* see pip_group_name_owner() */
  GString *above;
  GString *beside;
  GString *below;
  GPtrArray *keys;      /* of PipKeyComments */
  GHashTable *by_key;   /* the same */
  GHashTable *settings; /* its keys and values as saving would have written them; may be NULL */
} PipGroupComments;

struct _PipComments {
  GString *head;
  GString *foot;
  GPtrArray *groups; /* of PipGroupComments, for every group, in the order of the file */
};

/* A name for the group that lasts through edits: a knob or a chart goes by its id. The chart is
 * the one at that index. */
char *pip_group_name_owner(PipStudy *study, const char *name, guint chart_index);
/* For each group of a text, a table of its keys and their values. */
GHashTable *pip_file_lines_tabulate(const GArray *lines);
