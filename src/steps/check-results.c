#include <glib/gi18n.h>

#include "steps/reader.h"

/* The rules about the text as a whole: its inputs, results, outcomes, aim and choices. */

static gboolean check_inputs(PipReader *self) {
  const PipSteps *steps = self->steps;
  g_autofree gboolean *seen = g_new0(gboolean, steps->store->n_slots + 1);
  for (guint i = 0; i < steps->body->len; i++) {
    const PipStep *step = steps->body->pdata[i];
    if (step->kind != PIP_STEP_INPUT)
      continue;
    if (seen[step->target])
      return pip_reader_fail(self, pip_step_line_find_blank(step->line, PIP_BLANK_NUMBER),
                             _("There is already an input named “%s”"),
                             (const char *)steps->slot_names->pdata[step->target]);
    seen[step->target] = TRUE;
  }
  return TRUE;
}

/* Where it was moved below the outcome without a condition, that one can take the opposite. */
static void offer_last_outcome(PipReader *self, const PipStep *above, const PipStep *last) {
  int label_end = pip_step_line_find_blank(last->line, PIP_BLANK_LABEL).end;
  if (!above || above->kind != PIP_STEP_OUTCOME || above->formula) {
    pip_error_add_fix(self->parser.error, (PipPlace){label_end, last->place.end}, "");
    return;
  }
  const char *text = self->steps->store->text;
  g_autofree char *condition =
      pip_reader_slice(self, pip_step_line_find_blank(last->line, PIP_BLANK_CONDITION));
  g_autofree char *lines = g_strdup_printf(
      "%.*s if not (%s)%.*s", above->place.end - above->place.start, text + above->place.start,
      condition, label_end - above->place.end, text + above->place.end);
  pip_error_add_fix(self->parser.error, (PipPlace){above->place.start, last->place.end}, lines);
}

static gboolean list_outcomes(PipReader *self) {
  PipSteps *steps = self->steps;
  g_autoptr(GHashTable) lines = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = steps->body->len; i-- > 0;) {
    PipStep *step = steps->body->pdata[i];
    if (step->kind != PIP_STEP_OUTCOME)
      continue;
    if (!steps->outcomes->len && step->formula) {
      pip_reader_fail(self, step->place,
                      _("The last outcome takes all remaining rolls, so it has no “if”"));
      offer_last_outcome(self, i ? steps->body->pdata[i - 1] : NULL, step);
      return FALSE;
    }
    if (steps->outcomes->len && !step->formula)
      return pip_reader_fail(self, step->place,
                             _("This outcome needs an “if”. Only the last one has none"));
    g_autofree char *label = pip_name_fold(step->label);
    const PipStep *later = g_hash_table_lookup(lines, label);
    step->outcome = later ? later->outcome : (int)steps->outcomes->len;
    if (later)
      continue;
    g_hash_table_insert(lines, g_steal_pointer(&label), step);
    g_ptr_array_add(steps->outcomes, step->label);
  }
  return TRUE;
}

static gboolean list_results(PipReader *self) {
  PipSteps *steps = self->steps;
  g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  if (steps->outcomes->len)
    g_hash_table_add(seen, g_strdup("outcome"));
  for (guint i = 0; i < steps->body->len; i++) {
    const PipStep *step = steps->body->pdata[i];
    if (step->kind != PIP_STEP_RESULT)
      continue;
    PipPlace place = pip_step_line_find_blank(step->line, PIP_BLANK_RESULT);
    char *name = pip_reader_slice(self, place);
    g_ptr_array_add(steps->results, name);
    if (!g_hash_table_add(seen, pip_name_fold(name)))
      return pip_reader_fail(self, place, _("There is already a result named “%s”"), name);
  }
  if (steps->outcomes->len)
    g_ptr_array_add(steps->results, g_strdup("outcome"));
  PipPlace last = {0, 0};
  for (guint i = 0; i < steps->body->len; i++)
    if (((const PipStep *)steps->body->pdata[i])->kind != PIP_STEP_REMARK)
      last = ((const PipStep *)steps->body->pdata[i])->place;
  if (!last.end)
    return pip_reader_fail(self, last, _("There are no steps yet"));
  return steps->results->len ||
         pip_reader_fail(self, last,
                         _("The steps have no result or outcome. Add a line such as “result total "
                           "= 2d6”"));
}

/* “aim for highest(pool)” */
static gboolean check_aim_is_plain(PipReader *self, const PipStep *aim) {
  PipPlace direction = pip_step_line_find_blank(aim->line, PIP_BLANK_DIRECTION);
  PipScanner ahead = {self->text, pip_step_line_find_blank(aim->line, PIP_BLANK_FORMULA).start};
  if (!pip_scanner_take(&ahead, "("))
    return TRUE;
  pip_scanner_skip_space(&ahead);
  PipPlace name = pip_scanner_next_place(&ahead);
  int slot = pip_reader_look_up(self, self->variables, name);
  ahead.at = name.end;
  pip_scanner_skip_space(&ahead);
  if (slot < 0 || self->steps->slot_kinds[slot] != PIP_SLOT_HAND || !pip_scanner_take(&ahead, ")"))
    return TRUE;
  const char *word = aim->highest ? "highest" : "lowest";
  g_autofree char *hand = pip_reader_slice(self, name);
  g_autofree char *total = g_strdup_printf("%s %s", word, hand);
  g_autofree char *piece = g_strdup_printf("%s %s(%s)", word, word, hand);
  PipPlace place = {direction.start, ahead.at};
  pip_reader_fail(self, place,
                  _("This could mean two things. Write “aim for %s” for the hand’s total, or “aim "
                    "for %s” for one piece of it"),
                  total, piece);
  pip_error_add_fix(self->parser.error, place, total);
  pip_error_add_fix(self->parser.error, place, piece);
  return FALSE;
}

static gboolean check_choices(PipReader *self) {
  PipSteps *steps = self->steps;
  const PipStep *choice = NULL, *given = NULL;
  for (guint i = 0; i < steps->all->len; i++) {
    const PipStep *step = steps->all->pdata[i];
    if (step->kind == PIP_STEP_AIM && steps->aim)
      return pip_reader_fail(self, step->place, _("The steps can have only one aim"));
    if (step->kind == PIP_STEP_AIM)
      steps->aim = step;
    if (!given && step->kind == PIP_STEP_GIVEN)
      given = step;
    if (!choice && pip_step_has_choice(step))
      choice = step;
  }
  steps->has_choice = choice != NULL;
  if (!steps->aim)
    return !choice || pip_reader_fail(self, choice->place,
                                      _("A choice needs an aim. Add a line such as “aim for "
                                        "highest damage”"));
  if (given)
    return pip_reader_fail(self, given->place, _("“given” cannot be used together with an aim"));
  return check_aim_is_plain(self, steps->aim);
}

gboolean pip_check_results(PipReader *self) {
  return check_inputs(self) && check_choices(self) && list_outcomes(self) && list_results(self);
}
