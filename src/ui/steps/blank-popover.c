#include "ui/steps/blank-popover.h"

#include <glib/gi18n.h>

#include "ui/steps/token-widget.h"
#include "ui/widgets/shown-text.h"
#include "ui/widgets/util.h"
#include "ui/widgets/wrap-box.h"

#define OFFERS_WIDTH 430
#define OFFERS_HEIGHT 470
#define FRAME_HEIGHT 32
#define COMPLETION_KEY "pip-completion"
#define MAX_COMPLETIONS 8
#define MAX_LISTED 9 /* more offers than this flow in lines */
#define INDEX_KEY "pip-offer-index"

struct _PipBlankPopover {
  GtkPopover parent_instance;
  PipReviseFunc revise;
  gpointer data;

  GtkWidget *anchor;
  const PipToken *token; /* NULL while it is closed */
  GPtrArray *offers;
  GPtrArray *leading; /* the offers of which one has the token as its question */
  gboolean is_edited;
  gboolean is_stepping;

  GtkBox *content;
  GtkWidget *typing; /* holds the next five */
  GtkEntry *entry;
  GtkWidget *steppers;
  GtkWidget *completions;
  GtkLabel *hint;
  GtkLabel *error;
  GtkWidget *scroller;
  GtkBox *sections;
};

G_DEFINE_FINAL_TYPE(PipBlankPopover, pip_blank_popover, GTK_TYPE_POPOVER)

static const char *get_typed(PipBlankPopover *self) {
  return gtk_editable_get_text(GTK_EDITABLE(self->entry));
}

static void forget(PipBlankPopover *self) {
  self->token = NULL;
  self->is_edited = FALSE;
  g_clear_pointer(&self->offers, g_ptr_array_unref);
  g_clear_pointer(&self->leading, g_ptr_array_unref);
}

void pip_blank_popover_dismiss(PipBlankPopover *self) {
  forget(self);
  gtk_popover_popdown(GTK_POPOVER(self));
}

/* The revision may belong to one of the offers, so they are kept until it is applied. */
static void finish(PipBlankPopover *self, const PipRevision *revision) {
  G_GNUC_UNUSED g_autoptr(GPtrArray) offers = g_steal_pointer(&self->offers);
  G_GNUC_UNUSED g_autoptr(GPtrArray) leading = g_steal_pointer(&self->leading);

  pip_blank_popover_dismiss(self);
  self->revise(self->data, revision, TRUE);
}

static void show_error(PipBlankPopover *self, const char *message) {
  pip_label_show(self->error, message);
  pip_set_style_class(GTK_WIDGET(self->entry), "error", message != NULL);
  gtk_accessible_update_property(GTK_ACCESSIBLE(self->entry), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                 message != NULL ? message : gtk_label_get_text(self->hint), -1);
}

static void accept_cb(PipBlankPopover *self) {
  g_autoptr(GError) error = NULL;
  g_autoptr(PipRevision) revision =
      self->is_edited ? pip_token_type(self->token, get_typed(self), &error) : NULL;

  if (error != NULL)
    show_error(self, error->message);
  else
    finish(self, revision);
}

/* Clicking elsewhere keeps what was typed, if it can be read. */
static void closed_cb(PipBlankPopover *self) {
  g_autoptr(PipRevision) revision =
      self->is_edited ? pip_token_type(self->token, get_typed(self), NULL) : NULL;

  forget(self);
  if (self->anchor != NULL && gtk_widget_get_mapped(self->anchor))
    gtk_widget_grab_focus(self->anchor);
  if (revision != NULL)
    self->revise(self->data, revision, TRUE);
}

static gboolean read_number(const char *text, gint64 *number) {
  return g_ascii_string_to_signed(text, 10, -G_MAXINT, G_MAXINT, number, NULL);
}

static gboolean get_number(PipBlankPopover *self, gint64 *number) {
  return self->token->typing == PIP_TYPING_NUMBER && read_number(get_typed(self), number);
}

