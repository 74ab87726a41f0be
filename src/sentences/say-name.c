#include <glib/gi18n.h>

#include "sentences/phrase.h"

static GPtrArray *say_name(PipToken *token) {
  const PipSpot *spot = &token->source->spot;
  g_autofree char *name = pip_outline_slice(spot->outline, spot->place);
  return pip_phrase_of(token, pip_outline_show_name(spot->outline, name));
}

/* The node of a given name is where its formula has it again, as in “hits = hits + 1”. */
static void use_name(const PipSpot *spot, const char *name, PipRevision *revision) {
  pip_revision_splice(revision, spot->place, "%s", name);
  if (spot->node && pip_outline_line_is(spot->line, PIP_STEP_SET) &&
      spot->place.end <= spot->line->step->formula->place.start)
    pip_revision_splice(revision, spot->node->place, "%s", name);
}

static gboolean suits(const PipSpot *spot, const PipKnownName *hand) {
  PipStepKind kind = spot->line->step->kind;
  if (hand->sort != PIP_NAMES_HAND || spot->node)
    return TRUE;
  if (kind == PIP_STEP_REROLL || kind == PIP_STEP_TURN || kind == PIP_STEP_EXPLODE)
    return hand->has_dice;
  return kind != PIP_STEP_RETURN || hand->has_cards;
}

static void offer_names(PipOffering *offering, PipNameSort sort) {
  const PipSpot *spot = offering->spot;
  g_autoptr(GPtrArray) names = pip_outline_list_names(spot->outline, sort, spot->scope);
  const PipKnownName *present = pip_outline_find_name_at(spot->outline, sort, spot->place);
  for (guint i = 0; i < names->len; i++) {
    const PipKnownName *known = names->pdata[i];
    if (!suits(spot, known))
      continue;
    g_autofree char *label = pip_outline_show_name(spot->outline, known->name);
    PipOffer *offer = pip_offer(offering, label);
    offer->is_current = known == present;
    use_name(spot, known->name, offer->revision);
  }
}

static void offer_hands(PipOffering *offering, const PipSpot *spot) {
  offer_names(offering, PIP_NAMES_HAND);
}

GPtrArray *pip_say_hand(const PipSpot *spot) {
  return say_name(pip_blank_new(spot, _("Hand"), offer_hands));
}

static void offer_decks(PipOffering *offering, const PipSpot *spot) {
  offer_names(offering, PIP_NAMES_DECK);
  PipOffer *offer = pip_offer(offering, _("New Deck…"));
  g_autofree char *name = pip_revision_add_kind(offer->revision, TRUE, TRUE);
  use_name(spot, name, offer->revision);
}

GPtrArray *pip_say_deck(const PipSpot *spot) {
  return say_name(pip_blank_new(spot, _("Deck"), offer_decks));
}

static gboolean is_variable(PipNameSort sort) {
  return sort == PIP_NAMES_NUMBER || sort == PIP_NAMES_HAND;
}

/* A number may be called like a symbol or a die, but not like a hand. */
static const PipKnownName *find_rival(const PipOutline *outline, PipNameSort sort,
                                      const char *words, const char *name) {
  for (guint i = 0; i < outline->names->len; i++) {
    const PipKnownName *known = outline->names->pdata[i];
    g_autofree char *shown = pip_outline_show_name(outline, known->name);
    if (is_variable(known->sort) == is_variable(sort) &&
        (pip_name_equal(known->name, name) || pip_name_equal(shown, words)))
      return known;
  }
  return NULL;
}

/* Whether other steps may give the name too. */
static gboolean may_share(const PipSpot *spot) {
  const PipStep *step = spot->line->step;
  return is_variable(spot->index) && (step->kind != PIP_STEP_RESULT || step->is_bare) &&
         pip_outline_line_get_role(spot->line) != PIP_FORM_OPENS;
}

static gboolean renames(const PipSpot *spot, const PipKnownName *present) {
  return present && present->line && !pip_known_name_is_input(present) &&
         (present->line == spot->line || spot->line->step->kind == PIP_STEP_RESULT);
}

/* A “let” would take the place of the renamed name in its formula. */
static gboolean is_bound_by_let(const PipOutline *outline, const char *name) {
  const GPtrArray *nodes = outline->steps->store->nodes;
  for (guint i = 0; i < nodes->len; i++) {
    const PipNode *node = nodes->pdata[i];
    if (node->kind == PIP_NODE_LET && pip_name_equal(node->name, name))
      return TRUE;
  }
  return FALSE;
}

/* A bare result is read after the last step, but one with a formula where it stands. So a revision
 * that gives it a formula must also take it below the steps that follow. */
static void keep_reading_last(const PipOutlineLine *line, PipRevision *revision) {
  int home = pip_outline_find_home(revision->outline, PIP_STEP_SET);
  if (home > line->index)
    pip_revision_carry_line(revision, line->index, home);
}

