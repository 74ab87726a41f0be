#include "steps/forms.h"

static void append_place(GString *out, const char *text, PipPlace place) {
  g_string_append_len(out, text + place.start, place.end - place.start);
}

/* A part keeps its spelling, and the space before it. */
static void print_part(GString *out, const char *text, PipPlace part, int *printed) {
  if (part.start < 0)
    return;
  append_place(out, text, (PipPlace){*printed, part.end});
  *printed = part.end;
}

static void print_as_written(GString *out, const char *text, const PipStepLine *line) {
  int printed = line->whole.start;
  print_part(out, text, line->opponent, &printed);
  for (int i = 0; line->form && line->form->parts[i].blank; i++)
    print_part(out, text, line->parts[i], &printed);
  print_part(out, text, line->comment, &printed);
  append_place(out, text, (PipPlace){printed, line->whole.end});
}

static void print_steps(GString *out, const char *text, const GPtrArray *steps) {
  for (guint i = 0; i < steps->len; i++) {
    const PipStep *step = steps->pdata[i];
    print_as_written(out, text, step->line);
    for (guint j = 0; step->blocks && j < step->blocks->len; j++) {
      const PipBlock *block = &g_array_index(step->blocks, PipBlock, j);
      if (block->line)
        print_as_written(out, text, block->line);
      print_steps(out, text, block->steps);
    }
    if (step->end_line)
      print_as_written(out, text, step->end_line);
  }
}

char *pip_steps_print(const PipSteps *self) {
  GString *out = g_string_sized_new(self->length);
  print_steps(out, self->store->text, self->body);
  return g_string_free(out, FALSE);
}

static void list_folds(const GPtrArray *steps, int *line, GArray *folds) {
  for (guint i = 0; i < steps->len; i++, ++*line) {
    const PipStep *step = steps->pdata[i];
    if (!step->blocks)
      continue;
    guint index = folds->len;
    g_array_append_vals(folds, &(PipStepsFold){*line}, 1);
    for (guint j = 0; j < step->blocks->len; j++) {
      ++*line;
      list_folds(g_array_index(step->blocks, PipBlock, j).steps, line, folds);
    }
    g_array_index(folds, PipStepsFold, index).last_line = *line;
  }
}

GArray *pip_steps_list_folds(const PipSteps *self) {
  GArray *folds = g_array_new(FALSE, FALSE, sizeof(PipStepsFold));
  list_folds(self->body, &(int){0}, folds);
  return folds;
}
