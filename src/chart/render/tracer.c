#include "chart/render/tracer.h"

/* Vector files keep detail down to this many points: 720 to the inch. */
#define FINEST_DETAIL 0.1
/* A zigzag leaps this many pixels, at least once in every few columns. */
#define LEAP 12
#define COLUMNS_A_LEAP 3
#define FEWEST_LEAPS 100

PipTracer pip_tracer_start(const PipSheet *sheet, cairo_t *cr) {
  cairo_new_path(cr);
  return (PipTracer){cr, sheet->pixel > 0 ? sheet->pixel : FINEST_DETAIL};
}

void pip_tracer_flush(PipTracer *self) {
  if (self->count == 0)
    return;
  double middle = (self->first_x + self->last_x) / 2;
  cairo_line_to(self->cr, self->first_x, self->first);
  if (self->low < fmin(self->first, self->last))
    cairo_line_to(self->cr, middle, self->low);
  if (self->high > fmax(self->first, self->last))
    cairo_line_to(self->cr, middle, self->high);
  if (self->count > 1)
    cairo_line_to(self->cr, self->last_x, self->last);
  self->count = 0;
}

typedef struct {
  double x1, y1, x2, y2;
} Segment;

typedef struct {
  double top;
  double bottom;
} Strip;

/* In pixels. */
static GArray *list_segments(cairo_t *cr, double pixel) {
  GArray *segments = g_array_new(FALSE, FALSE, sizeof(Segment));
  cairo_path_t *path = cairo_copy_path(cr);
  Segment segment = {0};
  for (int i = 0; i < path->num_data; i += path->data[i].header.length) {
    if (path->data[i].header.length < 2)
      continue;
    segment = (Segment){segment.x2, segment.y2, path->data[i + 1].point.x / pixel,
                        path->data[i + 1].point.y / pixel};
    if (path->data[i].header.type == CAIRO_PATH_LINE_TO)
      g_array_append_val(segments, segment);
  }
  cairo_path_destroy(path);
  return segments;
}

static gboolean is_zigzag(const GArray *segments) {
  double across = 0;
  int leaps = 0;
  for (guint i = 0; i < segments->len; i++) {
    const Segment *segment = &g_array_index(segments, Segment, i);
    across += fabs(segment->x2 - segment->x1);
    leaps += fabs(segment->y2 - segment->y1) > LEAP;
  }
  return leaps > fmax(across / COLUMNS_A_LEAP, FEWEST_LEAPS);
}

static void cover(Strip *strips, int count, const Segment *segment, double width) {
  double reach = fmax(0, width - 1) / 2;
  double run = segment->x2 - segment->x1;
  int last = MIN(count - 1, (int)(segment->x2 + reach));
  for (int column = MAX(0, (int)(segment->x1 - reach)); column <= last; column++) {
    double from = run > 0 ? CLAMP((column - reach - segment->x1) / run, 0, 1) : 0;
    double to = run > 0 ? CLAMP((column + 1 + reach - segment->x1) / run, 0, 1) : 1;
    double enters = segment->y1 + from * (segment->y2 - segment->y1);
    double leaves = segment->y1 + to * (segment->y2 - segment->y1);
    strips[column].top = fmin(strips[column].top, fmin(enters, leaves) - width / 2);
    strips[column].bottom = fmax(strips[column].bottom, fmax(enters, leaves) + width / 2);
  }
}

gboolean pip_fill_zigzag(const PipSheet *sheet, cairo_t *cr, PipColour colour, double line_width,
                         double base) {
  double pixel = sheet->pixel;
  if (pixel == 0)
    return FALSE;
  g_autoptr(GArray) segments = list_segments(cr, pixel);
  if (!is_zigzag(segments))
    return FALSE;

  int count = (int)(sheet->bounds.width / pixel) + 1;
  g_autofree Strip *strips = g_new0(Strip, count);
  for (int i = 0; i < count; i++)
    strips[i] = (Strip){INFINITY, -INFINITY};
  for (guint i = 0; i < segments->len; i++)
    cover(strips, count, &g_array_index(segments, Segment, i), line_width / pixel);

  cairo_new_path(cr);
  for (int i = 0; i < count; i++) {
    if (strips[i].top > strips[i].bottom)
      continue;
    double top = fmin(round(strips[i].top) * pixel, base);
    double bottom = fmax(round(strips[i].bottom) * pixel, base);
    cairo_rectangle(cr, i * pixel, top, pixel, bottom - top);
  }
  pip_set_colour(cr, colour);
  cairo_fill(cr);
  return TRUE;
}
