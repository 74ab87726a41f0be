#include "mechanics/rules.h"
#include "mechanics/whole.h"

#define MAX_FACES 1000
#define MOST_PRINTED_FACES 12

enum {
  DICE,
  SIDES,
  MODIFIER,
  REROLL,
  KEEP,
  KEPT,
  EXPLODE,
  FACES,
  N_FIELDS
};
typedef enum {
  REROLL_NONE,
  REROLL_ONES,
  REROLL_TOP,
  REROLL_LOWS,
  REROLL_HIGHS
} Reroll;
enum {
  KEEP_ALL,
  KEEP_HIGHEST,
  KEEP_LOWEST
};
enum {
  EXPLODE_NONE,
  EXPLODE_ADD,
  EXPLODE_COMPOUND
};

static const PipChoice rerolls[] = {
    [REROLL_NONE] = {"none", N_("None")},    [REROLL_ONES] = {"ones", N_("1s")},
    [REROLL_TOP] = {"top", N_("Top faces")}, [REROLL_LOWS] = {"lows", N_("Lows")},
    [REROLL_HIGHS] = {"highs", N_("Highs")}, {NULL},
};

static const char *const reroll_phrases[] = {
    [REROLL_ONES] = N_("reroll 1s"),
    [REROLL_TOP] = N_("reroll top faces"),
    [REROLL_LOWS] = N_("reroll lows"),
    [REROLL_HIGHS] = N_("reroll highs"),
};

static const PipChoice keeps[] = {
    [KEEP_ALL] = {"all", N_("All")},
    [KEEP_HIGHEST] = {"highest", N_("Highest")},
    [KEEP_LOWEST] = {"lowest", N_("Lowest")},
    {NULL},
};

static const PipChoice explosions[] = {
    [EXPLODE_NONE] = {"none", N_("No")},
    [EXPLODE_ADD] = {"add", N_("As extra dice")},
    [EXPLODE_COMPOUND] = {"compound", N_("Into the same die")},
    {NULL},
};

static const PipField fields[N_FIELDS] = {
    [DICE] = {"dice", N_("Dice"), N_("How many dice are rolled."), PIP_FIELD_NUMBER, 0, "3", 0,
              PIP_MAX_DICE, .role = PIP_ROLE_COUNT},
    [SIDES] = {"sides", N_("Sides"), N_("How many sides each die has."), PIP_FIELD_NUMBER, 0, "6",
               1, PIP_MAX_OUTCOMES, .role = PIP_ROLE_SIDES},
    [MODIFIER] = {"modifier", N_("Modifier"), N_("Added to the roll. It may be dice, such as d4."),
                  PIP_FIELD_NUMBER, PIP_FIELD_ROLLED, "0", -PIP_MAX_FIELD_VALUE,
                  PIP_MAX_FIELD_VALUE, .role = PIP_ROLE_MODIFIER},
    [REROLL] =
        {"reroll", N_("Reroll"),
         N_("These dice are rolled again, once. Lows are below the die’s average, and highs above it."),
         PIP_FIELD_CHOICE, 0, "none", .choices = rerolls, .role = PIP_ROLE_REROLL},
    [KEEP] = {"keep", N_("Keep"), N_("Which of the dice are added up."), PIP_FIELD_CHOICE, 0, "all",
              .choices = keeps},
    [KEPT] = {"kept", N_("Dice kept"), N_("How many of the highest or lowest dice are added up."),
              PIP_FIELD_NUMBER, 0, "1", 0, PIP_MAX_DICE},
    [EXPLODE] =
        {"explode", N_("Exploding"),
         N_("Each top face is rolled again and added. The two ways differ only when some dice are not kept."),
         PIP_FIELD_CHOICE, PIP_FIELD_RARE, "none", .choices = explosions},
    [FACES] = {"faces", N_("Custom faces"), N_("The numbers on each die, such as 0, 0, 1, 1, 2."),
               PIP_FIELD_FACES, PIP_FIELD_RARE, ""},
};

/* A die as the formula needs it. The values are fit for modifiers. */
typedef struct {
  const char *sides; /* what follows the "d" */
  const char *top;
  const char *last_low;
  const char *first_high;
  gboolean all_top;
  const char *faces; /* custom ones, with commas; or NULL */
} Die;

GArray *pip_faces_parse(const char *text, GError **error) {
  g_autofree char *bare = g_strdelimit(g_strdup(text), "{}", ' ');
  g_autoptr(GArray) faces = pip_whole_list_parse(bare, MAX_FACES, error);

  for (guint i = 0; faces && i < faces->len; i++)
    if (!pip_field_check_range(&fields[MODIFIER], g_array_index(faces, gint64, i), error))
      return NULL;
  return g_steal_pointer(&faces);
}

static gint64 divide_down(gint64 a, gint64 b) {
  return a / b - (a % b < 0);
}

