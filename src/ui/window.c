#include "ui/window.h"

#include <glib/gi18n.h>

#include "study/edit.h"
#include "ui/app/recent-files.h"
#include "ui/charts/chart-page.h"
#include "ui/charts/look-edits.h"
#include "ui/sidebar/sidebar.h"
#include "ui/widgets/prompt.h"
#include "ui/widgets/shown-text.h"
#include "ui/widgets/util.h"

#define ZOOM_STEP 1.5
#define SIDEBAR_WIDTH 350
#define STEPS_SIDEBAR_WIDTH 480
#define NARROW_SIDEBAR_WIDTH 300
#define NARROW_WIDTH 1000
#define LEAST_CHART_WIDTH 650 /* beside a sidebar that has grown for steps */

struct _PipWindow {
  AdwApplicationWindow parent_instance;
  PipWorkspace *workspace;
  GMenu *recent_menu;
  GtkWidget *title_box;
  AdwToastOverlay *toasts;
  GtkPaned *panes;
  int sidebar_width; /* as it was last fitted */
  PipChartPage *page;
  gboolean has_steps;
  AdwToast *undo_toast;
  guint undo_serial; /* the state that its button undoes */
};

enum {
  PROP_DOCUMENT = 1,
  N_PROPS,
};

static GParamSpec *properties[N_PROPS];

G_DEFINE_FINAL_TYPE(PipWindow, pip_window, ADW_TYPE_APPLICATION_WINDOW)

static PipHistory *get_history(PipWindow *self) {
  return pip_workspace_get_history(self->workspace);
}

static void dismiss_undo_toast(PipWindow *self) {
  g_autoptr(AdwToast) toast = g_steal_pointer(&self->undo_toast);

  if (toast != NULL) {
    g_signal_handlers_disconnect_by_data(toast, self);
    adw_toast_dismiss(toast);
  }
}

static void toast_dismissed_cb(PipWindow *self, AdwToast *toast) {
  g_signal_handlers_disconnect_by_data(toast, self);
  g_clear_object(&self->undo_toast);
}

static AdwToast *new_plain_toast(const char *text) {
  g_autofree char *markup = g_markup_escape_text(PIP_SHOWN(text), -1);

  return adw_toast_new(markup);
}

static void message_cb(PipWindow *self, const char *text, gboolean offers_undo) {
  AdwToast *toast = new_plain_toast(text);

  if (offers_undo) {
    dismiss_undo_toast(self);
    self->undo_toast = g_object_ref(toast);
    self->undo_serial = pip_history_get_serial(get_history(self));
    g_object_set(toast, "button-label", _("_Undo"), "action-name", "win.undo", "priority",
                 ADW_TOAST_PRIORITY_HIGH, NULL);
    g_signal_connect_object(toast, "dismissed", G_CALLBACK(toast_dismissed_cb), self,
                            G_CONNECT_SWAPPED);
  }
  pip_window_add_toast(self, toast);
}

static GAction *find_action(PipWindow *self, const char *name) {
  return g_action_map_lookup_action(G_ACTION_MAP(self), name);
}

/* Steps get more room, unless the user has set the sidebar's width. */
static void fit_sidebar(PipWindow *self) {
  int width = gtk_widget_get_width(GTK_WIDGET(self));
  int height, wanted;

  if (width == 0)
    gtk_window_get_default_size(GTK_WINDOW(self), &width, &height);
  if (width < NARROW_WIDTH)
    wanted = NARROW_SIDEBAR_WIDTH;
  else
    wanted = self->has_steps ? MIN(STEPS_SIDEBAR_WIDTH, width - LEAST_CHART_WIDTH) : SIDEBAR_WIDTH;
  if (self->sidebar_width == 0 || self->sidebar_width == gtk_paned_get_position(self->panes)) {
    self->sidebar_width = wanted;
    gtk_paned_set_position(self->panes, wanted);
  }
}

static gboolean refit_cb(GtkWidget *widget, GdkFrameClock *clock, gpointer data) {
  fit_sidebar(PIP_WINDOW(widget));
  return G_SOURCE_REMOVE;
}

/* This comes during the layout, which the sidebar must not disturb. */
static void resized_cb(PipWindow *self) {
  if (self->has_steps)
    gtk_widget_add_tick_callback(GTK_WIDGET(self), refit_cb, NULL, NULL);
}

static void changed_cb(PipWindow *self) {
  if (self->has_steps != pip_workspace_has_steps(self->workspace)) {
    self->has_steps = !self->has_steps;
    fit_sidebar(self);
  }
  /* After another edit, the toast's button would undo the wrong one. */
  if (self->undo_serial != pip_history_get_serial(get_history(self)))
    dismiss_undo_toast(self);
}

static void show_changed_chart(PipWindow *self) {
  pip_window_set_chart(
      self, pip_history_find_changed_chart(get_history(self), pip_window_get_chart(self)));
}

