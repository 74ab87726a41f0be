#include "ui/charts/annotation-form.h"

#include <glib/gi18n.h>

#include "base/number-text.h"
#include "chart/text/view.h"
#include "study/annotate.h"
#include "ui/widgets/chooser.h"
#include "ui/widgets/form-row.h"
#include "ui/widgets/util.h"

/* After the kinds themselves. */
#define WHOLE_SERIES (PIP_ANNOTATION_DOWN + 1)

struct _PipAnnotationForm {
  GtkBox parent_instance;
  PipChooser *kind;
  PipChooser *series;
  PipChooser *panel;
  PipChooser *category;
  GtkEditable *x;
  GtkEditable *level;
  GtkEditable *text;
  GtkWidget *hint;
  GtkLabel *error;
  GtkWidget *remove;
  GtkButton *accept;

  PipChart *chart;
  PipPlot *plot;
  int index; /* -1 for a new one */
  guint choice;
  PipAnchor place;
};

G_DEFINE_FINAL_TYPE(PipAnnotationForm, pip_annotation_form, GTK_TYPE_BOX)

static guint done_signal;

static const guint choices[] = {PIP_ANNOTATION_CALLOUT, PIP_ANNOTATION_VALUE, WHOLE_SERIES,
                                PIP_ANNOTATION_ACROSS, PIP_ANNOTATION_DOWN};

const PipPlot *pip_workspace_get_annotatable(PipWorkspace *workspace) {
  PipChartUpdater *updater = pip_workspace_get_updater(workspace);
  PipChartResult *result = pip_chart_updater_get_result(updater);

  if (result == NULL || pip_chart_updater_is_stale(updater) ||
      pip_chart_result_get_obstacle(result) != NULL ||
      pip_plot_is_table(pip_chart_result_get_plot(result)))
    return NULL;
  return pip_chart_result_get_plot(result);
}

static gboolean is_line(const PipAnnotationForm *self) {
  return self->choice == PIP_ANNOTATION_ACROSS || self->choice == PIP_ANNOTATION_DOWN;
}

static gboolean has_x(const PipAnnotationForm *self) {
  return self->choice != PIP_ANNOTATION_ACROSS && self->choice != WHOLE_SERIES;
}

static gboolean is_at_point(const PipAnnotationForm *self) {
  return has_x(self) && !is_line(self);
}

static void show_row(gpointer control, gboolean shown) {
  gtk_widget_set_visible(gtk_widget_get_parent(control), shown);
}

static void show_fields(PipAnnotationForm *self) {
  const PipPlot *plot = self->plot;
  gboolean has_text = self->choice == PIP_ANNOTATION_CALLOUT || is_line(self);

  if (is_at_point(self))
    self->place.panel = MAX(self->place.panel, 0);
  pip_chooser_add(self->panel, _("All panels"), is_at_point(self) ? _("A point is in one.") : NULL);
  for (guint i = 0; i < plot->panels->len; i++)
    pip_chooser_add(self->panel, pip_plot_get_panel(plot, i)->title, NULL);
  pip_chooser_commit(self->panel, self->place.panel + 1);

  show_row(self->series, !is_line(self) && plot->series->len > 1);
  show_row(self->panel, plot->panels->len > 1);
  show_row(self->category, has_x(self) && plot->categories->len > 0);
  show_row(self->x, has_x(self) && plot->categories->len == 0);
  show_row(self->level, self->choice == PIP_ANNOTATION_ACROSS);
  gtk_widget_set_visible(GTK_WIDGET(self->text), has_text);
  gtk_widget_set_visible(self->hint, self->choice == PIP_ANNOTATION_CALLOUT);
  pip_label_show(self->error, NULL);
}

static void chosen_cb(PipAnnotationForm *self, guint index, PipChooser *chooser) {
  if (chooser == self->series)
    self->place.series = (int)index;
  else if (chooser == self->panel)
    self->place.panel = (int)index - 1;
  else if (chooser == self->category)
    self->place.point.x = index;
  else
    self->choice = choices[index];
  show_fields(self);
}

