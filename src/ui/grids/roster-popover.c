#include "ui/grids/roster-popover.h"

#include <glib/gi18n.h>

#include "study/edit-roster.h"
#include "ui/grids/edit-grid.h"
#include "ui/sidebar/knob-words.h"
#include "ui/widgets/chooser.h"
#include "ui/widgets/util.h"

struct _PipRosterPopover {
  GtkPopover parent_instance;
  PipWorkspace *workspace;
  PipKnob *knob;
  PipEditGrid *grid;
  PipChooser *spread;
};

G_DEFINE_FINAL_TYPE(PipRosterPopover, pip_roster_popover, GTK_TYPE_POPOVER)

/* The grid's first column has the names, and the roster's columns follow. */

static PipKnob *get_knob(gpointer data) {
  return PIP_ROSTER_POPOVER(data)->knob;
}

/* Undo may take the roster away under the open grid. */
static gboolean exists(gpointer data) {
  return pip_part_get_study(get_knob(data)) != NULL;
}

static void get_size(gpointer data, int *n_rows, int *n_columns) {
  const PipRoster *roster = pip_knob_get_roster(get_knob(data));

  *n_rows = (int)roster->rows->len;
  *n_columns = 1 + (int)roster->columns->len;
}

static char *get_cell(gpointer data, int row, int column) {
  PipKnob *knob = get_knob(data);
  const PipRoster *roster = pip_knob_get_roster(knob);

  if (column > (int)roster->columns->len)
    return g_strdup("");
  if (row == PIP_GRID_HEADING)
    return g_strdup(column == 0 ? pip_knob_get_title(knob) : roster->columns->pdata[column - 1]);
  if (column == 0)
    return pip_knob_format_value(knob, row + 1);
  return g_strdup_printf("%" G_GINT64_FORMAT,
                         pip_roster_get_numbers(roster, (guint)row)[column - 1]);
}

static gboolean set_heading(PipKnob *knob, guint column, const char *text, GError **error) {
  if (column == 0) {
    pip_roster_set_title(knob, text);
    return TRUE;
  }
  return column > pip_knob_get_roster(knob)->columns->len
             ? pip_roster_add_column(knob, text, 0, error)
             : pip_roster_rename_column(knob, column - 1, text, error);
}

static gboolean set_cell(gpointer data, int row, int column, const char *text, gboolean is_final,
                         GError **error) {
  PipKnob *knob = get_knob(data);
  int n_rows = (int)pip_knob_get_n_values(knob);
  gint64 number = 0;

  if (!exists(data) || row > n_rows)
    return FALSE;
  if (row == PIP_GRID_HEADING)
    return set_heading(knob, (guint)column, text, error);
  if (column == 0)
    return pip_roster_name_row(knob, (guint)row, text, error);
  if (!pip_roster_parse_number(text, &number, error) ||
      (row == n_rows && !pip_roster_add_row(knob, error)))
    return FALSE;
  pip_roster_set_number(knob, (guint)row, (guint)column - 1, number);
  return TRUE;
}

static gboolean paste(gpointer data, const char *text, gboolean append, GError **error) {
  g_autofree char *notice = NULL;

  if (!exists(data) || !pip_roster_paste(get_knob(data), text, append, &notice, error))
    return FALSE;
  pip_edit_grid_say(PIP_ROSTER_POPOVER(data)->grid, notice);
  return TRUE;
}

static gboolean remove_row(gpointer data, int row, GError **error) {
  return exists(data) && pip_roster_remove_row(get_knob(data), (guint)row, error);
}

static void remove_column(gpointer data, int column) {
  if (exists(data))
    pip_roster_remove_column(get_knob(data), (guint)column - 1);
}

static void swap_rows(gpointer data, int upper) {
  if (exists(data))
    pip_roster_swap_rows(get_knob(data), (guint)upper);
}

static void bundle(gpointer data, gboolean begins) {
  PipStudy *study = pip_workspace_get_study(PIP_ROSTER_POPOVER(data)->workspace);

  (begins ? pip_study_begin_edit : pip_study_end_edit)(study);
}

static const PipGridSource source = {
    .n_fixed_columns = 1,
    .can_rename_fixed = TRUE,
    .new_row = N_("New row"),
    .new_column = N_("New column"),
    .get_size = get_size,
    .get_cell = get_cell,
    .set_cell = set_cell,
    .paste = paste,
    .remove_row = remove_row,
    .remove_column = remove_column,
    .swap_rows = swap_rows,
    .bundle = bundle,
};

