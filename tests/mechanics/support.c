#include "support.h"

static int to_int(const char *text) {
  return (int)g_ascii_strtoll(text, NULL, 10);
}

PipSettings *make_settings(const char *line) {
  g_auto(GStrv) parts = g_strsplit(line, ";", -1);
  const char *entries = strstr(line, "entries=");
  PipSettings *settings = pip_settings_new_blank(
      pip_mechanic_find(parts[0]), entries ? to_int(entries + strlen("entries=")) : 1);

  for (int i = 1; parts[i]; i++) {
    g_auto(GStrv) pair = g_strsplit(parts[i], "=", 2);
    g_auto(GStrv) place = g_strsplit(pair[0], "#", 2);
    if (g_str_equal(pair[0], "entries"))
      continue;
    g_autoptr(PipSettings) before = settings;
    PipSlot slot = pip_settings_find_slot(before, place[0], place[1] ? to_int(place[1]) : 0);
    settings = pip_settings_with(before, slot, pair[1]);
  }
  return settings;
}

PipBindings *make_knobs(const char *line) {
  g_auto(GStrv) parts = g_strsplit(line, ";", -1);
  PipBindings *knobs = pip_bindings_new();

  for (int i = 0; parts[i]; i++) {
    g_auto(GStrv) pair = g_strsplit(parts[i], "=", 2);
    pip_bindings_set(knobs, pair[0], to_int(pair[1]));
  }
  return knobs;
}

PipDist *evaluate(const PipSettings *settings, const PipBindings *knobs, PipSlot *culprit,
                  GError **error) {
  g_autoptr(PipBudget) budget = pip_budget_new(NULL, 0);
  g_autoptr(PipOutputs) outputs =
      pip_outputs_evaluate(settings, knobs, NULL, budget, culprit, error);
  return outputs ? pip_dist_ref(pip_outputs_get(outputs, 0)->dist) : NULL;
}
