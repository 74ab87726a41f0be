#pragma once

#include "chart/export/figure.h"
#include "chart/export/folio-export.h"

/* The figures of a sheet, each in its place. Lengths are in points. */

typedef struct {
  const PipFolioFigure *source;
  PipLook *look; /* as the sheet has it */
  guint row;
  PipBox box;
  PipFigure figure;

  /* At the height that it would choose. A table is all head. */
  double head;
  double body; /* from the top of the first panel to the foot of the last */
  double foot;
  double least_body;
  PipWarnings unavoidable; /* those that the smallest text has too */
} PipFolioCell;

typedef struct {
  PipSheet page; /* the paper, and the heading on it */
  PipBox rule;   /* under the heading */
  double gap;
  PipFolioCell *cells;
  guint n_cells;
  guint n_rows;
} PipFolioLayout;

/* The export must outlive it. What does not fit fails with PIP_CHART_ERROR_TOO_SMALL. */
PipFolioLayout *pip_folio_layout_new(const PipFolioExport *export, GError **error);
void pip_folio_layout_free(PipFolioLayout *self);

/* folio-rows.c. A stretch is by how much the charts' bodies differ from what they would choose. */

/* Lays every figure out at the height that it would choose. The error names the one that fails. */
gboolean pip_folio_rows_measure(PipFolioLayout *self, double text_size, GError **error);
double pip_folio_rows_get_height(const PipFolioLayout *self, double stretch);
/* Fills the page's room as well as it can. */
gboolean pip_folio_rows_place(PipFolioLayout *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PipFolioLayout, pip_folio_layout_free)
