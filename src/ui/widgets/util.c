#include "ui/widgets/util.h"

#include "ui/widgets/shown-text.h"

#define ITEM_KEY "pip-item"

void pip_set_accessible_name(GtkWidget *widget, const char *name) {
  gtk_accessible_update_property(GTK_ACCESSIBLE(widget), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                 PIP_SHOWN(name), -1);
  /* In these the focus goes to an inner button, which older GTK leaves without a name. */
  if (GTK_IS_MENU_BUTTON(widget) || GTK_IS_DROP_DOWN(widget))
    pip_set_accessible_name(gtk_widget_get_first_child(widget), name);
}

/* A pointer that rests on the button would bring the tooltip up over the first item. */
static gboolean query_tooltip_cb(GtkMenuButton *button) {
  GtkPopover *popover = gtk_menu_button_get_popover(button);

  if (popover != NULL && gtk_widget_get_visible(GTK_WIDGET(popover)))
    g_signal_stop_emission_by_name(button, "query-tooltip");
  return FALSE;
}

void pip_name_after_tooltips(GtkWidget *root) {
  const char *tooltip = gtk_widget_get_tooltip_text(root);
  const char *label = NULL;

  if (GTK_IS_BUTTON(root))
    label = gtk_button_get_label(GTK_BUTTON(root));
  else if (GTK_IS_MENU_BUTTON(root))
    label = gtk_menu_button_get_label(GTK_MENU_BUTTON(root));

  if (tooltip != NULL && label == NULL && (GTK_IS_BUTTON(root) || GTK_IS_MENU_BUTTON(root)))
    pip_set_accessible_name(root, tooltip);
  else if (label != NULL && GTK_IS_MENU_BUTTON(root))
    pip_set_accessible_name(root, label);
  if (GTK_IS_MENU_BUTTON(root))
    g_signal_connect(root, "query-tooltip", G_CALLBACK(query_tooltip_cb), NULL);
  PIP_FOR_EACH_CHILD (child, root)
    pip_name_after_tooltips(child);
}

GtkWidget *pip_icon_button_new(const char *icon_name, const char *tooltip) {
  GtkWidget *button = gtk_button_new_from_icon_name(icon_name);

  gtk_widget_set_tooltip_text(button, PIP_SHOWN(tooltip));
  gtk_widget_set_valign(button, GTK_ALIGN_CENTER);
  gtk_widget_add_css_class(button, "flat");
  pip_set_accessible_name(button, tooltip);
  return button;
}

GtkWidget *pip_fold_new(const char *title, GtkWidget *content) {
  GtkWidget *fold = gtk_expander_new(title);

  gtk_widget_add_css_class(fold, "fold");
  pip_set_accessible_name(fold, title);
  g_object_bind_property(content, "visible", fold, "expanded",
                         G_BINDING_BIDIRECTIONAL | G_BINDING_SYNC_CREATE);
  return fold;
}

gboolean pip_set_unheard(gpointer control, gpointer listener, gboolean unheard) {
  (unheard ? g_signal_handlers_block_matched : g_signal_handlers_unblock_matched)(
      control, G_SIGNAL_MATCH_DATA, 0, 0, NULL, NULL, listener);
  return unheard;
}

void pip_editable_show(gpointer editable, gpointer listener, const char *text) {
  if (!g_str_equal(gtk_editable_get_text(editable), text))
    PIP_UNHEARD (editable, listener)
      gtk_editable_set_text(editable, text);
}

void pip_label_show(GtkLabel *label, const char *text) {
  text = text != NULL ? PIP_SHOWN(text) : "";
  if (!g_str_equal(gtk_label_get_text(label), text))
    gtk_label_set_text(label, text);
  gtk_widget_set_visible(GTK_WIDGET(label), *text != '\0');
}

