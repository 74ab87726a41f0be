#include "notation/dialect/rewrite.h"

#include "notation/dialect/patterns.h"
#include "notation/scanner.h"

typedef struct {
  gunichar character;
  PipPlace origin;
} Cell;

static const Cell *cell_at(const GArray *cells, int index) {
  return &g_array_index(cells, Cell, index);
}

static char fold(gunichar character) {
  char bytes[8] = "";
  g_unichar_to_utf8(character, bytes);
  gunichar plain = pip_scanner_peek(&(PipScanner){bytes, 0}),
           parts[G_UNICHAR_MAX_DECOMPOSITION_LENGTH];
  if (character == '\n' || character == '\r')
    return '\n';
  if (pip_quote_length(bytes))
    return '"';
  if (plain == U'·' || plain == U'∙' || plain == U'⋅')
    return 'x';
  if (plain == U'’')
    return '\'';
  if (plain < 0x80)
    return plain == (gunichar)*PIP_MASK ? '|' : (char)plain;
  if (!g_unichar_isalpha(plain) && !g_unichar_ismark(plain))
    return '|';
  g_unichar_fully_decompose(g_unichar_tolower(plain), FALSE, parts, G_N_ELEMENTS(parts));
  return parts[0] < 0x80 ? (char)parts[0] : '_';
}

/* Two brackets open an inline roll, which is no label. */
static void mask_labels(char *subject) {
  for (char *at = subject; *at; at++) {
    if (at[0] == '[' && at[1] == '[') {
      at++;
      continue;
    }
    gboolean names_roll = *at == '"' && at > subject && at[-1] == '(';
    char *end = *at == '[' ? strchr(at, ']') : names_roll ? strchr(at + 1, '"') : NULL;
    if (end)
      memset(at, *PIP_MASK, end + 1 - at);
  }
}

static PipRewrite *take_cells(GArray *cells) {
  PipRewrite *self = g_new(PipRewrite, 1);
  *self = (PipRewrite){cells, g_malloc0(cells->len + 1)};
  for (int i = 0; i < (int)cells->len; i++)
    self->subject[i] = fold(cell_at(cells, i)->character);
  mask_labels(self->subject);
  return self;
}

static void add_text(GArray *cells, const char *text, PipPlace origin) {
  for (; *text; text = g_utf8_next_char(text))
    g_array_append_vals(cells, &(Cell){g_utf8_get_char(text), origin}, 1);
}

PipRewrite *pip_rewrite_new(const char *text) {
  GArray *cells = g_array_new(FALSE, FALSE, sizeof(Cell));
  for (const char *at = text; *at; at = g_utf8_next_char(at)) {
    Cell cell = {g_utf8_get_char(at), {(int)(at - text), (int)(g_utf8_next_char(at) - text)}};
    /* The full-width forms of East Asian keyboards. */
    cell.character -= cell.character >= U'！' && cell.character <= U'～' ? U'！' - '!' : 0;
    const char *spelled = cell.character == U'≥'   ? ">="
                          : cell.character == U'≤' ? "<="
                          : cell.character == U'≠' ? " != "
                          : cell.character == U'…' ? ".."
                                                   : NULL;
    if (spelled)
      add_text(cells, spelled, cell.origin);
    else
      g_array_append_val(cells, cell);
  }
  return take_cells(cells);
}

void pip_rewrite_free(PipRewrite *self) {
  g_array_unref(self->cells);
  g_free(self->subject);
  g_free(self);
}

PipPlace pip_rewrite_get_whole(const PipRewrite *self) {
  return (PipPlace){0, (int)self->cells->len};
}

char *pip_rewrite_slice(const PipRewrite *self, PipPlace place) {
  GString *text = g_string_new(NULL);
  for (int i = place.start; i < place.end; i++)
    g_string_append_unichar(text, cell_at(self->cells, i)->character);
  return g_string_free(text, FALSE);
}

PipPlace pip_rewrite_trace(const PipRewrite *self, PipPlace place) {
  int before = place.start ? cell_at(self->cells, place.start - 1)->origin.end : 0;
  PipPlace traced = place.start < place.end ? cell_at(self->cells, place.start)->origin
                                            : (PipPlace){before, before};
  for (int i = place.start; i < place.end; i++) {
    PipPlace origin = cell_at(self->cells, i)->origin;
    traced = (PipPlace){MIN(traced.start, origin.start), MAX(traced.end, origin.end)};
  }
  return traced;
}

GArray *pip_rewrite_list_origins(const PipRewrite *self) {
  GArray *origins = g_array_new(FALSE, FALSE, sizeof(PipPlace));
  for (int i = 0; i < (int)self->cells->len; i++)
    for (int n = g_unichar_to_utf8(cell_at(self->cells, i)->character, NULL); n > 0; n--)
      g_array_append_vals(origins, &cell_at(self->cells, i)->origin, 1);
  return origins;
}

