/* How series are told apart. A colour stays with a series' slot from chart to chart; lines, markers
 * and fills go by its place in this chart, unless the look gives it one. */

#include "chart/layout/theme.h"

#include "chart/text/view.h"

#define N_AUTOMATIC 8
#define LONE_TINT 0.29
#define CROSSED (PIP_HATCH_RISING | PIP_HATCH_FALLING)

static const struct {
  double tint; /* of the ink or the colour */
  PipHatch hatch;
  PipHatch for_tint; /* stands in for it in pure black and white */
} fills[PIP_N_FILLS] = {
    [PIP_FILL_SOLID] = {1},
    [PIP_FILL_DARK] = {0.65, .for_tint = CROSSED},
    [PIP_FILL_MEDIUM] = {0.4, .for_tint = PIP_HATCH_RISING},
    [PIP_FILL_LIGHT] = {0.16, .for_tint = PIP_HATCH_DOTS},
    [PIP_FILL_HOLLOW] = {0},
    [PIP_FILL_RISING] = {0, PIP_HATCH_RISING},
    [PIP_FILL_FALLING] = {0.58, PIP_HATCH_FALLING},
    [PIP_FILL_LEVEL] = {0.15, PIP_HATCH_LEVEL},
    [PIP_FILL_UPRIGHT] = {0, PIP_HATCH_UPRIGHT},
    [PIP_FILL_DOTS] = {0, PIP_HATCH_DOTS},
    [PIP_FILL_CROSSED] = {0, CROSSED},
};

static const int in_order[N_AUTOMATIC] = {0, 1, 2, 3, 4, 5, 6, 7};
/* Every other one is hollow, which only the plain shapes bear at this size. */
static const int grey_markers[N_AUTOMATIC] = {
    PIP_MARKER_CIRCLE,   PIP_MARKER_OPEN(PIP_MARKER_SQUARE),
    PIP_MARKER_TRIANGLE, PIP_MARKER_OPEN(PIP_MARKER_DIAMOND),
    PIP_MARKER_CROSS,    PIP_MARKER_OPEN(PIP_MARKER_WEDGE),
    PIP_MARKER_STAR,     PIP_MARKER_OPEN(PIP_MARKER_CIRCLE)};
static const int grey_fills[N_AUTOMATIC] = {PIP_FILL_SOLID,  PIP_FILL_HOLLOW,  PIP_FILL_MEDIUM,
                                            PIP_FILL_RISING, PIP_FILL_FALLING, PIP_FILL_DOTS,
                                            PIP_FILL_LEVEL,  PIP_FILL_CROSSED};
static const int black_fills[N_AUTOMATIC] = {PIP_FILL_SOLID,   PIP_FILL_HOLLOW,  PIP_FILL_RISING,
                                             PIP_FILL_DOTS,    PIP_FILL_FALLING, PIP_FILL_LEVEL,
                                             PIP_FILL_CROSSED, PIP_FILL_UPRIGHT};
/* Bands in black and white, from light to dark, by their number less two. */
static const int black_bands[N_AUTOMATIC - 1][N_AUTOMATIC] = {
    {PIP_FILL_HOLLOW, PIP_FILL_SOLID},
    {PIP_FILL_HOLLOW, PIP_FILL_RISING, PIP_FILL_SOLID},
    {PIP_FILL_HOLLOW, PIP_FILL_DOTS, PIP_FILL_RISING, PIP_FILL_SOLID},
    {PIP_FILL_HOLLOW, PIP_FILL_DOTS, PIP_FILL_RISING, PIP_FILL_CROSSED, PIP_FILL_SOLID},
    {PIP_FILL_HOLLOW, PIP_FILL_DOTS, PIP_FILL_RISING, PIP_FILL_CROSSED, PIP_FILL_FALLING,
     PIP_FILL_SOLID},
    {PIP_FILL_HOLLOW, PIP_FILL_DOTS, PIP_FILL_UPRIGHT, PIP_FILL_RISING, PIP_FILL_CROSSED,
     PIP_FILL_FALLING, PIP_FILL_SOLID},
    {PIP_FILL_HOLLOW, PIP_FILL_DOTS, PIP_FILL_UPRIGHT, PIP_FILL_RISING, PIP_FILL_LEVEL,
     PIP_FILL_CROSSED, PIP_FILL_FALLING, PIP_FILL_SOLID},
};
static const PipHatch colour_hatches[] = {PIP_HATCH_NONE, PIP_HATCH_RISING, PIP_HATCH_DOTS,
                                          PIP_HATCH_FALLING, PIP_HATCH_LEVEL};

