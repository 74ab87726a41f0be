#include "chart/text/anchor.h"

#include <glib/gi18n.h>
#include <string.h>

#include "chart/data/setting.h"
#include "chart/text/format.h"
#include "chart/text/numerals.h"

gboolean pip_plot_read_x(const PipPlot *self, const char *text, gint64 *x) {
  if (self->categories->len == 0)
    return pip_setting_parse_integer(text, G_MININT64, G_MAXINT64, x, NULL);
  g_autofree char *key = pip_plot_resolve_key(self, text);
  guint index = 0;
  gboolean found =
      g_ptr_array_find_with_equal_func(self->category_keys, key, g_str_equal, &index) ||
      g_ptr_array_find_with_equal_func(self->categories, text, g_str_equal, &index);
  *x = index;
  return found;
}

static int find_panel(const PipPlot *plot, const char *text) {
  g_autofree char *key = pip_plot_resolve_key(plot, text);
  for (guint i = 0; i < plot->panels->len; i++)
    if (g_str_equal(pip_plot_get_panel(plot, i)->key, key))
      return i;
  return -1;
}

/* The names of knobs are the same in any case. */
static gboolean suits_axis(const PipAnnotation *self, const PipPlot *plot) {
  if (!self->axis || !plot->x_key)
    return !self->axis;
  g_autofree char *ours = g_utf8_casefold(self->axis, -1);
  g_autofree char *theirs = g_utf8_casefold(plot->x_key, -1);
  return g_str_equal(ours, theirs);
}

gboolean pip_annotation_suits_unit(const PipAnnotation *self, const PipPlot *plot) {
  return self->kind != PIP_ANNOTATION_ACROSS ||
         !self->in_percent == !pip_y_kind_is_percent(plot->y_kind);
}

gboolean pip_anchor_find(PipAnchor *self, const PipAnnotation *annotation, const PipPlot *plot) {
  *self = (PipAnchor){-1, annotation->panel ? find_panel(plot, annotation->panel) : -1};
  self->has_x = annotation->x && suits_axis(annotation, plot) &&
                pip_plot_read_x(plot, annotation->x, &self->point.x);
  gboolean found = (!annotation->panel || self->panel >= 0) && (!annotation->x || self->has_x);
  if (annotation->kind == PIP_ANNOTATION_ACROSS) {
    self->point.value = annotation->level / (annotation->in_percent ? 100 : 1);
    return found && pip_annotation_suits_unit(annotation, plot);
  }
  if (annotation->kind == PIP_ANNOTATION_DOWN)
    return found;

  self->series = annotation->series  ? pip_plot_find_series(plot, annotation->series)
                 : plot->series->len ? 0
                                     : -1;
  if (!found || self->series < 0 || plot->panels->len == 0)
    return FALSE;
  if (!self->has_x)
    return TRUE;
  self->panel = MAX(self->panel, 0);
  return pip_trace_find(pip_plot_get_trace(plot, self->panel, self->series), self->point.x,
                        &self->point);
}

static void replace(char **text, const char *other) {
  g_free(*text);
  *text = g_strdup(other);
}

void pip_annotation_aim(PipAnnotation *self, const PipPlot *plot, const PipAnchor *anchor) {
  gboolean is_line = self->kind == PIP_ANNOTATION_ACROSS || self->kind == PIP_ANNOTATION_DOWN;
  gboolean has_x = anchor->has_x && self->kind != PIP_ANNOTATION_ACROSS;
  g_autofree char *number = g_strdup_printf("%" G_GINT64_FORMAT, anchor->point.x);
  const char *panel = anchor->panel >= 0 ? pip_plot_get_panel(plot, anchor->panel)->key : "";
  replace(&self->series, is_line ? NULL : pip_plot_get_series(plot, anchor->series)->key);
  replace(&self->axis, has_x ? plot->x_key : NULL);
  replace(&self->x, !has_x                  ? NULL
                    : plot->categories->len ? plot->category_keys->pdata[anchor->point.x]
                                            : number);
  replace(&self->panel, *panel ? panel : NULL);
}

