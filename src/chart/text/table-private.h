#pragma once

#include "chart/text/table.h"

typedef struct {
  char *title;
  int panel;
  gsize first_row;
  GArray *rows; /* of gint64: the series in a grid, and otherwise the X */
} PipTableSection;

struct _PipTable {
  PipPlot *plot;
  PipLook *look;
  PipTableFlags flags;
  PipView view;
  PipNumerals numerals;
  PipShading shading;
  gboolean is_grid;
  GArray *sections;
  gsize n_rows;
  int n_labels;
  GArray *columns;     /* of gint64, after the labels: the X in a grid, and otherwise the series */
  GPtrArray *headings; /* each made when it is first asked for */
  double longest_bar;  /* 0 without bars */
};

/* The look's text where it has one, or else the plot's; never NULL. */
#define PIP_TABLE_TEXT(self, field)                                                                \
  ((self)->look->field ? (self)->look->field : (self)->plot->field ? (self)->plot->field : "")
