#include "ui/widgets/captioned-label.h"

#include "ui/widgets/shown-text.h"

static GtkWidget *make_label(const char *text) {
  return g_object_new(GTK_TYPE_LABEL, "label", PIP_SHOWN(text), "xalign", 0.0F, "wrap", TRUE,
                      "wrap-mode", PANGO_WRAP_WORD_CHAR, "visible", *text != '\0', NULL);
}

GtkWidget *pip_captioned_label_new(const char *name, const char *caption) {
  GtkWidget *self = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
  GtkWidget *detail = make_label(caption);

  gtk_widget_add_css_class(detail, "caption");
  gtk_widget_add_css_class(detail, "dim-label");
  gtk_box_append(GTK_BOX(self), make_label(name));
  gtk_box_append(GTK_BOX(self), detail);
  return self;
}
