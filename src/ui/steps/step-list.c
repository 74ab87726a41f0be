#include "ui/steps/step-list.h"

#include <glib/gi18n.h>

#include "study/edit-steps.h"
#include "ui/editors/languages.h"
#include "ui/steps/blank-popover.h"
#include "ui/steps/step-row.h"
#include "ui/steps/token-widget.h"
#include "ui/widgets/shown-text.h"
#include "ui/widgets/util.h"

struct _PipStepList {
  GtkBox parent_instance;
  PipWorkspace *workspace;
  PipRoll *roll;
  PipStepWatch *watch;

  PipOutline *outline;
  GPtrArray *sentences;
  PipProofs *proofs;
  PipRemark *error;

  GtkLabel *hint;
  GtkExpander *inputs;
  GtkBox *row_box;
  GPtrArray *rows; /* one for each sentence */
  PipBlankPopover *popover;
};

G_DEFINE_FINAL_TYPE(PipStepList, pip_step_list, GTK_TYPE_BOX)

static PipStudy *get_study(PipStepList *self) {
  return pip_workspace_get_study(self->workspace);
}

static const PipSentence *get_sentence(PipStepList *self, guint index) {
  return self->sentences->pdata[index];
}

/* The row of the line at an offset. A blank line or an “end” has none, so the next will do. */
static guint find_row(PipStepList *self, int offset) {
  int line = offset < self->outline->length ? pip_outline_find_line(self->outline, offset)
                                            : (int)self->outline->lines->len;
  guint index = 0;

  while (index + 1 < self->rows->len &&
         (get_sentence(self, index)->line < line ||
          (get_sentence(self, index)->kind == PIP_SENTENCE_GAP &&
           get_sentence(self, index + 1)->line == line &&
           get_sentence(self, index + 1)->kind == PIP_SENTENCE_BRANCH)))
    index++;
  return index;
}

static void show_remarks(PipStepList *self) {
  const PipRemark *error = self->proofs->error != NULL ? self->proofs->error : self->error;
  gboolean shows_inputs = gtk_expander_get_expanded(self->inputs);
  g_autofree const PipRemark **remarks = g_new0(const PipRemark *, self->rows->len);

  for (guint i = self->proofs->notes->len; i-- > 0;) {
    const PipRemark *note = self->proofs->notes->pdata[i];

    remarks[find_row(self, note->place.start)] = note;
  }
  if (error != NULL && self->rows->len > 1)
    remarks[find_row(self, error->place.start >= 0
                               ? MIN(error->place.start, self->outline->length - 1)
                               : G_MAXINT)] = error;
  for (guint i = 0; i < self->rows->len; i++) {
    pip_step_row_show_remark(self->rows->pdata[i], remarks[i], remarks[i] == error);
    gtk_widget_set_visible(self->rows->pdata[i],
                           shows_inputs || remarks[i] != NULL || !get_sentence(self, i)->is_input);
  }
}

static gboolean reads_alike(const PipSentence *a, const PipSentence *b) {
  g_autofree char *first = pip_sentence_read(a);
  g_autofree char *second = pip_sentence_read(b);

  return a->kind == b->kind && g_str_equal(first, second);
}

/* Rows come and go only where the sentences differ, so the others keep their focus and popovers. */
static void fit_rows(PipStepList *self, const GPtrArray *old, const GPtrArray *new) {
  guint n_alike = 0;
  guint n_common = MIN(self->rows->len, new->len);

  while (n_alike < n_common &&
         reads_alike(old->pdata[old->len - 1 - n_alike], new->pdata[new->len - 1 - n_alike]))
    n_alike++;
  guint at = n_common - n_alike;
  while (self->rows->len > new->len)
    pip_box_remove(self->row_box, g_ptr_array_steal_index(self->rows, at));
  while (self->rows->len < new->len) {
    GtkWidget *row = pip_step_row_new(self, self->watch);

    gtk_box_insert_child_after(self->row_box, row, at > 0 ? self->rows->pdata[at - 1] : NULL);
    g_ptr_array_insert(self->rows, (int)at, row);
  }
}

