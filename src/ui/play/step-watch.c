#include "results/job.h"
#include "results/knob-words.h"
#include "study/roster.h"
#include "ui/play/watch-private.h"

#define SECONDS_PER_GLANCE 0.5

/* One of the two things that are worked out. */
typedef struct {
  PipStepWatch *watch;
  gboolean is_due;   /* what is shown is out of date, and has no job yet */
  gboolean is_stale; /* it has been out of date for long enough to notice */
  GCancellable *job;
  guint stale_timer;
} Duty;

struct _PipStepWatch {
  GObject parent_instance;
  PipWorkspace *workspace;
  PipRoll *roll;
  int n_mapped;

  PipSettings *settings; /* these are as last seen */
  PipBindings *knobs;
  GBytes *key;
  char *knob_values;

  GArray *glances; /* or NULL */
  Duty glancing;

  gboolean has_rolled;
  guint32 seed;
  PipReplay *replay;
  guint replay_serial;
  Duty replaying;
};

/* A job's own copy of its inputs. */
typedef struct {
  PipSettings *settings;
  PipBindings *knobs;
  guint32 seed;
} WatchInputs;

static guint changed_signal;

G_DEFINE_FINAL_TYPE(PipStepWatch, pip_step_watch, G_TYPE_OBJECT)

static void inputs_free(gpointer data) {
  WatchInputs *inputs = data;

  pip_settings_unref(inputs->settings);
  pip_bindings_free(inputs->knobs);
  g_free(inputs);
}

static gpointer make_glances(const PipJob *job, GCancellable *cancellable, GError **error) {
  const WatchInputs *inputs = job->data;

  return pip_glances_compute(inputs->settings, inputs->knobs, cancellable, SECONDS_PER_GLANCE);
}

static gpointer make_replay(const PipJob *job, GCancellable *cancellable, GError **error) {
  const WatchInputs *inputs = job->data;
  g_autoptr(PipBudget) budget = pip_budget_new(cancellable, job->effort.time_limit);

  return pip_replay_new(inputs->settings, inputs->knobs, inputs->seed, budget);
}

static void drop_job(Duty *duty) {
  g_cancellable_cancel(duty->job);
  g_clear_object(&duty->job);
}

static void settle(Duty *duty) {
  drop_job(duty);
  g_clear_handle_id(&duty->stale_timer, g_source_remove);
  duty->is_due = duty->is_stale = FALSE;
}

static void stale_cb(gpointer data) {
  Duty *duty = data;

  duty->stale_timer = 0;
  duty->is_stale = TRUE;
  g_signal_emit(duty->watch, changed_signal, 0);
}

static void make_due(Duty *duty) {
  drop_job(duty);
  duty->is_due = TRUE;
  if (duty->stale_timer == 0 && !duty->is_stale)
    duty->stale_timer = g_timeout_add_once(PIP_NOTICEABLE_MS, stale_cb, duty);
}

static void take_glances(PipStepWatch *self, GArray *glances) {
  g_clear_pointer(&self->glances, g_array_unref);
  self->glances = glances;
}

static void take_replay(PipStepWatch *self, PipReplay *replay) {
  g_clear_pointer(&self->replay, pip_replay_free);
  self->replay = replay;
  self->replay_serial++;
}

/* A job that was cancelled gives nothing, and its duty may be gone. */
static void done_cb(GObject *source, GAsyncResult *result, gpointer data) {
  gpointer made = g_task_propagate_pointer(G_TASK(result), NULL);
  Duty *duty = data;

  if (made == NULL)
    return;
  if (duty == &duty->watch->glancing)
    take_glances(duty->watch, made);
  else
    take_replay(duty->watch, made);
  settle(duty);
  g_signal_emit(duty->watch, changed_signal, 0);
}

