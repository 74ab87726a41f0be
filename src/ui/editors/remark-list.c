#include "ui/editors/remark-list.h"

#include <glib/gi18n.h>

#include "ui/dialogs/style.h"
#include "ui/widgets/shown-text.h"

struct _PipRemarkList {
  GtkWidget parent_instance;

  GtkTextView *view;
  gboolean with_line_numbers;
  GtkTextTag *marks[PIP_SEVERITY_HINT];
  GtkFlowBox *last_buttons;
};

G_DEFINE_FINAL_TYPE(PipRemarkList, pip_remark_list, GTK_TYPE_WIDGET)

static const struct {
  const char *icon;
  const char *style;
  const char *name;
  GdkRGBA colour;
} severities[] = {
    [PIP_SEVERITY_ERROR] = {"dialog-error-symbolic", "error", N_("Error"), {0.9F, 0.1F, 0.15F, 1}},
    [PIP_SEVERITY_WARNING] = {"dialog-warning-symbolic", "warning", N_("Note"), {0.9F, 0.6F, 0, 1}},
    [PIP_SEVERITY_HINT] = {"dialog-information-symbolic", "accent", N_("Hint")},
};

static void get_range(PipRemarkList *self, PipPlace place, GtkTextIter *start, GtkTextIter *end) {
  GtkTextBuffer *buffer = gtk_text_view_get_buffer(self->view);
  g_autofree char *text = NULL;

  g_object_get(buffer, "text", &text, NULL);
  int length = (int)strlen(text);
  gtk_text_buffer_get_iter_at_offset(buffer, start, g_utf8_strlen(text, MIN(place.start, length)));
  gtk_text_buffer_get_iter_at_offset(buffer, end, g_utf8_strlen(text, MIN(place.end, length)));
}

static void underline(PipRemarkList *self, PipPlace place, GtkTextTag *mark) {
  GtkTextIter start;
  GtkTextIter end;

  get_range(self, place, &start, &end);
  /* "Something is missing here" has no width, so mark the last thing that can be seen. */
  if (gtk_text_iter_equal(&start, &end)) {
    while (gtk_text_iter_backward_char(&start) && g_unichar_isspace(gtk_text_iter_get_char(&start)))
      continue;
  }
  gtk_text_buffer_apply_tag(gtk_text_view_get_buffer(self->view), mark, &start, &end);
}

static void apply_fix_action(GtkWidget *widget, const char *name, GVariant *target) {
  PipRemarkList *self = PIP_REMARK_LIST(widget);
  GtkTextBuffer *buffer = gtk_text_view_get_buffer(self->view);
  g_autofree char *spelling = NULL;
  PipPlace place;
  GtkTextIter start;
  GtkTextIter end;

  g_variant_get(target, "(iis)", &place.start, &place.end, &spelling);
  gtk_widget_grab_focus(GTK_WIDGET(self->view));
  get_range(self, place, &start, &end);
  gtk_text_buffer_begin_user_action(buffer);
  gtk_text_buffer_delete(buffer, &start, &end);
  gtk_text_buffer_insert(buffer, &start, spelling, -1);
  gtk_text_buffer_place_cursor(buffer, &start);
  gtk_text_buffer_end_user_action(buffer);
}

static void go_to_action(GtkWidget *widget, const char *name, GVariant *target) {
  PipRemarkList *self = PIP_REMARK_LIST(widget);
  GtkTextBuffer *buffer = gtk_text_view_get_buffer(self->view);
  int offset = g_variant_get_int32(target);
  GtkTextIter start;
  GtkTextIter end;

  get_range(self, (PipPlace){offset, offset}, &start, &end);
  gtk_text_buffer_place_cursor(buffer, &start);
  gtk_text_view_scroll_to_mark(self->view, gtk_text_buffer_get_insert(buffer), 0.2, FALSE, 0, 0);
  gtk_widget_grab_focus(GTK_WIDGET(self->view));
}

