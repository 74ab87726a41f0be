/* Typing in a cell, and moving between cells. */

#include "ui/grids/edit-grid-private.h"
#include "ui/widgets/util.h"

static const char *get_text(const PipGridCell *self) {
  return gtk_editable_get_text(GTK_EDITABLE(self->entry));
}

static void set_refused(PipGridCell *self, gboolean refused) {
  self->is_refused = refused;
  pip_set_style_class(self->entry, "error", refused);
}

void pip_grid_cell_revert(PipGridCell *self) {
  self->is_typed_in = FALSE;
  set_refused(self, FALSE);
  pip_editable_show(self->entry, self, self->value);
}

void pip_grid_cell_show(PipGridCell *self, const char *value) {
  if (g_str_equal(value, self->value))
    return;
  g_free(self->value);
  self->value = g_strdup(value);
  if (self->is_offered)
    return;
  pip_grid_cell_revert(self);
  if (pip_has_focus_within(self->entry))
    gtk_editable_select_region(GTK_EDITABLE(self->entry), 0, -1);
}

static gboolean offer(PipGridCell *self, gboolean is_final) {
  g_autoptr(PipEditGrid) grid = g_object_ref(self->grid);
  g_autoptr(GtkWidget) entry = g_object_ref(self->entry);
  g_autofree char *text = g_strstrip(g_strdup(get_text(self)));
  g_autoptr(GError) error = NULL;
  gboolean is_new = self->row == grid->n_rows || self->column == grid->n_columns;
  gboolean taken;

  if (grid->data == NULL || (is_new && *text == '\0'))
    return TRUE;
  self->is_offered = TRUE;
  pip_edit_grid_begin(grid);
  taken = grid->source->set_cell(grid->data, self->row, self->column, text, is_final,
                                 is_final ? &error : NULL);
  pip_edit_grid_end(grid, error);
  self->is_offered = FALSE;
  return taken;
}

gboolean pip_grid_cell_commit(PipGridCell *self) {
  if (!self->is_typed_in)
    return !self->is_refused;

  g_autoptr(GtkWidget) entry = g_object_ref(self->entry);
  self->is_typed_in = FALSE;
  if (offer(self, TRUE))
    pip_grid_cell_revert(self);
  else
    set_refused(self, TRUE);
  return !self->is_refused;
}

static void changed_cb(PipGridCell *self) {
  self->is_typed_in = TRUE;
  set_refused(self, FALSE);
  /* Typing over a value empties the cell first. */
  if (self->row != PIP_GRID_HEADING && *get_text(self) != '\0')
    offer(self, FALSE);
}

static void activate_cb(PipGridCell *self) {
  g_autoptr(GtkWidget) entry = g_object_ref(self->entry);
  g_autoptr(PipEditGrid) grid = g_object_ref(self->grid);
  int n_rows = grid->n_rows;

  /* A new column may bring a row of its own. */
  if (pip_grid_cell_commit(self))
    pip_edit_grid_focus(grid, self->row < 0 && grid->n_rows > n_rows ? n_rows : self->row + 1,
                        self->row < 0 && grid->n_rows > n_rows ? 0 : self->column);
}

/* After the click that brought the focus has placed the cursor, so that typing replaces the text.
 */
static gboolean select_cb(GtkWidget *entry, GdkFrameClock *clock, gpointer data) {
  const PipGridCell *self = data;

  if (pip_has_focus_within(entry) && !self->is_typed_in)
    gtk_editable_select_region(GTK_EDITABLE(entry), 0, -1);
  return G_SOURCE_REMOVE;
}

static void enter_cb(PipGridCell *self) {
  if (self->grid->current == self)
    return;
  self->grid->current = self;
  gtk_widget_add_tick_callback(self->entry, select_cb, self, NULL);
  pip_scroll_into_view(self->entry);
  g_signal_emit_by_name(self->grid, "row-entered", self->row);
}

static void paste_cb(PipGridCell *self, GtkText *text) {
  g_signal_stop_emission_by_name(text, "paste-clipboard");
  pip_edit_grid_read_clipboard(self->grid, self->row, self->column);
}

static void free_cell(gpointer self) {
  g_free(((PipGridCell *)self)->value);
  g_free(self);
}

