/* From data to positions, and from the pointer back to data. */

#include <math.h>

#include "chart/layout/layout-private.h"

/* Far enough off any canvas, and still within what cairo's coordinates hold. */
#define FAR_AWAY 30000
#define WIDEST_BAR 5.0 /* ems */

gboolean pip_box_overlaps(PipBox a, PipBox b) {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

gboolean pip_box_contains(PipBox box, double x, double y) {
  return x >= box.x && x <= box.x + box.width && y >= box.y && y <= box.y + box.height;
}

PipBox pip_layout_get_panel_box(const PipLayout *self, int panel) {
  g_assert((guint)panel < self->panels->len);
  return g_array_index(self->panels, PipBox, panel);
}

void pip_layout_get_x_range(const PipLayout *self, gint64 *first, gint64 *last) {
  *first = self->view.first;
  *last = self->view.last;
}

void pip_layout_get_y_range(const PipLayout *self, double *low, double *high) {
  *low = self->y_axis.low;
  *high = self->y_axis.high;
}

double pip_layout_map_x(const PipLayout *self, int panel, gint64 x) {
  return pip_layout_get_panel_box(self, panel).x + pip_x_axis_map(&self->x_axis, x);
}

double pip_layout_map_y(const PipLayout *self, int panel, double value) {
  PipBox box = pip_layout_get_panel_box(self, panel);
  double y = box.y + box.height * (1 - pip_y_axis_map(&self->y_axis, value));
  return CLAMP(y, -FAR_AWAY, FAR_AWAY);
}

/* So far on from an X, but not past a limit. */
static gint64 advance(gint64 x, double distance, gint64 limit) {
  guint64 most = limit >= x ? pip_x_distance(x, limit) : pip_x_distance(limit, x);
  if (distance >= (double)most)
    return limit;
  guint64 steps = (guint64)fmax(0, round(distance));
  return (gint64)(limit >= x ? (guint64)x + steps : (guint64)x - steps);
}

gint64 pip_layout_unmap_x(const PipLayout *self, int panel, double x) {
  double distance = (x - pip_layout_map_x(self, panel, self->view.first)) / self->x_axis.scale;
  return advance(self->view.first, distance, self->view.last);
}

double pip_layout_get_bar_width(const PipLayout *self) {
  double pitch = (double)self->x_axis.step * self->x_axis.scale;
  if (self->form == PIP_PLOT_FORM_STEPS || self->form == PIP_PLOT_FORM_AREAS)
    return pitch;
  gboolean is_histogram = self->n_lanes == 1 && pip_x_axis_count_slots(&self->x_axis) > 8;
  return fmin(pitch * (is_histogram ? 0.86 : 0.8) / self->n_lanes, WIDEST_BAR * self->sheet.em);
}

double pip_layout_map_lane(const PipLayout *self, int panel, int series, gint64 x) {
  double lane =
      self->form == PIP_PLOT_FORM_BARS ? self->lanes[series] - (self->n_lanes - 1) / 2.0 : 0;
  return pip_layout_map_x(self, panel, x) + lane * pip_layout_get_bar_width(self);
}

static void get_span(const PipLayout *self, int panel, int series, const PipPoint *point,
                     double *from, double *to) {
  *from = self->y_axis.base;
  *to = point->value;
  if (self->sheet.plot->stacked)
    pip_stack_span(&self->view, panel, series, point->x, from, to);
}

double pip_layout_map_point(const PipLayout *self, int panel, int series, const PipPoint *point) {
  double from, to;
  get_span(self, panel, series, point, &from, &to);
  return pip_layout_map_y(self, panel, to);
}

PipBox pip_layout_get_bar(const PipLayout *self, int panel, int series, const PipPoint *point) {
  double from, to;
  get_span(self, panel, series, point, &from, &to);
  const PipYAxis *axis = &self->y_axis;
  double top = pip_layout_map_y(self, panel, CLAMP(fmax(from, to), axis->low, axis->high));
  double bottom = pip_layout_map_y(self, panel, CLAMP(fmin(from, to), axis->low, axis->high));
  double width = pip_layout_get_bar_width(self);
  return (PipBox){pip_layout_map_lane(self, panel, series, point->x) - width / 2, top, width,
                  bottom - top};
}

/* The nearest point in view at or beyond an X, in the direction of the sign. */
static gboolean find_point(const PipLayout *self, int panel, gint64 x, int direction,
                           gint64 *found) {
  gboolean any = FALSE;
  for (guint series = 0; series < self->sheet.plot->series->len; series++) {
    gsize begin, end;
    const PipTrace *trace = pip_view_get_points(&self->view, panel, series, &begin, &end);
    gsize index = pip_trace_search(trace, x);
    if (direction < 0 && (index == trace->length || trace->x[index] != x))
      index--;
    if (index < begin || index >= end)
      continue;
    gint64 candidate = trace->x[index];
    *found = !any ? candidate : direction > 0 ? MIN(*found, candidate) : MAX(*found, candidate);
    any = TRUE;
  }
  return any;
}

gboolean pip_layout_hit_spot(const PipLayout *self, double x, double y, PipSpot *spot) {
  double slack = 0.45 * self->sheet.em;
  for (int panel = 0; panel < (int)self->sheet.plot->panels->len; panel++) {
    PipBox box = pip_layout_get_panel_box(self, panel);
    box = (PipBox){box.x - slack, box.y - slack, box.width + 2 * slack, box.height + 2 * slack};
    if (!pip_box_contains(box, x, y))
      continue;
    gint64 near = pip_layout_unmap_x(self, panel, x);
    gint64 before = 0, after = 0;
    gboolean has_before = find_point(self, panel, near, -1, &before);
    gboolean has_after = find_point(self, panel, near, 1, &after);
    if (!has_before && !has_after)
      return FALSE;
    gboolean takes_after =
        has_after && (!has_before || pip_layout_map_x(self, panel, after) - x <
                                         x - pip_layout_map_x(self, panel, before));
    *spot = (PipSpot){panel, takes_after ? after : before};
    return TRUE;
  }
  return FALSE;
}

static gboolean step_once(const PipLayout *self, int direction, PipSpot *spot) {
  int n_panels = self->sheet.plot->panels->len;
  gint64 entry = direction > 0 ? self->view.first : self->view.last;
  gint64 exit = direction > 0 ? self->view.last : self->view.first;
  gint64 x = 0;
  int panel = spot->panel;
  if (panel < 0 || panel >= n_panels) {
    panel = direction > 0 ? -1 : n_panels;
  } else if (direction > 0 ? spot->x < exit : spot->x > exit) {
    gint64 next = CLAMP(spot->x + direction, self->view.first, self->view.last);
    if (find_point(self, panel, next, direction, &x)) {
      spot->x = x;
      return TRUE;
    }
  }
  for (panel += direction; panel >= 0 && panel < n_panels; panel += direction) {
    if (find_point(self, panel, entry, direction, &x)) {
      *spot = (PipSpot){panel, x};
      return TRUE;
    }
  }
  return FALSE;
}

gboolean pip_layout_step_spot(const PipLayout *self, int steps, PipSpot *spot) {
  int direction = steps < 0 ? -1 : 1;
  gboolean moved = FALSE;
  for (; steps != 0 && step_once(self, direction, spot); steps -= direction)
    moved = TRUE;
  return moved;
}

int pip_layout_hit_legend(const PipLayout *self, double x, double y) {
  for (guint i = 0; i < self->keys->len; i++) {
    const PipKey *key = &g_array_index(self->keys, PipKey, i);
    if (pip_box_contains(key->target, x, y))
      return key->series;
  }
  return -1;
}

void pip_layout_zoom(const PipLayout *self, gint64 centre, double factor, PipLook *look) {
  const PipView *view = &self->view;
  centre = CLAMP(centre, view->first, view->last);
  double step = (double)self->x_axis.step;
  double before = (double)pip_x_distance(view->first, centre);
  double after = (double)pip_x_distance(centre, view->last);
  /* Every zoom moves by a point at least, and the closest still shows two. */
  if (factor < 1) {
    if (before + after <= step)
      return;
    before = floor(before * factor / step) * step;
    after = floor(after * factor / step) * step;
    if (before + after < step)
      *(centre == view->last ? &before : &after) = step;
  } else {
    double growth = ceil(fmax(1, (before + after) / step) * (factor - 1) / 2) * step;
    before += growth;
    after += growth;
  }
  look->x_min = advance(centre, before, MIN(centre, view->data_first));
  look->x_max = advance(centre, after, MAX(centre, view->data_last));
  look->has_x_min = look->has_x_max =
      look->x_min > view->data_first || look->x_max < view->data_last;
  /* With no range, trimmed tails would go out of view again. */
  if (view->trimmed_below || view->trimmed_above)
    look->has_x_min = look->has_x_max = TRUE;
}
