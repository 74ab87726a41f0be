#include "ui/widgets/screen-scale.h"

#include <math.h>

static GdkSurface *get_surface(GtkWidget *widget) {
  GtkNative *native = gtk_widget_get_native(widget);

  return native != NULL ? gtk_native_get_surface(native) : NULL;
}

double pip_widget_get_scale(GtkWidget *widget) {
  GdkSurface *surface = get_surface(widget);
  double scale = gtk_widget_get_scale_factor(widget);

  /* gdk_surface_get_scale() came with GTK 4.12. Its property needs no newer headers. */
  if (surface != NULL && g_object_class_find_property(G_OBJECT_GET_CLASS(surface), "scale") != NULL)
    g_object_get(surface, "scale", &scale, NULL);
  return scale;
}

static void realize_cb(GtkWidget *widget, gpointer changed) {
  g_signal_connect_swapped(get_surface(widget), "notify::scale", changed, widget);
}

static void unrealize_cb(GtkWidget *widget, gpointer changed) {
  g_signal_handlers_disconnect_by_func(get_surface(widget), changed, widget);
}

void pip_widget_follow_scale(GtkWidget *widget, GCallback changed) {
  g_signal_connect(widget, "notify::scale-factor", changed, NULL);
  g_signal_connect(widget, "realize", G_CALLBACK(realize_cb), changed);
  g_signal_connect(widget, "unrealize", G_CALLBACK(unrealize_cb), changed);
}

static float find_offset(double place, double scale) {
  return (float)(floor(place * scale + 1e-3) / scale - place);
}

graphene_point_t pip_widget_get_pixel_origin(GtkWidget *widget) {
  GtkNative *native = gtk_widget_get_native(widget);
  double scale = pip_widget_get_scale(widget);
  graphene_point_t place;
  double x, y;

  if (native == NULL ||
      !gtk_widget_compute_point(widget, GTK_WIDGET(native), graphene_point_zero(), &place))
    return *graphene_point_zero();
  gtk_native_get_surface_transform(native, &x, &y);
  return GRAPHENE_POINT_INIT(find_offset(x + place.x, scale), find_offset(y + place.y, scale));
}
