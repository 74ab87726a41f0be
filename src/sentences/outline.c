#include "sentences/names.h"
#include "steps/reader.h"

static void line_free(PipOutlineLine *self) {
  g_clear_pointer(&self->step, pip_step_free);
  pip_piece_kind_clear(&self->kind);
  g_free(self);
}

static void read_lines(PipReader *reader, int start, int limit, GPtrArray *lines) {
  for (int at = start; at < limit && lines->len <= PIP_MAX_OUTLINE_LINES;) {
    PipOutlineLine *line = g_new0(PipOutlineLine, 1);
    PipReaderMark mark = pip_reader_mark(reader);
    line->index = line->last = (int)lines->len;
    line->opener = -1;
    line->cut = pip_reader_cut_line(reader, at, limit);
    line->step = pip_read_line(reader, &line->cut);
    if (line->step) {
      line->kind = reader->kind;
      line->input = reader->input;
      reader->kind = (PipPieceKind){0};
    } else {
      pip_reader_go_back(reader, mark);
    }
    g_ptr_array_add(lines, line);
    at = line->cut.whole.end;
  }
}

/* An “else”, “or” or “end” without its step counts as a line that cannot be read. */
static void find_blocks(GPtrArray *lines) {
  PipOutlineLine *open = NULL;
  g_autofree PipOutlineLine **branches = g_new0(PipOutlineLine *, lines->len + 1); /* by opener */
  for (guint i = 0; i < lines->len; i++) {
    PipOutlineLine *line = lines->pdata[i];
    PipFormRole role = pip_outline_line_get_role(line);
    gboolean goes_on = role == PIP_FORM_CONTINUES || role == PIP_FORM_CLOSES;
    if (goes_on &&
        (!open || (role == PIP_FORM_CONTINUES && open->step->kind != line->step->kind))) {
      g_clear_pointer(&line->step, pip_step_free);
      goes_on = FALSE;
    }
    line->opener = open ? open->index : -1;
    line->depth = open ? open->depth + !goes_on : 0;
    if (role == PIP_FORM_OPENS) {
      line->last = (int)lines->len - 1;
      open = line;
    } else if (goes_on) {
      if (branches[open->index])
        branches[open->index]->last = line->index - 1;
      branches[open->index] = line;
      if (role == PIP_FORM_CLOSES) {
        open->last = line->index;
        open = open->opener >= 0 ? lines->pdata[open->opener] : NULL;
      }
    }
  }
}

static const char *const *copy_names(const char *const *names) {
  return (const char *const *)(names ? g_strdupv((GStrv)names) : g_new0(char *, 1));
}

PipOutline *pip_outline_new(const char *text, const PipSurroundings *around) {
  const PipSurroundings given = around ? *around : (PipSurroundings){0};
  const char *shared = given.shared && !given.is_shared ? given.shared : "";
  if (strlen(text) > PIP_MAX_OUTLINE_BYTES || !g_utf8_validate(text, -1, NULL))
    return NULL;

  g_autoptr(PipOutline) self = g_new0(PipOutline, 1);
  self->steps = pip_steps_new_empty(text, shared);
  self->text = self->steps->store->text;
  self->length = self->steps->length;
  self->lines = g_ptr_array_new_with_free_func((GDestroyNotify)line_free);
  self->shared_lines = g_ptr_array_new_with_free_func((GDestroyNotify)line_free);
  self->around =
      (PipSurroundings){self->text + self->length + 1, copy_names(given.knobs),
                        copy_names(given.rolls), copy_names(given.held), given.is_shared};

  g_auto(PipReader) reader = {0};
  pip_reader_init(&reader, self->steps, NULL);
  self->mentions = g_array_ref(reader.mentions);
  read_lines(&reader, 0, self->length, self->lines);
  if (self->lines->len > PIP_MAX_OUTLINE_LINES)
    return NULL;
  read_lines(&reader, self->length + 1, (int)strlen(self->text), self->shared_lines);
  find_blocks(self->lines);
  self->names = pip_outline_gather_names(self);
  return g_steal_pointer(&self);
}

