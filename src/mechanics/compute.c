#include "mechanics/compute.h"

#include "engine/bounds.h"
#include "engine/fight.h"
#include "evaluate/pasted.h"
#include "evaluate/steps.h"
#include "mechanics/rules.h"
#include "notation/sample.h"
#include "steps/sample.h"

static gboolean is_typed(const PipSettings *self) {
  return pip_settings_get_mechanic(self) == &pip_mechanic_formula;
}

static PipFormula *parse_typed(const PipSettings *self, GError **error) {
  const PipNumber *number = pip_settings_get_number(self, pip_settings_get_slot(self, 0));
  const PipFormula *formula = pip_number_get_formula(number);
  return formula ? pip_formula_ref(formula) : pip_formula_read(pip_number_get_text(number), error);
}

static PipPlace find_word(const char *text, const char *word) {
  g_autofree char *pattern = g_strdup_printf("\\b\\Q%s\\E\\b", word);
  g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  PipPlace place = PIP_NOWHERE;

  if (regex && g_regex_match(regex, text, 0, &match))
    g_match_info_fetch_pos(match, 0, &place.start, &place.end);
  return place;
}

static gboolean check_names(const PipFormula *formula, const PipBindings *knobs, GError **error) {
  for (const char *const *name = pip_formula_get_knobs(formula); *name; name++) {
    if (pip_bindings_lookup(knobs, *name, NULL))
      continue;
    pip_error_set(error, PIP_ERROR_UNKNOWN_NAME, find_word(pip_formula_get_text(formula), *name),
                  _("There is no knob named “%s”."), *name);
    pip_formula_explain_names(formula, knobs, error);
    return FALSE;
  }
  return TRUE;
}

static gboolean check_number(const PipField *field, const PipNumber *number,
                             const PipBindings *knobs, GError **error) {
  gint64 value = 0;

  if (pip_number_get_kind(number) == PIP_NUMBER_EMPTY && (field->flags & PIP_FIELD_OPTIONAL))
    return TRUE;
  if (!pip_number_has_dice(number))
    return pip_number_evaluate(number, knobs, &value, error) &&
           pip_field_check_range(field, value, error);
  if (!(field->flags & PIP_FIELD_ROLLED))
    return pip_error_set(error, PIP_ERROR_INVALID, PIP_NOWHERE,
                         _("This takes a number or a formula of knobs, but no dice."));
  return check_names(pip_number_get_formula(number), knobs, error);
}

gboolean pip_settings_check_slot(const PipSettings *self, PipSlot slot, const PipBindings *knobs,
                                 GError **error) {
  if (pip_settings_why_disabled(self, slot))
    return TRUE;

  if (slot.field->type == PIP_FIELD_NUMBER)
    return check_number(slot.field, pip_settings_get_number(self, slot), knobs, error);
  if (slot.field->type == PIP_FIELD_FACES) {
    g_autoptr(GArray) faces = pip_faces_parse(pip_settings_get_text(self, slot), error);
    return faces != NULL;
  }
  if (slot.field->type == PIP_FIELD_FORMULA) {
    g_autoptr(PipFormula) formula = parse_typed(self, error);
    return formula && check_names(formula, knobs, error);
  }
  return TRUE;
}

static void blame(PipSlot *culprit, PipSlot slot) {
  if (culprit)
    *culprit = slot;
}

static gboolean check_all(const PipSettings *self, const PipBindings *knobs, PipSlot *culprit,
                          GError **error) {
  for (int i = 0; i < pip_settings_get_n_slots(self); i++) {
    PipSlot slot = pip_settings_get_slot(self, i);
    if (!pip_settings_check_slot(self, slot, knobs, error)) {
      blame(culprit, slot);
      return FALSE;
    }
  }
  return TRUE;
}

/* A place in a formula that the user never saw would only mislead. */
static void propagate_without_place(GError **error, const GError *cause) {
  if (cause->domain == PIP_ERROR)
    pip_error_set(error, cause->code, PIP_NOWHERE, "%s", cause->message);
  else
    g_propagate_error(error, g_error_copy(cause));
}

static const char *run_writer(PipWriter *writer, PipSlot *culprit, GError **error) {
  const char *text = pip_settings_get_mechanic(writer->settings)->rules->write(writer);
  if (!writer->error)
    return text;
  blame(culprit, writer->culprit);
  g_propagate_error(error, g_steal_pointer(&writer->error));
  return NULL;
}

static PipFormula *parse_written(const char *text, GError **error) {
  g_autoptr(GError) cause = NULL;
  PipFormula *formula = text ? pip_formula_parse(text, &cause) : NULL;
  if (cause)
    pip_error_set(error, cause->code, PIP_NOWHERE,
                  /* Translators: %s is a sentence that names a limit. */
                  _("This roll has too many parts to be written as one formula. %s"),
                  cause->message);
  return formula;
}

