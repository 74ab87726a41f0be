#pragma once

#include "results/effort.h"
#include "study/study.h"

/* Work for another thread, whose result g_task_propagate_pointer() gives. */
typedef struct _PipJob PipJob;
struct _PipJob {
  gpointer (*work)(const PipJob *job, GCancellable *cancellable, GError **error);
  GDestroyNotify free_result;
  /* Any may be NULL. The work finds a copy of the study here, and that copy's chart and roll. */
  PipStudy *study;
  PipChart *chart;
  PipRoll *roll;
  gpointer data; /* taken over */
  GDestroyNotify free_data;
  PipEffort effort; /* set by pip_job_start() */
};

/* No work starts without a cancellable. */
void pip_job_start(PipJob job, const PipEffort *effort, GCancellable *cancellable,
                   GAsyncReadyCallback callback, gpointer user_data);
