#include "mechanics/whole.h"
#include "study/bands.h"
#include "study/file.h"
#include "study/group.h"
#include "study/look-file.h"
#include "study/private.h"
#include "study/roster-private.h"

#define MAX_GROUP_NUMBER 1000000000

static void read_header(const PipGroup *group, PipStudy *study) {
  gint64 version = 0;

  if (!g_key_file_has_group(group->file, group->name))
    pip_error_set(group->error, PIP_ERROR_SYNTAX, PIP_NOWHERE,
                  /* Translators: Leave [Study] as it is. */
                  _("This is not a Pipsmith study: it has no [Study] group."));
  else if (!pip_group_take_whole(group, "version", 1, G_MAXINT, &version))
    pip_group_fail(group, "version", _("This key is missing."));
  else if (version > PIP_STUDY_FORMAT_VERSION)
    pip_group_fail(
        group, "version",
        _("This study has format %lld, and needs a newer Pipsmith. This one reads format %d."),
        (long long)version, PIP_STUDY_FORMAT_VERSION);
  pip_group_take_properties(group, study);
}

static void read_knob_values(const PipGroup *group, PipKnob *knob) {
  g_autofree char *values = pip_group_take_text(group, "values");
  g_autoptr(GError) cause = NULL;
  gint64 value = 0;

  /* In format 1 a plus sign meant nothing, and its charts stay as they were. */
  if (values && group->version == 1)
    g_strdelimit(values, "+", ' ');
  if (!values)
    pip_group_fail(group, "values", _("This key is missing."));
  else if (!pip_knob_set_values(knob, values, &cause))
    pip_group_fail(group, "values", "%s", cause->message);

  if (!pip_group_take_whole(group, "value", G_MININT64, G_MAXINT64, &value))
    value = pip_knob_get_nth_value(knob, 0);
  pip_knob_set_value(knob, value);
  if (pip_knob_get_value(knob) != value)
    pip_group_fail(group, "value", _("%lld is not one of the knob’s values."), (long long)value);

  g_auto(GStrv) names = pip_group_take_texts(group, "value-names");
  if (names && g_strv_length(names) > pip_knob_get_n_values(knob))
    pip_group_fail(group, "value-names", _("There are more names than values."));
  g_object_set(knob, "value-names", names, NULL);
}

static void read_knob(const PipGroup *group, PipStudy *study, const char *name) {
  g_autoptr(GError) cause = NULL;

  if (!pip_study_check_new_name(study, NULL, name, &cause))
    pip_group_fail(group, NULL, "%s", cause->message);
  if (pip_group_failed(group))
    return;

  PipKnob *knob = pip_study_append(study, pip_knob_new(name));
  pip_group_take_properties(group, knob);
  read_knob_values(group, knob);
  pip_roster_read(group, knob);
}

static char *take_field(const PipGroup *group, const PipField *field) {
  if (field->type == PIP_FIELD_CHOICE) {
    int choice = pip_group_take_choice(group, field->key, field->choices);
    return choice < 0 ? NULL : g_strdup(field->choices[choice].key);
  }
  if (field->type == PIP_FIELD_SWITCH) {
    int on = pip_group_take_switch(group, field->key);
    return on < 0 ? NULL : g_strdup(on ? "true" : "false");
  }
  return pip_group_take_text(group, field->key);
}

/* An entry of -1 reads the fields outside the list. */
static void read_fields(const PipGroup *group, PipSettings **settings, int entry) {
  const PipMechanic *mechanic = pip_settings_get_mechanic(*settings);

  for (int i = 0; i < mechanic->n_fields; i++) {
    const PipField *field = &mechanic->fields[i];
    if ((entry >= 0) != ((field->flags & PIP_FIELD_LISTED) != 0))
      continue;
    g_autofree char *text = take_field(group, field);
    if (text) {
      g_autoptr(PipSettings) before = *settings;
      *settings = pip_settings_with(before, (PipSlot){field, MAX(entry, 0)}, text);
    }
  }
}

static GPtrArray *list_entry_groups(const PipGroup *group, const PipFieldList *list) {
  GPtrArray *names = g_ptr_array_new_with_free_func(g_free);

  while (list) {
    g_autofree char *name = g_strdup_printf("%s %s %u", group->name, list->group, names->len + 1);
    if (!g_key_file_has_group(group->file, name))
      break;
    if (names->len == (guint)list->max_entries) {
      pip_group_fail(&(PipGroup){group->file, name, group->error}, NULL,
                     _("There are too many of these: the limit is %d."), list->max_entries);
      break;
    }
    g_ptr_array_add(names, g_steal_pointer(&name));
  }
  return names;
}

