#include "config.h"

#include "driver.h"

#include <glib/gi18n.h>
#include <locale.h>

#include "leak-check.h"
#include "study/edit.h"
#include "ui/charts/chart-view.h"
#include "ui/charts/grid-view.h"
#include "ui/widgets/prompt.h"

void driver_init(int *argc, char ***argv) {
  g_test_init(argc, argv, NULL);
  g_assert_nonnull(setlocale(LC_ALL, ""));
  if (g_getenv("PIPSMITH_LOCALEDIR") != NULL) {
    bindtextdomain(GETTEXT_PACKAGE, g_getenv("PIPSMITH_LOCALEDIR"));
    bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
    textdomain(GETTEXT_PACKAGE);
  }
  adw_init();
  leak_check_ignore_selection();
  g_object_set(gtk_settings_get_default(), "gtk-enable-animations", FALSE, "gtk-cursor-blink",
               FALSE, NULL);
}

PipWindow *driver_open(PipStudy *study) {
  g_autoptr(PipDocument) document = pip_document_new(study);
  PipWindow *window = pip_window_new(NULL, document);

  g_object_unref(study);
  gtk_window_present(GTK_WINDOW(window));
  driver_settle(window);
  return window;
}

PipWindow *driver_open_formula(const char *formula) {
  PipStudy *study = pip_study_new_starter();
  g_autoptr(PipSettings) settings = pip_settings_new_formula(formula);

  pip_roll_set_settings(pip_study_get_roll(study, 0), settings);
  return driver_open(study);
}

void driver_close_popovers(PipWindow *window) {
  g_autoptr(GPtrArray) popovers = driver_list(window, GTK_TYPE_POPOVER);

  for (guint i = popovers->len; i > 0; i--)
    gtk_popover_popdown(popovers->pdata[i - 1]);
}

void driver_close(PipWindow *window) {
  gpointer document = pip_window_get_document(window);

  g_object_add_weak_pointer(document, &document);
  driver_close_popovers(window);
  driver_wait_for_frame(window);
  gtk_window_destroy(GTK_WINDOW(window));
  /* Workers and GTK's own timers let go a little later. */
  for (int i = 0; i < 1000 && document != NULL; i++) {
    driver_flush();
    g_usleep(10 * G_TIME_SPAN_MILLISECOND);
  }
  g_assert_null(document);
}

void driver_flush(void) {
  for (int i = 0; i < 20 && g_main_context_iteration(NULL, FALSE); i++)
    continue;
}

void driver_wait_for_state(PipWindow *window, PipChartUpdaterState state) {
  PipChartUpdater *updater = pip_window_get_updater(window);

  driver_flush();
  while (pip_chart_updater_get_state(updater) != state) {
    /* Only a running job brings another state about. */
    g_assert_true(pip_chart_updater_get_state(updater) == PIP_CHART_UPDATER_BUSY ||
                  pip_chart_updater_get_state(updater) == PIP_CHART_UPDATER_SLOW);
    g_main_context_iteration(NULL, TRUE);
  }
}

static gboolean count_tick_cb(GtkWidget *widget, GdkFrameClock *clock, gpointer ticks) {
  return ++*(int *)ticks < 2;
}

void driver_wait_for_frame(PipWindow *window) {
  int ticks = 0;

  gtk_widget_add_tick_callback(GTK_WIDGET(window), count_tick_cb, &ticks, NULL);
  while (ticks < 2)
    g_main_context_iteration(NULL, TRUE);
}

void driver_settle(PipWindow *window) {
  driver_wait_for_state(window, PIP_CHART_UPDATER_DONE);
  driver_wait_for_frame(window);
}

static void collect(GtkWidget *widget, GType type, GPtrArray *found) {
  if (!gtk_widget_get_visible(widget) || !gtk_widget_get_child_visible(widget))
    return;
  if (g_type_is_a(G_OBJECT_TYPE(widget), type))
    g_ptr_array_add(found, g_object_ref(widget));
  for (GtkWidget *child = gtk_widget_get_first_child(widget); child != NULL;
       child = gtk_widget_get_next_sibling(child))
    collect(child, type, found);
}

GPtrArray *driver_list(gpointer root, GType type) {
  GPtrArray *found = g_ptr_array_new_with_free_func(g_object_unref);

  collect(root, type, found);
  return found;
}

static gboolean is_called(gpointer widget, const char *name) {
  g_autofree char *mismatch = NULL;

  if (GTK_IS_LABEL(widget))
    return g_str_equal(gtk_label_get_text(widget), name);
  if (GTK_IS_INSCRIPTION(widget))
    return g_strcmp0(gtk_inscription_get_text(widget), name) == 0;
  if (GTK_IS_BUTTON(widget) && GTK_IS_LABEL(gtk_button_get_child(widget)))
    return is_called(gtk_button_get_child(widget), name);
  if (GTK_IS_CHECK_BUTTON(widget) && gtk_check_button_get_label(widget) != NULL)
    return g_str_equal(gtk_check_button_get_label(widget), name);
  if (!gtk_test_accessible_has_property(widget, GTK_ACCESSIBLE_PROPERTY_LABEL))
    return FALSE;
  mismatch = gtk_test_accessible_check_property(widget, GTK_ACCESSIBLE_PROPERTY_LABEL, name);
  return mismatch == NULL;
}

gpointer driver_find(gpointer root, GType type, const char *name) {
  g_autoptr(GPtrArray) widgets = driver_list(root, type);

  for (guint i = widgets->len; i > 0; i--)
    if (name == NULL || is_called(widgets->pdata[i - 1], name))
      return widgets->pdata[i - 1];
  return NULL;
}

