#include <locale.h>

#include "engine/statistics.h"
#include "mechanics/compute.h"
#include "support.h"

static double mean_of(PipStudy *study, guint id) {
  g_autoptr(PipBindings) knobs = pip_study_make_bindings(study);
  g_autoptr(PipBudget) budget = pip_budget_new(NULL, 0);
  g_autoptr(GError) error = NULL;
  g_autoptr(PipOutputs) outputs = pip_outputs_evaluate(
      pip_roll_get_settings(pip_study_find_roll(study, id)), knobs, NULL, budget, NULL, &error);

  g_assert_no_error(error);
  return pip_dist_mean(pip_outputs_get(outputs, 0)->dist);
}

static void test_format_1_keeps_its_knobs_and_rolls(void) {
  g_autoptr(PipStudy) study = load_fixture();
  PipKnob *foe = pip_study_find_knob(study, "FOE");
  PipRoll *attack = pip_study_find_roll(study, 4);

  g_assert_true(pip_study_check(study, NULL));
  g_assert_cmpstr(pip_study_get_description(study), ==,
                  "Two lines,\nthe second with a ; and a \\ in it.");
  g_assert_cmpstr(pip_knob_get_value_name(foe, pip_knob_get_value(foe)), ==, "Drow; elite");
  g_assert_cmpint(pip_knob_get_value(pip_study_find_knob(study, "need")), ==, 1);
  g_assert_cmpuint(pip_part_get_id(pip_study_get_roll(study, 1)), ==, 3);
  g_assert_cmpuint(pip_roll_get_colour(pip_study_get_roll(study, 0)), ==, 4);
  g_assert_true(pip_roll_get_hidden(pip_study_find_roll(study, 2)));
  g_assert_cmpstr(field_of(attack, "sides", 1), ==, "4");
  g_assert_cmpstr(field_of(attack, "to-hit", 1), ==, "5");
  g_assert_true(pip_roll_uses_knob(pip_study_find_roll(study, 8), "level"));

  /* The worse of two d20 must reach 14, 13, 12 or 11, as the d4 falls. */
  g_assert_cmpfloat_with_epsilon(mean_of(study, 1), (49 + 64 + 81 + 100) / 1600.0, 1e-12);
  g_assert_cmpfloat_with_epsilon(mean_of(study, 6), 40.0 / 9, 1e-12);
  g_assert_cmpfloat_with_epsilon(mean_of(study, 7), 15869.0 / 1296, 1e-12);
}

static void test_format_1_keeps_its_charts(void) {
  g_autoptr(PipStudy) study = load_fixture();
  PipChart *first = pip_study_get_chart(study, 0);
  const PipChartSpec *spec = pip_chart_get_spec(first);
  g_autoptr(GPtrArray) rolls = pip_chart_list_rolls(first);
  g_autoptr(GArray) bands = pip_chart_list_bands(pip_study_get_chart(study, 1));
  g_autoptr(PipBindings) pinned = pip_chart_make_bindings(pip_study_get_chart(study, 1));
  gint64 level = 0;

  g_assert_cmpint(spec->measure, ==, PIP_MEASURE_CHANCE);
  g_assert_cmpint(spec->compare, ==, PIP_COMPARE_RATIO);
  g_assert_cmpfloat(spec->interval, ==, 0.95);
  g_assert_cmpfloat(spec->mean_order, ==, -0.5);
  g_assert_cmpuint(spec->playtest_rolls, ==, 30);
  g_assert_true(pip_chart_get_spread(first, PIP_SPREAD_PANELS) ==
                pip_study_find_knob(study, "foe"));
  g_assert_true(pip_chart_get_baseline(first) == pip_study_find_roll(study, 3));
  g_assert_cmpuint(rolls->len, ==, 2);
  g_assert_cmpstr(spec->look->title, ==, "A <b>title</b>");
  g_assert_cmpstr(spec->look->subtitle, ==, "");
  g_assert_cmpint(pip_chart_get_page(first).dpi, ==, 600);

  g_assert_true(pip_bindings_lookup(pinned, "level", &level));
  g_assert_cmpint(level, ==, 5);
  g_assert_cmpuint(bands->len, ==, 3);
  g_assert_cmpstr(g_array_index(bands, PipBand, 1).label, ==, "Weak hit");
  g_assert_cmpint(g_array_index(bands, PipBand, 1).first, ==, 7);
  g_assert_cmpint(g_array_index(bands, PipBand, 1).last, ==, 9);
}