static char *format_value(const PipAnnotation *self, const PipPlot *plot, const PipLook *look,
                          const PipPoint *point) {
  if (self->kind == PIP_ANNOTATION_ACROSS)
    return pip_format_tick(plot->y_kind, point->value);
  PipNumerals numerals = pip_numerals_at_a_glance(plot, look);
  /* Within a sentence, no heading lends the number its unit. */
  numerals.bare &= self->kind == PIP_ANNOTATION_VALUE;
  return pip_numerals_format(&numerals, point);
}

char *pip_annotation_get_words(const PipAnnotation *self, const PipPlot *plot, const PipLook *look,
                               const PipAnchor *anchor) {
  gboolean is_down = self->kind == PIP_ANNOTATION_DOWN;
  GString *words = g_string_new(self->text ? self->text : is_down ? "{x}" : "{value}");
  if (!is_down) {
    g_autofree char *value = format_value(self, plot, look, &anchor->point);
    g_string_replace(words, "{value}", value, 0);
  }
  if (anchor->has_x) {
    g_autofree char *x = pip_plot_format_x(plot, anchor->point.x);
    g_string_replace(words, "{x}", x, 0);
  }
  return g_string_free(words, FALSE);
}

static char *describe_place(const PipAnnotation *self, const PipPlot *plot,
                            const PipAnchor *anchor) {
  const char *series = anchor->series >= 0 ? pip_plot_get_series(plot, anchor->series)->name : "";
  g_autofree char *at = anchor->has_x ? pip_plot_format_x(plot, anchor->point.x)
                                      : pip_format_tick(plot->y_kind, anchor->point.value);
  switch (self->kind) {
  case PIP_ANNOTATION_CALLOUT:
    /* Translators: a series, and a place along the X axis. */
    return g_strdup_printf(_("Callout on %s at %s"), series, at);
  case PIP_ANNOTATION_VALUE:
    return anchor->has_x ? g_strdup_printf(_("Value label on %s at %s"), series, at)
                         : g_strdup_printf(_("Value labels on %s"), series);
  case PIP_ANNOTATION_ACROSS:
    return g_strdup_printf(_("Line across at %s"), at);
  case PIP_ANNOTATION_DOWN:
    return g_strdup_printf(_("Line down at %s"), at);
  }
  g_return_val_if_reached(NULL);
}

char *pip_annotation_describe(const PipAnnotation *self, const PipPlot *plot, const PipLook *look) {
  PipAnchor anchor;
  if (!pip_anchor_find(&anchor, self, plot)) {
    g_autofree char *line = pip_annotation_to_text(self);
    /* Translators: %s is an annotation whose point or series is gone. */
    return g_strdup_printf(_("“%s” has no place in the chart now"), self->text ? self->text : line);
  }
  g_autofree char *place = describe_place(self, plot, &anchor);
  const char *panel = anchor.panel >= 0 ? pip_plot_get_panel(plot, anchor.panel)->title : NULL;
  g_autofree char *whole = panel ? g_strdup_printf("%s (%s)", place, panel) : g_strdup(place);
  if (!self->text && !(anchor.has_x && anchor.series >= 0))
    return g_steal_pointer(&whole);
  g_autofree char *words = pip_annotation_get_words(self, plot, look, &anchor);
  /* Translators: where an annotation is, and what it says. */
  return g_strdup_printf(C_("annotation", "%s: %s"), whole, words);
}

char *pip_plot_describe_annotations(const PipPlot *self, const PipLook *look, int panel, gint64 x) {
  g_autoptr(GArray) annotations = pip_annotations_parse(look->annotations, NULL);
  GString *text = g_string_new(NULL);
  for (guint i = 0; i < annotations->len; i++) {
    const PipAnnotation *annotation = &g_array_index(annotations, PipAnnotation, i);
    PipAnchor anchor;
    gboolean is_there = pip_anchor_find(&anchor, annotation, self) && anchor.has_x &&
                        anchor.point.x == x && (anchor.panel < 0 || anchor.panel == panel);
    if (panel >= 0 && !is_there)
      continue;
    g_autofree char *sentence = pip_annotation_describe(annotation, self, look);
    g_string_append_printf(text, "%s%s%s", text->len ? " " : "", sentence,
                           strchr(".?!", sentence[strlen(sentence) - 1]) ? "" : ".");
  }
  return g_string_free(text, FALSE);
}
