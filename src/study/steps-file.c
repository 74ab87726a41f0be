#include "study/steps-file.h"

#include "mechanics/inputs.h"
#include "mechanics/links.h"
#include "steps/standalone.h"
#include "study/chart-query.h"
#include "study/edit.h"
#include "study/file.h"
#include "study/private.h"
#include "study/roster.h"

#define MARK "#:"
#define ROLL_GROUP "Roll 1"

/* Adds the heading's lines to the text, and returns what follows them. */
static const char *take_heading(const char *file, GString *text) {
  while (g_str_has_prefix(file, MARK)) {
    gsize length = strcspn(file, "\n");
    g_string_append_len(text, file + strlen(MARK), (gssize)(length - strlen(MARK)));
    g_string_append_c(text, '\n');
    file += length + (file[length] == '\n');
  }
  return file + (*file == '\n');
}

static gboolean is_spread(GKeyFile *keys, const char *name) {
  static const char *const spreads[] = {"x-knob", "series-knob", "panel-knob"};

  for (gsize i = 0; i < G_N_ELEMENTS(spreads); i++) {
    g_autofree char *knob = g_key_file_get_string(keys, "Chart 1", spreads[i], NULL);
    if (knob && pip_name_equal(g_strstrip(knob), name))
      return TRUE;
  }
  return FALSE;
}

static void set_unless_given(GKeyFile *keys, const char *group, const char *key, const char *text) {
  if (!g_key_file_has_key(keys, group, key, NULL))
    g_key_file_set_string(keys, group, key, text);
}

/* An input that the heading treats as a knob becomes one, and holds it. */
static void make_knob(GKeyFile *keys, const PipStepsInput *input) {
  g_autofree char *group = g_strconcat("Knob ", input->name, NULL);
  if (input->is_switch || !(g_key_file_has_group(keys, group) || is_spread(keys, input->name)))
    return;

  g_autofree char *key = g_strconcat(PIP_INPUT_KEY_PREFIX, input->name, NULL);
  g_autofree char *value = g_strdup_printf("%lld", (long long)input->value);
  g_autofree char *range = input->has_range ? g_strdup_printf("%lld..%lld", (long long)input->first,
                                                              (long long)input->last)
                                            : pip_suggest_values_around(input->value);
  g_autofree char *title = pip_title_name(input->name);
  set_unless_given(keys, group, "label", input->label && *input->label ? input->label : title);
  set_unless_given(keys, group, "values", range);
  set_unless_given(keys, group, "value", value);
  g_key_file_set_string(keys, ROLL_GROUP, key, input->name);
}

static PipStudy *read_heading(const GString *heading, const PipSteps *steps, const char *body,
                              const char *stem, GError **error) {
  g_autoptr(GKeyFile) keys = pip_key_file_parse(heading->str, error);
  if (!keys)
    return NULL;

  gsize n_inputs = 0;
  const PipStepsInput *inputs = pip_steps_get_inputs(steps, &n_inputs);
  gboolean binds_inputs = g_key_file_has_group(keys, ROLL_GROUP);
  for (gsize i = 0; i < n_inputs && !binds_inputs; i++)
    make_knob(keys, &inputs[i]);
  g_autofree char *name = g_key_file_get_value(keys, "Study", "title", NULL);
  g_autofree char *title = pip_title_name(stem);
  if (name)
    g_key_file_set_value(keys, ROLL_GROUP, "name", name);
  else
    g_key_file_set_string(keys, ROLL_GROUP, "name", stem);
  set_unless_given(keys, "Study", "title", title);
  g_key_file_set_string(keys, ROLL_GROUP, "steps", body);
  set_unless_given(keys, "Chart 1", "style", "bars");

  g_autoptr(PipStudy) study = pip_study_read_key_file(keys, error);
  if (study && (pip_study_get_n_rolls(study) > 1 || *pip_study_get_shared(study))) {
    pip_error_set(error, PIP_ERROR_INVALID, PIP_NOWHERE,
                  _("There can be no other rolls or shared dice here."));
    return NULL;
  }
  return g_steal_pointer(&study);
}

PipStudy *pip_study_parse_steps_file(const char *text, const char *stem, GError **error) {
  g_autoptr(GString) heading =
      g_string_new("[Study]\nversion=" G_STRINGIFY(PIP_STUDY_FORMAT_VERSION) "\n");
  const char *body = take_heading(text, heading);
  g_autoptr(PipSteps) steps =
      g_str_has_prefix(text, MARK) ? pip_steps_parse(body, NULL, NULL) : NULL;
  if (!steps) {
    g_autofree char *title = pip_title_name(stem);
    return pip_study_new_for_program(&pip_mechanic_steps, text, title);
  }

  PipStudy *study = read_heading(heading, steps, body, stem, error);
  if (!study)
    /* Translators: the start of a message. Leave #: as it is. */
    g_prefix_error(error, "%s ", _("The lines that start with “#:” cannot be read."));
  return study;
}

