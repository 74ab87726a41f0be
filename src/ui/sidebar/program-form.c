#include "ui/sidebar/program-form.h"

#include "study/edit.h"
#include "ui/editors/program-editor.h"
#include "ui/sidebar/field-form.h"
#include "ui/steps/steps-panel.h"
#include "ui/widgets/util.h"

struct _PipProgramForm {
  GtkBox parent_instance;
  PipWorkspace *workspace;
  PipRoll *roll;
  PipFieldForm *fields;
  PipProgramEditor *editor; /* of a script */
  PipStepsPanel *steps;
};

G_DEFINE_FINAL_TYPE(PipProgramForm, pip_program_form, GTK_TYPE_BOX)

static void typed_cb(PipProgramForm *self) {
  if (pip_roll_get_kind(self->roll)->language != NULL)
    pip_roll_set_program(self->roll, pip_program_editor_get_text(self->editor));
}

static void add_knob_cb(PipProgramForm *self, const char *name) {
  pip_workspace_check_added(
      self->workspace,
      pip_study_accept_knob_offer(pip_workspace_get_study(self->workspace), self->roll, name));
}

static void pip_program_form_class_init(PipProgramFormClass *klass) {
}

static void pip_program_form_init(PipProgramForm *self) {
  g_object_set(self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 4, NULL);
}

GtkWidget *pip_program_form_new(PipWorkspace *workspace, PipRoll *roll) {
  PipProgramForm *self = g_object_new(PIP_TYPE_PROGRAM_FORM, NULL);
  const PipLanguage *language = pip_language_find(pip_roll_get_kind(roll)->language);

  self->workspace = workspace;
  self->roll = roll;
  self->fields = PIP_FIELD_FORM(pip_field_form_new(workspace, roll));
  gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->fields));
  if (language == &pip_language_steps) {
    self->steps = PIP_STEPS_PANEL(pip_steps_panel_new(workspace, roll));
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->steps));
    return GTK_WIDGET(self);
  }
  self->editor = PIP_PROGRAM_EDITOR(pip_program_editor_new(language));
  g_signal_connect_swapped(self->editor, "notify::text", G_CALLBACK(typed_cb), self);
  g_signal_connect_swapped(self->editor, "add-knob", G_CALLBACK(add_knob_cb), self);
  gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->editor));
  return GTK_WIDGET(self);
}

gboolean pip_program_form_shows_text(PipProgramForm *self) {
  return self->steps == NULL || pip_steps_panel_is_unfolded(self->steps);
}

gboolean pip_program_form_refresh(PipProgramForm *self, const PipBindings *knobs,
                                  const PipProblem *problem, const GPtrArray *warnings) {
  const PipSettings *settings = pip_roll_get_settings(self->roll);
  gboolean in_field = pip_field_form_refresh(self->fields, knobs, problem);
  g_autoptr(PipRemark) error = problem != NULL && !in_field ? pip_problem_to_remark(problem) : NULL;

  gtk_widget_set_visible(GTK_WIDGET(self->fields),
                         gtk_widget_get_first_child(GTK_WIDGET(self->fields)) != NULL);
  if (self->steps != NULL) {
    pip_steps_panel_refresh(self->steps, knobs, error);
    return in_field || pip_program_form_shows_text(self);
  }
  PIP_UNHEARD (self->editor, self)
    pip_program_editor_set_text(self->editor, pip_settings_get_program(settings));
  pip_program_editor_set_context(self->editor, knobs,
                                 pip_study_get_shared(pip_workspace_get_study(self->workspace)));
  if (pip_chart_updater_get_state(pip_workspace_get_updater(self->workspace)) ==
      PIP_CHART_UPDATER_DONE)
    pip_program_editor_set_remarks(self->editor, error, warnings);
  return in_field || pip_program_form_shows_text(self);
}