static gboolean read_fields(PipAnnotationForm *self, PipAnnotation *annotation, GError **error) {
  const PipPlot *plot = self->plot;
  const char *x = gtk_editable_get_text(self->x);
  PipAnchor place = self->place;

  annotation->kind = self->choice == WHOLE_SERIES ? PIP_ANNOTATION_VALUE : self->choice;
  annotation->text = g_strstrip(g_strdup(gtk_editable_get_text(self->text)));
  place.has_x = has_x(self);
  if (annotation->kind == PIP_ANNOTATION_ACROSS &&
      !pip_annotation_set_level(annotation, gtk_editable_get_text(self->level), error))
    return FALSE;
  annotation->in_percent = pip_y_kind_is_percent(plot->y_kind);
  if (place.has_x && plot->categories->len == 0 && !pip_plot_read_x(plot, x, &place.point.x))
    return pip_error_set(error, PIP_ERROR_INVALID, PIP_NOWHERE, _("“%s” is not a whole number."),
                         x);
  pip_annotation_aim(annotation, plot, &place);
  return pip_anchor_find(&place, annotation, plot) ||
         pip_error_set(error, PIP_ERROR_INVALID, PIP_NOWHERE, _("The series has no point there."));
}

static void finish_cb(PipAnnotationForm *self) {
  g_signal_emit(self, done_signal, 0);
}

static void accept_cb(PipAnnotationForm *self) {
  g_auto(PipAnnotation) annotation = {0};
  g_autoptr(GError) error = NULL;

  if (read_fields(self, &annotation, &error) &&
      pip_chart_put_annotation(self->chart, self->index, &annotation, &error))
    finish_cb(self);
  else
    pip_label_show(self->error, error->message);
}

static void remove_cb(PipAnnotationForm *self) {
  pip_chart_remove_annotation(self->chart, self->index);
  finish_cb(self);
}

static gboolean pip_annotation_form_grab_focus(GtkWidget *widget) {
  PipAnnotationForm *self = PIP_ANNOTATION_FORM(widget);

  return gtk_widget_get_visible(GTK_WIDGET(self->text))
             ? gtk_widget_grab_focus(GTK_WIDGET(self->text))
             : gtk_widget_grab_focus(GTK_WIDGET(self->accept));
}

static void pip_annotation_form_finalize(GObject *object) {
  g_object_unref(PIP_ANNOTATION_FORM(object)->chart);
  pip_plot_unref(PIP_ANNOTATION_FORM(object)->plot);
  G_OBJECT_CLASS(pip_annotation_form_parent_class)->finalize(object);
}

static void pip_annotation_form_class_init(PipAnnotationFormClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  G_OBJECT_CLASS(klass)->finalize = pip_annotation_form_finalize;
  widget_class->grab_focus = pip_annotation_form_grab_focus;
  done_signal = g_signal_new("done", PIP_TYPE_ANNOTATION_FORM, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                             NULL, G_TYPE_NONE, 0);
  g_type_ensure(PIP_TYPE_CHOOSER);
  g_type_ensure(PIP_TYPE_FORM_ROW);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              PIP_UI_RESOURCE("charts/annotation-form.ui"));
  gtk_widget_class_bind_template_child(widget_class, PipAnnotationForm, kind);
  gtk_widget_class_bind_template_child(widget_class, PipAnnotationForm, series);
  gtk_widget_class_bind_template_child(widget_class, PipAnnotationForm, panel);
  gtk_widget_class_bind_template_child(widget_class, PipAnnotationForm, category);
  gtk_widget_class_bind_template_child(widget_class, PipAnnotationForm, x);
  gtk_widget_class_bind_template_child(widget_class, PipAnnotationForm, level);
  gtk_widget_class_bind_template_child(widget_class, PipAnnotationForm, text);
  gtk_widget_class_bind_template_child(widget_class, PipAnnotationForm, hint);
  gtk_widget_class_bind_template_child(widget_class, PipAnnotationForm, error);
  gtk_widget_class_bind_template_child(widget_class, PipAnnotationForm, remove);
  gtk_widget_class_bind_template_child(widget_class, PipAnnotationForm, accept);
  gtk_widget_class_bind_template_callback(widget_class, chosen_cb);
  gtk_widget_class_bind_template_callback(widget_class, accept_cb);
  gtk_widget_class_bind_template_callback(widget_class, remove_cb);
  gtk_widget_class_bind_template_callback(widget_class, finish_cb);
}

static void pip_annotation_form_init(PipAnnotationForm *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  pip_form_rows_name_controls(GTK_WIDGET(self));
}

