#include "watch/line-map.h"

static void add_line(GArray *self, PipMappedLine line, const PipStepLine *text, int block) {
  line.text = text;
  line.block = block;
  g_array_append_val(self, line);
}

static void add_steps(GArray *self, const GPtrArray *steps, int parent) {
  for (guint i = 0; i < steps->len; i++) {
    const PipStep *step = steps->pdata[i];
    PipMappedLine line = {step, .first = (int)self->len, .parent = parent};
    add_line(self, line, step->line, 0);
    for (guint b = 0; step->blocks && b < step->blocks->len; b++) {
      const PipBlock *block = &g_array_index(step->blocks, PipBlock, b);
      if (block->line)
        add_line(self, line, block->line, (int)b);
      add_steps(self, block->steps, line.first);
    }
    if (step->end_line)
      add_line(self, line, step->end_line, -1);
    for (guint own = line.first; own < self->len; own++)
      if (g_array_index(self, PipMappedLine, own).step == step)
        g_array_index(self, PipMappedLine, own).last = (int)self->len - 1;
  }
}

GArray *pip_line_map_new(const PipSteps *steps) {
  GArray *self = g_array_new(FALSE, FALSE, sizeof(PipMappedLine));
  add_steps(self, steps->body, -1);
  return self;
}

int pip_line_map_find_loop(const GArray *self, int line) {
  while ((line = pip_line_map_get(self, line)->parent) >= 0) {
    PipStepKind kind = pip_line_map_get(self, line)->step->kind;
    if (kind == PIP_STEP_REPEAT_TIMES || kind == PIP_STEP_REPEAT_UNTIL)
      break;
  }
  return line;
}

int pip_line_map_find_block(const GArray *self, int first, int block) {
  int line = first;
  while (pip_line_map_get(self, line)->first != first ||
         pip_line_map_get(self, line)->block != block)
    line++;
  return line;
}
