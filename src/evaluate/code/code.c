#include "evaluate/code/code.h"

#define BLOCK_BYTES 4000
#define FIRST_ITEMS 2

PipCode *pip_code_new(const PipFormula *formula, const PipSteps *steps, PipShortcuts shortcuts) {
  PipCode *self = g_new(PipCode, 1);
  *self = (PipCode){formula, steps ? pip_steps_ref(steps) : NULL, shortcuts,
                    .blocks = g_ptr_array_new_with_free_func(g_free)};
  for (int slot = 0; slot < formula->n_slots; slot++)
    pip_code_add_constant(self, 0);
  return self;
}

void pip_code_free(PipCode *self) {
  g_clear_pointer(&self->steps, pip_steps_unref);
  g_ptr_array_unref(self->blocks);
  g_free(self);
}

gpointer pip_code_alloc(PipCode *self, gsize size) {
  size = (size + sizeof(gint64) - 1) / sizeof(gint64) * sizeof(gint64);
  if (size > self->room_left || !self->room) {
    self->room_left = MAX(size, BLOCK_BYTES);
    self->room = g_malloc(self->room_left);
    self->bytes += self->room_left;
    g_ptr_array_add(self->blocks, self->room);
  }
  self->room_left -= size;
  self->room += size;
  return memset(self->room - size, 0, size);
}

gpointer pip_code_grow(PipCode *self, gpointer items, int length, gsize size) {
  if (length == 0)
    return pip_code_alloc(self, FIRST_ITEMS * size);
  if (length < FIRST_ITEMS || (length & (length - 1)))
    return items;
  return memcpy(pip_code_alloc(self, 2 * size * length), items, size * length);
}

int pip_code_add_constant(PipCode *self, gint64 value) {
  pip_list_append(self, self->registers, ((PipRegister){value, .hand = PIP_NO_REGISTER}));
  return self->registers.length - 1;
}

int pip_code_add_register(PipCode *self) {
  int reg = pip_code_add_constant(self, 0);
  self->registers.items[reg].varies = TRUE;
  return reg;
}

PipInstruction *pip_code_new_instruction(PipCode *self, PipInstructionKind kind, PipPlace place) {
  PipInstruction *instruction = pip_code_alloc(self, sizeof *instruction);
  instruction->kind = kind;
  instruction->target = instruction->a = instruction->b = PIP_NO_REGISTER;
  instruction->place = place;
  instruction->step = self->step;
  return instruction;
}

void pip_code_insert(PipCode *self, PipInstruction *instruction, PipInstruction *before) {
  PipInstruction **backward = before ? &before->previous : &self->last;
  instruction->previous = *backward;
  instruction->next = before;
  *(*backward ? &(*backward)->next : &self->first) = instruction;
  *backward = instruction;
}

void pip_code_remove(PipCode *self, PipInstruction *instruction) {
  *(instruction->previous ? &instruction->previous->next : &self->first) = instruction->next;
  *(instruction->next ? &instruction->next->previous : &self->last) = instruction->previous;
}

PipInstruction *pip_code_append(PipCode *self, PipInstruction *instruction) {
  instruction->depth = self->depth;
  pip_code_insert(self, instruction, NULL);
  return instruction;
}

PipInstruction *pip_code_add(PipCode *self, PipInstructionKind kind, PipPlace place) {
  return pip_code_append(self, pip_code_new_instruction(self, kind, place));
}

void pip_code_copy(PipCode *self, int target, int source) {
  PipInstruction *copy = pip_code_add(self, PIP_DO_COPY, PIP_NOWHERE);
  copy->target = target;
  copy->a = source;
}

int pip_code_apply(PipCode *self, PipOp op, int a, int b, PipPlace place) {
  PipInstruction *apply = pip_code_add(self, PIP_DO_APPLY, place);
  apply->op = op;
  apply->a = a;
  apply->b = b;
  return apply->target = pip_code_add_register(self);
}

void pip_code_jump_unless(PipCode *self, int condition, PipInstruction *to) {
  PipInstruction *jump = pip_code_add(
      self, condition == PIP_NO_REGISTER ? PIP_DO_JUMP : PIP_DO_JUMP_UNLESS, PIP_NOWHERE);
  jump->a = condition;
  jump->other = to;
}

PipOperation *pip_operation_new(PipCode *code, PipOperationFunc func) {
  PipOperation *self = pip_code_alloc(code, sizeof *self);
  self->func = func;
  self->step = code->step;
  self->count = PIP_NO_REGISTER;
  return self;
}

int pip_operation_find_hand(const PipOperation *self, int reg) {
  for (int i = 0; i < self->hands.length; i++)
    if (self->hands.items[i].reg == reg)
      return i;
  return -1;
}

int pip_operation_use_hand(PipOperation *self, PipCode *code, int reg, PipNeed need) {
  if (pip_operation_find_hand(self, reg) < 0)
    pip_list_append(code, self->hands, ((PipHandUse){reg}));
  int index = pip_operation_find_hand(self, reg);
  PipHandUse *use = &self->hands.items[index];
  use->need = code->shortcuts & PIP_SHORTCUT_HIDDEN_DICE ? MAX(use->need, need) : PIP_NEED_FACES;
  return index;
}

void pip_operation_read(PipOperation *self, PipCode *code, int reg) {
  if (reg == PIP_NO_REGISTER || !code->registers.items[reg].varies)
    return;
  for (int i = 0; i < self->inputs.length; i++)
    if (self->inputs.items[i] == reg)
      return;
  pip_list_append(code, self->inputs, reg);
}

int pip_operation_add_output(PipOperation *self, PipCode *code) {
  int reg = pip_code_add_register(code);
  pip_list_append(code, self->outputs, reg);
  return reg;
}

void pip_code_operate(PipCode *self, PipOperation *operation, PipPlace place) {
  pip_code_add(self, PIP_DO_OPERATE, place)->operation = operation;
}

int pip_instruction_count_read(const PipInstruction *self) {
  const PipOperation *operation = self->operation;
  return self->kind == PIP_DO_OPERATE ? operation->hands.length + operation->inputs.length : 2;
}

int pip_instruction_get_read(const PipInstruction *self, int index) {
  const PipOperation *operation = self->operation;
  if (self->kind != PIP_DO_OPERATE)
    return index ? self->b : self->a;
  return index < operation->hands.length ? operation->hands.items[index].reg
                                         : operation->inputs.items[index - operation->hands.length];
}

int pip_instruction_count_written(const PipInstruction *self) {
  return self->kind == PIP_DO_OPERATE ? pip_operation_get_width(self->operation) : 1;
}

int pip_instruction_get_written(const PipInstruction *self, int index) {
  return self->kind == PIP_DO_OPERATE ? pip_operation_get_written(self->operation, index)
                                      : self->target;
}

gboolean pip_instruction_reads(const PipInstruction *self, int reg) {
  for (int i = 0; i < pip_instruction_count_read(self); i++)
    if (pip_instruction_get_read(self, i) == reg)
      return TRUE;
  return FALSE;
}

gboolean pip_instruction_writes(const PipInstruction *self, int reg) {
  for (int i = 0; i < pip_instruction_count_written(self); i++)
    if (pip_instruction_get_written(self, i) == reg)
      return TRUE;
  return FALSE;
}
