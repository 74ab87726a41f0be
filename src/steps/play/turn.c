#include "steps/play/game.h"

/* A formula has a face if some way of throwing it gives that number. Where there are more ways or
 * tosses than these, it has the benefit of the doubt: only the exact evaluator can tell. */
#define MAX_WAYS 50000
#define MAX_TOSSES 64
/* A search that is no longer than this can be made at every turn. */
#define FEW_WAYS 100

typedef struct {
  const PipNode *formula;
  gint64 number;
} Allowed;

/* Counts through the sequences of tosses like an odometer. */
typedef struct {
  guint64 taken[MAX_TOSSES], bounds[MAX_TOSSES];
  int length, at;
  GRand *random; /* made to finish a way that is too long */
} Way;

static guint64 follow_way(gpointer data, guint64 bound) {
  Way *self = data;
  if (self->at == MAX_TOSSES) {
    self->random = self->random ? self->random : g_rand_new_with_seed(1);
    return pip_random_below(self->random, bound);
  }
  if (self->at == self->length)
    self->taken[self->length++] = 0;
  self->bounds[self->at] = bound;
  return self->taken[self->at++];
}

static gboolean next_way(Way *self) {
  self->at = 0;
  while (self->length && ++self->taken[self->length - 1] == self->bounds[self->length - 1])
    self->length--;
  return self->length > 0;
}

/* Another roll hands out throws that it has already made, so its ways cannot be counted through. */
static gboolean uses_roll(const PipNode *node) {
  for (gsize i = 0; node && i < node->n_children; i++)
    if (uses_roll(node->children[i]))
      return TRUE;
  return node && node->kind == PIP_NODE_ROLL;
}

static gboolean search_ways(PipGame *self, PipPiece die, Allowed wanted, gboolean *has,
                            GError **error) {
  PipSampler real = self->sampler;
  Way way = {0};
  int n_ways = 0;
  gboolean ok = TRUE;
  self->sampler.choose = follow_way;
  self->sampler.data = &way;
  do {
    ok = pip_game_throw_again(self, &die, error);
    *has = ++n_ways == MAX_WAYS || die.face.number == wanted.number || way.random;
  } while (ok && !*has && next_way(&way));
  self->sampler.choose = real.choose;
  self->sampler.data = real.data;
  g_clear_pointer(&way.random, g_rand_free);
  /* A member that reads names may be another die the next time. */
  if (ok && *has && (!die.memory || n_ways > FEW_WAYS))
    g_array_append_val(self->allowed, wanted);
  return ok;
}

static gboolean formula_has(PipGame *self, const PipPiece *die, gint64 number, gboolean *has,
                            GError **error) {
  Allowed wanted = {die->member
                        ? die->member
                        : g_array_index(self->steps->kinds, PipPieceKind, die->kind).formula,
                    number};
  if (!self->allowed)
    self->allowed = g_array_new(FALSE, FALSE, sizeof(Allowed));
  *has = uses_roll(wanted.formula);
  for (guint i = 0; !*has && i < self->allowed->len; i++) {
    Allowed known = g_array_index(self->allowed, Allowed, i);
    *has = known.formula == wanted.formula && known.number == number;
  }
  return *has || search_ways(self, *die, wanted, has, error);
}

static gboolean plain_die_has(const PipPiece *die, gint64 number) {
  const GArray *faces = die->term->term->faces;
  for (guint i = 0; faces && i < faces->len; i++)
    if (number >= g_array_index(faces, PipFaceRange, i).first &&
        number <= g_array_index(faces, PipFaceRange, i).last)
      return TRUE;
  return !faces && number >= 1 && number <= die->sides;
}

static gboolean find_listed(const GArray *faces, PipFace face, guint *listed) {
  for (*listed = 0; *listed < faces->len; ++*listed)
    if (pip_face_equal(&g_array_index(faces, PipFaceCount, *listed).face, &face))
      return TRUE;
  return FALSE;
}

gboolean pip_game_turn(PipGame *self, PipPiece *die, PipFace face, gboolean *has, GError **error) {
  const GArray *faces = die->kind >= 0 ? self->faces[die->kind] : NULL;
  *has = face.has_number && !face.symbols;
  if (faces)
    *has = find_listed(faces, face, &die->listed);
  else if (die->kind < 0 && !die->member)
    *has = *has && plain_die_has(die, face.number);
  else if (*has && !formula_has(self, die, face.number, has, error))
    return FALSE;
  die->face = die->printed = face;
  return TRUE;
}
