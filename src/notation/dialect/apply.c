/* One rule at work on a draft. */

#include "notation/dialect/patterns.h"
#include "notation/dialect/rule.h"

/* No rule's result matches it again, so this is a bound on the matches in one text. */
#define MAX_MATCHES 100
#define MAX_ROUNDS 8
#define MAX_DICE_AND_BRACES 50
#define LONGEST_WHOLE_OFFER 40

const GRegex *pip_dialect_compile(const char *pattern) {
  static GMutex mutex;
  static GHashTable *compiled;
  g_mutex_lock(&mutex);
  if (!compiled)
    compiled = g_hash_table_new(NULL, NULL);
  GRegex *regex = g_hash_table_lookup(compiled, pattern);
  if (!regex) {
    g_autofree char *whole = g_strconcat("(?:", pattern, ")", DEFINITIONS, NULL);
    g_autoptr(GError) error = NULL;
    regex = g_regex_new(whole, G_REGEX_RAW | G_REGEX_DOTALL | G_REGEX_DOLLAR_ENDONLY, 0, &error);
    g_assert_no_error(error);
    g_hash_table_insert(compiled, (char *)pattern, regex);
  }
  g_mutex_unlock(&mutex);
  return regex;
}

gboolean pip_dialect_can_take(const char *text) {
  int count = 0;
  for (const char *at = text; *at; at++)
    count += *at == '{' || (strchr("dDwW", *at) && (g_ascii_isdigit(at[1]) || at[1] == '%'));
  return count <= MAX_DICE_AND_BRACES && strlen(text) <= PIP_MAX_DIALECT_BYTES &&
         g_utf8_validate(text, -1, NULL);
}

static char *spell(const PipDialectRule *self, const PipSighting *sighting, int meaning) {
  if (self->spell)
    return self->spell(sighting, meaning);
  return meaning < (int)G_N_ELEMENTS(self->ours) ? g_strdup(self->ours[meaning]) : NULL;
}

static gboolean follows_several_dice(const PipRewrite *draft, const GMatchInfo *match) {
  return g_regex_match_full(pip_dialect_compile(DICE ".*" DICE), draft->subject,
                            pip_match_get_place(match, 0).start, 0, 0, NULL, NULL);
}

static PipRewrite *apply_once(const PipDialectRule *self, const PipRewrite *draft, int meaning,
                              gboolean only_if_sure, const PipJudge *judge, PipPlace *place) {
  g_autoptr(GMatchInfo) match = NULL;
  if (self->pattern &&
      !g_regex_match(pip_dialect_compile(self->pattern), draft->subject, 0, &match))
    return NULL;
  do {
    if (only_if_sure && self->kind == PIP_DIALECT_WORDS && follows_several_dice(draft, match))
      return NULL;
    g_autofree char *template = spell(self, &(PipSighting){draft, match, judge}, meaning);
    if (template && place)
      *place = pip_rewrite_trace(draft, match ? pip_match_get_place(match, 0)
                                              : pip_rewrite_get_whole(draft));
    if (template)
      return pip_rewrite_replace(draft, match, template);
  } while (self->spell && match && g_match_info_next(match, NULL));
  return NULL;
}

PipRewrite *pip_dialect_rule_apply(const PipDialectRule *self, const PipRewrite *draft, int meaning,
                                   gboolean only_if_sure, const PipJudge *judge, PipPlace *place) {
  PipRewrite *done = apply_once(self, draft, meaning, only_if_sure, judge, place);
  for (int i = 0; done && self->pattern && i < MAX_MATCHES; i++) {
    PipRewrite *next = done->cells->len <= 2 * PIP_MAX_DIALECT_BYTES
                           ? apply_once(self, done, meaning, only_if_sure, judge, NULL)
                           : NULL;
    if (!next)
      break;
    pip_rewrite_free(done);
    done = next;
  }
  return done;
}

static void settle(PipRewrite **draft, PipDialectKind last_kind, const PipJudge *judge) {
  gboolean changed = TRUE;
  for (int round = 0; changed && round < MAX_ROUNDS; round++) {
    changed = FALSE;
    for (int i = 0; i < pip_n_dialect_rules; i++) {
      const PipDialectRule *rule = &pip_dialect_rules[i];
      PipRewrite *next = rule->kind <= last_kind
                             ? pip_dialect_rule_apply(rule, *draft, 0, TRUE, judge, NULL)
                             : NULL;
      if (next) {
        pip_rewrite_free(*draft);
        *draft = next;
        changed = TRUE;
      }
    }
  }
}

void pip_rewrite_settle(PipRewrite **draft, const PipJudge *judge) {
  settle(draft, PIP_DIALECT_WORDS, judge);
}

char *pip_formula_strip_chat(const PipFormula *self) {
  if (!self->written)
    return g_strdup(self->text);
  g_autoptr(PipRewrite) draft = pip_rewrite_new(self->written);
  settle(&draft, PIP_DIALECT_CHAT, NULL);
  return pip_rewrite_slice(draft, pip_rewrite_get_whole(draft));
}

gboolean pip_offer_is_steps(const char *spelling) {
  return g_str_has_prefix(spelling, "roll ") && strstr(spelling, "\nresult ");
}

void pip_remark_offer_text(PipRemark *self, const char *text, const char *offer,
                           gboolean may_be_whole) {
  int start = 0, end = (int)strlen(text), new_end = (int)strlen(offer);
  if (!may_be_whole || (new_end > LONGEST_WHOLE_OFFER && !pip_offer_is_steps(offer))) {
    while (text[start] && text[start] == offer[start])
      start++;
    for (; end > start && new_end > start && text[end - 1] == offer[new_end - 1]; end--)
      new_end--;
    /* What is only taken away is shown by the word before it. */
    while (start > 0 &&
           (offer[start - 1] != ' ' || (int)strspn(offer + start, " ") >= new_end - start))
      start--;
    for (; offer[new_end] && offer[new_end] != ' '; end++)
      new_end++;
  }
  g_autofree char *spelling = g_strndup(offer + start, new_end - start);
  pip_remark_add_fix(self, (PipPlace){start, end}, spelling);
}
