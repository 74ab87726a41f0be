#pragma once

#include "study/comments.h"
#include "study/study.h"

/* The .pipsmith format, which docs/study-file.md describes. */

#define PIP_STUDY_FORMAT_VERSION 2
#define PIP_STUDY_SUFFIX ".pipsmith"

/* Messages name the group and key, but not the file. A study that was read has at least one chart.
 * A roll's faulty field does not stop the reading, since unfinished work can be saved; see
 * pip_study_check(). A negative length means that the text ends with a nul. */
PipStudy *pip_study_parse(const char *text, gssize length, GError **error);
char *pip_study_serialize(PipStudy *self);

/* What a file has besides its study. */
typedef struct {
  char *etag; /* for noticing later changes on disk; may be NULL */
  PipComments *comments;
  GStrv notes; /* on values that were read, but may not be what was meant */
} PipFileExtras;

void pip_file_extras_clear(PipFileExtras *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PipFileExtras, pip_file_extras_clear)

/* The extras, which may be NULL, must start zeroed. */
PipStudy *pip_study_load(GFile *file, PipFileExtras *extras, GError **error);
/* A file's UTF-8 text without byte order mark and with plain line ends, refused past
 * PIP_MAX_FILE_BYTES. */
char *pip_read_program(GFile *file, GError **error);

/* Fails for the first faulty field of a roll that is not hidden, at the sliders' positions, with a
 * message that names its group and key. */
gboolean pip_study_check(PipStudy *self, GError **error);
/* "[Roll 2 Attack 1] to-hit", for messages; only the group for PIP_NO_SLOT. */
char *pip_roll_locate_slot(PipRoll *self, PipSlot slot);
