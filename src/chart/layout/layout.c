#include <glib/gi18n.h>
#include <math.h>

#include "chart/layout/layout-private.h"
#include "chart/text/format.h"

#define THINNEST_DATA_LINE 0.75

static void assign_pens_and_lanes(PipLayout *self) {
  const PipSheet *sheet = &self->sheet;
  const PipPlot *plot = sheet->plot;
  gboolean grouped = self->x_axis.shared && !plot->stacked;
  self->pens = g_new0(PipPen, plot->series->len + 1);
  self->lanes = g_new0(int, plot->series->len + 1);
  for (guint i = 0; i < plot->series->len; i++) {
    int sample_of = pip_plot_get_series(plot, i)->sample_of;
    self->pens[i] =
        pip_theme_get_pen(sheet->theme, sheet->look, plot, i, sheet->canvas.high_contrast);
    if (sample_of >= 0)
      self->lanes[i] = self->lanes[sample_of];
    else if (self->view.shown[i] && grouped)
      self->lanes[i] = self->n_lanes++;
  }
  self->n_lanes = MAX(self->n_lanes, 1);
}

static PipPlotForm get_asked_form(const PipLayout *self) {
  const PipPlot *plot = self->sheet.plot;
  if (!plot->stacked)
    return plot->style == PIP_PLOT_BARS ? PIP_PLOT_FORM_BARS : PIP_PLOT_FORM_LINES;
  gboolean has_width = self->view.first != self->view.last;
  return plot->style == PIP_PLOT_LINES && has_width ? PIP_PLOT_FORM_AREAS
                                                    : PIP_PLOT_FORM_STACKED_BARS;
}

static gboolean bars_are_too_thin(const PipLayout *self) {
  /* An outline suggests that X runs on, which names do not. */
  double ems = self->sheet.plot->categories->len ? 0.07 : 0.15;
  double least = self->sheet.fit == PIP_FIT_BARE ? 1 : ems * self->sheet.em;
  return (self->form == PIP_PLOT_FORM_BARS || self->form == PIP_PLOT_FORM_STACKED_BARS) &&
         pip_layout_get_bar_width(self) < least;
}

static void add_notes(PipLayout *self) {
  const PipPlot *plot = self->sheet.plot;
  g_autoptr(GPtrArray) notes = g_ptr_array_new_null_terminated(2, g_free, TRUE);
  char *trimming = pip_view_describe_trimming(&self->view);
  if (trimming)
    g_ptr_array_add(notes, trimming);
  if (plot->has_design_range) {
    g_autofree char *low = pip_format_tick(plot->y_kind, plot->design_low);
    g_autofree char *high = pip_format_tick(plot->y_kind, plot->design_high);
    g_ptr_array_add(notes,
                    g_strdup_printf(_("Shaded: outside the design range, %s to %s."), low, high));
  }
  pip_sheet_add_notes(&self->sheet, (const char *const *)notes->pdata);
}

typedef struct {
  double height;
  double text_size;
  PipFit fit;
  PipPlotForm form;
  PipLegendPlace legend;
  int columns; /* 0 to choose */
} Attempt;

static gboolean arrange(PipLayout *self, Attempt attempt) {
  PipSheet *sheet = &self->sheet;
  pip_sheet_begin(sheet, attempt.height, attempt.text_size, attempt.fit);
  self->form = attempt.form;
  self->columns = attempt.columns;
  self->line_width = attempt.fit == PIP_FIT_BARE ? 1.5 : fmax(THINNEST_DATA_LINE, 0.15 * sheet->em);
  self->least_body_height = 0;
  g_array_set_size(self->panels, 0);
  g_array_set_size(self->keys, 0);
  g_array_set_size(self->leaders, 0);
  g_array_set_size(self->strokes, 0);
  g_array_set_size(self->targets, 0);

  pip_sheet_add_headings(sheet, PIP_SHEET_TEXT(sheet, subtitle));
  add_notes(self);
  pip_sheet_take_top(sheet, sheet->canvas.line_up.above);
  sheet->room.height -= sheet->canvas.line_up.below;
  pip_layout_place_legend(self, attempt.legend);
  return pip_layout_place_panels(self) && pip_sheet_holds_text(sheet);
}

/* Gives way on the legend's place and on the bars where it must, then settles a free height. */
static gboolean try_attempt(PipLayout *self, Attempt attempt) {
  gboolean fits = arrange(self, attempt);
  gboolean beside = self->legend == PIP_LEGEND_RIGHT || self->legend == PIP_LEGEND_LINE_ENDS;
  if (!fits && beside && (attempt.fit >= PIP_FIT_SNUG || attempt.legend == PIP_LEGEND_AUTO)) {
    attempt.legend = PIP_LEGEND_TOP;
    fits = arrange(self, attempt);
  }
  if (fits && bars_are_too_thin(self)) {
    attempt.form = self->form == PIP_PLOT_FORM_BARS ? PIP_PLOT_FORM_STEPS : PIP_PLOT_FORM_AREAS;
    fits = arrange(self, attempt);
  }
  if (fits && attempt.height == PIP_TALL) {
    attempt.height = pip_sheet_round_height(PIP_TALL - self->spare_height);
    attempt.columns = self->columns;
    attempt.legend = self->legend;
    fits = arrange(self, attempt);
  }
  return fits;
}

