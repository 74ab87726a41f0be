#include "ui/editors/program-editor.h"

#include <glib/gi18n.h>
#include <gtksourceview/gtksource.h>

#include "ui/dialogs/reference-dialog.h"
#include "ui/editors/colouring.h"
#include "ui/editors/program-window.h"
#include "ui/editors/remark-list.h"
#include "ui/widgets/shown-text.h"
#include "ui/widgets/util.h"
#include "ui/widgets/wrap-box.h"

/* More would push the program itself out of sight. The rest follow as these are dealt with. */
#define MAX_WARNINGS 3
#define MAX_OFFERS 12

struct _PipProgramEditor {
  GtkWidget parent_instance;

  GtkScrolledWindow *scroller;
  GtkTextView *view;
  GtkTextBuffer *buffer;
  GtkWidget *enlarge_button;
  GtkWidget *reference_button;
  PipRemarkList *remarks;

  const PipLanguage *language;
  char *text;
  char *shared;
  PipProofs *proofs;
  PipBindings *knobs;
  PipRemark *error;
  GPtrArray *warnings;
  int open_edits;          /* a replacement is a deletion and an insertion, but one change */
  PipProgramEditor *large; /* the same program in a window of its own; weak */
};

G_DEFINE_FINAL_TYPE(PipProgramEditor, pip_program_editor, GTK_TYPE_WIDGET)

enum {
  PROP_TEXT = 1
};

static GParamSpec *text_property;
static guint add_knob_signal;

static void offer_names(PipProgramEditor *self) {
  const GPtrArray *names = self->proofs->names;
  int n_offers = 0;

  for (guint i = 0; i < names->len && n_offers < MAX_OFFERS; i++) {
    if (pip_bindings_lookup(self->knobs, names->pdata[i], NULL))
      continue;
    if (n_offers++ == 0)
      pip_remark_list_add_hint(self->remarks, _(self->language->offer_hint));
    pip_remark_list_add_button(self->remarks, names->pdata[i], "program.add-knob",
                               g_variant_new_string(names->pdata[i]));
  }
}

static void add_warnings(PipProgramEditor *self, const GPtrArray *warnings) {
  for (guint i = 0; i < MIN(warnings->len, MAX_WARNINGS); i++)
    pip_remark_list_add(self->remarks, warnings->pdata[i], PIP_SEVERITY_WARNING);
}

static void refresh(PipProgramEditor *self) {
  const PipRemark *error = self->proofs->error != NULL ? self->proofs->error : self->error;

  pip_remark_list_clear(self->remarks);
  if (error != NULL)
    pip_remark_list_add(self->remarks, error, PIP_SEVERITY_ERROR);
  add_warnings(self, self->warnings->len > 0 ? self->warnings : self->proofs->notes);
  offer_names(self);
  gtk_accessible_update_state(
      GTK_ACCESSIBLE(self->view), GTK_ACCESSIBLE_STATE_INVALID,
      error != NULL ? GTK_ACCESSIBLE_INVALID_TRUE : GTK_ACCESSIBLE_INVALID_FALSE, -1);
}

static void forget_run(PipProgramEditor *self) {
  g_clear_pointer(&self->error, pip_remark_free);
  g_ptr_array_set_size(self->warnings, 0);
}

static void proofread(PipProgramEditor *self) {
  forget_run(self);
  g_clear_pointer(&self->proofs, pip_proofs_free);
  self->proofs = pip_language_proofread(self->language, self->text, self->shared);
}

static void take_text(PipProgramEditor *self, char *text) {
  g_free(self->text);
  self->text = text;
  proofread(self);
}

static void changed_cb(PipProgramEditor *self) {
  g_autofree char *text = NULL;

  if (self->open_edits > 0)
    return;
  g_object_get(self->buffer, "text", &text, NULL);
  gboolean differs = !g_str_equal(text, self->text);
  if (differs)
    take_text(self, g_steal_pointer(&text));
  pip_colouring_update(self->buffer, self->text);
  refresh(self);
  if (differs)
    g_object_notify_by_pspec(G_OBJECT(self), text_property);
}

