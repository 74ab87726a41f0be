#pragma once

#include <gtk/gtk.h>

#include "engine/bindings.h"
#include "ui/editors/languages.h"

/* An editor for an AnyDice program or for steps. It marks what is wrong with the text itself,
 * offers its names as knobs, and can move into a window of its own for a long text.
 *
 * Property: "text" (string), notified on every change.
 * Signal: "add-knob" (const char *name): the user wants this name as a knob.
 */
#define PIP_TYPE_PROGRAM_EDITOR (pip_program_editor_get_type())
G_DECLARE_FINAL_TYPE(PipProgramEditor, pip_program_editor, PIP, PROGRAM_EDITOR, GtkWidget)

GtkWidget *pip_program_editor_new(const PipLanguage *language);

const char *pip_program_editor_get_text(PipProgramEditor *self);
/* Does nothing, and leaves the cursor alone, when the text is the same. */
void pip_program_editor_set_text(PipProgramEditor *self, const char *text);
/* Every knob of the study, and its shared dice and decks; copied. Either may be NULL. Names that
 * are knobs already are no longer offered. */
void pip_program_editor_set_context(PipProgramEditor *self, const PipBindings *knobs,
                                    const char *shared);
/* What running the current text ran into: an error and an array of PipRemark, either of which may
 * be NULL; copied. Forgotten when the text changes. */
void pip_program_editor_set_remarks(PipProgramEditor *self, const PipRemark *error,
                                    const GPtrArray *warnings);
