#include "ui/dialogs/search-form.h"

#include <glib/gi18n.h>

#include "mechanics/under.h"
#include "study/chart-query.h"
#include "ui/dialogs/amount-row.h"
#include "ui/dialogs/rows.h"
#include "ui/widgets/shown-text.h"
#include "ui/widgets/util.h"

#define N_SOLUTIONS 20
/* Keeps the spin buttons' doubles exact. */
#define LARGEST_BOUND 1e15

typedef struct {
  GtkCheckButton *varies;
  GtkSpinButton *first; /* both NULL without a range */
  GtkSpinButton *last;
} FreedomControls;

struct _PipSearchForm {
  GtkBox parent_instance;

  AdwComboRow *roll_row;
  AdwComboRow *kind;
  AdwComboRow *result;
  PipAmountRow *output;
  PipAmountRow *chance;
  PipAmountRow *at_least;
  PipAmountRow *average;
  GtkLabel *conditions;
  GtkLabel *summary;
  AdwBin *freedom_bin;

  PipChart *chart;
  PipRoll *roll;
  char output_key[24];
  GArray *offers;   /* of PipFreedomOffer */
  GArray *controls; /* of FreedomControls, one for each offer */
  GArray *freedoms; /* of PipFreedom, as last read */
};

G_DEFINE_FINAL_TYPE(PipSearchForm, pip_search_form, GTK_TYPE_BOX)

static guint changed_signal;

static PipGoalKind get_kind(PipSearchForm *self) {
  return adw_combo_row_get_selected(self->kind) == 0 ? PIP_GOAL_CHANCE : PIP_GOAL_AVERAGE;
}

static const char *get_result(PipSearchForm *self) {
  GtkStringObject *chosen = adw_combo_row_get_selected_item(self->result);

  return chosen != NULL ? gtk_string_object_get_string(chosen) : NULL;
}

/* The conditions are the chart's. Returns whether one of them says what a success is. */
static gboolean show_conditions(PipSearchForm *self, gboolean for_chance) {
  const PipChartSpec *spec = pip_chart_get_spec(self->chart);
  const PipResultQuery query = {
      .given = spec->given, for_chance ? spec->success : NULL, for_chance};
  g_autoptr(PipInquiry) inquiry = pip_inquiry_new(&query, NULL);
  g_autofree char *success = inquiry != NULL ? pip_inquiry_describe_success(inquiry) : NULL;
  g_autofree char *given = inquiry != NULL ? pip_inquiry_describe_given(inquiry) : NULL;
  g_autofree char *words =
      g_strjoin(" · ", success != NULL ? success : given, success != NULL ? given : NULL, NULL);
  /* Translators: %s is one or two conditions. */
  g_autofree char *text = *words ? g_strdup_printf(_("As in the chart: %s"), words) : NULL;
  gboolean any_result = inquiry != NULL && pip_inquiry_is_about_rolls(inquiry);

  pip_label_show(self->conditions, text);
  gtk_widget_set_visible(GTK_WIDGET(self->result), !any_result && get_result(self) != NULL);
  gtk_widget_set_visible(GTK_WIDGET(self->output),
                         !any_result && get_result(self) == NULL &&
                             pip_roll_get_kind(self->roll)->language != NULL);
  return !pip_criterion_is_blank(query.success);
}

/* Those that the roll is known to have, or else those that the chart shows of a script. */
static void show_results(PipSearchForm *self) {
  PipResultQuery query = pip_chart_get_query(self->chart);
  g_autoptr(GArray) columns = pip_settings_list_columns(pip_roll_get_settings(self->roll));
  g_autoptr(GArray) picked = pip_result_query_pick(&query, columns, TRUE);
  gboolean is_script = columns->len == 0 && pip_roll_get_kind(self->roll)->language != NULL;
  g_autoptr(GtkStringList) keys = gtk_string_list_new(is_script ? query.results : NULL);

  for (guint i = 0; i < columns->len; i++)
    gtk_string_list_append(keys, g_array_index(columns, PipColumn, i).name);
  adw_combo_row_set_model(self->result, G_LIST_MODEL(keys));
  adw_combo_row_set_selected(self->result, picked->len > 0 ? g_array_index(picked, guint, 0) : 0);
}

