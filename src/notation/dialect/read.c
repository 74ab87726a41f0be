/* Reads a text by the sure rules, or searches the guesses for texts that run. */

#include <glib/gi18n.h>

#include "notation/dialect/patterns.h"
#include "notation/dialect/rule.h"

/* Drafts that one search may look at. */
#define MAX_DRAFTS 40

typedef struct {
  const PipJudge *judge;
  gboolean is_line;                 /* of steps */
  const char *const *unknown_names; /* one of which an offer must be rid of, or NULL */
  int n_drafts;
  GPtrArray *offers;
  GPtrArray *poor_offers; /* with a modifier that never applies */
  GPtrArray *steps;
  /* The first and the last guess on the way to the first offer, or the rule that stopped all. */
  const PipDialectRule *first, *last;
  PipPlace place;
} Search;

static void search_clear(Search *self) {
  g_ptr_array_unref(self->offers);
  g_ptr_array_unref(self->poor_offers);
  g_ptr_array_unref(self->steps);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Search, search_clear)

static Search search_make(const PipJudge *judge) {
  return (Search){judge, .offers = g_ptr_array_new_with_free_func(g_free),
                  .poor_offers = g_ptr_array_new_with_free_func(g_free),
                  .steps = g_ptr_array_new_with_free_func(g_free)};
}

static char *write_all(const PipRewrite *draft) {
  return pip_rewrite_slice(draft, pip_rewrite_get_whole(draft));
}

static gboolean has_idle_modifier(const PipFormula *formula) {
  for (guint i = 0; i < formula->nodes->len; i++) {
    const PipDiceTerm *term = ((const PipNode *)formula->nodes->pdata[i])->term;
    for (guint j = 0; term && j < term->modifiers->len; j++)
      if (!pip_modifier_may_apply(pip_term_modifier(term, j), term) ||
          pip_modifier_selects_all(pip_term_modifier(term, j), term))
        return TRUE;
  }
  return FALSE;
}

static gboolean loses_a_name(const Search *self, const PipFormula *formula) {
  for (const char *const *name = self->unknown_names; name && *name; name++)
    if (!pip_names_contain(pip_formula_get_knobs(formula), *name))
      return TRUE;
  return !self->unknown_names;
}

static gboolean try_offer(Search *self, const PipRewrite *draft) {
  g_autofree char *text = write_all(draft);
  if (!self->is_line && !pip_offer_is_steps(text))
    g_strstrip(text);
  g_autoptr(PipFormula) formula = self->is_line ? NULL : pip_formula_parse(text, NULL);
  if ((formula && !loses_a_name(self, formula)) || !self->judge->runs(text, self->judge->data))
    return FALSE;
  GPtrArray *offers = pip_offer_is_steps(text)                ? self->steps
                      : formula && has_idle_modifier(formula) ? self->poor_offers
                                                              : self->offers;
  if (offers->len < PIP_MAX_OFFERS &&
      !g_ptr_array_find_with_equal_func(offers, text, g_str_equal, NULL))
    g_ptr_array_add(offers, g_steal_pointer(&text));
  return TRUE;
}

static gboolean guess(Search *self, const PipRewrite *draft, int from, gboolean only_names);

static gboolean follow(Search *self, PipRewrite **draft, int from) {
  if (++self->n_drafts > MAX_DRAFTS)
    return FALSE;
  if (pip_offer_is_steps((*draft)->subject))
    return try_offer(self, *draft);
  pip_rewrite_settle(draft, self->judge);
  return try_offer(self, *draft) || guess(self, *draft, from, FALSE);
}

static gboolean is_guess(const Search *self, const PipDialectRule *rule) {
  if (self->is_line && (rule->kind == PIP_DIALECT_NAME || rule->spell == pip_spell_each_roll))
    return FALSE;
  return rule->kind == PIP_DIALECT_WORDS || rule->kind == PIP_DIALECT_GUESS ||
         rule->kind == PIP_DIALECT_NAME;
}

static gboolean stops(Search *self, const PipDialectRule *rule, const PipRewrite *draft) {
  g_autoptr(GMatchInfo) match = NULL;
  if (rule->kind != PIP_DIALECT_STOP || self->is_line ||
      !g_regex_match(pip_dialect_compile(rule->pattern), draft->subject, 0, &match))
    return FALSE;
  if (!self->first && rule->message) {
    self->first = rule;
    self->place = pip_rewrite_trace(draft, pip_match_get_place(match, 0));
  }
  return TRUE;
}

/* Guesses are made in the order of the table, and the first that leads anywhere is the only one. */
static gboolean guess(Search *self, const PipRewrite *draft, int from, gboolean only_names) {
  for (int i = from; i < pip_n_dialect_rules && self->n_drafts <= MAX_DRAFTS; i++) {
    const PipDialectRule *rule = &pip_dialect_rules[i];
    if (only_names && rule->kind != PIP_DIALECT_NAME)
      continue;
    if (stops(self, rule, draft))
      return FALSE;
    gboolean found = FALSE;
    for (int meaning = 0; is_guess(self, rule) && meaning < PIP_MAX_OFFERS; meaning++) {
      PipPlace place = PIP_NOWHERE;
      gboolean is_first = !self->offers->len && !self->poor_offers->len && !self->steps->len;
      g_autoptr(PipRewrite) next =
          pip_dialect_rule_apply(rule, draft, meaning, FALSE, self->judge, &place);
      if (!next)
        break;
      if (!follow(self, &next, i + 1))
        continue;
      found = TRUE;
      if (is_first) {
        self->last = self->last ? self->last : rule;
        self->first = rule;
        self->place = place;
      }
    }
    if (found)
      return TRUE;
  }
  return FALSE;
}

