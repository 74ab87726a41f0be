#pragma once

#include "ui/window.h"

typedef enum {
  PIP_COPY_IMAGE, /* as its PNG export */
  PIP_COPY_MARKDOWN,
  PIP_COPY_TEXT, /* tab-separated */
} PipCopyKind;

/* Puts the chart that the window has drawn, or is about to, on the clipboard, and says how that
 * went. */
void pip_window_copy_chart(PipWindow *window, PipCopyKind kind);
