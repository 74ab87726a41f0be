#include "study/history.h"

#include "study/private.h"

#define BURST_MICROSECONDS G_USEC_PER_SEC

struct _PipHistory {
  GObject parent_instance;

  PipStudy *study;
  GPtrArray *states; /* copies of the study, oldest first */
  guint present;     /* the index of the one that the study equals */
  PipStudy *saved;   /* NULL where no file has this work */
  PipStudy *left;    /* the state that the last undo or redo came from, or NULL */
  guint serial;
  gboolean restoring;

  /* What the present step may still absorb. */
  char *open_cause;
  gint64 last_edit_time;
  gboolean dragging;

  gboolean flags[3]; /* the properties, as last notified */
};

G_DEFINE_FINAL_TYPE(PipHistory, pip_history, G_TYPE_OBJECT)

enum {
  CAN_UNDO,
  CAN_REDO,
  MODIFIED,
  N_FLAGS
};

static GParamSpec *specs[N_FLAGS];

static void refresh_flags(PipHistory *self) {
  const gboolean flags[N_FLAGS] = {
      [CAN_UNDO] = self->present > 0,
      [CAN_REDO] = self->present + 1 < self->states->len,
      [MODIFIED] = !self->saved || !pip_study_equal(self->study, self->saved),
  };

  g_object_freeze_notify(G_OBJECT(self));
  for (int i = 0; i < N_FLAGS; i++) {
    if (self->flags[i] != flags[i])
      g_object_notify_by_pspec(G_OBJECT(self), specs[i]);
    self->flags[i] = flags[i];
  }
  g_object_thaw_notify(G_OBJECT(self));
}

static gboolean continues_step(PipHistory *self, const char *cause, gint64 now) {
  return cause && g_strcmp0(cause, self->open_cause) == 0 &&
         (self->dragging || now - self->last_edit_time < BURST_MICROSECONDS);
}

static void study_changed_cb(PipHistory *self) {
  if (self->restoring || pip_study_equal(self->study, self->states->pdata[self->present]))
    return;

  const char *cause = pip_study_get_cause(self->study);
  gint64 now = g_get_monotonic_time();
  if (continues_step(self, cause, now))
    self->present--;
  else if (self->open_cause)
    self->dragging = FALSE;
  g_ptr_array_set_size(self->states, (int)self->present + 1);
  g_clear_pointer(&self->open_cause, g_free);

  /* A drag that comes back to where it began leaves no step. */
  if (!pip_study_equal(self->study, self->states->pdata[self->present])) {
    g_ptr_array_add(self->states, pip_study_copy(self->study));
    self->open_cause = g_strdup(cause);
  }
  if (self->states->len > PIP_MAX_UNDO_STEPS + 1)
    g_ptr_array_remove_index(self->states, 0);
  self->present = self->states->len - 1;
  self->last_edit_time = now;
  self->serial++;
  refresh_flags(self);
}

static void get_property(GObject *object, guint id, GValue *value, GParamSpec *spec) {
  g_value_set_boolean(value, PIP_HISTORY(object)->flags[id - 1]);
}

static void finalize(GObject *object) {
  PipHistory *self = PIP_HISTORY(object);

  g_clear_object(&self->study);
  g_clear_object(&self->saved);
  g_clear_object(&self->left);
  g_ptr_array_unref(self->states);
  g_free(self->open_cause);
  G_OBJECT_CLASS(pip_history_parent_class)->finalize(object);
}

static void pip_history_class_init(PipHistoryClass *klass) {
  static const char *const names[N_FLAGS] = {"can-undo", "can-redo", "modified"};
  GObjectClass *object_class = G_OBJECT_CLASS(klass);

  object_class->get_property = get_property;
  object_class->finalize = finalize;
  for (int i = 0; i < N_FLAGS; i++) {
    specs[i] = g_param_spec_boolean(names[i], NULL, NULL, FALSE,
                                    G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);
    g_object_class_install_property(object_class, i + 1, specs[i]);
  }
}

static void pip_history_init(PipHistory *self) {
  self->states = g_ptr_array_new_with_free_func(g_object_unref);
}

PipHistory *pip_history_new(PipStudy *study) {
  PipHistory *self = g_object_new(PIP_TYPE_HISTORY, NULL);

  self->study = g_object_ref(study);
  self->saved = pip_study_copy(study);
  g_ptr_array_add(self->states, g_object_ref(self->saved));
  g_signal_connect_object(study, "changed", G_CALLBACK(study_changed_cb), self, G_CONNECT_SWAPPED);
  return self;
}

gboolean pip_history_can_undo(PipHistory *self) {
  return self->flags[CAN_UNDO];
}

gboolean pip_history_can_redo(PipHistory *self) {
  return self->flags[CAN_REDO];
}

static void restore(PipHistory *self, guint index) {
  pip_history_end_step(self);
  g_set_object(&self->left, self->states->pdata[self->present]);
  self->present = index;
  self->serial++;
  self->restoring = TRUE;
  pip_study_assign(self->study, self->states->pdata[index]);
  self->restoring = FALSE;
  refresh_flags(self);
}

void pip_history_undo(PipHistory *self) {
  if (pip_history_can_undo(self) && !self->restoring)
    restore(self, self->present - 1);
}

void pip_history_redo(PipHistory *self) {
  if (pip_history_can_redo(self) && !self->restoring)
    restore(self, self->present + 1);
}

static gboolean shows_same_rolls(PipChart *a, PipChart *b) {
  g_autoptr(GPtrArray) ours = pip_chart_list_rolls(a);
  g_autoptr(GPtrArray) theirs = pip_chart_list_rolls(b);
  gboolean same = ours->len == theirs->len;

  for (guint i = 0; same && i < ours->len; i++)
    same = pip_part_equal(ours->pdata[i], theirs->pdata[i]);
  return same;
}

static gboolean has_changed(PipHistory *self, PipChart *chart) {
  PipChart *before = pip_study_find_chart(self->left, pip_part_get_id(chart));

  if (before == NULL || !shows_same_rolls(before, chart))
    return TRUE;
  /* A roll that comes or goes is also noted, unseen, in each chart that leaves it out. */
  return pip_study_get_n_rolls(self->left) == pip_study_get_n_rolls(self->study) &&
         !pip_part_equal(before, chart);
}

PipChart *pip_history_find_changed_chart(PipHistory *self, PipChart *preferred) {
  if (self->left == NULL || has_changed(self, preferred))
    return preferred;
  for (guint i = 0; i < pip_study_get_n_charts(self->study); i++)
    if (has_changed(self, pip_study_get_chart(self->study, i)))
      return pip_study_get_chart(self->study, i);
  return preferred;
}

void pip_history_begin_drag(PipHistory *self) {
  pip_history_end_step(self);
  self->dragging = TRUE;
}

void pip_history_end_step(PipHistory *self) {
  g_clear_pointer(&self->open_cause, g_free);
  self->dragging = FALSE;
}

guint pip_history_get_serial(PipHistory *self) {
  return self->serial;
}

gboolean pip_history_is_modified(PipHistory *self) {
  return self->flags[MODIFIED];
}

void pip_history_mark_saved(PipHistory *self) {
  pip_history_end_step(self);
  g_clear_object(&self->saved);
  self->saved = pip_study_copy(self->study);
  refresh_flags(self);
}

void pip_history_mark_unsaved(PipHistory *self) {
  g_clear_object(&self->saved);
  refresh_flags(self);
}
