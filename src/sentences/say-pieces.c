#include <glib/gi18n.h>

#include "sentences/phrase.h"

#define MAX_OFFERED_FACES 24

static const struct {
  const char *words; /* before any count */
  gboolean has_count;
  const char *label;
  const char *pattern; /* NULL where it has plural forms */
} picks[] = {
    [PIP_PICK_ALL] = {NULL, FALSE, N_("all"), N_("[all] of {hand} {where}")},
    [PIP_PICK_HIGHEST] = {"highest", TRUE, N_("the highest…")},
    [PIP_PICK_LOWEST] = {"lowest", TRUE, N_("the lowest…")},
    [PIP_PICK_ANY] = {"any", FALSE, N_("any, or none"), N_("[any] of {hand} {where}")},
    [PIP_PICK_ANY_N] = {"any", TRUE, N_("exactly…"), N_("[exactly] {count} of {hand} {where}")},
    [PIP_PICK_UP_TO] = {"up to", TRUE, N_("up to…"), N_("[up to] {count} of {hand} {where}")},
};

static const char *get_pattern(const PipPieces *pieces) {
  gulong count = pip_node_get_plural(pieces->count);
  if (pieces->pick == PIP_PICK_HIGHEST)
    return ngettext("[the highest] {count} of {hand} {where}",
                    "[the highest] {count} of {hand} {where}", count);
  if (pieces->pick == PIP_PICK_LOWEST)
    return ngettext("[the lowest] {count} of {hand} {where}",
                    "[the lowest] {count} of {hand} {where}", count);
  return _(picks[pieces->pick].pattern);
}

static PipPlace find_count(const PipSpot *spot) {
  const PipNode *count = spot->line->step->pieces.count;
  if (count)
    return pip_outline_widen(spot->outline, count->place, spot->place);
  int end = spot->place.start;
  while (g_ascii_isalpha(spot->outline->text[end]))
    end++;
  return (PipPlace){end, end};
}

static PipPlace find_hand(const PipSpot *spot) {
  return pip_spot_find_hand(spot, spot->line->step->pieces.count ? find_count(spot).end
                                                                 : spot->place.start);
}

/* What follows the hand and its condition. */
static PipPlace find_ties(const PipSpot *spot) {
  const PipNode *where = spot->line->step->pieces.where;
  return (PipPlace){where ? pip_outline_widen(spot->outline, where->place, spot->place).end
                          : find_hand(spot).end,
                    spot->place.end};
}

static PipPlace find_opponent(const PipStep *step) {
  return (PipPlace){step->place.start, step->line->parts[0].start};
}

static void offer_ties(PipOffering *offering, const PipSpot *spot) {
  gboolean is_set = spot->line->step->pieces.smaller_first;
  pip_offering_start_section(offering, _("Among equal numbers"));
  pip_offer_splice(offering, _("larger dice first"), find_ties(spot), "%s", "")->is_current =
      !is_set;
  pip_offer_splice(offering, _("smaller dice first"), find_ties(spot), ", smaller dice first")
      ->is_current = is_set;
}

static void offer_picks(PipOffering *offering, const PipSpot *spot) {
  const PipStep *step = spot->line->step;
  g_autofree char *count = pip_spot_quote(spot, step->pieces.count, PIP_BINDS_AS_SUM);
  for (PipPickKind pick = PIP_PICK_ALL; pick <= PIP_PICK_UP_TO; pick++) {
    g_autofree char *words = !picks[pick].words ? g_strdup("")
                             : picks[pick].has_count
                                 ? g_strdup_printf("%s %s of ", picks[pick].words, count)
                                 : g_strdup_printf("%s of ", picks[pick].words);
    if (pick == PIP_PICK_ANY)
      pip_offering_start_section(offering, _("The player’s choice"));
    PipOffer *offer =
        pip_offer_splice(offering, _(picks[pick].label),
                         (PipPlace){spot->place.start, find_hand(spot).start}, "%s", words);
    offer->is_current = pick == step->pieces.pick;
    offer->revision->completes = pick >= PIP_PICK_ANY;
    if (pick < PIP_PICK_ANY && step->by_opponent)
      pip_revision_splice(offer->revision, find_opponent(step), "%s", "");
  }
  if (step->pieces.pick == PIP_PICK_HIGHEST || step->pieces.pick == PIP_PICK_LOWEST ||
      step->pieces.smaller_first)
    offer_ties(offering, spot);
}

