#pragma once

#include "mechanics/settings.h"

/* What a roll and its result are called. */

typedef enum {
  PIP_RESULT_NUMBER, /* of a formula, a script, or rolls that disagree */
  PIP_RESULT_TOTAL,
  PIP_RESULT_SUCCESSES,
  PIP_RESULT_PASS, /* 0 or 1: Fail, Succeed */
  PIP_RESULT_DAMAGE,
  PIP_RESULT_KILLS,
  PIP_RESULT_ROUNDS,
  PIP_RESULT_MARGIN,
  PIP_RESULT_CONTEST, /* -1, 0 or 1: Loss, Tie, Win */
  PIP_RESULT_SLAIN,
  PIP_RESULT_OUTCOME, /* 0, 1, …: with the labels that its roll gives them */
} PipResultKind;

/* Translated, and fit for axis titles. */
typedef struct {
  const char *name;    /* "Successes" */
  const char *needed;  /* "Successes needed" */
  const char *average; /* "Average successes" */
  const char *median;  /* "Median successes" */
} PipResultWords;

/* Of its first result. */
PipResultKind pip_settings_get_result_kind(const PipSettings *self);
PipResultKind pip_settings_get_nth_result_kind(const PipSettings *self, guint index);
/* TRUE where 1 is a success and 0 a failure, also in a formula such as 3d6 <= skill. */
gboolean pip_settings_pass_or_fail(const PipSettings *self);
/* The names of its results, in order. Empty for a mechanic, whose only result has none, and where
 * only a run tells, as in a script. NULL-terminated. */
const char *const *pip_settings_get_results(const PipSettings *self);
/* The labels of its PIP_RESULT_OUTCOME, from 0. Empty without one. NULL-terminated. */
const char *const *pip_settings_get_outcome_labels(const PipSettings *self);
PipResultWords pip_result_kind_get_words(PipResultKind kind);
/* "Succeed", "Tie": translated. NULL where the outcome is only a number. */
const char *pip_result_kind_label_outcome(PipResultKind kind, gint64 outcome);

#define PIP_MAX_READY_BANDS 3

typedef struct {
  const char *name; /* translated */
  gint64 first;     /* G_MININT64 in the first band; a band ends where the next starts */
} PipReadyBand;

/* The bands that come with the mechanic, rising. Returns how many: 0 for most. */
int pip_settings_get_ready_bands(const PipSettings *self, PipReadyBand bands[PIP_MAX_READY_BANDS]);

/* A line of plain words for the roll's card; empty where the settings cannot be read. Knobs with a
 * value in the bindings, which may be NULL, read as that value, and the others by name. */
char *pip_settings_summarize(const PipSettings *self, const PipBindings *knobs);
