#include "ui/sidebar/table-editor.h"

#include "mechanics/whole.h"
#include "study/vary.h"
#include "ui/widgets/form-row.h"
#include "ui/widgets/stepper.h"
#include "ui/widgets/util.h"

#define INDEX_KEY "pip-value-index"

struct _PipTableEditor {
  GtkBox parent_instance;
  PipFieldPlace place;
  guint n_rows;
};

G_DEFINE_FINAL_TYPE(PipTableEditor, pip_table_editor, GTK_TYPE_BOX)

static void edited_cb(PipStepper *stepper, const char *text, PipTableEditor *self) {
  guint index = GPOINTER_TO_UINT(g_object_get_data(G_OBJECT(stepper), INDEX_KEY));
  gint64 value;
  gboolean valid = pip_whole_parse(text, &value);

  pip_stepper_set_invalid(stepper, !valid);
  if (valid)
    pip_study_set_table_entry(
        pip_field_place_get_study(&self->place), self->place.roll, self->place.slot,
        pip_knob_get_nth_value(pip_field_place_get_knob(&self->place), index), value);
}

static void pip_table_editor_class_init(PipTableEditorClass *klass) {
}

static void pip_table_editor_init(PipTableEditor *self) {
  gtk_widget_add_css_class(GTK_WIDGET(self), "table-editor");
}

GtkWidget *pip_table_editor_new(const PipFieldPlace *place) {
  PipTableEditor *self = g_object_new(PIP_TYPE_TABLE_EDITOR, "orientation",
                                      GTK_ORIENTATION_VERTICAL, "spacing", 3, NULL);

  self->place = *place;
  return GTK_WIDGET(self);
}

static void build_rows(PipTableEditor *self, guint n_rows) {
  const PipField *field = self->place.slot.field;

  pip_box_clear(GTK_BOX(self));
  self->n_rows = n_rows;
  for (guint i = 0; i < n_rows; i++) {
    GtkWidget *stepper = pip_stepper_new("", field->min, field->max);

    g_object_set_data(G_OBJECT(stepper), INDEX_KEY, GUINT_TO_POINTER(i));
    g_signal_connect(stepper, "edited", G_CALLBACK(edited_cb), self);
    gtk_box_append(GTK_BOX(self), pip_form_row_new("", stepper));
  }
}

void pip_table_editor_refresh(PipTableEditor *self) {
  PipKnob *knob = pip_field_place_get_knob(&self->place);
  guint index = 0;

  if (self->n_rows != pip_knob_get_n_values(knob))
    build_rows(self, pip_knob_get_n_values(knob));
  PIP_FOR_EACH_CHILD (row, self) {
    gint64 value = pip_knob_get_nth_value(knob, index++);
    const char *name = pip_knob_get_value_name(knob, value);
    g_autofree char *number = pip_knob_format_value(knob, value);
    g_autofree char *title =
        name != NULL ? g_strdup(name) : g_strdup_printf("%s %s", pip_knob_get_title(knob), number);

    pip_form_row_set_title(PIP_FORM_ROW(row), title);
    pip_stepper_show_number(PIP_STEPPER(gtk_widget_get_last_child(row)),
                            pip_number_look_up(pip_field_place_get_number(&self->place), value));
  }
}