void pip_set_tooltip(GtkWidget *widget, const char *text) {
  text = PIP_SHOWN(text);
  if (g_strcmp0(gtk_widget_get_tooltip_text(widget), text) != 0)
    gtk_widget_set_tooltip_text(widget, text);
}

void pip_set_style_class(GtkWidget *widget, const char *name, gboolean present) {
  if (present)
    gtk_widget_add_css_class(widget, name);
  else
    gtk_widget_remove_css_class(widget, name);
}

gboolean pip_has_focus_within(GtkWidget *widget) {
  GtkRoot *root = gtk_widget_get_root(widget);
  GtkWidget *focus = root != NULL ? gtk_root_get_focus(root) : NULL;

  return focus != NULL && (focus == widget || gtk_widget_is_ancestor(focus, widget));
}

void pip_ignore_scrolling(GtkWidget *widget) {
  g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(widget);

  for (guint i = 0; i < g_list_model_get_n_items(controllers); i++) {
    g_autoptr(GObject) controller = g_list_model_get_item(controllers, i);

    if (GTK_IS_EVENT_CONTROLLER_SCROLL(controller))
      gtk_event_controller_set_propagation_phase(GTK_EVENT_CONTROLLER(controller), GTK_PHASE_NONE);
  }
}

static void scroll_to(GtkWidget *widget) {
  GtkWidget *viewport = gtk_widget_get_ancestor(widget, GTK_TYPE_VIEWPORT);
  graphene_rect_t bounds;

  if (viewport != NULL &&
      gtk_widget_compute_bounds(widget, gtk_viewport_get_child(GTK_VIEWPORT(viewport)), &bounds)) {
    gtk_adjustment_clamp_page(gtk_scrollable_get_hadjustment(GTK_SCROLLABLE(viewport)),
                              bounds.origin.x, bounds.origin.x + bounds.size.width);
    gtk_adjustment_clamp_page(gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(viewport)),
                              bounds.origin.y, bounds.origin.y + bounds.size.height);
  }
}

static gboolean scroll_tick_cb(GtkWidget *widget, GdkFrameClock *clock, gpointer data) {
  int *frames_waited = data;

  /* A tick comes before its frame's layout, so only the second sees the new place. */
  if ((*frames_waited)++ == 0)
    return G_SOURCE_CONTINUE;
  scroll_to(widget);
  return G_SOURCE_REMOVE;
}

void pip_scroll_into_view(GtkWidget *widget) {
  gtk_widget_add_tick_callback(widget, scroll_tick_cb, g_new0(int, 1), g_free);
}

gboolean pip_is_within_window(GtkWidget *widget) {
  GtkWidget *root = GTK_WIDGET(gtk_widget_get_root(widget));
  graphene_rect_t place;

  return gtk_widget_compute_bounds(widget, root, &place) &&
         gtk_widget_contains(root, place.origin.x + place.size.width / 2,
                             place.origin.y + place.size.height / 2);
}

void pip_popover_open_at(GtkPopover *popover, GtkWidget *anchor) {
  GtkWidget *parent = gtk_widget_get_parent(GTK_WIDGET(popover));
  graphene_rect_t place, window;

  if (gtk_widget_compute_bounds(anchor, parent, &place) &&
      gtk_widget_compute_bounds(GTK_WIDGET(gtk_widget_get_root(parent)), parent, &window)) {
    float x = CLAMP(place.origin.x, window.origin.x,
                    window.origin.x + window.size.width - place.size.width);
    float y = CLAMP(place.origin.y, window.origin.y,
                    window.origin.y + window.size.height - place.size.height);

    gtk_popover_set_pointing_to(popover,
                                &(GdkRectangle){(int)x, (int)y, MAX((int)place.size.width, 1),
                                                MAX((int)place.size.height, 1)});
  }
  gtk_popover_popup(popover);
}

void pip_popover_open(GtkPopover *popover) {
  pip_popover_open_at(popover, gtk_widget_get_parent(GTK_WIDGET(popover)));
}

