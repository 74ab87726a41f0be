#pragma once

#include "study/property.h"

/* Reads one group of a study file. Each key is taken out as it is read, so what is left at the end
 * is unknown. After the first failure the rest do nothing, and every message names the group and
 * key. */
typedef struct {
  GKeyFile *file;
  const char *name;
  GError **error; /* never NULL */
  int version;    /* of the file's format */
} PipGroup;

static inline gboolean pip_group_failed(const PipGroup *self) {
  return *self->error != NULL;
}

/* The key may be NULL. */
void pip_group_fail(const PipGroup *self, const char *key, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* These give NULL, FALSE or -1 where the key is missing or its value is bad. Spaces at the end
 * of a line, which nobody can see in an editor, are dropped. */
char *pip_group_take_text(const PipGroup *self, const char *key);
GStrv pip_group_take_texts(const PipGroup *self, const char *key);
gboolean pip_group_take_whole(const PipGroup *self, const char *key, gint64 min, gint64 max,
                              gint64 *value);
GArray *pip_group_take_wholes(const PipGroup *self, const char *key, guint max_length);
int pip_group_take_choice(const PipGroup *self, const char *key, const PipChoice *choices);
int pip_group_take_switch(const PipGroup *self, const char *key);

/* Those of the part's properties that are not filed apart. */
void pip_group_take_properties(const PipGroup *self, gpointer part);
/* Fails if a key is left, and otherwise takes the group out of the file. */
void pip_group_finish(const PipGroup *self);
