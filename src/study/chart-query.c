#include "study/chart-query.h"

#include "mechanics/convert.h"
#include "mechanics/inputs.h"
#include "study/private.h"

static gboolean suits_outcomes(PipChart *self) {
  g_autoptr(GPtrArray) rolls = pip_chart_list_measured_rolls(self);
  gboolean suits = pip_chart_get_measure(self)->uses & PIP_CHART_USES_BANDS &&
                   !pip_chart_get_spec(self)->band_starts[0];

  for (guint i = 0; suits && i < rolls->len; i++)
    suits = pip_settings_get_outcome_labels(pip_roll_get_settings(rolls->pdata[i]))[0] != NULL;
  return suits;
}

PipResultQuery pip_chart_get_query(PipChart *self) {
  const PipChartSpec *spec = pip_chart_get_spec(self);
  PipChartUses uses = pip_chart_get_measure(self)->uses;

  return (PipResultQuery){
      .results = (const char *const *)spec->results,
      .otherwise = suits_outcomes(self) ? PIP_DEFAULT_OUTCOME : PIP_DEFAULT_FIRST,
      .two_way = (uses & PIP_CHART_USES_AGAINST) != 0,
      .against = spec->against,
      .given = spec->given,
      .success = spec->success,
      .wants_chance = (uses & PIP_CHART_USES_THRESHOLD) != 0,
      .lenient = !(uses & PIP_CHART_USES_THRESHOLD),
  };
}

/* A label that is new goes above the one that it follows in its own roll. */
static void merge_labels(PipSubject *self, const char *const *labels) {
  guint before = self->labels->len;
  guint next = 0;
  guint count = 0;

  for (; labels[count]; count++) {
    guint found = 0;
    if (!g_ptr_array_find_with_equal_func(self->labels, labels[count], g_str_equal, &found))
      g_ptr_array_insert(self->labels, (int)(found = next), (char *)labels[count]);
    self->same_labels &= found == count;
    next = found + 1;
  }
  self->same_labels &= before == 0 || before == count;
}

char *pip_title_result(const char *name) {
  return pip_title_name(g_str_equal(name, "outcome") ? _("Outcome") : name);
}

static const char *keep(PipSubject *self, char *taken) {
  g_autofree char *text = taken;

  return g_string_chunk_insert(self->texts, g_strdelimit(text, "_", ' '));
}

static void write_words(PipSubject *self) {
  self->words = pip_result_kind_get_words(self->kind);
  if (!self->name || self->kind != PIP_RESULT_NUMBER)
    return;
  self->texts = g_string_chunk_new(128);
  self->words.name = keep(self, pip_title_result(self->name));
  /* Translators: in this and the next two, %s is the name of a result, such as "stress". */
  self->words.needed = keep(self, g_strdup_printf(_("%s needed"), self->words.name));
  self->words.average = keep(self, g_strdup_printf(_("Average %s"), self->name));
  self->words.median = keep(self, g_strdup_printf(_("Median %s"), self->name));
}

/* Takes in one more result. A mechanic's or a script's has no column. */
static void add_result(PipSubject *self, const PipColumn *column, PipResultKind kind,
                       gboolean is_first) {
  const char *name = column ? column->name : NULL;

  self->kind = is_first || self->kind == kind ? kind : PIP_RESULT_NUMBER;
  self->name = is_first || (self->name && name && pip_name_equal(self->name, name)) ? name : NULL;
  if (column && column->labels)
    merge_labels(self, column->labels);
}

