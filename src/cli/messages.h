#pragma once

#include "cli/options.h"
#include "engine/error.h"

/* What goes to standard error. */

typedef enum {
  PIP_MESSAGE_NOTE,
  PIP_MESSAGE_WARNING,
  PIP_MESSAGE_ERROR,
} PipMessageKind;

/* The text that a remark is about. Any member may be NULL. */
typedef struct {
  const char *name; /* a file, or a roll in one */
  const char *text; /* what the remark's places point into */
  gboolean lines;   /* places are given as line and column too */
} PipOrigin;

/* The place is a file, or NULL for the program itself. */
void pip_say(PipMessageKind kind, const char *place, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* With its place marked and its spellings offered. */
void pip_say_remark(PipMessageKind kind, const PipOrigin *origin, const PipRemark *remark);
void pip_say_remarks(PipMessageKind kind, const PipOrigin *origin, const GPtrArray *remarks);
/* Says the error, and returns the exit status for it. The origin may be NULL. */
PipExit pip_say_error(const PipOrigin *origin, const GError *error);
/* Says how long the computing took, if --timing asks for it. */
void pip_say_timing(const PipOptions *options, gint64 microseconds);
