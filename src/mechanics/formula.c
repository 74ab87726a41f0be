#include "mechanics/rules.h"
#include "mechanics/words.h"
#include "notation/criterion-private.h"
#include "notation/dialect/dialect.h"

#define LONGEST_IN_SUBTITLE 60

enum {
  FORMULA,
  N_FIELDS
};

static const PipField fields[N_FIELDS] = {
    [FORMULA] = {"formula", N_("Formula"), N_("Dice notation, such as 4d6kh3 or 2d6 + bonus."),
                 PIP_FIELD_FORMULA, 0, "2d6"},
};

static const char *write_formula(PipWriter *w) {
  return pip_writer_field_text(w, FORMULA);
}

static const PipFormula *get_formula(const PipSettings *settings) {
  return pip_number_get_formula(
      pip_settings_get_number(settings, pip_slot_at(settings, FORMULA, 0)));
}

/* One that reads like a program can tell two series apart, but is no subtitle. */
static void describe_for_chart(PipWriter *w, const PipFormula *formula) {
  g_autofree char *text = pip_wording_print_formula(w->wording, formula);
  gboolean is_program = g_utf8_strlen(text, -1) > LONGEST_IN_SUBTITLE ||
                        g_regex_match_simple("\\b(if|let)\\b", pip_formula_get_notation(formula),
                                             G_REGEX_CASELESS, 0);

  pip_writer_say(w, is_program ? PIP_PHRASE_LABEL : PIP_PHRASE_RULE,
                 pip_writer_print(w, "%s", text));
}

static void describe(PipWriter *w) {
  const PipFormula *formula = get_formula(w->settings);
  if (w->wording && w->wording->fixed && formula) {
    describe_for_chart(w, formula);
    return;
  }

  g_autofree char *line = g_strdelimit(
      formula ? pip_formula_strip_chat(formula) : g_strdup(write_formula(w)), "\t\r\n", ' ');

  g_strstrip(line);
  pip_writer_say(w, PIP_PHRASE_RULE, *line ? pip_writer_print(w, "%s", line) : _("Formula"));
}

gboolean pip_settings_pass_or_fail(const PipSettings *self) {
  if (pip_settings_get_mechanic(self) != &pip_mechanic_formula)
    return pip_settings_get_result_kind(self) == PIP_RESULT_PASS;
  const PipNode *node = get_formula(self) ? get_formula(self)->root : NULL;
  while (node && node->kind == PIP_NODE_LET)
    node = node->children[1];
  return node && (node->kind == PIP_NODE_NOT || pip_node_is_comparison(node) ||
                  pip_node_is_joined_by(node, PIP_OP_AND, PIP_OP_OR));
}

static const PipMechanicRules rules = {
    .write = write_formula,
    .write_steps = pip_write_formula_steps,
    .describe = describe,
    .formula_reads_well = TRUE,
};

const PipMechanic pip_mechanic_formula = {
    "formula", N_("Formula"), N_("Any roll, typed in dice notation"),
    fields,    N_FIELDS,      .rules = &rules,
};
