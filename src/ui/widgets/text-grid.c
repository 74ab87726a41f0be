#include <math.h>

#include "ui/widgets/shown-text.h"
#include "ui/widgets/text-grid-private.h"
#include "ui/widgets/util.h"

#define ROW_PADDING 8
#define SHOWN_KEY "pip-shown"
#define DEEPEST_SHADE 0.55
/* Of a million columns, these tell whether they are the same as before. */
#define HASHED_HEADINGS 100

enum {
  PROP_HADJUSTMENT = 1,
  PROP_VADJUSTMENT,
  PROP_HSCROLL_POLICY,
  PROP_VSCROLL_POLICY,
};

G_DEFINE_FINAL_TYPE_WITH_CODE(PipTextGrid, pip_text_grid, GTK_TYPE_WIDGET,
                              G_IMPLEMENT_INTERFACE(GTK_TYPE_SCROLLABLE, NULL))

PipShownCell *pip_text_grid_get_shown(GtkWidget *cell) {
  return g_object_get_data(G_OBJECT(cell), SHOWN_KEY);
}

static void measure_font(PipTextGrid *self) {
  g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(GTK_WIDGET(self), "0");
  int old_char_width = self->char_width;

  pango_layout_get_pixel_size(layout, &self->char_width, &self->row_height);
  self->row_height += ROW_PADDING;
  if (self->char_width != old_char_width)
    g_array_set_size(self->widths, 0);
}

/* The spot, and the headings of its row and its column. */
static void mark_spot(PipTextGrid *self, GtkWidget *cell, gsize row, int column) {
  gboolean in_row = pip_text_grid_has_spot(self) && row == self->cursor;
  gboolean in_column = pip_text_grid_has_spot(self) && column == self->cursor_column;

  pip_set_style_class(cell, "spot", in_row && in_column);
  pip_set_style_class(cell, "spot-heading",
                      (in_row && column < self->content.n_label_columns) ||
                          (in_column && row == 0));
}

static void fill_cell(PipTextGrid *self, GtkWidget *cell, gsize row, int column) {
  g_autofree char *note = NULL;
  g_autofree char *text = pip_text_grid_read_cell(self, row, column, &note);
  gboolean mirrored = gtk_widget_get_direction(GTK_WIDGET(self)) == GTK_TEXT_DIR_RTL;
  gboolean is_label = column < self->content.n_label_columns;
  gboolean centred = pip_text_grid_is_lookup(self) && !is_label;

  if (g_strcmp0(gtk_inscription_get_text(GTK_INSCRIPTION(cell)), PIP_SHOWN_NAME(text)) != 0) {
    gtk_inscription_set_text(GTK_INSCRIPTION(cell), PIP_SHOWN_NAME(text));
    pip_set_accessible_name(cell, text);
  }
  gtk_inscription_set_xalign(GTK_INSCRIPTION(cell), centred                 ? 0.5F
                                                    : is_label && !mirrored ? 0.0F
                                                                            : 1.0F);
  pip_set_style_class(cell, "lookup-value", centred);
  pip_set_tooltip(cell, (row == 0 && !centred) ||
                                (!note && g_utf8_strlen(text, -1) > PIP_MAX_HEADING_CHARS)
                            ? text
                            : note);
  *pip_text_grid_get_shown(cell) = (PipShownCell){
      row, column,
      (int)ceil(MAX(pip_text_grid_read_bar(self, row, column), 0) * PIP_BAR_CHARS *
                self->char_width),
      row > 0 && self->content.get_shade ? self->content.get_shade(self->content.data, row, column)
                                         : 0};
  mark_spot(self, cell, row, column);
}

static GtkWidget *add_cell(GtkWidget *line, gboolean is_heading) {
  GtkWidget *cell =
      g_object_new(GTK_TYPE_INSCRIPTION, "text-overflow", GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_END,
                   "min-chars", 0, "accessible-role",
                   is_heading ? GTK_ACCESSIBLE_ROLE_COLUMN_HEADER : GTK_ACCESSIBLE_ROLE_CELL, NULL);

  /* Numbers such as "5+" read the same way in every language. */
  gtk_widget_set_direction(cell, GTK_TEXT_DIR_LTR);
  g_object_set_data_full(G_OBJECT(cell), SHOWN_KEY, g_new0(PipShownCell, 1), g_free);
  gtk_box_append(GTK_BOX(line), cell);
  return cell;
}

