#include "watch/shown-hand.h"

#include <glib/gi18n.h>

#include "base/number-text.h"
#include "sentences/names.h"
#include "steps/faces.h"

static void piece_clear(gpointer data) {
  PipShownPiece *self = data;
  g_free(self->kind);
  g_free(self->face);
  g_free(self->was);
}

PipShownHand *pip_shown_hand_new_thrown(void) {
  PipShownHand *self = g_new0(PipShownHand, 1);
  self->pieces = g_array_new(FALSE, FALSE, sizeof(PipShownPiece));
  g_array_set_clear_func(self->pieces, piece_clear);
  return self;
}

void pip_shown_hand_free(PipShownHand *self) {
  g_free(self->name);
  g_array_unref(self->pieces);
  g_free(self);
}

static gboolean make_room(PipShownHand *self) {
  self->n_more += self->pieces->len == PIP_MAX_SHOWN_PIECES;
  return self->n_more == 0;
}

static char *name_plain_die(gint64 n_faces) {
  return n_faces ? g_strdup_printf("d%lld", (long long)n_faces) : g_strdup("");
}

void pip_shown_hand_add_throw(PipShownHand *self, gint64 n_faces, gint64 number) {
  if (make_room(self))
    g_array_append_vals(self->pieces,
                        &(PipShownPiece){name_plain_die(n_faces), pip_format_whole(number)}, 1);
}

static char *write_face(const PipSteps *steps, const PipFace *face) {
  g_autofree char *number = face->has_number ? pip_format_whole(face->number) : NULL;
  GString *text = g_string_new(number);
  const GArray *symbols = steps->symbol_sets->pdata[face->symbols];
  for (guint i = 0; i < symbols->len; i++) {
    PipSymbolCount symbol = g_array_index(symbols, PipSymbolCount, i);
    g_string_append(text, text->len ? " + " : "");
    if (symbol.count != 1)
      g_string_append_printf(text, "%lld ", (long long)symbol.count);
    g_autofree char *name = pip_name_show(steps->slot_names->pdata[symbol.slot]);
    g_string_append(text, name);
  }
  return g_string_free(text, FALSE);
}

static void add_piece(PipShownHand *self, const PipSteps *steps, const PipPiece *piece,
                      PipPieceFate fate, const PipPiece *before) {
  if (!make_room(self))
    return;
  const PipPieceKind *kind =
      piece->kind >= 0 ? &g_array_index(steps->kinds, PipPieceKind, piece->kind) : NULL;
  gboolean shows_both = fate == PIP_PIECE_REROLLED || fate == PIP_PIECE_CHANGED;
  PipShownPiece shown = {kind ? pip_name_show(kind->name) : name_plain_die(piece->sides),
                         write_face(steps, &piece->face),
                         shows_both ? write_face(steps, &before->face) : NULL,
                         kind && kind->is_deck, fate};
  g_array_append_val(self->pieces, shown);
}

static int compare_serials(gconstpointer first, gconstpointer second) {
  const PipPiece *a = first, *b = second;
  return (a->serial > b->serial) - (a->serial < b->serial);
}

static GArray *sort_by_serial(const GArray *pieces) {
  GArray *sorted = pieces ? g_array_copy((GArray *)pieces) : g_array_new(0, 0, sizeof(PipPiece));
  g_array_sort(sorted, compare_serials);
  return sorted;
}

static PipPieceFate find_fate(const PipStep *step, const PipPiece *before, const PipPiece *after,
                              GHashTable *picked) {
  if (step->kind == PIP_STEP_REROLL &&
      g_hash_table_contains(picked, GUINT_TO_POINTER(after->serial)))
    return PIP_PIECE_REROLLED;
  return pip_face_equal(&before->face, &after->face) ? PIP_PIECE_PLAIN : PIP_PIECE_CHANGED;
}

PipShownHand *pip_shown_hand_new(const PipSteps *steps, const PipStep *step, int slot,
                                 const GArray *before, const GArray *after, GHashTable *picked) {
  PipShownHand *self = pip_shown_hand_new_thrown();
  g_autoptr(GArray) old = sort_by_serial(before);
  g_autoptr(GArray) new = sort_by_serial(after);
  self->name = pip_name_show(steps->slot_names->pdata[slot]);
  for (guint i = 0, j = 0; i < old->len || j < new->len;) {
    const PipPiece *was = i < old->len ? &g_array_index(old, PipPiece, i) : NULL;
    const PipPiece *is = j < new->len ? &g_array_index(new, PipPiece, j) : NULL;
    g_assert(was || is);
    int order = !is ? -1 : !was ? 1 : compare_serials(was, is);
    if (order < 0)
      add_piece(self, steps, was, PIP_PIECE_GONE, NULL);
    else if (order > 0)
      add_piece(self, steps, is, before ? PIP_PIECE_ADDED : PIP_PIECE_PLAIN, NULL);
    else
      add_piece(self, steps, is, find_fate(step, was, is, picked), was);
    i += order <= 0;
    j += order >= 0;
  }
  return self;
}

const char *pip_shown_hand_get_title(const PipShownHand *self) {
  /* Translators: stands before the dice that a formula threw. */
  return self->name ? self->name : C_("roll once", "Thrown");
}

char *pip_shown_hand_describe_rest(const PipShownHand *self) {
  g_autofree char *count = pip_format_whole(self->n_more);
  if (!self->pieces->len)
    /* Translators: a hand has no dice or cards. */
    return g_strdup(C_("roll once", "empty"));
  /* Translators: %s is a number of dice or cards. */
  return self->n_more ? g_strdup_printf(C_("roll once", "and %s more"), count) : NULL;
}

static const char *say_face(const char *face) {
  /* Translators: a face that shows nothing. */
  return *face ? face : C_("roll once", "blank");
}

char *pip_shown_piece_describe(const PipShownPiece *self) {
  const char *face = say_face(self->face);
  switch (self->fate) {
  case PIP_PIECE_PLAIN:
    break;
  case PIP_PIECE_ADDED:
    /* Translators: each %s in these is what a die or card shows. */
    return g_strdup_printf(C_("roll once", "%s (added)"), face);
  case PIP_PIECE_REROLLED:
    return g_strdup_printf(C_("roll once", "%s (rerolled from %s)"), face, say_face(self->was));
  case PIP_PIECE_CHANGED:
    return g_strdup_printf(C_("roll once", "%s (changed from %s)"), face, say_face(self->was));
  case PIP_PIECE_GONE:
    return g_strdup_printf(C_("roll once", "%s (taken out)"), face);
  }
  return g_strdup(face);
}

char *pip_shown_hand_describe(const PipShownHand *self) {
  g_autoptr(GString) list = g_string_new(NULL);
  g_autofree char *rest = pip_shown_hand_describe_rest(self);
  const char *kind = "";
  for (guint i = 0; i < self->pieces->len; i++) {
    const PipShownPiece *piece = &g_array_index(self->pieces, PipShownPiece, i);
    g_autofree char *text = pip_shown_piece_describe(piece);
    g_string_append(list, i ? ", " : "");
    if (*piece->kind && !g_str_equal(piece->kind, kind))
      g_string_append_printf(list, "[%s] ", piece->kind);
    g_string_append(list, text);
    kind = piece->kind;
  }
  if (rest)
    g_string_append_printf(list, "%s%s", list->len ? " " : "", rest);
  return g_strdup_printf(C_("setting", "%s: %s"), pip_shown_hand_get_title(self), list->str);
}
