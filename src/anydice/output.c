#include "anydice/machine.h"

#include <glib/gi18n.h>

#include "anydice/dice.h"
#include "anydice/limit.h"

/* TRUE for a die with the faces 1 to N. */
static gboolean is_ordinary(const PipDist *die) {
  return die->length > 0 && die->exact && die->total == die->length && pip_dist_min(die) == 1 &&
         pip_dist_max(die) == (gint64)die->length;
}

static void append_value(GString *name, PipAdValue value) {
  if (value.kind == PIP_AD_NUMBER) {
    g_string_append_printf(name, "%" G_GINT64_FORMAT, value.number);
  } else if (value.kind == PIP_AD_SEQUENCE) {
    g_string_append(name, "{?}");
  } else {
    if (value.pool->count > 1)
      g_string_append_printf(name, "%" G_GINT64_FORMAT, value.pool->count);
    if (is_ordinary(value.pool->die))
      g_string_append_printf(name, "d%zu", value.pool->die->length);
    else
      g_string_append(name, "d{?}");
  }
}

static char *make_name(PipAdMachine *self, const PipAdNamePart *part) {
  /* The keyword and a number, so not translated. */
  if (part == NULL)
    return g_strdup_printf("output %u", self->result->outputs->len + 1);
  g_autoptr(GString) name = g_string_new(NULL);
  for (; part != NULL; part = part->next) {
    g_string_append(name, part->text);
    if (part->variable == NULL)
      continue;
    g_auto(PipAdValue) value = pip_ad_evaluate(self, part->variable);
    if (value.kind == PIP_AD_NONE || !pip_ad_spend(self, 100))
      return NULL;
    append_value(name, value);
  }
  if (!pip_ad_spend(self, name->len) || !pip_budget_reserve(self->budget, name->len, &self->error))
    return NULL;
  self->name_bytes += name->len;
  /* Whoever shows the outputs copies their names, outside the budget. */
  if (self->name_bytes > PIP_MAX_SCRIPT_NAME_BYTES) {
    pip_error_set(&self->error, PIP_ERROR_SIZE_LIMIT, PIP_NOWHERE,
                  _("The names of the outputs are too long: together they may have 16 MiB."));
    return NULL;
  }
  return g_strdup(name->str);
}

static PipDist *make_dist(PipAdMachine *self, PipAdValue value) {
  if (value.kind != PIP_AD_SEQUENCE)
    return pip_ad_total(self, value);
  g_auto(PipAdValue) die = pip_ad_dice_roll(self, pip_ad_number(1), value);
  return die.kind != PIP_AD_NONE ? pip_ad_total(self, die) : NULL;
}

gboolean pip_ad_output(PipAdMachine *self, const PipAdStatement *statement) {
  if (self->result->outputs->len == PIP_MAX_SCRIPT_OUTPUTS)
    return pip_error_set(&self->error, PIP_ERROR_SIZE_LIMIT, statement->place,
                         _("The program has more outputs than the limit of %'d."),
                         PIP_MAX_SCRIPT_OUTPUTS);
  g_auto(PipAdValue) value = pip_ad_evaluate(self, statement->value);
  g_autoptr(PipDist) dist = value.kind != PIP_AD_NONE ? make_dist(self, value) : NULL;
  char *name = dist != NULL ? make_name(self, statement->name) : NULL;
  if (name == NULL)
    return FALSE;
  PipScriptOutput *output = g_new(PipScriptOutput, 1);
  *output = (PipScriptOutput){name, g_steal_pointer(&dist), statement->place};
  g_ptr_array_add(self->result->outputs, output);
  return TRUE;
}
