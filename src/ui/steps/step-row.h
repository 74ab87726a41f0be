#pragma once

#include "ui/steps/step-list.h"

/* One sentence of a list of steps, with its handle, its fault and its aside. It can be dragged, and
 * takes the keys that move, copy and remove its step. */
#define PIP_TYPE_STEP_ROW (pip_step_row_get_type())
G_DECLARE_FINAL_TYPE(PipStepRow, pip_step_row, PIP, STEP_ROW, GtkBox)

/* The watch may be NULL. */
GtkWidget *pip_step_row_new(PipStepList *list, PipStepWatch *watch);
/* It borrows the sentence until it is shown another. */
void pip_step_row_show(PipStepRow *self, const PipSentence *sentence);
const PipSentence *pip_step_row_get_sentence(PipStepRow *self);
/* Call after every new sentence. NULL for none. */
void pip_step_row_show_remark(PipStepRow *self, const PipRemark *remark, gboolean is_error);
/* Gives the focus to the blank at an offset of the text. */
void pip_step_row_go_to(PipStepRow *self, int offset, gboolean opens);