static void undo_action(GSimpleAction *action, GVariant *parameter, gpointer self) {
  pip_history_undo(get_history(self));
  show_changed_chart(self);
}

static void redo_action(GSimpleAction *action, GVariant *parameter, gpointer self) {
  pip_history_redo(get_history(self));
  show_changed_chart(self);
}

static void add_roll_action(GSimpleAction *action, GVariant *key, gpointer data) {
  PipWindow *self = data;
  PipStudy *study = pip_window_get_study(self);
  const PipMechanic *mechanic = pip_mechanic_find(g_variant_get_string(key, NULL));
  PipRoll *roll = pip_study_add_roll(study, pip_window_get_chart(self), mechanic);

  if (pip_workspace_check_added(self->workspace, roll))
    pip_window_show_roll(self, roll);
}

static void add_chart_action(GSimpleAction *action, GVariant *parameter, gpointer data) {
  PipWindow *self = data;

  pip_workspace_check_added(
      self->workspace, pip_study_add_chart(pip_window_get_study(self), pip_window_get_chart(self)));
}

static gboolean is_named(GSimpleAction *action, const char *name) {
  return g_str_equal(g_action_get_name(G_ACTION(action)), name);
}

static void turn_chart_action(GSimpleAction *action, GVariant *parameter, gpointer self) {
  PipStudy *study = pip_window_get_study(self);
  guint n_charts = pip_study_get_n_charts(study);
  guint index = pip_study_get_index(study, pip_window_get_chart(self)) +
                (is_named(action, "next-chart") ? 1 : n_charts - 1);

  pip_window_set_chart(self, pip_study_get_chart(study, index % n_charts));
}

static void toggle_sidebar_action(GSimpleAction *action, GVariant *state, gpointer self) {
  g_simple_action_set_state(action, state);
  gtk_widget_set_visible(gtk_paned_get_start_child(PIP_WINDOW(self)->panes),
                         g_variant_get_boolean(state));
}

static void toggle_numbers_action(GSimpleAction *action, GVariant *parameter, gpointer self) {
  pip_chart_page_toggle_numbers(PIP_WINDOW(self)->page);
}

static void focus_chart_action(GSimpleAction *action, GVariant *parameter, gpointer self) {
  pip_chart_page_focus_chart(PIP_WINDOW(self)->page);
}

static void zoom_action(GSimpleAction *action, GVariant *parameter, gpointer self) {
  pip_chart_view_zoom(pip_chart_page_get_view(PIP_WINDOW(self)->page),
                      is_named(action, "zoom-in") ? 1 / ZOOM_STEP : ZOOM_STEP);
}

static void reset_zoom_action(GSimpleAction *action, GVariant *parameter, gpointer self) {
  pip_chart_reset_zoom(pip_window_get_chart(self));
}

static gboolean title_given_cb(gpointer self, const char *text, gboolean option, GError **error) {
  g_autofree char *title = g_strstrip(g_strdup(text));

  g_object_set(pip_window_get_study(self), "title", title, NULL);
  return TRUE;
}

static void rename_action(GSimpleAction *action, GVariant *parameter, gpointer self) {
  pip_prompt_ask(PIP_WINDOW(self)->title_box,
                 &(PipQuestion){.title = _("Title of the Study"),
                                .text = pip_study_get_title(pip_window_get_study(self)),
                                .verb = _("Rename"),
                                .accept = title_given_cb,
                                .data = self});
}

static const GActionEntry actions[] = {
    {"undo", undo_action},
    {"redo", redo_action},
    {"add-roll", add_roll_action, "s"},
    {"add-chart", add_chart_action},
    {"next-chart", turn_chart_action},
    {"previous-chart", turn_chart_action},
    {"toggle-sidebar", NULL, NULL, "true", toggle_sidebar_action},
    {"toggle-numbers", toggle_numbers_action},
    {"focus-chart", focus_chart_action},
    {"zoom-in", zoom_action},
    {"zoom-out", zoom_action},
    {"zoom-reset", reset_zoom_action},
    {"rename-study", rename_action},
};

static void show_sidebar(PipWindow *self) {
  g_action_group_change_action_state(G_ACTION_GROUP(self), "toggle-sidebar",
                                     g_variant_new_boolean(TRUE));
}

static void pip_window_realize(GtkWidget *widget) {
  PIP_WINDOW(widget)->sidebar_width = 0;
  fit_sidebar(PIP_WINDOW(widget));
  GTK_WIDGET_CLASS(pip_window_parent_class)->realize(widget);
}

static void pip_window_get_property(GObject *object, guint id, GValue *value, GParamSpec *spec) {
  g_value_set_object(value, pip_window_get_document(PIP_WINDOW(object)));
}

static void pip_window_dispose(GObject *object) {
  PipWindow *self = PIP_WINDOW(object);

  g_clear_object(&self->undo_toast);
  G_OBJECT_CLASS(pip_window_parent_class)->dispose(object);
}

