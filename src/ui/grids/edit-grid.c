#include <glib/gi18n.h>

#include "ui/grids/grid-line.h"
#include "ui/widgets/shown-text.h"
#include "ui/widgets/util.h"

/* In pixels. The largest grid leaves room for its popover's other parts on an 800×600 screen. */
#define MAX_WIDTH 700
#define MAX_HEIGHT 230
#define MIN_COLUMN 48
#define MAX_COLUMN 190
#define CELL_PADDING 20

G_DEFINE_FINAL_TYPE(PipEditGrid, pip_edit_grid, GTK_TYPE_BOX)

PipGridCell *pip_edit_grid_get_cell(PipEditGrid *self, int row, int column) {
  if (row < PIP_GRID_HEADING || row + 1 >= (int)self->lines->len)
    return NULL;
  return pip_grid_line_get_cell(self->lines->pdata[row + 1], column);
}

void pip_edit_grid_focus(PipEditGrid *self, int row, int column) {
  PipGridCell *cell = pip_edit_grid_get_cell(self, row, column);

  if (cell == NULL && column == self->n_columns && row == 0)
    cell = pip_edit_grid_get_cell(self, row, column - 1);
  if (cell != NULL)
    gtk_widget_grab_focus(cell->entry);
}

static int measure_text(PangoLayout *layout, const char *text) {
  int width;

  pango_layout_set_text(layout, PIP_SHOWN_NAME(text), -1);
  pango_layout_get_pixel_size(layout, &width, NULL);
  return CLAMP(width + CELL_PADDING, MIN_COLUMN, MAX_COLUMN);
}

/* As wide as its longest text; a heading is bold. */
static int measure_column(PipEditGrid *self, PangoLayout *layout, int column, const char *heading) {
  g_autofree char *longest = g_strdup(column == 0 ? _(self->source->new_row) : "");

  for (int row = 0; row < self->n_rows; row++) {
    g_autofree char *text = self->source->get_cell(self->data, row, column);

    if (g_utf8_strlen(text, -1) > g_utf8_strlen(longest, -1)) {
      g_free(longest);
      longest = g_steal_pointer(&text);
    }
  }
  return MAX(measure_text(layout, heading) * 9 / 8, measure_text(layout, longest));
}

void pip_edit_grid_refresh(PipEditGrid *self) {
  if (self->data == NULL)
    return;
  self->source->get_size(self->data, &self->n_rows, &self->n_columns);

  g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(GTK_WIDGET(self), NULL);
  g_auto(GStrv) headings = g_new0(char *, self->n_columns + 2);
  g_autofree int *widths = g_new0(int, self->n_columns + 1);
  for (int column = 0; column <= self->n_columns; column++) {
    headings[column] = column < self->n_columns
                           ? self->source->get_cell(self->data, PIP_GRID_HEADING, column)
                           : g_strdup(_(self->source->new_column));
    widths[column] = measure_column(self, layout, column, headings[column]);
  }
  gtk_scrolled_window_set_max_content_width(self->heading_view, MAX_WIDTH - widths[0]);
  gtk_scrolled_window_set_max_content_width(self->body_view, MAX_WIDTH - widths[0]);
  while ((int)self->lines->len > self->n_rows + 2)
    pip_grid_line_free(g_ptr_array_steal_index(self->lines, self->lines->len - 1));
  while ((int)self->lines->len < self->n_rows + 2)
    g_ptr_array_add(self->lines, pip_grid_line_new(self, (int)self->lines->len - 1));
  for (guint i = 0; i < self->lines->len; i++)
    pip_grid_line_refresh(self->lines->pdata[i], (const char *const *)headings, widths);
}

void pip_edit_grid_say(PipEditGrid *self, const char *message) {
  if (self->data != NULL)
    pip_label_show(self->message, message);
}

