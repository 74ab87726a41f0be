#pragma once

#include "study/document.h"
#include "ui/chart-updater.h"

/* What the parts of a window share: the document, the chart on view, and that chart's numbers.
 *
 * Widgets edit the study directly. What shows one property is bound to it. What is worked out from
 * several parts of the study is read again on "changed". That signal comes from the main loop,
 * ahead of the next input event, so no widget is rebuilt inside its own handler.
 *
 * Signals:
 *   "changed": the study was edited, or another chart is on view.
 *   "show-roll" (PipRoll *): follows "changed", when the roll has a card.
 *   "message" (const char *text, gboolean offers_undo): plain text for a toast. */
#define PIP_TYPE_WORKSPACE (pip_workspace_get_type())
G_DECLARE_FINAL_TYPE(PipWorkspace, pip_workspace, PIP, WORKSPACE, GObject)

PipWorkspace *pip_workspace_new(PipDocument *document);

/* Keeps the workspace alive as long as a widget, and calls refresh, which may be NULL, with that
 * widget on every "changed". Returns the workspace. */
PipWorkspace *pip_workspace_attach(PipWorkspace *self, gpointer widget, GCallback refresh);

PipDocument *pip_workspace_get_document(PipWorkspace *self);
PipStudy *pip_workspace_get_study(PipWorkspace *self);
PipHistory *pip_workspace_get_history(PipWorkspace *self);
PipChartUpdater *pip_workspace_get_updater(PipWorkspace *self);

/* Brings "changed" about without an edit. */
void pip_workspace_queue_refresh(PipWorkspace *self);

/* Their source is the chart on view. */
GBindingGroup *pip_workspace_get_bindings(PipWorkspace *self);
/* Never NULL. */
PipChart *pip_workspace_get_chart(PipWorkspace *self);
void pip_workspace_set_chart(PipWorkspace *self, PipChart *chart);

gboolean pip_workspace_has_steps(PipWorkspace *self);
/* The roll that was used last, or else the first, or NULL. */
PipRoll *pip_workspace_get_roll(PipWorkspace *self);
void pip_workspace_set_roll(PipWorkspace *self, PipRoll *roll);
void pip_workspace_show_roll(PipWorkspace *self, PipRoll *roll);

void pip_workspace_tell(PipWorkspace *self, const char *text);
/* Call right after the edit, which the toast offers to undo. */
void pip_workspace_tell_undoable(PipWorkspace *self, const char *text);
/* Takes what a function that adds a part returned. For NULL, says that the study is full. */
gboolean pip_workspace_check_added(PipWorkspace *self, gpointer part);
/* Removes a roll, a knob or a chart, and offers to undo that. */
void pip_workspace_remove(PipWorkspace *self, gpointer part);
/* Moves a roll, a knob or a chart by so many places, as far as there are any. */
void pip_workspace_move(PipWorkspace *self, gpointer part, int places);
