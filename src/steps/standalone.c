#include "steps/standalone.h"

#include "steps/syntax.h"

char *pip_steps_print_standalone(const PipSteps *self) {
  const char *text = self->store->text;
  GString *out = g_string_new(NULL);

  /* They go first, since shared kinds count as declared earlier when pieces tie. */
  for (guint i = 0; i < self->kinds->len; i++) {
    PipPlace line = g_array_index(self->kinds, PipPieceKind, i).declaration;
    if (line.start >= self->length)
      g_string_append_printf(out, "%.*s\n", line.end - line.start, text + line.start);
  }
  return g_string_free(g_string_append_len(out, text, self->length), FALSE);
}
