#include "step-driver.h"
#include "study/edit.h"
#include "ui/grids/edit-grid.h"
#include "ui/grids/faces-button.h"
#include "ui/widgets/util.h"

typedef struct {
  PipWindow *window;
  GtkWidget *button;
  GString *heard;
} Bench;

/* As the editor of steps does, it hands every text back. */
static void text_cb(GObject *button, GParamSpec *spec, GString *heard) {
  g_autofree char *text = NULL;

  g_object_get(button, "text", &text, NULL);
  g_string_assign(heard, text);
  g_object_set(button, "text", text, NULL);
}

static void renamed_cb(GObject *button, const char *old_name, const char *name, GString *heard) {
  g_string_append_printf(heard, " [%s → %s]", old_name, name);
}

static char *make_input_cb(GObject *button, const char *name, gint64 value) {
  g_assert_cmpint(value, ==, 4);
  g_object_set(button, "names", (const char *[]){name, NULL}, NULL);
  return g_strdup(name);
}

static Bench open_faces(gboolean is_deck, const char *text) {
  Bench bench = {driver_open(pip_study_new_starter()), pip_faces_button_new(is_deck),
                 g_string_new(NULL)};

  g_object_set(bench.button, "text", text, NULL);
  g_signal_connect(bench.button, "notify::text", G_CALLBACK(text_cb), bench.heard);
  g_signal_connect(bench.button, "symbol-renamed", G_CALLBACK(renamed_cb), bench.heard);
  g_signal_connect(bench.button, "make-input", G_CALLBACK(make_input_cb), NULL);
  adw_header_bar_pack_start(driver_find(bench.window, ADW_TYPE_HEADER_BAR, NULL), bench.button);
  pip_faces_button_open(PIP_FACES_BUTTON(bench.button));
  while (driver_find(bench.window, PIP_TYPE_EDIT_GRID, NULL) == NULL)
    driver_wait_for_frame(bench.window);
  return bench;
}

static void close_faces(Bench bench) {
  driver_close(bench.window);
  g_string_free(bench.heard, TRUE);
}

static const char *get_typed(PipWindow *window, const char *name) {
  return gtk_editable_get_text(driver_find(window, GTK_TYPE_ENTRY, name));
}

static void test_making_a_die(void) {
  Bench bench = open_faces(FALSE, "3 x hit, 3 x blank");

  driver_type(bench.window, "How many, row 1", "2");
  g_assert_cmpstr(bench.heard->str, ==, "2 x hit, 3 x blank");
  driver_enter(bench.window, "Heading of column 3", "sword");
  g_assert_cmpstr(bench.heard->str, ==, "2 x sword, 3 x blank [hit → sword]");
  driver_enter(bench.window, "New symbol", "Big shield");
  g_assert_true(driver_shows(bench.window, "6 faces: 2 × sword, 3 × blank, Big_shield"));
  driver_pick(bench.window, "Menu of Row 3", "Move Up");
  driver_type(bench.window, "Number, row 4", "1–2");
  g_assert_cmpstr(bench.heard->str, ==, "2 x sword, Big_shield, 3 x blank, 1..2");
  g_assert_cmpstr(get_typed(bench.window, "Number, row 4"), ==, "1–2");
  driver_pick(bench.window, "Menu of Row 4", "Remove Row");
  driver_click(bench.window, "Remove “sword”");
  g_assert_cmpstr(bench.heard->str, ==, "2 x blank, Big_shield, 3 x blank");
  driver_enter(bench.window, "New face", "Eye");
  driver_type(bench.window, "New face", "2");
  driver_enter(bench.window, "How many, row 5", "2 eyes");
  g_assert_cmpstr(bench.heard->str, ==, "2 x blank, Big_shield, 3 x blank, Eye, 2 x Eye");
  close_faces(bench);
}

static void test_refusal_and_undo(void) {
  Bench bench = open_faces(FALSE, "3 x hit, 3 x blank");

  driver_enter(bench.window, "How many, row 1", "d6");
  g_assert_true(driver_shows(bench.window, "A count cannot roll dice"));
  g_assert_cmpstr(get_typed(bench.window, "How many, row 1"), ==, "d6");
  g_assert_cmpstr(bench.heard->str, ==, "");
  g_object_set(bench.button, "text", "5 x eye", NULL);
  g_assert_cmpstr(get_typed(bench.window, "eye, row 1"), ==, "1");
  g_assert_cmpstr(get_typed(bench.window, "How many, row 1"), ==, "5");
  g_object_set(bench.button, "text", "5 x", NULL);
  g_object_set(bench.button, "text", "5 x ,,", NULL);
  g_assert_null(driver_find(bench.window, PIP_TYPE_EDIT_GRID, NULL));
  close_faces(bench);
}

static void test_deck_with_an_input(void) {
  Bench bench = open_faces(TRUE, "4 x key, 36 x blank");

  driver_click(bench.window, "Make It an Input");
  g_assert_cmpstr(bench.heard->str, ==, "(key_cards) x key, (40 - key_cards) x blank");
  g_assert_cmpstr(get_typed(bench.window, "How many, row 2"), ==, "the rest");
  driver_enter(bench.window, "Cards in all", "60");
  driver_type(bench.window, "New card", "key_ca");
  g_assert_cmpstr(bench.heard->str, ==, "(key_cards) x key, (60 - key_cards) x blank");
  close_faces(bench);
}

