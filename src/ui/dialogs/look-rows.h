#pragma once

#include <adwaita.h>

#include "study/study.h"

/* Rows that each edit one part of a chart's look or of a study's house style, and follow it. Keys
 * are those of pip_look_keys(). Each function adds to the form's group, and returns what it added.
 */
typedef struct {
  PipChart *chart; /* must outlive the rows */
  AdwPreferencesGroup *group;
  PipStudy *study; /* instead of a chart */
} PipLookForm;

/* The rows that are for charts alone, or for tables. */
typedef struct {
  GtkWidget *legend;
  GtkWidget *value_labels;
  GtkWidget *gridlines;
  GtkWidget *stripes;
} PipStyleRows;

AdwPreferencesGroup *pip_look_add_group(GtkBox *box, const char *title);

PipStyleRows pip_look_add_style_rows(const PipLookForm *form);
void pip_look_add_number_rows(const PipLookForm *form);
GtkWidget *pip_look_add_switch(const PipLookForm *form, const char *key, const char *title);
/* The automatic text, which may be NULL, shows until the user replaces it. */
GtkWidget *pip_look_add_text(const PipLookForm *form, const char *key, const char *title,
                             const char *automatic);
GtkWidget *pip_look_add_x_bound(const PipLookForm *form, const char *key, const char *title);
GtkWidget *pip_look_add_y_bound(const PipLookForm *form, const char *key, const char *title,
                                PipYKind kind);
/* Whether the series is shown, its colour, and its line and marker or its fill. The plot must
 * outlive the row. */
void pip_look_add_series(const PipLookForm *form, const PipPlot *plot, int index);
void pip_look_add_shading_colour(const PipLookForm *form);
/* The same for whichever series has that place in a chart, from 0. */
GtkWidget *pip_look_add_place(const PipLookForm *form, int place);
