#include "ui/dialogs/rows.h"

#include "ui/widgets/shown-text.h"

GtkWidget *pip_row_add(AdwPreferencesGroup *group, GType type, const char *title) {
  GtkWidget *row = g_object_new(type, "use-markup", FALSE, NULL);

  /* Only now, or it would be parsed as markup first. */
  adw_preferences_row_set_title(ADW_PREFERENCES_ROW(row), PIP_SHOWN_NAME(title));
  adw_preferences_group_add(group, row);
  return row;
}

AdwComboRow *pip_row_add_choice(AdwPreferencesGroup *group, const char *title,
                                const char *const *labels) {
  AdwComboRow *row = ADW_COMBO_ROW(pip_row_add(group, ADW_TYPE_COMBO_ROW, title));
  g_autoptr(GtkStringList) choices = gtk_string_list_new(labels);

  adw_combo_row_set_model(row, G_LIST_MODEL(choices));
  return row;
}

AdwActionRow *pip_row_add_control(AdwPreferencesGroup *group, const char *title,
                                  GtkWidget *control) {
  AdwActionRow *row = ADW_ACTION_ROW(pip_row_add(group, ADW_TYPE_ACTION_ROW, title));

  gtk_widget_set_valign(control, GTK_ALIGN_CENTER);
  adw_action_row_add_suffix(row, control);
  adw_action_row_set_activatable_widget(row, control);
  /* One stop of the Tab key is enough. */
  gtk_widget_set_focusable(GTK_WIDGET(row), FALSE);
  return row;
}

void pip_row_show_names(AdwComboRow *row, GType item_type, const char *property) {
  g_autoptr(GtkExpression) name =
      pip_shown_name_expression_new(gtk_property_expression_new(item_type, NULL, property));

  adw_combo_row_set_expression(row, name);
}
