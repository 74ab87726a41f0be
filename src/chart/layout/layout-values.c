/* Value labels go where they touch no other text and no other data, or are left out. */

#include <math.h>

#include "chart/layout/obstacles.h"
#include "chart/text/numerals.h"

/* No panel has room for more. */
#define MOST_POINTS 400

typedef struct {
  PipLayout *layout;
  int panel;
  PipNumerals numerals;
  PipBox area;
  GArray *obstacles; /* of PipBox */
} Placer;

static gboolean try_place(Placer *self, PipLabel label, double x, double y) {
  PipSheet *sheet = &self->layout->sheet;
  PipBox box = {x, y, label.info.box.width, label.info.box.height};
  double margin = 0.12 * sheet->em;
  PipBox spaced = {x - margin, y, box.width + 2 * margin, box.height};
  /* Digits leave the top and the bottom of their box empty. */
  PipBox ink = label.turned ? (PipBox){x + margin, y, box.width - 2 * margin, box.height}
                            : (PipBox){x, y + margin, box.width, box.height - 2 * margin};
  if (!pip_box_holds(self->area, sheet->plot->stacked ? ink : box) ||
      pip_layout_touches_text(self->layout, label.turned ? box : spaced) ||
      pip_obstacles_count(self->obstacles, ink, 1))
    return FALSE;
  /* Over a bar, a gridline would show between the digits. */
  PipBox plate = {x - 0.2 * sheet->em, y, box.width + 0.4 * sheet->em, box.height};
  label.plate |= label.halo && self->layout->form == PIP_PLOT_FORM_BARS &&
                 !sheet->plot->has_design_range && !pip_obstacles_count(self->obstacles, plate, 1);
  pip_sheet_add(sheet, label, x, y);
  return TRUE;
}

static gboolean place_in_band(Placer *self, PipLabel label, const PipPoint *point) {
  const PipLayout *layout = self->layout;
  const PipPen *pen = &layout->pens[label.info.series];
  PipBox band = pip_layout_get_bar(layout, self->panel, label.info.series, point);
  PipBox size = label.info.box;
  double x = band.x + (band.width - size.width) / 2;
  if (layout->form == PIP_PLOT_FORM_AREAS) {
    double margin = 0.2 * layout->sheet.em;
    x = fmax(x, pip_layout_map_x(layout, self->panel, layout->view.first) + margin);
    x = fmin(x, pip_layout_map_x(layout, self->panel, layout->view.last) - margin - size.width);
  }
  label.plate = pen->hatch != PIP_HATCH_NONE && size.width + 0.5 * label.info.size < band.width &&
                size.height < band.height;
  label.halo = pen->hatch != PIP_HATCH_NONE;
  label.colour = label.halo ? layout->sheet.inks.ink : pip_colour_get_contrast(pen->fill);
  if (size.width > band.width || 0.85 * size.height > band.height)
    return FALSE;
  /* In the middle, unless a sample's marker or a line is there. */
  double spare = band.height - size.height;
  static const double shares[] = {0.5, 0.25, 0.75, 0, 1};
  for (gsize i = 0; i < G_N_ELEMENTS(shares); i++)
    if (try_place(self, label, x, band.y + shares[i] * spare))
      return TRUE;
  return FALSE;
}

static gboolean place_at_bar(Placer *self, PipLabel label, const PipPoint *point, gboolean turned) {
  const PipLayout *layout = self->layout;
  PipBox bar = pip_layout_get_bar(layout, self->panel, label.info.series, point);
  gboolean hangs = point->value < layout->y_axis.base;
  double tip = hangs ? bar.y + bar.height : bar.y;
  if (point->has_interval) {
    double whisker = pip_layout_map_y(layout, self->panel, hangs ? point->low : point->high);
    tip = hangs ? fmax(tip, whisker) : fmin(tip, whisker);
  }
  if (turned)
    pip_label_turn(&label);
  /* A label that spans several bars of a group could be taken for any of them. */
  if (layout->n_lanes > 1 && label.info.box.width > 1.7 * bar.width)
    return FALSE;
  double gap = (turned ? 0.25 : 0.1) * layout->sheet.em;
  return try_place(self, label, bar.x + (bar.width - label.info.box.width) / 2,
                   hangs ? tip + gap : tip - gap - label.info.box.height);
}

static gboolean place_at_point(Placer *self, PipLabel label, const PipPoint *point) {
  /* Above and below by turns: centred, then to the left, then to the right. */
  static const double shifts[] = {0.5, 0.5, 1, 1, 0, 0};
  const PipLayout *layout = self->layout;
  double x = pip_layout_map_x(layout, self->panel, point->x);
  double y = pip_layout_map_y(layout, self->panel, point->value);
  double gap = 0.3 * layout->sheet.em;
  PipBox size = label.info.box;
  label.colour = pip_colour_mix(layout->pens[label.info.series].line, layout->sheet.inks.ink, 0.25);
  for (gsize i = 0; i < G_N_ELEMENTS(shifts); i++) {
    double left = x - shifts[i] * size.width;
    if (try_place(self, label, left, i % 2 ? y + gap : y - gap - size.height))
      return TRUE;
  }
  return FALSE;
}

static PipLabel measure_value(const Placer *self, int series, const PipPoint *point) {
  PipSheet *sheet = &self->layout->sheet;
  g_autofree char *text = pip_numerals_format(&self->numerals, point);
  PipLabel label = pip_sheet_measure(sheet, PIP_TEXT_VALUE, text,
                                     (PipLabelStyle){sheet->small, .flags = PIP_LABEL_FIGURES});
  label.info.series = series;
  label.halo = !sheet->look->transparent;
  return label;
}

