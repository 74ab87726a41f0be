#include "results/report.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/number-text.h"
#include "engine/chance.h"
#include "engine/statistics.h"
#include "results/job.h"
#include "study/value.h"

#define DECIMALS 6
#define PERCENT_DECIMALS 3

static const char *const keys[PIP_N_STATISTICS] = {
    [PIP_STATISTIC_MEAN] = "mean",
    [PIP_STATISTIC_STANDARD_DEVIATION] = "sd",
    [PIP_STATISTIC_MINIMUM] = "min",
    [PIP_STATISTIC_LOWER_QUARTILE] = "q1",
    [PIP_STATISTIC_MEDIAN] = "median",
    [PIP_STATISTIC_UPPER_QUARTILE] = "q3",
    [PIP_STATISTIC_MAXIMUM] = "max",
    [PIP_STATISTIC_MODE] = "mode",
    [PIP_STATISTIC_INTERVAL_LOW] = "interval_low",
    [PIP_STATISTIC_INTERVAL_HIGH] = "interval_high",
    [PIP_STATISTIC_CHANCE_OF_ZERO] = "chance_of_zero",
    [PIP_STATISTIC_GEOMETRIC_MEAN] = "geometric_mean",
    [PIP_STATISTIC_HARMONIC_MEAN] = "harmonic_mean",
    [PIP_STATISTIC_POWER_MEAN] = "power_mean",
    [PIP_STATISTIC_TRIMMED_MEAN] = "trimmed_mean",
    [PIP_STATISTIC_WINSORIZED_MEAN] = "winsorized_mean",
    [PIP_STATISTIC_CHANCE_OF_SUCCESS] = "chance_of_success",
    [PIP_STATISTIC_CHANCE_IN_GAME] = "chance_in_game",
};

const char *pip_statistic_get_key(PipStatistic statistic) {
  return keys[statistic];
}

static void write_labels(char **labels, const PipReportOptions *options) {
  g_autofree char *interval = pip_format_share(options->interval);
  g_autofree char *order = pip_format_decimal(options->power_order, DECIMALS);
  g_autofree char *share = pip_format_share(options->trim_share);

  labels[PIP_STATISTIC_MEAN] = g_strdup(_("Average (mean)"));
  labels[PIP_STATISTIC_STANDARD_DEVIATION] = g_strdup(_("Standard deviation"));
  labels[PIP_STATISTIC_MINIMUM] = g_strdup(_("Minimum"));
  labels[PIP_STATISTIC_LOWER_QUARTILE] = g_strdup(_("Lower quartile"));
  labels[PIP_STATISTIC_MEDIAN] = g_strdup(_("Median"));
  labels[PIP_STATISTIC_UPPER_QUARTILE] = g_strdup(_("Upper quartile"));
  labels[PIP_STATISTIC_MAXIMUM] = g_strdup(_("Maximum"));
  labels[PIP_STATISTIC_MODE] = g_strdup(_("Most likely (mode)"));
  /* Translators: %s is a percentage. The lower end of a central interval. */
  labels[PIP_STATISTIC_INTERVAL_LOW] = g_strdup_printf(_("Middle %s, from"), interval);
  /* Translators: %s is a percentage. The upper end of a central interval. */
  labels[PIP_STATISTIC_INTERVAL_HIGH] = g_strdup_printf(_("Middle %s, to"), interval);
  labels[PIP_STATISTIC_CHANCE_OF_ZERO] = g_strdup(_("Chance of zero"));
  labels[PIP_STATISTIC_GEOMETRIC_MEAN] = g_strdup(_("Geometric mean"));
  labels[PIP_STATISTIC_HARMONIC_MEAN] = g_strdup(_("Harmonic mean"));
  labels[PIP_STATISTIC_POWER_MEAN] = g_strdup_printf(_("Power mean, order %s"), order);
  labels[PIP_STATISTIC_TRIMMED_MEAN] = g_strdup_printf(_("Trimmed mean, %s"), share);
  labels[PIP_STATISTIC_WINSORIZED_MEAN] = g_strdup_printf(_("Winsorized mean, %s"), share);
  labels[PIP_STATISTIC_CHANCE_OF_SUCCESS] =
      options->success_label
          ? g_strdup(options->success_label)
          : g_strdup_printf(_("Chance of at least %lld"), (long long)options->target);
  labels[PIP_STATISTIC_CHANCE_IN_GAME] = g_strdup_printf(
      /* Translators: stands under "Chance of at least 5", and says how likely that is in a game. */
      ngettext("That at least once in %lld roll", "That at least once in %lld rolls",
               options->game_rolls),
      (long long)options->game_rolls);
}

