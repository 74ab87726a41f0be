#pragma once

#include <gtk/gtk.h>

#include "ui/workspace.h"

/* The controls of a roll with a program: the fields that the program declares, then its text. Steps
 * can be folded away. The workspace and the roll must outlive it. */
#define PIP_TYPE_PROGRAM_FORM (pip_program_form_get_type())
G_DECLARE_FINAL_TYPE(PipProgramForm, pip_program_form, PIP, PROGRAM_FORM, GtkBox)

GtkWidget *pip_program_form_new(PipWorkspace *workspace, PipRoll *roll);

gboolean pip_program_form_shows_text(PipProgramForm *self);
/* The problem may be NULL, and the warnings are of PipRemark. Returns whether it shows a fault. */
gboolean pip_program_form_refresh(PipProgramForm *self, const PipBindings *knobs,
                                  const PipProblem *problem, const GPtrArray *warnings);
