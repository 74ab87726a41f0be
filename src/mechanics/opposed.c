#include "mechanics/rules.h"

/* Each side has the same fields, so a field's index is its side plus one of these. */
enum {
  DICE,
  SIDES,
  SCORING,
  TARGET,
  MODIFIER,
  REROLL,
  N_SIDE_FIELDS
};
enum {
  US = 0,
  THEM = N_SIDE_FIELDS,
  ANSWER = 2 * N_SIDE_FIELDS,
  TIES,
  RESULT,
  N_FIELDS
};
enum {
  SCORE_HIGHEST,
  SCORE_TOTAL,
  SCORE_SUCCESSES
};
enum {
  REROLL_NONE,
  REROLL_LOSING,
  REROLL_WINNING
};
enum {
  TIES_STAND,
  TIES_OURS,
  TIES_THEIRS
};
enum {
  RESULT_OUTCOME,
  RESULT_MARGIN
};

static const PipChoice scorings[] = {
    [SCORE_HIGHEST] = {"highest", N_("Highest die")},
    [SCORE_TOTAL] = {"total", N_("Total")},
    [SCORE_SUCCESSES] = {"successes", N_("Successes")},
    {NULL},
};

static const PipChoice rerolls[] = {
    [REROLL_NONE] = {"none", N_("None")},
    [REROLL_LOSING] = {"losing", N_("When losing")},
    [REROLL_WINNING] = {"winning", N_("When winning (forced)")},
    {NULL},
};

static const PipChoice ties[] = {
    [TIES_STAND] = {"none", N_("Nobody")},
    /* Translators: Our side, as the one that ties go to. */
    [TIES_OURS] = {"us", N_("Us")},
    /* Translators: The other side, as the one that ties go to. */
    [TIES_THEIRS] = {"them", N_("Them")},
    {NULL},
};

static const PipChoice results[] = {
    [RESULT_OUTCOME] = {"outcome", N_("Win, tie or loss")},
    [RESULT_MARGIN] = {"margin", N_("Margin")},
    {NULL},
};

/* clang-format off */
#define SIDE_FIELDS(side, prefix, heading, dice_knob, sides_knob, target_knob, modifier_knob)      \
  [(side) + DICE] = {prefix "-dice", N_("Dice"), N_("How many dice are rolled."),                  \
      PIP_FIELD_NUMBER, 0, "1", 0, PIP_MAX_DICE, .section = (heading), .knob_label = (dice_knob),  \
      .role = PIP_ROLE_COUNT},                                                                     \
  [(side) + SIDES] = {prefix "-sides", N_("Sides"), N_("How many sides each die has."),            \
      PIP_FIELD_NUMBER, 0, "6", 1, PIP_MAX_OUTCOMES, .section = (heading),                         \
      .knob_label = (sides_knob), .role = PIP_ROLE_SIDES},                                         \
  [(side) + SCORING] = {prefix "-scoring", N_("Score"), N_("What the dice are worth."),            \
      PIP_FIELD_CHOICE, 0, "highest", .choices = scorings, .section = (heading)},                  \
  [(side) + TARGET] = {prefix "-target", N_("Target"),                                             \
      N_("Each die that shows this or more is a success."), PIP_FIELD_NUMBER, 0, "5", 1,           \
      PIP_MAX_FIELD_VALUE, .section = (heading), .knob_label = (target_knob), .role = PIP_ROLE_TARGET},\
  [(side) + MODIFIER] = {prefix "-modifier", N_("Modifier"),                                       \
      N_("Added to the roll. It may be dice, such as d4."), PIP_FIELD_NUMBER, PIP_FIELD_ROLLED,    \
      "0", -PIP_MAX_FIELD_VALUE, PIP_MAX_FIELD_VALUE, .section = (heading),                        \
      .knob_label = (modifier_knob), .role = PIP_ROLE_MODIFIER},                                   \
  [(side) + REROLL] = {prefix "-reroll", N_("Reroll"),                                             \
      N_("When this side makes its whole roll again, at most once."), PIP_FIELD_CHOICE, 0,         \
      "none", .choices = rerolls, .section = (heading)}
/* clang-format on */