PipFormula *pip_settings_build_formula(const PipSettings *self, const PipBindings *knobs,
                                       PipSlot *culprit, GError **error) {
  if (is_typed(self)) {
    PipFormula *typed = parse_typed(self, error);
    blame(culprit, typed ? PIP_NO_SLOT : pip_settings_get_slot(self, 0));
    return typed;
  }

  blame(culprit, PIP_NO_SLOT);
  if (!check_all(self, knobs, culprit, error))
    return NULL;

  g_auto(PipWriter) writer;
  pip_writer_init(&writer, self, knobs);
  return parse_written(run_writer(&writer, culprit, error), error);
}

static PipSteps *build_steps(PipRun *run, PipWriter *writer, GError **error) {
  run->culprit = PIP_NO_SLOT;
  if (!check_all(run->settings, run->knobs, &run->culprit, error))
    return NULL;

  pip_settings_get_mechanic(run->settings)->rules->write_steps(writer);
  if (writer->error) {
    run->culprit = writer->culprit;
    g_propagate_error(error, g_steal_pointer(&writer->error));
    return NULL;
  }
  g_autoptr(GError) cause = NULL;
  PipSteps *steps = pip_steps_parse(writer->steps->str, NULL, &cause);
  if (!steps)
    propagate_without_place(error, cause);
  return steps;
}

/* Finds a field whose own dice cannot be rolled. */
static gboolean blame_dice(const PipSettings *self, const PipBindings *knobs, PipBudget *budget,
                           PipSlot *culprit, GError **error) {
  for (int i = 0; i < pip_settings_get_n_slots(self); i++) {
    PipSlot slot = pip_settings_get_slot(self, i);
    if (!(slot.field->flags & PIP_FIELD_ROLLED))
      continue;
    const PipFormula *formula = pip_number_get_formula(pip_settings_get_number(self, slot));
    if (!formula)
      continue;
    g_autoptr(PipDist) dist = pip_formula_evaluate(formula, knobs, NULL, budget, error);
    if (!dist) {
      blame(culprit, slot);
      return TRUE;
    }
  }
  return FALSE;
}

static PipFormula *find_formula(const PipSettings *self, const PipBindings *knobs, PipSlot *culprit,
                                GError **error) {
  const PipFormula *general = is_typed(self) ? NULL : pip_settings_get_general_formula(self);
  if (!general)
    return pip_settings_build_formula(self, knobs, culprit, error);

  blame(culprit, PIP_NO_SLOT);
  return check_all(self, knobs, culprit, error) ? pip_formula_ref(general) : NULL;
}

/* With the knobs' values in place, the mechanic may see which of its fields is at fault. */
static gboolean blame_rules(const PipSettings *self, const PipBindings *knobs, PipSlot *culprit,
                            GError **error) {
  g_auto(PipWriter) writer;
  pip_writer_init(&writer, self, knobs);
  return run_writer(&writer, culprit, error) == NULL;
}

/* Where the run has failed with this cause, finds the field to blame. */
static void explain(PipRun *run, gboolean had_formula, GError *cause, GError **error) {
  const PipSettings *self = run->settings;
  gboolean interrupted = pip_error_is_interruption(cause);

  if (is_typed(self)) {
    run->culprit = interrupted ? PIP_NO_SLOT : pip_settings_get_slot(self, 0);
    g_propagate_error(error, g_error_copy(cause));
  } else if (interrupted ||
             !((had_formula && blame_rules(self, run->knobs, &run->culprit, error)) ||
               blame_dice(self, run->knobs, run->budget, &run->culprit, error))) {
    propagate_without_place(error, cause);
  }
}

/* Takes the distribution, and gives it the bounds of a formula with the same possible results. */
static PipDist *take_bounds(PipRun *run, PipDist *taken, const char *text, GError **error) {
  g_autoptr(PipDist) dist = taken;
  g_autoptr(GError) cause = NULL;
  g_autoptr(PipFormula) formula = pip_formula_parse(text, &cause);
  g_autoptr(PipDist) alike =
      formula ? pip_formula_evaluate(formula, run->knobs, run->memo, run->budget, &cause) : NULL;
  if (!alike) {
    explain(run, FALSE, cause, error);
    return NULL;
  }
  PipBounds bounds = pip_dist_get_bounds(alike);
  bounds.unlisted = bounds.all;
  return pip_dist_narrow(g_steal_pointer(&dist), bounds, run->budget, error);
}

