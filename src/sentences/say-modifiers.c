/* The modifiers of dice in the notation, such as the kh3 of 4d6kh3. */

#include <glib/gi18n.h>

#include "notation/comparisons.h"
#include "notation/parser.h"
#include "sentences/phrase.h"

/* Translators: as in “the face is from 2 to 5”. */
#define IN_RANGE N_("is from")

typedef enum {
  TAKES_FACES, /* a comparison with a value */
  TAKES_NUMBER,
} Argument;

typedef struct {
  const char *letters;
  Argument argument;
  const char *usual;   /* NULL where it is not offered */
  const char *pattern; /* NULL where it has plural forms */
} ModifierForm;

static const ModifierForm forms[] = {
    [PIP_MODIFIER_REROLL_ONCE] = {"ro", TAKES_FACES, PIP_OPEN_HERE "1",
                                  N_("[rerolled once] {where}")},
    [PIP_MODIFIER_REROLL_UNTIL] = {"rr", TAKES_FACES, PIP_OPEN_HERE "1",
                                   N_("[rerolled again and again] {where}")},
    [PIP_MODIFIER_EXPLODE] = {"!", TAKES_FACES, "", N_("[exploding into more dice] {where}")},
    [PIP_MODIFIER_EXPLODE_ONCE] = {"!o", TAKES_FACES, "", N_("[exploding only once] {where}")},
    [PIP_MODIFIER_COMPOUND] = {"!!", TAKES_FACES, "", N_("[exploding onto the same die] {where}")},
    [PIP_MODIFIER_MIN] = {"min", TAKES_NUMBER, PIP_OPEN_HERE "2", N_("[each at least] {number}")},
    [PIP_MODIFIER_MAX] = {"max", TAKES_NUMBER, PIP_OPEN_HERE "5", N_("[each at most] {number}")},
    [PIP_MODIFIER_KEEP_HIGHEST] = {"kh", TAKES_NUMBER, PIP_FOCUS_HERE "1"},
    [PIP_MODIFIER_KEEP_LOWEST] = {"kl", TAKES_NUMBER, PIP_FOCUS_HERE "1"},
    [PIP_MODIFIER_DROP_HIGHEST] = {"dh", TAKES_NUMBER, PIP_FOCUS_HERE "1"},
    [PIP_MODIFIER_DROP_LOWEST] = {"dl", TAKES_NUMBER, PIP_FOCUS_HERE "1"},
    [PIP_MODIFIER_SUCCESS] = {"cs", TAKES_FACES, ">=" PIP_OPEN_HERE "4",
                              N_("[counting those] {where}")},
    [PIP_MODIFIER_FAILURE] = {"df", TAKES_FACES, NULL, N_("[less those] {where}")},
};

static const char *get_pattern(const ModifierForm *form, gulong count) {
  if (form == &forms[PIP_MODIFIER_KEEP_HIGHEST])
    return ngettext("[keeping the highest] {number}", "[keeping the highest] {number}", count);
  if (form == &forms[PIP_MODIFIER_KEEP_LOWEST])
    return ngettext("[keeping the lowest] {number}", "[keeping the lowest] {number}", count);
  if (form == &forms[PIP_MODIFIER_DROP_HIGHEST])
    return ngettext("[without the highest] {number}", "[without the highest] {number}", count);
  if (form == &forms[PIP_MODIFIER_DROP_LOWEST])
    return ngettext("[without the lowest] {number}", "[without the lowest] {number}", count);
  return _(form->pattern);
}

static int stage_of(const ModifierForm *form) {
  return pip_modifier_get_stage((PipModifierKind)(form - forms));
}

gboolean pip_term_has_words(const PipDiceTerm *self) {
  for (guint i = 0; i < self->modifiers->len; i++)
    if (!forms[pip_term_modifier(self, i)->kind].letters)
      return FALSE;
  return !self->n_members;
}

int pip_node_find_modifiers(const PipNode *self) {
  return self->term->modifiers->len ? pip_term_modifier(self->term, 0)->place.start
                                    : self->place.end;
}

void pip_offer_modifiers(PipOffering *offering, const PipSpot *spot, gboolean may_count) {
  const PipDiceTerm *term = spot->node->term;
  pip_offering_start_section(offering, _("These dice"));
  for (const ModifierForm *form = forms; form < forms + G_N_ELEMENTS(forms); form++) {
    int at = pip_node_find_modifiers(spot->node);
    gboolean is_offered = form->usual && (may_count || form != &forms[PIP_MODIFIER_SUCCESS]);
    for (guint i = 0; i < term->modifiers->len; i++) {
      const PipModifier *present = pip_term_modifier(term, i);
      is_offered &= stage_of(&forms[present->kind]) != stage_of(form);
      at = stage_of(&forms[present->kind]) < stage_of(form) ? present->place.end : at;
    }
    g_autofree char *label =
        is_offered ? pip_pattern_read(get_pattern(form, PIP_SEVERAL), "where", "", NULL) : NULL;
    if (label)
      pip_offer_splice(offering, label, (PipPlace){at, at}, "%s%s", form->letters, form->usual);
  }
}

static const PipModifier *get_modifier(const PipSpot *spot) {
  return pip_term_modifier(spot->node->term, spot->index);
}

static char *quote_value(const PipSpot *spot, const PipNode *node) {
  g_autofree char *value = pip_spot_quote(spot, node, PIP_BINDS_AS_DIGITS);
  return g_ascii_isdigit(*value) || *value == '(' ? g_steal_pointer(&value)
                                                  : g_strdup_printf("(%s)", value);
}

