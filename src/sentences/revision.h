#pragma once

#include "sentences/outline.h"

/* A change to the text of an outline. It touches only what it must, so spellings and comments stay.
 * The outline must outlive it. */

/* In new text, these mark the blank that is to be filled in next, or only to get the focus. */
#define PIP_OPEN_HERE "\001"
#define PIP_FOCUS_HERE "\002"

typedef struct {
  const PipOutline *outline;
  GArray *splices;
  gboolean completes; /* the result, last outcome or aim that is then lacking is added */
  char *to_share;     /* a line for the shared dice and decks, or NULL */
  /* What was renamed throughout, if anything. */
  PipNameSort renamed_sort;
  char *renamed_from, *renamed_to;
} PipRevision;

typedef struct {
  char *text;
  int focus; /* an offset, or -1 */
  gboolean opens;
} PipRevised;

PipRevision *pip_revision_new(const PipOutline *outline);
void pip_revision_free(PipRevision *self);

/* Places are those of the outline, and must not overlap. */
void pip_revision_splice(PipRevision *self, PipPlace place, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
/* Whole lines, which are indented to suit the place before a line. That may be one past the last.
 */
void pip_revision_insert(PipRevision *self, int before, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
void pip_revision_remove_lines(PipRevision *self, int first, int last);
/* Puts a line before another. The revision must have just one splice, in that line, which goes
 * along. */
void pip_revision_carry_line(PipRevision *self, int index, int before);
void pip_revision_rename(PipRevision *self, PipNameSort sort, const char *name,
                         const char *new_name);
/* Declares an input after the others, and returns its name. */
char *pip_revision_add_input(PipRevision *self, const char *label, const char *value,
                             gboolean opens);
/* The line before which a new step of a kind belongs, where it is not added to a block. */
int pip_outline_find_home(const PipOutline *self, PipStepKind kind);

/* Just the splices. */
PipRevised pip_revision_splice_all(const PipRevision *self);
/* The same, and then numbers with automatic names are named after their new formulas, and the
 * steps are completed. */
PipRevised pip_revision_apply(const PipRevision *self);
void pip_revised_clear(PipRevised *self);

/* A label as steps can hold it, without its quotes. */
char *pip_label_tidy(const char *text);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PipRevision, pip_revision_free)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PipRevised, pip_revised_clear)