void pip_menu_append_text(GMenu *menu, const char *text, const char *action, guint target) {
  g_autoptr(GString) label = g_string_new(PIP_SHOWN_NAME(text));
  g_autoptr(GMenuItem) item = NULL;

  g_string_replace(label, "_", "__", 0);
  item = g_menu_item_new(label->str, NULL);
  g_menu_item_set_action_and_target(item, action, "u", target);
  g_menu_append_item(menu, item);
}

gpointer pip_box_get_item(GtkWidget *child) {
  return g_object_get_data(G_OBJECT(child), ITEM_KEY);
}

static GtkWidget *find_from(GtkWidget *child, gpointer item) {
  while (child != NULL && pip_box_get_item(child) != item)
    child = gtk_widget_get_next_sibling(child);
  return child;
}

GtkWidget *pip_box_find_child(GtkBox *box, gpointer item) {
  return find_from(gtk_widget_get_first_child(GTK_WIDGET(box)), item);
}

static GtkWidget *child_after(GtkBox *box, GtkWidget *child) {
  return child != NULL ? gtk_widget_get_next_sibling(child)
                       : gtk_widget_get_first_child(GTK_WIDGET(box));
}

void pip_box_remove(GtkBox *box, GtkWidget *child) {
  GtkRoot *root = gtk_widget_get_root(child);

  /* GTK 4.8 never frees a child that goes while a popover within it has the focus. */
  if (pip_has_focus_within(child) &&
      gtk_widget_get_native(gtk_root_get_focus(root)) != gtk_widget_get_native(child))
    gtk_root_set_focus(root, NULL);
  gtk_box_remove(box, child);
}

static void remove_after(GtkBox *box, GtkWidget *last_kept) {
  GtkWidget *child;

  while ((child = child_after(box, last_kept)) != NULL)
    pip_box_remove(box, child);
}

static gboolean has_item(GListModel *items, gpointer wanted) {
  for (guint i = 0; i < g_list_model_get_n_items(items); i++) {
    g_autoptr(GObject) item = g_list_model_get_item(items, i);

    if (item == wanted)
      return TRUE;
  }
  return FALSE;
}

/* Where the child with the focus is about to go: the nearest before it that stays, or else the
 * first that does. GTK would start again at the top of the window. */
static GtkWidget *find_focus_heir(GtkBox *box, GListModel *items) {
  GtkWidget *focused = gtk_widget_get_focus_child(GTK_WIDGET(box));
  GtkWidget *heir = NULL;
  gboolean passed = FALSE;

  if (focused == NULL || has_item(items, pip_box_get_item(focused)))
    return NULL;
  PIP_FOR_EACH_CHILD (child, box) {
    passed |= child == focused;
    if ((!passed || heir == NULL) && has_item(items, pip_box_get_item(child)))
      heir = child;
  }
  return heir;
}

void pip_box_sync(GtkBox *box, GListModel *items, PipMakeChildFunc make_child, gpointer data) {
  GtkWidget *heir = find_focus_heir(box, items);
  GtkWidget *previous = NULL;

  for (guint i = 0; i < g_list_model_get_n_items(items); i++) {
    g_autoptr(GObject) item = g_list_model_get_item(items, i);
    GtkWidget *expected = child_after(box, previous);
    GtkWidget *child = find_from(expected, item);

    if (child == NULL) {
      child = make_child(item, data);
      g_object_set_data_full(G_OBJECT(child), ITEM_KEY, g_object_ref(item), g_object_unref);
      gtk_box_insert_child_after(box, child, previous);
    } else if (child != expected) {
      gtk_box_reorder_child_after(box, child, previous);
    }
    previous = child;
  }
  if (heir != NULL)
    gtk_widget_child_focus(heir, GTK_DIR_TAB_FORWARD);
  remove_after(box, previous);
}

void pip_box_clear(GtkBox *box) {
  remove_after(box, NULL);
}