static void fill_choosers(PipAnnotationForm *self) {
  const char *const labels[] = {_("Callout"), _("Value label"), _("Value labels of a series"),
                                _("Line across"), _("Line down")};
  const PipPlot *plot = self->plot;
  guint selected = 0;

  for (guint i = 0; i < G_N_ELEMENTS(choices); i++) {
    pip_chooser_add(self->kind, labels[i], NULL);
    selected = choices[i] == self->choice ? i : selected;
  }
  pip_chooser_commit(self->kind, selected);
  for (guint i = 0; i < plot->series->len; i++)
    pip_chooser_add(self->series, pip_plot_get_series(plot, i)->name, NULL);
  pip_chooser_commit(self->series, self->place.series);
  for (guint i = 0; i < plot->categories->len; i++)
    pip_chooser_add(self->category, plot->categories->pdata[i], NULL);
  pip_chooser_commit(self->category, plot->categories->len ? (guint)self->place.point.x : 0);
}

/* What is not known of the place becomes the first series on view, and the middle of the X axis. */
static void complete_place(PipAnnotationForm *self) {
  PipAnchor *place = &self->place;
  g_auto(PipView) view = {0};

  pip_view_init(&view, self->plot, pip_chart_get_look(self->chart), TRUE);
  for (guint i = 0; i < self->plot->series->len && place->series < 0; i++)
    place->series = view.shown[i] ? (int)i : -1;
  place->series = MAX(place->series, 0);

  gsize begin, end;
  const PipTrace *trace =
      pip_view_get_points(&view, MAX(place->panel, 0), place->series, &begin, &end);
  if (!place->has_x)
    place->point.x = begin < end ? trace->x[(begin + end - 1) / 2] : view.first;
}

static GtkWidget *make(PipWorkspace *workspace, int index, const PipAnnotation *annotation,
                       const PipAnchor *place) {
  PipAnnotationForm *self = g_object_new(PIP_TYPE_ANNOTATION_FORM, NULL);

  self->chart = g_object_ref(pip_workspace_get_chart(workspace));
  self->plot = pip_plot_ref(pip_workspace_get_annotatable(workspace));
  self->index = index;
  self->place = *place;
  self->choice =
      annotation->kind == PIP_ANNOTATION_VALUE && !annotation->x ? WHOLE_SERIES : annotation->kind;
  complete_place(self);
  fill_choosers(self);

  gboolean in_percent = pip_y_kind_is_percent(self->plot->y_kind);
  g_autofree char *x = g_strdup_printf("%" G_GINT64_FORMAT, self->place.point.x);
  g_autofree char *level = pip_format_exact(annotation->level);
  gtk_editable_set_text(self->x, x);
  gtk_editable_set_text(self->level, annotation->kind == PIP_ANNOTATION_ACROSS ? level
                                     : self->plot->y_kind == PIP_Y_CHANCE      ? "50"
                                                                               : "");
  gtk_editable_set_text(self->text, annotation->text != NULL ? annotation->text : "");
  pip_form_row_set_title(PIP_FORM_ROW(gtk_widget_get_parent(GTK_WIDGET(self->level))),
                         in_percent ? _("At the level (%)") : _("At the level"));
  gtk_widget_set_visible(self->remove, index >= 0);
  gtk_button_set_label(self->accept,
                       index >= 0 ? C_("annotation", "Change") : C_("annotation", "Add"));
  show_fields(self);
  return GTK_WIDGET(self);
}

GtkWidget *pip_annotation_form_new(PipWorkspace *workspace, const PipAnchor *place) {
  return make(workspace, -1, &(PipAnnotation){PIP_ANNOTATION_CALLOUT}, place);
}

GtkWidget *pip_annotation_form_new_for(PipWorkspace *workspace, guint index) {
  g_autoptr(GArray) annotations = pip_chart_list_annotations(pip_workspace_get_chart(workspace));
  const PipAnchor nowhere = {-1, -1};

  if (index >= annotations->len)
    return pip_annotation_form_new(workspace, &nowhere);
  const PipAnnotation *annotation = &g_array_index(annotations, PipAnnotation, index);
  PipAnchor place;

  pip_anchor_find(&place, annotation, pip_workspace_get_annotatable(workspace));
  return make(workspace, (int)index, annotation, &place);
}