/* Applies the number in the field, and stays open. Returns whether that worked. */
static gboolean apply_number(PipBlankPopover *self) {
  g_autoptr(GError) error = NULL;
  g_autoptr(PipRevision) revision = pip_token_type(self->token, get_typed(self), &error);

  show_error(self, error != NULL ? error->message : NULL);
  self->is_edited = revision == NULL;
  self->is_stepping = TRUE;
  self->revise(self->data, revision, FALSE);
  self->is_stepping = FALSE;
  return revision != NULL && self->token != NULL;
}

static void step_cb(PipBlankPopover *self, GtkWidget *button) {
  gint64 number = 0;

  if (self->token == NULL || !get_number(self, &number))
    return;
  g_autofree char *text = g_strdup_printf(
      "%" G_GINT64_FORMAT, number + (gtk_widget_get_prev_sibling(button) != NULL ? 1 : -1));

  pip_editable_show(self->entry, self, text);
  apply_number(self);
}

static void complete_cb(PipBlankPopover *self, GtkWidget *button) {
  g_autofree char *text = g_strdup(g_object_get_data(G_OBJECT(button), COMPLETION_KEY));

  gtk_entry_grab_focus_without_selecting(self->entry);
  gtk_editable_set_text(GTK_EDITABLE(self->entry), text);
  gtk_editable_set_position(GTK_EDITABLE(self->entry), -1);
}

static void show_completions(PipBlankPopover *self, const char *const *completions) {
  GtkWidget *button;

  while ((button = gtk_widget_get_first_child(self->completions)) != NULL)
    gtk_widget_unparent(button);
  for (int i = 0; i < MAX_COMPLETIONS && completions[i] != NULL; i++) {
    const char *last_word = strrchr(completions[i], ' ');

    button = pip_offer_button_new(
        &(PipOffer){.label = (char *)(last_word != NULL ? last_word + 1 : completions[i]),
                    .hint = completions[i]});
    g_object_set_data_full(G_OBJECT(button), COMPLETION_KEY, g_strdup(completions[i]), g_free);
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(complete_cb), self);
    gtk_widget_set_parent(button, self->completions);
  }
  gtk_widget_set_visible(self->completions, completions[0] != NULL);
}

static void changed_cb(PipBlankPopover *self) {
  if (self->token == NULL)
    return;
  g_auto(GStrv) completions = pip_token_complete(self->token, get_typed(self));

  self->is_edited = TRUE;
  show_error(self, NULL);
  show_completions(self, (const char *const *)completions);
  gtk_widget_set_sensitive(self->steppers, get_number(self, &(gint64){0}));
}

static gboolean key_pressed_cb(PipBlankPopover *self, guint key) {
  GtkWidget *completion = gtk_widget_get_first_child(self->completions);

  if (key == GDK_KEY_Escape)
    self->is_edited = FALSE;
  if (key != GDK_KEY_Tab || completion == NULL || !pip_has_focus_within(GTK_WIDGET(self->entry)))
    return GDK_EVENT_PROPAGATE;
  complete_cb(self, completion);
  return GDK_EVENT_STOP;
}

static void show_token(PipBlankPopover *self, const PipToken *token);

/* After typing 5, “plus…” and “Make It an Input” are about the 5. Returns the offer for that. */
static const PipOffer *renew_offer(PipBlankPopover *self, const PipOffer *old) {
  g_autofree char *label = g_strdup(old->label);
  g_autofree char *section = g_strdup(old->section);
  gboolean is_applied = apply_number(self);

  for (guint i = 0; is_applied && i < self->offers->len; i++) {
    const PipOffer *offer = self->offers->pdata[i];

    if (g_str_equal(offer->label, label) && g_strcmp0(offer->section, section) == 0)
      return offer;
  }
  return NULL;
}

