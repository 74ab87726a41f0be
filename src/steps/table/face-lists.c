#include "steps/table/face-lists.h"

#include <glib/gi18n.h>

#include "base/pasted-rows.h"
#include "steps/table/face-table.h"

static void drop_sums(GPtrArray *rows) {
  /* Translators: how a spreadsheet's last row starts, that adds up the others. Keep the semicolons.
   */
  const char *words = N_("total;totals;sum");
  for (guint column = 0; rows->len > 1 && column < 2; column++)
    if (pip_is_one_of_words(pip_pasted_cell(rows, rows->len - 1, column), words))
      g_ptr_array_set_size(rows, (int)rows->len - 1);
}

/* One line with commas is a list of faces, as steps have it. */
static GPtrArray *split(const char *text) {
  g_autoptr(GPtrArray) lines = pip_split_pasted_rows(text, "");
  if (lines->len != 1 || pip_pasted_width(lines) != 1)
    return pip_split_pasted_rows(text, "|;,");
  g_autofree char *list = g_strdelimit(g_strdup(pip_pasted_cell(lines, 0, 0)), ",;", '\n');
  return pip_split_pasted_rows(list, "");
}

static void drop_title(GPtrArray *rows) {
  /* Translators: the line above a list of cards. Keep the ; between them. */
  const char *words = N_("deck;main deck;mainboard");
  if (rows->len > 1 && pip_pasted_width(rows) == 1 &&
      pip_is_one_of_words(pip_pasted_cell(rows, 0, 0), words))
    g_ptr_array_remove_index(rows, 0);
}

static GStrv make_row(guint64 count, const char *face) {
  GStrv row = g_new0(char *, 2);
  row[0] = g_strdup_printf("%" G_GUINT64_FORMAT " x %s", count, face);
  return row;
}

/* 0 for a group that took no part. */
static guint64 fetch_number(const GMatchInfo *match, int group) {
  g_autofree char *digits = g_match_info_fetch(match, group);
  return digits ? g_ascii_strtoull(digits, NULL, 10) : 0;
}

/* “Fire bolt x4”, “Fire bolt (4)” */
static void bring_counts_forward(GPtrArray *rows) {
  g_autoptr(GRegex) regex =
      g_regex_new("^(\\pL.*?) (?|[x×] ?(\\d{1,9})|\\((\\d{1,9})\\))$", G_REGEX_CASELESS, 0, NULL);
  for (guint i = 0; i < rows->len; i++) {
    g_autoptr(GMatchInfo) match = NULL;
    g_autofree char *line = g_strdup(pip_pasted_cell(rows, i, 0));
    if (!g_regex_match(regex, line, 0, &match))
      continue;
    g_autofree char *face = g_match_info_fetch(match, 1);
    g_strfreev(rows->pdata[i]);
    rows->pdata[i] = make_row(fetch_number(match, 2), face);
  }
}

/* A rulebook's “1–3 blank”, “4–5 hit”, “6 crit” says on which sides the faces are. NULL unless the
 * sides follow on from 1, and a range or a colon shows that they are no counts. */
static GPtrArray *count_sides(const GPtrArray *rows) {
  g_autoptr(GRegex) regex = g_regex_new(
      "^(\\d{1,9})(?: ?(?:\\p{Pd}|\\.\\.) ?(\\d{1,9}))?([:.)])?\\s+(\\S.*)$", 0, 0, NULL);
  g_autoptr(GPtrArray) counted = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
  gboolean is_marked = FALSE;
  guint64 next = 1;
  for (guint i = 0; i < rows->len; i++) {
    g_autoptr(GMatchInfo) match = NULL;
    g_autofree char *line = g_strjoinv(" ", rows->pdata[i]);
    if (!g_regex_match(regex, line, 0, &match) || fetch_number(match, 1) != next)
      return NULL;
    g_autofree char *mark = g_match_info_fetch(match, 3);
    g_autofree char *face = g_match_info_fetch(match, 4);
    guint64 last = MAX(fetch_number(match, 2), next);
    /* In “1..4 + spark” the faces show those numbers. */
    if (g_str_has_prefix(face, "+ "))
      return NULL;
    is_marked |= *mark || last > next;
    g_ptr_array_add(counted, make_row(last - next + 1, face));
    next = last + 1;
  }
  return is_marked && rows->len > 1 ? g_steal_pointer(&counted) : NULL;
}

GPtrArray *pip_face_list_split(const char *text, gboolean is_deck) {
  g_autoptr(GPtrArray) rows = split(text);
  drop_sums(rows);
  if (is_deck)
    drop_title(rows);
  if (pip_pasted_width(rows) == 1)
    bring_counts_forward(rows);
  GPtrArray *counted = !is_deck && pip_pasted_width(rows) <= 2 ? count_sides(rows) : NULL;
  return counted ? counted : g_steal_pointer(&rows);
}
