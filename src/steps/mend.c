#include "steps/mend.h"

#include "steps/reader.h"

/* Where the text makes a name its own: a number, a hand or a symbol. */
static GArray *list_mentions(const char *text) {
  g_autoptr(PipSteps) steps = pip_steps_new_empty(text, NULL);
  g_auto(PipReader) reader = {0};
  pip_reader_init(&reader, steps, NULL);
  for (int at = 0; at < steps->length;) {
    PipStepLine line = pip_reader_cut_line(&reader, at, steps->length);
    PipStep *step = pip_read_line(&reader, &line);
    g_clear_pointer(&step, pip_step_free);
    at = line.whole.end;
  }
  return g_array_ref(reader.mentions);
}

static gboolean is_mention(const GArray *mentions, PipPlace place) {
  for (guint i = 0; i < mentions->len; i++)
    if (g_array_index(mentions, PipMention, i).place.start == place.start)
      return TRUE;
  return FALSE;
}

static gboolean reads(const char *text, PipPlace place, const char *name) {
  g_autofree char *written = pip_scanner_slice(&(PipScanner){text}, place);
  return pip_name_equal(written, name);
}

typedef struct {
  PipPlace place;
  PipPlace before; /* the word or sign that comes before it */
} LooseName;

/* Those outside of keywords, calls, dice, labels and comments. */
static GArray *list_names(const char *text) {
  GArray *names = g_array_new(FALSE, FALSE, sizeof(LooseName));
  g_autoptr(GArray) spans = pip_steps_highlight(text);
  PipScanner scanner = {text};
  PipPlace before = {0, 0};
  for (guint next = 0; text[scanner.at];) {
    const PipTextSpan *span = next < spans->len ? &g_array_index(spans, PipTextSpan, next) : NULL;
    gboolean in_span = span && span->place.start <= scanner.at;
    PipPlace place = in_span ? span->place : pip_scanner_next_place(&scanner);
    next += in_span;
    if (!in_span && pip_scanner_at_name(&scanner))
      g_array_append_vals(names, &(LooseName){place, before}, 1);
    if (pip_scanner_peek(&scanner) != ' ' || text[scanner.at] == '\n')
      before = place;
    scanner.at = MAX(scanner.at, place.end);
  }
  return names;
}

static char *replace_places(const char *text, const GArray *places, const char *replacement) {
  GString *out = g_string_new(NULL);
  int copied = 0;
  for (guint i = 0; i < places->len; i++) {
    PipPlace place = g_array_index(places, PipPlace, i);
    g_string_append(g_string_append_len(out, text + copied, place.start - copied), replacement);
    copied = place.end;
  }
  return g_string_free(g_string_append(out, text + copied), FALSE);
}

static gboolean is_in_reach(const char *text) {
  return strlen(text) <= PIP_MAX_FILE_BYTES && g_utf8_validate(text, -1, NULL);
}

char *pip_faulty_steps_replace_knob(const char *text, const char *name, const char *replacement) {
  if (!is_in_reach(text))
    return g_strdup(text);
  g_autoptr(GArray) mentions = list_mentions(text);
  g_autoptr(GArray) names = list_names(text);
  g_autoptr(GArray) places = g_array_new(FALSE, FALSE, sizeof(PipPlace));
  gboolean unclear = FALSE;
  for (guint i = 0; i < names->len; i++) {
    const LooseName *found = &g_array_index(names, LooseName, i);
    if (!reads(text, found->place, name)) {
      unclear |= reads(text, found->place, replacement);
      continue;
    }
    if (reads(text, found->before, "input"))
      return g_strdup(text);
    unclear |= is_mention(mentions, found->place) || reads(text, found->before, "let") ||
               reads(text, found->before, "die") || reads(text, found->before, "deck");
    g_array_append_val(places, found->place);
  }
  return unclear && places->len > 0 ? NULL : replace_places(text, places, replacement);
}

/* As the right side of a step, where no word of it is taken for the start of one. */
char *pip_faulty_formula_replace_knob(const char *text, const char *name, const char *replacement) {
  static const char start[] = "___ = ";
  g_autofree char *step = g_strconcat(start, text, NULL);
  g_autofree char *changed = pip_faulty_steps_replace_knob(step, name, replacement);
  return g_strdup(changed ? changed + strlen(start) : text);
}

/* Within the quotes that come next, which it passes. */
static PipPlace take_quoted(PipScanner *scanner) {
  const char *text = scanner->text;
  int start = scanner->at + pip_quote_length(text + scanner->at), end = start;
  while (text[end] && text[end] != '\n' && !pip_quote_length(text + end))
    end++;
  if (start == scanner->at || !pip_quote_length(text + end))
    return PIP_NOWHERE;
  scanner->at = end + pip_quote_length(text + end);
  return (PipPlace){start, end};
}

static gboolean names_roll(const char *text, PipPlace place, const char *name) {
  if (place.start < 0)
    return FALSE;
  g_autofree char *written = pip_scanner_slice(&(PipScanner){text}, place);
  g_autofree char *tidy = pip_roll_name_tidy(written);
  return pip_name_equal(tidy, name);
}

/* If the span starts a use of the roll: the place of its name, or else of the result, if given. */
static PipPlace find_use(const char *text, const PipTextSpan *span, const char *roll,
                         const char *result) {
  PipScanner scanner = {text, span->place.end};
  if (span->kind == PIP_SPAN_COMMENT || !reads(text, span->place, "roll") ||
      !pip_scanner_take(&scanner, "("))
    return PIP_NOWHERE;
  pip_scanner_skip_space(&scanner);
  PipPlace place = take_quoted(&scanner);
  if (!names_roll(text, place, roll))
    return PIP_NOWHERE;
  if (!result)
    return place;
  pip_scanner_skip_space(&scanner);
  if (!pip_scanner_take(&scanner, ","))
    return PIP_NOWHERE;
  pip_scanner_skip_space(&scanner);
  place = pip_scanner_at_name(&scanner) ? pip_scanner_next_place(&scanner) : take_quoted(&scanner);
  return names_roll(text, place, result) ? place : PIP_NOWHERE;
}

char *pip_text_rename_use(const char *text, const char *roll, const char *result,
                          const char *new_name) {
  g_autoptr(GArray) spans = pip_steps_highlight(text);
  g_autoptr(GArray) places = g_array_new(FALSE, FALSE, sizeof(PipPlace));
  for (guint i = 0; i < spans->len; i++) {
    PipPlace place = find_use(text, &g_array_index(spans, PipTextSpan, i), roll, result);
    if (place.start >= 0)
      g_array_append_val(places, place);
  }
  return replace_places(text, places, new_name);
}
