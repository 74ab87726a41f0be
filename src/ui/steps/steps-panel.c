#include "ui/steps/steps-panel.h"

#include <glib/gi18n.h>

#include "study/edit-steps.h"
#include "study/edit.h"
#include "ui/editors/program-editor.h"
#include "ui/steps/step-list.h"
#include "ui/widgets/util.h"
#include "ui/widgets/wrap-box.h"

struct _PipStepsPanel {
  GtkBox parent_instance;
  PipWorkspace *workspace;
  PipRoll *roll;
  GtkBox *body;
  GtkWidget *roll_once; /* NULL for the shared dice */
  GtkToggleButton *as_text;
  PipStepList *list;
  PipProgramEditor *editor; /* made when it is first wanted */
};

G_DEFINE_FINAL_TYPE(PipStepsPanel, pip_steps_panel, GTK_TYPE_BOX)

static PipStudy *get_study(PipStepsPanel *self) {
  return pip_workspace_get_study(self->workspace);
}

static const PipLanguage *get_language(PipStepsPanel *self) {
  return self->roll != NULL ? &pip_language_steps : &pip_language_shared;
}

static void typed_cb(PipStepsPanel *self) {
  pip_study_set_steps(get_study(self), self->roll, pip_program_editor_get_text(self->editor));
}

static void add_knob_cb(PipStepsPanel *self, const char *name) {
  pip_workspace_check_added(self->workspace,
                            pip_study_accept_knob_offer(get_study(self), self->roll, name));
}

static void refresh_editor(PipStepsPanel *self, const PipBindings *knobs) {
  if (self->editor == NULL) {
    self->editor = PIP_PROGRAM_EDITOR(pip_program_editor_new(get_language(self)));
    g_signal_connect_swapped(self->editor, "notify::text", G_CALLBACK(typed_cb), self);
    g_signal_connect_swapped(self->editor, "add-knob", G_CALLBACK(add_knob_cb), self);
    gtk_box_append(self->body, GTK_WIDGET(self->editor));
  }
  PIP_UNHEARD (self->editor, self)
    pip_program_editor_set_text(self->editor, pip_study_get_steps(get_study(self), self->roll));
  if (self->roll != NULL)
    pip_program_editor_set_context(self->editor, knobs, pip_study_get_shared(get_study(self)));
}

gboolean pip_steps_panel_is_unfolded(PipStepsPanel *self) {
  return gtk_widget_get_visible(GTK_WIDGET(self->body));
}

void pip_steps_panel_refresh(PipStepsPanel *self, const PipBindings *knobs,
                             const PipRemark *error) {
  gboolean is_settled = pip_chart_updater_get_state(pip_workspace_get_updater(self->workspace)) ==
                        PIP_CHART_UPDATER_DONE;
  gboolean wants_text = gtk_toggle_button_get_active(self->as_text);

  if (!pip_steps_panel_is_unfolded(self))
    return;
  gboolean shows_list = !wants_text && pip_step_list_refresh(self->list);

  gtk_widget_set_visible(GTK_WIDGET(self->list), shows_list);
  if (self->roll_once != NULL)
    gtk_widget_set_visible(self->roll_once, shows_list);
  if (shows_list && is_settled)
    pip_step_list_show_error(self->list, error);
  if (!shows_list || self->editor != NULL)
    refresh_editor(self, knobs);
  if (self->editor != NULL && is_settled && self->roll != NULL)
    pip_program_editor_set_remarks(self->editor, error, NULL);
  if (self->editor != NULL)
    gtk_widget_set_visible(GTK_WIDGET(self->editor), !shows_list);
}

static void pip_steps_panel_class_init(PipStepsPanelClass *klass) {
}

static void pip_steps_panel_init(PipStepsPanel *self) {
  g_object_set(self, "orientation", GTK_ORIENTATION_VERTICAL, NULL);
  gtk_widget_add_css_class(GTK_WIDGET(self), "steps-panel");
  self->body = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 4));
  /* Translators: a button that shows the steps as text, in place of their sentences. */
  self->as_text = GTK_TOGGLE_BUTTON(gtk_toggle_button_new_with_label(_("Text")));
  g_object_set(self->as_text, "has-frame", FALSE, "valign", GTK_ALIGN_CENTER, "tooltip-text",
               _("Show as text, to type, copy or paste"), NULL);
}

static GtkWidget *make_header(PipStepsPanel *self, PipStepWatch *watch) {
  GtkWidget *header = g_object_new(PIP_TYPE_WRAP_BOX, NULL);
  GtkWidget *fold = pip_fold_new(_(get_language(self)->title), GTK_WIDGET(self->body));
  GtkWidget *buttons = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 2);

  if (watch != NULL) {
    self->roll_once = pip_step_watch_make_button(watch);
    gtk_box_append(GTK_BOX(buttons), self->roll_once);
  }
  gtk_box_append(GTK_BOX(buttons), GTK_WIDGET(self->as_text));
  g_object_bind_property(self->body, "visible", buttons, "visible", G_BINDING_SYNC_CREATE);
  g_signal_connect_object(fold, "notify::expanded", G_CALLBACK(pip_workspace_queue_refresh),
                          self->workspace, G_CONNECT_SWAPPED);
  g_signal_connect_object(self->as_text, "toggled", G_CALLBACK(pip_workspace_queue_refresh),
                          self->workspace, G_CONNECT_SWAPPED);
  gtk_widget_set_parent(fold, header);
  gtk_widget_set_parent(buttons, header);
  return header;
}

GtkWidget *pip_steps_panel_new(PipWorkspace *workspace, PipRoll *roll) {
  PipStepsPanel *self = g_object_new(PIP_TYPE_STEPS_PANEL, NULL);
  g_autoptr(PipStepWatch) watch = roll != NULL ? pip_step_watch_new(workspace, roll) : NULL;

  self->workspace = workspace;
  self->roll = roll;
  self->list = PIP_STEP_LIST(pip_step_list_new(workspace, roll, watch));
  gtk_widget_set_visible(GTK_WIDGET(self->body), roll != NULL);
  gtk_box_append(self->body, GTK_WIDGET(self->list));
  gtk_box_append(GTK_BOX(self), make_header(self, watch));
  gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->body));
  return GTK_WIDGET(self);
}
