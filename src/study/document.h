#pragma once

#include "study/history.h"

/* What one window edits: a study with its history, its file and its draft.
 *
 * Properties, all read-only: file (GFile or NULL), modified (boolean), display-name (text).
 * Signal: "draft-failed" (PipDocument *, const char *message, gpointer data), once until a draft
 * succeeds again. */
#define PIP_TYPE_DOCUMENT (pip_document_get_type())
G_DECLARE_FINAL_TYPE(PipDocument, pip_document, PIP, DOCUMENT, GObject)

#define PIP_DRAFT_DELAY_MS 2000

/* Without a file, and not modified: for a new study, an example or an imported script. Adds a
 * reference to the study. */
PipDocument *pip_document_new(PipStudy *study);
/* A file of steps or a script becomes a new study of that roll, without a file. */
PipDocument *pip_document_open(GFile *file, GError **error);
/* What may have been misread when the file was last read, or NULL. */
char *pip_document_describe_slips(PipDocument *self);
/* Whether that is its file, under whatever name. If its own id in the portal has expired, it goes
 * by this one from now on. */
gboolean pip_document_claim_file(PipDocument *self, GFile *file);

/* The same objects for the document's whole life. */
PipStudy *pip_document_get_study(PipDocument *self);
PipHistory *pip_document_get_history(PipDocument *self);
GFile *pip_document_get_file(PipDocument *self);
/* A file beside which choosers should start, or NULL. It may be out of reach. */
GFile *pip_document_get_neighbour(PipDocument *self);
/* Whether it holds work that no file has, which is also so while its file is missing. */
gboolean pip_document_is_modified(PipDocument *self);
gboolean pip_document_is_missing(PipDocument *self);
/* Looks whether the file is still there. While drafts are on, that is noticed without this call,
 * but not on every disk, nor through the portal. */
void pip_document_check_presence(PipDocument *self);
/* The study's title, or else the file's name, or else "Untitled Study". */
const char *pip_document_get_display_name(PipDocument *self);
/* For Save As: a plain file name, with the suffix. */
char *pip_document_suggest_file_name(PipDocument *self);

/* Saving is atomic: a failure leaves the old file, the edits and the draft. This one needs a file,
 * and fails with G_IO_ERROR_WRONG_ETAG where that has changed on disk. To overwrite it all the
 * same, pass it to pip_document_save_as(). */
gboolean pip_document_save(PipDocument *self, GError **error);
gboolean pip_document_save_as(PipDocument *self, GFile *file, GError **error);
/* Whether the file is no longer what was last read or saved. */
gboolean pip_document_changed_on_disk(PipDocument *self);
/* Reads the file again, as an edit that can be undone. */
gboolean pip_document_reload(PipDocument *self, GError **error);

/* Drafts. A folder of NULL is the user's own, under the state directory. */

/* From now on, unsaved work is drafted at most PIP_DRAFT_DELAY_MS after an edit, by a timer in the
 * default main context. The draft goes when the document is saved or is no longer modified. */
void pip_document_start_drafts(PipDocument *self, const char *folder);
/* Writes a draft that is due now, as when the program is told to end. */
void pip_document_flush_draft(PipDocument *self);
/* For closing without saving: removes the draft, and writes no more. */
void pip_document_discard_draft(PipDocument *self);
/* A modified PipDocument, already drafting, for each draft that no running program owns. A draft
 * that cannot be read is set aside, and a message about it is added to problems (of char *), which
 * may be NULL. */
GPtrArray *pip_document_recover_drafts(const char *folder, GPtrArray *problems);
