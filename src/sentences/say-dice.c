#include <glib/gi18n.h>

#include "notation/parser.h"
#include "sentences/phrase.h"

static gboolean is_part(const PipSpot *spot) {
  const GArray *parts = spot->line->step->parts;
  return parts && (guint)spot->index < parts->len &&
         g_array_index(parts, PipRollPart, spot->index).term == spot->node;
}

/* Empty for one die. */
static char *quote_count(const PipSpot *spot) {
  const PipNode *count = NULL;
  if (spot->node && spot->node->term)
    count = spot->node->term->count;
  else if (is_part(spot))
    count = g_array_index(spot->line->step->parts, PipRollPart, spot->index).count;
  return count ? pip_spot_quote(spot, count, PIP_BINDS_AS_DIGITS) : g_strdup("");
}

static char *write_with_die(const PipSpot *spot, const char *die) {
  const PipNode *node = spot->node;
  g_autofree char *count = quote_count(spot);
  g_autofree char *modifiers = pip_outline_slice(
      spot->outline, node && node->term ? (PipPlace){pip_node_find_modifiers(node), node->place.end}
                                        : PIP_NOWHERE);
  return g_strconcat(count, "d", die, modifiers, NULL);
}

void pip_offer_plain_dice(PipOffering *offering) {
  static const char *const dice[] = {"d2",  "d3",  "d4",  "d6",   "d8",
                                     "d10", "d12", "d20", "d100", "dF"};
  for (gsize i = 0; i < G_N_ELEMENTS(dice); i++) {
    g_autofree char *text = write_with_die(offering->spot, dice[i] + 1);
    pip_offer_formula(offering, dice[i], "%s", text)->hint =
        dice[i][1] == 'F' ? _("A Fate die: −1, 0 or 1") : NULL;
  }
}

/* The number of dice has a blank of its own, so it stays unless another is typed. */
static char *add_count(const PipSpot *spot, const char *text) {
  g_autofree char *count = quote_count(spot);
  if (pip_scanner_at_die(&(PipScanner){text}))
    return g_strconcat(count, text, NULL);
  g_autofree char *name =
      g_ascii_isdigit(*text) || *text == '(' ? NULL : pip_name_from_words(text, NULL);
  if (name && is_part(spot) && pip_outline_find_name(spot->outline, PIP_NAMES_DIE, name))
    return g_strconcat(count, *count ? " " : "", name, NULL);
  return g_strdup(text);
}

/* A size alone changes only that. */
static gboolean type_dice(const PipSpot *spot, const char *text, PipRevision *revision,
                          GError **error) {
  const char *sides = text + (*text == 'd' || *text == 'D');
  gboolean is_size =
      *sides && !sides[strspn(sides, "0123456789")] && (sides > text || is_part(spot));
  g_autofree char *dice = is_size ? write_with_die(spot, sides) : add_count(spot, text);
  return (is_part(spot) ? pip_type_verbatim : pip_type_formula)(spot, dice, revision, error);
}

static void offer_sides_as_input(PipOffering *offering, const PipSpot *spot) {
  const PipDiceTerm *term = spot->node ? spot->node->term : NULL;
  if (!term || !term->sides || term->sides->kind != PIP_NODE_NUMBER ||
      spot->outline->around.is_shared)
    return;
  PipOffer *offer = pip_offer(offering, _("Make the Sides an Input"));
  g_autofree char *digits = g_strdup_printf("%" G_GINT64_FORMAT, term->sides->number);
  g_autofree char *name = pip_revision_add_input(offer->revision, _("Die size"), digits, FALSE);
  pip_revision_splice(offer->revision,
                      pip_outline_widen(spot->outline, term->sides->place, spot->node->place),
                      "(" PIP_FOCUS_HERE "%s)", name);
}

static void offer_for_term(PipOffering *offering, const PipSpot *spot) {
  pip_offer_plain_dice(offering);
  offer_sides_as_input(offering, spot);
  pip_offer_removal(offering, _("Remove"));
  pip_offer_calculations(offering, spot);
  pip_offer_modifiers(offering, spot, TRUE);
  pip_offer_known_numbers(offering, spot);
}

static void offer_kinds_of_dice(PipOffering *offering, const PipSpot *spot) {
  g_autofree char *count = quote_count(spot);
  g_autoptr(GPtrArray) kinds = pip_outline_list_names(spot->outline, PIP_NAMES_DIE, 0);
  g_autofree char *present = pip_outline_slice(spot->outline, spot->place);
  pip_offer_plain_dice(offering);
  pip_offering_start_section(offering, _("Your own dice"));
  for (guint i = 0; i < kinds->len; i++) {
    const char *name = ((const PipKnownName *)kinds->pdata[i])->name;
    g_autofree char *label = pip_name_show(name);
    g_autofree char *dice = g_strconcat(count, *count ? " " : "", name, NULL);
    pip_offer_formula(offering, label, "%s", dice)->is_current = pip_name_equal(dice, present);
  }
  PipOffer *offer = pip_offer(offering, _("New Die…"));
  g_autofree char *name = pip_revision_add_kind(offer->revision, FALSE, TRUE);
  g_autofree char *dice = g_strconcat(count, *count ? " " : "", name, NULL);
  pip_spot_put(spot, offer->revision, dice);
}

