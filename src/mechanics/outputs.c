#include "mechanics/supplies.h"

PipOutputs *pip_outputs_new(void) {
  PipOutputs *self = g_atomic_rc_box_new0(PipOutputs);
  self->dists = pip_named_dists_new();
  self->warnings = g_ptr_array_new_with_free_func((GDestroyNotify)pip_remark_free);
  return self;
}

PipOutputs *pip_run(PipRun *run, PipRunFunc func, GError **error) {
  g_autoptr(PipOutputs) self = pip_outputs_new();
  self->n_counted = run->n_rolls;
  gboolean done =
      pip_settings_check_program(run->settings, error) && pip_run_supplied(run, func, self, error);
  return done ? g_steal_pointer(&self) : NULL;
}

static PipOutputs *run(PipRunFunc func, PipRun *run, PipSlot *culprit, GError **error) {
  PipOutputs *self = pip_run(run, func, error);
  if (culprit)
    *culprit = run->culprit;
  return self;
}

PipOutputs *pip_outputs_evaluate(const PipSettings *settings, const PipBindings *knobs,
                                 PipMemo *memo, PipBudget *budget, PipSlot *culprit,
                                 GError **error) {
  return run(pip_settings_get_kind(settings)->evaluate, &(PipRun){settings, knobs, budget, memo},
             culprit, error);
}

PipOutputs *pip_outputs_sample(const PipSettings *settings, const PipBindings *knobs,
                               gint64 n_rolls, guint32 seed, PipBudget *budget, PipSlot *culprit,
                               GError **error) {
  return run(pip_settings_get_kind(settings)->sample,
             &(PipRun){settings, knobs, budget, .n_rolls = n_rolls, .seed = seed}, culprit, error);
}

GArray *pip_outputs_list_columns(const PipOutputs *self) {
  GArray *columns = g_array_sized_new(FALSE, FALSE, sizeof(PipColumn), self->dists->len);
  for (guint i = 0; i < self->dists->len; i++) {
    const PipNamedDist *result = pip_outputs_get(self, i);
    g_array_append_vals(columns, &(PipColumn){result->name, (const char **)result->labels}, 1);
  }
  return columns;
}

GArray *pip_settings_list_columns(const PipSettings *self) {
  GArray *columns = g_array_new(FALSE, FALSE, sizeof(PipColumn));
  const char *const *names = pip_settings_get_results(self);
  for (guint i = 0; names[i]; i++) {
    gboolean labelled = !names[i + 1] && pip_settings_get_outcome_labels(self)[0];
    g_array_append_vals(
        columns, &(PipColumn){names[i], labelled ? pip_settings_get_outcome_labels(self) : NULL},
        1);
  }
  return columns;
}

PipOutputs *pip_outputs_ref(const PipOutputs *self) {
  return g_atomic_rc_box_acquire((PipOutputs *)self);
}

static void clear(gpointer data) {
  PipOutputs *self = data;
  g_ptr_array_unref(self->dists);
  g_ptr_array_unref(self->warnings);
  g_clear_pointer(&self->joint, pip_joint_unref);
}

void pip_outputs_unref(PipOutputs *self) {
  g_atomic_rc_box_release_full(self, clear);
}
