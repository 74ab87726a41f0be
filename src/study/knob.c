#include "study/knob.h"

#include "study/private.h"
#include "study/roster.h"

#define INITIAL_VALUES "0..10"

struct _PipKnob {
  PipPart parent_instance;

  char *name;
  char *label;
  char *values_text;
  gint64 value;
  GStrv value_names;
  PipRoster *roster; /* or NULL */
  GArray *values;    /* what the text says; never changed in place, so copies share it */
  PipSpelling spelling;
};

G_DEFINE_FINAL_TYPE(PipKnob, pip_knob, PIP_TYPE_PART)

static gint64 snap(PipPart *part, gint64 value) {
  PipKnob *self = PIP_KNOB(part);
  return pip_knob_get_nth_value(self, pip_knob_find_value(self, value));
}

#define AT(member) G_STRUCT_OFFSET(PipKnob, member)

enum {
  NAME,
  LABEL,
  VALUES,
  VALUE,
  VALUE_NAMES,
  ROSTER,
  N_PROPERTIES
};

static const PipProperty properties[N_PROPERTIES] = {
    [NAME] = {"name", PIP_PROPERTY_TEXT, AT(name),
              PIP_PROPERTY_READ_ONLY | PIP_PROPERTY_FILED_APART},
    [LABEL] = {"label", PIP_PROPERTY_TEXT, AT(label), PIP_PROPERTY_DISPLAYED},
    [VALUES] = {"values", PIP_PROPERTY_TEXT, AT(values_text),
                PIP_PROPERTY_READ_ONLY | PIP_PROPERTY_FILED_APART, .initial_text = INITIAL_VALUES},
    [VALUE] = {"value", PIP_PROPERTY_WHOLE, AT(value), PIP_PROPERTY_FILED_APART, .snap = snap},
    [VALUE_NAMES] = {"value-names", PIP_PROPERTY_TEXTS, AT(value_names),
                     PIP_PROPERTY_DISPLAYED | PIP_PROPERTY_FILED_APART},
    [ROSTER] = {"roster", PIP_PROPERTY_BOXED, AT(roster),
                PIP_PROPERTY_READ_ONLY | PIP_PROPERTY_FILED_APART,
                .get_boxed_type = pip_roster_get_type, .boxed_equal = pip_roster_equal},
};

static void refresh(PipPart *part, const PipProperty *property, PipPart *source) {
  PipKnob *self = PIP_KNOB(part);

  /* The automatic names of rolls hold its label. */
  if (property == &properties[LABEL] && pip_part_get_study(self))
    pip_study_note_change(pip_part_get_study(self), pip_part_get_study(self));
  if (property != &properties[VALUES] || !source)
    return;
  g_array_unref(self->values);
  self->values = g_array_ref(PIP_KNOB(source)->values);
  self->spelling = PIP_KNOB(source)->spelling;
}

static void finalize(GObject *object) {
  g_array_unref(PIP_KNOB(object)->values);
  G_OBJECT_CLASS(pip_knob_parent_class)->finalize(object);
}

static void pip_knob_class_init(PipKnobClass *klass) {
  G_OBJECT_CLASS(klass)->finalize = finalize;
  PIP_PART_CLASS(klass)->refresh = refresh;
  pip_part_class_install(PIP_PART_CLASS(klass), properties, N_PROPERTIES);
}

static void pip_knob_init(PipKnob *self) {
  pip_part_init_members(self, properties, N_PROPERTIES);
  self->values = pip_knob_parse_values(INITIAL_VALUES, &self->spelling, NULL);
}

PipKnob *pip_knob_new(const char *name) {
  PipKnob *self = g_object_new(PIP_TYPE_KNOB, NULL);

  pip_part_store(self, &properties[NAME], (PipMember){.pointer = name});
  return self;
}

const char *pip_knob_get_name(PipKnob *self) {
  return self->name;
}

const char *pip_knob_get_title(PipKnob *self) {
  return *self->label ? self->label : self->name;
}

const PipRoster *pip_knob_get_roster(PipKnob *self) {
  return self->roster;
}

gint64 pip_knob_get_value(PipKnob *self) {
  return self->value;
}

void pip_knob_set_value(PipKnob *self, gint64 value) {
  pip_part_store(self, &properties[VALUE], (PipMember){.whole = value});
}

const char *pip_knob_get_values_text(PipKnob *self) {
  return self->values_text;
}

guint pip_knob_get_n_values(PipKnob *self) {
  return self->values->len;
}

gint64 pip_knob_get_nth_value(PipKnob *self, guint index) {
  g_return_val_if_fail(index < self->values->len, self->value);
  return g_array_index(self->values, gint64, index);
}

