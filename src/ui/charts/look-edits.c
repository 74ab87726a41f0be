#include "ui/charts/look-edits.h"

#include <glib/gi18n.h>

#include "chart/text/view.h"
#include "ui/widgets/util.h"

static gboolean to_zoomed(GBinding *binding, const GValue *from, GValue *to, gpointer data) {
  const PipLook *look = g_value_get_boxed(from);

  g_value_set_boolean(to, look != NULL && (look->has_x_min || look->has_x_max));
  return TRUE;
}

void pip_bind_zoomed(PipWorkspace *workspace, gpointer target, const char *property) {
  g_binding_group_bind_full(pip_workspace_get_bindings(workspace), "look", target, property,
                            G_BINDING_DEFAULT, to_zoomed, NULL, NULL, NULL);
}

void pip_chart_zoom_to(PipChart *chart, gint64 from, gint64 to) {
  g_autoptr(PipLook) look = pip_look_copy(pip_chart_get_look(chart));

  look->has_x_min = look->has_x_max = TRUE;
  look->x_min = MIN(from, to);
  look->x_max = MAX(from, to);
  pip_chart_set_look(chart, look);
}

void pip_chart_zoom_by(PipChart *chart, const PipLayout *layout, gint64 centre, double factor) {
  g_autoptr(PipLook) look = pip_look_copy(pip_chart_get_look(chart));

  pip_layout_zoom(layout, centre, factor, look);
  pip_chart_set_look(chart, look);
}

void pip_chart_reset_zoom(PipChart *chart) {
  g_autoptr(PipLook) look = pip_look_copy(pip_chart_get_look(chart));

  look->has_x_min = look->has_x_max = FALSE;
  look->x_min = look->x_max = 0;
  pip_chart_set_look(chart, look);
}

void pip_chart_toggle_series(PipChart *chart, const PipPlot *plot, int series) {
  g_autoptr(PipLook) look = pip_look_copy(pip_chart_get_look(chart));
  int sampled = pip_plot_get_series(plot, series)->sample_of;
  int exact = sampled >= 0 ? sampled : series;

  pip_look_hide_series(look, plot, exact, !pip_look_hides_series(look, plot, exact));
  pip_chart_set_look(chart, look);
}

GMenuModel *pip_chart_menu_new(const PipLayout *layout) {
  const PipPlot *plot = pip_layout_get_plot(layout);
  GMenu *menu = g_menu_new();
  g_autoptr(GMenu) view = g_menu_new();
  g_autoptr(GMenu) series = g_menu_new();
  g_autoptr(GMenu) output = g_menu_new();

  for (int i = 0; i < (int)plot->series->len; i++) {
    const PipSeries *one = pip_plot_get_series(plot, i);
    g_autofree char *label = g_strdup_printf(
        pip_layout_shows_series(layout, i) ? _("Hide “%s”") : _("Show “%s”"), one->name);

    if (one->sample_of < 0)
      pip_menu_append_text(series, label, "chart.toggle-series", i);
  }
  g_menu_append(view, _("Zoom In"), "win.zoom-in");
  g_menu_append(view, _("Zoom Out"), "win.zoom-out");
  g_menu_append(view, _("Reset Zoom"), "win.zoom-reset");
  if (plot->series->len > 0)
    g_menu_append_submenu(view, _("Series"), G_MENU_MODEL(series));
  g_menu_append(view, _("Add Annotation…"), "chart.annotate-from-menu");
  g_menu_append(output, _("Copy Chart as Image"), "win.copy-chart");
  g_menu_append(output, _("Export…"), "win.export");
  g_menu_append_section(menu, NULL, G_MENU_MODEL(view));
  g_menu_append_section(menu, NULL, G_MENU_MODEL(output));
  return G_MENU_MODEL(menu);
}
