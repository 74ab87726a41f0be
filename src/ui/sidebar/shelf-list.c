#include "ui/sidebar/shelf-list.h"

#include <glib/gi18n.h>

#include "results/shelf.h"
#include "study/merge.h"
#include "ui/dialogs/shelf-dialogs.h"
#include "ui/dialogs/thumbnail.h"
#include "ui/widgets/captioned-label.h"
#include "ui/widgets/shown-text.h"
#include "ui/widgets/util.h"

#define ITEM "pip-shelf-item"

struct _PipShelfList {
  GtkBox parent_instance;
  PipWorkspace *workspace;
  GtkEditable *search;
  GtkScrolledWindow *scroller;
  GtkWidget *nothing;
  GtkBox *own_box;
  GtkBox *shipped_box;
  GPtrArray *own; /* of PipShelfItem, like the next; NULL until the list is shown */
  GPtrArray *shipped;
};

G_DEFINE_FINAL_TYPE(PipShelfList, pip_shelf_list, GTK_TYPE_BOX)

static guint done_signal;

/* NULL for a section's heading. */
static const PipShelfItem *get_item(GtkWidget *row) {
  return g_object_get_data(G_OBJECT(row), ITEM);
}

static void done_cb(PipShelfList *self) {
  g_signal_emit(self, done_signal, 0);
}

static void add_cb(PipShelfList *self, GtkWidget *button) {
  PipChart *chart = pip_workspace_get_chart(self->workspace);
  PipRoll *roll = pip_study_merge(pip_workspace_get_study(self->workspace),
                                  get_item(gtk_widget_get_parent(button))->study, &chart);

  done_cb(self);
  if (!pip_workspace_check_added(self->workspace, roll))
    return;
  pip_workspace_set_chart(self->workspace, chart);
  pip_workspace_show_roll(self->workspace, roll);
}

static void remove_cb(PipShelfList *self, GtkWidget *button) {
  const PipShelfItem *item = get_item(gtk_widget_get_parent(button));

  done_cb(self);
  pip_shelf_ask_to_remove(GTK_WINDOW(gtk_widget_get_root(button)), item);
}

static GtkWidget *make_texts(const PipShelfItem *item) {
  GtkWidget *texts = pip_captioned_label_new(item->title, item->sentence);

  gtk_widget_set_hexpand(texts, TRUE);
  gtk_widget_set_valign(texts, GTK_ALIGN_CENTER);
  return texts;
}

static GtkWidget *make_button(PipShelfList *self, const PipShelfItem *item) {
  GtkWidget *content = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 10);
  GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", content, "has-frame", FALSE, NULL);
  GtkWidget *thumbnail = pip_thumbnail_new_waiting(pip_study_get_chart(item->study, 0));

  gtk_widget_set_size_request(thumbnail, 88, 52);
  gtk_widget_set_valign(thumbnail, GTK_ALIGN_CENTER);
  gtk_box_append(GTK_BOX(content), thumbnail);
  gtk_box_append(GTK_BOX(content), make_texts(item));
  gtk_accessible_update_property(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_PROPERTY_LABEL, item->title,
                                 GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, item->sentence, -1);
  g_signal_connect_swapped(button, "clicked", G_CALLBACK(add_cb), self);
  return button;
}

static GtkWidget *make_remove_button(PipShelfList *self, const PipShelfItem *item) {
  g_autofree char *tooltip = g_strdup_printf(_("Remove “%s” from the Shelf"), item->title);
  GtkWidget *button = pip_icon_button_new("user-trash-symbolic", tooltip);

  gtk_widget_set_valign(button, GTK_ALIGN_CENTER);
  gtk_accessible_update_property(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                 item->sentence, -1);
  g_signal_connect_swapped(button, "clicked", G_CALLBACK(remove_cb), self);
  return button;
}

static GtkWidget *make_row(PipShelfList *self, PipShelfItem *item) {
  GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);

  g_object_set_data(G_OBJECT(row), ITEM, item);
  gtk_box_append(GTK_BOX(row), item->study != NULL ? make_button(self, item) : make_texts(item));
  if (item->study == NULL)
    gtk_widget_add_css_class(gtk_widget_get_first_child(row), "error");
  if (item->file != NULL)
    gtk_box_append(GTK_BOX(row), make_remove_button(self, item));
  return row;
}

static void fill(PipShelfList *self, GtkBox *box, const GPtrArray *items) {
  const char *section = NULL;

  for (guint i = 0; i < items->len; i++) {
    PipShelfItem *item = items->pdata[i];

    if (item->section != section) {
      section = item->section;
      gtk_box_append(box,
                     g_object_new(GTK_TYPE_LABEL, "label", PIP_SHOWN_NAME(section), "xalign", 0.0F,
                                  "css-classes", (const char *[]){"heading", NULL}, NULL));
    }
    gtk_box_append(box, make_row(self, item));
  }
}

/* Returns whether any row is left. */
static gboolean filter(GtkBox *box, const char *search) {
  GtkWidget *heading = NULL;
  gboolean any = FALSE;

  PIP_FOR_EACH_CHILD (row, box) {
    gboolean matches = get_item(row) != NULL && pip_shelf_item_matches(get_item(row), search);

    gtk_widget_set_visible(row, matches);
    if (get_item(row) == NULL)
      heading = row;
    else if (matches)
      gtk_widget_set_visible(heading, TRUE);
    any |= matches;
  }
  return any;
}