guint pip_knob_find_value(PipKnob *self, gint64 value) {
  const gint64 *values = &g_array_index(self->values, gint64, 0);
  guint low = 0;
  guint high = self->values->len - 1;

  if (value <= values[low])
    return low;
  if (value >= values[high])
    return high;
  while (high - low > 1) {
    guint middle = low + (high - low) / 2;
    if (values[middle] <= value)
      low = middle;
    else
      high = middle;
  }
  guint64 below = (guint64)value - (guint64)values[low];
  return below <= (guint64)values[high] - (guint64)value ? low : high;
}

PipSpelling pip_knob_get_spelling(PipKnob *self) {
  return self->spelling;
}

GArray *pip_knob_parse_values(const char *text, PipSpelling *spelling, GError **error) {
  g_autoptr(GArray) values = pip_spelled_list_parse(text, PIP_MAX_KNOB_VALUES, spelling, error);
  if (!values)
    return NULL;

  if (values->len == 0) {
    pip_error_set(error, PIP_ERROR_SYNTAX, PIP_NOWHERE, _("A knob needs at least one value."));
    return NULL;
  }
  for (guint i = 1; i < values->len; i++) {
    if (g_array_index(values, gint64, i) <= g_array_index(values, gint64, i - 1)) {
      pip_error_set(error, PIP_ERROR_SYNTAX, PIP_NOWHERE,
                    _("List the values from smallest to largest, each once."));
      return NULL;
    }
  }
  return g_steal_pointer(&values);
}

/* The names for these values, with one of them changed where a name is given. */
static GStrv name_values(PipKnob *self, const GArray *values, gint64 renamed, const char *name) {
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  guint n_old_names = g_strv_length(self->value_names);
  guint n_added = 0;

  for (guint i = 0; i < values->len; i++) {
    gint64 value = g_array_index(values, gint64, i);
    guint old = pip_knob_find_value(self, value);
    gboolean had_name = old < n_old_names && pip_knob_get_nth_value(self, old) == value;
    const char *text = name && value == renamed ? name : had_name ? self->value_names[old] : "";
    for (; *text && n_added <= i; n_added++)
      g_strv_builder_add(builder, n_added == i ? text : "");
  }
  return g_strv_builder_end(builder);
}

void pip_knob_take_values(PipKnob *self, GArray *values, PipSpelling spelling) {
  g_auto(GStrv) names = name_values(self, values, 0, NULL);
  g_autofree char *text =
      pip_spelled_list_format(&g_array_index(values, gint64, 0), values->len, spelling);

  pip_part_begin_edit(self, "values");
  g_object_freeze_notify(G_OBJECT(self));
  g_array_unref(self->values);
  self->values = values;
  self->spelling = spelling;
  pip_part_store(self, &properties[VALUES], (PipMember){.pointer = text});
  pip_part_store(self, &properties[VALUE_NAMES], (PipMember){.pointer = names});
  pip_knob_set_value(self, self->value);
  g_object_thaw_notify(G_OBJECT(self));
  pip_part_end_edit(self);
}

gboolean pip_knob_set_values(PipKnob *self, const char *text, GError **error) {
  if (self->roster)
    return pip_error_set(error, PIP_ERROR_INVALID, PIP_NOWHERE,
                         _("“%s” is a roster, so its values are its rows."), self->name);

  PipSpelling spelling = PIP_SPELLING_PLAIN;
  GArray *values = pip_knob_parse_values(text, &spelling, error);

  if (values)
    pip_knob_take_values(self, values, spelling);
  return values != NULL;
}

gboolean pip_knob_has_value_names(PipKnob *self) {
  for (GStrv name = self->value_names; *name; name++)
    if (**name)
      return TRUE;
  return FALSE;
}

const char *pip_knob_get_value_name(PipKnob *self, gint64 value) {
  guint index = pip_knob_find_value(self, value);

  if (index >= g_strv_length(self->value_names) || pip_knob_get_nth_value(self, index) != value)
    return NULL;
  return *self->value_names[index] ? self->value_names[index] : NULL;
}

void pip_knob_set_value_name(PipKnob *self, gint64 value, const char *name) {
  g_auto(GStrv) names = name_values(self, self->values, value, name ? name : "");
  g_autofree char *topic = g_strdup_printf("name of %lld", (long long)value);

  pip_part_begin_edit(self, topic);
  pip_part_store(self, &properties[VALUE_NAMES], (PipMember){.pointer = names});
  pip_part_end_edit(self);
}

char *pip_knob_format_value(PipKnob *self, gint64 value) {
  const char *name = pip_knob_get_value_name(self, value);
  return name ? g_strdup(name) : pip_spelled_format(value, self->spelling);
}
