/* Gaps and overlaps. */

#include "study/bands.h"
#include "study/tables/private.h"

/* A run of results, and the entries that have it. */
typedef struct {
  gint64 first;
  gint64 last;
  const PipTableEntry *owner; /* NULL in a gap */
  const PipTableEntry *rival; /* or NULL */
} Stretch;

static guint64 get_width(const PipTableEntry *entry) {
  return (guint64)entry->last - (guint64)entry->first;
}

static Stretch find_stretch(const PipRandomTable *self, gint64 first) {
  Stretch stretch = {first, G_MAXINT64};

  for (guint i = 0; i < self->entries->len; i++) {
    const PipTableEntry *entry = pip_random_table_get(self, i);
    if (entry->last < first)
      continue;
    stretch.last = MIN(stretch.last, entry->first > first ? entry->first - 1 : entry->last);
    if (entry->first > first)
      continue;
    gboolean wins = !stretch.owner || get_width(entry) < get_width(stretch.owner);
    stretch.rival = wins ? stretch.owner : entry;
    stretch.owner = wins ? entry : stretch.owner;
  }
  return stretch;
}

/* What the roll can give of a range, from end to end. */
static PipInterval find_reach(const PipDist *dist, gint64 first, gint64 last) {
  return pip_dist_find_hull(dist, (PipInterval){first, last});
}

static char *name_entry(const PipTableEntry *entry) {
  return *entry->name ? g_strdup(entry->name) : pip_abbreviate_range(entry->first, entry->last);
}

static void remark_on_entry(PipRandomTable *self, const PipTableEntry *entry, const PipDist *dist) {
  g_autofree char *name = name_entry(entry);
  g_autofree char *range = pip_abbreviate_range(entry->first, entry->last);
  PipInterval all = find_reach(dist, G_MININT64, G_MAXINT64);
  g_autofree char *reach = pip_abbreviate_range(all.low, all.high);

  if (pip_interval_is_empty(find_reach(dist, entry->first, entry->last)))
    g_ptr_array_add(
        self->remarks,
        /* Translators: a row's name, then its range. */
        g_strdup_printf(_("“%s” never comes up: the roll cannot give %s."), name, range));
  else if ((entry->first != G_MININT64 && entry->first < all.low) ||
           (entry->last != G_MAXINT64 && entry->last > all.high))
    g_ptr_array_add(
        self->remarks,
        /* Translators: a row's name, then two ranges. */
        g_strdup_printf(_("“%s” has %s, but the roll gives only %s."), name, range, reach));
}

static void remark_on_stretch(PipRandomTable *self, Stretch stretch, const PipDist *dist) {
  g_autofree char *range = pip_abbreviate_range(stretch.first, stretch.last);

  if (!stretch.owner) {
    PipChance chance = pip_dist_chance(dist, stretch.first, stretch.last);
    g_autofree char *percent = pip_chance_format_percent(&chance, 2);
    g_ptr_array_add(self->remarks,
                    /* Translators: a range, then its chance. */
                    g_strdup_printf(_("Gap: no row has %s (%s of rolls)."), range, percent));
  } else if (stretch.rival) {
    g_autofree char *owner = name_entry(stretch.owner);
    g_autofree char *rival = name_entry(stretch.rival);
    g_ptr_array_add(self->remarks,
                    /* Translators: a range, then two rows' names. */
                    g_strdup_printf(_("Overlap: %s goes to “%s”, though “%s” has it too."), range,
                                    owner, rival));
  }
}

void pip_random_table_settle(PipRandomTable *self, const PipDist *dist) {
  GArray *settled = pip_table_entries_new();
  const PipTableEntry *last_owner = NULL;

  for (gint64 first = G_MININT64;; first++) {
    Stretch stretch = find_stretch(self, first);
    first = stretch.last;
    if (!stretch.owner) {
      PipInterval reach = find_reach(dist, stretch.first, stretch.last);
      stretch = (Stretch){reach.low, reach.high};
    }
    if (stretch.owner && stretch.owner == last_owner) {
      g_array_index(settled, PipTableEntry, settled->len - 1).last = stretch.last;
    } else if (stretch.first <= stretch.last) {
      PipTableEntry entry = {g_strdup(stretch.owner ? stretch.owner->name : ""), stretch.first,
                             stretch.last, stretch.owner ? stretch.owner->wanted : 0};
      g_array_append_val(settled, entry);
    }
    if (stretch.first <= stretch.last)
      remark_on_stretch(self, stretch, dist);
    last_owner = stretch.owner;
    if (first == G_MAXINT64)
      break;
  }
  for (guint i = 0; i < self->entries->len; i++)
    remark_on_entry(self, pip_random_table_get(self, i), dist);
  g_array_unref(self->entries);
  self->entries = settled;
}
