#pragma once

#include <adwaita.h>

#define PIP_UI_RESOURCE(file) "/io/github/pipsmith/Pipsmith/" file

/* Gives a control the name that a screen reader says. */
void pip_set_accessible_name(GtkWidget *widget, const char *name);
/* Names every control under the root that has a tooltip after it. For icon buttons. */
void pip_name_after_tooltips(GtkWidget *root);
GtkWidget *pip_icon_button_new(const char *icon_name, const char *tooltip);
/* A title that shows and hides the content, which is the caller's to place. A GtkExpander would
 * take its own child out of the window. */
GtkWidget *pip_fold_new(const char *title, GtkWidget *content);

/* These leave a widget alone where nothing changes, so that cursors stay and nothing is measured
 * again. The listener does not hear of it. Labels and tooltips get their text by PIP_SHOWN(). */
void pip_editable_show(gpointer editable, gpointer listener, const char *text);
/* Hides the label for NULL or empty text. */
void pip_label_show(GtkLabel *label, const char *text);
void pip_set_tooltip(GtkWidget *widget, const char *text);
void pip_set_style_class(GtkWidget *widget, const char *name, gboolean present);

gboolean pip_has_focus_within(GtkWidget *widget);
/* Lets the wheel scroll past a spin button or a slider instead of changing it. */
void pip_ignore_scrolling(GtkWidget *widget);
/* Scrolls the nearest viewport, once the widget has its place, until it is in view. */
void pip_scroll_into_view(GtkWidget *widget);

/* FALSE for a widget that is scrolled past the window's edge, where no popover can open. */
gboolean pip_is_within_window(GtkWidget *widget);
/* Opens a popover at its parent, or at the window's edge where the parent is scrolled past that. */
void pip_popover_open(GtkPopover *popover);
/* The same at a widget within its parent. */
void pip_popover_open_at(GtkPopover *popover, GtkWidget *anchor);

/* Adds an item whose label is a user's text, for an action with an unsigned parameter. */
void pip_menu_append_text(GMenu *menu, const char *text, const char *action, guint target);

typedef GtkWidget *(*PipMakeChildFunc)(gpointer item, gpointer data);

/* Makes the box hold one child for each item, in order. Children of items that stay are kept, and
 * one that goes leaves the focus to its neighbour. */
void pip_box_sync(GtkBox *box, GListModel *items, PipMakeChildFunc make_child, gpointer data);
/* The item that pip_box_sync() made a child for, and the reverse. */
gpointer pip_box_get_item(GtkWidget *child);
GtkWidget *pip_box_find_child(GtkBox *box, gpointer item);
void pip_box_remove(GtkBox *box, GtkWidget *child);
void pip_box_clear(GtkBox *box);

/* Runs the statement that follows while the listener's handlers on the control are blocked, so that
 * showing a value is not taken for an edit. The statement must run to its end. */
#define PIP_UNHEARD(control, listener)                                                             \
  for (gboolean unheard = pip_set_unheard(control, listener, TRUE); unheard;                       \
       unheard = pip_set_unheard(control, listener, FALSE))
gboolean pip_set_unheard(gpointer control, gpointer listener, gboolean unheard);

#define PIP_FOR_EACH_CHILD(child, parent)                                                          \
  for (GtkWidget * (child) = gtk_widget_get_first_child(GTK_WIDGET(parent)); (child) != NULL;      \
       (child) = gtk_widget_get_next_sibling(child))
