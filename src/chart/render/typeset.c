/* Finds the type size and spacing at which a table fits. It is split only as the last resort. */

#include <glib/gi18n.h>
#include <math.h>

#include "base/letters.h"
#include "chart/render/typeset-private.h"

/* In ems. */
#define GUTTER 1.4

/* The ways to save width, each with those before it. */
typedef enum {
  SQUEEZE_NONE,
  SQUEEZE_PADDING,
  SQUEEZE_TURN,   /* the heading of a grid's rows stands beside them */
  SQUEEZE_UNEVEN, /* and each of its columns is only as wide as it must be */
} Squeeze;

typedef struct {
  double height;
  double text_size;
  PipFit fit;
  Squeeze squeeze;
  gboolean continued;
} Attempt;

typedef enum {
  FITS,
  TOO_WIDE,
  TOO_TALL,
} Verdict;

static gboolean has_figures_for_stub(const PipSetter *self) {
  if (!self->is_grid)
    return !pip_table_holds_names(self->table, self->stub);
  for (gsize row = 0; row < self->n_rows; row++) {
    g_autofree char *name = pip_table_get_cell(self->table, row, self->stub);
    if (!pip_table_is_total_row(self->table, row) &&
        (pip_text_has_letter(name) || g_utf8_strlen(name, -1) > 8))
      return FALSE;
  }
  return TRUE;
}

static void setter_init(PipSetter *self, PipTypeset *typeset, gboolean unit_moved) {
  const PipPlot *plot = typeset->sheet.plot;
  g_autoptr(PipLook) look = pip_look_copy(typeset->sheet.look);
  look->no_percent_sign |= unit_moved;
  PipTable *table =
      pip_table_new(plot, look, PIP_TABLE_TRIMMED | PIP_TABLE_SPANNED | PIP_TABLE_SUBTITLED);
  int n_columns = pip_table_count_columns(table);
  *self = (PipSetter){typeset,
                      &typeset->sheet,
                      table,
                      plot->style == PIP_PLOT_GRID,
                      unit_moved,
                      pip_table_count_rows(table),
                      pip_table_count_label_columns(table) - 1,
                      n_columns,
                      .figure_widths = g_new0(double, n_columns),
                      .widths = g_new0(double, n_columns),
                      .places = g_new0(PipBox, n_columns)};
  self->stub_is_figures = has_figures_for_stub(self);
}

static void setter_clear(PipSetter *self) {
  pip_table_free(self->table);
  g_free(self->figure_widths);
  g_free(self->widths);
  g_free(self->places);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PipSetter, setter_clear)

gboolean pip_setter_outlines(const PipSetter *self) {
  return pip_table_get_shading(self->table) && !pip_theme_has_tints(self->sheet->theme);
}

/* It must fit beside the rows, and be wider than their labels for that to help. */
static gboolean can_turn(const PipSetter *self, const Attempt *attempt) {
  const char *heading = pip_table_get_heading(self->table, self->stub);
  double length =
      pip_label_measure(self->sheet->font, heading, (PipLabelStyle){1, .flags = PIP_LABEL_BOLD})
          .info.box.width;
  return self->stub_is_figures && length > self->figure_widths[self->stub] + GUTTER &&
         length * attempt->text_size <= (double)self->n_rows * pip_setter_get_row_height(self);
}

static void begin(PipSetter *self, const Attempt *attempt) {
  PipSheet *sheet = self->sheet;
  PipTypeset *typeset = self->typeset;
  gboolean roomy = attempt->fit == PIP_FIT_ROOMY;
  pip_sheet_begin(sheet, attempt->height, attempt->text_size, attempt->fit);
  sheet->warnings |= self->unit_moved ? PIP_WARN_UNIT_MOVED : 0;
  self->padding = sheet->em * (roomy && attempt->squeeze == SQUEEZE_NONE ? 0.5 : 0.28);
  self->row_padding = sheet->em * (!roomy ? 0.06 : self->is_grid ? 0.09 : 0.2);
  self->even = self->is_grid && !attempt->continued && attempt->squeeze < SQUEEZE_UNEVEN;
  self->gutter =
      attempt->squeeze >= SQUEEZE_TURN && can_turn(self, attempt) ? GUTTER * sheet->em : 0;
  GArray *marks[] = {typeset->rules, typeset->stripes, typeset->bars, typeset->shades,
                     typeset->edges};
  for (gsize i = 0; i < G_N_ELEMENTS(marks); i++)
    g_array_set_size(marks[i], 0);

  g_autofree char *subtitle = pip_table_compose_subtitle(self->table);
  pip_sheet_add_headings(sheet, subtitle);
  g_autoptr(GPtrArray) notes = pip_table_list_notes(self->table);
  if (pip_setter_outlines(self))
    g_ptr_array_add(notes, pip_shading_describe_outline(pip_table_get_shading(self->table)));
  pip_sheet_add_notes(sheet, (const char *const *)notes->pdata);
}

/* Setting the cells is the slow part, so hopeless attempts end here. */
static Verdict foresee(const PipSetter *self, gboolean continued) {
  const PipBox *room = &self->sheet->room;
  double width = pip_setter_get_least_width(self, self->stub + 1, self->n_columns);
  double gap = PIP_BLOCK_GAP * self->sheet->em;
  if (width > room->width && !continued)
    return TOO_WIDE;
  double folds = continued ? room->width / width : floor((room->width + gap) / (width + gap));
  return (double)self->n_rows * pip_setter_get_row_height(self) <= folds * room->height ? FITS
                                                                                        : TOO_TALL;
}

