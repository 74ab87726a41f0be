/* Charts of one number for each roll, along a knob or along the rolls. */

#include "results/band-words.h"
#include "results/knob-words.h"

/* What a plot's series stand for. */
typedef enum {
  SERIES_ARE_LINES,
  SERIES_ARE_BANDS,
  SERIES_ARE_KNOB_VALUES, /* with the rolls along X; a single series without a series knob */
} SeriesKind;

typedef struct {
  PipChartResult *result;
  const PipPlotInput *input;
  SeriesKind series_kind;
  gboolean rolls_on_x;
  gboolean lines_are_panels;
  int samples[PIP_MAX_GRID_ROWS]; /* for each series, that of its playtest, or 0 */
} Arrangement;

/* One value of a line. */
typedef struct {
  guint line;
  guint panel;
  guint x;
  guint band;
} Origin;

static const PipLine *get_line(const Arrangement *self, guint index) {
  return self->input->lines->drawn->pdata[index];
}

static int find_series(const Arrangement *self, Origin origin) {
  if (self->series_kind == SERIES_ARE_LINES)
    return origin.line;
  if (self->series_kind == SERIES_ARE_BANDS)
    return origin.band;
  return MAX(
      pip_plan_get_track(self->input->plan, get_line(self, origin.line)->track)->series_index, 0);
}

static guint find_panel(const Arrangement *self, Origin origin) {
  return self->lines_are_panels ? origin.line * self->input->plan->panels.length + origin.panel
                                : origin.panel;
}

static gint64 find_x(const Arrangement *self, Origin origin) {
  const PipAxis *axis = &self->input->plan->x;
  if (self->rolls_on_x)
    return self->series_kind == SERIES_ARE_BANDS ? origin.line : get_line(self, origin.line)->group;
  return self->result->plot->categories->len ? origin.x : pip_axis_get_value(axis, origin.x);
}

static char *name_line(const PipPlotInput *input, const PipLine *line) {
  const PipAxis *axis = &input->plan->series;
  int index = pip_plan_get_track(input->plan, line->track)->series_index;
  return pip_lines_are_values(input)
             ? pip_knob_mention_value(axis->knob, pip_axis_get_value(axis, index))
             : g_strdup(line->name);
}

static void add_categories(const Arrangement *self) {
  PipPlot *plot = self->result->plot;
  const PipAxis *axis = &self->input->plan->x;
  plot->x_key = g_strdup(self->rolls_on_x ? "roll" : pip_knob_get_name(axis->knob));
  if (!self->rolls_on_x) {
    PipSpelling spelling = pip_knob_get_spelling(axis->knob);
    gboolean named = pip_knob_has_value_names(axis->knob) || spelling == PIP_SPELLING_DICE;
    plot->x_signed = spelling == PIP_SPELLING_SIGNED;
    for (guint i = 0; named && i < axis->length; i++) {
      g_autofree char *name = pip_name_axis_value(plot, axis, i);
      g_autofree char *key = g_strdup_printf("%lld", (long long)pip_axis_get_value(axis, i));
      pip_plot_set_category_key(plot, pip_plot_add_category(plot, name), key);
    }
    return;
  }

  for (guint i = 0; i < self->input->lines->drawn->len; i++) {
    const PipLine *line = get_line(self, i);
    g_autofree char *group_key = g_strndup(line->key, strcspn(line->key, "@"));
    gboolean by_line = self->series_kind == SERIES_ARE_BANDS;
    g_autofree char *name = by_line ? name_line(self->input, line) : g_strdup(line->group_name);
    if (!by_line && line->group != plot->categories->len)
      continue;
    pip_plot_set_category_key(plot, pip_plot_add_category(plot, name),
                              by_line ? line->key : group_key);
    pip_plot_set_csv_name(plot, name, by_line ? line->csv_name : line->csv_group_name);
  }
}

/* Takes the mention of the panel knob's value, which may be NULL. */
static char *title_line_panel(const char *name, char *taken) {
  g_autofree char *mention = taken;
  return g_strjoin(" · ", name, mention, NULL);
}

static void add_line_panel(PipPlot *plot, const PipPlotInput *input, const PipLine *line,
                           guint index) {
  const PipAxis *axis = &input->plan->panels;
  g_autofree char *name = name_line(input, line);
  PipKnob *knob = axis->knob;
  gint64 value = knob ? pip_axis_get_value(axis, index) : 0;
  g_autofree char *title =
      title_line_panel(name, knob ? pip_knob_mention_value(knob, value) : NULL);
  g_autofree char *csv_title =
      title_line_panel(line->csv_name, knob ? pip_knob_mention_value_in_csv(knob, value) : NULL);
  g_autofree char *key =
      knob ? g_strdup_printf("%s,%lld", line->key, (long long)value) : g_strdup(line->key);
  int panel = pip_plot_add_panel(plot, title);
  pip_plot_set_panel_key(plot, panel, key);
  pip_plot_set_panel_csv_title(plot, panel, csv_title);
}

