#include "mechanics/inputs.h"

#include "mechanics/rules.h"

/* The ranges that are offered around a value must not overflow. */
#define LARGEST_INPUT (G_MAXINT64 / 8)

char *pip_title_name(const char *name) {
  if (!*name)
    return g_strdup("");
  /* In games, two letters are an abbreviation: HP, DC. */
  if (strlen(name) == 2 && g_ascii_isalpha(name[0]) && g_ascii_isalpha(name[1]))
    return g_ascii_strup(name, -1);

  GString *title = g_string_new(NULL);
  g_string_append_unichar(title, g_unichar_totitle(g_utf8_get_char(name)));
  g_string_append(title, g_utf8_next_char(name));
  return g_strdelimit(g_string_free(title, FALSE), "_", ' ');
}

static PipField make_field(const PipStepsInput *input) {
  g_autofree char *title = pip_title_name(input->name);
  gboolean has_label = input->label && *input->label;
  gint64 size = input->value < -PIP_MAX_FIELD_VALUE || input->value > PIP_MAX_FIELD_VALUE
                    ? LARGEST_INPUT
                    : PIP_MAX_FIELD_VALUE;
  return (PipField){
      .key = g_intern_string(input->name),
      .label = g_intern_string(has_label ? input->label : title),
      .hint = N_("An input of the steps."),
      .type = input->is_switch ? PIP_FIELD_SWITCH : PIP_FIELD_NUMBER,
      .initial = input->is_switch ? "false" : "1",
      .min = input->has_range ? CLAMP(input->first, -LARGEST_INPUT, LARGEST_INPUT) : -size,
      .max = input->has_range ? CLAMP(input->last, -LARGEST_INPUT, LARGEST_INPUT) : size,
      .role = PIP_ROLE_INPUT,
  };
}

static const PipMechanic *intern(const PipMechanic *model, const GArray *fields) {
  static GMutex lock;
  static GHashTable *tables;

  g_autoptr(GString) key = g_string_new(model->key);
  for (guint i = 0; i < fields->len; i++) {
    const PipField *field = &g_array_index(fields, PipField, i);
    g_string_append_printf(key, "\n%s\n%s\n%u %lld %lld", field->key, field->label, field->type,
                           (long long)field->min, (long long)field->max);
  }

  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
  if (!tables)
    tables = g_hash_table_new(g_str_hash, g_str_equal);
  PipMechanic *table = g_hash_table_lookup(tables, key->str);
  if (!table) {
    table = g_memdup2(model, sizeof *model);
    table->fields = g_memdup2(fields->data, fields->len * sizeof(PipField));
    table->n_fields = (int)fields->len;
    g_hash_table_insert(tables, g_strdup(key->str), table);
  }
  return table;
}

const PipMechanic *pip_mechanic_with_inputs(const PipMechanic *self, const PipStepsInput *inputs,
                                            gsize n_inputs, GStrv *values) {
  g_autoptr(GArray) fields = g_array_new(FALSE, FALSE, sizeof(PipField));

  *values = g_new0(char *, n_inputs + 1);
  for (gsize i = 0; i < n_inputs; i++) {
    PipField field = make_field(&inputs[i]);
    g_array_append_val(fields, field);
    (*values)[i] = inputs[i].is_switch ? g_strdup(inputs[i].value ? "true" : "false")
                                       : g_strdup_printf("%lld", (long long)inputs[i].value);
  }
  return intern(self, fields);
}

const PipMechanic *pip_mechanic_with_number(const PipMechanic *self, const char *name) {
  g_autoptr(GArray) fields = g_array_new(FALSE, FALSE, sizeof(PipField));
  PipField field = make_field(&(PipStepsInput){(char *)name});

  g_array_append_vals(fields, self->fields, self->n_fields);
  g_array_append_val(fields, field);
  return intern(self, fields);
}
