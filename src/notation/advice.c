#include <glib/gi18n.h>

#include "notation/parser.h"

/* A group is spelled out for the user only up to this many dice. */
#define MAX_OFFERED_MEMBERS 30
/* More notes than this would only repeat themselves. */
#define MAX_NOTES 20

/* A modifier from other tools, with up to two of ours that it may mean. */
typedef struct {
  const char *letters;
  const char *ours[2];
} Foreign;

static const Foreign foreigners[] = {
    {"r", {"ro", "rr"}}, {"x", {" * ", "!"}}, {"f", {"df"}},   {"cf", {"cs", "df"}},
    {"d", {"dl", "dh"}}, {"mi", {"min"}},     {"ma", {"max"}}, {"e", {"!"}},
};

gboolean pip_fail_expected(PipParser *self, const char *message) {
  pip_scanner_skip_space(&self->scanner);
  if (pip_scanner_peek(&self->scanner) == '[')
    message = _("This label is never closed: “]” is missing");
  return pip_error_set(self->error, PIP_ERROR_SYNTAX, pip_scanner_next_place(&self->scanner), "%s",
                       message);
}

static gboolean fail_with_fix(PipParser *self, PipPlace place, const char *message,
                              const char *spelling) {
  pip_error_set(self->error, PIP_ERROR_SYNTAX, place, "%s", message);
  pip_error_add_fix(self->error, place, spelling);
  return FALSE;
}

/* The innermost operand of some kind that ends where the scanner is. */
static const PipNode *node_ending_here(const PipParser *self, PipNodeKind kind) {
  for (guint i = self->formula->nodes->len; i-- > self->first_node;) {
    const PipNode *node = self->formula->nodes->pdata[i];
    if (node->kind == kind && node->place.end == self->scanner.at)
      return node;
  }
  return NULL;
}

static gboolean at_modifier(const PipScanner *scanner) {
  PipScanner ahead = *scanner;
  PipModifierKind kind = PIP_MODIFIER_MIN;
  return pip_scanner_take_modifier(&ahead, &kind) && !pip_scanner_at_name(&ahead);
}

gboolean pip_fail_unexpected(PipParser *self) {
  PipScanner ahead = self->scanner;
  pip_scanner_skip_space(&ahead);
  PipPlace next = pip_scanner_next_place(&ahead);
  g_autofree char *written = pip_scanner_slice(&ahead, next);
  const PipNode *term = node_ending_here(self, PIP_NODE_TERM);
  const PipNode *count = term ? NULL : node_ending_here(self, PIP_NODE_NUMBER);
  const PipNode *name = node_ending_here(self, PIP_NODE_KNOB);
  const PipNode *joined = term && at_modifier(&ahead)  ? term
                          : pip_scanner_at_die(&ahead) ? count
                                                       : NULL;
  if (joined) {
    g_autofree char *head = pip_scanner_slice(&ahead, joined->place);
    g_autofree char *whole = g_strconcat(head, written, NULL);
    return fail_with_fix(self, (PipPlace){joined->place.start, next.end},
                         _("Dice and their modifiers are written without spaces"), whole);
  }
  if (name && pip_scanner_at_die(&ahead)) {
    g_autofree char *whole = g_strdup_printf("(%s)%s", name->name, written);
    return fail_with_fix(self, (PipPlace){name->place.start, next.end},
                         _("A name for the number of dice goes in brackets, as in (n)d6"), whole);
  }
  gunichar c = pip_scanner_peek(&ahead);
  if (c == ')' || c == '}' || c == ']')
    return pip_fail_expected(self, _("This closing bracket has no opening one to match"));
  g_autofree char *message = g_strdup_printf(
      _("“%s” cannot stand here. Is an operator such as + or * missing before it?"), written);
  return pip_fail_expected(self, message);
}

