#include "mechanics/mechanic.h"

#include <glib/gi18n.h>

#include "engine/bindings.h"
#include "mechanics/rules.h"

static const PipMechanic *const all[] = {
    &pip_mechanic_check,   &pip_mechanic_pool,   &pip_mechanic_total,   &pip_mechanic_attack,
    &pip_mechanic_opposed, &pip_mechanic_volley, &pip_mechanic_formula, NULL,
};

const PipMechanic *const *pip_mechanic_get_all(void) {
  return all;
}

const PipMechanic *pip_mechanic_find(const char *key) {
  for (int i = 0; all[i]; i++)
    if (g_str_equal(all[i]->key, key))
      return all[i];
  for (const PipMechanic *const *program = pip_mechanic_get_programs(); *program; program++)
    if (g_str_equal((*program)->key, key))
      return *program;
  return NULL;
}

const PipMechanic *const *pip_mechanic_get_programs(void) {
  static const PipMechanic *const programs[] = {&pip_mechanic_steps, &pip_mechanic_script, NULL};
  return programs;
}

const PipMechanic *pip_mechanic_find_for_file(const char *name) {
  const char *dot = strrchr(name, '.');
  for (const PipMechanic *const *each = pip_mechanic_get_programs(); dot && *each; each++)
    if (g_ascii_strcasecmp(dot + 1, (*each)->rules->kind->language) == 0)
      return *each;
  return NULL;
}

const PipField *pip_mechanic_find_field(const PipMechanic *self, const char *key) {
  for (int i = 0; i < self->n_fields; i++)
    if (pip_name_equal(self->fields[i].key, key))
      return &self->fields[i];
  return NULL;
}

int pip_choices_find(const PipChoice *choices, const char *key) {
  for (int i = 0; choices[i].key; i++)
    if (g_str_equal(choices[i].key, key))
      return i;
  return -1;
}

int pip_choices_count(const PipChoice *choices) {
  int count = 0;
  while (choices[count].key)
    count++;
  return count;
}

const char *pip_field_get_label(const PipField *self) {
  return self->role == PIP_ROLE_INPUT ? self->label : _(self->label);
}

gboolean pip_field_check_range(const PipField *self, gint64 value, GError **error) {
  if (value < self->min)
    return pip_error_set(error, PIP_ERROR_INVALID, PIP_NOWHERE,
                         _("%lld is too small: the least is %lld."), (long long)value,
                         (long long)self->min);
  if (value > self->max)
    return pip_error_set(error, PIP_ERROR_SIZE_LIMIT, PIP_NOWHERE,
                         _("%lld is too large: the limit is %lld."), (long long)value,
                         (long long)self->max);
  return TRUE;
}
