#include "notation/nearest.h"

#include <glib/gi18n.h>

#include "engine/bindings.h"

/* Longer names get no suggestion, which keeps the search short. */
#define MAX_LETTERS 40

typedef struct {
  gunichar letters[MAX_LETTERS];
  int length;
} Spelling;

static gboolean spell(const char *name, Spelling *spelling) {
  g_autofree char *folded = pip_name_fold(name);
  const char *at = folded;
  for (spelling->length = 0; *at && spelling->length < MAX_LETTERS; at = g_utf8_next_char(at))
    spelling->letters[spelling->length++] = g_utf8_get_char(at);
  return !*at;
}

/* How many letters must be added, removed, replaced or swapped with a neighbour. */
static int count_edits(const Spelling *a, const Spelling *b) {
  int edits[MAX_LETTERS + 1][MAX_LETTERS + 1];
  for (int i = 0; i <= a->length; i++) {
    for (int j = 0; j <= b->length; j++) {
      if (!i || !j) {
        edits[i][j] = i + j;
        continue;
      }
      const gunichar *x = &a->letters[i - 1], *y = &b->letters[j - 1];
      int fewest = MIN(edits[i - 1][j], edits[i][j - 1]) + 1;
      fewest = MIN(fewest, edits[i - 1][j - 1] + (*x != *y));
      if (i > 1 && j > 1 && x[0] == y[-1] && x[-1] == y[0])
        fewest = MIN(fewest, edits[i - 2][j - 2] + 1);
      edits[i][j] = fewest;
    }
  }
  return edits[a->length][b->length];
}

static const char *find_nearest(const char *written, const GPtrArray *names) {
  Spelling wrong = {0}, right = {0};
  if (!spell(written, &wrong))
    return NULL;
  const char *nearest = NULL;
  int too_many = MIN(wrong.length / 3 + 2, wrong.length);
  for (guint i = 0; i < names->len; i++) {
    int edits = spell(names->pdata[i], &right) ? count_edits(&wrong, &right) : 0;
    if (edits > 0 && edits < too_many) {
      nearest = names->pdata[i];
      too_many = edits;
    }
  }
  return nearest;
}

gboolean pip_error_suggest(GError **error, PipPlace place, const char *written,
                           const GPtrArray *names) {
  const char *nearest = error && *error ? find_nearest(written, names) : NULL;
  if (nearest) {
    g_autofree char *cause = (*error)->message;
    /* Translators: what is wrong, then a name that is spelt nearly like the wrong one. */
    (*error)->message = g_strdup_printf(_("%s. Did you mean “%s”?"), cause, nearest);
    pip_error_add_fix(error, place, nearest);
  }
  return FALSE;
}
