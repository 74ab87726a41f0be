#pragma once

#include "study/document.h"
#include "study/draft.h"

struct _PipDocument {
  GObject parent_instance;

  PipStudy *study;
  PipHistory *history;
  PipHomeFile home;
  gboolean missing;
  GFileMonitor *monitor; /* of the file, while drafts are on */
  GStrv notes;
  char *display_name;

  PipDraft *draft; /* NULL while drafts are off */
  guint draft_timer;
  gboolean draft_failing;
};

void pip_document_refresh_display_name(PipDocument *self);
void pip_document_schedule_draft(PipDocument *self);
/* After the file has become another. */
void pip_document_restart_monitor(PipDocument *self);
/* Leaves what is on disk. */
void pip_document_stop_drafts(PipDocument *self);
