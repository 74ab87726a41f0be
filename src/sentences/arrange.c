/* Moving, copying, nesting and removing whole steps. */

#include <glib/gi18n.h>

#include "sentences/phrase.h"

/* The lines, indented from the depth of the first, with more in front of each. */
static char *copy_lines(const PipOutline *self, int first, int last, const char *indent) {
  GString *out = g_string_new(NULL);
  int depth = pip_outline_get_line(self, first)->depth;
  for (int i = first; i <= last; i++) {
    const PipOutlineLine *line = pip_outline_get_line(self, i);
    g_autofree char *words = pip_outline_slice(self, pip_outline_get_words(self, line));
    g_string_append(out, i > first ? "\n" : "");
    if (*words)
      g_string_append_printf(out, "%s%*s%s", indent, 2 * MAX(0, line->depth - depth), "", words);
  }
  return g_string_free(out, FALSE);
}

static gboolean is_whole_step(const PipOutlineLine *line) {
  PipFormRole role = pip_outline_line_get_role(line);
  return role != PIP_FORM_CONTINUES && role != PIP_FORM_CLOSES;
}

PipRevision *pip_outline_move(const PipOutline *self, int line, int before) {
  const PipOutlineLine *step = pip_outline_get_line(self, line);
  if (!is_whole_step(step) || before < 0 || before > (int)self->lines->len ||
      (before >= line && before <= step->last + 1) ||
      (pip_outline_line_get_role(step) == PIP_FORM_OUTSIDE &&
       pip_outline_get_depth_before(self, before) > 0))
    return NULL;
  PipRevision *revision = pip_revision_new(self);
  g_autofree char *lines = copy_lines(self, line, step->last, "");
  pip_revision_remove_lines(revision, line, step->last);
  pip_revision_insert(revision, before, PIP_FOCUS_HERE "%s", lines);
  return revision;
}

/* Passing a blank line would look like no move. So would passing an input, which is folded away. */
static gboolean is_seen_beside(const PipOutline *self, int index, const PipOutlineLine *step) {
  const PipOutlineLine *line = pip_outline_get_line(self, index);
  PipPlace words = pip_outline_get_words(self, line);
  return words.end > words.start &&
         (!pip_outline_line_is(line, PIP_STEP_INPUT) || pip_outline_line_is(step, PIP_STEP_INPUT));
}

PipRevision *pip_outline_nudge(const PipOutline *self, int line, gboolean down) {
  const PipOutlineLine *step = pip_outline_get_line(self, line);
  if (!is_whole_step(step))
    return pip_outline_nudge_block(self, step, down);
  for (int passed = down ? step->last + 1 : line - 1; passed >= 0 && passed < (int)self->lines->len;
       passed += down ? 1 : -1) {
    PipRevision *revision =
        is_seen_beside(self, passed, step) ? pip_outline_move(self, line, passed + down) : NULL;
    if (revision)
      return revision;
  }
  return NULL;
}

static PipPlace find_unique_name(const PipOutlineLine *line) {
  if (pip_outline_line_is(line, PIP_STEP_INPUT))
    return pip_outline_line_find_blank(line, PIP_BLANK_NUMBER);
  return pip_outline_line_find_blank(
      line, pip_outline_line_is(line, PIP_STEP_RESULT) ? PIP_BLANK_RESULT : PIP_BLANK_NEW_KIND);
}

PipRevision *pip_outline_duplicate(const PipOutline *self, int line) {
  const PipOutlineLine *step = pip_outline_get_line(self, line);
  if (!is_whole_step(step))
    return pip_outline_duplicate_block(self, step);
  if (pip_outline_line_is(step, PIP_STEP_AIM) ||
      (step->step &&
       (step->step->is_bare || (step->step->kind == PIP_STEP_OUTCOME && !step->step->formula))))
    return NULL;
  PipRevision *revision = pip_revision_new(self);
  PipPlace name = find_unique_name(step), words = pip_outline_get_words(self, step);
  if (!step->step || name.start < 0) {
    g_autofree char *lines = copy_lines(self, line, step->last, "");
    pip_revision_insert(revision, step->last + 1, PIP_FOCUS_HERE "%s", lines);
    return revision;
  }
  g_autofree char *old_name = pip_outline_slice(self, name);
  g_autofree char *new_name = pip_outline_make_name(self, old_name);
  if (step->step->label) {
    g_autofree char *label = pip_outline_make_label(self, step->step->label);
    g_autofree char *alone = g_steal_pointer(&new_name);
    new_name = g_strdup_printf("%s \"%s\"", alone, label);
    name.end = pip_outline_line_find_blank(step, PIP_BLANK_LABEL).end;
  }
  pip_revision_insert(revision, line + 1, "%.*s" PIP_OPEN_HERE "%s%.*s", name.start - words.start,
                      self->text + words.start, new_name, words.end - name.end,
                      self->text + name.end);
  return revision;
}

