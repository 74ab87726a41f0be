#include "evaluate/steps.h"

#include "evaluate/pasted.h"
#include "mechanics/bound-steps.h"
#include "mechanics/compute.h"
#include "mechanics/inputs.h"
#include "mechanics/rules.h"
#include "mechanics/settings-private.h"
#include "mechanics/supplies.h"
#include "sentences/sentence.h"
#include "steps/mend.h"
#include "steps/sample.h"

#define MOST_NAMED 3

static gpointer parse(const char *text, const char *shared, GError **error) {
  g_autoptr(PipSteps) steps = pip_steps_parse(text, *shared ? shared : NULL, error);
  gsize n_inputs = 0;
  const PipStepsInput *inputs = steps ? pip_steps_get_inputs(steps, &n_inputs) : NULL;
  if (n_inputs <= PIP_MAX_INPUTS)
    return g_steal_pointer(&steps);
  pip_error_set(error, PIP_ERROR_SIZE_LIMIT, inputs[PIP_MAX_INPUTS].value_place,
                _("A roll can have at most %d inputs"), PIP_MAX_INPUTS);
  return NULL;
}

static void list_names(gconstpointer parsed, GPtrArray *names) {
  for (const char *const *name = pip_steps_get_knobs(parsed); *name; name++)
    g_ptr_array_add(names, (char *)*name);
}

static char *replace_knob(gconstpointer parsed, const char *name, const char *replacement) {
  return pip_steps_replace_knob(parsed, name, replacement, NULL);
}

static const PipRollUse *get_use(gconstpointer parsed, guint index) {
  return pip_steps_get_use(parsed, index);
}

static const char *const *get_results(gconstpointer parsed) {
  return pip_steps_get_results(parsed);
}

static const char *const *get_labels(gconstpointer parsed) {
  return pip_steps_get_outcomes(parsed);
}

static GPtrArray *list_notes(gconstpointer parsed) {
  return pip_steps_list_notes(parsed);
}

static const PipStepsInput *get_inputs(gconstpointer parsed, gsize *n_inputs) {
  return pip_steps_get_inputs(parsed, n_inputs);
}

static char *set_input(gconstpointer parsed, gsize index, gint64 value) {
  return pip_steps_set_input_value(parsed, index, value);
}

/* The knobs, and over them every input at the value of its field. */
static PipBindings *bind_inputs(PipRun *run, GError **error) {
  g_autoptr(PipBindings) bound = pip_bindings_copy(run->knobs);

  for (int i = 0; i < pip_settings_get_n_slots(run->settings); i++) {
    PipSlot slot = pip_settings_get_slot(run->settings, i);
    const PipNumber *number = pip_settings_get_number(run->settings, slot);
    gint64 value = number ? 0 : pip_settings_get_choice(run->settings, slot);
    if (!pip_settings_check_slot(run->settings, slot, run->knobs, error) ||
        (number && !pip_number_evaluate(number, run->knobs, &value, error))) {
      run->culprit = slot;
      return NULL;
    }
    pip_bindings_set(bound, slot.field->key, value);
  }
  return g_steal_pointer(&bound);
}

/* The joint is NULL after a failure. */
static gboolean split_joint(PipRun *run, PipOutputs *outputs, GError **error) {
  const PipSteps *steps = pip_settings_get_parsed(run->settings);
  const char *const *names = pip_steps_get_results(steps);

  for (guint i = 0; outputs->joint && names[i]; i++) {
    g_autoptr(PipDist) dist = pip_joint_marginal(outputs->joint, i, run->budget, error);
    if (!dist)
      return FALSE;
    PipNamedDist *result = pip_named_dist_new(names[i], dist);
    result->kind = pip_settings_get_nth_result_kind(run->settings, i);
    if (!names[i + 1] && pip_steps_get_outcomes(steps)[0])
      result->labels = g_strdupv((GStrv)pip_steps_get_outcomes(steps));
    g_ptr_array_add(outputs->dists, result);
  }
  return outputs->joint != NULL;
}

static gboolean evaluate(PipRun *run, PipOutputs *outputs, GError **error) {
  g_autoptr(PipBindings) knobs = bind_inputs(run, error);
  if (!knobs)
    return FALSE;
  outputs->joint = pip_steps_evaluate(pip_settings_get_parsed(run->settings), knobs, run->memo,
                                      run->budget, error);
  return split_joint(run, outputs, error);
}

