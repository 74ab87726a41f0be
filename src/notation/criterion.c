#include <glib/gi18n.h>

#include "notation/comparisons.h"
#include "notation/criterion-private.h"
#include "notation/scanner.h"

/* These letters take three bytes, as the shortest label does, and nobody names a knob by one. */
#define FIRST_STAND_IN 0xa000
#define MOST_LABELS 1000

static gboolean is_quote(const char *at) {
  gunichar c = g_utf8_get_char(at);
  return c == '"' || c == U'“' || c == U'”' || c == U'„';
}

static void quote_clear(gpointer data) {
  g_free(((PipQuote *)data)->text);
}

/* A doubled quote within the label is one of its characters. Returns its end, or NULL. */
static char *read_label(char *at, GString *label) {
  for (at = g_utf8_next_char(at); *at; at = g_utf8_next_char(at)) {
    if (is_quote(at)) {
      at = g_utf8_next_char(at);
      if (!is_quote(at))
        return at;
    }
    g_string_append_unichar(label, g_utf8_get_char(at));
  }
  return NULL;
}

static gboolean take_labels(PipCriterion *self, char *text, GError **error) {
  for (char *at = text; *at; at = g_utf8_next_char(at)) {
    if (!is_quote(at))
      continue;
    g_autoptr(GString) label = g_string_new(NULL);
    const char *end = read_label(at, label);
    PipPlace place = {(int)(at - text), (int)(end ? end - text : (gssize)strlen(text))};
    if (!end || label->len == 0)
      return pip_error_set(error, PIP_ERROR_SYNTAX, place,
                           _("An outcome’s label goes between two quotes, as in \"Strong hit\""));
    if (self->labels->len == MOST_LABELS)
      return pip_error_set(error, PIP_ERROR_SIZE_LIMIT, place,
                           _("A condition can have at most %d labels"), MOST_LABELS);
    memset(at, ' ', end - at);
    g_unichar_to_utf8(FIRST_STAND_IN + self->labels->len, at);
    g_array_append_vals(self->labels, &(PipQuote){place, g_strdup(label->str)}, 1);
  }
  return TRUE;
}

gboolean pip_criterion_is_blank(const char *text) {
  PipScanner scanner = {text ? text : ""};
  while (pip_scanner_peek(&scanner) == ' ')
    pip_scanner_advance(&scanner);
  return pip_scanner_peek(&scanner) == 0;
}

PipCriterion *pip_criterion_parse(const char *text, GError **error) {
  g_autoptr(PipCriterion) self = g_new0(PipCriterion, 1);
  self->text = g_utf8_make_valid(text, -1);
  self->labels = g_array_new(FALSE, FALSE, sizeof(PipQuote));
  g_array_set_clear_func(self->labels, quote_clear);

  g_autofree char *plain = g_strdup(self->text);
  g_autoptr(GError) cause = NULL;
  if (!take_labels(self, plain, error))
    return NULL;
  self->formula = pip_formula_parse(plain, &cause);
  if (cause) {
    /* The parser's message may quote a stand-in. */
    GString *message = g_string_new(cause->message);
    for (guint i = 0; i < self->labels->len; i++) {
      char letter[8] = "";
      g_unichar_to_utf8(FIRST_STAND_IN + i, letter);
      g_string_replace(message, letter, g_array_index(self->labels, PipQuote, i).text, 0);
    }
    g_free(cause->message);
    cause->message = g_string_free(message, FALSE);
    g_propagate_error(error, g_steal_pointer(&cause));
    return NULL;
  }
  if (!pip_formula_has_dice(self->formula))
    return g_steal_pointer(&self);
  pip_error_set(error, PIP_ERROR_INVALID, self->formula->root->place,
                _("A condition is about results and knobs, so it cannot roll dice"));
  return NULL;
}

void pip_criterion_free(PipCriterion *self) {
  g_clear_pointer(&self->formula, pip_formula_unref);
  g_array_unref(self->labels);
  g_free(self->text);
  g_free(self);
}

const PipQuote *pip_criterion_find_quote(const PipCriterion *self, const PipNode *node) {
  if (node->kind != PIP_NODE_KNOB)
    return NULL;
  guint index = g_utf8_get_char(node->name) - FIRST_STAND_IN;
  const PipQuote *quote =
      index < self->labels->len ? &g_array_index(self->labels, PipQuote, index) : NULL;
  return quote && quote->place.start == node->place.start ? quote : NULL;
}

