#include "ui/charts/annotation-list.h"

#include <glib/gi18n.h>

#include "study/annotate.h"
#include "ui/charts/annotation-form.h"
#include "ui/widgets/shown-text.h"
#include "ui/widgets/util.h"

struct _PipAnnotationList {
  GtkBox parent_instance;
  PipWorkspace *workspace;
  GtkBox *rows;
  GtkWidget *add;
  GStrv shown; /* the rows' texts */
};

G_DEFINE_FINAL_TYPE(PipAnnotationList, pip_annotation_list, GTK_TYPE_BOX)

static guint form_wanted_signal;

static guint find_index(GtkWidget *button) {
  guint index = 0;

  for (GtkWidget *row = gtk_widget_get_parent(button); (row = gtk_widget_get_prev_sibling(row));)
    index++;
  return index;
}

static void edit_cb(PipAnnotationList *self, GtkWidget *button) {
  if (pip_workspace_get_annotatable(self->workspace) == NULL)
    return;
  g_autoptr(GtkWidget) form = g_object_ref_sink(
      button == self->add ? pip_annotation_form_new(self->workspace, &(PipAnchor){-1, -1})
                          : pip_annotation_form_new_for(self->workspace, find_index(button)));
  g_signal_emit(self, form_wanted_signal, 0, form);
}

static void remove_cb(PipAnnotationList *self, GtkWidget *button) {
  gtk_widget_grab_focus(self->add);
  pip_chart_remove_annotation(pip_workspace_get_chart(self->workspace), find_index(button));
}

static void add_row(PipAnnotationList *self, const char *text) {
  GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
  GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", PIP_SHOWN(text), "xalign", 0.0,
                                  "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 34, NULL);
  GtkWidget *edit = g_object_new(GTK_TYPE_BUTTON, "child", label, "has-frame", FALSE, "hexpand",
                                 TRUE, "tooltip-text", PIP_SHOWN(text), NULL);
  g_autofree char *removal = g_strdup_printf(C_("annotation", "Remove “%s”"), text);
  GtkWidget *remove = pip_icon_button_new("user-trash-symbolic", removal);

  gtk_widget_add_css_class(label, "body");
  pip_set_accessible_name(edit, text);
  g_signal_connect_swapped(edit, "clicked", G_CALLBACK(edit_cb), self);
  g_signal_connect_swapped(remove, "clicked", G_CALLBACK(remove_cb), self);
  gtk_box_append(GTK_BOX(row), edit);
  gtk_box_append(GTK_BOX(row), remove);
  gtk_box_append(self->rows, row);
}

static void refresh(PipAnnotationList *self) {
  PipChart *chart = pip_workspace_get_chart(self->workspace);
  const PipPlot *plot = pip_workspace_get_annotatable(self->workspace);
  g_autoptr(GArray) annotations = pip_chart_list_annotations(chart);
  g_auto(GStrv) texts = g_new0(char *, annotations->len + 1);

  for (guint i = 0; i < annotations->len; i++) {
    const PipAnnotation *each = &g_array_index(annotations, PipAnnotation, i);

    texts[i] = plot != NULL ? pip_annotation_describe(each, plot, pip_chart_get_look(chart))
                            : pip_annotation_to_text(each);
  }
  if (self->shown == NULL ||
      !g_strv_equal((const char *const *)texts, (const char *const *)self->shown)) {
    pip_box_clear(self->rows);
    for (char **text = texts; *text != NULL; text++)
      add_row(self, *text);
    g_strfreev(self->shown);
    self->shown = g_steal_pointer(&texts);
  }
  gtk_widget_set_visible(GTK_WIDGET(self->rows), annotations->len > 0);
  gtk_widget_set_sensitive(self->add, plot != NULL);
  PIP_FOR_EACH_CHILD (row, self->rows)
    gtk_widget_set_sensitive(gtk_widget_get_first_child(row), plot != NULL);
}

static void pip_annotation_list_finalize(GObject *object) {
  g_strfreev(PIP_ANNOTATION_LIST(object)->shown);
  G_OBJECT_CLASS(pip_annotation_list_parent_class)->finalize(object);
}

static void pip_annotation_list_class_init(PipAnnotationListClass *klass) {
  G_OBJECT_CLASS(klass)->finalize = pip_annotation_list_finalize;
  form_wanted_signal = g_signal_new("form-wanted", PIP_TYPE_ANNOTATION_LIST, G_SIGNAL_RUN_LAST, 0,
                                    NULL, NULL, NULL, G_TYPE_NONE, 1, GTK_TYPE_WIDGET);
}

static void pip_annotation_list_init(PipAnnotationList *self) {
  g_object_set(self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 4, NULL);
  self->rows = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 0));
  self->add =
      g_object_new(GTK_TYPE_BUTTON, "label", _("Add Annotation"), "tooltip-text",
                   _("A callout, value labels or a line. Or click a point of the chart."), NULL);
  g_signal_connect_swapped(self->add, "clicked", G_CALLBACK(edit_cb), self);
  gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->rows));
  gtk_box_append(GTK_BOX(self), self->add);
}

GtkWidget *pip_annotation_list_new(PipWorkspace *workspace) {
  PipAnnotationList *self = g_object_new(PIP_TYPE_ANNOTATION_LIST, NULL);

  self->workspace = pip_workspace_attach(workspace, self, G_CALLBACK(refresh));
  g_signal_connect_object(pip_workspace_get_updater(workspace), "changed", G_CALLBACK(refresh),
                          self, G_CONNECT_SWAPPED);
  refresh(self);
  return GTK_WIDGET(self);
}
