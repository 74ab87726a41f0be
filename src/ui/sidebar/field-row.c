#include "ui/sidebar/field-row.h"

#include <glib/gi18n.h>

#include "evaluate/pasted.h"
#include "mechanics/compute.h"
#include "mechanics/under.h"
#include "study/edit.h"
#include "ui/editors/formula-entry.h"
#include "ui/sidebar/number-field.h"
#include "ui/widgets/chooser.h"
#include "ui/widgets/form-row.h"
#include "ui/widgets/shown-text.h"
#include "ui/widgets/util.h"

struct _PipFieldRow {
  GtkBox parent_instance;
  PipFieldPlace place;
  GtkWidget *control;
  GtkLabel *note;
  GtkWidget *offer; /* makes a knob of an unknown name */
  char *unknown_name;
  GtkBox *spellings; /* buttons with what a number field’s remark offers */
  char *spelled;     /* their texts, a line each */
};

G_DEFINE_FINAL_TYPE(PipFieldRow, pip_field_row, GTK_TYPE_BOX)

static void set_text(PipFieldRow *self, const char *text) {
  if (pip_field_place_exists(&self->place))
    pip_study_set_field(pip_field_place_get_study(&self->place),
                        pip_field_place_get_chart(&self->place), self->place.roll, self->place.slot,
                        text);
}

static void chosen_cb(PipFieldRow *self, guint choice) {
  if (pip_field_place_exists(&self->place))
    pip_study_set_field_choice(pip_field_place_get_study(&self->place),
                               pip_field_place_get_chart(&self->place), self->place.roll,
                               self->place.slot, (int)choice);
}

static void switched_cb(PipFieldRow *self) {
  chosen_cb(self, gtk_switch_get_active(GTK_SWITCH(self->control)));
}

static void typed_cb(PipFieldRow *self) {
  set_text(self, gtk_editable_get_text(GTK_EDITABLE(self->control)));
}

static void formula_typed_cb(PipFieldRow *self) {
  set_text(self, pip_formula_entry_get_text(PIP_FORMULA_ENTRY(self->control)));
}

static void add_knob_cb(PipFieldRow *self, const char *name) {
  pip_workspace_check_added(
      self->place.workspace,
      pip_study_accept_knob_offer(pip_field_place_get_study(&self->place), self->place.roll, name));
}

static void offer_clicked_cb(PipFieldRow *self) {
  add_knob_cb(self, self->unknown_name);
}

static void make_program_cb(PipFieldRow *self, const char *mechanic, const char *program) {
  pip_study_convert_to_program(pip_field_place_get_study(&self->place), self->place.roll,
                               pip_mechanic_find(mechanic), program);
}

static void pip_field_row_finalize(GObject *object) {
  g_free(PIP_FIELD_ROW(object)->unknown_name);
  g_free(PIP_FIELD_ROW(object)->spelled);
  G_OBJECT_CLASS(pip_field_row_parent_class)->finalize(object);
}

static void pip_field_row_class_init(PipFieldRowClass *klass) {
  G_OBJECT_CLASS(klass)->finalize = pip_field_row_finalize;
}

static void pip_field_row_init(PipFieldRow *self) {
  self->note = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0F, "wrap", TRUE, "wrap-mode",
                            PANGO_WRAP_WORD_CHAR, "visible", FALSE, NULL);
  gtk_widget_add_css_class(GTK_WIDGET(self->note), "caption");
  gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->note));
  self->spellings = g_object_new(GTK_TYPE_BOX, "spacing", 6, "visible", FALSE, NULL);
  gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->spellings));
}

/* Returns the line that holds the control. */
static GtkWidget *build_control(PipFieldRow *self) {
  const PipField *field = self->place.slot.field;
  GtkWidget *line;

  switch (field->type) {
  case PIP_FIELD_NUMBER:
    self->control = pip_number_field_new(&self->place);
    return self->control;
  case PIP_FIELD_FORMULA:
    self->control = pip_formula_entry_new();
    g_signal_connect_swapped(self->control, "notify::text", G_CALLBACK(formula_typed_cb), self);
    g_signal_connect_swapped(self->control, "add-knob", G_CALLBACK(add_knob_cb), self);
    g_signal_connect_swapped(self->control, "make-program", G_CALLBACK(make_program_cb), self);
    return self->control;
  case PIP_FIELD_SWITCH:
    self->control = gtk_switch_new();
    g_signal_connect_swapped(self->control, "notify::active", G_CALLBACK(switched_cb), self);
    break;
  case PIP_FIELD_CHOICE:
    self->control = pip_chooser_new();
    g_signal_connect_swapped(self->control, "chosen", G_CALLBACK(chosen_cb), self);
    break;
  case PIP_FIELD_FACES:
  case PIP_FIELD_NAME:
    self->control = g_object_new(GTK_TYPE_ENTRY, "width-chars", 8, "max-width-chars", 15,
                                 "enable-undo", FALSE, NULL);
    if (field->type == PIP_FIELD_FACES)
      gtk_entry_set_placeholder_text(GTK_ENTRY(self->control), "0, 0, 1, 1, 2");
    g_signal_connect_swapped(self->control, "changed", G_CALLBACK(typed_cb), self);
  }
  line = pip_form_row_new(pip_field_get_label(field), self->control);
  pip_form_row_set_hint(PIP_FORM_ROW(line), field->hint);
  gtk_widget_add_css_class(line, "without-menu");
  return line;
}

