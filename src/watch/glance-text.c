#include <glib/gi18n.h>

#include "base/number-text.h"
#include "engine/statistics.h"
#include "watch/glance.h"

/* What is left out at an end that is not known: too little to draw. */
#define TRIMMED_SHARE 0.001

static char *describe_range(const PipDist *dist) {
  g_autofree char *low = pip_format_whole(pip_dist_min(dist));
  g_autofree char *high = pip_format_whole(pip_dist_max(dist));
  if (pip_dist_has_min(dist) && pip_dist_has_max(dist))
    /* Translators: the range of a number, as in "2 to 12". */
    return g_strdup_printf(C_("thumbnail", "%s to %s"), low, high);
  if (pip_dist_has_min(dist))
    return g_strdup_printf(C_("thumbnail", "At least %s"), low);
  return pip_dist_has_max(dist) ? g_strdup_printf(C_("thumbnail", "At most %s"), high) : NULL;
}

static char *describe_number(const PipDist *dist) {
  if (dist->length == 1 && pip_dist_has_min(dist) && pip_dist_has_max(dist)) {
    g_autofree char *value = pip_format_whole(pip_dist_min(dist));
    return g_strdup_printf(C_("thumbnail", "Always %s"), value);
  }
  g_autofree char *range = describe_range(dist);
  if (!pip_dist_knows_mean(dist))
    return range ? g_steal_pointer(&range) : g_strdup(C_("thumbnail", "No known limits"));
  double mean = pip_dist_mean(dist);
  g_autofree char *size = pip_format_decimal(ABS(mean) < 1e-9 ? 0 : ABS(mean), 2);
  g_autofree char *average = g_strconcat(mean <= -1e-9 ? "−" : "", size, NULL);
  /* Translators: the first %s is a range, such as "2 to 12" or "At least 1". */
  return range ? g_strdup_printf(C_("thumbnail", "%s, average %s"), range, average)
               : g_strdup_printf(C_("thumbnail", "Average %s"), average);
}

static const char *abbreviate_visit(PipVisit visit) {
  switch (visit) {
  case PIP_VISIT_ONLY:
    break;
  case PIP_VISIT_IF_DONE:
    return C_("thumbnail", "if reached");
  case PIP_VISIT_FIRST:
    return C_("thumbnail", "first time");
  case PIP_VISIT_LAST:
    return C_("thumbnail", "last time");
  }
  return NULL;
}

char *pip_glance_make_caption(const PipGlance *self) {
  if (!self->dist)
    return g_strdup("");
  if (!self->dist->length)
    return g_strdup(C_("thumbnail", "Never reached"));
  if (self->step == PIP_STEP_OUTCOME && !self->chance.possible)
    return g_strdup(C_("thumbnail", "Never: its rolls go to an outcome above, or it has none"));
  g_autofree char *percent = pip_chance_format_percent(&self->chance, 1);
  g_autofree char *facts = self->kind == PIP_GLANCE_NUMBER
                               ? describe_number(self->dist)
                               : g_strdup_printf(C_("thumbnail", "Chance %s"), percent);
  /* “Subtract d6 from health” might be taken to show the d6. */
  g_autofree char *name = self->step == PIP_STEP_SET && self->visit != PIP_VISIT_ONLY
                              ? g_strdelimit(g_strdup(self->name), "_", ' ')
                              : NULL;
  /* Translators: the name of a number, and what it can be. */
  g_autofree char *named = name ? g_strdup_printf(C_("thumbnail", "%s: %s"), name, facts) : NULL;
  return g_strjoin(" · ", named ? named : facts, abbreviate_visit(self->visit), NULL);
}

static char *explain_subject(const PipGlance *self) {
  if (self->step == PIP_STEP_REPEAT_TIMES || self->step == PIP_STEP_REPEAT_UNTIL)
    return g_strdup_printf(_("The distribution of “%s” when this loop is over."), self->name);
  if (self->kind == PIP_GLANCE_NUMBER)
    return g_strdup_printf(_("The distribution of “%s” at this step."), self->name);
  return g_strdup(self->step == PIP_STEP_OUTCOME ? _("The chance that this line gives the outcome.")
                  : self->step == PIP_STEP_GIVEN ? _("The chance that this holds.")
                                                 : _("The chance that this block is taken."));
}

static const char *explain_visit(PipVisit visit) {
  switch (visit) {
  case PIP_VISIT_ONLY:
    break;
  case PIP_VISIT_IF_DONE:
    return _("Only rolls that reach the step count.");
  case PIP_VISIT_FIRST:
    return _("It is for the first time that a roll reaches the step.");
  case PIP_VISIT_LAST:
    return _("It is for the last time that a roll reaches the step.");
  }
  return NULL;
}

char *pip_glance_explain(const PipGlance *self) {
  g_autofree char *subject = explain_subject(self);
  GString *text = g_string_new(subject);
  const char *notes[] = {
      explain_visit(self->visit),
      self->under_best_play ? _("All choices are made by best play.") : NULL,
      self->before_given ? _("Rolls that a later step rules out still count here.") : NULL,
  };
  for (gsize i = 0; i < G_N_ELEMENTS(notes); i++)
    if (notes[i])
      g_string_append_printf(text, " %s", notes[i]);
  return g_string_free(text, FALSE);
}

/* The largest number that divides the distance between any two outcomes; 0 for a lone one. */
static guint64 find_spacing(const PipDist *dist) {
  guint64 spacing = 0;
  for (gsize i = 1; i < dist->length && spacing != 1; i++)
    for (guint64 gap = (guint64)dist->values[i] - (guint64)dist->values[i - 1]; gap;) {
      guint64 rest = spacing % gap;
      spacing = gap;
      gap = rest;
    }
  return spacing;
}

int pip_glance_make_bars(const PipGlance *self, double bars[PIP_MAX_GLANCE_BARS]) {
  const PipDist *dist = self->dist;
  gint64 low = pip_dist_has_min(dist) ? pip_dist_min(dist) : pip_dist_quantile(dist, TRIMMED_SHARE);
  gint64 high =
      pip_dist_has_max(dist) ? pip_dist_max(dist) : pip_dist_quantile(dist, 1 - TRIMMED_SHARE);
  guint64 spacing = find_spacing(dist);
  spacing += !spacing;
  guint64 last_place = ((guint64)high - (guint64)low) / spacing;
  guint64 places_per_bar = last_place / PIP_MAX_GLANCE_BARS + 1;
  int n_bars = (int)(last_place / places_per_bar) + 1;

  double tallest = 0;
  memset(bars, 0, PIP_MAX_GLANCE_BARS * sizeof *bars);
  for (gsize i = pip_dist_search(dist, low); i < dist->length && dist->values[i] <= high; i++) {
    double *bar = &bars[((guint64)dist->values[i] - (guint64)low) / spacing / places_per_bar];
    *bar += pip_dist_probability(dist, i);
    tallest = MAX(tallest, *bar);
  }
  for (int i = 0; i < n_bars; i++)
    bars[i] /= tallest;
  return n_bars;
}
