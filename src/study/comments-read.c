/* Finds what each comment belongs to. */

#include "study/comments-private.h"
#include "study/file.h"

char *pip_group_name_owner(PipStudy *study, const char *name, guint chart_index) {
  gpointer part = NULL;

  if (g_str_has_prefix(name, "Knob "))
    part = pip_study_find_knob(study, name + strlen("Knob "));
  else if (g_str_has_prefix(name, "Chart "))
    part = pip_study_get_chart(study, chart_index);
  return part ? g_strdup_printf("%s %u", G_OBJECT_TYPE_NAME(part), pip_part_get_id(part))
              : g_strdup(name);
}

GHashTable *pip_file_lines_tabulate(const GArray *lines) {
  GHashTable *groups =
      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_hash_table_unref);
  GHashTable *keys = NULL;

  for (guint i = 0; i < lines->len; i++) {
    const PipFileLine *line = &g_array_index(lines, PipFileLine, i);
    if (line->kind == PIP_LINE_GROUP) {
      keys = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
      g_hash_table_insert(groups, g_strdup(line->name), keys);
    } else if (line->kind == PIP_LINE_KEY) {
      g_hash_table_insert(keys, g_strdup(line->name),
                          g_strndup(line->rest, line->end - line->rest));
    }
  }
  return groups;
}

static void key_comments_free(gpointer data) {
  PipKeyComments *self = data;

  g_free(self->key);
  g_string_free(self->above, TRUE);
  g_free(self->default_line);
  g_free(self);
}

static void group_comments_free(gpointer data) {
  PipGroupComments *self = data;

  g_free(self->name);
  g_free(self->owner);
  g_string_free(self->above, TRUE);
  g_string_free(self->beside, TRUE);
  g_string_free(self->below, TRUE);
  g_ptr_array_unref(self->keys);
  g_hash_table_unref(self->by_key);
  g_clear_pointer(&self->settings, g_hash_table_unref);
  g_free(self);
}

void pip_comments_free(PipComments *self) {
  g_string_free(self->head, TRUE);
  g_string_free(self->foot, TRUE);
  g_ptr_array_unref(self->groups);
  g_free(self);
}

typedef struct {
  PipComments *comments;
  PipStudy *study;
  GHashTable *saved;   /* what saving would write, tabulated */
  GHashTable *by_name; /* the groups so far */
  guint n_charts;
  PipGroupComments *group;
  const PipFileLine *key_line; /* the last one */
  GString *pending;            /* the comments and blank lines since the last other line */
} CommentReader;

/* Moves so many bytes of the pending lines, without the blank ones at their start. */
static void assign(CommentReader *self, gsize length, GString *block) {
  gsize blanks = MIN(strspn(self->pending->str, "\n"), length);

  g_string_append_len(block, self->pending->str + blanks, (gssize)(length - blanks));
  g_string_erase(self->pending, 0, (gssize)length);
}

/* Comments that touch a group's last line close that group, if a blank line sets them apart from
 * what follows. At the top, all that are set apart are about the whole file. */
static void close_group(CommentReader *self) {
  const char *text = self->pending->str;
  const char *gap = self->group ? strstr(text, "\n\n") : g_strrstr(text, "\n\n");

  if (gap && !self->group)
    assign(self, gap + 2 - text, self->comments->head);
  else if (gap && *text == '#')
    assign(self, gap + 1 - text, self->group->below);
}

