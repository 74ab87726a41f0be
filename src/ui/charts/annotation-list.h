#pragma once

#include <gtk/gtk.h>

#include "ui/workspace.h"

/* The annotations of the chart on view, to edit and remove, and a button that adds one.
 *
 * Signal: "form-wanted" (GtkWidget *form): the owner is to show that new PipAnnotationForm. */
#define PIP_TYPE_ANNOTATION_LIST (pip_annotation_list_get_type())
G_DECLARE_FINAL_TYPE(PipAnnotationList, pip_annotation_list, PIP, ANNOTATION_LIST, GtkBox)

GtkWidget *pip_annotation_list_new(PipWorkspace *workspace);
