#include <glib/gi18n.h>

#include "ui/grids/faces-private.h"
#include "ui/widgets/shown-text.h"
#include "ui/widgets/util.h"

#define SUMMARY_CHARACTERS 44

G_DEFINE_FINAL_TYPE(PipFacesButton, pip_faces_button, ADW_TYPE_BIN)

enum {
  PROP_TEXT = 1,
  PROP_NAMES,
  N_PROPS
};

static GParamSpec *specs[N_PROPS];

static void refresh(PipFacesButton *self, const GError *fault) {
  g_autofree char *summary =
      self->table != NULL ? pip_face_table_summarize(self->table) : g_strdup(self->text);
  g_autofree char *name =
      g_strdup_printf(self->is_deck ? _("Edit Cards: %s") : _("Edit Faces: %s"), summary);

  gtk_label_set_text(self->label, PIP_SHOWN(summary));
  pip_set_tooltip(GTK_WIDGET(self), fault != NULL ? fault->message : summary);
  pip_set_accessible_name(GTK_WIDGET(self->button), name);
  gtk_widget_set_sensitive(GTK_WIDGET(self->button), self->table != NULL);
  if (self->grid != NULL && self->table != NULL)
    pip_faces_popover_refresh(self);
  else
    gtk_menu_button_popdown(self->button);
}

void pip_faces_button_publish(PipFacesButton *self) {
  g_autofree char *old_symbol = g_steal_pointer(&self->old_symbol);
  g_autofree char *new_symbol = g_steal_pointer(&self->new_symbol);
  g_autofree char *old_text = self->is_edited ? self->text : NULL;

  if (!self->is_edited)
    return;
  self->is_edited = FALSE;
  self->text = pip_face_table_write(self->table);
  refresh(self, NULL);
  g_object_ref(self);
  if (!g_str_equal(old_text, self->text))
    g_object_notify_by_pspec(G_OBJECT(self), specs[PROP_TEXT]);
  if (old_symbol != NULL && !g_str_equal(old_symbol, new_symbol))
    g_signal_emit_by_name(self, "symbol-renamed", old_symbol, new_symbol);
  g_object_unref(self);
}

static void set_text(PipFacesButton *self, const char *text) {
  g_autofree char *trimmed = g_strstrip(g_strdup(text != NULL ? text : ""));
  g_autoptr(GError) fault = NULL;

  if (g_strcmp0(trimmed, self->text) == 0)
    return;
  g_free(self->text);
  self->text = g_steal_pointer(&trimmed);
  g_clear_pointer(&self->table, pip_face_table_free);
  self->table =
      pip_face_table_parse(*self->text != '\0' ? self->text : "blank", self->is_deck, &fault);
  self->is_edited = FALSE;
  refresh(self, fault);
  g_object_notify_by_pspec(G_OBJECT(self), specs[PROP_TEXT]);
}

static void set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec) {
  PipFacesButton *self = PIP_FACES_BUTTON(object);

  if (id == PROP_TEXT) {
    set_text(self, g_value_get_string(value));
    return;
  }
  g_strfreev(self->names);
  self->names = g_value_get_boxed(value) != NULL ? g_value_dup_boxed(value) : g_new0(char *, 1);
  g_object_notify_by_pspec(object, spec);
}

static void get_property(GObject *object, guint id, GValue *value, GParamSpec *spec) {
  if (id == PROP_TEXT)
    g_value_set_string(value, PIP_FACES_BUTTON(object)->text);
  else
    g_value_set_boxed(value, PIP_FACES_BUTTON(object)->names);
}

static void dispose(GObject *object) {
  PipFacesButton *self = PIP_FACES_BUTTON(object);

  if (self->grid != NULL)
    pip_edit_grid_detach(self->grid);
  self->grid = NULL;
  G_OBJECT_CLASS(pip_faces_button_parent_class)->dispose(object);
}

