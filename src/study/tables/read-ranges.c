#include "study/tables/private.h"

/* The whole cell. */
static gboolean is_range(const char *cell, PipWrittenRange *range) {
  return pip_table_read_range(cell, range) && !range->rest[strspn(range->rest, ".:)")];
}

static gboolean starts_with_range(const char *line) {
  PipWrittenRange range;
  return pip_table_read_range(line, &range);
}

/* Each of these rewrites a row with a range first, or gives NULL where it is not of that form. */
typedef char *(*RewriteFunc)(const char *line);

static char *join_from_and_to(const char *line) {
  g_auto(GStrv) found = pip_table_match("^([-−]?\\d+)[\\t,;]([-−]?\\d+)[\\t,;](.+)$", line);
  g_autofree char *span = found ? g_strdup_printf("%s to %s", found[1], found[2]) : NULL;
  PipWrittenRange range;

  return span && is_range(span, &range) ? g_strconcat(span, "\t", found[3], NULL) : NULL;
}

static char *bring_range_forward(const char *line) {
  g_auto(GStrv) found =
      pip_table_match("^(.+)(?:\\t([^\\t]+)|: ([^\\t:]+)| \\(([^()]+)\\))$", line);
  g_autofree char *last = found ? g_strconcat(found[2], found[3], found[4], NULL) : NULL;
  PipWrittenRange range;

  return last && is_range(last, &range) ? g_strconcat(last, "\t", found[1], NULL) : NULL;
}

/* Only where every row that has a range is of that form, and there are two. */
static void rewrite_all(GStrv lines, RewriteFunc rewrite) {
  guint count = 0;

  for (guint i = 0; lines[i]; i++) {
    g_autofree char *line = rewrite(lines[i]);
    if (!line && starts_with_range(lines[i]))
      return;
    count += line != NULL;
  }
  for (guint i = 0; count >= 2 && lines[i]; i++) {
    char *line = rewrite(lines[i]);
    if (line) {
      g_free(lines[i]);
      lines[i] = line;
    }
  }
}

/* Tables side by side: a row starts again at each range that stands between two names. */
static GStrv split_side_by_side(GStrv lines) {
  g_autoptr(GString) text = g_string_new(NULL);

  for (guint i = 0; lines[i]; i++) {
    g_auto(GStrv) cells = g_strsplit(lines[i], "\t", -1);
    PipWrittenRange range;
    g_string_append(g_string_append(text, i > 0 ? "\n" : ""), cells[0]);
    for (guint c = 1; cells[c]; c++) {
      gboolean starts = c > 1 && cells[c + 1] && starts_with_range(lines[i]) &&
                        is_range(cells[c], &range) && !is_range(cells[c + 1], &range);
      g_string_append(g_string_append_c(text, starts ? '\n' : '\t'), cells[c]);
    }
  }
  return g_strsplit(text->str, "\n", -1);
}

#define ITEM "\\d+(?:\\p{Pd}\\d+)?"
#define OR ",? (?:or|oder|ou|&) "

/* "2 or 12 Dragon" is a row for each. Commas alone may part cells, so those lists need a tab. */
static GStrv split_lists(GStrv lines) {
  g_autoptr(GStrvBuilder) rows = g_strv_builder_new();

  for (; *lines; lines++) {
    g_auto(GStrv) found =
        pip_table_match("^(" ITEM "(?:, ?" ITEM ")*(?:" OR ITEM "|(?=\\t)))[\\s:.]+(.+)$", *lines);
    PipWrittenRange range;
    if (!found || is_range(found[1], &range)) {
      g_strv_builder_add(rows, *lines);
      continue;
    }
    g_auto(GStrv) items = g_regex_split_simple(OR "|, ?", found[1], G_REGEX_CASELESS, 0);
    for (char **item = items; *item; item++) {
      g_autofree char *row = g_strconcat(*item, "\t", found[2], NULL);
      g_strv_builder_add(rows, row);
    }
  }
  return g_strv_builder_end(rows);
}

/* A table in one paragraph: a row starts again wherever the next number comes. */
static GStrv split_paragraph(const char *line) {
  g_autoptr(GStrvBuilder) lines = g_strv_builder_new();
  const char *start = line;
  PipWrittenRange last = {0}, next;
  gboolean begun = FALSE;

  for (const char *at = line; *at; at = g_utf8_next_char(at)) {
    if ((at > line && !g_ascii_isspace(at[-1])) || (begun && at <= last.rest + 1) ||
        !pip_table_read_range(at, &next) ||
        (begun && (next.first == G_MININT64 || next.first - 1 != last.last)))
      continue;
    g_autofree char *row = g_strndup(start, at - start);
    if (*g_strchomp(row))
      g_strv_builder_add(lines, row);
    start = at;
    last = next;
    begun = TRUE;
  }
  g_strv_builder_add(lines, start);
  return g_strv_builder_end(lines);
}

