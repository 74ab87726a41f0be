#pragma once

#include "mechanics/outputs.h"

/* What makes a kind of roll. Every roll is a PipSettings: values for fields, and for some kinds a
 * program, which is a text in the kind's own language. */

typedef struct {
  const PipSettings *settings;
  const PipBindings *knobs;
  PipBudget *budget;
  PipMemo *memo;  /* or NULL */
  gint64 n_rolls; /* these two for sampling */
  guint32 seed;
  PipSlot culprit; /* for the kind to set */
} PipRun;

/* Fills the empty outputs. The program, if there is one, could be read. */
typedef gboolean (*PipRunFunc)(PipRun *run, PipOutputs *outputs, GError **error);

struct _PipRollKind {
  PipRunFunc evaluate;
  PipRunFunc sample; /* NULL where it cannot be playtested */
  char *(*summarize)(const PipSettings *settings, const PipBindings *knobs);

  /* The rest are for a kind with a program, which names its own results. */

  const char *language; /* also the suffix of its files */
  gpointer (*parse)(const char *text, GError **error);
  GDestroyNotify free;
  /* Adds the names in it that a knob can set, borrowed. */
  void (*list_names)(gconstpointer parsed, GPtrArray *names);
  /* Optional: sets what such a name is worth without a knob. */
  gboolean (*get_default)(gconstpointer parsed, const char *name, gint64 *value);
};

/* Of the mechanics that write a formula. */
extern const PipRollKind pip_kind_fields;

/* NULL where the program cannot be read, or there is none. */
gconstpointer pip_settings_get_parsed(const PipSettings *self);
