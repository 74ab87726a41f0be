#pragma once

#include <glib.h>

/* Every message is a whole sentence for the user. Failures to write are G_IO_ERRORs instead. */
#define PIP_CHART_ERROR (pip_chart_error_quark())

typedef enum {
  PIP_CHART_ERROR_BAD_VALUE, /* a setting that cannot be read or is out of range */
  PIP_CHART_ERROR_TOO_SMALL, /* from an export, the message names a size that works */
  PIP_CHART_ERROR_TOO_LARGE,
  PIP_CHART_ERROR_FAILED,
} PipChartError;

GQuark pip_chart_error_quark(void);
