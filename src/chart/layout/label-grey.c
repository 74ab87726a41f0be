/* Colour emoji would bring colour into a figure that must have none. */

#include "chart/layout/label-private.h"

/* Pixels to each unit of a layout: 128 to the em. */
#define FINENESS 8

static gboolean has_colour(const PangoGlyphString *glyphs) {
  for (int i = 0; i < glyphs->num_glyphs; i++)
    if (glyphs->glyphs[i].attr.is_color)
      return TRUE;
  return FALSE;
}

static void remove_colour(cairo_surface_t *image) {
  cairo_surface_flush(image);
  guchar *data = cairo_image_surface_get_data(image);
  gsize size = (gsize)cairo_image_surface_get_stride(image) * cairo_image_surface_get_height(image);
  for (gsize i = 0; data && i < size; i += sizeof(guint32)) {
    guint32 pixel = 0;
    memcpy(&pixel, data + i, sizeof pixel);
    guint32 level =
        (30 * (pixel >> 16 & 0xff) + 59 * (pixel >> 8 & 0xff) + 11 * (pixel & 0xff)) / 100;
    pixel = (pixel & 0xff000000) | level * 0x010101;
    memcpy(data + i, &pixel, sizeof pixel);
  }
  cairo_surface_mark_dirty(image);
}

/* One glyph at a time, so that a long row of them needs no large image. */
static void show_picture(PangoFont *font, PangoGlyphInfo glyph, cairo_t *cr, double x, double y) {
  PangoGlyphString alone = {1, &glyph, &(int){0}};
  PangoRectangle ink;
  pango_glyph_string_extents(&alone, font, &ink, NULL);
  pango_extents_to_pixels(&ink, NULL);
  cairo_surface_t *image = cairo_image_surface_create(
      CAIRO_FORMAT_ARGB32, MAX(1, ink.width * FINENESS), MAX(1, ink.height * FINENESS));
  cairo_t *inner = cairo_create(image);
  cairo_scale(inner, FINENESS, FINENESS);
  cairo_move_to(inner, -ink.x, -ink.y);
  pango_cairo_show_glyph_string(inner, font, &alone);
  cairo_destroy(inner);
  remove_colour(image);

  cairo_save(cr);
  cairo_translate(cr, x + ink.x, y + ink.y);
  cairo_scale(cr, 1.0 / FINENESS, 1.0 / FINENESS);
  cairo_set_source_surface(cr, image, 0, 0);
  cairo_paint(cr);
  cairo_restore(cr);
  cairo_surface_destroy(image);
}

void pip_label_show_grey(PangoLayout *layout, cairo_t *cr, gboolean outlines) {
  g_autoptr(PangoLayoutIter) iter = pango_layout_get_iter(layout);
  do {
    PangoGlyphItem *run = pango_layout_iter_get_run_readonly(iter);
    if (!run)
      continue;
    PangoRectangle box;
    pango_layout_iter_get_run_extents(iter, NULL, &box);
    PangoFont *font = run->item->analysis.font;
    double x = pango_units_to_double(box.x);
    double y = pango_units_to_double(pango_layout_iter_get_run_baseline(iter));
    cairo_move_to(cr, x, y);
    if (has_colour(run->glyphs)) {
      for (int i = 0; i < run->glyphs->num_glyphs; i++) {
        show_picture(font, run->glyphs->glyphs[i], cr, x, y);
        x += pango_units_to_double(run->glyphs->glyphs[i].geometry.width);
      }
    } else if (outlines) {
      pango_cairo_glyph_string_path(cr, font, run->glyphs);
      cairo_fill(cr);
    } else {
      pango_cairo_show_glyph_item(cr, pango_layout_get_text(layout), run);
    }
    cairo_new_path(cr);
  } while (pango_layout_iter_next_run(iter));
}
