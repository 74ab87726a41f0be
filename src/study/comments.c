/* Puts the comments back into the text that saving gives. */

#include "study/comments-private.h"
#include "study/file.h"
#include "study/private.h"

/* Of the list that a group such as "Roll 1 Attack 2" is in; 0 for any other group. */
static gsize measure_list_name(const char *name) {
  const char *last = strrchr(name, ' ');
  return g_str_has_prefix(name, "Roll ") && last != strchr(name, ' ') ? last + 1 - name : 0;
}

static guint count_differences(GHashTable *a, GHashTable *b) {
  GHashTableIter iter;
  gpointer key, value;
  guint count = g_hash_table_size(b);

  g_hash_table_iter_init(&iter, a);
  while (g_hash_table_iter_next(&iter, &key, &value)) {
    const char *other = g_hash_table_lookup(b, key);
    count += !other;
    count -= g_strcmp0(other, value) == 0;
  }
  return count;
}

typedef struct {
  const PipGroupComments *old;
  const char *name;
  guint differences;
  guint distance;
} Pairing;

static int compare_pairings(gconstpointer a, gconstpointer b) {
  const Pairing *ours = a, *theirs = b;
  return ours->differences != theirs->differences
             ? (int)ours->differences - (int)theirs->differences
             : (int)ours->distance - (int)theirs->distance;
}

static void add_pairings(GArray *pairings, const PipGroupComments *old, GHashTable *saved) {
  int length = (int)measure_list_name(old->name);
  gint64 old_number = g_ascii_strtoll(old->name + length, NULL, 10);

  for (int number = 1; length > 0 && old->settings; number++) {
    g_autofree char *name = g_strdup_printf("%.*s%d", length, old->name, number);
    gpointer lasting_name, settings;
    if (!g_hash_table_lookup_extended(saved, name, &lasting_name, &settings))
      return;
    Pairing pairing = {old, lasting_name, count_differences(old->settings, settings),
                       (guint)ABS(number - old_number)};
    g_array_append_val(pairings, pairing);
  }
}

/* The comments by their owners. The entries of a roll's list have no ids, and their numbers shift,
 * so each goes to the one that is most like it. */
static GHashTable *find_owners(const PipComments *self, GHashTable *saved) {
  GHashTable *owners = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GArray) pairings = g_array_new(FALSE, FALSE, sizeof(Pairing));
  g_autoptr(GHashTable) paired = g_hash_table_new(NULL, NULL);

  for (guint i = 0; i < self->groups->len; i++) {
    PipGroupComments *group = self->groups->pdata[i];
    if (measure_list_name(group->name) > 0)
      add_pairings(pairings, group, saved);
    else
      g_hash_table_insert(owners, group->owner, group);
  }
  g_array_sort(pairings, compare_pairings);
  for (guint i = 0; i < pairings->len; i++) {
    const Pairing *pairing = &g_array_index(pairings, Pairing, i);
    if (!g_hash_table_contains(owners, pairing->name) &&
        g_hash_table_add(paired, (gpointer)pairing->old))
      g_hash_table_insert(owners, (gpointer)pairing->name, (gpointer)pairing->old);
  }
  return owners;
}

typedef struct {
  const PipComments *comments;
  PipStudy *study;
  const GArray *lines; /* of the text without comments */
  GHashTable *saved;   /* the same, tabulated */
  GHashTable *owners;
  gboolean with_defaults; /* keeps a line that saving leaves out, for its comment's sake */
  GString *out;
} Weaver;

/* Without blank lines, after which comments would be taken for those of the next group. */
static void add_paragraph(const Weaver *self, const char *block) {
  g_auto(GStrv) lines = g_strsplit(block, "\n", -1);

  for (char **line = lines; *line; line++)
    if (*g_strchug(*line))
      g_string_append_printf(self->out, "%s\n", *line);
}

static void open_group(const Weaver *self, const char *name, const PipGroupComments *group) {
  g_string_append_printf(self->out, "%s[%s]%s\n", group ? group->above->str : "", name,
                         group ? group->beside->str : "");
}

