#pragma once

#include <gtk/gtk.h>

#include "watch/shown-hand.h"

/* Adds a hand's name and its little dice and cards to a PipWrapBox. */
void pip_lay_out_hand(GtkWidget *box, const PipShownHand *hand);