/* The notation's ranges have no step, so longer lists are spelled out. */
static const char *write_faces(PipWriter *w, const GArray *faces) {
  const char *list = NULL;

  for (guint i = 0; i < faces->len; i++) {
    guint first = i;
    while (i + 1 < faces->len &&
           g_array_index(faces, gint64, i + 1) == g_array_index(faces, gint64, i) + 1)
      i++;
    g_autofree char *run =
        pip_whole_list_format(&g_array_index(faces, gint64, first), i - first + 1);
    list = pip_writer_join(w, list, ", ", pip_writer_print(w, "%s", run));
  }
  return list;
}

static Die make_custom_die(PipWriter *w, const GArray *faces) {
  gint64 top = G_MININT64;
  gint64 sum = 0;

  for (guint i = 0; i < faces->len; i++) {
    top = MAX(top, g_array_index(faces, gint64, i));
    sum += g_array_index(faces, gint64, i);
  }
  const char *list = write_faces(w, faces);
  return (Die){pip_writer_print(w, "{%s}", list),
               pip_writer_constant(w, top).text,
               pip_writer_constant(w, divide_down(sum - 1, faces->len)).text,
               pip_writer_constant(w, divide_down(sum, faces->len) + 1).text,
               sum == top * faces->len,
               list};
}

static Die make_die(PipWriter *w) {
  GError *error = NULL;
  g_autoptr(GArray) faces = pip_faces_parse(pip_writer_field_text(w, FACES), &error);

  if (!faces)
    pip_writer_fail(w, FACES, error);
  else if (faces->len > 0)
    return make_custom_die(w, faces);

  PipTerm sides = pip_writer_input(w, SIDES, "size");
  const char *top = pip_writer_value(w, sides);
  if (sides.constant)
    return (Die){top, top, pip_writer_constant(w, sides.value / 2).text,
                 pip_writer_constant(w, (sides.value + 3) / 2).text, sides.value == 1};
  return (Die){top, top, pip_writer_print(w, "(%s / 2)", sides.text),
               pip_writer_print(w, "((%s + 3) / 2)", sides.text)};
}

static const char *write_dice(PipWriter *w, const Die *die) {
  return pip_writer_dice_of(w, pip_writer_input(w, DICE, "dice"), die->sides);
}

static const char *write_reroll(PipWriter *w, const Die *die) {
  switch ((Reroll)pip_writer_choice(w, REROLL)) {
  case REROLL_ONES:
    return "ro1";
  case REROLL_TOP:
    return pip_writer_join(w, "ro", "", die->top);
  case REROLL_LOWS:
    return pip_writer_join(w, "ro", "<=", die->last_low);
  case REROLL_HIGHS:
    return pip_writer_join(w, "ro", ">=", die->first_high);
  case REROLL_NONE:
    return "";
  }
  g_assert_not_reached();
}

static const char *write_keep(PipWriter *w) {
  int keep = pip_writer_choice(w, KEEP);
  if (keep == KEEP_ALL)
    return "";
  return pip_writer_join(w, keep == KEEP_HIGHEST ? "kh" : "kl", "",
                         pip_writer_value(w, pip_writer_number(w, KEPT)));
}

static const char *write_thrown(PipWriter *w, const Die *die) {
  static const char *const marks[] = {"", "!", "!!"};
  return pip_writer_print(w, "%s%s%s", write_dice(w, die), write_reroll(w, die),
                          marks[pip_writer_choice(w, EXPLODE)]);
}

static const char *write_formula(PipWriter *w) {
  Die die = make_die(w);
  const char *term = pip_writer_join(w, write_thrown(w, &die), "", write_keep(w));

  if (pip_writer_choice(w, EXPLODE) != EXPLODE_NONE && die.all_top)
    pip_writer_fail_endless(w, EXPLODE);
  return pip_writer_plus(w, term, pip_writer_number(w, MODIFIER));
}

static const char *write_rerolled_where(PipWriter *w, const Die *die, const char *top) {
  Reroll reroll = pip_writer_choice(w, REROLL);

  if (reroll == REROLL_ONES || reroll == REROLL_TOP)
    return pip_writer_join(w, "face", " == ", reroll == REROLL_TOP ? top : "1");
  if (die->faces)
    return reroll == REROLL_LOWS ? pip_writer_join(w, "face", " <= ", die->last_low)
                                 : pip_writer_join(w, "face", " >= ", die->first_high);

  const char *middle = pip_writer_name(w, "middle");
  pip_writer_step(w, reroll == REROLL_LOWS ? "%s = %s / 2" : "%s = (%s + 1) / 2", middle, top);
  return pip_writer_join(w, "face", reroll == REROLL_LOWS ? " <= " : " > ", middle);
}

static void write_throwing_steps(PipWriter *w, const Die *die, const char *pool) {
  const char *top = die->faces ? die->top : pip_writer_input(w, SIDES, "size").text;
  const char *dice = write_dice(w, die);

  if (die->faces) {
    const char *kind = pip_writer_name(w, "custom");
    pip_writer_step(w, "die %s: %s", kind, die->faces);
    dice = pip_writer_join(w, pip_writer_value(w, pip_writer_input(w, DICE, "dice")), " ", kind);
  }
  pip_writer_step(w, "roll %s as %s", dice, pool);
  if (pip_writer_choice(w, REROLL) != REROLL_NONE)
    pip_writer_step(w, "reroll %s where %s", pool, write_rerolled_where(w, die, top));
  if (pip_writer_choice(w, EXPLODE) != EXPLODE_NONE)
    pip_writer_step(w, "explode %s where face == %s", pool, top);
}

