#include "steps/faces.h"

#include <glib/gi18n.h>

#include "notation/reckon.h"

static guint hash_face(gconstpointer data) {
  const PipFace *face = data;
  return g_int64_hash(&face->number) * 2654435761U + (guint)face->symbols * 2 + face->has_number;
}

static gboolean equal_faces(gconstpointer a, gconstpointer b) {
  return pip_face_equal(a, b);
}

typedef struct {
  GArray *faces;
  GHashTable *places; /* PipFace → its index + 1 */
  gint64 total;
} List;

static gboolean add_run(List *self, const PipFaceRun *run, gint64 count) {
  guint64 span = (guint64)run->last - (guint64)run->face.number;
  if (span >= PIP_MAX_KIND_FACES || count > PIP_MAX_OUTCOMES)
    return FALSE;
  self->total += count * (gint64)(span + 1);
  for (guint64 i = 0; i <= span && self->total <= PIP_MAX_OUTCOMES; i++) {
    PipFaceCount entry = {run->face, count};
    entry.face.number += (gint64)i;
    guint place = GPOINTER_TO_UINT(g_hash_table_lookup(self->places, &entry.face));
    if (place) {
      g_array_index(self->faces, PipFaceCount, place - 1).count += count;
      continue;
    }
    g_array_append_val(self->faces, entry);
    g_hash_table_insert(self->places, g_memdup2(&entry.face, sizeof entry.face),
                        GUINT_TO_POINTER(self->faces->len));
  }
  return self->total <= PIP_MAX_OUTCOMES && self->faces->len <= PIP_MAX_KIND_FACES;
}

static gboolean add_runs(List *self, const PipPieceKind *kind, gint64 *slots, GError **error) {
  for (guint i = 0; i < kind->faces->len; i++) {
    const PipFaceRun *run = &g_array_index(kind->faces, PipFaceRun, i);
    gint64 count = 1;
    if (run->count && !pip_reckon(&(PipReckoner){slots}, run->count, &count, error))
      return FALSE;
    if (run->count && count < 0)
      return pip_error_set(error, PIP_ERROR_INVALID, run->count->place,
                           _("This count of faces comes out below 0"));
    if (count && !add_run(self, run, count))
      return pip_error_set(error, PIP_ERROR_SIZE_LIMIT, kind->place,
                           _("“%s” has more faces than the limit of %d million, or of %d "
                             "different ones"),
                           kind->name, PIP_MAX_OUTCOMES / 1000000, PIP_MAX_KIND_FACES);
  }
  return self->total || kind->is_deck ||
         pip_error_set(error, PIP_ERROR_INVALID, kind->place, _("The die “%s” has no faces"),
                       kind->name);
}

static gboolean has_let(const PipNode *node) {
  for (gsize i = 0; node && i < node->n_children; i++)
    if (has_let(node->children[i]))
      return TRUE;
  return node && node->kind == PIP_NODE_LET;
}

GArray *pip_steps_list_faces(const PipSteps *self, int kind, const gint64 *slots, GError **error) {
  const PipPieceKind *declared = &g_array_index(self->kinds, PipPieceKind, kind);
  g_return_val_if_fail(declared->faces, NULL);
  /* Only a let writes to the slots. */
  g_autofree gint64 *copy = NULL;
  for (guint i = 0; !copy && i < declared->faces->len; i++)
    if (has_let(g_array_index(declared->faces, PipFaceRun, i).count))
      copy = g_memdup2(slots, self->store->n_slots * sizeof(gint64));
  g_autoptr(GArray) faces = g_array_new(FALSE, FALSE, sizeof(PipFaceCount));
  g_autoptr(GHashTable) places = g_hash_table_new_full(hash_face, equal_faces, g_free, NULL);
  if (add_runs(&(List){faces, places}, declared, copy ? copy : (gint64 *)slots, error))
    return g_steal_pointer(&faces);
  pip_steps_place_error(self, error);
  return NULL;
}

gint64 pip_face_count_symbol(const PipSteps *steps, const PipFace *face, int slot) {
  const GArray *set = steps->symbol_sets->pdata[face->symbols];
  for (guint i = 0; i < set->len; i++)
    if (g_array_index(set, PipSymbolCount, i).slot == slot)
      return g_array_index(set, PipSymbolCount, i).count;
  return 0;
}
