#pragma once

#include <glib.h>

/* What a chart shows, as plain data. Build it on any thread; once it is shared, leave it alone.
 * All text is plain UTF-8, never markup. The plot owns its strings, any of which may be NULL. */

#define PIP_MAX_SERIES 30
#define PIP_MAX_GRID_ROWS 200
/* A fraction with a longer denominator is of no use in print. */
#define PIP_MAX_OUT_OF 9999999

typedef enum {
  PIP_Y_NUMBER,
  PIP_Y_CHANCE,            /* 0 to 1, shown in percent */
  PIP_Y_CHANCE_DIFFERENCE, /* -1 to 1, shown in percentage points, as a Y title must say */
  PIP_Y_DIFFERENCE,        /* a signed number */
  PIP_Y_RATIO,             /* shown as 1.5×, around a line at 1 */
} PipYKind;

static inline gboolean pip_y_kind_is_percent(PipYKind kind) {
  return kind == PIP_Y_CHANCE || kind == PIP_Y_CHANCE_DIFFERENCE;
}

typedef enum {
  PIP_PLOT_LINES, /* areas where stacked */
  PIP_PLOT_BARS,
  PIP_PLOT_GRID, /* a row for each series, named by the legend's title, and a column for each X */
} PipPlotStyle;

/* A chance strictly between 0 and 1 never reads as 0% or 100%. These flags extend that to values
 * that a double has rounded to 0 or 1. */
typedef enum {
  PIP_POINT_POSSIBLE = 1 << 0,
  PIP_POINT_UNCERTAIN = 1 << 1,
} PipPointFlags;

typedef struct {
  gint64 x;     /* the index of the category, where the plot has categories */
  double value; /* NAN where undefined, which breaks a line */
  double low;   /* low and high are read only where has_interval is set */
  double high;
  gboolean has_interval;
  PipPointFlags flags;
  guint32 out_of; /* a chance is exactly a whole number out of this; 0 where that is not known */
} PipPoint;

/* The points of one series in one panel, by strictly rising X. A line joins neighbouring points.
 * Traces need not share their X values; a table shows a dash where one has no point. */
typedef struct {
  gsize length;
  gsize capacity;
  gint64 *x;
  double *value;
  double *low; /* NULL without intervals; NAN for a point without one */
  double *high;
  guint8 *flags;
  guint32 *out_of;
} PipTrace;

typedef struct {
  char *name;
  int slot;      /* picks colour, dashes, marker and hatching; 0 or more */
  int sample_of; /* the series of which this is a playtest sample, or -1 */
  char *key;     /* what settings know it by: unlike the name, it outlasts edits and languages */
  /* A grid heads the rows of a group with its name, and names each by what sets it apart there. */
  char *group;
  char *member;
  char *csv_name; /* private */
} PipSeries;

/* A labelled upright line, such as where the best series changes. */
typedef struct {
  gint64 x;   /* the first X at which the new state holds */
  int series; /* the mark is hidden with this series; or -1 */
  char *label;
} PipMark;

typedef struct {
  char *title;
  char *key;         /* as of a series */
  char *csv_title;   /* what CSV has in its place; or NULL */
  GPtrArray *traces; /* private: use pip_plot_get_trace() */
  GArray *marks;     /* of PipMark */
} PipPanel;

typedef struct {
  char *title;
  char *subtitle;
  char *caption;
  char *x_title;
  char *y_title;
  char *legend_title;
  GPtrArray *notes;         /* of sentences, printed under the chart */
  GPtrArray *categories;    /* of names; empty where X is whole numbers */
  GPtrArray *category_keys; /* as of a series, one for each category */
  char *x_key;              /* what X is: the name of a knob, "result" or "roll" */
  gboolean x_signed;        /* those read "+1" */
  GHashTable *csv_names;    /* private */
  GHashTable *key_aliases;  /* private */

  PipYKind y_kind;
  PipPlotStyle style;
  gboolean stacked;    /* the series are bands that add up to 100%, the first at the bottom */
  gboolean trim_tails; /* leave long flat ends out of view, and say so */
  gboolean has_totals; /* a grid of two results, whose last row and column are the sums */
  gboolean listed;     /* too many categories for an axis: a table, with a bar beside each chance */
  gboolean has_design_range;
  double design_low; /* values outside design_low…design_high are shaded */
  double design_high;

  GArray *series;    /* of PipSeries: PIP_MAX_SERIES at most, but for samples and in a grid */
  GPtrArray *panels; /* of PipPanel, all on a common scale */
  gatomicrefcount references;
} PipPlot;

