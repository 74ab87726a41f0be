#pragma once

#include <adwaita.h>

/* A spin button that takes any text, since a number can also be a formula, or empty. Its buttons
 * show only while the text is a whole number or empty.
 *
 * Property: "text", write-only.
 * Signal: "edited" (const char *text), only when the user types or steps. */
#define PIP_TYPE_STEPPER (pip_stepper_get_type())
G_DECLARE_FINAL_TYPE(PipStepper, pip_stepper, PIP, STEPPER, AdwBin)

GtkWidget *pip_stepper_new(const char *name, gint64 min, gint64 max);

void pip_stepper_set_name(PipStepper *self, const char *name);
/* What empty text means, and the number that a step from there gives. */
void pip_stepper_allow_empty(PipStepper *self, const char *meaning, gint64 usual);
/* From now on, typing counts as an edit only on Enter, or when the focus leaves. */
void pip_stepper_wait_for_enter(PipStepper *self);
void pip_stepper_show_text(PipStepper *self, const char *text);
/* Leaves what is being typed alone. */
void pip_stepper_show_number(PipStepper *self, gint64 number);
void pip_stepper_set_invalid(PipStepper *self, gboolean invalid);
