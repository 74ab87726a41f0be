#pragma once

#include "ui/window.h"

/* A window for each study. Its actions are app.new, app.open-recent (s: a URI), app.about and
 * app.quit. */
#define PIP_TYPE_APPLICATION (pip_application_get_type())
G_DECLARE_FINAL_TYPE(PipApplication, pip_application, PIP, APPLICATION, AdwApplication)

PipApplication *pip_application_new(void);

/* Shows the document in the window that asked, which may be NULL, if that still holds an untouched
 * new study; otherwise in a new window. */
PipWindow *pip_application_show_document(PipApplication *self, PipDocument *document,
                                         PipWindow *asker);
/* The same for a study or program on disk. A study that is open already is brought to the front. A
 * failure is explained to the user, and gives NULL. */
PipWindow *pip_application_open_file(PipApplication *self, GFile *file, PipWindow *asker);
