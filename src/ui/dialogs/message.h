#pragma once

#include <adwaita.h>

/* All text here is plain. A parent may be NULL. */

/* Makes the dialog modal over the parent, end with it, and close on Ctrl+W. Returns the dialog. */
gpointer pip_dialog_attach(gpointer dialog, gpointer parent);

/* A question with "cancel" as its first response; add the others and present it. */
AdwMessageDialog *pip_question_new(GtkWindow *parent, const char *heading, const char *body);
void pip_question_add_response(AdwMessageDialog *question, const char *id, const char *label,
                               AdwResponseAppearance appearance);
/* Presents a message that only needs closing. */
AdwMessageDialog *pip_message_show(GtkWindow *parent, const char *heading, const char *body);

char *pip_file_dup_display_name(GFile *file);
