/* Finds room for the text of callouts and of lines across. It never touches other text. Of the
 * places that are left it takes the cheapest, where covering data costs far more than distance. */

#include <math.h>

#include "chart/layout/obstacles.h"

#define N_DIRECTIONS 24
#define N_STOPS 16 /* along a line across */
/* Costs, in ems of distance. */
#define COVERING_COST 12.0
#define CROSSING_COST 1.5
#define LINE_COST 0.9 /* of each further line of text */

typedef struct {
  PipLabel label;
  PipBox plate;
  PipLeader pointer;
  gboolean covers;
  double cost;
} Place;

typedef struct {
  PipLayout *layout;
  int panel;
  GArray *obstacles;
  Place best;
} Search;

static PipBox measure_plate(const PipLayout *layout, const PipLabel *label) {
  double em = layout->sheet.em;
  return (PipBox){0, 0, label->info.box.width + 0.5 * em, label->info.box.height + 0.24 * em};
}

/* Infinite where it runs through text. */
static double weigh_pointer(const Search *self, const PipLeader *pointer) {
  double em = self->layout->sheet.em;
  double length = hypot(pointer->x2 - pointer->x1, pointer->y2 - pointer->y1);
  double cost = 0;
  for (int step = 1; step * 0.4 * em < length; step++) {
    double share = step * 0.4 * em / length;
    PipBox spot = {pointer->x1 + (pointer->x2 - pointer->x1) * share - 0.25 * em,
                   pointer->y1 + (pointer->y2 - pointer->y1) * share - 0.25 * em, 0.5 * em,
                   0.5 * em};
    if (pip_layout_touches_text(self->layout,
                                (PipBox){spot.x + 0.2 * em, spot.y + 0.2 * em, 0.1 * em, 0.1 * em}))
      return INFINITY;
    cost += CROSSING_COST * pip_obstacles_count(self->obstacles, spot, 1);
  }
  return cost;
}

static void consider(Search *self, Place place) {
  const PipLayout *layout = self->layout;
  PipBox area = pip_layout_get_text_area(layout, self->panel);
  PipBox panel = pip_layout_get_panel_box(layout, self->panel);
  /* A plate must hide neither the axis nor, where it can help it, the panel's top. */
  area.height -= 2 * layout->sheet.hairline;
  place.cost += place.plate.y < panel.y && !layout->sheet.plot->stacked ? 1.5 : 0;
  if (place.cost >= self->best.cost || !pip_box_holds(area, place.plate) ||
      pip_layout_touches_text(layout, place.plate))
    return;
  int covered = pip_obstacles_count(self->obstacles, place.plate, 20);
  place.covers =
      covered > 0 || (layout->sheet.plot->stacked && pip_box_overlaps(place.plate, panel));
  place.cost += place.covers ? COVERING_COST + covered : 0;
  if (place.cost < self->best.cost)
    place.cost += weigh_pointer(self, &place.pointer);
  if (place.cost < self->best.cost)
    self->best = place;
}

/* No shape where it would be cut short. */
static PipLabel measure(Search *self, const PipCaption *caption, double ems) {
  PipSheet *sheet = &self->layout->sheet;
  double room = pip_layout_get_panel_box(self->layout, self->panel).width - 0.5 * sheet->em;
  PipLabel label =
      pip_sheet_measure(sheet, PIP_TEXT_MARK, caption->words,
                        (PipLabelStyle){sheet->small, fmax(1, fmin(room, ems * sheet->small)), 6,
                                        PIP_LABEL_WHOLE_WORDS});
  return label.info.shortened ? (PipLabel){0} : label;
}

static void search_around(Search *self, PipLabel label, double x, double y, double clearance) {
  static const double reaches[] = {1.3, 1.9, 2.6, 3.5, 4.6, 6, 8, 11, 15};
  static const double slides[] = {0, -0.35, 0.35};
  const PipSheet *sheet = &self->layout->sheet;
  PipBox size = measure_plate(self->layout, &label);
  for (gsize i = 0; i < G_N_ELEMENTS(reaches) * N_DIRECTIONS * G_N_ELEMENTS(slides); i++) {
    double reach = reaches[i / (N_DIRECTIONS * G_N_ELEMENTS(slides))];
    double angle = 2 * G_PI * (double)(i % N_DIRECTIONS) / N_DIRECTIONS;
    double slide = slides[i / N_DIRECTIONS % G_N_ELEMENTS(slides)];
    double dx = sin(angle), dy = -cos(angle);
    gboolean steep = fabs(dy) > 0.6;
    PipLeader pointer = {x + dx * clearance, y + dy * clearance, x + dx * reach * sheet->em,
                         y + dy * reach * sheet->em, sheet->inks.ink};
    /* A steep pointer meets the top or the bottom of the text, and a flat one its side. */
    PipBox plate = {pointer.x2 - size.width * (steep ? 0.5 + slide : dx < 0),
                    pointer.y2 - size.height * (steep ? dy < 0 : 0.5), size.width, size.height};
    /* A level pointer could be taken for a gridline. */
    double cost = reach + LINE_COST * (label.n_lines - 1) + fabs(slide) + 0.2 * (dy + 1) +
                  (fabs(dy) < 0.1 ? 0.8 : 0) + (slide * dx > 0 ? 1 : 0);
    if (steep || slide == 0)
      consider(self, (Place){label, plate, pointer, .cost = cost});
  }
}

