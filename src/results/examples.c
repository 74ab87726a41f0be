#include "results/examples.h"

#include "study/file.h"

#define RESOURCE_FOLDER "/io/github/pipsmith/Pipsmith/examples/"

/* From the simplest mechanics to the most involved. */
static const char *const names[] = {
    "advantage",
    "rerolls",
    "reroll-totals",
    "ability-scores",
    "moves",
    "highest-die",
    "wild-die",
    "opposed",
    "weapons",
    "barbarian",
    "encounter",
    "volley",
    "second-chance",
    "conquest",
    "mulligan",
    "duel",
    "player-aid",
    "script",
    NULL,
};

const char *const *pip_examples_list(void) {
  return names;
}

PipStudy *pip_example_open(const char *name) {
  if (!g_strv_contains(names, name))
    return NULL;

  g_autofree char *path = g_strconcat(RESOURCE_FOLDER, name, PIP_STUDY_SUFFIX, NULL);
  g_autoptr(GError) error = NULL;
  g_autoptr(GBytes) text = g_resources_lookup_data(path, G_RESOURCE_LOOKUP_FLAGS_NONE, &error);
  PipStudy *study = text ? pip_study_parse(g_bytes_get_data(text, NULL), -1, &error) : NULL;
  g_assert_no_error(error);
  pip_study_translate(study);
  return study;
}
