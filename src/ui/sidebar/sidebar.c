#include "ui/sidebar/sidebar.h"

#include <glib/gi18n.h>

#include "study/edit.h"
#include "ui/sidebar/add-popover.h"
#include "ui/sidebar/knob-row.h"
#include "ui/sidebar/roll-card.h"
#include "ui/sidebar/shared-card.h"
#include "ui/steps/step-list.h"
#include "ui/widgets/util.h"

struct _PipSidebar {
  GtkBox parent_instance;
  PipWorkspace *workspace;
  GtkMenuButton *add_button;
  GtkLabel *description;
  GtkBox *cards;
  GtkWidget *hint;
  GtkWidget *knob_section;
  GtkBox *knobs;
  gboolean shows_problems;
  gboolean adding; /* the roll that is shown next comes from the Add menu */
};

G_DEFINE_FINAL_TYPE(PipSidebar, pip_sidebar, GTK_TYPE_BOX)

static GtkWidget *make_card(gpointer roll, gpointer workspace) {
  return pip_roll_card_new(workspace, roll);
}

static GtkWidget *make_knob_row(gpointer knob, gpointer workspace) {
  return pip_knob_row_new(workspace, knob);
}

/* For the only roll of a study that varies nothing yet, or NULL. */
static void show_hint(PipSidebar *self, PipRoll *roll) {
  const char *hint = NULL;

  if (roll != NULL && pip_roll_get_kind(roll)->reads_shared)
    hint = _(
        "To see how the odds change with a number, click it, choose Make It an Input, and press ⋯ beside its field.");
  else if (roll != NULL)
    hint = _(
        "Press ⋯ beside a number to see how the odds change with it. Duplicate a roll to compare two rules.");
  pip_label_show(GTK_LABEL(self->hint), hint);
}

static void refresh(PipSidebar *self) {
  PipStudy *study = pip_workspace_get_study(self->workspace);
  g_autoptr(PipBindings) knobs = pip_chart_make_bindings(pip_workspace_get_chart(self->workspace));
  gboolean has_knobs = pip_study_get_n_knobs(study) > 0;

  pip_label_show(self->description, pip_study_get_description(study));
  pip_box_sync(self->cards, pip_study_get_rolls(study), make_card, self->workspace);
  PIP_FOR_EACH_CHILD (card, self->cards)
    pip_roll_card_refresh(PIP_ROLL_CARD(card), knobs);
  pip_box_sync(self->knobs, pip_study_get_knobs(study), make_knob_row, self->workspace);
  PIP_FOR_EACH_CHILD (row, self->knobs)
    pip_knob_row_refresh(PIP_KNOB_ROW(row));
  gtk_widget_set_visible(self->knob_section, has_knobs);
  show_hint(self,
            !has_knobs && pip_study_get_n_rolls(study) == 1 ? pip_study_get_roll(study, 0) : NULL);
}

static void evaluated_cb(PipSidebar *self, PipChartUpdater *updater) {
  gboolean showed_problems = self->shows_problems;

  if (pip_chart_updater_get_state(updater) != PIP_CHART_UPDATER_DONE)
    return;
  self->shows_problems =
      pip_chart_result_get_problems(pip_chart_updater_get_result(updater))->len > 0;
  if (self->shows_problems || showed_problems)
    refresh(self);
}

/* Selects the sample in a formula or a program, so that typing or pasting replaces it. New
 * steps have none, and start at Add Step. */
static gboolean select_text_within(GtkWidget *widget) {
  if (PIP_IS_STEP_LIST(widget))
    return gtk_widget_child_focus(widget, GTK_DIR_TAB_FORWARD);
  if (GTK_IS_TEXT_VIEW(widget) && gtk_widget_grab_focus(widget)) {
    g_signal_emit_by_name(widget, "select-all", TRUE);
    return TRUE;
  }
  PIP_FOR_EACH_CHILD (child, widget)
    if (gtk_widget_get_visible(child) && select_text_within(child))
      return TRUE;
  return FALSE;
}

static void show_roll_cb(PipSidebar *self, PipRoll *roll) {
  GtkWidget *shown = pip_box_find_child(self->cards, roll);

  PIP_FOR_EACH_CHILD (card, self->cards)
    pip_roll_card_set_unfolded(PIP_ROLL_CARD(card), card == shown);
  if (self->adding) {
    self->adding = FALSE;
    refresh(self); /* builds the unfolded card's body */
    select_text_within(shown);
  }
  if (!pip_has_focus_within(shown))
    gtk_widget_child_focus(shown, GTK_DIR_TAB_FORWARD);
  pip_scroll_into_view(shown);
}

