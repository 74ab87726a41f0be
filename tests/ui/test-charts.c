#include "driver.h"
#include "study/edit.h"
#include "study/file.h"
#include "ui/charts/chart-view.h"
#include "ui/charts/grid-view.h"
#include "ui/charts/readout-card.h"
#include "ui/dialogs/table-dialog.h"
#include "ui/widgets/text-grid.h"
#include "ui/widgets/util.h"

static GtkWidget *get_view(PipWindow *window) {
  return driver_find(window, PIP_TYPE_CHART_VIEW, NULL);
}

static const PipLayout *get_layout(PipWindow *window) {
  return pip_chart_view_get_layout(PIP_CHART_VIEW(get_view(window)));
}

/* Three d6 at 5+, plain and rerolling misses. */
static PipWindow *open_two_rolls(void) {
  PipWindow *window = driver_open(pip_study_new_starter());

  driver_click(window, "Duplicate to Compare");
  driver_choose(window, "Reroll", "Misses");
  return window;
}

static void test_measures(void) {
  PipWindow *window = driver_open(pip_study_new_starter());

  driver_choose(window, "Measure", "At least");
  assert_plotted(window, 0, 2, 7.0 / 27);
  driver_choose(window, "Measure", "Average");
  assert_plotted(window, 0, 0, 1);
  driver_choose(window, "Measure", "Chance");
  driver_type(window, "Successes needed", "3");
  assert_plotted(window, 0, 0, 1.0 / 27);
  driver_pick(window, "Vary What Is Needed", "Vary Along the X Axis");
  driver_answer(window, "1..3");
  assert_plotted(window, 0, 1, 19.0 / 27);
  assert_plotted(window, 0, 2, 7.0 / 27);
  driver_close(window);
}

static void test_baseline_and_pins(void) {
  PipWindow *window = open_two_rolls();

  driver_pick(window, "Vary “Dice”", "Make a Slider");
  driver_answer(window, "1..5");
  driver_choose(window, "Measure", "Average");
  driver_choose(window, "X axis", "Roll");
  driver_pop_up(window, "Compare");
  driver_choose(window, "Dice", "5");
  assert_plotted(window, 0, 1, 25.0 / 9);
  driver_toggle(window, "No reroll");
  assert_plotted(window, 0, 0, 25.0 / 9);
  driver_choose(window, "Against a baseline", "Ratio");
  driver_choose(window, "Baseline", "No reroll");
  assert_plotted(window, 0, 0, 5.0 / 3);
  driver_choose(window, "One panel for each", "Dice");
  g_assert_cmpuint(driver_get_plot(window)->panels->len, ==, 5);
  driver_close(window);
}

static void test_bands_follow_a_knob(void) {
  PipWindow *window = driver_open_formula("d20");

  pip_study_add_knob(pip_window_get_study(window), "dc", "11..15", NULL);
  driver_choose(window, "Measure", "Bands");
  driver_pop_up(window, "Edit Bands");
  driver_type(window, "Start of band 2", "dc");
  driver_type(window, "Start of band 3", "dc + 5");
  assert_plotted(window, 0, 0, 10.0 / 20);
  assert_plotted(window, 1, 0, 5.0 / 20);
  driver_close_popovers(window);
  driver_close(window);
}

static void test_random_table(void) {
  PipWindow *window = driver_open_formula("2d6");
  GtkWindow *dialog = pip_table_dialog_new(window);

  gtk_window_present(dialog);
  driver_flush();
  GtkTextBuffer *text = gtk_text_view_get_buffer(GTK_TEXT_VIEW(gtk_window_get_focus(dialog)));
  gtk_text_buffer_set_text(text, "2–4 Wolves\n6+ Bandits", -1);
  g_assert_true(driver_shows(dialog, "Gap: no row has 5 (11.11% of rolls)."));
  gtk_toggle_button_set_active(driver_find(dialog, GTK_TYPE_TOGGLE_BUTTON, "From Shares"), TRUE);
  gtk_text_buffer_set_text(text, "Wolves 30%\nBandits 70%", -1);
  g_signal_emit_by_name(driver_find(dialog, GTK_TYPE_BUTTON, "Make Bands"), "clicked");
  driver_settle(window);
  g_assert_cmpstr(pip_plot_get_series(driver_get_plot(window), 0)->name, ==, "Wolves (2–5)");
  assert_plotted(window, 0, 0, 10.0 / 36);
  driver_close(window);
}

