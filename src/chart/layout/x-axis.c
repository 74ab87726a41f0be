#include "chart/layout/x-axis.h"

#include <math.h>

#include "chart/text/format.h"

/* Up to so many points, their X values are worth listing. */
#define FEW_POINTS 20000
/* Up to so many places, each gets a label if it can, and a reader would miss those left out. */
#define FEW_PLACES 26
#define MISSED_PLACES 8

/* In ems. */
#define DROP 0.45     /* from the axis to the labels */
#define OVERHANG 0.3  /* of a label past its panel */
#define TIGHT_GAP 0.5 /* between labels */
#define EASY_GAP 1.2

static guint64 gcd(guint64 a, guint64 b) {
  while (b) {
    guint64 rest = a % b;
    a = b;
    b = rest;
  }
  return a;
}

static void find_step(PipXAxis *self, gsize *n_points) {
  const PipPlot *plot = self->view->plot;
  const gint64 *anchor = NULL;
  self->step = plot->categories->len ? 1 : 0;
  for (guint panel = 0; panel < plot->panels->len; panel++) {
    for (guint series = 0; series < plot->series->len; series++) {
      gsize begin, end;
      const PipTrace *trace = pip_view_get_points(self->view, panel, series, &begin, &end);
      *n_points += end - begin;
      for (gsize i = begin; i < end && self->step != 1; i++) {
        gint64 x = trace->x[i];
        guint64 distance = anchor ? pip_x_distance(MIN(*anchor, x), MAX(*anchor, x)) : 0;
        self->step = distance == self->step ? distance : gcd(distance, self->step);
        anchor = &trace->x[i];
      }
    }
  }
  self->step = MAX(self->step, 1);
}

static int compare_x(gconstpointer a, gconstpointer b) {
  gint64 left = *(const gint64 *)a;
  gint64 right = *(const gint64 *)b;
  return (left > right) - (left < right);
}

static void sort_uniquely(GArray *values) {
  g_array_sort(values, compare_x);
  guint length = 0;
  for (guint i = 0; i < values->len; i++)
    if (i == 0 || g_array_index(values, gint64, i) != g_array_index(values, gint64, length - 1))
      g_array_index(values, gint64, length++) = g_array_index(values, gint64, i);
  g_array_set_size(values, length);
}

static void list_places(PipXAxis *self) {
  const PipPlot *plot = self->view->plot;
  self->places = g_array_new(FALSE, FALSE, sizeof(gint64));
  self->shared = FALSE;
  for (guint panel = 0; panel < plot->panels->len; panel++) {
    g_autoptr(GArray) places = pip_view_list_x(self->view, panel);
    gsize n_points = 0;
    for (guint series = 0; series < plot->series->len; series++) {
      gsize begin, end;
      pip_view_get_points(self->view, panel, series, &begin, &end);
      n_points += pip_plot_get_series(plot, series)->sample_of < 0 ? end - begin : 0;
    }
    self->shared |= n_points > places->len;
    g_array_append_vals(self->places, places->data, places->len);
  }
  sort_uniquely(self->places);
}

void pip_x_axis_init(PipXAxis *self, const PipView *view) {
  *self = (PipXAxis){
      .view = view,
      .slotted = view->plot->style == PIP_PLOT_BARS || view->plot->categories->len > 0,
      .shared = TRUE,
      .ticks = g_array_new(FALSE, FALSE, sizeof(PipXTick)),
  };
  gsize n_points = 0;
  find_step(self, &n_points);
  if (n_points <= FEW_POINTS)
    list_places(self);
}

void pip_x_axis_clear(PipXAxis *self) {
  g_clear_pointer(&self->places, g_array_unref);
  g_clear_pointer(&self->ticks, g_array_unref);
}

static void set_scale(PipXAxis *self, double width, double least_inset) {
  double span = (double)pip_x_distance(self->view->first, self->view->last);
  double half_slot = self->slotted ? width / pip_x_axis_count_slots(self) / 2 : 0;
  self->inset = span == 0 ? width / 2 : fmax(half_slot, fmin(least_inset, width / 4));
  self->scale = span == 0 ? width / (double)self->step : (width - 2 * self->inset) / span;
}

static PipLabel measure(const PipXAxis *self, PipSheet *sheet, gint64 x, PipLabelStyle style) {
  g_autofree char *text = pip_plot_format_x(self->view->plot, x);
  return pip_sheet_measure(sheet, PIP_TEXT_X_TICK, text, style);
}

