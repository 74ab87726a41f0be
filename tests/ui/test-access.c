#include "driver.h"
#include "results/examples.h"
#include "study/edit.h"
#include "ui/charts/chart-view.h"
#include "ui/sidebar/roll-card.h"

#define STEPS                                                                                        \
  "input n \"Dice\" = 2 from 1..6\ndie red: hit, crit, blank\nx = 0 # a note\nrepeat 2 times\n"      \
  "roll (n) red, 2d6kh1 as pool\nif pool.hit > 0 and not x\nreroll up to 1 of pool where not crit\n" \
  "x = max(x, count(pool >= 5))\nend\nend\nresult x\naim for highest x\nroll oops"

typedef void (*Check)(PipWindow *window);

static gboolean has_name(gpointer widget) {
  g_autofree char *text = NULL;

  if (gtk_test_accessible_has_property(widget, GTK_ACCESSIBLE_PROPERTY_LABEL)) {
    text = gtk_test_accessible_check_property(widget, GTK_ACCESSIBLE_PROPERTY_LABEL, "");
    return text != NULL;
  }
  return gtk_test_accessible_has_relation(widget, GTK_ACCESSIBLE_RELATION_LABELLED_BY);
}

/* Text is named by the entry around it, and a spin button's two buttons by that. */
static gboolean needs_name(GtkWidget *widget) {
  if (GTK_IS_WINDOW(widget) || GTK_IS_TEXT(widget) || GTK_IS_SCROLLED_WINDOW(widget) ||
      GTK_IS_PANED(widget) || GTK_IS_SPIN_BUTTON(gtk_widget_get_parent(widget)) ||
      gtk_widget_get_ancestor(gtk_widget_get_parent(widget), GTK_TYPE_BUTTON) != NULL ||
      gtk_widget_get_ancestor(widget, GTK_TYPE_WINDOW_CONTROLS) != NULL)
    return FALSE;
  return gtk_widget_get_focusable(widget) || GTK_IS_SPIN_BUTTON(widget) || GTK_IS_ENTRY(widget) ||
         GTK_IS_DROP_DOWN(widget) || GTK_IS_MENU_BUTTON(widget);
}

static gboolean has_tooltip(GtkWidget *button) {
  GtkWidget *parent = gtk_widget_get_parent(button);

  return gtk_widget_get_tooltip_text(GTK_IS_MENU_BUTTON(parent) ? parent : button) != NULL;
}

static void check_names(PipWindow *window) {
  g_autoptr(GPtrArray) widgets = driver_list(window, GTK_TYPE_WIDGET);

  for (guint i = 0; i < widgets->len; i++) {
    GtkWidget *widget = widgets->pdata[i];

    if (!needs_name(widget))
      continue;
    if (!has_name(widget))
      g_error("A %s in a %s has no accessible name", G_OBJECT_TYPE_NAME(widget),
              G_OBJECT_TYPE_NAME(gtk_widget_get_parent(widget)));
    if (GTK_IS_BUTTON(widget) && driver_find(widget, GTK_TYPE_LABEL, NULL) == NULL &&
        !has_tooltip(widget))
      g_error("An icon button in a %s has no tooltip",
              G_OBJECT_TYPE_NAME(gtk_widget_get_parent(widget)));
  }
}

static void check_size(PipWindow *window) {
  int width, height;

  gtk_widget_measure(GTK_WIDGET(window), GTK_ORIENTATION_HORIZONTAL, -1, &width, NULL, NULL, NULL);
  g_assert_cmpint(width, <=, 800);
  gtk_widget_measure(GTK_WIDGET(window), GTK_ORIENTATION_VERTICAL, 800, &height, NULL, NULL, NULL);
  g_assert_cmpint(height, <=, 600);
}

static void unfold_everything(PipWindow *window) {
  g_autoptr(GPtrArray) cards = driver_list(window, PIP_TYPE_ROLL_CARD);
  g_autoptr(GPtrArray) buttons = NULL;

  for (guint i = 0; i < cards->len; i++)
    pip_roll_card_set_unfolded(cards->pdata[i], TRUE);
  driver_flush();
  buttons = driver_list(window, GTK_TYPE_BUTTON);
  for (guint i = 0; i < buttons->len; i++)
    if (gtk_widget_has_css_class(buttons->pdata[i], "form-link"))
      g_signal_emit_by_name(buttons->pdata[i], "clicked");
  g_autoptr(GPtrArray) folds = driver_list(window, GTK_TYPE_EXPANDER);
  for (guint i = 0; i < folds->len; i++)
    gtk_expander_set_expanded(folds->pdata[i], TRUE);
  driver_settle(window);
}

