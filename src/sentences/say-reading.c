#include <glib/gi18n.h>

#include "notation/parser.h"
#include "sentences/phrase.h"

typedef struct {
  PipAskKind kind;
  const char *function;
  const char *argument; /* that it starts with, or NULL for a reading without one */
  const char *pattern;
} ReadingForm;

static const ReadingForm forms[] = {
    {PIP_ASK_TOTAL, "sum", NULL, N_("[the total] of {hand} {where}")},
    {PIP_ASK_COUNT, "count", NULL, N_("[how many] in {hand} {where}")},
    {PIP_ASK_HIGHEST, "highest", NULL, N_("[the highest] of {hand} {where}")},
    {PIP_ASK_LOWEST, "lowest", NULL, N_("[the lowest] of {hand} {where}")},
    {PIP_ASK_HIGHEST, "highest", "2", N_("[from the top], number {number} of {hand} {where}")},
    {PIP_ASK_LOWEST, "lowest", "2", N_("[from the bottom], number {number} of {hand} {where}")},
    {PIP_ASK_MATCHES, "matches", NULL, N_("[the most alike] in {hand} {where}")},
    {PIP_ASK_SETS, "sets", "2", N_("[how many sets] of {number} or more alike in {hand} {where}")},
    {PIP_ASK_RUN, "run", NULL, N_("[the longest straight] in {hand} {where}")},
};

#define SYMBOL_PATTERN N_("{symbol} in {hand}")
#define PAIRS_PATTERN                                                                              \
  N_("[how many pairs], highest with highest, where {hand} {comparison} {other}")

static const ReadingForm *find_form(const PipAsk *ask) {
  gboolean has_argument = ask && ask->argument && ask->kind != PIP_ASK_COUNT;
  for (gsize i = 0; i < G_N_ELEMENTS(forms); i++)
    if (forms[i].kind == (ask ? ask->kind : PIP_ASK_TOTAL) &&
        (forms[i].argument != NULL) == has_argument)
      return &forms[i];
  return NULL;
}

static PipPlace find_hand(const PipSpot *spot) {
  return spot->node->ask ? pip_spot_find_hand(spot, spot->node->place.start) : spot->node->place;
}

static const PipKnownName *find_read_hand(const PipSpot *spot) {
  return spot->node && (spot->node->ask || spot->node->kind == PIP_NODE_KNOB)
             ? pip_outline_find_name_at(spot->outline, PIP_NAMES_HAND, find_hand(spot))
             : NULL;
}

/* The condition that another reading of the same hand takes over, or NULL. */
static char *quote_where(const PipSpot *spot) {
  const PipAsk *ask = spot->node ? spot->node->ask : NULL;
  if (ask && ask->where)
    return pip_spot_quote(spot, ask->where, PIP_BINDS_NOT_AT_ALL);
  if (!ask || ask->kind != PIP_ASK_COUNT || !ask->argument || pip_node_mentions_dice(ask->argument))
    return NULL;
  g_autofree char *value = pip_spot_quote(spot, ask->argument, PIP_BINDS_AS_SUM);
  return g_strdup_printf("face %s %s", pip_comparison_get_spelling(ask->comparison), value);
}

/* The number that another reading of the same hand takes over, as the 3 of “sets(pool, 3)”. */
static char *quote_argument(const PipSpot *spot, const ReadingForm *form,
                            const PipKnownName *hand) {
  const ReadingForm *present = hand == find_read_hand(spot) ? find_form(spot->node->ask) : NULL;
  if (form->argument && present && present->argument &&
      (present->kind == PIP_ASK_SETS) == (form->kind == PIP_ASK_SETS))
    return pip_spot_quote(spot, spot->node->ask->argument, PIP_BINDS_NOT_AT_ALL);
  return g_strdup(form->argument);
}

