#pragma once

#include "engine/chance.h"

/* A rulebook's random table: names for ranges of a roll's results. It is read from pasted text,
 * which gives either the ranges or the shares that are wanted. */

#define PIP_MAX_TABLE_ENTRIES 200

typedef struct {
  char *name;
  gint64 first; /* G_MININT64 and G_MAXINT64 for open ends */
  gint64 last;
  double wanted; /* from 0 to 1; 0 in a table that came with its ranges */
} PipTableEntry;

typedef struct {
  GArray *entries;    /* of PipTableEntry */
  char *dice;         /* from the heading, as a formula; or NULL */
  char *title;        /* the rest of the heading; or NULL */
  GPtrArray *remarks; /* of sentences */
} PipRandomTable;

/* Lines such as "2–4 Wolves". The entries are as written, and may leave gaps or overlap. */
PipRandomTable *pip_random_table_read(const char *text, GError **error);
/* Lines such as "Wolves 30%". The entries have no ranges until they are fitted. */
PipRandomTable *pip_random_table_read_shares(const char *text, GError **error);
void pip_random_table_free(PipRandomTable *self);

/* Gives the entries, in their order, the ranges whose chances are closest to the wanted shares. */
gboolean pip_random_table_fit(PipRandomTable *self, const PipDist *dist, GError **error);
/* Puts the entries in rising order without overlaps, with a nameless one for each gap that the roll
 * can fall into, and remarks on all that. Of two entries the narrower keeps what both have. */
void pip_random_table_settle(PipRandomTable *self, const PipDist *dist);
/* With a tab after each range, under a heading where there are dice. */
char *pip_random_table_write(const PipRandomTable *self, const char *dice);

static inline PipTableEntry *pip_random_table_get(const PipRandomTable *self, guint index) {
  return &g_array_index(self->entries, PipTableEntry, index);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PipRandomTable, pip_random_table_free)
