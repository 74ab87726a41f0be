#include "cli/studies.h"

#include <glib/gi18n.h>
#include <locale.h>

#include "cli/set.h"
#include "evaluate/pasted.h"
#include "mechanics/inputs.h"
#include "results/export-charts.h"
#include "study/edit.h"
#include "study/file-kind.h"
#include "study/file.h"
#include "study/roster.h"
#include "study/steps-file.h"

/* The key under which a roll holds the PipOperand that it came from. */
#define OPERAND "pip-operand"

char *pip_locate_in_roll(PipRoll *roll, PipSlot slot) {
  const PipOperand *operand = g_object_get_data(G_OBJECT(roll), OPERAND);
  if (!operand->study && slot.field && slot.field->role == PIP_ROLE_INPUT)
    return g_strconcat(operand->argument, ": ", slot.field->key, NULL);
  if (!operand->study)
    return pip_roll_get_kind(roll)->language ? g_strdup(operand->argument) : NULL;
  g_autofree char *place = pip_roll_locate_slot(roll, slot);
  return g_strconcat(operand->argument, ": ", place, NULL);
}

/* The name is borrowed. */
static PipOrigin find_origin(PipRoll *roll, PipSlot slot, const char *name) {
  const PipSettings *settings = pip_roll_get_settings(roll);
  return (PipOrigin){name, pip_settings_get_faulty_text(settings, slot),
                     !slot.field && pip_settings_get_program(settings)};
}

void pip_say_roll_error(PipRoll *roll, PipSlot culprit, const GError *error) {
  g_autofree char *name = pip_locate_in_roll(roll, culprit);
  PipOrigin origin = find_origin(roll, culprit, name);
  pip_say_error(&origin, error);
}

void pip_say_problem(PipStudy *study, const PipProblem *problem) {
  PipRoll *roll = pip_study_find_roll(study, problem->roll);
  g_autofree char *name = pip_locate_in_roll(roll, problem->culprit);
  g_autofree char *message = pip_problem_describe(problem);
  PipOrigin origin = find_origin(roll, problem->culprit, name);
  PipRemark remark = {message, problem->remark->place, problem->remark->fixes};
  pip_say_remark(problem->is_warning ? PIP_MESSAGE_WARNING : PIP_MESSAGE_ERROR, &origin, &remark);
}

void pip_say_roll_remarks(PipMessageKind kind, PipRoll *roll, PipSlot slot,
                          const GPtrArray *remarks) {
  g_autofree char *name = pip_locate_in_roll(roll, slot);
  PipOrigin origin = find_origin(roll, slot, name);
  pip_say_remarks(kind, &origin, remarks);
}

static void adopt(PipRoll *roll, const PipOperand *operand) {
  const PipSettings *settings = pip_roll_get_settings(roll);
  g_object_set_data(G_OBJECT(roll), OPERAND, (gpointer)operand);
  if (pip_roll_get_hidden(roll))
    return;

  gconstpointer parsed = pip_settings_get_parsed(settings);
  if (parsed && pip_roll_get_kind(roll)->list_notes) {
    g_autoptr(GPtrArray) notes = pip_roll_get_kind(roll)->list_notes(parsed);
    pip_say_roll_remarks(PIP_MESSAGE_NOTE, roll, PIP_NO_SLOT, notes);
  }
  for (int i = 0; i < pip_settings_get_n_slots(settings); i++) {
    PipSlot slot = pip_settings_get_slot(settings, i);
    if (slot.field->type != PIP_FIELD_FORMULA && !(slot.field->flags & PIP_FIELD_ROLLED))
      continue;
    const PipFormula *formula = pip_number_get_formula(pip_settings_get_number(settings, slot));
    g_autoptr(GPtrArray) notes = formula ? pip_formula_list_notes(formula) : NULL;
    if (notes)
      pip_say_roll_remarks(PIP_MESSAGE_NOTE, roll, slot, notes);
  }
}

