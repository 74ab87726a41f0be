#include <glib/gi18n.h>

#include "cli/columns.h"
#include "cli/commands.h"
#include "cli/csv.h"
#include "cli/studies.h"
#include "mechanics/whole.h"
#include "results/knob-words.h"
#include "results/solver.h"
#include "study/edit.h"
#include "study/roster.h"

#define LARGEST_AVERAGE 1e15

typedef struct {
  PipOptions common;
  PipSearch search;
  GStrv variations; /* each NAME or NAME=VALUES; may be NULL */
  char *roll;
} Request;

static void request_clear(Request *self) {
  pip_options_clear(&self->common);
  g_strfreev(self->variations);
  g_free(self->roll);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Request, request_clear)

static gboolean parse(Request *self, char **arguments, GError **error) {
  g_autofree char *chance = NULL;
  g_autofree char *at_least = NULL;
  g_autofree char *average = NULL;
  g_autofree char *top = NULL;
  g_autofree char *series = NULL;
  const GOptionEntry entries[] = {
      {"chance", 0, 0, G_OPTION_ARG_STRING, &chance, N_("Aim for this chance of success"),
       N_("PERCENT")},
      {"at-least", 0, 0, G_OPTION_ARG_STRING, &at_least,
       N_("The result that counts as a success (default: 1)"), "N"},
      {"average", 0, 0, G_OPTION_ARG_STRING, &average, N_("Aim for this average"), N_("NUMBER")},
      {"vary", 0, 0, G_OPTION_ARG_STRING_ARRAY, &self->variations,
       N_("Try these values of a knob or a field, such as dice=1..10"), N_("NAME[=VALUES]")},
      {"roll", 0, 0, G_OPTION_ARG_STRING, &self->roll,
       N_("Which roll of the study, by number or name (default: 1)"), N_("ROLL")},
      {"series", 0, 0, G_OPTION_ARG_STRING, &series,
       N_("Which result of steps or a script (default: 1)"), "N"},
      {"top", 0, 0, G_OPTION_ARG_STRING, &top, N_("How many settings to list (default: 10)"), "N"},
      {NULL},
  };
  const PipUsage usage = {_("Lists the settings of one roll that come closest to a goal."), entries,
                          .prints = TRUE, .has_success = TRUE};

  PipGoal *goal = &self->search.goal;
  gint64 n_solutions = 10;
  gint64 output = 1;
  goal->at_least = 1;
  if (!pip_options_parse(&self->common, &usage, arguments, error) ||
      !pip_option_read_percent("--chance", chance, &goal->value, error) ||
      !pip_option_read_whole("--at-least", at_least, G_MININT64, G_MAXINT64, &goal->at_least,
                             error) ||
      !pip_option_read_number("--average", average, -LARGEST_AVERAGE, LARGEST_AVERAGE, &goal->value,
                              error) ||
      !pip_option_read_whole("--top", top, 1, PIP_MAX_COMBINATIONS, &n_solutions, error) ||
      !pip_option_read_whole("--series", series, 1, G_MAXINT32, &output, error))
    return FALSE;
  if (!chance == !average)
    return pip_fail_usage(error, _("Give one goal: either --chance or --average."));
  if (average && at_least)
    return pip_fail_usage(error, _("--at-least goes with --chance, not with --average."));
  if (self->common.success && (average || at_least))
    return pip_fail_usage(error, _("Give either %s or %s, not both."),
                          average ? "--average" : "--at-least", "--success");
  if (self->common.results && (series || self->common.results[1]))
    return pip_fail_usage(error, _("Give one result to solve for."));
  if (self->common.sources[1])
    return pip_fail_usage(error, _("Give one source to solve."));

  goal->kind = chance ? PIP_GOAL_CHANCE : PIP_GOAL_AVERAGE;
  self->search.max_solutions = n_solutions;
  if (series) {
    self->common.results = g_new0(char *, 2);
    self->common.results[0] = g_strdup_printf("%d", (int)output);
  }
  self->search.result = self->common.results ? self->common.results[0] : NULL;
  self->search.given = self->common.given;
  self->search.success = self->common.success;
  return TRUE;
}