static void offer_choosers(PipOffering *offering, const PipSpot *spot) {
  const PipStep *step = spot->line->step;
  PipOffer *own = pip_offer_splice(offering, _("as you choose"), find_opponent(step), "%s", "");
  own->is_current = !step->by_opponent;
  own->hint = _("Played as well as can be for the aim");
  PipOffer *other =
      pip_offer_splice(offering, _("as the opponent chooses"), find_opponent(step), "opponent ");
  other->is_current = step->by_opponent;
  other->hint = _("Played as well as can be against the aim");
}

GPtrArray *pip_say_chooser(const PipSpot *spot) {
  PipToken *token = pip_grammar_new(spot, _("Who chooses"), offer_choosers);
  token->place.start = spot->line->step->place.end;
  return pip_phrase_of(token, g_strdup(spot->line->step->by_opponent ? _("as the opponent chooses")
                                                                     : _("as you choose")));
}

GPtrArray *pip_say_pieces(const PipSpot *spot) {
  const PipPieces *pieces = &spot->line->step->pieces;
  PipSpot hand = pip_spot_enter(spot, NULL, find_hand(spot), PIP_BINDS_NOT_AT_ALL);
  PipSpot count = pip_spot_enter(spot, pieces->count, find_count(spot), PIP_BINDS_AS_SUM);
  PipSpot where = pip_spot_enter(
      spot, pieces->where, (PipPlace){hand.place.end, find_ties(spot).start}, PIP_BINDS_NOT_AT_ALL);
  count.role = _("How many");
  count.before = pieces->count ? NULL : " ";
  count.binding = PIP_BINDS_AS_NAME;
  where.hand = pip_outline_find_name_at(spot->outline, PIP_NAMES_HAND, hand.place);
  where.removal = (PipPlace){hand.place.end, where.place.end};

  GPtrArray *phrase = pip_phrase_fill(
      get_pattern(pieces), pip_blank_new(spot, _("Which pieces"), offer_picks), "hand",
      pip_say_hand(&hand), "where", pip_say_where(&where), "count",
      picks[pieces->pick].has_count ? pip_say_number(&count) : pip_phrase_new(), NULL);
  if (pieces->smaller_first)
    phrase = pip_phrase_fill(_("{pieces}, [smaller dice first]"),
                             pip_grammar_new(spot, _("Among equal numbers"), offer_ties), "pieces",
                             phrase, NULL);
  if (!pip_step_has_choice(spot->line->step))
    return phrase;
  return pip_phrase_fill(_("{pieces}, {chooser}"), NULL, "pieces", phrase, "chooser",
                         pip_say_chooser(spot), NULL);
}

static void offer_face(PipOffering *offering, PipFace face) {
  g_autofree char *text = pip_face_write(offering->spot->outline, face);
  g_autofree char *label =
      g_str_equal(text, "blank") ? g_strdup(C_("face", "blank")) : pip_name_show(text);
  for (guint i = 0; i < offering->offers->len; i++)
    if (g_str_equal(((PipOffer *)offering->offers->pdata[i])->label, label))
      return;
  if (offering->offers->len < MAX_OFFERED_FACES)
    pip_offer_splice(offering, label, offering->spot->place, "%s", text);
}

static void offer_run(PipOffering *offering, PipFace face, gint64 last) {
  for (int i = 0; i < MAX_OFFERED_FACES; i++, face.number++) {
    offer_face(offering, face);
    if (face.number >= last)
      break;
  }
}

static void offer_faces(PipOffering *offering, const PipSpot *spot) {
  const PipKnownName *hand = spot->hand;
  gboolean is_plain = hand && hand->has_numbers;
  for (guint i = 0; hand && i < hand->kinds->len; i++) {
    const GArray *faces = ((const PipKnownName *)hand->kinds->pdata[i])->line->kind.faces;
    for (guint j = 0; faces && j < faces->len; j++) {
      const PipFaceRun *run = &g_array_index(faces, PipFaceRun, j);
      offer_run(offering, run->face, run->last);
      is_plain &= !run->face.has_number;
    }
  }
  if (is_plain)
    offer_run(offering, (PipFace){TRUE, hand->lowest}, hand->highest);
}

GPtrArray *pip_say_face(const PipSpot *spot) {
  g_autofree char *text = pip_outline_slice(spot->outline, spot->place);
  PipToken *token = pip_token_allow_typing(pip_blank_new(spot, _("Face"), offer_faces),
                                           PIP_TYPING_FALLBACK, pip_type_verbatim, g_strdup(text));
  return pip_phrase_of(token, pip_name_equal(text, "blank") ? g_strdup(C_("face", "blank"))
                                                            : pip_name_show(text));
}
