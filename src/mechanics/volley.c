#include "mechanics/rules.h"

#define MAX_STAGES 10

enum {
  SHOTS,
  NAME,
  TARGET,
  REROLL,
  GO_ON,
  SIDES,
  DAMAGE,
  WOUNDS,
  N_FIELDS
};
typedef enum {
  REROLL_NONE,
  REROLL_ONES,
  REROLL_TOP,
  REROLL_FAILURES,
  REROLL_SUCCESSES
} Reroll;
enum {
  GO_ON_SUCCESSES,
  GO_ON_FAILURES
};

static const PipChoice rerolls[] = {
    [REROLL_NONE] = {"none", N_("None")},
    [REROLL_ONES] = {"ones", N_("1s")},
    [REROLL_TOP] = {"top", N_("Top faces")},
    [REROLL_FAILURES] = {"failures", N_("Failures")},
    [REROLL_SUCCESSES] = {"successes", N_("Successes")},
    {NULL},
};

static const char *const reroll_phrases[] = {
    [REROLL_ONES] = N_("reroll 1s"),
    [REROLL_TOP] = N_("reroll top faces"),
    [REROLL_FAILURES] = N_("reroll failures"),
    [REROLL_SUCCESSES] = N_("reroll successes"),
};

static const PipChoice survivors[] = {
    [GO_ON_SUCCESSES] = {"successes", N_("Successes")},
    [GO_ON_FAILURES] = {"failures", N_("Failures")},
    {NULL},
};

static const PipField fields[N_FIELDS] = {
    [SHOTS] = {"shots", N_("Shots"), N_("How many shots are fired. It may be dice, such as 2d6."),
               PIP_FIELD_NUMBER, PIP_FIELD_ROLLED, "10", 0, PIP_MAX_DICE, .role = PIP_ROLE_COUNT},
    [NAME] = {"name", N_("Name"), N_("What this stage is called."), PIP_FIELD_NAME,
              PIP_FIELD_LISTED | PIP_FIELD_RARE, ""},
    [TARGET] = {"target", N_("Target"), N_("Each die that shows this or more is a success."),
                PIP_FIELD_NUMBER, PIP_FIELD_LISTED, "4", 1, PIP_MAX_FIELD_VALUE,
                .role = PIP_ROLE_TARGET},
    [REROLL] = {"reroll", N_("Reroll"), N_("These dice are rolled again, once."), PIP_FIELD_CHOICE,
                PIP_FIELD_LISTED, "none", .choices = rerolls},
    [GO_ON] = {"go-on", N_("Go on with"),
               N_("Which dice reach the next stage. After a saving throw it is the failures."),
               PIP_FIELD_CHOICE, PIP_FIELD_LISTED, "successes", .choices = survivors},
    [SIDES] = {"sides", N_("Sides"), N_("How many sides each die has."), PIP_FIELD_NUMBER,
               PIP_FIELD_LISTED | PIP_FIELD_RARE, "6", 1, PIP_MAX_OUTCOMES, .role = PIP_ROLE_SIDES},
    [DAMAGE] = {"damage", N_("Damage each"),
                N_("Dealt by each shot that gets through. It may be dice, such as d3."),
                PIP_FIELD_NUMBER, PIP_FIELD_ROLLED, "1", 0, PIP_MAX_FIELD_VALUE},
    [WOUNDS] =
        {"wounds", N_("Wounds per model"),
         N_("With this, the result is models slain. Damage beyond a model’s wounds is lost."),
         PIP_FIELD_NUMBER, PIP_FIELD_OPTIONAL, "", 1, PIP_MAX_FIELD_VALUE, .usual = 2,
         .empty_label = N_("None")},
};

static const PipFieldList list = {"Stage", N_("Stages"), N_("Add Stage"), N_("Stage"), MAX_STAGES};

static const char *write_reroll(PipWriter *w, PipTerm sides, PipTerm target) {
  switch ((Reroll)pip_writer_choice(w, REROLL)) {
  case REROLL_ONES:
    return "ro1";
  case REROLL_TOP:
    return pip_writer_join(w, "ro", "", pip_writer_value(w, sides));
  case REROLL_FAILURES:
    return pip_writer_join(w, "ro",
                           "<=", pip_writer_add(w, target, pip_writer_constant(w, -1)).text);
  case REROLL_SUCCESSES:
    return pip_writer_join(w, "ro", ">=", pip_writer_value(w, target));
  case REROLL_NONE:
    return "";
  }
  g_assert_not_reached();
}

