#pragma once

#include "ui/steps/step-list.h"

/* The widget for one token of a sentence: a label, a button, or the button for faces. */

GtkWidget *pip_token_widget_new(PipStepList *list, const PipToken *token);
/* Makes any button stand for tokens. */
void pip_token_widget_adopt(GtkWidget *button, PipStepList *list);
gboolean pip_token_widget_can_show(GtkWidget *self, const PipToken *token);
/* It borrows the token until it is shown another. */
void pip_token_widget_show(GtkWidget *self, const PipToken *token, const PipOutline *outline);
const PipToken *pip_token_widget_get_token(GtkWidget *self);
/* Opens it as a click would, once it has its place. */
void pip_token_widget_open_soon(GtkWidget *self);

/* A button for an offer. Its label is plain text. */
GtkWidget *pip_offer_button_new(const PipOffer *offer);
