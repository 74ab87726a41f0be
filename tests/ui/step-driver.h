#pragma once

#include "driver.h"

/* Works the editor of steps. A step is found by how its sentence starts, and a blank by its text or
 * else by what it is for. The last match counts. */

PipWindow *driver_open_steps(const char *text);
/* The text of the first roll. */
const char *driver_get_steps(PipWindow *window);
GtkWidget *driver_find_step(PipWindow *window, const char *start);
GtkWidget *driver_find_blank(PipWindow *window, const char *step, const char *blank);

void driver_open_blank(PipWindow *window, const char *step, const char *blank);
/* These answer the blank that is open, and wait for any that opens next. */
void driver_take_offer(PipWindow *window, const char *offer);
void driver_fill_in(PipWindow *window, const char *text);
/* At the end of the steps. */
void driver_add_step(PipWindow *window, const char *offer);
/* Types into a field and presses Enter. */
void driver_enter(PipWindow *window, const char *name, const char *text);
