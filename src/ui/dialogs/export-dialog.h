#pragma once

#include "ui/window.h"

/* Exports the window's chart, beside a preview. Its settings are edits of the chart, so they are
 * saved and undone with the study. */
#define PIP_TYPE_EXPORT_DIALOG (pip_export_dialog_get_type())
G_DECLARE_FINAL_TYPE(PipExportDialog, pip_export_dialog, PIP, EXPORT_DIALOG, AdwWindow)

GtkWindow *pip_export_dialog_new(PipWindow *window);
void pip_export_dialog_show_house_style(PipExportDialog *self);
/* Writes the file, in the format that its extension names or else in the chosen one. Success closes
 * the dialog, and failure is explained. Only while the action export.choose-file is enabled. */
void pip_export_dialog_write(PipExportDialog *self, GFile *file);
