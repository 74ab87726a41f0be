#include "steps/forms.h"

#include <glib/gi18n.h>

/* clang-format off */
#define WORD(word) {PIP_BLANK_WORD, word}
#define BLANK(name) {PIP_BLANK_##name}
#define OPTIONAL(word, name) {PIP_BLANK_WORD, word, 2}, BLANK(name)

static const PipForm forms[] = {
    {PIP_STEP_SET, PIP_FORM_ANYWHERE, "hits = 3d6cs>=5",
     {BLANK(NUMBER), WORD("="), BLANK(FORMULA)},
     /* Translators: the steps as sentences. Keep each {blank}, in any order. Words in [square
      * brackets] become a button, and are translated. */
     N_("[Set] {number} to {formula}")},
    {PIP_STEP_INPUT, PIP_FORM_OUTSIDE, "input shots \"Shots\" = 10 from 1..60",
     {WORD("input"), BLANK(NUMBER), {PIP_BLANK_LABEL, NULL, 1}, WORD("="), BLANK(VALUE),
      OPTIONAL("from", RANGE)},
     N_("Input {number}, now {value} {range}")},
    {PIP_STEP_DIE, PIP_FORM_OUTSIDE, "die red: 2 x hit, crit, 3 x blank",
     {WORD("die"), BLANK(NEW_KIND), WORD(":"), BLANK(FACES)},
     N_("Die {kind} has {faces}")},
    {PIP_STEP_DIE, PIP_FORM_OUTSIDE, "die score = 4d6dl1",
     {WORD("die"), BLANK(NEW_KIND), WORD("="), BLANK(KIND_FORMULA)},
     N_("Die {kind} shows {formula}")},
    {PIP_STEP_DECK, PIP_FORM_OUTSIDE, "deck cards: 4 x 1..13",
     {WORD("deck"), BLANK(NEW_KIND), WORD(":"), BLANK(FACES)},
     N_("Deck {kind} has {faces}")},
    {PIP_STEP_ROLL, PIP_FORM_ANYWHERE, "roll 3d6, d8 as pool",
     {WORD("roll"), BLANK(DICE), BLANK(PLACING), BLANK(FILLED_HAND)},
     N_("Roll {dice} {placing} {hand}")},
    {PIP_STEP_DRAW, PIP_FORM_ANYWHERE, "draw 5 from cards as hand",
     {WORD("draw"), BLANK(FORMULA), WORD("from"), BLANK(DECK), BLANK(PLACING), BLANK(FILLED_HAND)},
     N_("Draw {formula} from {deck} {placing} {hand}")},
    {PIP_STEP_REROLL, PIP_FORM_ANYWHERE, "reroll pool where face == 1",
     {WORD("reroll"), BLANK(PIECES)},
     N_("Reroll once {pieces}")},
    {PIP_STEP_KEEP, PIP_FORM_ANYWHERE, "keep highest 2 of pool",
     {WORD("keep"), BLANK(PIECES)},
     N_("Keep {pieces}")},
    {PIP_STEP_DISCARD, PIP_FORM_ANYWHERE, "discard lowest 1 of pool",
     {WORD("discard"), BLANK(PIECES)},
     N_("Discard {pieces}")},
    {PIP_STEP_MOVE, PIP_FORM_ANYWHERE, "move pool where face == 6 to sixes",
     {WORD("move"), BLANK(PIECES), WORD("to"), BLANK(FILLED_HAND)},
     N_("Move {pieces} to {hand}")},
    {PIP_STEP_CHANGE, PIP_FORM_ANYWHERE, "change pool where face < 3 to face + 1",
     {WORD("change"), BLANK(PIECES), WORD("to"), BLANK(NEW_FACE)},
     N_("Change {pieces} to count as {formula}")},
    {PIP_STEP_TURN, PIP_FORM_ANYWHERE, "turn lowest 1 of pool to 6",
     {WORD("turn"), BLANK(PIECES), WORD("to"), BLANK(FACE)},
     N_("Turn {pieces} to {face}")},
    {PIP_STEP_EXPLODE, PIP_FORM_ANYWHERE, "explode pool where face == 6",
     {WORD("explode"), BLANK(HAND), WORD("where"), BLANK(WHERE)},
     N_("Roll another die for each in {pieces} where {condition}, again and again")},
    {PIP_STEP_CANCEL, PIP_FORM_ANYWHERE, "cancel pool with sixes",
     {WORD("cancel"), BLANK(HAND), WORD("with"), BLANK(OTHER_HAND)},
     N_("Cancel alike pieces of {pieces} and {hand}, one for one")},
    {PIP_STEP_RETURN, PIP_FORM_ANYWHERE, "return lowest 2 of hand",
     {WORD("return"), BLANK(PIECES)},
     N_("Shuffle {pieces} back into the deck")},
    {PIP_STEP_SHUFFLE, PIP_FORM_ANYWHERE, "shuffle cards",
     {WORD("shuffle"), BLANK(DECK)},
     N_("Gather and shuffle all of {deck}")},
    {PIP_STEP_IF, PIP_FORM_OPENS, "if hits >= 2",
     {WORD("if"), BLANK(CONDITION)},
     N_("If {condition}")},
    {PIP_STEP_IF, PIP_FORM_CONTINUES, "else if hits == 1",
     {WORD("else"), OPTIONAL("if", CONDITION)},
     N_("Otherwise, if {condition}"), N_("Otherwise")},
    {PIP_STEP_REPEAT_UNTIL, PIP_FORM_OPENS, "repeat until hits >= 3 counting rounds",
     {WORD("repeat"), WORD("until"), BLANK(CONDITION), OPTIONAL("counting", NUMBER)},
     N_("Repeat until {condition}, counting {number}"),
     N_("Repeat until {condition} {number}")},
    {PIP_STEP_REPEAT_TIMES, PIP_FORM_OPENS, "repeat 3 times",
     {WORD("repeat"), BLANK(FORMULA), WORD("times"), OPTIONAL("counting", NUMBER)},
     N_("Repeat {formula} times, counting {number}"),
     N_("Repeat {formula} times {number}")},
    {PIP_STEP_CHOOSE_NUMBER, PIP_FORM_ANYWHERE, "choose bid from 0..3",
     {WORD("choose"), BLANK(NUMBER), WORD("from"), BLANK(LOWER), WORD(".."), BLANK(UPPER)},
     N_("Let {number} be from {lowest} to {highest}, {chooser}")},
    {PIP_STEP_CHOOSE_BLOCK, PIP_FORM_OPENS, "choose",
     {WORD("choose")},
     N_("Either, {chooser}")},
    {PIP_STEP_CHOOSE_BLOCK, PIP_FORM_CONTINUES, "or",
     {WORD("or")},
     N_("Or")},
    {PIP_STEP_REMARK, PIP_FORM_CLOSES, "end",
     {WORD("end")}},
    {PIP_STEP_AIM, PIP_FORM_OUTSIDE, "aim for highest hits",
     {WORD("aim"), WORD("for"), BLANK(DIRECTION), BLANK(FORMULA)},
     N_("Aim to make {formula} {direction}")},
    {PIP_STEP_RESULT, PIP_FORM_OUTSIDE, "result damage = 2 * hits",
     {WORD("result"), BLANK(RESULT), OPTIONAL("=", FORMULA)},
     N_("Result {result} is {formula}"), N_("Result {result}")},
    {PIP_STEP_OUTCOME, PIP_FORM_OUTSIDE, "outcome \"Success\" if hits >= 2",
     {WORD("outcome"), BLANK(LABEL), OPTIONAL("if", CONDITION)},
     N_("Outcome {label} if {condition}"), N_("Otherwise, outcome {label} {condition}")},
    {PIP_STEP_GIVEN, PIP_FORM_OUTSIDE, "given hits >= 1",
     {WORD("given"), BLANK(CONDITION)},
     N_("Count only the rolls where {condition}")},
};
/* clang-format on */

