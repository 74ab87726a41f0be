#include "ui/editors/formula-entry.h"

#include <glib/gi18n.h>

#include "anydice/script.h"
#include "evaluate/pasted.h"
#include "steps/steps.h"
#include "ui/dialogs/reference-dialog.h"
#include "ui/editors/remark-list.h"
#include "ui/widgets/shown-text.h"

struct _PipFormulaEntry {
  GtkWidget parent_instance;

  GtkTextView *view;
  GtkTextBuffer *buffer;
  GtkWidget *reference_button;
  GtkLabel *reading;
  PipRemarkList *remarks;

  char *text;
  PipBindings *knobs;
  PipRemark *error;
  int open_edits; /* a replacement is a deletion and an insertion, but counts as one change */
};

G_DEFINE_FINAL_TYPE(PipFormulaEntry, pip_formula_entry, GTK_TYPE_WIDGET)

enum {
  PROP_TEXT = 1
};
enum {
  ACTIVATE,
  ADD_KNOB,
  MAKE_PROGRAM,
  N_SIGNALS
};

static GParamSpec *text_property;
static guint signals[N_SIGNALS];

static void add_remark(PipFormulaEntry *self, const PipRemark *remark, PipSeverity severity) {
  g_autoptr(PipRemark) shown = pip_remark_copy(remark);
  const PipFix *last = remark->fixes->len ? remark->fixes->pdata[remark->fixes->len - 1] : NULL;
  gboolean offers_steps = last != NULL && pip_offer_is_steps(last->spelling);

  g_ptr_array_set_size(shown->fixes, (int)shown->fixes->len - offers_steps);
  pip_remark_list_add(self->remarks, shown, severity);
  if (offers_steps)
    pip_remark_list_add_button(self->remarks, _("Make It a Steps Roll"), "formula.make-program",
                               g_variant_new("(ss)", "steps", last->spelling));
}

/* Returns whether it did. */
static gboolean offer_script(PipFormulaEntry *self) {
  if (!pip_script_recognize(self->text))
    return FALSE;
  pip_remark_list_add_hint(
      self->remarks, _("This looks like an AnyDice program, which Pipsmith can run as a script."));
  pip_remark_list_add_button(self->remarks, _("Make It a Script"), "formula.make-program",
                             g_variant_new("(ss)", "script", self->text));
  return TRUE;
}

static void show_parse_error(PipFormulaEntry *self, const GError *error) {
  g_autoptr(PipRemark) remark = pip_remark_new_from_error(error);

  if (pip_steps_recognize(self->text)) {
    pip_remark_list_add_hint(self->remarks,
                             _("This looks like steps, which need a roll of their own kind."));
    pip_remark_list_add_button(self->remarks, _("Make It a Steps Roll"), "formula.make-program",
                               g_variant_new("(ss)", "steps", self->text));
  } else if (!offer_script(self) || remark->fixes->len > 0) {
    add_remark(self, remark, PIP_SEVERITY_ERROR);
  }
}

/* Returns whether there were any. */
static gboolean offer_unknown_names(PipFormulaEntry *self, const PipFormula *formula) {
  gboolean offered = FALSE;

  for (const char *const *name = pip_formula_get_knobs(formula); *name != NULL; name++) {
    if (pip_bindings_lookup(self->knobs, *name, NULL))
      continue;
    g_autofree char *message = g_strdup_printf(_("“%s” has no value yet."), *name);
    /* Translators: a button; %s is a name in a formula. */
    g_autofree char *label = g_strdup_printf(_("Make “%s” a Knob"), *name);

    pip_remark_list_add_hint(self->remarks, message);
    pip_remark_list_add_button(self->remarks, label, "formula.add-knob",
                               g_variant_new_string(*name));
    offered = TRUE;
  }
  return offered;
}

