#include "ui/dialogs/table-dialog.h"

#include <glib/gi18n.h>

#include "base/number-text.h"
#include "notation/criterion.h"
#include "study/bands.h"
#include "study/tables/table-chart.h"
#include "ui/dialogs/message.h"
#include "ui/dialogs/style.h"
#include "ui/widgets/shown-text.h"
#include "ui/widgets/text-grid.h"
#include "ui/widgets/util.h"

#define NAME_CHARS 22

struct _PipTableDialog {
  AdwWindow parent_instance;

  GtkToggleButton *by_shares;
  GtkEditable *dice;
  GtkTextView *text;
  GtkLabel *example;
  AdwBin *preview;
  GtkLabel *status;
  GtkWidget *remarks_view;
  GtkLabel *remarks;
  GtkWidget *copy_button;
  GtkWidget *apply_button;
  AdwToastOverlay *toasts;
  PipTextGrid *grid;

  PipChart *chart;
  char *other_text;      /* that of the way which is not on view */
  PipRandomTable *table; /* settled; NULL while there is none to show */
  char *formula;         /* of the dice; NULL for the chart's roll */
  PipDist *dist;         /* of those; or NULL */
  GError *dice_error;    /* kept too, as dice that take too long would stall every keystroke */
};

G_DEFINE_FINAL_TYPE(PipTableDialog, pip_table_dialog, ADW_TYPE_WINDOW)

static char *read_text(PipTableDialog *self) {
  char *text = NULL;

  g_object_get(gtk_text_view_get_buffer(self->text), "text", &text, NULL);
  return text;
}

/* A long name must not push the chances out of view. */
static char *shorten(const char *name, char **note) {
  if (g_utf8_strlen(name, -1) <= NAME_CHARS)
    return g_strdup(*name != '\0' ? name : "—");
  g_autofree char *start = g_utf8_substring(name, 0, NAME_CHARS - 1);
  *note = g_strdup(name);
  return g_strconcat(start, "…", NULL);
}

static char *get_cell(gpointer data, gsize row, int column, char **note) {
  PipTableDialog *self = data;
  gboolean is_wanted = column == 2 && gtk_toggle_button_get_active(self->by_shares);

  if (row == 0)
    return g_strdup(column == 0   ? C_("random table", "Range")
                    : column == 1 ? _("Name")
                    : is_wanted   ? C_("random table", "Wanted")
                                  : _("Chance"));
  const PipTableEntry *entry = pip_random_table_get(self->table, row - 1);
  if (column == 0)
    return pip_abbreviate_range(entry->first, entry->last);
  if (column == 1)
    return shorten(entry->name, note);
  if (is_wanted)
    return pip_format_chance(entry->wanted, 1 - entry->wanted, 2, 1);
  PipChance chance = pip_dist_chance(self->dist, entry->first, entry->last);
  *note = pip_chance_format_fraction(&chance);
  return pip_chance_format_percent(&chance, 2);
}

/* Typed dice come first, then those of the table's heading, and then the chart's roll. */
static gboolean choose_dice(PipTableDialog *self, const char *of_heading, GError **error) {
  const char *typed = gtk_editable_get_text(self->dice);
  const char *formula = pip_criterion_is_blank(typed) ? of_heading : typed;
  g_autoptr(GPtrArray) rolls = pip_chart_list_rolls(self->chart);

  gtk_entry_set_placeholder_text(GTK_ENTRY(self->dice),
                                 of_heading != NULL ? PIP_SHOWN_NAME(of_heading)
                                 : rolls->len > 0
                                     ? PIP_SHOWN_NAME(pip_roll_get_display_name(rolls->pdata[0]))
                                     : "");
  if ((self->dist == NULL && self->dice_error == NULL) || g_strcmp0(formula, self->formula) != 0) {
    g_clear_error(&self->dice_error);
    g_clear_pointer(&self->dist, pip_dist_unref);
    g_free(self->formula);
    self->formula = g_strdup(formula);
    self->dist = pip_chart_evaluate_dice(self->chart, formula, &self->dice_error);
  }
  if (self->dice_error != NULL)
    g_propagate_error(error, g_error_copy(self->dice_error));
  pip_set_style_class(GTK_WIDGET(self->dice), "error", self->dist == NULL);
  return self->dist != NULL;
}

