#pragma once

#include <gtk/gtk.h>

#include "ui/workspace.h"

/* The dice and decks that a study's rolls share. It shows while the study has any, or has steps. */
#define PIP_TYPE_SHARED_CARD (pip_shared_card_get_type())
G_DECLARE_FINAL_TYPE(PipSharedCard, pip_shared_card, PIP, SHARED_CARD, GtkBox)

GtkWidget *pip_shared_card_new(PipWorkspace *workspace);
