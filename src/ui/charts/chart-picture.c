#include "ui/charts/chart-picture.h"

#include <adwaita.h>
#include <math.h>

#include "chart/render/render.h"
#include "ui/widgets/screen-scale.h"

/* Ticks and legends are a little smaller than the text of the controls. */
#define TEXT_SCALE 0.9

static double get_text_size(const PangoContext *context, const PangoFontDescription *font) {
  double size = pango_units_to_double(pango_font_description_get_size(font));
  double resolution = pango_cairo_context_get_resolution((PangoContext *)context);

  if (pango_font_description_get_size_is_absolute(font))
    return size;
  return size * (resolution > 0 ? resolution : 96) / 72;
}

PipLayout *pip_chart_picture_lay_out(GtkWidget *widget, const PipPlot *plot, const PipLook *look) {
  AdwStyleManager *style = adw_style_manager_get_default();
  PangoContext *context = gtk_widget_get_pango_context(widget);
  const PangoFontDescription *font = pango_context_get_font_description(context);
  PipCanvas canvas = {
      .medium = PIP_MEDIUM_SCREEN,
      .width = MAX(gtk_widget_get_width(widget), 1),
      .height = MAX(gtk_widget_get_height(widget), 1),
      .scale = pip_widget_get_scale(widget),
      .dark = adw_style_manager_get_dark(style),
      .high_contrast = adw_style_manager_get_high_contrast(style),
      .font = pango_font_description_get_family(font),
      .text_size = get_text_size(context, font) * TEXT_SCALE,
  };

  return pip_layout_new(plot, look, &canvas, NULL);
}

GskRenderNode *pip_chart_picture_draw(GtkWidget *widget, const PipLayout *layout, gboolean stale) {
  double scale = pip_widget_get_scale(widget);
  graphene_point_t origin = pip_widget_get_pixel_origin(widget);
  int width = (int)ceil(MAX(gtk_widget_get_width(widget), 1) * scale);
  int height = (int)ceil(MAX(gtk_widget_get_height(widget), 1) * scale);
  cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);
  /* Not a texture, which GTK 4.8's software renderer converts pixel by pixel in every frame. */
  GskRenderNode *node =
      gsk_cairo_node_new(&GRAPHENE_RECT_INIT(origin.x, origin.y, width / scale, height / scale));
  cairo_t *cr;

  cairo_surface_set_device_scale(surface, scale, scale);
  cr = cairo_create(surface);
  pip_render(layout, cr, stale ? PIP_RENDER_STALE : PIP_RENDER_DEFAULT);
  cairo_destroy(cr);

  cr = gsk_cairo_node_get_draw_context(node);
  cairo_set_source_surface(cr, surface, origin.x, origin.y);
  cairo_paint(cr);
  cairo_destroy(cr);
  cairo_surface_destroy(surface);
  return node;
}