static const PipField fields[N_FIELDS] = {
    SIDE_FIELDS(US, "our", N_("Our side"), N_("Our dice"), N_("Our sides"), N_("Our target"),
                N_("Our modifier")),
    SIDE_FIELDS(THEM, "their", N_("Their side"), N_("Their dice"), N_("Their sides"),
                N_("Their target"), N_("Their modifier")),
    [ANSWER] = {"answer", N_("May answer a reroll"),
                N_("A side that falls behind through the other’s reroll may then use its own."),
                PIP_FIELD_SWITCH, 0, "false"},
    [TIES] = {"ties", N_("Ties go to"), N_("A tie that goes to the other side counts as losing."),
              PIP_FIELD_CHOICE, 0, "none", .choices = ties},
    [RESULT] = {"result", N_("Result"), N_("The margin is our score minus theirs."),
                PIP_FIELD_CHOICE, 0, "outcome", .choices = results, .role = PIP_ROLE_RESULT},
};

static gboolean both_reroll_when_losing(const PipSettings *settings) {
  return pip_choice_at(settings, US + REROLL) == REROLL_LOSING &&
         pip_choice_at(settings, THEM + REROLL) == REROLL_LOSING;
}

static const char *why_idle(const PipSettings *settings, int field) {
  if ((field == US + TARGET || field == THEM + TARGET) &&
      pip_choice_at(settings, field - TARGET + SCORING) != SCORE_SUCCESSES)
    return _("This is for counting successes.");
  if (field == ANSWER && !both_reroll_when_losing(settings))
    return _("This needs both sides to reroll when losing.");
  return NULL;
}

static const char *write_score(PipWriter *w, int side) {
  PipTerm count = pip_writer_number(w, side + DICE);
  PipTerm modifier = pip_writer_number(w, side + MODIFIER);
  const char *dice = pip_writer_dice(w, count, pip_writer_number(w, side + SIDES));
  int scoring = pip_writer_choice(w, side + SCORING);

  if (scoring == SCORE_HIGHEST && !pip_term_is(count, 1))
    dice = pip_writer_join(w, dice, "", "kh1");
  if (scoring == SCORE_SUCCESSES)
    dice =
        pip_writer_join(w, dice, "cs>=", pip_writer_value(w, pip_writer_number(w, side + TARGET)));
  return pip_term_is(modifier, 0) ? dice
                                  : pip_writer_print(w, "(%s)", pip_writer_plus(w, dice, modifier));
}

/* The condition under which a side is losing, given both scores. */
static const char *write_losing(PipWriter *w, int side, const char *ours, const char *theirs) {
  int taker = pip_writer_choice(w, TIES);

  if (side == US)
    return pip_writer_join(w, ours, taker == TIES_THEIRS ? " <= " : " < ", theirs);
  return pip_writer_join(w, ours, taker == TIES_OURS ? " >= " : " > ", theirs);
}

/* The margin after a side that lost the first toss rerolls, and the other may answer. */
static const char *write_answered_reroll(PipWriter *w, int loser, const char *ours,
                                         const char *theirs) {
  const char *again = pip_writer_name(w, "again");
  const char *winners_roll = write_score(w, loser == US ? THEM : US);

  if (loser == US)
    ours = again;
  else
    theirs = again;
  return pip_writer_print(
      w, "(let %s = %s in if %s then %s - %s else %s - %s)", again, write_score(w, loser),
      write_losing(w, loser == US ? THEM : US, ours, theirs), loser == US ? ours : winners_roll,
      loser == US ? winners_roll : theirs, ours, theirs);
}

static gboolean rerolls_after(PipWriter *w, int side, int loser) {
  return pip_writer_choice(w, side + REROLL) == (side == loser ? REROLL_LOSING : REROLL_WINNING);
}

/* The margin where a side lost the first toss; NULL if nobody rerolls then. */
static const char *write_after_losing(PipWriter *w, int loser, const char *ours,
                                      const char *theirs) {
  gboolean we_reroll = rerolls_after(w, US, loser);
  gboolean they_reroll = rerolls_after(w, THEM, loser);

  if (!we_reroll && !they_reroll)
    return NULL;
  if (both_reroll_when_losing(w->settings) && pip_writer_choice(w, ANSWER))
    return write_answered_reroll(w, loser, ours, theirs);
  return pip_writer_join(w, we_reroll ? write_score(w, US) : ours, " - ",
                         they_reroll ? write_score(w, THEM) : theirs);
}

static const char *write_margin(PipWriter *w) {
  if (!pip_is_set_at(w->settings, US + REROLL) && !pip_is_set_at(w->settings, THEM + REROLL))
    return pip_writer_join(w, write_score(w, US), " - ", write_score(w, THEM));

  const char *ours = pip_writer_name(w, "ours");
  const char *theirs = pip_writer_name(w, "theirs");
  const char *margin = pip_writer_join(w, ours, " - ", theirs);
  for (int loser = THEM; loser >= US; loser -= N_SIDE_FIELDS) {
    const char *rerolled = write_after_losing(w, loser, ours, theirs);
    if (rerolled)
      margin = pip_writer_print(w, "if %s then %s else %s", write_losing(w, loser, ours, theirs),
                                rerolled, margin);
  }
  return pip_writer_print(w, "let %s = %s in let %s = %s in %s", ours, write_score(w, US), theirs,
                          write_score(w, THEM), margin);
}