const PipForm *pip_forms_get(gsize *n_forms) {
  *n_forms = G_N_ELEMENTS(forms);
  return forms;
}

PipPlace pip_step_line_find_blank(const PipStepLine *self, PipBlank blank) {
  for (int i = 0; self->form && self->form->parts[i].blank; i++)
    if (self->form->parts[i].blank == blank)
      return self->parts[i];
  return PIP_NOWHERE;
}

const char *pip_blank_get_name(PipBlank blank) {
  static const char *const names[] = {
      [PIP_BLANK_NUMBER] = "number",       [PIP_BLANK_RESULT] = "result",
      [PIP_BLANK_LABEL] = "label",         [PIP_BLANK_VALUE] = "value",
      [PIP_BLANK_RANGE] = "range",         [PIP_BLANK_NEW_KIND] = "kind",
      [PIP_BLANK_FACES] = "faces",         [PIP_BLANK_KIND_FORMULA] = "formula",
      [PIP_BLANK_DECK] = "deck",           [PIP_BLANK_DICE] = "dice",
      [PIP_BLANK_FACE] = "face",           [PIP_BLANK_PLACING] = "placing",
      [PIP_BLANK_DIRECTION] = "direction", [PIP_BLANK_FILLED_HAND] = "hand",
      [PIP_BLANK_OTHER_HAND] = "hand",     [PIP_BLANK_HAND] = "pieces",
      [PIP_BLANK_WHERE] = "condition",     [PIP_BLANK_PIECES] = "pieces",
      [PIP_BLANK_FORMULA] = "formula",     [PIP_BLANK_CONDITION] = "condition",
      [PIP_BLANK_NEW_FACE] = "formula",    [PIP_BLANK_LOWER] = "lowest",
      [PIP_BLANK_UPPER] = "highest"};
  return names[blank];
}
