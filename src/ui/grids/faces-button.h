#pragma once

#include <adwaita.h>

/* Reads the faces of a die or deck back in short, and opens their grid.
 *
 * Properties:
 *   text   what follows the colon. Every edit in the grid gives valid text and notifies.
 *   names  GStrv: the inputs and knobs that counts may use
 * Signals:
 *   char *make-input (const char *suggested_name, gint64 value): the handler declares an input and
 *     returns its name, newly allocated, or NULL. The button then changes its text to use that.
 *   symbol-renamed (const char *old_name, const char *new_name): just after the text has changed.
 */
#define PIP_TYPE_FACES_BUTTON (pip_faces_button_get_type())
G_DECLARE_FINAL_TYPE(PipFacesButton, pip_faces_button, PIP, FACES_BUTTON, AdwBin)

GtkWidget *pip_faces_button_new(gboolean is_deck);
/* If the button is not shown yet, it opens once it is. */
void pip_faces_button_open(PipFacesButton *self);