static char *explain_foreign(const Foreign *foreign, const char *first, const char *second) {
  switch (foreign->letters[0]) {
  case 'r':
    return g_strdup_printf(_("“r” means different things in different tools. Write %s to reroll "
                             "once, or %s to reroll until the die no longer matches"),
                           first, second);
  case 'x':
    return g_strdup_printf(_("“x” could mean two things. Write %s to multiply, or %s to explode"),
                           first, second);
  case 'f':
    return g_strdup_printf(_("To take away a success for each such die, write %s"), first);
  case 'c':
    return g_strdup_printf(_("There is no “cf”. Write %s to count such dice, or %s after a “cs” to "
                             "take them away"),
                           first, second);
  default:
    return g_strdup_printf(_("Say which dice to drop: %s for the lowest, or %s for the highest"),
                           first, second);
  }
}

/* A whole number with its sign, or a formula in brackets. Empty where neither comes next. */
static char *take_value(PipScanner *scanner) {
  PipScanner ahead = *scanner;
  if (pip_scanner_peek(&ahead) == '(') {
    int depth = 0;
    do {
      depth += (pip_scanner_peek(&ahead) == '(') - (pip_scanner_peek(&ahead) == ')');
      pip_scanner_advance(&ahead);
    } while (depth > 0 && pip_scanner_peek(&ahead));
  } else {
    pip_scanner_take(&ahead, "-");
    if (!pip_scanner_at_digit(&ahead))
      return g_strdup("");
    while (pip_scanner_at_digit(&ahead))
      pip_scanner_advance(&ahead);
  }
  PipPlace place = {scanner->at, ahead.at};
  *scanner = ahead;
  return pip_scanner_slice(scanner, place);
}

/* After “!”, an equals sign would read as “not equal”, and a minus as a subtraction. */
static char *spell_explosion(const char *comparison, const char *value) {
  if (*comparison && *comparison != '=')
    return g_strconcat("!", comparison, value, NULL);
  gboolean has_sign = *value && *value != '(' && !g_ascii_isdigit(*value);
  return g_strdup_printf(has_sign ? "!(%s)" : "!%s", value);
}

static gboolean fail_respelled(PipParser *self, PipPlace place, const char *spelling) {
  g_autofree char *message = g_strdup_printf(_("Here this is written %s"), spelling);
  return fail_with_fix(self, place, message, spelling);
}

static gboolean fail_foreign(PipParser *self, const Foreign *foreign, PipPlace letters) {
  PipScanner rest = {self->scanner.text, letters.end};
  PipOp op = PIP_OP_EQUAL;
  pip_scanner_take_comparison(&rest, &op);
  g_autofree char *comparison = pip_scanner_slice(&rest, (PipPlace){letters.end, rest.at});
  gboolean is_x = foreign->letters[0] == 'x';
  gboolean explodes = foreign->letters[0] == 'e' || (is_x && *comparison);
  gboolean subtracts = (is_x || explodes) && !*comparison && pip_scanner_peek(&rest) == '-';
  g_autofree char *value = subtracts ? g_strdup("") : take_value(&rest);
  PipPlace place = {letters.start, rest.at};

  g_autofree char *first = explodes ? spell_explosion(comparison, value)
                                    : g_strconcat(foreign->ours[0], comparison, value, NULL);
  if (explodes || foreign->letters[0] == 'm')
    return fail_respelled(self, place, first);

  g_autofree char *second = g_strconcat(foreign->ours[1], comparison, is_x ? "" : value, NULL);
  g_autofree char *shown = g_strstrip(g_strdup(first));
  g_autofree char *message = explain_foreign(foreign, shown, second);
  pip_error_set(self->error, PIP_ERROR_SYNTAX, place, "%s", message);
  if (!is_x || *value)
    pip_error_add_fix(self->error, place, first);
  if (second)
    pip_error_add_fix(self->error, place, second);
  return FALSE;
}

gboolean pip_fail_foreign_modifier(PipParser *self, const PipNode *term) {
  PipScanner ahead = self->scanner;
  while (pip_scanner_at_name(&ahead))
    pip_scanner_advance(&ahead);
  PipPlace letters = {self->scanner.at, ahead.at};
  g_autofree char *written = pip_scanner_slice(&ahead, letters);
  for (gsize i = 0; i < G_N_ELEMENTS(foreigners); i++)
    if (g_ascii_strcasecmp(written, foreigners[i].letters) == 0)
      return fail_foreign(self, &foreigners[i], letters);
  if (g_ascii_strcasecmp(written, "p") == 0)
    return pip_error_set(self->error, PIP_ERROR_SYNTAX, letters,
                         _("There is no modifier for penetrating dice"));
  return pip_error_set(self->error, PIP_ERROR_SYNTAX, letters,
                       _("There is no modifier “%s”. The modifiers are: %s"), written,
                       "ro, rr, !, !o, !!, min, max, kh, kl, dh, dl, cs, df");
}