void pip_edit_grid_begin(PipEditGrid *self) {
  /* Whoever hears of the edit may do away with the grid and its source. */
  g_object_ref(self);
  self->edited = g_object_ref(self->data);
  pip_edit_grid_say(self, NULL);
}

void pip_edit_grid_end(PipEditGrid *self, const GError *error) {
  g_autoptr(GObject) edited = g_steal_pointer(&self->edited);

  if (self->source->end != NULL)
    self->source->end(edited);
  pip_edit_grid_refresh(self);
  if (error != NULL)
    pip_edit_grid_say(self, error->message);
  g_object_unref(self);
}

void pip_edit_grid_settle(PipEditGrid *self) {
  if (self->current != NULL)
    pip_grid_cell_commit(self->current);
  for (int row = PIP_GRID_HEADING; row <= self->n_rows; row++)
    for (int column = 0; column <= self->n_columns; column++)
      if (pip_edit_grid_get_cell(self, row, column) != NULL)
        pip_grid_cell_revert(pip_edit_grid_get_cell(self, row, column));
  pip_edit_grid_say(self, NULL);
}

static void rearrange_action(GtkWidget *widget, const char *name, GVariant *parameter) {
  g_autoptr(PipEditGrid) self = g_object_ref(PIP_EDIT_GRID(widget));
  int index = (int)g_variant_get_uint32(parameter);
  g_autoptr(GError) error = NULL;

  pip_edit_grid_settle(self);
  if (self->data == NULL)
    return;
  pip_edit_grid_begin(self);
  if (g_str_equal(name, "grid.swap") && index + 1 < self->n_rows)
    self->source->swap_rows(self->data, index);
  else if (g_str_equal(name, "grid.remove-row") && index < self->n_rows)
    self->source->remove_row(self->data, index, &error);
  else if (g_str_equal(name, "grid.remove-column") && index < self->n_columns)
    self->source->remove_column(self->data, index);
  pip_edit_grid_end(self, error);
  if (!pip_has_focus_within(widget))
    pip_edit_grid_focus(self, 0, 0);
}

static void dispose(GObject *object) {
  PipEditGrid *self = PIP_EDIT_GRID(object);

  self->data = NULL;
  while (self->lines->len > 0)
    pip_grid_line_free(g_ptr_array_steal_index(self->lines, self->lines->len - 1));
  G_OBJECT_CLASS(pip_edit_grid_parent_class)->dispose(object);
}

static void finalize(GObject *object) {
  g_ptr_array_unref(PIP_EDIT_GRID(object)->lines);
  G_OBJECT_CLASS(pip_edit_grid_parent_class)->finalize(object);
}

static void pip_edit_grid_class_init(PipEditGridClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  G_OBJECT_CLASS(klass)->dispose = dispose;
  G_OBJECT_CLASS(klass)->finalize = finalize;
  gtk_widget_class_install_action(widget_class, "grid.swap", "u", rearrange_action);
  gtk_widget_class_install_action(widget_class, "grid.remove-row", "u", rearrange_action);
  gtk_widget_class_install_action(widget_class, "grid.remove-column", "u", rearrange_action);
  g_signal_new("row-entered", PIP_TYPE_EDIT_GRID, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
               G_TYPE_NONE, 1, G_TYPE_INT);
}

static GtkScrolledWindow *add_scroller(GtkGrid *panes, GtkWidget *child, int column, int row) {
  GtkWidget *scroller = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "propagate-natural-width", TRUE,
                                     "propagate-natural-height", TRUE, "max-content-height",
                                     MAX_HEIGHT, "child", child, NULL);

  gtk_grid_attach(panes, scroller, column, row, 1, 1);
  return GTK_SCROLLED_WINDOW(scroller);
}

