#pragma once

#include <adwaita.h>

/* Rows for the forms in dialogs. Their text is plain. Each is added to the group and returned. */

GtkWidget *pip_row_add(AdwPreferencesGroup *group, GType type, const char *title);
/* The labels end with NULL. */
AdwComboRow *pip_row_add_choice(AdwPreferencesGroup *group, const char *title,
                                const char *const *labels);
/* A row that holds a control, whose title names it for screen readers. */
AdwActionRow *pip_row_add_control(AdwPreferencesGroup *group, const char *title,
                                  GtkWidget *control);
/* Lists the row's items by this property of theirs, which a user wrote. */
void pip_row_show_names(AdwComboRow *row, GType item_type, const char *property);