/* A series among the others of its chart. */
typedef struct {
  PipTheme theme;
  const PipLook *look;
  const PipPlot *plot;
  int series;
  int place;
  int n_shown;
  int n_alike;                 /* before it, of the same hue */
  int given[PIP_N_TRAITS];     /* or PIP_TRAIT_AUTO */
  guint32 taken[PIP_N_TRAITS]; /* a bit for each choice that another was given */
} Seat;

static int get_given(const Seat *self, PipTrait trait, int series, int place) {
  int own = pip_look_get_trait_of(self->look, trait, self->plot, series);
  return own != PIP_TRAIT_AUTO ? own : pip_look_get_trait_at(self->look, trait, place);
}

static void add_neighbour(Seat *self, int series, int place) {
  const PipPlot *plot = self->plot;
  if (series == self->series)
    self->place = place;
  else if (self->place < 0)
    self->n_alike += pip_plot_get_series(plot, series)->slot % PIP_N_HUES ==
                     pip_plot_get_series(plot, self->series)->slot % PIP_N_HUES;
  for (PipTrait trait = 0; trait < PIP_N_TRAITS; trait++) {
    char **entries = self->look ? self->look->traits[trait] : NULL;
    int given = entries && *entries ? get_given(self, trait, series, place) : PIP_TRAIT_AUTO;
    if (series == self->series)
      self->given[trait] = given;
    else if (given != PIP_TRAIT_AUTO)
      self->taken[trait] |= 1U << given;
  }
}

/* A hidden series is seated as if it alone were brought back. Bands never change places. */
static Seat find_seat(PipTheme theme, const PipLook *look, const PipPlot *plot, int series) {
  Seat self = {theme, look, plot, series, .place = -1};
  for (int i = 0; i < (int)plot->series->len; i++)
    if (pip_plot_get_series(plot, i)->sample_of < 0 &&
        (i == series || plot->stacked || !pip_look_hides_series(look, plot, i)))
      add_neighbour(&self, i, self.n_shown++);
  return self;
}

/* The automatic choice for a place. Where another series was given that one, it takes a spare one,
 * from beyond those that the chart's places use. */
static int choose(const Seat *self, PipTrait trait, const int *order, int index) {
  if (self->given[trait] != PIP_TRAIT_AUTO)
    return self->given[trait];
  index %= N_AUTOMATIC;
  if (!(self->taken[trait] & 1U << order[index]))
    return order[index];
  int n_displaced = 0;
  for (int i = 0; i < index; i++)
    n_displaced += (self->taken[trait] & 1U << order[i]) != 0;
  for (int i = self->n_shown; i < N_AUTOMATIC; i++)
    if (!(self->taken[trait] & 1U << order[i]) && n_displaced-- == 0)
      return order[i];
  return order[index];
}

static void set_line_and_marker(PipPen *pen, const Seat *seat, gboolean patterned) {
  gboolean grey = pip_theme_is_grey(seat->theme);
  int round = seat->place / N_AUTOMATIC;
  int given = seat->given[PIP_TRAIT_LINE];
  pen->dashes = grey || patterned ? choose(seat, PIP_TRAIT_LINE, in_order, seat->place + round)
                : given != PIP_TRAIT_AUTO ? given
                                          : seat->n_alike % PIP_N_DASHES;
  pen->keeps_dashes = given != PIP_TRAIT_AUTO;

  int marker = choose(seat, PIP_TRAIT_MARKER, grey ? grey_markers : in_order,
                      seat->place + (grey ? 2 : 3) * round);
  pen->unmarked = marker == PIP_MARKER_NONE;
  pen->keeps_marker = seat->given[PIP_TRAIT_MARKER] != PIP_TRAIT_AUTO;
  pen->marker = pen->unmarked ? PIP_MARKER_CIRCLE : marker % PIP_N_MARKERS;
  pen->open = (marker >= PIP_N_MARKERS && !pen->unmarked) != (round % 2 && !pen->keeps_marker);
}

