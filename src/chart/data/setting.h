#pragma once

#include "chart/data/error.h"

/* Reading and writing the text of a look's or a page's settings. */

/* Sets PIP_CHART_ERROR_BAD_VALUE. Returns FALSE, for use in a return statement. */
gboolean pip_setting_refuse(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* One of a NULL-terminated list of nicks, in any case. */
gboolean pip_setting_parse_choice(const char *text, const char *const *nicks, int *index,
                                  GError **error);
/* Reads a finite number with a decimal point or comma. Returns what follows it, trimmed, or NULL
 * where there is no number. */
char *pip_setting_split_number(const char *text, double *number);
gboolean pip_setting_parse_integer(const char *text, gint64 min, gint64 max, gint64 *number,
                                   GError **error);
