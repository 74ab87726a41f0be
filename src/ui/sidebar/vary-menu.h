#pragma once

#include <gtk/gtk.h>

#include "ui/sidebar/field-place.h"

/* The menu beside a number, as it applies just now. Its actions are those of PipNumberField. */
GMenuModel *pip_vary_menu_new(const PipFieldPlace *place);

/* Asks for the values to vary over, in a popover at the anchor, which the place must outlive. */
void pip_vary_ask_values(GtkWidget *anchor, PipFieldPlace *place, PipSpread spread);
