/* The steps that can be added. */

#include <glib/gi18n.h>

#include "sentences/recipe.h"

#define OPEN PIP_OPEN_HERE
#define FOCUS PIP_FOCUS_HERE

/* clang-format off */
static const PipRecipe recipes[] = {
    {N_("Dice and cards"), PIP_STEP_ROLL, N_("Roll Dice"), N_("Puts dice into a hand, to be rerolled, kept or counted"),
     "roll " FOCUS "{dice} as {new pool}"},
    {NULL, PIP_STEP_ROLL, N_("Add Dice"), N_("More dice join a hand"), "roll " FOCUS "1d6 into {dice hand}"},
    {NULL, PIP_STEP_DRAW, N_("Draw Cards"), N_("From a deck or a bag, without putting them back"),
     "draw " FOCUS "{cards}"},
    {NULL, PIP_STEP_REPEAT_UNTIL, N_("Draw Until…"), N_("One card after another, until something is so"),
     "repeat until " FOCUS "{enough drawn} counting {new draws}\n  draw 1 from {deck} into {cards to fill}\nend"},
    {NULL, PIP_STEP_DIE, N_("Custom Die"), N_("A die with your own symbols or numbers"), "{new die}"},
    {NULL, PIP_STEP_DECK, N_("Deck or Bag"), N_("Cards, tiles or chips to draw from"), "{new deck}"},
    {NULL, PIP_STEP_DIE, N_("Die That Adds Up Others"), N_("A die that shows what other dice come to"),
     "die " OPEN "{new score} = 2d6"},

    {N_("Handle them"), PIP_STEP_REROLL, N_("Reroll"), N_("Throws some dice again, once"),
     "reroll {dice hand} where " FOCUS "{bad}"},
    {NULL, PIP_STEP_KEEP, N_("Keep"), N_("Discards all but some pieces"), "keep highest " FOCUS "1 of {hand}"},
    {NULL, PIP_STEP_DISCARD, N_("Discard"), N_("Takes some pieces out of a hand"), "discard lowest " FOCUS "1 of {hand}"},
    {NULL, PIP_STEP_EXPLODE, N_("Explode"), N_("Some faces bring another die. To add onto the same die, click the die where it is rolled"), "explode {dice hand} where " FOCUS "{best}"},
    {NULL, PIP_STEP_CHANGE, N_("Change the Number"), N_("Pieces count as more or less than they show"),
     "change {hand} to face + " FOCUS "1"},
    {NULL, PIP_STEP_TURN, N_("Turn to a Face"), N_("Sets dice to a face of your choice"),
     "turn lowest 1 of {dice hand} to " FOCUS "{face}"},
    {NULL, PIP_STEP_MOVE, N_("Move to Another Hand"), N_("Sets some pieces aside"),
     "move highest " FOCUS "1 of {hand} to {new aside}"},
    {NULL, PIP_STEP_CANCEL, N_("Cancel Out"), N_("Alike pieces leave two hands, one for one"), "cancel " FOCUS "{two hands}"},
    {NULL, PIP_STEP_RETURN, N_("Put Cards Back"), N_("Shuffles cards of a hand into their deck"), "return " FOCUS "{card hand}"},
    {NULL, PIP_STEP_SHUFFLE, N_("Shuffle"), N_("All the cards go back into their deck"), "shuffle " FOCUS "{deck}"},

    {N_("Numbers"), PIP_STEP_SET, N_("Set a Number"), N_("Gives a name to a number, such as hit points or hits"),
     OPEN "{new number} = {value}"},
    {NULL, PIP_STEP_SET, N_("Add to a Number"), N_("As for scoring points"), "{number} = {number} + " FOCUS "1"},
    {NULL, PIP_STEP_SET, N_("Subtract from a Number"), N_("As for taking damage"), "{number} = {number} - " FOCUS "d6"},
    {NULL, PIP_STEP_INPUT, N_("Input"), N_("A field above the steps, which can be changed, varied and charted"), "{new input}"},
    {NULL, PIP_STEP_INPUT, N_("Switch"), N_("Turns a rule on or off"), "{new switch}"},

    {N_("What to chart"), PIP_STEP_RESULT, N_("Result"), N_("A number for the charts"), "{result}"},
    {NULL, PIP_STEP_OUTCOME, N_("Outcome"), N_("A named way for the roll to end, such as a win or a critical hit"), "{outcome}"},
    {NULL, PIP_STEP_GIVEN, N_("Only Some Rolls"), N_("Leaves out the rolls for which a condition fails"), "given " FOCUS "{formula} >= 0"},
    {NULL, PIP_STEP_REMARK, N_("Note"), N_("Words for yourself, which change nothing"), OPEN "#"},

    {N_("Conditions and loops"), PIP_STEP_IF, N_("If…"), N_("Steps that happen only sometimes"), "if " FOCUS "{condition}\nend"},
    {NULL, PIP_STEP_REPEAT_TIMES, N_("Repeat…"), N_("Steps that happen so many times"), "repeat " OPEN "2 times\nend"},
    {NULL, PIP_STEP_REPEAT_UNTIL, N_("Repeat Until…"), N_("Steps that go on until something is so, as in a fight"),
     "repeat until " FOCUS "{number} <= 0 counting {counter}\n  {number} = {number} - d6\nend"},
    {NULL, PIP_STEP_SET, N_("Stop Repeating"), N_("The loop ends when this pass is over"), "{stop} = " FOCUS "1"},

    {N_("Choices, played as well as can be"), PIP_STEP_REROLL, N_("Reroll as You Choose"), N_("The player picks which dice to throw again"),
     "reroll " FOCUS "any of {dice hand}"},
    {NULL, PIP_STEP_CHOOSE_BLOCK, N_("Either, Or"), N_("The player picks one of several lists of steps"), FOCUS "choose\nor\nend"},
    {NULL, PIP_STEP_CHOOSE_BLOCK, N_("Repeat as Long as You Choose"), N_("The player stops, or presses their luck and may lose it all"),
     "{new stop} = 0\n{new points} = 0\nrepeat until {new stop} == 1\n  choose\n    {new stop} = 1\n  or\n"
     "    {new throw} = " FOCUS "d6\n    if {new throw} >= 2\n      {new points} = {new points} + {new throw}\n"
     "    else\n      {new points} = 0\n      {new stop} = 1\n    end\n  end\nend"},
    {NULL, PIP_STEP_CHOOSE_NUMBER, N_("Choose a Number"), N_("The player picks it, as for a bid"), "choose " OPEN "{new bid} from 0..3"},
    {NULL, PIP_STEP_AIM, N_("Aim"), N_("What the player’s choices are for"), "aim for highest " FOCUS "{goal}"},
};
/* clang-format on */

