#pragma once

#include <gtk/gtk.h>

#include "engine/error.h"

typedef enum {
  PIP_SEVERITY_ERROR,
  PIP_SEVERITY_WARNING,
  PIP_SEVERITY_HINT,
} PipSeverity;

/* The errors, notes and offers under an editor. It also underlines their places in the editor's
 * text, and makes the spellings that they offer. Hidden while it is empty. */
#define PIP_TYPE_REMARK_LIST (pip_remark_list_get_type())
G_DECLARE_FINAL_TYPE(PipRemarkList, pip_remark_list, PIP, REMARK_LIST, GtkWidget)

/* Call once. The view must outlive the list. With line numbers, remarks name their line and have a
 * button that goes there. */
void pip_remark_list_attach(PipRemarkList *self, GtkTextView *view, gboolean with_line_numbers);
void pip_remark_list_clear(PipRemarkList *self);
/* The remark's place refers to the view's present text. */
void pip_remark_list_add(PipRemarkList *self, const PipRemark *remark, PipSeverity severity);
void pip_remark_list_add_hint(PipRemarkList *self, const char *message);
/* Adds a button to the remark that was added last. A floating target is consumed. */
void pip_remark_list_add_button(PipRemarkList *self, const char *label, const char *action,
                                GVariant *target);
