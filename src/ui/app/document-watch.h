#pragma once

#include "ui/window.h"

/* Keeps the user informed of the window's document: the title, a draft that could not be written,
 * and a file that changed on disk, with win.reload to read it again. */
void pip_window_watch_document(PipWindow *window);
/* After its file was read: shows what may have been misread, if anything. */
void pip_window_tell_slips(PipWindow *window);
