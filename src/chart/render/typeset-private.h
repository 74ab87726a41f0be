#pragma once

#include "chart/render/typeset.h"
#include "chart/text/table.h"

/* One attempt at setting a table. */
typedef struct {
  PipTypeset *typeset;
  PipSheet *sheet;
  PipTable *table;
  gboolean is_grid;
  gboolean unit_moved; /* the cells lost their sign to save room */
  gsize n_rows;
  int stub; /* the column that labels the rows; sections are headings within the table */
  int n_columns;
  gboolean stub_is_figures;
  double *figure_widths; /* in ems, of each column of numbers; 0 until it is measured */

  /* These start afresh with each attempt. */
  double padding; /* either side of a cell */
  double row_padding;
  double gutter;  /* left of the table, for the stub's heading where that is turned */
  gboolean even;  /* the cells of a grid are all as wide as the widest */
  double *widths; /* the least that each column needs, with its padding */
  PipBox *places; /* of the columns in the block that is being set, with their padding */
} PipSetter;

/* Some rows, of the stub and a run of the other columns. */
typedef struct {
  gsize first_row;
  gsize end_row;
  int first_column;
  int end_column;
  double x;
  double width;
} PipSetBlock;

/* In ems. */
#define PIP_BLOCK_GAP 1.2
#define PIP_LEAST_BAR 2.5

PipLabel pip_setter_measure_cell(const PipSetter *self, gsize row, int column, double width);
PipLabel pip_setter_measure_heading(const PipSetter *self, int column, double width,
                                    PipLabelFlags flags);
gboolean pip_setter_has_bars(const PipSetter *self, int column);
void pip_setter_measure_columns(PipSetter *self);
/* Of the stub and those columns. */
double pip_setter_get_least_width(const PipSetter *self, int first_column, int end_column);
/* Shares out the block's spare width. */
void pip_setter_place_columns(const PipSetter *self, const PipSetBlock *block);

/* Each returns where it ends. */
double pip_setter_add_block(const PipSetter *self, const PipSetBlock *block, double y);
/* As one block, or as several side by side where it is long and narrow. */
double pip_setter_add_whole(const PipSetter *self, double y);
/* As blocks one below another, each with an even share of the columns. */
double pip_setter_add_continued(const PipSetter *self, double y);

/* The least, for one line of text. */
static inline double pip_setter_get_row_height(const PipSetter *self) {
  return 1.12 * self->sheet->em + 2 * self->row_padding;
}

/* A grid is shaded with an outline where its theme has no tints. */
gboolean pip_setter_outlines(const PipSetter *self);