static gboolean type_name(const PipSpot *spot, const char *text, PipRevision *revision,
                          GError **error) {
  PipNameSort sort = spot->index;
  const PipKnownName *present = pip_outline_find_name_at(spot->outline, sort, spot->place);
  g_autofree char *written = pip_outline_slice(spot->outline, spot->place);
  g_autofree char *name = pip_name_from_words(text, error);
  if (!name || g_str_equal(name, written))
    return name != NULL;
  const PipKnownName *rival = find_rival(spot->outline, sort, text, name);
  if (rival && rival != present && rival->sort == sort && may_share(spot)) {
    use_name(spot, rival->name, revision);
    return TRUE;
  }
  if (rival && rival == present && !pip_name_equal(name, present->name))
    return TRUE;
  if ((rival && rival != present) || is_bound_by_let(spot->outline, name) ||
      pip_names_contain((const char *[]){"face", "sides", "copies", NULL}, name))
    return pip_error_set(error, PIP_ERROR_INVALID, PIP_NOWHERE,
                         _("“%s” already means something else in these steps"), text);

  if (renames(spot, present)) {
    pip_revision_rename(revision, sort, present->name, name);
  } else if (spot->line->step->is_bare) {
    pip_revision_splice(revision, spot->place, "%s = %s", name, written);
    keep_reading_last(spot->line, revision);
  } else {
    use_name(spot, name, revision);
  }
  return TRUE;
}

static void offer_additions(PipOffering *offering, PipPlace placing) {
  guint first = offering->offers->len;
  pip_offering_start_section(offering, _("Or add to"));
  offer_names(offering, PIP_NAMES_HAND);
  for (guint i = first; i < offering->offers->len; i++) {
    PipOffer *offer = offering->offers->pdata[i];
    offer->is_current = FALSE;
    pip_revision_splice(offer->revision, placing, "into");
  }
}

static void offer_given_names(PipOffering *offering, const PipSpot *spot) {
  pip_offer_removal(offering, _("Do Not Count"));
  if (!may_share(spot))
    return;
  PipPlace placing = pip_outline_line_find_blank(spot->line, PIP_BLANK_PLACING);
  gboolean replaces = placing.start >= 0 && !spot->line->step->adds;
  if (replaces)
    offer_additions(offering, placing);
  pip_offering_start_section(offering, replaces ? _("Or replace") : _("Or use"));
  offer_names(offering, spot->index);
}

static GPtrArray *say_typed_name(const PipSpot *spot, PipNameSort sort, PipOfferFunc offer) {
  static const char *const roles[] = {[PIP_NAMES_NUMBER] = N_("Name of the number"),
                                      [PIP_NAMES_HAND] = N_("Name of the hand"),
                                      [PIP_NAMES_DIE] = N_("Name of the die"),
                                      [PIP_NAMES_DECK] = N_("Name of the deck")};
  PipSpot own = *spot;
  own.index = (int)sort;
  GPtrArray *phrase = say_name(pip_blank_new(&own, _(roles[sort]), offer));
  PipToken *token = phrase->pdata[0];
  pip_token_allow_typing(token, PIP_TYPING_WORDS, type_name, g_strdup(token->text));
  token->hint = renames(spot, pip_outline_find_name_at(spot->outline, sort, spot->place))
                    ? _("A new name is used in all the steps.")
                    : _("A new name is for this step alone.");
  return phrase;
}

GPtrArray *pip_say_given_name(const PipSpot *spot, PipNameSort sort) {
  return say_typed_name(spot, sort, offer_given_names);
}

static void offer_reported(PipOffering *offering, const PipSpot *spot) {
  g_autofree char *name = pip_outline_make_name(spot->outline, C_("name", "total"));
  g_autofree char *before = g_strdup_printf("%s = ", name);
  PipSpot formula = *spot;
  pip_offering_start_section(offering, _("Numbers"));
  offer_names(offering, PIP_NAMES_NUMBER);
  formula.node = spot->line->step->formula;
  formula.before = before;
  offering->spot = &formula;
  guint first = offering->offers->len;
  pip_offer_readings(offering, &formula);
  pip_offer_calculations(offering, &formula);
  for (guint i = first; i < offering->offers->len; i++) {
    PipOffer *offer = offering->offers->pdata[i];
    offer->is_current = FALSE;
    keep_reading_last(spot->line, offer->revision);
  }
  offering->spot = spot;
}

GPtrArray *pip_say_reported_name(const PipSpot *spot) {
  gboolean is_hand = pip_outline_find_name_at(spot->outline, PIP_NAMES_HAND, spot->place) != NULL;
  return say_typed_name(spot, is_hand ? PIP_NAMES_HAND : PIP_NAMES_NUMBER, offer_reported);
}
