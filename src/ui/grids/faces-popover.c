/* What surrounds the grid of faces: the total, and what a count can become. */

#include <glib/gi18n.h>

#include "notation/name-from-words.h"
#include "ui/grids/faces-private.h"
#include "ui/widgets/shown-text.h"
#include "ui/widgets/util.h"

static PipFaceRow *get_row(PipFacesButton *self, int index) {
  gboolean exists = self->table != NULL && index >= 0 && index < (int)self->table->rows->len;

  return exists ? self->table->rows->pdata[index] : NULL;
}

static gboolean can_be_input(PipFacesButton *self, int index, gint64 *count) {
  const PipFaceRow *row = get_row(self, index);

  return row != NULL && row != self->table->rest &&
         pip_face_table_get_count(self->table, row, count);
}

static void publish(PipFacesButton *self) {
  self->is_edited = TRUE;
  pip_faces_button_publish(self);
}

/* Not the symbol's own name, which a condition could not tell from the input's. */
static char *suggest_name(PipFacesButton *self, const PipFaceRow *row) {
  g_autofree char *face = pip_face_table_describe_row(self->table, row);
  /* Translators: these name an input that says how many faces or cards show something. */
  g_autofree char *words = g_strdup_printf(self->is_deck ? _("%s cards") : _("%s faces"), face);
  char *name = pip_name_from_words(words, NULL);

  if (name != NULL)
    return name;
  g_autofree char *numbered =
      g_strdup_printf(self->is_deck ? _("cards with %s") : _("faces with %s"), face);
  name = pip_name_from_words(numbered, NULL);
  return name != NULL ? name : g_strdup("n");
}

static void make_input(PipFacesButton *self, int index) {
  g_autofree char *name = NULL;
  gint64 count = 0;

  if (!can_be_input(self, index, &count))
    return;
  g_autofree char *wish = suggest_name(self, get_row(self, index));
  g_signal_emit_by_name(self, "make-input", wish, count, &name);
  if (name != NULL && get_row(self, index) != NULL) {
    pip_face_table_vary_count(self->table, get_row(self, index), name);
    publish(self);
  }
}

static void count_action(GtkWidget *widget, const char *action, GVariant *parameter) {
  g_autoptr(PipFacesButton) self = g_object_ref(PIP_FACES_BUTTON(widget));
  guint target = g_variant_get_uint32(parameter);

  pip_edit_grid_settle(self->grid);
  if (g_str_equal(action, "faces.make-input")) {
    pip_edit_grid_focus(self->grid, (int)target, 0);
    make_input(self, (int)target);
  } else if (g_str_equal(action, "faces.make-rest") && get_row(self, (int)target) != NULL) {
    pip_face_table_make_rest(self->table, get_row(self, (int)target));
    publish(self);
    gtk_widget_grab_focus(self->total);
  } else if (g_str_equal(action, "faces.use-name") && get_row(self, self->row) != NULL &&
             target < g_strv_length(self->names)) {
    pip_face_table_vary_count(self->table, get_row(self, self->row), self->names[target]);
    publish(self);
  }
}

void pip_faces_popover_install_actions(GtkWidgetClass *widget_class) {
  gtk_widget_class_install_action(widget_class, "faces.make-input", "u", count_action);
  gtk_widget_class_install_action(widget_class, "faces.make-rest", "u", count_action);
  gtk_widget_class_install_action(widget_class, "faces.use-name", "u", count_action);
}

static void refresh_offer(PipFacesButton *self) {
  gint64 count = 0;

  if (get_row(self, self->row) == NULL)
    self->row = 0;
  g_autofree char *face = pip_face_table_describe_row(self->table, get_row(self, self->row));
  /* Translators: before the button “Make It an Input”. %s is what a face or card shows. */
  g_autofree char *text = g_strdup_printf(_("Count of “%s”:"), face);
  gtk_label_set_text(self->count_label, PIP_SHOWN(text));
  gtk_actionable_set_action_target(GTK_ACTIONABLE(self->input_button), "u", (guint)self->row);
  gtk_widget_set_sensitive(gtk_widget_get_parent(self->input_button),
                           can_be_input(self, self->row, &count));
}

static void row_entered_cb(PipFacesButton *self, int row) {
  if (get_row(self, row) != NULL) {
    self->row = row;
    refresh_offer(self);
  }
}

void pip_faces_popover_fill_menu(gpointer data, int index, GMenu *menu) {
  PipFacesButton *self = data;
  const PipFaceRow *row = get_row(self, index);
  g_autoptr(GMenu) names = g_menu_new();
  gint64 count = 0;

  row_entered_cb(self, index);
  if (can_be_input(self, index, &count))
    pip_menu_append_text(menu, _("Make It an Input"), "faces.make-input", (guint)index);
  for (guint i = 0; self->names[i] != NULL; i++)
    pip_menu_append_text(names, self->names[i], "faces.use-name", i);
  if (self->names[0] != NULL)
    g_menu_append_submenu(menu, _("Use Input or Knob"), G_MENU_MODEL(names));
  if (row != self->table->rest && row->first == row->last)
    pip_menu_append_text(menu, _("The Rest, Up to a Total"), "faces.make-rest", (guint)index);
}