static void finalize(GObject *object) {
  PipFacesButton *self = PIP_FACES_BUTTON(object);

  g_free(self->text);
  g_strfreev(self->names);
  g_clear_pointer(&self->table, pip_face_table_free);
  G_OBJECT_CLASS(pip_faces_button_parent_class)->finalize(object);
}

static void pip_faces_button_class_init(PipFacesButtonClass *klass) {
  GObjectClass *object_class = G_OBJECT_CLASS(klass);
  GParamFlags flags = G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS | G_PARAM_EXPLICIT_NOTIFY;

  object_class->set_property = set_property;
  object_class->get_property = get_property;
  object_class->dispose = dispose;
  object_class->finalize = finalize;
  specs[PROP_TEXT] = g_param_spec_string("text", NULL, NULL, "", flags);
  specs[PROP_NAMES] = g_param_spec_boxed("names", NULL, NULL, G_TYPE_STRV, flags);
  g_object_class_install_properties(object_class, N_PROPS, specs);
  g_signal_new("make-input", PIP_TYPE_FACES_BUTTON, G_SIGNAL_RUN_LAST, 0,
               g_signal_accumulator_first_wins, NULL, NULL, G_TYPE_STRING, 2, G_TYPE_STRING,
               G_TYPE_INT64);
  g_signal_new("symbol-renamed", PIP_TYPE_FACES_BUTTON, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
               G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_STRING);
  pip_faces_popover_install_actions(GTK_WIDGET_CLASS(klass));
}

static void create_popover_cb(GtkMenuButton *button, gpointer self) {
  if (gtk_menu_button_get_popover(button) == NULL)
    gtk_menu_button_set_popover(button, pip_faces_popover_new(self));
}

/* A summary that grew would move the button, and the open grid with it. */
static void hold_width_cb(PipFacesButton *self, GtkToggleButton *toggle) {
  GtkWidget *label = GTK_WIDGET(self->label);
  gboolean is_open = gtk_toggle_button_get_active(toggle);

  gtk_widget_set_size_request(label, is_open ? gtk_widget_get_width(label) : -1, -1);
  gtk_label_set_max_width_chars(self->label, is_open ? 1 : SUMMARY_CHARACTERS);
}

static void pip_faces_button_init(PipFacesButton *self) {
  self->names = g_new0(char *, 1);
  self->label = g_object_new(GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars",
                             SUMMARY_CHARACTERS, "xalign", 0.0F, NULL);
  self->button =
      g_object_new(GTK_TYPE_MENU_BUTTON, "child", self->label, "always-show-arrow", TRUE, NULL);
  g_signal_connect_swapped(gtk_widget_get_first_child(GTK_WIDGET(self->button)), "toggled",
                           G_CALLBACK(hold_width_cb), self);
  gtk_menu_button_set_create_popup_func(self->button, create_popover_cb, self, NULL);
  gtk_widget_add_css_class(GTK_WIDGET(self), "faces-button");
  adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(self->button));
}

GtkWidget *pip_faces_button_new(gboolean is_deck) {
  PipFacesButton *self = g_object_new(PIP_TYPE_FACES_BUTTON, NULL);

  self->is_deck = is_deck;
  set_text(self, "");
  return GTK_WIDGET(self);
}

/* A popover needs its button to have a place, which a tick comes too early for once. */
static gboolean open_cb(GtkWidget *widget, GdkFrameClock *clock, gpointer data) {
  PipFacesButton *self = PIP_FACES_BUTTON(widget);

  if (!gtk_widget_get_mapped(widget) || gtk_widget_get_width(widget) == 0)
    return gtk_widget_get_mapped(widget);
  if (self->table != NULL && pip_is_within_window(widget))
    gtk_menu_button_popup(self->button);
  return G_SOURCE_REMOVE;
}

void pip_faces_button_open(PipFacesButton *self) {
  gtk_widget_add_tick_callback(GTK_WIDGET(self), open_cb, NULL, NULL);
}
