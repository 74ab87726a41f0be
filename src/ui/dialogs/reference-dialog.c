#include "ui/dialogs/reference-dialog.h"

#include <glib/gi18n.h>

#include "ui/dialogs/message.h"
#include "ui/dialogs/reference-topics.h"

#define TOPIC_KEY "pip-topic"

struct _PipReferenceDialog {
  AdwWindow parent_instance;

  AdwWindowTitle *heading;
  GtkSearchEntry *search;
  GtkStack *stack;
  GtkBox *sections;

  GPtrArray *rows; /* each with its topic as data */
};

G_DEFINE_FINAL_TYPE(PipReferenceDialog, pip_reference_dialog, ADW_TYPE_WINDOW)

static guint chosen_signal;

static void choose_action(GtkWidget *widget, const char *name, GVariant *example) {
  g_signal_emit(widget, chosen_signal, 0, g_variant_get_string(example, NULL));
  gtk_window_close(GTK_WINDOW(widget));
}

static GtkWidget *get_group(GtkWidget *row) {
  return gtk_widget_get_ancestor(row, ADW_TYPE_PREFERENCES_GROUP);
}

static void search_changed_cb(PipReferenceDialog *self) {
  const char *query = gtk_editable_get_text(GTK_EDITABLE(self->search));
  gboolean found = FALSE;

  for (guint i = 0; i < self->rows->len; i++) {
    GtkWidget *row = self->rows->pdata[i];
    gboolean matches =
        pip_reference_topic_matches(g_object_get_data(G_OBJECT(row), TOPIC_KEY), query);

    gtk_widget_set_visible(row, matches);
    if (matches || i == 0 || get_group(row) != get_group(self->rows->pdata[i - 1]))
      gtk_widget_set_visible(get_group(row), matches);
    found |= matches;
  }
  gtk_stack_set_visible_child_name(self->stack, found ? "topics" : "nothing");
}

static void search_activate_cb(PipReferenceDialog *self) {
  for (guint i = 0; i < self->rows->len; i++) {
    if (gtk_widget_get_visible(self->rows->pdata[i])) {
      gtk_widget_activate(self->rows->pdata[i]);
      return;
    }
  }
}

static GtkWidget *make_row(const PipReferenceTopic *topic) {
  g_autofree char *explanation = g_markup_escape_text(_(topic->explanation), -1);
  g_autofree char *title = g_markup_escape_text(_(topic->title), -1);
  GtkWidget *row = g_object_new(ADW_TYPE_ACTION_ROW, "title", title, "subtitle", explanation,
                                "activatable", TRUE, NULL);
  int width = pip_reference_topic_has_steps(topic) ? 36 : 21;
  GtkWidget *example = g_object_new(GTK_TYPE_LABEL, "label", topic->example, "wrap", TRUE, "xalign",
                                    0.0F, "width-chars", width, "max-width-chars", width, "hexpand",
                                    FALSE, "margin-top", 6, "margin-bottom", 6, NULL);

  g_object_set_data(G_OBJECT(row), TOPIC_KEY, (gpointer)topic);
  gtk_widget_add_css_class(example, "monospace");
  gtk_widget_add_css_class(example, "accent");
  gtk_widget_set_direction(example, GTK_TEXT_DIR_LTR);
  adw_action_row_add_suffix(ADW_ACTION_ROW(row), example);
  adw_action_row_add_suffix(ADW_ACTION_ROW(row), gtk_image_new_from_icon_name("list-add-symbolic"));
  gtk_actionable_set_action_target(GTK_ACTIONABLE(row), "s", topic->example);
  gtk_actionable_set_action_name(GTK_ACTIONABLE(row), "reference.choose");
  gtk_accessible_update_property(GTK_ACCESSIBLE(row), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                 topic->example, -1);
  return row;
}

static void add_topics(PipReferenceDialog *self, gboolean of_steps) {
  gsize n_topics;
  const PipReferenceTopic *topics = pip_reference_get_topics(&n_topics);
  AdwPreferencesGroup *group = NULL;

  for (gsize i = 0; i < n_topics; i++) {
    if (pip_reference_topic_has_steps(&topics[i]) != of_steps)
      continue;
    GtkWidget *row = make_row(&topics[i]);

    if (i == 0 || topics[i].section != topics[i - 1].section) {
      g_autofree char *title = g_markup_escape_text(_(topics[i].section), -1);

      group = g_object_new(ADW_TYPE_PREFERENCES_GROUP, "title", title, NULL);
      gtk_box_append(self->sections, GTK_WIDGET(group));
    }
    adw_preferences_group_add(group, row);
    g_ptr_array_add(self->rows, row);
  }
}

static void pip_reference_dialog_finalize(GObject *object) {
  g_ptr_array_unref(PIP_REFERENCE_DIALOG(object)->rows);
  G_OBJECT_CLASS(pip_reference_dialog_parent_class)->finalize(object);
}

static void pip_reference_dialog_class_init(PipReferenceDialogClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  G_OBJECT_CLASS(klass)->finalize = pip_reference_dialog_finalize;
  chosen_signal = g_signal_new("chosen", G_TYPE_FROM_CLASS(klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                               NULL, G_TYPE_NONE, 1, G_TYPE_STRING);

  gtk_widget_class_set_template_from_resource(
      widget_class, "/io/github/pipsmith/Pipsmith/dialogs/reference-dialog.ui");
  gtk_widget_class_bind_template_child(widget_class, PipReferenceDialog, heading);
  gtk_widget_class_bind_template_child(widget_class, PipReferenceDialog, search);
  gtk_widget_class_bind_template_child(widget_class, PipReferenceDialog, stack);
  gtk_widget_class_bind_template_child(widget_class, PipReferenceDialog, sections);
  gtk_widget_class_bind_template_callback(widget_class, search_changed_cb);
  gtk_widget_class_bind_template_callback(widget_class, search_activate_cb);
  gtk_widget_class_bind_template_callback(widget_class, gtk_window_close);
  gtk_widget_class_install_action(widget_class, "reference.choose", "s", choose_action);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void pip_reference_dialog_init(PipReferenceDialog *self) {
  self->rows = g_ptr_array_new();
  gtk_widget_init_template(GTK_WIDGET(self));
  gtk_window_set_focus(GTK_WINDOW(self), GTK_WIDGET(self->search));
}

GtkWindow *pip_reference_dialog_new(GtkWindow *parent, PipReferenceScope scope, const char *hint) {
  PipReferenceDialog *self =
      pip_dialog_attach(g_object_new(PIP_TYPE_REFERENCE_DIALOG, NULL), parent);

  add_topics(self, scope == PIP_REFERENCE_STEPS_FIRST);
  if (scope != PIP_REFERENCE_FORMULAS)
    add_topics(self, scope != PIP_REFERENCE_STEPS_FIRST);
  adw_window_title_set_subtitle(self->heading, hint);
  return GTK_WINDOW(self);
}