static PipReportCell blank_cell(const char *reason) {
  return (PipReportCell){.value = NAN, .text = g_strdup(""), .reason = g_strdup(reason)};
}

static PipReportCell number_cell(double value) {
  return (PipReportCell){.value = value, .text = pip_format_decimal(value, DECIMALS)};
}

static PipReportCell whole_cell(gint64 value) {
  return (PipReportCell){.value = value,
                         .is_whole = TRUE,
                         .whole = value,
                         .text = g_strdup_printf("%lld", (long long)value)};
}

static PipReportCell bound_cell(const PipDist *dist, gboolean upper) {
  gint64 listed = upper ? pip_dist_max(dist) : pip_dist_min(dist);
  if (upper ? pip_dist_has_max(dist) : pip_dist_has_min(dist))
    return whole_cell(listed);
  if (upper ? dist->unbounded_above : dist->unbounded_below)
    return (PipReportCell){.value = upper ? INFINITY : -INFINITY, .text = g_strdup(_("unbounded"))};
  g_autofree char *reason =
      g_strdup_printf(upper ? _("Not known: %lld is possible, and more could not be ruled out")
                            : _("Not known: %lld is possible, and less could not be ruled out"),
                      (long long)listed);
  return blank_cell(reason);
}

static PipReportCell chance_cell(PipChance chance) {
  return (PipReportCell){
      .value = chance.value,
      .text = pip_chance_format_percent(&chance, PERCENT_DECIMALS),
      .detail = chance.denominator > 1 ? pip_chance_format_fraction(&chance) : NULL,
  };
}

static PipReportCell faint_cell(void) {
  return blank_cell(_("Unknown, because it rests on the rarest results"));
}

static PipReportCell mean_cell(const PipDist *dist) {
  PipValue mean = pip_value_of_average(dist, 0);
  if (!mean.defined)
    return faint_cell();
  if (mean.denominator == 1)
    return whole_cell(mean.numerator);
  PipReportCell cell = number_cell(mean.number);
  cell.detail = pip_value_format_fraction(&mean);
  return cell;
}

static PipReportCell mode_cell(const PipDist *dist) {
  gsize n_modes = 0;
  PipReportCell cell = whole_cell(pip_dist_mode(dist, &n_modes));
  if (n_modes > 1)
    /* Translators: several results are equally likely, and the lowest of them is shown. */
    cell.detail = g_strdup_printf(_("lowest of %lld"), (long long)n_modes);
  return cell;
}

static PipReportCell power_mean_cell(const PipDist *dist, double order) {
  g_autoptr(GError) error = NULL;
  double mean = 0;
  if (!pip_dist_power_mean(dist, order, &mean, &error))
    return blank_cell(error->message);
  return number_cell(mean);
}

static PipReportCell interval_cell(const PipDist *dist, double width, gboolean upper) {
  gint64 low = 0;
  gint64 high = 0;
  pip_dist_central_interval(dist, width, &low, &high);
  return width >= 1 ? bound_cell(dist, upper) : whole_cell(upper ? high : low);
}

static PipReportCell success_cell(const PipNamedDist *source, const PipReportOptions *options,
                                  gint64 tries) {
  if (options->success_label && !source->has_success)
    return blank_cell(_("The condition for success does not fit this roll."));
  PipChance success = source->has_success
                          ? source->success
                          : pip_dist_chance(source->dist, options->target, G_MAXINT64);
  return chance_cell(tries > 0 ? pip_chance_at_least_once(&success, tries) : success);
}