const char *const *pip_criterion_get_names(const PipCriterion *self) {
  return pip_formula_get_knobs(self->formula);
}

gboolean pip_criterion_mentions(const PipCriterion *self, const char *name) {
  return pip_names_contain(pip_criterion_get_names(self), name);
}

char *pip_criterion_replace_name(const PipCriterion *self, const char *name,
                                 const char *replacement) {
  PipFormula with_labels = *self->formula;
  with_labels.text = self->text;
  return pip_formula_replace_knob(&with_labels, name, replacement);
}

char *pip_criterion_replace_label(const PipCriterion *self, const char *label,
                                  const char *new_label) {
  GString *text = g_string_new(self->text);
  g_autofree char *quoted = pip_label_quote(new_label);
  for (guint i = self->labels->len; i-- > 0;) {
    const PipQuote *quote = &g_array_index(self->labels, PipQuote, i);
    if (!pip_name_equal(quote->text, label))
      continue;
    g_string_erase(text, quote->place.start, quote->place.end - quote->place.start);
    g_string_insert(text, quote->place.start, quoted);
  }
  return g_string_free(text, FALSE);
}

/* The place of a node that ends in a label covers only the stand-in. */
static char *slice(const PipCriterion *self, const PipNode *node) {
  PipPlace place = node->place;
  for (guint i = 0; i < self->labels->len; i++) {
    PipPlace label = g_array_index(self->labels, PipQuote, i).place;
    if (label.start < place.end)
      place.end = MAX(place.end, label.end);
  }
  return g_strstrip(g_strndup(self->text + place.start, place.end - place.start));
}

/* Within arithmetic they read like the labels of knobs. */
static gboolean title_own_name(const GMatchInfo *match, GString *text, gpointer data) {
  g_autofree char *word = g_match_info_fetch(match, 0);
  g_string_append(text, pip_name_equal(word, PIP_SHOWN_RESULT) ? _("Result")
                        : pip_name_equal(word, "outcome")      ? _("Outcome")
                                                               : word);
  return FALSE;
}

static char *describe_value(const PipCriterion *self, const PipNode *node) {
  const PipQuote *quote = pip_criterion_find_quote(self, node);
  if (quote)
    /* Translators: an outcome's label within a sentence. */
    return g_strdup_printf(C_("label", "“%s”"), quote->text);
  if (node->kind == PIP_NODE_KNOB && pip_name_equal(node->name, PIP_SHOWN_RESULT))
    return g_strdup(_("the result"));
  if (node->kind == PIP_NODE_KNOB && pip_name_equal(node->name, "outcome"))
    return g_strdup(_("the outcome"));

  g_autofree char *written = slice(self, node);
  g_autoptr(GRegex) labels_and_words = g_regex_new("[\"“”„][^\"“”„]*.|\\w+", 0, 0, NULL);
  g_autofree char *titled =
      g_regex_replace_eval(labels_and_words, written, -1, 0, 0, title_own_name, NULL, NULL);
  GString *text = g_string_new(g_strdelimit(titled, "_", ' '));
  g_string_replace(text, "-", "−", 0);
  g_string_replace(text, "*", "×", 0);
  return g_string_free(text, FALSE);
}

static char *describe_comparison(const PipCriterion *self, const PipNode *node) {
  g_autofree char *left = describe_value(self, node->children[0]);
  g_autofree char *right = describe_value(self, node->children[1]);
  PipOp op = node->children[1]->joined_by;
  /* Translators: this and the next five are conditions, as in "damage is at least 5". */
  return op == PIP_OP_EQUAL        ? g_strdup_printf(_("%s is %s"), left, right)
         : op == PIP_OP_NOT_EQUAL  ? g_strdup_printf(_("%s is not %s"), left, right)
         : op == PIP_OP_LESS       ? g_strdup_printf(_("%s is below %s"), left, right)
         : op == PIP_OP_LESS_EQUAL ? g_strdup_printf(_("%s is at most %s"), left, right)
         : op == PIP_OP_GREATER    ? g_strdup_printf(_("%s is above %s"), left, right)
                                   : g_strdup_printf(_("%s is at least %s"), left, right);
}