static void show_sentences(PipStepList *self) {
  guint n_inputs = 0;

  for (guint i = 0; i < self->rows->len; i++) {
    pip_step_row_show(self->rows->pdata[i], get_sentence(self, i));
    n_inputs += get_sentence(self, i)->is_input;
  }
  g_autofree char *title = g_strdup_printf(ngettext("%u input", "%u inputs", n_inputs), n_inputs);

  if (g_strcmp0(gtk_expander_get_label(self->inputs), title) != 0) {
    gtk_expander_set_label(self->inputs, PIP_SHOWN_NAME(title));
    pip_set_accessible_name(GTK_WIDGET(self->inputs), title);
  }
  gtk_widget_set_visible(GTK_WIDGET(self->inputs), n_inputs > 0);
  gtk_widget_set_visible(GTK_WIDGET(self->hint), self->rows->len == 1);
}

gboolean pip_step_list_refresh(PipStepList *self) {
  if (self->outline != NULL && pip_study_has_outline(get_study(self), self->roll, self->outline))
    return TRUE;
  PipOutline *outline = pip_study_outline_steps(get_study(self), self->roll);
  if (outline == NULL) {
    pip_blank_popover_dismiss(self->popover);
    return FALSE;
  }
  g_autoptr(PipOutline) old_outline = g_steal_pointer(&self->outline);
  g_autoptr(GPtrArray) old_sentences = g_steal_pointer(&self->sentences);

  self->outline = outline;
  self->sentences = pip_outline_say(outline);
  g_clear_pointer(&self->error, pip_remark_free);
  g_clear_pointer(&self->proofs, pip_proofs_free);
  self->proofs = pip_language_proofread(
      self->roll != NULL ? &pip_language_steps : &pip_language_shared,
      pip_study_get_steps(get_study(self), self->roll), outline->around.shared);
  fit_rows(self, old_sentences, self->sentences);
  show_sentences(self);
  show_remarks(self);
  pip_blank_popover_follow(self->popover);
  return TRUE;
}

void pip_step_list_show_error(PipStepList *self, const PipRemark *error) {
  if (error == NULL && self->error == NULL)
    return;
  g_clear_pointer(&self->error, pip_remark_free);
  self->error = error != NULL ? pip_remark_copy(error) : NULL;
  show_remarks(self);
}

const PipOutline *pip_step_list_get_outline(PipStepList *self) {
  return self->outline;
}

static void go_to(PipStepList *self, const PipRevised *revised) {
  guint index = find_row(self, revised->focus);

  if (get_sentence(self, index)->is_input && revised->opens)
    gtk_expander_set_expanded(self->inputs, TRUE);
  while (!gtk_widget_get_visible(self->rows->pdata[index]))
    index++;
  pip_step_row_go_to(self->rows->pdata[index], revised->focus, revised->opens);
}

/* A revision is of the text as it was shown, which an edit from elsewhere may have overtaken. */
static void apply(PipStepList *self, const PipRevision *revision, gboolean moves_focus) {
  if (revision == NULL || !pip_study_has_outline(get_study(self), self->roll, revision->outline))
    return;
  g_auto(PipRevised) revised = pip_study_revise_steps(
      get_study(self), pip_workspace_get_chart(self->workspace), self->roll, revision);

  if (pip_step_list_refresh(self) && moves_focus && revised.focus >= 0)
    go_to(self, &revised);
}

void pip_step_list_revise(PipStepList *self, const PipRevision *revision) {
  pip_history_end_step(pip_workspace_get_history(self->workspace));
  apply(self, revision, TRUE);
  pip_history_end_step(pip_workspace_get_history(self->workspace));
}

static void revised_cb(gpointer self, const PipRevision *revision, gboolean is_final) {
  if (is_final)
    pip_step_list_revise(self, revision);
  else
    apply(self, revision, FALSE);
}

void pip_step_list_open_blank(PipStepList *self, GtkWidget *anchor, const char *typed) {
  pip_blank_popover_open(self->popover, anchor, typed);
}

