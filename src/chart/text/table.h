#pragma once

#include "chart/text/numerals.h"
#include "chart/text/shading.h"

/* A plot's numbers as cells of text, after one or two columns that label the rows. A grid has a row
 * for each visible series and a column for each X; any other plot has them the other way round.
 * Panels follow one another. Cells are made on demand, so a million are cheap. It holds a reference
 * to the plot. */
typedef struct _PipTable PipTable;

typedef enum {
  PIP_TABLE_DEFAULT = 0,
  PIP_TABLE_TRIMMED = 1 << 0, /* without the tails that the chart trims */
  /* The caller shows these two itself, so the headings of the columns leave them out. */
  PIP_TABLE_SPANNED = 1 << 1,    /* pip_table_get_spanner() */
  PIP_TABLE_SUBTITLED = 1 << 2,  /* pip_table_compose_subtitle() */
  PIP_TABLE_IN_PERCENT = 1 << 3, /* for a spreadsheet, which would take 5/12 for a date */
} PipTableFlags;

/* Where in the plot a cell's value comes from. */
typedef struct {
  int panel;
  int series;
  gint64 x;
} PipTableOrigin;

/* The look may be NULL. Its X range, titles, hidden series, numbers and shading apply. */
PipTable *pip_table_new(const PipPlot *plot, const PipLook *look, PipTableFlags flags);
void pip_table_free(PipTable *self);

gsize pip_table_count_rows(const PipTable *self);
int pip_table_count_columns(const PipTable *self);
/* With two, the first holds the title of each row's section. */
int pip_table_count_label_columns(const PipTable *self);
/* TRUE for a column of users' words, and not of numbers. */
gboolean pip_table_holds_names(const PipTable *self, int column);
const char *pip_table_get_heading(const PipTable *self, int column);
/* What the headings of the values are values of; or NULL. */
const char *pip_table_get_spanner(const PipTable *self);
char *pip_table_get_cell(const PipTable *self, gsize row, int column);

/* A section is a panel or, in a grid, a group of its series. */
int pip_table_count_sections(const PipTable *self);
int pip_table_find_section(const PipTable *self, gsize row);
/* Empty where it has none. */
const char *pip_table_get_section_title(const PipTable *self, int section);
gboolean pip_table_is_total_row(const PipTable *self, gsize row);
gboolean pip_table_is_total_column(const PipTable *self, int column);

/* These take a column of values. */
PipTableOrigin pip_table_locate(const PipTable *self, gsize row, int column);
/* The value is NAN where there is none. */
PipPoint pip_table_get_point(const PipTable *self, gsize row, int column);

/* The length of the bar beside a cell, from 0 to 1; or -1. Only a list of chances has bars. */
double pip_table_get_bar(const PipTable *self, gsize row, int column);
/* NULL unless it is a shaded grid. */
const PipShading *pip_table_get_shading(const PipTable *self);
/* The value that a cell is shaded by: NAN for labels and totals. */
double pip_table_get_shaded_value(const PipTable *self, gsize row, int column);

/* The subtitle, after what the numbers are unless the title says so. May be NULL. */
char *pip_table_compose_subtitle(const PipTable *self);
/* Sentences on what the table leaves out or cannot write as asked, beyond the plot's own notes. */
GPtrArray *pip_table_list_notes(const PipTable *self);

/* Users' text stays text in both. */
char *pip_table_to_markdown(const PipTable *self);
char *pip_table_to_tsv(const PipTable *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PipTable, pip_table_free)
