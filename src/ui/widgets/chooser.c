#include "ui/widgets/chooser.h"

#include "ui/widgets/shown-text.h"
#include "ui/widgets/util.h"

/* An item of the drop-down is its label, and then this and the reason where it is disabled. */
#define REASON_MARK '\n'
#define WATCH_KEY "pip-outer-click-watch"

struct _PipChooser {
  AdwBin parent_instance;
  GtkDropDown *drop_down;
  GtkStringList *items;
  GPtrArray *added;
  guint selected;
};

static guint chosen_signal;

G_DEFINE_FINAL_TYPE(PipChooser, pip_chooser, ADW_TYPE_BIN)

/* Returns the label. The reason is NULL for an enabled choice. */
static char *read_item(GtkListItem *item, const char **reason) {
  const char *text = gtk_string_object_get_string(gtk_list_item_get_item(item));
  const char *mark = strchr(text, REASON_MARK);

  *reason = mark != NULL ? mark + 1 : NULL;
  return mark != NULL ? g_strndup(text, mark - text) : g_strdup(text);
}

static void setup_button_cb(PipChooser *self, GtkListItem *item) {
  gtk_list_item_set_child(item, g_object_new(GTK_TYPE_LABEL, "xalign", 0.0F, "ellipsize",
                                             PANGO_ELLIPSIZE_END, "max-width-chars", 24, NULL));
}

static void bind_button_cb(PipChooser *self, GtkListItem *item) {
  const char *reason;
  g_autofree char *label = read_item(item, &reason);

  gtk_label_set_text(GTK_LABEL(gtk_list_item_get_child(item)), label);
}

static void update_tick(GtkListItem *item, GParamSpec *spec, GtkDropDown *drop_down) {
  GtkWidget *row = gtk_list_item_get_child(item);

  if (row != NULL)
    gtk_widget_set_opacity(gtk_widget_get_last_child(row),
                           gtk_list_item_get_item(item) ==
                               gtk_drop_down_get_selected_item(drop_down));
}

