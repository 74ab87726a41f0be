#include "ui/sidebar/knob-row.h"

#include <glib/gi18n.h>
#include <math.h>

#include "study/roster.h"
#include "ui/grids/roster-popover.h"
#include "ui/sidebar/knob-editor.h"
#include "ui/sidebar/knob-words.h"
#include "ui/widgets/shown-text.h"
#include "ui/widgets/util.h"

#define MAX_VALUE_CHARS 9

struct _PipKnobRow {
  GtkBox parent_instance;
  PipWorkspace *workspace;
  PipKnob *knob;
  GtkLabel *title;
  GtkLabel *role;
  GtkRange *slider; /* counts the knob's values, which need not be evenly spaced */
  GtkInscription *value;
  GtkMenuButton *menu_button;
  GtkWidget *editor;
};

G_DEFINE_FINAL_TYPE(PipKnobRow, pip_knob_row, GTK_TYPE_BOX)

static void slid_cb(PipKnobRow *self) {
  guint index = (guint)round(gtk_range_get_value(self->slider));

  if (index < pip_knob_get_n_values(self->knob))
    pip_knob_set_value(self->knob, pip_knob_get_nth_value(self->knob, index));
}

/* A gesture would lose the sequence to the slider's own, so this watches the plain events. */
static gboolean event_cb(PipKnobRow *self, GdkEvent *event) {
  GdkEventType type = gdk_event_get_event_type(event);

  if (type == GDK_BUTTON_PRESS || type == GDK_TOUCH_BEGIN)
    pip_history_begin_drag(pip_workspace_get_history(self->workspace));
  else if (type == GDK_BUTTON_RELEASE || type == GDK_TOUCH_END || type == GDK_TOUCH_CANCEL)
    pip_history_end_step(pip_workspace_get_history(self->workspace));
  return GDK_EVENT_PROPAGATE;
}

static void create_menu_cb(GtkMenuButton *button, gpointer data) {
  PipKnobRow *self = data;
  PipChart *chart = pip_workspace_get_chart(self->workspace);
  g_autoptr(GMenu) menu = g_menu_new();
  g_autoptr(GMenu) spreads = g_menu_new();
  g_autoptr(GMenu) edits = g_menu_new();

  for (PipSpread spread = PIP_SPREAD_X; spread < PIP_SPREAD_NONE; spread++)
    if (spread != pip_chart_find_spread(chart, self->knob))
      pip_menu_append_text(spreads, pip_spread_get_label(spread), "knob.spread", spread);
  if (pip_chart_overrides_knob(chart, self->knob))
    pip_menu_append_text(spreads, _("Follow the Slider"), "knob.spread", PIP_SPREAD_NONE);
  g_menu_append(edits,
                pip_knob_get_roster(self->knob) != NULL ? _("Edit Roster…")
                                                        : _("Edit Name and Values…"),
                "knob.edit");
  g_menu_append(edits, _("Move Up"), "knob.move-up");
  g_menu_append(edits, _("Move Down"), "knob.move-down");
  g_menu_append(edits, _("Remove"), "knob.remove");
  g_menu_append_section(menu, NULL, G_MENU_MODEL(spreads));
  g_menu_append_section(menu, NULL, G_MENU_MODEL(edits));
  gtk_menu_button_set_menu_model(button, G_MENU_MODEL(menu));
}

static void spread_action(GtkWidget *widget, const char *name, GVariant *parameter) {
  PipKnobRow *self = PIP_KNOB_ROW(widget);

  pip_chart_spread_knob(pip_workspace_get_chart(self->workspace), self->knob,
                        g_variant_get_uint32(parameter));
}

static void edit_action(GtkWidget *widget, const char *name, GVariant *parameter) {
  PipKnobRow *self = PIP_KNOB_ROW(widget);

  if (pip_knob_get_roster(self->knob) != NULL) {
    pip_roster_popover_open(widget, self->workspace, self->knob, 0);
    return;
  }
  if (self->editor == NULL) {
    self->editor = pip_knob_editor_new(self->knob);
    gtk_widget_set_parent(self->editor, widget);
  }
  pip_knob_editor_refresh(PIP_KNOB_EDITOR(self->editor));
  pip_popover_open(GTK_POPOVER(self->editor));
}

static void move_action(GtkWidget *widget, const char *name, GVariant *parameter) {
  PipKnobRow *self = PIP_KNOB_ROW(widget);

  pip_workspace_move(self->workspace, self->knob, g_str_equal(name, "knob.move-up") ? -1 : 1);
}

static void remove_action(GtkWidget *widget, const char *name, GVariant *parameter) {
  PipKnobRow *self = PIP_KNOB_ROW(widget);

  pip_workspace_remove(self->workspace, self->knob);
}

static void pip_knob_row_finalize(GObject *object) {
  PipKnobRow *self = PIP_KNOB_ROW(object);

  g_object_unref(self->knob);
  g_object_unref(self->workspace);
  G_OBJECT_CLASS(pip_knob_row_parent_class)->finalize(object);
}