static PipDist *compute_steps(PipRun *run, gboolean sampled, GError **error) {
  g_auto(PipWriter) writer;
  pip_writer_init(&writer, run->settings, run->knobs);
  writer.for_playtest = sampled;
  g_autoptr(PipSteps) steps = build_steps(run, &writer, error);
  if (!steps)
    return NULL;

  g_autoptr(GError) cause = NULL;
  g_autoptr(PipJoint) joint =
      sampled ? pip_steps_sample(steps, run->knobs, NULL, run->n_rolls, run->seed, NULL,
                                 run->budget, &cause)
              : pip_steps_evaluate(steps, run->knobs, run->memo, run->budget, &cause);
  if (!joint) {
    explain(run, FALSE, cause, error);
    return NULL;
  }
  g_autoptr(PipDist) dist = pip_joint_marginal(joint, 0, run->budget, error);
  if (dist && dist->cut && writer.same_outcomes)
    return take_bounds(run, g_steal_pointer(&dist), writer.same_outcomes, error);
  if (!dist || writer.hit_points == 0)
    return g_steal_pointer(&dist);
  const PipDist *round = dist;
  return pip_fight_rounds_to_kill(&(PipFight){writer.hit_points, &round, 1}, run->budget, error);
}

static PipDist *compute(PipRun *run, gboolean sampled, GError **error) {
  gboolean has_steps = !is_typed(run->settings);
  g_autoptr(PipFormula) formula = (sampled ? pip_settings_build_formula : find_formula)(
      run->settings, run->knobs, &run->culprit, has_steps ? NULL : error);
  if (!formula)
    return has_steps ? compute_steps(run, sampled, error) : NULL;
  if (sampled)
    return pip_formula_sample(formula, run->knobs, run->n_rolls, run->seed, run->budget, error);

  g_autoptr(GError) cause = NULL;
  PipDist *dist = pip_formula_evaluate(formula, run->knobs, run->memo, run->budget, &cause);
  if (!dist && !has_steps)
    pip_formula_explain_names(formula, run->knobs, &cause);
  if (!dist)
    explain(run, TRUE, cause, error);
  return dist;
}

/* Takes over the distribution, which is NULL after a failure. */
static gboolean give(PipRun *run, PipDist *dist, PipOutputs *outputs) {
  if (!dist)
    return FALSE;
  PipNamedDist *result = pip_named_dist_new(NULL, dist);
  pip_dist_unref(dist);
  result->kind = pip_settings_get_result_kind(run->settings);
  g_ptr_array_add(outputs->dists, result);
  return TRUE;
}

static gboolean evaluate(PipRun *run, PipOutputs *outputs, GError **error) {
  return give(run, compute(run, FALSE, error), outputs);
}

static gboolean sample(PipRun *run, PipOutputs *outputs, GError **error) {
  return give(run, compute(run, TRUE, error), outputs);
}

const PipRollKind pip_kind_fields = {evaluate, sample, pip_summarize_fields};

/* A knob that is fixed in one field is fixed in all, or its slider would move half of the roll. */
static PipSettings *fix_shaping_knobs(const PipSettings *self, const PipBindings *knobs,
                                      GStrvBuilder *fixed) {
  g_auto(PipWriter) writer;
  pip_writer_init(&writer, self, NULL);
  writer.fallback = knobs;
  run_writer(&writer, NULL, NULL);

  PipSettings *result = pip_settings_ref(self);
  for (guint i = 0; i < writer.fixed_knobs->len; i++) {
    const char *name = g_ptr_array_index(writer.fixed_knobs, i);
    gint64 value = 0;
    if (!pip_settings_mention_knob(result, name) || !pip_bindings_lookup(knobs, name, &value))
      continue;
    g_autoptr(PipSettings) before = result;
    result = pip_settings_with_knob_fixed(before, name, value);
    g_strv_builder_add(fixed, name);
  }
  return result;
}

char *pip_settings_convert(const PipSettings *self, const PipBindings *knobs, GStrv *fixed_knobs,
                           GError **error) {
  if (pip_settings_get_kind(self) != &pip_kind_fields) {
    pip_error_set(error, PIP_ERROR_INVALID, PIP_NOWHERE,
                  _("This roll cannot be written as a formula."));
    return NULL;
  }
  if (!is_typed(self) && !check_all(self, knobs, NULL, error))
    return NULL;

  g_autoptr(GStrvBuilder) fixed = g_strv_builder_new();
  g_autoptr(PipSettings) shaped = fix_shaping_knobs(self, knobs, fixed);
  g_auto(PipWriter) writer;
  pip_writer_init(&writer, shaped, NULL);
  const char *text = run_writer(&writer, NULL, error);
  g_autoptr(PipFormula) formula = is_typed(self) ? NULL : parse_written(text, error);
  if (!formula && !is_typed(self))
    return NULL;
  if (text && fixed_knobs)
    *fixed_knobs = g_strv_builder_end(fixed);
  return g_strdup(text);
}
