#include "ui/charts/chart-link.h"

#include <math.h>

#include "base/number-text.h"

#define LINK_KEY "pip-chart-link"

typedef struct {
  PipWorkspace *workspace;
  const char *property;
  double scale;
  double usual;
  gboolean updating;
} Link;

static GType get_property_type(const Link *link, GObject *chart) {
  return g_object_class_find_property(G_OBJECT_GET_CLASS(chart), link->property)->value_type;
}

static double read_property(const Link *link) {
  GObject *chart = G_OBJECT(pip_workspace_get_chart(link->workspace));
  g_auto(GValue) value = G_VALUE_INIT;

  g_object_get_property(chart, link->property, &value);
  if (G_VALUE_HOLDS_BOOLEAN(&value))
    return g_value_get_boolean(&value);
  return G_VALUE_HOLDS_UINT(&value) ? g_value_get_uint(&value) : g_value_get_double(&value);
}

static void write_property(const Link *link, double number) {
  GObject *chart = G_OBJECT(pip_workspace_get_chart(link->workspace));

  if (get_property_type(link, chart) == G_TYPE_BOOLEAN)
    g_object_set(chart, link->property, number != 0, NULL);
  else if (get_property_type(link, chart) == G_TYPE_UINT)
    g_object_set(chart, link->property, (guint)round(number), NULL);
  else
    g_object_set(chart, link->property, number, NULL);
}

static void refresh(GObject *widget) {
  Link *link = g_object_get_data(widget, LINK_KEY);
  double number = read_property(link);

  link->updating = TRUE;
  if (GTK_IS_SPIN_BUTTON(widget))
    gtk_adjustment_set_value(gtk_spin_button_get_adjustment(GTK_SPIN_BUTTON(widget)),
                             (number != 0 ? number : link->usual) * link->scale);
  else
    g_object_set(widget, "active", number != 0, NULL);
  link->updating = FALSE;
}

static void switched_cb(GObject *widget, GParamSpec *spec, Link *link) {
  gboolean active;

  g_object_get(widget, "active", &active, NULL);
  if (!link->updating)
    write_property(link, active ? link->usual : 0);
}

static void spun_cb(GtkSpinButton *spin, Link *link) {
  if (!link->updating)
    write_property(link, gtk_spin_button_get_value(spin) / link->scale);
}

static gboolean output_cb(GtkSpinButton *spin) {
  g_autofree char *text = pip_format_decimal(gtk_spin_button_get_value(spin), 4);

  gtk_editable_set_text(GTK_EDITABLE(spin), text);
  return TRUE;
}

static Link *attach(GtkWidget *widget, const Link *model) {
  Link *link = g_memdup2(model, sizeof(Link));

  g_object_set_data_full(G_OBJECT(widget), LINK_KEY, link, g_free);
  g_signal_connect_object(link->workspace, "changed", G_CALLBACK(refresh), widget,
                          G_CONNECT_SWAPPED);
  refresh(G_OBJECT(widget));
  return link;
}

void pip_link_switch(PipWorkspace *workspace, GtkWidget *widget, const char *property,
                     double usual) {
  g_signal_connect(widget, "notify::active", G_CALLBACK(switched_cb),
                   attach(widget, &(Link){workspace, property, 1, usual}));
}

void pip_link_spin(PipWorkspace *workspace, GtkWidget *widget, const char *property, double scale,
                   double usual) {
  gtk_spin_button_set_update_policy(GTK_SPIN_BUTTON(widget), GTK_UPDATE_IF_VALID);
  if (gtk_spin_button_get_digits(GTK_SPIN_BUTTON(widget)) > 0)
    g_signal_connect(widget, "output", G_CALLBACK(output_cb), NULL);
  g_signal_connect(widget, "value-changed", G_CALLBACK(spun_cb),
                   attach(widget, &(Link){workspace, property, scale, usual}));
  if (gtk_spin_button_get_digits(GTK_SPIN_BUTTON(widget)) > 0)
    output_cb(GTK_SPIN_BUTTON(widget));
}
