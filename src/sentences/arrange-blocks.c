/* Moving and copying the blocks of an “if” or a “choose”. */

#include "sentences/phrase.h"

/* The next or previous line that opens, continues or ends the same step; or NULL. */
static const PipOutlineLine *find_neighbour(const PipOutline *self, const PipOutlineLine *line,
                                            int direction) {
  for (int i = line->index + direction; i >= 0 && i < (int)self->lines->len; i += direction)
    if (pip_outline_get_line(self, i)->depth == line->depth)
      return pip_outline_get_line(self, i);
  return NULL;
}

/* A plain “else” must stay the last, and a block needs an end. */
static gboolean is_movable(const PipOutline *self, const PipOutlineLine *line) {
  return line && find_neighbour(self, line, 1) &&
         (pip_outline_line_is(line, PIP_STEP_CHOOSE_BLOCK) ||
          (pip_outline_line_is(line, PIP_STEP_IF) && line->step->formula));
}

/* All but its first words: its condition, its note and its steps. */
static PipPlace find_contents(const PipOutline *self, const PipOutlineLine *line) {
  PipPlace condition = pip_outline_line_find_blank(line, PIP_BLANK_CONDITION);
  int start = condition.start >= 0 ? condition.start : line->step->place.end;
  return (PipPlace){start, find_neighbour(self, line, 1)->cut.whole.start};
}

static void put_contents(PipRevision *revision, const PipOutlineLine *from,
                         const PipOutlineLine *to) {
  const PipOutline *self = revision->outline;
  g_autofree char *text = pip_outline_slice(self, find_contents(self, from));
  PipPlace place = find_contents(self, to);
  gboolean needs_space = to->step->formula && g_ascii_isalpha(self->text[place.start - 1]);
  pip_revision_splice(revision, place, "%s%s", needs_space ? " " : "", text);
}

PipRevision *pip_outline_nudge_block(const PipOutline *self, const PipOutlineLine *line,
                                     gboolean down) {
  const PipOutlineLine *other = find_neighbour(self, line, down ? 1 : -1);
  if (!is_movable(self, line) || !is_movable(self, other))
    return NULL;
  PipRevision *revision = pip_revision_new(self);
  int start = other->step->place.start;
  pip_revision_splice(revision, (PipPlace){start, start}, PIP_FOCUS_HERE);
  put_contents(revision, line, other);
  put_contents(revision, other, line);
  return revision;
}

PipRevision *pip_outline_duplicate_block(const PipOutline *self, const PipOutlineLine *line) {
  if (!is_movable(self, line))
    return NULL;
  int end = find_contents(self, line).end;
  g_autofree char *text = pip_outline_slice(self, (PipPlace){line->cut.whole.start, end});
  PipRevision *revision = pip_revision_new(self);
  pip_revision_splice(revision, (PipPlace){end, end}, PIP_FOCUS_HERE "%s", text);
  return revision;
}
