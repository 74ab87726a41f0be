#pragma once

#include <adwaita.h>

/* A drop-down whose choices can be disabled with a reason.
 *
 * Property: "selected" (guint), write-only.
 * Signal: "chosen" (guint index), only when the user picks another choice. */
#define PIP_TYPE_CHOOSER (pip_chooser_get_type())
G_DECLARE_FINAL_TYPE(PipChooser, pip_chooser, PIP, CHOOSER, AdwBin)

GtkWidget *pip_chooser_new(void);
void pip_chooser_set_name(PipChooser *self, const char *name);

/* Add every choice, then commit them. That costs little where they are the same as before. The
 * label is plain text; a choice with a reason cannot be picked. */
void pip_chooser_add(PipChooser *self, const char *label, const char *reason);
void pip_chooser_commit(PipChooser *self, guint selected);