PipRevision *pip_outline_remove(const PipOutline *self, int line) {
  const PipOutlineLine *step = pip_outline_get_line(self, line);
  PipRevision *revision = pip_revision_new(self);
  pip_revision_remove_lines(revision, line, step->last);
  pip_revision_splice(revision, (PipPlace){step->cut.whole.start, step->cut.whole.start},
                      PIP_FOCUS_HERE);
  return revision;
}

static void offer_revision(PipOffering *offering, const char *label, const char *hint,
                           PipRevision *revision) {
  if (!revision)
    return;
  PipOffer *offer = pip_offer(offering, label);
  pip_revision_free(offer->revision);
  offer->revision = revision;
  offer->hint = hint;
}

static void offer_wrapping(PipOffering *offering, const char *label, const char *opening,
                           const char *closing) {
  const PipOutlineLine *step = offering->spot->line;
  g_autofree char *lines = copy_lines(offering->spot->outline, step->index, step->last, "  ");
  PipRevision *revision = pip_offer(offering, label)->revision;
  pip_revision_insert(revision, step->index, "%s\n%s\n%s", opening, lines, closing);
  pip_revision_remove_lines(revision, step->index, step->last);
}

static void keep_note(PipRevision *revision, int index, int before) {
  PipPlace place = pip_outline_get_line(revision->outline, index)->cut.comment;
  g_autofree char *note = pip_outline_slice(revision->outline, place);
  if (*note)
    pip_revision_insert(revision, before, "%s", g_strchomp(note));
}

/* Of a step with one block. */
static void offer_unwrapping(PipOffering *offering, const PipSpot *spot) {
  const PipOutlineLine *step = spot->line;
  if (step->last < step->index + 2 ||
      pip_outline_line_get_role(pip_outline_get_line(spot->outline, step->last)) != PIP_FORM_CLOSES)
    return;
  for (int i = step->index + 1; i < step->last; i++)
    if (pip_outline_get_line(spot->outline, i)->depth == step->depth)
      return;
  g_autofree char *lines = copy_lines(spot->outline, step->index + 1, step->last - 1, "");
  PipRevision *revision = pip_offer(offering, _("Remove, but Keep Its Steps"))->revision;
  keep_note(revision, step->index, step->index);
  pip_revision_insert(revision, step->index, PIP_FOCUS_HERE "%s", lines);
  keep_note(revision, step->last, step->index);
  pip_revision_remove_lines(revision, step->index, step->last);
}

static void offer_nesting(PipOffering *offering, const PipSpot *spot) {
  g_autofree char *condition = pip_default_condition(spot->outline, spot->line->index);
  g_autofree char *test = g_strconcat("if " PIP_FOCUS_HERE, condition, NULL);
  pip_offering_start_section(offering, _("Put it inside"));
  offer_wrapping(offering, _("If…"), test, "end");
  offer_wrapping(offering, _("Repeat…"), "repeat " PIP_OPEN_HERE "2 times", "end");
  g_autofree char *until = g_strconcat("repeat until " PIP_FOCUS_HERE, condition, NULL);
  offer_wrapping(offering, _("Repeat Until…"), until, "end");
  if (pip_outline_find_step(spot->outline, PIP_STEP_GIVEN))
    return;
  offer_wrapping(offering, _("Either, Or"), PIP_FOCUS_HERE "choose", "or\nend");
  ((PipOffer *)offering->offers->pdata[offering->offers->len - 1])->revision->completes = TRUE;
}

