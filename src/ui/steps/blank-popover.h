#pragma once

#include <gtk/gtk.h>

#include "sentences/sentence.h"

/* What a blank offers, and its field for typing. */
#define PIP_TYPE_BLANK_POPOVER (pip_blank_popover_get_type())
G_DECLARE_FINAL_TYPE(PipBlankPopover, pip_blank_popover, PIP, BLANK_POPOVER, GtkPopover)

/* A revision that is not final comes from stepping a number, and leaves the popover open. */
typedef void (*PipReviseFunc)(gpointer data, const PipRevision *revision, gboolean is_final);

GtkWidget *pip_blank_popover_new(PipReviseFunc revise, gpointer data);
/* The anchor is a token's widget within the popover's parent. The text, which may be NULL, was
 * typed at it. Where there is just one thing to pick, that is picked at once. */
void pip_blank_popover_open(PipBlankPopover *self, GtkWidget *anchor, const char *typed);
/* Call when the tokens were replaced. It closes, unless that was its own doing. */
void pip_blank_popover_follow(PipBlankPopover *self);
/* Closes it, and drops what was typed. */
void pip_blank_popover_dismiss(PipBlankPopover *self);
