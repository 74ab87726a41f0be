#pragma once

#include <adwaita.h>

#include "study/chart.h"

/* Edits the house style of a chart's study, and follows it. */
#define PIP_TYPE_HOUSE_STYLE_EDITOR (pip_house_style_editor_get_type())
G_DECLARE_FINAL_TYPE(PipHouseStyleEditor, pip_house_style_editor, PIP, HOUSE_STYLE_EDITOR, GtkBox)

/* Call once. The chart and its study must outlive the editor. The neighbour, which may be NULL, is
 * where to look for other studies. */
void pip_house_style_editor_set_chart(PipHouseStyleEditor *self, PipChart *chart, GFile *neighbour);
/* Takes the house style of the study in the file, or says why not. */
void pip_house_style_editor_take(PipHouseStyleEditor *self, GFile *file);