static GtkWidget *make_label(const char *text) {
  /* Without a least width, it asks for the height of one letter a line. */
  GtkWidget *label =
      g_object_new(GTK_TYPE_LABEL, "label", PIP_SHOWN(text), "width-chars", 20, "wrap", TRUE,
                   "wrap-mode", PANGO_WRAP_WORD_CHAR, "xalign", 0.0F, "hexpand", TRUE, NULL);

  /* A message can hold code to copy, but is no stop for the Tab key. */
  gtk_label_set_selectable(GTK_LABEL(label), TRUE);
  gtk_widget_set_can_focus(label, FALSE);
  return label;
}

static void add_row(PipRemarkList *self, const char *message, PipSeverity severity) {
  GtkWidget *row = g_object_new(GTK_TYPE_GRID, "column-spacing", 8, "row-spacing", 2, NULL);
  GtkWidget *icon = gtk_image_new_from_icon_name(severities[severity].icon);

  gtk_widget_set_valign(icon, GTK_ALIGN_START);
  gtk_widget_set_margin_top(icon, 1);
  gtk_widget_add_css_class(icon, severities[severity].style);
  gtk_accessible_update_property(GTK_ACCESSIBLE(icon), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                 _(severities[severity].name), -1);
  self->last_buttons = g_object_new(GTK_TYPE_FLOW_BOX, "selection-mode", GTK_SELECTION_NONE,
                                    "max-children-per-line", 12, "visible", FALSE, NULL);
  gtk_grid_attach(GTK_GRID(row), icon, 0, 0, 1, 1);
  gtk_grid_attach(GTK_GRID(row), make_label(message), 1, 0, 1, 1);
  gtk_grid_attach(GTK_GRID(row), GTK_WIDGET(self->last_buttons), 1, 1, 1, 1);
  gtk_widget_set_parent(row, GTK_WIDGET(self));
  gtk_widget_set_visible(GTK_WIDGET(self), TRUE);
}

static GtkWidget *add_button(PipRemarkList *self, const char *label, const char *action,
                             GVariant *target) {
  GtkWidget *button = gtk_button_new_with_label(PIP_SHOWN_NAME(label));

  gtk_label_set_ellipsize(GTK_LABEL(gtk_button_get_child(GTK_BUTTON(button))), PANGO_ELLIPSIZE_END);
  gtk_widget_set_halign(button, GTK_ALIGN_START);
  gtk_actionable_set_action_target_value(GTK_ACTIONABLE(button), target);
  gtk_actionable_set_action_name(GTK_ACTIONABLE(button), action);
  gtk_flow_box_append(self->last_buttons, button);
  gtk_widget_set_focusable(gtk_widget_get_parent(button), FALSE);
  gtk_widget_set_visible(GTK_WIDGET(self->last_buttons), TRUE);
  return button;
}

void pip_remark_list_add_button(PipRemarkList *self, const char *label, const char *action,
                                GVariant *target) {
  add_button(self, label, action, target);
}

/* Several lines do not fit on a button, so its tooltip shows them. */
static void add_fix_button(PipRemarkList *self, const PipFix *fix) {
  GtkTextIter start;
  GtkTextIter end;

  get_range(self, fix->place, &start, &end);
  int first = gtk_text_iter_get_line(&start) + 1, last = gtk_text_iter_get_line(&end) + 1;
  gboolean is_long = self->with_line_numbers && last > first && strchr(fix->spelling, '\n') != NULL;
  g_autofree char *label =
      is_long ? g_strdup_printf(_("Correct Lines %d to %d"), first, last)
              /* Translators: a button that rewrites part of a formula; %s is the new spelling. */
              : g_strdup_printf(_("Use “%s”"), fix->spelling);
  GtkWidget *button =
      add_button(self, label, "remarks.apply-fix",
                 g_variant_new("(iis)", fix->place.start, fix->place.end, fix->spelling));

  if (is_long)
    gtk_widget_set_tooltip_text(button, PIP_SHOWN(fix->spelling));
}