void pip_outline_free(PipOutline *self) {
  g_clear_pointer(&self->names, g_ptr_array_unref);
  g_ptr_array_unref(self->lines);
  g_ptr_array_unref(self->shared_lines);
  g_array_unref(self->mentions);
  g_strfreev((GStrv)self->around.knobs);
  g_strfreev((GStrv)self->around.rolls);
  g_strfreev((GStrv)self->around.held);
  pip_steps_unref(self->steps);
  g_free(self);
}

int pip_outline_find_line(const PipOutline *self, int offset) {
  int index = (int)self->lines->len - 1;
  while (index > 0 && pip_outline_get_line(self, index)->cut.whole.start > offset)
    index--;
  return index;
}

char *pip_outline_slice(const PipOutline *self, PipPlace place) {
  return place.start < 0 ? g_strdup("")
                         : g_strndup(self->text + place.start, place.end - place.start);
}

/* As the parser sees it, so no-break spaces too. */
static gboolean is_space(const char *at) {
  PipScanner scanner = {at, 0};
  if (*at != '[')
    pip_scanner_skip_space(&scanner);
  return scanner.at > 0;
}

static PipPlace add_spaces(const char *text, PipPlace place, PipPlace bounds) {
  while (place.start > bounds.start && is_space(g_utf8_prev_char(text + place.start)))
    place.start = (int)(g_utf8_prev_char(text + place.start) - text);
  while (place.end < bounds.end && is_space(text + place.end))
    place.end = (int)(g_utf8_next_char(text + place.end) - text);
  return place;
}

PipPlace pip_outline_widen(const PipOutline *self, PipPlace place, PipPlace bounds) {
  for (;;) {
    PipPlace spaced = add_spaces(self->text, place, bounds);
    if (spaced.start <= bounds.start || spaced.end >= bounds.end ||
        self->text[spaced.start - 1] != '(' || self->text[spaced.end] != ')')
      return place;
    place = (PipPlace){spaced.start - 1, spaced.end + 1};
  }
}

PipPlace pip_outline_get_words(const PipOutline *self, const PipOutlineLine *line) {
  PipPlace place = line->cut.whole;
  while (place.start < place.end && g_ascii_isspace(self->text[place.start]))
    place.start++;
  while (place.start < place.end && g_ascii_isspace(self->text[place.end - 1]))
    place.end--;
  return place;
}

int pip_outline_get_depth_before(const PipOutline *self, int index) {
  if (index >= (int)self->lines->len)
    return 0;
  const PipOutlineLine *line = pip_outline_get_line(self, index);
  PipFormRole role = pip_outline_line_get_role(line);
  return line->depth + (role == PIP_FORM_CONTINUES || role == PIP_FORM_CLOSES);
}

const PipOutlineLine *pip_outline_find_step(const PipOutline *self, PipStepKind kind) {
  for (guint i = 0; i < self->lines->len; i++)
    if (pip_outline_line_is(self->lines->pdata[i], kind))
      return self->lines->pdata[i];
  return NULL;
}

const PipOutlineLine *pip_outline_find_last_step(const PipOutline *self, PipStepKind kind) {
  for (guint i = self->lines->len; i-- > 0;)
    if (pip_outline_line_is(self->lines->pdata[i], kind))
      return self->lines->pdata[i];
  return NULL;
}

gboolean pip_outline_line_is(const PipOutlineLine *self, PipStepKind kind) {
  return self->step && self->step->kind == kind &&
         pip_outline_line_get_role(self) != PIP_FORM_CLOSES;
}

PipFormRole pip_outline_line_get_role(const PipOutlineLine *self) {
  return self->step && self->step->line->form ? self->step->line->form->role : PIP_FORM_ANYWHERE;
}

PipPlace pip_outline_line_find_blank(const PipOutlineLine *self, PipBlank blank) {
  return self->step ? pip_step_line_find_blank(self->step->line, blank) : PIP_NOWHERE;
}