static PipRandomTable *make_table(PipTableDialog *self, const char *text, GError **error) {
  gboolean by_shares = gtk_toggle_button_get_active(self->by_shares);
  g_autoptr(PipRandomTable) table =
      (by_shares ? pip_random_table_read_shares : pip_random_table_read)(text, error);

  if (!choose_dice(self, table != NULL ? table->dice : NULL, table != NULL ? error : NULL) ||
      table == NULL || (by_shares && !pip_random_table_fit(table, self->dist, error)))
    return NULL;
  pip_random_table_settle(table, self->dist);
  return g_steal_pointer(&table);
}

static void show_remarks(PipTableDialog *self) {
  const GPtrArray *remarks = self->table != NULL ? self->table->remarks : NULL;
  g_autoptr(GString) text = g_string_new(NULL);

  for (guint i = 0; remarks != NULL && i < remarks->len; i++)
    g_string_append_printf(text, "%s%s", i > 0 ? "\n" : "", (const char *)remarks->pdata[i]);
  gtk_widget_set_visible(self->remarks_view, remarks != NULL);
  pip_set_style_class(GTK_WIDGET(self->remarks), "warning", text->len > 0);
  gtk_label_set_text(self->remarks,
                     text->len > 0 ? PIP_SHOWN(text->str) : _("No gaps and no overlaps."));
}

static void refresh(PipTableDialog *self) {
  gboolean by_shares = gtk_toggle_button_get_active(self->by_shares);
  g_autofree char *text = read_text(self);
  g_autoptr(GError) error = NULL;

  g_clear_pointer(&self->table, pip_random_table_free);
  self->table = make_table(self, text, &error);
  guint n_rows = self->table != NULL ? self->table->entries->len : 0;
  pip_text_grid_set_content(self->grid,
                            (PipTextGridContent){n_rows + 1, by_shares ? 4 : 3, 2, get_cell, self});
  gtk_widget_set_visible(GTK_WIDGET(self->preview), self->table != NULL);
  pip_label_show(self->status, error != NULL ? error->message : NULL);
  show_remarks(self);
  gtk_widget_set_sensitive(self->copy_button, n_rows >= 2);
  gtk_widget_set_sensitive(self->apply_button, n_rows >= 2);
  pip_label_show(self->example, *text != '\0' ? NULL
                                /* xgettext:no-c-format */
                                : by_shares
                                    ? _("Wolves 30%\nBandits 60%\nDragon 10%")
                                    : _("2d6 Encounter\n2–4 Wolves\n5–11 Bandits\n12 Dragon"));
}

static void way_toggled_cb(PipTableDialog *self) {
  g_autofree char *text = self->other_text;
  GtkTextBuffer *buffer = gtk_text_view_get_buffer(self->text);

  self->other_text = read_text(self);
  PIP_UNHEARD (buffer, self)
    gtk_text_buffer_set_text(buffer, text != NULL ? text : "", -1);
  refresh(self);
}

static void copy_clicked_cb(PipTableDialog *self) {
  g_autofree char *text = pip_random_table_write(self->table, self->formula);

  gdk_clipboard_set_text(gtk_widget_get_clipboard(GTK_WIDGET(self)), text);
  adw_toast_overlay_add_toast(self->toasts, adw_toast_new(_("Table copied")));
}

