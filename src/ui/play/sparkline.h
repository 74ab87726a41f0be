#pragma once

#include <gtk/gtk.h>

#include "watch/glance.h"

/* The picture of a glance: small bars, or a gauge for a chance. Its size never changes. */
#define PIP_TYPE_SPARKLINE (pip_sparkline_get_type())
G_DECLARE_FINAL_TYPE(PipSparkline, pip_sparkline, PIP, SPARKLINE, GtkWidget)

void pip_sparkline_show(PipSparkline *self, const PipGlance *glance);
