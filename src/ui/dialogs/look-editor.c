#include "ui/dialogs/look-editor.h"

#include <glib/gi18n.h>

#include "ui/dialogs/look-rows.h"

struct _PipLookEditor {
  GtkBox parent_instance;

  GPtrArray *chart_only; /* of widgets */
  GtkWidget *stripes;
};

G_DEFINE_FINAL_TYPE(PipLookEditor, pip_look_editor, GTK_TYPE_BOX)

static void add_style_rows(PipLookEditor *self, PipChart *chart, const PipPlot *plot) {
  PipLookForm form = {chart, pip_look_add_group(GTK_BOX(self), _("Style"))};
  PipStyleRows rows = pip_look_add_style_rows(&form);

  g_ptr_array_add(self->chart_only, rows.legend);
  g_ptr_array_add(self->chart_only, rows.value_labels);
  g_ptr_array_add(self->chart_only, rows.gridlines);
  self->stripes = rows.stripes;
  form.group = pip_look_add_group(GTK_BOX(self), _("Numbers"));
  pip_look_add_number_rows(&form);
  if (plot->style == PIP_PLOT_GRID)
    pip_look_add_shading_colour(&form);
}

static void add_text_rows(PipLookEditor *self, PipChart *chart, const PipPlot *plot) {
  PipLookForm form = {chart, pip_look_add_group(GTK_BOX(self), _("Text"))};

  pip_look_add_text(&form, "title", _("Title"), plot->title);
  pip_look_add_text(&form, "subtitle", _("Subtitle"), plot->subtitle);
  pip_look_add_text(&form, "caption", _("Caption"), plot->caption);
  pip_look_add_text(&form, "x-title", _("X axis title"), plot->x_title);
  pip_look_add_text(&form, "y-title", _("Y axis title"), plot->y_title);
}

static void add_axis_rows(PipLookEditor *self, PipChart *chart, const PipPlot *plot) {
  PipLookForm form = {chart, pip_look_add_group(GTK_BOX(self), _("Axes"))};

  if (plot->categories->len == 0) {
    pip_look_add_x_bound(&form, "x-min", _("X from"));
    pip_look_add_x_bound(&form, "x-max", _("X to"));
  } else {
    g_ptr_array_add(self->chart_only, form.group);
  }
  g_ptr_array_add(self->chart_only,
                  pip_look_add_y_bound(&form, "y-min", _("Y from"), plot->y_kind));
  g_ptr_array_add(self->chart_only, pip_look_add_y_bound(&form, "y-max", _("Y to"), plot->y_kind));
  if (plot->y_kind == PIP_Y_CHANCE && !plot->stacked) {
    g_ptr_array_add(self->chart_only,
                    pip_look_add_switch(&form, "log-scale", _("Logarithmic scale")));
  }
}

static void add_series_rows(PipLookEditor *self, PipChart *chart, const PipPlot *plot) {
  const char *title = plot->style == PIP_PLOT_GRID ? _("Rows") : C_("plural", "Series");
  PipLookForm form = {chart, pip_look_add_group(GTK_BOX(self), title)};

  for (guint i = 0; i < plot->series->len; i++) {
    const PipSeries *series = pip_plot_get_series(plot, (int)i);

    if (series->sample_of < 0 && series->name != NULL)
      pip_look_add_series(&form, plot, (int)i);
  }
}

static void pip_look_editor_finalize(GObject *object) {
  g_ptr_array_unref(PIP_LOOK_EDITOR(object)->chart_only);
  G_OBJECT_CLASS(pip_look_editor_parent_class)->finalize(object);
}

static void pip_look_editor_class_init(PipLookEditorClass *klass) {
  G_OBJECT_CLASS(klass)->finalize = pip_look_editor_finalize;
}

static void pip_look_editor_init(PipLookEditor *self) {
  self->chart_only = g_ptr_array_new();
  g_object_set(self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 18, NULL);
}

void pip_look_editor_set_chart(PipLookEditor *self, PipChart *chart, const PipPlot *plot) {
  add_style_rows(self, chart, plot);
  add_text_rows(self, chart, plot);
  add_axis_rows(self, chart, plot);
  /* Totals are true only of all the rows. */
  if (!plot->has_totals)
    add_series_rows(self, chart, plot);
}

void pip_look_editor_set_for_table(PipLookEditor *self, gboolean for_table) {
  for (guint i = 0; i < self->chart_only->len; i++)
    gtk_widget_set_visible(self->chart_only->pdata[i], !for_table);
  if (self->stripes != NULL)
    gtk_widget_set_visible(self->stripes, for_table);
}
