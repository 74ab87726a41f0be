#include "study/follow-results.h"

#include "study/annotate.h"
#include "study/chart-query.h"
#include "study/private.h"
#include "study/roster.h"

#define KNOWN_KEY "pip-known-results"

typedef enum {
  RESULTS,
  LABELS,
  N_SORTS
} NameSort;

/* What the charts call a roll's results. A name is typed letter by letter, so this outlasts texts
 * that cannot be read, and names that a condition already uses for something else. */
typedef struct {
  char *text;
  guint n_lines; /* of the text that had these names */
  GStrv names[N_SORTS];
} KnownNames;

typedef struct {
  PipRoll *roll;
  NameSort sort;
  const char *name;
  const char *new_name;
} Renaming;

static const char *const conditions[] = {"given", "success"};

static void known_free(gpointer data) {
  KnownNames *self = data;

  g_free(self->text);
  for (NameSort sort = 0; sort < N_SORTS; sort++)
    g_strfreev(self->names[sort]);
  g_free(self);
}

static const char *const *get_names(const PipSettings *settings, NameSort sort) {
  return sort == RESULTS ? pip_settings_get_results(settings)
                         : pip_settings_get_outcome_labels(settings);
}

static gboolean other_roll_has(PipChart *chart, const Renaming *renaming) {
  g_autoptr(GPtrArray) rolls = pip_chart_list_measured_rolls(chart);

  for (guint i = 0; i < rolls->len; i++)
    if (rolls->pdata[i] != renaming->roll &&
        pip_names_contain(get_names(pip_roll_get_settings(rolls->pdata[i]), renaming->sort),
                          renaming->name))
      return TRUE;
  return FALSE;
}

static gboolean shows(PipChart *chart, PipRoll *roll) {
  return pip_chart_includes_roll(chart, roll) || pip_chart_get_baseline(chart) == roll;
}

static PipCriterion *parse_condition(PipChart *chart, const char *property) {
  g_autofree char *text = NULL;

  g_object_get(chart, property, &text, NULL);
  return pip_criterion_is_blank(text) ? NULL : pip_criterion_parse(text, NULL);
}

/* Whether the two names would become one, never to be told apart again. */
static gboolean would_merge(PipChart *chart, const Renaming *renaming) {
  gboolean has_old =
      pip_names_contain((const char *const *)pip_chart_get_spec(chart)->results, renaming->name);
  gboolean has_new = FALSE;

  for (gsize i = 0; renaming->sort == RESULTS && i < G_N_ELEMENTS(conditions); i++) {
    g_autoptr(PipCriterion) condition = parse_condition(chart, conditions[i]);
    has_old |= condition && pip_criterion_mentions(condition, renaming->name);
    has_new |= condition && pip_criterion_mentions(condition, renaming->new_name);
  }
  return has_new &&
         (has_old || pip_study_find_giver(pip_part_get_study(chart), renaming->new_name));
}

static void rename_picked(PipChart *chart, const Renaming *renaming, gboolean keeps_old) {
  const char *const *keys = (const char *const *)pip_chart_get_spec(chart)->results;
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();

  for (guint i = 0; keys[i]; i++) {
    gboolean is_old = pip_name_equal(keys[i], renaming->name);
    if (!is_old || keeps_old)
      g_strv_builder_add(builder, keys[i]);
    if (is_old && !pip_names_contain(keys, renaming->new_name))
      g_strv_builder_add(builder, renaming->new_name);
  }
  g_auto(GStrv) renamed = g_strv_builder_end(builder);
  g_object_set(chart, "results", renamed, NULL);
}

/* What has room for only one name goes with the last roll that had the old one. */
static void rename_in_chart(PipChart *chart, const Renaming *renaming) {
  gboolean keeps_old = other_roll_has(chart, renaming);

  if (renaming->sort == RESULTS) {
    rename_picked(chart, renaming, keeps_old);
    pip_annotations_follow_result(chart, renaming->roll, renaming->name, renaming->new_name);
  }
  if (keeps_old)
    return;
  if (renaming->sort == LABELS)
    pip_annotations_follow_outcome(chart, renaming->name, renaming->new_name);
  if (renaming->sort == RESULTS &&
      pip_name_equal(pip_chart_get_spec(chart)->against, renaming->name))
    g_object_set(chart, "against", renaming->new_name, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS(conditions); i++) {
    g_autoptr(PipCriterion) condition = parse_condition(chart, conditions[i]);
    if (!condition)
      continue;
    g_autofree char *text =
        (renaming->sort == RESULTS ? pip_criterion_replace_name : pip_criterion_replace_label)(
            condition, renaming->name, renaming->new_name);
    g_object_set(chart, conditions[i], text, NULL);
  }
}

