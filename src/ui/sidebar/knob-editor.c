#include "ui/sidebar/knob-editor.h"

#include "study/edit.h"
#include "ui/sidebar/knob-words.h"
#include "ui/widgets/form-row.h"
#include "ui/widgets/util.h"

#define INDEX_KEY "pip-value-index"

struct _PipKnobEditor {
  GtkPopover parent_instance;
  PipKnob *knob;
  GtkEntry *label;
  GtkWidget *name;
  GtkWidget *values;
  GtkLabel *error;
  GtkExpander *names_expander;
  GtkBox *names;
  guint n_names;
  /* Half a name or half a range would do harm, so those two wait for Enter or the focus to go. */
  gboolean pending;
  gboolean name_follows; /* the name only echoed the old label, and none has been typed since */
};

G_DEFINE_FINAL_TYPE(PipKnobEditor, pip_knob_editor, GTK_TYPE_POPOVER)

static char *name_after_title(PipKnob *knob) {
  return g_strdelimit(g_strstrip(g_utf8_strdown(pip_knob_get_title(knob), -1)), "- ", '_');
}

static void note_name(PipKnobEditor *self) {
  g_autofree char *echo = name_after_title(self->knob);

  self->name_follows = g_str_equal(echo, pip_knob_get_name(self->knob));
}

/* Rolls are named after their formulas, so a knob labelled Stat would print as "2d6+modifier". A
 * label that makes no free name leaves the old one. */
static void follow_label(PipKnobEditor *self) {
  PipStudy *study = pip_part_get_study(self->knob);
  g_autofree char *name = name_after_title(self->knob);

  if (self->name_follows && study != NULL && !g_str_equal(name, pip_knob_get_name(self->knob)))
    pip_study_rename_knob(study, self->knob, name, NULL);
}

static void typed_cb(PipKnobEditor *self, GtkWidget *entry) {
  if (entry == self->name)
    self->name_follows = FALSE;
  self->pending = TRUE;
}

static void show_error(PipKnobEditor *self, GtkWidget *culprit, const GError *error) {
  pip_set_style_class(self->name, "error", culprit == self->name);
  pip_set_style_class(self->values, "error", culprit == self->values);
  pip_label_show(self->error, error != NULL ? error->message : NULL);
}

static void apply_cb(PipKnobEditor *self) {
  g_autofree char *name = NULL;
  g_autoptr(GError) error = NULL;
  GtkWidget *culprit = NULL;

  if (!self->pending || pip_part_get_study(self->knob) == NULL)
    return;
  name = g_strstrip(g_strdup(gtk_editable_get_text(GTK_EDITABLE(self->name))));
  gboolean renames = !g_str_equal(name, pip_knob_get_name(self->knob));
  if (renames && !pip_study_rename_knob(pip_part_get_study(self->knob), self->knob, name, &error))
    culprit = self->name;
  else if (!pip_knob_set_values(self->knob, gtk_editable_get_text(GTK_EDITABLE(self->values)),
                                &error))
    culprit = self->values;
  self->pending = culprit != NULL;
  if (renames && culprit != self->name)
    note_name(self);
  show_error(self, culprit, error);
}

static void activated_cb(PipKnobEditor *self) {
  apply_cb(self);
  if (!self->pending)
    gtk_popover_popdown(GTK_POPOVER(self));
}

static void value_named_cb(GtkEditable *entry, PipKnobEditor *self) {
  guint index = GPOINTER_TO_UINT(g_object_get_data(G_OBJECT(entry), INDEX_KEY));

  if (index < pip_knob_get_n_values(self->knob))
    pip_knob_set_value_name(self->knob, pip_knob_get_nth_value(self->knob, index),
                            gtk_editable_get_text(entry));
}

static void pip_knob_editor_closed(GtkPopover *popover) {
  PipKnobEditor *self = PIP_KNOB_EDITOR(popover);

  apply_cb(self);
  follow_label(self);
  self->pending = FALSE;
  show_error(self, NULL, NULL);
}