static void offer_clicked_cb(PipBlankPopover *self, GtkWidget *button) {
  guint index = GPOINTER_TO_UINT(g_object_get_data(G_OBJECT(button), INDEX_KEY));
  const PipOffer *offer =
      self->offers != NULL && index < self->offers->len ? self->offers->pdata[index] : NULL;

  if (offer != NULL && self->is_edited && get_number(self, &(gint64){0}))
    offer = renew_offer(self, offer);
  if (offer != NULL && offer->question != NULL) {
    self->leading = g_steal_pointer(&self->offers);
    show_token(self, offer->question);
  } else if (offer != NULL) {
    finish(self, offer->revision);
  }
}

static GtkWidget *add_section(PipBlankPopover *self, guint first) {
  const char *title = ((const PipOffer *)self->offers->pdata[first])->section;
  gboolean is_list = self->offers->len <= MAX_LISTED && self->token->typing == PIP_TYPING_NONE;
  GtkWidget *section =
      is_list ? gtk_box_new(GTK_ORIENTATION_VERTICAL, 0) : pip_wrap_box_new_narrow(4, OFFERS_WIDTH);

  pip_set_style_class(section, "listed", is_list);
  if (title != NULL && *title != '\0') {
    gtk_box_append(self->sections,
                   g_object_new(GTK_TYPE_LABEL, "label", PIP_SHOWN_NAME(title), "xalign", 0.0F,
                                "css-classes",
                                (const char *[]){"caption-heading", "dim-label", NULL}, NULL));
    pip_set_accessible_name(section, title);
  }
  gtk_box_append(self->sections, section);
  return section;
}

/* Returns the button that should have the focus, or NULL. */
static GtkWidget *show_offers(PipBlankPopover *self) {
  GtkWidget *section = NULL;
  GtkWidget *chosen = NULL;

  pip_box_clear(self->sections);
  for (guint i = 0; i < self->offers->len; i++) {
    const PipOffer *offer = self->offers->pdata[i];
    GtkWidget *button = pip_offer_button_new(offer);

    if (i == 0 ||
        g_strcmp0(offer->section, ((const PipOffer *)self->offers->pdata[i - 1])->section) != 0)
      section = add_section(self, i);
    g_object_set_data(G_OBJECT(button), INDEX_KEY, GUINT_TO_POINTER(i));
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(offer_clicked_cb), self);
    gtk_widget_set_parent(button, section);
    if (chosen == NULL || (offer->is_current && !gtk_widget_has_css_class(chosen, "current")))
      chosen = button;
  }
  gtk_widget_set_visible(self->scroller, self->offers->len > 0);
  gtk_adjustment_set_value(gtk_scrolled_window_get_vadjustment(GTK_SCROLLED_WINDOW(self->scroller)),
                           0);
  return chosen;
}

static void show_typing(PipBlankPopover *self, const PipToken *token) {
  gboolean is_fallback = token->typing == PIP_TYPING_FALLBACK;

  gtk_widget_set_visible(self->typing, token->typing != PIP_TYPING_NONE);
  if (token->typing == PIP_TYPING_NONE)
    return;
  gtk_box_reorder_child_after(self->content, self->typing, is_fallback ? self->scroller : NULL);
  pip_editable_show(self->entry, self, token->typed);
  gtk_entry_set_placeholder_text(
      self->entry, token->typing == PIP_TYPING_NUMBER ? _("Type a number, or pick below") : NULL);
  gtk_widget_set_direction(GTK_WIDGET(self->entry), token->typing == PIP_TYPING_WORDS
                                                        ? GTK_TEXT_DIR_NONE
                                                        : GTK_TEXT_DIR_LTR);
  pip_set_accessible_name(GTK_WIDGET(self->entry), token->role);
  gtk_widget_set_visible(self->steppers, get_number(self, &(gint64){0}));
  gtk_widget_set_sensitive(self->steppers, TRUE);
  pip_label_show(self->hint, is_fallback ? _("If nothing above fits, type it here.") : token->hint);
  show_completions(self, (const char *[]){NULL});
  show_error(self, NULL);
}

