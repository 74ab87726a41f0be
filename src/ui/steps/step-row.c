#include "ui/steps/step-row.h"

#include <glib/gi18n.h>

#include "ui/steps/token-widget.h"
#include "ui/widgets/util.h"
#include "ui/widgets/wrap-box.h"

#define MAX_GUIDES 6

struct _PipStepRow {
  GtkBox parent_instance;
  PipStepList *list;
  const PipSentence *sentence;
  GtkBox *guides;
  GtkWidget *handle;
  GtkWidget *words;
  GtkWidget *remark; /* its message, and then a button for each mend */
  GtkLabel *message;
  GPtrArray *mends;
  PipStepAside *aside; /* or NULL */
};

G_DEFINE_FINAL_TYPE(PipStepRow, pip_step_row, GTK_TYPE_BOX)

static const PipOutline *get_outline(PipStepRow *self) {
  return pip_step_list_get_outline(self->list);
}

const PipSentence *pip_step_row_get_sentence(PipStepRow *self) {
  return self->sentence;
}

static void remove_from(GtkWidget *child) {
  while (child != NULL) {
    GtkWidget *next = gtk_widget_get_next_sibling(child);

    gtk_widget_unparent(child);
    child = next;
  }
}

static void show_guides(PipStepRow *self, int depth) {
  GtkWidget *guide = gtk_widget_get_first_child(GTK_WIDGET(self->guides));

  for (int i = 0; i < MIN(depth, MAX_GUIDES); i++)
    if (guide != NULL)
      guide = gtk_widget_get_next_sibling(guide);
    else
      gtk_box_append(self->guides,
                     g_object_new(ADW_TYPE_BIN, "css-classes", (const char *[]){"guide", NULL},
                                  "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL));
  remove_from(guide);
}

static void show_tokens(PipStepRow *self, const GPtrArray *tokens) {
  GtkWidget *child = gtk_widget_get_first_child(self->words);

  for (guint i = 0; i < tokens->len; i++) {
    GtkWidget *widget = child;

    if (child != NULL && pip_token_widget_can_show(child, tokens->pdata[i])) {
      child = gtk_widget_get_next_sibling(child);
    } else {
      widget = pip_token_widget_new(self->list, tokens->pdata[i]);
      gtk_widget_insert_before(widget, self->words, child);
    }
    pip_token_widget_show(widget, tokens->pdata[i], get_outline(self));
  }
  remove_from(child);
}

void pip_step_row_show(PipStepRow *self, const PipSentence *sentence) {
  gboolean had_focus = pip_has_focus_within(GTK_WIDGET(self));
  gboolean is_gap = sentence->kind == PIP_SENTENCE_GAP;
  g_autofree char *reading = is_gap ? g_strdup(((PipToken *)sentence->tokens->pdata[0])->role)
                                    : pip_sentence_read(sentence);

  self->sentence = sentence;
  show_guides(self, sentence->depth);
  show_tokens(self, sentence->tokens);
  gtk_widget_set_visible(self->handle, !is_gap);
  if (!is_gap) {
    pip_token_widget_show(self->handle, sentence->handle, get_outline(self));
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->handle),
                                   GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, reading, -1);
  }
  pip_set_style_class(GTK_WIDGET(self), "gap", is_gap);
  gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL, reading,
                                 GTK_ACCESSIBLE_PROPERTY_LEVEL, sentence->depth + 1, -1);
  if (self->aside != NULL)
    pip_step_aside_set_line(self->aside, is_gap ? -1 : sentence->line);
  if (had_focus && !pip_has_focus_within(GTK_WIDGET(self)))
    gtk_widget_child_focus(GTK_WIDGET(self), GTK_DIR_TAB_FORWARD);
}

static void mend_clicked_cb(PipStepRow *self, GtkWidget *button) {
  g_autoptr(GPtrArray) mends = g_ptr_array_ref(self->mends);
  guint index = 0;

  for (GtkWidget *before = gtk_widget_get_prev_sibling(button); GTK_IS_BUTTON(before);
       before = gtk_widget_get_prev_sibling(before))
    index++;
  gtk_widget_child_focus(self->words, GTK_DIR_TAB_FORWARD);
  pip_step_list_revise(self->list, ((PipOffer *)mends->pdata[index])->revision);
}