static void start(Duty *duty) {
  PipStepWatch *self = duty->watch;
  WatchInputs *inputs = g_new(WatchInputs, 1);
  PipJob job = duty == &self->glancing ? (PipJob){make_glances, (GDestroyNotify)g_array_unref}
                                       : (PipJob){make_replay, (GDestroyNotify)pip_replay_free};
  PipEffort effort = PIP_EFFORT_DEFAULT;

  *inputs =
      (WatchInputs){pip_settings_ref(self->settings), pip_bindings_copy(self->knobs), self->seed};
  job.data = inputs;
  job.free_data = inputs_free;
  effort.cache = pip_chart_updater_get_cache(pip_workspace_get_updater(self->workspace));
  duty->is_due = FALSE;
  duty->job = g_cancellable_new();
  pip_job_start(job, &effort, duty->job, done_cb, duty);
}

/* The chart comes first. */
static void start_what_is_due(PipStepWatch *self) {
  PipChartUpdaterState state =
      pip_chart_updater_get_state(pip_workspace_get_updater(self->workspace));

  if (self->n_mapped == 0 || state == PIP_CHART_UPDATER_BUSY || state == PIP_CHART_UPDATER_SLOW)
    return;
  if (self->glancing.is_due)
    start(&self->glancing);
  if (self->replaying.is_due)
    start(&self->replaying);
}

static char *state_knob_values(PipStepWatch *self) {
  PipStudy *study = pip_workspace_get_study(self->workspace);
  g_autoptr(GPtrArray) parts = pip_parts_new();

  for (guint i = 0; i < pip_study_get_n_knobs(study); i++) {
    PipKnob *knob = pip_study_get_knob(study, i);

    if (pip_knob_is_among(knob, pip_settings_get_knobs(self->settings)))
      g_ptr_array_add(parts, pip_knob_state_bound_value(knob, self->knobs));
  }
  return pip_parts_join(parts);
}

static gboolean is_steps(const PipSettings *settings) {
  return g_strcmp0(pip_settings_get_kind(settings)->language, "steps") == 0;
}

/* What is shown stays until it is replaced, for as long as it is about the same lines. */
static void follow_settings(PipStepWatch *self) {
  const PipSteps *steps = is_steps(self->settings) ? pip_settings_get_parsed(self->settings) : NULL;
  g_autoptr(GArray) blank = steps != NULL ? pip_glances_new(steps) : NULL;

  if (steps == NULL) {
    /* The thumbnails keep their room, so that a step does not move while it is being mended. */
    settle(&self->glancing);
    for (guint i = 0; self->glances != NULL && i < self->glances->len; i++)
      g_clear_pointer(&g_array_index(self->glances, PipGlance, i).dist, pip_dist_unref);
  } else {
    make_due(&self->glancing);
  }
  if (blank != NULL && (self->glances == NULL || !pip_glances_match(blank, self->glances))) {
    take_glances(self, g_steal_pointer(&blank));
    take_replay(self, NULL);
  }
  if (!is_steps(self->settings))
    pip_step_watch_clear(self);
  if (self->has_rolled)
    make_due(&self->replaying);
}

static void refresh(PipStepWatch *self) {
  const PipSettings *settings = pip_roll_get_settings(self->roll);
  g_autoptr(PipBindings) knobs = pip_chart_make_bindings(pip_workspace_get_chart(self->workspace));
  g_autoptr(GBytes) key = pip_settings_make_key(settings, knobs);

  if (self->key == NULL || !g_bytes_equal(key, self->key)) {
    g_clear_pointer(&self->settings, pip_settings_unref);
    g_clear_pointer(&self->knobs, pip_bindings_free);
    g_clear_pointer(&self->key, g_bytes_unref);
    self->settings = pip_settings_ref(settings);
    self->knobs = g_steal_pointer(&knobs);
    self->key = g_steal_pointer(&key);
    follow_settings(self);
  }
  g_free(self->knob_values);
  self->knob_values = state_knob_values(self);
  start_what_is_due(self);
  g_signal_emit(self, changed_signal, 0);
}

static void pip_step_watch_finalize(GObject *object) {
  PipStepWatch *self = PIP_STEP_WATCH(object);

  settle(&self->glancing);
  settle(&self->replaying);
  take_glances(self, NULL);
  take_replay(self, NULL);
  pip_settings_unref(self->settings);
  pip_bindings_free(self->knobs);
  g_bytes_unref(self->key);
  g_free(self->knob_values);
  g_object_unref(self->roll);
  G_OBJECT_CLASS(pip_step_watch_parent_class)->finalize(object);
}

