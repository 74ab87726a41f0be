/* Which columns of a text grid are in view, and how wide they are. */

#include <math.h>

#include "ui/widgets/shown-text.h"
#include "ui/widgets/text-grid-private.h"

#define COLUMN_PADDING 32
#define MAX_COLUMN_CHARS 44
#define LOOKUP_PADDING 14
#define LOOKUP_CHARS 4

char *pip_text_grid_read_cell(PipTextGrid *self, gsize row, int column, char **note) {
  return self->content.get_cell(self->content.data, row, column, note);
}

double pip_text_grid_read_bar(PipTextGrid *self, gsize row, int column) {
  return row > 0 && self->content.get_bar ? self->content.get_bar(self->content.data, row, column)
                                          : -1;
}

static int get_padding(PipTextGrid *self, int column) {
  return pip_text_grid_is_lookup(self) && column >= self->content.n_label_columns ? LOOKUP_PADDING
                                                                                  : COLUMN_PADDING;
}

static int measure_heading(PipTextGrid *self, int column) {
  g_autofree char *note = NULL;
  g_autofree char *text = pip_text_grid_read_cell(self, 0, column, &note);
  g_autoptr(PangoLayout) layout =
      gtk_widget_create_pango_layout(GTK_WIDGET(self), PIP_SHOWN_NAME(text));
  g_autoptr(PangoAttrList) bold = pango_attr_list_new();
  int width;

  pango_attr_list_insert(bold, pango_attr_weight_new(PANGO_WEIGHT_BOLD));
  pango_layout_set_attributes(layout, bold);
  pango_layout_get_pixel_size(layout, &width, NULL);
  return MIN(width, PIP_MAX_HEADING_CHARS * self->char_width) + get_padding(self, column);
}

/* Cells go by their count of characters, which is quick. Widths never shrink under one heading, so
 * that columns hold still during a drag. */
static int fit_column(PipTextGrid *self, int column, gsize first_row, gsize end_row) {
  int *width = &g_array_index(self->widths, int, column);

  if (*width == 0)
    *width = measure_heading(self, column);
  for (gsize row = first_row; row < end_row; row++) {
    g_autofree char *note = NULL;
    g_autofree char *text = pip_text_grid_read_cell(self, row, column, &note);
    int length = 0;

    for (const char *c = text; *c != '\0'; c = g_utf8_next_char(c))
      length += g_unichar_iswide(g_utf8_get_char(c)) ? 2 : 1;
    length = MIN(length, MAX_COLUMN_CHARS) +
             (pip_text_grid_read_bar(self, row, column) >= 0 ? PIP_BAR_CHARS : 0);
    length = MAX(length, pip_text_grid_is_lookup(self) ? LOOKUP_CHARS : 0);
    *width = MAX(*width, length * self->char_width + get_padding(self, column));
  }
  return *width;
}

void pip_text_grid_configure(PipTextGrid *self, GtkOrientation orientation, double total,
                             double page, double unit) {
  GtkAdjustment *adjustment = self->adjustments[orientation];

  gtk_adjustment_configure(adjustment, gtk_adjustment_get_value(adjustment), 0,
                           MAX(total, page) * unit, unit, page * unit, page * unit);
}

gsize pip_text_grid_count_scrolled(PipTextGrid *self, GtkOrientation orientation) {
  GtkAdjustment *adjustment = self->adjustments[orientation];

  return (gsize)round(gtk_adjustment_get_value(adjustment) /
                      gtk_adjustment_get_step_increment(adjustment));
}

/* Returns the columns in view, as ints. */
GArray *pip_text_grid_choose_columns(PipTextGrid *self, int width, gsize first_row, gsize end_row) {
  GArray *columns = g_array_new(FALSE, FALSE, sizeof(int));
  int n_labels = MIN(self->content.n_label_columns, self->content.n_columns);
  int n_last = 0;
  int room = width;

  g_array_set_size(self->widths, self->content.n_columns);
  for (int column = 0; column < n_labels; column++) {
    room -= fit_column(self, column, first_row, end_row);
    g_array_append_val(columns, column);
  }
  /* In a list with bars, long names give way to the first column of numbers. */
  if (n_labels > 0 && n_labels < self->content.n_columns && first_row < end_row &&
      pip_text_grid_read_bar(self, first_row, n_labels) >= 0) {
    int *names = &g_array_index(self->widths, int, n_labels - 1);
    int lack = CLAMP(fit_column(self, n_labels, first_row, end_row) - room, 0, *names * 2 / 3);

    *names -= lack;
    room += lack;
  }
  for (int column = self->content.n_columns - 1, left = room; column >= n_labels; column--) {
    left -= fit_column(self, column, first_row, end_row);
    if (left < 0)
      break;
    n_last++;
  }
  pip_text_grid_configure(self, GTK_ORIENTATION_HORIZONTAL, self->content.n_columns - n_labels,
                          MAX(n_last, 1), 4 * self->row_height);
  for (int column = n_labels + (int)pip_text_grid_count_scrolled(self, GTK_ORIENTATION_HORIZONTAL);
       column < self->content.n_columns && room > 0; column++) {
    room -= fit_column(self, column, first_row, end_row);
    g_array_append_val(columns, column);
  }
  self->stretch =
      pip_text_grid_is_lookup(self) && room > 0 && (int)columns->len > n_labels
          ? MIN(room / ((int)columns->len - n_labels), 2 * LOOKUP_CHARS * self->char_width)
          : 0;
  return columns;
}

int pip_text_grid_get_column_width(PipTextGrid *self, int column) {
  return g_array_index(self->widths, int, column) +
         (column >= self->content.n_label_columns ? self->stretch : 0);
}
