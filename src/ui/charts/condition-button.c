#include "ui/charts/condition-button.h"

#include <glib/gi18n.h>

#include "ui/charts/condition-popover.h"
#include "ui/widgets/util.h"

#define MOST_CHARACTERS 28

const PipConditionRole pip_success_role = {"success", N_("Condition"), N_("Success if"),
                                           N_("Say exactly what counts as a success")};
const PipConditionRole pip_given_role = {
    /* Translators: opens the condition on which a chart rests, as in “damage, given a hit”. */
    "given", N_("Given"), N_("Given that"),
    N_("Count only some of the rolls, such as those that hit"), TRUE};

struct _PipConditionButton {
  AdwBin parent_instance;
  PipWorkspace *workspace;
  const PipConditionRole *role;
  GtkMenuButton *button;
  GtkLabel *label;
};

G_DEFINE_FINAL_TYPE(PipConditionButton, pip_condition_button, ADW_TYPE_BIN)

static void create_popover_cb(GtkMenuButton *button, gpointer data) {
  PipConditionButton *self = data;

  if (gtk_menu_button_get_popover(button) == NULL)
    gtk_menu_button_set_popover(button, pip_condition_popover_new(self->workspace, self->role));
}

static void refresh(PipConditionButton *self) {
  const PipConditionRole *role = self->role;
  g_autofree char *text = NULL;

  g_object_get(pip_workspace_get_chart(self->workspace), role->property, &text, NULL);
  gboolean is_set = !pip_criterion_is_blank(text);
  gboolean in_words = is_set && !role->is_brief;
  g_autoptr(PipCriterion) condition = is_set ? pip_criterion_parse(text, NULL) : NULL;
  g_autofree char *words = condition != NULL ? pip_criterion_describe(condition) : g_strdup(text);
  g_autofree char *sentence = g_strjoin(" ", _(role->title), words, NULL);

  pip_label_show(self->label, in_words ? sentence : _(role->empty_label));
  gtk_label_set_ellipsize(self->label, in_words ? PANGO_ELLIPSIZE_END : PANGO_ELLIPSIZE_NONE);
  gtk_menu_button_set_has_frame(self->button, is_set);
  pip_set_accessible_name(GTK_WIDGET(self->button), is_set ? sentence : _(role->empty_label));
  pip_set_tooltip(GTK_WIDGET(self->button), is_set ? sentence : _(role->hint));
}

static void pip_condition_button_class_init(PipConditionButtonClass *klass) {
}

static void pip_condition_button_init(PipConditionButton *self) {
  self->label =
      g_object_new(GTK_TYPE_LABEL, "max-width-chars", MOST_CHARACTERS, "margin-start", 5, NULL);
  self->button =
      g_object_new(GTK_TYPE_MENU_BUTTON, "child", self->label, "always-show-arrow", TRUE, NULL);
  gtk_menu_button_set_create_popup_func(self->button, create_popover_cb, self, NULL);
  adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(self->button));
}

GtkWidget *pip_condition_button_new(PipWorkspace *workspace, const PipConditionRole *role) {
  PipConditionButton *self = g_object_new(PIP_TYPE_CONDITION_BUTTON, NULL);

  self->workspace = pip_workspace_attach(workspace, self, G_CALLBACK(refresh));
  self->role = role;
  refresh(self);
  return GTK_WIDGET(self);
}