static gboolean sample(PipRun *run, PipOutputs *outputs, GError **error) {
  const PipSteps *steps = pip_settings_get_parsed(run->settings);
  g_autoptr(PipBindings) knobs = bind_inputs(run, error);
  PipPlayer *player = NULL;
  if (!knobs || (pip_steps_has_choice(steps) &&
                 !(player = pip_best_player_new(steps, knobs, run->budget, error))))
    return FALSE;

  outputs->joint = pip_steps_sample(steps, knobs, player, run->n_rolls, run->seed,
                                    &outputs->n_counted, run->budget, error);
  g_clear_pointer(&player, pip_best_player_free);
  return split_joint(run, outputs, error);
}

typedef struct {
  PipOutputs unused; /* first, so that the run's function finds the rest */
  PipBoundFunc func;
  gpointer data;
} Errand;

static gboolean run_errand(PipRun *run, PipOutputs *outputs, GError **error) {
  const Errand *errand = (const Errand *)outputs;
  g_autoptr(PipBindings) knobs = bind_inputs(run, error);
  return knobs && errand->func(pip_settings_get_parsed(run->settings), knobs, errand->data, error);
}

gboolean pip_settings_bind_steps(const PipSettings *self, const PipBindings *knobs,
                                 PipBudget *budget, PipBoundFunc func, gpointer data,
                                 GError **error) {
  Errand errand = {.func = func, .data = data};
  return pip_settings_check_program(self, error) &&
         pip_run_supplied(&(PipRun){self, knobs, budget}, run_errand, &errand.unused, error);
}

static char *summarize(const PipSettings *settings, const PipBindings *knobs) {
  return pip_steps_summarize(settings->program->text, settings->program->shared);
}

static const PipRollKind kind = {
    .evaluate = evaluate,
    .sample = sample,
    .summarize = summarize,
    .language = "steps",
    .reads_shared = TRUE,
    .parse = parse,
    .free = (GDestroyNotify)pip_steps_unref,
    .list_names = list_names,
    .replace_knob = replace_knob,
    .get_use = get_use,
    .rename_use = pip_text_rename_use,
    .replace_knob_in_faulty = pip_faulty_steps_replace_knob,
    .get_results = get_results,
    .get_labels = get_labels,
    .list_notes = list_notes,
    .get_inputs = get_inputs,
    .set_input = set_input,
};

/* "Successes, stress", or for outcomes alone "Hit / Miss". */
static char *name_results(const PipSettings *settings) {
  const char *const *names = pip_settings_get_results(settings);
  const char *const *labels = pip_settings_get_outcome_labels(settings);
  guint n_numbers = g_strv_length((GStrv)names) - (labels[0] != NULL);
  GString *text = g_string_new(NULL);

  for (guint i = 0; i < MIN(n_numbers, MOST_NAMED); i++)
    g_string_append_printf(text, "%s%s", i > 0 ? ", " : "", names[i]);
  guint n_labels = n_numbers == 0 ? g_strv_length((GStrv)labels) : 0;
  for (guint i = 0; i < MIN(n_labels, MOST_NAMED); i++)
    g_string_append_printf(text, "%s%s", i > 0 ? " / " : "", labels[n_labels - 1 - i]);
  if (MAX(n_numbers, n_labels) > MOST_NAMED)
    g_string_append(text, "…");
  if (n_numbers > 0)
    g_strdelimit(text->str, "_", ' ');
  return g_string_free(text, FALSE);
}

static void describe(PipWriter *w) {
  g_autofree char *results = name_results(w->settings);

  pip_writer_say(w, PIP_PHRASE_LABEL, *results ? pip_writer_join(w, results, "", "") : _("Steps"));
  for (int i = 0; i < pip_settings_get_n_slots(w->settings); i++) {
    const PipField *field = pip_settings_get_slot(w->settings, i).field;
    if (field->type == PIP_FIELD_NUMBER)
      pip_writer_say(w, PIP_PHRASE_DETAIL,
                     pip_writer_print(w, w->wording ? C_("setting", "%s: %s") : "%s %s",
                                      field->label, pip_writer_number(w, i).text));
    else if (pip_writer_choice(w, i))
      pip_writer_say(w, PIP_PHRASE_DETAIL, field->label);
  }
}

static PipSettings *make_new(void) {
  return pip_settings_new_program(&pip_mechanic_steps, "");
}

static const PipMechanicRules rules = {.kind = &kind, .describe = describe, .make_new = make_new};

const PipMechanic pip_mechanic_steps = {
    "steps", N_("Steps"), N_("Start empty, and build any mechanic step by step"), .rules = &rules};
