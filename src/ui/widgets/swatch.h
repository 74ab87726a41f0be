#pragma once

#include <gtk/gtk.h>

#include "chart/data/look.h"

/* A dot in the colour of a series. */
#define PIP_TYPE_SWATCH (pip_swatch_get_type())
G_DECLARE_FINAL_TYPE(PipSwatch, pip_swatch, PIP, SWATCH, GtkWidget)

GtkWidget *pip_swatch_new(void);
void pip_swatch_set_colour(PipSwatch *self, PipColour colour);

/* The theme whose palette the screen uses just now. */
PipTheme pip_get_screen_theme(void);
