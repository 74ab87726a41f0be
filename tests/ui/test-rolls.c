#include <math.h>

#include "driver.h"
#include "study/edit.h"

static PipRoll *get_roll(PipWindow *window, guint index) {
  return pip_study_get_roll(pip_window_get_study(window), index);
}

static void test_first_chart_follows_a_field(void) {
  PipWindow *window = driver_open(pip_study_new_starter());

  assert_plotted(window, 0, 0, 8.0 / 27);
  gtk_spin_button_spin(driver_find(window, GTK_TYPE_SPIN_BUTTON, "Dice"), GTK_SPIN_STEP_FORWARD, 1);
  driver_settle(window);
  assert_plotted(window, 0, 0, 16.0 / 81);
  driver_type(window, "Target", "4");
  assert_plotted(window, 0, 2, 6.0 / 16);
  g_assert_true(driver_shows(window, "37.50%"));

  driver_activate(window, "win.undo");
  driver_activate(window, "win.undo");
  assert_plotted(window, 0, 0, 8.0 / 27);
  g_assert_cmpstr(gtk_editable_get_text(driver_find(window, GTK_TYPE_SPIN_BUTTON, "Dice")), ==,
                  "3");
  driver_close(window);
}

static void test_rerolls_over_dice_without_typing(void) {
  PipWindow *window = driver_open(pip_study_new_starter());

  driver_pick(window, "Vary “Dice”", "Vary Along the X Axis");
  driver_answer(window, NULL);
  driver_click(window, "Duplicate to Compare");
  driver_choose(window, "Reroll", "Misses");
  driver_click(window, "Bars");
  for (int dice = 1; dice <= 5; dice++) {
    assert_plotted(window, 0, dice, 1 - pow(2.0 / 3, dice));
    assert_plotted(window, 1, dice, 1 - pow(4.0 / 9, dice));
  }
  g_assert_cmpint(driver_get_plot(window)->style, ==, PIP_PLOT_BARS);

  driver_pick(window, "Vary “Dice”", "Stop Varying");
  g_assert_cmpuint(pip_study_get_n_knobs(pip_window_get_study(window)), ==, 0);
  assert_plotted(window, 0, 1, 1 - pow(4.0 / 9, 3));
  driver_close(window);
}

static void set_attack(PipWindow *window, const char *dice, const char *bonus) {
  driver_type(window, "To-hit bonus", "6");
  driver_type(window, "Damage dice", dice);
  driver_type(window, "Sides", "6");
  driver_type(window, "Damage bonus", bonus);
}

static void test_weapons_over_armour_class(void) {
  PipWindow *window = driver_open(pip_study_new_starter());

  driver_choose(window, "Mechanic", "Attack");
  set_attack(window, "2", "4");
  driver_click(window, "Duplicate to Compare");
  set_attack(window, "1", "4");
  driver_click(window, "Add Attack");
  set_attack(window, "1", "0");
  driver_pick(window, "Vary “Armour class”", "Vary Along the X Axis");
  driver_answer(window, "10..20");
  for (int armour = 10; armour <= 20; armour++) {
    double hit = (21 - (armour - 6)) / 20.0;

    assert_plotted(window, 0, armour, hit * 11 + 7.0 / 20);
    assert_plotted(window, 1, armour, hit * 11 + 7.0 / 20);
  }

  driver_pick(window, "Menu of “Attack 2”", "Move Up");
  driver_pick(window, "Menu of “Attack 2”", "Remove");
  assert_plotted(window, 1, 16, 0.55 * 3.5 + 3.5 / 20);
  driver_close(window);
}

static void test_bad_field_spares_the_others(void) {
  PipWindow *window = driver_open(pip_study_new_starter());

  driver_click(window, "Duplicate to Compare");
  driver_type(window, "Sides", "0");
  g_assert_true(
      gtk_widget_has_css_class(driver_find(window, GTK_TYPE_SPIN_BUTTON, "Sides"), "error"));
  assert_plotted(window, 0, 3, 1.0 / 27);

  driver_type(window, "Sides", "size");
  driver_click(window, "Add Knob “size”");
  pip_knob_set_value(pip_study_find_knob(pip_window_get_study(window), "size"), 8);
  driver_settle(window);
  assert_plotted(window, 1, 3, 1.0 / 8);
  driver_close(window);
}

static void test_field_takes_pasted_dice(void) {
  PipWindow *window = driver_open(pip_study_new_starter());

  driver_choose(window, "Mechanic", "Total");
  driver_type(window, "Dice", "1");
  driver_type(window, "Sides", "2");
  driver_type(window, "Modifier", "/r 1W4 # bless");
  assert_plotted(window, 0, 6, 1.0 / 8);
  driver_type(window, "Modifier", "1d3 fire");
  driver_click(window, "Use “1d3”");
  assert_plotted(window, 0, 5, 1.0 / 6);
  driver_type(window, "Modifier", "d2ro+1");
  driver_click(window, "Use “d2ro1+1”");
  assert_plotted(window, 0, 5, 0.75 / 2);
  g_assert_null(driver_find(window, GTK_TYPE_BUTTON, "Use “d2ro1+1”"));
  driver_close(window);
}

