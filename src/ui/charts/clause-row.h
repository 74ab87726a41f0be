#pragma once

#include <gtk/gtk.h>

#include "notation/criterion.h"

/* One comparison of a condition, as pickers: a result, how it is compared, and with what.
 *
 * Signals: "edited" and "removed", only when the user does so. */
#define PIP_TYPE_CLAUSE_ROW (pip_clause_row_get_type())
G_DECLARE_FINAL_TYPE(PipClauseRow, pip_clause_row, PIP, CLAUSE_ROW, GtkBox)

GtkWidget *pip_clause_row_new(void);
/* The columns, of PipColumn, are the results on offer. The row keeps a reference to them. */
void pip_clause_row_show(PipClauseRow *self, const PipClause *clause, GArray *columns);
/* Appends its PipClause. */
void pip_clause_row_read(PipClauseRow *self, GArray *clauses);

/* A sensible first comparison for a result. The caller owns its texts. */
PipClause pip_clause_suggest(const PipColumn *column);
