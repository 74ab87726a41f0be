#pragma once

#include <adwaita.h>

#include "chart/text/table.h"
#include "ui/workspace.h"

/* The plotted numbers as a table. It does no work while it is hidden.
 *
 * Signals:
 *   "made" (const PipTable *): it shows this table now.
 *   "read" (const char *): the readout of the cell of a grid that the user is on; or NULL. */
#define PIP_TYPE_TABLE_VIEW (pip_table_view_get_type())
G_DECLARE_FINAL_TYPE(PipTableView, pip_table_view, PIP, TABLE_VIEW, AdwBin)

GtkWidget *pip_table_view_new(PipWorkspace *workspace, PipTableFlags flags);