static void apply_clicked_cb(PipTableDialog *self) {
  PipWindow *window = PIP_WINDOW(gtk_window_get_transient_for(GTK_WINDOW(self)));
  /* The study may have been read again from its file meanwhile. */
  PipChart *chart =
      pip_chart_show_random_table(pip_window_get_chart(window), self->table, self->formula);

  if (chart == NULL) {
    adw_toast_overlay_add_toast(
        self->toasts, adw_toast_new(_("The study has no room for another roll or chart.")));
    return;
  }
  pip_window_set_chart(window, chart);
  gtk_window_destroy(GTK_WINDOW(self));
}

static void pip_table_dialog_finalize(GObject *object) {
  PipTableDialog *self = PIP_TABLE_DIALOG(object);

  g_clear_object(&self->chart);
  g_clear_pointer(&self->table, pip_random_table_free);
  g_clear_pointer(&self->dist, pip_dist_unref);
  g_clear_error(&self->dice_error);
  g_free(self->formula);
  g_free(self->other_text);
  G_OBJECT_CLASS(pip_table_dialog_parent_class)->finalize(object);
}

static void pip_table_dialog_class_init(PipTableDialogClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  G_OBJECT_CLASS(klass)->finalize = pip_table_dialog_finalize;
  pip_load_dialog_style();
  gtk_widget_class_set_template_from_resource(widget_class,
                                              PIP_UI_RESOURCE("dialogs/table-dialog.ui"));
  gtk_widget_class_bind_template_child(widget_class, PipTableDialog, by_shares);
  gtk_widget_class_bind_template_child(widget_class, PipTableDialog, dice);
  gtk_widget_class_bind_template_child(widget_class, PipTableDialog, text);
  gtk_widget_class_bind_template_child(widget_class, PipTableDialog, example);
  gtk_widget_class_bind_template_child(widget_class, PipTableDialog, preview);
  gtk_widget_class_bind_template_child(widget_class, PipTableDialog, status);
  gtk_widget_class_bind_template_child(widget_class, PipTableDialog, remarks_view);
  gtk_widget_class_bind_template_child(widget_class, PipTableDialog, remarks);
  gtk_widget_class_bind_template_child(widget_class, PipTableDialog, copy_button);
  gtk_widget_class_bind_template_child(widget_class, PipTableDialog, apply_button);
  gtk_widget_class_bind_template_child(widget_class, PipTableDialog, toasts);
  gtk_widget_class_bind_template_callback(widget_class, refresh);
  gtk_widget_class_bind_template_callback(widget_class, way_toggled_cb);
  gtk_widget_class_bind_template_callback(widget_class, copy_clicked_cb);
  gtk_widget_class_bind_template_callback(widget_class, apply_clicked_cb);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void pip_table_dialog_init(PipTableDialog *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  pip_text_view_limit_wrapping(self->text);
  self->grid = pip_text_grid_add_to(self->preview, _("The table as it was understood"));
  pip_set_accessible_name(GTK_WIDGET(self->dice), _("Dice"));
  pip_set_accessible_name(GTK_WIDGET(self->text), _("Rows of the table"));
}

GtkWindow *pip_table_dialog_new(PipWindow *parent) {
  PipTableDialog *self = g_object_new(PIP_TYPE_TABLE_DIALOG, NULL);
  GtkTextBuffer *buffer = gtk_text_view_get_buffer(self->text);
  GtkTextIter start, end;

  self->chart = g_object_ref(pip_window_get_chart(parent));
  g_autofree char *text = pip_chart_write_random_table(self->chart);
  gtk_text_buffer_set_text(buffer, text != NULL ? text : "", -1);
  gtk_text_buffer_get_bounds(buffer, &start, &end);
  gtk_text_buffer_select_range(buffer, &start, &end);
  g_signal_connect_object(buffer, "changed", G_CALLBACK(refresh), self, G_CONNECT_SWAPPED);
  gtk_window_set_focus(GTK_WINDOW(self), GTK_WIDGET(self->text));
  refresh(self);
  return pip_dialog_attach(self, parent);
}
