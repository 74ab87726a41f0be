#include "ui/dialogs/reference-topics.h"

#include <glib/gi18n.h>

static const char dice[] = N_("Dice");
static const char rerolls[] = N_("Rerolls and Explosions");
static const char keeping[] = N_("Keeping and Counting");
static const char arithmetic[] = N_("Arithmetic and Logic");
static const char pools[] = N_("Looking at a Pool");
static const char combat[] = N_("Combat");
static const char basics[] = N_("Steps: Rolling and Results");
static const char pieces[] = N_("Steps: Dice and Cards in a Hand");
static const char flow[] = N_("Steps: Conditions, Loops and Choices");

static const PipReferenceTopic topics[] = {
    {dice, N_("Several dice"), N_("Roll three six-sided dice and add them up."), "3d6"},
    {dice, N_("Percentile die"), N_("A number from 1 to 100."), "d%"},
    {dice, N_("Fate dice"), N_("Each Fate or Fudge die shows −1, 0 or 1."), "4dF"},
    {dice, N_("Custom faces"), N_("List the faces. Two dots stand for a range."), "d{0,0,1..4}"},
    {dice, N_("Weighted faces"), N_("After a colon, the number of sides that show the face."),
     "d{1:3, 2:5, 7}"},
    {dice, N_("A rolled number of dice"),
     N_("The count and the sides may be formulas or knobs, in parentheses."), "(d4)d6"},
    {dice, N_("Mixed dice"), N_("In a group, each member counts as one die."), "{d8, d6, d6}kh2"},
    {dice, N_("Labels"), N_("Text in square brackets is only there for the reader."),
     "2d6[fire] + 4"},

    {rerolls, N_("Reroll once"), N_("Dice that match are rolled again, and the new result stands."),
     "2d6ro<=2"},
    {rerolls, N_("Reroll repeatedly"), N_("Dice are rolled again for as long as they match."),
     "4d6rr1"},
    {rerolls, N_("Limited rerolls"), N_("Reroll at most two of the dice that show 4 or less."),
     "5d6ro2<=4"},
    {rerolls, N_("Exploding dice"), N_("The highest face adds another die, which can explode too."),
     "3d6!"},
    {rerolls, N_("Exploding on other faces"), N_("A 9 or a 10 adds another die."), "d10!>=9"},
    {rerolls, N_("Exploding once"), N_("The added die does not explode again."), "3d6!o"},
    {rerolls, N_("A range of faces"),
     N_("Two dots give a range, for rerolls, explosions and counts."), "3d8ro2..5"},
    {rerolls, N_("Compounding dice"), N_("Extra rolls are added to the die that exploded (acing)."),
     "{d8!!, d6!!}kh"},
    {rerolls, N_("Minimum or maximum per die"),
     N_("With min, a low die counts as that value. With max, a high one does."), "2d6min3"},

    {keeping, N_("Advantage"), N_("Roll two dice and keep the highest."), "2d20kh"},
    {keeping, N_("Disadvantage"), N_("Roll two dice and keep the lowest."), "2d20kl"},
    {keeping, N_("Keep several"), N_("Add up the three highest of four dice."), "4d6kh3"},
    {keeping, N_("Drop dice"), N_("Drop the highest and the lowest, which leaves the middle die."),
     "3d20dh1dl1"},
    {keeping, N_("Count successes"), N_("Each die of 5 or more is one hit."), "5d6cs>=5"},
    {keeping, N_("Double successes"), N_("Counts add up, so here a 10 counts twice."),
     "6d10cs>=7cs10"},
    {keeping, N_("Deduct failures"), N_("Each 1 cancels a success."), "6d10cs>=6df1"},

    {arithmetic, N_("Add, subtract, multiply"), N_("Every mention of a die is a separate roll."),
     "2 * d8 + d6 - 1"},
    {arithmetic, N_("Divide"),
     N_("Division rounds down, unless you wrap it in ceil (up) or round (nearest)."),
     "ceil(8d6 / 2)"},
    {arithmetic, N_("Compare with a target"), N_("A comparison gives 1 for yes and 0 for no."),
     "d20 + 5 >= 15"},
    {arithmetic, N_("Combine conditions"), N_("Join comparisons with “and”, “or” and “not”."),
     "d20 >= 11 and not d6 == 1"},
    {arithmetic, N_("Choose between rolls"), N_("Roll damage only on a hit."),
     "if d20 + 5 >= 15 then 2d6 + 3 else 0"},
    {arithmetic, N_("Use one roll twice"), N_("Give a roll a name, here to check for a critical."),
     "let r = d20 in if r == 20 then 2d8 else if r >= 11 then d8 else 0"},
    {arithmetic, N_("Larger or smaller"), N_("Use max or min to pick one of several results."),
     "max(1, d6 - 2)"},
    {arithmetic, N_("Distance"), N_("The absolute value drops the minus sign."), "abs(d6 - d6)"},
    {arithmetic, N_("Remainder"), N_("What is left after dividing, here the last digit."),
     "mod(d%, 10)"},
    {arithmetic, N_("Repeat a roll"), N_("Make the same roll several times and add the results."),
     "repeat(3, max(0, d6 - 2))"},
    {arithmetic, N_("Use another roll"),
     N_("Make a roll of this study, by the name that you gave it."), "roll(\"Attack\") + 2"},

    {pools, N_("Count in several ways"), N_("Name a pool to count the same dice more than once."),
     "let p = 6d6 in count(p >= 5) - count(p == 1)"},
    {pools, N_("Highest or lowest die"), N_("Pick a die by its rank, here the second highest."),
     "highest(4d6, 2)"},
    {pools, N_("Matching dice"), N_("The size of the largest set: 2 is a pair, 3 a triple."),
     "matches(5d6)"},
    {pools, N_("Straights"), N_("The length of the longest run of consecutive faces."), "run(5d6)"},

    {combat, N_("Foes killed"),
     N_("Give the hit points of a foe, the number of rounds, then the damage of each attack."),
     "kills(7, 10, d8 + 3, d6)"},
    {combat, N_("Rounds to kill"), N_("Give the foe’s hit points, then the damage of each attack."),
     "rounds_to_kill(30, 2d6 + 3)"},

    {basics, N_("Roll, then read the hand"),
     N_("A hand holds dice. Each result is one number about it, and there can be several."),
     "roll 5d6 as pool\nresult hits = count(pool >= 5)\nresult ones = count(pool == 1)"},
    {basics, N_("Inputs"), N_("An input is a field in the roll’s card. Yes or no makes a switch."),
     "input dice \"Dice\" = 3 from 1..9\ninput aimed \"Aimed\" = no\n"
     "result total = (dice)d6 + 2 * aimed"},
    {basics, N_("Named outcomes"), N_("The first that holds applies. The last has no condition."),
     "total = 2d6 + 1\noutcome \"Hit\" if total >= 10\noutcome \"Graze\" if total >= 7\n"
     "outcome \"Miss\""},
    {basics, N_("Only some rolls"), N_("Count only the rolls for which a condition holds."),
     "roll 2d6 as pair\ngiven matches(pair) == 1\nresult total = pair"},
    {basics, N_("Symbol dice"),
     N_("List the faces, then ask a hand how many of a symbol it shows."),
     "die red: 3 x hit, 2 hit, 2 x blank\nroll 4 red as pool\nresult hits = pool.hit"},
    {basics, N_("Decks and bags"), N_("Cards and chips are drawn without being put back."),
     "deck cards: 4 x ace, 48 x blank\ndraw 5 from cards as hand\nresult aces = hand.ace"},

    {pieces, N_("Reroll some dice"), N_("Pick them by rank, by a condition, or by both."),
     "roll 4d6 as pool\nreroll lowest 2 of pool where face < 3\nresult total = pool"},
    {pieces, N_("Keep or discard"), N_("Keeping discards the rest of the hand."),
     "roll 2d6, d8, d10 as pool\ndiscard pool where face == 1\nkeep highest 2 of pool\n"
     "result total = pool"},
    {pieces, N_("Set dice aside"), N_("Move them to another hand."),
     "roll 6d6 as pool\nmove pool where copies >= 2 to kept\nresult score = kept"},
    {pieces, N_("Change numbers"), N_("Give each of the dice a new number."),
     "roll 3d6 as pool\nchange pool where face < 3 to face + 2\nresult total = pool"},
    {pieces, N_("Turn dice over"), N_("Each of the dice now shows another of its faces."),
     "die red: 2 x hit, eye, 3 x blank\nroll 3 red as pool\nturn pool where eye to hit\n"
     "result hits = pool.hit"},
    {pieces, N_("Explode"), N_("Each such die brings another, which can explode in turn."),
     "roll 3d6 as pool\nexplode pool where face == 6\nresult hits = count(pool >= 5)"},
    {pieces, N_("Cancel dice"), N_("Alike dice leave both hands, one for one."),
     "roll 4d6 as ours\nroll 2d6 as theirs\ncancel ours with theirs\nresult best = highest(ours)"},
    {pieces, N_("Pair dice off"), N_("Compare two hands from the highest die down."),
     "roll 3d6 as ours\nroll 2d6 as theirs\nresult won = pairs(ours > theirs)"},
    {pieces, N_("Put cards back"), N_("Return some cards, or shuffle all of a deck’s back in."),
     "deck cards: 2 x 1..6\ndraw 3 from cards as hand\nreturn lowest 1 of hand\n"
     "draw 1 from cards into hand\nresult total = hand"},

    {flow, N_("Only if"), N_("The steps up to “else” or “end” are taken if the condition holds."),
     "if d20 + 5 >= 15\n  damage = 2d6\nelse\n  damage = 1\nend\nresult damage"},
    {flow, N_("Repeat steps"), N_("Take the same steps a number of times."),
     "best = 0\nrepeat 3 times\n  best = max(best, 2d6)\nend\nresult best"},
    {flow, N_("Repeat until"), N_("Go on until a condition holds, and count the passes."),
     "hp = 20\nrepeat until hp <= 0 counting rounds\n  hp = hp - d8\nend\nresult rounds"},
    {flow, N_("Best play"), N_("The player picks the dice that serve the aim best."),
     "aim for highest alike\nroll 4d6 as dice\nreroll any of dice\nresult alike = matches(dice)"},
    {flow, N_("One way or another"),
     N_("The player takes the better block, knowing what has been rolled."),
     "aim for highest score\nscore = d6\nchoose\n  score = score + 1\nor\n  score = d8\nend\n"
     "result score"},
    {flow, N_("An opponent"), N_("Someone else makes this choice, and plays against the aim."),
     "aim for highest total\nroll 3d6 as pool\nopponent reroll up to 1 of pool\nresult total = pool"},
};

const PipReferenceTopic *pip_reference_get_topics(gsize *n_topics) {
  *n_topics = G_N_ELEMENTS(topics);
  return topics;
}

gboolean pip_reference_topic_has_steps(const PipReferenceTopic *self) {
  return self->section == basics || self->section == pieces || self->section == flow;
}

gboolean pip_reference_topic_matches(const PipReferenceTopic *self, const char *query) {
  g_autofree char *text =
      g_strjoin("\n", _(self->section), _(self->title), _(self->explanation), self->example, NULL);
  g_autofree char *folded_text = g_utf8_casefold(text, -1);
  g_autofree char *folded_query = g_utf8_casefold(query, -1);
  g_auto(GStrv) words = g_strsplit(folded_query, " ", -1);

  for (char **word = words; *word != NULL; word++) {
    if (strstr(folded_text, *word) == NULL)
      return FALSE;
  }
  return TRUE;
}