static void set_grey_fill(PipPen *pen, PipTheme theme, PipFill fill) {
  PipInks inks = pip_theme_get_inks(theme, FALSE);
  gboolean tinted = pip_theme_has_tints(theme);
  gboolean stands_in = !tinted && fills[fill].for_tint;
  double tint = tinted ? fills[fill].tint : !stands_in && fills[fill].tint > 0.5;
  pen->fill = pip_colour_mix(inks.paper, inks.ink, tint);
  pen->hatch = stands_in ? fills[fill].for_tint : fills[fill].hatch;
}

/* Neighbours on a long ramp are too alike, so every other one is hatched. */
static PipHatch hatch_band(const Seat *seat, int most_plain) {
  return seat->n_shown > most_plain && seat->place % 2 ? colour_hatches[1 + seat->place / 2 % 4]
                                                       : PIP_HATCH_NONE;
}

static void fill_in_grey(PipPen *pen, const Seat *seat) {
  PipTheme theme = seat->theme;
  gboolean tinted = pip_theme_has_tints(theme);
  int round = seat->place / N_AUTOMATIC;
  if (seat->given[PIP_TRAIT_FILL] != PIP_TRAIT_AUTO) {
    set_grey_fill(pen, theme, seat->given[PIP_TRAIT_FILL]);
  } else if (seat->n_shown == 1 && tinted) {
    pen->fill = pip_colour_mix(pip_theme_get_inks(theme, FALSE).paper, pen->line, LONE_TINT);
  } else if (seat->plot->stacked && tinted) {
    pen->hatch = hatch_band(seat, 4);
  } else if (seat->plot->stacked && seat->n_shown > 1) {
    const int *order = black_bands[MIN(seat->n_shown, N_AUTOMATIC) - 2];
    set_grey_fill(pen, theme, order[seat->place % N_AUTOMATIC]);
  } else {
    const int *order = tinted ? grey_fills : black_fills;
    set_grey_fill(pen, theme, choose(seat, PIP_TRAIT_FILL, order, seat->place));
    if (round > 0)
      pen->hatch = 1 + (seat->place + 3 * round) % 7;
  }
  pen->hatching = pip_colour_get_contrast(pen->fill);
}

static void fill_in_colour(PipPen *pen, const Seat *seat, gboolean patterned) {
  int given = seat->given[PIP_TRAIT_FILL];
  pen->hatching = pip_theme_get_inks(seat->theme, FALSE).paper;
  if (given == PIP_TRAIT_AUTO) {
    int index = seat->n_alike + (patterned ? seat->place : 0);
    pen->hatch = seat->plot->stacked ? hatch_band(seat, 6)
                                     : colour_hatches[index % G_N_ELEMENTS(colour_hatches)];
  } else if (fills[given].hatch) {
    pen->hatch = fills[given].hatch;
  } else if (given != PIP_FILL_SOLID) {
    pen->edge = pen->fill;
    pen->fill = pip_colour_mix(pen->hatching, pen->fill, fills[given].tint);
  }
}

PipPen pip_theme_get_pen(PipTheme theme, const PipLook *look, const PipPlot *plot, int series,
                         gboolean patterned) {
  int sample_of = pip_plot_get_series(plot, series)->sample_of;
  Seat seat = find_seat(theme, look, plot, sample_of >= 0 ? sample_of : series);
  gboolean grey = pip_theme_is_grey(theme);
  PipColour colour = pip_look_get_series_colour(look, theme, plot, series);
  PipColour ink = pip_theme_get_inks(theme, FALSE).ink;
  PipPen pen = {.line = grey || plot->stacked ? ink : colour, .fill = colour, .outlined = grey};

  set_line_and_marker(&pen, &seat, patterned);
  pen.open |= sample_of >= 0;
  if (grey) {
    pen.edge = ink;
    fill_in_grey(&pen, &seat);
  } else {
    fill_in_colour(&pen, &seat, patterned);
  }
  return pen;
}
