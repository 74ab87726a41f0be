#include "watch/glance.h"

#include "mechanics/bound-steps.h"
#include "sentences/names.h"

#define GLANCES_IN_TIME 4

static void glance_clear(gpointer data) {
  PipGlance *self = data;
  g_free(self->name);
  g_clear_pointer(&self->dist, pip_dist_unref);
}

static gboolean is_written_out(const PipNode *node) {
  return node->kind == PIP_NODE_NUMBER ||
         (node->kind == PIP_NODE_NEGATE && is_written_out(node->children[0]));
}

static PipGlanceKind choose_kind(const PipMappedLine *line) {
  const PipStep *step = line->step;
  PipStepKind kind = step->kind;
  if (line->block < 0)
    return PIP_GLANCE_NONE;
  if (kind == PIP_STEP_IF || kind == PIP_STEP_CHOOSE_BLOCK || kind == PIP_STEP_OUTCOME ||
      kind == PIP_STEP_GIVEN)
    return PIP_GLANCE_CHANCE;
  if (kind == PIP_STEP_SET || kind == PIP_STEP_RESULT || kind == PIP_STEP_REPEAT_TIMES)
    return step->target >= 0 && !is_written_out(step->formula) ? PIP_GLANCE_NUMBER
                                                               : PIP_GLANCE_NONE;
  return (kind == PIP_STEP_CHOOSE_NUMBER || kind == PIP_STEP_REPEAT_UNTIL) && step->target >= 0
             ? PIP_GLANCE_NUMBER
             : PIP_GLANCE_NONE;
}

GArray *pip_glances_new(const PipSteps *steps) {
  g_autoptr(GArray) lines = pip_line_map_new(steps);
  GArray *self = g_array_new(FALSE, TRUE, sizeof(PipGlance));
  gboolean before_given = FALSE;
  g_array_set_clear_func(self, glance_clear);
  g_array_set_size(self, lines->len);
  for (int i = (int)lines->len - 1; i >= 0; i--) {
    const PipMappedLine *line = pip_line_map_get(lines, i);
    const PipStep *step = line->step;
    PipGlanceKind kind = choose_kind(line);
    g_array_index(self, PipGlance, i) = (PipGlance){
        kind,
        step->kind,
        kind == PIP_GLANCE_NUMBER ? pip_name_show(steps->slot_names->pdata[step->target]) : NULL,
        pip_probe_choose_visit(lines, i),
        steps->has_choice,
        before_given && !step->is_bare && step->kind != PIP_STEP_OUTCOME};
    before_given |= step->kind == PIP_STEP_GIVEN;
  }
  return self;
}

gboolean pip_glances_match(const GArray *a, const GArray *b) {
  for (guint i = 0; a->len == b->len && i < a->len; i++) {
    const PipGlance *x = &g_array_index(a, PipGlance, i), *y = &g_array_index(b, PipGlance, i);
    if (x->kind != y->kind || x->step != y->step || x->visit != y->visit ||
        g_strcmp0(x->name, y->name) != 0)
      return FALSE;
  }
  return a->len == b->len;
}

typedef struct {
  GArray *glances;
  GCancellable *cancellable;
  double seconds;
  PipBudget *budget; /* for all */
} Survey;

/* Gives what a probe found to every line from this one on that it answers for. */
static void share(Survey *self, const GArray *lines, int first, const PipDist *dist) {
  const PipMappedLine *probed = pip_line_map_get(lines, first);
  gboolean is_outcome = probed->step->kind == PIP_STEP_OUTCOME;
  gint64 n_later_outcomes = 0;
  for (int i = is_outcome ? (int)lines->len - 1 : probed->last; i >= first; i--) {
    const PipMappedLine *line = pip_line_map_get(lines, i);
    PipGlance *glance = &g_array_index(self->glances, PipGlance, i);
    if (is_outcome ? line->step->kind != PIP_STEP_OUTCOME : line->step != probed->step)
      continue;
    gint64 wanted = is_outcome                       ? n_later_outcomes++
                    : glance->step == PIP_STEP_GIVEN ? 1
                                                     : line->block;
    glance->dist = pip_dist_ref(dist);
    glance->chance = pip_dist_chance(dist, wanted, wanted);
  }
}

static gboolean survey(const PipSteps *steps, const PipBindings *knobs, gpointer data,
                       GError **error) {
  Survey *self = data;
  g_autoptr(GArray) lines = pip_line_map_new(steps);
  g_autoptr(PipMemo) memo = pip_memo_new();
  gboolean has_outcomes = FALSE;
  for (int i = 0; i < (int)lines->len && pip_budget_check(self->budget, NULL); i++) {
    const PipGlance *glance = &g_array_index(self->glances, PipGlance, i);
    if (glance->kind == PIP_GLANCE_NONE || pip_line_map_get(lines, i)->first != i ||
        (glance->step == PIP_STEP_OUTCOME && has_outcomes))
      continue;
    has_outcomes |= glance->step == PIP_STEP_OUTCOME;
    g_autoptr(PipBudget) budget = pip_budget_new(self->cancellable, self->seconds);
    g_autoptr(GError) fault = NULL;
    g_autoptr(PipDist) dist = pip_probe(steps, lines, i, knobs, memo, budget, &fault);
    if (dist)
      share(self, lines, i, dist);
  }
  return TRUE;
}

GArray *pip_glances_compute(const PipSettings *settings, const PipBindings *knobs,
                            GCancellable *cancellable, double seconds) {
  g_autoptr(PipBudget) budget = pip_budget_new(cancellable, GLANCES_IN_TIME * seconds);
  Survey self = {pip_glances_new(pip_settings_get_parsed(settings)), cancellable, seconds, budget};
  /* It is for the chart to report a fault. */
  g_autoptr(GError) fault = NULL;
  pip_settings_bind_steps(settings, knobs, budget, survey, &self, &fault);
  return self.glances;
}
