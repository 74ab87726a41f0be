#pragma once

#include "ui/window.h"

/* Gives a window its file handling: the actions below, its title, drafts, drag and drop, and the
 * question before closing. The application calls it on every window that it makes.
 *
 *   win.open  win.save  win.save-as  win.close  win.examples  win.find-settings  win.reference
 *   win.house-style
 *   win.export  win.export-all  win.export-sheet
 *   win.copy-chart  win.copy-table (s: "markdown" or "text")
 */
void pip_window_attach_actions(PipWindow *window);