static const PipMechanic *take_mechanic(const PipGroup *group) {
  const PipMechanic *const *all = pip_mechanic_get_all();
  g_autoptr(GArray) choices = g_array_new(TRUE, TRUE, sizeof(PipChoice));

  for (int i = 0; all[i]; i++)
    g_array_append_vals(choices, &(PipChoice){all[i]->key}, 1);
  int choice = pip_group_take_choice(group, "mechanic", &g_array_index(choices, PipChoice, 0));
  if (choice < 0)
    pip_group_fail(group, "mechanic", _("This key is missing."));
  return choice < 0 ? NULL : all[choice];
}

static PipSettings *read_mechanic(const PipGroup *group) {
  const PipMechanic *mechanic = take_mechanic(group);
  if (!mechanic)
    return NULL;

  g_autoptr(GPtrArray) entries = list_entry_groups(group, mechanic->list);
  g_autoptr(PipSettings) settings = pip_settings_new_blank(mechanic, (int)entries->len);
  read_fields(group, &settings, -1);
  for (guint i = 0; i < entries->len; i++) {
    PipGroup entry = {group->file, entries->pdata[i], group->error};
    read_fields(&entry, &settings, (int)i);
    pip_group_finish(&entry);
  }
  return g_steal_pointer(&settings);
}

static void read_inputs(const PipGroup *group, PipSettings **settings) {
  g_auto(GStrv) keys = g_key_file_get_keys(group->file, group->name, NULL, NULL);

  for (char **key = keys; *key; key++) {
    if (!g_str_has_prefix(*key, PIP_INPUT_KEY_PREFIX))
      continue;
    const char *name = *key + strlen(PIP_INPUT_KEY_PREFIX);
    g_autofree char *text = pip_group_take_text(group, *key);
    PipSettings *changed = text ? pip_settings_with_input(*settings, name, text) : NULL;
    if (changed) {
      pip_settings_unref(*settings);
      *settings = changed;
    } else if (text) {
      pip_group_fail(group, *key, _("The steps have no input “%s” that can hold “%s”."), name,
                     text);
    }
  }
}

static PipSettings *read_settings(const PipGroup *group, PipStudy *study) {
  for (const PipMechanic *const *each = pip_mechanic_get_programs(); *each; each++) {
    g_autofree char *text = pip_group_take_text(group, (*each)->key);
    if (!text)
      continue;
    g_autoptr(PipSettings) alone = pip_settings_new_program(*each, text);
    PipSettings *settings = pip_settings_with_shared(alone, pip_study_get_shared(study));
    if (pip_settings_get_kind(settings)->get_inputs)
      read_inputs(group, &settings);
    return settings;
  }
  return read_mechanic(group);
}

/* Only one spelling of a number is taken, so that two groups cannot share it. */
static guint parse_group_number(const char *text) {
  guint64 number = 0;

  if (*text == '0' || !g_ascii_string_to_unsigned(text, 10, 1, MAX_GROUP_NUMBER, &number, NULL))
    return 0;
  return (guint)number;
}

static void read_roll(const PipGroup *group, PipStudy *study, guint id) {
  g_autoptr(PipSettings) settings = read_settings(group, study);
  if (!settings)
    return;

  PipRoll *roll = pip_roll_new(settings);
  g_object_set(roll, "colour", pip_study_find_free_colour(study), NULL);
  pip_part_set_id(roll, id);
  pip_study_insert(study, roll, G_MAXUINT);
  pip_group_take_properties(group, roll);
}

static PipKnob *find_knob(const PipGroup *group, PipStudy *study, const char *key,
                          const char *name) {
  PipKnob *knob = pip_study_find_knob(study, name);

  if (!knob)
    pip_group_fail(group, key, _("There is no knob named “%s”."), name);
  return knob;
}

static PipRoll *find_roll(const PipGroup *group, PipStudy *study, const char *key, gint64 id) {
  PipRoll *roll = id > 0 && id <= G_MAXUINT ? pip_study_find_roll(study, (guint)id) : NULL;

  if (!roll)
    /* Translators: Leave [Roll …] as it is. */
    pip_group_fail(group, key, _("There is no group [Roll %lld]."), (long long)id);
  return roll;
}

static void check_spreads(const PipGroup *group, PipStudy *study, const PipChartSpec *spec) {
  const char *const keys[] = {"x-knob", "series-knob", "panel-knob"};
  const char *const names[] = {spec->x_knob, spec->series_knob, spec->panel_knob};

  for (gsize i = 0; i < G_N_ELEMENTS(keys); i++) {
    if (*names[i] == '\0' || !find_knob(group, study, keys[i], names[i]))
      continue;
    for (gsize before = 0; before < i; before++)
      if (pip_name_equal(names[before], names[i]))
        pip_group_fail(group, keys[i], _("A chart can spread a knob in only one way."));
  }
}

