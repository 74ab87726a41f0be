#pragma once

#include "study/study.h"

/* The comments that were written into a study's file by hand. Each belongs to the key or group
 * below it, or to the group that it closes, and follows that through edits: a knob's when it is
 * renamed, a chart's when it is moved. Those of a part that is removed come back with it. */
typedef struct _PipComments PipComments;

/* The study is the one that the text gave. NULL where the text has no comments. */
PipComments *pip_comments_read(const char *text, PipStudy *study);
void pip_comments_free(PipComments *self);

/* The text of that study as it is now, with the comments, which may be NULL. */
char *pip_comments_write(const PipComments *self, PipStudy *study);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PipComments, pip_comments_free)