static void search_above(Search *self, PipLabel label, double x, double y) {
  const PipSheet *sheet = &self->layout->sheet;
  PipBox size = measure_plate(self->layout, &label);
  double top = pip_layout_get_panel_box(self->layout, self->panel).y - 0.4 * sheet->em;
  for (int tenths = 0; tenths <= 10; tenths++) {
    PipBox plate = {x - size.width * tenths / 10, top - size.height, size.width, size.height};
    consider(self,
             (Place){label, plate, {x, y, x, top, sheet->inks.ink}, .cost = 0.1 * ABS(tenths - 5)});
  }
}

static void search_in_band(Search *self, PipLabel label, const PipAnchor *at) {
  const PipLayout *layout = self->layout;
  PipBox band = pip_layout_get_bar(layout, self->panel, at->series, &at->point);
  /* Beside the values that stand in the middle of the bar. */
  gboolean aside = layout->labels_values && layout->form == PIP_PLOT_FORM_STACKED_BARS;
  double x = band.x + band.width * (aside ? 0.88 : 0.5);
  search_above(self, label, x, band.y + band.height / 2);
  search_around(self, label, x, band.y + band.height / 2, 0);
}

static void search_along(Search *self, PipLabel label, double y) {
  PipBox panel = pip_layout_get_panel_box(self->layout, self->panel);
  PipBox size = measure_plate(self->layout, &label);
  double gap = self->layout->line_width;
  for (int i = 0; i < 2 * (N_STOPS + 1); i++) {
    int stop = i / 2;
    PipBox plate = {panel.x + (panel.width - size.width) * (N_STOPS - stop) / N_STOPS,
                    i % 2 ? y + gap : y - gap - size.height, size.width, size.height};
    double cost =
        LINE_COST * 3 * (label.n_lines - 1) + 0.5 * (i % 2) + 0.1 * MIN(stop, N_STOPS - stop + 1);
    consider(self, (Place){label, plate, .cost = cost});
  }
}

static void search_for(Search *self, const PipCaption *caption) {
  static const double widths[] = {24, 15, 11, 8, 5.5};
  const PipLayout *layout = self->layout;
  const PipAnchor *at = &caption->anchor;
  const PipShape *tried = NULL;
  for (gsize i = 0; i < G_N_ELEMENTS(widths); i++) {
    PipLabel label = measure(self, caption, widths[i]);
    if (!label.shape || label.shape == tried)
      continue;
    tried = label.shape;
    if (at->series < 0)
      search_along(self, label, pip_layout_map_y(layout, self->panel, at->point.value));
    else if (layout->sheet.plot->stacked)
      search_in_band(self, label, at);
    else
      search_around(self, label, pip_layout_map_lane(layout, self->panel, at->series, at->point.x),
                    pip_layout_map_point(layout, self->panel, at->series, &at->point),
                    layout->form == PIP_PLOT_FORM_LINES ? 0.36 * layout->sheet.em : 0);
  }
}

static void settle(Search *self, const PipCaption *caption) {
  PipLayout *layout = self->layout;
  PipSheet *sheet = &layout->sheet;
  Place *place = &self->best;
  PipBox text = place->label.info.box;
  /* Here wrapping is by design, and worth no warning. */
  place->label.n_lines = 1;
  pip_sheet_add(sheet, place->label, place->plate.x + (place->plate.width - text.width) / 2,
                place->plate.y + (place->plate.height - text.height) / 2);
  PipCaptionTarget target = {caption, place->plate, place->covers || !sheet->look->transparent,
                             place->covers};
  g_array_append_val(layout->targets, target);
  g_array_append_val(self->obstacles, place->plate);
  if (caption->anchor.series < 0)
    return;
  const PipLeader *pointer = &place->pointer;
  g_array_append_val(layout->strokes, *pointer);
  pip_obstacles_add_line(self->obstacles, layout, pointer->x1, pointer->y1, pointer->x2,
                         pointer->y2);
}

static void place_kind(PipLayout *layout, PipAnnotationKind kind, gboolean may_cover) {
  for (guint panel = 0; panel < layout->sheet.plot->panels->len; panel++) {
    g_autoptr(GArray) obstacles = NULL;
    for (guint i = 0; i < layout->captions->len; i++) {
      PipCaption *caption = &g_array_index(layout->captions, PipCaption, i);
      if (!pip_caption_is_in(caption, kind, panel) || caption->labelled ||
          (kind == PIP_ANNOTATION_VALUE && !caption->anchor.has_x))
        continue;
      if (!obstacles)
        obstacles = pip_obstacles_new(layout, panel);
      Search search = {layout, panel, obstacles, {.cost = INFINITY}};
      search_for(&search, caption);
      caption->labelled = search.best.label.shape && (may_cover || !search.best.covers);
      if (caption->labelled)
        settle(&search, caption);
    }
  }
}

void pip_layout_place_callouts(PipLayout *self) {
  /* A chosen value that had no room beside its point is pointed to like a callout. */
  place_kind(self, PIP_ANNOTATION_VALUE, TRUE);
  place_kind(self, PIP_ANNOTATION_CALLOUT, TRUE);
  /* A line across all panels is labelled once, if possible where it covers nothing. */
  place_kind(self, PIP_ANNOTATION_ACROSS, FALSE);
  place_kind(self, PIP_ANNOTATION_ACROSS, TRUE);
  for (guint i = 0; i < self->captions->len; i++) {
    PipCaption *caption = &g_array_index(self->captions, PipCaption, i);
    gboolean is_whole_series = caption->anchor.series >= 0 && !caption->anchor.has_x;
    if (caption->fate == PIP_FATE_DRAWN && !caption->labelled && !is_whole_series &&
        caption->source->kind != PIP_ANNOTATION_DOWN)
      caption->fate = PIP_FATE_NO_ROOM;
  }
}
