#include "step-driver.h"
#include "study/edit.h"
#include "ui/steps/blank-popover.h"
#include "ui/widgets/util.h"

#define POOL "roll  2D6 as pool # mine\nif pool > 9\n  reroll pool\nend\nresult total = pool\n"

static gpointer find_controller(GtkWidget *widget, GType type) {
  g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(widget);

  for (guint i = 0; i < g_list_model_get_n_items(controllers); i++) {
    g_autoptr(GObject) controller = g_list_model_get_item(controllers, i);

    if (G_TYPE_CHECK_INSTANCE_TYPE(controller, type))
      return controller;
  }
  g_error("A %s has no %s", G_OBJECT_TYPE_NAME(widget), g_type_name(type));
}

/* The shortcut of the row that has the focus. */
static void press(PipWindow *window, const char *keys) {
  GtkWidget *row = gtk_window_get_focus(GTK_WINDOW(window));
  g_autoptr(GtkShortcutTrigger) trigger = gtk_shortcut_trigger_parse_string(keys);

  while (!gtk_widget_has_css_class(row, "step-row"))
    row = gtk_widget_get_parent(row);
  GListModel *shortcuts = find_controller(row, GTK_TYPE_SHORTCUT_CONTROLLER);
  for (guint i = 0; i < g_list_model_get_n_items(shortcuts); i++) {
    g_autoptr(GtkShortcut) shortcut = g_list_model_get_item(shortcuts, i);

    if (gtk_shortcut_trigger_equal(trigger, gtk_shortcut_get_trigger(shortcut))) {
      g_assert_true(gtk_shortcut_action_activate(gtk_shortcut_get_action(shortcut), 0, row,
                                                 gtk_shortcut_get_arguments(shortcut)));
      break;
    }
  }
  driver_settle(window);
}

static void test_keys_arrange_steps(void) {
  PipWindow *window = driver_open_steps(POOL);

  gtk_widget_grab_focus(driver_find_blank(window, "Reroll", "all"));
  press(window, "<Alt>Up");
  g_assert_cmpstr(driver_get_steps(window), ==,
                  "roll  2D6 as pool # mine\nreroll pool\nif pool > 9\nend\nresult total = pool\n");
  g_assert_true(pip_has_focus_within(driver_find_step(window, "Reroll")));
  press(window, "<Control>d");
  press(window, "<Alt>Down");
  g_assert_cmpstr(
      driver_get_steps(window), ==,
      "roll  2D6 as pool # mine\nreroll pool\nif pool > 9\n  reroll pool\nend\nresult total = pool\n");
  press(window, "Delete");
  g_assert_nonnull(gtk_window_get_focus(GTK_WINDOW(window)));
  for (int i = 0; i < 4; i++) {
    g_assert_cmpstr(driver_get_steps(window), !=, POOL);
    driver_activate(window, "win.undo");
  }
  g_assert_cmpstr(driver_get_steps(window), ==, POOL);
  driver_close(window);
}

static gboolean drop(PipWindow *window, const char *dragged, const char *before) {
  g_auto(GValue) value = G_VALUE_INIT;
  GtkWidget *row = driver_find_step(window, dragged);
  gboolean is_taken = FALSE;

  g_value_set_object(g_value_init(&value, G_OBJECT_TYPE(row)), row);
  g_signal_emit_by_name(find_controller(driver_find_step(window, before), GTK_TYPE_DROP_TARGET),
                        "drop", &value, 0.0, 0.0, &is_taken);
  driver_settle(window);
  return is_taken;
}

static void test_dropping(void) {
  PipWindow *window = driver_open_steps(POOL);

  g_assert_false(drop(window, "Result", "Reroll"));
  g_assert_false(drop(window, "If", "Reroll"));
  g_assert_true(drop(window, "Roll", "Reroll"));
  g_assert_cmpstr(
      driver_get_steps(window), ==,
      "if pool > 9\n  roll  2D6 as pool # mine\n  reroll pool\nend\nresult total = pool\n");
  driver_close(window);
}

static void test_text_and_sentences_are_one(void) {
  PipWindow *window = driver_open_steps(POOL);

  driver_click(window, "Text");
  driver_write(window, "Text of the steps", POOL "\n\toops <b>\r\n");
  driver_click(window, "Text");
  g_assert_true(driver_shows(driver_find_step(window, "oops"), "oops <b>"));
  g_assert_true(gtk_widget_has_css_class(driver_find_step(window, "oops"), "faulty"));
  driver_open_blank(window, "Roll", "2");
  driver_fill_in(window, "3");
  g_assert_cmpstr(
      driver_get_steps(window), ==,
      "roll  3D6 as pool # mine\nif pool > 9\n  reroll pool\nend\nresult total = pool\n\n\toops <b>\r\n");
  driver_close(window);
}

