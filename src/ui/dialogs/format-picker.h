#pragma once

#include <gtk/gtk.h>

#include "chart/export/export.h"
#include "study/chart.h"

/* Buttons for the file format, which is remembered between runs, and for chart or table.
 *
 * Signal: "changed". */
#define PIP_TYPE_FORMAT_PICKER (pip_format_picker_get_type())
G_DECLARE_FINAL_TYPE(PipFormatPicker, pip_format_picker, PIP, FORMAT_PICKER, GtkBox)

/* Shows the buttons for chart or table, which the chart remembers. */
void pip_format_picker_set_chart(PipFormatPicker *self, PipChart *chart);

PipFormat pip_format_picker_get_format(PipFormatPicker *self);
/* Never for CSV, which is neither. */
gboolean pip_format_picker_get_as_table(PipFormatPicker *self);

/* The same choice as a check box, for a chart's row in a list. */
GtkWidget *pip_table_toggle_new(PipChart *chart);
