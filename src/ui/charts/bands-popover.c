#include "ui/charts/bands-popover.h"

#include <glib/gi18n.h>

#include "study/bands.h"
#include "ui/widgets/shown-text.h"
#include "ui/widgets/stepper.h"
#include "ui/widgets/util.h"

#define INDEX_KEY "pip-band-index"

enum {
  COLUMN_NAME,
  COLUMN_START,
  COLUMN_END,
  COLUMN_REMOVE,
};

struct _PipBandsPopover {
  GtkPopover parent_instance;
  PipWorkspace *workspace;
  GtkGrid *grid; /* a heading, then a row for each band */
  GtkWidget *add_button;
  GtkLabel *problem;
  guint n_rows;
};

G_DEFINE_FINAL_TYPE(PipBandsPopover, pip_bands_popover, GTK_TYPE_POPOVER)

static PipChart *get_chart(PipBandsPopover *self) {
  return pip_workspace_get_chart(self->workspace);
}

static guint get_index(gpointer widget) {
  return GPOINTER_TO_UINT(g_object_get_data(widget, INDEX_KEY));
}

static void named_cb(GtkEditable *entry, PipBandsPopover *self) {
  pip_chart_rename_band(get_chart(self), get_index(entry), gtk_editable_get_text(entry));
}

static void start_edited_cb(PipStepper *stepper, const char *text, PipBandsPopover *self) {
  g_autoptr(GError) error = NULL;

  pip_chart_type_band_start(get_chart(self), get_index(stepper), text, &error);
  pip_stepper_set_invalid(stepper, error != NULL);
  pip_label_show(self->problem, error != NULL ? error->message : NULL);
}

static void remove_clicked_cb(GtkWidget *button, PipBandsPopover *self) {
  gtk_widget_grab_focus(gtk_grid_get_child_at(self->grid, COLUMN_NAME, 1));
  pip_chart_remove_band(get_chart(self), get_index(button));
}

static void add_clicked_cb(PipBandsPopover *self) {
  pip_chart_add_band(get_chart(self));
}

static void table_clicked_cb(PipBandsPopover *self) {
  gtk_popover_popdown(GTK_POPOVER(self));
  gtk_widget_activate_action(GTK_WIDGET(self), "win.random-table", NULL);
}

static void attach(PipBandsPopover *self, GtkWidget *widget, int column, guint index) {
  g_object_set_data(G_OBJECT(widget), INDEX_KEY, GUINT_TO_POINTER(index));
  gtk_grid_attach(self->grid, widget, column, (int)index + 1, 1, 1);
}

static void add_row(PipBandsPopover *self, guint index) {
  g_autofree char *name_title = g_strdup_printf(_("Name of band %u"), index + 1);
  g_autofree char *start_title = g_strdup_printf(_("Start of band %u"), index + 1);
  g_autofree char *remove_title = g_strdup_printf(_("Remove Band %u"), index + 1);
  GtkWidget *name = g_object_new(GTK_TYPE_ENTRY, "width-chars", 14, "enable-undo", FALSE, NULL);
  GtkWidget *remove = pip_icon_button_new("user-trash-symbolic", remove_title);

  pip_set_accessible_name(name, name_title);
  g_signal_connect(name, "changed", G_CALLBACK(named_cb), self);
  attach(self, name, COLUMN_NAME, index);
  if (index == 0) {
    /* Translators: where the first band starts: at the lowest result there is. */
    attach(self, g_object_new(GTK_TYPE_LABEL, "label", _("lowest"), "xalign", 0.0F, NULL),
           COLUMN_START, index);
  } else {
    GtkWidget *start = pip_stepper_new(start_title, G_MININT64, G_MAXINT64);

    /* A start pushes its neighbours away, which the 1 of a 10 must not do. */
    pip_stepper_wait_for_enter(PIP_STEPPER(start));
    g_signal_connect(start, "edited", G_CALLBACK(start_edited_cb), self);
    attach(self, start, COLUMN_START, index);
  }
  attach(self, g_object_new(GTK_TYPE_LABEL, "xalign", 0.0F, NULL), COLUMN_END, index);
  g_signal_connect(remove, "clicked", G_CALLBACK(remove_clicked_cb), self);
  attach(self, remove, COLUMN_REMOVE, index);
}

static void show_start(PipStepper *stepper, const PipBand *band) {
  if (!pip_number_get_knobs(band->start)[0]) {
    pip_stepper_show_number(stepper, band->first);
    return;
  }
  pip_stepper_show_text(stepper, pip_number_get_text(band->start));
  pip_stepper_set_invalid(stepper, FALSE);
}

static void refresh_row(PipBandsPopover *self, const GArray *bands, guint index) {
  const PipBand *band = &g_array_index(bands, PipBand, index);
  int row = (int)index + 1;
  GtkWidget *name = gtk_grid_get_child_at(self->grid, COLUMN_NAME, row);
  g_autofree char *last = g_strdup_printf("%lld", (long long)band->last);

  pip_editable_show(name, self, band->name);
  gtk_entry_set_placeholder_text(GTK_ENTRY(name), PIP_SHOWN_NAME(band->label));
  if (index > 0)
    show_start(PIP_STEPPER(gtk_grid_get_child_at(self->grid, COLUMN_START, row)), band);
  pip_label_show(GTK_LABEL(gtk_grid_get_child_at(self->grid, COLUMN_END, row)),
                 /* Translators: where the last band ends: at the highest result there is. */
                 index + 1 == bands->len    ? _("highest")
                 : band->first > band->last ? "—"
                                            : last);
  gtk_widget_set_sensitive(gtk_grid_get_child_at(self->grid, COLUMN_REMOVE, row), bands->len > 2);
}

/* A long table has hundreds of controls, which must not slow the sliders while they are hidden. */
static void refresh(PipBandsPopover *self) {
  if (!gtk_widget_get_visible(GTK_WIDGET(self)))
    return;

  g_autoptr(GArray) bands = pip_chart_list_bands(get_chart(self));

  pip_label_show(self->problem, NULL);
  for (; self->n_rows > bands->len; self->n_rows--)
    gtk_grid_remove_row(self->grid, (int)self->n_rows);
  for (; self->n_rows < bands->len; self->n_rows++)
    add_row(self, self->n_rows);
  for (guint i = 0; i < bands->len; i++)
    refresh_row(self, bands, i);
  gtk_widget_set_sensitive(self->add_button, bands->len < PIP_MAX_BANDS);
}

static void pip_bands_popover_class_init(PipBandsPopoverClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  gtk_widget_class_set_template_from_resource(widget_class,
                                              PIP_UI_RESOURCE("charts/bands-popover.ui"));
  gtk_widget_class_bind_template_child(widget_class, PipBandsPopover, grid);
  gtk_widget_class_bind_template_child(widget_class, PipBandsPopover, add_button);
  gtk_widget_class_bind_template_child(widget_class, PipBandsPopover, problem);
  gtk_widget_class_bind_template_callback(widget_class, add_clicked_cb);
  gtk_widget_class_bind_template_callback(widget_class, table_clicked_cb);
}

static void pip_bands_popover_init(PipBandsPopover *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWidget *pip_bands_popover_new(PipWorkspace *workspace) {
  PipBandsPopover *self = g_object_new(PIP_TYPE_BANDS_POPOVER, NULL);

  self->workspace = pip_workspace_attach(workspace, self, G_CALLBACK(refresh));
  g_signal_connect(self, "notify::visible", G_CALLBACK(refresh), NULL);
  return GTK_WIDGET(self);
}
