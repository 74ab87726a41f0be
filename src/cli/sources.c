#include "cli/sources.h"

#include <glib/gi18n.h>
#include <string.h>

#include "cli/columns.h"
#include "cli/studies.h"
#include "mechanics/compute.h"
#include "mechanics/whole.h"
#include "study/file.h"

#define SCRIPT_SUFFIX ".anydice"

static void operand_free(gpointer data) {
  PipOperand *self = data;
  g_clear_pointer(&self->formula, pip_formula_unref);
  g_clear_pointer(&self->script, pip_script_unref);
  g_clear_object(&self->study);
  g_free(self);
}

static gboolean uses_name(const PipOperand *self, const char *name) {
  if (self->script)
    return pip_script_find_constant(self->script, name) != NULL;
  for (const char *const *knob = self->formula ? pip_formula_get_knobs(self->formula) : NULL;
       knob && *knob; knob++)
    if (pip_name_equal(*knob, name))
      return TRUE;
  return FALSE;
}

static gboolean has_suffix(const char *argument, const char *suffix) {
  gsize length = strlen(argument);
  return length >= strlen(suffix) &&
         g_ascii_strcasecmp(argument + length - strlen(suffix), suffix) == 0;
}

gboolean pip_is_source_file_name(const char *name) {
  return has_suffix(name, SCRIPT_SUFFIX) || has_suffix(name, PIP_STUDY_SUFFIX);
}

static void explain_non_formula(const char *argument) {
  if (g_file_test(argument, G_FILE_TEST_IS_REGULAR))
    pip_say(PIP_MESSAGE_NOTE, NULL,
            _("This was read as a formula. A file’s name must end in .pipsmith or .anydice."));
  else if (pip_script_recognize(argument))
    pip_say(PIP_MESSAGE_NOTE, NULL,
            _("This looks like an AnyDice program. Put it in a file that ends in .anydice."));
}

static gboolean parse_formula(PipSources *self, PipOperand *operand) {
  if (!g_utf8_validate(operand->argument, -1, NULL)) {
    pip_say(PIP_MESSAGE_ERROR, NULL, _("A formula must be UTF-8 text."));
    return FALSE;
  }

  g_autoptr(GError) error = NULL;
  const PipOrigin origin = {.text = operand->argument};
  gint64 start = g_get_monotonic_time();
  operand->formula = pip_formula_parse(operand->argument, &error);
  self->microseconds += g_get_monotonic_time() - start;
  if (!operand->formula) {
    pip_say_error(&origin, error);
    explain_non_formula(operand->argument);
    return FALSE;
  }
  pip_say_remarks(PIP_MESSAGE_NOTE, &origin, pip_formula_get_notes(operand->formula));
  return TRUE;
}

static gboolean parse_file(PipSources *self, PipOperand *operand, gboolean is_script) {
  g_autoptr(GError) error = NULL;
  g_autoptr(GFile) file = g_file_new_for_path(operand->argument);
  gsize length = 0;
  g_autofree char *text = pip_read_limited(file, &length, NULL, &error);

  gint64 start = g_get_monotonic_time();
  if (text && is_script)
    operand->script = pip_script_parse(text, length, &error);
  else if (text)
    operand->study = pip_study_parse(text, length, &error);
  self->microseconds += g_get_monotonic_time() - start;

  if (error)
    pip_say_error(&(PipOrigin){operand->argument, is_script ? text : NULL, TRUE}, error);
  else if (operand->study)
    pip_adopt_study(operand);
  return !error;
}

static gboolean add_operand(PipSources *self, const char *argument) {
  PipOperand *operand = g_new0(PipOperand, 1);
  operand->argument = argument;
  g_ptr_array_add(self->operands, operand);

  return pip_is_source_file_name(argument)
             ? parse_file(self, operand, has_suffix(argument, SCRIPT_SUFFIX))
             : parse_formula(self, operand);
}

static PipExit apply_setting(PipSources *self, const char *setting) {
  g_auto(GStrv) halves = g_strsplit(setting, "=", 2);
  const char *name = g_strstrip(halves[0]);
  const char *text = g_strstrip(halves[1]);
  g_autoptr(GError) error = NULL;

  gboolean used = FALSE;
  gint64 value = 0;
  gboolean has_value = pip_whole_parse(text, &value);
  for (guint i = 0; i < self->operands->len; i++) {
    const PipOperand *operand = self->operands->pdata[i];
    PipKnob *knob = operand->study ? pip_study_find_knob(operand->study, name) : NULL;
    if (knob && !pip_move_knob(knob, text, &error))
      return pip_say_error(&(PipOrigin){operand->argument}, error);
    if (knob && !has_value)
      value = pip_knob_get_value(knob);
    has_value |= knob != NULL;
    used |= knob || uses_name(operand, name) ||
            (operand->study && pip_rolls_use_name(operand->study, name));
  }

  if (!used) {
    pip_say(
        PIP_MESSAGE_ERROR, NULL,
        _("There is no knob “%s” to set. In a script, a knob is a top-level constant that is assigned once."),
        name);
    return PIP_EXIT_FAILURE;
  }
  if (!has_value) {
    pip_fail_usage(&error, _("%s takes a whole number, not “%s”."), name, text);
    return pip_say_error(NULL, error);
  }

  pip_bindings_set(self->knobs, name, value);
  for (guint i = 0; i < self->operands->len; i++) {
    const PipOperand *operand = self->operands->pdata[i];
    if (operand->study && !pip_supply_knob(operand->study, name, value, &error))
      return pip_say_error(&(PipOrigin){operand->argument}, error);
  }
  return PIP_EXIT_SUCCESS;
}