static void test_formula_becomes_steps(void) {
  PipWindow *window = driver_open_formula("2d2kh1!");

  driver_click(window, "Make It a Steps Roll");
  assert_plotted(window, 0, 3, 0.75 / 2);
  driver_close(window);
}

static void test_idle_field_is_disabled(void) {
  PipWindow *window = driver_open(pip_study_new_starter());

  g_assert_null(driver_find(window, GTK_TYPE_SWITCH, "Exploding"));
  driver_click(window, "More Options");
  g_assert_false(
      gtk_widget_is_sensitive(driver_find(window, GTK_TYPE_SPIN_BUTTON, "Most rerolls")));
  g_assert_true(driver_shows(window, "No dice are rerolled."));

  driver_choose(window, "Reroll", "Misses");
  driver_type(window, "Most rerolls", "1");
  /* All three miss, and so does the one that is rerolled. */
  assert_plotted(window, 0, 0, 16.0 / 81);
  driver_toggle(window, "Exploding");
  assert_plotted(window, 0, 0, 16.0 / 81);
  g_assert_cmpfloat(driver_get_value(window, 0, 4), >, 0);
  driver_close(window);
}

static void test_slider_and_table(void) {
  PipWindow *window = driver_open(pip_study_new_starter());
  gpointer sides;

  driver_pick(window, "Vary “Dice”", "Make a Slider");
  driver_answer(window, "lots");
  g_assert_cmpuint(pip_study_get_n_knobs(pip_window_get_study(window)), ==, 0);
  driver_answer(window, "1, 2, 4");
  sides = driver_find(window, GTK_TYPE_SPIN_BUTTON, "Sides");
  gtk_range_set_value(driver_find(window, GTK_TYPE_SCALE, "Dice"), 2);
  driver_settle(window);
  assert_plotted(window, 0, 4, 1.0 / 81);
  g_assert_true(sides == driver_find(window, GTK_TYPE_SPIN_BUTTON, "Sides"));

  g_assert_true(gtk_widget_activate_action(
      driver_find(window, GTK_TYPE_MENU_BUTTON, "Vary “Target”"), "field.table", "u", 0));
  driver_settle(window);
  driver_type(window, "Dice 2", "6");
  assert_plotted(window, 0, 4, 1.0 / 81);
  gtk_range_set_value(driver_find(window, GTK_TYPE_SCALE, "Dice"), 1);
  driver_settle(window);
  assert_plotted(window, 0, 2, 1.0 / 36);
  driver_close(window);
}

static void test_knob_is_edited(void) {
  PipWindow *window = driver_open(pip_study_new_starter());

  driver_pick(window, "Vary “Dice”", "Vary Along the X Axis");
  driver_answer(window, NULL);
  driver_pick(window, "Menu of “Dice”", "Edit Name and Values…");
  driver_type(window, "Name in formulas", "pool_size");
  driver_type(window, "Values", "2..8");
  g_signal_emit_by_name(driver_find(window, GTK_TYPE_ENTRY, "Values"), "activate");
  driver_settle(window);
  g_assert_nonnull(pip_study_find_knob(pip_window_get_study(window), "pool_size"));
  assert_plotted(window, 0, 8, 1 - pow(2.0 / 3, 8));
  driver_close(window);
}

static void relabel(PipWindow *window, const char *menu, const char *label, const char *name) {
  driver_pick(window, menu, "Edit Name and Values…");
  driver_type(window, "Name", label);
  if (name != NULL)
    driver_type(window, "Name in formulas", name);
  driver_close_popovers(window);
  driver_settle(window);
}

static void test_knob_name_follows_its_label(void) {
  PipWindow *window = driver_open(pip_study_new_starter());
  PipKnob *knob;

  driver_pick(window, "Vary “Dice”", "Vary Along the X Axis");
  driver_answer(window, NULL);
  knob = pip_study_find_knob(pip_window_get_study(window), "dice");
  relabel(window, "Menu of “Dice”", "Pool size", NULL);
  g_assert_cmpstr(pip_knob_get_name(knob), ==, "pool_size");
  assert_plotted(window, 0, 2, 5.0 / 9);

  relabel(window, "Menu of “Pool size”", "Skill", "rank");
  g_assert_cmpstr(pip_knob_get_name(knob), ==, "rank");
  relabel(window, "Menu of “Skill”", "Rank", NULL);
  relabel(window, "Menu of “Rank”", "2 + 2", NULL);
  g_assert_cmpstr(pip_knob_get_name(knob), ==, "rank");
  relabel(window, "Menu of “2 + 2”", "Talent", NULL);
  g_assert_cmpstr(pip_knob_get_name(knob), ==, "rank");
  driver_close(window);
}

