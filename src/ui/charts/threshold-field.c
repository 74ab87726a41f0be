#include "ui/charts/threshold-field.h"

#include <glib/gi18n.h>

#include "study/chart-query.h"
#include "study/edit.h"
#include "ui/charts/condition-button.h"
#include "ui/sidebar/knob-words.h"
#include "ui/sidebar/roster-menu.h"
#include "ui/widgets/prompt.h"
#include "ui/widgets/shown-text.h"
#include "ui/widgets/stepper.h"
#include "ui/widgets/util.h"

#define SUGGESTED_VALUES 5

struct _PipThresholdField {
  GtkBox parent_instance;
  PipWorkspace *workspace;
  GtkBox *plain; /* the threshold, which a condition for success replaces */
  GtkLabel *title;
  PipStepper *stepper;
  PipSpread asked_spread;
};

G_DEFINE_FINAL_TYPE(PipThresholdField, pip_threshold_field, GTK_TYPE_BOX)

static void set_text(PipThresholdField *self, const char *text) {
  g_object_set(pip_workspace_get_chart(self->workspace), "threshold", text, NULL);
}

static PipNumber *read_threshold(PipThresholdField *self) {
  return pip_number_new(pip_chart_get_spec(pip_workspace_get_chart(self->workspace))->threshold);
}

static PipKnob *find_knob(PipThresholdField *self) {
  g_autoptr(PipNumber) number = read_threshold(self);
  const char *name = pip_number_get_knob(number);

  return name != NULL ? pip_study_find_knob(pip_workspace_get_study(self->workspace), name) : NULL;
}

static gboolean evaluate(PipThresholdField *self, gint64 *value) {
  g_autoptr(PipNumber) number = read_threshold(self);
  g_autoptr(PipBindings) knobs = pip_chart_make_bindings(pip_workspace_get_chart(self->workspace));

  return pip_number_evaluate(number, knobs, value, NULL);
}

static gint64 get_value(PipThresholdField *self) {
  gint64 value;

  return evaluate(self, &value) ? value : 1;
}

static gboolean values_given_cb(gpointer data, const char *text, gboolean option, GError **error) {
  PipThresholdField *self = data;
  PipStudy *study = pip_workspace_get_study(self->workspace);
  PipKnob *knob = find_knob(self);
  gboolean done;

  pip_study_begin_edit(study);
  if (knob != NULL) {
    done = pip_knob_set_values(knob, text, error);
  } else {
    g_auto(PipSubject) subject = pip_chart_find_subject(pip_workspace_get_chart(self->workspace));

    knob = pip_study_add_knob(study, pip_study_find_knob(study, "needed") ? NULL : "needed", text,
                              error);
    done = knob != NULL;
    if (done)
      g_object_set(knob, "label", subject.words.needed, "value", get_value(self), NULL);
  }
  if (done) {
    set_text(self, pip_knob_get_name(knob));
    pip_chart_spread_knob(pip_workspace_get_chart(self->workspace), knob, self->asked_spread);
  }
  pip_study_end_edit(study);
  return done;
}

static void vary_action(GtkWidget *widget, const char *name, GVariant *spread) {
  PipThresholdField *self = PIP_THRESHOLD_FIELD(widget);
  PipKnob *knob = find_knob(self);
  long long first = MIN(get_value(self), G_MAXINT64 - SUGGESTED_VALUES);
  g_autofree char *values = g_strdup_printf("%lld..%lld", first, first + SUGGESTED_VALUES - 1);

  self->asked_spread = g_variant_get_uint32(spread);
  pip_prompt_ask(widget,
                 &(PipQuestion){.title = pip_spread_get_label(self->asked_spread),
                                .text = knob != NULL ? pip_knob_get_values_text(knob) : values,
                                .hint = _("A range such as 1..5, or a list such as 4, 6, 8."),
                                .verb = _("Vary"),
                                .accept = values_given_cb,
                                .data = self});
}

static void use_knob_action(GtkWidget *widget, const char *name, GVariant *index) {
  PipThresholdField *self = PIP_THRESHOLD_FIELD(widget);
  PipStudy *study = pip_workspace_get_study(self->workspace);

  if (g_variant_get_uint32(index) < pip_study_get_n_knobs(study))
    set_text(self, pip_knob_get_name(pip_study_get_knob(study, g_variant_get_uint32(index))));
}

