#pragma once

#include "chart/data/folio.h"
#include "chart/export/export.h"

/* One sheet of figures as a PDF. Like any export, it may run on any thread. */

typedef struct {
  char *name; /* for messages */
  PipPlot *plot;
  PipLook *look;
  gboolean as_table;
  int span; /* in columns; more than there are means all */
} PipFolioFigure;

typedef struct {
  PipFolio folio;
  char *title;
  GArray *figures; /* of PipFolioFigure, which fill the rows in this order */
} PipFolioExport;

PipFolioExport *pip_folio_export_new(const PipFolio *folio, const char *title);
void pip_folio_export_free(PipFolioExport *self);
void pip_folio_export_add(PipFolioExport *self, const char *name, const PipPlot *plot,
                          const PipLook *look, gboolean as_table, int span);

/* A message about one of the figures. */
char *pip_folio_name_message(const char *name, const char *message);

/* These are as for one figure. Each warning names its figure. */
GBytes *pip_folio_export_to_pdf(const PipFolioExport *self, PipExportReport *report,
                                GError **error);
cairo_surface_t *pip_folio_export_to_image(const PipFolioExport *self, int longest_side,
                                           PipExportReport *report, GError **error);
gboolean pip_folio_export_to_file(const PipFolioExport *self, GFile *file, PipExportReport *report,
                                  GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PipFolioExport, pip_folio_export_free)