static void pip_step_watch_class_init(PipStepWatchClass *klass) {
  G_OBJECT_CLASS(klass)->finalize = pip_step_watch_finalize;
  changed_signal = g_signal_new("changed", PIP_TYPE_STEP_WATCH, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 0);
}

static void pip_step_watch_init(PipStepWatch *self) {
  self->glancing.watch = self->replaying.watch = self;
}

PipStepWatch *pip_step_watch_new(PipWorkspace *workspace, PipRoll *roll) {
  PipStepWatch *self = g_object_new(PIP_TYPE_STEP_WATCH, NULL);

  self->workspace = pip_workspace_attach(workspace, self, G_CALLBACK(refresh));
  self->roll = g_object_ref(roll);
  g_signal_connect_object(pip_workspace_get_updater(workspace), "changed",
                          G_CALLBACK(start_what_is_due), self, G_CONNECT_SWAPPED);
  refresh(self);
  return self;
}

void pip_step_watch_attach(PipStepWatch *self, gpointer widget, GCallback refresh_widget) {
  g_object_set_data_full(widget, "pip-step-watch", g_object_ref(self), g_object_unref);
  g_signal_connect_object(self, "changed", refresh_widget, widget, G_CONNECT_SWAPPED);
}

static void mapped_cb(PipStepWatch *self) {
  self->n_mapped++;
  start_what_is_due(self);
}

static void unmapped_cb(PipStepWatch *self) {
  if (--self->n_mapped == 0 && self->glancing.job != NULL)
    make_due(&self->glancing);
}

void pip_step_watch_serve(PipStepWatch *self, GtkWidget *widget) {
  g_signal_connect_object(widget, "map", G_CALLBACK(mapped_cb), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(widget, "unmap", G_CALLBACK(unmapped_cb), self, G_CONNECT_SWAPPED);
}

gboolean pip_step_watch_is_busy(PipStepWatch *self) {
  return self->glancing.job != NULL || self->replaying.job != NULL ||
         (self->n_mapped > 0 && (self->glancing.is_due || self->replaying.is_due));
}

const char *pip_step_watch_get_knob_values(PipStepWatch *self) {
  return self->knob_values;
}

const PipGlance *pip_step_watch_get_glance(PipStepWatch *self, int line) {
  const PipGlance *glance;

  if (self->glances == NULL || line < 0 || line >= (int)self->glances->len)
    return NULL;
  glance = &g_array_index(self->glances, PipGlance, line);
  return glance->kind != PIP_GLANCE_NONE ? glance : NULL;
}

gboolean pip_step_watch_has_stale_glances(PipStepWatch *self) {
  return self->glancing.is_stale;
}

gboolean pip_step_watch_has_stale_replay(PipStepWatch *self) {
  return self->replaying.is_stale;
}

void pip_step_watch_roll(PipStepWatch *self) {
  if (!is_steps(self->settings))
    return;
  self->has_rolled = TRUE;
  self->seed = g_random_int();
  make_due(&self->replaying);
  start(&self->replaying);
  g_signal_emit(self, changed_signal, 0);
}

void pip_step_watch_clear(PipStepWatch *self) {
  self->has_rolled = FALSE;
  settle(&self->replaying);
  take_replay(self, NULL);
  g_signal_emit(self, changed_signal, 0);
}

gboolean pip_step_watch_has_rolled(PipStepWatch *self) {
  return self->has_rolled;
}

const PipReplay *pip_step_watch_get_replay(PipStepWatch *self) {
  return self->replay;
}

guint pip_step_watch_get_replay_serial(PipStepWatch *self) {
  return self->replay_serial;
}

void pip_step_watch_set_pass(PipStepWatch *self, int line, guint index) {
  pip_replay_set_pass(self->replay, line, index);
  self->replay_serial++;
  g_signal_emit(self, changed_signal, 0);
}