static PipReportCell compute_cell(PipStatistic statistic, const PipNamedDist *source,
                                  const PipReportOptions *options) {
  const PipDist *dist = source->dist;
  switch (statistic) {
  case PIP_STATISTIC_MEAN:
    return mean_cell(dist);
  case PIP_STATISTIC_STANDARD_DEVIATION:
    return pip_dist_knows_standard_deviation(dist) ? number_cell(pip_dist_standard_deviation(dist))
                                                   : faint_cell();
  case PIP_STATISTIC_MINIMUM:
    return bound_cell(dist, FALSE);
  case PIP_STATISTIC_LOWER_QUARTILE:
    return whole_cell(pip_dist_quantile(dist, 0.25));
  case PIP_STATISTIC_MEDIAN:
    return whole_cell(pip_dist_quantile(dist, 0.5));
  case PIP_STATISTIC_UPPER_QUARTILE:
    return whole_cell(pip_dist_quantile(dist, 0.75));
  case PIP_STATISTIC_MAXIMUM:
    return bound_cell(dist, TRUE);
  case PIP_STATISTIC_MODE:
    return mode_cell(dist);
  case PIP_STATISTIC_INTERVAL_LOW:
    return interval_cell(dist, options->interval, FALSE);
  case PIP_STATISTIC_INTERVAL_HIGH:
    return interval_cell(dist, options->interval, TRUE);
  case PIP_STATISTIC_CHANCE_OF_ZERO:
    return chance_cell(pip_dist_chance(dist, 0, 0));
  case PIP_STATISTIC_GEOMETRIC_MEAN:
    return power_mean_cell(dist, 0);
  case PIP_STATISTIC_HARMONIC_MEAN:
    return power_mean_cell(dist, -1);
  case PIP_STATISTIC_POWER_MEAN:
    return power_mean_cell(dist, options->power_order);
  case PIP_STATISTIC_TRIMMED_MEAN:
    return number_cell(pip_dist_trimmed_mean(dist, options->trim_share));
  case PIP_STATISTIC_WINSORIZED_MEAN:
    return number_cell(pip_dist_winsorized_mean(dist, options->trim_share));
  case PIP_STATISTIC_CHANCE_OF_SUCCESS:
    return success_cell(source, options, 0);
  case PIP_STATISTIC_CHANCE_IN_GAME:
    return success_cell(source, options, options->game_rolls);
  case PIP_N_STATISTICS:
    break;
  }
  g_assert_not_reached();
}

static gboolean fill_column(PipReportColumn *column, const PipNamedDist *source,
                            const PipReportOptions *options, PipBudget *budget, GError **error) {
  column->name = g_strdup(source->name);
  for (PipStatistic statistic = 0; statistic < PIP_N_STATISTICS; statistic++) {
    if (!pip_budget_spend(budget, 1000 + source->dist->length * 10, error))
      return FALSE;
    PipReportCell *cell = &column->cells[statistic];
    *cell =
        source->obstacle ? blank_cell(source->obstacle) : compute_cell(statistic, source, options);
    if (source->labels && cell->is_whole && statistic != PIP_STATISTIC_MEAN) {
      g_free(cell->text);
      cell->text = g_strdup(source->labels[cell->whole]);
    }
  }
  return TRUE;
}

PipReport *pip_report_new(const GPtrArray *dists, const PipReportOptions *options,
                          PipBudget *budget, GError **error) {
  g_autoptr(PipReport) self = g_new0(PipReport, 1);
  write_labels(self->labels, options);
  self->n_columns = dists->len;
  self->columns = g_new0(PipReportColumn, dists->len);
  for (guint i = 0; i < dists->len; i++)
    if (!fill_column(&self->columns[i], dists->pdata[i], options, budget, error))
      return NULL;
  return g_steal_pointer(&self);
}

void pip_report_free(PipReport *self) {
  for (gsize i = 0; i < self->n_columns; i++) {
    PipReportColumn *column = &self->columns[i];
    for (PipStatistic statistic = 0; statistic < PIP_N_STATISTICS; statistic++) {
      g_free(column->cells[statistic].text);
      g_free(column->cells[statistic].detail);
      g_free(column->cells[statistic].reason);
    }
    g_free(column->name);
  }
  for (PipStatistic statistic = 0; statistic < PIP_N_STATISTICS; statistic++)
    g_free(self->labels[statistic]);
  g_free(self->columns);
  g_free(self);
}

typedef struct {
  GPtrArray *dists;
  PipReportOptions options;
} Order;

static void order_free(gpointer data) {
  Order *order = data;
  g_ptr_array_unref(order->dists);
  g_free((char *)order->options.success_label);
  g_free(order);
}

static gpointer work(const PipJob *job, GCancellable *cancellable, GError **error) {
  const Order *order = job->data;
  g_autoptr(PipBudget) budget = pip_budget_new(cancellable, 0);
  return pip_report_new(order->dists, &order->options, budget, error);
}

void pip_report_new_async(GPtrArray *dists, const PipReportOptions *options,
                          GCancellable *cancellable, GAsyncReadyCallback callback,
                          gpointer user_data) {
  Order order = {g_ptr_array_ref(dists), *options};
  order.options.success_label = g_strdup(options->success_label);
  PipJob job = {work, (GDestroyNotify)pip_report_free, .data = g_memdup2(&order, sizeof order),
                order_free};
  pip_job_start(job, NULL, cancellable, callback, user_data);
}

PipReport *pip_report_new_finish(GAsyncResult *result, GError **error) {
  return g_task_propagate_pointer(G_TASK(result), error);
}