static void add_go_to_button(PipRemarkList *self, PipPlace place) {
  GtkTextIter start;
  GtkTextIter end;

  get_range(self, place, &start, &end);
  g_autofree char *label = g_strdup_printf(_("Go to Line %d"), gtk_text_iter_get_line(&start) + 1);
  pip_remark_list_add_button(self, label, "remarks.go-to", g_variant_new_int32(place.start));
}

void pip_remark_list_add(PipRemarkList *self, const PipRemark *remark, PipSeverity severity) {
  add_row(self, remark->message, severity);
  if (remark->place.start >= 0) {
    underline(self, remark->place, self->marks[severity]);
    if (self->with_line_numbers)
      add_go_to_button(self, remark->place);
  }

  for (guint i = 0; i < remark->fixes->len; i++)
    add_fix_button(self, remark->fixes->pdata[i]);
}

void pip_remark_list_add_hint(PipRemarkList *self, const char *message) {
  add_row(self, message, PIP_SEVERITY_HINT);
}

static void remove_rows(PipRemarkList *self) {
  GtkWidget *row;

  while ((row = gtk_widget_get_first_child(GTK_WIDGET(self))) != NULL)
    gtk_widget_unparent(row);
  self->last_buttons = NULL;
}

void pip_remark_list_clear(PipRemarkList *self) {
  GtkTextBuffer *buffer = gtk_text_view_get_buffer(self->view);
  GtkTextIter start;
  GtkTextIter end;

  gtk_text_buffer_get_bounds(buffer, &start, &end);
  for (gsize i = 0; i < G_N_ELEMENTS(self->marks); i++)
    gtk_text_buffer_remove_tag(buffer, self->marks[i], &start, &end);
  remove_rows(self);
  gtk_widget_set_visible(GTK_WIDGET(self), FALSE);
}

void pip_remark_list_attach(PipRemarkList *self, GtkTextView *view, gboolean with_line_numbers) {
  self->view = view;
  self->with_line_numbers = with_line_numbers;
  for (gsize i = 0; i < G_N_ELEMENTS(self->marks); i++) {
    GdkRGBA wash = severities[i].colour;

    wash.alpha = 0.2F;
    self->marks[i] = gtk_text_buffer_create_tag(
        gtk_text_view_get_buffer(view), severities[i].style, "underline", PANGO_UNDERLINE_ERROR,
        "underline-rgba", &severities[i].colour, "background-rgba", &wash, NULL);
  }
  gtk_accessible_update_relation(GTK_ACCESSIBLE(view), GTK_ACCESSIBLE_RELATION_DESCRIBED_BY, self,
                                 NULL, -1);
}

static void pip_remark_list_dispose(GObject *object) {
  remove_rows(PIP_REMARK_LIST(object));
  G_OBJECT_CLASS(pip_remark_list_parent_class)->dispose(object);
}

static void pip_remark_list_class_init(PipRemarkListClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  G_OBJECT_CLASS(klass)->dispose = pip_remark_list_dispose;
  pip_load_dialog_style();
  gtk_widget_class_set_css_name(widget_class, "remarks");
  gtk_widget_class_set_layout_manager_type(widget_class, GTK_TYPE_BOX_LAYOUT);
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_install_action(widget_class, "remarks.apply-fix", "(iis)", apply_fix_action);
  gtk_widget_class_install_action(widget_class, "remarks.go-to", "i", go_to_action);
}

static void pip_remark_list_init(PipRemarkList *self) {
  g_object_set(gtk_widget_get_layout_manager(GTK_WIDGET(self)), "orientation",
               GTK_ORIENTATION_VERTICAL, "spacing", 6, NULL);
  gtk_widget_set_visible(GTK_WIDGET(self), FALSE);
}