gboolean driver_shows(gpointer root, const char *text) {
  return driver_find(root, GTK_TYPE_LABEL, text) != NULL ||
         driver_find(root, GTK_TYPE_INSCRIPTION, text) != NULL;
}

static gpointer need(gpointer root, GType type, const char *name) {
  GtkWidget *widget = driver_find(root, type, name);

  if (widget == NULL || !gtk_widget_is_sensitive(widget))
    g_error("No usable %s is called “%s”", g_type_name(type), name);
  return widget;
}

void driver_click(PipWindow *window, const char *name) {
  g_signal_emit_by_name(need(window, GTK_TYPE_BUTTON, name), "clicked");
  driver_settle(window);
}

void driver_toggle(PipWindow *window, const char *name) {
  gpointer widget = driver_find(window, GTK_TYPE_SWITCH, name);
  gboolean active;

  widget = need(window, widget != NULL ? GTK_TYPE_SWITCH : GTK_TYPE_CHECK_BUTTON, name);
  g_object_get(widget, "active", &active, NULL);
  g_object_set(widget, "active", !active, NULL);
  driver_settle(window);
}

void driver_type(PipWindow *window, const char *name, const char *text) {
  gpointer editable = need(window, GTK_TYPE_EDITABLE, name);

  gtk_editable_set_text(editable, text);
  if (GTK_IS_SPIN_BUTTON(editable))
    gtk_spin_button_update(editable);
  driver_settle(window);
}

void driver_write(PipWindow *window, const char *name, const char *text) {
  GtkTextBuffer *buffer = gtk_text_view_get_buffer(need(window, GTK_TYPE_TEXT_VIEW, name));
  GtkTextIter start;
  GtkTextIter end;

  gtk_text_buffer_get_bounds(buffer, &start, &end);
  gtk_text_buffer_begin_user_action(buffer);
  gtk_text_buffer_delete(buffer, &start, &end);
  gtk_text_buffer_insert(buffer, &start, text, -1);
  gtk_text_buffer_end_user_action(buffer);
  driver_settle(window);
}

void driver_fold(PipWindow *window, const char *name) {
  gtk_widget_activate(need(window, GTK_TYPE_EXPANDER, name));
  driver_settle(window);
}

void driver_choose(PipWindow *window, const char *name, const char *choice) {
  GtkDropDown *drop_down = need(window, GTK_TYPE_DROP_DOWN, name);
  GtkStringList *items = GTK_STRING_LIST(gtk_drop_down_get_model(drop_down));
  guint index = 0;

  while (!g_str_has_prefix(gtk_string_list_get_string(items, index), choice))
    index++;
  gtk_drop_down_set_selected(drop_down, index);
  driver_settle(window);
}

void driver_pop_up(PipWindow *window, const char *name) {
  gtk_menu_button_popup(need(window, GTK_TYPE_MENU_BUTTON, name));
  driver_wait_for_frame(window);
}

/* Looks in sections and submenus too. */
static gboolean activate_item(GtkWidget *widget, GMenuModel *menu, const char *wanted) {
  for (int i = 0; i < g_menu_model_get_n_items(menu); i++) {
    g_autoptr(GMenuLinkIter) links = g_menu_model_iterate_item_links(menu, i);
    g_autoptr(GMenuModel) inner = NULL;
    g_autoptr(GVariant) target = g_menu_model_get_item_attribute_value(menu, i, "target", NULL);
    g_autofree char *label = NULL;
    g_autofree char *action = NULL;

    if (g_menu_link_iter_get_next(links, NULL, &inner) && activate_item(widget, inner, wanted))
      return TRUE;
    if (g_menu_model_get_item_attribute(menu, i, "label", "s", &label) &&
        g_menu_model_get_item_attribute(menu, i, "action", "s", &action) &&
        g_str_equal(label, wanted))
      return gtk_widget_activate_action_variant(widget, action, target);
  }
  return FALSE;
}

void driver_pick(PipWindow *window, const char *name, const char *item) {
  GtkMenuButton *button = need(window, GTK_TYPE_MENU_BUTTON, name);

  gtk_menu_button_popup(button);
  gtk_menu_button_popdown(button);
  g_assert_true(activate_item(GTK_WIDGET(button), gtk_menu_button_get_menu_model(button), item));
  driver_settle(window);
}

void driver_answer(PipWindow *window, const char *text) {
  gpointer entry = need(need(window, PIP_TYPE_PROMPT, NULL), GTK_TYPE_ENTRY, NULL);

  if (text != NULL)
    gtk_editable_set_text(entry, text);
  g_signal_emit_by_name(entry, "activate");
  driver_settle(window);
}

void driver_activate(PipWindow *window, const char *action) {
  g_assert_true(gtk_widget_activate_action(GTK_WIDGET(window), action, NULL));
  driver_settle(window);
}

const PipPlot *driver_get_plot(PipWindow *window) {
  PipChartUpdater *updater = pip_window_get_updater(window);

  if (driver_find(window, PIP_TYPE_GRID_VIEW, NULL) != NULL)
    return pip_chart_result_get_plot(pip_chart_updater_get_result(updater));
  return pip_layout_get_plot(pip_chart_view_get_layout(need(window, PIP_TYPE_CHART_VIEW, NULL)));
}

double driver_get_value(PipWindow *window, int series, gint64 x) {
  const PipPlot *plot = driver_get_plot(window);
  PipPoint point;

  g_assert_cmpint(series, <, plot->series->len);
  g_assert_true(pip_trace_find(pip_plot_get_trace(plot, 0, series), x, &point));
  return point.value;
}
