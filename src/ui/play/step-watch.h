#pragma once

#include <gtk/gtk.h>

#include "ui/workspace.h"

/* Keeps the thumbnails of a Steps roll and its Roll Once up to date, on worker threads. It follows
 * the roll and the knobs by itself, and works only while one of its widgets is mapped. The widgets
 * keep it alive.
 *
 * Signal: "changed", when they have something else to show. */
#define PIP_TYPE_STEP_WATCH (pip_step_watch_get_type())
G_DECLARE_FINAL_TYPE(PipStepWatch, pip_step_watch, PIP, STEP_WATCH, GObject)

PipStepWatch *pip_step_watch_new(PipWorkspace *workspace, PipRoll *roll);
/* Whether something that it shows is still being worked out. */
gboolean pip_step_watch_is_busy(PipStepWatch *self);

/* Roll Once, and after a roll a button that clears it. */
GtkWidget *pip_step_watch_make_button(PipStepWatch *self);
/* After a roll: its results and outcome, or why it has none. Otherwise it is hidden. */
GtkWidget *pip_step_watch_make_summary(PipStepWatch *self);

/* Goes under one step's sentence, at full width. Hidden while it has nothing to show. */
#define PIP_TYPE_STEP_ASIDE (pip_step_aside_get_type())
G_DECLARE_FINAL_TYPE(PipStepAside, pip_step_aside, PIP, STEP_ASIDE, GtkWidget)

GtkWidget *pip_step_aside_new(PipStepWatch *watch);
/* The line of the roll's text, from 0. It starts with none. */
void pip_step_aside_set_line(PipStepAside *self, int line);