static void begin_edit_cb(PipProgramEditor *self) {
  self->open_edits++;
}

static void end_edit_cb(PipProgramEditor *self) {
  self->open_edits--;
  changed_cb(self);
}

static void relay_add_knob_cb(PipProgramEditor *self, const char *name) {
  g_signal_emit(self, add_knob_signal, 0, name);
}

static void add_knob_action(GtkWidget *widget, const char *action, GVariant *target) {
  g_autofree char *name = g_variant_dup_string(target, NULL);

  gtk_widget_grab_focus(widget);
  g_signal_emit(widget, add_knob_signal, 0, name);
}

/* Steps get lines of their own, and a formula goes in at the cursor. */
static void insert_example_cb(PipProgramEditor *self, const char *example) {
  gboolean is_steps = strchr(example, '\n') != NULL;
  GtkTextIter cursor;

  gtk_text_buffer_begin_user_action(self->buffer);
  gtk_text_buffer_delete_selection(self->buffer, TRUE, TRUE);
  gtk_text_buffer_get_iter_at_mark(self->buffer, &cursor, gtk_text_buffer_get_insert(self->buffer));
  if (is_steps && !gtk_text_iter_starts_line(&cursor) && !gtk_text_iter_forward_line(&cursor) &&
      !gtk_text_iter_starts_line(&cursor))
    gtk_text_buffer_insert(self->buffer, &cursor, "\n", -1);
  gtk_text_buffer_insert(self->buffer, &cursor, example, -1);
  if (is_steps)
    gtk_text_buffer_insert(self->buffer, &cursor, "\n", -1);
  gtk_text_buffer_place_cursor(self->buffer, &cursor);
  gtk_text_buffer_end_user_action(self->buffer);
  gtk_widget_grab_focus(GTK_WIDGET(self->view));
}

static void reference_action(GtkWidget *widget, const char *action, GVariant *target) {
  GtkWindow *dialog =
      pip_reference_dialog_new(GTK_WINDOW(gtk_widget_get_root(widget)), PIP_REFERENCE_STEPS_FIRST,
                               _("Pick an example to insert it"));

  g_signal_connect_object(dialog, "chosen", G_CALLBACK(insert_example_cb), widget,
                          G_CONNECT_SWAPPED);
  gtk_window_present(dialog);
}

static GtkWindow *get_large_window(PipProgramEditor *self) {
  return self->large != NULL ? GTK_WINDOW(gtk_widget_get_root(GTK_WIDGET(self->large))) : NULL;
}

static void enlarge_action(GtkWidget *widget, const char *action, GVariant *target) {
  PipProgramEditor *self = PIP_PROGRAM_EDITOR(widget);

  if (get_large_window(self) == NULL) {
    PipProgramEditor *large = PIP_PROGRAM_EDITOR(pip_program_editor_new(self->language));

    gtk_widget_set_visible(large->enlarge_button, FALSE);
    gtk_widget_set_vexpand(GTK_WIDGET(large->scroller), TRUE);
    gtk_text_view_set_accepts_tab(large->view, TRUE);
    g_object_bind_property(self, "text", large, "text",
                           G_BINDING_BIDIRECTIONAL | G_BINDING_SYNC_CREATE);
    pip_program_editor_set_context(large, self->knobs, self->shared);
    pip_program_editor_set_remarks(large, self->error, self->warnings);
    g_signal_connect_object(large, "add-knob", G_CALLBACK(relay_add_knob_cb), self,
                            G_CONNECT_SWAPPED);
    g_set_weak_pointer(&self->large, large);
    pip_program_window_new(widget, GTK_WIDGET(large), _(self->language->title));
  }
  gtk_window_present(get_large_window(self));
}

static gboolean pip_program_editor_grab_focus(GtkWidget *widget) {
  return gtk_widget_grab_focus(GTK_WIDGET(PIP_PROGRAM_EDITOR(widget)->view));
}