void pip_adopt_operand(const PipOperand *operand) {
  if (operand->roll)
    adopt(operand->roll, operand);
  for (guint i = 0; operand->study && i < pip_study_get_n_rolls(operand->study); i++)
    adopt(pip_study_get_roll(operand->study, i), operand);
}

char *pip_begin_english(PipStudy *study) {
  char *language = g_strdup(setlocale(LC_MESSAGES, NULL));
  setlocale(LC_MESSAGES, "C");
  pip_study_refresh_roll_names(study);
  return language;
}

void pip_end_english(char *language) {
  setlocale(LC_MESSAGES, language);
  g_free(language);
}

void pip_ask_of_chart(PipChart *chart, const PipOptions *options) {
  if (options->results)
    g_object_set(chart, "results", options->results, NULL);
  if (options->against)
    g_object_set(chart, "against", options->against, NULL);
  if (options->given)
    g_object_set(chart, "given", options->given, NULL);
  if (options->success)
    g_object_set(chart, "success", options->success, NULL);
}

PipChart *pip_find_numbered_chart(PipStudy *study, gint64 number) {
  guint n_charts = pip_study_get_n_charts(study);
  if (number <= n_charts)
    return pip_study_get_chart(study, number - 1);
  pip_say(PIP_MESSAGE_ERROR, NULL,
          ngettext("There is no chart %lld, only %u chart.",
                   "There is no chart %lld, only %u charts.", n_charts),
          (long long)number, n_charts);
  return NULL;
}

PipChartResult *pip_compute_chart(PipSources *sources, PipChart *chart, const PipEffort *effort,
                                  gboolean in_english, const char *place) {
  PipStudy *study = pip_part_get_study(chart);
  g_autoptr(GError) error = NULL;
  gint64 start = g_get_monotonic_time();
  char *language = in_english ? pip_begin_english(study) : NULL;
  g_autoptr(PipChartResult) result = pip_chart_evaluate(chart, effort, NULL, &error);
  if (language)
    pip_end_english(language);
  sources->microseconds += g_get_monotonic_time() - start;

  gboolean said_error = FALSE;
  const GPtrArray *problems = result ? pip_chart_result_get_problems(result) : NULL;
  for (guint i = 0; problems && i < problems->len; i++) {
    const PipProblem *problem = problems->pdata[i];
    pip_say_problem(study, problem);
    said_error |= !problem->is_warning;
  }
  if (result && pip_chart_result_check(result, study, &error))
    return g_steal_pointer(&result);
  if (!said_error)
    pip_say_error(&(PipOrigin){place}, error);
  return NULL;
}

gboolean pip_rolls_use_name(PipStudy *study, const char *name) {
  for (guint i = 0; i < pip_study_get_n_rolls(study); i++)
    if (pip_roll_uses_knob(pip_study_get_roll(study, i), name))
      return TRUE;
  return FALSE;
}

gboolean pip_supply_knob(PipStudy *study, const PipSources *sources, const char *name, gint64 value,
                         GError **error) {
  if (pip_study_find_giver(study, name) ||
      !(pip_rolls_use_name(study, name) || pip_sources_ask_about(sources, name)))
    return TRUE;
  g_autofree char *values = g_strdup_printf("%lld", (long long)value);
  return pip_study_add_knob(study, name, values, error) != NULL;
}

static gboolean supply_knobs(PipStudy *study, const char *const *names, const PipSources *sources,
                             GError **error) {
  for (const char *const *name = names; *name; name++) {
    gint64 value = 0;
    if (pip_bindings_lookup(sources->knobs, *name, &value) &&
        !pip_supply_knob(study, sources, *name, value, error))
      return FALSE;
  }
  return TRUE;
}

/* Steps go by their file's name in a chart, since their results have names of their own. */
static char *name_loose_roll(const PipOperand *operand) {
  if (*pip_roll_get_name(operand->roll) ||
      !pip_settings_get_results(pip_roll_get_settings(operand->roll))[0])
    return g_strdup(pip_roll_get_name(operand->roll));
  g_autofree char *stem = pip_file_name_get_stem(operand->argument);
  return g_filename_display_name(stem);
}

