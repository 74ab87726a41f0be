#pragma once

#include <gtk/gtk.h>

#include "ui/sidebar/field-place.h"

/* What a field's menu offers of rosters. Its items have this action and type of parameter. */
#define PIP_ROSTER_ACTION "field.roster"
#define PIP_ROSTER_PARAMETER "(iib)"

void pip_roster_menu_fill(GMenu *section, const PipFieldPlace *place);
/* After a new column, the roster's grid opens at the anchor. */
void pip_roster_menu_activate(GtkWidget *anchor, const PipFieldPlace *place, GVariant *parameter);
/* For what is no field: a submenu of all columns, if there are any, with an action that takes "u".
 * The second function gives the column for that parameter, or NULL. */
void pip_roster_menu_list_columns(GMenu *menu, PipStudy *study, const char *action);
const char *pip_roster_menu_get_column(PipStudy *study, GVariant *parameter);
/* The roster whose column the field is, or NULL. */
PipKnob *pip_field_place_get_roster(const PipFieldPlace *self);
