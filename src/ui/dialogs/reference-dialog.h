#pragma once

#include <adwaita.h>

/* The searchable reference of formulas and steps.
 *
 * Signal: "chosen" (const char *example): the user picked an example. The dialog then closes. */
#define PIP_TYPE_REFERENCE_DIALOG (pip_reference_dialog_get_type())
G_DECLARE_FINAL_TYPE(PipReferenceDialog, pip_reference_dialog, PIP, REFERENCE_DIALOG, AdwWindow)

typedef enum {
  PIP_REFERENCE_FORMULAS,
  PIP_REFERENCE_FORMULAS_FIRST,
  PIP_REFERENCE_STEPS_FIRST,
} PipReferenceScope;

/* The hint says what picking an example does. */
GtkWindow *pip_reference_dialog_new(GtkWindow *parent, PipReferenceScope scope, const char *hint);
