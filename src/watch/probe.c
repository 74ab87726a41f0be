#include "watch/probe.h"

#include "evaluate/steps.h"

typedef struct {
  const PipSteps *steps;
  const GArray *lines;
  const PipMappedLine *target;
  const PipMappedLine *outermost; /* the step outside every block that is or holds the target */
  PipVisit visit;
  char *value, *seen, *block; /* names that the steps do not use */
  GString *out;
} Writer;

PipVisit pip_probe_choose_visit(const GArray *lines, int line) {
  PipVisit visit = pip_line_map_get(lines, line)->parent < 0 ? PIP_VISIT_ONLY : PIP_VISIT_IF_DONE;
  while ((line = pip_line_map_find_loop(lines, line)) >= 0) {
    if (pip_line_map_get(lines, line)->step->kind == PIP_STEP_REPEAT_UNTIL)
      return PIP_VISIT_FIRST;
    visit = PIP_VISIT_LAST;
  }
  return visit;
}

static char *make_free_name(const PipSteps *steps, const char *stem) {
  g_autofree char *text = pip_name_fold(steps->store->text);
  GString *name = g_string_new(stem);
  while (strstr(text, name->str))
    g_string_append(name, name->str);
  return g_string_free(name, FALSE);
}

static void copy(Writer *self, int start, int end) {
  g_string_append_len(self->out, self->steps->store->text + start, end - start);
}

static void copy_line(Writer *self, const PipMappedLine *line) {
  copy(self, line->text->whole.start, line->text->whole.end);
}

static void copy_condition(Writer *self, const PipMappedLine *line, const char *before,
                           const char *after) {
  PipPlace condition = pip_step_line_find_blank(line->text, PIP_BLANK_CONDITION);
  g_string_append_printf(self->out, "%s(", before);
  copy(self, condition.start, condition.end);
  g_string_append_printf(self->out, ")%s", after);
}

static gboolean has_branches(const PipStep *step) {
  return step->kind == PIP_STEP_IF || step->kind == PIP_STEP_CHOOSE_BLOCK;
}

/* Whether the target is read after the last step. */
static gboolean is_read_last(const Writer *self) {
  return self->target->step->is_bare || self->target->step->kind == PIP_STEP_OUTCOME;
}

/* Nothing after the first visit matters, unless somebody plays for what follows. */
static gboolean can_leave_early(const Writer *self, const PipMappedLine *line) {
  return line == self->outermost && line != self->target && !self->steps->has_choice &&
         line->step->kind == PIP_STEP_REPEAT_UNTIL;
}

static void write_line(Writer *self, const PipMappedLine *line) {
  const PipStep *step = line->step;
  gboolean is_past = line->first > self->target->last && !is_read_last(self);
  gboolean keeps_all = self->steps->has_choice;

  if (step->kind == PIP_STEP_OUTCOME && self->target->step->kind == PIP_STEP_OUTCOME) {
    g_string_append_printf(self->out, "outcome \"%d\"", line->first);
    if (step->formula)
      copy_condition(self, line, " if ", "");
  } else if (step->kind == PIP_STEP_GIVEN && line == self->target) {
    g_string_append(self->out, self->value);
    copy_condition(self, line, " = ", " != 0");
  } else if (can_leave_early(self, line)) {
    g_string_append_printf(self->out, "repeat until %s", self->seen);
    copy_condition(self, line, " or ", "");
    copy(self, pip_step_line_find_blank(line->text, PIP_BLANK_CONDITION).end, step->place.end);
  } else if (step->kind == PIP_STEP_RESULT && !step->is_bare && !keeps_all) {
    copy(self, pip_step_line_find_blank(line->text, PIP_BLANK_RESULT).start, step->place.end);
  } else if (keeps_all ||
             !(step->is_bare || step->kind == PIP_STEP_OUTCOME || step->kind == PIP_STEP_AIM ||
               (step->kind == PIP_STEP_GIVEN && is_past))) {
    copy_line(self, line);
  }
  g_string_append_c(self->out, '\n');
}

static const char *name_target(const Writer *self) {
  const PipStep *step = self->target->step;
  return has_branches(step) ? self->block : self->steps->slot_names->pdata[step->target];
}

static void write_capture(Writer *self) {
  if (self->visit == PIP_VISIT_FIRST)
    g_string_append_printf(self->out, "if %s == 0\n", self->seen);
  g_string_append_printf(self->out, "%s = %s\n%s = 1\n", self->value, name_target(self),
                         self->seen);
  if (self->visit == PIP_VISIT_FIRST)
    g_string_append(self->out, "end\n");
}