static PipOffer *offer_form(PipOffering *offering, const ReadingForm *form,
                            const PipKnownName *hand, const char *where, gboolean says_where) {
  g_autofree char *shown = pip_name_show(hand->name);
  g_autofree char *argument = quote_argument(offering->spot, form, hand);
  g_autofree char *where_words =
      says_where ? pip_pattern_read(_("where {condition}"), NULL) : g_strdup("");
  g_autofree char *label = pip_pattern_read(_(form->pattern), "hand", shown, "where", where_words,
                                            "number", argument, NULL);
  if (form->kind == PIP_ASK_TOTAL && !where)
    return pip_offer_formula(offering, label, "%s", hand->name);
  return pip_offer_formula(offering, label, "%s(%s%s%s%s%s)", form->function, hand->name,
                           where ? " where " : "", where ? where : "", argument ? ", " : "",
                           argument ? argument : "");
}

static void offer_symbols(PipOffering *offering, const PipKnownName *hand) {
  g_autofree char *shown = pip_name_show(hand->name);
  for (guint i = 0; i < hand->symbols->len; i++) {
    const char *name = ((const PipKnownName *)hand->symbols->pdata[i])->name;
    g_autofree char *symbol = pip_name_show(name);
    g_autofree char *label =
        pip_pattern_read(_(SYMBOL_PATTERN), "symbol", symbol, "hand", shown, NULL);
    pip_offer_formula(offering, label, "%s.%s", hand->name, name);
  }
}

static void offer_of_hand(PipOffering *offering, const PipKnownName *hand, gboolean in_full) {
  const PipSpot *spot = offering->spot;
  gboolean is_read = hand == find_read_hand(spot);
  const ReadingForm *present = is_read ? find_form(spot->node->ask) : NULL;
  g_autofree char *where = is_read ? quote_where(spot) : NULL;
  g_autofree char *usual = pip_default_piece_condition(hand, TRUE);
  /* No offer can take over the test in “count(pool >= d6)”. */
  if (present && present->kind == PIP_ASK_COUNT && spot->node->ask->argument && !where)
    present = NULL;
  g_autofree char *shown = pip_name_show(hand->name);
  /* Translators: heads the ways to read a hand; %s is its name. */
  g_autofree char *section = g_strdup_printf(_("Read “%s”"), shown);
  pip_offering_start_section(offering, section);
  offer_symbols(offering, hand);
  for (const ReadingForm *form = forms; form < forms + G_N_ELEMENTS(forms); form++) {
    gboolean needs_numbers =
        form->kind != PIP_ASK_COUNT && form->kind != PIP_ASK_MATCHES && form->kind != PIP_ASK_SETS;
    if ((needs_numbers && !hand->has_numbers) ||
        (!in_full && form->kind != PIP_ASK_TOTAL && form->kind != PIP_ASK_COUNT &&
         (form->kind != PIP_ASK_HIGHEST || form->argument)))
      continue;
    if (!where && (form->kind == PIP_ASK_COUNT || form == present ||
                   (form->kind == PIP_ASK_TOTAL && hand->symbols->len)))
      offer_form(offering, form, hand, usual, TRUE);
    offer_form(offering, form, hand, where, where != NULL)->is_current = form == present;
  }
}

/* A total or a count goes on in another hand. */
static void offer_sum_with(PipOffering *offering, const PipKnownName *other) {
  const PipSpot *spot = offering->spot;
  const PipAsk *ask = spot->node->ask;
  if (ask && ask->kind != PIP_ASK_TOTAL && ask->kind != PIP_ASK_COUNT &&
      ask->kind != PIP_ASK_SYMBOL)
    return;
  PipPlace whole = spot->node->place, hand = find_hand(spot);
  const char *text = spot->outline->text;
  g_autofree char *shown = pip_name_show(other->name);
  /* Translators: follows a count or total of one hand; %s is another hand. */
  g_autofree char *label = g_strdup_printf(_("plus the same in %s"), shown);
  pip_offer_formula(offering, label, "%.*s + %.*s%s%.*s", whole.end - whole.start,
                    text + whole.start, hand.start - whole.start, text + whole.start, other->name,
                    whole.end - hand.end, text + hand.end);
}