static void pip_knob_row_class_init(PipKnobRowClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  G_OBJECT_CLASS(klass)->finalize = pip_knob_row_finalize;
  gtk_widget_class_set_template_from_resource(widget_class, PIP_UI_RESOURCE("sidebar/knob-row.ui"));
  gtk_widget_class_bind_template_child(widget_class, PipKnobRow, title);
  gtk_widget_class_bind_template_child(widget_class, PipKnobRow, role);
  gtk_widget_class_bind_template_child(widget_class, PipKnobRow, slider);
  gtk_widget_class_bind_template_child(widget_class, PipKnobRow, value);
  gtk_widget_class_bind_template_child(widget_class, PipKnobRow, menu_button);
  gtk_widget_class_bind_template_callback(widget_class, slid_cb);
  gtk_widget_class_bind_template_callback(widget_class, event_cb);

  gtk_widget_class_install_action(widget_class, "knob.spread", "u", spread_action);
  gtk_widget_class_install_action(widget_class, "knob.edit", NULL, edit_action);
  gtk_widget_class_install_action(widget_class, "knob.move-up", NULL, move_action);
  gtk_widget_class_install_action(widget_class, "knob.move-down", NULL, move_action);
  gtk_widget_class_install_action(widget_class, "knob.remove", NULL, remove_action);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_F2, 0, "knob.edit", NULL);
}

static void pip_knob_row_init(PipKnobRow *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  pip_name_after_tooltips(GTK_WIDGET(self));
  gtk_widget_set_direction(GTK_WIDGET(self->value), GTK_TEXT_DIR_LTR);
  pip_ignore_scrolling(GTK_WIDGET(self->slider));
  gtk_menu_button_set_create_popup_func(self->menu_button, create_menu_cb, self, NULL);
}

static void refresh_title(PipKnobRow *self) {
  const char *title = PIP_SHOWN_NAME(pip_knob_get_title(self->knob));
  g_autofree char *menu_name = NULL;

  if (g_str_equal(gtk_label_get_text(self->title), title))
    return;
  menu_name = g_strdup_printf(_("Menu of “%s”"), title);
  gtk_label_set_text(self->title, title);
  pip_set_accessible_name(GTK_WIDGET(self->slider), title);
  pip_set_accessible_name(GTK_WIDGET(self->menu_button), menu_name);
  pip_set_tooltip(GTK_WIDGET(self->menu_button), menu_name);
}

/* Room for every value, so that the slider keeps its length during a drag. */
static guint count_value_chars(PipKnob *knob) {
  guint n_values = pip_knob_get_n_values(knob);
  guint step = pip_knob_has_value_names(knob) && n_values <= PIP_MAX_VALUE_ROWS ? 1 : n_values - 1;
  glong longest = 2;

  for (guint i = 0; i < n_values; i += MAX(step, 1)) {
    g_autofree char *text = pip_knob_format_value(knob, pip_knob_get_nth_value(knob, i));

    longest = MAX(longest, g_utf8_strlen(text, -1));
  }
  return MIN(longest + 1, MAX_VALUE_CHARS);
}

static void knob_changed_cb(PipKnobRow *self) {
  guint last = pip_knob_get_n_values(self->knob) - 1;
  gint64 value = pip_knob_get_value(self->knob);
  g_autofree char *text = pip_knob_format_value(self->knob, value);

  refresh_title(self);
  PIP_UNHEARD (self->slider, self)
    gtk_adjustment_configure(gtk_range_get_adjustment(self->slider),
                             pip_knob_find_value(self->knob, value), 0, last, 1,
                             MAX(round(last / 10.0), 1), 0);
  gtk_inscription_set_min_chars(self->value, count_value_chars(self->knob));
  if (g_strcmp0(gtk_inscription_get_text(self->value), PIP_SHOWN_NAME(text)) == 0)
    return;
  gtk_inscription_set_text(self->value, PIP_SHOWN_NAME(text));
  gtk_accessible_update_property(GTK_ACCESSIBLE(self->slider), GTK_ACCESSIBLE_PROPERTY_VALUE_TEXT,
                                 text, -1);
}

GtkWidget *pip_knob_row_new(PipWorkspace *workspace, PipKnob *knob) {
  PipKnobRow *self = g_object_new(PIP_TYPE_KNOB_ROW, NULL);

  self->workspace = g_object_ref(workspace);
  self->knob = g_object_ref(knob);
  g_signal_connect_object(knob, "notify", G_CALLBACK(knob_changed_cb), self, G_CONNECT_SWAPPED);
  knob_changed_cb(self);
  return GTK_WIDGET(self);
}

void pip_knob_row_refresh(PipKnobRow *self) {
  GtkWidget *widget = GTK_WIDGET(self);
  PipStudy *study = pip_workspace_get_study(self->workspace);
  guint index = pip_study_get_index(study, self->knob);
  g_autofree char *role =
      pip_knob_describe_role(self->knob, pip_workspace_get_chart(self->workspace));

  pip_label_show(self->role, role);
  pip_set_style_class(widget, "swept", role != NULL);
  pip_set_tooltip(GTK_WIDGET(self->slider),
                  role != NULL ? _("This chart does not follow the slider.") : NULL);
  gtk_widget_action_set_enabled(widget, "knob.move-up", index > 0);
  gtk_widget_action_set_enabled(widget, "knob.move-down", index + 1 < pip_study_get_n_knobs(study));
  if (self->editor != NULL && gtk_widget_get_visible(self->editor))
    pip_knob_editor_refresh(PIP_KNOB_EDITOR(self->editor));
}
