#include "ui/sidebar/number-field.h"

#include <glib/gi18n.h>

#include "study/edit.h"
#include "study/roster.h"
#include "study/vary.h"
#include "ui/grids/roster-popover.h"
#include "ui/sidebar/knob-words.h"
#include "ui/sidebar/roster-menu.h"
#include "ui/sidebar/table-editor.h"
#include "ui/sidebar/vary-menu.h"
#include "ui/widgets/form-row.h"
#include "ui/widgets/shown-text.h"
#include "ui/widgets/stepper.h"
#include "ui/widgets/util.h"

struct _PipNumberField {
  GtkBox parent_instance;
  PipFieldPlace place;
  GtkWidget *row;
  PipStepper *stepper;
  GtkWidget *chip; /* stands in for the stepper while the field follows a knob */
  GtkLabel *chip_label;
  GtkWidget *menu_button;
  GtkWidget *table; /* made when it is first needed */
  gboolean typing;
  gboolean table_unfolded;
  gboolean invalid;
};

G_DEFINE_FINAL_TYPE(PipNumberField, pip_number_field, GTK_TYPE_BOX)

static gboolean is_table(PipNumberField *self) {
  return pip_number_get_kind(pip_field_place_get_number(&self->place)) == PIP_NUMBER_TABLE;
}

static void set_text(PipNumberField *self, const char *text) {
  if (pip_field_place_exists(&self->place))
    pip_study_set_field(pip_field_place_get_study(&self->place),
                        pip_field_place_get_chart(&self->place), self->place.roll, self->place.slot,
                        text);
}

static void edited_cb(PipNumberField *self, const char *text) {
  self->typing = pip_has_focus_within(GTK_WIDGET(self->stepper));
  set_text(self, text);
}

static void focus_left_cb(PipNumberField *self) {
  if (!self->typing)
    return;
  self->typing = FALSE;
  /* What was typed may be a knob's name. Widgets must not hide while the focus is moving. */
  pip_workspace_queue_refresh(self->place.workspace);
}

static void chip_clicked_cb(PipNumberField *self) {
  PipKnob *roster = pip_field_place_get_roster(&self->place);

  if (roster != NULL) {
    pip_roster_popover_open(
        self->row, self->place.workspace, roster,
        1 + pip_roster_find_column(pip_knob_get_roster(roster),
                                   pip_number_get_knob(pip_field_place_get_number(&self->place))));
  } else if (is_table(self)) {
    self->table_unfolded = !self->table_unfolded;
    pip_number_field_refresh(self, self->invalid);
  } else {
    pip_vary_ask_values(self->row, &self->place,
                        pip_chart_find_spread(pip_field_place_get_chart(&self->place),
                                              pip_field_place_get_knob(&self->place)));
  }
}

static void create_menu_cb(GtkMenuButton *button, gpointer data) {
  g_autoptr(GMenuModel) menu = pip_vary_menu_new(&PIP_NUMBER_FIELD(data)->place);

  gtk_menu_button_set_menu_model(button, menu);
}

static void vary_action(GtkWidget *widget, const char *name, GVariant *spread) {
  PipNumberField *self = PIP_NUMBER_FIELD(widget);
  PipKnob *roster = pip_field_place_get_roster(&self->place);

  if (roster != NULL)
    pip_chart_spread_knob(pip_field_place_get_chart(&self->place), roster,
                          g_variant_get_uint32(spread));
  else
    pip_vary_ask_values(self->row, &self->place, g_variant_get_uint32(spread));
}

static void knob_action(GtkWidget *widget, const char *name, GVariant *index) {
  PipNumberField *self = PIP_NUMBER_FIELD(widget);
  PipStudy *study = pip_field_place_get_study(&self->place);
  PipChart *chart = pip_field_place_get_chart(&self->place);
  PipKnob *knob;

  if (g_variant_get_uint32(index) >= pip_study_get_n_knobs(study))
    return;
  knob = pip_study_get_knob(study, g_variant_get_uint32(index));
  self->table_unfolded = g_str_equal(name, "field.table");
  if (self->table_unfolded)
    pip_study_make_table(study, chart, self->place.roll, self->place.slot, knob);
  else
    pip_study_use_knob(study, chart, self->place.roll, self->place.slot, knob);
}

static void roster_action(GtkWidget *widget, const char *name, GVariant *parameter) {
  PipNumberField *self = PIP_NUMBER_FIELD(widget);

  pip_roster_menu_activate(self->row, &self->place, parameter);
}

static void type_action(GtkWidget *widget, const char *name, GVariant *parameter) {
  PipNumberField *self = PIP_NUMBER_FIELD(widget);

  self->typing = TRUE;
  pip_number_field_refresh(self, self->invalid);
  gtk_widget_grab_focus(GTK_WIDGET(self->stepper));
}

static void stop_action(GtkWidget *widget, const char *name, GVariant *with_alike) {
  const PipFieldPlace *place = &PIP_NUMBER_FIELD(widget)->place;

  pip_study_stop_varying(pip_field_place_get_study(place), place->roll, place->slot,
                         g_variant_get_boolean(with_alike));
}

static void clear_action(GtkWidget *widget, const char *name, GVariant *parameter) {
  set_text(PIP_NUMBER_FIELD(widget), "");
}

static void pip_number_field_class_init(PipNumberFieldClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  gtk_widget_class_install_action(widget_class, "field.vary", "u", vary_action);
  gtk_widget_class_install_action(widget_class, "field.use-knob", "u", knob_action);
  gtk_widget_class_install_action(widget_class, "field.table", "u", knob_action);
  gtk_widget_class_install_action(widget_class, PIP_ROSTER_ACTION, PIP_ROSTER_PARAMETER,
                                  roster_action);
  gtk_widget_class_install_action(widget_class, "field.type", NULL, type_action);
  gtk_widget_class_install_action(widget_class, "field.stop", "b", stop_action);
  gtk_widget_class_install_action(widget_class, "field.clear", NULL, clear_action);
}

