#include "chart/text/shading.h"

#include <glib/gi18n.h>
#include <math.h>

#include "chart/text/format.h"

/* Values that differ by this share are equal. */
#define NOISE 1e-12

static gboolean is_comparison(PipYKind kind) {
  return kind != PIP_Y_CHANCE && kind != PIP_Y_NUMBER;
}

/* Twice as much is as far from the baseline as half as much. */
static double to_scale(PipYKind kind, double value) {
  return kind == PIP_Y_RATIO ? log(fmax(value, 0)) : value;
}

PipShading pip_shading_measure(const PipView *view) {
  const PipPlot *plot = view->plot;
  gsize totals = plot->has_totals;
  PipShading self = {plot->y_kind, plot->y_kind == PIP_Y_NUMBER ? INFINITY : 0, -INFINITY};
  for (guint panel = 0; panel < plot->panels->len; panel++) {
    for (guint series = 0; series + totals < plot->series->len; series++) {
      gsize begin, end;
      const PipTrace *trace = pip_view_get_points(view, panel, series, &begin, &end);
      for (gsize i = begin; i + totals < end; i++) {
        double value = to_scale(self.kind, trace->value[i]);
        if (isnan(trace->value[i]) || !isfinite(value))
          continue;
        value = is_comparison(self.kind) ? fabs(value) : value;
        self.low = fmin(self.low, value);
        self.high = fmax(self.high, value);
      }
    }
  }
  return self;
}

double pip_shading_get_strength(const PipShading *self, double value) {
  if (isnan(value) || !(self->high - self->low > NOISE * fabs(self->high)))
    return 0;
  return CLAMP((to_scale(self->kind, value) - self->low) / (self->high - self->low), -1, 1);
}

/* Even chances where there are better ones, and otherwise a round number near the middle. */
static double find_limit(const PipShading *self) {
  if (self->kind == PIP_Y_CHANCE && self->high > 0.5)
    return 0.5;
  if (!(self->high - self->low > NOISE * fabs(self->high)))
    return isfinite(self->high) ? floor(self->high) + 1 : 1;
  double unit = pow(10, floor(log10((self->high - self->low) / 2)));
  return round((self->low + self->high) / 2 / unit) * unit;
}

gboolean pip_shading_outlines(const PipShading *self, double value) {
  if (is_comparison(self->kind))
    return to_scale(self->kind, value) > NOISE;
  double limit = find_limit(self);
  return value >= limit - NOISE * fabs(limit);
}

char *pip_shading_describe_outline(const PipShading *self) {
  if (is_comparison(self->kind))
    return g_strdup(_("Outlined: more than the baseline."));
  g_autofree char *limit = pip_format_tick(self->kind, find_limit(self));
  /* Translators: under a grid in which a line is drawn around some cells. %s is "50%" or "4". */
  return g_strdup_printf(_("Outlined: %s or more."), limit);
}
