#include <math.h>

#include "chart/render/render.h"
#include "driver.h"
#include "ui/charts/chart-view.h"
#include "ui/widgets/screen-scale.h"

#define PROP_SCALE 1000

static double pretended_scale;
static GObjectGetPropertyFunc get_real_property;

static void get_property(GObject *surface, guint id, GValue *value, GParamSpec *spec) {
  if (id == PROP_SCALE)
    g_value_set_double(value, pretended_scale);
  else
    get_real_property(surface, id, value, spec);
}

/* No screen that the tests can start has a fractional scale, so its surfaces get the property. */
static void pretend_scale(PipWindow *window, double scale) {
  GObject *surface = G_OBJECT(gtk_native_get_surface(GTK_NATIVE(window)));
  GObjectClass *klass = G_OBJECT_GET_CLASS(surface);

  if (get_real_property == NULL) {
    get_real_property = klass->get_property;
    klass->get_property = get_property;
    g_object_class_install_property(
        klass, PROP_SCALE, g_param_spec_double("scale", NULL, NULL, 1, 9, 1, G_PARAM_READABLE));
  }
  pretended_scale = scale;
  g_object_notify(surface, "scale");
}

static cairo_t *start_image(double scale) {
  cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, 2400, 1500);
  cairo_t *cr = cairo_create(image);

  cairo_surface_destroy(image);
  cairo_scale(cr, scale, scale);
  return cr;
}

/* Takes both. */
static int count_differences(cairo_t *first, cairo_t *second) {
  cairo_surface_t *images[] = {cairo_get_target(first), cairo_get_target(second)};
  int size = cairo_image_surface_get_stride(images[0]) * cairo_image_surface_get_height(images[0]);
  int count = 0;

  cairo_surface_flush(images[0]);
  cairo_surface_flush(images[1]);
  const guchar *a = cairo_image_surface_get_data(images[0]);
  const guchar *b = cairo_image_surface_get_data(images[1]);
  for (int i = 0; i < size; i++)
    count += abs(a[i] - b[i]) > 8;
  cairo_destroy(first);
  cairo_destroy(second);
  return count;
}

/* What the widget hands to GTK must be the chart as drawn straight onto the screen's pixels. */
static void assert_sharp(PipWindow *window, double scale) {
  GtkWidget *view = driver_find(window, PIP_TYPE_CHART_VIEW, NULL);
  GtkSnapshot *snapshot = gtk_snapshot_new();
  cairo_t *shown = start_image(scale);
  cairo_t *direct = start_image(scale);
  graphene_point_t corner;
  double x, y;

  g_assert_cmpfloat(pip_widget_get_scale(view), ==, scale);
  g_assert_true(gtk_widget_compute_point(view, GTK_WIDGET(window), graphene_point_zero(), &corner));
  gtk_native_get_surface_transform(GTK_NATIVE(window), &x, &y);
  GTK_WIDGET_GET_CLASS(view)->snapshot(view, snapshot);
  g_autoptr(GskRenderNode) node = gtk_snapshot_free_to_node(snapshot);
  cairo_translate(shown, x + corner.x, y + corner.y);
  gsk_render_node_draw(node, shown);

  cairo_translate(direct, floor((x + corner.x) * scale) / scale,
                  floor((y + corner.y) * scale) / scale);
  pip_render(pip_chart_view_get_layout(PIP_CHART_VIEW(view)), direct, PIP_RENDER_DEFAULT);
  g_assert_cmpint(count_differences(shown, direct), ==, 0);
}

static void test_chart_is_sharp(void) {
  PipWindow *window = driver_open_formula("3d6");

  g_assert_cmpfloat(ceil(pip_widget_get_scale(GTK_WIDGET(window))), ==,
                    gtk_widget_get_scale_factor(GTK_WIDGET(window)));
  /* The scale factor is 2 throughout, so it tells of no change. */
  for (int percent = 125; percent <= 200; percent += 25) {
    pretend_scale(window, percent / 100.0);
    assert_sharp(window, percent / 100.0);
  }
  driver_close(window);
}

int main(int argc, char **argv) {
  driver_init(&argc, &argv);
  g_test_add_func("/scale/chart-is-sharp", test_chart_is_sharp);
  return g_test_run();
}