static void setup_row_cb(PipChooser *self, GtkListItem *item) {
  GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
  GtkWidget *texts = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
  GtkWidget *why = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0F, "wrap", TRUE, "width-chars", 36,
                                "max-width-chars", 36, NULL);

  gtk_widget_add_css_class(why, "caption");
  gtk_box_append(GTK_BOX(texts), g_object_new(GTK_TYPE_LABEL, "xalign", 0.0F, NULL));
  gtk_box_append(GTK_BOX(texts), why);
  gtk_box_append(GTK_BOX(row), texts);
  gtk_box_append(GTK_BOX(row),
                 g_object_new(GTK_TYPE_IMAGE, "icon-name", "object-select-symbolic",
                              "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL));
  gtk_list_item_set_child(item, row);
  g_signal_connect_object(self->drop_down, "notify::selected-item", G_CALLBACK(update_tick), item,
                          G_CONNECT_SWAPPED);
}

static void bind_row_cb(PipChooser *self, GtkListItem *item) {
  const char *reason;
  g_autofree char *label = read_item(item, &reason);
  GtkWidget *texts = gtk_widget_get_first_child(gtk_list_item_get_child(item));

  pip_label_show(GTK_LABEL(gtk_widget_get_first_child(texts)), label);
  pip_label_show(GTK_LABEL(gtk_widget_get_last_child(texts)), reason);
  pip_set_style_class(texts, "dim-label", reason != NULL);
  gtk_list_item_set_activatable(item, reason == NULL);
  update_tick(item, NULL, self->drop_down);
}

static void select_quietly(PipChooser *self, guint selected) {
  self->selected = selected;
  PIP_UNHEARD (self->drop_down, self)
    gtk_drop_down_set_selected(self->drop_down, selected);
}

static void selected_cb(PipChooser *self) {
  guint index = gtk_drop_down_get_selected(self->drop_down);
  const char *text = gtk_string_list_get_string(self->items, index);

  if (index == self->selected || text == NULL)
    return;
  if (strchr(text, REASON_MARK) != NULL) {
    select_quietly(self, self->selected);
    return;
  }
  self->selected = index;
  g_signal_emit(self, chosen_signal, 0, index);
}

static gboolean outer_event_cb(GtkPopover *popover, GdkEvent *event) {
  GdkEventType type = gdk_event_get_event_type(event);
  GtkNative *target = gtk_native_get_for_surface(gdk_event_get_surface(event));

  if ((type != GDK_BUTTON_PRESS && type != GDK_TOUCH_BEGIN) || !GTK_IS_WINDOW(target))
    return GDK_EVENT_PROPAGATE;
  gtk_popover_popdown(popover);
  return GDK_EVENT_STOP;
}

/* Once a drop-down's list has closed, GTK no longer closes the popover around it on a click
 * outside. It still sends that click there. */
static void pip_chooser_root(GtkWidget *widget) {
  GtkWidget *popover = gtk_widget_get_ancestor(widget, GTK_TYPE_POPOVER);
  GtkEventController *watch;

  GTK_WIDGET_CLASS(pip_chooser_parent_class)->root(widget);
  if (popover == NULL || g_object_get_data(G_OBJECT(popover), WATCH_KEY) != NULL)
    return;
  watch = gtk_event_controller_legacy_new();
  gtk_event_controller_set_propagation_phase(watch, GTK_PHASE_CAPTURE);
  gtk_event_controller_set_propagation_limit(watch, GTK_LIMIT_NONE);
  g_signal_connect_swapped(watch, "event", G_CALLBACK(outer_event_cb), popover);
  gtk_widget_add_controller(popover, watch);
  g_object_set_data(G_OBJECT(popover), WATCH_KEY, watch);
}

static void pip_chooser_set_property(GObject *object, guint id, const GValue *value,
                                     GParamSpec *spec) {
  select_quietly(PIP_CHOOSER(object), g_value_get_uint(value));
}

static void pip_chooser_finalize(GObject *object) {
  PipChooser *self = PIP_CHOOSER(object);

  g_object_unref(self->items);
  g_ptr_array_unref(self->added);
  G_OBJECT_CLASS(pip_chooser_parent_class)->finalize(object);
}

static void pip_chooser_class_init(PipChooserClass *klass) {
  G_OBJECT_CLASS(klass)->finalize = pip_chooser_finalize;
  G_OBJECT_CLASS(klass)->set_property = pip_chooser_set_property;
  GTK_WIDGET_CLASS(klass)->root = pip_chooser_root;
  g_object_class_install_property(
      G_OBJECT_CLASS(klass), 1,
      g_param_spec_uint("selected", NULL, NULL, 0, G_MAXUINT, 0, G_PARAM_WRITABLE));
  chosen_signal = g_signal_new("chosen", PIP_TYPE_CHOOSER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, 1, G_TYPE_UINT);
}

static GtkListItemFactory *new_factory(PipChooser *self, GCallback setup, GCallback bind) {
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new();

  g_signal_connect_object(factory, "setup", setup, self, G_CONNECT_SWAPPED);
  g_signal_connect_object(factory, "bind", bind, self, G_CONNECT_SWAPPED);
  return factory;
}

static void pip_chooser_init(PipChooser *self) {
  g_autoptr(GtkListItemFactory) button_factory =
      new_factory(self, G_CALLBACK(setup_button_cb), G_CALLBACK(bind_button_cb));
  g_autoptr(GtkListItemFactory) row_factory =
      new_factory(self, G_CALLBACK(setup_row_cb), G_CALLBACK(bind_row_cb));

  self->items = gtk_string_list_new(NULL);
  self->added = g_ptr_array_new_null_terminated(8, g_free, TRUE);
  self->drop_down = g_object_new(GTK_TYPE_DROP_DOWN, "model", self->items, "factory",
                                 button_factory, "list-factory", row_factory, NULL);
  g_signal_connect_object(self->drop_down, "notify::selected", G_CALLBACK(selected_cb), self,
                          G_CONNECT_SWAPPED);
  adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(self->drop_down));
  gtk_widget_set_valign(GTK_WIDGET(self), GTK_ALIGN_CENTER);
}

GtkWidget *pip_chooser_new(void) {
  return g_object_new(PIP_TYPE_CHOOSER, NULL);
}

void pip_chooser_set_name(PipChooser *self, const char *name) {
  pip_set_accessible_name(GTK_WIDGET(self->drop_down), name);
}

void pip_chooser_add(PipChooser *self, const char *label, const char *reason) {
  GString *text = g_string_new(PIP_SHOWN_NAME(label));

  g_strdelimit(text->str, (char[]){REASON_MARK, '\0'}, ' ');
  if (reason != NULL)
    g_string_append_printf(text, "%c%s", REASON_MARK, PIP_SHOWN(reason));
  g_ptr_array_add(self->added, g_string_free(text, FALSE));
}

static gboolean has_added_items(PipChooser *self) {
  for (guint i = 0; i < self->added->len; i++)
    if (g_strcmp0(gtk_string_list_get_string(self->items, i), self->added->pdata[i]) != 0)
      return FALSE;
  return g_list_model_get_n_items(G_LIST_MODEL(self->items)) == self->added->len;
}

void pip_chooser_commit(PipChooser *self, guint selected) {
  if (!has_added_items(self))
    PIP_UNHEARD (self->drop_down, self)
      gtk_string_list_splice(self->items, 0, g_list_model_get_n_items(G_LIST_MODEL(self->items)),
                             (const char *const *)self->added->pdata);
  g_ptr_array_set_size(self->added, 0);
  select_quietly(self, selected);
}
