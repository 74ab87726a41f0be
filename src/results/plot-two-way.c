/* Two results against each other: a grid with totals for each roll and value of the spread knobs.
 */

#include <glib/gi18n.h>

#include "results/classes.h"
#include "results/knob-words.h"
#include "results/result-private.h"

#define MOST_ROWS 40
#define MOST_COLUMNS 16

typedef struct {
  const PipOutputs *answers;
  char *title;
} Table;

static void table_clear(gpointer data) {
  g_free(((Table *)data)->title);
}

static gboolean is_alike(const PipNamedDist *a, const PipNamedDist *b) {
  if (!a->labels != !b->labels || !pip_name_equal(a->name, b->name))
    return FALSE;
  return !a->labels || g_strv_equal((const char **)a->labels, (const char **)b->labels);
}

/* All tables share their headings. */
static gboolean belongs(const GArray *tables, const PipOutputs *answers) {
  if (!answers || !answers->joint)
    return FALSE;
  const PipOutputs *first = tables->len ? g_array_index(tables, Table, 0).answers : answers;
  return is_alike(pip_outputs_get(first, 0), pip_outputs_get(answers, 0)) &&
         is_alike(pip_outputs_get(first, 1), pip_outputs_get(answers, 1));
}

static char *name_table(const PipPlan *plan, PipCellIndex index, gboolean of_sample) {
  const PipTrack *track = pip_plan_get_track(plan, index.track);
  g_autoptr(GPtrArray) parts = pip_parts_new();
  if (plan->sources->len > 1)
    g_ptr_array_add(parts, g_strdup(track->source->name));
  if (track->series_index >= 0)
    g_ptr_array_add(parts,
                    pip_knob_mention_value(plan->series.knob,
                                           pip_axis_get_value(&plan->series, track->series_index)));
  if (plan->panels.knob)
    g_ptr_array_add(parts, pip_knob_mention_value(plan->panels.knob,
                                                  pip_axis_get_value(&plan->panels, index.panel)));
  if (plan->spec->playtest_rolls > 0)
    g_ptr_array_add(parts, g_strdup(of_sample ? _("Playtest") : _("Exact")));
  return pip_parts_join(parts);
}

/* The missing get the names of those that cannot be made. */
static GArray *list_tables(const PipSweep *sweep, GPtrArray *missing) {
  const PipPlan *plan = sweep->plan;
  GArray *tables = g_array_new(FALSE, FALSE, sizeof(Table));
  g_array_set_clear_func(tables, table_clear);
  for (gsize number = 0; number < pip_plan_count_cells(plan); number++) {
    const PipCell *cell = &sweep->cells[number];
    for (int of_sample = 0; of_sample <= (cell->sample != NULL); of_sample++) {
      Table table = {of_sample ? cell->sample : cell->answers,
                     name_table(plan, pip_plan_locate_cell(plan, number), of_sample)};
      if (belongs(tables, table.answers))
        g_array_append_val(tables, table);
      else if (table.title)
        g_ptr_array_add(missing, table.title);
    }
  }
  return tables;
}

static GArray *classify(const GArray *tables, guint side, guint most) {
  g_autoptr(GPtrArray) results = g_ptr_array_new();
  for (guint i = 0; i < tables->len; i++)
    g_ptr_array_add(results, g_array_index(tables, Table, i).answers->dists->pdata[side]);
  return pip_classify_results(results, most);
}

typedef struct {
  GArray *rows; /* of PipBand */
  GArray *columns;
} Grid;

static gboolean find_cell(const gint64 *row, gpointer data, gint64 *cell, GError **error) {
  const Grid *grid = data;
  *cell = (gint64)pip_classes_find(grid->rows, row[0]) * grid->columns->len +
          pip_classes_find(grid->columns, row[1]);
  return TRUE;
}

static PipChance find_total(const PipOutputs *answers, guint side, const GArray *classes,
                            guint index) {
  const PipBand *class = index < classes->len ? &g_array_index(classes, PipBand, index) : NULL;
  return pip_dist_chance(pip_outputs_get(answers, side)->dist, class ? class->first : G_MININT64,
                         class ? class->last : G_MAXINT64);
}

static gboolean may_hide(const PipJoint *joint, gsize side, const GArray *classes, guint index) {
  const PipBand *class = &g_array_index(classes, PipBand, index);
  return !pip_interval_is_empty(
      pip_interval_meet(joint->bounds[side].unlisted, (PipInterval){class->first, class->last}));
}

