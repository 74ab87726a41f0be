#include "base/pasted-rows.h"
#include "study/tables/private.h"

#define MAX_TEXT_BYTES 100000
#define N_GROUPS 10

/* Compiling costs far more than matching. The patterns are literals, known by their address. */
static GRegex *get_regex(const char *pattern) {
  static GMutex lock;
  static GHashTable *known;
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);

  if (!known)
    known = g_hash_table_new(NULL, NULL);
  if (!g_hash_table_contains(known, pattern))
    g_hash_table_insert(known, (gpointer)pattern, g_regex_new(pattern, G_REGEX_CASELESS, 0, NULL));
  return g_hash_table_lookup(known, pattern);
}

GStrv pip_table_match(const char *pattern, const char *text) {
  g_autoptr(GMatchInfo) match = NULL;
  if (!g_regex_match(get_regex(pattern), text, 0, &match))
    return NULL;

  GStrv groups = g_new0(char *, N_GROUPS + 1);
  for (int i = 0; i < N_GROUPS; i++)
    groups[i] =
        i < g_match_info_get_match_count(match) ? g_match_info_fetch(match, i) : g_strdup("");
  return groups;
}

static char *replace(const char *pattern, const char *text, const char *replacement) {
  return g_regex_replace(get_regex(pattern), text, -1, 0, replacement, 0, NULL);
}

static char *tidy_line(GStrv cells) {
  static const char *const changes[][2] = {
      {"^[-|:=_+─ \\t]+$", ""},                    /* a rule */
      {"^(?:#+|[-*•·▪‣◦]) +", ""},                 /* the mark of a heading or a bullet */
      {"\\*\\*|__|`", ""},                         /* bold and code */
      {"\\[([^\\]]{1,200})\\]\\([^)]*\\)", "\\1"}, /* a link */
      {"(?<![\\w*])[*_]([^*_\\t]{1,200})[*_](?![\\w*])", "\\1"}, /* italics */
      {" ?(?:(?<!\\\\)\\||\\t)[ |\\t]*", "\t"},
      {"\\\\([|*_])", "\\1"},
  };
  char *line = g_strjoinv("\t", cells);

  for (gsize i = 0; i < G_N_ELEMENTS(changes); i++) {
    g_autofree char *before = line;
    line = replace(changes[i][0], before, changes[i][1]);
  }
  return g_strstrip(line);
}

GStrv pip_table_split_lines(const char *text, GError **error) {
  if (strlen(text) > MAX_TEXT_BYTES) {
    pip_error_set(error, PIP_ERROR_SIZE_LIMIT, PIP_NOWHERE,
                  _("A random table’s text can have at most %d bytes."), MAX_TEXT_BYTES);
    return NULL;
  }
  g_autoptr(GPtrArray) rows = pip_split_pasted_rows(text, "");
  g_autoptr(GStrvBuilder) lines = g_strv_builder_new();

  for (guint i = 0; i < rows->len; i++) {
    g_autofree char *line = tidy_line(rows->pdata[i]);
    if (*line)
      g_strv_builder_add(lines, line);
  }
  return g_strv_builder_end(lines);
}

char *pip_table_tidy_name(const char *text) {
  /* A dash before a digit is a sign, as in "-1 to hit". */
  g_autofree char *bare = replace(
      "^(?:[\\s.:;,)…→]|=>?\\s|\\p{Pd}(?!\\d))+(?:'(?=[-=+@]))?|^'(?=[-=+@])|(?:\\.{3,})?[\\s:;,=…\\p{Pd}]*$",
      text, "");
  g_autofree char *unquoted = replace("^\"([^\"]*)\"$", bare, "\\1");

  return g_strstrip(replace("\\t", unquoted, ", "));
}

/* Two dice that are read as digits. */
static gboolean is_digit_dice(const char *count, const char *sides) {
  return (!*count || g_str_equal(count, "1")) &&
         (g_str_equal(sides, "44") || g_str_equal(sides, "66") || g_str_equal(sides, "88"));
}

static char *write_dice(GStrv found) {
  const char *count = g_str_equal(found[2], "1") ? "" : found[2];
  const char *sides = g_str_equal(found[3], "%") || g_str_equal(found[3], "00") ? "100" : found[3];

  if (is_digit_dice(count, sides))
    return g_strdup_printf("d%c * 10 + d%c", *sides, *sides);
  if (!*count && g_str_equal(sides, "666"))
    return g_strdup("d6 * 100 + d6 * 10 + d6");
  g_autofree char *with_dice = replace("w", found[4], "d");
  g_autofree char *rest = replace("[x×]", with_dice, "*");
  return g_strconcat(count, "d", sides, rest, NULL);
}

gboolean pip_random_table_read_heading(PipRandomTable *self, const char *line) {
  g_auto(GStrv) found = pip_table_match(
      "^(.*?)\\(?(?<!\\w)(\\d{0,3})[dw](\\d{1,4}|%|f)"
      "((?:[kd][hl]\\d{0,3}|!{1,2}(?!$))?(?: ?[-+−x×*] ?(?:\\d{0,3}[dw])?\\d{1,4})*)(?!\\w)\\)?(.*)$",
      line);
  if (found && !self->dice)
    self->dice = write_dice(found);

  /* The first of several cells only says "Roll" or "Result". */
  const char *words = strchr(line, '\t') ? strchr(line, '\t') : line;
  if (found)
    words = found[5][strspn(found[5], " \t.:")] ? found[5] : found[1];
  words += strspn(words, " \t");
  g_autofree char *cell = g_strndup(words, strcspn(words, "\t"));
  g_autofree char *title = pip_table_tidy_name(cell);
  if (!self->title && *title)
    self->title = g_steal_pointer(&title);
  return found != NULL;
}

gboolean pip_table_check_length(guint n_entries, const char *message, GError **error) {
  if (n_entries < 2)
    return pip_error_set(error, PIP_ERROR_INVALID, PIP_NOWHERE, "%s", message);
  return n_entries <= PIP_MAX_TABLE_ENTRIES ||
         pip_error_set(error, PIP_ERROR_SIZE_LIMIT, PIP_NOWHERE,
                       _("A random table can have at most %d rows."), PIP_MAX_TABLE_ENTRIES);
}
