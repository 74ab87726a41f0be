#pragma once

#include "mechanics/outputs.h"
#include "steps/steps.h"

/* What makes a kind of roll. Every roll is a PipSettings: values for fields, and for some kinds a
 * program, which is a text in the kind's own language. */

typedef struct {
  const PipSettings *settings;
  const PipBindings *knobs;
  PipBudget *budget;
  PipMemo *memo;  /* or NULL */
  gint64 n_rolls; /* these two for sampling */
  guint32 seed;
  PipSlot culprit;   /* for the kind to set */
  GHashTable *known; /* NULL, or the PipOutputs of rolls that others have used, by their settings */
} PipRun;

/* Fills the empty outputs. The program, if there is one, could be read. */
typedef gboolean (*PipRunFunc)(PipRun *run, PipOutputs *outputs, GError **error);

struct _PipRollKind {
  PipRunFunc evaluate;
  PipRunFunc sample; /* NULL where it cannot be playtested */
  char *(*summarize)(const PipSettings *settings, const PipBindings *knobs);

  /* The rest are for a kind with a program, which names its own results. */

  const char *language;  /* also the suffix of its files */
  gboolean reads_shared; /* the dice and decks of the study */
  gpointer (*parse)(const char *text, const char *shared, GError **error);
  GDestroyNotify free;
  /* Adds the names in it that a knob can set, borrowed. */
  void (*list_names)(gconstpointer parsed, GPtrArray *names);

  /* These are optional. */

  /* Sets what such a name is worth without a knob. */
  gboolean (*get_default)(gconstpointer parsed, const char *name, gint64 *value);
  /* The text with another name or a number for a knob. NULL where that would mean something else.
   */
  char *(*replace_knob)(gconstpointer parsed, const char *name, const char *replacement);
  char *(*replace_knob_in_faulty)(const char *text, const char *name, const char *replacement);
  const PipRollUse *(*get_use)(gconstpointer parsed, guint index);
  char *(*rename_use)(const char *text, const char *roll, const char *result, const char *new_name);
  /* The results' names and the outcomes' labels, where they are known without a run. */
  const char *const *(*get_results)(gconstpointer parsed);
  const char *const *(*get_labels)(gconstpointer parsed);
  GPtrArray *(*list_notes)(gconstpointer parsed);
  /* Its fields, and the text with another value for one of them. */
  const PipStepsInput *(*get_inputs)(gconstpointer parsed, gsize *n_inputs);
  char *(*set_input)(gconstpointer parsed, gsize index, gint64 value);
};

/* Of the mechanics that write a formula. */
extern const PipRollKind pip_kind_fields;

/* NULL where the program cannot be read, or there is none. */
gconstpointer pip_settings_get_parsed(const PipSettings *self);
