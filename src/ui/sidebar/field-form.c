#include "ui/sidebar/field-form.h"

#include <glib/gi18n.h>

#include "study/edit.h"
#include "ui/sidebar/field-row.h"
#include "ui/widgets/shown-text.h"
#include "ui/widgets/util.h"

struct _PipFieldForm {
  GtkBox parent_instance;
  PipWorkspace *workspace;
  PipRoll *roll;

  /* Rows are built again only when one of these two changes. */
  const PipMechanic *mechanic;
  int n_entries;

  GPtrArray *rows;
  GPtrArray *entry_titles;
  GtkWidget *add_button;
  GtkWidget *more_button;
  gboolean shows_rare;
};

G_DEFINE_FINAL_TYPE(PipFieldForm, pip_field_form, GTK_TYPE_BOX)

static void add_entry_action(GtkWidget *widget, const char *name, GVariant *parameter) {
  pip_roll_add_entry(PIP_FIELD_FORM(widget)->roll);
}

static void remove_entry(PipFieldForm *self, int entry) {
  g_autofree char *name = pip_settings_name_entry(pip_roll_get_settings(self->roll), entry);
  g_autofree char *text = g_strdup_printf(_("“%s” removed"), name);

  pip_roll_remove_entry(self->roll, entry);
  pip_workspace_tell_undoable(self->workspace, text);
}

static void entry_action(GtkWidget *widget, const char *name, GVariant *parameter) {
  PipFieldForm *self = PIP_FIELD_FORM(widget);
  int entry = (int)g_variant_get_uint32(parameter);

  if (entry >= self->n_entries)
    return;
  if (g_str_equal(name, "entry.duplicate"))
    pip_roll_duplicate_entry(self->roll, entry);
  else if (g_str_equal(name, "entry.move-up"))
    pip_roll_move_entry(self->roll, entry, MAX(entry - 1, 0));
  else if (g_str_equal(name, "entry.move-down"))
    pip_roll_move_entry(self->roll, entry, MIN(entry + 1, self->n_entries - 1));
  else if (self->n_entries > 1)
    remove_entry(self, entry);
}

static gboolean is_rare(PipFieldRow *row) {
  return (pip_field_row_get_slot(row).field->flags & PIP_FIELD_RARE) != 0;
}

static void more_clicked_cb(PipFieldForm *self) {
  self->shows_rare = !self->shows_rare;
  for (guint i = 0; i < self->rows->len; i++)
    if (is_rare(self->rows->pdata[i]))
      gtk_widget_set_visible(self->rows->pdata[i], self->shows_rare);
  pip_workspace_queue_refresh(self->workspace);
}

static void pip_field_form_finalize(GObject *object) {
  PipFieldForm *self = PIP_FIELD_FORM(object);

  g_ptr_array_unref(self->rows);
  g_ptr_array_unref(self->entry_titles);
  G_OBJECT_CLASS(pip_field_form_parent_class)->finalize(object);
}

static void pip_field_form_class_init(PipFieldFormClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  G_OBJECT_CLASS(klass)->finalize = pip_field_form_finalize;
  gtk_widget_class_install_action(widget_class, "entry.add", NULL, add_entry_action);
  gtk_widget_class_install_action(widget_class, "entry.duplicate", "u", entry_action);
  gtk_widget_class_install_action(widget_class, "entry.move-up", "u", entry_action);
  gtk_widget_class_install_action(widget_class, "entry.move-down", "u", entry_action);
  gtk_widget_class_install_action(widget_class, "entry.remove", "u", entry_action);
}

static void pip_field_form_init(PipFieldForm *self) {
  self->rows = g_ptr_array_new();
  self->entry_titles = g_ptr_array_new();
}

GtkWidget *pip_field_form_new(PipWorkspace *workspace, PipRoll *roll) {
  PipFieldForm *self = g_object_new(PIP_TYPE_FIELD_FORM, "orientation", GTK_ORIENTATION_VERTICAL,
                                    "spacing", 4, NULL);

  self->workspace = workspace;
  self->roll = roll;
  return GTK_WIDGET(self);
}

static GtkWidget *add_heading(PipFieldForm *self, const char *text) {
  GtkWidget *line = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
  GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", PIP_SHOWN_NAME(text), "xalign", 0.0F,
                                  "hexpand", TRUE, "ellipsize", PANGO_ELLIPSIZE_END, NULL);

  gtk_widget_add_css_class(line, "form-heading");
  gtk_widget_add_css_class(label, "heading");
  gtk_box_append(GTK_BOX(line), label);
  gtk_box_append(GTK_BOX(self), line);
  return label;
}

static void add_entry_heading(PipFieldForm *self, int entry) {
  GtkWidget *title = add_heading(self, "");
  g_autoptr(GMenu) menu = g_menu_new();
  g_autofree char *label =
      g_strdup_printf("%s %d", _(self->mechanic->list->entry_label), entry + 1);
  g_autofree char *name = g_strdup_printf(_("Menu of “%s”"), label);
  GtkWidget *button;

  if (self->n_entries < self->mechanic->list->max_entries)
    pip_menu_append_text(menu, _("Duplicate"), "entry.duplicate", entry);
  if (entry > 0)
    pip_menu_append_text(menu, _("Move Up"), "entry.move-up", entry);
  if (entry < self->n_entries - 1)
    pip_menu_append_text(menu, _("Move Down"), "entry.move-down", entry);
  if (self->n_entries > 1)
    pip_menu_append_text(menu, _("Remove"), "entry.remove", entry);
  button = g_object_new(GTK_TYPE_MENU_BUTTON, "icon-name", "view-more-symbolic", "has-frame", FALSE,
                        "menu-model", menu, "tooltip-text", PIP_SHOWN(name), NULL);
  pip_name_after_tooltips(button);
  gtk_box_append(GTK_BOX(gtk_widget_get_parent(title)), button);
  g_ptr_array_add(self->entry_titles, title);
}

