#include "ui/widgets/prompt.h"

#include <glib/gi18n.h>

#include "ui/widgets/shown-text.h"
#include "ui/widgets/util.h"

struct _PipPrompt {
  GtkPopover parent_instance;
  GtkLabel *title;
  GtkEntry *entry;
  GtkLabel *hint;
  GtkLabel *error;
  GtkCheckButton *option;
  GtkLabel *option_label;
  GtkButton *button;
  PipPromptFunc accept;
  gpointer data;
  GtkWidget *asker; /* weak: what had the focus before */
};

G_DEFINE_FINAL_TYPE(PipPrompt, pip_prompt, GTK_TYPE_POPOVER)

static void show_error(PipPrompt *self, const char *message) {
  pip_label_show(self->error, message);
  pip_set_style_class(GTK_WIDGET(self->entry), "error", message != NULL);
}

static void accept_cb(PipPrompt *self) {
  g_autoptr(GError) error = NULL;

  if (self->accept(self->data, gtk_editable_get_text(GTK_EDITABLE(self->entry)),
                   gtk_check_button_get_active(self->option), &error))
    gtk_popover_popdown(GTK_POPOVER(self));
  else
    show_error(self, error->message);
}

static void changed_cb(PipPrompt *self) {
  show_error(self, NULL);
}

/* GTK would give the focus to the first control of the window. */
static void pip_prompt_closed(GtkPopover *popover) {
  PipPrompt *self = PIP_PROMPT(popover);
  GtkWidget *anchor = gtk_widget_get_parent(GTK_WIDGET(self));

  if (!gtk_widget_get_mapped(anchor) || !pip_has_focus_within(GTK_WIDGET(self)))
    return;
  if (self->asker != NULL && gtk_widget_get_mapped(self->asker) &&
      gtk_widget_grab_focus(self->asker))
    return;
  gtk_root_set_focus(gtk_widget_get_root(anchor), NULL);
  gtk_widget_child_focus(anchor, GTK_DIR_TAB_FORWARD);
}

static void pip_prompt_dispose(GObject *object) {
  g_clear_weak_pointer(&PIP_PROMPT(object)->asker);
  G_OBJECT_CLASS(pip_prompt_parent_class)->dispose(object);
}

static void pip_prompt_class_init(PipPromptClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  G_OBJECT_CLASS(klass)->dispose = pip_prompt_dispose;
  GTK_POPOVER_CLASS(klass)->closed = pip_prompt_closed;
  gtk_widget_class_set_template_from_resource(widget_class, PIP_UI_RESOURCE("widgets/prompt.ui"));
  gtk_widget_class_bind_template_child(widget_class, PipPrompt, title);
  gtk_widget_class_bind_template_child(widget_class, PipPrompt, entry);
  gtk_widget_class_bind_template_child(widget_class, PipPrompt, hint);
  gtk_widget_class_bind_template_child(widget_class, PipPrompt, error);
  gtk_widget_class_bind_template_child(widget_class, PipPrompt, option);
  gtk_widget_class_bind_template_child(widget_class, PipPrompt, option_label);
  gtk_widget_class_bind_template_child(widget_class, PipPrompt, button);
  gtk_widget_class_bind_template_callback(widget_class, accept_cb);
  gtk_widget_class_bind_template_callback(widget_class, changed_cb);
}

static void pip_prompt_init(PipPrompt *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}

/* An anchor keeps its prompt, since GTK may still count the pointer as being over a closed one. */
static PipPrompt *ensure_prompt(GtkWidget *anchor) {
  PipPrompt *self;

  PIP_FOR_EACH_CHILD (child, anchor)
    if (PIP_IS_PROMPT(child))
      return PIP_PROMPT(child);
  self = g_object_new(PIP_TYPE_PROMPT, NULL);
  gtk_widget_set_parent(GTK_WIDGET(self), anchor);
  g_signal_connect_object(anchor, "unmap", G_CALLBACK(gtk_popover_popdown), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(anchor, "destroy", G_CALLBACK(gtk_widget_unparent), self,
                          G_CONNECT_SWAPPED);
  return self;
}

void pip_prompt_ask(GtkWidget *anchor, const PipQuestion *question) {
  PipPrompt *self = ensure_prompt(anchor);

  g_set_weak_pointer(&self->asker, gtk_root_get_focus(gtk_widget_get_root(anchor)));
  self->accept = question->accept;
  self->data = question->data;
  gtk_label_set_text(self->title, PIP_SHOWN_NAME(question->title));
  pip_set_accessible_name(GTK_WIDGET(self->entry), question->title);
  gtk_editable_set_text(GTK_EDITABLE(self->entry), question->text);
  gtk_entry_set_placeholder_text(self->entry, PIP_SHOWN_NAME(question->placeholder));
  pip_label_show(self->hint, question->hint);
  pip_label_show(self->option_label, question->option);
  pip_set_accessible_name(GTK_WIDGET(self->option), gtk_label_get_text(self->option_label));
  gtk_widget_set_visible(GTK_WIDGET(self->option), question->option != NULL);
  gtk_check_button_set_active(self->option, TRUE);
  gtk_button_set_label(self->button, question->verb);

  show_error(self, NULL);
  pip_popover_open(GTK_POPOVER(self));
  gtk_widget_grab_focus(GTK_WIDGET(self->entry));
  gtk_editable_select_region(GTK_EDITABLE(self->entry), 0, -1);
}

static gboolean rename_cb(gpointer part, const char *text, gboolean option, GError **error) {
  g_autofree char *name = g_strstrip(g_strdup(text));

  g_object_set(part, "name", name, NULL);
  return TRUE;
}

void pip_prompt_rename(GtkWidget *anchor, const char *title, gpointer part) {
  g_autofree char *name = NULL;

  g_object_get(part, "display-name", &name, NULL);
  pip_prompt_ask(anchor, &(PipQuestion){.title = title,
                                        .text = name,
                                        .hint = _("Leave it empty for an automatic name."),
                                        .verb = _("Rename"),
                                        .accept = rename_cb,
                                        .data = part});
}
