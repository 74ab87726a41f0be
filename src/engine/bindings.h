#pragma once

#include "engine/dist.h"

/* Values for names: the knobs' positions at one point. Letter case never matters. */
typedef struct _PipBindings PipBindings;

PipBindings *pip_bindings_new(void);
PipBindings *pip_bindings_copy(const PipBindings *self);
void pip_bindings_free(PipBindings *self);

void pip_bindings_set(PipBindings *self, const char *name, gint64 value);
/* NULL stands for no bindings. The value may be NULL. */
gboolean pip_bindings_lookup(const PipBindings *self, const char *name, gint64 *value);

/* One result of another roll, for formulas that roll it by name. */
typedef struct _PipUsedRoll PipUsedRoll;

struct _PipUsedRoll {
  gint64 serial; /* the same only where the distribution is */
  const PipDist *dist;
  /* Really plays it once. `choose` gives one of 0…bound - 1, each as likely. */
  gboolean (*play)(PipUsedRoll *self, guint64 (*choose)(gpointer data, guint64 bound),
                   gpointer data, gint64 *value, GError **error);
};

/* The result is NULL for a roll's first. The supply is borrowed, by copies too. */
void pip_bindings_supply(PipBindings *self, const char *roll, const char *result,
                         PipUsedRoll *supply);
PipUsedRoll *pip_bindings_find_supply(const PipBindings *self, const char *roll,
                                      const char *result);

/* The spelling under which names are compared. */
char *pip_name_fold(const char *name);
gboolean pip_name_equal(const char *a, const char *b);
/* The names end with NULL. */
gboolean pip_names_contain(const char *const *names, const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PipBindings, pip_bindings_free)
