#pragma once

#include <gtk/gtk.h>

#include "ui/editors/languages.h"

/* Keeps a GtkSourceBuffer's text coloured, in a scheme that follows the dark style. */
void pip_colouring_attach(GtkTextBuffer *buffer, const PipLanguage *language);
/* Call when the text has changed. */
void pip_colouring_update(GtkTextBuffer *buffer, const char *text);