static const char *write_stage(PipWriter *w) {
  PipTerm sides = pip_writer_number(w, SIDES);
  PipTerm target = pip_writer_number(w, TARGET);

  return pip_writer_print(w, "d%s%s %s %s", pip_writer_value(w, sides),
                          write_reroll(w, sides, target),
                          pip_writer_choice(w, GO_ON) == GO_ON_FAILURES ? "<" : ">=", target.text);
}

static const char *write_shot(PipWriter *w) {
  const char *stages = NULL;

  for (w->entry = 0; w->entry < pip_settings_get_n_entries(w->settings); w->entry++)
    stages = pip_writer_join(w, stages, " and ", write_stage(w));

  PipTerm damage = pip_writer_number(w, DAMAGE);
  if (pip_term_is(damage, 1))
    return stages;
  return pip_writer_print(w,
                          damage.constant ? "if %s then %s else 0" : "if %s then max(0, %s) else 0",
                          stages, damage.text);
}

static gboolean is_rolled(PipWriter *w, int field) {
  return pip_number_has_dice(
      pip_settings_get_number(w->settings, pip_slot_at(w->settings, field, 0)));
}

static const char *write_formula(PipWriter *w) {
  PipTerm shots = pip_writer_number(w, SHOTS);
  PipTerm wounds = pip_writer_number(w, WOUNDS);
  const char *shot = write_shot(w);

  if (!wounds.text)
    return pip_writer_repeat(w, shots, shot);
  if (!is_rolled(w, SHOTS))
    return pip_writer_print(w, "kills(%s, %s, %s)", wounds.text, shots.text, shot);

  const char *fired = pip_writer_name(w, "fired");
  return pip_writer_print(w, "let %s = %s in kills(%s, max(0, %s), %s)", fired, shots.text,
                          wounds.text, fired, shot);
}

static const char *write_rerolled_where(PipWriter *w, PipTerm sides, PipTerm target) {
  switch ((Reroll)pip_writer_choice(w, REROLL)) {
  case REROLL_ONES:
    return "face == 1";
  case REROLL_TOP:
    return pip_writer_join(w, "face", " == ", sides.text);
  case REROLL_FAILURES:
    return pip_writer_join(w, "face", " < ", target.text);
  case REROLL_SUCCESSES:
    return pip_writer_join(w, "face", " >= ", target.text);
  case REROLL_NONE:
    break;
  }
  return NULL;
}

static void write_stage_steps(PipWriter *w, PipTerm count, const char *through) {
  PipTerm sides = pip_writer_input(w, SIDES, "size");
  PipTerm target = pip_writer_input(w, TARGET, "target");
  const char *pool = pip_writer_name(w, "pool");
  const char *rerolled = write_rerolled_where(w, sides, target);

  pip_writer_head_entry(w);
  pip_writer_step(w, "roll %s as %s", pip_writer_dice(w, count, sides), pool);
  if (rerolled)
    pip_writer_step(w, "reroll %s where %s", pool, rerolled);
  pip_writer_step(w, "%s = count(%s where face %s %s)", through, pool,
                  pip_writer_choice(w, GO_ON) == GO_ON_FAILURES ? "<" : ">=", target.text);
}

static void write_damage_steps(PipWriter *w, const char *through) {
  const char *each = pip_writer_input(w, DAMAGE, "damage_each").text;
  PipTerm wounds = pip_writer_input(w, WOUNDS, "wounds");
  const char *result = pip_writer_name_result(w, wounds.text ? "models_slain" : "damage");
  const char *damage = wounds.text ? pip_writer_name(w, "damage") : result;

  if (!wounds.text && !is_rolled(w, DAMAGE)) {
    pip_writer_step(w, "result %s = %s * %s", result, through, each);
    return;
  }
  if (wounds.text)
    pip_writer_step(w, "%s = 0", result);
  pip_writer_step(w, "%s = 0", damage);
  pip_writer_open(w, "repeat %s times", through);
  if (is_rolled(w, DAMAGE)) {
    const char *blow = pip_writer_name(w, "blow");
    pip_writer_step(w, "%s = max(0, %s)", blow, each);
    each = blow;
  }
  pip_writer_step(w, "%s = %s + %s", damage, damage, each);
  if (wounds.text)
    pip_writer_tally_kill(w, damage, wounds, result);
  pip_writer_end(w);
  pip_writer_step(w, "result %s", result);
}

