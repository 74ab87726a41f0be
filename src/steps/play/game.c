#include "steps/play/game.h"

#include <glib/gi18n.h>

static gboolean list_kind(PipGame *self, int kind, GError **error) {
  const PipPieceKind *declared = &g_array_index(self->steps->kinds, PipPieceKind, kind);
  if (declared->formula)
    return TRUE;
  GArray *faces = self->faces[kind] = pip_steps_list_faces(self->steps, kind, self->start, error);
  if (!faces || !pip_budget_spend(self->sampler.budget, 100 * (gsize)faces->len, error))
    return FALSE;
  for (guint i = 0; i < faces->len; i++)
    self->n_faces[kind] += g_array_index(faces, PipFaceCount, i).count;
  if (!declared->is_deck)
    return pip_game_reserve(self, faces->len, error);
  self->decks[kind] = pip_pieces_new();
  if (self->n_faces[kind] > PIP_MAX_DICE)
    return pip_error_set(error, PIP_ERROR_SIZE_LIMIT, declared->place,
                         _("In a playtest, a deck has at most the limit of %d cards"),
                         PIP_MAX_DICE);
  return pip_game_reserve(self, faces->len + self->n_faces[kind], error);
}

PipGame *pip_game_new(const PipSteps *steps, const PipBindings *knobs,
                      guint64 (*choose)(gpointer data, guint64 bound), gpointer data,
                      PipBudget *budget, GError **error) {
  gsize n_slots = steps->store->n_slots + 1, n_kinds = steps->kinds->len + 1;
  g_autoptr(PipGame) self = g_new(PipGame, 1);
  *self = (PipGame){
      .sampler = {choose, data, g_new0(gint64, n_slots), g_new0(GArray *, n_slots), budget,
                  pip_game_ask, .knobs = knobs},
      .steps = steps,
      .start = g_new0(gint64, n_slots),
      .faces = g_new0(GArray *, n_kinds),
      .n_faces = g_new0(gint64, n_kinds),
      .hands = g_new0(GArray *, n_slots),
      .decks = g_new0(GArray *, n_kinds),
      .passes_left = g_array_new(FALSE, FALSE, sizeof(gint64)),
      .memories = g_ptr_array_new_with_free_func(pip_budget_free),
      .largest = g_new0(guint, n_slots),
  };
  for (int slot = 0; slot < steps->store->n_slots; slot++)
    if (steps->slot_kinds[slot] == PIP_SLOT_HAND)
      self->hands[slot] = pip_pieces_new();
  if (!pip_steps_bind(steps, knobs, self->start, error))
    return NULL;
  for (guint kind = 0; kind < steps->kinds->len; kind++)
    if (!list_kind(self, (int)kind, error))
      return NULL;
  return g_steal_pointer(&self);
}

static void free_arrays(GArray **arrays, gsize n_arrays) {
  for (gsize i = 0; i < n_arrays; i++)
    g_clear_pointer(&arrays[i], g_array_unref);
  g_free(arrays);
}

void pip_game_free(PipGame *self) {
  pip_budget_release(self->sampler.budget, self->n_reserved);
  free_arrays(self->faces, self->steps->kinds->len);
  free_arrays(self->decks, self->steps->kinds->len);
  free_arrays(self->hands, self->steps->store->n_slots);
  g_free(self->sampler.slots);
  g_free(self->sampler.bound_dice);
  g_free(self->start);
  g_free(self->n_faces);
  g_free(self->largest);
  g_array_unref(self->passes_left);
  g_clear_pointer(&self->allowed, g_array_unref);
  g_ptr_array_unref(self->memories);
  g_free(self);
}

PipSituation pip_game_get_situation(const PipGame *self) {
  return (PipSituation){self->sampler.slots, self->hands, self->decks,
                        (const gint64 *)(gconstpointer)self->passes_left->data,
                        self->passes_left->len};
}

gboolean pip_game_set_table(PipGame *self, GError **error) {
  int n_slots = self->steps->store->n_slots;
  memcpy(self->sampler.slots, self->start, n_slots * sizeof(gint64));
  self->ruled_out_by = NULL;
  g_array_set_size(self->passes_left, 0);
  g_ptr_array_set_size(self->memories, 0);
  for (int slot = 0; slot < n_slots; slot++)
    if (self->hands[slot])
      g_array_set_size(self->hands[slot], 0);
  for (guint kind = 0; kind < self->steps->kinds->len; kind++)
    if (self->decks[kind] && !pip_game_fill_deck(self, (int)kind, error))
      return FALSE;
  return pip_budget_spend(self->sampler.budget, 50 + n_slots, error);
}
