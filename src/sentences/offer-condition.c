#include <glib/gi18n.h>

#include "sentences/phrase.h"

static gboolean is_kind(const PipOutline *outline, const char *name) {
  return pip_outline_find_name(outline, PIP_NAMES_DIE, name) ||
         pip_outline_find_name(outline, PIP_NAMES_DECK, name);
}

char *pip_spot_describe_flag(const PipSpot *self, const char *name, gboolean is_set) {
  const PipOutline *outline = self->outline;
  g_autofree char *shown = pip_outline_show_name(outline, name);
  if (pip_known_name_is_switch(pip_outline_find_name(outline, PIP_NAMES_NUMBER, name)))
    /* Translators: %s is the label of a switch. */
    return g_strdup_printf(is_set ? _("“%s” is on") : _("“%s” is off"), shown);
  if (!self->is_for_piece)
    return NULL;
  if (pip_outline_find_name(outline, PIP_NAMES_SYMBOL, name))
    /* Translators: follows “where”, about a die or card; %s is a symbol, such as “sword”. */
    return g_strdup_printf(is_set ? _("it shows %s") : _("it shows no %s"), shown);
  if (is_kind(outline, name))
    /* Translators: follows “where”, about a die or card; %s is the name of a kind of die, or of a
     * deck. */
    return g_strdup_printf(is_set ? _("it is %s") : _("it is not %s"), shown);
  return NULL;
}

/* On its own in a menu, it may need another grammatical form than in a sentence. */
static char *label_flag(const PipSpot *spot, const PipKnownName *known, gboolean is_set) {
  g_autofree char *shown = pip_name_show(known->name);
  if (known->sort == PIP_NAMES_NUMBER)
    return pip_known_name_is_switch(known) ? pip_spot_describe_flag(spot, known->name, is_set)
                                           : NULL;
  if (known->sort == PIP_NAMES_SYMBOL)
    return g_strdup_printf(is_set ? C_("menu", "it shows %s") : C_("menu", "it shows no %s"),
                           shown);
  return g_strdup_printf(is_set ? C_("menu", "it is %s") : C_("menu", "it is not %s"), shown);
}

static void offer_flags(PipOffering *offering, const GPtrArray *names) {
  for (guint i = 0; i < 2 * names->len; i++) {
    const char *name = ((const PipKnownName *)names->pdata[i / 2])->name;
    g_autofree char *label = label_flag(offering->spot, names->pdata[i / 2], i % 2 == 0);
    if (label)
      pip_offer_formula(offering, label, "%s%s", i % 2 ? "not " : "", name);
  }
}

static void offer_blank_face(PipOffering *offering, const GPtrArray *symbols) {
  g_autoptr(GString) any = g_string_new(NULL);
  for (guint i = 0; i < symbols->len; i++)
    g_string_append_printf(any, "%s%s", i ? " or " : "",
                           ((const PipKnownName *)symbols->pdata[i])->name);
  if (symbols->len > 1)
    pip_offer_formula(offering, _("it shows no symbol"), "not (%s)", any->str);
}

static void offer_for_piece(PipOffering *offering, const PipKnownName *hand) {
  if (!hand || hand->has_numbers) {
    gint64 lowest = hand ? hand->lowest : 1, highest = hand ? hand->highest : 1;
    pip_offer_formula(offering, _("the face is at least…"),
                      "face >= " PIP_OPEN_HERE "%" G_GINT64_FORMAT, highest);
    pip_offer_formula(offering, _("the face is at most…"),
                      "face <= " PIP_OPEN_HERE "%" G_GINT64_FORMAT, lowest);
    pip_offer_formula(offering, _("the face is…"), "face == " PIP_OPEN_HERE "%" G_GINT64_FORMAT,
                      highest);
    pip_offer_formula(offering, _("it shows its highest face"), "face == sides");
  }
  if (hand) {
    offer_flags(offering, hand->symbols);
    offer_blank_face(offering, hand->symbols);
    offer_flags(offering, hand->kinds);
  }
  pip_offer_formula(offering, _("another is like it"), "copies >= 2");
}

