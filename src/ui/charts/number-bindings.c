#include "ui/charts/number-bindings.h"

#include "base/number-text.h"

typedef struct {
  double scale;
  double usual;
} Scale;

static gboolean to_control(GBinding *binding, const GValue *from, GValue *to, gpointer data) {
  const Scale *scale = data;
  double number = G_VALUE_HOLDS_UINT(from) ? g_value_get_uint(from) : g_value_get_double(from);

  if (G_VALUE_HOLDS_BOOLEAN(to))
    g_value_set_boolean(to, number != 0);
  else
    g_value_set_double(to, (number != 0 ? number : scale->usual) * scale->scale);
  return TRUE;
}

static gboolean to_chart(GBinding *binding, const GValue *from, GValue *to, gpointer data) {
  const Scale *scale = data;
  double number = G_VALUE_HOLDS_BOOLEAN(from) ? g_value_get_boolean(from) * scale->usual
                                              : g_value_get_double(from) / scale->scale;

  if (G_VALUE_HOLDS_UINT(to))
    g_value_set_uint(to, (guint)(number + 0.5));
  else
    g_value_set_double(to, number);
  return TRUE;
}

static gboolean output_cb(GtkSpinButton *spin) {
  g_autofree char *text = pip_format_decimal(gtk_spin_button_get_value(spin), 4);

  gtk_editable_set_text(GTK_EDITABLE(spin), text);
  return TRUE;
}

void pip_bind_switch(PipWorkspace *workspace, const char *property, GtkWidget *widget,
                     double usual) {
  g_binding_group_bind_full(pip_workspace_get_bindings(workspace), property, widget, "active",
                            G_BINDING_BIDIRECTIONAL, to_control, to_chart,
                            g_memdup2(&(Scale){1, usual}, sizeof(Scale)), g_free);
}

void pip_bind_spin(PipWorkspace *workspace, const char *property, GtkWidget *widget, double scale,
                   double usual) {
  gtk_spin_button_set_update_policy(GTK_SPIN_BUTTON(widget), GTK_UPDATE_IF_VALID);
  if (gtk_spin_button_get_digits(GTK_SPIN_BUTTON(widget)) > 0)
    g_signal_connect(widget, "output", G_CALLBACK(output_cb), NULL);
  g_binding_group_bind_full(pip_workspace_get_bindings(workspace), property, widget, "value",
                            G_BINDING_BIDIRECTIONAL, to_control, to_chart,
                            g_memdup2(&(Scale){scale, usual}, sizeof(Scale)), g_free);
}