static void show_formula(PipFormulaEntry *self, const PipFormula *formula) {
  g_autoptr(GPtrArray) notes = pip_formula_list_notes(formula);
  g_autoptr(PipRemark) doubt = pip_formula_doubt_names(formula, self->knobs);
  g_autofree char *reading = pip_formula_describe(formula, NULL);
  /* A program's calls in square brackets pass for labels, and “output” for a knob. */
  gboolean is_script = !pip_bindings_lookup(self->knobs, "output", NULL) && offer_script(self);

  gtk_label_set_text(self->reading, PIP_SHOWN(reading));
  gtk_widget_set_visible(GTK_WIDGET(self->reading), !is_script);
  if (doubt != NULL)
    add_remark(self, doubt, PIP_SEVERITY_WARNING);
  if (!is_script && !offer_unknown_names(self, formula) && self->error != NULL)
    add_remark(self, self->error, PIP_SEVERITY_ERROR);
  for (guint i = 0; i < notes->len; i++)
    add_remark(self, notes->pdata[i], PIP_SEVERITY_WARNING);
}

static void refresh(PipFormulaEntry *self) {
  g_autoptr(GError) error = NULL;
  g_autoptr(PipFormula) formula = pip_formula_read(self->text, &error);

  pip_remark_list_clear(self->remarks);
  if (formula != NULL)
    show_formula(self, formula);
  else if (*self->text == '\0')
    pip_remark_list_add_hint(self->remarks, _("Type a formula, such as 2d6 + 3."));
  else
    show_parse_error(self, error);

  if (formula == NULL)
    gtk_widget_set_visible(GTK_WIDGET(self->reading), FALSE);
  gtk_accessible_update_state(GTK_ACCESSIBLE(self->view), GTK_ACCESSIBLE_STATE_INVALID,
                              formula == NULL || self->error != NULL ? GTK_ACCESSIBLE_INVALID_TRUE
                                                                     : GTK_ACCESSIBLE_INVALID_FALSE,
                              -1);
}

static void changed_cb(PipFormulaEntry *self) {
  g_autofree char *text = NULL;

  if (self->open_edits > 0)
    return;
  g_object_get(self->buffer, "text", &text, NULL);
  gboolean differs = !g_str_equal(text, self->text);
  if (differs) {
    g_free(self->text);
    self->text = g_steal_pointer(&text);
    g_clear_pointer(&self->error, pip_remark_free);
  }
  refresh(self);
  if (differs)
    g_object_notify_by_pspec(G_OBJECT(self), text_property);
}

static void begin_edit_cb(PipFormulaEntry *self) {
  self->open_edits++;
}

static void end_edit_cb(PipFormulaEntry *self) {
  self->open_edits--;
  changed_cb(self);
}

/* People press Enter to confirm a field, which should not break the line. */
static gboolean key_pressed_cb(GtkEventControllerKey *controller, guint key, guint code,
                               GdkModifierType modifiers, PipFormulaEntry *self) {
  if ((key != GDK_KEY_Return && key != GDK_KEY_KP_Enter) || (modifiers & GDK_SHIFT_MASK))
    return FALSE;
  GdkEvent *event = gtk_event_controller_get_current_event(GTK_EVENT_CONTROLLER(controller));
  /* An input method may be waiting for this key to finish a word. */
  if (event == NULL || !gtk_text_view_im_context_filter_keypress(self->view, event))
    g_signal_emit(self, signals[ACTIVATE], 0);
  return TRUE;
}

static gboolean is_operand_edge(gunichar c, const char *brackets) {
  return g_unichar_isalnum(c) || (c != 0 && g_utf8_strchr(brackets, -1, c) != NULL);
}

