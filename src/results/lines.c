#include "results/lines.h"

#include <glib/gi18n.h>

#include "mechanics/convert.h"
#include "mechanics/names.h"
#include "results/knob-words.h"

static void line_clear(gpointer data) {
  PipLine *line = data;
  g_free(line->group_name);
  g_free(line->name);
  g_free(line->csv_group_name);
  g_free(line->csv_name);
  g_free(line->key);
  g_free(line->alias);
}

static gboolean names_results(const PipSource *source) {
  return pip_settings_get_kind(source->settings)->language != NULL;
}

static guint count_programs(const PipPlan *plan) {
  guint count = 0;
  for (guint i = 0; i < plan->sources->len; i++)
    count += names_results(plan->sources->pdata[i]);
  return count;
}

char *pip_name_output(const PipOutput *known, guint output) {
  if (!known->name || !*known->name)
    return g_strdup_printf(_("Output %u"), output + 1);
  return known->is_joint ? pip_title_result(known->name) : g_strdup(known->name);
}

static char *name_group(const PipSweep *sweep, const PipSource *source, guint output,
                        const char *roll_name) {
  const PipPlan *plan = sweep->plan;
  PipOutput known = pip_sweep_get_output(sweep, source, output);
  /* Either the titles name the result, or it does not matter. */
  gboolean roll_is_enough =
      (*pip_roll_get_name(source->roll) && pip_sweep_count_outputs(sweep, source) <= 1) ||
      (pip_settings_have_plain_result(source->settings) &&
       pip_roll_get_result_kind(source->roll) == plan->subject.kind) ||
      (known.is_joint &&
       (plan->subject.name || (plan->inquiry && pip_inquiry_is_about_rolls(plan->inquiry))));
  if (!names_results(source) || roll_is_enough)
    return g_strdup(roll_name);

  g_autofree char *name = pip_name_output(&known, output);
  return (known.is_joint ? plan->sources->len : count_programs(plan)) > 1
             ? pip_state_value(roll_name, name)
             : g_steal_pointer(&name);
}

/* Like is compared with like, where the baseline is another roll with a result of that name.
 * Otherwise it is the first that the baseline shows. */
static guint find_baseline_output(const PipSweep *sweep, const char *name) {
  const PipSource *baseline = sweep->plan->baseline;
  guint found = 0;
  gboolean alike = FALSE;
  for (guint i = baseline ? pip_sweep_count_outputs(sweep, baseline) : 0; i-- > 0 && !alike;) {
    PipOutput known = pip_sweep_get_output(sweep, baseline, i);
    found = known.shown ? i : found;
    alike = known.shown && known.is_joint && known.name && name && sweep->plan->sources->len > 1 &&
            pip_name_equal(known.name, name);
  }
  return found;
}

char *pip_lines_name_baseline(const PipSweep *sweep) {
  const PipSource *baseline = sweep->plan->baseline;
  guint output = find_baseline_output(sweep, NULL);
  return pip_sweep_get_output(sweep, baseline, output).is_joint && sweep->plan->sources->len > 1
             ? g_strdup(baseline->name)
             : name_group(sweep, baseline, output, baseline->name);
}

static int find_baseline_track(const PipPlan *plan, const PipTrack *track) {
  const PipSource *baseline = plan->baseline;
  if (!baseline || baseline->n_tracks == 0)
    return -1;
  return baseline->first_track + (baseline->n_tracks > 1 ? track->series_index : 0);
}

/* The names that lines have so far: a legend with one name twice tells nothing. */
typedef struct {
  GHashTable *printed;
  GHashTable *in_csv;
} TakenNames;

static void name_line(const PipPlan *plan, PipLine *line, const TakenNames *taken) {
  int index = pip_plan_get_track(plan, line->track)->series_index;
  g_autofree char *name = NULL, *csv_name = NULL;
  if (index >= 0) {
    gint64 value = pip_axis_get_value(&plan->series, index);
    g_autofree char *mention = pip_knob_mention_value(plan->series.knob, value);
    g_autofree char *csv_mention = pip_knob_mention_value_in_csv(plan->series.knob, value);
    name = g_strconcat(line->group_name, ", ", mention, NULL);
    csv_name = g_strdup_printf("%s (%s)", line->csv_group_name, csv_mention);
  }
  line->name = pip_make_name_unique(taken->printed, name ? name : line->group_name, TRUE);
  line->csv_name =
      pip_make_name_unique(taken->in_csv, csv_name ? csv_name : line->csv_group_name, FALSE);
}

static guint count_shown(const PipSweep *sweep, const PipSource *source) {
  guint count = 0;
  for (guint i = 0; i < pip_sweep_count_outputs(sweep, source); i++)
    count += pip_sweep_get_output(sweep, source, i).shown != 0;
  return count;
}