static void test_bands(void) {
  PipWindow *window = driver_open_formula("2d6");

  driver_choose(window, "Measure", "Bands");
  driver_pop_up(window, "Edit Bands");
  if (driver_find(window, GTK_TYPE_SPIN_BUTTON, "Start of band 3") == NULL)
    driver_click(window, "Add Band");
  driver_type(window, "Start of band 2", "7");
  driver_type(window, "Start of band 3", "10");
  driver_type(window, "Name of band 2", "Weak hit");
  assert_plotted(window, 1, 0, 15.0 / 36);
  assert_plotted(window, 2, 0, 6.0 / 36);
  g_assert_nonnull(strstr(pip_plot_get_series(driver_get_plot(window), 1)->name, "Weak hit"));
  driver_click(window, "Remove Band 3");
  assert_plotted(window, 1, 0, 21.0 / 36);
  driver_close(window);
}

static void test_extras(void) {
  PipWindow *window = driver_open_formula("d20");
  const PipChartSpec *spec = pip_chart_get_spec(pip_window_get_chart(window));
  PipPoint point;

  driver_pop_up(window, "Extras");
  driver_toggle(window, "Playtest");
  driver_type(window, "Number of rolls", "50");
  driver_click(window, "Roll Again");
  g_assert_cmpint(pip_plot_get_series(driver_get_plot(window), 1)->sample_of, ==, 0);
  g_assert_cmpuint(spec->playtest_rolls, ==, 50);
  g_assert_cmpuint(spec->playtest_seed, ==, 2);

  driver_choose(window, "Measure", "Average");
  driver_toggle(window, "Show the central interval");
  driver_type(window, "Interval width (%)", "50");
  point = pip_trace_get(pip_plot_get_trace(driver_get_plot(window), 0, 0), 0);
  g_assert_cmpfloat(point.low, ==, 5);
  g_assert_cmpfloat(point.high, ==, 15);
  driver_close(window);
}

static void test_tabs(void) {
  PipWindow *window = driver_open(pip_study_new_starter());

  driver_pick(window, "Chart Menu", "Duplicate");
  driver_choose(window, "Measure", "At most");
  driver_pick(window, "Chart Menu", "Rename…");
  driver_answer(window, "So_far");
  driver_activate(window, "win.next-chart");
  assert_plotted(window, 0, 1, 12.0 / 27);
  driver_click(window, "So_far");
  assert_plotted(window, 0, 1, 20.0 / 27);
  driver_pick(window, "Chart Menu", "Remove");
  assert_plotted(window, 0, 1, 12.0 / 27);
  driver_activate(window, "win.undo");
  assert_plotted(window, 0, 1, 20.0 / 27);
  driver_close(window);
}

static void test_readout_by_keyboard(void) {
  PipWindow *window = open_two_rolls();
  gpointer card;

  gtk_widget_activate_action(get_view(window), "chart.step", "i", G_MAXINT);
  driver_settle(window);
  card = driver_find(window, PIP_TYPE_READOUT_CARD, NULL);
  g_assert_true(driver_shows(card, "3.704%"));
  g_assert_true(driver_shows(card, "1/27 · 1 in 27 · 26 to 1 against"));
  gtk_widget_activate_action(get_view(window), "chart.step", "i", 0);
  g_assert_null(driver_find(window, PIP_TYPE_READOUT_CARD, NULL));
  driver_close(window);
}