static void fill_line(PipTextGrid *self, GtkWidget *line, gsize row, const GArray *columns) {
  GtkWidget *cell = gtk_widget_get_first_child(line);

  for (guint i = 0; i < columns->len; i++) {
    int column = g_array_index(columns, int, i);

    if (cell == NULL)
      cell = add_cell(line, row == 0);
    fill_cell(self, cell, row, column);
    /* In this order: a widget that is given a size while hidden keeps its old measurements. */
    gtk_widget_set_visible(cell, TRUE);
    gtk_widget_set_size_request(cell, pip_text_grid_get_column_width(self, column), -1);
    cell = gtk_widget_get_next_sibling(cell);
  }
  for (; cell != NULL; cell = gtk_widget_get_next_sibling(cell))
    gtk_widget_set_visible(cell, FALSE);
  pip_set_style_class(line, "heading-row", row == 0);
  pip_set_style_class(line, "cursor", row == self->cursor && !pip_text_grid_is_lookup(self));
}

/* Over the values that are in view. */
static void fill_spanner(PipTextGrid *self, const GArray *columns) {
  int labels = 0;
  int values = 0;

  for (guint i = 0; i < columns->len; i++) {
    int column = g_array_index(columns, int, i);

    *(column < self->content.n_label_columns ? &labels : &values) +=
        pip_text_grid_get_column_width(self, column);
  }
  self->span_start = labels;
  self->span_width = MIN(values, self->width - labels);
  pip_label_show(GTK_LABEL(self->spanner), self->content.spanner);
  gtk_widget_queue_allocate(GTK_WIDGET(self));
}

static void place_spanner(PipTextGrid *self, int width) {
  GtkAllocation place = {self->span_start};

  gtk_widget_measure(self->spanner, GTK_ORIENTATION_HORIZONTAL, -1, &place.width, NULL, NULL, NULL);
  gtk_widget_measure(self->spanner, GTK_ORIENTATION_VERTICAL, -1, &place.height, NULL, NULL, NULL);
  place.width = MAX(place.width, self->span_width);
  place.height = MAX(place.height, self->row_height);
  if (gtk_widget_get_direction(GTK_WIDGET(self)) == GTK_TEXT_DIR_RTL)
    place.x = width - place.x - place.width;
  gtk_widget_size_allocate(self->spanner, &place, -1);
}

static void place_line(PipTextGrid *self, GtkWidget *line, int width, int y) {
  GtkAllocation place = {.y = y};

  gtk_widget_measure(line, GTK_ORIENTATION_HORIZONTAL, -1, &place.width, NULL, NULL, NULL);
  gtk_widget_measure(line, GTK_ORIENTATION_VERTICAL, -1, &place.height, NULL, NULL, NULL);
  place.width = MAX(place.width, width);
  place.height = MAX(place.height, self->row_height);
  if (gtk_widget_get_direction(GTK_WIDGET(self)) == GTK_TEXT_DIR_RTL)
    place.x = width - place.width;
  gtk_widget_size_allocate(line, &place, -1);
}

static gboolean fill_cb(GtkWidget *widget, GdkFrameClock *clock, gpointer data) {
  PipTextGrid *self = PIP_TEXT_GRID(widget);
  GtkWidget *line = gtk_widget_get_next_sibling(self->spanner);
  g_autoptr(GArray) columns = NULL;
  gsize page, first_row, end_row;

  measure_font(self);
  page = MAX(self->height / self->row_height - 1 - (self->content.spanner != NULL), 1);
  pip_text_grid_configure(self, GTK_ORIENTATION_VERTICAL, (double)self->content.n_rows - 1, page,
                          self->row_height);
  first_row = 1 + pip_text_grid_count_scrolled(self, GTK_ORIENTATION_VERTICAL);
  end_row = MIN(first_row + page + 1, self->content.n_rows);
  columns = pip_text_grid_choose_columns(self, self->width, first_row, end_row);
  fill_spanner(self, columns);

  for (gsize row = 0; row < end_row; row = row == 0 ? first_row : row + 1) {
    if (line == NULL) {
      line = g_object_new(GTK_TYPE_BOX, "accessible-role", GTK_ACCESSIBLE_ROLE_ROW, NULL);
      gtk_widget_set_parent(line, widget);
    }
    fill_line(self, line, row, columns);
    line = gtk_widget_get_next_sibling(line);
  }
  while (line != NULL) {
    GtkWidget *spare = line;

    line = gtk_widget_get_next_sibling(line);
    gtk_widget_unparent(spare);
  }
  gtk_widget_queue_draw(widget);
  self->fill_queued = FALSE;
  return G_SOURCE_REMOVE;
}