/* After “ogre <= 0”, the next is likely “hero <= 0”. */
static char *quote_test(const PipSpot *spot, const PipNode *model) {
  while (model && (pip_node_is_chain_of(model, PIP_BINDS_AS_AND) ||
                   pip_node_is_chain_of(model, PIP_BINDS_AS_OR)))
    model = model->children[model->n_children - 1];
  if (!model || !pip_node_is_chain_of(model, PIP_BINDS_AS_COMPARISON) ||
      model->children[1]->kind != PIP_NODE_NUMBER)
    return g_strdup(">= " PIP_OPEN_HERE "1");
  return g_strdup_printf("%s " PIP_FOCUS_HERE "%" G_GINT64_FORMAT,
                         pip_comparison_get_spelling(model->children[1]->joined_by),
                         model->children[1]->number);
}

static void offer_for_step(PipOffering *offering, const GPtrArray *numbers, const PipNode *model) {
  const PipSpot *spot = offering->spot;
  g_autoptr(GPtrArray) hands = pip_outline_list_names(spot->outline, PIP_NAMES_HAND, spot->scope);
  g_autofree char *test = quote_test(spot, model);
  for (guint i = 0; i < numbers->len + hands->len; i++) {
    const PipKnownName *known =
        i < numbers->len ? numbers->pdata[i] : hands->pdata[i - numbers->len];
    g_autofree char *shown = pip_outline_show_name(spot->outline, known->name);
    /* Translators: the start of a condition; %s is the name of a number. */
    g_autofree char *label =
        g_strdup_printf(known->sort == PIP_NAMES_HAND ? _("something in %s…") : _("%s is…"), shown);
    g_autofree char *reading = known->sort == PIP_NAMES_HAND ? pip_default_reading(known) : NULL;
    if (reading)
      pip_offer_formula(offering, label, PIP_OPEN_HERE "%s >= 1", reading);
    else if (known->line && pip_outline_line_get_role(known->line) == PIP_FORM_OPENS)
      pip_offer_formula(offering, label, "%s >= " PIP_OPEN_HERE "10", known->name);
    else if (!pip_known_name_is_switch(known))
      pip_offer_formula(offering, label, "%s %s", known->name, test);
  }
  if (!spot->forbids_dice)
    pip_offer_formula(offering, _("a die reaches…"), "d20 >= " PIP_OPEN_HERE "11");
}

static void offer_new_switch(PipOffering *offering) {
  PipOffer *offer = pip_offer(offering, _("an optional rule is switched on…"));
  /* Translators: what a new switch is called until the user names it. */
  g_autofree char *name = pip_revision_add_input(offer->revision, _("Option"), "yes", TRUE);
  pip_spot_put(offering->spot, offer->revision, name);
}

void pip_offer_clauses(PipOffering *offering, const PipNode *model) {
  const PipSpot *spot = offering->spot;
  gboolean is_declaration = pip_outline_line_is(spot->line, PIP_STEP_DIE);
  g_autoptr(GPtrArray) numbers =
      pip_outline_list_names(spot->outline, PIP_NAMES_NUMBER, is_declaration ? 0 : spot->scope);
  if (spot->is_for_piece)
    offer_for_piece(offering, spot->hand);
  else if (!is_declaration)
    offer_for_step(offering, numbers, model);
  offer_flags(offering, numbers);
  if (!spot->outline->around.is_shared)
    offer_new_switch(offering);
}

/* Without a node, the spot is the comparison in count(pool >= 5). */
void pip_offer_further_clauses(PipOffering *offering, const PipSpot *spot) {
  for (PipBinding binding = PIP_BINDS_AS_AND; binding >= PIP_BINDS_AS_OR; binding--) {
    g_autofree char *test = spot->node ? NULL : pip_outline_slice(spot->outline, spot->place);
    g_autofree char *present = spot->node ? pip_spot_quote(spot, spot->node, binding)
                                          : g_strconcat(" where face", test, NULL);
    g_autofree char *before =
        g_strconcat(present, binding == PIP_BINDS_AS_AND ? " and " : " or ", NULL);
    PipSpot further = *spot;
    further.node = NULL;
    further.before = before;
    further.binding = binding;
    if (spot->node)
      further.place = spot->node->place;
    offering->spot = &further;
    pip_offering_start_section(offering,
                               binding == PIP_BINDS_AS_AND ? _("And also") : _("Or else"));
    pip_offer_clauses(offering, spot->node);
    offering->spot = spot;
  }
}
