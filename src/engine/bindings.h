#pragma once

#include <glib.h>

/* Values for names: the knobs' positions at one point. Letter case never matters. */
typedef struct _PipBindings PipBindings;

PipBindings *pip_bindings_new(void);
PipBindings *pip_bindings_copy(const PipBindings *self);
void pip_bindings_free(PipBindings *self);

void pip_bindings_set(PipBindings *self, const char *name, gint64 value);
/* NULL stands for no bindings. The value may be NULL. */
gboolean pip_bindings_lookup(const PipBindings *self, const char *name, gint64 *value);

/* The spelling under which names are compared. */
char *pip_name_fold(const char *name);
gboolean pip_name_equal(const char *a, const char *b);
/* The names end with NULL. */
gboolean pip_names_contain(const char *const *names, const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PipBindings, pip_bindings_free)
