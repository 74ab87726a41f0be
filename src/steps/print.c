#include "steps/forms.h"

#define MAX_SUMMARY_CHARACTERS 100

typedef void (*LineFunc)(GString *out, const char *text, const PipStepLine *line);

static void append_place(GString *out, const char *text, PipPlace place) {
  g_string_append_len(out, text + place.start, place.end - place.start);
}

static void print_steps(GString *out, const char *text, const GPtrArray *steps, LineFunc print) {
  for (guint i = 0; i < steps->len; i++) {
    const PipStep *step = steps->pdata[i];
    print(out, text, step->line);
    for (guint j = 0; step->blocks && j < step->blocks->len; j++) {
      const PipBlock *block = &g_array_index(step->blocks, PipBlock, j);
      if (block->line)
        print(out, text, block->line);
      print_steps(out, text, block->steps, print);
    }
    if (step->end_line)
      print(out, text, step->end_line);
  }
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

char *pip_steps_print(const PipSteps *self) {
  GString *out = g_string_sized_new(self->length);
  print_steps(out, self->store->text, self->body, print_as_written);
  return g_string_free(out, FALSE);
}

static void print_briefly(GString *out, const char *text, const PipStepLine *line) {
  const PipForm *form = line->form;
  if (!form || form->kind == PIP_STEP_INPUT || form->kind == PIP_STEP_DIE ||
      form->kind == PIP_STEP_DECK)
    return;
  g_string_append(out, out->len ? "; " : "");
  g_string_append(out, line->opponent.start >= 0 ? "opponent " : "");
  for (int i = 0; form->parts[i].blank; i++) {
    const PipFormPart *part = &form->parts[i];
    if (line->parts[i].start < 0)
      continue;
    if (i && part->blank != PIP_BLANK_UPPER && part[-1].blank != PIP_BLANK_LOWER)
      g_string_append_c(out, ' ');
    if (part->word)
      g_string_append(out, part->word);
    else
      append_place(out, text, line->parts[i]);
  }
}

char *pip_steps_summarize(const PipSteps *self) {
  GString *out = g_string_new(NULL);
  print_steps(out, self->store->text, self->body, print_briefly);
  if (g_utf8_strlen(out->str, -1) > MAX_SUMMARY_CHARACTERS) {
    const char *end = g_utf8_offset_to_pointer(out->str, MAX_SUMMARY_CHARACTERS - 1);
    g_string_append(g_string_truncate(out, end - out->str), "…");
  }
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
