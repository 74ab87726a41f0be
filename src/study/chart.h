#pragma once

#include "chart/data/folio.h"
#include "chart/data/look.h"
#include "chart/data/page.h"
#include "engine/bindings.h"
#include "study/knob.h"
#include "study/measure.h"
#include "study/roll.h"

/* One measure of some of the rolls. It holds choices only; results/ turns them into numbers. */
#define PIP_TYPE_CHART (pip_chart_get_type())
G_DECLARE_FINAL_TYPE(PipChart, pip_chart, PIP, CHART, PipPart)

/* Bands are stacked areas or stacked bars. */
typedef enum {
  PIP_CHART_LINES,
  PIP_CHART_BARS,
  PIP_CHART_GRID, /* the series down, X across, and the value in each cell */
} PipChartStyle;

/* File keys and untranslated labels, in the order of the enums. */
extern const PipChoice pip_chart_style_choices[];
extern const PipChoice pip_compare_choices[];

/* Each member is a property of the same name, with "-" for "_". A choice that the measure has no
 * use for is kept, and has no effect. There is also the read-only "display-name". */
typedef struct {
  char *name; /* on its tab; empty for an automatic one */
  PipMeasure measure;
  PipChartStyle style;
  /* Names of knobs, all different, or empty. Set them with pip_chart_set_spread(). Without an X
   * knob, X is the rolls; a distribution always has the result there. */
  char *x_knob;
  char *series_knob;
  char *panel_knob;
  /* What is asked about the rolls, as in a PipResultQuery. */
  GStrv results;
  char *against;
  char *given;
  char *success;   /* where it is empty, the threshold says what a success is */
  char *threshold; /* the N of "chance of at least N": the text of a PipNumber, without dice */
  PipCompare compare;
  guint baseline; /* a roll's id, or 0 for the chart's first roll */
  gboolean design_range;
  double design_low; /* from 0 to 1, like the other shares */
  double design_high;
  double interval; /* the width of the average's central interval; 0 for none */
  gboolean crossovers;
  guint playtest_rolls; /* 0 for no playtest */
  guint playtest_seed;
  gboolean as_table; /* it is exported as a table of its numbers */
  gboolean on_sheet;
  guint sheet_span; /* how many of the sheet's columns it takes */
  /* For the statistics. */
  double mean_order;
  double trim_share;
  guint game_rolls;
  /* Reach these through the functions below; they are here for their notifications. */
  GStrv omitted_rolls;
  GStrv pins;
  GStrv band_starts;
  GStrv band_names;
  GStrv own_keys; /* see house-style.h */
  PipLook *look;
  PipPage *page;
} PipChartSpec;

PipChart *pip_chart_new(void);

/* Valid as long as the chart, and always current. */
const PipChartSpec *pip_chart_get_spec(PipChart *self);
/* The name, or one made from the measure. */
const char *pip_chart_get_display_name(PipChart *self);

const PipMeasureInfo *pip_chart_get_measure(PipChart *self);

typedef enum {
  PIP_SPREAD_X,
  PIP_SPREAD_SERIES,
  PIP_SPREAD_PANELS,
  PIP_SPREAD_NONE, /* only a slider */
} PipSpread;

/* The knob that is really spread that way: NULL where there is none, and for X in a distribution
 * chart. */
PipKnob *pip_chart_get_spread(PipChart *self, PipSpread spread);
/* The knob may be NULL. It leaves any other place that it had in this chart, a pin included. A knob
 * along X turns a distribution chart into lines of the chance or the average. */
void pip_chart_set_spread(PipChart *self, PipSpread spread, PipKnob *knob);
/* Exchanges the knob along X with that of the series: in a grid, the columns with the rows. */
void pip_chart_swap_spreads(PipChart *self);
/* TRUE where the slider has no effect here, because the chart sweeps or pins the knob. */
gboolean pip_chart_overrides_knob(PipChart *self, PipKnob *knob);

/* The value may be NULL. */
gboolean pip_chart_get_pin(PipChart *self, const char *knob_name, gint64 *value);
void pip_chart_pin(PipChart *self, const char *knob_name, gint64 value);
void pip_chart_unpin(PipChart *self, const char *knob_name);
/* Every knob of the study at its slider's position or its pin. */
PipBindings *pip_chart_make_bindings(PipChart *self);

/* A chart includes every roll that is not taken out. See also pip_study_add_roll_to(). */
gboolean pip_chart_includes_roll(PipChart *self, PipRoll *roll);
void pip_chart_set_includes_roll(PipChart *self, PipRoll *roll, gboolean included);
/* The rolls that are included and not hidden, in the study's order. The array holds no references.
 */
GPtrArray *pip_chart_list_rolls(PipChart *self);
/* NULL where nothing is compared or no roll is drawn. It may be a roll that is not drawn. */
PipRoll *pip_chart_get_baseline(PipChart *self);
/* The rolls that it shows, and a baseline that is not among them. */
GPtrArray *pip_chart_list_measured_rolls(PipChart *self);
/* What the drawn rolls' results are, or PIP_RESULT_NUMBER where they disagree. */
PipResultKind pip_chart_get_result_kind(PipChart *self);

/* The look in effect, house style included. It also holds the zoom and the hidden series. It is
 * never NULL, and valid until the chart changes. To change it, set a changed copy. Quick changes of
 * one of its fields are one undo step.
 */
const PipLook *pip_chart_get_look(PipChart *self);
void pip_chart_set_look(PipChart *self, const PipLook *look);
PipPage pip_chart_get_page(PipChart *self);
void pip_chart_set_page(PipChart *self, const PipPage *page);
