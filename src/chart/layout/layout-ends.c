/* The series' names at the ends of their lines, in place of a legend. */

#include <math.h>

#include "chart/layout/layout-private.h"

/* In ems. */
#define REACH 0.9 /* from the panel to the labels */
#define GAP 0.08

typedef struct {
  PipLabel label;
  gboolean has_end;
  double x; /* of the line's end */
  double y;
  double top; /* of the label */
} End;

static gboolean find_last_point(const PipLayout *self, int panel, int series, PipPoint *point) {
  gsize begin, end;
  const PipTrace *trace = pip_view_get_points(&self->view, panel, series, &begin, &end);
  while (end > begin && isnan(trace->value[end - 1]))
    end--;
  if (end > begin)
    *point = pip_trace_get(trace, end - 1);
  return end > begin;
}

/* Lines that end early, out of view or on top of each other cannot be told apart by a name at the
 * edge alone. Every panel counts, since any may be the one that is labelled. */
static gboolean needs_swatches(const PipLayout *self, const GArray *entries) {
  const PipYAxis *axis = &self->y_axis;
  if (self->sheet.plot->panels->len > 1 && pip_theme_is_grey(self->sheet.theme))
    return !self->sheet.plot->stacked;
  for (guint panel = 0; panel < self->sheet.plot->panels->len; panel++) {
    g_autofree double *values = g_new(double, entries->len);
    for (guint i = 0; i < entries->len; i++) {
      PipPoint point;
      if (!find_last_point(self, panel, g_array_index(entries, int, i), &point) ||
          point.x != self->view.last || point.value < axis->least || point.value > axis->most)
        return TRUE;
      values[i] = point.value;
      for (guint j = 0; j < i && !self->sheet.plot->stacked; j++)
        if (fabs(values[i] - values[j]) < 0.025 * (axis->most - axis->least))
          return TRUE;
    }
  }
  return FALSE;
}

static PipLabel measure_name(PipLayout *self, int series) {
  const PipSheet *sheet = &self->sheet;
  return pip_layout_measure_entry(self, PIP_TEXT_LINE_END, series, 0.3 * sheet->room.width,
                                  sheet->fit >= PIP_FIT_SHORTENED ? 1 : 3);
}

PipBox pip_layout_measure_ends(PipLayout *self) {
  double em = self->sheet.em;
  g_autoptr(GArray) entries = pip_layout_list_entries(self);
  PipBox room = {0};
  for (guint i = 0; i < entries->len; i++) {
    PipBox box = measure_name(self, g_array_index(entries, int, i)).info.box;
    room.width = fmax(room.width, box.width);
    room.height += box.height + GAP * em;
  }
  room.width += REACH * em;
  if (needs_swatches(self, entries))
    room.width += pip_layout_get_swatch_width(self) + 0.4 * em;
  return room;
}

static End find_end(PipLayout *self, int panel, int series) {
  PipBox box = pip_layout_get_panel_box(self, panel);
  End end = {measure_name(self, series), .y = box.y + box.height};
  PipPoint point;
  if (find_last_point(self, panel, series, &point)) {
    end.has_end = point.x == self->view.last;
    end.x = pip_layout_map_x(self, panel, point.x);
    end.y = pip_layout_map_point(self, panel, series, &point);
  }
  if (end.has_end && self->sheet.plot->stacked) {
    PipBox band = pip_layout_get_bar(self, panel, series, &point);
    end.y = band.y + band.height / 2;
    end.x += self->form == PIP_PLOT_FORM_STACKED_BARS ? band.width / 2 : 0;
  }
  end.has_end &= end.y >= box.y - 1 && end.y <= box.y + box.height + 1;
  end.y = CLAMP(end.y, box.y, box.y + box.height);
  return end;
}

static int compare_ends(gconstpointer a, gconstpointer b) {
  double difference = ((const End *)a)->y - ((const End *)b)->y;
  return (difference > 0) - (difference < 0);
}

/* Moves labels as little as it can: those that would touch form a block, centred on their ends. */
static void spread(End *ends, int count, double gap, double top, double bottom) {
  for (int last = 0; last < count; last++) {
    for (int first = last;; first--) {
      double height = 0;
      double wished = 0;
      for (int i = first; i <= last; i++) {
        wished += ends[i].y - ends[i].label.info.box.height / 2 - height;
        height += ends[i].label.info.box.height + gap;
      }
      double y = fmax(top, fmin(wished / (last - first + 1), bottom - height + gap));
      if (first > 0 && ends[first - 1].top + ends[first - 1].label.info.box.height + gap > y + 1e-9)
        continue;
      for (int i = first; i <= last; i++) {
        ends[i].top = y;
        y += ends[i].label.info.box.height + gap;
      }
      break;
    }
  }
}

gboolean pip_layout_place_ends(PipLayout *self, int panel) {
  PipSheet *sheet = &self->sheet;
  double em = sheet->em;
  PipBox box = pip_layout_get_panel_box(self, panel);
  if (pip_layout_measure_ends(self).height > box.height + em)
    return FALSE;

  g_autoptr(GArray) entries = pip_layout_list_entries(self);
  g_autoptr(GArray) ends = g_array_new(FALSE, FALSE, sizeof(End));
  for (guint i = 0; i < entries->len; i++) {
    End end = find_end(self, panel, g_array_index(entries, int, i));
    g_array_append_val(ends, end);
  }
  g_array_sort(ends, compare_ends);
  spread(&g_array_index(ends, End, 0), ends->len, GAP * em, box.y - em / 2,
         box.y + box.height + em / 2);

  double swatch = needs_swatches(self, entries) ? pip_layout_get_swatch_width(self) : 0;
  double left = box.x + box.width + REACH * em;
  for (guint i = 0; i < ends->len; i++) {
    End *end = &g_array_index(ends, End, i);
    PipColour colour = self->pens[end->label.info.series].line;
    double middle = end->top + end->label.info.box.height / 2;
    /* Pale hues would be hard to read as they are. */
    end->label.colour = pip_colour_mix(colour, sheet->inks.ink, 0.25);
    pip_layout_add_entry(self, end->label, left, end->top, swatch);
    PipLeader leader = {end->x + 0.45 * em, end->y, left - 0.25 * em, middle, colour};
    gboolean apart = fabs(middle - end->y) > 0.25 * em || leader.x2 - leader.x1 > 1.2 * em;
    if (end->has_end && swatch == 0 && apart)
      g_array_append_val(self->leaders, leader);
  }
  return TRUE;
}
