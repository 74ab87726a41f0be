#include <math.h>

#include "driver.h"
#include "results/examples.h"
#include "study/edit.h"
#include "ui/charts/chart-view.h"
#include "ui/sidebar/knob-row.h"
#include "ui/sidebar/number-field.h"
#include "ui/sidebar/roll-card.h"
#include "ui/widgets/util.h"

#define STEPS_PER_STUDY 400
#define STEPS_PER_CHECK 50
#define PICK(rand, array) (array)[g_rand_int_range(rand, 0, G_N_ELEMENTS(array))]

static const char *const texts[] = {
    "",    "0",          "1",    "2",     "3",
    "4",   "6",          "-1",   "dice",  "level + 1",
    "d4",  "1..3",       "2, 4", "a, b_", "2d6kh1 +",
    "1/0", "output 2d4", "<b>&", "é",     "99999999999999999999",
};

/* For the editors, which take the texts above too. */
static const char *const programs[] = {
    "input dice \"Dice\" = 2 from 1..4\nroll (dice)d4 as pool\nresult sum = pool\nresult top = highest(pool)",
    "input on = yes\ninput dice = 1\ntotal = (dice)d4 + on + level\noutcome \"<b>&\" if total > 3\noutcome \"é\"",
    "input dice = 2\nroll (dice) red as pool\nresult hits = pool.hit",
    "aim for highest top\nroll 2d4 as pool\nreroll any of poll\nresult top = highest(pool)",
    "die red: hit, 2 hit, blank",
    "die red: (dice) x hit, blank\ndeck bag: 1..3",
};

typedef struct {
  GType (*get_type)(void);
  const char *name;
  char parameter; /* 0, or the type of a small random one */
  gboolean pops_up;
} Action;

static const Action actions[] = {
    {pip_number_field_get_type, "field.vary", 'u', TRUE},
    {pip_number_field_get_type, "field.use-knob", 'u'},
    {pip_number_field_get_type, "field.table", 'u'},
    {pip_number_field_get_type, "field.new-table", 0, TRUE},
    {pip_number_field_get_type, "field.type"},
    {pip_number_field_get_type, "field.stop", 'b'},
    {pip_number_field_get_type, "entry.duplicate", 'u'},
    {pip_number_field_get_type, "entry.move-up", 'u'},
    {pip_number_field_get_type, "entry.remove", 'u'},
    {pip_roll_card_get_type, "roll.rename", 0, TRUE},
    {pip_roll_card_get_type, "roll.hide"},
    {pip_roll_card_get_type, "roll.move-down"},
    {pip_roll_card_get_type, "roll.convert"},
    {pip_roll_card_get_type, "roll.convert-to-steps"},
    {pip_roll_card_get_type, "roll.remove"},
    {pip_knob_row_get_type, "knob.spread", 'u'},
    {pip_knob_row_get_type, "knob.edit", 0, TRUE},
    {pip_knob_row_get_type, "knob.move-up"},
    {pip_knob_row_get_type, "knob.remove"},
    {gtk_button_get_type, "tabs.duplicate"},
    {gtk_button_get_type, "tabs.rename", 0, TRUE},
    {gtk_button_get_type, "tabs.remove"},
    {pip_chart_view_get_type, "chart.step", 'i'},
    {pip_chart_view_get_type, "chart.toggle-series", 'u'},
    {pip_chart_view_get_type, "win.zoom-in"},
    {pip_chart_view_get_type, "win.next-chart"},
};

/* Those that close the window, or open another, are not for this test. */
static gboolean is_fair_game(GtkWidget *widget) {
  static const char *const opening[] = {"formula.reference", "program.reference", "program.enlarge",
                                        NULL};
  const char *action =
      GTK_IS_BUTTON(widget) ? gtk_actionable_get_action_name(GTK_ACTIONABLE(widget)) : NULL;

  return gtk_widget_is_sensitive(widget) &&
         gtk_widget_get_ancestor(widget, ADW_TYPE_HEADER_BAR) == NULL &&
         (action == NULL || !g_strv_contains(opening, action));
}

/* A user can open a popover only at a widget that is laid out and in sight. */
static gboolean bring_into_sight(GtkWidget *widget, PipWindow *window) {
  g_autoptr(GtkWidget) kept = g_object_ref(widget);

  pip_scroll_into_view(widget);
  driver_wait_for_frame(window);
  driver_wait_for_frame(window);
  return gtk_widget_get_mapped(widget);
}

/* An open popover takes all input. */
static gpointer pick_widget(GRand *rand, PipWindow *window, GType type) {
  gpointer popover = driver_find(window, GTK_TYPE_POPOVER, NULL);
  g_autoptr(GPtrArray) widgets = driver_list(popover != NULL ? popover : window, type);
  GtkWidget *widget;

  if (widgets->len == 0) {
    if (g_rand_boolean(rand))
      driver_close_popovers(window);
    return NULL;
  }
  widget = widgets->pdata[g_rand_int_range(rand, 0, (int)widgets->len)];
  return is_fair_game(widget) ? widget : NULL;
}

