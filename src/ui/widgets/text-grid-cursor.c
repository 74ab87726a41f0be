/* Where the user is in a text grid: on a row, or in a lookup grid on a cell. */

#include <math.h>

#include "ui/widgets/text-grid-private.h"

static gboolean has_cells(PipTextGrid *self) {
  return self->content.n_rows > 1 && self->content.n_columns > self->content.n_label_columns;
}

gboolean pip_text_grid_has_spot(PipTextGrid *self) {
  return pip_text_grid_is_lookup(self) && has_cells(self) && (self->pointed || self->focused);
}

static void tell_spot(PipTextGrid *self) {
  if (!pip_text_grid_is_lookup(self))
    return;
  self->content.point_at(self->content.data, pip_text_grid_has_spot(self) ? self->cursor : 0,
                         self->cursor_column);
  pip_text_grid_queue_fill(self);
}

/* A screen reader hears the row that the cursor comes to. */
static void describe_row(PipTextGrid *self) {
  g_autoptr(GString) words = g_string_new(NULL);

  for (int column = 0; column < self->content.n_columns; column++) {
    g_autofree char *heading_note = NULL;
    g_autofree char *note = NULL;
    g_autofree char *heading = pip_text_grid_read_cell(self, 0, column, &heading_note);
    g_autofree char *text = pip_text_grid_read_cell(self, self->cursor, column, &note);

    g_string_append_printf(words, "%s %s %s\n", heading, text, note != NULL ? note : "");
  }
  gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                 words->str, -1);
}

static void scroll_to(PipTextGrid *self, GtkOrientation orientation, double index) {
  GtkAdjustment *adjustment = self->adjustments[orientation];
  double unit = gtk_adjustment_get_step_increment(adjustment);

  gtk_adjustment_clamp_page(adjustment, index * unit, (index + 1) * unit);
}

static void move_down(PipTextGrid *self, double rows) {
  if (self->content.n_rows < 2)
    return;
  self->cursor = (gsize)CLAMP(self->cursor + rows, 1, self->content.n_rows - 1);
  scroll_to(self, GTK_ORIENTATION_VERTICAL, (double)self->cursor - 1);
  if (!pip_text_grid_is_lookup(self))
    describe_row(self);
  tell_spot(self);
  pip_text_grid_queue_fill(self);
}

static void move_across(PipTextGrid *self, double columns) {
  GtkAdjustment *sideways = self->adjustments[GTK_ORIENTATION_HORIZONTAL];
  int first = self->content.n_label_columns;

  if (!pip_text_grid_is_lookup(self)) {
    gtk_adjustment_set_value(sideways, gtk_adjustment_get_value(sideways) +
                                           gtk_adjustment_get_step_increment(sideways) * columns);
  } else if (has_cells(self)) {
    self->cursor_column =
        (int)CLAMP(self->cursor_column + columns, first, self->content.n_columns - 1);
    scroll_to(self, GTK_ORIENTATION_HORIZONTAL, self->cursor_column - first);
    tell_spot(self);
  }
}

static gboolean key_pressed_cb(PipTextGrid *self, guint key, guint code,
                               GdkModifierType modifiers) {
  double page = gtk_adjustment_get_page_size(self->adjustments[GTK_ORIENTATION_VERTICAL]) /
                MAX(self->row_height, 1);
  gboolean mirrored = gtk_widget_get_direction(GTK_WIDGET(self)) == GTK_TEXT_DIR_RTL;

  if (modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK))
    return FALSE;
  if (key == GDK_KEY_Up || key == GDK_KEY_Down)
    move_down(self, key == GDK_KEY_Up ? -1 : 1);
  else if (key == GDK_KEY_Page_Up || key == GDK_KEY_Page_Down)
    move_down(self, key == GDK_KEY_Page_Up ? -page : page);
  else if (key == GDK_KEY_Home || key == GDK_KEY_End)
    (pip_text_grid_is_lookup(self) ? move_across : move_down)(self, key == GDK_KEY_Home ? -INFINITY
                                                                                        : INFINITY);
  else if (key == GDK_KEY_Left || key == GDK_KEY_Right)
    move_across(self, (key == GDK_KEY_Left) != mirrored ? -1 : 1);
  else
    return FALSE;
  return TRUE;
}

static void point(PipTextGrid *self, const PipShownCell *cell) {
  gboolean pointed = cell != NULL && cell->row > 0 && cell->row < self->content.n_rows &&
                     cell->column >= self->content.n_label_columns &&
                     cell->column < self->content.n_columns;

  if (!pip_text_grid_is_lookup(self) ||
      (pointed == self->pointed &&
       (!pointed || (cell->row == self->cursor && cell->column == self->cursor_column))))
    return;
  self->pointed = pointed;
  if (pointed) {
    self->cursor = cell->row;
    self->cursor_column = cell->column;
  }
  tell_spot(self);
}

static void motion_cb(PipTextGrid *self, double x, double y) {
  GtkWidget *cell = gtk_widget_pick(GTK_WIDGET(self), x, y, GTK_PICK_DEFAULT);

  /* A new layout repeats the last motion, which must not take the cursor from the keyboard. */
  if (x == self->pointer.x && y == self->pointer.y)
    return;
  self->pointer.x = x;
  self->pointer.y = y;
  point(self, cell != NULL ? pip_text_grid_get_shown(cell) : NULL);
}

static void leave_cb(PipTextGrid *self) {
  point(self, NULL);
}

static void focus_cb(PipTextGrid *self, GParamSpec *spec, GtkEventControllerFocus *focus) {
  self->focused = gtk_event_controller_focus_is_focus(focus);
  tell_spot(self);
}

static void pressed_cb(PipTextGrid *self) {
  if (pip_text_grid_is_lookup(self))
    gtk_widget_grab_focus(GTK_WIDGET(self));
}

static void add_controller(PipTextGrid *self, gpointer controller, const char *signal,
                           GCallback callback) {
  g_signal_connect_swapped(controller, signal, callback, self);
  gtk_widget_add_controller(GTK_WIDGET(self), controller);
}

void pip_text_grid_add_cursor(PipTextGrid *self) {
  GtkEventController *motion = gtk_event_controller_motion_new();

  self->cursor = 1;
  add_controller(self, gtk_event_controller_key_new(), "key-pressed", G_CALLBACK(key_pressed_cb));
  add_controller(self, gtk_gesture_click_new(), "pressed", G_CALLBACK(pressed_cb));
  add_controller(self, motion, "motion", G_CALLBACK(motion_cb));
  g_signal_connect_swapped(motion, "leave", G_CALLBACK(leave_cb), self);
  add_controller(self, gtk_event_controller_focus_new(), "notify::is-focus", G_CALLBACK(focus_cb));
}

void pip_text_grid_settle_cursor(PipTextGrid *self) {
  if (self->cursor >= self->content.n_rows)
    self->cursor = 1;
  if (self->cursor_column < self->content.n_label_columns ||
      self->cursor_column >= self->content.n_columns) {
    self->cursor_column = self->content.n_label_columns;
    scroll_to(self, GTK_ORIENTATION_HORIZONTAL, 0);
  }
  tell_spot(self);
}