static PipGroupComments *add_group(CommentReader *self, const char *name) {
  gboolean is_chart = g_str_has_prefix(name, "Chart ");
  g_autofree char *saved_name =
      is_chart ? g_strdup_printf("Chart %u", self->n_charts + 1) : g_strdup(name);
  GHashTable *settings = g_hash_table_lookup(self->saved, saved_name);
  PipGroupComments *group = g_new(PipGroupComments, 1);

  *group = (PipGroupComments){g_strdup(name),
                              pip_group_name_owner(self->study, name, self->n_charts),
                              g_string_new(NULL),
                              g_string_new(NULL),
                              g_string_new(NULL),
                              g_ptr_array_new_with_free_func(key_comments_free),
                              g_hash_table_new(g_str_hash, g_str_equal),
                              settings ? g_hash_table_ref(settings) : NULL};
  self->n_charts += is_chart;
  g_ptr_array_add(self->comments->groups, group);
  g_hash_table_insert(self->by_name, group->name, group);
  return group;
}

static void read_group(CommentReader *self, const PipFileLine *line) {
  close_group(self);
  self->group = g_hash_table_lookup(self->by_name, line->name);
  if (!self->group)
    self->group = add_group(self, line->name);
  assign(self, self->pending->len, self->group->above);
  if (line->rest < line->end)
    g_string_append_len(g_string_append(self->group->beside, "  "), line->rest,
                        line->end - line->rest);
}

/* A comment among the lines of a text goes to their key. */
static void read_key(CommentReader *self) {
  const PipFileLine *line = self->key_line;
  PipGroupComments *group = self->group;
  if (!group || !line)
    return;

  PipKeyComments *key = g_hash_table_lookup(group->by_key, line->name);
  if (!key && strchr(self->pending->str, '#')) {
    key = g_new(PipKeyComments, 1);
    *key = (PipKeyComments){g_strdup(line->name), g_string_new(NULL)};
    g_ptr_array_add(group->keys, key);
    g_hash_table_insert(group->by_key, key->key, key);
  }
  if (!key) {
    g_string_truncate(self->pending, 0);
    return;
  }
  assign(self, self->pending->len, key->above);
  g_clear_pointer(&key->default_line, g_free);
  if (!group->settings || !g_hash_table_contains(group->settings, key->key))
    key->default_line = g_strndup(line->start, line->end - line->start);
}

static void read_line(CommentReader *self, const PipFileLine *line) {
  if (line->kind == PIP_LINE_BLANK || line->kind == PIP_LINE_COMMENT) {
    g_string_append_len(self->pending, line->start, line->end - line->start);
    g_string_append_c(self->pending, '\n');
  } else if (line->kind == PIP_LINE_GROUP) {
    read_group(self, line);
  } else {
    self->key_line = line->kind == PIP_LINE_KEY ? line : self->key_line;
    read_key(self);
  }
}

static gboolean has_comments(const GArray *lines) {
  for (guint i = 0; i < lines->len; i++) {
    const PipFileLine *line = &g_array_index(lines, PipFileLine, i);
    if (line->kind == PIP_LINE_COMMENT || (line->kind == PIP_LINE_GROUP && line->rest < line->end))
      return TRUE;
  }
  return FALSE;
}

PipComments *pip_comments_read(const char *text, PipStudy *study) {
  g_autoptr(GArray) lines = pip_file_lines_split(text);
  if (!has_comments(lines))
    return NULL;

  g_autofree char *saved_text = pip_study_serialize(study);
  g_autoptr(GArray) saved_lines = pip_file_lines_split(saved_text);
  g_autoptr(GHashTable) saved = pip_file_lines_tabulate(saved_lines);
  g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GString) pending = g_string_new(NULL);
  PipComments *self = g_new(PipComments, 1);
  *self = (PipComments){g_string_new(NULL), g_string_new(NULL),
                        g_ptr_array_new_with_free_func(group_comments_free)};

  CommentReader reader = {self, study, saved, by_name, .pending = pending};
  for (guint i = 0; i < lines->len; i++)
    read_line(&reader, &g_array_index(lines, PipFileLine, i));
  g_string_append_c(pending, '\n');
  close_group(&reader);
  assign(&reader, strlen(g_strchomp(pending->str)), self->foot);
  if (self->foot->len > 0)
    g_string_append_c(self->foot, '\n');
  return self;
}