GtkWidget *pip_field_row_new(const PipFieldPlace *place) {
  PipFieldRow *self =
      g_object_new(PIP_TYPE_FIELD_ROW, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 2, NULL);

  self->place = *place;
  gtk_box_prepend(GTK_BOX(self), build_control(self));
  return GTK_WIDGET(self);
}

PipSlot pip_field_row_get_slot(PipFieldRow *self) {
  return self->place.slot;
}

static void refresh_choices(PipFieldRow *self, const PipSettings *settings) {
  PipSlot slot = self->place.slot;
  const PipChoice *choices = pip_settings_word_field(settings, slot)->choices;

  for (int i = 0; choices[i].key != NULL; i++)
    pip_chooser_add(PIP_CHOOSER(self->control), _(choices[i].label), NULL);
  pip_chooser_commit(PIP_CHOOSER(self->control), pip_settings_get_choice(settings, slot));
}

static void refresh_words(PipFieldRow *self, const PipField *words) {
  GtkWidget *line = gtk_widget_get_first_child(GTK_WIDGET(self));
  PipFormRow *row = PIP_FORM_ROW(PIP_IS_FORM_ROW(line) ? line : gtk_widget_get_first_child(line));

  pip_form_row_set_title(row, pip_field_get_label(words));
  pip_form_row_set_hint(row, words->hint);
}

static void refresh_control(PipFieldRow *self, const PipSettings *settings, gboolean invalid) {
  PipSlot slot = self->place.slot;

  if (slot.field->under != NULL)
    refresh_words(self, pip_settings_word_field(settings, slot));
  if (slot.field->type == PIP_FIELD_NUMBER) {
    pip_number_field_refresh(PIP_NUMBER_FIELD(self->control), invalid);
  } else if (slot.field->type == PIP_FIELD_SWITCH) {
    PIP_UNHEARD (self->control, self)
      gtk_switch_set_active(GTK_SWITCH(self->control), pip_settings_get_choice(settings, slot));
  } else if (slot.field->type == PIP_FIELD_CHOICE) {
    refresh_choices(self, settings);
  } else {
    pip_editable_show(self->control, self, pip_settings_get_text(settings, slot));
    pip_set_style_class(self->control, "error", invalid);
  }
}

/* The entry marks faults itself, at their place in the text. */
static void refresh_formula(PipFieldRow *self, const PipBindings *knobs,
                            const PipProblem *problem) {
  PipFormulaEntry *entry = PIP_FORMULA_ENTRY(self->control);
  PipChartUpdaterState state =
      pip_chart_updater_get_state(pip_workspace_get_updater(self->place.workspace));
  g_autoptr(PipRemark) remark = problem != NULL ? pip_problem_to_remark(problem) : NULL;

  PIP_UNHEARD (entry, self)
    pip_formula_entry_set_text(
        entry, pip_settings_get_text(pip_roll_get_settings(self->place.roll), self->place.slot));
  pip_formula_entry_set_knobs(entry, knobs);
  if (state == PIP_CHART_UPDATER_DONE)
    pip_formula_entry_set_error(entry, remark);
}

static const char *find_unknown_name(PipFieldRow *self, const PipBindings *knobs) {
  const char *const *name = pip_number_get_knobs(pip_field_place_get_number(&self->place));

  while (*name != NULL && pip_bindings_lookup(knobs, *name, NULL))
    name++;
  return *name;
}

static void refresh_offer(PipFieldRow *self, const char *name) {
  g_autofree char *label = NULL;

  if (g_strcmp0(name, self->unknown_name) == 0)
    return;
  g_free(self->unknown_name);
  self->unknown_name = g_strdup(name);
  if (self->offer != NULL)
    gtk_box_remove(GTK_BOX(self), g_steal_pointer(&self->offer));
  if (name == NULL)
    return;
  label = g_strdup_printf(_("Add Knob “%s”"), name);
  self->offer = gtk_button_new_with_label(PIP_SHOWN_NAME(label));
  gtk_label_set_ellipsize(GTK_LABEL(gtk_button_get_child(GTK_BUTTON(self->offer))),
                          PANGO_ELLIPSIZE_END);
  gtk_widget_set_halign(self->offer, GTK_ALIGN_START);
  g_signal_connect_swapped(self->offer, "clicked", G_CALLBACK(offer_clicked_cb), self);
  gtk_box_append(GTK_BOX(self), self->offer);
}

