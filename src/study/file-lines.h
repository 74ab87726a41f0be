#pragma once

#include <glib.h>

/* The lines of a study's text, as people write them. */

typedef enum {
  PIP_LINE_BLANK,
  PIP_LINE_COMMENT,
  PIP_LINE_GROUP,
  PIP_LINE_KEY,
  PIP_LINE_TEXT, /* after a bar */
  PIP_LINE_UNREADABLE,
} PipFileLineKind;

typedef struct {
  PipFileLineKind kind;
  const char *start; /* after the indentation */
  const char *rest;  /* a key's value, or the comment after a group's name; otherwise the end */
  const char *end;
  char *name;        /* of a group or key, spelled as Pipsmith writes it */
  const char *group; /* that it is in; empty before the first */
} PipFileLine;

/* A carriage return where the text's lines end in that alone, and otherwise a line feed. */
char pip_find_line_end(const char *text);
/* Of PipFileLine, which point into the text. */
GArray *pip_file_lines_split(const char *text);
/* The same keys and groups in a form that GKeyFile reads. */
GString *pip_file_lines_fold(const GArray *lines);