static gboolean can_explode_next(const PipDiceTerm *term) {
  for (guint i = 0; i < term->modifiers->len; i++)
    if (pip_term_modifier(term, i)->kind > PIP_MODIFIER_REROLL_UNTIL)
      return FALSE;
  return TRUE;
}

gboolean pip_fail_exclamation_equals(PipParser *self, const PipNode *term) {
  PipScanner rest = self->scanner;
  pip_scanner_take(&rest, "!=");
  pip_scanner_take(&rest, "=");
  pip_scanner_skip_space(&rest);
  g_autofree char *value = take_value(&rest);
  g_autofree char *dice = pip_scanner_slice(&rest, term->place);
  g_autofree char *comparing = g_strconcat(dice, " != ", value, NULL);
  if (!*value || !can_explode_next(term->term))
    return fail_respelled(self, (PipPlace){term->place.start, rest.at}, comparing);

  g_autofree char *explosion = spell_explosion("", value);
  g_autofree char *exploding = g_strconcat(dice, explosion, NULL);
  pip_error_set(self->error, PIP_ERROR_SYNTAX, (PipPlace){self->scanner.at, rest.at},
                _("This could mean two things. Write %s to explode on that face, or %s for "
                  "“not equal”"),
                exploding, comparing);
  pip_error_add_fix(self->error, (PipPlace){term->place.start, rest.at}, exploding);
  pip_error_add_fix(self->error, (PipPlace){term->place.start, rest.at}, comparing);
  return FALSE;
}

/* Lists the dice of a sum of plain terms, and counts them. 0 for anything else. */
static gint64 list_dice(const PipNode *node, GString *list) {
  if (node->kind == PIP_NODE_CHAIN) {
    gint64 total = 0;
    for (gsize i = 0; i < node->n_children; i++) {
      gint64 count = list_dice(node->children[i], list);
      if (!count || (i && node->children[i]->joined_by != PIP_OP_ADD))
        return 0;
      total += count;
    }
    return total;
  }
  const PipDiceTerm *term = node->term;
  if (!term || term->modifiers->len || !term->sides || term->sides->kind != PIP_NODE_NUMBER ||
      (term->count && term->count->kind != PIP_NODE_NUMBER))
    return 0;
  gint64 count = term->count ? term->count->number : 1;
  for (gint64 i = 0; i < count && count <= MAX_OFFERED_MEMBERS; i++)
    g_string_append_printf(list, "%sd%" G_GINT64_FORMAT, list->len ? "," : "", term->sides->number);
  return count <= MAX_OFFERED_MEMBERS ? count : 0;
}

gboolean pip_fail_lone_member(PipParser *self, const PipNode *group) {
  g_autoptr(GString) list = g_string_new(NULL);
  gint64 count = list_dice(group->children[0], list);
  gboolean can_offer = count > 1 && count <= MAX_OFFERED_MEMBERS;
  int modifiers_start = group->term->modifiers->len ? pip_term_modifier(group->term, 0)->place.start
                                                    : group->place.end;
  g_autofree char *modifiers =
      pip_scanner_slice(&self->scanner, (PipPlace){modifiers_start, group->place.end});
  g_autofree char *offer = g_strdup_printf("{%s}%s", can_offer ? list->str : "d6,d8", modifiers);
  pip_error_set(self->error, PIP_ERROR_SYNTAX, group->place,
                _("This group has one member, whose total counts as one die. Separate the dice "
                  "with commas, as in %s"),
                offer);
  if (can_offer)
    pip_error_add_fix(self->error, group->place, offer);
  return FALSE;
}

