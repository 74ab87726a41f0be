#include "mechanics/named-dist.h"

PipNamedDist *pip_named_dist_new(const char *name, const PipDist *dist) {
  PipNamedDist *self = g_new0(PipNamedDist, 1);
  self->name = g_strdup(name);
  self->dist = pip_dist_ref(dist);
  return self;
}

PipNamedDist *pip_named_dist_copy(const PipNamedDist *self, const char *name) {
  PipNamedDist *copy = g_memdup2(self, sizeof *self);
  copy->name = g_strdup(name);
  copy->dist = pip_dist_ref(self->dist);
  copy->words = NULL;
  copy->labels = g_strdupv(self->labels);
  return copy;
}

const char *pip_named_dist_get_label(const PipNamedDist *self, gint64 outcome) {
  return self->labels && outcome >= 0 && outcome < g_strv_length(self->labels)
             ? self->labels[outcome]
             : NULL;
}

void pip_named_dist_free(PipNamedDist *self) {
  g_free(self->name);
  g_free(self->words);
  g_strfreev(self->labels);
  pip_dist_unref(self->dist);
  g_free(self);
}

GPtrArray *pip_named_dists_new(void) {
  return g_ptr_array_new_with_free_func((GDestroyNotify)pip_named_dist_free);
}
