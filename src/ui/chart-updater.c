#include "ui/chart-updater.h"

#include "study/house-style.h"

/* A job this young outlives the next change. Were every job cancelled at once, a steady drag would
 * never get a frame. */
#define GRACE_MS 120

struct _PipChartUpdater {
  GObject parent_instance;
  PipCache *cache;
  double time_limit;

  PipStudy *inputs; /* a copy, as last requested */
  guint chart_id;
  gboolean waiting; /* those inputs have no job yet */

  GCancellable *job;
  guint job_chart_id;
  PipProgress *progress;
  guint grace_timer;
  guint slow_timer;

  PipChartUpdaterState state;
  char *message;
  PipChartResult *result;
  PipLook *look;
  guint serial;
};

/* What a job's callback needs. The updater is alive while the cancellable is not cancelled. */
typedef struct {
  PipChartUpdater *updater;
  GCancellable *cancellable;
} Ticket;

static guint changed_signal;

G_DEFINE_FINAL_TYPE(PipChartUpdater, pip_chart_updater, G_TYPE_OBJECT)

static void start_job(PipChartUpdater *self, double time_limit);

static void slow_cb(gpointer data) {
  PipChartUpdater *self = data;

  self->slow_timer = 0;
  self->state = PIP_CHART_UPDATER_SLOW;
  g_signal_emit(self, changed_signal, 0);
}

static void set_state(PipChartUpdater *self, PipChartUpdaterState state) {
  g_clear_handle_id(&self->slow_timer, g_source_remove);
  if (state == PIP_CHART_UPDATER_BUSY)
    self->slow_timer = g_timeout_add_once(PIP_NOTICEABLE_MS, slow_cb, self);
  self->state = state;
  g_signal_emit(self, changed_signal, 0);
}

static void drop_job(PipChartUpdater *self) {
  g_cancellable_cancel(self->job);
  g_clear_object(&self->job);
  g_clear_handle_id(&self->grace_timer, g_source_remove);
}

static void take_look(PipChartUpdater *self) {
  g_clear_pointer(&self->look, pip_look_free);
  self->look =
      pip_look_copy(pip_chart_get_look(pip_study_find_chart(self->inputs, self->chart_id)));
  self->serial++;
}

static void finish_job(PipChartUpdater *self, PipChartResult *result, const GError *error) {
  drop_job(self);
  if (result != NULL) {
    g_clear_pointer(&self->result, pip_chart_result_unref);
    self->result = pip_chart_result_ref(result);
    take_look(self);
  }
  if (self->waiting) {
    start_job(self, self->time_limit);
    if (result != NULL)
      set_state(self, PIP_CHART_UPDATER_BUSY);
  } else if (result != NULL) {
    set_state(self, PIP_CHART_UPDATER_DONE);
  } else {
    g_free(self->message);
    self->message = g_strdup(error->message);
    set_state(self, g_error_matches(error, PIP_ERROR, PIP_ERROR_TIME_LIMIT)
                        ? PIP_CHART_UPDATER_TIMED_OUT
                        : PIP_CHART_UPDATER_FAILED);
  }
}

static void evaluated_cb(GObject *source, GAsyncResult *outcome, gpointer data) {
  g_autofree Ticket *ticket = data;
  g_autoptr(GCancellable) cancellable = ticket->cancellable;
  g_autoptr(GError) error = NULL;
  g_autoptr(PipChartResult) result = pip_chart_evaluate_finish(outcome, &error);

  if (!g_cancellable_is_cancelled(cancellable))
    finish_job(ticket->updater, result, error);
}

static void grace_over_cb(gpointer data) {
  PipChartUpdater *self = data;

  self->grace_timer = 0;
  if (self->waiting)
    start_job(self, self->time_limit);
}

static void start_job(PipChartUpdater *self, double time_limit) {
  Ticket *ticket = g_new(Ticket, 1);

  drop_job(self);
  g_clear_pointer(&self->progress, pip_progress_unref);
  self->progress = pip_progress_new();
  self->job = g_cancellable_new();
  self->job_chart_id = self->chart_id;
  self->waiting = FALSE;
  self->grace_timer = g_timeout_add_once(GRACE_MS, grace_over_cb, self);
  *ticket = (Ticket){self, g_object_ref(self->job)};
  pip_chart_evaluate_async(pip_study_find_chart(self->inputs, self->chart_id),
                           &(PipEffort){self->cache, self->progress, time_limit}, self->job,
                           evaluated_cb, ticket);
}

static void pip_chart_updater_finalize(GObject *object) {
  PipChartUpdater *self = PIP_CHART_UPDATER(object);

  drop_job(self);
  g_clear_handle_id(&self->slow_timer, g_source_remove);
  g_clear_object(&self->inputs);
  g_clear_pointer(&self->progress, pip_progress_unref);
  g_clear_pointer(&self->result, pip_chart_result_unref);
  g_clear_pointer(&self->look, pip_look_free);
  pip_cache_unref(self->cache);
  g_free(self->message);
  G_OBJECT_CLASS(pip_chart_updater_parent_class)->finalize(object);
}

