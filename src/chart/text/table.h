#pragma once

#include "chart/data/look.h"
#include "chart/data/plot.h"

/* A plot's numbers as a grid of text: a row for each X (of each panel), and a column for each
 * visible series after the one or two that label the rows. Cells are made on demand, so a million
 * rows are cheap. It holds a reference to the plot. */
typedef struct _PipTable PipTable;

typedef enum {
  PIP_TABLE_DEFAULT = 0,
  PIP_TABLE_TRIMMED = 1 << 0, /* without the tails that the chart trims */
  PIP_TABLE_SPANNED = 1 << 1, /* the caller puts the legend's title over a two-way table */
} PipTableFlags;

/* The look may be NULL. Its X range, X title and hidden series apply. */
PipTable *pip_table_new(const PipPlot *plot, const PipLook *look, PipTableFlags flags);
void pip_table_free(PipTable *self);

gsize pip_table_count_rows(const PipTable *self);
int pip_table_count_columns(const PipTable *self);
const char *pip_table_get_heading(const PipTable *self, int column);
char *pip_table_get_cell(const PipTable *self, gsize row, int column);
/* The length of the bar beside a cell, from 0 to 1; or -1. Only a list of chances has bars. */
double pip_table_get_bar(const PipTable *self, gsize row, int column);
/* -1 for a column that labels the rows. */
int pip_table_get_series(const PipTable *self, int column);
void pip_table_locate_row(const PipTable *self, gsize row, int *panel, gint64 *x);

/* Users' text stays text in both. */
char *pip_table_to_markdown(const PipTable *self);
char *pip_table_to_tsv(const PipTable *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PipTable, pip_table_free)
