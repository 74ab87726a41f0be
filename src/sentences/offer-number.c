#include <glib/gi18n.h>

#include "sentences/phrase.h"

static void offer_input(PipOffering *offering, const PipSpot *spot, gint64 value) {
  if (spot->outline->around.is_shared)
    return;
  PipOffer *offer = pip_offer(offering, _("Make It an Input"));
  offer->hint = _("A field above the steps, which can be changed, varied and charted");
  const PipStep *step = spot->line->step;
  const PipKnownName *target = pip_outline_find_name_at(
      spot->outline, PIP_NAMES_NUMBER, pip_outline_line_find_blank(spot->line, PIP_BLANK_NUMBER));
  g_autofree char *digits = g_strdup_printf("%" G_GINT64_FORMAT, value);
  /* A number that only gets its first value here becomes the input itself. */
  if (step->kind == PIP_STEP_SET && step->formula == spot->node && !spot->line->depth &&
      target->line == spot->line) {
    pip_revision_splice(offer->revision, step->place, PIP_FOCUS_HERE "input %s = %s", target->name,
                        digits);
    return;
  }
  g_autofree char *name = pip_revision_add_input(offer->revision, spot->role, digits, FALSE);
  g_autofree char *marked = g_strconcat(PIP_FOCUS_HERE, name, NULL);
  pip_spot_put(spot, offer->revision, marked);
}

static gboolean type_input_label(const PipSpot *spot, const char *text, PipRevision *revision,
                                 GError **error) {
  g_autofree char *label = pip_label_tidy(text);
  const PipKnownName *input =
      pip_outline_find_name(spot->outline, PIP_NAMES_NUMBER, spot->node->name);
  return pip_revision_label_input(revision, input->line, label, error);
}

static void offer_relabelling(PipOffering *offering, const PipSpot *spot) {
  if (!spot->node || spot->node->kind != PIP_NODE_KNOB ||
      !pip_known_name_is_input(
          pip_outline_find_name(spot->outline, PIP_NAMES_NUMBER, spot->node->name)))
    return;
  pip_offer(offering, _("Rename the Input…"))->question = pip_token_allow_typing(
      pip_blank_new(spot, _("Label of the input"), NULL), PIP_TYPING_WORDS, type_input_label,
      pip_outline_show_name(spot->outline, spot->node->name));
}

static void offer_of_piece(PipOffering *offering, const PipSpot *spot) {
  pip_offering_start_section(offering, _("About each piece"));
  pip_offer_formula(offering, _("the face"), "face");
  pip_offer_formula(offering, _("its number of sides"), "sides");
  pip_offer_formula(offering, _("how many are like it"), "copies");
  for (guint i = 0; spot->hand && i < spot->hand->symbols->len; i++) {
    const char *name = ((const PipKnownName *)spot->hand->symbols->pdata[i])->name;
    g_autofree char *label = pip_name_show(name);
    /* “change” takes a lone symbol for a mistake. */
    if (spot->node != spot->line->step->formula)
      pip_offer_formula(offering, label, "%s", name);
  }
}

static gboolean is_declaration(const PipSpot *spot) {
  return pip_outline_line_is(spot->line, PIP_STEP_DIE);
}

static void offer_names(PipOffering *offering, const PipSpot *spot) {
  g_autoptr(GPtrArray) numbers = pip_outline_list_names(spot->outline, PIP_NAMES_NUMBER,
                                                        is_declaration(spot) ? 0 : spot->scope);
  pip_offering_start_section(offering, _("Numbers"));
  for (guint i = 0; i < numbers->len; i++) {
    const char *name = ((const PipKnownName *)numbers->pdata[i])->name;
    g_autofree char *label = pip_outline_show_name(spot->outline, name);
    pip_offer_formula(offering, label, "%s", name);
  }
}

static void offer_dice(PipOffering *offering, const PipSpot *spot) {
  pip_offering_start_section(offering, _("Dice"));
  pip_offer_plain_dice(offering);
  for (const char *const *roll = spot->outline->around.rolls; *roll; roll++) {
    g_autofree char *name = pip_roll_name_tidy(*roll);
    g_autofree char *label = g_strdup_printf(_("a roll of “%s”"), name);
    pip_offer_formula(offering, label, "roll(\"%s\")", name);
  }
}

void pip_offer_calculations(PipOffering *offering, const PipSpot *spot) {
  g_autofree char *sum = pip_spot_quote(spot, spot->node, PIP_BINDS_AS_SUM);
  g_autofree char *product = pip_spot_quote(spot, spot->node, PIP_BINDS_AS_PRODUCT);
  g_autofree char *whole = pip_spot_quote(spot, spot->node, PIP_BINDS_NOT_AT_ALL);
  g_autofree char *condition = spot->is_for_piece ? pip_default_piece_condition(spot->hand, TRUE)
                               : spot->forbids_dice || is_declaration(spot)
                                   ? g_strdup_printf("%s >= 1", sum)
                                   : pip_default_condition(spot->outline, spot->scope);
  pip_offering_start_section(offering, _("Calculate"));
  pip_offer_formula(offering, _("plus…"), "%s + " PIP_OPEN_HERE "1", sum);
  pip_offer_formula(offering, _("minus…"), "%s - " PIP_OPEN_HERE "1", sum);
  pip_offer_formula(offering, _("times…"), "%s * " PIP_OPEN_HERE "2", product);
  pip_offer_formula(offering, _("halved, rounded down"), "%s / " PIP_FOCUS_HERE "2", product);
  pip_offer_formula(offering, _("halved, rounded up"), "ceil(%s / " PIP_FOCUS_HERE "2)", product);
  pip_offer_formula(offering, _("at least 0"), "max(" PIP_FOCUS_HERE "0, %s)", whole);
  pip_offer_formula(offering, _("at least…"), "max(%s, " PIP_OPEN_HERE "1)", whole);
  pip_offer_formula(offering, _("at most…"), "min(%s, " PIP_OPEN_HERE "6)", whole);
  pip_offer_formula(offering, _("without its sign"), "abs(%s)", whole);
  pip_offer_formula(offering, _("only if…"), "if " PIP_FOCUS_HERE "%s then %s else 0", condition,
                    whole);
  pip_offer_formula(offering, _("1 if it reaches…"), "%s >= " PIP_OPEN_HERE "1", sum)->hint =
      _("1 where the comparison holds, and otherwise 0");
}

void pip_offer_known_numbers(PipOffering *offering, const PipSpot *spot) {
  if (spot->is_for_piece)
    offer_of_piece(offering, spot);
  offer_names(offering, spot);
  if (!is_declaration(spot))
    pip_offer_readings(offering, spot);
}

void pip_offer_numbers(PipOffering *offering, const PipSpot *spot) {
  gint64 value = 1;
  if (!spot->node || pip_node_get_literal(spot->node, &value))
    offer_input(offering, spot, value);
  offer_relabelling(offering, spot);
  pip_offer_removal(offering, _("Remove"));
  pip_offer_known_numbers(offering, spot);
  if (!spot->forbids_dice)
    offer_dice(offering, spot);
  pip_offer_calculations(offering, spot);
}