static GtkWidget *add_text_button(PipFieldForm *self, const char *label) {
  GtkWidget *button = gtk_button_new_with_label(PIP_SHOWN_NAME(label));

  gtk_widget_add_css_class(button, "flat");
  gtk_widget_add_css_class(button, "form-link");
  gtk_widget_set_halign(button, GTK_ALIGN_START);
  gtk_box_append(GTK_BOX(self), button);
  return button;
}

static gboolean is_listed(PipSlot slot) {
  return slot.field != NULL && (slot.field->flags & PIP_FIELD_LISTED) != 0;
}

/* Adds the headings and the button that stand between two slots, either of which may be none. */
static void add_divider(PipFieldForm *self, PipSlot before, PipSlot after) {
  if (is_listed(before) && !is_listed(after)) {
    self->add_button = add_text_button(self, _(self->mechanic->list->add_label));
    gtk_actionable_set_action_name(GTK_ACTIONABLE(self->add_button), "entry.add");
    if (after.field != NULL && after.field->section == NULL)
      gtk_box_append(GTK_BOX(self), gtk_separator_new(GTK_ORIENTATION_HORIZONTAL));
  }
  if (is_listed(after) && (!is_listed(before) || before.entry != after.entry))
    add_entry_heading(self, after.entry);
  else if (after.field != NULL && after.field->section != NULL &&
           (before.field == NULL || g_strcmp0(before.field->section, after.field->section) != 0))
    add_heading(self, _(after.field->section));
}

static void build(PipFieldForm *self, const PipSettings *settings) {
  PipFieldPlace place = {self->workspace, self->roll, PIP_NO_SLOT};
  gboolean had_focus = pip_has_focus_within(GTK_WIDGET(self));
  gboolean has_rare = FALSE;

  pip_box_clear(GTK_BOX(self));
  g_ptr_array_set_size(self->rows, 0);
  g_ptr_array_set_size(self->entry_titles, 0);
  self->add_button = self->more_button = NULL;
  self->mechanic = pip_settings_get_mechanic(settings);
  self->n_entries = pip_settings_get_n_entries(settings);

  for (int i = 0; i < pip_settings_get_n_slots(settings); i++) {
    PipSlot slot = pip_settings_get_slot(settings, i);
    GtkWidget *row;

    add_divider(self, place.slot, slot);
    place.slot = slot;
    row = pip_field_row_new(&place);
    has_rare |= is_rare(PIP_FIELD_ROW(row));
    gtk_widget_set_visible(row, self->shows_rare || !is_rare(PIP_FIELD_ROW(row)));
    gtk_box_append(GTK_BOX(self), row);
    g_ptr_array_add(self->rows, row);
  }
  add_divider(self, place.slot, PIP_NO_SLOT);
  if (has_rare) {
    self->more_button = add_text_button(self, "");
    g_signal_connect_swapped(self->more_button, "clicked", G_CALLBACK(more_clicked_cb), self);
  }
  if (self->add_button != NULL) {
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "entry.add",
                                  self->n_entries < self->mechanic->list->max_entries);
    if (had_focus)
      gtk_widget_grab_focus(self->add_button);
  }
}

gboolean pip_field_form_refresh(PipFieldForm *self, const PipBindings *knobs,
                                const PipProblem *problem) {
  const PipSettings *settings = pip_roll_get_settings(self->roll);
  const char *more = self->shows_rare ? _("Fewer Options") : _("More Options");
  gboolean shows_fault = FALSE;

  if (self->mechanic != pip_settings_get_mechanic(settings) ||
      self->n_entries != pip_settings_get_n_entries(settings))
    build(self, settings);

  for (guint i = 0; i < self->rows->len; i++) {
    PipFieldRow *row = self->rows->pdata[i];
    PipSlot slot = pip_field_row_get_slot(row);

    /* A rare field that is set back stays, so that it does not vanish under the pointer. */
    if (!pip_settings_is_initial(settings, slot) && slot.field->type != PIP_FIELD_NAME)
      gtk_widget_set_visible(GTK_WIDGET(row), TRUE);
    if (gtk_widget_get_visible(GTK_WIDGET(row)))
      shows_fault |= pip_field_row_refresh(row, knobs, problem);
  }
  for (guint i = 0; i < self->entry_titles->len; i++) {
    g_autofree char *name = pip_settings_name_entry(settings, (int)i);

    pip_label_show(self->entry_titles->pdata[i], name);
  }
  if (self->more_button != NULL &&
      !g_str_equal(gtk_button_get_label(GTK_BUTTON(self->more_button)), PIP_SHOWN_NAME(more)))
    gtk_button_set_label(GTK_BUTTON(self->more_button), PIP_SHOWN_NAME(more));
  return shows_fault;
}