static void add_line_panels(const Arrangement *self) {
  PipPlot *plot = self->result->plot;
  const PipAxis *axis = &self->input->plan->panels;
  for (guint line = 0; line < self->input->lines->drawn->len; line++)
    for (guint i = 0; i < axis->length && plot->panels->len < PIP_MAX_PANELS; i++)
      add_line_panel(plot, self->input, get_line(self, line), i);
}

static void add_knob_value_series(PipPlot *plot, const PipPlan *plan) {
  const PipAxis *axis = &plan->series;
  if (!axis->knob) {
    g_autofree char *csv_name = pip_name_values_in_csv(plot, plan);
    pip_plot_set_series_csv_name(plot, pip_add_keyed_series(plot, plot->y_title, 0, "rolls"),
                                 csv_name);
  }
  for (guint i = 0; axis->knob && i < axis->length; i++) {
    g_autofree char *key = g_strdup_printf("rolls@%lld", (long long)pip_axis_get_value(axis, i));
    pip_add_value_series(plot, axis, i, i, key);
  }
}

static void add_series(Arrangement *self) {
  PipPlot *plot = self->result->plot;
  const PipPlan *plan = self->input->plan;
  if (self->series_kind == SERIES_ARE_LINES)
    pip_add_line_series(plot, self->input);
  else if (self->series_kind == SERIES_ARE_KNOB_VALUES)
    add_knob_value_series(plot, plan);
  if (plan->bands && plan->subject.name && !plan->subject.labels)
    plot->legend_title = g_strdup(plan->subject.words.name);
  for (guint i = 0; plan->bands && i < plan->bands->len; i++) {
    g_autofree char *name = pip_name_band(plot, self->input, i);
    pip_add_keyed_series(plot, name, i, "band-%u", i + 1);
  }

  for (guint line = 0; line < self->input->lines->drawn->len; line++) {
    for (guint band = 0; band < pip_plan_count_values(plan); band++) {
      int series = find_series(self, (Origin){.line = line, .band = band});
      if (get_line(self, line)->has_sample && !self->samples[series])
        self->samples[series] = pip_add_sample_series(plot, series);
    }
  }
}

static void add_point(const Arrangement *self, Origin origin, gboolean of_sample) {
  PipLinePoint point = {get_line(self, origin.line), origin.panel, origin.x, origin.band,
                        of_sample};
  int series = of_sample ? self->samples[find_series(self, origin)] : find_series(self, origin);
  pip_add_line_point(self->result, self->input, &point, find_panel(self, origin), series,
                     find_x(self, origin));
}

static void add_points(const Arrangement *self, Origin origin) {
  const PipPlan *plan = self->input->plan;
  for (origin.x = 0; origin.x < plan->x.length; origin.x++) {
    for (origin.band = 0; origin.band < pip_plan_count_values(plan); origin.band++) {
      add_point(self, origin, FALSE);
      if (get_line(self, origin.line)->has_sample)
        add_point(self, origin, TRUE);
    }
  }
}

void pip_plot_sweep(PipChartResult *result, const PipPlotInput *input) {
  const PipPlan *plan = input->plan;
  guint n_lines = input->lines->drawn->len;
  Arrangement self = {result, input, .rolls_on_x = pip_plan_has_rolls_on_x(plan),
                      .lines_are_panels = pip_lines_are_panels(input)};
  self.series_kind = plan->bands       ? SERIES_ARE_BANDS
                     : self.rolls_on_x ? SERIES_ARE_KNOB_VALUES
                                       : SERIES_ARE_LINES;

  add_categories(&self);
  if (self.lines_are_panels)
    add_line_panels(&self);
  else
    pip_add_knob_panels(result->plot, plan);
  if (n_lines > 0)
    add_series(&self);
  pip_make_details(result);

  for (Origin origin = {0}; origin.line < n_lines; origin.line++)
    for (origin.panel = 0; origin.panel < plan->panels.length; origin.panel++)
      if (find_panel(&self, origin) < result->plot->panels->len)
        add_points(&self, origin);
}

gboolean pip_lines_are_panels(const PipPlotInput *input) {
  return input->plan->bands && !input->plan->lists_bands && input->plan->x.knob &&
         input->lines->drawn->len > 1;
}

gboolean pip_lines_are_values(const PipPlotInput *input) {
  return input->plan->bands && !input->plan->lists_bands && input->lines->n_groups == 1 &&
         input->lines->drawn->len > 1;
}
