#pragma once

#include "study/chart.h"
#include "study/inquiry.h"

/* What a chart asks about its rolls' results, as far as that is known without computing them. All
 * that these return is valid until the study changes. */

PipResultQuery pip_chart_get_query(PipChart *self);

/* What the results that a chart shows have in common. */
typedef struct {
  PipResultKind kind;
  const char *name;  /* NULL unless they all have this one, and it says more than their kind */
  GPtrArray *labels; /* of all their outcomes, rising; NULL unless each has labels */
  gboolean same_labels;
  gboolean any_labels;
  PipResultWords words;
  GStringChunk *texts; /* holds the words for a name */
} PipSubject;

PipSubject pip_chart_find_subject(PipChart *self);
void pip_subject_clear(PipSubject *self);
/* A result's name as a heading: "Hits left" for hits_left. */
char *pip_title_result(const char *name);

/* The PipColumn that a condition can name, each once. Never empty. */
GArray *pip_chart_list_columns(PipChart *self);
/* What is wrong with a condition's text for this chart. Errors carry their place. */
gboolean pip_chart_check_condition(PipChart *self, const char *text, GError **error);
/* Whether a condition takes the name for a result. */
gboolean pip_chart_names_result(PipChart *self, const char *name);
/* FALSE where the name stands for a result there. */
gboolean pip_chart_condition_uses_knob(PipChart *self, const char *text, const char *name);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PipSubject, pip_subject_clear)
