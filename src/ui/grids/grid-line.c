#include "ui/grids/grid-line.h"

#include <glib/gi18n.h>

#include "ui/widgets/shown-text.h"
#include "ui/widgets/util.h"

struct _PipGridLine {
  PipEditGrid *grid;
  int row;
  GtkWidget *box;   /* of all but the first cell */
  GtkWidget *menu;  /* after the first cell; in the heading it only takes up the room */
  GtkWidget *note;  /* NULL in the heading */
  GPtrArray *cells; /* of PipGridCell */
};

static void append_item(GMenu *menu, const char *label, const char *action, int row) {
  pip_menu_append_text(menu, label, action, (guint)row);
}

static void create_menu_cb(GtkMenuButton *button, gpointer data) {
  const PipGridLine *self = data;
  PipEditGrid *grid = self->grid;
  g_autoptr(GMenu) menu = g_menu_new();
  g_autoptr(GMenu) section = g_menu_new();

  if (grid->source->fill_menu != NULL)
    grid->source->fill_menu(grid->data, self->row, menu);
  if (self->row > 0)
    append_item(section, _("Move Up"), "grid.swap", self->row - 1);
  if (self->row + 1 < grid->n_rows)
    append_item(section, _("Move Down"), "grid.swap", self->row);
  append_item(section, _("Remove Row"), "grid.remove-row", self->row);
  g_menu_append_section(menu, NULL, G_MENU_MODEL(section));
  gtk_menu_button_set_menu_model(button, G_MENU_MODEL(menu));
}

/* The first cell is in another pane, which GTK would enter at its end. */
static gboolean go_back_cb(GtkWidget *menu, GVariant *arguments, gpointer data) {
  const PipGridLine *self = data;

  pip_edit_grid_focus(self->grid, self->row, 0);
  return TRUE;
}

PipGridLine *pip_grid_line_new(PipEditGrid *grid, int row) {
  PipGridLine *self = g_new(PipGridLine, 1);
  g_autofree char *name = g_strdup_printf(_("Menu of Row %d"), row + 1);

  *self =
      (PipGridLine){grid,
                    row,
                    gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 2),
                    g_object_new(GTK_TYPE_MENU_BUTTON, "icon-name", "view-more-horizontal-symbolic",
                                 "has-frame", FALSE, "tooltip-text", PIP_SHOWN(name), NULL),
                    NULL,
                    g_ptr_array_new()};
  GtkEventController *shortcuts = gtk_shortcut_controller_new();
  gtk_shortcut_controller_add_shortcut(
      GTK_SHORTCUT_CONTROLLER(shortcuts),
      gtk_shortcut_new(gtk_keyval_trigger_new(GDK_KEY_Tab, GDK_SHIFT_MASK),
                       gtk_callback_action_new(go_back_cb, self, NULL)));
  gtk_widget_add_controller(self->menu, shortcuts);
  pip_name_after_tooltips(self->menu);
  gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(self->menu), create_menu_cb, self, NULL);
  gtk_box_append(GTK_BOX(self->box), self->menu);
  if (row != PIP_GRID_HEADING) {
    self->note = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0F, "ellipsize", PANGO_ELLIPSIZE_END,
                              "max-width-chars", 1, NULL);
    gtk_widget_add_css_class(self->note, "dim-label");
    gtk_box_append(GTK_BOX(self->box), self->note);
  }
  gtk_box_append(GTK_BOX(row == PIP_GRID_HEADING ? grid->heading : grid->body), self->box);
  return self;
}

/* A heading stands in a box, under the button that removes its column. */
static GtkWidget *get_holder(const PipGridCell *cell) {
  return cell->row == PIP_GRID_HEADING ? gtk_widget_get_parent(cell->entry) : cell->entry;
}

static void remove_last_cell(PipGridLine *self) {
  PipGridCell *cell = g_ptr_array_steal_index(self->cells, self->cells->len - 1);

  cell->is_typed_in = FALSE;
  if (self->grid->current == cell)
    self->grid->current = NULL;
  gtk_box_remove(GTK_BOX(gtk_widget_get_parent(get_holder(cell))), get_holder(cell));
}

void pip_grid_line_free(PipGridLine *self) {
  while (self->cells->len > 0)
    remove_last_cell(self);
  gtk_box_remove(GTK_BOX(gtk_widget_get_parent(self->box)), self->box);
  g_ptr_array_unref(self->cells);
  g_free(self);
}

PipGridCell *pip_grid_line_get_cell(PipGridLine *self, int column) {
  return column >= 0 && column < (int)self->cells->len ? self->cells->pdata[column] : NULL;
}

