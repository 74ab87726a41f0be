#include "ui/dialogs/format-picker.h"

#include <glib/gi18n.h>

#include "results/chart-result.h"
#include "ui/app/settings.h"
#include "ui/widgets/util.h"

struct _PipFormatPicker {
  GtkBox parent_instance;

  PipFormat format;
  GtkToggleButton *format_buttons[PIP_N_FORMATS];
  GtkWidget *content_buttons;
  GtkToggleButton *table_button;
};

G_DEFINE_FINAL_TYPE(PipFormatPicker, pip_format_picker, GTK_TYPE_BOX)

static guint changed_signal;

static const char *const format_hints[PIP_N_FORMATS] = {
    [PIP_FORMAT_PNG] = N_("A picture that works everywhere"),
    [PIP_FORMAT_SVG] = N_("A drawing that is sharp at any size, for the web and layout programs"),
    [PIP_FORMAT_PDF] = N_("A drawing with selectable text, for print"),
    [PIP_FORMAT_CSV] = N_("The plotted numbers, for a spreadsheet"),
};

static void format_toggled_cb(GtkToggleButton *button, PipFormatPicker *self) {
  if (!gtk_toggle_button_get_active(button))
    return;
  for (PipFormat format = 0; format < PIP_N_FORMATS; format++) {
    if (self->format_buttons[format] == button)
      self->format = format;
  }
  g_settings_set_string(pip_settings_get(), "export-format", pip_format_get_nick(self->format));
  gtk_widget_set_sensitive(self->content_buttons, self->format != PIP_FORMAT_CSV);
  g_signal_emit(self, changed_signal, 0);
}

static void content_toggled_cb(PipFormatPicker *self) {
  g_signal_emit(self, changed_signal, 0);
}

static GtkWidget *add_group(PipFormatPicker *self) {
  GtkWidget *group = g_object_new(GTK_TYPE_BOX, "homogeneous", TRUE, NULL);

  gtk_widget_add_css_class(group, "linked");
  gtk_box_append(GTK_BOX(self), group);
  return group;
}

static GtkToggleButton *add_button(GtkWidget *group, const char *label, const char *hint,
                                   gboolean active) {
  GtkToggleButton *button =
      g_object_new(GTK_TYPE_TOGGLE_BUTTON, "label", label, "tooltip-text", hint, "group",
                   gtk_widget_get_first_child(group), "active", active, NULL);

  gtk_box_append(GTK_BOX(group), GTK_WIDGET(button));
  return button;
}

static gboolean pip_format_picker_grab_focus(GtkWidget *widget) {
  PipFormatPicker *self = PIP_FORMAT_PICKER(widget);

  return gtk_widget_grab_focus(GTK_WIDGET(self->format_buttons[self->format]));
}

static void pip_format_picker_class_init(PipFormatPickerClass *klass) {
  GTK_WIDGET_CLASS(klass)->grab_focus = pip_format_picker_grab_focus;
  changed_signal = g_signal_new("changed", G_TYPE_FROM_CLASS(klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                NULL, NULL, G_TYPE_NONE, 0);
}

static void pip_format_picker_init(PipFormatPicker *self) {
  g_autofree char *remembered = g_settings_get_string(pip_settings_get(), "export-format");
  GtkWidget *formats = add_group(self);

  g_object_set(self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 9, NULL);
  pip_format_parse(remembered, &self->format, NULL);
  for (PipFormat format = 0; format < PIP_N_FORMATS; format++) {
    g_autofree char *label = g_ascii_strup(pip_format_get_nick(format), -1);
    GtkToggleButton *button =
        add_button(formats, label, _(format_hints[format]), format == self->format);

    self->format_buttons[format] = button;
    g_signal_connect(button, "toggled", G_CALLBACK(format_toggled_cb), self);
  }

  self->content_buttons = add_group(self);
  gtk_widget_set_sensitive(self->content_buttons, self->format != PIP_FORMAT_CSV);
  gtk_widget_set_visible(self->content_buttons, FALSE);
  add_button(self->content_buttons, _("Chart"), NULL, TRUE);
  self->table_button = add_button(self->content_buttons, _("Table"),
                                  _("The chart’s numbers as a typeset table"), FALSE);
  g_signal_connect_swapped(self->table_button, "toggled", G_CALLBACK(content_toggled_cb), self);
}

void pip_format_picker_set_chart(PipFormatPicker *self, PipChart *chart) {
  gtk_widget_set_visible(self->content_buttons, !pip_chart_is_always_table(chart));
  g_object_bind_property(chart, "as-table", self->table_button, "active",
                         G_BINDING_SYNC_CREATE | G_BINDING_BIDIRECTIONAL);
  g_object_bind_property(chart, "as-table", gtk_widget_get_first_child(self->content_buttons),
                         "active", G_BINDING_INVERT_BOOLEAN);
}

PipFormat pip_format_picker_get_format(PipFormatPicker *self) {
  return self->format;
}

gboolean pip_format_picker_get_as_table(PipFormatPicker *self) {
  return self->format != PIP_FORMAT_CSV && gtk_toggle_button_get_active(self->table_button);
}

GtkWidget *pip_table_toggle_new(PipChart *chart) {
  GtkWidget *button =
      g_object_new(GTK_TYPE_CHECK_BUTTON, "label", _("Table"), "tooltip-text",
                   _("The chart’s numbers as a typeset table"), "valign", GTK_ALIGN_CENTER, NULL);
  g_autofree char *name = g_strdup_printf(_("“%s” as a table"), pip_chart_get_display_name(chart));

  gtk_accessible_reset_relation(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_RELATION_LABELLED_BY);
  pip_set_accessible_name(button, name);
  if (pip_chart_is_always_table(chart))
    g_object_set(button, "active", TRUE, "sensitive", FALSE, NULL);
  else
    g_object_bind_property(chart, "as-table", button, "active",
                           G_BINDING_SYNC_CREATE | G_BINDING_BIDIRECTIONAL);
  return button;
}
