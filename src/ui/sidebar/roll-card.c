#include "ui/sidebar/roll-card.h"

#include <glib/gi18n.h>

#include "mechanics/compute.h"
#include "study/convert.h"
#include "study/edit.h"
#include "ui/dialogs/shelf-dialogs.h"
#include "ui/sidebar/field-form.h"
#include "ui/sidebar/program-form.h"
#include "ui/widgets/chooser.h"
#include "ui/widgets/form-row.h"
#include "ui/widgets/prompt.h"
#include "ui/widgets/shown-text.h"
#include "ui/widgets/swatch.h"
#include "ui/widgets/util.h"

struct _PipRollCard {
  GtkBox parent_instance;
  PipWorkspace *workspace;
  PipRoll *roll;

  GtkWidget *header;
  GtkWidget *expander;
  GtkImage *arrow;
  PipSwatch *swatch;
  GtkLabel *name;
  GtkWidget *show_button;
  GtkMenuButton *menu_button;
  GtkLabel *reading;
  GtkLabel *problem;
  GtkBox *body;
  GMenuModel *menu;

  /* The body holds the first two or the third, from when it is first unfolded. */
  PipChooser *mechanic;
  PipFieldForm *form;
  PipProgramForm *program;
  const PipRollKind *kind; /* that the body is for */
};

G_DEFINE_FINAL_TYPE(PipRollCard, pip_roll_card, GTK_TYPE_BOX)

static PipStudy *get_study(PipRollCard *self) {
  return pip_workspace_get_study(self->workspace);
}

static const char *get_program(PipRollCard *self) {
  return pip_settings_get_program(pip_roll_get_settings(self->roll));
}

static void expander_clicked_cb(PipRollCard *self) {
  pip_roll_card_set_unfolded(self, !gtk_widget_get_visible(GTK_WIDGET(self->body)));
}

static void focus_entered_cb(PipRollCard *self) {
  pip_workspace_set_roll(self->workspace, self->roll);
}

/* A menu's widgets are slow to make, and most are never opened. */
static void create_menu_cb(GtkMenuButton *button, gpointer data) {
  gtk_menu_button_set_menu_model(button, PIP_ROLL_CARD(data)->menu);
}

static void convert_to_formula(PipRollCard *self) {
  g_autofree char *notice = NULL;
  g_autoptr(GError) error = NULL;

  if (!pip_study_convert_to_formula(get_study(self), self->roll, &notice, &error))
    pip_workspace_tell(self->workspace, error->message);
  else if (notice != NULL)
    pip_workspace_tell_undoable(self->workspace, notice);
  pip_roll_card_set_unfolded(self, TRUE);
}

static void mechanic_chosen_cb(PipRollCard *self, guint index) {
  const PipMechanic *mechanic = pip_mechanic_get_all()[index];
  g_autoptr(PipBindings) knobs = pip_study_make_bindings(get_study(self));
  g_auto(GStrv) fixed = NULL;
  g_autofree char *text = NULL;

  /* Converting says which knobs it had to fix; a faulty roll can only start afresh. */
  if (mechanic == &pip_mechanic_formula)
    text = pip_settings_convert(pip_roll_get_settings(self->roll), knobs, &fixed, NULL);
  if (text != NULL)
    convert_to_formula(self);
  else
    pip_study_set_mechanic(get_study(self), pip_workspace_get_chart(self->workspace), self->roll,
                           mechanic);
}

static void rename_action(GtkWidget *widget, const char *name, GVariant *parameter) {
  PipRollCard *self = PIP_ROLL_CARD(widget);

  pip_prompt_rename(self->header, _("Name of the Roll"), self->roll);
}

static void duplicate_action(GtkWidget *widget, const char *name, GVariant *parameter) {
  PipRollCard *self = PIP_ROLL_CARD(widget);
  PipRoll *copy = pip_study_duplicate_roll(get_study(self),
                                           pip_workspace_get_chart(self->workspace), self->roll);

  if (pip_workspace_check_added(self->workspace, copy))
    pip_workspace_show_roll(self->workspace, copy);
}

static void toggle_hidden_action(GtkWidget *widget, const char *name, GVariant *parameter) {
  g_object_set(PIP_ROLL_CARD(widget)->roll, "hidden", g_str_equal(name, "roll.hide"), NULL);
}