/* A script's outputs go by their numbers, since their names may repeat or follow a knob. */
static void give_key(const PipSweep *sweep, PipLine *line) {
  const PipTrack *track = pip_plan_get_track(sweep->plan, line->track);
  PipOutput known = pip_sweep_get_output(sweep, track->source, line->output);
  g_autofree char *of_roll = pip_roll_make_series_key(track->source->roll);
  g_autofree char *of_result = known.is_joint && known.name
                                   ? g_strdup_printf("%s/%s", of_roll, known.name)
                                   : g_strdup_printf("%s/%u", of_roll, line->output + 1);
  gboolean roll_is_enough = line->output == 0 && count_shown(sweep, track->source) <= 1;
  GString *key = g_string_new(roll_is_enough ? of_roll : of_result);
  if (track->series_index >= 0)
    g_string_append_printf(
        key, "@%lld", (long long)pip_axis_get_value(&sweep->plan->series, track->series_index));
  line->key = g_string_free(key, FALSE);
  line->alias = g_strdup(roll_is_enough ? of_result : of_roll);
}

static void add_lines(PipLines *self, const PipSweep *sweep, const PipSource *source,
                      const TakenNames *taken) {
  const PipPlan *plan = sweep->plan;
  for (guint output = 0; output < pip_sweep_count_outputs(sweep, source); output++) {
    PipOutput known = pip_sweep_get_output(sweep, source, output);
    if (!known.shown && !known.against)
      continue;
    /* More than these are neither drawn nor in the statistics. */
    if (self->all->len > plan->max_lines + plan->series.length * (plan->max_groups + 1))
      return;
    guint baseline_output = find_baseline_output(sweep, known.name);
    gboolean is_baseline = source == plan->baseline && output == baseline_output;
    for (guint i = source->first_track; i < source->first_track + source->n_tracks; i++) {
      if (output >= sweep->outputs[i]->len)
        continue;
      PipLine line = {
          .track = i,
          .output = output,
          .baseline_track = find_baseline_track(plan, pip_plan_get_track(plan, i)),
          .baseline_output = baseline_output,
          .is_baseline = is_baseline,
          .has_sample =
              plan->spec->playtest_rolls > 0 && pip_settings_get_kind(source->settings)->sample,
          .group_name = name_group(sweep, source, output, source->name),
          .csv_group_name = name_group(sweep, source, output, source->csv_name),
      };
      name_line(plan, &line, taken);
      give_key(sweep, &line);
      g_array_append_val(self->all, line);
    }
  }
}

static const PipSource *get_source(const PipPlan *plan, const PipLine *line) {
  return pip_plan_get_track(plan, line->track)->source;
}

/* A baseline against itself is only the axis, unless there is nothing else to draw. */
static void choose_drawn(PipLines *self, const PipPlan *plan) {
  gboolean any_other = FALSE;
  for (guint i = 0; i < self->all->len; i++)
    any_other |= !g_array_index(self->all, PipLine, i).is_baseline;

  const PipLine *previous = NULL;
  for (guint i = 0; i < self->all->len; i++) {
    PipLine *line = &g_array_index(self->all, PipLine, i);
    if (line->is_baseline && any_other)
      continue;
    gboolean starts_group = !previous || previous->output != line->output ||
                            get_source(plan, previous) != get_source(plan, line);
    if (self->drawn->len == plan->max_lines ||
        (starts_group && self->n_groups == plan->max_groups)) {
      self->cut = TRUE;
      return;
    }
    self->n_groups += starts_group;
    line->group = self->n_groups - 1;
    g_ptr_array_add(self->drawn, line);
    previous = line;
  }
}

/* A roll's first line has the colour of its card. Further ones take colours that no card has. */
static void assign_slots(PipLines *self, const PipPlan *plan) {
  g_autoptr(GHashTable) taken = g_hash_table_new(NULL, NULL);
  for (guint i = 0; i < plan->sources->len; i++) {
    const PipSource *source = plan->sources->pdata[i];
    g_hash_table_add(taken, GUINT_TO_POINTER(pip_roll_get_colour(source->roll)));
  }

  guint next = 0;
  const PipSource *previous = NULL;
  for (guint i = 0; i < self->all->len; i++) {
    PipLine *line = &g_array_index(self->all, PipLine, i);
    const PipSource *source = get_source(plan, line);
    while (g_hash_table_contains(taken, GUINT_TO_POINTER(next)))
      next++;
    line->slot = source == previous ? next++ : pip_roll_get_colour(source->roll);
    previous = source;
  }
}

PipLines pip_lines_list(const PipSweep *sweep) {
  const PipPlan *plan = sweep->plan;
  PipLines self = {g_array_new(FALSE, FALSE, sizeof(PipLine)), g_ptr_array_new(),
                   .cut = plan->lines_cut || sweep->outputs_cut};
  g_array_set_clear_func(self.all, line_clear);

  g_autoptr(GHashTable) printed = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GHashTable) in_csv = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = 0; i < plan->sources->len; i++) {
    const PipSource *source = plan->sources->pdata[i];
    if (source->drawn)
      add_lines(&self, sweep, source, &(TakenNames){printed, in_csv});
  }
  choose_drawn(&self, plan);
  assign_slots(&self, plan);
  return self;
}

void pip_lines_add_key_aliases(const PipLines *self, PipPlot *plot) {
  for (guint i = 0; i < self->all->len; i++) {
    const PipLine *line = &g_array_index(self->all, PipLine, i);
    g_autofree char *stem = g_strndup(line->key, strcspn(line->key, "@"));
    pip_plot_add_key_alias(plot, line->alias, stem);
  }
}

void pip_lines_clear(PipLines *self) {
  g_clear_pointer(&self->drawn, g_ptr_array_unref);
  g_clear_pointer(&self->all, g_array_unref);
}
