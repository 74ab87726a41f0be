#pragma once

#include <glib.h>

/* One entry of the notation reference. All but the example are to be passed through gettext. */
typedef struct {
  const char *section;
  const char *title;
  const char *explanation;
  const char *example; /* a whole formula, or whole steps, needing no knob */
} PipReferenceTopic;

/* Topics of one section are adjacent. */
const PipReferenceTopic *pip_reference_get_topics(gsize *n_topics);
gboolean pip_reference_topic_has_steps(const PipReferenceTopic *self);
/* Whether every word of the query is in the topic, in the user's language or in its example. */
gboolean pip_reference_topic_matches(const PipReferenceTopic *self, const char *query);