PipSources *pip_sources_new(const PipOptions *options, PipExit *status) {
  g_autoptr(PipSources) self = g_new0(PipSources, 1);
  self->options = options;
  self->operands = g_ptr_array_new_with_free_func(operand_free);
  self->knobs = pip_bindings_new();
  self->budget = pip_budget_new(NULL, options->time_limit);

  PipExit outcome = PIP_EXIT_SUCCESS;
  for (char **argument = options->sources; *argument; argument++)
    if (!add_operand(self, *argument))
      outcome = PIP_EXIT_FAILURE;
  for (char **setting = options->settings; *setting && outcome == PIP_EXIT_SUCCESS; setting++)
    outcome = apply_setting(self, *setting);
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
  pip_bindings_free(self->knobs);
  pip_budget_unref(self->budget);
  g_free(self);
}

PipNamedDist *pip_sources_name_formula(const PipSources *self, const PipOperand *operand,
                                       const PipDist *dist) {
  PipNamedDist *named = pip_named_dist_new(operand->argument, dist);
  if (!self->options->csv)
    named->words = pip_formula_describe(operand->formula, self->knobs);
  return named;
}

PipNamedDist *pip_sources_name_roll(const PipSources *self, PipRoll *roll, const PipBindings *knobs,
                                    const PipDist *dist) {
  PipNamedDist *named = pip_named_dist_new(pip_roll_get_display_name(roll), dist);
  if (!self->options->csv)
    named->words = pip_settings_summarize(pip_roll_get_settings(roll), knobs);
  return named;
}

void pip_print_heading(const char *heading, const PipNamedDist *series) {
  pip_print_line(heading);
  if (series->words && *series->words && !g_str_equal(series->words, series->name))
    pip_print_line(series->words);
}

static gboolean run_script(const PipSources *self, const PipScript *script,
                           const PipBindings *knobs, const char *name, GPtrArray *dists) {
  g_autoptr(GError) error = NULL;
  const PipOrigin origin = {name, pip_script_get_text(script), TRUE};
  g_autoptr(PipScriptResult) result = pip_script_run(script, knobs, self->budget, &error);
  if (!result) {
    pip_say_error(&origin, error);
    return FALSE;
  }

  pip_say_remarks(PIP_MESSAGE_WARNING, &origin, result->warnings);
  for (guint i = 0; i < result->outputs->len; i++) {
    const PipScriptOutput *output = result->outputs->pdata[i];
    g_ptr_array_add(dists, pip_named_dist_new(output->name, output->dist));
  }
  return TRUE;
}

static gboolean evaluate_formula(const PipSources *self, const PipOperand *operand,
                                 GPtrArray *dists) {
  g_autoptr(GError) error = NULL;
  g_autoptr(PipDist) dist =
      pip_formula_evaluate(operand->formula, self->knobs, NULL, self->budget, &error);
  if (dist)
    g_ptr_array_add(dists, pip_sources_name_formula(self, operand, dist));
  else
    pip_say_error(&(PipOrigin){.text = operand->argument}, error);
  return dist != NULL;
}

static gboolean evaluate_roll(const PipSources *self, PipRoll *roll, const PipBindings *knobs,
                              GPtrArray *dists) {
  g_autoptr(GError) error = NULL;
  PipSlot culprit = PIP_NO_SLOT;
  if (pip_roll_is_script(roll)) {
    const PipScript *script = pip_roll_get_program(roll, &error);
    g_autofree char *name = pip_locate_in_roll(roll, PIP_NO_SLOT);
    if (script)
      return run_script(self, script, knobs, name, dists);
  } else {
    g_autoptr(PipDist) dist = pip_settings_evaluate(pip_roll_get_settings(roll), knobs, NULL,
                                                    self->budget, &culprit, &error);
    if (dist)
      g_ptr_array_add(dists, pip_sources_name_roll(self, roll, knobs, dist));
  }
  if (error)
    pip_say_roll_error(roll, culprit, error);
  return !error;
}

static gboolean evaluate_operand(const PipSources *self, const PipOperand *operand,
                                 GPtrArray *dists) {
  if (operand->formula)
    return evaluate_formula(self, operand, dists);
  if (operand->script)
    return run_script(self, operand->script, self->knobs, operand->argument, dists);

  g_autoptr(PipBindings) knobs = pip_study_make_bindings(operand->study);
  for (guint i = 0; i < pip_study_get_n_rolls(operand->study); i++) {
    PipRoll *roll = pip_study_get_roll(operand->study, i);
    if (!pip_roll_get_hidden(roll) && !evaluate_roll(self, roll, knobs, dists))
      return FALSE;
  }
  return TRUE;
}

GPtrArray *pip_sources_evaluate(PipSources *self) {
  g_autoptr(GPtrArray) dists = pip_named_dists_new();
  gint64 start = g_get_monotonic_time();
  for (guint i = 0; i < self->operands->len; i++)
    if (!evaluate_operand(self, self->operands->pdata[i], dists))
      return NULL;
  self->microseconds += g_get_monotonic_time() - start;

  pip_say_timing(self->options, self->microseconds);
  if (dists->len == 0)
    pip_say(PIP_MESSAGE_NOTE, NULL, _("There is no roll or output to show."));
  return g_steal_pointer(&dists);
}
