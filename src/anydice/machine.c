#include "anydice/machine.h"

#include <glib/gi18n.h>

#include "anydice/builtins.h"
#include "engine/arithmetic.h"

#define DEFAULT_EXPLODE_DEPTH 2
#define DEFAULT_FUNCTION_DEPTH 10

gboolean pip_ad_report_work(PipAdMachine *self) {
  gsize work = self->work - self->work_reported;
  self->work_reported = self->work;
  return pip_budget_spend(self->budget, work, &self->error);
}

PipAdValue pip_ad_fail(PipAdMachine *self, const char *message) {
  pip_error_set(&self->error, PIP_ERROR_INVALID, PIP_NOWHERE, "%s", message);
  return PIP_AD_NOTHING;
}

PipAdValue pip_ad_fail_overflow(PipAdMachine *self) {
  pip_fail_overflow(&self->error);
  return PIP_AD_NOTHING;
}

PipAdValue pip_ad_recall(PipAdMachine *self, const PipAdKey *key) {
  const PipAdMemory *known = pip_ad_cache_lookup(self->operations, key);
  self->work += 50 + pip_ad_key_size(key) / 16;
  return known != NULL ? pip_ad_value_ref(known->value) : PIP_AD_NOTHING;
}

PipAdValue pip_ad_remember(PipAdMachine *self, const PipAdKey *key, PipAdValue result) {
  if (result.kind == PIP_AD_NONE)
    return result;
  pip_ad_cache_store(self->operations, key, (PipAdMemory){result});
  self->work += 500;
  return result;
}

void pip_ad_forget(PipAdMachine *self) {
  pip_store_clear(self->operations);
  pip_store_clear(self->calls);
}

static void output_free(gpointer data) {
  PipScriptOutput *output = data;
  g_free(output->name);
  pip_dist_unref(output->dist);
  g_free(output);
}

static PipScriptResult *result_new(void) {
  PipScriptResult *self = g_new(PipScriptResult, 1);
  self->outputs = g_ptr_array_new_with_free_func(output_free);
  self->warnings = g_ptr_array_new_with_free_func((GDestroyNotify)pip_remark_free);
  return self;
}

void pip_script_result_free(PipScriptResult *self) {
  g_ptr_array_unref(self->outputs);
  g_ptr_array_unref(self->warnings);
  g_free(self);
}

static PipAdCallee *callees_new(const GPtrArray *signatures) {
  PipAdCallee *callees = g_new0(PipAdCallee, signatures->len);
  for (guint i = 0; i < signatures->len; i++)
    callees[i].builtin = pip_ad_find_builtin(g_ptr_array_index(signatures, i));
  return callees;
}

static void values_free(PipAdValue *values, gsize count) {
  for (gsize i = 0; i < count; i++)
    pip_ad_value_unref(values[i]);
  g_free(values);
}

static void machine_clear(PipAdMachine *self) {
  pip_store_free(self->operations);
  pip_store_free(self->calls);
  values_free(self->variables, self->script->variables->len);
  values_free(self->literals, self->script->n_literals);
  pip_ad_value_unref(self->empty_die);
  for (guint i = 0; i < self->script->signatures->len; i++)
    g_free(self->callees[i].inputs);
  g_free(self->callees);
  pip_budget_release(self->budget, self->name_bytes);
}

static gboolean run(PipAdMachine *self) {
  if (!pip_budget_check(self->budget, &self->error))
    return FALSE;
  self->empty_die = pip_ad_die(self, pip_dist_new_empty());
  if (self->empty_die.kind == PIP_AD_NONE ||
      pip_ad_execute(self, self->script->body, NULL) == PIP_AD_FAILED)
    return FALSE;
  if (self->result->outputs->len == 0)
    g_ptr_array_add(
        self->result->warnings,
        pip_remark_new(PIP_NOWHERE,
                       _("The program has no output. Add a line such as “output 3d6”.")));
  return TRUE;
}

PipScriptResult *pip_script_run(const PipScript *self, const PipBindings *bindings,
                                PipBudget *budget, GError **error) {
  g_autoptr(PipScriptResult) result = result_new();
  PipAdMachine machine = {
      .script = self,
      .bindings = bindings,
      .budget = budget,
      .result = result,
      .variables = g_new0(PipAdValue, self->variables->len),
      .literals = g_new0(PipAdValue, self->n_literals),
      .callees = callees_new(self->signatures),
      .settings = {[PIP_AD_EXPLODE_DEPTH] = DEFAULT_EXPLODE_DEPTH,
                   [PIP_AD_FUNCTION_DEPTH] = DEFAULT_FUNCTION_DEPTH},
      .stack_base = (guintptr)__builtin_frame_address(0),
      .operations = pip_ad_cache_new(),
      .calls = pip_ad_cache_new(),
  };
  gboolean finished = run(&machine);
  machine_clear(&machine);
  if (finished)
    return g_steal_pointer(&result);
  g_propagate_error(error, machine.error);
  return NULL;
}