gboolean pip_steps_file_has_chart(const char *text) {
  g_autoptr(GString) heading = g_string_new(NULL);

  take_heading(text, heading);
  return g_regex_match_simple("^\\s*\\[Chart 1\\]", heading->str, G_REGEX_MULTILINE, 0);
}

gboolean pip_roll_check_standalone(PipRoll *self, GError **error) {
  const PipSettings *settings = pip_roll_get_settings(self);
  if (!pip_settings_check_program(settings, error))
    return FALSE;

  g_autoptr(GArray) uses = pip_settings_list_uses(settings);
  return uses->len == 0 ||
         pip_error_set(error, PIP_ERROR_INVALID, PIP_NOWHERE,
                       _("These steps use the roll “%s”, which cannot come along. Write its dice "
                         "into the steps first."),
                       g_array_index(uses, PipPlacedUse, 0).use->roll);
}

static gboolean has_its_results(PipChart *chart, PipRoll *roll) {
  PipResultQuery query = pip_chart_get_query(chart);
  g_autoptr(GPtrArray) names = g_ptr_array_new();

  for (const char *const *name = pip_settings_get_results(pip_roll_get_settings(roll)); *name;
       name++)
    g_ptr_array_add(names, (char *)*name);
  return pip_result_query_check_keys(&query, names, names->len, NULL);
}

/* Names and titles that spoke of other rolls too are left behind. */
static PipChart *copy_chart(PipStudy *study, PipChart *chart) {
  g_autoptr(GPtrArray) rolls = pip_chart_list_measured_rolls(chart);
  g_autoptr(PipLook) plain = pip_look_new();
  PipChart *copy = pip_study_append(study, pip_part_copy(chart));

  g_object_set(copy, "name", "", "compare", PIP_COMPARE_NONE, "baseline", 0, NULL);
  pip_chart_set_includes_roll(copy, pip_study_get_roll(study, 0), TRUE);
  if (rolls->len > 1)
    pip_chart_set_look(copy, plain);
  return copy;
}

static gboolean is_needed(PipStudy *study, PipKnob *knob) {
  for (guint i = 0; pip_knob_get_given_name(knob, i); i++)
    if (pip_study_mentions_knob(study, pip_knob_get_given_name(knob, i)))
      return TRUE;
  return FALSE;
}

static PipStudy *isolate(PipRoll *original, PipChart *chart) {
  PipStudy *source = pip_part_get_study(original);
  const PipSettings *before = pip_roll_get_settings(original);
  g_autofree char *text = pip_steps_print_standalone(pip_settings_get_parsed(before));
  g_autoptr(PipSettings) settings = pip_settings_with_program(before, text);
  PipStudy *study = pip_study_new();

  for (guint i = 0; i < pip_study_get_n_knobs(source); i++)
    pip_study_append(study, pip_part_copy(pip_study_get_knob(source, i)));
  PipRoll *roll = pip_study_append(study, pip_roll_new(settings));
  PipChart *copy = pip_chart_includes_roll(chart, original) ? copy_chart(study, chart) : NULL;
  if (copy && !(has_its_results(copy, roll) && pip_study_check(study, NULL)))
    pip_study_remove(study, copy);

  for (guint i = pip_study_get_n_knobs(study); i-- > 0;) {
    PipKnob *knob = pip_study_get_knob(study, i);
    if (!is_needed(study, knob))
      pip_study_remove_knob(study, knob);
  }
  return study;
}

char *pip_roll_write_steps_file(PipRoll *self, PipChart *chart, const char *title,
                                const char *description, GError **error) {
  if (!pip_roll_check_standalone(self, error))
    return NULL;

  g_autoptr(PipStudy) study = isolate(self, chart);
  g_object_set(study, "title", title, "description", description, NULL);
  g_autoptr(GKeyFile) keys = pip_study_write_key_file(study);
  g_key_file_remove_key(keys, ROLL_GROUP, "steps", NULL);
  g_key_file_remove_key(keys, "Chart 1", "rolls", NULL);
  g_key_file_remove_key(keys, "Chart 1", "later-rolls", NULL);

  g_autofree char *heading = g_key_file_to_data(keys, NULL, NULL);
  g_auto(GStrv) lines = g_strsplit(heading, "\n", -1);
  GString *out = g_string_new(NULL);
  for (char **line = lines; *line; line++)
    if (**line)
      g_string_append_printf(out, MARK " %s\n", *line);
  g_string_append_printf(
      out, "\n%s", pip_settings_get_program(pip_roll_get_settings(pip_study_get_roll(study, 0))));
  return g_string_free(out, FALSE);
}