static void changed_cb(PipSearchForm *self) {
  gboolean for_chance = get_kind(self) == PIP_GOAL_CHANCE;
  gboolean has_condition = show_conditions(self, for_chance);

  gtk_widget_set_visible(GTK_WIDGET(self->chance), for_chance);
  gtk_widget_set_visible(GTK_WIDGET(self->at_least),
                         for_chance && !has_condition &&
                             pip_roll_get_result_kind(self->roll) != PIP_RESULT_PASS);
  gtk_widget_set_visible(GTK_WIDGET(self->average), !for_chance);
  g_signal_emit(self, changed_signal, 0);
}

static GtkSpinButton *add_bound(PipSearchForm *self, GtkBox *box, const PipFreedomOffer *offer,
                                gint64 value, const char *name) {
  GtkWidget *spin = gtk_spin_button_new_with_range(MAX(offer->min, -LARGEST_BOUND),
                                                   MIN(offer->max, LARGEST_BOUND), 1);

  g_object_set(spin, "value", (double)value, "width-chars", 3, "max-width-chars", 3, "valign",
               GTK_ALIGN_CENTER, "tooltip-text", PIP_SHOWN(name), NULL);
  pip_set_accessible_name(spin, name);
  pip_ignore_scrolling(spin);
  g_signal_connect_swapped(spin, "value-changed", G_CALLBACK(changed_cb), self);
  gtk_box_append(box, spin);
  return GTK_SPIN_BUTTON(spin);
}

static void add_range(PipSearchForm *self, AdwActionRow *row, const PipFreedomOffer *offer,
                      FreedomControls *controls) {
  GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6));
  /* Translators: %s is a field, such as “Dice”, that is tried over a range. */
  g_autofree char *first_name = g_strdup_printf(_("%s: from"), offer->label);
  /* Translators: %s is a field, such as “Dice”, that is tried over a range. */
  g_autofree char *last_name = g_strdup_printf(_("%s: to"), offer->label);

  controls->first = add_bound(self, box, offer, offer->freedom.first, first_name);
  /* Translators: between the two ends of a range, as in “1 to 10”. */
  gtk_box_append(box, gtk_label_new(C_("range", "to")));
  controls->last = add_bound(self, box, offer, offer->freedom.last, last_name);
  g_object_bind_property(controls->varies, "active", box, "visible", G_BINDING_SYNC_CREATE);
  adw_action_row_add_suffix(row, GTK_WIDGET(box));
}

static char *describe_present_value(PipSearchForm *self, const PipFreedom *freedom) {
  const PipSettings *settings = pip_roll_get_settings(self->roll);
  const PipField *field = freedom->slot.field;

  if (field == NULL) {
    PipKnob *knob = pip_study_find_knob(pip_part_get_study(self->roll), freedom->knob);
    gint64 value = pip_knob_get_value(knob);

    pip_chart_get_pin(self->chart, freedom->knob, &value);
    return pip_knob_format_value(knob, value);
  }
  if (field->type == PIP_FIELD_NUMBER) {
    const char *text = pip_settings_get_text(settings, freedom->slot);

    return g_strdup(*text == '\0' && field->empty_label != NULL ? _(field->empty_label) : text);
  }
  int choice = pip_settings_get_choice(settings, freedom->slot);
  if (field->type == PIP_FIELD_CHOICE)
    return g_strdup(_(pip_settings_word_field(settings, freedom->slot)->choices[choice].label));
  return g_strdup(choice ? _("Yes") : _("No"));
}

