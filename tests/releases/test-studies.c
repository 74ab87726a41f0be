#include "study/file.h"
#include "study/private.h"

/* A text of many lines is escaped in another way since format 2. */
static gboolean has_same_text(GKeyFile *saved, GKeyFile *now, const char *group, const char *key) {
  g_autofree char *expected = g_key_file_get_string(saved, group, key, NULL);
  g_autofree char *text = g_key_file_get_string(now, group, key, NULL);

  return expected && strchr(expected, '\n') && g_strcmp0(text, expected) == 0;
}

static void assert_has_group(GKeyFile *saved, GKeyFile *now, const char *group) {
  g_auto(GStrv) keys = g_key_file_get_keys(saved, group, NULL, NULL);

  g_assert_true(g_key_file_has_group(now, group));
  for (GStrv key = keys; *key; key++) {
    g_autofree char *expected = g_key_file_get_value(saved, group, *key, NULL);
    g_autofree char *value = g_key_file_get_value(now, group, *key, NULL);
    if (!g_str_equal(*key, "version") && g_strcmp0(value, expected) != 0 &&
        !has_same_text(saved, now, group, *key))
      g_test_fail_printf("[%s] %s was “%s”, and is “%s”", group, *key, expected,
                         value ? value : "");
  }
}

/* Saving the study again gives every group back, in order, with every value. */
static void test_opens_whole(gconstpointer path) {
  g_autoptr(GError) error = NULL;
  g_autoptr(GFile) file = g_file_new_for_path(path);
  g_autoptr(PipStudy) study = pip_study_load(file, NULL, &error);
  g_assert_no_error(error);
  pip_study_check(study, &error);
  g_assert_no_error(error);

  g_autofree char *text = pip_study_serialize(study);
  g_autoptr(GKeyFile) saved = g_key_file_new();
  g_autoptr(GKeyFile) now = pip_key_file_parse(text, NULL);
  g_assert_true(g_key_file_load_from_file(saved, path, G_KEY_FILE_NONE, NULL));
  g_assert_nonnull(now);
  g_auto(GStrv) groups = g_key_file_get_groups(saved, NULL);
  g_auto(GStrv) groups_now = g_key_file_get_groups(now, NULL);
  g_assert_cmpstrv(groups_now, groups);
  for (GStrv group = groups; *group; group++)
    assert_has_group(saved, now, *group);
}

/* The argument is a release's folder. */
int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_autoptr(GDir) folder = g_dir_open(argv[1], 0, NULL);
  guint n_studies = 0;

  for (const char *name; (name = g_dir_read_name(folder));) {
    if (!g_str_has_suffix(name, PIP_STUDY_SUFFIX))
      continue;
    g_autofree char *test = g_strconcat("/release/opens-whole/", name, NULL);
    g_test_add_data_func_full(test, g_build_filename(argv[1], name, NULL), test_opens_whole,
                              g_free);
    n_studies++;
  }
  g_assert_cmpuint(n_studies, >, 0);
  return g_test_run();
}
