#include "mechanics/words.h"

#include "evaluate/pasted.h"
#include "mechanics/rules.h"

static const PipResultWords result_words[] = {
    [PIP_RESULT_NUMBER] = {N_("Result"), N_("Result needed"), N_("Average result"),
                           N_("Median result")},
    [PIP_RESULT_TOTAL] = {N_("Total"), N_("Total needed"), N_("Average total"), N_("Median total")},
    [PIP_RESULT_SUCCESSES] = {N_("Successes"), N_("Successes needed"), N_("Average successes"),
                              N_("Median successes")},
    [PIP_RESULT_PASS] = {N_("Outcome"), N_("Successes needed"), N_("Average successes"),
                         N_("Median successes")},
    [PIP_RESULT_DAMAGE] = {N_("Damage"), N_("Damage needed"), N_("Average damage"),
                           N_("Median damage")},
    [PIP_RESULT_KILLS] = {N_("Foes killed"), N_("Kills needed"), N_("Average foes killed"),
                          N_("Median foes killed")},
    [PIP_RESULT_ROUNDS] = {N_("Rounds to kill"), N_("Rounds at least"),
                           N_("Average rounds to kill"), N_("Median rounds to kill")},
    [PIP_RESULT_MARGIN] = {N_("Margin"), N_("Margin needed"), N_("Average margin"),
                           N_("Median margin")},
    [PIP_RESULT_CONTEST] = {N_("Outcome"), N_("Outcome needed"), N_("Wins minus losses"),
                            N_("Median outcome")},
    [PIP_RESULT_SLAIN] = {N_("Models slain"), N_("Kills needed"), N_("Average models slain"),
                          N_("Median models slain")},
    [PIP_RESULT_OUTCOME] = {N_("Outcome"), N_("Outcome needed"), N_("Average outcome"),
                            N_("Median outcome")},
};

static const PipMechanicRules *rules_of(const PipSettings *self) {
  return pip_settings_get_mechanic(self)->rules;
}

static const char *const *ask_program(const PipSettings *self,
                                      const char *const *(*func)(gconstpointer parsed)) {
  static const char *const none[] = {NULL};
  return func && pip_settings_get_parsed(self) ? func(pip_settings_get_parsed(self)) : none;
}

const char *const *pip_settings_get_results(const PipSettings *self) {
  return ask_program(self, pip_settings_get_kind(self)->get_results);
}

const char *const *pip_settings_get_outcome_labels(const PipSettings *self) {
  return ask_program(self, pip_settings_get_kind(self)->get_labels);
}

/* Underscores at the end only keep a name apart from a knob's. */
static PipResultKind find_kind_named(const char *name) {
  static const char *const usual_names[] = {
      [PIP_RESULT_TOTAL] = "total",           [PIP_RESULT_SUCCESSES] = "successes",
      [PIP_RESULT_DAMAGE] = "damage",         [PIP_RESULT_KILLS] = "foes_killed",
      [PIP_RESULT_ROUNDS] = "rounds_to_kill", [PIP_RESULT_MARGIN] = "margin",
      [PIP_RESULT_CONTEST] = "win_or_loss",   [PIP_RESULT_SLAIN] = "models_slain"};
  gsize length = strlen(name);

  while (length > 0 && name[length - 1] == '_')
    length--;
  for (gsize kind = 0; kind < G_N_ELEMENTS(usual_names); kind++)
    if (usual_names[kind] && strlen(usual_names[kind]) == length &&
        g_ascii_strncasecmp(usual_names[kind], name, length) == 0)
      return (PipResultKind)kind;
  return PIP_RESULT_NUMBER;
}

static gboolean are_fail_and_succeed(const char *const *labels) {
  return g_strv_equal(labels, (const char *[]){_("Fail"), _("Succeed"), NULL});
}

PipResultKind pip_settings_get_nth_result_kind(const PipSettings *self, guint index) {
  const char *const *names = pip_settings_get_results(self);
  const char *const *labels = pip_settings_get_outcome_labels(self);

  if (!names[0])
    return rules_of(self)->get_result_kind ? rules_of(self)->get_result_kind(self)
                                           : PIP_RESULT_NUMBER;
  if (!names[index + 1] && labels[0])
    return index == 0 && are_fail_and_succeed(labels) ? PIP_RESULT_PASS : PIP_RESULT_OUTCOME;
  return find_kind_named(names[index]);
}

PipResultKind pip_settings_get_result_kind(const PipSettings *self) {
  return pip_settings_get_nth_result_kind(self, 0);
}

PipResultWords pip_result_kind_get_words(PipResultKind kind) {
  const PipResultWords *words = &result_words[kind];
  return (PipResultWords){_(words->name), _(words->needed), _(words->average), _(words->median)};
}

const char *pip_result_kind_label_outcome(PipResultKind kind, gint64 outcome) {
  static const char *const passes[] = {N_("Fail"), N_("Succeed")};
  static const char *const contests[] = {N_("Loss"), N_("Tie"), N_("Win")};

  if (kind == PIP_RESULT_PASS && outcome >= 0 && outcome <= 1)
    return _(passes[outcome]);
  if (kind == PIP_RESULT_CONTEST && outcome >= -1 && outcome <= 1)
    return _(contests[outcome + 1]);
  return NULL;
}

int pip_settings_get_ready_bands(const PipSettings *self, PipReadyBand bands[PIP_MAX_READY_BANDS]) {
  if (rules_of(self)->get_ready_bands)
    return rules_of(self)->get_ready_bands(self, bands);

  PipResultKind kind = pip_settings_get_result_kind(self);
  int n_bands = 0;
  if (g_strv_length((GStrv)pip_settings_get_results(self)) > 1)
    return 0;
  for (gint64 outcome = -1; outcome <= 1; outcome++) {
    const char *label = pip_result_kind_label_outcome(kind, outcome);
    if (label) {
      bands[n_bands] = (PipReadyBand){label, n_bands == 0 ? G_MININT64 : outcome};
      n_bands++;
    }
  }
  return n_bands;
}

static char *read_formula(const PipSettings *self, const PipBindings *knobs) {
  g_auto(PipWriter) writer;
  pip_writer_init(&writer, self, knobs);
  const char *text = rules_of(self)->write(&writer);
  g_autoptr(PipFormula) formula = writer.error ? NULL : pip_formula_read(text, NULL);
  return formula ? pip_formula_describe(formula, knobs) : g_strdup("");
}

char *pip_settings_summarize(const PipSettings *self, const PipBindings *knobs) {
  return pip_settings_get_kind(self)->summarize(self, knobs);
}

char *pip_summarize_fields(const PipSettings *self, const PipBindings *knobs) {
  if (rules_of(self)->formula_reads_well) {
    g_autofree char *reading = read_formula(self, knobs);
    if (*reading || pip_settings_get_mechanic(self) == &pip_mechanic_formula)
      return g_steal_pointer(&reading);
  }

  g_auto(PipWriter) writer;
  const char *summary = NULL;
  pip_writer_describe(&writer, self, knobs, NULL);
  for (guint i = 0; i < writer.phrases->len; i++)
    summary = pip_writer_join(&writer, summary, ", ", pip_writer_get_phrase(&writer, i)->text);
  return g_strdup(summary && !writer.error ? summary : "");
}
