#include "base/number-text.h"
#include "study/file.h"
#include "study/house-style.h"
#include "study/look-file.h"
#include "study/private.h"
#include "study/roster-private.h"

/* The reader drops spaces at the end of a line, so one that belongs to the text is escaped. */
static void write_text(GKeyFile *file, const char *group, const char *key, const char *text) {
  g_key_file_set_string(file, group, key, text);

  g_autofree char *raw = g_key_file_get_value(file, group, key, NULL);
  int last = (int)strlen(raw) - 1;
  if (last >= 0 && (raw[last] == ' ' || raw[last] == '\t')) {
    g_autofree char *escaped = g_strdup_printf("%.*s\\%c", last, raw, raw[last] == ' ' ? 's' : 't');
    g_key_file_set_value(file, group, key, escaped);
  }
}

static void write_texts(GKeyFile *file, const char *group, const char *key, GStrv texts) {
  if (texts[0])
    g_key_file_set_string_list(file, group, key, (const char *const *)texts, g_strv_length(texts));
}

static void write_joined(GKeyFile *file, const char *group, const char *key, GStrv texts) {
  g_autofree char *joined = g_strjoinv(", ", texts);
  write_text(file, group, key, joined);
}

static void write_property(GKeyFile *file, const char *group, const PipProperty *property,
                           PipMember value) {
  g_autofree char *number = NULL;

  switch (property->type) {
  case PIP_PROPERTY_TEXT:
    (property->flags & PIP_PROPERTY_LINES ? pip_key_file_set_lines
                                          : write_text)(file, group, property->name, value.pointer);
    break;
  case PIP_PROPERTY_TEXTS:
    write_texts(file, group, property->name, (GStrv)value.pointer);
    break;
  case PIP_PROPERTY_SWITCH:
    g_key_file_set_boolean(file, group, property->name, value.count != 0);
    break;
  case PIP_PROPERTY_CHOICE:
    write_text(file, group, property->name, property->choices[value.count].key);
    break;
  case PIP_PROPERTY_COUNT:
    g_key_file_set_uint64(file, group, property->name, value.count);
    break;
  case PIP_PROPERTY_REAL:
    number = pip_format_exact(value.real);
    write_text(file, group, property->name, number);
    break;
  case PIP_PROPERTY_WHOLE:
  case PIP_PROPERTY_BOXED:
    g_assert_not_reached();
  }
}

static void write_properties(GKeyFile *file, const char *group, gpointer part) {
  PipPartClass *klass = PIP_PART_GET_CLASS(part);

  for (guint i = 0; i < klass->n_properties; i++) {
    const PipProperty *property = &klass->properties[i];
    if (!(property->flags & PIP_PROPERTY_FILED_APART) &&
        (property->flags & PIP_PROPERTY_ALWAYS_FILED || !pip_part_is_initial(part, property)))
      write_property(file, group, property, pip_part_load(part, property));
  }
}

static void write_knob(GKeyFile *file, PipKnob *knob) {
  g_autofree char *group = g_strconcat("Knob ", pip_knob_get_name(knob), NULL);
  g_auto(GStrv) names = NULL;

  write_properties(file, group, knob);
  write_text(file, group, "values", pip_knob_get_values_text(knob));
  g_key_file_set_int64(file, group, "value", pip_knob_get_value(knob));
  g_object_get(knob, "value-names", &names, NULL);
  write_texts(file, group, "value-names", names);
  pip_roster_write(file, group, knob);
}

/* The everyday numbers are always there, so that the file shows what is rolled. */
static gboolean is_worth_writing(const PipSettings *settings, PipSlot slot) {
  const PipField *field = slot.field;
  if (field->role == PIP_ROLE_INPUT)
    return !pip_settings_is_initial(settings, slot);

  gboolean everyday = (field->type == PIP_FIELD_NUMBER || field->type == PIP_FIELD_FORMULA) &&
                      !(field->flags & (PIP_FIELD_RARE | PIP_FIELD_OPTIONAL)) &&
                      !g_str_equal(field->initial, "0");

  return !g_str_equal(pip_settings_get_text(settings, slot), field->initial) ||
         (everyday && !pip_settings_why_disabled(settings, slot));
}