static void test_hiding_and_zooming_compute_nothing(void) {
  PipWindow *window = open_two_rolls();
  g_autoptr(PipPlot) plot = NULL;
  gint64 first, last;

  driver_type(window, "Dice", "12");
  plot = pip_plot_ref(driver_get_plot(window));
  gtk_widget_activate_action(get_view(window), "chart.toggle-series", "u", 0);
  driver_settle(window);
  g_assert_false(pip_layout_shows_series(get_layout(window), 0));
  driver_activate(window, "win.zoom-in");
  pip_layout_get_x_range(get_layout(window), &first, &last);
  g_assert_cmpint(last - first, <, 10);
  driver_click(window, "Reset Zoom");
  pip_layout_get_x_range(get_layout(window), &first, &last);
  g_assert_cmpint(last - first, >=, 10);
  g_assert_true(driver_get_plot(window) == plot);
  driver_close(window);
}

static void wait_for_text(PipWindow *window, const char *text) {
  for (int i = 0; i < 1000 && !driver_shows(window, text); i++)
    driver_wait_for_frame(window);
  g_assert_true(driver_shows(window, text));
}

static void test_statistics(void) {
  PipWindow *window = driver_open_formula("d4 - 1");

  driver_click(window, "Statistics");
  wait_for_text(window, "1.5");
  driver_toggle(window, "Given a hit");
  wait_for_text(window, "2");
  g_assert_false(driver_shows(window, "1.5"));
  driver_close(window);
}

static PipWindow *open_two_dice(void) {
  PipStudy *study = pip_study_new();

  pip_study_append(study, pip_roll_new_program(&pip_mechanic_steps, "roll 2d6 as pair\n"
                                                                    "result high = highest(pair)\n"
                                                                    "result low = lowest(pair)\n"
                                                                    "outcome \"Hit\" if low >= 4\n"
                                                                    "outcome \"Miss\"\n"));
  pip_study_append(study, pip_chart_new());
  return driver_open(study);
}

static void test_results_and_conditions(void) {
  PipWindow *window = open_two_dice();

  assert_plotted(window, 0, 6, 11 / 36.0);
  driver_pop_up(window, "Results to Show");
  driver_click(window, "Low");
  assert_plotted(window, 0, 6, 1 / 36.0);

  driver_pop_up(window, "Given");
  driver_click(window, "Add Comparison");
  driver_type(window, "Number or knob", "5");
  assert_plotted(window, 0, 6, 1 / 11.0);
  driver_choose(window, "Result", "outcome");
  assert_plotted(window, 0, 6, 1 / 9.0);
  driver_choose(window, "Outcome", "Miss");
  assert_plotted(window, 0, 1, 11 / 27.0);
  driver_click(window, "Remove Comparison");
  driver_close_popovers(window);
  assert_plotted(window, 0, 1, 11 / 36.0);

  driver_choose(window, "Measure", "Chance of success");
  driver_pop_up(window, "Condition");
  driver_type(window, "The condition as a formula", "hihg == low");
  g_assert_true(
      driver_shows(window, "There is no result or knob named “hihg”. Did you mean “high”?"));
  driver_type(window, "The condition as a formula", "high == low or low == 1");
  driver_close_popovers(window);
  driver_settle(window);
  assert_plotted(window, 0, 0, 16 / 36.0);
  g_assert_null(driver_find(window, GTK_TYPE_MENU_BUTTON, "Results to Show"));
  driver_activate(window, "win.undo");
  assert_plotted(window, 0, 0, 25 / 36.0);
  driver_close(window);
}

