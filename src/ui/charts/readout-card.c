#include "ui/charts/readout-card.h"

#include <glib/gi18n.h>

#include "chart/render/render.h"
#include "ui/widgets/swatch.h"
#include "ui/widgets/util.h"

#define MAX_NAME_CHARS 22

enum {
  COLUMN_SWATCH,
  COLUMN_NAME,
  COLUMN_VALUE,
  COLUMN_DETAIL,
  N_COLUMNS,
};

struct _PipReadoutCard {
  GtkGrid parent_instance;
  GtkLabel *heading;
  GtkLabel *more;
  int n_rows; /* made so far; they follow the heading */
};

G_DEFINE_FINAL_TYPE(PipReadoutCard, pip_readout_card, GTK_TYPE_GRID)

static GtkWidget *new_label(float xalign, const char *style) {
  GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "xalign", xalign, NULL);

  if (style != NULL)
    gtk_widget_add_css_class(label, style);
  return label;
}

static GtkLabel *add_line(PipReadoutCard *self, int row, const char *style) {
  GtkWidget *label = new_label(0, style);

  gtk_label_set_ellipsize(GTK_LABEL(label), PANGO_ELLIPSIZE_END);
  gtk_grid_attach(GTK_GRID(self), label, 0, row, N_COLUMNS, 1);
  return GTK_LABEL(label);
}

static void pip_readout_card_class_init(PipReadoutCardClass *klass) {
  gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(klass), "readout");
}

static void pip_readout_card_init(PipReadoutCard *self) {
  self->heading = add_line(self, 0, "heading");
  self->more = add_line(self, 1, "dim-label");
  gtk_grid_set_column_spacing(GTK_GRID(self), 8);
  gtk_grid_set_row_spacing(GTK_GRID(self), 2);
  gtk_widget_add_css_class(GTK_WIDGET(self), "numeric");
  gtk_widget_set_can_target(GTK_WIDGET(self), FALSE);
}

static void add_row(PipReadoutCard *self) {
  GtkGrid *grid = GTK_GRID(self);
  GtkWidget *name = new_label(0, NULL);
  GtkWidget *detail = new_label(0, "dim-label");
  int row = ++self->n_rows;

  gtk_label_set_ellipsize(GTK_LABEL(name), PANGO_ELLIPSIZE_END);
  gtk_label_set_max_width_chars(GTK_LABEL(name), MAX_NAME_CHARS);
  gtk_label_set_ellipsize(GTK_LABEL(detail), PANGO_ELLIPSIZE_END);
  gtk_grid_insert_row(grid, row);
  gtk_grid_attach(grid, pip_swatch_new(), COLUMN_SWATCH, row, 1, 1);
  gtk_grid_attach(grid, name, COLUMN_NAME, row, 1, 1);
  gtk_grid_attach(grid, new_label(1, "value"), COLUMN_VALUE, row, 1, 1);
  gtk_grid_attach(grid, detail, COLUMN_DETAIL, row, 1, 1);
}

static void fill_row(PipReadoutCard *self, int row, const PipSeriesReading *reading,
                     PipColour colour) {
  GtkGrid *grid = GTK_GRID(self);
  g_autofree char *detail = pip_series_reading_join_details(reading);

  if (row > self->n_rows)
    add_row(self);
  pip_swatch_set_colour(PIP_SWATCH(gtk_grid_get_child_at(grid, COLUMN_SWATCH, row)), colour);
  pip_label_show(GTK_LABEL(gtk_grid_get_child_at(grid, COLUMN_NAME, row)), reading->name);
  pip_label_show(GTK_LABEL(gtk_grid_get_child_at(grid, COLUMN_VALUE, row)), reading->value);
  pip_label_show(GTK_LABEL(gtk_grid_get_child_at(grid, COLUMN_DETAIL, row)), detail);
}

static int count_rows_that_fit(PipReadoutCard *self, const PipLayout *layout) {
  int line_height;

  pango_layout_get_pixel_size(gtk_label_get_layout(self->heading), NULL, &line_height);
  return MAX((int)pip_layout_get_bounds(layout).height / (line_height + 2) - 4, 1);
}

char *pip_readout_card_fill(PipReadoutCard *self, const PipChartResult *result, const PipLook *look,
                            const PipLayout *layout, PipSpot spot) {
  g_autoptr(PipReadout) readout = pip_chart_result_read(result, look, spot.panel, spot.x);
  GString *words = g_string_new(readout->heading);
  int max_rows = count_rows_that_fit(self, layout);
  int n_shown = 0;
  int n_left_out = 0;
  g_autofree char *more = NULL;

  pip_label_show(self->heading, readout->heading);
  for (guint i = 0; i < readout->readings->len; i++) {
    const PipSeriesReading *reading = readout->readings->pdata[i];
    g_autofree char *text = pip_series_reading_to_text(reading);

    if (!pip_layout_shows_series(layout, reading->series))
      continue;
    g_string_append_printf(words, "\n%s: %s", reading->name, text);
    if (n_shown < max_rows)
      fill_row(self, ++n_shown, reading, pip_render_get_colour(layout, reading->series));
    else
      n_left_out++;
  }
  for (; self->n_rows > n_shown; self->n_rows--)
    gtk_grid_remove_row(GTK_GRID(self), self->n_rows);
  if (n_left_out > 0)
    more = g_strdup_printf(
        ngettext("%d more series is in the table", "%d more series are in the table", n_left_out),
        n_left_out);
  pip_label_show(self->more, more);
  return g_string_free(words, FALSE);
}