/* Whether a roll of this very mechanic has the key, in the group where it belongs. */
static gboolean has_field(GKeyFile *file, const PipMechanic *mechanic, const PipField *field) {
  g_auto(GStrv) groups = g_key_file_get_groups(file, NULL);

  for (GStrv roll = groups; *roll; roll++) {
    g_autofree char *key = g_key_file_get_value(file, *roll, "mechanic", NULL);
    if (g_strcmp0(key, mechanic->key) != 0)
      continue;
    g_autofree char *entry = field->flags & PIP_FIELD_LISTED
                                 ? g_strdup_printf("%s %s ", *roll, mechanic->list->group)
                                 : NULL;
    for (GStrv group = groups; *group; group++) {
      gboolean belongs = entry ? g_str_has_prefix(*group, entry) : group == roll;
      if (belongs && g_key_file_has_key(file, *group, field->key, NULL))
        return TRUE;
    }
  }
  return FALSE;
}

static gboolean is_set_in_format_2(const PipField *field) {
  g_autoptr(PipStudy) study = load_steps_fixture();

  for (guint i = 0; i < pip_study_get_n_rolls(study); i++) {
    const PipSettings *settings = pip_roll_get_settings(pip_study_get_roll(study, i));
    PipSlot slot = {field};
    if (pip_settings_has_slot(settings, slot) && !pip_settings_is_initial(settings, slot))
      return TRUE;
  }
  return FALSE;
}

static void test_fixture_has_every_field(void) {
  g_autofree char *text = read_fixture();
  g_autoptr(GKeyFile) file = g_key_file_new();

  g_assert_true(g_key_file_load_from_data(file, text, -1, G_KEY_FILE_NONE, NULL));
  for (const PipMechanic *const *mechanic = pip_mechanic_get_all(); *mechanic; mechanic++) {
    for (int i = 0; i < (*mechanic)->n_fields; i++) {
      const PipField *field = &(*mechanic)->fields[i];
      if (!has_field(file, *mechanic, field) && !is_set_in_format_2(field))
        g_test_fail_printf("No %s roll has the key “%s”", (*mechanic)->key, field->key);
    }
  }
}

static void test_round_trips(void) {
  g_autoptr(PipStudy) fixture = load_fixture();
  g_autoptr(PipStudy) study = pip_study_new_starter();
  const char *awkward = " [x]=#;\\n\t\n<b>&\"日本語";

  assert_survives_saving(fixture);
  for (const PipMechanic *const *mechanic = pip_mechanic_get_all(); *mechanic; mechanic++)
    pip_study_add_roll(study, NULL, *mechanic);
  pip_study_add_script(study, "");
  pip_study_add_script(study, "output 1 \t ");
  pip_study_add_script(study, "\\ a comment \\\r\n  output d6 \n");
  g_object_set(study, "title", awkward, NULL);
  g_object_set(pip_study_get_roll(study, 0), "name", awkward, NULL);
  pip_knob_set_value_name(pip_study_add_knob(study, "größe", "-2..2", NULL), 0, awkward + 1);
  pip_chart_rename_band(pip_study_get_chart(study, 0), 1, awkward + 1);
  assert_survives_saving(study);
}

static void test_unfinished_fields_are_kept_and_named(void) {
  g_autoptr(PipStudy) study = pip_study_new_starter();
  PipRoll *roll = pip_study_add_roll(study, NULL, &pip_mechanic_attack);
  g_autoptr(GError) error = NULL;

  pip_roll_add_entry(roll);
  pip_study_set_field(study, NULL, roll, slot_of(roll, "bonus", 1), "2 +");
  assert_survives_saving(study);
  g_assert_false(pip_study_check(study, &error));
  g_assert_true(g_str_has_prefix(error->message, "[Roll 2 Attack 2] bonus: "));
}

static void test_same_in_german(void) {
  g_autoptr(PipStudy) study = load_fixture();
  g_autofree char *expected = pip_study_serialize(study);

  g_assert_nonnull(setlocale(LC_NUMERIC, "de_DE.UTF-8"));
  g_autoptr(PipStudy) german = load_fixture();
  g_autofree char *text = pip_study_serialize(german);
  setlocale(LC_NUMERIC, "C");
  g_assert_cmpstr(text, ==, expected);
}

