#include <glib/gi18n.h>

#include "evaluate/code/compile.h"
#include "evaluate/operations.h"

/* Many hands with many choices take far more instructions than the text has words. */
#define MAX_CODE_BYTES (PIP_MAX_MEMORY_BYTES / 4)

typedef struct {
  PipCode *code;
  PipBudget *budget;
  GError **error;
} Compiler;

static gboolean compile_block(Compiler *self, const GPtrArray *steps);

static const PipBlock *block_at(const PipStep *step, guint index) {
  return &g_array_index(step->blocks, PipBlock, index);
}

static gboolean is_loop(const PipStep *step) {
  return step->kind == PIP_STEP_REPEAT_TIMES || step->kind == PIP_STEP_REPEAT_UNTIL;
}

void pip_steps_walk(const GPtrArray *steps, gboolean in_loop, PipStepVisitor visit, gpointer data) {
  for (guint i = 0; i < steps->len; i++) {
    const PipStep *step = steps->pdata[i];
    visit(step, in_loop, data);
    for (guint b = 0; step->blocks && b < step->blocks->len; b++)
      pip_steps_walk(block_at(step, b)->steps, in_loop || is_loop(step), visit, data);
  }
}

static void note_choice(const PipStep *step, gboolean in_loop, gpointer found) {
  *(gboolean *)found |= pip_step_has_choice(step);
}

static gboolean has_choice(const GPtrArray *steps) {
  gboolean found = FALSE;
  pip_steps_walk(steps, FALSE, note_choice, &found);
  return found;
}

static PipInstruction *new_label(PipCode *code) {
  return pip_code_new_instruction(code, PIP_DO_LABEL, PIP_NOWHERE);
}

static int compile_choice(PipCode *code, const PipStep *step) {
  PipOperation *choice = pip_operation_new(code, pip_operate_choose);
  choice->is_choice = TRUE;
  pip_operation_prepare(choice, code, step->formula);
  pip_operation_prepare(choice, code, step->upper);
  int chosen = pip_operation_add_output(choice, code);
  pip_compile_showing_hands(code);
  pip_code_operate(code, choice, step->place);
  return chosen;
}

/* An if, or a choice between blocks. */
static gboolean compile_branches(Compiler *self, const PipStep *step) {
  PipCode *code = self->code;
  int depth = code->depth;
  int chosen = step->kind == PIP_STEP_IF ? PIP_NO_REGISTER : compile_choice(code, step);
  PipInstruction *end = new_label(code);
  for (guint i = 0; i < step->blocks->len; i++) {
    const PipBlock *block = block_at(step, i);
    gboolean is_last = i + 1 == step->blocks->len;
    PipInstruction *next = is_last ? end : new_label(code);
    code->step = step;
    if (block->condition || !is_last) {
      int holds = block->condition ? pip_compile_formula(code, block->condition)
                                   : pip_code_apply(code, PIP_OP_EQUAL, chosen,
                                                    pip_code_add_constant(code, i), step->place);
      pip_code_jump_unless(code, holds, next);
      code->depth++;
    }
    if (!compile_block(self, block->steps))
      return FALSE;
    if (!is_last) {
      pip_code_jump_unless(code, PIP_NO_REGISTER, end);
      pip_code_append(code, next);
    }
  }
  code->depth = depth;
  pip_code_append(code, end);
  return TRUE;
}

static void add_to(PipCode *code, int reg, gint64 amount, PipPlace place) {
  pip_code_apply(code, PIP_OP_ADD, reg, pip_code_add_constant(code, amount), place);
  code->last->target = reg;
}

static void stay_while(PipCode *code, PipOp op, int reg, PipInstruction *exit) {
  int stays = pip_code_apply(code, op, reg, pip_code_add_constant(code, 0), PIP_NOWHERE);
  pip_code_jump_unless(code, stays, exit);
}

/* A counter that the loop does not look at is no part of its positions. */
static void count_outside(PipCode *code, PipInstruction *exit, PipInstruction *increment) {
  int counter = increment->target;
  for (const PipInstruction *at = exit->previous; at->other != exit || at->kind != PIP_DO_HEAD;
       at = at->previous)
    if (at != increment &&
        (pip_instruction_reads(at, counter) || pip_instruction_writes(at, counter)))
      return;
  pip_code_remove(code, increment);
  exit->target = counter;
}

