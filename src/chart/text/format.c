#include "chart/text/format.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/number-text.h"

/* Smaller differences are rounding error, not a lead. */
#define NOISE 1e-12
/* A chart rounds whatever would not become 0% or 100%, as half a last digit would. */
#define CHANCE_MARGIN (0.5 + 1e-8)

char *pip_plot_format_x(const PipPlot *self, gint64 x) {
  if (x >= 0 && x < self->categories->len)
    return g_strdup(g_ptr_array_index(self->categories, x));
  g_autofree char *number = pip_format_grouped(x);
  return g_strconcat(self->x_signed && x >= 0 ? "+" : "", number, NULL);
}

static gboolean is_signed(PipYKind kind) {
  return kind == PIP_Y_CHANCE_DIFFERENCE || kind == PIP_Y_DIFFERENCE;
}

static double get_multiplier(PipYKind kind) {
  return pip_y_kind_is_percent(kind) ? 100 : 1;
}

static char *add_unit(PipYKind kind, const char *prefix, const char *digits) {
  g_autofree char *number = g_strconcat(prefix, digits, NULL);
  if (kind == PIP_Y_CHANCE)
    return pip_add_percent_sign(number);
  if (kind == PIP_Y_CHANCE_DIFFERENCE)
    /* Translators: short for percentage points, after a no-break space, as in “+5 pp”. */
    return g_strdup_printf(_("%s pp"), number);
  return g_strconcat(number, kind == PIP_Y_RATIO ? "×" : "", NULL);
}

static const char *get_sign(PipYKind kind, double value) {
  if (value < 0)
    return "−";
  return value > 0 && is_signed(kind) ? "+" : "";
}

char *pip_format_bare_value(PipYKind kind, double value, PipPointFlags flags, int decimals) {
  if (isnan(value))
    return g_strdup("–");
  double least = flags & PIP_POINT_POSSIBLE ? G_MINDOUBLE : 0;
  if (kind == PIP_Y_CHANCE)
    return pip_format_bare_chance(MAX(value, least),
                                  MAX(1 - value, flags & PIP_POINT_UNCERTAIN ? G_MINDOUBLE : 0),
                                  decimals, CHANCE_MARGIN);
  if (kind != PIP_Y_RATIO && fabs(value) < NOISE)
    value = 0;
  double size = fabs(value) * get_multiplier(kind);
  double unit = pow(10, -decimals);
  const char *prefix = get_sign(kind, value);
  /* Only in a difference does the sign of a rounded 0 say something. */
  if (kind == PIP_Y_NUMBER && size < unit / 2 - NOISE * unit)
    prefix = "";
  if (kind == PIP_Y_RATIO && MAX(value, least) > 0 && size <= unit / 2) {
    prefix = "<";
    size = unit;
  }
  g_autofree char *digits = pip_format_fixed(size, decimals);
  return g_strconcat(prefix, digits, NULL);
}

char *pip_format_value(PipYKind kind, double value, PipPointFlags flags, int decimals) {
  g_autofree char *number = pip_format_bare_value(kind, value, flags, decimals);
  return isnan(value) ? g_steal_pointer(&number) : add_unit(kind, "", number);
}

char *pip_format_point(PipYKind kind, const PipPoint *point, int decimals) {
  g_autofree char *value = pip_format_value(kind, point->value, point->flags, decimals);
  if (!point->has_interval)
    return g_steal_pointer(&value);
  gboolean whole = get_multiplier(kind) == 1 && point->low == floor(point->low) &&
                   point->high == floor(point->high);
  g_autofree char *low = pip_format_value(kind, point->low, 0, whole ? 0 : decimals);
  g_autofree char *high = pip_format_value(kind, point->high, 0, whole ? 0 : decimals);
  /* Translators: a value and its interval, as in “6.4 (0 to 16)”. */
  return g_strdup_printf(_("%s (%s to %s)"), value, low, high);
}

static gboolean is_exact(double size, int decimals) {
  double scaled = size * pow(10, decimals);
  return fabs(scaled - round(scaled)) <= 1e-12 * scaled;
}

static char *format_power_of_ten(double size) {
  static const char *const raised[] = {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
  int exponent = (int)floor(log10(size) + 1e-9);
  double factor = size / pow(10, exponent);
  GString *text = g_string_new(NULL);
  if (fabs(factor - 1) > 1e-6)
    g_string_append_printf(text, "%.6g×", factor);
  g_string_append(text, exponent < 0 ? "10⁻" : "10");
  g_autofree char *digits = g_strdup_printf("%d", abs(exponent));
  for (const char *digit = digits; *digit; digit++)
    g_string_append(text, raised[*digit - '0']);
  return g_string_free(text, FALSE);
}

char *pip_format_tick(PipYKind kind, double value) {
  double size = fabs(value) * get_multiplier(kind);
  int decimals = 0;
  while (decimals < 15 && !is_exact(size, decimals))
    decimals++;
  g_autofree char *digits = size > 0 && (size < 0.99e-5 || size >= 1e19)
                                ? format_power_of_ten(size)
                                : pip_format_fixed(size, decimals);
  return add_unit(size == 0 && is_signed(kind) ? PIP_Y_NUMBER : kind, get_sign(kind, value),
                  digits);
}

int pip_plot_choose_decimals(const PipPlot *self, int most) {
  double multiplier = get_multiplier(self->y_kind);
  double largest = 0;
  int needed = 0;
  for (guint panel = 0; panel < self->panels->len; panel++) {
    for (guint series = 0; series < self->series->len; series++) {
      const PipTrace *trace = pip_plot_get_trace(self, panel, series);
      for (gsize i = 0; i < trace->length; i++) {
        double size = fabs(trace->value[i]) * multiplier;
        largest = size > largest ? size : largest;
        while (needed < 12 && size > NOISE && !is_exact(size, needed))
          needed++;
      }
    }
  }
  /* Two significant digits of the largest value. */
  int least = largest > NOISE ? 1 - (int)floor(log10(largest)) : 0;
  return MIN(needed, MAX(most, least));
}