PipGridCell *pip_grid_cell_new(PipEditGrid *grid, int row, int column) {
  PipGridCell *self = g_new(PipGridCell, 1);
  /* Undo is the study's. */
  GtkWidget *entry = g_object_new(GTK_TYPE_ENTRY, "width-chars", 1, "max-width-chars", 1,
                                  "enable-undo", FALSE, "xalign", column > 0 ? 0.5F : 0.0F, NULL);
  GtkEditable *text = gtk_editable_get_delegate(GTK_EDITABLE(entry));
  GtkEventController *focus = gtk_event_controller_focus_new();

  *self = (PipGridCell){grid, row, column, entry, g_strdup("")};
  g_object_set_data_full(G_OBJECT(entry), "pip-cell", self, free_cell);
  g_signal_connect_swapped(entry, "changed", G_CALLBACK(changed_cb), self);
  g_signal_connect_swapped(entry, "activate", G_CALLBACK(activate_cb), self);
  g_signal_connect_swapped(focus, "enter", G_CALLBACK(enter_cb), self);
  g_signal_connect_swapped(focus, "leave", G_CALLBACK(pip_grid_cell_commit), self);
  gtk_widget_add_controller(entry, focus);
  g_signal_connect_swapped(text, "paste-clipboard", G_CALLBACK(paste_cb), self);
  return self;
}

/* Sideways, the arrows leave a cell from the end of its text, or while all of that is selected. */
static gboolean is_at_edge(const PipGridCell *self, int step) {
  GtkEditable *editable = GTK_EDITABLE(self->entry);
  int length = gtk_entry_get_text_length(GTK_ENTRY(self->entry));
  int start, end;

  if (gtk_editable_get_selection_bounds(editable, &start, &end))
    return start == 0 && end == length;
  return gtk_editable_get_position(editable) == (step < 0 ? 0 : length);
}

/* A row is typed with Tab between its cells. Its menu is reached on the way back. The first column
 * is in a pane of its own, which GTK would go down. */
static PipGridCell *find_tab_stop(const PipGridCell *self, gboolean backwards) {
  PipEditGrid *grid = self->grid;
  int row = self->row, last = grid->n_columns - 1;

  if (!backwards) {
    PipGridCell *next = pip_edit_grid_get_cell(grid, row, self->column + 1);
    return next == NULL        ? pip_edit_grid_get_cell(grid, row + 1, 0)
           : self->column == 0 ? next
                               : NULL;
  }
  if (self->column == 0)
    return pip_edit_grid_get_cell(grid, row - 1, last + (row == 0));
  return self->column == 1 && row == grid->n_rows ? pip_edit_grid_get_cell(grid, row, 0) : NULL;
}

gboolean pip_edit_grid_take_key(PipEditGrid *self, guint key, guint code, GdkModifierType state) {
  PipGridCell *cell = self->current;
  int down = (key == GDK_KEY_Down) - (key == GDK_KEY_Up);
  int along = (key == GDK_KEY_Right) - (key == GDK_KEY_Left);
  GdkModifierType modifiers = state & gtk_accelerator_get_default_mod_mask();

  if (cell == NULL || !pip_has_focus_within(cell->entry))
    return FALSE;
  if ((key == GDK_KEY_Tab || key == GDK_KEY_ISO_Left_Tab) && !(modifiers & ~GDK_SHIFT_MASK)) {
    const PipGridCell *stop = find_tab_stop(cell, modifiers != 0);
    return stop != NULL && gtk_widget_grab_focus(stop->entry);
  }
  if (modifiers)
    return FALSE;
  if (key == GDK_KEY_F2) {
    gtk_editable_set_position(GTK_EDITABLE(cell->entry), -1);
    return TRUE;
  }
  if (key == GDK_KEY_Escape && !g_str_equal(get_text(cell), cell->value)) {
    pip_grid_cell_revert(cell);
    pip_edit_grid_say(self, NULL);
    return TRUE;
  }
  if (gtk_widget_get_direction(GTK_WIDGET(self)) == GTK_TEXT_DIR_RTL)
    along = -along;
  if (!down && !(along && is_at_edge(cell, along)))
    return FALSE;
  pip_edit_grid_focus(self, cell->row + down, cell->column + along);
  return TRUE;
}
