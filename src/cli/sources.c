#include "cli/sources.h"

#include <glib/gi18n.h>
#include <string.h>

#include "anydice/script.h"
#include "cli/columns.h"
#include "cli/set.h"
#include "cli/studies.h"
#include "mechanics/compute.h"
#include "notation/dialect/dialect.h"
#include "study/file-kind.h"
#include "study/file.h"

static void operand_free(gpointer data) {
  PipOperand *self = data;
  g_clear_object(&self->roll);
  g_clear_object(&self->study);
  g_free(self);
}

static void explain_non_formula(const char *argument) {
  if (g_file_test(argument, G_FILE_TEST_IS_REGULAR))
    pip_say(
        PIP_MESSAGE_NOTE, NULL,
        _("This was read as a formula. A file’s name must end in .pipsmith, .steps or .anydice."));
  else if (pip_script_recognize(argument))
    pip_say(PIP_MESSAGE_NOTE, NULL,
            _("This looks like an AnyDice program. Put it in a file that ends in .anydice."));
  else if (pip_steps_recognize(argument))
    pip_say(PIP_MESSAGE_NOTE, NULL,
            _("This looks like steps. Put them in a file that ends in .steps."));
}

static gboolean parse_formula(PipSources *self, PipOperand *operand) {
  if (!g_utf8_validate(operand->argument, -1, NULL)) {
    pip_say(PIP_MESSAGE_ERROR, NULL, _("A formula must be UTF-8 text."));
    return FALSE;
  }

  g_autoptr(GError) error = NULL;
  gint64 start = g_get_monotonic_time();
  g_autoptr(PipSettings) settings = pip_settings_new_formula(operand->argument);
  g_autoptr(PipFormula) formula = pip_settings_build_formula(settings, NULL, NULL, &error);
  self->microseconds += g_get_monotonic_time() - start;
  if (!formula) {
    pip_say_error(&(PipOrigin){.text = operand->argument}, error);
    explain_non_formula(operand->argument);
    return FALSE;
  }
  /* Its calls in square brackets pass for labels, and “output” for a knob. */
  if (pip_script_recognize(operand->argument) && !pip_bindings_lookup(self->knobs, "output", NULL))
    explain_non_formula(operand->argument);
  operand->roll = pip_roll_new(settings);
  g_autofree char *name = pip_formula_strip_chat(formula);
  g_object_set(operand->roll, "name", name, NULL);
  return TRUE;
}

static gboolean parse_file(PipSources *self, PipOperand *operand) {
  g_autoptr(GError) error = NULL;
  g_autoptr(GFile) file = g_file_new_for_path(operand->argument);
  const PipMechanic *mechanic = pip_file_query_language(file);
  g_auto(PipFileExtras) extras = {0};
  g_autofree char *text = mechanic ? pip_read_program(file, &error) : NULL;

  gint64 start = g_get_monotonic_time();
  g_autoptr(PipSettings) settings = text ? pip_settings_new_program(mechanic, text) : NULL;
  if (!mechanic)
    operand->study = pip_study_load(file, &extras, &error);
  self->microseconds += g_get_monotonic_time() - start;

  for (char **note = extras.notes; note && *note; note++)
    pip_say(PIP_MESSAGE_NOTE, operand->argument, "%s", *note);
  if (settings && pip_settings_check_program(settings, &error))
    operand->roll = pip_roll_new(settings);
  if (error)
    pip_say_error(&(PipOrigin){operand->argument, text, TRUE}, error);
  return !error;
}

static gboolean add_operand(PipSources *self, const char *argument) {
  PipOperand *operand = g_new0(PipOperand, 1);
  operand->argument = argument;
  g_ptr_array_add(self->operands, operand);

  gboolean is_file = pip_is_source_file_name(argument) ||
                     (pip_is_text_file_name(argument) && g_file_test(argument, G_FILE_TEST_EXISTS));
  if (is_file ? !parse_file(self, operand) : !parse_formula(self, operand))
    return FALSE;
  pip_adopt_operand(operand);
  return TRUE;
}

gboolean pip_sources_ask_about(const PipSources *self, const char *name) {
  const PipInquiry *inquiry = self->inquiry;
  return (inquiry->given && pip_criterion_mentions(inquiry->given, name)) ||
         (inquiry->success && pip_criterion_mentions(inquiry->success, name));
}

PipSources *pip_sources_new(const PipOptions *options, PipExit *status) {
  g_autoptr(PipSources) self = g_new0(PipSources, 1);
  self->options = options;
  self->operands = g_ptr_array_new_with_free_func(operand_free);
  self->knobs = pip_bindings_new();
  self->budget = pip_budget_new(NULL, options->time_limit);
  self->result_names = g_ptr_array_new_with_free_func(g_free);

  g_autoptr(GError) error = NULL;
  const PipResultQuery query = {(const char **)options->results, .given = options->given,
                                options->success};
  self->inquiry = pip_inquiry_new(&query, &error);
  if (!self->inquiry) {
    *status = pip_say_error(NULL, error);
    return NULL;
  }

  PipExit outcome = PIP_EXIT_SUCCESS;
  for (char **argument = options->sources; *argument; argument++)
    if (!add_operand(self, *argument))
      outcome = PIP_EXIT_FAILURE;
  for (char **setting = options->settings; *setting && outcome == PIP_EXIT_SUCCESS; setting++)
    outcome = pip_apply_setting(self, *setting);
  for (guint i = 0; options->csv && i < self->operands->len; i++) {
    const PipOperand *operand = self->operands->pdata[i];
    if (operand->study)
      pip_end_english(pip_begin_english(operand->study));
  }

  if (outcome == PIP_EXIT_SUCCESS)
    return g_steal_pointer(&self);
  *status = outcome;
  return NULL;
}