static void spelling_clicked_cb(PipFieldRow *self, GObject *button) {
  g_autofree char *text = g_strdup(g_object_get_data(button, "text"));

  set_text(self, text);
  gtk_widget_child_focus(self->control, GTK_DIR_TAB_FORWARD);
}

static void refresh_spellings(PipFieldRow *self, const PipRemark *remark, const char *text) {
  g_autoptr(GString) spelled = g_string_new(NULL);
  GtkWidget *button;

  for (guint i = 0; remark != NULL && i < remark->fixes->len; i++) {
    g_autofree char *whole = pip_fix_apply(remark->fixes->pdata[i], text);
    if (!pip_offer_is_steps(whole))
      g_string_append_printf(spelled, "%s\n", g_strdelimit(whole, "\r\n", ' '));
  }
  if (g_strcmp0(spelled->str, self->spelled) == 0)
    return;
  g_free(self->spelled);
  self->spelled = g_strdup(spelled->str);
  while ((button = gtk_widget_get_first_child(GTK_WIDGET(self->spellings))) != NULL)
    gtk_box_remove(self->spellings, button);

  g_auto(GStrv) lines = g_strsplit(spelled->str, "\n", -1);
  for (char **line = lines; *line != NULL && **line != '\0'; line++) {
    g_autofree char *label = g_strdup_printf(_("Use “%s”"), *line);
    button = gtk_button_new_with_label(label);
    gtk_label_set_ellipsize(GTK_LABEL(gtk_button_get_child(GTK_BUTTON(button))),
                            PANGO_ELLIPSIZE_END);
    g_object_set_data_full(G_OBJECT(button), "text", g_strdup(*line), g_free);
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(spelling_clicked_cb), self);
    gtk_box_append(self->spellings, button);
  }
  gtk_widget_set_visible(GTK_WIDGET(self->spellings), spelled->len > 0);
}

/* The error of a field that takes dice, or else its first note. */
static PipRemark *find_remark(PipFieldRow *self, const GError *error) {
  if (self->place.slot.field->type != PIP_FIELD_NUMBER ||
      !(self->place.slot.field->flags & PIP_FIELD_ROLLED))
    return NULL;
  if (error != NULL)
    return pip_remark_new_from_error(error);
  const PipFormula *formula = pip_number_get_formula(pip_field_place_get_number(&self->place));
  g_autoptr(GPtrArray) notes = formula != NULL ? pip_formula_list_notes(formula) : NULL;
  return notes != NULL && notes->len > 0 ? pip_remark_copy(notes->pdata[0]) : NULL;
}

gboolean pip_field_row_refresh(PipFieldRow *self, const PipBindings *knobs,
                               const PipProblem *problem) {
  const PipSettings *settings = pip_roll_get_settings(self->place.roll);
  PipSlot slot = self->place.slot;
  const char *reason = pip_settings_why_disabled(settings, slot);
  g_autoptr(GError) error = NULL;
  g_autofree char *fault = NULL;

  if (slot.field->type == PIP_FIELD_FORMULA) {
    refresh_formula(self, knobs, problem);
    return problem != NULL;
  }
  if (reason == NULL && !pip_settings_check_slot(settings, slot, knobs, &error))
    fault = g_strdup(error->message);
  else if (problem != NULL && problem->culprit.field == slot.field &&
           problem->culprit.entry == slot.entry)
    fault = pip_problem_describe(problem);

  refresh_control(self, settings, fault != NULL);
  refresh_offer(self, slot.field->type == PIP_FIELD_NUMBER &&
                              g_error_matches(error, PIP_ERROR, PIP_ERROR_UNKNOWN_NAME)
                          ? find_unknown_name(self, knobs)
                          : NULL);
  gtk_widget_set_sensitive(gtk_widget_get_first_child(GTK_WIDGET(self)), reason == NULL);
  g_autoptr(PipRemark) remark = reason == NULL ? find_remark(self, error) : NULL;
  refresh_spellings(self, remark, remark != NULL ? pip_settings_get_text(settings, slot) : NULL);
  pip_label_show(self->note, fault != NULL ? fault : remark != NULL ? remark->message : reason);
  pip_set_style_class(GTK_WIDGET(self->note), "error", fault != NULL);
  pip_set_style_class(GTK_WIDGET(self->note), "dim-label", fault == NULL && remark == NULL);
  return fault != NULL;
}