static gboolean stands_outside(PipStepKind kind) {
  gsize n_forms = 0;
  const PipForm *forms = pip_forms_get(&n_forms);
  for (gsize i = 0; i < n_forms; i++)
    if (forms[i].kind == kind && forms[i].role == PIP_FORM_OUTSIDE)
      return TRUE;
  return FALSE;
}

static gboolean is_possible(const PipOutline *outline, const PipRecipe *recipe,
                            gboolean is_choice) {
  if (outline->around.is_shared)
    return recipe->kind == PIP_STEP_DIE || recipe->kind == PIP_STEP_DECK;
  if (recipe->kind == PIP_STEP_AIM || recipe->kind == PIP_STEP_GIVEN)
    if (pip_outline_find_step(outline, PIP_STEP_AIM))
      return FALSE;
  return !is_choice || !pip_outline_find_step(outline, PIP_STEP_GIVEN);
}

void pip_offer_steps(PipOffering *offering, const PipSpot *spot) {
  const PipOutline *outline = spot->outline;
  gboolean is_choice = FALSE;
  for (const PipRecipe *recipe = recipes; recipe < recipes + G_N_ELEMENTS(recipes); recipe++) {
    if (recipe->section) {
      pip_offering_start_section(offering, _(recipe->section));
      is_choice = recipe[1].kind == PIP_STEP_CHOOSE_BLOCK;
    }
    if (!is_possible(outline, recipe, is_choice) ||
        (strstr(recipe->text, "{stop}") && !pip_outline_find_open_loop(outline, spot->index)))
      continue;
    /* What cannot stand in a block goes where it belongs. */
    gboolean goes_home =
        spot->index < 0 ||
        (stands_outside(recipe->kind) && (recipe->kind != PIP_STEP_GIVEN ||
                                          pip_outline_get_depth_before(outline, spot->index) > 0));
    PipOffer *offer = pip_offer(offering, _(recipe->label));
    offer->hint = _(recipe->hint);
    pip_recipe_follow(recipe, offer->revision,
                      goes_home ? pip_outline_find_home(outline, recipe->kind) : spot->index);
  }
}