static void add_note(PipParser *self, PipPlace place, PipPlace replaced, const char *spelling,
                     const char *message) {
  if (self->formula->notes->len >= MAX_NOTES)
    return;
  PipRemark *note = pip_remark_new(place, "%s", message);
  pip_remark_add_fix(note, replaced, spelling);
  g_ptr_array_add(self->formula->notes, note);
}

/* The text from start to end, with the comparison in it spelled another way. */
static char *respell(const PipParser *self, int start, int end, PipPlace comparison,
                     const char *spelling) {
  const char *text = self->scanner.text;
  return g_strdup_printf("%.*s%s%.*s", comparison.start - start, text + start, spelling,
                         end - comparison.end, text + comparison.end);
}

void pip_note_modifier(PipParser *self, const PipNode *term, const PipModifier *modifier,
                       PipPlace comparison) {
  PipOp op = modifier->op;
  gboolean may_count = modifier->limit && (op == PIP_OP_GREATER || op == PIP_OP_GREATER_EQUAL);
  if ((!may_count && op != PIP_OP_LESS && op != PIP_OP_GREATER) ||
      self->formula->notes->len >= MAX_NOTES)
    return;
  PipPlace replaced = {term->place.start, modifier->place.end};
  const char *spelling = may_count ? "cs>=" : op == PIP_OP_LESS ? "<=" : ">=";
  g_autofree char *offer = respell(self, replaced.start, replaced.end, comparison, spelling);
  g_autofree char *message =
      may_count ? g_strdup_printf(_("This limits how many dice are rerolled. To reroll that face "
                                    "and count successes, as Roll20 would, write %s"),
                                  offer)
                : g_strdup_printf(_("This leaves out the number itself. To include it, as Roll20 "
                                    "would, write %s"),
                                  offer);
  add_note(self, modifier->place, replaced, offer, message);
}

static gboolean sums_several_dice(const PipDiceTerm *term) {
  if (!term->count || pip_term_is_count(term))
    return FALSE;
  gint64 kept = term->count->kind == PIP_NODE_NUMBER ? term->count->number : PIP_MAX_DICE;
  for (guint i = 0; i < term->modifiers->len && kept > 1; i++) {
    const PipModifier *modifier = pip_term_modifier(term, i);
    if (modifier->kind < PIP_MODIFIER_KEEP_HIGHEST ||
        (modifier->value && modifier->value->kind != PIP_NODE_NUMBER))
      continue;
    gint64 count = modifier->value ? modifier->value->number : 1;
    kept = modifier->kind <= PIP_MODIFIER_KEEP_LOWEST ? MIN(kept, count) : kept - count;
  }
  return kept > 1;
}

static gboolean has_face(const PipDiceTerm *term, gint64 face) {
  if (term->sides)
    return term->sides->kind == PIP_NODE_NUMBER && face >= 1 && face <= term->sides->number;
  for (guint i = 0; i < term->faces->len; i++) {
    PipFaceRange range = g_array_index(term->faces, PipFaceRange, i);
    if (face >= range.first && face <= range.last)
      return TRUE;
  }
  return FALSE;
}

void pip_note_comparison(PipParser *self, const PipNode *chain, PipPlace comparison) {
  const PipNode *dice = chain->children[0], *value = chain->children[1];
  while (dice->kind == PIP_NODE_CHAIN)
    dice = dice->children[dice->n_children - 1];
  if ((value->joined_by != PIP_OP_GREATER && value->joined_by != PIP_OP_GREATER_EQUAL) ||
      dice->kind != PIP_NODE_TERM || dice->place.end != comparison.start ||
      value->kind != PIP_NODE_NUMBER || !sums_several_dice(dice->term) ||
      !has_face(dice->term, value->number))
    return;
  g_autofree char *written = pip_scanner_slice(&self->scanner, dice->place);
  g_autofree char *offer = g_strdup_printf("%scs>=%" G_GINT64_FORMAT, written, value->number);
  g_autofree char *message = g_strdup_printf(
      _("This compares the total of the dice. To count the dice that reach the number, write %s"),
      offer);
  add_note(self, comparison, (PipPlace){dice->place.start, chain->place.end}, offer, message);
}