static PipRemark *conclude(const Search *self, const char *text) {
  const GPtrArray *offers = self->offers->len ? self->offers : self->poor_offers;
  const char *first = _(self->first->message), *last = self->last ? _(self->last->message) : first;
  PipRemark *remark = g_str_equal(first, last) ? pip_remark_new(self->place, "%s", first)
                                               : pip_remark_new(self->place, "%s. %s", first, last);
  for (guint i = 0; i < offers->len; i++)
    pip_remark_offer_text(remark, text, offers->pdata[i], !self->is_line);
  /* Steps come last, and only one text of them, since a button cannot show which it is. */
  if (self->steps->len == 1 || (self->steps->len && !offers->len))
    pip_remark_offer_text(remark, text, self->steps->pdata[0], TRUE);
  return remark;
}

static PipPlace shift(PipPlace place, int offset) {
  return (PipPlace){place.start + offset, place.end + offset};
}

static void fail_with(const PipRemark *remark, int offset, GError **error) {
  pip_error_set(error, PIP_ERROR_SYNTAX, shift(remark->place, offset), "%s", remark->message);
  for (guint i = 0; i < remark->fixes->len; i++) {
    const PipFix *fix = remark->fixes->pdata[i];
    pip_error_add_fix(error, shift(fix->place, offset), fix->spelling);
  }
}

/* These parse, but d00 and 0d0 mean something elsewhere. */
static gboolean has_die_without_sides(const PipFormula *formula) {
  for (guint i = 0; i < formula->nodes->len; i++) {
    const PipDiceTerm *term = ((const PipNode *)formula->nodes->pdata[i])->term;
    if (term && term->sides && term->sides->kind == PIP_NODE_NUMBER && !term->sides->number)
      return TRUE;
  }
  return FALSE;
}

static gboolean is_finished(const PipFormula *formula, const PipJudge *judge) {
  return formula && (!has_die_without_sides(formula) || judge->runs(formula->text, judge->data));
}

PipFormula *pip_dialect_read(const char *text, const PipJudge *judge, GError **error) {
  if (!pip_dialect_can_take(text))
    return pip_formula_parse(text, error);
  g_autoptr(PipFormula) as_written = pip_formula_parse(text, NULL);
  if (is_finished(as_written, judge))
    return g_steal_pointer(&as_written);

  g_autoptr(PipRewrite) draft = pip_rewrite_new(text);
  pip_rewrite_settle(&draft, judge);
  g_autofree char *plain = write_all(draft);
  g_autoptr(GArray) origins = pip_rewrite_list_origins(draft);
  g_autoptr(GError) fault = NULL;
  g_autoptr(PipFormula) formula = pip_formula_parse(plain, &fault);
  g_auto(Search) search = search_make(judge);
  if (!is_finished(formula, judge) && (error || formula))
    guess(&search, draft, 0, FALSE);
  if (search.first) {
    g_autoptr(PipRemark) remark = conclude(&search, text);
    fail_with(remark, 0, error);
    return NULL;
  }
  if (formula) {
    formula->written = g_strdup(text);
    formula->origins = g_steal_pointer(&origins);
    for (guint i = 0; i < formula->roll_nodes->len; i++) {
      PipRollUse *use = ((PipNode *)formula->roll_nodes->pdata[i])->use;
      use->place = pip_formula_trace(formula, use->place);
    }
    return g_steal_pointer(&formula);
  }
  g_propagate_error(error, g_steal_pointer(&fault));
  pip_formula_trace_error(&(PipFormula){.origins = origins}, error);
  return NULL;
}

PipRemark *pip_dialect_doubt_names(const PipFormula *formula, const PipBindings *knobs,
                                   const PipJudge *judge) {
  const char *text = pip_formula_get_text(formula);
  g_autoptr(GPtrArray) unknown = g_ptr_array_new_null_terminated(1, NULL, TRUE);
  for (const char *const *name = pip_formula_get_knobs(formula); *name; name++)
    if (!pip_bindings_lookup(knobs, *name, NULL))
      g_ptr_array_add(unknown, (char *)*name);
  if (!unknown->len || !pip_dialect_can_take(text))
    return NULL;
  g_autoptr(PipRewrite) draft = pip_rewrite_new(text);
  g_auto(Search) search = search_make(judge);
  search.unknown_names = (const char *const *)unknown->pdata;
  pip_rewrite_settle(&draft, judge);
  return guess(&search, draft, 0, TRUE) ? conclude(&search, text) : NULL;
}

void pip_dialect_advise(const char *line, int offset, const PipJudge *judge, GError **error) {
  if (!error || !g_error_matches(*error, PIP_ERROR, PIP_ERROR_SYNTAX) ||
      !pip_dialect_can_take(line))
    return;
  g_autoptr(PipRemark) fault = pip_remark_new_from_error(*error);
  g_autoptr(PipRewrite) draft = pip_rewrite_new(line);
  if (fault->fixes->len ||
      !g_regex_match(pip_dialect_compile("(?<!\\w)(?:\\d++ ?[dwk]|d[\\d%f({])"), draft->subject, 0,
                     NULL))
    return;
  g_auto(Search) search = search_make(judge);
  search.is_line = TRUE;
  if (!follow(&search, &draft, 0))
    return;
  /* What a formula would read as it stands is only offered here, since the editor works on the
   * text. */
  static const PipDialectRule respelling = {.message =
                                                N_("In steps, this is written in the notation")};
  if (!search.first) {
    search.first = &respelling;
    search.place = shift(fault->place, -offset);
  }
  g_autoptr(PipRemark) remark = conclude(&search, line);
  g_clear_error(error);
  fail_with(remark, offset, error);
}
