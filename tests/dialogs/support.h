#pragma once

#include "ui/app/application.h"

/* Runs the main loop until the condition holds. The limit only keeps a failure from hanging. */
#define WAIT_UNTIL(condition)                                                                      \
  for (gint64 limit = g_get_monotonic_time() + 120 * G_TIME_SPAN_SECOND; !(condition);)            \
  iterate_before(limit, #condition)

void iterate_before(gint64 limit, const char *condition);

/* Starts the tests and an application whose drafts go to a scratch folder. */
void start_tests(int *argc, char ***argv);
int run_tests(void);
PipApplication *get_application(void);

/* A window of the application with one roll of this formula. */
PipWindow *open_formula(const char *formula);
/* Destroys every window, and drops their drafts. */
void close_everything(void);

GFile *get_scratch_file(const char *name);
void write_text(GFile *file, const char *text);
char *read_text(GFile *file);
void remove_folder(const char *path);

/* These look only at what is visible, and give NULL where there is none. */
gpointer find_window(GType type);
gpointer find_widget(gpointer root, GType type);
/* Of labels, a part of the text is enough. */
GtkLabel *find_label(gpointer root, const char *part);
/* The nearest widget of the type around a label with exactly this text. */
gpointer find_labelled(gpointer root, GType type, const char *text);

/* Wait for what they need. */
void click(gpointer root, const char *label);
void type_into_row(gpointer root, const char *title, const char *text);
/* Answers the message dialog that has this heading. */
void answer(const char *heading, const char *response);