void pip_step_row_show_remark(PipStepRow *self, const PipRemark *remark, gboolean is_error) {
  pip_set_style_class(GTK_WIDGET(self), "faulty", remark != NULL && is_error);
  gtk_widget_set_visible(self->remark, remark != NULL);
  gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                 remark != NULL ? remark->message : "", -1);
  g_clear_pointer(&self->mends, g_ptr_array_unref);
  remove_from(gtk_widget_get_next_sibling(GTK_WIDGET(self->message)));
  if (remark == NULL)
    return;
  pip_label_show(self->message, remark->message);
  pip_set_style_class(GTK_WIDGET(self->message), "error", is_error);
  pip_set_style_class(GTK_WIDGET(self->message), "warning", !is_error);
  self->mends = pip_outline_offer_mends(get_outline(self), remark);
  for (guint i = 0; i < self->mends->len; i++) {
    GtkWidget *button = pip_offer_button_new(self->mends->pdata[i]);

    g_signal_connect_swapped(button, "clicked", G_CALLBACK(mend_clicked_cb), self);
    gtk_widget_set_parent(button, self->remark);
  }
}

void pip_step_row_go_to(PipStepRow *self, int offset, gboolean opens) {
  const PipSentence *sentence = self->sentence;
  gboolean is_for_step =
      !opens && sentence->handle != NULL && offset <= sentence->handle->place.start;
  int index = is_for_step ? -1 : pip_sentence_find_blank(sentence, offset);
  GtkWidget *target = index < 0 && sentence->handle != NULL
                          ? self->handle
                          : gtk_widget_get_first_child(self->words);

  for (int i = 0; i < index; i++)
    target = gtk_widget_get_next_sibling(target);
  if (!gtk_widget_grab_focus(target))
    gtk_widget_child_focus(target, GTK_DIR_TAB_FORWARD);
  pip_scroll_into_view(GTK_WIDGET(self));
  if (opens && index >= 0)
    pip_token_widget_open_soon(target);
}

static gboolean arrange_cb(GtkWidget *widget, GVariant *what, gpointer data) {
  PipStepRow *self = PIP_STEP_ROW(widget);
  GtkWidget *focus = gtk_root_get_focus(gtk_widget_get_root(widget));
  int line = self->sentence->line;
  guint key = g_variant_get_uint32(what);
  g_autoptr(PipRevision) revision = NULL;

  if (focus == NULL || gtk_widget_get_native(focus) != gtk_widget_get_native(widget))
    return FALSE;
  if (self->sentence->kind == PIP_SENTENCE_GAP)
    return TRUE;
  revision = key == GDK_KEY_Delete ? pip_outline_remove(get_outline(self), line)
             : key == GDK_KEY_d    ? pip_outline_duplicate(get_outline(self), line)
                                : pip_outline_nudge(get_outline(self), line, key == GDK_KEY_Down);
  pip_step_list_revise(self->list, revision);
  return TRUE;
}

static GdkContentProvider *drag_prepare_cb(PipStepRow *self, double x, double y,
                                           GtkDragSource *source) {
  g_autoptr(GdkPaintable) picture = gtk_widget_paintable_new(self->words);

  if (self->sentence->kind != PIP_SENTENCE_STEP)
    return NULL;
  gtk_drag_source_set_icon(source, picture, -12, 0);
  return gdk_content_provider_new_typed(PIP_TYPE_STEP_ROW, self);
}

static gboolean is_below(PipStepRow *self, double y) {
  return self->sentence->kind != PIP_SENTENCE_GAP &&
         y > gtk_widget_get_height(GTK_WIDGET(self)) / 2.0;
}

static PipRevision *plan_drop(PipStepRow *self, const GValue *value, double y) {
  PipStepRow *dragged = value != NULL ? g_value_get_object(value) : NULL;

  if (dragged == NULL ||
      gtk_widget_get_parent(GTK_WIDGET(dragged)) != gtk_widget_get_parent(GTK_WIDGET(self)))
    return NULL;
  return pip_outline_move(get_outline(self), dragged->sentence->line,
                          self->sentence->line + is_below(self, y));
}

static void drag_leave_cb(PipStepRow *self) {
  gtk_widget_remove_css_class(GTK_WIDGET(self), "drop-above");
  gtk_widget_remove_css_class(GTK_WIDGET(self), "drop-below");
}

