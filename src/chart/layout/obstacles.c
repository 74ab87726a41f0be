#include "chart/layout/obstacles.h"

#include <math.h>

/* Of one series. More lie so close together that some can stand for all. */
#define MOST_POINTS 400
#define MOST_PIECES 200

void pip_obstacles_add_line(GArray *obstacles, const PipLayout *layout, double x1, double y1,
                            double x2, double y2) {
  double side = layout->line_width;
  int pieces = (int)fmin(MOST_PIECES, hypot(x2 - x1, y2 - y1) / (0.6 * layout->sheet.em)) + 1;
  for (int i = 1; i < pieces; i++) {
    PipBox box = {x1 + (x2 - x1) * i / pieces - side / 2, y1 + (y2 - y1) * i / pieces - side / 2,
                  side, side};
    g_array_append_val(obstacles, box);
  }
}

static void add_series(GArray *obstacles, const PipLayout *layout, int panel, int series) {
  gboolean is_sample = pip_layout_is_sample(layout, series);
  double radius = 0.3 * layout->sheet.em;
  double last_x = NAN;
  double last_y = NAN;
  gsize begin, end;
  const PipTrace *trace = pip_view_get_points(&layout->view, panel, series, &begin, &end);
  for (gsize i = begin; i < end; i += 1 + (end - begin - 1) / MOST_POINTS) {
    PipPoint point = pip_trace_get(trace, i);
    double x = pip_layout_map_lane(layout, panel, series, point.x);
    double y = isnan(point.value) ? NAN : pip_layout_map_point(layout, panel, series, &point);
    PipBox box = {x - radius, y - radius, 2 * radius, 2 * radius};
    if (layout->form == PIP_PLOT_FORM_BARS && !is_sample && !isnan(y))
      box = pip_layout_get_bar(layout, panel, series, &point);
    else if (!is_sample && !isnan(y) && !isnan(last_y))
      pip_obstacles_add_line(obstacles, layout, last_x, last_y, x, y);
    if (!isnan(y))
      g_array_append_val(obstacles, box);
    last_x = x;
    last_y = y;
  }
}

GArray *pip_obstacles_new(const PipLayout *layout, int panel) {
  const PipPlot *plot = layout->sheet.plot;
  GArray *obstacles = g_array_new(FALSE, FALSE, sizeof(PipBox));
  for (guint i = 0; i < layout->keys->len; i++)
    g_array_append_val(obstacles, g_array_index(layout->keys, PipKey, i).swatch);
  for (guint series = 0; series < plot->series->len; series++)
    if (!plot->stacked || pip_layout_is_sample(layout, series))
      add_series(obstacles, layout, panel, series);
  for (guint i = 0; i < layout->targets->len; i++)
    g_array_append_val(obstacles, g_array_index(layout->targets, PipCaptionTarget, i).box);
  for (guint i = 0; i < layout->strokes->len; i++) {
    const PipLeader *line = &g_array_index(layout->strokes, PipLeader, i);
    pip_obstacles_add_line(obstacles, layout, line->x1, line->y1, line->x2, line->y2);
  }
  return obstacles;
}

int pip_obstacles_count(const GArray *obstacles, PipBox box, int most) {
  int count = 0;
  for (guint i = 0; i < obstacles->len && count < most; i++)
    count += pip_box_overlaps(box, g_array_index(obstacles, PipBox, i));
  return count;
}

gboolean pip_layout_touches_text(const PipLayout *self, PipBox box) {
  for (guint i = 0; i < self->sheet.labels->len; i++)
    if (pip_box_overlaps(box, g_array_index(self->sheet.labels, PipLabel, i).info.box))
      return TRUE;
  return FALSE;
}

PipBox pip_layout_get_text_area(const PipLayout *self, int panel) {
  PipBox box = pip_layout_get_panel_box(self, panel);
  double top = fmax(0, box.y - (self->sheet.plot->stacked ? 2 : 1.5) * self->sheet.em);
  double side = 0.3 * self->sheet.em;
  double left = fmax(box.x - side, 0);
  double right = fmin(box.x + box.width + side, self->sheet.bounds.width);
  return (PipBox){left, top, right - left, box.y + box.height - top};
}

gboolean pip_box_holds(PipBox outer, PipBox inner) {
  return pip_box_contains(outer, inner.x, inner.y) &&
         pip_box_contains(outer, inner.x + inner.width, inner.y + inner.height);
}