static void test_one_against_another(void) {
  PipWindow *window = open_two_dice();

  driver_pop_up(window, "Results to Show");
  driver_click(window, "One Against Another");
  wait_for_text(window, "30.56%");
  g_assert_cmpstr(driver_get_plot(window)->x_title, ==, "Low");
  driver_activate(window, "win.undo");
  assert_plotted(window, 0, 6, 11 / 36.0);
  driver_close(window);

  /* No two of these are known together. */
  PipStudy *study = pip_study_new();
  pip_study_append(study, pip_roll_new_program(&pip_mechanic_steps, "result luck = d4"));
  pip_study_append(study, pip_roll_new_program(&pip_mechanic_steps, "result fate = d6"));
  pip_study_add_script(study, "output d4 output d6");
  pip_study_append(study, pip_chart_new());
  window = driver_open(study);
  driver_pop_up(window, "Results to Show");
  g_assert_null(driver_find(window, GTK_TYPE_BUTTON, "One Against Another"));
  driver_close(window);
}

static void test_two_way_table(void) {
  PipWindow *window = open_two_dice();

  driver_choose(window, "Measure", "Two-way table");
  wait_for_text(window, "30.56%");
  g_assert_cmpstr(driver_get_plot(window)->x_title, ==, "Low");
  g_assert_null(driver_find(window, GTK_TYPE_TOGGLE_BUTTON, "Bars"));
  driver_choose(window, "Result of the rows", "Low");
  g_assert_cmpstr(driver_get_plot(window)->x_title, ==, "High");
  driver_choose(window, "Result of the columns", "Outcome");
  wait_for_text(window, "Miss");
  driver_activate(window, "win.focus-chart");
  g_assert_true(pip_has_focus_within(driver_find(window, PIP_TYPE_GRID_VIEW, NULL)));
  driver_choose(window, "Measure", "Exactly (PMF)");
  assert_plotted(window, 0, 1, 11 / 36.0);
  driver_close(window);
}

static void press_in_grid(gpointer sheet, guint key) {
  g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(sheet);
  gboolean handled = FALSE;

  for (guint i = 0; i < g_list_model_get_n_items(controllers); i++) {
    g_autoptr(GObject) controller = g_list_model_get_item(controllers, i);

    if (GTK_IS_EVENT_CONTROLLER_KEY(controller))
      g_signal_emit_by_name(controller, "key-pressed", key, 0, 0, &handled);
  }
  g_assert_true(handled);
}

static void test_lookup_grid(void) {
  static const char text[] = "[Study]\nversion=2\n[Knob a]\nlabel=Stat\nvalues=0..1\n"
                             "[Knob b]\nlabel=Target\nvalues=3..9\n"
                             "[Roll 1]\nmechanic=formula\nformula=2d6 + a\n"
                             "[Chart 1]\nmeasure=chance\nthreshold=b\nx-knob=b\n";
  static const char readout[] = "Stat: 1 · Target: 9 — 41.667% · 5/12 · 1 in 2.4 · 7 to 5 against";
  PipWindow *window = driver_open(pip_study_parse(text, -1, NULL));
  gpointer sheet;

  driver_click(window, "Grid");
  driver_choose(window, "Rows of the grid", "Stat");
  wait_for_text(window, "42%");
  driver_activate(window, "win.focus-chart");
  sheet = driver_find(driver_find(window, PIP_TYPE_GRID_VIEW, NULL), PIP_TYPE_TEXT_GRID, NULL);
  press_in_grid(sheet, GDK_KEY_Down);
  press_in_grid(sheet, GDK_KEY_End);
  wait_for_text(window, readout);
  gtk_test_accessible_assert_property(sheet, GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, readout);

  driver_pop_up(window, "Numbers");
  driver_choose(window, "Chances as", "Fractions");
  driver_close_popovers(window);
  wait_for_text(window, "15/36");
  driver_activate(window, "win.undo");
  wait_for_text(window, "42%");
  driver_pop_up(window, "Extras");
  wait_for_text(window, "Not for a grid. Choose Lines or Bars.");
  driver_close_popovers(window);
  driver_click(window, "Swap Rows and Columns");
  g_assert_cmpstr(driver_get_plot(window)->legend_title, ==, "Target");
  driver_activate(window, "win.undo");
  g_assert_cmpstr(driver_get_plot(window)->legend_title, ==, "Stat");
  driver_click(window, "Lines");
  assert_plotted(window, 1, 9, 15 / 36.0);
  driver_close(window);
}

