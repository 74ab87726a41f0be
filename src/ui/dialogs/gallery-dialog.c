#include "ui/dialogs/gallery-dialog.h"

#include "results/examples.h"
#include "ui/dialogs/message.h"
#include "ui/dialogs/style.h"
#include "ui/dialogs/thumbnail.h"

struct _PipGalleryDialog {
  AdwWindow parent_instance;

  GtkFlowBox *cards;
};

G_DEFINE_FINAL_TYPE(PipGalleryDialog, pip_gallery_dialog, ADW_TYPE_WINDOW)

static guint chosen_signal;

static void choose_action(GtkWidget *widget, const char *action, GVariant *target) {
  g_autoptr(GtkWidget) self = g_object_ref(widget);
  g_autofree char *name = g_variant_dup_string(target, NULL);

  /* First, or the focus would return to the parent after the example's window has opened. */
  gtk_widget_set_visible(self, FALSE);
  g_signal_emit(self, chosen_signal, 0, name);
  gtk_window_destroy(GTK_WINDOW(self));
}

static GtkWidget *make_label(const char *text, const char *style) {
  GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "wrap", TRUE, "xalign", 0.0F,
                                  "max-width-chars", 24, NULL);

  gtk_widget_add_css_class(label, style);
  return label;
}

static void add_card(PipGalleryDialog *self, const char *name) {
  g_autoptr(PipStudy) study = pip_example_open(name);
  GtkWidget *content = gtk_box_new(GTK_ORIENTATION_VERTICAL, 6);
  GtkWidget *card = g_object_new(GTK_TYPE_BUTTON, "child", content, NULL);

  gtk_box_append(GTK_BOX(content), pip_thumbnail_new(pip_study_get_chart(study, 0)));
  gtk_box_append(GTK_BOX(content), make_label(pip_study_get_title(study), "heading"));
  gtk_box_append(GTK_BOX(content), make_label(pip_study_get_description(study), "caption"));
  gtk_widget_add_css_class(card, "card");
  gtk_actionable_set_action_target(GTK_ACTIONABLE(card), "s", name);
  gtk_actionable_set_action_name(GTK_ACTIONABLE(card), "gallery.choose");
  gtk_accessible_update_property(GTK_ACCESSIBLE(card), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                 pip_study_get_title(study), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                 pip_study_get_description(study), -1);
  gtk_flow_box_append(self->cards, card);
  gtk_widget_set_focusable(gtk_widget_get_parent(card), FALSE);
}

static void pip_gallery_dialog_class_init(PipGalleryDialogClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  chosen_signal = g_signal_new("chosen", G_TYPE_FROM_CLASS(klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                               NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
  pip_load_dialog_style();
  gtk_widget_class_set_template_from_resource(
      widget_class, "/io/github/pipsmith/Pipsmith/dialogs/gallery-dialog.ui");
  gtk_widget_class_bind_template_child(widget_class, PipGalleryDialog, cards);
  gtk_widget_class_install_action(widget_class, "gallery.choose", "s", choose_action);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void pip_gallery_dialog_init(PipGalleryDialog *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  for (const char *const *name = pip_examples_list(); *name != NULL; name++)
    add_card(self, *name);
}

GtkWindow *pip_gallery_dialog_new(GtkWindow *parent) {
  return pip_dialog_attach(g_object_new(PIP_TYPE_GALLERY_DIALOG, NULL), parent);
}