static void wrap_heading(PipGridCell *cell) {
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
  GtkWidget *remove = pip_icon_button_new("window-close-symbolic", _("Remove Column"));
  const PipGridSource *source = cell->grid->source;
  gboolean is_fixed = cell->column < source->n_fixed_columns && !source->can_rename_fixed;

  gtk_actionable_set_action_target(GTK_ACTIONABLE(remove), "u", (guint)cell->column);
  gtk_actionable_set_action_name(GTK_ACTIONABLE(remove), "grid.remove-column");
  gtk_widget_set_halign(remove, GTK_ALIGN_CENTER);
  gtk_widget_add_css_class(remove, "remove-column");
  gtk_box_append(GTK_BOX(box), remove);
  gtk_box_append(GTK_BOX(box), cell->entry);
  gtk_widget_set_valign(box, GTK_ALIGN_END);
  g_object_set(cell->entry, "has-frame", !is_fixed, "editable", !is_fixed, "can-focus", !is_fixed,
               "can-target", !is_fixed, NULL);
}

static void add_cell(PipGridLine *self) {
  int column = (int)self->cells->len;
  PipGridCell *cell = pip_grid_cell_new(self->grid, self->row, column);
  GtkWidget *previous = column > 1 ? get_holder(self->cells->pdata[column - 1]) : self->menu;

  if (self->row == PIP_GRID_HEADING)
    wrap_heading(cell);
  if (column > 0)
    gtk_box_insert_child_after(GTK_BOX(self->box), get_holder(cell), previous);
  else
    gtk_box_append(GTK_BOX(self->row == PIP_GRID_HEADING ? self->grid->corner : self->grid->side),
                   get_holder(cell));
  g_ptr_array_add(self->cells, cell);
}

/* Most cells stay as they are, and a name is dear to set. */
static void name_cell(PipGridCell *cell, const char *name, const char *placeholder) {
  if (g_strcmp0(g_object_get_data(G_OBJECT(cell->entry), "pip-name"), name) != 0) {
    g_object_set_data_full(G_OBJECT(cell->entry), "pip-name", g_strdup(name), g_free);
    pip_set_accessible_name(cell->entry, name);
  }
  if (g_strcmp0(gtk_entry_get_placeholder_text(GTK_ENTRY(cell->entry)),
                PIP_SHOWN_NAME(placeholder)) != 0)
    gtk_entry_set_placeholder_text(GTK_ENTRY(cell->entry), PIP_SHOWN_NAME(placeholder));
}

static void refresh_heading(PipGridCell *cell, const char *heading) {
  const PipEditGrid *grid = cell->grid;
  GtkWidget *remove = gtk_widget_get_prev_sibling(cell->entry);
  gboolean is_new = cell->column == grid->n_columns;
  g_autofree char *name = g_strdup_printf(_("Heading of column %d"), cell->column + 1);
  g_autofree char *removal = g_strdup_printf(_("Remove “%s”"), heading);

  pip_grid_cell_show(cell, is_new ? "" : heading);
  name_cell(cell, is_new ? _(grid->source->new_column) : name,
            is_new ? _(grid->source->new_column) : "");
  gtk_widget_set_visible(remove, !is_new && cell->column >= grid->source->n_fixed_columns);
  pip_set_tooltip(remove, removal);
  pip_set_accessible_name(remove, removal);
}

static void refresh_cell(PipGridCell *cell, const char *heading) {
  const PipEditGrid *grid = cell->grid;
  gboolean is_new = cell->row == grid->n_rows;
  const char *invitation = is_new && cell->column == 0 ? _(grid->source->new_row) : "";
  g_autofree char *value =
      is_new ? g_strdup("") : grid->source->get_cell(grid->data, cell->row, cell->column);
  /* Translators: a cell of a grid, for screen readers: its column's heading, and its row. */
  g_autofree char *name = g_strdup_printf(_("%s, row %d"), heading, cell->row + 1);

  pip_grid_cell_show(cell, value);
  name_cell(cell, *invitation != '\0' ? invitation : name, invitation);
}

void pip_grid_line_refresh(PipGridLine *self, const char *const *headings, const int *widths) {
  const PipEditGrid *grid = self->grid;
  gboolean is_heading = self->row == PIP_GRID_HEADING;
  gboolean has_values = !is_heading && self->row < grid->n_rows;
  guint n_cells = (guint)(grid->n_columns + is_heading);

  while (self->cells->len > n_cells)
    remove_last_cell(self);
  while (self->cells->len < n_cells)
    add_cell(self);
  for (guint i = 0; i < n_cells; i++) {
    PipGridCell *cell = self->cells->pdata[i];

    (is_heading ? refresh_heading : refresh_cell)(cell, headings[i]);
    gtk_widget_set_size_request(cell->entry, widths[i], -1);
  }
  gtk_widget_set_child_visible(self->menu, has_values);
  if (!is_heading) {
    g_autofree char *note =
        has_values ? grid->source->get_cell(grid->data, self->row, grid->n_columns) : g_strdup("");

    if (!g_str_equal(gtk_label_get_text(GTK_LABEL(self->note)), PIP_SHOWN(note)))
      gtk_label_set_text(GTK_LABEL(self->note), PIP_SHOWN(note));
    gtk_widget_set_size_request(self->note, widths[grid->n_columns], -1);
  }
}