static void test_reads_files_as_editors_save_them(void) {
  static const char *const changes[][2] = {
      {"\n", "\r\n"},    {"\n", " \t\n"},      {"\n", "\n  "},
      {"\n", "\n\n"},    {"=true", " = TRUE"}, {"# Every", "\xEF\xBB\xBF# Every"},
      {"1..20", "1–20"}, {"1..20", "1 to 20"},
  };
  g_autoptr(PipStudy) clean = load_fixture();

  for (gsize i = 0; i < G_N_ELEMENTS(changes); i++) {
    g_autofree char *fixture = read_fixture();
    g_autoptr(GString) text = g_string_new(fixture);
    g_autoptr(GError) error = NULL;
    g_assert_cmpuint(g_string_replace(text, changes[i][0], changes[i][1], 0), >, 0);
    g_autoptr(PipStudy) study = pip_study_parse(text->str, -1, &error);
    g_assert_no_error(error);
    g_assert_true(pip_study_equal(study, clean));
  }
}

static void test_later_value_wins(void) {
  g_autoptr(PipStudy) study = parse_groups("[Roll 1]\nmechanic=total\ndice=1\ndice=2\nsides=4\n"
                                           "[Chart 1]\nband-starts=3\nband-names=a\nband-names=b\n"
                                           "[Roll 1]\nsides=8");

  g_assert_cmpfloat(mean_of(study, 1), ==, 9);
  g_assert_cmpstr(pip_chart_get_spec(pip_study_get_chart(study, 0))->band_names[0], ==, "b");
}

static void assert_refused(const char *text, gssize length, const char *start) {
  g_autoptr(GError) error = NULL;
  g_autoptr(PipStudy) study = pip_study_parse(text, length, &error);

  g_assert_null(study);
  if (!g_str_has_prefix(error->message, start))
    g_test_fail_printf("“%s” does not start with “%s”", error->message, start);
}

static void test_messages_name_group_and_key(void) {
  static const char *const cases[][2] = {
      {"colour=1", "[Study] colour: "},
      {"title=a\ntitle=b\ncolour=1\ncolour=2", "[Study] colour: "},
      {"title[de]=x", "[Study] title[de]: "},
      {"title=a\\d", "[Study] title: "},
      {"title=\\d\\", "[Study] title: "},
      {"[Chart 1]\nband-names=\\d;\\e", "[Chart 1] band-names: "},
      {"[Rolls]\na=1", "[Rolls]: "},
      {"[Roll 01]\nmechanic=pool", "[Roll 01]: "},
      {"[Roll 1]\ndice=2", "[Roll 1] mechanic: "},
      {"[Roll 1]\nmechanic=poker", "[Roll 1] mechanic: “poker” is not one of these: check, pool"},
      {"[Roll 1]\nmechanic=pool\nreroll=2", "[Roll 1] reroll: "},
      {"[Roll 1]\nmechanic=pool\nexplode=maybe", "[Roll 1] explode: "},
      {"[Roll 1]\nmechanic=pool\nfaces=1", "[Roll 1] faces: "},
      {"[Roll 1]\nmechanic=pool\ncolour=-1", "[Roll 1] colour: "},
      {"[Roll 1]\nmechanic=pool\nscript=output 1", "[Roll 1] mechanic: "},
      {"[Roll 1]\nmechanic=attack\nto-hit=1", "[Roll 1] to-hit: "},
      {"[Roll 1]\nmechanic=attack\n[Roll 1 Attack 1]\nrounds=1", "[Roll 1 Attack 1] rounds: "},
      {"[Roll 1]\nmechanic=attack\n[Roll 1 Attack 2]\ndice=1", "[Roll 1 Attack 2]: "},
      {"[Knob d6]\nvalues=1", "[Knob d6]: "},
      {"[Knob a]\nvalues=1\n[Knob A]\nvalues=1", "[Knob A]: "},
      {"[Knob a]\nvalue=1", "[Knob a] values: "},
      {"[Knob a]\nvalues=2, 1", "[Knob a] values: "},
      {"[Knob a]\nvalues=1.5", "[Knob a] values: "},
      {"[Knob a]\nvalues=0..100000", "[Knob a] values: "},
      {"[Knob a]\nvalues=1, 3\nvalue=2", "[Knob a] value: "},
      {"[Knob a]\nvalues=1\nvalue-names=x;y", "[Knob a] value-names: "},
      {"[Knob a]\nvalues=1\n[Chart 1]\nx-knob=a\npanel-knob=a", "[Chart 1] panel-knob: "},
      {"[Chart 1]\nx-knob=a", "[Chart 1] x-knob: "},
      {"[Chart 1]\npins=a=1", "[Chart 1] pins: "},
      {"[Chart 1]\npins=a", "[Chart 1] pins: "},
      {"[Chart 1]\nrolls=1", "[Chart 1] rolls: "},
      {"[Chart 1]\nbaseline=1", "[Chart 1] baseline: "},
      {"[Chart 1]\ninterval=95", "[Chart 1] interval: "},
      {"[Chart 1]\ninterval=0,95", "[Chart 1] interval: "},
      {"[Chart 1]\ninterval=nan", "[Chart 1] interval: "},
      {"[Chart 1]\nband-starts=3, 3", "[Chart 1] band-starts: "},
      {"[Chart 1]\nband-starts=3\nband-names=a;b;c", "[Chart 1] band-starts: "},
      {"[Chart 1]\ntheme=neon", "[Chart 1] theme: "},
      {"[Chart 1]\nwidth=wide", "[Chart 1] width: "},
  };

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *text = g_strconcat("[Study]\nversion=1\n", cases[i][0], NULL);
    assert_refused(text, -1, cases[i][1]);
  }
  assert_refused("[Study]\nversion=3\nnovel=1", -1, "[Study] version: This study has format 3");
  assert_refused("[Study]\ntitle=x", -1, "[Study] version: ");
  assert_refused("", -1, "This is not a Pipsmith study: the file is empty");
  assert_refused("[Roll 1]", -1, "This is not a Pipsmith study: it has no [Study]");
  assert_refused("output 3d6", -1, "This is not a readable study");
  assert_refused("[Study]\nversion=1\ntitle=\xE4", -1, "This is not UTF-8");
  assert_refused("[Study]\nversion=1\n\0[Roll 1]", 27, "This is not UTF-8");
}