typedef struct {
  const PipNode *condition;
  gboolean can_change;
} LoopTest;

static void note_change(const PipStep *step, gboolean in_loop, gpointer data) {
  LoopTest *test = data;
  test->can_change |= step->kind == PIP_STEP_SHUFFLE ||
                      pip_node_reads_slot(test->condition, step->target) ||
                      pip_node_reads_slot(test->condition, step->pieces.hand);
}

/* Once it is entered it never ends, which shows at once without its steps. */
static gboolean is_stuck(const PipStep *loop) {
  LoopTest test = {loop->formula, pip_node_reads_slot(loop->formula, loop->target)};
  if (loop->kind != PIP_STEP_REPEAT_UNTIL || loop->formula->has_dice)
    return FALSE;
  pip_steps_walk(block_at(loop, 0)->steps, TRUE, note_change, &test);
  return !test.can_change;
}

static gboolean compile_loop(Compiler *self, const PipStep *step) {
  PipCode *code = self->code;
  g_autoptr(GPtrArray) no_steps = g_ptr_array_new();
  const GPtrArray *body = block_at(step, 0)->steps;
  /* By the steps as written, also of a stuck loop: best play can keep out of one that is no region.
   */
  gboolean is_region = !code->has_choice || !has_choice(body);
  int count = PIP_NO_REGISTER;
  if (step->kind == PIP_STEP_REPEAT_TIMES) {
    PipOperation *check = pip_operation_new(code, pip_operate_count_passes);
    check->count = pip_compile_formula(code, step->formula);
    check->is_quiet = TRUE;
    pip_operation_read(check, code, check->count);
    count = pip_operation_add_output(check, code);
    pip_code_operate(code, check, step->formula->place);
    if (!is_region)
      pip_list_append(code, code->repeats, count);
  }
  if (step->target >= 0)
    pip_code_copy(code, step->target, pip_code_add_constant(code, 0));

  PipInstruction *exit =
      is_region ? pip_code_new_instruction(code, PIP_DO_EXIT, step->place) : new_label(code);
  PipInstruction *entry = pip_code_add(code, is_region ? PIP_DO_LOOP : PIP_DO_COPY, step->place);
  code->depth++;
  PipInstruction *head = pip_code_add(code, PIP_DO_HEAD, step->place), *increment = NULL;
  if (is_region) {
    entry->a = count;
    entry->other = head->other = exit;
  } else {
    /* It only marks where the loop begins, for the passes that move instructions. */
    entry->target = pip_code_add_register(code);
    entry->a = pip_code_add_constant(code, 0);
  }
  if (count == PIP_NO_REGISTER) {
    stay_while(code, PIP_OP_EQUAL, pip_compile_formula(code, step->formula), exit);
  } else if (!is_region) {
    stay_while(code, PIP_OP_GREATER, count, exit);
    add_to(code, count, -1, step->place);
  }
  if (step->target >= 0) {
    add_to(code, step->target, 1, step->place);
    increment = code->last;
    increment->is_optional = TRUE;
  }
  if (!compile_block(self, is_stuck(step) ? no_steps : body))
    return FALSE;
  pip_code_jump_unless(code, PIP_NO_REGISTER, head);
  code->depth--;
  pip_code_append(code, exit);
  if (is_region && increment)
    count_outside(code, exit, increment);
  return TRUE;
}

