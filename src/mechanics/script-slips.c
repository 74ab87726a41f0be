#include "mechanics/script-slips.h"

#include <glib/gi18n.h>

#include "notation/formula.h"

/* Each attempt parses the whole program again. */
#define MAX_BYTES 32768
#define MAX_SLIPS 40

#define KEYWORD "(?:output|result|if|else|loop|over|function|set|to|named|legacy)(?![\\p{L}_])"
#define SKIP_COMMENTS "\\\\[^\\\\]*+\\\\(*SKIP)(*FAIL)|"
/* An odd number of quotes follows in the line. */
#define WITHIN_QUOTES "(?=[^\"\\n]*+\"(?:[^\"\\n]*+\"[^\"\\n]*+\")*+[^\"\\n]*+$)"

typedef struct {
  const char *text;
  const PipRemark *fault;
  int line_start; /* of the first thing in the fault's line */
} Slip;

/* The first match that touches the fault. */
static GMatchInfo *match_at(const Slip *slip, const char *pattern, PipPlace *place) {
  g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  g_regex_match_full(regex, slip->text, -1, slip->line_start, 0, &match, NULL);
  for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
    g_match_info_fetch_pos(match, 0, &place->start, &place->end);
    if (place->end >= slip->fault->place.start)
      return place->start <= slip->fault->place.start ? g_steal_pointer(&match) : NULL;
  }
  return NULL;
}

/* The dice at the fault as a formula, in which variables need brackets; or NULL. */
static char *find_notation(const Slip *slip, PipPlace *place) {
  g_autoptr(GMatchInfo) match =
      match_at(slip,
               "(?<![\\w)}\\]])(?:(\\d*+)|([A-Z_]++))d(?:(\\d++|%|F(?![A-Z_]))|([A-Z_]++))"
               "((?:(?:[a-z]++|!++o?)(?:[<>=]{0,2}+\\d++(?:\\.\\.\\d++)?)?)*+)",
               place);
  if (!match)
    return NULL;
  g_autofree char *count = g_match_info_fetch(match, 2);
  g_autofree char *sides = g_match_info_fetch(match, 4);
  g_autofree char *pattern =
      g_strconcat(*count ? "(\\2)d" : "\\1d", *sides ? "(\\4)\\5" : "\\3\\5", NULL);
  g_autofree char *notation = g_match_info_expand_references(match, pattern, NULL);
  g_autoptr(PipFormula) formula = pip_formula_parse(notation, NULL);
  return formula && strpbrk(strchr(notation, 'd') + 1, "dkrcm!%") ? g_steal_pointer(&notation)
                                                                  : NULL;
}

static char *mend_notation(const Slip *slip) {
  PipFix fix = {PIP_NOWHERE};
  g_autofree char *notation = find_notation(slip, &fix.place);
  g_autofree char *spelling = fix.spelling = notation ? pip_script_spell_dice(notation) : NULL;
  return spelling ? pip_fix_apply(&fix, slip->text) : NULL;
}

static char *take_parsers_offer(const Slip *slip) {
  return slip->fault->fixes->len ? pip_fix_apply(slip->fault->fixes->pdata[0], slip->text) : NULL;
}

static char *replace_from_line(const Slip *slip, const char *pattern, const char *replacement) {
  g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
  return g_regex_replace(regex, slip->text, -1, slip->line_start, replacement, 0, NULL);
}

static char *mend_keyword(const Slip *slip) {
  return replace_from_line(slip, "\\G(?i)" KEYWORD, "\\L\\0");
}

/* Every name that the program assigns, loops with or takes as a parameter. */
static char *mend_variables(const Slip *slip) {
  g_autoptr(GRegex) giving =
      g_regex_new(SKIP_COMMENTS "\"[^\"]*+\"(*SKIP)(*FAIL)|"
                                "(?|(?:^|[{}])\\h*+(?!(?i)" KEYWORD ")([\\p{L}_]++)\\h*+[:=]"
                                "|\\bloop\\h++([\\p{L}_]++)\\h++over\\b|\\h(?!" KEYWORD
                                ")([\\p{L}_]++):[nsd]\\b)",
                  G_REGEX_MULTILINE, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  g_autoptr(GString) names = g_string_new(NULL);
  for (g_regex_match(giving, slip->text, 0, &match); g_match_info_matches(match);
       g_match_info_next(match, NULL)) {
    g_autofree char *name = g_match_info_fetch(match, 1);
    g_string_append_printf(names, "%s%s", names->len ? "|" : "", name);
  }
  /* Not a word in an output's name, a parameter's type, or the first word of a function's name. */
  g_autofree char *pattern = g_strdup_printf(
      SKIP_COMMENTS
      "(?<![\\[\\w])\\w++" WITHIN_QUOTES "(*SKIP)(*FAIL)|"
      "(?:function\\h*+:\\h*+|\\[\\h*+(?=\\w++\\h++[\\w(\\[{]))\\w++(*SKIP)(*FAIL)|"
      "(?<=\\w):[nsd]\\b(?=[^{}\\n]*+\\{)(*SKIP)(*FAIL)|"
      "(?:(?<![\\p{L}_])|(?<=[^\\p{Ll}]d))(?i:%s)(?:(?![\\p{L}_])|(?=d(?:\\P{Ll}|(?i:%s))))",
      names->str, names->str);
  g_autoptr(GRegex) using = names->len ? g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL) : NULL;
  return using ? g_regex_replace(using, slip->text, -1, 0, "\\U\\0", 0, NULL) : NULL;
}