static void add_knob_action(GtkWidget *widget, const char *name, GVariant *parameter) {
  PipSidebar *self = PIP_SIDEBAR(widget);

  pip_workspace_check_added(
      self->workspace,
      pip_study_add_knob(pip_workspace_get_study(self->workspace), NULL, NULL, NULL));
}

/* A viewport would also follow the focus into a popover, and scroll away from what opened it. */
static void focus_moved_cb(GtkWidget *widget) {
  GtkWidget *focus = gtk_root_get_focus(gtk_widget_get_root(widget));

  if (pip_has_focus_within(widget) && gtk_widget_get_native(focus) == gtk_widget_get_native(widget))
    pip_scroll_into_view(focus);
}

static void pip_sidebar_root(GtkWidget *widget) {
  GTK_WIDGET_CLASS(pip_sidebar_parent_class)->root(widget);
  g_signal_connect_swapped(gtk_widget_get_root(widget), "notify::focus-widget",
                           G_CALLBACK(focus_moved_cb), widget);
}

static void pip_sidebar_unroot(GtkWidget *widget) {
  g_signal_handlers_disconnect_by_data(gtk_widget_get_root(widget), widget);
  GTK_WIDGET_CLASS(pip_sidebar_parent_class)->unroot(widget);
}

static void pip_sidebar_class_init(PipSidebarClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  widget_class->root = pip_sidebar_root;
  widget_class->unroot = pip_sidebar_unroot;

  gtk_widget_class_set_template_from_resource(widget_class, PIP_UI_RESOURCE("sidebar/sidebar.ui"));
  gtk_widget_class_bind_template_child(widget_class, PipSidebar, add_button);
  gtk_widget_class_bind_template_child(widget_class, PipSidebar, description);
  gtk_widget_class_bind_template_child(widget_class, PipSidebar, cards);
  gtk_widget_class_bind_template_child(widget_class, PipSidebar, hint);
  gtk_widget_class_bind_template_child(widget_class, PipSidebar, knob_section);
  gtk_widget_class_bind_template_child(widget_class, PipSidebar, knobs);
  gtk_widget_class_install_action(widget_class, "sidebar.add-knob", NULL, add_knob_action);
}

static void sample_chosen_cb(PipSidebar *self) {
  self->adding = TRUE;
}

static void create_add_popover_cb(GtkMenuButton *button, gpointer data) {
  PipSidebar *self = data;
  GtkWidget *popover;

  if (gtk_menu_button_get_popover(button) != NULL)
    return;
  popover = pip_add_popover_new(self->workspace);
  g_signal_connect_swapped(popover, "sample-chosen", G_CALLBACK(sample_chosen_cb), self);
  gtk_menu_button_set_popover(button, popover);
}

static void pip_sidebar_init(PipSidebar *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  pip_name_after_tooltips(GTK_WIDGET(self));
  gtk_menu_button_set_create_popup_func(self->add_button, create_add_popover_cb, self, NULL);
}

GtkWidget *pip_sidebar_new(PipWorkspace *workspace) {
  PipSidebar *self = g_object_new(PIP_TYPE_SIDEBAR, NULL);

  self->workspace = pip_workspace_attach(workspace, self, G_CALLBACK(refresh));
  gtk_box_insert_child_after(GTK_BOX(gtk_widget_get_parent(GTK_WIDGET(self->cards))),
                             pip_shared_card_new(workspace), GTK_WIDGET(self->cards));
  g_signal_connect_object(workspace, "show-roll", G_CALLBACK(show_roll_cb), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(pip_workspace_get_updater(workspace), "changed", G_CALLBACK(evaluated_cb),
                          self, G_CONNECT_SWAPPED);
  g_signal_connect_object(adw_style_manager_get_default(), "notify::dark", G_CALLBACK(refresh),
                          self, G_CONNECT_SWAPPED);
  refresh(self);
  if (pip_study_get_n_rolls(pip_workspace_get_study(workspace)) == 1)
    pip_roll_card_set_unfolded(PIP_ROLL_CARD(gtk_widget_get_first_child(GTK_WIDGET(self->cards))),
                               TRUE);
  return GTK_WIDGET(self);
}