static double measure_widest(const Placer *self) {
  double widest = 0;
  for (guint series = 0; series < self->layout->sheet.plot->series->len; series++) {
    gsize begin, end;
    const PipTrace *trace =
        pip_view_get_points(&self->layout->view, self->panel, series, &begin, &end);
    for (gsize i = begin; i < end; i++) {
      PipPoint point = pip_trace_get(trace, i);
      widest = fmax(widest, measure_value(self, series, &point).info.box.width);
    }
  }
  return widest;
}

/* Labels of bars all stand the same way: turned where the widest would reach over a neighbour. */
static gboolean should_turn(const Placer *self) {
  const PipLayout *layout = self->layout;
  PipPoint high = {.value = layout->y_axis.most * 0.88};
  /* The length of a fraction does not follow its size. */
  double widest = self->numerals.chances == PIP_CHANCES_PERCENT
                      ? measure_value(self, 0, &high).info.box.width
                      : measure_widest(self);
  double room = layout->n_lanes > 1 ? pip_layout_get_bar_width(layout)
                                    : (double)layout->x_axis.step * layout->x_axis.scale;
  return widest + 0.24 * layout->sheet.em > room && room >= 1.12 * layout->sheet.small;
}

static gboolean place_point(Placer *self, int series, const PipPoint *point, gboolean turned) {
  PipLabel label = measure_value(self, series, point);
  if (self->layout->sheet.plot->stacked)
    return place_in_band(self, label, point);
  if (self->layout->form == PIP_PLOT_FORM_BARS)
    return place_at_bar(self, label, point, turned);
  return place_at_point(self, label, point);
}

/* The annotation that asks for one point's value or, without a point, for the whole series'. */
static PipCaption *find_wish(const Placer *self, int series, const PipPoint *point) {
  for (guint i = 0; i < self->layout->captions->len; i++) {
    PipCaption *caption = &g_array_index(self->layout->captions, PipCaption, i);
    const PipAnchor *at = &caption->anchor;
    if (pip_caption_is_in(caption, PIP_ANNOTATION_VALUE, self->panel) && at->series == series &&
        (point ? at->has_x && at->point.x == point->x : !at->has_x))
      return caption;
  }
  return NULL;
}

static void add_target(Placer *self, const PipCaption *caption) {
  const GArray *labels = self->layout->sheet.labels;
  PipCaptionTarget target = {caption, g_array_index(labels, PipLabel, labels->len - 1).info.box};
  g_array_append_val(self->layout->targets, target);
}

static void place_chosen(Placer *self) {
  for (guint i = 0; i < self->layout->captions->len; i++) {
    PipCaption *caption = &g_array_index(self->layout->captions, PipCaption, i);
    const PipAnchor *at = &caption->anchor;
    if (!pip_caption_is_in(caption, PIP_ANNOTATION_VALUE, self->panel) || !at->has_x)
      continue;
    if (find_wish(self, at->series, &at->point) != caption) {
      caption->labelled = TRUE;
    } else if (place_point(self, at->series, &at->point, FALSE)) {
      caption->labelled = TRUE;
      add_target(self, caption);
    }
  }
}

static gboolean place_series(Placer *self, int series) {
  PipLayout *layout = self->layout;
  const PipCaption *wish = find_wish(self, series, NULL);
  gboolean turned = layout->form == PIP_PLOT_FORM_BARS && should_turn(self);
  gboolean all = TRUE;
  gsize begin, end;
  const PipTrace *trace = pip_view_get_points(&layout->view, self->panel, series, &begin, &end);
  for (gsize i = begin; i < end; i++) {
    PipPoint point = pip_trace_get(trace, i);
    if (isnan(point.value) || (layout->sheet.plot->stacked && point.value == 0) ||
        find_wish(self, series, &point))
      continue;
    if (!place_point(self, series, &point, turned))
      all = FALSE;
    else if (wish)
      add_target(self, wish);
  }
  return all;
}

static gboolean is_labelled(const Placer *self, int series) {
  return find_wish(self, series, NULL) ||
         (self->layout->sheet.look->value_labels && !pip_layout_is_sample(self->layout, series));
}

static gboolean place_panel(PipLayout *layout, int panel, PipNumerals numerals) {
  int n_series = layout->sheet.plot->series->len;
  g_autoptr(GArray) obstacles = pip_obstacles_new(layout, panel);
  Placer placer = {layout, panel, numerals, pip_layout_get_text_area(layout, panel), obstacles};
  place_chosen(&placer);

  gsize n_points = 0;
  for (int series = 0; series < n_series; series++) {
    gsize begin, end;
    pip_view_get_points(&layout->view, panel, series, &begin, &end);
    n_points += is_labelled(&placer, series) ? end - begin : 0;
  }
  if (n_points > MOST_POINTS)
    return FALSE;
  gboolean all = TRUE;
  for (int series = 0; series < n_series; series++)
    if (is_labelled(&placer, series))
      all &= place_series(&placer, series);
  return all;
}

void pip_layout_place_values(PipLayout *self) {
  const PipPlot *plot = self->sheet.plot;
  PipNumerals numerals = pip_numerals_at_a_glance(plot, self->sheet.look);
  for (guint panel = 0; panel < plot->panels->len; panel++)
    if (!place_panel(self, panel, numerals))
      self->sheet.warnings |= PIP_WARN_VALUES;
}
