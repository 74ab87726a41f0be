#include <glib/gi18n.h>

#include "sentences/phrase.h"
#include "steps/reader.h"

static PipBinding get_binding_of_chain(const PipNode *self) {
  if (self->n_children < 2 || self->is_rounded)
    return PIP_BINDS_AS_NAME;
  PipOp op = self->children[1]->joined_by;
  if (op == PIP_OP_OR || op == PIP_OP_AND)
    return op == PIP_OP_OR ? PIP_BINDS_AS_OR : PIP_BINDS_AS_AND;
  if (op == PIP_OP_ADD || op == PIP_OP_SUBTRACT)
    return PIP_BINDS_AS_SUM;
  if (op == PIP_OP_MULTIPLY || op == PIP_OP_DIVIDE_DOWN)
    return PIP_BINDS_AS_PRODUCT;
  return pip_op_is_comparison(op) ? PIP_BINDS_AS_COMPARISON : PIP_BINDS_AS_NAME;
}

PipBinding pip_node_get_binding(const PipNode *self) {
  const PipNode *last = self->n_children ? self->children[self->n_children - 1] : NULL;
  /* “if” and “let” take in all that follows, also from the end of a longer formula. */
  if (self->kind == PIP_NODE_IF || self->kind == PIP_NODE_LET ||
      (last && last->place.end == self->place.end &&
       pip_node_get_binding(last) == PIP_BINDS_NOT_AT_ALL))
    return PIP_BINDS_NOT_AT_ALL;
  if (self->kind == PIP_NODE_CHAIN)
    return get_binding_of_chain(self);
  if (self->kind == PIP_NODE_NOT)
    return PIP_BINDS_AS_NOT;
  return self->kind == PIP_NODE_NUMBER ? PIP_BINDS_AS_DIGITS : PIP_BINDS_AS_NAME;
}

gboolean pip_node_is_chain_of(const PipNode *self, PipBinding binding) {
  return self && self->kind == PIP_NODE_CHAIN && get_binding_of_chain(self) == binding;
}

gboolean pip_node_get_literal(const PipNode *self, gint64 *value) {
  gboolean is_negative = self->kind == PIP_NODE_NEGATE;
  const PipNode *digits = is_negative ? self->children[0] : self;
  *value = is_negative ? -digits->number : digits->number;
  return digits->kind == PIP_NODE_NUMBER;
}

gulong pip_node_get_plural(const PipNode *self) {
  return !self ? 1 : self->kind == PIP_NODE_NUMBER ? (gulong)self->number : PIP_SEVERAL;
}

PipSpot pip_spot_enter(const PipSpot *self, const PipNode *node, PipPlace bounds,
                       PipBinding binding) {
  PipSpot inner = *self;
  inner.node = node;
  inner.place = node ? pip_outline_widen(self->outline, node->place, bounds) : bounds;
  inner.binding = binding;
  inner.before = inner.after = NULL;
  inner.removal = PIP_NOWHERE;
  inner.is_inner = TRUE;
  return inner;
}

static PipPlace find_operand(const PipSpot *self, gsize index) {
  return pip_outline_widen(self->outline, self->node->children[index]->place, self->node->place);
}

PipSpot pip_spot_enter_operand(const PipSpot *self, gsize index, PipBinding binding) {
  PipSpot inner = pip_spot_enter(self, self->node->children[index], self->node->place, binding);
  inner.removal = index ? (PipPlace){find_operand(self, index - 1).end, inner.place.end}
                        : (PipPlace){inner.place.start, find_operand(self, 1).start};
  return inner;
}

char *pip_spot_quote(const PipSpot *self, const PipNode *node, PipBinding binding) {
  g_autofree char *text = node ? pip_outline_slice(self->outline, node->place) : g_strdup("1");
  return node && pip_node_get_binding(node) < binding ? g_strdup_printf("(%s)", text)
                                                      : g_steal_pointer(&text);
}

static gboolean find_binding(const char *formula, PipBinding *binding, GError **error) {
  g_autofree char *text =
      g_strdelimit(g_strconcat("n = ", formula, NULL), PIP_OPEN_HERE PIP_FOCUS_HERE, ' ');
  g_autoptr(PipSteps) steps = pip_steps_new_empty(text, NULL);
  g_auto(PipReader) reader = {0};
  pip_reader_init(&reader, steps, error);
  PipStepLine line = pip_reader_cut_line(&reader, 0, steps->length);
  g_autoptr(PipStep) step = pip_read_line(&reader, &line);
  if (!step)
    return FALSE;
  gboolean is_bracketed = step->formula->place.end < step->place.end;
  *binding = is_bracketed ? PIP_BINDS_AS_DIGITS : pip_node_get_binding(step->formula);
  return line.comment.start < 0 ||
         pip_error_set(error, PIP_ERROR_SYNTAX, PIP_NOWHERE, _("“#” cannot stand in a formula"));
}

