#include "steps/forms.h"

/* clang-format off */
#define WORD(word) {PIP_BLANK_WORD, word}
#define BLANK(name) {PIP_BLANK_##name}
#define OPTIONAL(word, name) {PIP_BLANK_WORD, word, 2}, BLANK(name)

static const PipForm forms[] = {
    {PIP_STEP_SET, PIP_FORM_ANYWHERE, "hits = 3d6cs>=5",
     {BLANK(NUMBER), WORD("="), BLANK(FORMULA)}},
    {PIP_STEP_INPUT, PIP_FORM_OUTSIDE, "input shots \"Shots\" = 10 from 1..60",
     {WORD("input"), BLANK(NUMBER), {PIP_BLANK_LABEL, NULL, 1}, WORD("="), BLANK(VALUE),
      OPTIONAL("from", RANGE)}},
    {PIP_STEP_DIE, PIP_FORM_OUTSIDE, "die red: 2 x hit, crit, 3 x blank",
     {WORD("die"), BLANK(NEW_KIND), WORD(":"), BLANK(FACES)}},
    {PIP_STEP_DIE, PIP_FORM_OUTSIDE, "die score = 4d6dl1",
     {WORD("die"), BLANK(NEW_KIND), WORD("="), BLANK(KIND_FORMULA)}},
    {PIP_STEP_DECK, PIP_FORM_OUTSIDE, "deck cards: 4 x 1..13",
     {WORD("deck"), BLANK(NEW_KIND), WORD(":"), BLANK(FACES)}},
    {PIP_STEP_ROLL, PIP_FORM_ANYWHERE, "roll 3d6, d8 as pool",
     {WORD("roll"), BLANK(DICE), BLANK(PLACING), BLANK(FILLED_HAND)}},
    {PIP_STEP_DRAW, PIP_FORM_ANYWHERE, "draw 5 from cards as hand",
     {WORD("draw"), BLANK(FORMULA), WORD("from"), BLANK(DECK), BLANK(PLACING), BLANK(FILLED_HAND)}},
    {PIP_STEP_REROLL, PIP_FORM_ANYWHERE, "reroll pool where face == 1",
     {WORD("reroll"), BLANK(PIECES)}},
    {PIP_STEP_KEEP, PIP_FORM_ANYWHERE, "keep highest 2 of pool",
     {WORD("keep"), BLANK(PIECES)}},
    {PIP_STEP_DISCARD, PIP_FORM_ANYWHERE, "discard lowest 1 of pool",
     {WORD("discard"), BLANK(PIECES)}},
    {PIP_STEP_MOVE, PIP_FORM_ANYWHERE, "move pool where face == 6 to sixes",
     {WORD("move"), BLANK(PIECES), WORD("to"), BLANK(FILLED_HAND)}},
    {PIP_STEP_CHANGE, PIP_FORM_ANYWHERE, "change pool where face < 3 to face + 1",
     {WORD("change"), BLANK(PIECES), WORD("to"), BLANK(NEW_FACE)}},
    {PIP_STEP_TURN, PIP_FORM_ANYWHERE, "turn lowest 1 of pool to 6",
     {WORD("turn"), BLANK(PIECES), WORD("to"), BLANK(FACE)}},
    {PIP_STEP_EXPLODE, PIP_FORM_ANYWHERE, "explode pool where face == 6",
     {WORD("explode"), BLANK(HAND), WORD("where"), BLANK(WHERE)}},
    {PIP_STEP_CANCEL, PIP_FORM_ANYWHERE, "cancel pool with sixes",
     {WORD("cancel"), BLANK(HAND), WORD("with"), BLANK(OTHER_HAND)}},
    {PIP_STEP_RETURN, PIP_FORM_ANYWHERE, "return lowest 2 of hand",
     {WORD("return"), BLANK(PIECES)}},
    {PIP_STEP_SHUFFLE, PIP_FORM_ANYWHERE, "shuffle cards",
     {WORD("shuffle"), BLANK(DECK)}},
    {PIP_STEP_IF, PIP_FORM_OPENS, "if hits >= 2",
     {WORD("if"), BLANK(CONDITION)}},
    {PIP_STEP_IF, PIP_FORM_CONTINUES, "else if hits == 1",
     {WORD("else"), OPTIONAL("if", CONDITION)}},
    {PIP_STEP_REPEAT_UNTIL, PIP_FORM_OPENS, "repeat until hits >= 3 counting rounds",
     {WORD("repeat"), WORD("until"), BLANK(CONDITION), OPTIONAL("counting", NUMBER)}},
    {PIP_STEP_REPEAT_TIMES, PIP_FORM_OPENS, "repeat 3 times",
     {WORD("repeat"), BLANK(FORMULA), WORD("times"), OPTIONAL("counting", NUMBER)}},
    {PIP_STEP_CHOOSE_NUMBER, PIP_FORM_ANYWHERE, "choose bid from 0..3",
     {WORD("choose"), BLANK(NUMBER), WORD("from"), BLANK(LOWER), WORD(".."), BLANK(UPPER)}},
    {PIP_STEP_CHOOSE_BLOCK, PIP_FORM_OPENS, "choose",
     {WORD("choose")}},
    {PIP_STEP_CHOOSE_BLOCK, PIP_FORM_CONTINUES, "or",
     {WORD("or")}},
    {PIP_STEP_REMARK, PIP_FORM_CLOSES, "end",
     {WORD("end")}},
    {PIP_STEP_AIM, PIP_FORM_OUTSIDE, "aim for highest hits",
     {WORD("aim"), WORD("for"), BLANK(DIRECTION), BLANK(FORMULA)}},
    {PIP_STEP_RESULT, PIP_FORM_OUTSIDE, "result damage = 2 * hits",
     {WORD("result"), BLANK(RESULT), OPTIONAL("=", FORMULA)}},
    {PIP_STEP_OUTCOME, PIP_FORM_OUTSIDE, "outcome \"Success\" if hits >= 2",
     {WORD("outcome"), BLANK(LABEL), OPTIONAL("if", CONDITION)}},
    {PIP_STEP_GIVEN, PIP_FORM_OUTSIDE, "given hits >= 1",
     {WORD("given"), BLANK(CONDITION)}},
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