static void write_steps(PipWriter *w) {
  PipTerm count = pip_writer_input(w, SHOTS, "shots");
  const char *through = pip_writer_name(w, "through");

  if (is_rolled(w, SHOTS)) {
    const char *fired = pip_writer_name(w, "fired");
    pip_writer_step(w, "%s = %s", fired, count.text);
    count = (PipTerm){fired};
  }
  for (w->entry = 0; w->entry < pip_settings_get_n_entries(w->settings); w->entry++) {
    write_stage_steps(w, count, through);
    count = (PipTerm){through};
  }
  write_damage_steps(w, through);
}

static void say_stage(PipWriter *w) {
  g_autofree char *name = pip_settings_name_entry(w->settings, w->entry);
  PipTerm sides = pip_writer_number(w, SIDES);
  PipTerm target = pip_writer_number(w, TARGET);
  int reroll = pip_writer_choice(w, REROLL);
  /* "Stage 2 4+" would read as 24. */
  const char *lead = w->wording && g_ascii_isdigit(name[strlen(name) - 1])
                         /* Translators: A numbered stage before its target: "Stage 2 on 4+". */
                         ? pip_writer_print(w, C_("stage", "%s on"), name)
                         : name;
  /* Translators: A stage at which the failures go on, as in "unless Save 5+". */
  const char *phrase = pip_writer_print(
      w, pip_writer_choice(w, GO_ON) == GO_ON_FAILURES ? _("unless %s %s+") : "%s %s+", lead,
      target.text);

  /* Left out, the stage would seem not to be rolled at all. */
  if (target.open)
    phrase = pip_writer_print(w, _("variable %s"), name);
  if (!pip_term_is(sides, 6) && !sides.open)
    /* Translators: A stage and its die, as in "Hit 4+ on a d10". */
    phrase = pip_writer_print(w, _("%s on a d%s"), phrase, pip_writer_value(w, sides));
  if (reroll == REROLL_NONE || w->wording)
    pip_writer_say(w, PIP_PHRASE_DETAIL, phrase);
  if (reroll != REROLL_NONE)
    pip_writer_say(
        w, PIP_PHRASE_REROLL,
        w->wording ? pip_writer_print(w, C_("setting", "%s: %s"), name, _(reroll_phrases[reroll]))
                   : pip_writer_print(w, "%s (%s)", phrase, _(reroll_phrases[reroll])));
}

static void describe(PipWriter *w) {
  PipTerm shots = pip_writer_number(w, SHOTS);
  pip_writer_say(
      w, PIP_PHRASE_HEADLINE,
      pip_writer_print(w, ngettext("%s shot", "%s shots", pip_term_get_plural(shots)), shots.text));

  for (w->entry = 0; w->entry < pip_settings_get_n_entries(w->settings); w->entry++)
    say_stage(w);
  pip_writer_say(w, PIP_PHRASE_DETAIL,
                 pip_writer_print(w, _("damage %s"), pip_writer_number(w, DAMAGE).text));

  PipTerm wounds = pip_writer_number(w, WOUNDS);
  if (wounds.text)
    pip_writer_say(w, PIP_PHRASE_DETAIL,
                   pip_writer_print(w,
                                    ngettext("%s wound per model", "%s wounds per model",
                                             pip_term_get_plural(wounds)),
                                    wounds.text));
}

static PipResultKind get_result_kind(const PipSettings *settings) {
  return pip_is_set_at(settings, WOUNDS) ? PIP_RESULT_SLAIN : PIP_RESULT_DAMAGE;
}

static PipSettings *make_new(void) {
  const struct {
    int field;
    int stage;
    const char *text;
  } values[] = {
      /* Translators: The three stages of a wargame's attack: roll to hit, to wound, and to save. */
      {NAME, 0, C_("stage", "Hit")},
      {NAME, 1, C_("stage", "Wound")},
      {NAME, 2, C_("stage", "Save")},
      {TARGET, 0, "3"},
      {TARGET, 2, "5"},
      {GO_ON, 2, "failures"},
  };
  PipSettings *settings = pip_settings_new_blank(&pip_mechanic_volley, 3);

  for (gsize i = 0; i < G_N_ELEMENTS(values); i++) {
    g_autoptr(PipSettings) before = settings;
    settings = pip_settings_with(before, pip_slot_at(before, values[i].field, values[i].stage),
                                 values[i].text);
  }
  return settings;
}

static const PipMechanicRules rules = {
    .write = write_formula,
    .write_steps = write_steps,
    .describe = describe,
    .get_result_kind = get_result_kind,
    .make_new = make_new,
};

const PipMechanic pip_mechanic_volley = {
    "volley", N_("Volley"), N_("Many shots that must hit, wound and get past a save"),
    fields,   N_FIELDS,     &list,
    &rules,
};
