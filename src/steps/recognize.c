#include "steps/steps.h"

static gboolean starts_line(const char *text, int at) {
  while (at > 0 && (text[at - 1] == ' ' || text[at - 1] == '\t'))
    at--;
  return at == 0 || text[at - 1] == '\n' || text[at - 1] == '\r';
}

/* All steps report something. AnyDice has a “result:” too, and a formula may start with a knob
 * of that name. */
static gboolean is_report(const char *text, PipPlace place) {
  g_autofree char *word = g_ascii_strdown(text + place.start, place.end - place.start);
  const char *after = text + place.end;
  return (g_str_equal(word, "result") || g_str_equal(word, "outcome")) &&
         starts_line(text, place.start) && !strchr(":+-*/<>", after[strspn(after, " \t")]);
}

gboolean pip_steps_recognize(const char *text) {
  g_autoptr(PipSteps) steps = pip_steps_parse(text, NULL, NULL);
  if (steps)
    return TRUE;
  g_autoptr(GArray) spans = pip_steps_highlight(text);
  for (guint i = 0; i < spans->len; i++) {
    const PipTextSpan *span = &g_array_index(spans, PipTextSpan, i);
    if (span->kind == PIP_SPAN_KEYWORD && is_report(text, span->place))
      return TRUE;
  }
  return FALSE;
}