static void activate_action(GRand *rand, PipWindow *window) {
  const Action *action = &PICK(rand, actions);
  GtkWidget *widget = pick_widget(rand, window, action->get_type());
  char format[] = {action->parameter, '\0'};

  if (widget != NULL && gtk_widget_get_ancestor(widget, GTK_TYPE_POPOVER) == NULL &&
      (!action->pops_up || bring_into_sight(widget, window)))
    gtk_widget_activate_action(widget, action->name, action->parameter != 0 ? format : NULL,
                               g_rand_int_range(rand, 0, action->parameter == 'b' ? 2 : 4));
}

static void use_control(GRand *rand, PipWindow *window) {
  const GType types[] = {GTK_TYPE_BUTTON,  GTK_TYPE_BUTTON,    GTK_TYPE_TEXT,
                         GTK_TYPE_TEXT,    GTK_TYPE_SCALE,     GTK_TYPE_DROP_DOWN,
                         GTK_TYPE_SWITCH,  GTK_TYPE_TEXT_VIEW, GTK_TYPE_CHECK_BUTTON,
                         GTK_TYPE_EXPANDER};
  gpointer widget = pick_widget(rand, window, PICK(rand, types));

  if (widget == NULL)
    return;
  if ((GTK_IS_TOGGLE_BUTTON(widget) || gtk_widget_has_css_class(widget, "chip")) &&
      !bring_into_sight(widget, window))
    return;
  gtk_widget_grab_focus(widget);
  if (GTK_IS_BUTTON(widget)) {
    g_signal_emit_by_name(widget, "clicked");
  } else if (GTK_IS_TEXT(widget)) {
    gtk_editable_set_text(widget, PICK(rand, texts));
    g_signal_emit_by_name(widget, "activate");
  } else if (GTK_IS_TEXT_VIEW(widget)) {
    gtk_text_buffer_set_text(
        gtk_text_view_get_buffer(widget),
        g_rand_int_range(rand, 0, 3) > 0 ? PICK(rand, programs) : PICK(rand, texts), -1);
  } else if (GTK_IS_EXPANDER(widget)) {
    gtk_widget_activate(widget);
  } else if (GTK_IS_SCALE(widget)) {
    gtk_range_set_value(widget, g_rand_int_range(rand, 0, 6));
  } else if (GTK_IS_DROP_DOWN(widget)) {
    guint n_items = g_list_model_get_n_items(gtk_drop_down_get_model(widget));

    gtk_drop_down_set_selected(widget, g_rand_int(rand) % MAX(n_items, 1));
  } else {
    g_object_set(widget, "active", g_rand_boolean(rand), NULL);
  }
}

static void unfold_roll(GRand *rand, PipWindow *window) {
  PipStudy *study = pip_window_get_study(window);
  int n_rolls = (int)pip_study_get_n_rolls(study);

  driver_close_popovers(window);
  if (n_rolls > 0)
    pip_window_show_roll(window, pip_study_get_roll(study, g_rand_int_range(rand, 0, n_rolls)));
  else
    gtk_widget_activate_action(GTK_WIDGET(window), "win.add-roll", "s", "volley");
}

static gboolean arrived_cb(gpointer arrived) {
  *(gboolean *)arrived = TRUE;
  return G_SOURCE_REMOVE;
}

/* Runs only what would come ahead of an input event, so that frames and results lag behind. */
static void run_until_next_input(void) {
  gboolean arrived = FALSE;

  g_idle_add_full(GDK_PRIORITY_EVENTS, arrived_cb, &arrived, NULL);
  while (!arrived)
    g_main_context_iteration(NULL, TRUE);
}

/* GTK 4.8 holds a widget that took the focus out of sight until the next frame, and leaks it if
 * another does so first. Only steps that outrun the frames, as these do, can bring that about. */
static void drop_hidden_focus(PipWindow *window) {
  GtkWidget *focus = gtk_root_get_focus(GTK_ROOT(window));

  if (focus != NULL && !gtk_widget_get_mapped(focus))
    gtk_root_set_focus(GTK_ROOT(window), NULL);
}

static void take_step(GRand *rand, PipWindow *window) {
  int roll = g_rand_int_range(rand, 0, 100);

  if (roll < 55)
    use_control(rand, window);
  else if (roll < 75)
    activate_action(rand, window);
  else if (roll < 79)
    unfold_roll(rand, window);
  else if (roll < 87)
    gtk_widget_activate_action(GTK_WIDGET(window), "win.undo", NULL);
  else if (roll < 91)
    gtk_widget_activate_action(GTK_WIDGET(window), "win.redo", NULL);
  else if (roll < 95)
    pip_chart_updater_cancel(pip_window_get_updater(window));
  else
    driver_close_popovers(window);
  drop_hidden_focus(window);
  run_until_next_input();
  drop_hidden_focus(window);
  /* Wayland refuses a popover that opens a frame late, behind the next step's. */
  if (g_strcmp0(g_getenv("GDK_BACKEND"), "wayland") == 0)
    driver_wait_for_frame(window);
}