/* A roll that has become another kind inherits the comments of its former list. */
static void add_former_entries(const Weaver *self, const PipGroupComments *roll) {
  g_autofree char *prefix = g_strconcat(roll->name, " ", NULL);

  for (guint i = 0; i < self->comments->groups->len; i++) {
    const PipGroupComments *entry = self->comments->groups->pdata[i];
    int length = g_str_has_prefix(entry->name, prefix) ? (int)measure_list_name(entry->name) : 0;
    g_autofree char *first = length > 0 ? g_strdup_printf("%.*s1", length, entry->name) : NULL;
    if (!first || g_hash_table_contains(self->saved, first))
      continue;
    add_paragraph(self, entry->above->str);
    add_paragraph(self, entry->beside->str);
    for (guint k = 0; k < entry->keys->len; k++)
      add_paragraph(self, ((const PipKeyComments *)entry->keys->pdata[k])->above->str);
    add_paragraph(self, entry->below->str);
  }
}

/* With the comments of keys that are not written. The written ones may be NULL. */
static void close_group(const Weaver *self, const PipGroupComments *group, GHashTable *written) {
  for (guint i = 0; group && i < group->keys->len; i++) {
    const PipKeyComments *key = group->keys->pdata[i];
    if (self->with_defaults && key->default_line &&
        !(written && g_hash_table_contains(written, key->key)))
      g_string_append_printf(self->out, "%s%s\n", key->above->str, key->default_line);
  }
  for (guint i = 0; group && i < group->keys->len; i++) {
    const PipKeyComments *key = group->keys->pdata[i];
    if (!(self->with_defaults && key->default_line) &&
        !(written && g_hash_table_contains(written, key->key)))
      add_paragraph(self, key->above->str);
  }
  if (group)
    add_former_entries(self, group);
  g_string_append_printf(self->out, "%s\n", group ? group->below->str : "");
}

/* Such as [Sheet], which is left out while all of it is the default. */
static void add_unwritten_groups(const Weaver *self) {
  for (guint i = 0; i < self->comments->groups->len; i++) {
    const PipGroupComments *group = self->comments->groups->pdata[i];
    if (strchr(group->name, ' ') || g_hash_table_contains(self->saved, group->name) ||
        group->above->len + group->beside->len + group->below->len + group->keys->len == 0)
      continue;
    open_group(self, group->name, group);
    close_group(self, group, NULL);
  }
}

static char *weave(Weaver *self) {
  const PipGroupComments *group = NULL;
  const char *name = NULL;
  guint n_charts = 0;

  self->out = g_string_new(self->comments->head->str);
  for (guint i = 0; i < self->lines->len; i++) {
    const PipFileLine *line = &g_array_index(self->lines, PipFileLine, i);
    if (line->kind == PIP_LINE_GROUP) {
      if (name)
        close_group(self, group, g_hash_table_lookup(self->saved, name));
      name = line->name;
      g_autofree char *owner = pip_group_name_owner(self->study, name, n_charts);
      n_charts += g_str_has_prefix(name, "Chart ");
      group = g_hash_table_lookup(self->owners, owner);
      open_group(self, name, group);
    } else if (line->kind != PIP_LINE_BLANK) {
      const PipKeyComments *key =
          group && line->name ? g_hash_table_lookup(group->by_key, line->name) : NULL;
      g_string_append(self->out, key ? key->above->str : "");
      g_string_append_len(self->out, line->start, (gssize)strcspn(line->start, "\n") + 1);
    }
  }
  close_group(self, group, g_hash_table_lookup(self->saved, name));
  add_unwritten_groups(self);
  if (self->comments->foot->len == 0)
    g_string_truncate(self->out, self->out->len - 1);
  return g_string_free(g_string_append(self->out, self->comments->foot->str), FALSE);
}

static gboolean means_the_same(const char *text, const char *plain) {
  g_autoptr(PipStudy) study = pip_study_parse_clean(text, NULL);
  g_autofree char *again = study ? pip_study_serialize(study) : NULL;
  return g_strcmp0(again, plain) == 0;
}

char *pip_comments_write(const PipComments *self, PipStudy *study) {
  g_autofree char *plain = pip_study_serialize(study);
  if (!self)
    return g_steal_pointer(&plain);

  g_autoptr(GArray) lines = pip_file_lines_split(plain);
  g_autoptr(GHashTable) saved = pip_file_lines_tabulate(lines);
  g_autoptr(GHashTable) owners = find_owners(self, saved);
  Weaver weaver = {self, study, lines, saved, owners};
  g_autofree char *without_defaults = weave(&weaver);
  weaver.with_defaults = TRUE;
  g_autofree char *with_defaults = weave(&weaver);

  /* An edit, such as a change of mechanic, can leave such a line without its meaning. */
  if (g_str_equal(with_defaults, without_defaults) || !means_the_same(with_defaults, plain))
    return g_steal_pointer(&without_defaults);
  return g_steal_pointer(&with_defaults);
}