/* Next to an operand the example is added to it, since "2d6" and "4d6" must not become "2d64d6". */
static void insert_example_cb(PipFormulaEntry *self, const char *example) {
  GtkTextIter cursor;

  gtk_text_buffer_begin_user_action(self->buffer);
  gtk_text_buffer_delete_selection(self->buffer, TRUE, TRUE);
  gtk_text_buffer_get_iter_at_mark(self->buffer, &cursor, gtk_text_buffer_get_insert(self->buffer));

  GtkTextIter before = cursor;
  gunichar previous = 0;
  while (gtk_text_iter_backward_char(&before) &&
         g_unichar_isspace(previous = gtk_text_iter_get_char(&before)))
    continue;
  gboolean joins_left = is_operand_edge(previous, ")]}%!");
  gboolean joins_right = is_operand_edge(gtk_text_iter_get_char(&cursor), "({");
  gboolean alone = gtk_text_buffer_get_char_count(self->buffer) == 0;
  gboolean bracketed = !alone && strchr(example, ' ') != NULL;
  g_autofree char *text = g_strconcat(joins_left ? " + " : "", bracketed ? "(" : "", example,
                                      bracketed ? ")" : "", joins_right ? " + " : "", NULL);

  gtk_text_buffer_insert(self->buffer, &cursor, text, -1);
  gtk_text_buffer_end_user_action(self->buffer);
  gtk_widget_grab_focus(GTK_WIDGET(self->view));
}

static void reference_action(GtkWidget *widget, const char *name, GVariant *target) {
  GtkWindow *dialog =
      pip_reference_dialog_new(GTK_WINDOW(gtk_widget_get_root(widget)), PIP_REFERENCE_FORMULAS,
                               _("Pick an example to insert it"));

  g_signal_connect_object(dialog, "chosen", G_CALLBACK(insert_example_cb), widget,
                          G_CONNECT_SWAPPED);
  gtk_window_present(dialog);
}

static void add_knob_action(GtkWidget *widget, const char *name, GVariant *target) {
  g_autofree char *knob = g_variant_dup_string(target, NULL);

  gtk_widget_grab_focus(widget);
  g_signal_emit(widget, signals[ADD_KNOB], 0, knob);
}

static void make_program_action(GtkWidget *widget, const char *name, GVariant *target) {
  g_autofree char *mechanic = NULL;
  g_autofree char *program = NULL;

  g_variant_get(target, "(ss)", &mechanic, &program);
  g_signal_emit(widget, signals[MAKE_PROGRAM], 0, mechanic, program);
}

static gboolean pip_formula_entry_grab_focus(GtkWidget *widget) {
  return gtk_widget_grab_focus(GTK_WIDGET(PIP_FORMULA_ENTRY(widget)->view));
}

static void pip_formula_entry_get_property(GObject *object, guint id, GValue *value,
                                           GParamSpec *spec) {
  g_value_set_string(value, PIP_FORMULA_ENTRY(object)->text);
}

static void pip_formula_entry_set_property(GObject *object, guint id, const GValue *value,
                                           GParamSpec *spec) {
  pip_formula_entry_set_text(PIP_FORMULA_ENTRY(object), g_value_get_string(value));
}

static void pip_formula_entry_dispose(GObject *object) {
  gtk_widget_dispose_template(GTK_WIDGET(object), PIP_TYPE_FORMULA_ENTRY);
  G_OBJECT_CLASS(pip_formula_entry_parent_class)->dispose(object);
}

static void pip_formula_entry_finalize(GObject *object) {
  PipFormulaEntry *self = PIP_FORMULA_ENTRY(object);

  g_free(self->text);
  g_clear_pointer(&self->knobs, pip_bindings_free);
  g_clear_pointer(&self->error, pip_remark_free);
  G_OBJECT_CLASS(pip_formula_entry_parent_class)->finalize(object);
}

