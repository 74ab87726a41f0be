#include <glib/gi18n.h>

#include "base/number-text.h"
#include "base/pasted-rows.h"
#include "ui/grids/edit-grid-private.h"

typedef struct {
  PipEditGrid *grid;
  int row, column;
} Request;

static gboolean is_bare_numbers(const GPtrArray *rows) {
  for (guint row = 0; row < rows->len; row++)
    for (GStrv cell = rows->pdata[row]; *cell != NULL; cell++) {
      g_autofree char *tidy = pip_tidy_number(*cell);

      if (tidy[strspn(tidy, "0123456789+-.")] != '\0')
        return FALSE;
    }
  return TRUE;
}

static void bundle(PipEditGrid *self, gboolean begins) {
  if (self->source->bundle != NULL)
    self->source->bundle(self->data, begins);
}

static void fill(PipEditGrid *self, int top, int start, const GPtrArray *rows, GError **error) {
  int width = (int)pip_pasted_width(rows);

  for (int row = 0; row < (int)rows->len; row++)
    for (int column = 0; column < width; column++)
      if (!self->source->set_cell(self->data, top + row, start + column,
                                  pip_pasted_cell(rows, row, column), TRUE, error)) {
        pip_blame_pasted_row(error, (guint)row);
        return;
      }
}

static void insert(PipGridCell *cell, const char *text) {
  GtkEditable *editable = GTK_EDITABLE(cell->entry);
  const char *old = gtk_editable_get_text(editable);
  int start, end;

  gtk_editable_get_selection_bounds(editable, &start, &end);
  g_autofree char *before = g_utf8_substring(old, 0, start);
  g_autofree char *whole = g_strconcat(before, text, g_utf8_offset_to_pointer(old, end), NULL);
  gtk_editable_set_text(editable, whole);
  gtk_editable_set_position(editable, start + (int)g_utf8_strlen(text, -1));
}

void pip_edit_grid_paste(PipEditGrid *self, int row, int column, const char *text) {
  g_autoptr(GPtrArray) rows = pip_split_pasted_rows(text, "");
  PipGridCell *cell = pip_edit_grid_get_cell(self, row, column);
  int width = (int)pip_pasted_width(rows);
  g_autoptr(GError) error = NULL;

  if (cell != NULL && rows->len == 1 && width == 1) {
    insert(cell, pip_pasted_cell(rows, 0, 0));
    return;
  }
  pip_edit_grid_settle(self);
  if (self->data == NULL)
    return;
  pip_edit_grid_begin(self);
  if (cell != NULL && row >= 0 && rows->len > 0 && column + width <= self->n_columns &&
      is_bare_numbers(rows)) {
    bundle(self, TRUE);
    fill(self, row, column, rows, &error);
    bundle(self, FALSE);
  } else {
    self->source->paste(self->data, text, cell != NULL && row == self->n_rows, &error);
  }
  pip_edit_grid_end(self, error);
}

static void read_cb(GObject *clipboard, GAsyncResult *result, gpointer data) {
  g_autofree Request *request = data;
  g_autoptr(PipEditGrid) self = request->grid;
  g_autofree char *text = gdk_clipboard_read_text_finish(GDK_CLIPBOARD(clipboard), result, NULL);

  if (self->data == NULL)
    return;
  if (text == NULL)
    pip_edit_grid_say(self, _("Copy some rows in a spreadsheet first."));
  else
    pip_edit_grid_paste(self, request->row, request->column, text);
}

void pip_edit_grid_read_clipboard(PipEditGrid *self, int row, int column) {
  Request *request = g_new(Request, 1);

  *request = (Request){g_object_ref(self), row, column};
  gdk_clipboard_read_text_async(gtk_widget_get_clipboard(GTK_WIDGET(self)), NULL, read_cb, request);
}

static void clicked_cb(PipEditGrid *self) {
  pip_edit_grid_read_clipboard(self, 0, -1);
}

GtkWidget *pip_edit_grid_new_paste_button(PipEditGrid *self) {
  GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "label", _("Paste Rows"), "hexpand", TRUE,
                                   "halign", GTK_ALIGN_END, NULL);

  gtk_widget_set_tooltip_text(button, _("Replace all rows with those copied from a spreadsheet"));
  g_signal_connect_object(button, "clicked", G_CALLBACK(clicked_cb), self, G_CONNECT_SWAPPED);
  return button;
}