static void test_typing(void) {
  PipWindow *window = driver_open_steps("result total = d4 + 1");

  driver_open_blank(window, "Result", "Modifier");
  driver_take_offer(window, "One More");
  driver_take_offer(window, "One More");
  assert_plotted(window, 0, 7, 0.25);
  driver_take_offer(window, "times…");
  g_assert_cmpstr(driver_get_steps(window), ==, "result total = d4 + 3 * 2");
  driver_fill_in(window, "2 +");
  g_assert_true(driver_shows(window, "A number, a name or dice such as 2d6 should come here"));
  driver_fill_in(window, "bonus");
  driver_click(window, "Make “bonus” an Input");
  driver_type(window, "Bonus", "2");
  assert_plotted(window, 0, 10, 0.25);
  driver_close(window);
}

static void start_typing(PipWindow *window, const char *text) {
  gtk_editable_set_text(
      driver_find(driver_find(window, PIP_TYPE_BLANK_POPOVER, NULL), GTK_TYPE_ENTRY, NULL), text);
}

static void test_offers_are_about_what_was_typed(void) {
  PipWindow *window = driver_open_steps("result total = d4 + 1");

  driver_open_blank(window, "Result", "Modifier");
  start_typing(window, "5");
  driver_take_offer(window, "Make It an Input");
  g_assert_cmpstr(driver_get_steps(window), ==,
                  "input modifier \"Modifier\" = 5\nresult total = d4 + modifier");
  driver_close(window);
}

/* Longer than a word that is shown whole. */
#define LONG_PRODUCT "bonus*bonus*bonus*bonus*bonus*bonus*bonus*bonus*"

static void test_completing_keeps_a_long_formula_whole(void) {
  PipWindow *window = driver_open_steps("big_bonus = 2\nresult total = d4 + 1");

  driver_open_blank(window, "Result", "Modifier");
  start_typing(window, LONG_PRODUCT " big");
  driver_take_offer(window, "big_bonus");
  g_assert_cmpstr(gtk_editable_get_text(driver_find(
                      driver_find(window, PIP_TYPE_BLANK_POPOVER, NULL), GTK_TYPE_ENTRY, NULL)),
                  ==, LONG_PRODUCT " big_bonus");
  driver_close(window);
}

static void test_stepping_stays_with_its_number(void) {
  PipWindow *window = driver_open_steps("x = d4\nresult y = max(0, x)");

  driver_open_blank(window, "Result", "0");
  driver_take_offer(window, "One Less");
  driver_take_offer(window, "One Less");
  g_assert_cmpstr(driver_get_steps(window), ==, "x = d4\nresult y = max(-2, x)");
  driver_close(window);
}

static void test_shared_die_takes_no_other_place(void) {
  PipWindow *window = driver_open_steps("die blue: 1\nroll red, blue as pool\nresult pool\n");

  g_object_set(pip_window_get_study(window), "shared", "die red: 10\n", NULL);
  driver_fold(window, "Shared Dice and Decks");
  driver_open_blank(window, "Die red", "red");
  driver_fill_in(window, "blue");
  g_assert_cmpstr(driver_get_steps(window), ==,
                  "die blue_2: 1\nroll blue, blue_2 as pool\nresult pool\n");
  assert_plotted(window, 0, 11, 1);
  driver_close(window);
}

static void test_undo_closes_the_blank(void) {
  PipWindow *window = driver_open_steps(POOL);

  driver_add_step(window, "Keep");
  driver_open_blank(window, "Keep", "1");
  driver_activate(window, "win.undo");
  g_assert_null(driver_find(window, PIP_TYPE_BLANK_POPOVER, NULL));
  g_assert_cmpstr(driver_get_steps(window), ==, POOL);
  driver_close(window);
}

static void test_half_typed_blank_outlives_nothing(void) {
  PipWindow *window = driver_open_steps(POOL);
  PipStudy *study = pip_window_get_study(window);

  driver_add_step(window, "Keep");
  driver_open_blank(window, "Keep", "1");
  start_typing(window, "2");
  driver_activate(window, "win.undo");
  g_assert_cmpstr(driver_get_steps(window), ==, POOL);

  driver_open_blank(window, "Roll", "2");
  start_typing(window, "3");
  pip_study_remove_roll(study, pip_study_get_roll(study, 0));
  driver_settle(window);
  driver_activate(window, "win.undo");
  g_assert_cmpstr(driver_get_steps(window), ==, POOL);
  driver_close(window);

  window = driver_open_steps(POOL);
  driver_open_blank(window, "Roll", "2");
  start_typing(window, "4");
  driver_close(window);
}

