#include "results/job.h"

static void job_free(gpointer data) {
  PipJob *job = data;
  if (job->data)
    job->free_data(job->data);
  g_clear_object(&job->study);
  pip_effort_clear(&job->effort);
  g_free(job);
}

static void run(GTask *task, gpointer source, gpointer data, GCancellable *cancellable) {
  const PipJob *job = data;
  GError *error = NULL;
  gpointer result = job->work(job, cancellable, &error);
  if (result)
    g_task_return_pointer(task, result, job->free_result);
  else
    g_task_return_error(task, error);
}

void pip_job_start(PipJob job, const PipEffort *effort, GCancellable *cancellable,
                   GAsyncReadyCallback callback, gpointer user_data) {
  g_warn_if_fail(cancellable != NULL);
  job.study = job.study ? pip_study_copy(job.study) : NULL;
  job.chart = job.chart ? pip_study_find_chart(job.study, pip_part_get_id(job.chart)) : NULL;
  job.roll = job.roll ? pip_study_find_roll(job.study, pip_part_get_id(job.roll)) : NULL;
  job.effort = pip_effort_copy(effort);

  g_autoptr(GTask) task = g_task_new(NULL, cancellable, callback, user_data);
  g_task_set_task_data(task, g_memdup2(&job, sizeof job), job_free);
  g_task_run_in_thread(task, run);
}
