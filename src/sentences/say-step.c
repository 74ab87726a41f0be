/* One line as a sentence, by the table of forms. */

#include <glib/gi18n.h>

#include "sentences/phrase.h"

static void offer_placings(PipOffering *offering, const PipSpot *spot) {
  pip_offer_splice(offering, C_("placing", "as"), spot->place, "as")->hint =
      _("These take the place of what the hand held");
  pip_offer_splice(offering, C_("placing", "adding to"), spot->place, "into")->hint =
      _("These join what the hand holds");
}

static void offer_directions(PipOffering *offering, const PipSpot *spot) {
  pip_offer_splice(offering, _("as high as can be"), spot->place, "highest");
  pip_offer_splice(offering, _("as low as can be"), spot->place, "lowest");
}

static void offer_counter(PipOffering *offering, const PipSpot *spot) {
  g_autofree char *name = pip_outline_make_name(spot->outline, C_("name", "rounds"));
  pip_offer_splice(offering, _("Count the Passes"), spot->place, " counting " PIP_FOCUS_HERE "%s",
                   name);
}

static void offer_condition(PipOffering *offering, const PipSpot *spot) {
  g_autofree char *condition = pip_default_condition(spot->outline, spot->scope);
  pip_offer_splice(offering, _("Add a Condition"), spot->place, " if " PIP_FOCUS_HERE "%s",
                   condition);
}

/* The operand of “hits = hits + …” or “hits = hits - …”, or NULL. */
static const PipNode *find_change(const PipOutline *outline, const PipStep *step) {
  const PipNode *sum = step->formula;
  if (step->kind != PIP_STEP_SET || !pip_node_is_chain_of(sum, PIP_BINDS_AS_SUM) ||
      sum->n_children != 2 || sum->children[0]->kind != PIP_NODE_KNOB ||
      memchr(outline->text + sum->place.start, '[', sum->place.end - sum->place.start))
    return NULL;
  return pip_name_equal(sum->children[0]->name, outline->steps->slot_names->pdata[step->target])
             ? sum->children[1]
             : NULL;
}

static void offer_verbs(PipOffering *offering, const PipSpot *spot) {
  const PipStep *step = spot->line->step;
  const PipNode *change = find_change(spot->outline, step);
  const char *name = spot->outline->steps->slot_names->pdata[step->target];
  PipPlace place = pip_outline_line_find_blank(spot->line, PIP_BLANK_FORMULA);
  g_autofree char *value =
      pip_spot_quote(spot, change ? change : step->formula, PIP_BINDS_NOT_AT_ALL);
  g_autofree char *operand =
      pip_spot_quote(spot, change ? change : step->formula, PIP_BINDS_AS_PRODUCT);
  pip_offer_splice(offering, _("Set a Number"), place, "%s", value)->is_current = !change;
  if (pip_outline_find_name(spot->outline, PIP_NAMES_NUMBER, name)->line == spot->line && !change)
    return;
  pip_offer_splice(offering, _("Add to a Number"), place, "%s + %s", name, operand)->is_current =
      change && change->joined_by == PIP_OP_ADD;
  pip_offer_splice(offering, _("Subtract from a Number"), place, "%s - %s", name, operand)
      ->is_current = change && change->joined_by != PIP_OP_ADD;
}

static GPtrArray *say_change(const PipSpot *spot, const PipNode *change) {
  const PipNode *sum = spot->line->step->formula;
  PipSpot name = pip_spot_enter(
      spot, NULL, pip_outline_line_find_blank(spot->line, PIP_BLANK_NUMBER), PIP_BINDS_NOT_AT_ALL);
  PipSpot operand = pip_spot_enter(spot, change, sum->place, PIP_BINDS_AS_PRODUCT);
  PipToken *verb = pip_grammar_new(spot, _("What is done"), offer_verbs);
  name.node = sum->children[0];

  operand.role = _("Amount");
  verb->place.start = spot->place.end;
  return pip_phrase_fill(change->joined_by == PIP_OP_ADD ? _("[Add] {formula} to {number}")
                                                         : _("[Subtract] {formula} from {number}"),
                         verb, "formula", pip_say_calculation(&operand), "number",
                         pip_say_given_name(&name, PIP_NAMES_NUMBER), NULL);
}

