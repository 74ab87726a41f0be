#pragma once

#include "chart/data/plot.h"
#include "results/sweep.h"

/* A line is one output of one track: a series in most charts, but a place along X, or a panel of
 * bands, in others. Private to this folder. */
typedef struct {
  guint track;
  guint output;
  int baseline_track; /* -1 without one */
  guint baseline_output;
  gboolean is_baseline;
  gboolean has_sample;
  guint group;      /* lines that differ only in the series knob share it; counted from 0 */
  char *group_name; /* of the roll or the output */
  char *name;       /* unique */
  char *csv_group_name;
  char *csv_name;
  char *key;   /* "roll-2" for its first result alone, otherwise "roll-2/damage"; "roll-2@15" */
  char *alias; /* the other of those two forms */
  int slot;
} PipLine;

typedef struct {
  GArray *all;      /* of PipLine, a baseline that the chart includes too; owns their texts */
  GPtrArray *drawn; /* pointers into that */
  guint n_groups;   /* among those drawn */
  gboolean cut;     /* there were more than a chart can show */
} PipLines;

PipLines pip_lines_list(const PipSweep *sweep);
void pip_lines_clear(PipLines *self);
/* So that a key still finds its line when more or fewer results are shown. */
void pip_lines_add_key_aliases(const PipLines *self, PipPlot *plot);

/* "Rounds", a script's own name for it, or "Output 2". */
char *pip_name_output(const PipOutput *known, guint output);
/* The name of what the others are compared with. */
char *pip_lines_name_baseline(const PipSweep *sweep);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PipLines, pip_lines_clear)
