#include "chart/export/svg.h"

#include <cairo-svg.h>

#include "chart/export/surface.h"
#include "chart/layout/markup.h"

/* cairo 1.16 writes styles, and 1.18 attributes. */
#define PLACEHOLDER "<path [^>]*fill-opacity(?::|=\")" G_STRINGIFY(PIP_MARKUP_OPACITY) "[^>]*/>"

static void replace_each(GString *svg, const char *pattern, GRegexEvalCallback write,
                         gpointer data) {
  g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_OPTIMIZE, 0, NULL);
  g_autofree char *replaced = g_regex_replace_eval(regex, svg->str, -1, 0, 0, write, data, NULL);
  g_string_assign(svg, replaced);
}

static gboolean renumber_cb(const GMatchInfo *match, GString *result, gpointer seen) {
  g_autofree char *prefix = g_match_info_fetch(match, 1);
  char *number = g_match_info_fetch(match, 2);
  guint index = 0;
  if (g_ptr_array_find_with_equal_func(seen, number, g_str_equal, &index)) {
    g_free(number);
  } else {
    index = ((GPtrArray *)seen)->len;
    g_ptr_array_add(seen, number);
  }
  g_string_append_printf(result, "%s%u", prefix, index);
  return FALSE;
}

/* cairo numbers surfaces by how many the process has made before. */
static void renumber_ids(GString *svg) {
  g_autoptr(GPtrArray) seen = g_ptr_array_new_with_free_func(g_free);
  replace_each(svg, "((?:id=\"|#)(?:surface|image|source-))([0-9]+)", renumber_cb, seen);
}

typedef struct {
  const GPtrArray *pieces;
  guint n_found;
} Filling;

static gboolean fill_in_cb(const GMatchInfo *match, GString *result, gpointer data) {
  Filling *filling = data;
  if (filling->n_found < filling->pieces->len)
    g_string_append(result, filling->pieces->pdata[filling->n_found]);
  filling->n_found++;
  return FALSE;
}

static gboolean drop_cb(const GMatchInfo *match, GString *result, gpointer data) {
  return FALSE;
}

static gboolean fill_in(GString *svg, const GPtrArray *pieces, GError **error) {
  Filling filling = {pieces};
  replace_each(svg, PLACEHOLDER, fill_in_cb, &filling);
  /* cairo's own empty groups, such as the glyph of a space, may be referred to. */
  replace_each(svg, "<g id=\"(?!glyph|source|surface|compositing)[^>]*+(?<!/)>\\s*+(?R)*+</g>\\s*+",
               drop_cb, NULL);
  return pip_check_drawing(
      filling.n_found == pieces->len ? CAIRO_STATUS_SUCCESS : CAIRO_STATUS_INVALID_FORMAT, error);
}

/* Gives the root its size in the page's unit, and a title. */
static void replace_root(GString *svg, const PipFigure *figure, const PipPage *page) {
  PipUnit unit = page->width.unit;
  g_autofree char *width = pip_length_to_string(page->width);
  g_autofree char *height = pip_length_to_string(
      pip_length_convert((PipLength){figure->height, PIP_UNIT_INCH}, unit, page->dpi));
  char across[G_ASCII_DTOSTR_BUF_SIZE];
  char down[G_ASCII_DTOSTR_BUF_SIZE];
  g_ascii_formatd(across, sizeof across, "%.4f", figure->sheet->bounds.width);
  g_ascii_formatd(down, sizeof down, "%.4f", figure->sheet->bounds.height);
  g_autofree char *title = pip_markup_clean(PIP_SHEET_TEXT(figure->sheet, title));
  g_autofree char *root = g_markup_printf_escaped(
      "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" "
      "xmlns:inkscape=\"http://www.inkscape.org/namespaces/inkscape\" "
      "version=\"1.1\" width=\"%s\" height=\"%s\" viewBox=\"0 0 %s %s\">\n<title>%s</title>",
      width, height, across, down, title);
  const char *start = strstr(svg->str, "<svg");
  gssize position = start - svg->str;
  g_string_erase(svg, position, strchr(start, '>') + 1 - start);
  g_string_insert(svg, position, root);
}

GBytes *pip_svg_make(const PipFigure *figure, const PipPage *page, GError **error) {
  PipBox bounds = figure->sheet->bounds;
  g_autoptr(GString) svg = g_string_new(NULL);
  g_autoptr(GPtrArray) pieces = g_ptr_array_new_with_free_func(g_free);
  PipMarkup markup = {pieces, figure->sheet->look->live_text};
  cairo_t *cr = pip_surface_begin(
      cairo_svg_surface_create_for_stream(pip_surface_append, svg, bounds.width, bounds.height));

  pip_markup_collect(cr, &markup);
  pip_figure_draw(figure, cr, bounds.width, bounds.height, TRUE);
  if (!pip_surface_finish(cr, error))
    return NULL;
  /* Before any text of the user's is in it. */
  renumber_ids(svg);
  if (!fill_in(svg, pieces, error))
    return NULL;
  replace_root(svg, figure, page);
  return g_string_free_to_bytes(g_steal_pointer(&svg));
}
