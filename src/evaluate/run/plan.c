#include "evaluate/run/plan.h"

#define MAX_INSTRUCTIONS 96
/* The most that one instruction adds, apart from joining jumps. */
#define TERMS_PER_INSTRUCTION 5

/* In place of a guard. */
#define EVERY_OUTCOME (-1)
#define NO_OUTCOME (-2)

typedef struct {
  int reg, term;
} Known;

typedef struct {
  const PipInstruction *label;
  int guard;
} Jump;

typedef struct {
  const PipInstruction *from;
  PipPlanTerm terms[PIP_MAX_PLAN_TERMS];
  int n_terms;
  Known known[PIP_MAX_PLAN_TERMS + MAX_INSTRUCTIONS];
  int n_known;
  Jump jumps[MAX_INSTRUCTIONS]; /* whose labels are still to come */
  int n_jumps;
  int guard; /* the term that is 1 for the outcomes which come this way */
  gboolean branches;
} Planner;

static int add_term(Planner *self, PipPlanTerm term) {
  self->terms[self->n_terms] = term;
  return self->n_terms++;
}

static int add_apply(Planner *self, PipOp op, int a, int b) {
  return add_term(self, (PipPlanTerm){PIP_TERM_APPLY, a, b, .op = op,
                                      .varies = self->terms[a].varies || self->terms[b].varies});
}

static int find_known(const Planner *self, int reg) {
  for (int i = self->n_known; i-- > 0;)
    if (self->known[i].reg == reg)
      return self->known[i].term;
  return -1;
}

static int find_column(const Planner *self, int reg) {
  const PipOperation *operation = self->from->operation;
  int column = pip_operation_get_width(operation) - 1;
  while (column >= 0 && pip_operation_get_written(operation, column) != reg)
    column--;
  return column;
}

static int read_register(Planner *self, int reg) {
  int term = find_known(self, reg);
  if (term >= 0)
    return term;
  int column = find_column(self, reg);
  term = add_term(self, column < 0 ? (PipPlanTerm){PIP_TERM_REGISTER, reg}
                                   : (PipPlanTerm){PIP_TERM_COLUMN, column, .varies = TRUE});
  self->known[self->n_known++] = (Known){reg, term};
  return term;
}

static gboolean has_value(const Planner *self, int reg) {
  for (int i = 0; i < self->from->columns.length; i++)
    if (self->from->columns.items[i] == reg)
      return TRUE;
  return find_known(self, reg) >= 0 || find_column(self, reg) >= 0;
}

static void write_register(Planner *self, int reg, int term) {
  if (self->guard != EVERY_OUTCOME && has_value(self, reg)) {
    int before = read_register(self, reg);
    term =
        add_term(self, (PipPlanTerm){PIP_TERM_SELECT, term, before, self->guard, .varies = TRUE});
  }
  self->known[self->n_known++] = (Known){reg, term};
}

static void branch(Planner *self, const PipInstruction *at) {
  int before =
      self->guard == EVERY_OUTCOME ? add_term(self, (PipPlanTerm){PIP_TERM_ONE}) : self->guard;
  self->guard = add_apply(self, PIP_OP_AND, before, read_register(self, at->a));
  self->jumps[self->n_jumps++] =
      (Jump){at->other, add_apply(self, PIP_OP_GREATER, before, self->guard)};
  self->branches = TRUE;
}

static void join(Planner *self, const PipInstruction *label) {
  int n_left = 0;
  for (int i = 0; i < self->n_jumps; i++)
    n_left += self->jumps[i].label != label;
  for (int i = self->n_jumps; n_left && i-- > 0;) {
    Jump jump = self->jumps[i];
    if (jump.label != label)
      continue;
    self->guard = self->guard == NO_OUTCOME ? jump.guard
                                            : add_apply(self, PIP_OP_OR, self->guard, jump.guard);
    self->jumps[i] = self->jumps[--self->n_jumps];
  }
  self->n_jumps = n_left;
  self->guard = n_left ? self->guard : EVERY_OUTCOME;
}

/* The instruction to go on with; the same one where it is not arithmetic, and NULL to give up. */
static PipInstruction *take(Planner *self, PipInstruction *at) {
  if (self->guard == NO_OUTCOME && at->kind != PIP_DO_LABEL)
    return NULL;
  if (at->kind == PIP_DO_LABEL) {
    join(self, at);
  } else if (at->kind == PIP_DO_COPY) {
    write_register(self, at->target, read_register(self, at->a));
  } else if (at->kind == PIP_DO_APPLY) {
    int a = read_register(self, at->a), b = read_register(self, at->b);
    write_register(self, at->target, add_apply(self, at->op, a, b));
  } else if (at->kind == PIP_DO_JUMP && !self->n_jumps) {
    return at->other;
  } else if (at->kind != PIP_DO_JUMP && at->kind != PIP_DO_JUMP_UNLESS) {
    return at;
  } else if (at->other->kind != PIP_DO_LABEL) {
    return NULL;
  } else if (at->kind == PIP_DO_JUMP) {
    self->jumps[self->n_jumps++] = (Jump){at->other, self->guard};
    self->guard = NO_OUTCOME;
  } else {
    branch(self, at);
  }
  return at->next;
}

static PipInstruction *find_station(Planner *self) {
  PipInstruction *at = self->from->kind == PIP_DO_LOOP ? self->from->other->next : self->from->next;
  for (int n = 0; at && n < MAX_INSTRUCTIONS; n++) {
    if (self->n_terms + self->n_jumps + TERMS_PER_INSTRUCTION >
        PIP_MAX_PLAN_TERMS - PIP_MAX_PLAN_COLUMNS)
      return NULL;
    PipInstruction *next = take(self, at);
    if (next == at)
      return self->n_jumps || at->kind == PIP_DO_GIVEN ||
                     (at->kind == PIP_DO_OPERATE && at->operation->is_quiet) ||
                     at->columns.length > PIP_MAX_PLAN_COLUMNS
                 ? NULL
                 : at;
    at = next;
  }
  return NULL;
}

PipBatchPlan *pip_batch_plan_new(PipCode *code, const PipInstruction *from) {
  PipBatchPlan *self = pip_code_alloc(code, sizeof *self);
  Planner planner = {from, .guard = EVERY_OUTCOME};
  if (!(self->station = find_station(&planner)))
    return self;
  for (int i = 0; i < self->station->columns.length; i++)
    self->columns[i] = read_register(&planner, self->station->columns.items[i]);
  gsize bytes = planner.n_terms * sizeof *planner.terms;
  self->terms.items = memcpy(pip_code_alloc(code, bytes), planner.terms, bytes);
  self->terms.length = planner.n_terms;
  self->branches = planner.branches;
  return self;
}