static void offer_for_part(PipOffering *offering, const PipSpot *spot) {
  offer_kinds_of_dice(offering, spot);
  if (spot->node && pip_term_has_words(spot->node->term))
    pip_offer_modifiers(offering, spot, FALSE);
  pip_offering_start_section(offering, "");
  offer_sides_as_input(offering, spot);
  pip_offer_removal(offering, _("Remove"));
}

static GPtrArray *say_count(const PipSpot *spot, const PipNode *count, int start, const char *gap) {
  PipSpot inner = pip_spot_enter(
      spot, count, count ? (PipPlace){start, spot->place.end} : (PipPlace){start, start},
      PIP_BINDS_AS_DIGITS);
  inner.role = _("Dice");
  inner.after = count ? NULL : gap;
  inner.index = -1;
  return pip_say_number(&inner);
}

static PipToken *new_die_blank(const PipSpot *spot) {
  PipToken *token = pip_blank_new(spot, _("Die"), is_part(spot) ? offer_for_part : offer_for_term);
  return pip_token_allow_typing(token, PIP_TYPING_FALLBACK, type_dice, NULL);
}

GPtrArray *pip_say_term(const PipSpot *spot) {
  const PipNode *node = spot->node;
  const PipDiceTerm *term = node->term;
  if (!pip_term_has_words(term))
    return NULL;
  PipSpot within = *spot;
  within.place = node->place;
  GPtrArray *count = say_count(&within, term->count, node->place.start, NULL);
  if (term->sides && term->sides->kind != PIP_NODE_NUMBER) {
    PipSpot sides = pip_spot_enter(spot, term->sides, node->place, PIP_BINDS_AS_DIGITS);
    sides.role = _("Die size");
    sides.index = -1;
    const char *pattern =
        ngettext("{count} [die] with {sides} sides", "{count} [dice] with {sides} sides",
                 pip_node_get_plural(term->count));
    return pip_say_modifiers(spot, pip_phrase_fill(pattern, new_die_blank(spot), "count", count,
                                                   "sides", pip_say_number(&sides), NULL));
  }
  int start = term->count ? pip_outline_widen(spot->outline, term->count->place, node->place).end
                          : node->place.start;
  char *die = pip_outline_slice(spot->outline, (PipPlace){start, pip_node_find_modifiers(node)});
  PipToken *blank = new_die_blank(spot);
  blank->is_joined = !term->count || term->count->kind == PIP_NODE_NUMBER;
  return pip_say_modifiers(spot, pip_phrase_join(count, pip_phrase_of(blank, die)));
}

static PipPlace find_part(const PipSpot *spot, guint index) {
  const PipRollPart *part = &g_array_index(spot->line->step->parts, PipRollPart, index);
  if (part->term)
    return part->term->place;
  return (PipPlace){part->count
                        ? pip_outline_widen(spot->outline, part->count->place, spot->place).start
                        : part->name.start,
                    part->name.end};
}

static GPtrArray *say_part(const PipSpot *spot, guint index) {
  const GArray *parts = spot->line->step->parts;
  const PipRollPart *part = &g_array_index(parts, PipRollPart, index);
  PipSpot own = pip_spot_enter(spot, NULL, find_part(spot, index), PIP_BINDS_NOT_AT_ALL);
  own.node = part->term;
  own.index = (int)index;
  if (parts->len > 1)
    own.removal = index ? (PipPlace){find_part(spot, index - 1).end, own.place.end}
                        : (PipPlace){own.place.start, find_part(spot, 1).start};
  if (!part->term) {
    g_autofree char *name = pip_outline_slice(spot->outline, part->name);
    return pip_phrase_join(say_count(&own, part->count, own.place.start, " "),
                           pip_phrase_of(new_die_blank(&own), pip_name_show(name)));
  }
  GPtrArray *phrase = pip_say_term(&own);
  if (!phrase) {
    phrase = pip_say_code(&own, offer_for_part);
    ((PipToken *)phrase->pdata[0])->source->type = pip_type_verbatim;
  }
  return phrase;
}

GPtrArray *pip_say_dice(const PipSpot *spot) {
  GPtrArray *phrase = say_part(spot, 0);
  for (guint i = 1; i < spot->line->step->parts->len; i++)
    /* Translators: joins two lots of dice, such as “3 d6 and 1 d8”. */
    phrase = pip_phrase_fill(_("{dice} and {others}"), NULL, "dice", phrase, "others",
                             say_part(spot, i), NULL);
  PipSpot further = pip_spot_enter(spot, NULL, (PipPlace){spot->place.end, spot->place.end},
                                   PIP_BINDS_NOT_AT_ALL);
  further.before = ", " PIP_FOCUS_HERE;
  return pip_phrase_join(phrase,
                         pip_say_more(&further, "", _("Add Other Dice"), offer_kinds_of_dice));
}