void pip_offer_readings(PipOffering *offering, const PipSpot *spot) {
  g_autoptr(GPtrArray) hands = pip_outline_list_names(spot->outline, PIP_NAMES_HAND, spot->scope);
  const PipKnownName *chief = find_read_hand(spot);
  chief = chief ? chief : pip_default_hand(spot->outline, spot->scope, PIP_HOLDS_ANYTHING, NULL);
  if (!chief)
    return;
  offer_of_hand(offering, chief, TRUE);
  for (guint i = 0; i < hands->len; i++)
    if (hands->pdata[i] != chief)
      offer_of_hand(offering, hands->pdata[i], FALSE);

  const PipKnownName *other =
      pip_default_hand(spot->outline, spot->scope, PIP_HOLDS_ANYTHING, chief);
  if (!other)
    return;
  pip_offering_start_section(offering, _("Two hands"));
  for (guint i = 0; chief == find_read_hand(spot) && i < hands->len; i++)
    if (hands->pdata[i] != chief)
      offer_sum_with(offering, hands->pdata[i]);
  if (!other->has_numbers || !chief->has_numbers)
    return;
  const PipKnownName *first = chief->first_line < other->first_line ? chief : other,
                     *second = first == chief ? other : chief;
  g_autofree char *first_shown = pip_name_show(first->name);
  g_autofree char *second_shown = pip_name_show(second->name);
  g_autofree char *label = pip_pattern_read(_(PAIRS_PATTERN), "hand", first_shown, "comparison",
                                            _("is above"), "other", second_shown, NULL);
  pip_offer_formula(offering, label, "pairs(%s > %s)", first->name, second->name);
}

static GPtrArray *say_hand_at(const PipSpot *spot, PipPlace place) {
  PipSpot hand = pip_spot_enter(spot, NULL, place, PIP_BINDS_NOT_AT_ALL);
  hand.node = spot->node;
  return pip_say_hand(&hand);
}

static GPtrArray *say_pairs(const PipSpot *spot, PipToken *head, PipPlace hand) {
  PipPlace other = pip_spot_find_hand(spot, hand.end);
  PipSpot between =
      pip_spot_enter(spot, NULL, (PipPlace){hand.end, other.start}, PIP_BINDS_NOT_AT_ALL);
  return pip_phrase_fill(_(PAIRS_PATTERN), head, "hand", say_hand_at(spot, hand), "comparison",
                         pip_say_comparison(&between, spot->node->ask->comparison), "other",
                         say_hand_at(spot, other), NULL);
}

static GPtrArray *say_which(const PipSpot *spot, PipPlace hand) {
  const PipAsk *ask = spot->node->ask;
  if (!ask || (!ask->where && ask->kind != PIP_ASK_COUNT))
    return pip_phrase_new();
  PipPlace rest = {hand.end, spot->node->place.end - 1};
  PipSpot where = pip_spot_enter(spot, ask->where, rest, PIP_BINDS_NOT_AT_ALL);
  where.hand = pip_outline_find_name_at(spot->outline, PIP_NAMES_HAND, hand);
  where.removal = (PipPlace){hand.end, where.place.end};
  if (ask->kind == PIP_ASK_COUNT && ask->argument)
    return pip_say_face_test(&where, ask->comparison, ask->argument);
  return pip_say_where(&where);
}

GPtrArray *pip_say_reading(const PipSpot *spot) {
  const PipAsk *ask = spot->node->ask;
  PipPlace hand = find_hand(spot);
  PipToken *head = pip_token_allow_typing(pip_blank_new(spot, spot->role, pip_offer_numbers),
                                          PIP_TYPING_NUMBER, pip_type_formula, NULL);
  if (ask && ask->kind == PIP_ASK_PAIRS)
    return say_pairs(spot, head, hand);
  if (ask && ask->kind == PIP_ASK_SYMBOL)
    return pip_phrase_fill(
        _(SYMBOL_PATTERN), NULL, "symbol",
        pip_phrase_of(head, pip_name_show(spot->outline->steps->slot_names->pdata[ask->symbol])),
        "hand", say_hand_at(spot, hand), NULL);
  const ReadingForm *form = find_form(ask);
  PipSpot argument =
      pip_spot_enter(spot, ask ? ask->argument : NULL,
                     (PipPlace){hand.end, spot->node->place.end - 1}, PIP_BINDS_NOT_AT_ALL);
  argument.role = _("How many");
  return pip_phrase_fill(_(form->pattern), head, "hand", say_hand_at(spot, hand), "where",
                         say_which(spot, hand), "number",
                         form->argument ? pip_say_number(&argument) : pip_phrase_new(), NULL);
}
