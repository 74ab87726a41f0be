#include "chart/export/png-writer.h"

#include <math.h>
#include <png.h>

#include "chart/export/surface.h"

#define METRES_PER_INCH 0.0254

static void append_cb(png_structp png, png_bytep data, size_t length) {
  g_byte_array_append(png_get_io_ptr(png), data, length);
}

static void flush_cb(png_structp png) {
}

/* From cairo's premultiplied words. A grey picture's channels are equal, so one of them serves. */
static void convert_row(const guchar *in, guchar *out, gsize width, PipPngForm form) {
  for (gsize x = 0; x < width; x++) {
    guint32 pixel = 0;
    memcpy(&pixel, in + x * 4, sizeof pixel);
    guint32 alpha = pixel >> 24;
    for (int shift = form.grey ? 0 : 16; shift >= 0; shift -= 8) {
      guint32 level = pixel >> shift & 0xff;
      *out++ = alpha == 0 || alpha == 255 ? level : (level * 255 + alpha / 2) / alpha;
    }
    if (form.has_alpha)
      *out++ = alpha;
  }
}

static void remove_tints(guchar *row, gsize length) {
  for (gsize i = 0; i < length; i++)
    row[i] = row[i] < 128 ? 0 : 255;
}

static void write_image(png_structp png, png_infop info, cairo_surface_t *image, PipPngForm form,
                        guchar *row) {
  const guchar *data = cairo_image_surface_get_data(image);
  gsize stride = cairo_image_surface_get_stride(image);
  png_uint_32 width = cairo_image_surface_get_width(image);
  png_uint_32 height = cairo_image_surface_get_height(image);
  png_uint_32 per_metre = lround(form.dpi / METRES_PER_INCH);
  int type = (form.grey ? 0 : PNG_COLOR_MASK_COLOR) | (form.has_alpha ? PNG_COLOR_MASK_ALPHA : 0);
  int depth = form.line_art && !form.has_alpha ? 1 : 8;

  png_set_IHDR(png, info, width, height, depth, type, PNG_INTERLACE_NONE,
               PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
  png_set_pHYs(png, info, per_metre, per_metre, PNG_RESOLUTION_METER);
  png_write_info(png, info);
  png_set_packing(png);
  for (gsize y = 0; y < height; y++) {
    convert_row(data + y * stride, row, width, form);
    if (form.line_art)
      remove_tints(row, (gsize)width * (1 + form.has_alpha));
    png_write_row(png, row);
  }
  png_write_end(png, info);
}

/* libpng reports a failure by jumping back here. */
static G_GNUC_NO_INLINE gboolean try_writing(png_structp png, png_infop info,
                                             cairo_surface_t *image, const PipPngForm *form,
                                             guchar *row) {
  if (setjmp(png_jmpbuf(png)))
    return FALSE;
  write_image(png, info, image, *form, row);
  return TRUE;
}

GBytes *pip_png_make(cairo_surface_t *image, PipPngForm form, GError **error) {
  g_autoptr(GByteArray) bytes = g_byte_array_new();
  g_autofree guchar *row = g_malloc0(cairo_image_surface_get_stride(image));
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
  png_infop info = png_create_info_struct(png);

  png_set_write_fn(png, bytes, append_cb, flush_cb);
  gboolean written = info && try_writing(png, info, image, &form, row);
  png_destroy_write_struct(&png, &info);
  if (!pip_check_drawing(written ? CAIRO_STATUS_SUCCESS : CAIRO_STATUS_PNG_ERROR, error))
    return NULL;
  return g_byte_array_free_to_bytes(g_steal_pointer(&bytes));
}