static void assert_same_plots(const PipPlot *a, const PipPlot *b) {
  g_assert_cmpuint(a->panels->len, ==, b->panels->len);
  g_assert_cmpuint(a->series->len, ==, b->series->len);
  for (int panel = 0; panel < (int)a->panels->len; panel++) {
    for (int series = 0; series < (int)a->series->len; series++) {
      const PipTrace *one = pip_plot_get_trace(a, panel, series);
      const PipTrace *other = pip_plot_get_trace(b, panel, series);

      g_assert_cmpuint(one->length, ==, other->length);
      for (gsize i = 0; i < one->length; i++) {
        g_assert_cmpint(one->x[i], ==, other->x[i]);
        if (!isnan(one->value[i]) || !isnan(other->value[i]))
          g_assert_cmpfloat_with_epsilon(one->value[i], other->value[i],
                                         1e-9 * (1 + fabs(one->value[i])));
      }
    }
  }
}

static void check_cards(PipWindow *window) {
  g_autoptr(GPtrArray) cards = driver_list(window, PIP_TYPE_ROLL_CARD);

  g_assert_cmpuint(cards->len, ==, pip_study_get_n_rolls(pip_window_get_study(window)));
}

/* Whatever was cancelled on the way, what is drawn in the end is what the study says. Edits can ask
 * for too many points, but can make the chart fail in no other way. Returns how many rolls have a
 * problem, or -1 for a chart that is refused. */
static int check_chart(PipWindow *window) {
  PipChartUpdater *updater = pip_window_get_updater(window);
  g_autoptr(PipChartResult) expected = NULL;
  g_autoptr(GError) error = NULL;
  guint n_problems;

  driver_close_popovers(window);
  driver_wait_for_frame(window);
  expected = pip_chart_evaluate(pip_window_get_chart(window), NULL, NULL, &error);
  pip_chart_updater_keep_going(updater);
  if (expected == NULL) {
    g_assert_error(error, PIP_ERROR, PIP_ERROR_SIZE_LIMIT);
    driver_wait_for_state(window, PIP_CHART_UPDATER_FAILED);
    g_assert_true(driver_shows(window, error->message));
    return -1;
  }
  driver_settle(window);
  assert_same_plots(driver_get_plot(window), pip_chart_result_get_plot(expected));
  n_problems = pip_chart_result_get_problems(pip_chart_updater_get_result(updater))->len;
  g_assert_cmpuint(n_problems, ==, pip_chart_result_get_problems(expected)->len);
  return (int)n_problems;
}

static PipStudy *open_study(const char *example) {
  PipStudy *study;

  if (!g_str_has_prefix(example, "steps"))
    return pip_example_open(example);
  study = pip_study_new_starter();
  g_object_set(study, "shared", programs[4], NULL);
  pip_study_add_knob(study, "level", "1..3", NULL);
  for (int i = 0; i < 3; i++) {
    g_autoptr(PipSettings) settings = pip_settings_new_program(&pip_mechanic_steps, programs[i]);

    pip_study_add_roll_with(study, settings);
  }
  pip_study_remove_roll(study, pip_study_get_roll(study, 0));
  return study;
}

static void test_random_edits(gconstpointer example) {
  g_autoptr(GRand) rand = g_rand_new_with_seed(g_str_hash(example));
  PipWindow *window = driver_open(open_study(example));
  g_autoptr(PipStudy) original = pip_study_copy(pip_window_get_study(window));
  PipHistory *history = pip_document_get_history(pip_window_get_document(window));

  pip_window_show_roll(window, pip_window_get_roll(window));
  driver_settle(window);
  for (int step = 1; step <= STEPS_PER_STUDY; step++) {
    take_step(rand, window);
    check_cards(window);
    if (step % STEPS_PER_CHECK == 0)
      check_chart(window);
  }
  while (pip_history_can_undo(history))
    pip_history_undo(history);
  g_assert_cmpint(check_chart(window), ==, 0);
  g_assert_true(pip_study_equal(pip_window_get_study(window), original));
  driver_close(window);
}

int main(int argc, char **argv) {
  static const char *const examples[] = {"advantage", "rerolls",  "weapons", "moves",
                                         "opposed",   "wild-die", "steps",   "steps-again"};

  driver_init(&argc, &argv);
  for (gsize i = 0; i < G_N_ELEMENTS(examples); i++) {
    g_autofree char *path = g_strconcat("/random-edits/", examples[i], NULL);

    g_test_add_data_func(path, examples[i], test_random_edits);
  }
  return g_test_run();
}