/* Once a frame, and ahead of its layout, during which no widget may change its size. */
void pip_text_grid_queue_fill(PipTextGrid *self) {
  if (!self->fill_queued)
    gtk_widget_add_tick_callback(GTK_WIDGET(self), fill_cb, NULL, NULL);
  self->fill_queued = TRUE;
}

static void pip_text_grid_size_allocate(GtkWidget *widget, int width, int height, int baseline) {
  PipTextGrid *self = PIP_TEXT_GRID(widget);
  int row_height = self->row_height;
  int y = 0;

  measure_font(self);
  if (width != self->width || height != self->height || row_height != self->row_height)
    pip_text_grid_queue_fill(self);
  self->width = width;
  self->height = height;
  PIP_FOR_EACH_CHILD (line, self) {
    if (!gtk_widget_get_visible(line))
      continue;
    if (line == self->spanner)
      place_spanner(self, width);
    else
      place_line(self, line, width, y);
    y += self->row_height;
  }
}

static void snapshot_marks(PipTextGrid *self, GtkSnapshot *snapshot, GtkWidget *cell,
                           const GdkRGBA *colours) {
  const PipShownCell *shown = pip_text_grid_get_shown(cell);
  GdkRGBA colour = colours[shown->shade < 0];
  graphene_rect_t box;

  if ((shown->bar == 0 && shown->shade == 0) || !gtk_widget_get_visible(cell) ||
      !gtk_widget_compute_bounds(cell, GTK_WIDGET(self), &box))
    return;
  if (shown->bar > 0) {
    graphene_rect_inset(&box, (float)self->char_width, box.size.height / 4);
    box.size.width = (float)shown->bar;
  } else {
    box.size = GRAPHENE_SIZE_INIT(box.size.width - 1, box.size.height - 1);
    colour.alpha = (float)(DEEPEST_SHADE * fabs(shown->shade));
  }
  gtk_snapshot_append_color(snapshot, &colour, &box);
}

static void pip_text_grid_snapshot(GtkWidget *widget, GtkSnapshot *snapshot) {
  GtkStyleContext *style = gtk_widget_get_style_context(widget);
  GdkRGBA colours[2] = {0};

  gtk_style_context_lookup_color(style, "accent_bg_color", &colours[0]);
  gtk_style_context_lookup_color(style, "orange_4", &colours[1]);
  PIP_FOR_EACH_CHILD (line, widget)
    PIP_FOR_EACH_CHILD (cell, line)
      snapshot_marks(PIP_TEXT_GRID(widget), snapshot, cell, colours);
  GTK_WIDGET_CLASS(pip_text_grid_parent_class)->snapshot(widget, snapshot);
}

static void set_adjustment(PipTextGrid *self, GtkOrientation orientation,
                           GtkAdjustment *adjustment) {
  if (self->adjustments[orientation] != NULL)
    g_signal_handlers_disconnect_by_data(self->adjustments[orientation], self);
  g_clear_object(&self->adjustments[orientation]);
  self->adjustments[orientation] =
      g_object_ref_sink(adjustment != NULL ? adjustment : gtk_adjustment_new(0, 0, 0, 0, 0, 0));
  g_signal_connect_object(self->adjustments[orientation], "value-changed",
                          G_CALLBACK(pip_text_grid_queue_fill), self, G_CONNECT_SWAPPED);
}

static void pip_text_grid_set_property(GObject *object, guint id, const GValue *value,
                                       GParamSpec *spec) {
  PipTextGrid *self = PIP_TEXT_GRID(object);

  if (id <= PROP_VADJUSTMENT)
    set_adjustment(self, id - PROP_HADJUSTMENT, g_value_get_object(value));
  else
    self->policies[id - PROP_HSCROLL_POLICY] = g_value_get_enum(value);
}