static void type_over_new_roll(PipWindow *window, const char *kind, const char *text) {
  GtkWidget *focus;
  GtkTextBuffer *buffer;

  driver_pop_up(window, "Add a Roll");
  driver_click(window, kind);
  focus = gtk_window_get_focus(GTK_WINDOW(window));
  g_assert_true(GTK_IS_TEXT_VIEW(focus));
  buffer = gtk_text_view_get_buffer(GTK_TEXT_VIEW(focus));
  gtk_text_buffer_delete_selection(buffer, TRUE, TRUE);
  gtk_text_buffer_insert_at_cursor(buffer, text, -1);
  driver_settle(window);
}

static void test_new_text_is_typed_over(void) {
  PipWindow *window = driver_open(pip_study_new_starter());

  type_over_new_roll(window, "Formula", "d4");
  assert_plotted(window, 1, 1, 1.0 / 4);
  type_over_new_roll(window, "Script", "output d8");
  assert_plotted(window, 2, 1, 1.0 / 8);
  driver_close(window);
}

static void test_roll_menu(void) {
  PipWindow *window = driver_open(pip_study_new_starter());

  driver_click(window, "Duplicate to Compare");
  driver_type(window, "Dice", "1");
  driver_pick(window, "Roll Menu", "Rename…");
  driver_answer(window, "<b>One_die</b> & co");
  g_assert_true(driver_shows(window, "<b>One_die</b> & co"));
  driver_pick(window, "Roll Menu", "Convert to Formula");
  assert_plotted(window, 1, 1, 1.0 / 3);
  driver_pick(window, "Roll Menu", "Move Up");
  assert_plotted(window, 0, 1, 1.0 / 3);
  driver_pick(window, "Roll Menu", "Hide");
  g_assert_cmpuint(driver_get_plot(window)->series->len, ==, 1);
  driver_click(window, "Show This Hidden Roll");
  assert_plotted(window, 1, 1, 4.0 / 9);
  driver_close(window);
}

static void test_roll_under_and_convert_to_steps(void) {
  PipWindow *window = driver_open(pip_study_new_starter());

  driver_type(window, "Dice", "1");
  driver_toggle(window, "Roll under");
  assert_plotted(window, 0, 1, 5.0 / 6);
  driver_click(window, "More Options");
  g_assert_true(driver_shows(window, "1s count twice"));
  driver_pick(window, "Roll Menu", "Convert to Steps");
  assert_plotted(window, 0, 1, 5.0 / 6);
  g_assert_false(driver_shows(window, "Roll under"));
  driver_type(window, "Target", "2");
  assert_plotted(window, 0, 1, 2.0 / 6);
  driver_close(window);
}

static void test_removal_is_undone_from_its_toast(void) {
  PipWindow *window = driver_open(pip_study_new_starter());

  g_object_set(get_roll(window, 0), "name", "A & <B>", NULL);
  driver_pick(window, "Roll Menu", "Remove");
  g_assert_cmpuint(driver_get_plot(window)->series->len, ==, 0);
  g_assert_true(driver_shows(window, "“A & <B>” removed"));
  driver_click(window, "Undo");
  assert_plotted(window, 0, 0, 8.0 / 27);

  /* The toast goes once its button would undo something else. */
  driver_pick(window, "Roll Menu", "Remove");
  driver_activate(window, "win.add-chart");
  g_assert_false(driver_shows(window, "“A & <B>” removed"));
  driver_close(window);
}

int main(int argc, char **argv) {
  driver_init(&argc, &argv);
  g_test_add_func("/rolls/first-chart-follows-a-field", test_first_chart_follows_a_field);
  g_test_add_func("/rolls/rerolls-over-dice-without-typing", test_rerolls_over_dice_without_typing);
  g_test_add_func("/rolls/weapons-over-armour-class", test_weapons_over_armour_class);
  g_test_add_func("/rolls/bad-field-spares-the-others", test_bad_field_spares_the_others);
  g_test_add_func("/rolls/idle-field-is-disabled", test_idle_field_is_disabled);
  g_test_add_func("/rolls/field-takes-pasted-dice", test_field_takes_pasted_dice);
  g_test_add_func("/rolls/formula-becomes-steps", test_formula_becomes_steps);
  g_test_add_func("/rolls/slider-and-table", test_slider_and_table);
  g_test_add_func("/rolls/knob-is-edited", test_knob_is_edited);
  g_test_add_func("/rolls/knob-name-follows-its-label", test_knob_name_follows_its_label);
  g_test_add_func("/rolls/new-text-is-typed-over", test_new_text_is_typed_over);
  g_test_add_func("/rolls/menu", test_roll_menu);
  g_test_add_func("/rolls/roll-under-and-convert-to-steps", test_roll_under_and_convert_to_steps);
  g_test_add_func("/rolls/removal-is-undone-from-its-toast", test_removal_is_undone_from_its_toast);
  return g_test_run();
}
