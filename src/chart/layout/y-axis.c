#include "chart/layout/y-axis.h"

#include <math.h>

/* Below this a double no longer holds a chance to several digits. */
#define FAINTEST 1e-290
#define WIDEST 1e100

void pip_stack_span(const PipView *view, int panel, int series, gint64 x, double *from,
                    double *to) {
  const PipPlot *plot = view->plot;
  gboolean is_sample = pip_plot_get_series(plot, series)->sample_of >= 0;
  PipPoint own = {0};
  pip_trace_find(pip_plot_get_trace(plot, panel, series), x, &own);
  *from = 0;
  for (int below = 0; below < series; below++) {
    PipPoint point;
    if (view->shown[below] && (pip_plot_get_series(plot, below)->sample_of >= 0) == is_sample &&
        pip_trace_find(pip_plot_get_trace(plot, panel, below), x, &point) &&
        (point.value < 0) == (own.value < 0))
      *from += point.value;
  }
  *to = *from + own.value;
}

static void include_values(PipYAxis *self, const double *values, gsize begin, gsize end) {
  double smallest = self->logarithmic ? FAINTEST : -INFINITY;
  double least = self->least;
  double most = self->most;
  for (gsize i = begin; values && i < end; i++) {
    least = values[i] < least && values[i] >= smallest ? values[i] : least;
    most = values[i] > most && values[i] >= smallest ? values[i] : most;
  }
  self->least = least;
  self->most = most;
}

static void include_trace(PipYAxis *self, const PipView *view, int panel, int series) {
  gsize begin, end;
  const PipTrace *trace = pip_view_get_points(view, panel, series, &begin, &end);
  if (!view->plot->stacked) {
    include_values(self, trace->value, begin, end);
    include_values(self, trace->low, begin, end);
    include_values(self, trace->high, begin, end);
    return;
  }
  for (gsize i = begin; i < end; i++) {
    double span[2];
    pip_stack_span(view, panel, series, trace->x[i], &span[0], &span[1]);
    include_values(self, span, 0, 2);
  }
}

static void include_base(PipYAxis *self, const PipPlot *plot) {
  /* Lines that stay far from zero would be pressed flat by showing it. */
  gboolean far = self->least > 0.5 * self->most || self->most < 0.5 * self->least;
  if (self->kind != PIP_Y_NUMBER || plot->style == PIP_PLOT_BARS || !far ||
      self->most - self->least <= 1e-6 * fabs(self->most)) {
    self->least = fmin(self->least, self->base);
    self->most = fmax(self->most, self->base);
  }
  if (self->kind == PIP_Y_CHANCE && (plot->stacked || self->most > 0.8))
    self->most = 1;
  /* All the same, up to rounding error. */
  if (self->kind == PIP_Y_CHANCE ? self->most < FAINTEST : self->most - self->least < 1e-9) {
    double reach = self->kind == PIP_Y_CHANCE_DIFFERENCE ? 0.1 : 1;
    gboolean one_sided = self->kind == PIP_Y_CHANCE || self->kind == PIP_Y_NUMBER;
    self->least = one_sided ? 0 : self->base - reach;
    self->most = self->base + reach;
  }
}

static void apply_range(PipYAxis *self, const PipLook *look) {
  gboolean fixed_low = look->has_y_min && (!self->logarithmic || look->y_min >= FAINTEST);
  double least = fixed_low ? CLAMP(look->y_min, -WIDEST, WIDEST) : self->least;
  double most = look->has_y_max ? CLAMP(look->y_max, -WIDEST, WIDEST) : self->most;
  if (!fixed_low && !look->has_y_max)
    return;
  self->range_refused = most - least <= fmax(FAINTEST, 1e-9 * fmax(fabs(least), fabs(most)));
  if (self->range_refused)
    return;
  self->least = least;
  self->most = most;
  self->fixed_low = fixed_low;
  self->fixed_high = look->has_y_max;
}