static void test_table_of_a_million_rows(void) {
  PipWindow *window = driver_open_formula("d1000000");
  gpointer sheet = driver_find(window, PIP_TYPE_TEXT_GRID, NULL);
  g_autoptr(GPtrArray) cells = NULL;

  gtk_adjustment_set_value(gtk_scrollable_get_vadjustment(sheet), G_MAXDOUBLE);
  driver_wait_for_frame(window);
  g_assert_true(driver_shows(sheet, "1000000"));
  cells = driver_list(sheet, GTK_TYPE_INSCRIPTION);
  g_assert_cmpuint(cells->len, <, 100);
  g_clear_pointer(&cells, g_ptr_array_unref);
  driver_close(window);
}

/* Warnings are fatal, and a widget that changes size during the layout draws one. */
static void test_table_shrinks_and_grows(void) {
  PipWindow *window = driver_open_formula("d20");

  driver_choose(window, "Measure", "Average");
  g_assert_true(driver_shows(driver_find(window, PIP_TYPE_TEXT_GRID, NULL), "10.5"));
  driver_activate(window, "win.undo");
  g_assert_true(driver_shows(driver_find(window, PIP_TYPE_TEXT_GRID, NULL), "5%"));
  driver_close(window);
}

static void test_table_column_returns_wider(void) {
  PipWindow *window = open_two_rolls();
  PipRoll *roll = pip_study_get_roll(pip_window_get_study(window), 1);
  g_autoptr(GPtrArray) cells = NULL;

  driver_wait_for_frame(window);
  driver_pick(window, "Roll Menu", "Hide");
  driver_wait_for_frame(window);
  g_object_set(roll, "name", "A much longer heading", NULL);
  driver_click(window, "Show This Hidden Roll");
  driver_wait_for_frame(window);
  cells = driver_list(driver_find(window, PIP_TYPE_TEXT_GRID, NULL), GTK_TYPE_INSCRIPTION);
  g_assert_cmpuint(cells->len, >, 3);
  for (guint i = 0; i < cells->len; i++) {
    int wanted, measured;

    gtk_widget_get_size_request(cells->pdata[i], &wanted, NULL);
    gtk_widget_measure(cells->pdata[i], GTK_ORIENTATION_HORIZONTAL, -1, &measured, NULL, NULL,
                       NULL);
    g_assert_cmpint(measured, >=, wanted);
  }
  g_clear_pointer(&cells, g_ptr_array_unref);
  driver_close(window);
}

int main(int argc, char **argv) {
  driver_init(&argc, &argv);
  g_test_add_func("/charts/measures", test_measures);
  g_test_add_func("/charts/baseline-and-pins", test_baseline_and_pins);
  g_test_add_func("/charts/bands", test_bands);
  g_test_add_func("/charts/bands-follow-a-knob", test_bands_follow_a_knob);
  g_test_add_func("/charts/random-table", test_random_table);
  g_test_add_func("/charts/extras", test_extras);
  g_test_add_func("/charts/tabs", test_tabs);
  g_test_add_func("/charts/readout-by-keyboard", test_readout_by_keyboard);
  g_test_add_func("/charts/hiding-and-zooming-compute-nothing",
                  test_hiding_and_zooming_compute_nothing);
  g_test_add_func("/charts/statistics", test_statistics);
  g_test_add_func("/charts/results-and-conditions", test_results_and_conditions);
  g_test_add_func("/charts/lookup-grid", test_lookup_grid);
  g_test_add_func("/charts/one-against-another", test_one_against_another);
  g_test_add_func("/charts/two-way-table", test_two_way_table);
  g_test_add_func("/charts/table-of-a-million-rows", test_table_of_a_million_rows);
  g_test_add_func("/charts/table-shrinks-and-grows", test_table_shrinks_and_grows);
  g_test_add_func("/charts/table-column-returns-wider", test_table_column_returns_wider);
  return g_test_run();
}
