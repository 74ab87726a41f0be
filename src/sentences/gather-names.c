#include "sentences/names.h"

#define USUAL_SIDES 6

static void name_free(PipKnownName *self) {
  g_free(self->name);
  g_ptr_array_unref(self->kinds);
  g_ptr_array_unref(self->symbols);
  g_free(self);
}

static PipKnownName *meet(PipOutline *self, PipNameSort sort, const char *name,
                          const PipOutlineLine *line, int first_line) {
  PipKnownName *known = (PipKnownName *)pip_outline_find_name(self, sort, name);
  if (!known) {
    known = g_new(PipKnownName, 1);
    *known = (PipKnownName){sort,       g_strdup(name),    line,
                            first_line, g_ptr_array_new(), g_ptr_array_new()};
    g_ptr_array_add(self->names, known);
  }
  return known;
}

static PipKnownName *meet_slot(PipOutline *self, PipNameSort sort, int slot,
                               const PipOutlineLine *line, int first_line) {
  return meet(self, sort, self->steps->slot_names->pdata[slot], line, first_line);
}

static void add_once(GPtrArray *names, gconstpointer name) {
  if (!g_ptr_array_find(names, name, NULL))
    g_ptr_array_add(names, (gpointer)name);
}

static void add_numbers(PipKnownName *self, gint64 lowest, gint64 highest) {
  self->lowest = self->has_numbers ? MIN(self->lowest, lowest) : lowest;
  self->highest = self->has_numbers ? MAX(self->highest, highest) : highest;
  self->has_numbers = TRUE;
}

static void add_contents(PipKnownName *self, const PipKnownName *source) {
  if (!source || source == self)
    return;
  for (guint i = 0; i < source->kinds->len; i++)
    add_once(self->kinds, source->kinds->pdata[i]);
  for (guint i = 0; i < source->symbols->len; i++)
    add_once(self->symbols, source->symbols->pdata[i]);
  self->has_dice |= source->has_dice;
  self->has_cards |= source->has_cards;
  if (source->has_numbers)
    add_numbers(self, source->lowest, source->highest);
}

static void meet_kind(PipOutline *self, const PipOutlineLine *line) {
  PipPlace place = pip_outline_line_find_blank(line, PIP_BLANK_NEW_KIND);
  if (place.start < 0)
    return;
  g_autofree char *name = pip_outline_slice(self, place);
  gboolean is_deck = line->step->kind == PIP_STEP_DECK;
  PipKnownName *kind = meet(self, is_deck ? PIP_NAMES_DECK : PIP_NAMES_DIE, name, line, -1);
  if (kind->line != line)
    return;
  g_ptr_array_add(kind->kinds, kind);
  kind->has_cards = is_deck;
  kind->has_dice = !is_deck;
  if (!line->kind.faces)
    add_numbers(kind, 1, USUAL_SIDES);
  for (guint i = 0; line->kind.faces && i < line->kind.faces->len; i++) {
    const PipFaceRun *run = &g_array_index(line->kind.faces, PipFaceRun, i);
    const GArray *set = self->steps->symbol_sets->pdata[run->face.symbols];
    if (run->face.has_number)
      add_numbers(kind, run->face.number, run->last);
    for (guint j = 0; j < set->len; j++)
      add_once(kind->symbols, meet_slot(self, PIP_NAMES_SYMBOL,
                                        g_array_index(set, PipSymbolCount, j).slot, line, -1));
  }
}

static void add_term(PipKnownName *hand, const PipDiceTerm *term) {
  hand->has_dice = TRUE;
  for (guint i = 0; term->faces && i < term->faces->len; i++)
    add_numbers(hand, g_array_index(term->faces, PipFaceRange, i).first,
                g_array_index(term->faces, PipFaceRange, i).last);
  if (!term->faces)
    add_numbers(hand, 1,
                term->sides && term->sides->kind == PIP_NODE_NUMBER ? term->sides->number
                                                                    : USUAL_SIDES);
}

static void fill_hand(PipOutline *self, const PipOutlineLine *line) {
  const PipStep *step = line->step;
  PipKnownName *hand = meet_slot(self, PIP_NAMES_HAND, step->target, line, line->index);
  for (guint i = 0; step->parts && i < step->parts->len; i++) {
    const PipRollPart *part = &g_array_index(step->parts, PipRollPart, i);
    if (part->term)
      add_term(hand, part->term->term);
    else
      add_contents(hand, pip_outline_find_name_at(self, PIP_NAMES_DIE, part->name));
  }
  if (step->kind == PIP_STEP_DRAW)
    add_contents(hand, pip_outline_find_name_at(self, PIP_NAMES_DECK,
                                                pip_outline_line_find_blank(line, PIP_BLANK_DECK)));
  if (step->kind == PIP_STEP_MOVE)
    add_contents(hand, pip_outline_find_name(self, PIP_NAMES_HAND,
                                             self->steps->slot_names->pdata[step->pieces.hand]));
}

GPtrArray *pip_outline_gather_names(const PipOutline *outline) {
  PipOutline self = *outline;
  self.names = g_ptr_array_new_with_free_func((GDestroyNotify)name_free);
  for (guint i = 0; i < self.lines->len; i++) {
    const PipOutlineLine *line = self.lines->pdata[i];
    meet_kind(&self, line);
    if (pip_outline_line_is(line, PIP_STEP_INPUT))
      meet_slot(&self, PIP_NAMES_NUMBER, line->step->target, line, -1);
  }
  for (guint i = 0; i < self.shared_lines->len; i++)
    meet_kind(&self, self.shared_lines->pdata[i]);
  for (guint i = 0; i < self.lines->len; i++) {
    const PipOutlineLine *line = self.lines->pdata[i];
    if (pip_outline_line_find_blank(line, PIP_BLANK_FILLED_HAND).start >= 0)
      fill_hand(&self, line);
    else if (line->step && line->step->target >= 0 && line->step->kind != PIP_STEP_CANCEL)
      meet_slot(&self, PIP_NAMES_NUMBER, line->step->target, line, line->index);
  }
  for (const char *const *knob = self.around.knobs; *knob; knob++)
    if (!pip_outline_find_name(&self, PIP_NAMES_HAND, *knob))
      meet(&self, PIP_NAMES_NUMBER, *knob, NULL, -1);
  return self.names;
}
