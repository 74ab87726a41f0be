#include "ui/dialogs/page-editor.h"

#include <glib/gi18n.h>
#include <math.h>

#include "ui/dialogs/amount-row.h"
#include "ui/dialogs/rows.h"
#include "ui/widgets/util.h"

struct _PipPageEditor {
  AdwPreferencesGroup parent_instance;

  AdwComboRow *preset;
  AdwComboRow *unit;
  PipAmountRow *width;
  PipAmountRow *height;
  PipAmountRow *dpi;

  PipChart *chart;
  gboolean for_drawing;
};

G_DEFINE_FINAL_TYPE(PipPageEditor, pip_page_editor, ADW_TYPE_PREFERENCES_GROUP)

static const struct {
  double smallest;
  double largest;
  double steps; /* in one unit, after a conversion */
} units[PIP_N_UNITS] = {
    [PIP_UNIT_MM] = {1, 5000, 10},
    [PIP_UNIT_INCH] = {0.1, 200, 1000},
    [PIP_UNIT_PIXEL] = {1, PIP_MAX_IMAGE_SIDE, 1},
};

static PipLength convert(PipLength length, PipUnit unit, int dpi) {
  if (length.unit == unit || length.value == 0)
    return (PipLength){length.value, unit};
  double value = round(pip_length_convert(length, unit, dpi).value * units[unit].steps);
  return (PipLength){CLAMP(value / units[unit].steps, units[unit].smallest, units[unit].largest),
                     unit};
}

static void show_length(PipAmountRow *row, PipLength length) {
  g_object_set(row, "minimum", units[length.unit].smallest, "maximum", units[length.unit].largest,
               "whole", length.unit == PIP_UNIT_PIXEL, "unit", pip_unit_get_nick(length.unit),
               NULL);
  pip_amount_row_set_value(row, length.value > 0 ? length.value : NAN);
}

static void show_page_cb(PipPageEditor *self) {
  PipPage page = pip_chart_get_page(self->chart);

  PIP_UNHEARD (self->preset, self)
    adw_combo_row_set_selected(self->preset, pip_page_find_preset(&page));
  PIP_UNHEARD (self->unit, self)
    adw_combo_row_set_selected(self->unit, page.width.unit);
  show_length(self->width, page.width);
  show_length(self->height, convert(page.height, page.width.unit, page.dpi));
  pip_amount_row_set_value(self->dpi, page.dpi);
  gtk_widget_set_visible(GTK_WIDGET(self->dpi), !self->for_drawing ||
                                                    page.width.unit == PIP_UNIT_PIXEL ||
                                                    page.height.unit == PIP_UNIT_PIXEL);
}

static void preset_chosen_cb(PipPageEditor *self) {
  PipPreset preset = adw_combo_row_get_selected(self->preset);
  PipPage page = pip_chart_get_page(self->chart);

  if (preset >= PIP_N_PRESETS)
    return;
  pip_page_apply_preset(&page, preset);
  pip_chart_set_page(self->chart, &page);
}

static void unit_chosen_cb(PipPageEditor *self) {
  PipUnit unit = adw_combo_row_get_selected(self->unit);
  PipPage page = pip_chart_get_page(self->chart);

  if (unit >= PIP_N_UNITS)
    return;
  page.width = convert(page.width, unit, page.dpi);
  page.height = convert(page.height, unit, page.dpi);
  pip_chart_set_page(self->chart, &page);
}

static void amount_changed_cb(PipPageEditor *self, PipAmountRow *row) {
  PipPage page = pip_chart_get_page(self->chart);
  double value = pip_amount_row_get_value(row);

  if (row == self->width)
    page.width.value = value;
  else if (row == self->height)
    page.height = (PipLength){isnan(value) ? 0 : value, page.width.unit};
  else
    page.dpi = (int)value;
  pip_chart_set_page(self->chart, &page);
}

static PipAmountRow *add_amount(PipPageEditor *self, const char *title) {
  GtkWidget *row = pip_row_add(ADW_PREFERENCES_GROUP(self), PIP_TYPE_AMOUNT_ROW, title);

  g_signal_connect_swapped(row, "changed", G_CALLBACK(amount_changed_cb), self);
  return PIP_AMOUNT_ROW(row);
}

static void pip_page_editor_class_init(PipPageEditorClass *klass) {
}

static void pip_page_editor_init(PipPageEditor *self) {
  AdwPreferencesGroup *group = ADW_PREFERENCES_GROUP(self);
  const char *presets[PIP_N_PRESETS + 2] = {[PIP_N_PRESETS] = C_("size", "Custom")};
  const char *unit_labels[PIP_N_UNITS + 1] = {NULL};

  for (PipPreset preset = 0; preset < PIP_N_PRESETS; preset++)
    presets[preset] = pip_preset_get_label(preset);
  for (PipUnit unit = 0; unit < PIP_N_UNITS; unit++)
    unit_labels[unit] = pip_unit_get_label(unit);

  self->preset = pip_row_add_choice(group, _("Size"), presets);
  self->unit = pip_row_add_choice(group, _("Unit"), unit_labels);
  self->width = add_amount(self, _("Width"));
  self->height = add_amount(self, _("Height"));
  self->dpi = add_amount(self, _("Resolution"));
  g_object_set(self->height, "placeholder", _("Automatic"), NULL);
  /* Translators: dots per inch. */
  g_object_set(self->dpi, "unit", _("dpi"), "whole", TRUE, "minimum", (double)PIP_MIN_DPI,
               "maximum", (double)PIP_MAX_DPI, NULL);
}

void pip_page_editor_set_chart(PipPageEditor *self, PipChart *chart) {
  self->chart = chart;
  show_page_cb(self);
  g_signal_connect_object(chart, "notify::page", G_CALLBACK(show_page_cb), self, G_CONNECT_SWAPPED);
  g_signal_connect_swapped(self->preset, "notify::selected", G_CALLBACK(preset_chosen_cb), self);
  g_signal_connect_swapped(self->unit, "notify::selected", G_CALLBACK(unit_chosen_cb), self);
}

void pip_page_editor_set_for_drawing(PipPageEditor *self, gboolean for_drawing) {
  if (self->for_drawing == for_drawing)
    return;
  self->for_drawing = for_drawing;
  show_page_cb(self);
}