static PipLabel measure_number(const PipXAxis *self, PipSheet *sheet, gint64 x) {
  return measure(self, sheet, x, (PipLabelStyle){sheet->small, .flags = PIP_LABEL_FIGURES});
}

double pip_x_axis_measure_numbers(const PipXAxis *self, PipSheet *sheet) {
  if (self->view->plot->categories->len)
    return 0;
  return fmax(measure_number(self, sheet, self->view->first).info.box.width,
              measure_number(self, sheet, self->view->last).info.box.width);
}

/* Centres the label under its X, unless it would stick out or come too near the one before it in
 * its row. */
static gboolean add_tick(PipXAxis *self, const PipSheet *sheet, double width, PipXTick tick,
                         double gap) {
  PipBox *box = &tick.label.info.box;
  box->x = pip_x_axis_map(self, tick.x) - box->width / 2;
  box->y += DROP * sheet->em;
  double overhang = fmin(OVERHANG * sheet->em, sheet->margin) + 1e-6;
  if (box->x < -overhang || box->x + box->width > width + overhang)
    return FALSE;
  for (guint i = self->ticks->len > 2 ? self->ticks->len - 2 : 0; i < self->ticks->len; i++) {
    const PipBox *other = &g_array_index(self->ticks, PipXTick, i).label.info.box;
    if (other->y < box->y + box->height && box->y < other->y + other->height &&
        other->x + other->width + gap * sheet->em > box->x + 1e-6)
      return FALSE;
  }
  g_array_append_val(self->ticks, tick);
  return TRUE;
}

static gboolean add_number(PipXAxis *self, PipSheet *sheet, double width, gint64 x, double gap) {
  return add_tick(self, sheet, width, (PipXTick){x, measure_number(self, sheet, x)}, gap);
}

static gboolean places_span_view(const PipXAxis *self) {
  const GArray *places = self->places;
  return places && places->len > 0 && g_array_index(places, gint64, 0) == self->view->first &&
         g_array_index(places, gint64, places->len - 1) == self->view->last;
}

static gboolean label_every_place(PipXAxis *self, PipSheet *sheet, double width) {
  if (!places_span_view(self) || self->places->len > FEW_PLACES ||
      pip_x_axis_count_slots(self) > 3 * self->places->len)
    return FALSE;
  double gap = self->places->len > 12 ? 0.8 : self->places->len > MISSED_PLACES ? TIGHT_GAP : 0.3;
  for (guint i = 0; i < self->places->len; i++) {
    if (!add_number(self, sheet, width, g_array_index(self->places, gint64, i), gap)) {
      self->thinned = self->places->len <= MISSED_PLACES;
      return FALSE;
    }
  }
  return TRUE;
}

/* The least of 1, 2, 5, 10, … times a unit that reaches the goal; 0 where that overflows. */
static guint64 round_interval(guint64 unit, double goal) {
  static const guint64 factors[] = {1, 2, 5};
  for (guint64 power = unit; power <= G_MAXINT64 / 10; power *= 10)
    for (gsize i = 0; i < G_N_ELEMENTS(factors); i++)
      if ((double)(power * factors[i]) >= goal)
        return power * factors[i];
  return 0;
}

static void label_round_numbers(PipXAxis *self, PipSheet *sheet, double width, double label_width) {
  const PipView *view = self->view;
  double gap = width < 16 * sheet->em ? 0.7 : EASY_GAP;
  double goal = fmax(label_width + gap * sheet->em, width / 14) / self->scale;
  /* Among a few evenly spaced points, such as the odd numbers, ticks should stand on points. */
  gboolean on_points =
      self->step > 1 && places_span_view(self) && pip_x_axis_count_slots(self) <= FEW_PLACES;
  guint64 interval = round_interval(on_points ? self->step : 1, goal);
  if (interval == 0)
    return;
  gint64 rest = view->first % (gint64)interval;
  guint64 offset = rest > 0 ? interval - rest : (guint64)-rest;
  if (on_points && offset % self->step != 0)
    offset = 0;

  /* Dice start at 1, and a reader looks for it. */
  if (view->first == 1 && interval >= 5 && interval <= 10)
    add_number(self, sheet, width, 1, 0);
  for (guint64 span = pip_x_distance(view->first, view->last); offset <= span; offset += interval) {
    gint64 x = (gint64)((guint64)view->first + offset);
    if (!add_number(self, sheet, width, x, TIGHT_GAP) && self->ticks->len == 1 &&
        view->first == 1) {
      g_array_set_size(self->ticks, 0);
      add_number(self, sheet, width, x, TIGHT_GAP);
    }
    if (span - offset < interval)
      break;
  }
}