static void pip_knob_editor_class_init(PipKnobEditorClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  GTK_POPOVER_CLASS(klass)->closed = pip_knob_editor_closed;
  g_type_ensure(PIP_TYPE_FORM_ROW);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              PIP_UI_RESOURCE("sidebar/knob-editor.ui"));
  gtk_widget_class_bind_template_child(widget_class, PipKnobEditor, label);
  gtk_widget_class_bind_template_child(widget_class, PipKnobEditor, name);
  gtk_widget_class_bind_template_child(widget_class, PipKnobEditor, values);
  gtk_widget_class_bind_template_child(widget_class, PipKnobEditor, error);
  gtk_widget_class_bind_template_child(widget_class, PipKnobEditor, names_expander);
  gtk_widget_class_bind_template_child(widget_class, PipKnobEditor, names);
  gtk_widget_class_bind_template_callback(widget_class, typed_cb);
  gtk_widget_class_bind_template_callback(widget_class, apply_cb);
  gtk_widget_class_bind_template_callback(widget_class, activated_cb);
  gtk_widget_class_bind_template_callback(widget_class, pip_knob_editor_refresh);
}

static void pip_knob_editor_init(PipKnobEditor *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  pip_form_rows_name_controls(GTK_WIDGET(self));
}

GtkWidget *pip_knob_editor_new(PipKnob *knob) {
  PipKnobEditor *self = g_object_new(PIP_TYPE_KNOB_EDITOR, NULL);

  self->knob = knob;
  g_object_bind_property(knob, "label", self->label, "text",
                         G_BINDING_BIDIRECTIONAL | G_BINDING_SYNC_CREATE);
  g_object_bind_property(knob, "name", self->label, "placeholder-text", G_BINDING_SYNC_CREATE);
  g_signal_connect(self, "show", G_CALLBACK(note_name), NULL);
  gtk_expander_set_expanded(self->names_expander, pip_knob_has_value_names(knob));
  return GTK_WIDGET(self);
}

static void build_names(PipKnobEditor *self, guint n_names) {
  pip_box_clear(self->names);
  self->n_names = n_names;
  for (guint i = 0; i < n_names; i++) {
    GtkWidget *entry = g_object_new(GTK_TYPE_ENTRY, "enable-undo", FALSE, NULL);

    g_object_set_data(G_OBJECT(entry), INDEX_KEY, GUINT_TO_POINTER(i));
    g_signal_connect(entry, "changed", G_CALLBACK(value_named_cb), self);
    gtk_box_append(self->names, pip_form_row_new("", entry));
  }
}

static void refresh_names(PipKnobEditor *self) {
  guint index = 0;

  if (self->n_names != pip_knob_get_n_values(self->knob))
    build_names(self, pip_knob_get_n_values(self->knob));
  PIP_FOR_EACH_CHILD (row, self->names) {
    gint64 value = pip_knob_get_nth_value(self->knob, index++);
    const char *name = pip_knob_get_value_name(self->knob, value);
    g_autofree char *title = pip_spelled_format(value, pip_knob_get_spelling(self->knob));

    pip_form_row_set_title(PIP_FORM_ROW(row), title);
    pip_editable_show(gtk_widget_get_last_child(row), self, name != NULL ? name : "");
  }
}

void pip_knob_editor_refresh(PipKnobEditor *self) {
  gboolean can_name = pip_knob_get_n_values(self->knob) <= PIP_MAX_VALUE_ROWS;

  if (!self->pending) {
    pip_editable_show(self->name, self, pip_knob_get_name(self->knob));
    pip_editable_show(self->values, self, pip_knob_get_values_text(self->knob));
  }
  gtk_widget_set_visible(GTK_WIDGET(self->names_expander), can_name);
  if (can_name && gtk_expander_get_expanded(self->names_expander))
    refresh_names(self);
}