static void test_size_limit(void) {
  g_autoptr(GString) text = g_string_new("[Study]\nversion=1\n#");

  while (text->len < PIP_MAX_FILE_BYTES)
    g_string_append_c(text, 'x');
  g_autoptr(PipStudy) study = pip_study_parse(text->str, -1, NULL);
  g_assert_nonnull(study);
  g_assert_cmpuint(pip_study_get_n_charts(study), ==, 1);
  g_string_append_c(text, 'x');
  assert_refused(text->str, -1, "The file is too large");
}

static void test_part_limit(void) {
  g_autoptr(GString) groups = g_string_new(NULL);

  for (int i = 1; i <= PIP_MAX_STUDY_PARTS; i++)
    g_string_append_printf(groups, "[Roll %d]\nmechanic=pool\n", i);
  g_autoptr(PipStudy) study = parse_groups(groups->str);
  g_assert_null(pip_study_add_roll(study, NULL, &pip_mechanic_pool));
  g_string_prepend(groups, "[Study]\nversion=1\n");
  g_string_append(groups, "[Roll 999]\nmechanic=pool\n");
  assert_refused(groups->str, -1, "[Roll 999]: There are too many");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/file/format-1-keeps-its-knobs-and-rolls",
                  test_format_1_keeps_its_knobs_and_rolls);
  g_test_add_func("/file/format-1-keeps-its-charts", test_format_1_keeps_its_charts);
  g_test_add_func("/file/fixture-has-every-field", test_fixture_has_every_field);
  g_test_add_func("/file/round-trips", test_round_trips);
  g_test_add_func("/file/unfinished-fields-are-kept-and-named",
                  test_unfinished_fields_are_kept_and_named);
  g_test_add_func("/file/same-in-german", test_same_in_german);
  g_test_add_func("/file/reads-files-as-editors-save-them", test_reads_files_as_editors_save_them);
  g_test_add_func("/file/later-value-wins", test_later_value_wins);
  g_test_add_func("/file/messages-name-group-and-key", test_messages_name_group_and_key);
  g_test_add_func("/file/size-limit", test_size_limit);
  g_test_add_func("/file/part-limit", test_part_limit);
  return g_test_run();
}