static gboolean follows(const PipWrittenRange *range, const PipTableEntry *before) {
  return range->first != G_MININT64 && range->first - 1 == before->last;
}

/* "50 gold pieces" is the end of a wrapped row where it is out of turn, and the table goes on as if
 * it were not there. */
static gboolean is_wrapped(const PipWrittenRange *range, const PipTableEntry *before, GStrv later) {
  if (!range->is_bare || follows(range, before))
    return FALSE;
  if (!*before->name)
    return TRUE;
  PipWrittenRange next;
  for (; *later; later++)
    if (pip_table_read_range(*later, &next))
      return follows(&next, before) && g_unichar_islower(g_utf8_get_char(range->rest + 1));
  return g_unichar_islower(g_utf8_get_char(range->rest + 1)) &&
         g_unichar_isupper(g_utf8_get_char(before->name));
}

static void continue_name(PipTableEntry *entry, const char *line) {
  g_autofree char *before = entry->name;
  gboolean joins = !*before || g_str_has_suffix(before, "-");

  entry->name = g_strconcat(before, joins ? "" : " ", line, NULL);
}

static guint count_dashes(GStrv lines) {
  PipWrittenRange range;
  guint count = 0;

  for (; *lines; lines++)
    count += pip_table_read_range(*lines, &range) && range.ends_in_dash;
  return count;
}

static PipRandomTable *read_lines(GStrv lines) {
  PipRandomTable *self = pip_random_table_new();
  g_autoptr(GHashTable) headings = g_hash_table_new(g_str_hash, g_str_equal);
  gboolean dash_is_less = count_dashes(lines) == 1;

  for (; *lines && self->entries->len <= PIP_MAX_TABLE_ENTRIES; lines++) {
    guint count = self->entries->len;
    PipTableEntry *before = count > 0 ? pip_random_table_get(self, count - 1) : NULL;
    PipWrittenRange range;
    if (pip_table_read_range(*lines, &range) &&
        !(before && is_wrapped(&range, before, lines + 1))) {
      if (before && before->last == 9 && range.first == 0 && range.last == 0)
        range.first = range.last = 10;
      PipTableEntry entry = {g_strdup(range.rest),
                             range.ends_in_dash && dash_is_less ? G_MININT64 : range.first,
                             range.last};
      g_strstrip(entry.name);
      g_array_append_val(self->entries, entry);
    } else if (!before) {
      pip_random_table_read_heading(self, *lines);
      g_hash_table_add(headings, *lines);
    } else if (!g_hash_table_contains(headings, *lines)) {
      continue_name(before, *lines);
    }
  }
  for (guint i = 0; i < self->entries->len; i++) {
    g_autofree char *written = pip_random_table_get(self, i)->name;
    pip_random_table_get(self, i)->name = pip_table_tidy_name(written);
  }
  return self;
}

static gboolean has_overlap(const PipRandomTable *self) {
  for (guint i = 0; i < self->entries->len; i++)
    for (guint j = 0; j < i; j++)
      if (pip_random_table_get(self, i)->first <= pip_random_table_get(self, j)->last &&
          pip_random_table_get(self, j)->first <= pip_random_table_get(self, i)->last)
        return TRUE;
  return FALSE;
}

PipRandomTable *pip_random_table_read(const char *text, GError **error) {
  g_auto(GStrv) lines = pip_table_split_lines(text, error);
  if (!lines)
    return NULL;
  if (g_strv_length(lines) == 1) {
    g_auto(GStrv) paragraph = lines;
    lines = split_paragraph(paragraph[0]);
  }
  rewrite_all(lines, join_from_and_to);
  g_auto(GStrv) with_lists = lines;
  lines = split_lists(with_lists);
  if (lines[0] && !starts_with_range(lines[g_strv_length(lines) - 1]))
    rewrite_all(lines, bring_range_forward);

  /* A column of numbers, such as how many appear, would make rows that overlap. */
  g_auto(GStrv) apart = split_side_by_side(lines);
  g_autoptr(PipRandomTable) self = read_lines(apart);
  if (has_overlap(self)) {
    pip_random_table_free(self);
    self = read_lines(lines);
  }
  return pip_table_check_length(
             self->entries->len,
             _("Paste or type at least two rows, each with its range first, as in “2–4 Wolves”."),
             error)
             ? g_steal_pointer(&self)
             : NULL;
}
