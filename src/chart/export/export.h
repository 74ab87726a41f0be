#pragma once

#include <cairo.h>
#include <gio/gio.h>

#include "chart/data/look.h"
#include "chart/data/page.h"
#include "chart/data/plot.h"
#include "chart/layout/layout.h"

/* Files made from a plot. All of this may run on any thread, and none of it depends on a display.
 */

typedef enum {
  PIP_FORMAT_PNG,
  PIP_FORMAT_SVG,
  PIP_FORMAT_PDF,
  PIP_FORMAT_CSV,
  PIP_N_FORMATS,
} PipFormat;

typedef struct {
  const PipPlot *plot;
  const PipLook *look; /* or NULL */
  PipPage page;
  gboolean as_table; /* the numbers as a typeset table, as high as it needs unless the page says */
  PipLineUp line_up;
  gboolean marks_csv; /* starts it with the byte order mark by which Excel knows UTF-8 */
} PipExport;

typedef struct {
  GStrv warnings; /* what was thinned, shortened or left out to fit; never NULL after success */
  double width_mm;
  double height_mm;
  int width_pixels; /* of the PNG */
  int height_pixels;
} PipExportReport;

void pip_export_report_clear(PipExportReport *self);

/* "png": also the file name's extension. */
const char *pip_format_get_nick(PipFormat format);
gboolean pip_format_parse(const char *nick, PipFormat *format, GError **error);
/* By the extension, in any case. */
gboolean pip_format_from_file_name(const char *name, PipFormat *format, GError **error);

/* Each report may be NULL, and must start zeroed. */
GBytes *pip_export_to_bytes(const PipExport *self, PipFormat format, PipExportReport *report,
                            GError **error);
/* The PNG's picture as an ARGB32 image. With a longest side above 0, the same layout is drawn no
 * larger than that, for previews. */
cairo_surface_t *pip_export_to_image(const PipExport *self, int longest_side,
                                     PipExportReport *report, GError **error);
gboolean pip_export_to_file(const PipExport *self, PipFormat format, GFile *file,
                            PipExportReport *report, GError **error);

/* A safe file name for a chart in a folder of many: "02-average-hits.svg". */
char *pip_export_suggest_name(int number, const char *title, PipFormat format);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PipExportReport, pip_export_report_clear)
