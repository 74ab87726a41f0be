#include <math.h>

#include "base/number-text.h"
#include "study/tables/private.h"

/* A number, then any denominator, then any percent sign. */
#define SHARE "(\\d{1,9}(?:[.,]\\d+)?|[.,]\\d+)(?: ?(?:/|in) ?(\\d{1,9}))?( ?%)?"
/* What a spreadsheet has above and below the numbers, in the program's languages. */
#define SHARE_WORDS "(?:weight|share|chance|percent|%|gewicht|anteil|prozent|poids|part)"
#define SUM_WORDS "(?:totals?|sum|summe|gesamt|somme)"
/* Thirds that are written as 33% come this near to the whole. */
#define SLACK 0.0101

typedef struct {
  guint n_shares; /* percentages and fractions */
  guint n_weights;
  guint n_open; /* rows without a number, whose wanted share is NAN */
  double sum;
} ShareTally;

static double read_share(GStrv groups, ShareTally *tally) {
  g_auto(GStrv) thousands = pip_table_match("^[1-9]\\d{0,2},\\d{3}$", groups[0]);
  double number = g_ascii_strtod(g_strdelimit(groups[0], ",", '.'), NULL);

  if (thousands && !*groups[2])
    number *= 1000;
  if (*groups[1])
    number /= g_ascii_strtod(groups[1], NULL);
  if (*groups[2])
    number /= 100;
  ++*(*groups[1] || *groups[2] ? &tally->n_shares : &tally->n_weights);
  tally->sum += number;
  return number;
}

static GStrv match_last(const char *line) {
  return pip_table_match("^(.*?\\D)(?<=[\\s:;,=(×.…])(?<!\\d[.,]|[/])[(x×]?" SHARE "\\)?$", line);
}

static GStrv match_first(const char *line) {
  return pip_table_match("^" SHARE "(?: ?[x×])?[\\s:;,]+(\\S.*)$", line);
}

/* In "30% Room 12" the number with the sign is the share. */
static gboolean has_shares_first(GStrv lines) {
  int lead = 0;

  for (; *lines; lines++) {
    g_auto(GStrv) first = match_first(*lines);
    g_auto(GStrv) last = match_last(*lines);
    lead += (first ? 1 + (*first[3] != 0) : 0) - (last ? 1 + (*last[4] != 0) : 0);
  }
  return lead > 0;
}

static ShareTally read_lines(PipRandomTable *self, GStrv lines) {
  gboolean shares_first = has_shares_first(lines);
  ShareTally tally = {0};

  for (guint i = 0; lines[i]; i++) {
    g_auto(GStrv) found = shares_first ? match_first(lines[i]) : match_last(lines[i]);
    g_auto(GStrv) heading =
        pip_table_match("\\t|^\\d*[dw][\\d%]+(?:\\s|$)|[,;] ?" SHARE_WORDS "$", lines[i]);
    if (i == 0 && !found && heading) {
      g_autofree char *cell = g_strndup(lines[i], strcspn(lines[i], "\t"));
      pip_random_table_read_heading(self, cell);
      continue;
    }
    PipTableEntry entry = {pip_table_tidy_name(!found ? lines[i] : found[shares_first ? 4 : 1])};
    g_auto(GStrv) sum = pip_table_match("^" SUM_WORDS "$", entry.name);
    if (sum && found && !lines[i + 1]) {
      g_free(entry.name);
      break;
    }
    entry.wanted = found ? read_share(found + (shares_first ? 1 : 2), &tally) : NAN;
    tally.n_open += !found;
    g_array_append_val(self->entries, entry);
  }
  return tally;
}

static gboolean share_out(PipRandomTable *self, ShareTally tally, GError **error) {
  if (tally.n_shares > 0 && tally.n_weights > 0)
    return pip_error_set(error, PIP_ERROR_INVALID, PIP_NOWHERE,
                         _("Give every row a percentage, or every row a weight, but not both."));
  double open = tally.n_shares > 0 ? (1 - tally.sum) / MAX(tally.n_open, 1) : 1;
  double sum = tally.sum + tally.n_open * open;

  for (guint i = 0; i < self->entries->len; i++) {
    PipTableEntry *entry = pip_random_table_get(self, i);
    double own = isnan(entry->wanted) ? open : entry->wanted;
    if (!(own > 1e-12) || isinf(own))
      return pip_error_set(error, PIP_ERROR_INVALID, PIP_NOWHERE, _("“%s” needs a share above 0."),
                           entry->name);
    entry->wanted = own / sum;
  }
  g_autofree char *total = pip_format_share(sum);
  if (tally.n_shares > 0 && fabs(sum - 1) > SLACK)
    g_ptr_array_add(
        self->remarks,
        /* Translators: %s is a percentage. */
        g_strdup_printf(_("The shares add up to %s, so they count as weights."), total));
  return TRUE;
}

PipRandomTable *pip_random_table_read_shares(const char *text, GError **error) {
  g_auto(GStrv) lines = pip_table_split_lines(text, error);
  if (!lines)
    return NULL;

  g_autoptr(PipRandomTable) self = pip_random_table_new();
  ShareTally tally = read_lines(self, lines);
  return pip_table_check_length(
             self->entries->len,
             /* xgettext:no-c-format */
             _("Paste or type at least two rows, each with a share or a weight, as in “Wolves 30%”."),
             error) &&
                 share_out(self, tally, error)
             ? g_steal_pointer(&self)
             : NULL;
}