void pip_sources_free(PipSources *self) {
  g_ptr_array_unref(self->operands);
  g_ptr_array_unref(self->result_names);
  g_clear_pointer(&self->inquiry, pip_inquiry_free);
  pip_bindings_free(self->knobs);
  pip_budget_unref(self->budget);
  g_free(self);
}

char *pip_format_outcome(const PipNamedDist *series, gint64 outcome) {
  const char *label = pip_named_dist_get_label(series, outcome);
  return label ? g_strdup_printf("%s (%lld)", label, (long long)outcome)
               : g_strdup_printf("%lld", (long long)outcome);
}

void pip_print_heading(const PipSources *self, const PipNamedDist *series) {
  g_autofree char *condition =
      self->inquiry->given ? pip_criterion_describe(self->inquiry->given) : NULL;
  /* Translators: in both, the first %s is the name of a roll or a result. */
  g_autofree char *heading = !condition ? g_strdup(series->name)
                             : g_str_equal(self->options->given, PIP_ABOVE_ZERO)
                                 ? g_strdup_printf(_("%s, given a result above zero"), series->name)
                                 : g_strdup_printf(_("%s, given that %s"), series->name, condition);
  pip_print_line(heading);
  if (series->words && *series->words && !g_str_equal(series->words, series->name))
    pip_print_line(series->words);
}

GPtrArray *pip_sources_list_rolls(const PipSources *self) {
  GPtrArray *rolls = g_ptr_array_new();
  for (guint i = 0; i < self->operands->len; i++) {
    const PipOperand *operand = self->operands->pdata[i];
    if (operand->roll)
      g_ptr_array_add(rolls, operand->roll);
    for (guint r = 0; operand->study && r < pip_study_get_n_rolls(operand->study); r++)
      if (!pip_roll_get_hidden(pip_study_get_roll(operand->study, r)))
        g_ptr_array_add(rolls, pip_study_get_roll(operand->study, r));
  }
  return rolls;
}

PipBindings *pip_sources_bind(const PipSources *self, PipRoll *roll) {
  PipStudy *study = pip_part_get_study(roll);
  return study ? pip_study_make_bindings(study) : pip_bindings_copy(self->knobs);
}

static char *explain_result(PipRoll *roll, const PipNamedDist *result, const PipBindings *knobs) {
  const PipSettings *settings = pip_roll_get_settings(roll);
  if (!result->name)
    return pip_settings_summarize(settings, knobs);
  /* The rolls of a study may well have results of the same name. */
  gboolean needs_owner = pip_part_get_study(roll) && pip_settings_get_results(settings)[0];
  return needs_owner ? g_strdup(pip_roll_get_display_name(roll)) : NULL;
}

gboolean pip_sources_evaluate_roll(PipSources *self, PipRoll *roll, GPtrArray *dists) {
  const PipSettings *settings = pip_roll_get_settings(roll);
  g_autoptr(PipBindings) knobs = pip_sources_bind(self, roll);
  g_autoptr(GError) error = NULL;
  PipSlot culprit = PIP_NO_SLOT;
  gint64 start = g_get_monotonic_time();
  g_autoptr(PipOutputs) outputs =
      pip_outputs_evaluate(settings, knobs, NULL, self->budget, &culprit, &error);
  self->microseconds += g_get_monotonic_time() - start;
  if (!outputs) {
    pip_say_roll_error(roll, culprit, error);
    return FALSE;
  }

  pip_say_roll_remarks(PIP_MESSAGE_WARNING, roll, PIP_NO_SLOT, outputs->warnings);
  self->most_results = MAX(self->most_results, outputs->dists->len);
  for (guint i = 0; self->options->results && i < outputs->dists->len; i++)
    if (pip_outputs_get(outputs, i)->name)
      g_ptr_array_add(self->result_names, g_strdup(pip_outputs_get(outputs, i)->name));

  g_autoptr(PipOutputs) answers =
      pip_inquiry_answer(self->inquiry, outputs, knobs, self->budget, &error);
  if (!answers)
    pip_say_roll_error(roll, PIP_NO_SLOT, error);
  for (guint i = 0; answers && i < answers->dists->len; i++) {
    const PipNamedDist *result = pip_outputs_get(answers, i);
    const char *name =
        (self->options->csv ? pip_roll_get_csv_name : pip_roll_get_display_name)(roll);
    PipNamedDist *series = pip_named_dist_copy(result, result->name ? result->name : name);
    if (!self->options->csv)
      series->words = explain_result(roll, result, knobs);
    g_ptr_array_add(dists, series);
  }
  return answers != NULL;
}

gboolean pip_sources_check_results(const PipSources *self) {
  g_autoptr(GError) error = NULL;
  if (!pip_result_query_check_keys(&self->inquiry->query, self->result_names, self->most_results,
                                   &error))
    pip_say_error(NULL, error);
  return !error;
}

GPtrArray *pip_sources_evaluate(PipSources *self) {
  g_autoptr(GPtrArray) dists = pip_named_dists_new();
  g_autoptr(GPtrArray) rolls = pip_sources_list_rolls(self);
  for (guint i = 0; i < rolls->len; i++)
    if (!pip_sources_evaluate_roll(self, rolls->pdata[i], dists))
      return NULL;
  if (!pip_sources_check_results(self))
    return NULL;

  pip_say_timing(self->options, self->microseconds);
  if (dists->len == 0)
    pip_say(PIP_MESSAGE_NOTE, NULL, _("There is no roll or output to show."));
  return g_steal_pointer(&dists);
}
