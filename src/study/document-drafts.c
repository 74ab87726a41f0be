/* A document's drafts: when they are written, and how they come back. */

#include "study/document-private.h"
#include "study/private.h"

static void write_draft(PipDocument *self) {
  g_autoptr(GError) error = NULL;
  gboolean was_failing = self->draft_failing;

  g_clear_handle_id(&self->draft_timer, g_source_remove);
  if (!self->draft || !pip_document_is_modified(self))
    return;
  self->draft_failing = !pip_draft_write(self->draft, self->study, &self->home, &error);
  if (self->draft_failing && !was_failing) {
    /* Translators: %s gives the reason. */
    g_autofree char *message =
        g_strdup_printf(_("Unsaved work cannot be backed up: %s"), error->message);
    g_signal_emit_by_name(self, "draft-failed", message);
  }
}

static gboolean draft_due_cb(gpointer data) {
  PipDocument *self = data;

  self->draft_timer = 0;
  write_draft(self);
  return G_SOURCE_REMOVE;
}

/* Further edits do not postpone the timer, or a long spell of work would never be drafted. */
void pip_document_schedule_draft(PipDocument *self) {
  if (self->draft && self->draft_timer == 0)
    self->draft_timer = g_timeout_add(PIP_DRAFT_DELAY_MS, draft_due_cb, self);
}

static void stop_monitor(PipDocument *self) {
  if (!self->monitor)
    return;
  g_signal_handlers_disconnect_by_data(self->monitor, self);
  g_file_monitor_cancel(self->monitor);
  g_clear_object(&self->monitor);
}

void pip_document_restart_monitor(PipDocument *self) {
  stop_monitor(self);
  if (self->draft && self->home.file)
    self->monitor = g_file_monitor_file(self->home.file, G_FILE_MONITOR_NONE, NULL, NULL);
  if (self->monitor)
    g_signal_connect_swapped(self->monitor, "changed", G_CALLBACK(pip_document_check_presence),
                             self);
}

void pip_document_stop_drafts(PipDocument *self) {
  g_clear_handle_id(&self->draft_timer, g_source_remove);
  g_clear_pointer(&self->draft, pip_draft_free);
  stop_monitor(self);
}

void pip_document_start_drafts(PipDocument *self, const char *folder) {
  if (!self->draft)
    self->draft = pip_draft_new(folder);
  pip_document_restart_monitor(self);
  if (pip_document_is_modified(self))
    pip_document_schedule_draft(self);
}

void pip_document_flush_draft(PipDocument *self) {
  pip_document_check_presence(self);
  if (self->draft_timer != 0 || self->draft_failing)
    write_draft(self);
}

void pip_document_discard_draft(PipDocument *self) {
  if (self->draft)
    pip_draft_remove(self->draft);
  pip_document_stop_drafts(self);
}

GPtrArray *pip_document_recover_drafts(const char *folder, GPtrArray *problems) {
  g_autoptr(GPtrArray) orphans = pip_draft_claim_orphans(folder);
  GPtrArray *documents = g_ptr_array_new_with_free_func(g_object_unref);

  while (orphans->len > 0) {
    g_autoptr(PipDraft) draft = g_ptr_array_steal_index(orphans, 0);
    PipHomeFile home = {0};
    g_autoptr(GError) error = NULL;
    g_autoptr(PipStudy) study = pip_draft_read(draft, &home, &error);
    if (!study) {
      if (problems)
        g_ptr_array_add(problems, g_strdup(error->message));
      continue;
    }

    PipDocument *self = pip_document_new(study);
    self->home = home;
    pip_document_refresh_display_name(self);
    pip_history_mark_unsaved(self->history);
    pip_document_check_presence(self);
    self->draft = g_steal_pointer(&draft);
    pip_document_restart_monitor(self);
    g_ptr_array_add(documents, self);
  }
  return documents;
}
