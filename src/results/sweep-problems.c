#include "results/sweep-problems.h"

#include <glib/gi18n.h>

#include "mechanics/spelling.h"
#include "results/knob-words.h"
#include "study/roster.h"

/* The values of those swept knobs that matter to the cell's roll. */
static char *describe_cell(const PipPlan *plan, gsize number) {
  PipCellIndex index = pip_plan_locate_cell(plan, number);
  PipRoll *roll = pip_plan_get_track(plan, index.track)->source->roll;
  g_autoptr(PipBindings) knobs = pip_plan_bind(plan, index);
  PipKnob *swept[] = {plan->x.knob, plan->series.knob, plan->panels.knob};

  g_autoptr(GPtrArray) parts = pip_parts_new();
  for (gsize i = 0; i < G_N_ELEMENTS(swept); i++)
    if (swept[i] && pip_roll_follows(roll, swept[i]))
      g_ptr_array_add(parts, pip_knob_state_bound_value(swept[i], knobs));
  return pip_parts_join(parts);
}

static void add_problem(PipSweep *self, const PipSource *source, PipProblem problem) {
  problem.roll = pip_part_get_id(source->roll);
  g_ptr_array_add(self->problems, g_memdup2(&problem, sizeof problem));
}

/* An axis that reads "d6" must not pass off a plain 6 as a die. */
static void warn_of_unrolled_dice(PipSweep *self, const PipSource *source) {
  PipStudy *study = pip_part_get_study(source->roll);
  for (guint i = 0; i < pip_study_get_n_knobs(study); i++) {
    PipKnob *knob = pip_study_get_knob(study, i);
    const char *name = pip_knob_get_name(knob);
    if (pip_knob_get_spelling(knob) != PIP_SPELLING_DICE ||
        !pip_settings_use_in_place_of_dice(source->settings, name))
      continue;
    PipRemark *remark = pip_remark_new(
        PIP_NOWHERE,
        /* Translators: each %s is the same name. Leave d(%s) as it is. */
        _("“%s” counts as its number of sides here. To roll that die, write d(%s)."), name, name);
    add_problem(self, source, (PipProblem){.is_warning = TRUE, .remark = remark});
  }
}

void pip_sweep_list_problems(PipSweep *self, const PipSource *source, const PipFindings *findings) {
  const PipFindings *failed = NULL;
  const PipFindings *warned = NULL;
  for (guint i = source->n_tracks; i-- > 0;) {
    const PipFindings *track = &findings[source->first_track + i];
    failed = track->error ? track : failed;
    warned = track->warnings ? track : warned;
  }

  if (source->parse_error)
    add_problem(self, source,
                (PipProblem){.remark = pip_remark_new_from_error(source->parse_error)});
  if (failed)
    add_problem(self, source,
                (PipProblem){.culprit = failed->culprit,
                             .remark = pip_remark_new_from_error(failed->error),
                             .where = describe_cell(self->plan, failed->error_cell)});
  for (guint i = 0; warned && i < warned->warnings->len; i++)
    add_problem(self, source,
                (PipProblem){.is_warning = TRUE,
                             .remark = pip_remark_copy(warned->warnings->pdata[i]),
                             .where = describe_cell(self->plan, warned->warnings_cell)});
  warn_of_unrolled_dice(self, source);
}

/* A roll that failed may be the one that has the result. */
char *pip_sweep_find_unknown_key(const PipSweep *self) {
  g_autoptr(GPtrArray) names = g_ptr_array_new();
  guint most = 0;
  for (guint i = 0; i < self->plan->sources->len; i++) {
    const PipSource *source = self->plan->sources->pdata[i];
    guint n_outputs = pip_sweep_count_outputs(self, source);
    if (n_outputs == 0)
      return NULL;
    most = MAX(most, n_outputs);
    for (guint output = 0; output < n_outputs; output++) {
      PipOutput known = pip_sweep_get_output(self, source, output);
      if (known.name)
        g_ptr_array_add(names, known.name);
    }
  }
  g_autoptr(GError) error = NULL;
  if (names->len > 0 || most > 1)
    pip_result_query_check_keys(&self->plan->query, names, most, &error);
  return error ? g_strdup(error->message) : NULL;
}
