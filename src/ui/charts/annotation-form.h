#pragma once

#include <gtk/gtk.h>

#include "chart/text/anchor.h"
#include "ui/workspace.h"

/* The fields of one annotation of the chart on view.
 *
 * Signal: "done": it was saved or removed, or the user gave up. */
#define PIP_TYPE_ANNOTATION_FORM (pip_annotation_form_get_type())
G_DECLARE_FINAL_TYPE(PipAnnotationForm, pip_annotation_form, PIP, ANNOTATION_FORM, GtkBox)

/* The plot that annotations can be written on, or NULL where there is none. */
const PipPlot *pip_workspace_get_annotatable(PipWorkspace *workspace);

/* Each needs such a plot. The first starts a callout at as much of a place as is known. */
GtkWidget *pip_annotation_form_new(PipWorkspace *workspace, const PipAnchor *place);
GtkWidget *pip_annotation_form_new_for(PipWorkspace *workspace, guint index);