static gboolean rename_everywhere(const Renaming *renaming) {
  PipStudy *study = pip_part_get_study(renaming->roll);

  for (guint i = 0; i < pip_study_get_n_charts(study); i++)
    if (shows(pip_study_get_chart(study, i), renaming->roll) &&
        would_merge(pip_study_get_chart(study, i), renaming))
      return FALSE;
  for (guint i = 0; i < pip_study_get_n_charts(study); i++)
    if (shows(pip_study_get_chart(study, i), renaming->roll))
      rename_in_chart(pip_study_get_chart(study, i), renaming);
  if (renaming->sort == RESULTS)
    pip_roll_rename_used_result(renaming->roll, renaming->name, renaming->new_name);
  return TRUE;
}

/* Returns what the charts call them afterwards. */
static GStrv follow(PipRoll *roll, NameSort sort, const char *const *old) {
  const char *const *names = get_names(pip_roll_get_settings(roll), sort);
  GStrv known = g_strdupv((GStrv)names);
  if (g_strv_length((GStrv)old) != g_strv_length(known))
    return known;

  for (guint i = 0; names[i]; i++) {
    if (pip_names_contain(names, old[i]) || pip_names_contain(old, names[i]) ||
        rename_everywhere(&(Renaming){roll, sort, old[i], names[i]}))
      continue;
    g_free(known[i]);
    known[i] = g_strdup(old[i]);
  }
  return known;
}

static guint count_lines(const char *text) {
  guint count = 0;

  for (; text && *text; text++)
    count += *text == '\n';
  return count;
}

void pip_roll_follow_results(PipRoll *self, const PipSettings *before) {
  const PipSettings *settings = pip_roll_get_settings(self);
  if (!pip_part_get_study(self) || !pip_settings_get_program(settings))
    return;

  const KnownNames *last = g_object_get_data(G_OBJECT(self), KNOWN_KEY);
  /* Undo changes the text behind this function's back. */
  gboolean is_current = last && (g_strcmp0(last->text, pip_settings_get_program(before)) == 0 ||
                                 !pip_settings_check_program(before, NULL));
  KnownNames *known = g_new0(KnownNames, 1);

  known->text = g_strdup(pip_settings_get_program(settings));
  known->n_lines = count_lines(known->text);
  guint old_lines = is_current ? last->n_lines : count_lines(pip_settings_get_program(before));
  for (NameSort sort = 0; sort < N_SORTS; sort++) {
    GStrv old = is_current ? last->names[sort] : (GStrv)get_names(before, sort);
    /* With as many lines as before, a name is missing only while it equals another. */
    gboolean waits = !pip_settings_get_parsed(settings) ||
                     (known->n_lines == old_lines &&
                      g_strv_length((GStrv)get_names(settings, sort)) < g_strv_length(old));
    known->names[sort] = waits ? g_strdupv(old) : follow(self, sort, (const char *const *)old);
  }
  if (!pip_settings_get_parsed(settings))
    known->n_lines = old_lines;
  g_object_set_data_full(G_OBJECT(self), KNOWN_KEY, known, known_free);
}

/* A script's outputs have no names until it runs, so none of them counts as lost. */
static gboolean is_lost(PipChart *self, const char *key) {
  g_autoptr(GPtrArray) rolls = pip_chart_list_measured_rolls(self);
  const PipResultQuery query = {(const char *const[]){key, NULL}};

  for (guint i = 0; i < rolls->len; i++) {
    g_autoptr(GArray) columns = pip_settings_list_columns(pip_roll_get_settings(rolls->pdata[i]));
    g_autoptr(GArray) picked = pip_result_query_pick(&query, columns, TRUE);
    if (picked->len > 0 || columns->len == 0)
      return FALSE;
  }
  return TRUE;
}

gboolean pip_chart_drop_lost_results(PipChart *self) {
  const PipChartSpec *spec = pip_chart_get_spec(self);
  g_autoptr(PipChart) before = pip_part_copy(self);
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();

  for (guint i = 0; spec->results[i]; i++)
    if (!is_lost(self, spec->results[i]))
      g_strv_builder_add(builder, spec->results[i]);
  g_auto(GStrv) kept = g_strv_builder_end(builder);
  g_object_set(self, "results", kept, NULL);
  if (is_lost(self, spec->against))
    g_object_set(self, "against", "", NULL);

  for (gsize i = 0; i < G_N_ELEMENTS(conditions); i++) {
    g_autofree char *text = NULL;
    g_autoptr(GError) error = NULL;
    g_object_get(self, conditions[i], &text, NULL);
    if (!pip_chart_check_condition(self, text, &error) &&
        g_error_matches(error, PIP_ERROR, PIP_ERROR_UNKNOWN_NAME))
      g_object_set(self, conditions[i], "", NULL);
  }
  return !pip_part_equal(before, self);
}
