#include "support.h"

#include <glib/gstdio.h>

#include "engine/statistics.h"

static char *scratch;

static PipStudy *parse(const char *text) {
  g_autoptr(GError) error = NULL;
  PipStudy *study = pip_study_parse(text, -1, &error);

  g_assert_no_error(error);
  return study;
}

static char *read_file(const char *name) {
  g_autofree char *path = g_test_build_filename(G_TEST_DIST, "study", name, NULL);
  char *text = NULL;

  g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
  return text;
}

char *read_fixture(void) {
  return read_file("format-1.pipsmith");
}

PipStudy *load_steps_fixture(void) {
  g_autofree char *text = read_file("format-2.pipsmith");
  return parse(text);
}

PipStudy *load_fixture(void) {
  g_autofree char *text = read_fixture();
  return parse(text);
}

PipStudy *parse_groups(const char *groups) {
  g_autofree char *text = g_strconcat("[Study]\nversion=1\n", groups, NULL);
  return parse(text);
}

void assert_survives_saving(PipStudy *study) {
  g_autofree char *text = pip_study_serialize(study);
  g_autoptr(PipStudy) again = parse(text);
  g_autofree char *text_again = pip_study_serialize(again);

  g_assert_cmpstr(text_again, ==, text);
  g_assert_true(pip_study_equal(study, again));
}

PipSlot slot_of(PipRoll *roll, const char *key, int entry) {
  PipSlot slot = pip_settings_find_slot(pip_roll_get_settings(roll), key, entry);

  g_assert_nonnull(slot.field);
  return slot;
}

const char *field_of(PipRoll *roll, const char *key, int entry) {
  return pip_settings_get_text(pip_roll_get_settings(roll), slot_of(roll, key, entry));
}

void set_field(PipChart *chart, PipRoll *roll, const char *key, const char *text) {
  pip_study_set_field(pip_part_get_study(roll), chart, roll, slot_of(roll, key, 0), text);
}

PipOutputs *evaluate_roll(PipRoll *roll, PipSlot *culprit, GError **error) {
  g_autoptr(PipBindings) knobs = pip_study_make_bindings(pip_part_get_study(roll));
  g_autoptr(PipBudget) budget = pip_budget_new(NULL, 0);

  return pip_outputs_evaluate(pip_roll_get_settings(roll), knobs, NULL, budget, culprit, error);
}

double mean_of_result(PipRoll *roll, guint result) {
  g_autoptr(GError) error = NULL;
  g_autoptr(PipOutputs) outputs = evaluate_roll(roll, NULL, &error);

  g_assert_no_error(error);
  return pip_dist_mean(pip_outputs_get(outputs, result)->dist);
}

void assert_roll_fails(PipRoll *roll, const char *part) {
  g_autoptr(GError) error = NULL;

  g_assert_null(evaluate_roll(roll, NULL, &error));
  if (!strstr(error->message, part))
    g_error("“%s” is not in “%s”", part, error->message);
}

const char *program_of(PipRoll *roll) {
  return pip_settings_get_program(pip_roll_get_settings(roll));
}

static void count_cb(int *count) {
  (*count)++;
}

void count_signal(gpointer object, const char *signal, int *count) {
  g_signal_connect_swapped(object, signal, G_CALLBACK(count_cb), count);
}

static void remove_tree(const char *path) {
  g_autoptr(GDir) dir = g_dir_open(path, 0, NULL);

  for (const char *name = NULL; dir && (name = g_dir_read_name(dir));) {
    g_autofree char *child = g_build_filename(path, name, NULL);
    remove_tree(child);
  }
  g_assert_cmpint(g_remove(path), ==, 0);
}

static void run_with_scratch(gconstpointer test) {
  scratch = g_dir_make_tmp("pipsmith-test-XXXXXX", NULL);
  g_assert_nonnull(scratch);
  (*(const GTestFunc *)test)();
  remove_tree(scratch);
  g_clear_pointer(&scratch, g_free);
}

void add_test_with_scratch(const char *path, GTestFunc test) {
  g_test_add_data_func_full(path, g_memdup2(&test, sizeof test), run_with_scratch, g_free);
}

const char *get_scratch(void) {
  return scratch;
}