/* Menus are GTK's own affair; the popovers behind labelled buttons are ours. */
static void check_popovers(PipWindow *window, Check check) {
  g_autoptr(GPtrArray) buttons = driver_list(window, GTK_TYPE_MENU_BUTTON);

  for (guint i = 0; i < buttons->len; i++) {
    if (gtk_menu_button_get_icon_name(buttons->pdata[i]) != NULL ||
        gtk_menu_button_get_menu_model(buttons->pdata[i]) != NULL)
      continue;
    gtk_menu_button_popup(buttons->pdata[i]);
    check(window);
    gtk_menu_button_popdown(buttons->pdata[i]);
  }
}

static void check_blanks(PipWindow *window, Check check) {
  g_autoptr(GPtrArray) buttons = driver_list(window, GTK_TYPE_BUTTON);

  for (guint i = 0; i < buttons->len; i += 7)
    if (gtk_widget_has_css_class(buttons->pdata[i], "blank")) {
      g_signal_emit_by_name(buttons->pdata[i], "clicked");
      check(window);
      driver_close_popovers(window);
    }
}

static void check_everything(gconstpointer data) {
  Check check = *(const Check *)data;
  PipStudy *study = pip_example_open("encounter");
  PipWindow *window;
  g_autoptr(GPtrArray) toggles = NULL;

  for (const PipMechanic *const *mechanic = pip_mechanic_get_all(); *mechanic != NULL; mechanic++)
    pip_study_add_roll(study, NULL, *mechanic);
  pip_study_add_script(study, NULL);
  pip_study_add_roll(study, NULL, &pip_mechanic_steps);
  pip_roll_set_program(pip_study_add_roll(study, NULL, &pip_mechanic_steps), STEPS);
  window = driver_open(study);
  unfold_everything(window);
  check(window);
  check_blanks(window, check);
  toggles = driver_list(window, GTK_TYPE_TOGGLE_BUTTON);
  for (guint i = 0; i < toggles->len; i++)
    if (gtk_button_get_label(toggles->pdata[i]) != NULL)
      gtk_toggle_button_set_active(toggles->pdata[i], TRUE);
  g_clear_pointer(&toggles, g_ptr_array_unref);
  g_object_set(pip_window_get_chart(window), "playtest-rolls", 5, "design-range", TRUE, "interval",
               0.5, NULL);

  for (PipMeasure measure = PIP_MEASURE_CHANCE; measure <= PIP_MEASURE_BANDS;
       measure += PIP_MEASURE_BANDS - PIP_MEASURE_CHANCE) {
    pip_chart_switch_measure(pip_window_get_chart(window), measure);
    driver_settle(window);
    check(window);
    check_popovers(window, check);
  }
  gtk_widget_activate_action(driver_find(window, GTK_TYPE_SCALE, NULL), "knob.edit", NULL);
  check(window);
  driver_close(window);
}

static void test_chart_is_described(void) {
  PipWindow *window = driver_open(pip_study_new_starter());
  gpointer view = driver_find(window, PIP_TYPE_CHART_VIEW, "Chart");
  g_autofree char *description = NULL;

  while (!gtk_test_accessible_has_property(view, GTK_ACCESSIBLE_PROPERTY_DESCRIPTION))
    g_main_context_iteration(NULL, TRUE);
  description = gtk_test_accessible_check_property(view, GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, "");
  g_assert_nonnull(strstr(description, "44.4"));
  driver_close(window);
}

int main(int argc, char **argv) {
  static const Check names = check_names;
  static const Check size = check_size;

  driver_init(&argc, &argv);
  g_test_add_data_func("/access/every-control-has-a-name", &names, check_everything);
  g_test_add_data_func("/access/fits-a-small-screen", &size, check_everything);
  g_test_add_func("/access/chart-is-described", test_chart_is_described);
  return g_test_run();
}