/* What it stays at, for as long as it may not vary. */
static void add_present_value(PipSearchForm *self, AdwActionRow *row, const PipFreedom *freedom,
                              GtkCheckButton *varies) {
  g_autofree char *text = describe_present_value(self, freedom);
  GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", PIP_SHOWN_NAME(text), "ellipsize",
                                  PANGO_ELLIPSIZE_END, "max-width-chars", 20, NULL);

  gtk_widget_add_css_class(label, "dim-label");
  g_object_bind_property(varies, "active", label, "visible",
                         G_BINDING_SYNC_CREATE | G_BINDING_INVERT_BOOLEAN);
  adw_action_row_add_suffix(row, label);
}

static void add_freedom(PipSearchForm *self, AdwPreferencesGroup *group,
                        const PipFreedomOffer *offer) {
  AdwActionRow *row = ADW_ACTION_ROW(pip_row_add(group, ADW_TYPE_ACTION_ROW, offer->label));
  FreedomControls controls = {g_object_new(GTK_TYPE_CHECK_BUTTON, "active", offer->suggested,
                                           "valign", GTK_ALIGN_CENTER, NULL)};

  adw_action_row_add_prefix(row, GTK_WIDGET(controls.varies));
  adw_action_row_set_activatable_widget(row, GTK_WIDGET(controls.varies));
  gtk_widget_set_focusable(GTK_WIDGET(row), FALSE);
  add_present_value(self, row, &offer->freedom, controls.varies);
  if (offer->has_range)
    add_range(self, row, offer, &controls);
  g_signal_connect_swapped(controls.varies, "toggled", G_CALLBACK(changed_cb), self);
  g_array_append_val(self->controls, controls);
}

static void show_freedoms(PipSearchForm *self) {
  AdwPreferencesGroup *group =
      g_object_new(ADW_TYPE_PREFERENCES_GROUP, "title", _("May Vary"), NULL);

  g_clear_pointer(&self->offers, g_array_unref);
  self->offers = pip_roll_offer_freedoms(self->roll);
  g_array_set_size(self->controls, 0);
  for (guint i = 0; i < self->offers->len; i++)
    add_freedom(self, group, &g_array_index(self->offers, PipFreedomOffer, i));
  gtk_widget_set_visible(GTK_WIDGET(group), self->offers->len > 0);
  adw_bin_set_child(self->freedom_bin, GTK_WIDGET(group));
}

/* "At least 1" says something about these, but nothing about a total. */
static gboolean succeeds_at_one(PipResultKind kind) {
  return kind == PIP_RESULT_SUCCESSES || kind == PIP_RESULT_PASS || kind == PIP_RESULT_MARGIN ||
         kind == PIP_RESULT_CONTEST;
}

static void show_roll(PipSearchForm *self, PipRoll *roll) {
  PipResultKind kind = pip_roll_get_result_kind(roll);
  PipResultWords words = pip_result_kind_get_words(kind);
  PipChartUses uses = pip_chart_get_measure(self->chart)->uses;
  g_autoptr(PipBindings) knobs = pip_chart_make_bindings(self->chart);
  g_autofree char *summary = pip_settings_summarize(pip_roll_get_settings(roll), knobs);
  gboolean for_chance = uses & PIP_CHART_USES_THRESHOLD ||
                        (!(uses & PIP_CHART_USES_INTERVAL) && succeeds_at_one(kind));

  self->roll = roll;
  show_freedoms(self);
  gtk_label_set_text(self->summary, PIP_SHOWN(summary));
  gtk_widget_set_visible(GTK_WIDGET(self->summary), *summary != '\0');
  adw_preferences_row_set_title(ADW_PREFERENCES_ROW(self->at_least), PIP_SHOWN_NAME(words.needed));
  adw_preferences_row_set_title(ADW_PREFERENCES_ROW(self->average), PIP_SHOWN_NAME(words.average));
  PIP_UNHEARD (self->result, self)
    show_results(self);
  adw_combo_row_set_selected(self->kind, for_chance ? 0 : 1);
  changed_cb(self);
}