static GPtrArray *say_number_name(PipSpot *spot, int part) {
  const PipStep *step = spot->line->step;
  if (step->kind == PIP_STEP_INPUT)
    return pip_say_input_name(spot);
  if (pip_outline_line_get_role(spot->line) != PIP_FORM_OPENS)
    return pip_say_given_name(spot, PIP_NAMES_NUMBER);
  if (spot->place.start == spot->place.end)
    return pip_say_more(spot, _("counting"), _("Count the Passes"), offer_counter);
  spot->removal = (PipPlace){step->line->parts[part - 2].end, spot->place.end};
  return pip_say_given_name(spot, PIP_NAMES_NUMBER);
}

static PipSpot *holding(PipSpot *spot, const PipNode *node, const char *role) {
  spot->node = node;
  spot->role = role;
  return spot;
}

static GPtrArray *say_formula(PipSpot *spot) {
  const PipStep *step = spot->line->step;
  if (!step->formula || step->is_bare)
    return pip_phrase_new();
  if (step->kind == PIP_STEP_DRAW || step->kind == PIP_STEP_REPEAT_TIMES) {
    spot->is_inner = TRUE;
    return pip_say_number(
        holding(spot, step->formula, step->kind == PIP_STEP_DRAW ? _("Cards drawn") : _("Times")));
  }
  return pip_say_calculation(holding(spot, step->formula, _("Number")));
}

/* The last outcome, and the last further block of an “if”, can do without a condition. */
static gboolean may_take_the_rest(const PipSpot *spot) {
  const PipOutlineLine *line = spot->line;
  if (line->step->kind == PIP_STEP_OUTCOME)
    return pip_outline_find_last_step(spot->outline, PIP_STEP_OUTCOME) == line;
  return pip_outline_line_get_role(line) == PIP_FORM_CONTINUES &&
         line->last + 1 == pip_outline_get_line(spot->outline, line->opener)->last;
}

static GPtrArray *say_test(PipSpot *spot, int part) {
  const PipStep *step = spot->line->step;
  if (step->formula && may_take_the_rest(spot))
    spot->removal = (PipPlace){step->line->parts[part - 2].end, spot->place.end};
  if (step->formula)
    return pip_say_condition(holding(spot, step->formula, _("Condition")));
  return step->kind == PIP_STEP_OUTCOME && may_take_the_rest(spot)
             ? pip_phrase_new()
             : pip_say_more(spot, _("if"), _("Add a Condition"), offer_condition);
}

static GPtrArray *say_faces(const PipSpot *spot) {
  PipToken *token =
      pip_token_new(PIP_TOKEN_FACES, spot,
                    spot->line->step->kind == PIP_STEP_DECK ? _("Cards") : _("Faces"), NULL);
  token->is_deck = spot->line->step->kind == PIP_STEP_DECK;
  return pip_phrase_of(pip_token_allow_typing(token, PIP_TYPING_WORDS, pip_type_verbatim, NULL),
                       pip_outline_slice(spot->outline, spot->place));
}

static PipSpot *for_piece(PipSpot *spot) {
  spot->is_for_piece = spot->forbids_dice = TRUE;
  spot->hand =
      pip_outline_find_name(spot->outline, PIP_NAMES_HAND,
                            spot->outline->steps->slot_names->pdata[spot->line->step->pieces.hand]);
  return spot;
}