static void toggle_included_action(GtkWidget *widget, const char *name, GVariant *parameter) {
  PipRollCard *self = PIP_ROLL_CARD(widget);

  pip_chart_set_includes_roll(pip_workspace_get_chart(self->workspace), self->roll,
                              g_str_equal(name, "roll.include"));
}

static void move_action(GtkWidget *widget, const char *name, GVariant *parameter) {
  PipRollCard *self = PIP_ROLL_CARD(widget);

  pip_workspace_move(self->workspace, self->roll, g_str_equal(name, "roll.move-up") ? -1 : 1);
  pip_scroll_into_view(self->header);
}

static void convert_action(GtkWidget *widget, const char *name, GVariant *parameter) {
  convert_to_formula(PIP_ROLL_CARD(widget));
}

static void convert_to_steps_action(GtkWidget *widget, const char *name, GVariant *parameter) {
  PipRollCard *self = PIP_ROLL_CARD(widget);
  g_autoptr(GError) error = NULL;

  /* The action is disabled only with the next refresh. */
  if (get_program(self) == NULL && !pip_study_convert_to_steps(get_study(self), self->roll, &error))
    pip_workspace_tell(self->workspace, error->message);
  pip_roll_card_set_unfolded(self, TRUE);
}

static void find_settings_action(GtkWidget *widget, const char *name, GVariant *parameter) {
  focus_entered_cb(PIP_ROLL_CARD(widget));
  gtk_widget_activate_action(widget, "win.find-settings", NULL);
}

static void shelve_action(GtkWidget *widget, const char *name, GVariant *parameter) {
  PipRollCard *self = PIP_ROLL_CARD(widget);

  pip_shelf_ask_to_save(GTK_WINDOW(gtk_widget_get_root(widget)), self->workspace, self->roll);
}

static void remove_action(GtkWidget *widget, const char *name, GVariant *parameter) {
  PipRollCard *self = PIP_ROLL_CARD(widget);

  pip_workspace_remove(self->workspace, self->roll);
}

static void pip_roll_card_finalize(GObject *object) {
  PipRollCard *self = PIP_ROLL_CARD(object);

  g_object_unref(self->roll);
  g_object_unref(self->workspace);
  G_OBJECT_CLASS(pip_roll_card_parent_class)->finalize(object);
}

static void pip_roll_card_class_init(PipRollCardClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  G_OBJECT_CLASS(klass)->finalize = pip_roll_card_finalize;
  g_type_ensure(PIP_TYPE_SWATCH);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              PIP_UI_RESOURCE("sidebar/roll-card.ui"));
  gtk_widget_class_bind_template_child(widget_class, PipRollCard, header);
  gtk_widget_class_bind_template_child(widget_class, PipRollCard, expander);
  gtk_widget_class_bind_template_child(widget_class, PipRollCard, arrow);
  gtk_widget_class_bind_template_child(widget_class, PipRollCard, swatch);
  gtk_widget_class_bind_template_child(widget_class, PipRollCard, name);
  gtk_widget_class_bind_template_child(widget_class, PipRollCard, show_button);
  gtk_widget_class_bind_template_child(widget_class, PipRollCard, menu_button);
  gtk_widget_class_bind_template_child(widget_class, PipRollCard, reading);
  gtk_widget_class_bind_template_child(widget_class, PipRollCard, problem);
  gtk_widget_class_bind_template_child(widget_class, PipRollCard, body);
  gtk_widget_class_bind_template_child(widget_class, PipRollCard, menu);
  gtk_widget_class_bind_template_callback(widget_class, expander_clicked_cb);
  gtk_widget_class_bind_template_callback(widget_class, focus_entered_cb);

  gtk_widget_class_install_action(widget_class, "roll.rename", NULL, rename_action);
  gtk_widget_class_install_action(widget_class, "roll.duplicate", NULL, duplicate_action);
  gtk_widget_class_install_action(widget_class, "roll.hide", NULL, toggle_hidden_action);
  gtk_widget_class_install_action(widget_class, "roll.show", NULL, toggle_hidden_action);
  gtk_widget_class_install_action(widget_class, "roll.include", NULL, toggle_included_action);
  gtk_widget_class_install_action(widget_class, "roll.leave-out", NULL, toggle_included_action);
  gtk_widget_class_install_action(widget_class, "roll.move-up", NULL, move_action);
  gtk_widget_class_install_action(widget_class, "roll.move-down", NULL, move_action);
  gtk_widget_class_install_action(widget_class, "roll.convert", NULL, convert_action);
  gtk_widget_class_install_action(widget_class, "roll.convert-to-steps", NULL,
                                  convert_to_steps_action);
  gtk_widget_class_install_action(widget_class, "roll.find-settings", NULL, find_settings_action);
  gtk_widget_class_install_action(widget_class, "roll.shelve", NULL, shelve_action);
  gtk_widget_class_install_action(widget_class, "roll.remove", NULL, remove_action);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_F2, 0, "roll.rename", NULL);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_d, GDK_CONTROL_MASK, "roll.duplicate",
                                      NULL);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Up, GDK_ALT_MASK, "roll.move-up", NULL);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Down, GDK_ALT_MASK, "roll.move-down",
                                      NULL);
}