static void roll_chosen_cb(PipSearchForm *self) {
  PipRoll *roll = adw_combo_row_get_selected_item(self->roll_row);

  if (roll != NULL && roll != self->roll)
    show_roll(self, roll);
}

static PipAmountRow *add_amount(PipSearchForm *self, AdwPreferencesGroup *group, const char *title,
                                double value) {
  PipAmountRow *row = PIP_AMOUNT_ROW(pip_row_add(group, PIP_TYPE_AMOUNT_ROW, title));

  pip_amount_row_set_value(row, value);
  g_signal_connect_swapped(row, "changed", G_CALLBACK(changed_cb), self);
  return row;
}

static GtkLabel *add_remark(AdwPreferencesGroup *group) {
  GtkWidget *label =
      g_object_new(GTK_TYPE_LABEL, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "xalign", 0.0F,
                   "lines", 4, "ellipsize", PANGO_ELLIPSIZE_END, "margin-top", 9, NULL);

  gtk_widget_add_css_class(label, "dim-label");
  adw_preferences_group_add(group, label);
  return GTK_LABEL(label);
}

static gboolean pip_search_form_grab_focus(GtkWidget *widget) {
  PipSearchForm *self = PIP_SEARCH_FORM(widget);

  return gtk_widget_grab_focus(
      GTK_WIDGET(get_kind(self) == PIP_GOAL_CHANCE ? self->chance : self->average));
}

static void pip_search_form_finalize(GObject *object) {
  PipSearchForm *self = PIP_SEARCH_FORM(object);

  g_clear_pointer(&self->offers, g_array_unref);
  g_array_unref(self->controls);
  g_array_unref(self->freedoms);
  G_OBJECT_CLASS(pip_search_form_parent_class)->finalize(object);
}

static void pip_search_form_class_init(PipSearchFormClass *klass) {
  G_OBJECT_CLASS(klass)->finalize = pip_search_form_finalize;
  GTK_WIDGET_CLASS(klass)->grab_focus = pip_search_form_grab_focus;
  changed_signal = g_signal_new("changed", G_TYPE_FROM_CLASS(klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                NULL, NULL, G_TYPE_NONE, 0);
}

static void pip_search_form_init(PipSearchForm *self) {
  AdwPreferencesGroup *group = ADW_PREFERENCES_GROUP(adw_preferences_group_new());

  self->controls = g_array_new(FALSE, FALSE, sizeof(FreedomControls));
  self->freedoms = g_array_new(FALSE, FALSE, sizeof(PipFreedom));
  self->roll_row = ADW_COMBO_ROW(pip_row_add(group, ADW_TYPE_COMBO_ROW, _("Roll")));
  self->result = ADW_COMBO_ROW(pip_row_add(group, ADW_TYPE_COMBO_ROW, _("Result")));
  pip_row_show_names(self->result, GTK_TYPE_STRING_OBJECT, "string");
  /* Translators: which of the outputs of an AnyDice program, counted from 1. */
  self->output = add_amount(self, group, _("Output number"), 1);
  self->kind = pip_row_add_choice(
      group, _("Aim for"), (const char *[]){_("A chance of success"), _("An average"), NULL});
  self->chance = add_amount(self, group, _("Chance"), 65);
  self->at_least = add_amount(self, group, "", 1);
  self->average = add_amount(self, group, "", 7);
  g_object_set(self->output, "whole", TRUE, "minimum", 1.0, "maximum", 100000.0, NULL);
  g_object_set(self->chance, "unit", "%", "minimum", 0.0, "maximum", 100.0, NULL);
  g_object_set(self->at_least, "whole", TRUE, NULL);

  self->conditions = add_remark(group);
  self->summary = add_remark(group);

  self->freedom_bin = ADW_BIN(adw_bin_new());
  g_object_set(self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 18, NULL);
  gtk_box_append(GTK_BOX(self), GTK_WIDGET(group));
  gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->freedom_bin));
}

