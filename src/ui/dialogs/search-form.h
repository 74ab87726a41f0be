#pragma once

#include <adwaita.h>

#include "results/solver.h"

/* The question that Find Settings asks: a roll, a goal, and what may vary.
 *
 * Signal: "changed". */
#define PIP_TYPE_SEARCH_FORM (pip_search_form_get_type())
G_DECLARE_FINAL_TYPE(PipSearchForm, pip_search_form, PIP, SEARCH_FORM, GtkBox)

/* Call once, with a roll of the chart's study. The chart suggests the goal. Both must outlive the
 * form. */
void pip_search_form_start(PipSearchForm *self, PipChart *chart, PipRoll *roll);
PipRoll *pip_search_form_get_roll(PipSearchForm *self);
/* Fills in the search, which is valid until the form changes, and returns NULL; or else returns a
 * sentence on what is missing. */
const char *pip_search_form_read(PipSearchForm *self, PipSearch *search);