static void pip_program_editor_unroot(GtkWidget *widget) {
  PipProgramEditor *self = PIP_PROGRAM_EDITOR(widget);
  GtkWindow *window = get_large_window(self);

  g_clear_weak_pointer(&self->large);
  if (window != NULL)
    gtk_window_destroy(window);
  GTK_WIDGET_CLASS(pip_program_editor_parent_class)->unroot(widget);
}

static void pip_program_editor_get_property(GObject *object, guint id, GValue *value,
                                            GParamSpec *spec) {
  g_value_set_string(value, PIP_PROGRAM_EDITOR(object)->text);
}

static void pip_program_editor_set_property(GObject *object, guint id, const GValue *value,
                                            GParamSpec *spec) {
  pip_program_editor_set_text(PIP_PROGRAM_EDITOR(object), g_value_get_string(value));
}

static void pip_program_editor_dispose(GObject *object) {
  gtk_widget_dispose_template(GTK_WIDGET(object), PIP_TYPE_PROGRAM_EDITOR);
  G_OBJECT_CLASS(pip_program_editor_parent_class)->dispose(object);
}

static void pip_program_editor_finalize(GObject *object) {
  PipProgramEditor *self = PIP_PROGRAM_EDITOR(object);

  g_free(self->text);
  g_free(self->shared);
  pip_proofs_free(self->proofs);
  g_clear_pointer(&self->knobs, pip_bindings_free);
  g_clear_pointer(&self->error, pip_remark_free);
  g_ptr_array_unref(self->warnings);
  G_OBJECT_CLASS(pip_program_editor_parent_class)->finalize(object);
}

