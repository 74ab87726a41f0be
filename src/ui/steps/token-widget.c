#include "ui/steps/token-widget.h"

#include <glib/gi18n.h>

#include "sentences/names.h"
#include "ui/grids/faces-button.h"
#include "ui/widgets/shown-text.h"
#include "ui/widgets/util.h"

#define TOKEN_KEY "pip-token"
#define LABEL_KEY "pip-token-label"
#define MAX_SHOWN_CHARACTERS 300

static const char *const styles[] = {
    [PIP_TOKEN_WORD] = "word", [PIP_TOKEN_BLANK] = "blank", [PIP_TOKEN_CODE] = "code",
    [PIP_TOKEN_MORE] = "more", [PIP_TOKEN_NOTE] = "note",   [PIP_TOKEN_FACES] = "faces",
};

const PipToken *pip_token_widget_get_token(GtkWidget *self) {
  return g_object_get_data(G_OBJECT(self), TOKEN_KEY);
}

static void clicked_cb(GtkWidget *self, PipStepList *list) {
  pip_step_list_open_blank(list, self, NULL);
}

/* Typing at a blank fills it in, as in a spreadsheet. */
static gboolean key_pressed_cb(GtkEventController *controller, guint key, guint code,
                               GdkModifierType modifiers, PipStepList *list) {
  GtkWidget *self = gtk_event_controller_get_widget(controller);
  const PipToken *token = pip_token_widget_get_token(self);
  gunichar character = gdk_keyval_to_unicode(key);
  char typed[8] = {0};

  if ((modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK)) || token->typing == PIP_TYPING_NONE ||
      token->kind == PIP_TOKEN_MORE || (!g_unichar_isalnum(character) && character != '-'))
    return GDK_EVENT_PROPAGATE;
  g_unichar_to_utf8(character, typed);
  pip_step_list_open_blank(list, self, typed);
  return GDK_EVENT_STOP;
}

void pip_token_widget_adopt(GtkWidget *button, PipStepList *list) {
  GtkEventController *keys = gtk_event_controller_key_new();

  g_signal_connect_object(button, "clicked", G_CALLBACK(clicked_cb), list, 0);
  g_signal_connect_object(keys, "key-pressed", G_CALLBACK(key_pressed_cb), list, 0);
  gtk_widget_add_controller(button, keys);
  gtk_accessible_update_property(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_PROPERTY_HAS_POPUP, TRUE,
                                 -1);
}

static GtkWidget *new_button(PipStepList *list, const PipToken *token) {
  gboolean wraps = token->kind == PIP_TOKEN_CODE || token->kind == PIP_TOKEN_NOTE;
  GtkWidget *label =
      g_object_new(GTK_TYPE_LABEL, "xalign", 0.0F, "wrap", wraps, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                   "ellipsize", wraps ? PANGO_ELLIPSIZE_NONE : PANGO_ELLIPSIZE_END, NULL);
  GtkWidget *child = label;

  if (token->kind == PIP_TOKEN_MORE) {
    child = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 2);
    gtk_box_append(GTK_BOX(child),
                   g_object_new(GTK_TYPE_IMAGE, "icon-name", "list-add-symbolic", "accessible-role",
                                GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL));
    gtk_box_append(GTK_BOX(child), label);
  }
  if (token->kind == PIP_TOKEN_CODE)
    gtk_widget_set_direction(label, GTK_TEXT_DIR_LTR);
  GtkWidget *button =
      g_object_new(GTK_TYPE_BUTTON, "child", child, "valign", GTK_ALIGN_CENTER, NULL);

  g_object_set_data(G_OBJECT(button), LABEL_KEY, label);
  pip_token_widget_adopt(button, list);
  return button;
}