static void test_sharing_a_die(void) {
  PipWindow *window =
      driver_open_steps("die red: hit, blank\nroll 2 red as pool\nresult hits = pool.hit\n");

  driver_open_blank(window, "Die", "Step Options");
  driver_take_offer(window, "Share with All Rolls");
  driver_fold(window, "Shared Dice and Decks");
  driver_open_blank(window, "Die", "red");
  driver_fill_in(window, "Big blue");
  g_assert_cmpstr(pip_study_get_shared(pip_window_get_study(window)), ==,
                  "die Big_blue: hit, blank\n");
  g_assert_cmpstr(driver_get_steps(window), ==,
                  "roll 2 Big_blue as pool\nresult hits = pool.hit\n");
  assert_plotted(window, 0, 2, 0.25);
  driver_activate(window, "win.undo");
  driver_activate(window, "win.undo");
  g_assert_cmpstr(pip_study_get_shared(pip_window_get_study(window)), ==, "");
  assert_plotted(window, 0, 2, 0.25);
  driver_close(window);
}

static void test_blank_does_not_scroll_away(void) {
  g_autoptr(GString) text = g_string_new("x = 0\n");

  for (int i = 0; i < 40; i++)
    g_string_append(text, "x = x + 1\n");
  PipWindow *window = driver_open_steps(g_string_append(text, "result total = x + 7")->str);
  GtkWidget *blank = driver_find_blank(window, "Result", "7");
  GtkAdjustment *scroll = gtk_scrollable_get_vadjustment(
      GTK_SCROLLABLE(gtk_widget_get_ancestor(blank, GTK_TYPE_VIEWPORT)));

  gtk_widget_grab_focus(blank);
  driver_wait_for_frame(window);
  double position = gtk_adjustment_get_value(scroll);

  g_assert_cmpfloat(position, >, 0);
  driver_open_blank(window, "Result", "7");
  g_assert_nonnull(driver_find(window, PIP_TYPE_BLANK_POPOVER, NULL));
  g_assert_cmpfloat(gtk_adjustment_get_value(scroll), ==, position);
  driver_close(window);
}

static float get_x(PipWindow *window, const char *blank) {
  graphene_rect_t bounds;

  g_assert_true(gtk_widget_compute_bounds(driver_find_blank(window, "Roll", blank),
                                          GTK_WIDGET(window), &bounds));
  return bounds.origin.x;
}

static void test_right_to_left(void) {
  gtk_widget_set_default_direction(GTK_TEXT_DIR_RTL);
  PipWindow *window = driver_open_steps(POOL);

  g_assert_cmpfloat(get_x(window, "Step Options"), >, get_x(window, "2"));
  g_assert_cmpfloat(get_x(window, "2"), >, get_x(window, "pool"));
  driver_close(window);
  gtk_widget_set_default_direction(GTK_TEXT_DIR_LTR);
}

static void test_long_steps_are_text(void) {
  g_autofree char *blank_lines = g_strnfill(PIP_MAX_OUTLINE_LINES, '\n');
  g_autofree char *text = g_strconcat(blank_lines, "result total = d4", NULL);
  PipWindow *window = driver_open_steps(text);

  g_assert_nonnull(driver_find(window, GTK_TYPE_TEXT_VIEW, "Text of the steps"));
  assert_plotted(window, 0, 1, 0.25);
  driver_close(window);
}

int main(int argc, char **argv) {
  driver_init(&argc, &argv);
  g_test_add_func("/editor/keys-arrange-steps", test_keys_arrange_steps);
  g_test_add_func("/editor/dropping", test_dropping);
  g_test_add_func("/editor/text-and-sentences-are-one", test_text_and_sentences_are_one);
  g_test_add_func("/editor/typing", test_typing);
  g_test_add_func("/editor/offers-are-about-what-was-typed", test_offers_are_about_what_was_typed);
  g_test_add_func("/editor/completing-keeps-a-long-formula-whole",
                  test_completing_keeps_a_long_formula_whole);
  g_test_add_func("/editor/stepping-stays-with-its-number", test_stepping_stays_with_its_number);
  g_test_add_func("/editor/shared-die-takes-no-other-place", test_shared_die_takes_no_other_place);
  g_test_add_func("/editor/undo-closes-the-blank", test_undo_closes_the_blank);
  g_test_add_func("/editor/half-typed-blank-outlives-nothing",
                  test_half_typed_blank_outlives_nothing);
  g_test_add_func("/editor/sharing-a-die", test_sharing_a_die);
  g_test_add_func("/editor/blank-does-not-scroll-away", test_blank_does_not_scroll_away);
  g_test_add_func("/editor/right-to-left", test_right_to_left);
  g_test_add_func("/editor/long-steps-are-text", test_long_steps_are_text);
  return g_test_run();
}
