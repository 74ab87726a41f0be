#pragma once

#include "study/study.h"

/* Undo and redo. It records every edit of a study by itself. Edits of one text or number that
 * follow each other within a second are one step, which covers typing and spinning.
 *
 * Properties, all read-only booleans: can-undo, can-redo, modified. */
#define PIP_TYPE_HISTORY (pip_history_get_type())
G_DECLARE_FINAL_TYPE(PipHistory, pip_history, PIP, HISTORY, GObject)

#define PIP_MAX_UNDO_STEPS 1000

PipHistory *pip_history_new(PipStudy *study);

gboolean pip_history_can_undo(PipHistory *self);
gboolean pip_history_can_redo(PipHistory *self);
/* They do nothing where there is no such step. */
void pip_history_undo(PipHistory *self);
void pip_history_redo(PipHistory *self);
/* Where to see what the last undo or redo did: the preferred chart, unless it left that and its
 * rolls alone and changed another. */
PipChart *pip_history_find_changed_chart(PipHistory *self, PipChart *preferred);

/* Call when a slider is grabbed: however long the drag pauses, it is one step. An edit of anything
 * else still starts a new one. */
void pip_history_begin_drag(PipHistory *self);
/* Ends a drag or a burst of typing: the next edit starts a new step. */
void pip_history_end_step(PipHistory *self);
/* Identifies the present state, so that a toast can tell whether its edit is still the last. */
guint pip_history_get_serial(PipHistory *self);

/* Whether the study differs from what was last saved. */
gboolean pip_history_is_modified(PipHistory *self);
void pip_history_mark_saved(PipHistory *self);
/* For work that is in no file, such as a recovered draft: modified until it is saved. */
void pip_history_mark_unsaved(PipHistory *self);