static void pip_text_grid_get_property(GObject *object, guint id, GValue *value, GParamSpec *spec) {
  PipTextGrid *self = PIP_TEXT_GRID(object);

  if (id <= PROP_VADJUSTMENT)
    g_value_set_object(value, self->adjustments[id - PROP_HADJUSTMENT]);
  else
    g_value_set_enum(value, self->policies[id - PROP_HSCROLL_POLICY]);
}

static void pip_text_grid_dispose(GObject *object) {
  GtkWidget *line;

  while ((line = gtk_widget_get_first_child(GTK_WIDGET(object))) != NULL)
    gtk_widget_unparent(line);
  G_OBJECT_CLASS(pip_text_grid_parent_class)->dispose(object);
}

static void pip_text_grid_finalize(GObject *object) {
  PipTextGrid *self = PIP_TEXT_GRID(object);

  g_clear_object(&self->adjustments[GTK_ORIENTATION_HORIZONTAL]);
  g_clear_object(&self->adjustments[GTK_ORIENTATION_VERTICAL]);
  g_array_unref(self->widths);
  G_OBJECT_CLASS(pip_text_grid_parent_class)->finalize(object);
}

static void pip_text_grid_class_init(PipTextGridClass *klass) {
  GObjectClass *object_class = G_OBJECT_CLASS(klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  object_class->set_property = pip_text_grid_set_property;
  object_class->get_property = pip_text_grid_get_property;
  object_class->dispose = pip_text_grid_dispose;
  object_class->finalize = pip_text_grid_finalize;
  widget_class->size_allocate = pip_text_grid_size_allocate;
  g_object_class_override_property(object_class, PROP_HADJUSTMENT, "hadjustment");
  g_object_class_override_property(object_class, PROP_VADJUSTMENT, "vadjustment");
  g_object_class_override_property(object_class, PROP_HSCROLL_POLICY, "hscroll-policy");
  g_object_class_override_property(object_class, PROP_VSCROLL_POLICY, "vscroll-policy");
  widget_class->snapshot = pip_text_grid_snapshot;
  gtk_widget_class_set_css_name(widget_class, "sheet");
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_TABLE);
}

static void pip_text_grid_init(PipTextGrid *self) {
  self->widths = g_array_new(FALSE, TRUE, sizeof(int));
  self->spanner =
      g_object_new(GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, "visible", FALSE, NULL);
  gtk_widget_set_parent(self->spanner, GTK_WIDGET(self));
  pip_text_grid_add_cursor(self);
  gtk_widget_set_focusable(GTK_WIDGET(self), TRUE);
  gtk_widget_set_overflow(GTK_WIDGET(self), GTK_OVERFLOW_HIDDEN);
  gtk_widget_add_css_class(GTK_WIDGET(self), "numeric");
}

PipTextGrid *pip_text_grid_add_to(AdwBin *bin, const char *name) {
  GtkWidget *self = g_object_new(PIP_TYPE_TEXT_GRID, NULL);

  pip_set_accessible_name(self, name);
  adw_bin_set_child(
      bin, g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", self, "overlay-scrolling", FALSE, NULL));
  return PIP_TEXT_GRID(self);
}

static guint hash_headings(PipTextGrid *self) {
  guint hash = pip_text_grid_is_lookup(self);

  for (int column = 0; column < MIN(self->content.n_columns, HASHED_HEADINGS); column++) {
    g_autofree char *note = NULL;
    g_autofree char *text = pip_text_grid_read_cell(self, 0, column, &note);

    hash = hash * 31 + g_str_hash(text);
  }
  return hash;
}

void pip_text_grid_set_content(PipTextGrid *self, PipTextGridContent content) {
  guint headings = self->headings;

  self->content = content;
  self->headings = hash_headings(self);
  if (self->headings != headings)
    g_array_set_size(self->widths, 0);
  pip_set_style_class(GTK_WIDGET(self), "shaded", content.get_shade != NULL);
  pip_text_grid_settle_cursor(self);
  pip_text_grid_queue_fill(self);
}