static void faces_edited_cb(PipStepList *self, GParamSpec *spec, GtkWidget *button) {
  const PipToken *token = pip_token_widget_get_token(button);
  g_autofree char *text = NULL;

  g_object_get(button, "text", &text, NULL);
  if (g_str_equal(text, token->text))
    return;
  g_autoptr(GError) error = NULL;
  g_autoptr(PipRevision) revision = pip_token_type(token, text, &error);

  if (revision == NULL)
    pip_workspace_tell(self->workspace, error->message);
  apply(self, revision, FALSE);
}

static char *make_input_cb(PipStepList *self, const char *label, gint64 value) {
  char *name = pip_study_add_steps_input(get_study(self), self->roll, label, value);

  pip_step_list_refresh(self);
  return name;
}

static void symbol_renamed_cb(PipStepList *self, const char *name, const char *new_name) {
  pip_study_rename_symbol(get_study(self), self->roll, name, new_name);
  pip_step_list_refresh(self);
}

void pip_step_list_listen_to_faces(PipStepList *self, GtkWidget *button) {
  g_signal_connect_object(button, "notify::text", G_CALLBACK(faces_edited_cb), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(button, "make-input", G_CALLBACK(make_input_cb), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(button, "symbol-renamed", G_CALLBACK(symbol_renamed_cb), self,
                          G_CONNECT_SWAPPED);
}

static void pip_step_list_dispose(GObject *object) {
  PipStepList *self = PIP_STEP_LIST(object);

  if (self->popover != NULL)
    pip_blank_popover_dismiss(self->popover);
  self->popover = NULL;
  g_clear_object(&self->watch);
  G_OBJECT_CLASS(pip_step_list_parent_class)->dispose(object);
}

static void pip_step_list_finalize(GObject *object) {
  PipStepList *self = PIP_STEP_LIST(object);

  g_ptr_array_unref(self->rows);
  g_clear_pointer(&self->sentences, g_ptr_array_unref);
  g_clear_pointer(&self->outline, pip_outline_free);
  g_clear_pointer(&self->proofs, pip_proofs_free);
  g_clear_pointer(&self->error, pip_remark_free);
  G_OBJECT_CLASS(pip_step_list_parent_class)->finalize(object);
}

static void pip_step_list_class_init(PipStepListClass *klass) {
  G_OBJECT_CLASS(klass)->dispose = pip_step_list_dispose;
  G_OBJECT_CLASS(klass)->finalize = pip_step_list_finalize;
}

static void pip_step_list_init(PipStepList *self) {
  g_object_set(self, "orientation", GTK_ORIENTATION_VERTICAL, NULL);
  gtk_widget_add_css_class(GTK_WIDGET(self), "step-list");
  self->rows = g_ptr_array_new();
  self->hint = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0F, "wrap", TRUE, "width-chars", 20,
                            "css-classes", (const char *[]){"caption", "dim-label", NULL}, NULL);
  self->inputs =
      g_object_new(GTK_TYPE_EXPANDER, "css-classes", (const char *[]){"fold", "inputs-fold", NULL},
                   "tooltip-text", _("Rename, limit, reorder or remove the inputs"), NULL);
  self->row_box = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL,
                               "accessible-role", GTK_ACCESSIBLE_ROLE_LIST, NULL);
  self->popover = PIP_BLANK_POPOVER(pip_blank_popover_new(revised_cb, self));
  g_signal_connect_swapped(self->inputs, "notify::expanded", G_CALLBACK(show_remarks), self);
  gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->hint));
  gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->inputs));
  gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->row_box));
  gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->popover));
}

GtkWidget *pip_step_list_new(PipWorkspace *workspace, PipRoll *roll, PipStepWatch *watch) {
  PipStepList *self = g_object_new(PIP_TYPE_STEP_LIST, NULL);

  self->workspace = workspace;
  self->roll = roll;
  g_set_object(&self->watch, watch);
  gtk_label_set_text(
      self->hint,
      roll != NULL
          ? _("List what happens, as a rulebook would. Start with dice, cards or a number.")
          : _("The steps of every roll can use these."));
  pip_set_accessible_name(GTK_WIDGET(self->row_box),
                          roll != NULL ? _("Steps") : _("Shared Dice and Decks"));
  if (watch != NULL)
    gtk_box_prepend(GTK_BOX(self), pip_step_watch_make_summary(watch));
  return GTK_WIDGET(self);
}