static void write_roll(GKeyFile *file, PipRoll *roll) {
  const PipSettings *settings = pip_roll_get_settings(roll);
  g_autofree char *group = pip_roll_name_group(roll, -1);

  write_properties(file, group, roll);
  const char *key = pip_settings_get_mechanic(settings)->key;
  const char *program = pip_settings_get_program(settings);
  if (!program)
    write_text(file, group, "mechanic", key);
  for (int i = 0; i < pip_settings_get_n_slots(settings); i++) {
    PipSlot slot = pip_settings_get_slot(settings, i);
    gboolean listed = slot.field->flags & PIP_FIELD_LISTED;
    g_autofree char *own_group = pip_roll_name_group(roll, listed ? slot.entry : -1);
    g_autofree char *own_key = pip_field_name_key(slot.field);
    if (is_worth_writing(settings, slot))
      write_text(file, own_group, own_key, pip_settings_get_text(settings, slot));
  }
  if (program)
    pip_key_file_set_lines(file, group, key, program);
}

static void write_chart_rolls(GKeyFile *file, const char *group, const char *key, PipChart *chart,
                              gboolean (*is_listed)(PipChart *chart, PipRoll *roll),
                              gboolean if_empty) {
  PipStudy *study = pip_part_get_study(chart);
  g_autoptr(GString) ids = g_string_new(NULL);

  for (guint i = 0; i < pip_study_get_n_rolls(study); i++) {
    PipRoll *roll = pip_study_get_roll(study, i);
    if (is_listed(chart, roll))
      g_string_append_printf(ids, "%s%u", ids->len > 0 ? ", " : "", pip_part_get_id(roll));
  }
  if (ids->len > 0 || if_empty)
    write_text(file, group, key, ids->str);
}

static void write_chart(GKeyFile *file, PipChart *chart, guint number) {
  const PipChartSpec *spec = pip_chart_get_spec(chart);
  g_autofree char *group = g_strdup_printf("Chart %u", number);

  write_properties(file, group, chart);
  if (g_str_equal(spec->given, PIP_ABOVE_ZERO)) {
    g_key_file_remove_key(file, group, "given", NULL);
    g_key_file_set_boolean(file, group, "above-zero", TRUE);
  }
  if (spec->band_starts[0])
    write_joined(file, group, "band-starts", spec->band_starts);
  if (spec->pins[0])
    write_joined(file, group, "pins", spec->pins);
  if (spec->omitted_rolls[0])
    write_chart_rolls(file, group, "rolls", chart, pip_chart_includes_roll, TRUE);
  write_chart_rolls(file, group, "later-rolls", chart, pip_chart_is_later_roll, FALSE);

  for (const char *const *key = pip_look_keys(); *key; key++) {
    g_autofree char *text = pip_chart_file_look_key(chart, *key);
    if (text)
      (g_str_equal(*key, "annotations") ? pip_key_file_set_lines : write_text)(file, group, *key,
                                                                               text);
  }
  for (const char *const *key = pip_page_keys(); *key; key++) {
    g_autofree char *text = pip_page_get(spec->page, *key);
    if (text)
      write_text(file, group, *key, text);
  }
}

static void write_house_style(GKeyFile *file, const PipLook *style) {
  for (const char *const *key = pip_look_style_keys(); *key; key++) {
    g_autofree char *text = pip_look_get(style, *key);
    if (text)
      write_text(file, PIP_STYLE_GROUP, *key, text);
  }
}

static void write_folio(GKeyFile *file, PipFolio folio) {
  for (const char *const *key = pip_folio_keys(); *key; key++) {
    g_autofree char *text = pip_folio_get(&folio, *key);
    if (text)
      write_text(file, "Sheet", *key, text);
  }
}

GKeyFile *pip_study_write_key_file(PipStudy *self) {
  GKeyFile *file = g_key_file_new();

  g_key_file_set_integer(file, "Study", "version", PIP_STUDY_FORMAT_VERSION);
  write_properties(file, "Study", self);
  write_house_style(file, pip_study_get_house_style(self));
  for (guint i = 0; i < pip_study_get_n_knobs(self); i++)
    write_knob(file, pip_study_get_knob(self, i));
  for (guint i = 0; i < pip_study_get_n_rolls(self); i++)
    write_roll(file, pip_study_get_roll(self, i));
  for (guint i = 0; i < pip_study_get_n_charts(self); i++)
    write_chart(file, pip_study_get_chart(self, i), i + 1);
  write_folio(file, pip_study_get_folio(self));
  return file;
}
