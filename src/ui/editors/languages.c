#include "ui/editors/languages.h"

#include <glib/gi18n.h>

#include "evaluate/pasted.h"
#include "mechanics/script-slips.h"
#include "steps/steps.h"

static void proofread_script(const char *text, const char *shared, PipProofs *proofs) {
  g_autoptr(GError) error = NULL;
  g_autoptr(PipScript) script = pip_script_read(text, &error);
  gsize n_constants;

  if (script == NULL) {
    proofs->error = pip_remark_new_from_error(error);
    return;
  }
  const PipScriptConstant *constants = pip_script_get_constants(script, &n_constants);
  for (gsize i = 0; i < n_constants; i++)
    g_ptr_array_add(proofs->names, g_strdup(constants[i].name));
}

static void take_steps(const PipSteps *steps, const GError *error, PipProofs *proofs) {
  if (steps == NULL) {
    proofs->error = pip_remark_new_from_error(error);
    return;
  }
  g_ptr_array_extend_and_steal(proofs->notes, pip_steps_list_notes(steps));
  for (const char *const *name = pip_steps_get_knobs(steps); *name != NULL; name++)
    g_ptr_array_add(proofs->names, g_strdup(*name));
}

static void proofread_steps(const char *text, const char *shared, PipProofs *proofs) {
  g_autoptr(GError) error = NULL;
  g_autoptr(PipSteps) steps = pip_steps_parse(text, shared, &error);

  take_steps(steps, error, proofs);
}

/* A name may be an input of the rolls that use the die, so only their editors offer it. */
static void proofread_shared(const char *text, const char *shared, PipProofs *proofs) {
  g_autoptr(GError) error = NULL;
  g_autoptr(PipSteps) steps = pip_steps_parse_shared(text, &error);

  take_steps(steps, error, proofs);
  g_ptr_array_set_size(proofs->names, 0);
}

const PipLanguage pip_language_anydice = {
    .key = "anydice",
    .title = N_("Script"),
    .label = N_("AnyDice program"),
    .offer_hint = N_("Make a constant a knob, to slide it or chart against it:"),
    .source_language = "anydice",
    .proofread = proofread_script,
};

const PipLanguage pip_language_steps = {
    .key = "steps",
    .title = N_("Steps"),
    .label = N_("Text of the steps"),
    .offer_hint = N_("Make a knob of a name that has no value yet:"),
    .proofread = proofread_steps,
};

const PipLanguage pip_language_shared = {
    .title = N_("Shared Dice and Decks"),
    .label = N_("Text of the shared dice and decks"),
    .proofread = proofread_shared,
};

const PipLanguage *pip_language_find(const char *key) {
  static const PipLanguage *const all[] = {&pip_language_anydice, &pip_language_steps};

  for (gsize i = 0; i < G_N_ELEMENTS(all); i++)
    if (g_strcmp0(all[i]->key, key) == 0)
      return all[i];
  return NULL;
}

PipProofs *pip_language_proofread(const PipLanguage *self, const char *text, const char *shared) {
  PipProofs *proofs = g_new0(PipProofs, 1);

  proofs->notes = g_ptr_array_new_with_free_func((GDestroyNotify)pip_remark_free);
  proofs->names = g_ptr_array_new_with_free_func(g_free);
  self->proofread(text, shared, proofs);
  return proofs;
}

void pip_proofs_free(PipProofs *self) {
  g_clear_pointer(&self->error, pip_remark_free);
  g_ptr_array_unref(self->notes);
  g_ptr_array_unref(self->names);
  g_free(self);
}