static void pip_formula_entry_class_init(PipFormulaEntryClass *klass) {
  GObjectClass *object_class = G_OBJECT_CLASS(klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  object_class->get_property = pip_formula_entry_get_property;
  object_class->set_property = pip_formula_entry_set_property;
  object_class->dispose = pip_formula_entry_dispose;
  object_class->finalize = pip_formula_entry_finalize;
  widget_class->grab_focus = pip_formula_entry_grab_focus;

  text_property = g_param_spec_string(
      "text", NULL, NULL, "", G_PARAM_READWRITE | G_PARAM_EXPLICIT_NOTIFY | G_PARAM_STATIC_STRINGS);
  g_object_class_install_property(object_class, PROP_TEXT, text_property);
  signals[ACTIVATE] = g_signal_new("activate", G_TYPE_FROM_CLASS(klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                   NULL, NULL, G_TYPE_NONE, 0);
  signals[ADD_KNOB] = g_signal_new("add-knob", G_TYPE_FROM_CLASS(klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                   NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
  signals[MAKE_PROGRAM] =
      g_signal_new("make-program", G_TYPE_FROM_CLASS(klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                   G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_STRING);

  g_type_ensure(PIP_TYPE_REMARK_LIST);
  gtk_widget_class_set_template_from_resource(
      widget_class, "/io/github/pipsmith/Pipsmith/editors/formula-entry.ui");
  gtk_widget_class_bind_template_child(widget_class, PipFormulaEntry, view);
  gtk_widget_class_bind_template_child(widget_class, PipFormulaEntry, buffer);
  gtk_widget_class_bind_template_child(widget_class, PipFormulaEntry, reference_button);
  gtk_widget_class_bind_template_child(widget_class, PipFormulaEntry, reading);
  gtk_widget_class_bind_template_child(widget_class, PipFormulaEntry, remarks);
  gtk_widget_class_bind_template_child_full(widget_class, "field", FALSE, 0);
  gtk_widget_class_bind_template_callback(widget_class, changed_cb);
  gtk_widget_class_bind_template_callback(widget_class, begin_edit_cb);
  gtk_widget_class_bind_template_callback(widget_class, end_edit_cb);
  gtk_widget_class_bind_template_callback(widget_class, key_pressed_cb);
  gtk_widget_class_set_css_name(widget_class, "formulaentry");
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_install_action(widget_class, "formula.reference", NULL, reference_action);
  gtk_widget_class_install_action(widget_class, "formula.add-knob", "s", add_knob_action);
  gtk_widget_class_install_action(widget_class, "formula.make-program", "(ss)",
                                  make_program_action);
}

static void pip_formula_entry_init(PipFormulaEntry *self) {
  self->text = g_strdup("");
  gtk_widget_init_template(GTK_WIDGET(self));
  gtk_widget_set_direction(GTK_WIDGET(self->view), GTK_TEXT_DIR_LTR);
  pip_text_view_limit_wrapping(GTK_TEXT_VIEW(self->view));
  pip_remark_list_attach(self->remarks, self->view, FALSE);
  refresh(self);
}

GtkWidget *pip_formula_entry_new(void) {
  return g_object_new(PIP_TYPE_FORMULA_ENTRY, NULL);
}

void pip_formula_entry_hide_reference(PipFormulaEntry *self) {
  gtk_widget_set_visible(self->reference_button, FALSE);
}

const char *pip_formula_entry_get_text(PipFormulaEntry *self) {
  return self->text;
}

void pip_formula_entry_set_text(PipFormulaEntry *self, const char *text) {
  if (text == NULL)
    text = "";
  if (g_str_equal(text, self->text))
    return;
  begin_edit_cb(self);
  gtk_text_buffer_set_text(self->buffer, text, -1);
  end_edit_cb(self);
}

void pip_formula_entry_set_knobs(PipFormulaEntry *self, const PipBindings *knobs) {
  g_clear_pointer(&self->knobs, pip_bindings_free);
  self->knobs = knobs != NULL ? pip_bindings_copy(knobs) : NULL;
  refresh(self);
}

void pip_formula_entry_set_error(PipFormulaEntry *self, const PipRemark *error) {
  if (error == NULL && self->error == NULL)
    return;
  g_clear_pointer(&self->error, pip_remark_free);
  self->error = error != NULL ? pip_remark_copy(error) : NULL;
  refresh(self);
}