/* Steps that take the same blanks can become one another. */
static void offer_other_verbs(PipOffering *offering, const PipOutlineLine *line) {
  static const struct {
    PipStepKind kind;
    const char *label, *word;
  } verbs[] = {{PIP_STEP_KEEP, N_("Keep"), "keep"},
               {PIP_STEP_DISCARD, N_("Discard"), "discard"},
               {PIP_STEP_REROLL, N_("Reroll"), "reroll"}};
  const PipOutline *outline = offering->spot->outline;
  PipStepKind kind = line->step->kind;
  if (kind != PIP_STEP_KEEP && kind != PIP_STEP_DISCARD && kind != PIP_STEP_REROLL)
    return;
  const PipKnownName *hand = pip_outline_find_name(
      outline, PIP_NAMES_HAND, outline->steps->slot_names->pdata[line->step->pieces.hand]);
  for (gsize i = 0; i < G_N_ELEMENTS(verbs); i++)
    if (verbs[i].kind != kind && (verbs[i].kind != PIP_STEP_REROLL || (hand && !hand->has_cards)))
      pip_offer_splice(offering, _(verbs[i].label), line->step->line->parts[0], "%s",
                       verbs[i].word);
}

static void offer_other_loop(PipOffering *offering, const PipOutlineLine *line) {
  const PipPlace *parts = line->step->line->parts;
  if (pip_outline_line_is(line, PIP_STEP_REPEAT_UNTIL)) {
    pip_offer_splice(offering, _("Repeat…"), (PipPlace){parts[1].start, parts[2].end},
                     PIP_OPEN_HERE "2 times");
  } else if (pip_outline_line_is(line, PIP_STEP_REPEAT_TIMES)) {
    g_autofree char *condition = pip_default_condition(offering->spot->outline, line->index);
    pip_offer_splice(offering, _("Repeat Until…"), (PipPlace){parts[0].end, parts[2].end},
                     " until " PIP_FOCUS_HERE "%s", condition);
  }
}

static void offer_sharing(PipOffering *offering, const PipSpot *spot) {
  PipPlace name = pip_outline_line_find_blank(spot->line, PIP_BLANK_NEW_KIND);
  if (name.start < 0 || spot->outline->around.is_shared)
    return;
  g_autofree char *own = pip_outline_slice(spot->outline, name);
  for (guint i = 0; i < spot->outline->shared_lines->len; i++) {
    g_autofree char *other = pip_outline_slice(
        spot->outline,
        pip_outline_line_find_blank(spot->outline->shared_lines->pdata[i], PIP_BLANK_NEW_KIND));
    if (pip_name_equal(own, other))
      return;
  }
  PipRevision *revision = pip_outline_remove(spot->outline, spot->line->index);
  revision->to_share = pip_outline_slice(spot->outline, spot->place);
  offer_revision(offering, _("Share with All Rolls"), _("Moves it to the shared dice and decks"),
                 revision);
}

void pip_offer_arrangements(PipOffering *offering, const PipSpot *spot) {
  const PipOutline *outline = spot->outline;
  const PipOutlineLine *line = spot->line;
  PipSpot below = {outline, .scope = line->index + 1, .place = PIP_NOWHERE,
                   .index = line->index + 1};
  if (!outline->around.is_shared)
    pip_offer(offering, _("Add a Step Below…"))->question =
        pip_blank_new(&below, _("Add Step"), pip_offer_steps);
  offer_revision(offering, _("Move Up"), _("Alt+Up"),
                 pip_outline_nudge(outline, line->index, FALSE));
  offer_revision(offering, _("Move Down"), _("Alt+Down"),
                 pip_outline_nudge(outline, line->index, TRUE));
  offer_revision(offering, _("Duplicate"), _("Ctrl+D"),
                 pip_outline_duplicate(outline, line->index));
  if (line->step && line->cut.comment.start < 0)
    pip_offer_splice(offering, _("Add a Note"), (PipPlace){spot->place.end, spot->place.end},
                     " " PIP_OPEN_HERE "#");
  offer_sharing(offering, spot);
  if (pip_outline_line_get_role(line) == PIP_FORM_OPENS)
    offer_unwrapping(offering, spot);
  offer_revision(offering, _("Remove"), _("Delete"), pip_outline_remove(outline, line->index));
  if (line->step && is_whole_step(line)) {
    pip_offering_start_section(offering, _("Change it to"));
    offer_other_verbs(offering, line);
    offer_other_loop(offering, line);
  }
  if (line->step && is_whole_step(line) && pip_outline_line_get_role(line) != PIP_FORM_OUTSIDE &&
      !pip_outline_line_is(line, PIP_STEP_REMARK))
    offer_nesting(offering, spot);
}
