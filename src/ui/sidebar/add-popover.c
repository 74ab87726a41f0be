#include "ui/sidebar/add-popover.h"

#include <glib/gi18n.h>

#include "evaluate/pasted.h"
#include "study/edit.h"
#include "ui/editors/formula-entry.h"
#include "ui/sidebar/shelf-list.h"
#include "ui/widgets/captioned-label.h"
#include "ui/widgets/util.h"

struct _PipAddPopover {
  GtkPopover parent_instance;
  PipWorkspace *workspace;
  PipFormulaEntry *formula;
  GtkBox *mechanics;
  PipShelfList *shelf;
};

G_DEFINE_FINAL_TYPE(PipAddPopover, pip_add_popover, GTK_TYPE_POPOVER)

static guint sample_chosen_signal;

static void close_cb(PipAddPopover *self) {
  gtk_popover_popdown(GTK_POPOVER(self));
}

/* The knob may be NULL. */
static void add_typed(PipAddPopover *self, const PipSettings *settings, const char *knob) {
  PipStudy *study = pip_workspace_get_study(self->workspace);

  pip_study_begin_edit(study);
  PipRoll *roll = pip_study_add_roll_to(study, pip_workspace_get_chart(self->workspace), settings);
  if (roll != NULL && knob != NULL)
    pip_study_accept_knob_offer(study, roll, knob);
  pip_study_end_edit(study);

  close_cb(self);
  if (!pip_workspace_check_added(self->workspace, roll))
    return;
  pip_workspace_show_roll(self->workspace, roll);
}

static void add_knob_cb(PipAddPopover *self, const char *knob) {
  g_autoptr(PipSettings) settings =
      pip_settings_new_formula(pip_formula_entry_get_text(self->formula));

  add_typed(self, settings, knob);
}

/* The box has the focus, so people type the names of games into it too. */
static gboolean holds_words(PipAddPopover *self) {
  const char *text = pip_formula_entry_get_text(self->formula);
  g_autoptr(PipFormula) formula = pip_formula_read(text, NULL);

  return strpbrk(text, G_CSET_DIGITS "()+\n") == NULL &&
         (formula == NULL || !pip_formula_has_dice(formula));
}

static void formula_changed_cb(PipAddPopover *self) {
  pip_shelf_list_search(self->shelf,
                        holds_words(self) ? pip_formula_entry_get_text(self->formula) : "");
}

/* The box already says what is wrong with a faulty formula. */
static void formula_activated_cb(PipAddPopover *self) {
  g_autoptr(PipFormula) formula = pip_formula_read(pip_formula_entry_get_text(self->formula), NULL);

  if (holds_words(self) && pip_shelf_list_focus_first(self->shelf))
    return;
  if (formula != NULL)
    add_knob_cb(self, NULL);
  else
    gtk_widget_error_bell(GTK_WIDGET(self));
}

static void make_program_cb(PipAddPopover *self, const char *mechanic, const char *program) {
  g_autoptr(PipSettings) settings = pip_settings_new_program(pip_mechanic_find(mechanic), program);

  add_typed(self, settings, NULL);
}

static void mechanic_clicked_cb(PipAddPopover *self) {
  g_signal_emit(self, sample_chosen_signal, 0);
  close_cb(self);
}

static void offer_mechanic(PipAddPopover *self, const PipMechanic *mechanic) {
  const char *label = _(mechanic->label);
  const char *hint = _(mechanic->hint);
  GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", pip_captioned_label_new(label, hint),
                                   "has-frame", mechanic == &pip_mechanic_steps, NULL);

  gtk_actionable_set_action_target(GTK_ACTIONABLE(button), "s", mechanic->key);
  gtk_actionable_set_action_name(GTK_ACTIONABLE(button), "win.add-roll");
  gtk_accessible_update_property(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_PROPERTY_LABEL, label,
                                 GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, hint, -1);
  g_signal_connect_swapped(button, "clicked", G_CALLBACK(mechanic_clicked_cb), self);
  gtk_box_append(self->mechanics, button);
}

static void pip_add_popover_show(GtkWidget *widget) {
  PipAddPopover *self = PIP_ADD_POPOVER(widget);
  g_autoptr(PipBindings) knobs = pip_study_make_bindings(pip_workspace_get_study(self->workspace));

  pip_formula_entry_set_text(self->formula, "");
  pip_formula_entry_set_knobs(self->formula, knobs);
  GTK_WIDGET_CLASS(pip_add_popover_parent_class)->show(widget);
  gtk_widget_grab_focus(GTK_WIDGET(self->formula));
}

static void pip_add_popover_class_init(PipAddPopoverClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  widget_class->show = pip_add_popover_show;
  sample_chosen_signal = g_signal_new("sample-chosen", G_TYPE_FROM_CLASS(klass), G_SIGNAL_RUN_LAST,
                                      0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_type_ensure(PIP_TYPE_FORMULA_ENTRY);
  g_type_ensure(PIP_TYPE_SHELF_LIST);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              PIP_UI_RESOURCE("sidebar/add-popover.ui"));
  gtk_widget_class_bind_template_child(widget_class, PipAddPopover, formula);
  gtk_widget_class_bind_template_child(widget_class, PipAddPopover, mechanics);
  gtk_widget_class_bind_template_child(widget_class, PipAddPopover, shelf);
  gtk_widget_class_bind_template_callback(widget_class, formula_changed_cb);
  gtk_widget_class_bind_template_callback(widget_class, formula_activated_cb);
  gtk_widget_class_bind_template_callback(widget_class, add_knob_cb);
  gtk_widget_class_bind_template_callback(widget_class, make_program_cb);
  gtk_widget_class_bind_template_callback(widget_class, close_cb);
}

static void pip_add_popover_init(PipAddPopover *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  pip_formula_entry_hide_reference(self->formula);
  offer_mechanic(self, &pip_mechanic_steps);
  for (const PipMechanic *const *mechanic = pip_mechanic_get_all(); *mechanic != NULL; mechanic++)
    offer_mechanic(self, *mechanic);
  for (const PipMechanic *const *program = pip_mechanic_get_programs(); *program != NULL; program++)
    if (*program != &pip_mechanic_steps)
      offer_mechanic(self, *program);
}

GtkWidget *pip_add_popover_new(PipWorkspace *workspace) {
  PipAddPopover *self = g_object_new(PIP_TYPE_ADD_POPOVER, NULL);

  self->workspace = pip_workspace_attach(workspace, self, NULL);
  pip_shelf_list_attach(self->shelf, workspace);
  return GTK_WIDGET(self);
}