/* Rolls in the lines below get theirs too, or “d8” under “d6” would be read as d6d8. */
static char *add_output(const Slip *slip) {
  return replace_from_line(slip, "\\G(\\s*+)(?!" KEYWORD "|[}\\\\]|\\w++\\h*+[:=])(\\N++)",
                           "\\1output \\2");
}

static char *add_result(const Slip *slip) {
  return replace_from_line(slip, "\\G(\\N++)", "result: \\1");
}

static const struct {
  char *(*mend)(const Slip *slip);
  const char *message; /* NULL for the parser's own */
  gboolean is_guess;   /* it counts only if the parser then gets further */
} menders[] = {
    {take_parsers_offer},
    {mend_notation, N_("This is notation for a Formula roll. AnyDice has other words for it.")},
    {mend_keyword, N_("Words such as “output” are written in small letters."), TRUE},
    {mend_variables, N_("Variables are written in capitals."), TRUE},
    {add_output, N_("A roll needs “output” in front of it to be shown."), TRUE},
    {add_result, N_("A function gives its value with “result:”."), TRUE},
};

static int find_line_start(const char *text, int offset) {
  while (offset > 0 && text[offset - 1] != '\n')
    offset--;
  return offset;
}

static Slip describe_slip(const char *text, const PipRemark *fault) {
  int start = find_line_start(text, fault->place.start);
  return (Slip){text, fault, start + (int)strspn(text + start, " \t")};
}

static PipRemark *find_fault(const char *text) {
  g_autoptr(GError) error = NULL;
  g_autoptr(PipScript) script = pip_script_parse(text, -1, &error);
  return script ? NULL : pip_remark_new_from_error(error);
}

static gssize count_unread(const char *text, const PipRemark *fault) {
  return fault ? (gssize)strlen(text) - fault->place.start : -1;
}

/* Takes the first mender that helps. Returns its index, or -1. */
static int mend_once(char **text, PipRemark **fault) {
  Slip slip = describe_slip(*text, *fault);
  for (int i = 0; i < (int)G_N_ELEMENTS(menders); i++) {
    g_autofree char *mended = menders[i].mend(&slip);
    if (!mended || g_str_equal(mended, *text))
      continue;
    g_autoptr(PipRemark) next = find_fault(mended);
    if (!menders[i].is_guess || count_unread(mended, next) < count_unread(*text, *fault) ||
        find_line_start(mended, next->place.start) > slip.line_start) {
      g_free(*text);
      pip_remark_free(*fault);
      *text = g_steal_pointer(&mended);
      *fault = g_steal_pointer(&next);
      return i;
    }
  }
  return -1;
}

/* One offer for the whole lines in which the two texts differ. */
static void offer_difference(const char *text, const char *mended, GError **error) {
  int start = 0, end = (int)strlen(text), mended_end = (int)strlen(mended);
  while (text[start] == mended[start])
    start++;
  start = find_line_start(text, start);
  while (end > start && mended_end > start && text[end - 1] == mended[mended_end - 1]) {
    end--;
    mended_end--;
  }
  int rest = (int)strcspn(text + end, "\r\n");
  g_autofree char *lines = g_strndup(mended + start, mended_end + rest - start);
  pip_error_add_fix(error, (PipPlace){start, end + rest}, lines);
}

/* “d20” under “X: 3” is no fault to the parser, which reads 3d20. Without any output it is one. */
static void show_swallowed_rolls(char **text) {
  if (strstr(*text, "output"))
    return;
  g_autoptr(GRegex) roll = g_regex_new(SKIP_COMMENTS "^d\\d", G_REGEX_MULTILINE, 0, NULL);
  g_autofree char *shown = g_regex_replace(roll, *text, -1, 0, "output \\0", 0, NULL);
  g_autoptr(PipRemark) fault = shown ? find_fault(shown) : NULL;
  if (shown && !fault) {
    g_free(*text);
    *text = g_steal_pointer(&shown);
  }
}

static void explain(const char *text, GError **error) {
  g_autoptr(PipRemark) first = pip_remark_new_from_error(*error);
  g_autoptr(PipRemark) fault = pip_remark_copy(first);
  g_autofree char *mended = g_strdup(text);
  int mender = mend_once(&mended, &fault);
  for (int i = 1; mender >= 0 && fault && i < MAX_SLIPS && mend_once(&mended, &fault) >= 0; i++)
    continue;
  if (!fault)
    show_swallowed_rolls(&mended);

  Slip slip = describe_slip(text, first);
  PipPlace place = PIP_NOWHERE;
  g_autofree char *notation = find_notation(&slip, &place);
  int line = 0, first_line = 0, column = 0;
  pip_place_get_position(first->place, text, &first_line, &column);
  if (fault)
    pip_place_get_position(fault->place, mended, &line, &column);
  if (mender >= 0 && (!fault || line > first_line || !menders[mender].is_guess)) {
    g_clear_error(error);
    pip_error_set(error, PIP_ERROR_SYNTAX, notation ? place : first->place, "%s",
                  menders[mender].message ? _(menders[mender].message) : first->message);
    offer_difference(text, mended, error);
  } else if (notation) {
    g_clear_error(error);
    pip_error_set(error, PIP_ERROR_SYNTAX, place,
                  _("AnyDice has no short way to write this. Use it as a Formula roll instead."));
  }
}

PipScript *pip_script_read(const char *text, GError **error) {
  g_autoptr(GError) fault = NULL;
  PipScript *script = pip_script_parse(text, -1, &fault);
  if (script)
    return script;
  if (g_error_matches(fault, PIP_ERROR, PIP_ERROR_SYNTAX) && strlen(text) <= MAX_BYTES &&
      g_utf8_validate(text, -1, NULL))
    explain(text, &fault);
  g_propagate_error(error, g_steal_pointer(&fault));
  return NULL;
}