/* Numbers count the rolls that are not hidden, as `series` does in a table. */
static PipRoll *find_roll(PipStudy *study, const char *wanted, GError **error) {
  gint64 number = 1;
  gboolean by_name = wanted && !pip_whole_parse(wanted, &number);
  gint64 n_shown = 0;
  for (guint i = 0; i < pip_study_get_n_rolls(study); i++) {
    PipRoll *roll = pip_study_get_roll(study, i);
    if (by_name ? pip_name_equal(pip_roll_get_display_name(roll), wanted) ||
                      pip_name_equal(pip_roll_get_csv_name(roll), wanted)
                : !pip_roll_get_hidden(roll) && ++n_shown == number)
      return roll;
  }
  pip_error_set(error, PIP_ERROR_INVALID, PIP_NOWHERE, _("There is no roll “%s”."),
                wanted ? wanted : "1");
  return NULL;
}

static PipFreedom free_knob(PipKnob *knob) {
  return (PipFreedom){PIP_NO_SLOT, pip_knob_get_name(knob), G_MININT64, G_MAXINT64};
}

static gboolean vary_knob(PipRoll *roll, const char *name, const char *values, PipFreedom *freedom,
                          GError **error) {
  PipStudy *study = pip_part_get_study(roll);
  PipKnob *knob = pip_study_find_knob(study, name);
  if (!knob && !values)
    return pip_fail_usage(error, _("Say which values to try, as in --vary %s=1..10."), name);
  if (!knob)
    knob = pip_study_add_knob(study, name, values, error);
  else if (values && !pip_knob_set_values(knob, values, error))
    return FALSE;
  if (knob)
    *freedom = free_knob(knob);
  return knob != NULL;
}

static PipFreedom free_field(PipSlot slot) {
  return (PipFreedom){slot, NULL, slot.field->min, slot.field->max};
}

static gboolean has_own_range(const PipField *field) {
  return field->role == PIP_ROLE_INPUT && field->type == PIP_FIELD_NUMBER &&
         field->max - field->min < PIP_MAX_COMBINATIONS;
}

static gboolean vary_field(PipSlot slot, const char *values, PipFreedom *freedom, GError **error) {
  const char *key = slot.field->key;
  *freedom = free_field(slot);
  if (!values && has_own_range(slot.field))
    return TRUE;
  if (slot.field->type != PIP_FIELD_NUMBER)
    return !values ||
           pip_fail_usage(error, _("“%s” takes all its choices: write --vary %s."), key, key);

  g_autoptr(GArray) list =
      values ? pip_whole_list_parse(values, PIP_MAX_COMBINATIONS, error) : NULL;
  if (values && !list)
    return FALSE;
  gboolean is_range = list && list->len > 0;
  for (guint i = 1; is_range && i < list->len; i++)
    is_range = (guint64)g_array_index(list, gint64, i) - g_array_index(list, gint64, i - 1) == 1;
  if (!is_range)
    return pip_fail_usage(error, _("A field takes one range, as in --vary %s=1..10."), key);
  freedom->first = g_array_index(list, gint64, 0);
  freedom->last = g_array_index(list, gint64, list->len - 1);
  return TRUE;
}

static const char *name_freedom(const PipFreedom *freedom) {
  return freedom->slot.field ? freedom->slot.field->key : freedom->knob;
}