static void write_steps(PipWriter *w) {
  Die die = make_die(w);
  const char *pool = pip_writer_name(w, "pool");
  int explode = pip_writer_choice(w, EXPLODE), keep = pip_writer_choice(w, KEEP);

  if (explode != EXPLODE_NONE && die.all_top)
    pip_writer_fail_endless(w, EXPLODE);
  /* The step “explode” neither rerolls the dice that it adds nor joins them to the first. */
  if ((explode != EXPLODE_NONE && pip_writer_choice(w, REROLL) != REROLL_NONE) ||
      (explode == EXPLODE_COMPOUND && keep != KEEP_ALL))
    pip_writer_step(w, "roll %s as %s", write_thrown(w, &die), pool);
  else
    write_throwing_steps(w, &die, pool);
  if (keep != KEEP_ALL)
    pip_writer_step(w, "keep %s %s of %s", keeps[keep].key, pip_writer_input(w, KEPT, "kept").text,
                    pool);
  pip_writer_step(w, "result %s = %s", pip_writer_name_result(w, "total"),
                  pip_writer_plus(w, pool, pip_writer_input(w, MODIFIER, "modifier")));
}

static const char *describe_faces(PipWriter *w) {
  g_autoptr(GArray) faces = pip_faces_parse(pip_writer_field_text(w, FACES), NULL);
  const char *list = NULL;

  if (faces->len > MOST_PRINTED_FACES)
    return pip_writer_print(w, ngettext("%u custom face", "%u custom faces", faces->len),
                            faces->len);
  for (guint i = 0; i < faces->len; i++)
    list =
        pip_writer_join(w, list, "/", pip_writer_constant(w, g_array_index(faces, gint64, i)).text);
  /* Translators: %s lists the numbers on a die, as in "faces 0/0/1/2". */
  return pip_writer_print(w, _("faces %s"), list);
}

static const char *describe_dice(PipWriter *w, const Die *die) {
  if (!w->wording)
    return write_dice(w, die);
  return pip_writer_dice(w, pip_writer_number(w, DICE),
                         die->faces ? (PipTerm){.open = TRUE} : pip_writer_number(w, SIDES));
}

static const char *describe_keep(PipWriter *w, gboolean highest) {
  PipTerm kept = pip_writer_number(w, KEPT);

  if (kept.open)
    return highest ? _("keep the highest dice") : _("keep the lowest dice");
  /* Translators: %s is a number of dice. It is part of a roll's name, so use no brackets. */
  return pip_writer_print(w, highest ? C_("name", "keep highest %s") : C_("name", "keep lowest %s"),
                          kept.text);
}

static void describe(PipWriter *w) {
  Die die = make_die(w);
  const char *dice = describe_dice(w, &die);
  int reroll = pip_writer_choice(w, REROLL);
  int explode = pip_writer_choice(w, EXPLODE);
  int keep = pip_writer_choice(w, KEEP);

  pip_writer_say(w, PIP_PHRASE_HEADLINE, pip_writer_plus(w, dice, pip_writer_number(w, MODIFIER)));
  if (w->wording && die.faces)
    pip_writer_say(w, PIP_PHRASE_HEADLINE, describe_faces(w));
  if (reroll != REROLL_NONE)
    pip_writer_say(w, PIP_PHRASE_REROLL, _(reroll_phrases[reroll]));
  if (explode != EXPLODE_NONE)
    pip_writer_say(w, PIP_PHRASE_RULE,
                   explode == EXPLODE_ADD ? _("exploding") : _("exploding into one die"));
  if (keep != KEEP_ALL)
    pip_writer_say(w, PIP_PHRASE_RULE, describe_keep(w, keep == KEEP_HIGHEST));
}

static gboolean has_custom_faces(const PipSettings *settings) {
  const char *text = pip_settings_get_text(settings, pip_slot_at(settings, FACES, 0));
  return strpbrk(text, "0123456789") != NULL;
}

static const char *why_idle(const PipSettings *settings, int field) {
  if (field == SIDES && has_custom_faces(settings))
    return _("The dice have custom faces.");
  if (field == KEPT && pip_choice_at(settings, KEEP) == KEEP_ALL)
    return _("All dice are kept.");
  return NULL;
}

static PipResultKind get_result_kind(const PipSettings *settings) {
  return PIP_RESULT_TOTAL;
}

static const PipMechanicRules rules = {
    .write = write_formula,
    .write_steps = write_steps,
    .describe = describe,
    .get_result_kind = get_result_kind,
    .why_idle = why_idle,
    .formula_reads_well = TRUE,
};

const PipMechanic pip_mechanic_total = {
    "total", N_("Total"), N_("Several dice added up, or the best or worst of them"),
    fields,  N_FIELDS,    .rules = &rules,
};
