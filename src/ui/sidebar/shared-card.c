#include "ui/sidebar/shared-card.h"

#include <glib/gi18n.h>

#include "steps/steps.h"
#include "ui/editors/program-editor.h"
#include "ui/widgets/util.h"

#define EXAMPLE "die red: 3 x hit, crit, 2 x blank\ndeck cards: 4 x 1..13"

struct _PipSharedCard {
  GtkBox parent_instance;
  PipWorkspace *workspace;
  GtkExpander *fold;
  GtkBox *body;
  GtkLabel *problem;
  GtkWidget *editor; /* made when the card is first unfolded */
};

G_DEFINE_FINAL_TYPE(PipSharedCard, pip_shared_card, GTK_TYPE_BOX)

static void refresh(PipSharedCard *self) {
  PipStudy *study = pip_workspace_get_study(self->workspace);
  const char *text = pip_study_get_shared(study);
  gboolean unfolded = gtk_expander_get_expanded(self->fold);
  g_autoptr(GError) error = NULL;
  g_autoptr(PipSteps) steps = unfolded ? NULL : pip_steps_parse_shared(text, &error);

  if (unfolded && self->editor == NULL) {
    self->editor = pip_program_editor_new(&pip_language_shared);
    g_object_bind_property(study, "shared", self->editor, "text",
                           G_BINDING_BIDIRECTIONAL | G_BINDING_SYNC_CREATE);
    gtk_box_append(self->body, self->editor);
  }
  pip_label_show(self->problem, error != NULL ? error->message : NULL);
  gtk_widget_set_visible(GTK_WIDGET(self),
                         unfolded || *text != '\0' || pip_workspace_has_steps(self->workspace));
}

static void pip_shared_card_class_init(PipSharedCardClass *klass) {
}

static GtkWidget *make_note(const char *text, const char *style) {
  return g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0F, "wrap", TRUE, "wrap-mode",
                      PANGO_WRAP_WORD_CHAR, "css-classes", (const char *[]){"caption", style, NULL},
                      NULL);
}

static void pip_shared_card_init(PipSharedCard *self) {
  /* Translators: %s is two lines of steps. */
  g_autofree char *hint =
      g_strdup_printf(_("The steps of every roll can use these. For example:\n%s"), EXAMPLE);

  self->body = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 6,
                            "visible", FALSE, NULL);
  self->fold = GTK_EXPANDER(pip_fold_new(_(pip_language_shared.title), GTK_WIDGET(self->body)));
  self->problem = GTK_LABEL(make_note("", "error"));
  gtk_box_append(self->body, make_note(hint, "dim-label"));
  g_object_set(self, "orientation", GTK_ORIENTATION_VERTICAL, "css-classes",
               (const char *[]){"card", "roll-card", "shared-card", NULL}, NULL);
  gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->fold));
  gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->body));
  gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->problem));
  g_signal_connect_swapped(self->fold, "notify::expanded", G_CALLBACK(refresh), self);
}

GtkWidget *pip_shared_card_new(PipWorkspace *workspace) {
  PipSharedCard *self = g_object_new(PIP_TYPE_SHARED_CARD, NULL);

  self->workspace = pip_workspace_attach(workspace, self, G_CALLBACK(refresh));
  refresh(self);
  return GTK_WIDGET(self);
}