static const char *write_formula(PipWriter *w) {
  const char *margin = write_margin(w);
  int taker = pip_writer_choice(w, TIES);

  if (pip_writer_choice(w, RESULT) == RESULT_MARGIN)
    return margin;
  if (taker == TIES_STAND)
    return pip_writer_print(w, "max(-1, min(1, %s))", margin);
  return pip_writer_print(w, "if (%s) %s 0 then 1 else -1", margin,
                          taker == TIES_OURS ? ">=" : ">");
}

static const char *name_score(PipWriter *w, int side) {
  return pip_writer_name(w, side == US ? "ours" : "theirs");
}

static const char *name_for_side(PipWriter *w, int side, const char *wish) {
  return pip_writer_join(w, side == US ? "our" : "their", "_", wish);
}

static PipTerm take_input(PipWriter *w, int side, int field, const char *wish) {
  return pip_writer_input(w, side + field, name_for_side(w, side, wish));
}

static void write_side_steps(PipWriter *w, int side) {
  const char *pool = pip_writer_name(w, name_for_side(w, side, "pool"));
  const char *score = pool;
  int scoring = pip_writer_choice(w, side + SCORING);

  if (scoring == SCORE_HIGHEST)
    score = pip_writer_print(w, "highest(%s)", pool);
  if (scoring == SCORE_SUCCESSES)
    score = pip_writer_print(w, "count(%s where face >= %s)", pool,
                             take_input(w, side, TARGET, "target").text);
  pip_writer_step(
      w, "roll %s as %s",
      pip_writer_dice(w, take_input(w, side, DICE, "dice"), take_input(w, side, SIDES, "size")),
      pool);
  pip_writer_step(w, "%s = %s", name_score(w, side),
                  pip_writer_plus(w, score, take_input(w, side, MODIFIER, "modifier")));
}

static const char *write_losing_now(PipWriter *w, int side) {
  return write_losing(w, side, name_score(w, US), name_score(w, THEM));
}

static void write_reroll_steps(PipWriter *w) {
  gboolean is_open = FALSE;

  for (int loser = US; loser <= THEM; loser += N_SIDE_FIELDS) {
    int winner = loser == US ? THEM : US;
    if (!rerolls_after(w, loser, loser) && !rerolls_after(w, winner, loser))
      continue;
    if (is_open)
      pip_writer_else(w, write_losing_now(w, loser));
    else
      pip_writer_open(w, "if %s", write_losing_now(w, loser));
    is_open = TRUE;
    for (int side = US; side <= THEM; side += N_SIDE_FIELDS)
      if (rerolls_after(w, side, loser))
        write_side_steps(w, side);
    if (both_reroll_when_losing(w->settings) && pip_writer_choice(w, ANSWER)) {
      pip_writer_open(w, "if %s", write_losing_now(w, winner));
      write_side_steps(w, winner);
      pip_writer_end(w);
    }
  }
  if (is_open)
    pip_writer_end(w);
}

static void write_steps(PipWriter *w) {
  write_side_steps(w, US);
  write_side_steps(w, THEM);
  write_reroll_steps(w);
  if (pip_writer_choice(w, RESULT) == RESULT_MARGIN) {
    pip_writer_step(w, "result %s = %s - %s", pip_writer_name_result(w, "margin"),
                    name_score(w, US), name_score(w, THEM));
    return;
  }

  const char *result = pip_writer_name_result(w, "win_or_loss");
  pip_writer_open(w, "if %s", write_losing_now(w, THEM));
  pip_writer_step(w, "%s = 1", result);
  if (pip_writer_choice(w, TIES) == TIES_STAND) {
    pip_writer_else(w, pip_writer_join(w, name_score(w, US), " == ", name_score(w, THEM)));
    pip_writer_step(w, "%s = 0", result);
  }
  pip_writer_else(w, NULL);
  pip_writer_step(w, "%s = -1", result);
  pip_writer_end(w);
  pip_writer_step(w, "result %s", result);
}