static void pip_number_field_init(PipNumberField *self) {
  self->chip_label =
      g_object_new(GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 20, NULL);
  self->chip = g_object_new(GTK_TYPE_BUTTON, "child", self->chip_label, "valign", GTK_ALIGN_CENTER,
                            "visible", FALSE, NULL);
  gtk_widget_add_css_class(self->chip, "chip");
  g_signal_connect_swapped(self->chip, "clicked", G_CALLBACK(chip_clicked_cb), self);

  self->menu_button =
      g_object_new(GTK_TYPE_MENU_BUTTON, "icon-name", "view-more-horizontal-symbolic", "has-frame",
                   FALSE, "valign", GTK_ALIGN_CENTER, NULL);
  gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(self->menu_button), create_menu_cb, self,
                                        NULL);
}

GtkWidget *pip_number_field_new(const PipFieldPlace *place) {
  PipNumberField *self = g_object_new(PIP_TYPE_NUMBER_FIELD, "orientation",
                                      GTK_ORIENTATION_VERTICAL, "spacing", 3, NULL);
  const PipField *field = place->slot.field;
  GtkEventController *focus = gtk_event_controller_focus_new();
  /* Translators: names the menu that varies a field, such as "Dice". */
  g_autofree char *vary = g_strdup_printf(_("Vary “%s”"), pip_field_get_label(field));

  self->place = *place;
  self->stepper = PIP_STEPPER(pip_stepper_new(pip_field_get_label(field), field->min, field->max));
  if (field->flags & PIP_FIELD_OPTIONAL)
    pip_stepper_allow_empty(self->stepper, _(field->empty_label), field->usual);
  g_signal_connect_swapped(self->stepper, "edited", G_CALLBACK(edited_cb), self);
  g_signal_connect_swapped(focus, "leave", G_CALLBACK(focus_left_cb), self);
  gtk_widget_add_controller(GTK_WIDGET(self->stepper), focus);
  gtk_widget_set_tooltip_text(self->menu_button, PIP_SHOWN(vary));
  pip_name_after_tooltips(self->menu_button);

  self->row = pip_form_row_new(pip_field_get_label(field), GTK_WIDGET(self->stepper));
  pip_form_row_set_hint(PIP_FORM_ROW(self->row), field->hint);
  gtk_box_append(GTK_BOX(self->row), self->chip);
  gtk_box_append(GTK_BOX(self->row), self->menu_button);
  gtk_box_append(GTK_BOX(self), self->row);
  return GTK_WIDGET(self);
}

static char *describe_variation(PipNumberField *self, PipKnob *knob) {
  PipChart *chart = pip_field_place_get_chart(&self->place);
  g_autofree char *role = pip_knob_describe_role(knob, chart);
  g_autofree char *values = pip_knob_describe_values(knob);

  if (pip_field_place_get_roster(&self->place) != NULL)
    /* Translators: a number follows this column of a roster, such as "Toughness". */
    return g_strdup_printf(_("Roster: %s"),
                           pip_number_get_knob(pip_field_place_get_number(&self->place)));
  if (is_table(self))
    /* Translators: a number is different for each value of this knob, such as "Level". */
    return g_strdup_printf(_("By %s"), pip_knob_get_title(knob));
  if (role == NULL) {
    g_autofree char *value =
        pip_spelled_format(pip_knob_get_value(knob), pip_knob_get_spelling(knob));

    /* Translators: a number follows a slider, which is at this value. */
    return g_strdup_printf(_("Slider: %s"), value);
  }
  if (pip_chart_find_spread(chart, knob) == PIP_SPREAD_NONE)
    return g_steal_pointer(&role);
  return g_strdup_printf("%s · %s", values, role);
}

static void refresh_chip(PipNumberField *self, PipKnob *knob) {
  g_autofree char *text = describe_variation(self, knob);
  g_autofree char *name = NULL;

  if (g_str_equal(gtk_label_get_text(self->chip_label), PIP_SHOWN_NAME(text)))
    return;
  name = g_strdup_printf("%s: %s", pip_field_get_label(self->place.slot.field), text);
  gtk_label_set_text(self->chip_label, PIP_SHOWN_NAME(text));
  pip_set_accessible_name(self->chip, name);
}

static void refresh_table(PipNumberField *self, gboolean shown) {
  if (shown && self->table == NULL) {
    self->table = pip_table_editor_new(&self->place);
    gtk_box_append(GTK_BOX(self), self->table);
  }
  if (shown)
    pip_table_editor_refresh(PIP_TABLE_EDITOR(self->table));
  if (self->table != NULL)
    gtk_widget_set_visible(self->table, shown);
}

void pip_number_field_refresh(PipNumberField *self, gboolean invalid) {
  PipKnob *roster = pip_field_place_get_roster(&self->place);
  PipKnob *knob = roster != NULL ? roster : pip_field_place_get_knob(&self->place);
  gboolean as_chip = knob != NULL && !self->typing &&
                     !(is_table(self) && pip_knob_get_n_values(knob) > PIP_MAX_VALUE_ROWS);

  self->invalid = invalid;
  if (as_chip)
    refresh_chip(self, knob);
  else
    pip_stepper_show_text(self->stepper,
                          pip_number_get_text(pip_field_place_get_number(&self->place)));
  pip_stepper_set_invalid(self->stepper, invalid);
  gtk_widget_set_visible(self->chip, as_chip);
  gtk_widget_set_visible(GTK_WIDGET(self->stepper), !as_chip);
  refresh_table(self, as_chip && is_table(self) && self->table_unfolded);
}