PipPlace pip_match_get_place(const GMatchInfo *match, int group) {
  PipPlace place = PIP_NOWHERE;
  g_match_info_fetch_pos(match, group, &place.start, &place.end);
  return place.start < 0 ? (PipPlace){0, 0} : place;
}

typedef struct {
  const PipRewrite *draft;
  PipPlace replaced, origin;
  GArray *cells;
} Filler;

static void say(const Filler *self, const char *text) {
  add_text(self->cells, text, self->origin);
}

static void copy(const Filler *self, int start, int end) {
  if (start < end)
    g_array_append_vals(self->cells, cell_at(self->draft->cells, start), end - start);
}

static void fill_number(const Filler *self, PipPlace group) {
  const char *subject = self->draft->subject;
  if (group.start < group.end && g_ascii_isdigit(subject[group.start])) {
    copy(self, group.start, group.end);
    return;
  }
  g_autofree char *word = g_strndup(subject + group.start, group.end - group.start);
  g_auto(GStrv) words = g_strsplit(NUMBER_WORDS, "|", -1);
  int number = 1;
  for (int i = 0; words[i]; i++)
    number = g_str_equal(words[i], word) ? i % 10 + 1 : number;
  g_autofree char *digits = g_strdup_printf("%d", number);
  say(self, digits);
}

static void fill_condition(const Filler *self, PipPlace group, gboolean explodes) {
  const char *subject = self->draft->subject;
  int at = group.start;
  while (at < group.end && subject[at] == '=')
    at++;
  gboolean includes = !explodes && at < group.end && strchr("<>", subject[at]) &&
                      (at + 1 == group.end || subject[at + 1] != '=');
  /* After an explosion, a minus would subtract. */
  gboolean is_signed = explodes && at < group.end && subject[at] == '-';
  copy(self, at, at + includes);
  say(self, includes ? "=" : is_signed ? "(" : "");
  copy(self, at + includes, group.end);
  say(self, is_signed ? ")" : "");
}

static void fill_operand(const Filler *self, PipPlace group) {
  const char *subject = self->draft->subject;
  g_autofree char *before = g_strndup(subject, self->replaced.start);
  g_autofree char *inner = g_strndup(subject + group.start, group.end - group.start);
  g_autofree char *around = g_strconcat(before, "#", subject + self->replaced.end, NULL);
  gboolean is_bare =
      g_regex_match_simple("^\\s*#\\s*$", around, 0, 0) ||
      (!g_regex_match_simple("[<>=]|\\b(?:if|let|and|or|not)\\b", inner, 0, 0) &&
       g_regex_match_simple(
           "(?:^|[+:]|[a-z]{3}(?<!times|minus|moins|fois|mal)\\s)\\s*#(?:\\s*(?:$|[+.])|\\s+[a-z]{3})",
           around, 0, 0));
  say(self, is_bare ? "" : "(");
  copy(self, group.start, group.end);
  say(self, is_bare ? "" : ")");
}

static void fill_name(const Filler *self, PipPlace group) {
  const char *subject = self->draft->subject;
  int start = self->replaced.start;
  gboolean touches =
      g_ascii_isalnum(subject[self->replaced.end]) ||
      (start && (g_ascii_isalnum(subject[start - 1]) || strchr("<>=!", subject[start - 1])));
  gboolean has_letters = FALSE, has_gap = FALSE;
  say(self, touches ? "(" : "");
  for (int i = group.start; i < group.end; i++) {
    gboolean belongs = g_ascii_isalnum(subject[i]) || subject[i] == '_';
    say(self, belongs && has_gap ? "_" : "");
    copy(self, i, i + belongs);
    has_letters |= belongs;
    has_gap = has_letters && !belongs;
  }
  say(self, touches ? ")" : "");
}

PipRewrite *pip_rewrite_replace(const PipRewrite *self, const GMatchInfo *match,
                                const char *template) {
  PipPlace replaced = match ? pip_match_get_place(match, 0) : pip_rewrite_get_whole(self);
  Filler filler = {self, replaced, pip_rewrite_trace(self, replaced),
                   g_array_new(FALSE, FALSE, sizeof(Cell))};
  copy(&filler, 0, replaced.start);
  for (const char *at = template; *at; at = g_utf8_next_char(at)) {
    if (*at != '$' || !match) {
      g_array_append_vals(filler.cells, &(Cell){g_utf8_get_char(at), filler.origin}, 1);
      continue;
    }
    char way = *++at;
    at += !g_ascii_isdigit(way);
    PipPlace group = pip_match_get_place(match, *at - '0');
    if (way == '#')
      fill_number(&filler, group);
    else if (way == '~' || way == '!')
      fill_condition(&filler, group, way == '!');
    else if (way == '(')
      fill_operand(&filler, group);
    else if (way == '@')
      fill_name(&filler, group);
    else
      copy(&filler, group.start, group.end);
  }
  copy(&filler, replaced.end, (int)self->cells->len);
  return take_cells(filler.cells);
}