static gboolean add_variation(GArray *freedoms, PipRoll *roll, const char *text, GError **error) {
  g_auto(GStrv) halves = g_strsplit(text, "=", 2);
  const char *name = halves[0] ? g_strstrip(halves[0]) : "";
  const char *values = halves[0] ? halves[1] : NULL;
  for (guint i = 0; i < freedoms->len; i++)
    if (pip_name_equal(name_freedom(&g_array_index(freedoms, PipFreedom, i)), name))
      return pip_fail_usage(error, _("“%s” is varied twice."), name);

  PipSlot slot = pip_settings_find_slot(pip_roll_get_settings(roll), name, 0);
  PipKnob *knob = pip_study_find_knob(pip_part_get_study(roll), name);
  PipKnob *roster = pip_study_find_roster_of(pip_part_get_study(roll), name);
  gboolean is_knob =
      knob ? pip_roll_follows(roll, knob) : !roster && pip_roll_uses_knob(roll, name);
  gboolean is_field =
      slot.field && (slot.field->type == PIP_FIELD_NUMBER || slot.field->type == PIP_FIELD_CHOICE ||
                     slot.field->type == PIP_FIELD_SWITCH);
  if (roster && !is_field)
    return pip_fail_usage(error, _("“%s” is a column of a roster. Try its rows with --vary %s."),
                          name, pip_knob_get_name(roster));
  if (!is_knob && !is_field)
    return pip_error_set(error, PIP_ERROR_INVALID, PIP_NOWHERE,
                         _("This roll has no knob or field “%s” to vary."), name);

  PipFreedom freedom = {0};
  if (is_knob ? !vary_knob(roll, name, values, &freedom, error)
              : !vary_field(slot, values, &freedom, error))
    return FALSE;
  g_array_append_val(freedoms, freedom);
  return TRUE;
}

static gboolean is_free_input(const PipSettings *settings, PipSlot slot, const PipBindings *held) {
  return has_own_range(slot.field) && pip_settings_is_initial(settings, slot) &&
         !pip_bindings_lookup(held, slot.field->key, NULL);
}

/* Without --vary, every knob of the roll varies, and every input with a range, but those that --set
 * holds. */
static GArray *list_freedoms(const Request *request, PipRoll *roll, const PipBindings *held,
                             GError **error) {
  g_autoptr(GArray) freedoms = g_array_new(FALSE, FALSE, sizeof(PipFreedom));
  for (char **variation = request->variations; variation && *variation; variation++)
    if (!add_variation(freedoms, roll, *variation, error))
      return NULL;

  PipStudy *study = pip_part_get_study(roll);
  for (guint i = 0; !request->variations && i < pip_study_get_n_knobs(study); i++) {
    PipFreedom freedom = free_knob(pip_study_get_knob(study, i));
    if (pip_roll_follows(roll, pip_study_get_knob(study, i)) &&
        !pip_bindings_lookup(held, freedom.knob, NULL))
      g_array_append_val(freedoms, freedom);
  }
  const PipSettings *settings = pip_roll_get_settings(roll);
  for (int i = 0; !request->variations && i < pip_settings_get_n_slots(settings); i++) {
    PipFreedom freedom = free_field(pip_settings_get_slot(settings, i));
    if (is_free_input(settings, freedom.slot, held))
      g_array_append_val(freedoms, freedom);
  }
  if (freedoms->len > 0)
    return g_steal_pointer(&freedoms);
  pip_fail_usage(error, _("Say what may vary, as in --vary dice=1..10."));
  return NULL;
}

static void print_csv(const PipSearch *search, const GPtrArray *solutions) {
  g_autoptr(GString) line = g_string_new("rank,value,difference");
  for (guint i = 0; i < search->n_freedoms; i++)
    pip_csv_add_text(line, name_freedom(&search->freedoms[i]));
  pip_csv_print_line(line);

  for (guint rank = 0; rank < solutions->len; rank++) {
    const PipSolution *solution = solutions->pdata[rank];
    g_string_printf(line, "%u", rank + 1);
    pip_csv_add_number(line, solution->value);
    pip_csv_add_number(line, solution->value - search->goal.value);
    for (guint i = 0; i < search->n_freedoms; i++) {
      PipSlot slot = search->freedoms[i].slot;
      if (slot.field && slot.field->type != PIP_FIELD_NUMBER)
        pip_csv_add_text(line, pip_settings_get_text(solution->settings, slot));
      else
        pip_csv_add_whole(line, solution->parts[i].value);
    }
    pip_csv_print_line(line);
  }
}