/* GTK would rather squeeze a popover that can scroll than put it where there is room. */
static GtkPositionType find_room(PipBlankPopover *self) {
  GtkWidget *window = GTK_WIDGET(gtk_widget_get_root(self->anchor));
  graphene_rect_t anchor;
  int height;

  gtk_widget_measure(GTK_WIDGET(self->content), GTK_ORIENTATION_VERTICAL, -1, NULL, &height, NULL,
                     NULL);
  if (!gtk_widget_compute_bounds(self->anchor, window, &anchor) ||
      (int)(anchor.origin.y + anchor.size.height) + height + FRAME_HEIGHT <=
          gtk_widget_get_height(window))
    return GTK_POS_BOTTOM;
  if (height + FRAME_HEIGHT <= (int)anchor.origin.y)
    return GTK_POS_TOP;
  return gtk_widget_get_direction(window) == GTK_TEXT_DIR_RTL ? GTK_POS_LEFT : GTK_POS_RIGHT;
}

static void show_token(PipBlankPopover *self, const PipToken *token) {
  self->token = token;
  self->is_edited = FALSE;
  if (self->offers == NULL)
    self->offers = pip_token_list_offers(token);
  pip_set_accessible_name(GTK_WIDGET(self), token->role);
  show_typing(self, token);
  GtkWidget *chosen = show_offers(self);

  if (self->anchor != NULL) {
    int window_height = gtk_widget_get_height(GTK_WIDGET(gtk_widget_get_root(self->anchor)));

    gtk_scrolled_window_set_max_content_height(GTK_SCROLLED_WINDOW(self->scroller),
                                               MAX(OFFERS_HEIGHT, window_height * 3 / 4));
    gtk_popover_set_position(GTK_POPOVER(self), find_room(self));
    pip_popover_open_at(GTK_POPOVER(self), self->anchor);
  }
  gboolean types_first = token->typing != PIP_TYPING_NONE && token->typing != PIP_TYPING_FALLBACK;
  gtk_widget_grab_focus(types_first || chosen == NULL ? GTK_WIDGET(self->entry) : chosen);
}

void pip_blank_popover_open(PipBlankPopover *self, GtkWidget *anchor, const char *typed) {
  const PipToken *token = pip_token_widget_get_token(anchor);

  forget(self);
  g_set_weak_pointer(&self->anchor, anchor);
  self->offers = pip_token_list_offers(token);
  if (token->kind == PIP_TOKEN_MORE && token->typing == PIP_TYPING_NONE && self->offers->len == 1) {
    finish(self, ((const PipOffer *)self->offers->pdata[0])->revision);
    return;
  }
  if (token->typing == PIP_TYPING_NONE && self->offers->len == 0)
    return;

  show_token(self, token);
  if (typed != NULL) {
    gtk_entry_grab_focus_without_selecting(self->entry);
    gtk_editable_set_text(GTK_EDITABLE(self->entry), typed);
    gtk_editable_set_position(GTK_EDITABLE(self->entry), -1);
  }
}

static gboolean read_alike(const GPtrArray *a, const GPtrArray *b) {
  for (guint i = 0; a->len == b->len && i < a->len; i++)
    if (!g_str_equal(((PipOffer *)a->pdata[i])->label, ((PipOffer *)b->pdata[i])->label))
      return FALSE;
  return a->len == b->len;
}

void pip_blank_popover_follow(PipBlankPopover *self) {
  const PipToken *token =
      self->is_stepping && self->anchor != NULL ? pip_token_widget_get_token(self->anchor) : NULL;
  gint64 number = 0, held = 0;

  /* The sentence may have changed its shape, so that the anchor now shows another blank. */
  if (token == NULL || token->typing != PIP_TYPING_NUMBER ||
      !read_number(get_typed(self), &number) || !read_number(token->typed, &held) ||
      held != number) {
    pip_blank_popover_dismiss(self);
    return;
  }
  g_autoptr(GPtrArray) shown = g_steal_pointer(&self->offers);

  forget(self);
  self->token = token;
  self->offers = pip_token_list_offers(token);
  if (!read_alike(shown, self->offers))
    show_offers(self);
}