static void read_chart_rolls(const PipGroup *group, PipStudy *study, PipChart *chart) {
  g_autoptr(GArray) ids = pip_group_take_wholes(group, "rolls", PIP_MAX_STUDY_PARTS);
  g_autoptr(GPtrArray) listed = g_ptr_array_new();
  guint baseline = pip_chart_get_spec(chart)->baseline;

  if (baseline != 0)
    find_roll(group, study, "baseline", baseline);
  if (!ids)
    return;
  for (guint i = 0; i < ids->len; i++)
    g_ptr_array_add(listed, find_roll(group, study, "rolls", g_array_index(ids, gint64, i)));
  for (guint i = 0; i < pip_study_get_n_rolls(study); i++)
    if (!g_ptr_array_find(listed, pip_study_get_roll(study, i), NULL))
      pip_chart_set_includes_roll(chart, pip_study_get_roll(study, i), FALSE);
}

static void read_later_rolls(const PipGroup *group, PipStudy *study, PipChart *chart) {
  g_autoptr(GArray) ids = pip_group_take_wholes(group, "later-rolls", PIP_MAX_STUDY_PARTS);

  for (guint i = 0; ids && i < ids->len; i++) {
    PipRoll *roll = find_roll(group, study, "later-rolls", g_array_index(ids, gint64, i));
    if (roll)
      pip_chart_note_later_roll(chart, roll);
  }
}

static void read_pins(const PipGroup *group, PipStudy *study, PipChart *chart) {
  g_autofree char *text = pip_group_take_text(group, "pins");
  g_auto(GStrv) pins = g_strsplit_set(text ? text : "", ",;", PIP_MAX_STUDY_PARTS + 1);

  for (guint i = 0; pins[i] && !pip_group_failed(group); i++) {
    g_auto(GStrv) halves = g_strsplit(g_strstrip(pins[i]), "=", 2);
    gint64 value = 0;
    if (!halves[0])
      continue;
    if (!halves[1] || !pip_whole_parse(halves[1], &value))
      /* Translators: Leave the example as it is. */
      pip_group_fail(group, "pins", _("Write pinned knobs as in “level=5, armour=15”."));
    else if (find_knob(group, study, "pins", g_strstrip(halves[0])))
      pip_chart_pin(chart, halves[0], value);
  }
}

/* At the commas outside of brackets. */
static GStrv split_formulas(const char *text) {
  g_autoptr(GStrvBuilder) parts = g_strv_builder_new();
  int depth = 0;

  for (const char *start = text, *at = text; at == text || at[-1]; at++) {
    depth += (*at == '(' || *at == '[') - (*at == ')' || *at == ']');
    if (*at && (*at != ',' || depth > 0))
      continue;
    g_autofree char *part = g_strndup(start, at - start);
    g_strv_builder_add(parts, g_strstrip(part));
    start = at + 1;
  }
  return g_strv_builder_end(parts);
}

static void read_band_formulas(const PipGroup *group, PipChart *chart, const char *text) {
  g_auto(GStrv) starts = split_formulas(text);
  g_autoptr(PipBindings) knobs = pip_chart_make_bindings(chart);
  g_autoptr(GError) cause = NULL;

  if (g_strv_length(starts) >= PIP_MAX_BANDS)
    pip_group_fail(group, "band-starts", _("There are too many of these: the limit is %d."),
                   PIP_MAX_BANDS - 1);
  for (guint i = 0; starts[i] && !pip_group_failed(group); i++) {
    g_autoptr(PipNumber) start = pip_number_new(starts[i]);
    if (!pip_check_band_start(starts[i], &cause))
      pip_group_fail(group, "band-starts", "%s", cause->message);
    for (const char *const *name = pip_number_get_knobs(start); *name; name++)
      if (!pip_bindings_lookup(knobs, *name, NULL))
        pip_group_fail(group, "band-starts", _("There is no knob named “%s”."), *name);
  }
  pip_part_store_pointer(chart, "band-starts", starts);
}

static void read_band_numbers(const PipGroup *group, PipChart *chart, const GArray *starts) {
  for (guint i = 1; i < starts->len; i++)
    if (g_array_index(starts, gint64, i) <= g_array_index(starts, gint64, i - 1))
      pip_group_fail(group, "band-starts",
                     _("List the values from smallest to largest, each once."));
  pip_chart_set_band_starts(chart, (const gint64 *)starts->data, starts->len);
}

static void read_bands(const PipGroup *group, PipChart *chart) {
  const PipChartSpec *spec = pip_chart_get_spec(chart);
  g_autofree char *text = pip_group_take_text(group, "band-starts");
  g_autoptr(GArray) numbers = text ? pip_whole_list_parse(text, PIP_MAX_BANDS - 1, NULL) : NULL;

  if (numbers)
    read_band_numbers(group, chart, numbers);
  else if (text)
    read_band_formulas(group, chart, text);

  guint n_starts = g_strv_length(spec->band_starts);
  guint n_names = g_strv_length(spec->band_names);
  if (n_names > 0 && (n_starts == 0 || n_names > n_starts + 1))
    pip_group_fail(group, "band-starts", _("Each band after the first needs a start."));
}