static void pip_roll_card_init(PipRollCard *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  pip_name_after_tooltips(GTK_WIDGET(self));
  gtk_menu_button_set_create_popup_func(self->menu_button, create_menu_cb, self, NULL);
  gtk_accessible_update_state(GTK_ACCESSIBLE(self->expander), GTK_ACCESSIBLE_STATE_EXPANDED, FALSE,
                              -1);
}

static void renamed_cb(PipRollCard *self) {
  const char *name = PIP_SHOWN_NAME(pip_roll_get_display_name(self->roll));

  gtk_label_set_text(self->name, name);
  pip_set_accessible_name(self->expander, name);
  pip_set_accessible_name(GTK_WIDGET(self), name);
}

GtkWidget *pip_roll_card_new(PipWorkspace *workspace, PipRoll *roll) {
  PipRollCard *self = g_object_new(PIP_TYPE_ROLL_CARD, NULL);

  self->workspace = g_object_ref(workspace);
  self->roll = g_object_ref(roll);
  g_object_bind_property(roll, "hidden", self->show_button, "visible", G_BINDING_SYNC_CREATE);
  g_signal_connect_object(roll, "notify::display-name", G_CALLBACK(renamed_cb), self,
                          G_CONNECT_SWAPPED);
  renamed_cb(self);
  return GTK_WIDGET(self);
}

void pip_roll_card_set_unfolded(PipRollCard *self, gboolean unfolded) {
  gtk_widget_set_visible(GTK_WIDGET(self->body), unfolded);
  gtk_image_set_from_icon_name(self->arrow, unfolded ? "pan-down-symbolic" : "pan-end-symbolic");
  gtk_accessible_update_state(GTK_ACCESSIBLE(self->expander), GTK_ACCESSIBLE_STATE_EXPANDED,
                              unfolded, -1);
  pip_workspace_queue_refresh(self->workspace);
}

/* Returns the roll's error, or NULL. Its warnings, as PipRemark, are added to the array. */
static const PipProblem *find_problems(PipRollCard *self, GPtrArray *warnings) {
  PipChartResult *result = pip_chart_updater_get_result(pip_workspace_get_updater(self->workspace));
  const GPtrArray *problems = result != NULL ? pip_chart_result_get_problems(result) : NULL;
  const PipProblem *error = NULL;

  for (guint i = 0; problems != NULL && i < problems->len; i++) {
    const PipProblem *problem = problems->pdata[i];

    if (problem->roll == pip_part_get_id(self->roll) && problem->is_warning)
      g_ptr_array_add(warnings, problem->remark);
    else if (problem->roll == pip_part_get_id(self->roll))
      error = problem;
  }
  return error;
}

static void build_body(PipRollCard *self) {
  pip_box_clear(self->body);
  self->form = NULL;
  self->program = NULL;
  self->kind = pip_roll_get_kind(self->roll);
  if (get_program(self) != NULL) {
    self->program = PIP_PROGRAM_FORM(pip_program_form_new(self->workspace, self->roll));
    gtk_box_append(self->body, GTK_WIDGET(self->program));
    return;
  }
  self->mechanic = PIP_CHOOSER(pip_chooser_new());
  g_signal_connect_swapped(self->mechanic, "chosen", G_CALLBACK(mechanic_chosen_cb), self);
  gtk_box_append(self->body, pip_form_row_new(_("Mechanic"), GTK_WIDGET(self->mechanic)));
  gtk_widget_add_css_class(gtk_widget_get_last_child(GTK_WIDGET(self->body)), "without-menu");
  self->form = PIP_FIELD_FORM(pip_field_form_new(self->workspace, self->roll));
  gtk_box_append(self->body, GTK_WIDGET(self->form));
}