static void pip_blank_popover_dispose(GObject *object) {
  forget(PIP_BLANK_POPOVER(object));
  g_clear_weak_pointer(&PIP_BLANK_POPOVER(object)->anchor);
  G_OBJECT_CLASS(pip_blank_popover_parent_class)->dispose(object);
}

static void pip_blank_popover_class_init(PipBlankPopoverClass *klass) {
  G_OBJECT_CLASS(klass)->dispose = pip_blank_popover_dispose;
}

static GtkLabel *new_caption(const char *style) {
  return g_object_new(GTK_TYPE_LABEL, "xalign", 0.0F, "wrap", TRUE, "wrap-mode",
                      PANGO_WRAP_WORD_CHAR, "width-chars", 32, "max-width-chars", 32, "css-classes",
                      (const char *[]){"caption", style, NULL}, NULL);
}

static GtkWidget *make_field(PipBlankPopover *self) {
  GtkWidget *field = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4);
  GtkWidget *accept = pip_icon_button_new("object-select-symbolic", _("Apply"));

  self->entry = g_object_new(GTK_TYPE_ENTRY, "hexpand", TRUE, "width-chars", 18, NULL);
  self->steppers = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
  gtk_box_append(GTK_BOX(self->steppers),
                 pip_icon_button_new("value-decrease-symbolic", _("One Less")));
  gtk_box_append(GTK_BOX(self->steppers),
                 pip_icon_button_new("value-increase-symbolic", _("One More")));
  PIP_FOR_EACH_CHILD (button, self->steppers)
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(step_cb), self);
  g_signal_connect_swapped(self->entry, "changed", G_CALLBACK(changed_cb), self);
  g_signal_connect_swapped(self->entry, "activate", G_CALLBACK(accept_cb), self);
  g_signal_connect_swapped(accept, "clicked", G_CALLBACK(accept_cb), self);
  gtk_box_append(GTK_BOX(field), GTK_WIDGET(self->entry));
  gtk_box_append(GTK_BOX(field), self->steppers);
  gtk_box_append(GTK_BOX(field), accept);
  return field;
}

static void pip_blank_popover_init(PipBlankPopover *self) {
  GtkEventController *keys = gtk_event_controller_key_new();

  self->typing = gtk_box_new(GTK_ORIENTATION_VERTICAL, 4);
  self->completions = pip_wrap_box_new_narrow(4, OFFERS_WIDTH / 2);
  self->hint = new_caption("dim-label");
  self->error = new_caption("error");
  gtk_box_append(GTK_BOX(self->typing), make_field(self));
  gtk_box_append(GTK_BOX(self->typing), self->completions);
  gtk_box_append(GTK_BOX(self->typing), GTK_WIDGET(self->error));
  gtk_box_append(GTK_BOX(self->typing), GTK_WIDGET(self->hint));

  self->sections = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 4));
  self->scroller = g_object_new(
      GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER, "overlay-scrolling", FALSE,
      "propagate-natural-width", TRUE, "propagate-natural-height", TRUE, "max-content-height",
      OFFERS_HEIGHT, "child",
      g_object_new(GTK_TYPE_VIEWPORT, "scroll-to-focus", TRUE, "child", self->sections, NULL),
      NULL);
  self->content = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 8));
  gtk_box_append(self->content, self->typing);
  gtk_box_append(self->content, self->scroller);
  gtk_popover_set_child(GTK_POPOVER(self), GTK_WIDGET(self->content));
  gtk_widget_add_css_class(GTK_WIDGET(self), "blank-popover");

  gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(key_pressed_cb), self);
  gtk_widget_add_controller(GTK_WIDGET(self), keys);
  g_signal_connect(self, "closed", G_CALLBACK(closed_cb), NULL);
}

GtkWidget *pip_blank_popover_new(PipReviseFunc revise, gpointer data) {
  PipBlankPopover *self = g_object_new(PIP_TYPE_BLANK_POPOVER, NULL);

  self->revise = revise;
  self->data = data;
  return GTK_WIDGET(self);
}
