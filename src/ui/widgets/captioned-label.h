#pragma once

#include <gtk/gtk.h>

/* A name over a sentence in small print. Both are plain text, and wrap. */
GtkWidget *pip_captioned_label_new(const char *name, const char *caption);