static char *describe(const PipCriterion *self, const PipNode *node, gboolean nested);

static char *describe_list(const PipCriterion *self, const PipNode *node, gboolean nested) {
  char *text = describe(self, node->children[0], TRUE);
  for (gsize i = 1; i < node->n_children; i++) {
    g_autofree char *before = text;
    g_autofree char *next = describe(self, node->children[i], TRUE);
    text = node->children[i]->joined_by == PIP_OP_AND
               ? g_strdup_printf(C_("condition", "%s and %s"), before, next)
               : g_strdup_printf(C_("condition", "%s or %s"), before, next);
  }
  g_autofree char *bare = nested ? text : NULL;
  return nested ? g_strdup_printf("(%s)", bare) : text;
}

static char *describe(const PipCriterion *self, const PipNode *node, gboolean nested) {
  if (pip_node_is_comparison(node))
    return describe_comparison(self, node);
  if (pip_node_is_joined_by(node, PIP_OP_AND, PIP_OP_OR))
    return describe_list(self, node, nested);

  gboolean negated = node->kind == PIP_NODE_NOT;
  const PipNode *inner = negated ? node->children[0] : node;
  if (negated && inner->kind != PIP_NODE_KNOB) {
    g_autofree char *opposite = describe(self, inner, FALSE);
    return g_strdup_printf(C_("condition", "not (%s)"), opposite);
  }
  g_autofree char *value = describe_value(self, inner);
  gboolean is_label = pip_criterion_find_quote(self, inner) != NULL;
  const char *left = is_label ? _("the outcome") : value;
  const char *right = is_label ? value : "0";
  return is_label == negated ? g_strdup_printf(_("%s is not %s"), left, right)
                             : g_strdup_printf(_("%s is %s"), left, right);
}

char *pip_criterion_describe(const PipCriterion *self) {
  return describe(self, self->formula->root, FALSE);
}

static void clause_clear(gpointer data) {
  PipClause *clause = data;
  g_free(clause->name);
  g_free(clause->value);
}

GArray *pip_clauses_new(void) {
  GArray *clauses = g_array_new(FALSE, FALSE, sizeof(PipClause));
  g_array_set_clear_func(clauses, clause_clear);
  return clauses;
}

static gboolean add_clause(const PipCriterion *self, const PipNode *node, GArray *clauses) {
  if (!pip_node_is_comparison(node))
    return FALSE;
  const PipNode *name = node->children[0];
  const PipNode *value = node->children[1];
  const PipNode *digits = value->kind == PIP_NODE_NEGATE ? value->children[0] : value;
  if (name->kind != PIP_NODE_KNOB || pip_criterion_find_quote(self, name) ||
      (value->kind != PIP_NODE_KNOB && digits->kind != PIP_NODE_NUMBER))
    return FALSE;
  PipClause clause = {g_strdup(name->name), value->joined_by, slice(self, value)};
  g_array_append_val(clauses, clause);
  return TRUE;
}

GArray *pip_criterion_list_clauses(const PipCriterion *self) {
  g_autoptr(GArray) clauses = pip_clauses_new();
  const PipNode *root = self->formula->root;
  gboolean several = pip_node_is_joined_by(root, PIP_OP_AND, PIP_OP_AND);
  for (gsize i = 0; i < (several ? root->n_children : 1); i++)
    if (!add_clause(self, several ? root->children[i] : root, clauses))
      return NULL;
  return g_steal_pointer(&clauses);
}

char *pip_clauses_write(const GArray *clauses) {
  GString *text = g_string_new(NULL);
  for (guint i = 0; i < clauses->len; i++) {
    const PipClause *clause = &g_array_index(clauses, PipClause, i);
    g_string_append_printf(text, "%s%s %s %s", i > 0 ? " and " : "", clause->name,
                           pip_comparison_find(clause->op)->spelling, clause->value);
  }
  return g_string_free(text, FALSE);
}

char *pip_label_quote(const char *label) {
  GString *text = g_string_new("\"");
  for (const char *at = label; *at; at = g_utf8_next_char(at))
    for (int i = 0; i <= is_quote(at); i++)
      g_string_append_unichar(text, g_utf8_get_char(at));
  return g_string_free(g_string_append_c(text, '"'), FALSE);
}