static void pip_window_finalize(GObject *object) {
  g_clear_object(&PIP_WINDOW(object)->workspace);
  G_OBJECT_CLASS(pip_window_parent_class)->finalize(object);
}

static void load_style(void) {
  g_autoptr(GtkCssProvider) provider = gtk_css_provider_new();

  gtk_css_provider_load_from_resource(provider, PIP_UI_RESOURCE("window.css"));
  gtk_style_context_add_provider_for_display(gdk_display_get_default(),
                                             GTK_STYLE_PROVIDER(provider),
                                             GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
}

static void pip_window_class_init(PipWindowClass *klass) {
  GObjectClass *object_class = G_OBJECT_CLASS(klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  object_class->get_property = pip_window_get_property;
  object_class->dispose = pip_window_dispose;
  object_class->finalize = pip_window_finalize;
  widget_class->realize = pip_window_realize;
  properties[PROP_DOCUMENT] = g_param_spec_object("document", NULL, NULL, PIP_TYPE_DOCUMENT,
                                                  G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);
  g_object_class_install_properties(object_class, N_PROPS, properties);

  load_style();
  gtk_widget_class_set_template_from_resource(widget_class, PIP_UI_RESOURCE("window.ui"));
  gtk_widget_class_bind_template_child(widget_class, PipWindow, recent_menu);
  gtk_widget_class_bind_template_child(widget_class, PipWindow, title_box);
  gtk_widget_class_bind_template_child(widget_class, PipWindow, toasts);
  gtk_widget_class_bind_template_child(widget_class, PipWindow, panes);
}

static void pip_window_init(PipWindow *self) {
  g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
  gtk_widget_init_template(GTK_WIDGET(self));
  pip_name_after_tooltips(GTK_WIDGET(self));
  g_signal_connect(self, "notify::default-width", G_CALLBACK(resized_cb), NULL);
  g_menu_append_section(self->recent_menu, NULL, pip_recent_files_get_menu());
}

PipWindow *pip_window_new(GtkApplication *application, PipDocument *document) {
  PipWindow *self = g_object_new(PIP_TYPE_WINDOW, "application", application, NULL);

  pip_window_set_document(self, document);
  return self;
}

void pip_window_set_document(PipWindow *self, PipDocument *document) {
  g_autoptr(PipWorkspace) old = self->workspace;

  if (old != NULL)
    g_signal_handlers_disconnect_by_data(old, self);
  dismiss_undo_toast(self);
  self->workspace = pip_workspace_new(document);
  g_object_bind_property(get_history(self), "can-undo", find_action(self, "undo"), "enabled",
                         G_BINDING_SYNC_CREATE);
  g_object_bind_property(get_history(self), "can-redo", find_action(self, "redo"), "enabled",
                         G_BINDING_SYNC_CREATE);
  pip_bind_zoomed(self->workspace, find_action(self, "zoom-reset"), "enabled");
  g_signal_connect_object(self->workspace, "changed", G_CALLBACK(changed_cb), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(self->workspace, "message", G_CALLBACK(message_cb), self,
                          G_CONNECT_SWAPPED);
  gtk_window_set_focus(GTK_WINDOW(self), NULL);
  self->page = PIP_CHART_PAGE(pip_chart_page_new(self->workspace));
  gtk_paned_set_start_child(self->panes, pip_sidebar_new(self->workspace));
  gtk_paned_set_end_child(self->panes, GTK_WIDGET(self->page));
  show_sidebar(self);
  focus_chart_action(NULL, NULL, self);
  g_object_notify_by_pspec(G_OBJECT(self), properties[PROP_DOCUMENT]);
  changed_cb(self);
}

PipDocument *pip_window_get_document(PipWindow *self) {
  return pip_workspace_get_document(self->workspace);
}

PipStudy *pip_window_get_study(PipWindow *self) {
  return pip_workspace_get_study(self->workspace);
}

PipChartUpdater *pip_window_get_updater(PipWindow *self) {
  return pip_workspace_get_updater(self->workspace);
}

PipChart *pip_window_get_chart(PipWindow *self) {
  return pip_workspace_get_chart(self->workspace);
}

void pip_window_set_chart(PipWindow *self, PipChart *chart) {
  pip_workspace_set_chart(self->workspace, chart);
}

PipRoll *pip_window_get_roll(PipWindow *self) {
  return pip_workspace_get_roll(self->workspace);
}

void pip_window_show_roll(PipWindow *self, PipRoll *roll) {
  show_sidebar(self);
  pip_workspace_show_roll(self->workspace, roll);
}

void pip_window_add_toast(PipWindow *self, AdwToast *toast) {
  adw_toast_overlay_add_toast(self->toasts, toast);
}

void pip_window_tell(PipWindow *self, const char *text) {
  pip_window_add_toast(self, new_plain_toast(text));
}