/* Sets the height that is left over. */
static Verdict arrange(PipSetter *self, const Attempt *attempt, double *spare) {
  const PipSheet *sheet = self->sheet;
  begin(self, attempt);
  pip_setter_measure_columns(self);
  Verdict verdict = foresee(self, attempt->continued);
  if (verdict != FITS)
    return verdict;
  double top = sheet->room.y + sheet->hairline;
  double bottom = (attempt->continued ? pip_setter_add_continued : pip_setter_add_whole)(self, top);
  *spare = sheet->room.y + sheet->room.height - bottom - sheet->hairline;
  return sheet->overflows ? TOO_WIDE : *spare >= 0 && pip_sheet_holds_text(sheet) ? FITS : TOO_TALL;
}

static Verdict try_attempt(PipSetter *self, Attempt attempt) {
  double spare = 0;
  Verdict verdict = arrange(self, &attempt, &spare);
  if (verdict != FITS || attempt.height != PIP_TALL)
    return verdict;
  attempt.height = pip_sheet_round_height(attempt.height - spare);
  return arrange(self, &attempt, &spare);
}

/* From the largest type down. Returns the verdict on the smallest. */
static Verdict try_sizes(PipSetter *self, PipFit fit, gboolean continued) {
  const PipSheet *sheet = self->sheet;
  Attempt attempt = {sheet->canvas.height > 0 ? sheet->canvas.height : PIP_TALL,
                     pip_sheet_get_first_size(sheet), fit, .continued = continued};
  Verdict verdict = TOO_WIDE;
  while (attempt.text_size > 0) {
    double smaller = pip_sheet_get_next_size(sheet, attempt.text_size);
    Squeeze hardest = !self->is_grid || continued ? SQUEEZE_PADDING
                      : smaller > 0               ? SQUEEZE_TURN
                                                  : SQUEEZE_UNEVEN;
    /* What is split has as few blocks as it can, and their spare width is shared out anyway. */
    attempt.squeeze = continued ? SQUEEZE_PADDING : SQUEEZE_NONE;
    do
      verdict = try_attempt(self, attempt);
    while (verdict == TOO_WIDE && attempt.squeeze++ < hardest);
    if (verdict == FITS)
      break;
    attempt.text_size = smaller;
  }
  return verdict;
}

static gboolean can_move_unit(const PipSetter *self) {
  const PipSheet *sheet = self->sheet;
  return self->is_grid && !sheet->look->no_percent_sign &&
         pip_numerals_have_percent(sheet->plot, sheet->look);
}

static gboolean find_arrangement(PipSetter *self) {
  g_auto(PipSetter) bare = {0};
  if (can_move_unit(self))
    setter_init(&bare, self->typeset, TRUE);
  for (PipFit fit = PIP_FIT_ROOMY; fit <= PIP_FIT_TIGHT; fit++) {
    Verdict verdict = try_sizes(self, fit, FALSE);
    if (verdict == TOO_WIDE && bare.table)
      verdict = try_sizes(&bare, fit, FALSE);
    if (verdict == TOO_WIDE)
      verdict = try_sizes(self, fit, TRUE);
    if (verdict == FITS)
      return TRUE;
  }
  return FALSE;
}

PipTypeset *pip_typeset_new(const PipPlot *plot, const PipLook *look, const PipCanvas *canvas,
                            GError **error) {
  g_autoptr(PipTypeset) self = g_new0(PipTypeset, 1);
  pip_sheet_init(&self->sheet, plot, look, canvas);
  self->rules = g_array_new(FALSE, FALSE, sizeof(PipBox));
  self->stripes = g_array_new(FALSE, FALSE, sizeof(PipBox));
  self->bars = g_array_new(FALSE, FALSE, sizeof(PipTypesetBar));
  self->shades = g_array_new(FALSE, FALSE, sizeof(PipTypesetShade));
  self->edges = g_array_new(FALSE, FALSE, sizeof(PipBox));

  g_auto(PipSetter) setter = {0};
  setter_init(&setter, self, FALSE);
  if (setter.n_rows * setter.n_columns > PIP_MAX_TYPESET_CELLS) {
    g_set_error(
        error, PIP_CHART_ERROR, PIP_CHART_ERROR_TOO_LARGE,
        _("The table has more cells than the limit of %d. Narrow the X range, or export it as CSV."),
        PIP_MAX_TYPESET_CELLS);
    return NULL;
  }
  if (!find_arrangement(&setter)) {
    g_set_error_literal(error, PIP_CHART_ERROR, PIP_CHART_ERROR_TOO_SMALL,
                        _("This does not fit at that size."));
    return NULL;
  }
  return g_steal_pointer(&self);
}

void pip_typeset_free(PipTypeset *self) {
  if (!self)
    return;
  pip_sheet_clear(&self->sheet);
  g_array_unref(self->rules);
  g_array_unref(self->stripes);
  g_array_unref(self->bars);
  g_array_unref(self->shades);
  g_array_unref(self->edges);
  g_free(self);
}