/* Sets the name that the blank has in the form's sentence. */
static GPtrArray *say_blank(PipSpot *spot, int part, const char **name) {
  const PipStep *step = spot->line->step;
  PipBlank blank = step->line->form->parts[part].blank;
  spot->forbids_dice = blank == PIP_BLANK_LOWER || blank == PIP_BLANK_UPPER;
  *name = pip_blank_get_name(blank);
  switch (blank) {
  case PIP_BLANK_END:
  case PIP_BLANK_WORD:
    break;
  case PIP_BLANK_NUMBER:
    return say_number_name(spot, part);
  case PIP_BLANK_RESULT:
    return step->is_bare ? pip_say_reported_name(spot) : pip_say_given_name(spot, PIP_NAMES_NUMBER);
  case PIP_BLANK_LABEL:
    return step->kind == PIP_STEP_INPUT ? pip_phrase_new() : pip_say_label(spot);
  case PIP_BLANK_VALUE:
    return pip_say_input_value(spot);
  case PIP_BLANK_RANGE:
    return pip_say_input_range(spot);
  case PIP_BLANK_NEW_KIND:
    return pip_say_given_name(spot, step->kind == PIP_STEP_DECK ? PIP_NAMES_DECK : PIP_NAMES_DIE);
  case PIP_BLANK_FACES:
    return say_faces(spot);
  case PIP_BLANK_KIND_FORMULA:
    return pip_say_calculation(holding(spot, spot->line->kind.formula, _("Number")));
  case PIP_BLANK_DECK:
    return pip_say_deck(spot);
  case PIP_BLANK_DICE:
    return pip_say_dice(spot);
  case PIP_BLANK_FACE:
    return pip_say_face(for_piece(spot));
  case PIP_BLANK_PLACING:
    return pip_phrase_of(pip_grammar_new(spot, _("Placing"), offer_placings),
                         g_strdup(step->adds ? C_("placing", "adding to") : C_("placing", "as")));
  case PIP_BLANK_DIRECTION:
    return pip_phrase_of(pip_grammar_new(spot, _("Direction"), offer_directions),
                         g_strdup(step->highest ? _("as high as can be") : _("as low as can be")));
  case PIP_BLANK_FILLED_HAND:
    return pip_say_given_name(spot, PIP_NAMES_HAND);
  case PIP_BLANK_OTHER_HAND:
  case PIP_BLANK_HAND:
    return pip_say_hand(spot);
  case PIP_BLANK_WHERE:
    return pip_say_condition(holding(for_piece(spot), step->pieces.where, _("Condition")));
  case PIP_BLANK_PIECES:
    return pip_say_pieces(spot);
  case PIP_BLANK_FORMULA:
    return say_formula(spot);
  case PIP_BLANK_CONDITION:
    return say_test(spot, part);
  case PIP_BLANK_NEW_FACE:
    return pip_say_calculation(holding(for_piece(spot), step->formula, _("Number")));
  case PIP_BLANK_LOWER:
    return pip_say_number(holding(spot, step->formula, C_("end of a range", "Lowest")));
  case PIP_BLANK_UPPER:
    return pip_say_number(holding(spot, step->upper, C_("end of a range", "Highest")));
  }
  return pip_phrase_new();
}

GPtrArray *pip_say_step(const PipSpot *spot) {
  const PipStep *step = spot->line->step;
  const PipForm *form = step->line->form;
  const PipNode *change = find_change(spot->outline, step);
  if (change)
    return say_change(spot, change);

  g_autoptr(GPtrArray) fillings = g_ptr_array_new();
  gboolean is_bare = FALSE;
  for (int i = 0; form->parts[i].blank; i++) {
    if (form->parts[i].word)
      continue;
    PipSpot blank = *spot;
    const char *name = NULL;
    is_bare = step->line->parts[i].start < 0;
    blank.place = is_bare ? (PipPlace){step->place.end, step->place.end} : step->line->parts[i];
    GPtrArray *phrase = say_blank(&blank, i, &name);
    g_ptr_array_add(fillings, (char *)name);
    g_ptr_array_add(fillings, phrase);
  }
  if (pip_step_has_choice(step) && step->pieces.hand < 0 && form->role != PIP_FORM_CONTINUES) {
    g_ptr_array_add(fillings, (char *)"chooser");
    g_ptr_array_add(fillings, pip_say_chooser(spot));
  }
  PipToken *verb =
      step->kind == PIP_STEP_SET ? pip_grammar_new(spot, _("What is done"), offer_verbs) : NULL;
  if (verb)
    verb->place.start = spot->place.end;
  return pip_phrase_fill_all(
      _(is_bare && form->bare_sentence ? form->bare_sentence : form->sentence), verb, fillings);
}
