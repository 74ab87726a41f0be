#include "chart/text/numerals.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/number-text.h"
#include "chart/text/format.h"

/* A rarer chance would fill its cell with digits, of which few are known. */
#define LEAST_ONE_IN 1e-12
/* Below this, a whole N would mislead: 65% is not 1 in 2. */
#define LEAST_WHOLE_TRIES 3

PipNumerals pip_numerals_new(const PipPlot *plot, const PipLook *look, int decimals) {
  PipNumerals self = {plot->y_kind, PIP_CHANCES_PERCENT, decimals};
  if (!look)
    return self;
  if (self.kind == PIP_Y_CHANCE)
    self.chances = look->chances;
  self.decimals_chosen = look->has_decimals;
  /* A house style of whole percentages must not make 1.4× read as no difference. */
  self.decimals = look->has_decimals ? MAX(look->decimals, self.kind == PIP_Y_RATIO) : decimals;
  self.bare = look->no_percent_sign && pip_numerals_have_percent(plot, look);
  return self;
}

PipNumerals pip_numerals_at_a_glance(const PipPlot *plot, const PipLook *look) {
  int most = pip_y_kind_is_percent(plot->y_kind) ? 0 : plot->y_kind == PIP_Y_RATIO ? 2 : 1;
  return pip_numerals_new(plot, look, pip_plot_choose_decimals(plot, most));
}

PipNumerals pip_numerals_in_detail(const PipPlot *plot, const PipLook *look) {
  /* Averages such as 7.825 are worth a third decimal where that makes all of them exact. */
  gboolean is_number = plot->y_kind == PIP_Y_NUMBER || plot->y_kind == PIP_Y_DIFFERENCE;
  gboolean third = is_number && pip_plot_choose_decimals(plot, 4) == 3;
  return pip_numerals_new(plot, look, third ? 3 : pip_plot_choose_decimals(plot, 2));
}

static gboolean is_impossible(const PipPoint *point) {
  return point->value == 0 && !(point->flags & PIP_POINT_POSSIBLE);
}

static gboolean is_certain(const PipPoint *point) {
  return point->value == 1 && !(point->flags & PIP_POINT_UNCERTAIN);
}

PipChanceForm pip_numerals_get_form(const PipNumerals *self, const PipPoint *point) {
  if (self->chances == PIP_CHANCES_FRACTION && point->out_of > 0 && !isnan(point->value))
    return PIP_CHANCES_FRACTION;
  if (self->chances == PIP_CHANCES_ONE_IN && (point->value >= LEAST_ONE_IN || is_impossible(point)))
    return PIP_CHANCES_ONE_IN;
  return PIP_CHANCES_PERCENT;
}

/* The N of "1 in N" for an uncertain chance, which takes more decimals rather than read as 1. */
static char *format_tries(const PipNumerals *self, double tries) {
  int decimals =
      self->decimals_chosen ? MAX(self->decimals, tries < LEAST_WHOLE_TRIES) : tries < 10;
  int most = MAX(decimals, 2);
  while (decimals < most && tries < 1 + 0.5 * pow(10, -decimals) + 1e-12)
    decimals++;
  double digit = pow(10, -decimals);
  if (tries < 1 + 0.5 * digit + 1e-12)
    return g_strdup_printf("<%.*f", decimals, 1 + digit);
  /* "1 in 6" is exact, and "1 in 6.0" is not. */
  gboolean whole = fabs(tries - round(tries)) < 1e-9 && round(tries) > 1;
  return pip_format_fixed(tries, whole ? 0 : decimals);
}

static char *name_end(const PipPoint *point) {
  /* Translators: in place of a chance such as "1 in 6". */
  return g_strdup(is_certain(point) ? C_("chance", "always") : C_("chance", "never"));
}

static char *format_one_in(const PipNumerals *self, const PipPoint *point) {
  if (is_impossible(point) || is_certain(point))
    return name_end(point);
  g_autofree char *tries = format_tries(self, 1 / point->value);
  return g_strdup_printf(_("1 in %s"), tries);
}

static char *format_fraction(const PipPoint *point) {
  /* Beside a percentage, a lone 1 would be taken for one. */
  if (is_certain(point) && point->out_of == 1)
    return name_end(point);
  return pip_format_fraction(llround(point->value * point->out_of),
                             is_impossible(point) ? 1 : point->out_of);
}

char *pip_numerals_format(const PipNumerals *self, const PipPoint *point) {
  PipChanceForm form = pip_numerals_get_form(self, point);
  if (form == PIP_CHANCES_FRACTION)
    return format_fraction(point);
  if (form == PIP_CHANCES_ONE_IN)
    return format_one_in(self, point);
  return (self->bare ? pip_format_bare_value : pip_format_value)(self->kind, point->value,
                                                                 point->flags, self->decimals);
}

const char *pip_numerals_state_unit(const PipNumerals *self) {
  if (!self->bare)
    return NULL;
  return self->kind == PIP_Y_CHANCE ? _("In percent") : _("In percentage points");
}

char *pip_numerals_add_unit(const PipNumerals *self, const char *heading) {
  if (!self->bare)
    return g_strdup(heading);
  if (self->kind == PIP_Y_CHANCE)
    return g_strconcat(heading, " (%)", NULL);
  /* Translators: a heading over numbers that are percentage points. */
  return g_strdup_printf(_("%s (pp)"), heading);
}

gboolean pip_numerals_have_percent(const PipPlot *plot, const PipLook *look) {
  return plot->y_kind == PIP_Y_CHANCE_DIFFERENCE ||
         (plot->y_kind == PIP_Y_CHANCE && look->chances == PIP_CHANCES_PERCENT);
}

GStrv pip_list_chance_forms(void) {
  const char *labels[PIP_N_CHANCE_FORMS + 1] = {_("Percentages"), _("1 in N"), _("Fractions")};
  return g_strdupv((char **)labels);
}

GStrv pip_list_decimals_choices(void) {
  GStrv labels = g_new0(char *, PIP_MAX_DECIMALS + 3);
  labels[0] = g_strdup(_("Automatic"));
  for (int decimals = 0; decimals <= PIP_MAX_DECIMALS; decimals++)
    labels[decimals + 1] = pip_format_whole(decimals);
  return labels;
}
