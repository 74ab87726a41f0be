#include <glib/gi18n.h>

#include "notation/nearest.h"
#include "steps/reader.h"

/* The shared kinds were read last, but count as declared first. */
static void put_shared_first(PipReader *self) {
  GArray *kinds = self->steps->kinds;
  g_autofree PipPieceKind *read = g_memdup2(kinds->data, kinds->len * sizeof(PipPieceKind));
  guint n_own = 0;
  while (n_own < kinds->len && read[n_own].declaration.start < self->steps->length)
    n_own++;
  for (guint i = 0; i < kinds->len; i++) {
    PipPieceKind *kind = &g_array_index(kinds, PipPieceKind, i);
    *kind = read[(i + n_own) % kinds->len];
    g_hash_table_insert(self->kinds, pip_name_fold(kind->name), GINT_TO_POINTER(i));
  }
}

static void list_kinds(const PipSteps *steps, gboolean decks, GPtrArray *names) {
  for (guint i = 0; steps && i < steps->kinds->len; i++)
    if (g_array_index(steps->kinds, PipPieceKind, i).is_deck == decks)
      g_ptr_array_add(names, g_array_index(steps->kinds, PipPieceKind, i).name);
}

static gboolean find_kind(PipReader *self, const PipSteps *shared, PipPlace name, gboolean is_deck,
                          int *kind) {
  *kind = pip_reader_look_up(self, self->kinds, name);
  if (*kind >= 0 && g_array_index(self->steps->kinds, PipPieceKind, *kind).is_deck == is_deck)
    return TRUE;
  g_autofree char *written = pip_reader_slice(self, name);
  if (*kind >= 0)
    return pip_reader_fail(self, name,
                           is_deck ? _("“%s” is a die, so it is rolled, not drawn or shuffled")
                                   : _("“%s” is a deck, so it is drawn from, not rolled"),
                           written);
  g_autoptr(GPtrArray) names = g_ptr_array_new();
  list_kinds(self->steps, is_deck, names);
  list_kinds(shared, is_deck, names);
  pip_reader_fail(self, name,
                  is_deck ? _("There is no deck named “%s”") : _("There is no die named “%s”"),
                  written);
  return pip_error_suggest(self->parser.error, name, written, names);
}

gboolean pip_resolve_kinds(PipReader *self, const PipSteps *shared) {
  put_shared_first(self);
  for (guint i = 0; i < self->steps->all->len; i++) {
    PipStep *step = self->steps->all->pdata[i];
    PipPlace declared = pip_step_line_find_blank(step->line, PIP_BLANK_NEW_KIND);
    PipPlace deck = pip_step_line_find_blank(step->line, PIP_BLANK_DECK);
    if (declared.start >= 0)
      step->piece_kind = pip_reader_look_up(self, self->kinds, declared);
    if (deck.start >= 0 && !find_kind(self, shared, deck, TRUE, &step->piece_kind))
      return FALSE;
    for (guint j = 0; step->parts && j < step->parts->len; j++) {
      PipRollPart *part = &g_array_index(step->parts, PipRollPart, j);
      if (!part->term && !find_kind(self, shared, part->name, FALSE, &part->kind))
        return FALSE;
    }
  }
  return TRUE;
}