static void read_look_and_page(const PipGroup *group, PipChart *chart) {
  PipPage page = PIP_PAGE_DEFAULT;
  g_autoptr(GError) cause = NULL;

  pip_chart_read_look(group, chart);
  for (const char *const *key = pip_page_keys(); *key; key++) {
    g_autofree char *text = pip_group_take_text(group, *key);
    if (text && !pip_page_set(&page, *key, text, &cause))
      pip_group_fail(group, *key, "%s", cause->message);
  }
  pip_chart_set_page(chart, &page);
}

/* The commonest condition has a switch of its own. */
static void read_above_zero(const PipGroup *group, PipChart *chart) {
  const char *given = pip_chart_get_spec(chart)->given;

  if (pip_group_take_switch(group, "above-zero") <= 0)
    return;
  g_autofree char *both =
      *given ? g_strdup_printf(PIP_ABOVE_ZERO " and (%s)", given) : g_strdup(PIP_ABOVE_ZERO);
  g_object_set(chart, "given", both, NULL);
}

static void read_chart(const PipGroup *group, PipStudy *study) {
  PipChart *chart = pip_study_append(study, pip_chart_new());

  pip_group_take_properties(group, chart);
  read_above_zero(group, chart);
  check_spreads(group, study, pip_chart_get_spec(chart));
  read_chart_rolls(group, study, chart);
  read_later_rolls(group, study, chart);
  read_pins(group, study, chart);
  read_bands(group, chart);
  read_look_and_page(group, chart);
}

static void read_folio(const PipGroup *group, PipStudy *study) {
  PipFolio folio = PIP_FOLIO_DEFAULT;
  g_autoptr(GError) cause = NULL;

  for (const char *const *key = pip_folio_keys(); *key; key++) {
    g_autofree char *text = pip_group_take_text(group, *key);
    if (text && !pip_folio_set(&folio, *key, text, &cause))
      pip_group_fail(group, *key, "%s", cause->message);
  }
  pip_study_set_folio(study, &folio);
  pip_group_finish(group);
}

/* In the order in which they are read, since charts refer to the others. */
typedef enum {
  KNOB,
  ROLL,
  CHART,
  N_KINDS
} Kind;

static void read_groups(GKeyFile *file, int version, PipStudy *study, Kind kind, GError **error) {
  static const char *const prefixes[] = {"Knob ", "Roll ", "Chart "};
  g_auto(GStrv) names = g_key_file_get_groups(file, NULL);
  guint n_read = 0;

  for (guint i = 0; names[i] && !*error; i++) {
    PipGroup group = {file, names[i], error, version};
    if (!g_str_has_prefix(names[i], prefixes[kind]))
      continue;
    const char *rest = names[i] + strlen(prefixes[kind]);
    if (kind != KNOB && parse_group_number(rest) == 0)
      continue;

    if (++n_read > PIP_MAX_STUDY_PARTS)
      pip_group_fail(&group, NULL, _("There are too many of these: the limit is %d."),
                     PIP_MAX_STUDY_PARTS);
    else if (kind == KNOB)
      read_knob(&group, study, rest);
    else if (kind == ROLL)
      read_roll(&group, study, parse_group_number(rest));
    else
      read_chart(&group, study);
    pip_group_finish(&group);
  }
}

PipStudy *pip_study_read_key_file(GKeyFile *file, GError **error) {
  g_autoptr(PipStudy) study = pip_study_new();
  GError *failure = NULL;
  PipGroup header = {file, "Study", &failure};
  int version = g_key_file_get_integer(file, "Study", "version", NULL);

  pip_study_begin_edit(study);
  read_header(&header, study);
  pip_group_finish(&header);
  pip_house_style_read(&(PipGroup){file, PIP_STYLE_GROUP, &failure, version}, study);
  for (Kind kind = 0; kind < N_KINDS; kind++)
    read_groups(file, version, study, kind, &failure);
  read_folio(&(PipGroup){file, "Sheet", &failure, version}, study);
  if (pip_study_get_n_charts(study) == 0)
    pip_study_append(study, pip_chart_new());
  pip_study_end_edit(study);

  g_auto(GStrv) unknown = g_key_file_get_groups(file, NULL);
  if (unknown[0])
    pip_group_fail(&(PipGroup){file, unknown[0], &failure}, NULL,
                   _("This group is unknown, or out of step in its numbering."));
  if (!failure)
    return g_steal_pointer(&study);
  g_propagate_error(error, failure);
  return NULL;
}