static const char *describe_successes(PipWriter *w, int side, const char *dice) {
  PipTerm target = pip_writer_number(w, side + TARGET);
  PipTerm modifier = pip_writer_number(w, side + MODIFIER);
  /* Translators: %s is dice, such as 3d6. */
  const char *text = target.open ? pip_writer_print(w, _("successes of %s"), dice)
                                 /* Translators: Dice and their target, as in "3d6 at 5+". */
                                 : pip_writer_print(w, _("%s at %s+"), dice, target.text);

  if (pip_term_is(modifier, 0) || modifier.open)
    return text;
  if (w->wording)
    /* Translators: Dice and their modifier, as in "3d6 at 5+ with +1". */
    return pip_writer_print(w, C_("modifier", "%s with %s"), text,
                            pip_writer_plus(w, "", modifier));
  return pip_writer_plus(w, pip_writer_print(w, "(%s)", text), modifier);
}

static const char *describe_side(PipWriter *w, int side) {
  PipTerm count = pip_writer_number(w, side + DICE);
  PipTerm sides = pip_writer_number(w, side + SIDES);
  const char *dice = pip_writer_dice(w, count, sides);
  int scoring = pip_writer_choice(w, side + SCORING);

  if (count.open && !sides.open)
    /* Translators: %s is a die, as in "best of several d6". */
    dice = pip_writer_print(w, _("several %s"), dice);
  if (scoring == SCORE_SUCCESSES)
    return describe_successes(w, side, dice);
  dice = pip_writer_plus(w, dice, pip_writer_number(w, side + MODIFIER));
  if (scoring == SCORE_HIGHEST && !pip_term_is(count, 1))
    return pip_writer_print(w, _("best of %s"), dice);
  return dice;
}

static void describe_rerolls(PipWriter *w) {
  int ours = pip_writer_choice(w, US + REROLL);
  int theirs = pip_writer_choice(w, THEM + REROLL);

  if (both_reroll_when_losing(w->settings)) {
    pip_writer_say(w, PIP_PHRASE_REROLL,
                   pip_writer_choice(w, ANSWER) ? _("both reroll when losing and may answer")
                                                : _("both reroll when losing"));
    return;
  }
  if (ours != REROLL_NONE)
    pip_writer_say(w, PIP_PHRASE_REROLL,
                   ours == REROLL_LOSING ? _("we reroll when losing")
                                         : _("we reroll when winning"));
  if (theirs != REROLL_NONE)
    pip_writer_say(w, PIP_PHRASE_REROLL,
                   theirs == REROLL_LOSING ? _("they reroll when losing")
                                           : _("they reroll when winning"));
}

static void describe(PipWriter *w) {
  const char *ours = describe_side(w, US);
  const char *theirs = describe_side(w, THEM);
  int taker = pip_writer_choice(w, TIES);

  /* Translators: The two sides of an opposed roll, as in "2d6 against d12". */
  pip_writer_say(w, PIP_PHRASE_HEADLINE, pip_writer_print(w, _("%s against %s"), ours, theirs));
  describe_rerolls(w);
  if (taker != TIES_STAND)
    pip_writer_say(w, PIP_PHRASE_RULE, taker == TIES_OURS ? _("we win ties") : _("they win ties"));
  if (pip_writer_choice(w, RESULT) == RESULT_MARGIN)
    pip_writer_say(w, PIP_PHRASE_RESULT, _("margin"));
}

static PipResultKind get_result_kind(const PipSettings *settings) {
  return pip_choice_at(settings, RESULT) == RESULT_MARGIN ? PIP_RESULT_MARGIN : PIP_RESULT_CONTEST;
}

/* The same for every way of settling ties, so that rolls that differ in it can share a chart. A
 * margin of 0 is not called a tie where somebody wins with it. */
static int get_ready_bands(const PipSettings *settings, PipReadyBand *bands) {
  gboolean zero_is_taken =
      pip_choice_at(settings, RESULT) == RESULT_MARGIN && pip_is_set_at(settings, TIES);

  bands[0] = (PipReadyBand){zero_is_taken ? _("Behind") : _("Loss"), G_MININT64};
  /* Translators: Both sides have the same score. */
  bands[1] = (PipReadyBand){zero_is_taken ? _("Equal") : _("Tie"), 0};
  bands[2] = (PipReadyBand){zero_is_taken ? _("Ahead") : _("Win"), 1};
  return 3;
}

static const PipMechanicRules rules = {
    .write = write_formula,
    .write_steps = write_steps,
    .describe = describe,
    .get_result_kind = get_result_kind,
    .why_idle = why_idle,
    .get_ready_bands = get_ready_bands,
};

const PipMechanic pip_mechanic_opposed = {
    /* Translators: A kind of roll, as in "opposed roll". */
    "opposed", N_("Opposed"), N_("Two sides roll against each other"),
    fields,    N_FIELDS,      .rules = &rules,
};