static void refresh(PipRosterPopover *self) {
  if (self->grid == NULL || !gtk_widget_get_visible(GTK_WIDGET(self)))
    return;
  if (!exists(self)) {
    gtk_popover_popdown(GTK_POPOVER(self));
    return;
  }
  pip_edit_grid_refresh(self->grid);
  for (PipSpread spread = PIP_SPREAD_X; spread < PIP_SPREAD_NONE; spread++)
    pip_chooser_add(self->spread, pip_spread_get_label(spread), NULL);
  pip_chooser_add(self->spread, _("One Row at a Time"), NULL);
  pip_chooser_commit(self->spread,
                     pip_chart_find_spread(pip_workspace_get_chart(self->workspace), self->knob));
}

static void chosen_cb(PipRosterPopover *self, guint spread) {
  if (exists(self))
    pip_chart_spread_knob(pip_workspace_get_chart(self->workspace), self->knob, spread);
}

static void closed(GtkPopover *popover) {
  if (PIP_ROSTER_POPOVER(popover)->grid != NULL)
    pip_edit_grid_settle(PIP_ROSTER_POPOVER(popover)->grid);
}

static void dispose(GObject *object) {
  PipRosterPopover *self = PIP_ROSTER_POPOVER(object);

  g_clear_pointer(&self->grid, pip_edit_grid_detach);
  g_clear_object(&self->knob);
  G_OBJECT_CLASS(pip_roster_popover_parent_class)->dispose(object);
}

static void pip_roster_popover_class_init(PipRosterPopoverClass *klass) {
  G_OBJECT_CLASS(klass)->dispose = dispose;
  GTK_POPOVER_CLASS(klass)->closed = closed;
}

static void pip_roster_popover_init(PipRosterPopover *self) {
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 6);
  GtkWidget *line = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
  GtkWidget *hint = g_object_new(
      GTK_TYPE_LABEL, "wrap", TRUE, "xalign", 0.0F, "max-width-chars", 1, "label",
      _("Any number can follow a column: pick it in the ⋯ menu, or write its name in a formula."),
      NULL);

  self->grid = PIP_EDIT_GRID(pip_edit_grid_new(&source, self));
  self->spread = PIP_CHOOSER(pip_chooser_new());
  pip_chooser_set_name(self->spread, _("Rows in this chart"));
  g_signal_connect_swapped(self->spread, "chosen", G_CALLBACK(chosen_cb), self);
  gtk_box_append(GTK_BOX(line), GTK_WIDGET(self->spread));
  gtk_box_append(GTK_BOX(line), pip_edit_grid_new_paste_button(self->grid));
  gtk_widget_add_css_class(hint, "caption");
  gtk_widget_add_css_class(hint, "dim-label");
  gtk_box_append(GTK_BOX(box), GTK_WIDGET(self->grid));
  gtk_box_append(GTK_BOX(box), line);
  gtk_box_append(GTK_BOX(box), hint);
  pip_edit_grid_fill_popover(GTK_POPOVER(self), box);
}

/* An anchor keeps its popover, since GTK may still count the pointer as being over a closed one. */
static PipRosterPopover *ensure_popover(GtkWidget *anchor, PipWorkspace *workspace) {
  PipRosterPopover *self;

  PIP_FOR_EACH_CHILD (child, anchor)
    if (PIP_IS_ROSTER_POPOVER(child))
      return PIP_ROSTER_POPOVER(child);
  self = g_object_new(PIP_TYPE_ROSTER_POPOVER, NULL);
  self->workspace = pip_workspace_attach(workspace, self, G_CALLBACK(refresh));
  gtk_widget_set_parent(GTK_WIDGET(self), anchor);
  g_signal_connect_object(anchor, "unmap", G_CALLBACK(gtk_popover_popdown), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(anchor, "destroy", G_CALLBACK(gtk_widget_unparent), self,
                          G_CONNECT_SWAPPED);
  return self;
}

void pip_roster_popover_open(GtkWidget *anchor, PipWorkspace *workspace, PipKnob *knob,
                             int column) {
  PipRosterPopover *self = ensure_popover(anchor, workspace);

  g_set_object(&self->knob, knob);
  pip_edit_grid_refresh(self->grid);
  pip_popover_open(GTK_POPOVER(self));
  refresh(self);
  pip_edit_grid_focus(self->grid, 0, column);
}
