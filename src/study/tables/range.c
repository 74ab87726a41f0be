/* The range at the start of a table's row. Its words are those of the program's languages. */

#include "study/tables/private.h"

/* Not the start of dice, of a word, of a decimal or of a thousand. */
#define NUMBER "([-+−–]?\\d{1,9})(?![\\d\\p{L}]|\\.\\d|,\\d{3}(?!\\d))"
#define TO "(?:[\\p{Pd}−~]{1,2}|\\.{2,3}|…|to|bis|à)"

static gint64 read_number(const char *text) {
  const char *digits = text + strcspn(text, "0123456789");
  gint64 size = g_ascii_strtoll(digits, NULL, 10);

  return digits > text && *text != '+' ? -size : size;
}

/* A percentile die shows 00 for 100, and a d10 shows 0 for 10. */
static gint64 read_top(const char *text) {
  gint64 top = 1;

  for (const char *digit = text; *digit; digit++)
    top *= 10;
  return text[strspn(text, "0")] ? read_number(text) : top;
}

static gint64 read_alone(const char *text) {
  return text[1] ? read_top(text) : read_number(text);
}

static gboolean read_open(const char *text, PipWrittenRange *range) {
  g_auto(GStrv) sign = pip_table_match(
      "^(?:(≤|<=|up to |(?:werte )?bis )|(<)|(≥|>=|(?:werte )?ab )|(>)) ?" NUMBER, text);
  g_auto(GStrv) words = pip_table_match(
      "^" NUMBER "(?:( ?\\+(?!\\d))| (?:or|and|&|oder|und|ou|et) (?:(less|lower|fewer|below|under|"
      "weniger|niedriger|moins)|more|higher|greater|above|over|up|mehr|höher|plus)(?!\\w))",
      text);
  if (!sign && !words)
    return FALSE;

  gint64 limit =
      sign ? read_alone(sign[5]) + (*sign[4] != 0) - (*sign[2] != 0) : read_alone(words[1]);
  gboolean below = sign ? *sign[1] || *sign[2] : *words[3] != 0;
  *range = (PipWrittenRange){below ? G_MININT64 : limit, below ? limit : G_MAXINT64,
                             .rest = text + strlen(sign ? sign[0] : words[0])};
  return TRUE;
}

/* In "5 – 3 wolves" the dash only parts the number from the name. */
static gboolean read_span(const char *text, PipWrittenRange *range) {
  g_auto(GStrv) found = pip_table_match("^" NUMBER "( ?)" TO " ?" NUMBER "(?: ?%)?", text);
  if (!found)
    return FALSE;

  gint64 first = read_number(found[1]);
  gint64 last = first > 0 ? read_top(found[3]) : read_number(found[3]);
  /* Two dashes are one in "2--4", but not in "-4--1". */
  g_auto(GStrv) doubled = first < 0 ? pip_table_match("[\\p{Pd}−]{2}\\d", found[0]) : NULL;
  last = doubled ? -ABS(last) : last;
  if (last < first && *found[2])
    return FALSE;
  *range = (PipWrittenRange){MIN(first, last), MAX(first, last), .rest = text + strlen(found[0])};
  return TRUE;
}

/* One number, or neighbours as in "1, 2 or 3". */
static gboolean read_numbers(const char *text, PipWrittenRange *range) {
  g_auto(GStrv) found = pip_table_match("^" NUMBER "(?! ?%)", text);
  if (!found)
    return FALSE;

  *range = (PipWrittenRange){read_alone(found[1]), read_alone(found[1]),
                             .rest = text + strlen(found[0])};
  for (;;) {
    g_auto(GStrv) next = pip_table_match("^(?: ?[,/&] ?| (?:or|oder|ou) )" NUMBER, range->rest);
    if (!next || read_alone(next[1]) != range->last + 1)
      break;
    range->last++;
    range->rest += strlen(next[0]);
  }
  g_auto(GStrv) after = pip_table_match("^(?:([\\p{Pd}−](?:\\s|:|$))|( \\p{L}))", range->rest);
  range->ends_in_dash = after && *after[1];
  range->is_bare = after && *after[2] && range->first == range->last;
  range->rest += range->ends_in_dash ? strlen(after[1]) : 0;
  return TRUE;
}

gboolean pip_table_read_range(const char *text, PipWrittenRange *range) {
  return read_open(text, range) || read_span(text, range) || read_numbers(text, range);
}
