#pragma once

#include "ui/play/step-watch.h"
#include "watch/glance.h"
#include "watch/replay.h"

/* What the widgets ask of their watch. */

/* Keeps the watch alive as long as the widget, and calls refresh with that on "changed". */
void pip_step_watch_attach(PipStepWatch *self, gpointer widget, GCallback refresh);
/* The watch works while such a widget is mapped. */
void pip_step_watch_serve(PipStepWatch *self, GtkWidget *widget);
/* "Shots: 4", for the knobs that the roll uses; NULL without any. */
const char *pip_step_watch_get_knob_values(PipStepWatch *self);

/* NULL for a line without a thumbnail. */
const PipGlance *pip_step_watch_get_glance(PipStepWatch *self, int line);
/* These two are TRUE where it has been out of date for long enough to show it. */
gboolean pip_step_watch_has_stale_glances(PipStepWatch *self);
gboolean pip_step_watch_has_stale_replay(PipStepWatch *self);

void pip_step_watch_roll(PipStepWatch *self);
void pip_step_watch_clear(PipStepWatch *self);
gboolean pip_step_watch_has_rolled(PipStepWatch *self);
/* NULL until the roll has been played. */
const PipReplay *pip_step_watch_get_replay(PipStepWatch *self);
/* Rises whenever the replay shows something else. */
guint pip_step_watch_get_replay_serial(PipStepWatch *self);
void pip_step_watch_set_pass(PipStepWatch *self, int line, guint index);
