#pragma once

#include "ui/window.h"

/* Sets up the study's sheet beside a preview, and exports it. */
#define PIP_TYPE_FOLIO_DIALOG (pip_folio_dialog_get_type())
G_DECLARE_FINAL_TYPE(PipFolioDialog, pip_folio_dialog, PIP, FOLIO_DIALOG, AdwWindow)

GtkWindow *pip_folio_dialog_new(PipWindow *window);
/* For a sheet whose preview is shown. The dialog closes once the file is written. */
void pip_folio_dialog_write(PipFolioDialog *self, GFile *file);
