#include "mechanics/rules.h"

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

static void describe(PipWriter *w) {
  g_autofree char *line = g_strdelimit(g_strdup(write_formula(w)), "\t\r\n", ' ');

  g_strstrip(line);
  pip_writer_say(w, PIP_PHRASE_RULE, *line ? pip_writer_print(w, "%s", line) : _("Formula"));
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
