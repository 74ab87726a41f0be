#pragma once

#include <gtk/gtk.h>

#include "engine/bindings.h"
#include "engine/error.h"

/* A field for a typed formula. It parses the text itself: it marks an error where it is, lists
 * notes with their offered spellings, reads the formula back in words, and opens the reference.
 *
 * Property: "text" (string), notified on every change.
 * Signals:
 *   "activate": Enter was pressed.
 *   "add-knob" (const char *name): the user wants an unknown name as a new knob.
 *   "make-program" (const char *mechanic, const char *program): the user wants a roll with the
 *   mechanic of this key instead. The program is the text, or the steps that were offered for it.
 */
#define PIP_TYPE_FORMULA_ENTRY (pip_formula_entry_get_type())
G_DECLARE_FINAL_TYPE(PipFormulaEntry, pip_formula_entry, PIP, FORMULA_ENTRY, GtkWidget)

GtkWidget *pip_formula_entry_new(void);
/* For use in a popover, which the reference's window would close. */
void pip_formula_entry_hide_reference(PipFormulaEntry *self);

const char *pip_formula_entry_get_text(PipFormulaEntry *self);
/* Does nothing, and leaves the cursor alone, when the text is the same. */
void pip_formula_entry_set_text(PipFormulaEntry *self, const char *text);
/* Every knob of the study with its value; copied. Any other name is offered as a new knob. */
void pip_formula_entry_set_knobs(PipFormulaEntry *self, const PipBindings *knobs);
/* What evaluating the current text ran into, or NULL; copied. Forgotten when the text changes. */
void pip_formula_entry_set_error(PipFormulaEntry *self, const PipRemark *error);