void pip_spot_put(const PipSpot *self, PipRevision *revision, const char *formula) {
  PipBinding binding = PIP_BINDS_NOT_AT_ALL;
  gboolean is_bracketed = self->binding != PIP_BINDS_NOT_AT_ALL &&
                          find_binding(formula, &binding, NULL) && binding < self->binding;
  const char *text = self->outline->text;
  /* Brackets that go may have been all that kept two words apart. */
  gboolean parts_words =
      !is_bracketed && self->place.end > self->place.start && text[self->place.start] == '(';
  gboolean space_before = parts_words && self->place.start > 0 &&
                          g_ascii_isalpha(text[self->place.start - 1]) &&
                          self->binding != PIP_BINDS_AS_DIGITS;
  gboolean space_after =
      parts_words && g_ascii_isalpha(text[self->place.end]) && self->binding != PIP_BINDS_AS_DIGITS;
  pip_revision_splice(revision, self->place, "%s%s%s%s%s", self->before ? self->before : "",
                      is_bracketed   ? "("
                      : space_before ? " "
                                     : "",
                      formula,
                      is_bracketed  ? ")"
                      : space_after ? " "
                                    : "",
                      self->after ? self->after : "");
}

char *pip_spot_rejoin(const PipSpot *self, gsize index, const char *operator_text) {
  g_autofree char *left = pip_outline_slice(
      self->outline, (PipPlace){self->node->place.start, find_operand(self, index - 1).end});
  g_autofree char *right = pip_outline_slice(
      self->outline, (PipPlace){find_operand(self, index).start, self->node->place.end});
  return g_strdup_printf("%s %s %s", left, operator_text, right);
}

/* Sentences show names with spaces and inputs by their labels, so people type them that way. */
static const char *find_shown_name(const PipSpot *spot, const char *text) {
  for (guint i = 0; i < spot->outline->names->len; i++) {
    const PipKnownName *known = spot->outline->names->pdata[i];
    g_autofree char *shown = pip_outline_show_name(spot->outline, known->name);
    if (pip_name_equal(shown, text) && !g_ascii_isdigit(*text))
      return known->name;
  }
  return NULL;
}

gboolean pip_type_formula(const PipSpot *spot, const char *text, PipRevision *revision,
                          GError **error) {
  PipBinding binding = PIP_BINDS_NOT_AT_ALL;
  const char *name = pip_outline_has_name(spot->outline, text) ? NULL : find_shown_name(spot, text);
  if (!name && !find_binding(text, &binding, error))
    return FALSE;
  pip_spot_put(spot, revision, name ? name : text);
  return TRUE;
}

gboolean pip_type_verbatim(const PipSpot *spot, const char *text, PipRevision *revision,
                           GError **error) {
  pip_revision_splice(revision, spot->place, "%s", text);
  return TRUE;
}

GPtrArray *pip_say_code(const PipSpot *spot, PipOfferFunc offer) {
  char *text = pip_outline_slice(spot->outline, spot->place);
  PipToken *token = pip_token_new(PIP_TOKEN_CODE, spot, _("Formula"), offer);
  return pip_phrase_of(
      pip_token_allow_typing(token, PIP_TYPING_FORMULA, pip_type_formula, g_strdup(text)), text);
}

GPtrArray *pip_say_more(const PipSpot *spot, const char *words, const char *role,
                        PipOfferFunc offer) {
  PipToken *token = pip_token_new(PIP_TOKEN_MORE, spot, role, offer);
  if (spot->node)
    pip_token_allow_typing(token, PIP_TYPING_FALLBACK, pip_type_formula,
                           pip_outline_slice(spot->outline, spot->place));
  return pip_phrase_of(token, g_strdup(words));
}

PipPlace pip_spot_find_hand(const PipSpot *self, int offset) {
  for (guint i = 0; i < self->outline->mentions->len; i++) {
    const PipMention *mention = &g_array_index(self->outline->mentions, PipMention, i);
    if (mention->use == PIP_USE_NEEDS_HAND && mention->place.start >= offset)
      return mention->place;
  }
  return PIP_NOWHERE;
}