/* Of an endless roll, a pair that was not found is impossible only where the bounds show it. */
static PipChance find_pair(const PipJoint *joint, const PipDist *cells, const Grid *grid, guint row,
                           guint column) {
  gint64 cell = (gint64)row * grid->columns->len + column;
  gsize index = pip_dist_search(cells, cell);
  gboolean listed = index < cells->length && cells->values[index] == cell;
  if (joint->cut && !listed &&
      !(may_hide(joint, 0, grid->rows, row) && may_hide(joint, 1, grid->columns, column)))
    return (PipChance){.complement = 1, .denominator = 1};
  return pip_dist_chance(cells, cell, cell);
}

static gboolean fill_panel(PipChartResult *result, int panel, const PipOutputs *answers, Grid *grid,
                           PipBudget *budget, GError **error) {
  g_autoptr(PipJoint) joint = pip_joint_map(answers->joint, 1, find_cell, grid, budget, error);
  g_autoptr(PipDist) cells = joint ? pip_joint_marginal(joint, 0, budget, error) : NULL;
  if (!cells)
    return FALSE;

  for (guint row = 0; row <= grid->rows->len; row++) {
    GArray *values = g_array_new(FALSE, FALSE, sizeof(PipValue));
    pip_get_details(result, panel, (int)row)->values = values;
    for (guint column = 0; column <= grid->columns->len; column++) {
      PipValue value = pip_value_of_chance(
          column == grid->columns->len ? find_total(answers, 0, grid->rows, row)
          : row == grid->rows->len     ? find_total(answers, 1, grid->columns, column)
                                       : find_pair(answers->joint, cells, grid, row, column));
      g_array_append_val(values, value);
      pip_trace_add(pip_plot_get_trace(result->plot, panel, (int)row),
                    pip_value_to_point(&value, PIP_COMPARE_NONE, NULL, column));
    }
  }
  return TRUE;
}

static const char *name_class(const GArray *classes, guint index) {
  /* Translators: heads the sums of a table's rows, and those of its columns. */
  return index < classes->len ? g_array_index(classes, PipBand, index).label : C_("table", "Total");
}

static void add_headings(PipPlot *plot, const PipOutputs *answers, const Grid *grid) {
  g_free(plot->x_title);
  plot->legend_title = pip_title_result(pip_outputs_get(answers, 0)->name);
  plot->x_title = pip_title_result(pip_outputs_get(answers, 1)->name);
  for (guint i = 0; i <= grid->rows->len; i++)
    pip_plot_add_series(plot, name_class(grid->rows, i), (int)i);
  for (guint i = 0; i <= grid->columns->len; i++)
    pip_plot_add_category(plot, name_class(grid->columns, i));
}

gboolean pip_plot_two_way(PipChartResult *result, const PipPlotInput *input, GError **error) {
  PipPlot *plot = result->plot;
  plot->has_totals = TRUE;
  g_autoptr(GPtrArray) missing = pip_parts_new();
  g_autoptr(GArray) tables = list_tables(input->sweep, missing);
  if (tables->len > PIP_MAX_PANELS || input->plan->panels_cut || input->plan->series_cut ||
      input->plan->lines_cut)
    result->omission =
        g_strdup_printf(_("Only the first %u tables are shown."), MIN(tables->len, PIP_MAX_PANELS));
  g_array_set_size(tables, MIN(tables->len, PIP_MAX_PANELS));
  if (tables->len == 0) {
    pip_plot_add_panel(plot, NULL);
    return TRUE;
  }

  g_autoptr(GArray) rows = classify(tables, 0, MOST_ROWS);
  g_autoptr(GArray) columns = classify(tables, 1, MOST_COLUMNS);
  Grid grid = {rows, columns};
  add_headings(plot, g_array_index(tables, Table, 0).answers, &grid);
  result->x_label = g_strdup(plot->x_title);
  for (guint i = 0; i < tables->len; i++)
    pip_plot_add_panel(plot, g_array_index(tables, Table, i).title);
  pip_make_details(result);
  pip_note_missing(plot, missing);
  for (guint i = 0; i < tables->len; i++)
    if (!fill_panel(result, (int)i, g_array_index(tables, Table, i).answers, &grid, input->budget,
                    error))
      return FALSE;
  return TRUE;
}