static void pip_chart_updater_class_init(PipChartUpdaterClass *klass) {
  G_OBJECT_CLASS(klass)->finalize = pip_chart_updater_finalize;
  changed_signal = g_signal_new("changed", PIP_TYPE_CHART_UPDATER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 0);
}

static void pip_chart_updater_init(PipChartUpdater *self) {
  self->cache = pip_cache_new();
  self->time_limit = PIP_DEFAULT_TIME_LIMIT_SECONDS;
}

PipChartUpdater *pip_chart_updater_new(void) {
  return g_object_new(PIP_TYPE_CHART_UPDATER, NULL);
}

static gboolean has_same_numbers(PipChartUpdater *self, PipChart *chart) {
  PipChart *known;
  PipPage page = pip_chart_get_page(chart);

  if (self->inputs == NULL || self->chart_id != pip_part_get_id(chart))
    return FALSE;
  known = pip_study_find_chart(self->inputs, self->chart_id);
  /* Crossovers follow the hidden series, which are part of the look. */
  if (!pip_chart_get_spec(chart)->crossovers)
    pip_chart_mirror_look(known, chart);
  pip_chart_set_page(known, &page);
  return pip_study_equal(self->inputs, pip_part_get_study(chart));
}

void pip_chart_updater_request(PipChartUpdater *self, PipChart *chart) {
  if (has_same_numbers(self, chart)) {
    if (self->state == PIP_CHART_UPDATER_DONE &&
        !pip_look_equal(self->look, pip_chart_get_look(chart))) {
      take_look(self);
      g_signal_emit(self, changed_signal, 0);
    }
    return;
  }
  g_clear_object(&self->inputs);
  self->inputs = pip_study_copy(pip_part_get_study(chart));
  self->chart_id = pip_part_get_id(chart);
  self->waiting = TRUE;
  if (self->grace_timer == 0 || self->job_chart_id != self->chart_id)
    start_job(self, self->time_limit);

  if (self->state == PIP_CHART_UPDATER_DONE)
    set_state(self, PIP_CHART_UPDATER_BUSY);
  else if (self->state != PIP_CHART_UPDATER_BUSY)
    set_state(self, PIP_CHART_UPDATER_SLOW);
}

void pip_chart_updater_cancel(PipChartUpdater *self) {
  if (self->job == NULL)
    return;
  drop_job(self);
  set_state(self, PIP_CHART_UPDATER_CANCELLED);
}

void pip_chart_updater_keep_going(PipChartUpdater *self) {
  if (self->state != PIP_CHART_UPDATER_CANCELLED && self->state != PIP_CHART_UPDATER_TIMED_OUT)
    return;
  start_job(self, 0);
  set_state(self, PIP_CHART_UPDATER_SLOW);
}

void pip_chart_updater_fetch_async(PipChartUpdater *self, PipChart *chart,
                                   GCancellable *cancellable, GAsyncReadyCallback callback,
                                   gpointer data) {
  if (self->state != PIP_CHART_UPDATER_DONE || !has_same_numbers(self, chart)) {
    pip_chart_evaluate_async(chart, &(PipEffort){self->cache}, cancellable, callback, data);
    return;
  }
  g_autoptr(GTask) task = g_task_new(NULL, cancellable, callback, data);
  g_task_return_pointer(task, pip_chart_result_ref(self->result),
                        (GDestroyNotify)pip_chart_result_unref);
}

void pip_chart_updater_set_time_limit(PipChartUpdater *self, double seconds) {
  self->time_limit = seconds;
}

PipChartUpdaterState pip_chart_updater_get_state(PipChartUpdater *self) {
  return self->state;
}

gboolean pip_chart_updater_is_stale(PipChartUpdater *self) {
  return self->state != PIP_CHART_UPDATER_DONE && self->state != PIP_CHART_UPDATER_BUSY;
}

const char *pip_chart_updater_get_message(PipChartUpdater *self) {
  return self->message;
}

double pip_chart_updater_get_progress(PipChartUpdater *self) {
  return self->progress != NULL ? pip_progress_get(self->progress) : -1;
}

PipChartResult *pip_chart_updater_get_result(PipChartUpdater *self) {
  return self->result;
}

const PipLook *pip_chart_updater_get_look(PipChartUpdater *self) {
  return self->look;
}

guint pip_chart_updater_get_serial(PipChartUpdater *self) {
  return self->serial;
}

PipCache *pip_chart_updater_get_cache(PipChartUpdater *self) {
  return self->cache;
}
