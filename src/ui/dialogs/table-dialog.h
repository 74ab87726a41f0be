#pragma once

#include "ui/window.h"

/* Turns a pasted random table, or wanted shares, into the bands of the window's chart. */
#define PIP_TYPE_TABLE_DIALOG (pip_table_dialog_get_type())
G_DECLARE_FINAL_TYPE(PipTableDialog, pip_table_dialog, PIP, TABLE_DIALOG, AdwWindow)

GtkWindow *pip_table_dialog_new(PipWindow *parent);
