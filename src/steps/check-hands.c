#include <glib/gi18n.h>

#include "steps/reader.h"

/* Refuses steps that no piece which can get into their hand could follow. The rest is checked as
 * the steps are played, and so is everything once this many sources and faces have been looked at.
 */
#define MAX_WORK 2000000

typedef struct {
  const PipSteps *steps;
  GPtrArray **sources; /* by hand: the steps that fill it */
  const PipStep **seen_for;
  gint64 work;
} Checker;

typedef struct {
  gboolean has_cards, has_dice, has_face;
} Contents;

static gboolean term_may_show(Checker *self, const PipDiceTerm *term, PipFace face) {
  if (!face.has_number || face.symbols)
    return FALSE;
  if (term->sides)
    return face.number >= 1 &&
           (term->sides->kind != PIP_NODE_NUMBER || face.number <= term->sides->number);
  for (guint i = 0; term->faces && i < term->faces->len; i++, self->work++) {
    PipFaceRange range = g_array_index(term->faces, PipFaceRange, i);
    if (face.number >= range.first && face.number <= range.last)
      return TRUE;
  }
  return !term->faces;
}

static gboolean kind_may_show(Checker *self, const PipPieceKind *kind, PipFace face) {
  for (guint i = 0; kind->faces && i < kind->faces->len; i++, self->work++) {
    const PipFaceRun *run = &g_array_index(kind->faces, PipFaceRun, i);
    if (run->face.has_number == face.has_number && run->face.symbols == face.symbols &&
        face.number >= run->face.number && face.number <= run->last)
      return TRUE;
  }
  return !kind->faces && face.has_number && !face.symbols;
}

static void look_at_roll(Checker *self, const PipStep *roll, const PipStep *step, Contents *found) {
  found->has_dice = TRUE;
  found->has_face |= step->kind != PIP_STEP_TURN;
  for (guint i = 0; i < roll->parts->len && !found->has_face; i++, self->work++) {
    const PipRollPart *part = &g_array_index(roll->parts, PipRollPart, i);
    found->has_face =
        self->work > MAX_WORK ||
        (part->term
             ? term_may_show(self, part->term->term, step->face)
             : kind_may_show(self, &g_array_index(self->steps->kinds, PipPieceKind, part->kind),
                             step->face));
  }
}

static Contents look_into_hand(Checker *self, const PipStep *step) {
  Contents found = {0};
  g_autoptr(GArray) hands = g_array_new(FALSE, FALSE, sizeof(int));
  g_array_append_val(hands, step->pieces.hand);
  self->seen_for[step->pieces.hand] = step;
  for (guint i = 0; i < hands->len; i++) {
    const GPtrArray *sources = self->sources[g_array_index(hands, int, i)];
    for (guint j = 0; j < sources->len && !found.has_face; j++, self->work++) {
      const PipStep *source = sources->pdata[j];
      found.has_cards |= source->kind == PIP_STEP_DRAW;
      if (source->kind == PIP_STEP_ROLL)
        look_at_roll(self, source, step, &found);
      if (source->kind == PIP_STEP_MOVE && self->seen_for[source->pieces.hand] != step) {
        self->seen_for[source->pieces.hand] = step;
        g_array_append_val(hands, source->pieces.hand);
      }
    }
  }
  return found;
}

static gboolean check_step(Checker *self, PipReader *reader, const PipStep *step) {
  if (step->pieces.hand < 0)
    return TRUE;
  const char *hand = self->steps->slot_names->pdata[step->pieces.hand];
  const char *word = step->line->form->parts[0].word;
  if (step->target == step->pieces.hand)
    return pip_reader_fail(reader, step->place, _("“%s” needs two different hands"), word);
  if (self->work > MAX_WORK || (step->kind != PIP_STEP_REROLL && step->kind != PIP_STEP_TURN &&
                                step->kind != PIP_STEP_EXPLODE))
    return TRUE;
  Contents found = look_into_hand(self, step);
  if (found.has_cards && !found.has_dice)
    /* Translators: a step such as “reroll”, then the name of a hand. */
    return pip_reader_fail(reader, step->place, _("“%s” is for dice, but “%s” holds only cards"),
                           word, hand);
  return !found.has_dice || found.has_face ||
         pip_reader_fail(reader, pip_step_line_find_blank(step->line, PIP_BLANK_FACE),
                         _("No die in “%s” has this face"), hand);
}

gboolean pip_check_hands(PipReader *reader) {
  const PipSteps *steps = reader->steps;
  g_autoptr(GPtrArray) lists = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
  g_autofree GPtrArray **sources = g_new0(GPtrArray *, steps->store->n_slots + 1);
  g_autofree const PipStep **seen_for = g_new0(const PipStep *, steps->store->n_slots + 1);
  for (guint i = 0; i < steps->all->len; i++) {
    PipStep *step = steps->all->pdata[i];
    if (pip_step_line_find_blank(step->line, PIP_BLANK_FILLED_HAND).start < 0)
      continue;
    if (!sources[step->target])
      g_ptr_array_add(lists, sources[step->target] = g_ptr_array_new());
    g_ptr_array_add(sources[step->target], step);
  }
  Checker checker = {steps, sources, seen_for};
  for (guint i = 0; i < steps->all->len; i++)
    if (!check_step(&checker, reader, steps->all->pdata[i]))
      return FALSE;
  return TRUE;
}
