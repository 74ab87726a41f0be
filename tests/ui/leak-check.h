#pragma once

/* Call once the display is open. When text is selected and unselected faster than the X server
 * answers, GTK asks itself what the selection holds, and leaks the question. */
void leak_check_ignore_selection(void);