PipSubject pip_chart_find_subject(PipChart *self) {
  PipSubject subject = {PIP_RESULT_NUMBER, .labels = g_ptr_array_new(), TRUE};
  PipResultQuery query = pip_chart_get_query(self);
  g_autoptr(GPtrArray) rolls = pip_chart_list_measured_rolls(self);
  guint count = 0;
  gboolean all_plain = TRUE;

  for (guint r = 0; r < rolls->len; r++) {
    const PipSettings *settings = pip_roll_get_settings(rolls->pdata[r]);
    g_autoptr(GArray) columns = pip_settings_list_columns(settings);
    g_autoptr(GArray) picked = pip_result_query_pick(&query, columns, TRUE);

    all_plain &= pip_settings_have_plain_result(settings);
    /* A roll that cannot be read draws nothing. */
    if (columns->len == 0 && pip_settings_check_program(settings, NULL))
      add_result(&subject, NULL, pip_settings_get_result_kind(settings), count++ == 0);
    for (guint i = 0; i < picked->len; i++) {
      guint index = g_array_index(picked, guint, i);
      add_result(&subject, &g_array_index(columns, PipColumn, index),
                 pip_settings_get_nth_result_kind(settings, index), count++ == 0);
    }
  }
  if (all_plain)
    subject.name = NULL;
  gboolean all_labels = subject.kind == PIP_RESULT_OUTCOME;
  subject.any_labels = subject.labels->len > 0 && subject.kind != PIP_RESULT_PASS;
  subject.same_labels &= all_labels;
  if (!all_labels)
    g_clear_pointer(&subject.labels, g_ptr_array_unref);
  write_words(&subject);
  return subject;
}

void pip_subject_clear(PipSubject *self) {
  g_clear_pointer(&self->labels, g_ptr_array_unref);
  g_clear_pointer(&self->texts, g_string_chunk_free);
}

static gboolean has_column(const GArray *columns, const char *name) {
  for (guint i = 0; i < columns->len; i++)
    if (pip_name_equal(g_array_index(columns, PipColumn, i).name, name))
      return TRUE;
  return FALSE;
}

GArray *pip_chart_list_columns(PipChart *self) {
  GArray *all = g_array_new(FALSE, FALSE, sizeof(PipColumn));
  g_autoptr(GPtrArray) rolls = pip_chart_list_measured_rolls(self);
  gboolean any_nameless = rolls->len == 0;

  for (guint r = 0; r < rolls->len; r++) {
    g_autoptr(GArray) columns = pip_settings_list_columns(pip_roll_get_settings(rolls->pdata[r]));
    any_nameless |= columns->len == 0;
    for (guint i = 0; i < columns->len; i++)
      if (!has_column(all, g_array_index(columns, PipColumn, i).name))
        g_array_append_val(all, g_array_index(columns, PipColumn, i));
  }
  if (any_nameless && !has_column(all, PIP_SHOWN_RESULT))
    g_array_prepend_vals(all, &(PipColumn){PIP_SHOWN_RESULT}, 1);
  return all;
}

gboolean pip_chart_check_condition(PipChart *self, const char *text, GError **error) {
  if (pip_criterion_is_blank(text))
    return TRUE;
  g_autoptr(PipCriterion) condition = pip_criterion_parse(text, error);
  g_autoptr(PipBindings) knobs = pip_chart_make_bindings(self);
  g_autoptr(GPtrArray) rolls = pip_chart_list_measured_rolls(self);
  PipResultQuery query = pip_chart_get_query(self);

  for (guint r = 0; condition && r < rolls->len; r++) {
    g_autoptr(GArray) columns = pip_settings_list_columns(pip_roll_get_settings(rolls->pdata[r]));
    g_autoptr(GArray) picked = pip_result_query_pick(&query, columns, TRUE);

    /* A script's outputs have no names until it runs. */
    if (columns->len == 0 && pip_roll_get_kind(rolls->pdata[r])->language)
      continue;
    if (columns->len == 0)
      g_array_append_vals(columns, &(PipColumn){NULL}, 1);
    g_autoptr(PipRowTest) test =
        pip_criterion_bind(condition, &g_array_index(columns, PipColumn, 0), columns->len,
                           picked->len ? g_array_index(picked, guint, 0) : 0, knobs, error);
    if (!test)
      return FALSE;
  }
  return condition != NULL;
}

gboolean pip_chart_names_result(PipChart *self, const char *name) {
  g_autoptr(GArray) columns = pip_chart_list_columns(self);

  return pip_name_equal(name, PIP_SHOWN_RESULT) || has_column(columns, name);
}

gboolean pip_chart_condition_uses_knob(PipChart *self, const char *text, const char *name) {
  g_autoptr(PipCriterion) condition =
      pip_criterion_is_blank(text) ? NULL : pip_criterion_parse(text, NULL);

  return condition && pip_criterion_mentions(condition, name) &&
         !pip_chart_names_result(self, name);
}
