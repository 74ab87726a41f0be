#include "mechanics/rules.h"
#include "mechanics/script-slips.h"

static gpointer parse(const char *text, const char *shared, GError **error) {
  return pip_script_read(text, error);
}

static void list_names(gconstpointer parsed, GPtrArray *names) {
  gsize n_constants = 0;
  const PipScriptConstant *constants = pip_script_get_constants(parsed, &n_constants);
  for (gsize i = 0; i < n_constants; i++)
    g_ptr_array_add(names, (char *)constants[i].name);
}

static gboolean get_default(gconstpointer parsed, const char *name, gint64 *value) {
  const PipScriptConstant *constant = pip_script_find_constant(parsed, name);
  if (constant)
    *value = constant->value;
  return constant != NULL;
}

static gboolean evaluate(PipRun *run, PipOutputs *outputs, GError **error) {
  g_autoptr(PipScriptResult) result =
      pip_script_run(pip_settings_get_parsed(run->settings), run->knobs, run->budget, error);
  if (!result)
    return FALSE;
  for (guint i = 0; i < result->warnings->len; i++)
    g_ptr_array_add(outputs->warnings, pip_remark_copy(result->warnings->pdata[i]));
  for (guint i = 0; i < result->outputs->len; i++) {
    const PipScriptOutput *output = result->outputs->pdata[i];
    g_ptr_array_add(outputs->dists, pip_named_dist_new(output->name, output->dist));
  }
  return TRUE;
}

static char *summarize(const PipSettings *settings, const PipBindings *knobs) {
  return g_strdup(_("AnyDice script"));
}

static const PipRollKind kind = {
    .evaluate = evaluate,
    .summarize = summarize,
    .language = "anydice",
    .parse = parse,
    .free = (GDestroyNotify)pip_script_unref,
    .list_names = list_names,
    .get_default = get_default,
};

static void describe(PipWriter *w) {
  pip_writer_say(w, PIP_PHRASE_LABEL, _("Script"));
}

static PipSettings *make_new(void) {
  return pip_settings_new_program(&pip_mechanic_script,
                                  "DICE: 3\noutput DICEd6 named \"[DICE]d6\"\n");
}

static const PipMechanicRules rules = {.kind = &kind, .describe = describe, .make_new = make_new};

const PipMechanic pip_mechanic_script = {"script", N_("Script"), N_("Paste a program from AnyDice"),
                                         .rules = &rules};
