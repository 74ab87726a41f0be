/* A label as SVG text, which a layout artist can edit and set in another font. */

#include <math.h>

#include "chart/layout/label-private.h"
#include "chart/layout/markup.h"

static void append_number(GString *xml, const char *before, double number) {
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  g_string_append(xml, before);
  g_string_append(xml,
                  g_ascii_formatd(text, sizeof text, "%.10g", round(number * 1e4) / 1e4 + 0.0));
}

static void append_text(GString *xml, const char *text) {
  g_autofree char *clean = pip_markup_clean(text);
  g_autofree char *escaped = g_markup_escape_text(clean, -1);
  g_string_append(xml, escaped);
}

/* The family that the label was measured in, and a generic one for where that is missing. */
static void append_font(GString *xml, PangoLayout *layout) {
  const PangoFontDescription *asked = pango_layout_get_font_description(layout);
  g_autoptr(PangoFont) font = pango_context_load_font(pango_layout_get_context(layout), asked);
  g_autoptr(PangoFontDescription) used =
      font ? pango_font_describe(font) : pango_font_description_copy(asked);
  g_autoptr(GString) family = g_string_new(pango_font_description_get_family(used));
  gboolean serif = g_str_equal(pango_font_description_get_family(asked), "serif") ||
                   (strstr(family->str, "Serif") && !strstr(family->str, "Sans"));

  g_string_replace(family, "\\", "\\\\", 0);
  g_string_replace(family, "'", "\\'", 0);
  g_string_append(xml, " font-family=\"'");
  append_text(xml, family->str);
  g_string_append_printf(xml, "', %s\"", serif ? "serif" : "sans-serif");
  if (pango_font_description_get_weight(asked) >= PANGO_WEIGHT_BOLD)
    g_string_append(xml, " font-weight=\"bold\"");
}

static int compare_runs(gconstpointer a, gconstpointer b) {
  return ((const PangoGlyphItem *)a)->item->offset - ((const PangoGlyphItem *)b)->item->offset;
}

/* What the line shows, in the order of reading. */
static char *read_line(const PangoLayoutLine *line) {
  const char *text = pango_layout_get_text(line->layout);
  g_autoptr(GSList) runs = g_slist_sort(g_slist_copy(line->runs), compare_runs);
  GString *shown = g_string_new(NULL);
  for (const GSList *run = runs; run; run = run->next) {
    const PangoItem *item = ((const PangoGlyphItem *)run->data)->item;
    if (item->analysis.flags & PANGO_ANALYSIS_FLAG_IS_ELLIPSIS)
      g_string_append(shown, "…");
    else
      g_string_append_len(shown, text + item->offset, item->length);
    if (item->analysis.flags & PANGO_ANALYSIS_FLAG_NEED_HYPHEN)
      g_string_append_c(shown, '-');
  }
  return g_strchomp(g_string_free(shown, FALSE));
}

/* The share of a line's width at which it is held, so that it stays in place in another font. */
static double find_anchor(const PipLabel *self, PangoLayout *layout) {
  PipTextRole role = self->info.role;
  PangoAlignment alignment = pango_layout_get_alignment(layout);
  if (alignment == PANGO_ALIGN_CENTER || self->right_to_left)
    return 0.5;
  if (alignment == PANGO_ALIGN_RIGHT || role == PIP_TEXT_Y_TICK ||
      (role == PIP_TEXT_X_TICK && self->turned))
    return 1;
  gboolean centred = role == PIP_TEXT_X_TICK || role == PIP_TEXT_X_TITLE ||
                     (role == PIP_TEXT_Y_TITLE && self->turned) ||
                     (role == PIP_TEXT_VALUE && !self->turned);
  return centred ? 0.5 : 0;
}

static void append_lines(GString *xml, PangoLayout *layout, double anchor, double scale) {
  g_autoptr(PangoLayoutIter) iter = pango_layout_get_iter(layout);
  do {
    PangoRectangle box;
    g_autofree char *text = read_line(pango_layout_iter_get_line_readonly(iter));
    pango_layout_iter_get_line_extents(iter, NULL, &box);
    append_number(xml, "<tspan x=\"", (box.x + anchor * box.width) * scale / PANGO_SCALE);
    append_number(xml, "\" y=\"", pango_layout_iter_get_baseline(iter) * scale / PANGO_SCALE);
    g_string_append(xml, "\">");
    append_text(xml, text);
    g_string_append(xml, "</tspan>");
  } while (pango_layout_iter_next_line(iter));
}

void pip_label_put_live(const PipLabel *self, PangoLayout *layout, cairo_t *cr) {
  cairo_matrix_t matrix;
  cairo_get_matrix(cr, &matrix);
  double scale = hypot(matrix.xx, matrix.yx);
  double anchor = find_anchor(self, layout);
  g_autofree char *colour = pip_colour_to_string(self->colour);
  g_autoptr(GString) xml = g_string_new("<text xml:space=\"preserve\"");

  append_number(xml, " transform=\"translate(", matrix.x0);
  append_number(xml, " ", matrix.y0);
  g_string_append(xml, self->turned ? ") rotate(-90)\"" : ")\"");
  append_font(xml, layout);
  append_number(xml, " font-size=\"", scale * PIP_SHAPING_SIZE);
  g_string_append_printf(xml, "\" fill=\"%s\"", colour);
  if (anchor > 0)
    g_string_append_printf(xml, " text-anchor=\"%s\"", anchor < 1 ? "middle" : "end");
  g_string_append(xml, self->right_to_left ? " direction=\"rtl\">" : ">");
  append_lines(xml, layout, anchor, scale);
  g_string_append(xml, "</text>");
  pip_markup_put(cr, xml->str);
}