static gboolean find_arrangement(PipLayout *self) {
  const PipSheet *sheet = &self->sheet;
  PipMedium medium = sheet->canvas.medium;
  Attempt attempt = {
      .height =
          sheet->canvas.height > 0 || medium != PIP_MEDIUM_PRINT ? sheet->canvas.height : PIP_TALL,
      .form = get_asked_form(self),
      .legend = sheet->look->legend,
  };
  double first_size = pip_sheet_get_first_size(sheet);
  PipFit last_fit = medium == PIP_MEDIUM_PRINT ? PIP_FIT_TIGHT : PIP_FIT_BARE;
  for (attempt.fit = medium == PIP_MEDIUM_THUMBNAIL ? PIP_FIT_BARE : PIP_FIT_ROOMY;
       attempt.fit <= last_fit; attempt.fit++) {
    /* Smaller type comes before shorter text, but not before less air. */
    double least_size = attempt.fit == PIP_FIT_ROOMY ? 0.8 * first_size : 1e-3;
    attempt.text_size = first_size;
    while (attempt.text_size >= least_size) {
      if (try_attempt(self, attempt))
        return TRUE;
      attempt.text_size = pip_sheet_get_next_size(sheet, attempt.text_size);
    }
  }
  return medium != PIP_MEDIUM_PRINT;
}

static void note_compromises(PipLayout *self) {
  PipSheet *sheet = &self->sheet;
  PipLegendPlace asked = sheet->look->legend;
  if (self->form == PIP_PLOT_FORM_STEPS && self->n_lanes > 1)
    sheet->warnings |= PIP_WARN_STEPPED;
  if (asked != PIP_LEGEND_AUTO && asked != PIP_LEGEND_TOP && self->legend == PIP_LEGEND_TOP)
    sheet->warnings |= PIP_WARN_LEGEND_MOVED;
  if (self->x_axis.thinned)
    sheet->warnings |= PIP_WARN_THINNED;
  if (sheet->look->log_scale && !self->y_axis.logarithmic)
    sheet->warnings |= PIP_WARN_NO_LOG;
  if (self->y_axis.range_refused)
    sheet->warnings |= PIP_WARN_Y_RANGE;
  sheet->annotation_warnings = pip_layout_explain_annotations(self);
  self->warnings = pip_sheet_list_warnings(sheet);
}

PipLayout *pip_layout_new(const PipPlot *plot, const PipLook *look, const PipCanvas *canvas,
                          GError **error) {
  g_autoptr(PipLayout) self = g_new0(PipLayout, 1);
  pip_sheet_init(&self->sheet, plot, look, canvas);
  pip_view_init(&self->view, plot, self->sheet.look, TRUE);
  pip_x_axis_init(&self->x_axis, &self->view);
  pip_y_axis_init(&self->y_axis, &self->view, self->sheet.look);
  assign_pens_and_lanes(self);
  self->panels = g_array_new(FALSE, FALSE, sizeof(PipBox));
  self->keys = g_array_new(FALSE, FALSE, sizeof(PipKey));
  self->leaders = g_array_new(FALSE, FALSE, sizeof(PipLeader));
  self->strokes = g_array_new(FALSE, FALSE, sizeof(PipLeader));
  self->targets = g_array_new(FALSE, FALSE, sizeof(PipCaptionTarget));
  pip_layout_find_annotations(self);

  if (!find_arrangement(self)) {
    g_set_error_literal(error, PIP_CHART_ERROR, PIP_CHART_ERROR_TOO_SMALL,
                        _("This does not fit at that size."));
    return NULL;
  }
  if (self->sheet.fit != PIP_FIT_BARE)
    pip_layout_place_annotations(self);
  note_compromises(self);
  return g_steal_pointer(&self);
}

void pip_layout_free(PipLayout *self) {
  if (!self)
    return;
  g_array_unref(self->panels);
  g_array_unref(self->keys);
  g_array_unref(self->leaders);
  g_array_unref(self->strokes);
  g_array_unref(self->targets);
  g_array_unref(self->captions);
  g_array_unref(self->annotations);
  g_strfreev(self->warnings);
  g_free(self->pens);
  g_free(self->lanes);
  pip_x_axis_clear(&self->x_axis);
  pip_view_clear(&self->view);
  pip_sheet_clear(&self->sheet);
  g_free(self);
}

const PipPlot *pip_layout_get_plot(const PipLayout *self) {
  return self->sheet.plot;
}

PipBox pip_layout_get_bounds(const PipLayout *self) {
  return self->sheet.bounds;
}

const char *const *pip_layout_get_warnings(const PipLayout *self) {
  return (const char *const *)self->warnings;
}

int pip_layout_count_texts(const PipLayout *self) {
  return self->sheet.labels->len;
}

const PipTextBox *pip_layout_get_text(const PipLayout *self, int index) {
  return &g_array_index(self->sheet.labels, PipLabel, index).info;
}

gboolean pip_layout_shows_series(const PipLayout *self, int series) {
  return self->view.shown[series];
}