static gboolean compile_step(Compiler *self, const PipStep *step) {
  PipCode *code = self->code;
  switch (step->kind) {
  case PIP_STEP_REMARK:
  case PIP_STEP_INPUT:
  case PIP_STEP_DIE:
  case PIP_STEP_DECK:
  case PIP_STEP_AIM:
  case PIP_STEP_OUTCOME:
    break;
  case PIP_STEP_RESULT:
  case PIP_STEP_SET:
    if (!step->is_bare)
      pip_compile_assignment(code, step->target, step->formula);
    break;
  case PIP_STEP_ROLL:
  case PIP_STEP_DRAW:
  case PIP_STEP_REROLL:
  case PIP_STEP_KEEP:
  case PIP_STEP_DISCARD:
  case PIP_STEP_MOVE:
  case PIP_STEP_CHANGE:
  case PIP_STEP_TURN:
  case PIP_STEP_EXPLODE:
  case PIP_STEP_CANCEL:
  case PIP_STEP_RETURN:
  case PIP_STEP_SHUFFLE:
    pip_compile_hand_step(code, step);
    break;
  case PIP_STEP_IF:
  case PIP_STEP_CHOOSE_BLOCK:
    return compile_branches(self, step);
  case PIP_STEP_REPEAT_TIMES:
  case PIP_STEP_REPEAT_UNTIL:
    return compile_loop(self, step);
  case PIP_STEP_CHOOSE_NUMBER:
    pip_code_copy(code, step->target, compile_choice(code, step));
    break;
  case PIP_STEP_GIVEN: {
    int holds = pip_compile_formula(code, step->formula);
    pip_code_add(code, PIP_DO_GIVEN, step->place)->a = holds;
    break;
  }
  }
  return TRUE;
}

static gboolean compile_block(Compiler *self, const GPtrArray *steps) {
  for (guint i = 0; i < steps->len; i++) {
    const PipStep *step = self->code->step = steps->pdata[i];
    if (self->code->bytes > MAX_CODE_BYTES)
      return pip_error_set(self->error, PIP_ERROR_SIZE_LIMIT, step->place,
                           _("There are too many steps, hands and choices to compute"));
    if (!pip_budget_spend(self->budget, 2000, self->error) || !compile_step(self, step))
      return FALSE;
  }
  return TRUE;
}

static void compile_outcomes(PipCode *code) {
  const GPtrArray *body = code->steps->body;
  if (!*pip_steps_get_outcomes(code->steps))
    return;
  int depth = code->depth, outcome = pip_code_add_register(code);
  PipInstruction *end = new_label(code);
  for (guint i = 0; i < body->len; i++) {
    const PipStep *step = code->step = body->pdata[i];
    if (step->kind != PIP_STEP_OUTCOME)
      continue;
    PipInstruction *next = new_label(code);
    if (step->formula) {
      pip_code_jump_unless(code, pip_compile_formula(code, step->formula), next);
      code->depth++;
    }
    pip_code_copy(code, outcome, pip_code_add_constant(code, step->outcome));
    if (step->formula) {
      pip_code_jump_unless(code, PIP_NO_REGISTER, end);
      pip_code_append(code, next);
    }
  }
  code->depth = depth;
  pip_code_append(code, end);
  pip_list_append(code, code->results, outcome);
}

static void compile_ending(PipCode *code) {
  const GPtrArray *body = code->steps->body;
  const PipStep *aim = code->steps->aim;
  for (guint i = 0; i < body->len; i++) {
    const PipStep *step = code->step = body->pdata[i];
    if (step->kind != PIP_STEP_RESULT)
      continue;
    int reg = step->is_bare ? pip_compile_formula(code, step->formula) : step->target;
    pip_list_append(code, code->results, reg);
  }
  compile_outcomes(code);
  if (code->has_choice && aim) {
    code->step = aim;
    int reg = pip_compile_formula(code, aim->formula);
    pip_list_append(code, code->results, reg);
    code->aims_high = aim->highest;
  }
}

static void note_target(const PipStep *step, gboolean in_loop, gpointer data) {
  PipCode *code = data;
  if (step->target >= 0 && step->kind != PIP_STEP_INPUT && !step->is_bare)
    code->registers.items[step->target].varies = TRUE;
}

gboolean pip_compile_steps(PipCode *code, PipBudget *budget, GError **error) {
  code->has_choice = code->steps->has_choice;
  pip_steps_walk(code->steps->body, FALSE, note_target, code);
  pip_compile_table_setting(code);
  if (!compile_block(&(Compiler){code, budget, error}, code->steps->body))
    return FALSE;
  compile_ending(code);
  return pip_code_finish(code, budget, error);
}