static void pip_program_editor_class_init(PipProgramEditorClass *klass) {
  GObjectClass *object_class = G_OBJECT_CLASS(klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  object_class->get_property = pip_program_editor_get_property;
  object_class->set_property = pip_program_editor_set_property;
  object_class->dispose = pip_program_editor_dispose;
  object_class->finalize = pip_program_editor_finalize;
  widget_class->grab_focus = pip_program_editor_grab_focus;
  widget_class->unroot = pip_program_editor_unroot;

  text_property = g_param_spec_string(
      "text", NULL, NULL, "", G_PARAM_READWRITE | G_PARAM_EXPLICIT_NOTIFY | G_PARAM_STATIC_STRINGS);
  g_object_class_install_property(object_class, PROP_TEXT, text_property);
  add_knob_signal = g_signal_new("add-knob", G_TYPE_FROM_CLASS(klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);

  /* Not at start-up, since most studies have no program. */
  gtk_source_init();
  g_type_ensure(GTK_SOURCE_TYPE_VIEW);
  g_type_ensure(GTK_SOURCE_TYPE_BUFFER);
  g_type_ensure(PIP_TYPE_REMARK_LIST);
  g_type_ensure(PIP_TYPE_WRAP_BOX);
  gtk_widget_class_set_template_from_resource(
      widget_class, "/io/github/pipsmith/Pipsmith/editors/program-editor.ui");
  gtk_widget_class_bind_template_child(widget_class, PipProgramEditor, scroller);
  gtk_widget_class_bind_template_child(widget_class, PipProgramEditor, view);
  gtk_widget_class_bind_template_child(widget_class, PipProgramEditor, buffer);
  gtk_widget_class_bind_template_child(widget_class, PipProgramEditor, enlarge_button);
  gtk_widget_class_bind_template_child(widget_class, PipProgramEditor, reference_button);
  gtk_widget_class_bind_template_child(widget_class, PipProgramEditor, remarks);
  gtk_widget_class_bind_template_child_full(widget_class, "frame", FALSE, 0);
  gtk_widget_class_bind_template_child_full(widget_class, "buttons", FALSE, 0);
  gtk_widget_class_bind_template_callback(widget_class, changed_cb);
  gtk_widget_class_bind_template_callback(widget_class, begin_edit_cb);
  gtk_widget_class_bind_template_callback(widget_class, end_edit_cb);
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_install_action(widget_class, "program.add-knob", "s", add_knob_action);
  gtk_widget_class_install_action(widget_class, "program.enlarge", NULL, enlarge_action);
  gtk_widget_class_install_action(widget_class, "program.reference", NULL, reference_action);
  gtk_widget_class_set_css_name(widget_class, "programeditor");
}

static void pip_program_editor_init(PipProgramEditor *self) {
  self->text = g_strdup("");
  self->warnings = g_ptr_array_new_with_free_func((GDestroyNotify)pip_remark_free);
  gtk_widget_init_template(GTK_WIDGET(self));
  gtk_widget_set_direction(GTK_WIDGET(self->view), GTK_TEXT_DIR_LTR);
  pip_text_view_limit_wrapping(GTK_TEXT_VIEW(self->view));
  pip_remark_list_attach(self->remarks, self->view, TRUE);
}

GtkWidget *pip_program_editor_new(const PipLanguage *language) {
  PipProgramEditor *self = g_object_new(PIP_TYPE_PROGRAM_EDITOR, NULL);

  self->language = language;
  pip_colouring_attach(self->buffer, language);
  pip_set_accessible_name(GTK_WIDGET(self->view), _(language->label));
  gtk_widget_set_visible(self->reference_button, language == &pip_language_steps);
  proofread(self);
  refresh(self);
  return GTK_WIDGET(self);
}

const char *pip_program_editor_get_text(PipProgramEditor *self) {
  return self->text;
}

/* Only the part that differs is replaced, so that an undo keeps the place in a long program. */
static void replace_difference(GtkTextBuffer *buffer, const char *before, const char *after) {
  const char *before_end = before + strlen(before);
  const char *after_end = after + strlen(after);
  int offset = 0;
  GtkTextIter start;
  GtkTextIter end;

  for (; *before != '\0' && g_utf8_get_char(before) == g_utf8_get_char(after); offset++) {
    before = g_utf8_next_char(before);
    after = g_utf8_next_char(after);
  }
  while (before_end > before && after_end > after &&
         g_utf8_get_char(g_utf8_prev_char(before_end)) ==
             g_utf8_get_char(g_utf8_prev_char(after_end))) {
    before_end = g_utf8_prev_char(before_end);
    after_end = g_utf8_prev_char(after_end);
  }

  gtk_text_buffer_get_iter_at_offset(buffer, &start, offset);
  gtk_text_buffer_get_iter_at_offset(buffer, &end,
                                     offset + g_utf8_strlen(before, before_end - before));
  gtk_text_buffer_delete(buffer, &start, &end);
  gtk_text_buffer_insert(buffer, &start, after, after_end - after);
  gtk_text_buffer_get_iter_at_offset(buffer, &start, offset);
  gtk_text_buffer_place_cursor(buffer, &start);
}

void pip_program_editor_set_text(PipProgramEditor *self, const char *text) {
  if (text == NULL)
    text = "";
  if (g_str_equal(text, self->text))
    return;
  begin_edit_cb(self);
  replace_difference(self->buffer, self->text, text);
  end_edit_cb(self);
}

void pip_program_editor_set_context(PipProgramEditor *self, const PipBindings *knobs,
                                    const char *shared) {
  if (g_strcmp0(shared, self->shared) != 0) {
    g_free(self->shared);
    self->shared = g_strdup(shared);
    proofread(self);
  }
  g_clear_pointer(&self->knobs, pip_bindings_free);
  self->knobs = knobs != NULL ? pip_bindings_copy(knobs) : NULL;
  refresh(self);
  if (self->large != NULL)
    pip_program_editor_set_context(self->large, knobs, shared);
}

void pip_program_editor_set_remarks(PipProgramEditor *self, const PipRemark *error,
                                    const GPtrArray *warnings) {
  guint n_warnings = warnings != NULL ? warnings->len : 0;

  if (error == NULL && self->error == NULL && n_warnings == 0 && self->warnings->len == 0)
    return;
  forget_run(self);
  self->error = error != NULL ? pip_remark_copy(error) : NULL;
  for (guint i = 0; i < n_warnings; i++)
    g_ptr_array_add(self->warnings, pip_remark_copy(warnings->pdata[i]));
  refresh(self);
  if (self->large != NULL)
    pip_program_editor_set_remarks(self->large, error, warnings);
}
