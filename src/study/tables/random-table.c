#include "chart/text/csv.h"
#include "study/bands.h"
#include "study/tables/private.h"

static void clear_entry(gpointer data) {
  g_free(((PipTableEntry *)data)->name);
}

GArray *pip_table_entries_new(void) {
  GArray *entries = g_array_new(FALSE, FALSE, sizeof(PipTableEntry));

  g_array_set_clear_func(entries, clear_entry);
  return entries;
}

PipRandomTable *pip_random_table_new(void) {
  PipRandomTable *self = g_new0(PipRandomTable, 1);

  self->entries = pip_table_entries_new();
  self->remarks = g_ptr_array_new_with_free_func(g_free);
  return self;
}

void pip_random_table_free(PipRandomTable *self) {
  g_array_unref(self->entries);
  g_ptr_array_unref(self->remarks);
  g_free(self->dice);
  g_free(self->title);
  g_free(self);
}

/* As percentile dice show them: "01–05", "96–00". */
static char *write_percentiles(const PipTableEntry *entry) {
  int first = (int)entry->first % 100, last = (int)entry->last % 100;

  return entry->first == entry->last ? g_strdup_printf("%02d", first)
                                     : g_strdup_printf("%02d–%02d", first, last);
}

static const char *guard(const char *cell) {
  return pip_csv_looks_like_formula(cell) ? "'" : "";
}

char *pip_random_table_write(const PipRandomTable *self, const char *dice) {
  GString *text = g_string_new(NULL);
  gboolean is_percentile = pip_random_table_get(self, 0)->first == 1 &&
                           pip_random_table_get(self, self->entries->len - 1)->last == 100;
  const char *title = self->title ? self->title : _("Result");

  if (dice)
    g_string_append_printf(text, "%s%s\t%s%s\n", guard(dice), dice, guard(title), title);
  for (guint i = 0; i < self->entries->len; i++) {
    const PipTableEntry *entry = pip_random_table_get(self, i);
    g_autofree char *range =
        is_percentile ? write_percentiles(entry) : pip_abbreviate_range(entry->first, entry->last);
    g_string_append_printf(text, "%s\t%s%s\n", range, guard(entry->name), entry->name);
  }
  return g_string_free(text, FALSE);
}
