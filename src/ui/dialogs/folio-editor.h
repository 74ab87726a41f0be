#pragma once

#include <adwaita.h>

#include "study/study.h"

/* The settings of a study's sheet, and how each chart takes part in it. */
#define PIP_TYPE_FOLIO_EDITOR (pip_folio_editor_get_type())
G_DECLARE_FINAL_TYPE(PipFolioEditor, pip_folio_editor, PIP, FOLIO_EDITOR, GtkBox)

/* Once. The study must outlive it, and keep its charts meanwhile. */
void pip_folio_editor_set_study(PipFolioEditor *self, PipStudy *study);