static void search_changed_cb(PipShelfList *self) {
  const char *search = gtk_editable_get_text(self->search);
  gboolean has_own = filter(self->own_box, search);

  gtk_widget_set_visible(self->nothing, !filter(self->shipped_box, search) && !has_own);
  gtk_adjustment_set_value(gtk_scrolled_window_get_vadjustment(self->scroller), 0);
}

static GtkWidget *find_first_button(GtkBox *box) {
  PIP_FOR_EACH_CHILD (row, box)
    if (gtk_widget_get_visible(row) && get_item(row) != NULL && get_item(row)->study != NULL)
      return gtk_widget_get_first_child(row);
  return NULL;
}

static GtkWidget *find_first_match(PipShelfList *self) {
  GtkWidget *own = find_first_button(self->own_box);

  return own != NULL ? own : find_first_button(self->shipped_box);
}

static void search_activated_cb(PipShelfList *self) {
  if (find_first_match(self) != NULL && *gtk_editable_get_text(self->search) != '\0')
    add_cb(self, find_first_match(self));
}

/* The user's own are read afresh, since another window may have saved one. */
static void pip_shelf_list_map(GtkWidget *widget) {
  PipShelfList *self = PIP_SHELF_LIST(widget);

  if (self->shipped == NULL) {
    self->shipped = pip_shelf_list_shipped();
    fill(self, self->shipped_box, self->shipped);
  }
  pip_box_clear(self->own_box);
  g_clear_pointer(&self->own, g_ptr_array_unref);
  self->own = pip_shelf_list_own();
  fill(self, self->own_box, self->own);
  gtk_editable_set_text(self->search, "");
  search_changed_cb(self);
  GTK_WIDGET_CLASS(pip_shelf_list_parent_class)->map(widget);
}

static void compute_thumbnails_in_view(PipShelfList *self, GtkBox *box) {
  GtkWidget *view = GTK_WIDGET(self->scroller);

  PIP_FOR_EACH_CHILD (row, box) {
    graphene_rect_t bounds;

    if (get_item(row) == NULL || get_item(row)->study == NULL || !gtk_widget_get_visible(row) ||
        !gtk_widget_compute_bounds(row, view, &bounds))
      continue;
    GtkWidget *content = gtk_button_get_child(GTK_BUTTON(gtk_widget_get_first_child(row)));
    if (bounds.origin.y + bounds.size.height > 0 &&
        bounds.origin.y < (float)gtk_widget_get_height(view))
      pip_thumbnail_compute(PIP_THUMBNAIL(gtk_widget_get_first_child(content)));
  }
}

/* Only now is it known where scrolling and searching have left the rows. */
static void pip_shelf_list_snapshot(GtkWidget *widget, GtkSnapshot *snapshot) {
  PipShelfList *self = PIP_SHELF_LIST(widget);

  compute_thumbnails_in_view(self, self->own_box);
  compute_thumbnails_in_view(self, self->shipped_box);
  GTK_WIDGET_CLASS(pip_shelf_list_parent_class)->snapshot(widget, snapshot);
}

static void pip_shelf_list_finalize(GObject *object) {
  PipShelfList *self = PIP_SHELF_LIST(object);

  g_clear_pointer(&self->own, g_ptr_array_unref);
  g_clear_pointer(&self->shipped, g_ptr_array_unref);
  G_OBJECT_CLASS(pip_shelf_list_parent_class)->finalize(object);
}

static void pip_shelf_list_class_init(PipShelfListClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  G_OBJECT_CLASS(klass)->finalize = pip_shelf_list_finalize;
  widget_class->map = pip_shelf_list_map;
  widget_class->snapshot = pip_shelf_list_snapshot;
  done_signal = g_signal_new("done", G_TYPE_FROM_CLASS(klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                             NULL, G_TYPE_NONE, 0);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              PIP_UI_RESOURCE("sidebar/shelf-list.ui"));
  gtk_widget_class_bind_template_child(widget_class, PipShelfList, search);
  gtk_widget_class_bind_template_child(widget_class, PipShelfList, scroller);
  gtk_widget_class_bind_template_child(widget_class, PipShelfList, nothing);
  gtk_widget_class_bind_template_child(widget_class, PipShelfList, own_box);
  gtk_widget_class_bind_template_child(widget_class, PipShelfList, shipped_box);
  gtk_widget_class_bind_template_callback(widget_class, search_changed_cb);
  gtk_widget_class_bind_template_callback(widget_class, search_activated_cb);
  gtk_widget_class_bind_template_callback(widget_class, done_cb);
}

static void pip_shelf_list_init(PipShelfList *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}

void pip_shelf_list_attach(PipShelfList *self, PipWorkspace *workspace) {
  self->workspace = pip_workspace_attach(workspace, self, NULL);
}

void pip_shelf_list_search(PipShelfList *self, const char *text) {
  gtk_editable_set_text(self->search, text);
}

gboolean pip_shelf_list_focus_first(PipShelfList *self) {
  return find_first_match(self) != NULL && gtk_widget_grab_focus(find_first_match(self));
}