static void show_total(PipFacesButton *self) {
  g_autofree char *total = pip_face_table_write_total(self->table);

  gtk_editable_set_text(GTK_EDITABLE(self->total), total);
  gtk_editable_set_width_chars(GTK_EDITABLE(self->total),
                               (int)CLAMP(g_utf8_strlen(total, -1), 4, 16));
}

void pip_faces_popover_refresh(PipFacesButton *self) {
  gint64 rest = 0;

  pip_edit_grid_refresh(self->grid);
  refresh_offer(self);
  show_total(self);
  gboolean is_short = self->table->rest != NULL &&
                      pip_face_table_get_count(self->table, self->table->rest, &rest) && rest < 0;
  pip_label_show(self->warning, is_short ? _("The other rows come to more than the total.") : NULL);
}

static void total_cb(PipFacesButton *self) {
  if (self->grid == NULL || self->table == NULL)
    return;

  const char *text = gtk_editable_get_text(GTK_EDITABLE(self->total));
  g_autofree char *total = pip_face_table_write_total(self->table);
  g_autoptr(GError) error = NULL;

  if (g_str_equal(text, total))
    return;
  gboolean done = *text != '\0' && pip_face_table_set_total(self->table, text, &error);
  pip_edit_grid_say(self->grid, error != NULL ? error->message : NULL);
  if (done)
    publish(self);
  else
    show_total(self);
}

static void closed_cb(PipFacesButton *self) {
  g_autoptr(PipFacesButton) held = g_object_ref(self);

  total_cb(self);
  if (self->grid != NULL)
    pip_edit_grid_settle(self->grid);
}

static void shown_cb(PipFacesButton *self) {
  pip_faces_popover_refresh(self);
  pip_edit_grid_focus(self->grid, 0, 0);
}

static GtkWidget *new_total_line(PipFacesButton *self) {
  const char *title = self->is_deck ? _("Cards in all") : _("Faces in all");
  GtkWidget *line = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
  GtkEventController *focus = gtk_event_controller_focus_new();

  self->total =
      g_object_new(GTK_TYPE_ENTRY, "max-width-chars", 4, "enable-undo", FALSE, "tooltip-text",
                   _("With another total, blanks make up the rest"), NULL);
  pip_set_accessible_name(self->total, title);
  g_signal_connect_object(self->total, "activate", G_CALLBACK(total_cb), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(focus, "leave", G_CALLBACK(total_cb), self, G_CONNECT_SWAPPED);
  gtk_widget_add_controller(self->total, focus);
  gtk_box_append(GTK_BOX(line), gtk_label_new(title));
  gtk_box_append(GTK_BOX(line), self->total);
  gtk_box_append(GTK_BOX(line), pip_edit_grid_new_paste_button(self->grid));
  return line;
}

static GtkWidget *new_offer_line(PipFacesButton *self) {
  GtkWidget *line = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);

  self->count_label = g_object_new(GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_MIDDLE,
                                   "max-width-chars", 26, NULL);
  self->input_button = gtk_button_new_with_label(_("Make It an Input"));
  gtk_widget_set_tooltip_text(self->input_button,
                              _("An input is a field of the roll, which a chart can vary"));
  gtk_actionable_set_action_target(GTK_ACTIONABLE(self->input_button), "u", 0);
  gtk_actionable_set_action_name(GTK_ACTIONABLE(self->input_button), "faces.make-input");
  gtk_box_append(GTK_BOX(line), GTK_WIDGET(self->count_label));
  gtk_box_append(GTK_BOX(line), self->input_button);
  return line;
}

GtkWidget *pip_faces_popover_new(PipFacesButton *self) {
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 6);
  GtkWidget *popover = gtk_popover_new();

  self->grid =
      PIP_EDIT_GRID(pip_edit_grid_new(self->is_deck ? &pip_deck_source : &pip_die_source, self));
  self->warning =
      g_object_new(GTK_TYPE_LABEL, "wrap", TRUE, "xalign", 0.0F, "max-width-chars", 1, NULL);
  gtk_widget_add_css_class(GTK_WIDGET(self->warning), "error");
  pip_edit_grid_fill_popover(GTK_POPOVER(popover), box);
  gtk_box_append(GTK_BOX(box), GTK_WIDGET(self->grid));
  gtk_box_append(GTK_BOX(box), GTK_WIDGET(self->warning));
  gtk_box_append(GTK_BOX(box), new_total_line(self));
  gtk_box_append(GTK_BOX(box), new_offer_line(self));
  g_signal_connect_object(self->grid, "row-entered", G_CALLBACK(row_entered_cb), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(popover, "closed", G_CALLBACK(closed_cb), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(popover, "show", G_CALLBACK(shown_cb), self,
                          G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  pip_faces_popover_refresh(self);
  return popover;
}