static gboolean is_declaration(const PipStep *step) {
  return step->kind == PIP_STEP_INPUT || step->kind == PIP_STEP_DIE || step->kind == PIP_STEP_DECK;
}

static void write_text(Writer *self, gboolean stops) {
  const PipStep *target = self->target->step;
  g_string_truncate(self->out, 0);
  for (int i = 0; i < (int)self->lines->len; i++) {
    const PipMappedLine *line = pip_line_map_get(self->lines, i);
    if (stops && i > self->outermost->last && !is_declaration(line->step))
      continue;
    if (line == self->outermost && self->visit != PIP_VISIT_ONLY)
      g_string_append_printf(self->out, "%s = 0\n%s = 0\n", self->value, self->seen);
    if (line == self->target && has_branches(target))
      g_string_append_printf(self->out, "%s = -1\n", self->block);
    write_line(self, line);
    if (line->step == target && has_branches(target) && line->block >= 0)
      g_string_append_printf(self->out, "%s = %d\n", self->block, line->block);
    if (i == self->target->last && !is_read_last(self) && target->kind != PIP_STEP_GIVEN)
      write_capture(self);
  }
  if (target->is_bare)
    write_capture(self);
  if (self->visit != PIP_VISIT_ONLY)
    g_string_append_printf(self->out, "result %s\n", self->seen);
  if (target->kind != PIP_STEP_OUTCOME)
    g_string_append_printf(self->out, "result %s\n", self->value);
}

/* Without the later lines, the name of a hand or symbol could turn into that of a knob. */
static gboolean keeps_meanings(const PipSteps *probe, const PipSteps *steps) {
  for (const char *const *name = pip_steps_get_knobs(probe); *name; name++)
    if (!pip_names_contain(pip_steps_get_knobs(steps), *name))
      return FALSE;
  return TRUE;
}

static PipSteps *write_probe(Writer *self, GError **error) {
  const char *rest = self->steps->store->text + self->steps->length;
  const char *shared = *rest ? rest + 1 : NULL;
  if (!self->steps->has_choice && !is_read_last(self)) {
    write_text(self, TRUE);
    g_autoptr(PipSteps) shorter = pip_steps_parse(self->out->str, shared, NULL);
    if (shorter && keeps_meanings(shorter, self->steps))
      return g_steal_pointer(&shorter);
  }
  write_text(self, FALSE);
  return pip_steps_parse(self->out->str, shared, error);
}

static gboolean read_column(const gint64 *row, gpointer column, gint64 *value, GError **error) {
  *value = row[GPOINTER_TO_UINT(column)];
  return TRUE;
}

static PipDist *read_probe(const Writer *self, const PipSteps *probe, const PipJoint *joint,
                           PipBudget *budget, GError **error) {
  gboolean has_other_outcomes =
      probe->outcomes->len && self->target->step->kind != PIP_STEP_OUTCOME;
  guint column = probe->results->len - 1 - has_other_outcomes;
  g_autoptr(PipJoint) reached =
      self->visit == PIP_VISIT_ONLY
          ? pip_joint_ref(joint)
          : pip_joint_given(joint, read_column, GUINT_TO_POINTER(column - 1), budget, error);
  if (!reached)
    return NULL;
  return reached->length ? pip_joint_marginal(reached, column, budget, error)
                         : pip_dist_new_empty();
}

PipDist *pip_probe(const PipSteps *steps, const GArray *lines, int line, const PipBindings *knobs,
                   PipMemo *memo, PipBudget *budget, GError **error) {
  g_autofree char *value = make_free_name(steps, "value_");
  g_autofree char *seen = make_free_name(steps, "seen_");
  g_autofree char *block = make_free_name(steps, "block_");
  g_autoptr(GString) out = g_string_new(NULL);
  const PipMappedLine *target = pip_line_map_get(lines, pip_line_map_get(lines, line)->first);
  Writer self = {steps, lines, target, target, pip_probe_choose_visit(lines, line),
                 value, seen,  block,  out};
  while (self.outermost->parent >= 0)
    self.outermost = pip_line_map_get(lines, self.outermost->parent);

  g_autoptr(PipSteps) probe = write_probe(&self, error);
  g_autoptr(PipJoint) joint = probe ? pip_steps_evaluate(probe, knobs, memo, budget, error) : NULL;
  return joint ? read_probe(&self, probe, joint, budget, error) : NULL;
}
