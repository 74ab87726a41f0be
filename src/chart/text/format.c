#include "chart/text/format.h"

#include <glib/gi18n.h>
#include <math.h>

#define MINUS "−"
/* Smaller differences are rounding error, not a lead. */
#define NOISE 1e-12
/* Four digits read best without a separator. */
#define GROUPED_FROM 10000

char *pip_plot_format_x(const PipPlot *self, gint64 x) {
  if (x >= 0 && x < self->categories->len)
    return g_strdup(g_ptr_array_index(self->categories, x));
  unsigned long long size = x < 0 ? -(guint64)x : (guint64)x;
  return g_strdup_printf(size < GROUPED_FROM ? "%s%llu" : "%s%'llu", x < 0 ? MINUS : "", size);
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
    /* Translators: a percentage. Use a no-break space if your language wants a space. */
    return g_strdup_printf(_("%s%%"), number);
  if (kind == PIP_Y_CHANCE_DIFFERENCE)
    /* Translators: short for percentage points, after a no-break space, as in “+5 pp”. */
    return g_strdup_printf(_("%s pp"), number);
  return g_strconcat(number, kind == PIP_Y_RATIO ? "×" : "", NULL);
}

static char *format_digits(double size, int decimals) {
  if (size >= 1e19)
    return g_strdup_printf("%.3g", size);
  /* Halves round up, as people round them, even where the double falls just short. */
  double nudged = size < 1e6 ? size * (1 + 1e-13) : size;
  return g_strdup_printf(size < GROUPED_FROM ? "%.*f" : "%'.*f", decimals, nudged);
}

static const char *get_sign(PipYKind kind, double value) {
  if (value < 0)
    return MINUS;
  return value > 0 && is_signed(kind) ? "+" : "";
}

char *pip_format_value(PipYKind kind, double value, PipPointFlags flags, int decimals) {
  if (isnan(value))
    return g_strdup("–");
  if (kind != PIP_Y_CHANCE && kind != PIP_Y_RATIO && fabs(value) < NOISE)
    value = 0;
  double size = fabs(value) * get_multiplier(kind);
  double unit = pow(10, -decimals);
  const char *prefix = get_sign(kind, value);

  gboolean possible = value > 0 || (flags & PIP_POINT_POSSIBLE);
  gboolean uncertain = value < 1 || (flags & PIP_POINT_UNCERTAIN);
  if ((kind == PIP_Y_CHANCE || kind == PIP_Y_RATIO) && possible && size <= unit / 2) {
    prefix = "<";
    size = unit;
  } else if (kind == PIP_Y_CHANCE && uncertain && size >= 100 - unit / 2 - 1e-10) {
    prefix = ">";
    size = 100 - unit;
  }
  g_autofree char *digits = format_digits(size, decimals);
  return add_unit(kind, prefix, digits);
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
                                : format_digits(size, decimals);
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
