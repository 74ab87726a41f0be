#include "ui/sidebar/shared-card.h"

#include "steps/steps.h"
#include "ui/steps/steps-panel.h"
#include "ui/widgets/util.h"

struct _PipSharedCard {
  GtkBox parent_instance;
  PipWorkspace *workspace;
  PipStepsPanel *panel;
  GtkLabel *problem;
};

G_DEFINE_FINAL_TYPE(PipSharedCard, pip_shared_card, GTK_TYPE_BOX)

static void refresh(PipSharedCard *self) {
  const char *text = pip_study_get_shared(pip_workspace_get_study(self->workspace));
  gboolean unfolded = pip_steps_panel_is_unfolded(self->panel);
  g_autoptr(GError) error = NULL;
  g_autoptr(PipSteps) steps = unfolded ? NULL : pip_steps_parse_shared(text, &error);

  pip_steps_panel_refresh(self->panel, NULL, NULL);
  pip_label_show(self->problem, error != NULL ? error->message : NULL);
  gtk_widget_set_visible(GTK_WIDGET(self),
                         unfolded || *text != '\0' || pip_workspace_has_steps(self->workspace));
}

static void pip_shared_card_class_init(PipSharedCardClass *klass) {
}

static void pip_shared_card_init(PipSharedCard *self) {
  self->problem =
      g_object_new(GTK_TYPE_LABEL, "xalign", 0.0F, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                   "css-classes", (const char *[]){"caption", "error", NULL}, NULL);
  g_object_set(self, "orientation", GTK_ORIENTATION_VERTICAL, "css-classes",
               (const char *[]){"card", "roll-card", "shared-card", NULL}, NULL);
  gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->problem));
}

GtkWidget *pip_shared_card_new(PipWorkspace *workspace) {
  PipSharedCard *self = g_object_new(PIP_TYPE_SHARED_CARD, NULL);

  self->workspace = pip_workspace_attach(workspace, self, G_CALLBACK(refresh));
  self->panel = PIP_STEPS_PANEL(pip_steps_panel_new(workspace, NULL));
  gtk_box_prepend(GTK_BOX(self), GTK_WIDGET(self->panel));
  refresh(self);
  return GTK_WIDGET(self);
}
