/* Which of the look's annotations are drawn, their lines, and what is said of the others. */

#include <glib/gi18n.h>
#include <math.h>

#include "chart/layout/layout-private.h"

static PipFate judge(const PipLayout *self, const PipAnchor *anchor) {
  if (anchor->series >= 0 && !self->view.shown[anchor->series])
    return PIP_FATE_OUT_OF_VIEW;
  if (anchor->has_x && (anchor->point.x < self->view.first || anchor->point.x > self->view.last))
    return PIP_FATE_OUT_OF_VIEW;
  return PIP_FATE_DRAWN;
}

static void include_level(PipYAxis *axis, double level) {
  if (axis->kind == PIP_Y_CHANCE && (level > 1 || level < (axis->logarithmic ? 1e-100 : 0)))
    return;
  level = CLAMP(level, -1e100, 1e100);
  axis->least = axis->fixed_low ? axis->least : fmin(axis->least, level);
  axis->most = axis->fixed_high ? axis->most : fmax(axis->most, level);
}

static void caption_clear(gpointer data) {
  g_free(((PipCaption *)data)->words);
}

void pip_layout_find_annotations(PipLayout *self) {
  const PipSheet *sheet = &self->sheet;
  self->annotations = pip_annotations_parse(sheet->look->annotations, NULL);
  self->captions = g_array_new(FALSE, FALSE, sizeof(PipCaption));
  g_array_set_clear_func(self->captions, caption_clear);
  self->labels_values = sheet->look->value_labels;
  for (guint i = 0; i < self->annotations->len; i++) {
    PipCaption caption = {&g_array_index(self->annotations, PipAnnotation, i)};
    gboolean found = pip_anchor_find(&caption.anchor, caption.source, sheet->plot);
    caption.fate = found ? judge(self, &caption.anchor) : PIP_FATE_GONE;
    if (caption.fate == PIP_FATE_DRAWN) {
      caption.words =
          pip_annotation_get_words(caption.source, sheet->plot, sheet->look, &caption.anchor);
      self->labels_values |= caption.source->kind == PIP_ANNOTATION_VALUE;
      if (caption.source->kind == PIP_ANNOTATION_ACROSS)
        include_level(&self->y_axis, caption.anchor.point.value);
    }
    g_array_append_val(self->captions, caption);
  }
}

static gboolean is_within(const PipLayout *self, int panel, double y) {
  PipBox box = pip_layout_get_panel_box(self, panel);
  return y >= box.y - 0.01 && y <= box.y + box.height + 0.01;
}

static void add_line_across(PipLayout *self, PipCaption *caption) {
  for (guint panel = 0; panel < self->sheet.plot->panels->len; panel++) {
    PipBox box = pip_layout_get_panel_box(self, panel);
    double y = pip_layout_map_y(self, panel, caption->anchor.point.value);
    PipLeader line = {box.x, y, box.x + box.width, y, self->sheet.inks.ink, TRUE};
    if (!is_within(self, panel, y))
      caption->fate = PIP_FATE_OUT_OF_VIEW;
    else if (pip_caption_is_in(caption, PIP_ANNOTATION_ACROSS, panel))
      g_array_append_val(self->strokes, line);
  }
}

/* Value labels come before callouts, which have more places to choose from. */
void pip_layout_place_annotations(PipLayout *self) {
  for (guint i = 0; i < self->captions->len; i++) {
    PipCaption *caption = &g_array_index(self->captions, PipCaption, i);
    const PipAnchor *at = &caption->anchor;
    if (caption->fate != PIP_FATE_DRAWN)
      continue;
    if (caption->source->kind == PIP_ANNOTATION_ACROSS)
      add_line_across(self, caption);
    else if (at->series >= 0 && at->has_x &&
             !is_within(self, at->panel,
                        pip_layout_map_point(self, at->panel, at->series, &at->point)))
      caption->fate = PIP_FATE_OUT_OF_VIEW;
  }
  if (self->labels_values)
    pip_layout_place_values(self);
  pip_layout_place_callouts(self);
}

GStrv pip_layout_explain_annotations(const PipLayout *self) {
  g_autoptr(GStrvBuilder) warnings = g_strv_builder_new();
  for (guint i = 0; i < self->captions->len; i++) {
    const PipCaption *caption = &g_array_index(self->captions, PipCaption, i);
    if (caption->fate == PIP_FATE_DRAWN)
      continue;
    g_autofree char *line = pip_annotation_to_text(caption->source);
    g_autofree char *sentence = g_strdup_printf(
        !pip_annotation_suits_unit(caption->source, self->sheet.plot)
            ? _("The annotation “%s” is left out, because its level must be in percent exactly where the Y axis is.")
        : caption->fate == PIP_FATE_GONE
            ? _("The annotation “%s” is left out, because the chart no longer has its place.")
        : caption->fate == PIP_FATE_OUT_OF_VIEW
            ? _("The annotation “%s” is left out, because its place is out of view.")
            : _("The annotation “%s” has no room for its text."),
        caption->source->text ? caption->source->text : line);
    g_strv_builder_add(warnings, sentence);
  }
  return g_strv_builder_end(warnings);
}

int pip_layout_hit_annotation(const PipLayout *self, double x, double y) {
  for (guint i = 0; i < self->targets->len; i++) {
    const PipCaptionTarget *target = &g_array_index(self->targets, PipCaptionTarget, i);
    if (pip_box_contains(target->box, x, y))
      return target->caption - &g_array_index(self->captions, PipCaption, 0);
  }
  return -1;
}

int pip_layout_hit_point(const PipLayout *self, double x, double y, PipSpot *spot) {
  const PipPlot *plot = self->sheet.plot;
  double nearest = self->sheet.em;
  int found = -1;
  if (!pip_layout_hit_spot(self, x, y, spot))
    return -1;
  for (int series = 0; series < (int)plot->series->len; series++) {
    PipPoint point;
    if (!self->view.shown[series] || pip_layout_is_sample(self, series) ||
        !pip_trace_find(pip_plot_get_trace(plot, spot->panel, series), spot->x, &point))
      continue;
    gboolean inside = (plot->stacked || self->form == PIP_PLOT_FORM_BARS) &&
                      pip_box_contains(pip_layout_get_bar(self, spot->panel, series, &point), x, y);
    double distance = inside ? 0
                             : hypot(pip_layout_map_lane(self, spot->panel, series, spot->x) - x,
                                     pip_layout_map_point(self, spot->panel, series, &point) - y);
    if (distance < nearest) {
      nearest = distance;
      found = series;
    }
  }
  return found;
}