static void divide_numbers(PipXAxis *self, PipSheet *sheet, double width) {
  const PipView *view = self->view;
  double label_width = pip_x_axis_measure_numbers(self, sheet);
  double clearance = view->plot->stacked ? 0 : 0.7 * sheet->em;
  set_scale(self, width,
            fmax(self->slotted ? 0 : clearance,
                 label_width / 2 - fmin(OVERHANG * sheet->em, sheet->margin)));
  if (label_every_place(self, sheet, width))
    return;
  g_array_set_size(self->ticks, 0);
  label_round_numbers(self, sheet, width, label_width);
  if (self->ticks->len >= 2)
    return;

  g_array_set_size(self->ticks, 0);
  add_number(self, sheet, width, view->first, TIGHT_GAP);
  add_number(self, sheet, width, view->last, TIGHT_GAP);
  if (self->ticks->len == 0) {
    guint64 half = pip_x_distance(view->first, view->last) / 2;
    add_number(self, sheet, width, (gint64)((guint64)view->first + half), 0);
  }
  self->thinned |= self->ticks->len < 2 && view->first != view->last;
}

/* Whole names, wrapped between words, in one row or staggered over two. */
static gboolean label_names_level(PipXAxis *self, PipSheet *sheet, double width, int rows) {
  const PipView *view = self->view;
  PipLabelStyle style = {sheet->small, rows * self->scale - TIGHT_GAP * sheet->em,
                         rows == 1 && sheet->fit < PIP_FIT_TIGHT ? 4 : 1,
                         PIP_LABEL_CENTRED | PIP_LABEL_WHOLE_WORDS};
  g_array_set_size(self->ticks, 0);
  if (style.max_width < 0.5 * sheet->em)
    return FALSE;
  for (gint64 x = view->first; x <= view->last; x++) {
    PipXTick tick = {x, measure(self, sheet, x, style)};
    tick.label.info.box.y = (double)((x - view->first) % rows) * 1.3 * sheet->small;
    if (tick.label.info.shortened || !add_tick(self, sheet, width, tick, TIGHT_GAP))
      return FALSE;
  }
  return TRUE;
}

static void label_names_turned(PipXAxis *self, PipSheet *sheet, double width) {
  static const double lengths[] = {12, 9, 6, 4, 4, 4};
  const PipView *view = self->view;
  double line = 1.3 * sheet->small;
  PipLabelStyle style = {sheet->small, lengths[sheet->fit] * sheet->em,
                         self->scale > 2.2 * line ? 2 : 1, PIP_LABEL_KEEP_END};
  gint64 stride = (gint64)ceil(line / self->scale);
  g_array_set_size(self->ticks, 0);
  for (gint64 x = view->first; x <= view->last; x += stride) {
    PipXTick tick = {x, measure(self, sheet, x, style)};
    pip_label_turn(&tick.label);
    add_tick(self, sheet, width, tick, 0.05);
  }
  self->thinned = self->ticks->len < pip_x_axis_count_slots(self);
}

gboolean pip_x_axis_divide(PipXAxis *self, PipSheet *sheet, double width) {
  g_array_set_size(self->ticks, 0);
  self->thinned = self->cramped = FALSE;
  self->height = 0;
  set_scale(self, width, 0);
  if (sheet->fit == PIP_FIT_BARE) {
    set_scale(self, width, self->view->plot->stacked ? 0 : 3);
    return TRUE;
  }

  if (self->view->plot->categories->len == 0) {
    divide_numbers(self, sheet, width);
  } else if (!label_names_level(self, sheet, width, 1)) {
    self->cramped = TRUE;
    if (!label_names_level(self, sheet, width, 2))
      label_names_turned(self, sheet, width);
  }
  self->cramped |= self->thinned;
  for (guint i = 0; i < self->ticks->len; i++) {
    const PipBox *box = &g_array_index(self->ticks, PipXTick, i).label.info.box;
    self->height = fmax(self->height, box->y + box->height);
  }
  return self->ticks->len > 0;
}