/* “d6!=5” would be refused, as it could be a comparison of the total. */
static const char *spell(PipOp op) {
  return op == PIP_OP_EQUAL ? "" : pip_comparison_find(op)->spelling;
}

static void offer_others(PipOffering *offering, const PipSpot *spot) {
  const PipModifier *modifier = get_modifier(spot);
  const ModifierForm *present = &forms[modifier->kind];
  gboolean is_alone = TRUE;
  for (guint i = 0; i < spot->node->term->modifiers->len; i++)
    is_alone &= (int)i == spot->index ||
                stage_of(&forms[pip_term_modifier(spot->node->term, i)->kind]) != stage_of(present);
  g_autofree char *first = modifier->value ? quote_value(spot, modifier->value) : g_strdup("");
  g_autofree char *last = modifier->last ? quote_value(spot, modifier->last) : NULL;
  g_autofree char *value = g_strjoin("..", first, last, NULL);
  const char *comparison =
      present->argument == TAKES_FACES && modifier->value ? spell(modifier->op) : "";
  for (const ModifierForm *form = forms; is_alone && form < forms + G_N_ELEMENTS(forms); form++) {
    g_autofree char *label =
        form->usual && stage_of(form) == stage_of(present)
            ? pip_pattern_read(get_pattern(form, PIP_SEVERAL), "where", "", NULL)
            : NULL;
    if (label)
      pip_offer_splice(offering, label, modifier->place, "%s%s%s", form->letters, comparison, value)
          ->is_current = form == present;
  }
  if (present->argument == TAKES_FACES && !modifier->value)
    pip_offer_splice(offering, _("On Other Faces Too…"), modifier->place, "%s>=" PIP_OPEN_HERE "5",
                     present->letters);
  /* A df cannot stay without the cs before it. */
  gboolean takes_rest =
      modifier->kind == PIP_MODIFIER_SUCCESS &&
      (!spot->index ||
       pip_term_modifier(spot->node->term, spot->index - 1)->kind != modifier->kind);
  pip_offer_splice(
      offering, _("Leave This Out"),
      (PipPlace){modifier->place.start, takes_rest ? spot->node->place.end : modifier->place.end},
      "%s", "");
}

static void offer_comparisons(PipOffering *offering, const PipSpot *spot) {
  const PipModifier *modifier = get_modifier(spot);
  g_autofree char *value = quote_value(spot, modifier->value);
  for (const PipComparison *row = pip_comparisons; row->label; row++)
    if (row->op != PIP_OP_NOT_EQUAL)
      pip_offer_splice(offering, _(row->label), modifier->place, "%s%s%s",
                       forms[modifier->kind].letters, spell(row->op), value)
          ->is_current = row->op == modifier->op && !modifier->last;
  g_autofree char *last = quote_value(spot, modifier->last ? modifier->last : modifier->value);
  pip_offer_splice(offering, _(IN_RANGE), modifier->place, "%s%s.." PIP_OPEN_HERE "%s",
                   forms[modifier->kind].letters, value, last)
      ->is_current = modifier->last != NULL;
}

static GPtrArray *say_modifier(const PipSpot *spot) {
  const PipModifier *modifier = get_modifier(spot);
  const ModifierForm *form = &forms[modifier->kind];
  PipToken *head = pip_grammar_new(spot, _("What is done"), offer_others);
  PipSpot value = pip_spot_enter(
      spot, modifier->value,
      modifier->value ? modifier->place : (PipPlace){modifier->place.end, modifier->place.end},
      PIP_BINDS_AS_DIGITS);
  value.forbids_dice = TRUE;
  value.index = -1;
  value.role = form->argument == TAKES_FACES ? _("Target") : _("How many");
  if (form->argument == TAKES_NUMBER)
    return pip_phrase_fill(get_pattern(form, pip_node_get_plural(modifier->value)), head, "number",
                           pip_say_number(&value), NULL);
  if (!modifier->value)
    return pip_phrase_fill(_(form->pattern), head, "where", pip_phrase_new(), NULL);
  GPtrArray *comparison = pip_phrase_of(
      pip_grammar_new(spot, _("Comparison"), offer_comparisons),
      g_strdup(_(modifier->last ? IN_RANGE : pip_comparison_find(modifier->op)->label)));
  GPtrArray *target = pip_say_number(&value);
  if (modifier->last) {
    PipSpot last = pip_spot_enter(spot, modifier->last, modifier->place, PIP_BINDS_AS_DIGITS);
    last.forbids_dice = TRUE;
    last.index = -1;
    last.role = _("Highest face");
    /* Translators: the ends of a range of faces. */
    target = pip_phrase_fill(_("{first} to {last}"), NULL, "first", target, "last",
                             pip_say_number(&last), NULL);
  }
  GPtrArray *test = pip_phrase_fill(_("{number} {comparison} {target}"), NULL, "number",
                                    pip_phrase_of(NULL, g_strdup(_("the face"))), "comparison",
                                    comparison, "target", target, NULL);
  return pip_phrase_fill(_(form->pattern), head, "where",
                         pip_phrase_fill(_("where {condition}"), NULL, "condition", test, NULL),
                         NULL);
}

GPtrArray *pip_say_modifiers(const PipSpot *spot, GPtrArray *dice) {
  for (guint i = 0; i < spot->node->term->modifiers->len; i++) {
    PipSpot own = *spot;
    own.index = (int)i;
    /* Translators: dice, and what is done with them, such as “4 d6, keeping the highest 3”. */
    dice = pip_phrase_fill(_("{dice}, {modifier}"), NULL, "dice", dice, "modifier",
                           say_modifier(&own), NULL);
  }
  return spot->is_inner && spot->node->term->modifiers->len ? pip_phrase_bracket(dice) : dice;
}