GtkWidget *pip_token_widget_new(PipStepList *list, const PipToken *token) {
  GtkWidget *self;

  if (token->kind == PIP_TOKEN_WORD) {
    /* The row says the whole sentence. */
    self = g_object_new(GTK_TYPE_LABEL, "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
  } else if (token->kind == PIP_TOKEN_FACES) {
    self = pip_faces_button_new(token->is_deck);
    pip_set_style_class(self, "deck", token->is_deck);
    pip_step_list_listen_to_faces(list, self);
  } else {
    self = new_button(list, token);
  }
  gtk_widget_add_css_class(self, styles[token->kind]);
  return self;
}

gboolean pip_token_widget_can_show(GtkWidget *self, const PipToken *token) {
  return gtk_widget_has_css_class(self, styles[token->kind]) &&
         gtk_widget_has_css_class(self, "deck") == token->is_deck;
}

static void show_faces(GtkWidget *self, const PipToken *token, const PipOutline *outline) {
  g_autoptr(GPtrArray) numbers = pip_outline_list_names(outline, PIP_NAMES_NUMBER, 0);
  g_autofree const char **names = g_new0(const char *, numbers->len + 1);

  for (guint i = 0; i < numbers->len; i++)
    names[i] = ((const PipKnownName *)numbers->pdata[i])->name;
  g_object_set(self, "names", names, "text", token->text, NULL);
}

static void show_blank(GtkWidget *self, const PipToken *token) {
  GtkLabel *label = g_object_get_data(G_OBJECT(self), LABEL_KEY);
  gboolean is_named_by_role = label == NULL || token->kind == PIP_TOKEN_MORE;
  const char *text = PIP_SHOWN_WITHIN(token->text, MAX_SHOWN_CHARACTERS);
  /* Translators: what a blank in a step is for, and what it holds, such as “Target: 5”. */
  g_autofree char *name = is_named_by_role
                              ? g_strdup(token->role)
                              : g_strdup_printf(C_("blank", "%s: %s"), token->role, text);

  if (label != NULL)
    pip_label_show(label, token->kind == PIP_TOKEN_NOTE && *token->text == '\0' ? "…" : text);
  /* Otherwise −2 would read 2− in a sentence that runs from right to left. */
  if (label != NULL && token->kind == PIP_TOKEN_BLANK)
    gtk_widget_set_direction(GTK_WIDGET(label), token->typing == PIP_TYPING_NUMBER
                                                    ? GTK_TEXT_DIR_LTR
                                                    : GTK_TEXT_DIR_NONE);
  pip_set_style_class(self, "grammar", token->is_grammar);
  pip_set_style_class(self, "chip", token->is_setting);
  pip_set_accessible_name(self, name);
  pip_set_tooltip(self, is_named_by_role && g_strcmp0(token->role, token->text) != 0 ? token->role
                                                                                     : NULL);
}

void pip_token_widget_show(GtkWidget *self, const PipToken *token, const PipOutline *outline) {
  g_object_set_data(G_OBJECT(self), TOKEN_KEY, (gpointer)token);
  pip_set_style_class(self, "joined", token->is_joined);
  if (token->kind == PIP_TOKEN_WORD)
    pip_label_show(GTK_LABEL(self), token->text);
  else if (token->kind == PIP_TOKEN_FACES)
    show_faces(self, token, outline);
  else
    show_blank(self, token);
}

/* A tick comes before its frame's layout, and scrolling into view takes one frame more. */
static gboolean open_tick_cb(GtkWidget *self, GdkFrameClock *clock, gpointer frames_waited) {
  if ((*(int *)frames_waited)++ < 2)
    return G_SOURCE_CONTINUE;
  if (PIP_IS_FACES_BUTTON(self))
    pip_faces_button_open(PIP_FACES_BUTTON(self));
  else if (gtk_widget_get_mapped(self) && pip_has_focus_within(self))
    g_signal_emit_by_name(self, "clicked");
  return G_SOURCE_REMOVE;
}

void pip_token_widget_open_soon(GtkWidget *self) {
  gtk_widget_add_tick_callback(self, open_tick_cb, g_new0(int, 1), g_free);
}

GtkWidget *pip_offer_button_new(const PipOffer *offer) {
  GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", PIP_SHOWN(offer->label), "xalign", 0.0F,
                                  "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 52, NULL);
  GtkWidget *button =
      g_object_new(GTK_TYPE_BUTTON, "child", label, "tooltip-text", PIP_SHOWN(offer->hint), NULL);
  const char *description = offer->is_current ? _("The present choice") : offer->hint;

  gtk_widget_add_css_class(button, "offer");
  pip_set_style_class(button, "current", offer->is_current);
  pip_set_accessible_name(button, offer->label);
  if (description != NULL)
    gtk_accessible_update_property(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                   description, -1);
  return button;
}