static void use_column_action(GtkWidget *widget, const char *name, GVariant *parameter) {
  PipThresholdField *self = PIP_THRESHOLD_FIELD(widget);
  const char *column =
      pip_roster_menu_get_column(pip_workspace_get_study(self->workspace), parameter);

  if (column != NULL)
    set_text(self, column);
}

static void stop_action(GtkWidget *widget, const char *name, GVariant *parameter) {
  PipThresholdField *self = PIP_THRESHOLD_FIELD(widget);
  g_autofree char *text = g_strdup_printf("%lld", (long long)get_value(self));

  set_text(self, text);
}

static void create_menu_cb(GtkMenuButton *button, gpointer data) {
  PipThresholdField *self = data;
  PipStudy *study = pip_workspace_get_study(self->workspace);
  g_autoptr(GMenu) menu = g_menu_new();
  g_autoptr(GMenu) knobs = pip_knob_menu_new(study, "threshold.use-knob");

  for (PipSpread spread = PIP_SPREAD_X; spread <= PIP_SPREAD_NONE; spread++)
    pip_menu_append_text(menu, pip_spread_get_label(spread), "threshold.vary", spread);
  if (g_menu_model_get_n_items(G_MENU_MODEL(knobs)) > 0)
    g_menu_append_submenu(menu, _("Use Knob"), G_MENU_MODEL(knobs));
  pip_roster_menu_list_columns(menu, study, "threshold.use-column");
  if (find_knob(self) != NULL)
    g_menu_append(menu, _("Stop Varying"), "threshold.stop");
  gtk_menu_button_set_menu_model(button, G_MENU_MODEL(menu));
}

static void refresh(PipThresholdField *self) {
  PipChart *chart = pip_workspace_get_chart(self->workspace);
  g_auto(PipSubject) subject = pip_chart_find_subject(chart);
  const char *title = PIP_SHOWN_NAME(subject.words.needed);
  gint64 value;

  if (!g_str_equal(gtk_label_get_text(self->title), title)) {
    gtk_label_set_text(self->title, title);
    pip_stepper_set_name(self->stepper, title);
  }
  pip_stepper_set_invalid(self->stepper, !evaluate(self, &value));
  gtk_widget_set_visible(GTK_WIDGET(self->plain),
                         pip_criterion_is_blank(pip_chart_get_spec(chart)->success));
}

static void pip_threshold_field_class_init(PipThresholdFieldClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  gtk_widget_class_install_action(widget_class, "threshold.vary", "u", vary_action);
  gtk_widget_class_install_action(widget_class, "threshold.use-knob", "u", use_knob_action);
  gtk_widget_class_install_action(widget_class, "threshold.use-column", "u", use_column_action);
  gtk_widget_class_install_action(widget_class, "threshold.stop", NULL, stop_action);
}

static void pip_threshold_field_init(PipThresholdField *self) {
  GtkWidget *button =
      g_object_new(GTK_TYPE_MENU_BUTTON, "icon-name", "view-more-horizontal-symbolic", "has-frame",
                   FALSE, "tooltip-text", _("Vary What Is Needed"), NULL);

  self->title = g_object_new(GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
  self->stepper = PIP_STEPPER(pip_stepper_new("", G_MININT64, G_MAXINT64));
  g_signal_connect_swapped(self->stepper, "edited", G_CALLBACK(set_text), self);
  gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(button), create_menu_cb, self, NULL);
  pip_name_after_tooltips(button);
  self->plain = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6));
  gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->plain));
  gtk_box_append(self->plain, GTK_WIDGET(self->title));
  gtk_box_append(self->plain, GTK_WIDGET(self->stepper));
  gtk_box_append(self->plain, button);
}

GtkWidget *pip_threshold_field_new(PipWorkspace *workspace) {
  PipThresholdField *self = g_object_new(PIP_TYPE_THRESHOLD_FIELD, NULL);

  self->workspace = pip_workspace_attach(workspace, self, G_CALLBACK(refresh));
  gtk_box_append(GTK_BOX(self), pip_condition_button_new(workspace, &pip_success_role));
  g_binding_group_bind(pip_workspace_get_bindings(workspace), "threshold", self->stepper, "text",
                       G_BINDING_DEFAULT);
  refresh(self);
  return GTK_WIDGET(self);
}
