/* The rules whose templates depend on what they match. */

#include <math.h>

#include "engine/statistics.h"
#include "notation/dialect/patterns.h"
#include "notation/dialect/rule.h"

#define MAX_OFFERED_MEMBERS 30
/* 2(d4) and 3(d6) could as well be products. */
#define LARGEST_LIKELY_FACTOR 4

static char *fetch(const PipSighting *self, int group) {
  return pip_rewrite_slice(self->draft, pip_match_get_place(self->match, group));
}

static gint64 fetch_number(const PipSighting *self, int group) {
  g_autofree char *digits = fetch(self, group);
  return g_ascii_strtoll(digits, NULL, 10);
}

/* The groups are a number, the space after it, and dice. Books round either way. */
char *pip_spell_average(const PipSighting *sighting, int meaning) {
  g_autofree char *space = fetch(sighting, 2);
  g_autofree char *dice = fetch(sighting, 3);
  gint64 stated = fetch_number(sighting, 1);
  if (!sighting->judge->odds || (!*space && stated <= LARGEST_LIKELY_FACTOR))
    return NULL;
  g_autoptr(PipDist) odds = sighting->judge->odds(dice, sighting->judge->data);
  return odds && fabs(pip_dist_mean(odds) - (double)stated) < 1 - 1e-9 ? g_strdup("$(3") : NULL;
}

/* The group is a sum of plain dice. */
char *pip_spell_members(const PipSighting *sighting, int meaning) {
  g_autofree char *sum = g_match_info_fetch(sighting->match, 1);
  g_auto(GStrv) terms = g_strsplit(sum, "+", -1);
  g_autoptr(GString) list = g_string_new(NULL);
  guint64 n_members = 0;
  for (char **term = terms; *term && !meaning; term++) {
    char *die = NULL;
    guint64 count = g_ascii_strtoull(g_strstrip(*term), &die, 10);
    for (guint64 i = 0; i < (die == *term ? 1 : count); i++) {
      if (++n_members > MAX_OFFERED_MEMBERS)
        return NULL;
      g_string_append_printf(list, "%s%s", list->len ? "," : "", die);
    }
  }
  return n_members > 1 ? g_strdup_printf("{%s}", list->str) : NULL;
}

/* Before words such as “drop lowest”: the dice as one pool, or a mark that this is settled. */
char *pip_spell_pool_or_last(const PipSighting *sighting, int meaning) {
  return meaning == 1 ? g_strdup("$1;") : pip_spell_members(sighting, meaning);
}

/* A name after a dash is rather the start of a remark, if more words follow. */
#define JOINED                                                                                     \
  "\\s*+(?:(?:[-+*/]|[<>!=]=|[<>=])\\s*+" OPERAND "|(?:[+*/]|[<>!=]=|[<>=])\\s*+" NAME             \
  "|-\\s*+" NAME "(?!\\s++[a-z]))"
#define EXPRESSION "(?<![\\w.@])(?:-(?=\\w))?+" OPERAND LABELS "(?:" JOINED LABELS ")*+"

static gboolean matches(const char *pattern, const char *subject, int length) {
  return g_regex_match_full(pip_dialect_compile(pattern), subject, length, 0, 0, NULL, NULL);
}

/* Whether nothing beside a place goes on with its arithmetic or its modifiers. */
static gboolean stands_apart(const char *subject, PipPlace place) {
  return !matches("(?:[+*/<>%^{@]|[\\d)]\\s*+-|[\\w)}!]\\()\\s*+$|[-\\w!]$", subject,
                  place.start) &&
         !matches("^(?:[\\w!%({]|\\.\\d|\\s*+(?:[+*/<>=%^!]|-\\s*+[\\d(]|-\\s*+$|[a-z]{1,3}\\d))",
                  subject + place.end, -1);
}

/* Each formula with dice that stands among words. */
char *pip_spell_each_roll(const PipSighting *sighting, int meaning) {
  const char *subject = sighting->draft->subject;
  g_autoptr(GMatchInfo) match = NULL;
  if (!matches("[a-z_]{2}|[.:;,\"\\n]", subject, -1))
    return NULL;
  for (g_regex_match(pip_dialect_compile(EXPRESSION), subject, 0, &match);
       g_match_info_matches(match); g_match_info_next(match, NULL)) {
    PipPlace place = pip_match_get_place(match, 0);
    g_autofree char *found = g_match_info_fetch(match, 0);
    if (!g_str_equal(found, subject) && matches(DICE, found, -1) && stands_apart(subject, place) &&
        meaning-- == 0) {
      int brackets = matches("^" BRACKETS "$", found, -1);
      return pip_rewrite_slice(sighting->draft,
                               (PipPlace){place.start + brackets, place.end - brackets});
    }
  }
  /* Brackets may hold words too, as in “longsword (1d8+3 slashing)”. */
  if (!matches("[()]", subject, -1) || !matches("\\([^()]*(?:[a-z]{2}|,)[^()]*\\)", subject, -1))
    return NULL;
  g_autofree char *opened = g_strdelimit(g_strdup(subject), "()", ';');
  PipRewrite inside = {sighting->draft->cells, opened};
  return matches("\\w\\(", subject, -1) ? NULL
                                        : pip_spell_each_roll(&(PipSighting){&inside}, meaning);
}

/* The groups are the lowest and the highest result, as old rulebooks give them. */
char *pip_spell_span(const PipSighting *sighting, int meaning) {
  gint64 low = fetch_number(sighting, 1), high = fetch_number(sighting, 2);
  gboolean is_dice = low > 0 && high % low == 0;
  if (low >= high || meaning > (is_dice && low > 1))
    return NULL;
  return is_dice && !meaning ? g_strdup_printf("$1d%" G_GINT64_FORMAT, high / low)
                             : g_strdup("d{$1..$2}");
}

/* The group is the inside of a label that stands where a number should. */
char *pip_spell_labelled_dice(const PipSighting *sighting, int meaning) {
  g_autofree char *label = fetch(sighting, 1);
  g_autoptr(PipRewrite) inside = pip_rewrite_new(label);
  if (meaning || !matches(DICE, inside->subject, -1))
    return NULL;
  pip_rewrite_settle(&inside, sighting->judge);
  g_autofree char *text = pip_rewrite_slice(inside, pip_rewrite_get_whole(inside));
  g_autoptr(PipFormula) formula = pip_formula_parse(text, NULL);
  return formula ? g_strdup("$(1") : NULL;
}