static void print_text(const PipSearch *search, PipRoll *roll, const PipInquiry *inquiry,
                       const GPtrArray *solutions) {
  const PipGoal *goal = &search->goal;
  g_autofree char *alignments = g_strnfill(search->n_freedoms + 2, 'r');
  g_autoptr(PipColumns) columns = pip_columns_new(alignments);
  for (guint i = 0; i < search->n_freedoms; i++)
    pip_columns_add(columns, ((const PipSolution *)solutions->pdata[0])->parts[i].label);
  pip_columns_take(columns, goal->kind == PIP_GOAL_AVERAGE ? g_strdup(_("Average"))
                            : inquiry->success             ? pip_inquiry_describe_success(inquiry)
                                               : g_strdup_printf(_("Chance of at least %lld"),
                                                                 (long long)goal->at_least));
  /* Translators: how far some settings are from the goal. */
  pip_columns_add(columns, _("Off by"));

  for (guint rank = 0; rank < solutions->len; rank++) {
    const PipSolution *solution = solutions->pdata[rank];
    for (guint i = 0; i < solution->n_parts; i++)
      pip_columns_add(columns, solution->parts[i].text);
    pip_columns_add(columns, solution->value_text);
    pip_columns_add(columns, solution->miss_text);
  }
  g_autofree char *given = pip_inquiry_describe_given(inquiry);
  g_autoptr(GArray) results = pip_settings_list_columns(pip_roll_get_settings(roll));
  g_autoptr(GArray) picked = pip_result_query_pick(&inquiry->query, results, TRUE);
  gboolean names_result =
      picked->len > 0 &&
      (!inquiry->success || pip_criterion_mentions(inquiry->success, PIP_SHOWN_RESULT));
  g_autofree char *heading =
      names_result
          ? pip_state_value(pip_roll_get_display_name(roll),
                            g_array_index(results, PipColumn, g_array_index(picked, guint, 0)).name)
          : g_strdup(pip_roll_get_display_name(roll));
  pip_print_line(heading);
  if (given)
    pip_print_line(given);
  pip_columns_print(columns);
}

PipExit pip_command_solve(char **arguments) {
  g_autoptr(GError) error = NULL;
  g_auto(Request) request = {0};
  if (!parse(&request, arguments, &error))
    return pip_say_error(NULL, error);
  PipExit status = PIP_EXIT_FAILURE;
  g_autoptr(PipSources) sources = pip_sources_new(&request.common, &status);
  if (!sources)
    return status;

  g_autoptr(PipStudy) study = pip_gather_study(sources, &error);
  PipRoll *roll = study ? find_roll(study, request.roll, &error) : NULL;
  g_autoptr(GArray) freedoms = roll ? list_freedoms(&request, roll, sources->knobs, &error) : NULL;
  if (!freedoms)
    return pip_say_error(NULL, error);

  request.search.freedoms = (const PipFreedom *)freedoms->data;
  request.search.n_freedoms = freedoms->len;
  const PipEffort effort = {.time_limit = request.common.time_limit};
  gint64 start = g_get_monotonic_time();
  PipSlot culprit = PIP_NO_SLOT;
  g_autoptr(GPtrArray) solutions =
      pip_roll_solve(roll, NULL, &request.search, &effort, NULL, &culprit, &error);
  if (!solutions) {
    pip_say_roll_error(roll, culprit, error);
    return PIP_EXIT_FAILURE;
  }
  pip_say_timing(&request.common, sources->microseconds + g_get_monotonic_time() - start);

  if (request.common.csv)
    print_csv(&request.search, solutions);
  else
    print_text(&request.search, roll, sources->inquiry, solutions);
  return PIP_EXIT_SUCCESS;
}
