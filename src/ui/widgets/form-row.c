#include "ui/widgets/form-row.h"

#include <glib/gi18n.h>

#include "ui/widgets/chooser.h"
#include "ui/widgets/shown-text.h"
#include "ui/widgets/stepper.h"
#include "ui/widgets/util.h"

struct _PipFormRow {
  GtkBox parent_instance;
  GtkLabel *title;
};

enum {
  PROP_TITLE = 1,
};

G_DEFINE_FINAL_TYPE(PipFormRow, pip_form_row, GTK_TYPE_BOX)

static void pip_form_row_set_property(GObject *object, guint id, const GValue *value,
                                      GParamSpec *spec) {
  gtk_label_set_text(PIP_FORM_ROW(object)->title, PIP_SHOWN_NAME(g_value_get_string(value)));
}

static void pip_form_row_get_property(GObject *object, guint id, GValue *value, GParamSpec *spec) {
  g_value_set_string(value, gtk_label_get_text(PIP_FORM_ROW(object)->title));
}

static void pip_form_row_class_init(PipFormRowClass *klass) {
  GObjectClass *object_class = G_OBJECT_CLASS(klass);

  object_class->set_property = pip_form_row_set_property;
  object_class->get_property = pip_form_row_get_property;
  g_object_class_install_property(
      object_class, PROP_TITLE,
      g_param_spec_string("title", NULL, NULL, "", G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS));
  gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(klass), "formrow");
}

static void pip_form_row_init(PipFormRow *self) {
  self->title = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0F, "hexpand", TRUE, "wrap", TRUE,
                             "wrap-mode", PANGO_WRAP_WORD_CHAR, "max-width-chars", 26, NULL);
  gtk_box_set_spacing(GTK_BOX(self), 6);
  gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->title));
}

GtkWidget *pip_form_row_new(const char *title, GtkWidget *control) {
  GtkWidget *self = g_object_new(PIP_TYPE_FORM_ROW, "title", title, NULL);

  if (control != NULL) {
    gtk_widget_set_valign(control, GTK_ALIGN_CENTER);
    gtk_box_append(GTK_BOX(self), control);
    pip_form_rows_name_controls(self);
  }
  return self;
}

static void name_control(PipFormRow *self) {
  GtkWidget *control = gtk_widget_get_next_sibling(GTK_WIDGET(self->title));

  if (PIP_IS_CHOOSER(control))
    pip_chooser_set_name(PIP_CHOOSER(control), gtk_label_get_text(self->title));
  else if (PIP_IS_STEPPER(control))
    pip_stepper_set_name(PIP_STEPPER(control), gtk_label_get_text(self->title));
  else if (control != NULL)
    pip_set_accessible_name(control, gtk_label_get_text(self->title));
  if (GTK_IS_SPIN_BUTTON(control))
    pip_ignore_scrolling(control);
}

void pip_form_rows_name_controls(GtkWidget *root) {
  if (PIP_IS_FORM_ROW(root))
    name_control(PIP_FORM_ROW(root));
  PIP_FOR_EACH_CHILD (child, root)
    pip_form_rows_name_controls(child);
}

void pip_form_row_set_title(PipFormRow *self, const char *title) {
  title = PIP_SHOWN_NAME(title);
  if (g_str_equal(gtk_label_get_text(self->title), title))
    return;
  gtk_label_set_text(self->title, title);
  name_control(self);
}

void pip_form_row_set_hint(PipFormRow *self, const char *hint) {
  gtk_widget_set_tooltip_text(GTK_WIDGET(self->title), PIP_SHOWN(hint != NULL ? _(hint) : NULL));
}
