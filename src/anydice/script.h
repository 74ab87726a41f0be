#pragma once

#include "engine/bindings.h"
#include "engine/dist.h"

/* A parsed AnyDice program. Immutable, so threads may share it. Every place counts bytes in the
 * text as it was given, a byte order mark included. */
typedef struct _PipScript PipScript;

/* A top-level variable that is assigned once, to a fixed number: `AC: 15` or `HIT: 5 + 3`. */
typedef struct {
  const char *name;
  gint64 value;
  PipPlace place; /* of the value */
} PipScriptConstant;

typedef struct {
  char *name;     /* "output 1", "output 2", … where the program gives none */
  PipDist *dist;  /* perhaps empty */
  PipPlace place; /* of the output statement */
} PipScriptOutput;

typedef struct {
  GPtrArray *outputs;  /* of PipScriptOutput, in the program's order; perhaps none */
  GPtrArray *warnings; /* of PipRemark */
} PipScriptResult;

/* A length of -1 reads to the terminator. Refuses text that is too long or is not UTF-8. */
PipScript *pip_script_parse(const char *text, gssize length, GError **error);
void pip_script_unref(PipScript *self);

/* The constants that can become knobs, in the program's order. The script owns them. */
const PipScriptConstant *pip_script_get_constants(const PipScript *self, gsize *n_constants);
/* NULL unless the name, in any letter case, is one of those constants. */
const PipScriptConstant *pip_script_find_constant(const PipScript *self, const char *name);

/* The bindings, which may be NULL, replace the values of constants; other names in them are
 * ignored. Needs a stack of ordinary size (8 MiB). */
PipScriptResult *pip_script_run(const PipScript *self, const PipBindings *bindings,
                                PipBudget *budget, GError **error);
void pip_script_result_free(PipScriptResult *self);

/* TRUE where text that was given as a formula is more likely an AnyDice program, whole or not. */
gboolean pip_script_recognize(const char *text);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PipScript, pip_script_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PipScriptResult, pip_script_result_free)