static void test_pasting(void) {
  Bench bench = open_faces(FALSE, "3 x hit, 3 x blank");
  PipEditGrid *grid = driver_find(bench.window, PIP_TYPE_EDIT_GRID, NULL);

  gdk_clipboard_set_text(gtk_widget_get_clipboard(bench.button), "Count\tAxe\r\n2\t1\r\n4\t\r\n");
  driver_click(bench.window, "Paste Rows");
  while (bench.heard->len == 0)
    driver_wait_for_frame(bench.window);
  g_assert_cmpstr(bench.heard->str, ==, "2 x Axe, 4 x blank");
  pip_edit_grid_paste(grid, 1, 1, "5\t\n6\t2\n");
  g_assert_cmpstr(bench.heard->str, ==, "2 x Axe, 4 x 5, 6 + 2 Axe");
  pip_edit_grid_paste(grid, 3, 0, "2\tbow\n");
  g_assert_cmpstr(bench.heard->str, ==, "2 x Axe, 4 x 5, 6 + 2 Axe, 2 x bow");
  close_faces(bench);
}

static void test_roster(void) {
  PipWindow *window = driver_open(pip_study_new_starter());
  PipStudy *study = pip_window_get_study(window);

  pip_study_duplicate_roll(study, pip_study_get_chart(study, 0), pip_study_get_roll(study, 0));
  g_object_set(pip_study_get_chart(study, 0), "measure", PIP_MEASURE_AVERAGE, NULL);
  driver_settle(window);
  driver_type(window, "Dice", "6");
  driver_pick(window, "Vary “Target”", "Put in a Roster…");
  driver_type(window, "Case, row 1", "Goblin");
  driver_type(window, "Target, row 2", "6+");
  driver_type(window, "New row", "Rat");
  driver_type(window, "Target, row 3", "2");
  g_assert_cmpint(pip_chart_get_spec(pip_study_get_chart(study, 0))->style, ==, PIP_CHART_BARS);
  g_assert_cmpstr(driver_get_plot(window)->categories->pdata[2], ==, "Rat");
  assert_plotted(window, 0, 1, 1);
  assert_plotted(window, 1, 2, 2.5);

  driver_enter(window, "Heading of column 2", "Armour class");
  g_assert_true(driver_shows(window, "Roster: Armour_class"));
  pip_edit_grid_paste(driver_find(window, PIP_TYPE_EDIT_GRID, NULL), 0, 1, "3\n4\n");
  driver_settle(window);
  assert_plotted(window, 0, 1, 3);
  driver_activate(window, "win.undo");
  g_assert_cmpstr(get_typed(window, "Armour_class, row 1"), ==, "5");
  driver_choose(window, "Rows in this chart", "One Series Each");
  g_assert_cmpuint(driver_get_plot(window)->series->len, ==, 3);
  driver_close_popovers(window);

  driver_pick(window, "Vary “Sides”", "Armour__class");
  driver_click(window, "Roster: Armour_class");
  while (pip_study_get_n_knobs(study) > 0)
    driver_activate(window, "win.undo");
  g_assert_null(driver_find(window, PIP_TYPE_EDIT_GRID, NULL));
  driver_close(window);
}

static gboolean is_within(PipWindow *window, const char *name, PipEditGrid *grid) {
  graphene_rect_t bounds;

  g_assert_true(gtk_widget_compute_bounds(driver_find(window, GTK_TYPE_ENTRY, name),
                                          GTK_WIDGET(grid), &bounds));
  return bounds.origin.x >= 0 && bounds.origin.x < (float)gtk_widget_get_width(GTK_WIDGET(grid));
}

static void test_names_stay_in_view(void) {
  PipWindow *window = driver_open(pip_study_new_starter());

  driver_pick(window, "Vary “Target”", "Put in a Roster…");
  PipEditGrid *grid = driver_find(window, PIP_TYPE_EDIT_GRID, NULL);
  pip_edit_grid_paste(grid, 0, -1, "Ogre 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15");
  driver_settle(window);
  pip_edit_grid_focus(grid, 0, 15);
  while (!is_within(window, "column_15, row 1", grid))
    driver_wait_for_frame(window);
  g_assert_false(is_within(window, "Target, row 1", grid));
  g_assert_true(is_within(window, "Case, row 1", grid));
  driver_close(window);
}

int main(int argc, char **argv) {
  driver_init(&argc, &argv);
  g_test_add_func("/grids/making-a-die", test_making_a_die);
  g_test_add_func("/grids/refusal-and-undo", test_refusal_and_undo);
  g_test_add_func("/grids/deck-with-an-input", test_deck_with_an_input);
  g_test_add_func("/grids/pasting", test_pasting);
  g_test_add_func("/grids/roster", test_roster);
  g_test_add_func("/grids/names-stay-in-view", test_names_stay_in_view);
  return g_test_run();
}
