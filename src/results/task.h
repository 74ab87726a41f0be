#pragma once

#include <gio/gio.h>

/* Runs the function on a worker thread, with data that the task then owns. */
static inline void pip_task_start(GTaskThreadFunc func, gpointer data, GDestroyNotify free_data,
                                  GCancellable *cancellable, GAsyncReadyCallback callback,
                                  gpointer user_data) {
  g_autoptr(GTask) task = g_task_new(NULL, cancellable, callback, user_data);
  g_task_set_task_data(task, data, free_data);
  g_task_run_in_thread(task, func);
}

/* Takes the result, or else the error. */
static inline void pip_task_return(GTask *task, gpointer result, GDestroyNotify free_result,
                                   GError *error) {
  if (result)
    g_task_return_pointer(task, result, free_result);
  else
    g_task_return_error(task, error);
}