/* Starts without series or panels. */
PipPlot *pip_plot_new(PipYKind y_kind, PipPlotStyle style);
PipPlot *pip_plot_ref(const PipPlot *self);
void pip_plot_unref(PipPlot *self);

/* Each returns the new index. They can be called in any order. */
int pip_plot_add_series(PipPlot *self, const char *name, int slot);
/* Drawn as open markers over the series that it samples. */
int pip_plot_add_sample(PipPlot *self, const char *name, int sample_of);
int pip_plot_add_panel(PipPlot *self, const char *title);
int pip_plot_add_category(PipPlot *self, const char *name);

/* A series starts with its name as its key. Set it before adding a sample, whose key follows. */
void pip_plot_set_series_key(PipPlot *self, int series, const char *key);
/* Lets another text stand for the stem of keys, which is what precedes any "@" or ",". The first
 * stem that an alias is given counts. */
void pip_plot_add_key_alias(PipPlot *self, const char *alias, const char *stem);
/* The same key, with an alias replaced by its stem. */
char *pip_plot_resolve_key(const PipPlot *self, const char *key);
/* TRUE for the key of a series and, unless that is another's key, for its name here or in CSV. */
gboolean pip_plot_series_is_called(const PipPlot *self, int series, const char *text);
/* The first series that is called so, or -1. */
int pip_plot_find_series(const PipPlot *self, const char *text);

/* These too start as the name, or a panel's title. */
void pip_plot_set_category_key(PipPlot *self, int category, const char *key);
void pip_plot_set_panel_key(PipPlot *self, int panel, const char *key);

void pip_plot_group_series(PipPlot *self, int series, const char *group, const char *member);

/* What CSV has in place of the name of a series or category, such as "6" for "d6". */
void pip_plot_set_csv_name(PipPlot *self, const char *name, const char *csv_name);
const char *pip_plot_get_csv_name(const PipPlot *self, const char *name);

/* The same for one series or panel, whose name a category may share. */
void pip_plot_set_series_csv_name(PipPlot *self, int series, const char *csv_name);
const char *pip_plot_get_series_csv_name(const PipPlot *self, int series);
void pip_plot_set_panel_csv_title(PipPlot *self, int panel, const char *csv_title);

void pip_plot_add_note(PipPlot *self, const char *note);
void pip_plot_add_mark(PipPlot *self, int panel, gint64 x, int series, const char *label);

static inline const PipSeries *pip_plot_get_series(const PipPlot *self, int series) {
  return &g_array_index(self->series, PipSeries, series);
}

static inline const PipPanel *pip_plot_get_panel(const PipPlot *self, int panel) {
  return g_ptr_array_index(self->panels, panel);
}

static inline gboolean pip_plot_is_table(const PipPlot *self) {
  return self->style == PIP_PLOT_GRID || self->listed;
}

/* Never NULL: a trace starts empty. */
PipTrace *pip_plot_get_trace(const PipPlot *self, int panel, int series);

/* Makes room for so many points in all. Optional. */
void pip_trace_reserve(PipTrace *self, gsize length);
void pip_trace_add(PipTrace *self, PipPoint point);
PipPoint pip_trace_get(const PipTrace *self, gsize index);
/* The index of the first point at or after X, or the length. */
gsize pip_trace_search(const PipTrace *self, gint64 x);
/* FALSE where there is no point at X, or its value is undefined. */
gboolean pip_trace_find(const PipTrace *self, gint64 x, PipPoint *point);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PipPlot, pip_plot_unref)
