#pragma once

#include <adwaita.h>

#include "study/document.h"
#include "ui/chart-updater.h"

/* The window of one study: its rolls and knobs, and the chart that follows them. It knows nothing
 * of files; the application adds those actions to it, and sets the title that it shows.
 *
 * Property: "document", readable and notified. */
#define PIP_TYPE_WINDOW (pip_window_get_type())
G_DECLARE_FINAL_TYPE(PipWindow, pip_window, PIP, WINDOW, AdwApplicationWindow)

/* The application may be NULL. */
PipWindow *pip_window_new(GtkApplication *application, PipDocument *document);

PipDocument *pip_window_get_document(PipWindow *self);
/* Shows another document in the same window. */
void pip_window_set_document(PipWindow *self, PipDocument *document);
PipStudy *pip_window_get_study(PipWindow *self);

/* What computes the chart on view, which spares an export the same work. */
PipChartUpdater *pip_window_get_updater(PipWindow *self);

/* The chart on view. Never NULL. */
PipChart *pip_window_get_chart(PipWindow *self);
void pip_window_set_chart(PipWindow *self, PipChart *chart);

/* The roll whose card was used last, or else the first. NULL in a study without rolls. */
PipRoll *pip_window_get_roll(PipWindow *self);
/* Unfolds the roll's card and scrolls to it. */
void pip_window_show_roll(PipWindow *self, PipRoll *roll);

/* Takes the toast. Its title is markup. */
void pip_window_add_toast(PipWindow *self, AdwToast *toast);
/* A toast of plain text. */
void pip_window_tell(PipWindow *self, const char *text);