static GdkDragAction drag_motion_cb(PipStepRow *self, double x, double y, GtkDropTarget *target) {
  g_autoptr(PipRevision) revision = plan_drop(self, gtk_drop_target_get_value(target), y);

  drag_leave_cb(self);
  if (revision == NULL)
    return 0;
  gtk_widget_add_css_class(GTK_WIDGET(self), is_below(self, y) ? "drop-below" : "drop-above");
  return GDK_ACTION_MOVE;
}

static gboolean drop_cb(PipStepRow *self, const GValue *value, double x, double y) {
  g_autoptr(PipRevision) revision = plan_drop(self, value, y);

  drag_leave_cb(self);
  pip_step_list_revise(self->list, revision);
  return revision != NULL;
}

static void allow_dragging(PipStepRow *self) {
  GtkDragSource *source = g_object_new(GTK_TYPE_DRAG_SOURCE, "actions", GDK_ACTION_MOVE,
                                       "propagation-phase", GTK_PHASE_CAPTURE, NULL);
  GtkDropTarget *target = gtk_drop_target_new(PIP_TYPE_STEP_ROW, GDK_ACTION_MOVE);

  gtk_drop_target_set_preload(target, TRUE);
  g_signal_connect_swapped(source, "prepare", G_CALLBACK(drag_prepare_cb), self);
  g_signal_connect_swapped(target, "motion", G_CALLBACK(drag_motion_cb), self);
  g_signal_connect_swapped(target, "leave", G_CALLBACK(drag_leave_cb), self);
  g_signal_connect_swapped(target, "drop", G_CALLBACK(drop_cb), self);
  gtk_widget_add_controller(self->handle, GTK_EVENT_CONTROLLER(source));
  gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(target));
}

static void pip_step_row_finalize(GObject *object) {
  g_clear_pointer(&PIP_STEP_ROW(object)->mends, g_ptr_array_unref);
  G_OBJECT_CLASS(pip_step_row_parent_class)->finalize(object);
}

static void pip_step_row_class_init(PipStepRowClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  G_OBJECT_CLASS(klass)->finalize = pip_step_row_finalize;
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_LIST_ITEM);
  gtk_widget_class_add_binding(widget_class, GDK_KEY_Up, GDK_ALT_MASK, arrange_cb, "u", GDK_KEY_Up);
  gtk_widget_class_add_binding(widget_class, GDK_KEY_Down, GDK_ALT_MASK, arrange_cb, "u",
                               GDK_KEY_Down);
  gtk_widget_class_add_binding(widget_class, GDK_KEY_d, GDK_CONTROL_MASK, arrange_cb, "u",
                               GDK_KEY_d);
  gtk_widget_class_add_binding(widget_class, GDK_KEY_Delete, 0, arrange_cb, "u", GDK_KEY_Delete);
}

static void pip_step_row_init(PipStepRow *self) {
  GtkWidget *content =
      g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 2, "hexpand",
                   TRUE, "css-classes", (const char *[]){"step-content", NULL}, NULL);

  self->guides = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0));
  self->handle =
      g_object_new(GTK_TYPE_BUTTON, "icon-name", "list-drag-handle-symbolic", "valign",
                   GTK_ALIGN_START, "css-classes", (const char *[]){"flat", "handle", NULL}, NULL);
  self->words = pip_wrap_box_new_packed(4);
  self->remark = pip_wrap_box_new_packed(4);
  self->message =
      g_object_new(GTK_TYPE_LABEL, "xalign", 0.0F, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                   "width-chars", 16, "css-classes", (const char *[]){"caption", NULL}, NULL);
  gtk_widget_add_css_class(GTK_WIDGET(self), "step-row");
  gtk_widget_set_parent(GTK_WIDGET(self->message), self->remark);
  gtk_box_append(GTK_BOX(content), self->words);
  gtk_box_append(GTK_BOX(content), self->remark);
  gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->guides));
  gtk_box_append(GTK_BOX(self), self->handle);
  gtk_box_append(GTK_BOX(self), content);
  allow_dragging(self);
}

GtkWidget *pip_step_row_new(PipStepList *list, PipStepWatch *watch) {
  PipStepRow *self = g_object_new(PIP_TYPE_STEP_ROW, NULL);

  self->list = list;
  pip_token_widget_adopt(self->handle, list);
  if (watch != NULL) {
    self->aside = PIP_STEP_ASIDE(pip_step_aside_new(watch));
    gtk_box_append(GTK_BOX(gtk_widget_get_parent(self->words)), GTK_WIDGET(self->aside));
  }
  return GTK_WIDGET(self);
}
