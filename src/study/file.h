#pragma once

#include "study/study.h"

/* The .pipsmith format, which docs/study-file.md describes. */

#define PIP_STUDY_FORMAT_VERSION 2
#define PIP_STUDY_SUFFIX ".pipsmith"

/* Messages name the group and key, but not the file. A study that was read has at least one chart.
 * A roll's faulty field does not stop the reading, since unfinished work can be saved; see
 * pip_study_check(). A negative length means that the text ends with a nul. */
PipStudy *pip_study_parse(const char *text, gssize length, GError **error);
char *pip_study_serialize(PipStudy *self);

/* The etag, which may be NULL, is for noticing later changes on disk. */
PipStudy *pip_study_load(GFile *file, char **etag, GError **error);
/* A file's UTF-8 text without byte order mark and Windows line ends, refused past
 * PIP_MAX_FILE_BYTES. */
char *pip_read_program(GFile *file, GError **error);

/* Fails for the first faulty field of a roll that is not hidden, at the sliders' positions, with a
 * message that names its group and key. */
gboolean pip_study_check(PipStudy *self, GError **error);
/* "[Roll 2 Attack 1] to-hit", for messages; only the group for PIP_NO_SLOT. */
char *pip_roll_locate_slot(PipRoll *self, PipSlot slot);
