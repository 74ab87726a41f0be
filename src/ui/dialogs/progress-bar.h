#pragma once

#include <gtk/gtk.h>

#include "results/effort.h"

/* Shows the bar once the work proves slow enough to notice, and keeps it up to date. NULL hides it
 * again. */
void pip_progress_bar_follow(GtkProgressBar *bar, PipProgress *progress);