static void add_panes(PipEditGrid *self) {
  GtkGrid *panes = g_object_new(GTK_TYPE_GRID, "row-spacing", 4, "column-spacing", 2, NULL);

  self->corner = g_object_new(GTK_TYPE_BOX, "valign", GTK_ALIGN_END, NULL);
  self->heading = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
  self->side = gtk_box_new(GTK_ORIENTATION_VERTICAL, 2);
  self->body = gtk_box_new(GTK_ORIENTATION_VERTICAL, 2);
  gtk_grid_attach(panes, self->corner, 0, 0, 1, 1);
  self->heading_view = add_scroller(panes, self->heading, 1, 0);
  GtkScrolledWindow *side_view = add_scroller(panes, self->side, 0, 1);
  self->body_view = add_scroller(panes, self->body, 1, 1);
  gtk_scrolled_window_set_policy(self->heading_view, GTK_POLICY_EXTERNAL, GTK_POLICY_NEVER);
  gtk_scrolled_window_set_policy(side_view, GTK_POLICY_NEVER, GTK_POLICY_EXTERNAL);
  g_object_bind_property(gtk_scrolled_window_get_hadjustment(self->body_view), "value",
                         gtk_scrolled_window_get_hadjustment(self->heading_view), "value",
                         G_BINDING_BIDIRECTIONAL);
  g_object_bind_property(gtk_scrolled_window_get_vadjustment(self->body_view), "value",
                         gtk_scrolled_window_get_vadjustment(side_view), "value",
                         G_BINDING_BIDIRECTIONAL);
  gtk_widget_add_css_class(self->corner, "heading");
  gtk_widget_add_css_class(self->heading, "heading");
  gtk_box_append(GTK_BOX(self), GTK_WIDGET(panes));
}

static void pip_edit_grid_init(PipEditGrid *self) {
  GtkEventController *keys = gtk_event_controller_key_new();

  self->lines = g_ptr_array_new();
  self->message =
      g_object_new(GTK_TYPE_LABEL, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "xalign", 0.0F,
                   "max-width-chars", 1, "lines", 3, "ellipsize", PANGO_ELLIPSIZE_END, "visible",
                   FALSE, "accessible-role", GTK_ACCESSIBLE_ROLE_ALERT, NULL);

  add_panes(self);
  gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->message));
  gtk_widget_add_css_class(GTK_WIDGET(self), "edit-grid");
  gtk_widget_add_css_class(GTK_WIDGET(self->message), "error");

  gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(pip_edit_grid_take_key), self);
  gtk_widget_add_controller(GTK_WIDGET(self), keys);
}

GtkWidget *pip_edit_grid_new(const PipGridSource *source, gpointer data) {
  PipEditGrid *self =
      g_object_new(PIP_TYPE_EDIT_GRID, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 4, NULL);

  self->source = source;
  self->data = data;
  return GTK_WIDGET(self);
}

static void add_shortcut(GtkEventController *shortcuts, const char *keys, const char *action) {
  gtk_shortcut_controller_add_shortcut(
      GTK_SHORTCUT_CONTROLLER(shortcuts),
      gtk_shortcut_new(gtk_shortcut_trigger_parse_string(keys), gtk_named_action_new(action)));
}

void pip_edit_grid_fill_popover(GtkPopover *popover, GtkWidget *child) {
  GtkEventController *shortcuts = gtk_shortcut_controller_new();

  /* A popover keeps keys from the window, and an entry would take these for itself. */
  add_shortcut(shortcuts, "<Control>z", "win.undo");
  add_shortcut(shortcuts, "<Control><Shift>z|<Control>y", "win.redo");
  gtk_event_controller_set_propagation_phase(shortcuts, GTK_PHASE_CAPTURE);
  gtk_widget_add_controller(child, shortcuts);
  /* Held by its start, it stays in place while it and its anchor grow. */
  g_object_set(popover, "child", child, "halign", GTK_ALIGN_START, "has-arrow", FALSE, NULL);
  gtk_widget_add_css_class(GTK_WIDGET(popover), "grid-popover");
}

void pip_edit_grid_detach(PipEditGrid *self) {
  self->data = NULL;
}
