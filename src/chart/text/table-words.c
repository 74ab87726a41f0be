/* What a table says about its numbers: its headings, its subtitle and its notes. */

#include <glib/gi18n.h>
#include <math.h>

#include "chart/text/format.h"
#include "chart/text/table-private.h"

const char *pip_table_get_spanner(const PipTable *self) {
  const char *spanner = self->is_grid ? PIP_TABLE_TEXT(self, x_title) : self->plot->legend_title;
  return spanner && *spanner && self->columns->len > 0 ? spanner : NULL;
}

static char *add_unit(const PipTable *self, const char *heading) {
  return self->flags & PIP_TABLE_SUBTITLED ? g_strdup(heading)
                                           : pip_numerals_add_unit(&self->numerals, heading);
}

/* With a single line of headings, the corner names both the rows and the columns. */
static char *head_grid_rows(const PipTable *self) {
  const char *rows = self->plot->legend_title ? self->plot->legend_title : "";
  const char *columns = self->flags & PIP_TABLE_SPANNED ? NULL : pip_table_get_spanner(self);
  g_autofree char *both = !columns ? g_strdup(rows)
                          : *rows  ? g_strdup_printf("%s ↓ %s →", rows, columns)
                                   : g_strdup_printf("%s →", columns);
  return g_strchug(add_unit(self, both));
}

static char *head_series(const PipTable *self, int series) {
  const char *name = pip_plot_get_series(self->plot, series)->name;
  const char *title = self->flags & PIP_TABLE_SPANNED ? NULL : pip_table_get_spanner(self);
  /* Translators: a knob or a result and one of its values, over a column: "Stress: 2". */
  g_autofree char *titled = title ? g_strdup_printf(C_("column", "%s: %s"), title, name) : NULL;
  return add_unit(self, titled ? titled : name);
}

static char *make_heading(const PipTable *self, int column) {
  if (column + 1 < self->n_labels)
    return g_strdup(self->plot->panels->len > 1 ? _("Panel") : _("Roll"));
  if (column < self->n_labels)
    return self->is_grid ? head_grid_rows(self) : g_strdup(PIP_TABLE_TEXT(self, x_title));
  gint64 across = g_array_index(self->columns, gint64, column - self->n_labels);
  return self->is_grid ? pip_plot_format_x(self->plot, across) : head_series(self, (int)across);
}

const char *pip_table_get_heading(const PipTable *self, int column) {
  if (!self->headings->pdata[column])
    self->headings->pdata[column] = make_heading(self, column);
  return self->headings->pdata[column];
}

static gboolean mentions(const char *text, const char *part) {
  g_autofree char *folded_text = g_utf8_casefold(text, -1);
  g_autofree char *folded_part = g_utf8_casefold(part, -1);
  return strstr(folded_text, folded_part) != NULL;
}

/* As the Y axis does in a chart. */
static char *say_what_numbers_are(const PipTable *self) {
  const char *measure = PIP_TABLE_TEXT(self, y_title);
  if (self->look->subtitle || mentions(PIP_TABLE_TEXT(self, title), measure))
    return g_strdup(pip_numerals_state_unit(&self->numerals));
  gboolean has_unit = self->plot->y_kind == PIP_Y_CHANCE_DIFFERENCE && !self->look->y_title;
  return has_unit ? g_strdup(measure) : pip_numerals_add_unit(&self->numerals, measure);
}

char *pip_table_compose_subtitle(const PipTable *self) {
  const char *subtitle = PIP_TABLE_TEXT(self, subtitle);
  g_autofree char *numbers = say_what_numbers_are(self);
  return numbers ? g_strjoin(" · ", numbers, *subtitle ? subtitle : NULL, NULL)
                 : g_strdup(subtitle);
}

static gboolean lacks_a_fraction(const PipTable *self) {
  if (self->numerals.chances != PIP_CHANCES_FRACTION)
    return FALSE;
  for (guint panel = 0; panel < self->plot->panels->len; panel++) {
    for (guint series = 0; series < self->plot->series->len; series++) {
      gsize begin, end;
      const PipTrace *trace = pip_view_get_points(&self->view, panel, series, &begin, &end);
      for (gsize i = begin; i < end; i++)
        if (trace->out_of[i] == 0 && !isnan(trace->value[i]))
          return TRUE;
    }
  }
  return FALSE;
}

GPtrArray *pip_table_list_notes(const PipTable *self) {
  GPtrArray *notes = g_ptr_array_new_null_terminated(3, g_free, TRUE);
  char *trimming = pip_view_describe_trimming(&self->view);
  if (trimming)
    g_ptr_array_add(notes, trimming);
  if (lacks_a_fraction(self))
    g_ptr_array_add(
        notes, g_strdup(_("A percentage stands where no short fraction is known to be exact.")));
  return notes;
}