void pip_y_axis_init(PipYAxis *self, const PipView *view, const PipLook *look) {
  const PipPlot *plot = view->plot;
  *self = (PipYAxis){
      .kind = plot->y_kind,
      .logarithmic = look->log_scale && plot->y_kind == PIP_Y_CHANCE && !plot->stacked,
      .base = plot->y_kind == PIP_Y_RATIO ? 1 : 0,
      .least = INFINITY,
      .most = -INFINITY,
  };
  for (guint panel = 0; panel < plot->panels->len; panel++)
    for (guint series = 0; series < plot->series->len; series++)
      include_trace(self, view, panel, series);
  if (self->least > self->most)
    self->least = self->most = self->logarithmic ? 1 : self->base;

  if (self->logarithmic) {
    /* Even the least likely bar should have some height. */
    self->least *= 0.9;
  } else {
    self->least = fmax(self->least, -WIDEST);
    self->most = fmin(self->most, WIDEST);
    include_base(self, plot);
  }
  apply_range(self, look);
}

/* Divides least…most, already widened, at the multiples of a step. FALSE where that is too fine. */
static gboolean try_step(PipYAxis *self, double least, double most, double step,
                         int most_intervals) {
  const double slack = 1e-6;
  double first = self->fixed_low ? ceil(least / step - slack) : floor(least / step + slack);
  double last = self->fixed_high ? floor(most / step + slack) : ceil(most / step - slack);
  self->low = self->fixed_low ? least : first * step;
  self->high = self->fixed_high ? most : last * step;
  if ((self->high - self->low) / step > most_intervals + slack)
    return FALSE;
  self->n_ticks = 0;
  for (int i = 0; i <= last - first; i++)
    self->ticks[self->n_ticks++] = (first + i) * step;
  return TRUE;
}

static void divide_linear(PipYAxis *self, int most_intervals, double headroom) {
  static const double factors[] = {1, 2, 2.5, 5};
  double spare = headroom * (self->most - self->least);
  double least = self->least - (!self->fixed_low && self->least < self->base ? spare : 0);
  double most = self->most + (!self->fixed_high && self->most > self->base ? spare : 0);
  gboolean in_percent = pip_y_kind_is_percent(self->kind);
  most = in_percent && !self->fixed_high && least < 1 ? fmin(most, 1) : most;

  for (int exponent = (int)floor(log10((most - least) / most_intervals));; exponent++) {
    for (gsize i = 0; i < G_N_ELEMENTS(factors); i++) {
      double step = factors[i] * pow(10, exponent);
      /* Quarters suit only whole numbers and whole percentages. */
      double shown = step * (in_percent ? 100 : 1);
      if ((factors[i] != 2.5 || shown > 20) && try_step(self, least, most, step, most_intervals))
        return;
    }
  }
}

static void divide_logarithmic(PipYAxis *self, int most_intervals) {
  static const int strides[] = {1, 2, 5, 10, 20, 50, 100, 200, 500};
  double least = log10(self->least);
  double most = log10(self->most);
  double top = self->fixed_high ? floor(most + 1e-9) : ceil(most - 1e-9);
  for (gsize i = 0; i < G_N_ELEMENTS(strides); i++) {
    double reach = (top - least) / strides[i];
    int intervals = (int)(self->fixed_low ? floor(reach + 1e-9) : ceil(reach));
    double bottom = self->fixed_low ? least : fmax(top - intervals * strides[i], -300);
    self->low = pow(10, bottom);
    self->high = self->fixed_high ? self->most : pow(10, top);
    if ((log10(self->high) - bottom) / strides[i] > most_intervals + 1e-9)
      continue;
    self->n_ticks = 0;
    for (int k = intervals; k >= 0; k--)
      if (top - k * strides[i] >= bottom - 1e-9)
        self->ticks[self->n_ticks++] = pow(10, top - k * strides[i]);
    return;
  }
}

void pip_y_axis_divide(PipYAxis *self, int most_intervals, double headroom) {
  most_intervals = CLAMP(most_intervals, 2, PIP_MOST_Y_INTERVALS);
  if (self->logarithmic)
    divide_logarithmic(self, most_intervals);
  else
    divide_linear(self, most_intervals, headroom);
  /* One tick gives no scale. */
  if (self->n_ticks < 2) {
    self->n_ticks = 2;
    self->ticks[0] = self->low;
    self->ticks[1] = self->high;
  }
}

double pip_y_axis_map(const PipYAxis *self, double value) {
  if (!self->logarithmic)
    return (value - self->low) / (self->high - self->low);
  if (value <= 0)
    return -INFINITY;
  return (log(value) - log(self->low)) / (log(self->high) - log(self->low));
}
