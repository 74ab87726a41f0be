#pragma once

#include "ui/window.h"

/* Works a window as a user would. Controls are found by accessible name or label, among those that
 * are shown. Every step waits until the chart has caught up. */

void driver_init(int *argc, char ***argv);

/* Takes the study. */
PipWindow *driver_open(PipStudy *study);
/* A study with one Formula roll. */
PipWindow *driver_open_formula(const char *formula);
/* Checks that the window is really freed. */
void driver_close(PipWindow *window);

/* Runs what is due, without waiting. */
void driver_flush(void);
void driver_wait_for_state(PipWindow *window, PipChartUpdaterState state);
void driver_wait_for_frame(PipWindow *window);
void driver_settle(PipWindow *window);

/* The shown widgets of a type under the root, in order. The array holds references. */
GPtrArray *driver_list(gpointer root, GType type);
/* The last match, which is in the roll or entry that was added last. NULL where there is none. */
gpointer driver_find(gpointer root, GType type, const char *name);
/* Whether a label or a table's cell shows exactly this. */
gboolean driver_shows(gpointer root, const char *text);

void driver_click(PipWindow *window, const char *name);
void driver_toggle(PipWindow *window, const char *name);
void driver_type(PipWindow *window, const char *name, const char *text);
/* Replaces the text of an editor. */
void driver_write(PipWindow *window, const char *name, const char *text);
/* Folds or unfolds. */
void driver_fold(PipWindow *window, const char *name);
void driver_choose(PipWindow *window, const char *name, const char *choice);
/* Opens a menu button's popover. */
void driver_pop_up(PipWindow *window, const char *name);
void driver_close_popovers(PipWindow *window);
/* Opens a menu and picks an item. */
void driver_pick(PipWindow *window, const char *name, const char *item);
/* Answers the open prompt; NULL accepts what it suggests. */
void driver_answer(PipWindow *window, const char *text);
void driver_activate(PipWindow *window, const char *action);

/* What the chart widget draws. */
const PipPlot *driver_get_plot(PipWindow *window);
double driver_get_value(PipWindow *window, int series, gint64 x);

#define assert_plotted(window, series, x, expected)                                                \
  g_assert_cmpfloat_with_epsilon(driver_get_value(window, series, x), (expected), 1e-12)