gboolean pip_add_loose_operands(PipStudy *study, const PipSources *sources, GError **error) {
  for (guint i = 0; i < sources->operands->len; i++) {
    PipOperand *operand = sources->operands->pdata[i];
    if (operand->study)
      continue;
    if (pip_study_get_n_rolls(study) == PIP_MAX_STUDY_PARTS)
      return pip_error_set(error, PIP_ERROR_SIZE_LIMIT, PIP_NOWHERE,
                           _("A chart can be made of at most %d rolls."), PIP_MAX_STUDY_PARTS);

    PipRoll *roll = pip_study_append(study, pip_roll_new(pip_roll_get_settings(operand->roll)));
    g_autofree char *name = name_loose_roll(operand);
    g_object_set(roll, "name", name, NULL);
    g_object_set_data(G_OBJECT(roll), OPERAND, operand);
    if (!supply_knobs(study, pip_settings_get_knobs(pip_roll_get_settings(roll)), sources, error))
      return FALSE;
  }
  const PipInquiry *inquiry = sources->inquiry;
  return (!inquiry->given ||
          supply_knobs(study, pip_criterion_get_names(inquiry->given), sources, error)) &&
         (!inquiry->success ||
          supply_knobs(study, pip_criterion_get_names(inquiry->success), sources, error));
}

PipStudy *pip_gather_study(const PipSources *sources, GError **error) {
  g_autoptr(PipStudy) study = NULL;
  for (guint i = 0; i < sources->operands->len; i++) {
    const PipOperand *operand = sources->operands->pdata[i];
    if (operand->study && study) {
      pip_fail_usage(error, _("Give one study at a time. Only export --all takes several."));
      return NULL;
    }
    if (operand->study)
      study = g_object_ref(operand->study);
  }
  if (!study) {
    study = pip_study_new();
    PipChart *chart = pip_study_append(study, pip_chart_new());
    PipRoll *first = ((const PipOperand *)sources->operands->pdata[0])->roll;
    /* As in the window: a line suits neither outcomes nor a result such as "wins". */
    if (sources->operands->len == 1 && pip_settings_get_results(pip_roll_get_settings(first))[0]) {
      g_autofree char *name = name_loose_roll(sources->operands->pdata[0]);
      g_autofree char *title = pip_title_name(name);
      g_object_set(study, "title", title, NULL);
      g_object_set(chart, "style", PIP_CHART_BARS, NULL);
    }
  }
  return pip_add_loose_operands(study, sources, error) ? g_steal_pointer(&study) : NULL;
}

gboolean pip_sources_describe_chart(const PipSources *sources) {
  PipRoll *roll = ((const PipOperand *)sources->operands->pdata[0])->roll;
  const PipSettings *settings = roll ? pip_roll_get_settings(roll) : NULL;

  return sources->operands->len == 1 && settings && pip_settings_get_results(settings)[0] &&
         pip_steps_file_has_chart(pip_settings_get_program(settings));
}

PipStudy *pip_read_described_study(const PipSources *sources, GError **error) {
  PipOperand *operand = sources->operands->pdata[0];
  const char *text = pip_settings_get_program(pip_roll_get_settings(operand->roll));
  g_autofree char *name = name_loose_roll(operand);
  g_autoptr(PipStudy) study = pip_study_parse_steps_file(text, name, error);
  if (!study)
    return NULL;

  /* With the heading again, since the places of errors must be those of the file. */
  PipRoll *roll = pip_study_get_roll(study, 0);
  g_autoptr(PipSettings) whole = pip_settings_with_program(pip_roll_get_settings(roll), text);
  g_object_set(roll, "settings", whole, NULL);
  g_object_set_data(G_OBJECT(roll), OPERAND, operand);
  return pip_repeat_settings(sources, study, error) ? g_steal_pointer(&study) : NULL;
}
