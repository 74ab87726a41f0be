#pragma once

#include "study/comments.h"

/* One document's copy of its unsaved work. While the draft is on disk, its program holds a lock on
 * a file beside it. The system drops the lock when the program ends, however it ends, and that is
 * how an orphan is told from the draft of another running instance. */
typedef struct _PipDraft PipDraft;

/* Nothing is on disk until the first write. A folder of NULL is the user's own. */
PipDraft *pip_draft_new(const char *folder);
/* Leaves what is on disk, for recovery. */
void pip_draft_free(PipDraft *self);

/* What is known of the user's own file. Each member may be NULL. */
typedef struct {
  GFile *file;
  GFile *origin; /* see pip_file_query_origin(), which cannot tell once the file is out of reach */
  char *etag;
  PipComments *comments;
} PipHomeFile;

void pip_home_file_clear(PipHomeFile *self);

gboolean pip_draft_write(PipDraft *self, PipStudy *study, const PipHomeFile *home, GError **error);
void pip_draft_remove(PipDraft *self);

/* A PipDraft, now locked, for each orphan in the folder. */
GPtrArray *pip_draft_claim_orphans(const char *folder);
/* A draft that cannot be read is renamed, so that it is kept but not offered again. The message
 * says where it is. */
PipStudy *pip_draft_read(PipDraft *self, PipHomeFile *home, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PipHomeFile, pip_home_file_clear)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PipDraft, pip_draft_free)