static void refresh_mechanic(PipRollCard *self) {
  const PipMechanic *const *all = pip_mechanic_get_all();
  guint selected = 0;

  for (guint i = 0; all[i] != NULL; i++) {
    pip_chooser_add(self->mechanic, _(all[i]->label), NULL);
    if (all[i] == pip_settings_get_mechanic(pip_roll_get_settings(self->roll)))
      selected = i;
  }
  pip_chooser_commit(self->mechanic, selected);
}

/* Returns whether the body shows the problem. */
static gboolean refresh_body(PipRollCard *self, const PipBindings *knobs, const PipProblem *problem,
                             const GPtrArray *warnings) {
  if (self->kind != pip_roll_get_kind(self->roll))
    build_body(self);
  if (self->program != NULL)
    return pip_program_form_refresh(self->program, knobs, problem, warnings);
  refresh_mechanic(self);
  return pip_field_form_refresh(self->form, knobs, problem);
}

static gboolean has_fields(PipRollCard *self) {
  return get_program(self) == NULL &&
         pip_settings_get_mechanic(pip_roll_get_settings(self->roll)) != &pip_mechanic_formula;
}

static void refresh_header(PipRollCard *self) {
  GtkWidget *widget = GTK_WIDGET(self);
  gboolean hidden = pip_roll_get_hidden(self->roll);
  PipChart *chart = pip_workspace_get_chart(self->workspace);
  guint index = pip_study_get_index(get_study(self), self->roll);

  pip_swatch_set_colour(self->swatch,
                        pip_look_get_colour(pip_chart_get_look(chart), pip_get_screen_theme(),
                                            (int)pip_roll_get_colour(self->roll)));
  pip_set_style_class(widget, "not-drawn", hidden || !pip_chart_includes_roll(chart, self->roll));
  gtk_widget_action_set_enabled(widget, "roll.hide", !hidden);
  gtk_widget_action_set_enabled(widget, "roll.show", hidden);
  gtk_widget_action_set_enabled(widget, "roll.include",
                                !pip_chart_includes_roll(chart, self->roll));
  gtk_widget_action_set_enabled(widget, "roll.leave-out",
                                pip_chart_includes_roll(chart, self->roll) &&
                                    pip_study_get_n_charts(get_study(self)) > 1);
  gtk_widget_action_set_enabled(widget, "roll.convert", has_fields(self));
  gtk_widget_action_set_enabled(widget, "roll.shelve", pip_roll_get_kind(self->roll)->reads_shared);
  gtk_widget_action_set_enabled(widget, "roll.convert-to-steps", get_program(self) == NULL);
  gtk_widget_action_set_enabled(widget, "roll.move-up", index > 0);
  gtk_widget_action_set_enabled(widget, "roll.move-down",
                                index + 1 < pip_study_get_n_rolls(get_study(self)));
}

static char *describe_problem(const PipProblem *problem) {
  g_autofree char *message = pip_problem_describe(problem);

  if (problem->culprit.field == NULL || problem->culprit.field->type == PIP_FIELD_FORMULA)
    return g_steal_pointer(&message);
  return g_strdup_printf("%s: %s", pip_field_get_label(problem->culprit.field), message);
}

void pip_roll_card_refresh(PipRollCard *self, const PipBindings *knobs) {
  g_autoptr(GPtrArray) warnings = g_ptr_array_new();
  const PipProblem *problem = find_problems(self, warnings);
  gboolean unfolded = gtk_widget_get_visible(GTK_WIDGET(self->body));
  gboolean shown_in_body = unfolded && refresh_body(self, knobs, problem, warnings);
  gboolean hides_text =
      !unfolded || (self->program != NULL && !pip_program_form_shows_text(self->program));
  g_autofree char *reading = NULL;
  g_autofree char *fault = NULL;

  refresh_header(self);
  /* A formula reads itself back, and a program is there to be read. */
  if (hides_text || has_fields(self))
    reading = pip_settings_summarize(pip_roll_get_settings(self->roll), knobs);
  if (problem != NULL && !shown_in_body)
    fault = describe_problem(problem);
  else if ((hides_text || self->program == NULL) && warnings->len > 0)
    fault = g_strdup(((PipRemark *)warnings->pdata[0])->message);

  gtk_label_set_lines(self->reading, unfolded ? 12 : 2);
  pip_label_show(self->reading, reading);
  pip_label_show(self->problem, fault);
}
