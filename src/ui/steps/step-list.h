#pragma once

#include "sentences/sentence.h"
#include "ui/play/step-watch.h"

/* Steps as rows of sentences, whose blanks open one shared popover. The text in the study is all
 * the state there is: every edit revises it, and the rows are then brought up to date. */
#define PIP_TYPE_STEP_LIST (pip_step_list_get_type())
G_DECLARE_FINAL_TYPE(PipStepList, pip_step_list, PIP, STEP_LIST, GtkBox)

/* The roll and its watch are NULL for the shared dice and decks. */
GtkWidget *pip_step_list_new(PipWorkspace *workspace, PipRoll *roll, PipStepWatch *watch);
/* FALSE where the steps are too long to be shown this way. */
gboolean pip_step_list_refresh(PipStepList *self);
/* What running the present text ran into, or NULL; copied. */
void pip_step_list_show_error(PipStepList *self, const PipRemark *error);

/* For its rows. */

const PipOutline *pip_step_list_get_outline(PipStepList *self);
/* Makes the change, as an undo step of its own, and moves the focus to it. NULL does nothing. */
void pip_step_list_revise(PipStepList *self, const PipRevision *revision);
/* The anchor is the widget of a token. The text, which may be NULL, was typed at it. */
void pip_step_list_open_blank(PipStepList *self, GtkWidget *anchor, const char *typed);
/* Has a faces button edit the token that it shows. */
void pip_step_list_listen_to_faces(PipStepList *self, GtkWidget *button);