static gint64 get_threshold(PipChart *chart) {
  g_autoptr(PipNumber) threshold = pip_number_new(pip_chart_get_spec(chart)->threshold);
  g_autoptr(PipBindings) knobs = pip_chart_make_bindings(chart);
  gint64 value;

  return pip_number_evaluate(threshold, knobs, &value, NULL) ? value : 1;
}

void pip_search_form_start(PipSearchForm *self, PipChart *chart, PipRoll *roll) {
  PipStudy *study = pip_part_get_study(chart);

  self->chart = chart;
  pip_row_show_names(self->roll_row, PIP_TYPE_ROLL, "display-name");
  adw_combo_row_set_model(self->roll_row, pip_study_get_rolls(study));
  adw_combo_row_set_selected(self->roll_row, pip_study_get_index(study, roll));
  pip_amount_row_set_value(self->at_least, get_threshold(chart));
  show_roll(self, roll);
  g_signal_connect_swapped(self->roll_row, "notify::selected", G_CALLBACK(roll_chosen_cb), self);
  g_signal_connect_swapped(self->result, "notify::selected", G_CALLBACK(changed_cb), self);
  g_signal_connect_swapped(self->kind, "notify::selected", G_CALLBACK(changed_cb), self);
}

PipRoll *pip_search_form_get_roll(PipSearchForm *self) {
  return self->roll;
}

static void read_freedoms(PipSearchForm *self) {
  g_array_set_size(self->freedoms, 0);
  for (guint i = 0; i < self->offers->len; i++) {
    const FreedomControls *controls = &g_array_index(self->controls, FreedomControls, i);
    PipFreedom freedom = g_array_index(self->offers, PipFreedomOffer, i).freedom;

    if (controls->first != NULL) {
      gint64 first = (gint64)gtk_spin_button_get_value(controls->first);
      gint64 last = (gint64)gtk_spin_button_get_value(controls->last);

      freedom.first = MIN(first, last);
      freedom.last = MAX(first, last);
    }
    if (gtk_check_button_get_active(controls->varies))
      g_array_append_val(self->freedoms, freedom);
  }
}

static gboolean is_in_use(PipAmountRow *row) {
  return gtk_widget_get_visible(GTK_WIDGET(row));
}

const char *pip_search_form_read(PipSearchForm *self, PipSearch *search) {
  PipAmountRow *amounts[] = {self->output, self->chance, self->at_least, self->average};

  if (self->offers->len == 0)
    return _("Nothing in this roll can vary. Give it a knob first.");
  for (gsize i = 0; i < G_N_ELEMENTS(amounts); i++) {
    if (is_in_use(amounts[i]) && !pip_amount_row_is_valid(amounts[i]))
      return _("Correct the marked number.");
  }
  read_freedoms(self);
  if (self->freedoms->len == 0)
    return _("Tick at least one thing that may vary.");

  if (is_in_use(self->output))
    g_snprintf(self->output_key, sizeof self->output_key, "%u",
               (guint)pip_amount_row_get_value(self->output));
  *search = (PipSearch){
      .goal.kind = get_kind(self),
      .goal.value = is_in_use(self->chance) ? pip_amount_row_get_value(self->chance) / 100
                                            : pip_amount_row_get_value(self->average),
      .goal.at_least =
          is_in_use(self->at_least) ? (gint64)pip_amount_row_get_value(self->at_least) : 1,
      .freedoms = &g_array_index(self->freedoms, PipFreedom, 0),
      .n_freedoms = self->freedoms->len,
      .max_solutions = N_SOLUTIONS,
      .result = is_in_use(self->output) ? self->output_key : get_result(self),
      .given = pip_chart_get_spec(self->chart)->given,
      .success = pip_chart_get_spec(self->chart)->success,
  };
  return NULL;
}
