#include "ui/dialogs/look-rows.h"

#include <glib/gi18n.h>
#include <math.h>

#include "chart/text/view.h"
#include "ui/dialogs/amount-row.h"
#include "ui/dialogs/rows.h"
#include "ui/widgets/util.h"

/* Ties a row to the look. The row owns it. */
typedef struct Link Link;
struct Link {
  void (*show)(const Link *link, const PipLook *look);
  void (*store)(const Link *link, PipLook *look);
  const char *key;
  gpointer control;
  char *text;   /* the automatic text */
  double scale; /* the number in the row for a 1 in the look */
  const PipPlot *plot;
  int series;

  PipChart *chart;
  GtkWidget *reset; /* or NULL */
};

static void link_free(gpointer data, GClosure *closure) {
  Link *link = data;

  g_free(link->text);
  g_free(link);
}

static int get_slot(const Link *link) {
  return pip_plot_get_series(link->plot, link->series)->slot % PIP_MAX_SERIES;
}

static void look_changed_cb(Link *link) {
  PIP_UNHEARD (link->control, link)
    link->show(link, pip_chart_get_look(link->chart));
}

static void control_changed_cb(Link *link) {
  g_autoptr(PipLook) look = pip_look_copy(pip_chart_get_look(link->chart));

  link->store(link, look);
  pip_chart_set_look(link->chart, look);
}

static void reset_clicked_cb(Link *link) {
  g_autoptr(PipLook) look = pip_look_copy(pip_chart_get_look(link->chart));

  if (link->key != NULL)
    pip_look_set(look, link->key, NULL, NULL);
  else
    look->colours[get_slot(link)] = (PipColour){0};
  gtk_widget_grab_focus(link->control);
  pip_chart_set_look(link->chart, look);
}

static GtkWidget *make_reset_button(void) {
  return pip_icon_button_new("edit-undo-symbolic", _("Back to Automatic"));
}

/* The control's signal stores the setting. */
static void tie(const PipLookForm *form, Link prototype, const char *signal) {
  Link *link = g_memdup2(&prototype, sizeof prototype);
  GClosure *follow = g_cclosure_new_swap(G_CALLBACK(look_changed_cb), link, NULL);

  link->chart = form->chart;
  look_changed_cb(link);
  g_object_watch_closure(link->control, follow);
  g_signal_connect_closure(form->chart, "notify::look", follow, FALSE);
  g_signal_connect_data(link->control, signal, G_CALLBACK(control_changed_cb), link, link_free,
                        G_CONNECT_SWAPPED);
  if (link->reset != NULL)
    g_signal_connect_swapped(link->reset, "clicked", G_CALLBACK(reset_clicked_cb), link);
}

static void show_theme(const Link *link, const PipLook *look) {
  adw_combo_row_set_selected(link->control, look->theme);
}

static void store_theme(const Link *link, PipLook *look) {
  look->theme = MIN(adw_combo_row_get_selected(link->control), PIP_N_THEMES - 1);
}

GtkWidget *pip_look_add_theme(const PipLookForm *form) {
  const char *labels[PIP_N_THEMES + 1] = {NULL};

  for (PipTheme theme = 0; theme < PIP_N_THEMES; theme++)
    labels[theme] = pip_theme_get_label(theme);
  AdwComboRow *row = pip_row_add_choice(form->group, _("Theme"), labels);
  tie(form, (Link){show_theme, store_theme, .control = row}, "notify::selected");
  return GTK_WIDGET(row);
}

static void show_legend(const Link *link, const PipLook *look) {
  adw_combo_row_set_selected(link->control, look->legend);
}

static void store_legend(const Link *link, PipLook *look) {
  look->legend = MIN(adw_combo_row_get_selected(link->control), PIP_N_LEGEND_PLACES - 1);
}

GtkWidget *pip_look_add_legend(const PipLookForm *form) {
  const char *labels[PIP_N_LEGEND_PLACES + 1] = {NULL};

  for (PipLegendPlace place = 0; place < PIP_N_LEGEND_PLACES; place++)
    labels[place] = pip_legend_place_get_label(place);
  AdwComboRow *row = pip_row_add_choice(form->group, _("Legend"), labels);
  tie(form, (Link){show_legend, store_legend, .control = row}, "notify::selected");
  return GTK_WIDGET(row);
}

static void show_font(const Link *link, const PipLook *look) {
  GtkStringList *fonts = GTK_STRING_LIST(gtk_drop_down_get_model(link->control));
  guint n_fonts = g_list_model_get_n_items(G_LIST_MODEL(fonts));
  guint index = look->font != NULL ? 1 : 0;

  while (index > 0 && index < n_fonts &&
         !g_str_equal(gtk_string_list_get_string(fonts, index), look->font))
    index++;
  /* The study may come from a computer with other fonts. */
  if (index == n_fonts)
    gtk_string_list_append(fonts, look->font);
  gtk_drop_down_set_selected(link->control, index);
}

static void store_font(const Link *link, PipLook *look) {
  GtkStringList *fonts = GTK_STRING_LIST(gtk_drop_down_get_model(link->control));
  guint index = gtk_drop_down_get_selected(link->control);

  pip_look_set(look, "font", index > 0 ? gtk_string_list_get_string(fonts, index) : NULL, NULL);
}

static int compare_families(const void *a, const void *b) {
  return g_utf8_collate(pango_font_family_get_name(*(PangoFontFamily *const *)a),
                        pango_font_family_get_name(*(PangoFontFamily *const *)b));
}

static GListModel *list_fonts(void) {
  GtkStringList *fonts = gtk_string_list_new((const char *[]){_("Automatic"), NULL});
  g_autofree PangoFontFamily **families = NULL;
  int n_families;

  pango_font_map_list_families(pango_cairo_font_map_get_default(), &families, &n_families);
  qsort(families, n_families, sizeof *families, compare_families);
  for (int i = 0; i < n_families; i++)
    gtk_string_list_append(fonts, pango_font_family_get_name(families[i]));
  return G_LIST_MODEL(fonts);
}

static void set_up_font_label_cb(GtkListItemFactory *factory, GtkListItem *item, gpointer width) {
  GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0F, "ellipsize", PANGO_ELLIPSIZE_END,
                                  "width-chars", GPOINTER_TO_INT(width), NULL);
  GtkExpression *font = gtk_property_expression_new(GTK_TYPE_LIST_ITEM, NULL, "item");

  gtk_expression_bind(gtk_property_expression_new(GTK_TYPE_STRING_OBJECT, font, "string"), label,
                      "label", item);
  gtk_list_item_set_child(item, label);
}

/* The usual label would widen the whole form for a long name. */
static GtkListItemFactory *make_font_factory(int width_chars) {
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new();

  g_signal_connect(factory, "setup", G_CALLBACK(set_up_font_label_cb),
                   GINT_TO_POINTER(width_chars));
  return factory;
}

GtkWidget *pip_look_add_font(const PipLookForm *form) {
  g_autoptr(GtkListItemFactory) button_factory = make_font_factory(8);
  g_autoptr(GtkListItemFactory) list_factory = make_font_factory(28);
  GtkWidget *fonts = gtk_drop_down_new(
      list_fonts(), gtk_property_expression_new(GTK_TYPE_STRING_OBJECT, NULL, "string"));

  gtk_drop_down_set_factory(GTK_DROP_DOWN(fonts), button_factory);
  gtk_drop_down_set_list_factory(GTK_DROP_DOWN(fonts), list_factory);
  pip_set_accessible_name(gtk_widget_get_first_child(fonts), _("Font"));
  gtk_drop_down_set_enable_search(GTK_DROP_DOWN(fonts), TRUE);
  tie(form, (Link){show_font, store_font, .control = fonts}, "notify::selected");
  return GTK_WIDGET(pip_row_add_control(form->group, _("Font"), fonts));
}

static void show_switch(const Link *link, const PipLook *look) {
  g_autofree char *text = pip_look_get(look, link->key);

  gtk_switch_set_active(link->control, text != NULL);
}

static void store_switch(const Link *link, PipLook *look) {
  pip_look_set(look, link->key, gtk_switch_get_active(link->control) ? "true" : NULL, NULL);
}

GtkWidget *pip_look_add_switch(const PipLookForm *form, const char *key, const char *title) {
  GtkWidget *control = gtk_switch_new();

  tie(form, (Link){show_switch, store_switch, key, control}, "notify::active");
  return GTK_WIDGET(pip_row_add_control(form->group, title, control));
}

static void show_text(const Link *link, const PipLook *look) {
  g_autofree char *own = pip_look_get(look, link->key);
  const char *text = own != NULL ? own : link->text;

  if (!g_str_equal(text, gtk_editable_get_text(link->control)))
    gtk_editable_set_text(link->control, text);
  gtk_widget_set_visible(link->reset, own != NULL);
}

static void store_text(const Link *link, PipLook *look) {
  const char *text = gtk_editable_get_text(link->control);

  pip_look_set(look, link->key, g_str_equal(text, link->text) ? NULL : text, NULL);
}

GtkWidget *pip_look_add_text(const PipLookForm *form, const char *key, const char *title,
                             const char *automatic) {
  GtkWidget *row = pip_row_add(form->group, ADW_TYPE_ENTRY_ROW, title);
  GtkWidget *reset = make_reset_button();

  adw_entry_row_add_suffix(ADW_ENTRY_ROW(row), reset);
  tie(form,
      (Link){show_text, store_text, key, row, g_strdup(automatic != NULL ? automatic : ""),
             .reset = reset},
      "changed");
  return row;
}

static void show_amount(const Link *link, const PipLook *look) {
  g_autofree char *text = pip_look_get(look, link->key);

  pip_amount_row_set_value(link->control,
                           text != NULL ? g_ascii_strtod(text, NULL) * link->scale : NAN);
}

static void store_amount(const Link *link, PipLook *look) {
  double value = pip_amount_row_get_value(link->control) / link->scale;
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  g_ascii_formatd(text, sizeof text, value == floor(value) ? "%.0f" : "%.15g", value);
  pip_look_set(look, link->key, isnan(value) ? NULL : text, NULL);
}

static GtkWidget *add_amount(const PipLookForm *form, const char *key, const char *title,
                             double scale) {
  GtkWidget *row = pip_row_add(form->group, PIP_TYPE_AMOUNT_ROW, title);

  g_object_set(row, "placeholder", _("Automatic"), NULL);
  tie(form, (Link){show_amount, store_amount, key, row, .scale = scale}, "changed");
  return row;
}

GtkWidget *pip_look_add_text_size(const PipLookForm *form) {
  GtkWidget *row = add_amount(form, "text-size", _("Text size"), 1);

  /* Translators: typographic points. */
  g_object_set(row, "unit", _("pt"), "minimum", PIP_MIN_TEXT_SIZE, "maximum", PIP_MAX_TEXT_SIZE,
               NULL);
  return row;
}

GtkWidget *pip_look_add_x_bound(const PipLookForm *form, const char *key, const char *title) {
  GtkWidget *row = add_amount(form, key, title, 1);

  g_object_set(row, "whole", TRUE, NULL);
  return row;
}

GtkWidget *pip_look_add_y_bound(const PipLookForm *form, const char *key, const char *title,
                                PipYKind kind) {
  gboolean in_percent = kind == PIP_Y_CHANCE || kind == PIP_Y_CHANCE_DIFFERENCE;
  GtkWidget *row = add_amount(form, key, title, in_percent ? 100 : 1);

  if (in_percent) {
    g_object_set(row, "unit", "%", "minimum", kind == PIP_Y_CHANCE ? 0.0 : -100.0, "maximum", 100.0,
                 NULL);
  }
  return row;
}

static void show_colour(const Link *link, const PipLook *look) {
  PipColour colour = pip_look_get_series_colour(look, look->theme, link->plot, link->series);
  gboolean applies = look->theme != PIP_THEME_GREYSCALE;

  gtk_color_chooser_set_rgba(link->control,
                             &(GdkRGBA){colour.red, colour.green, colour.blue, colour.alpha});
  gtk_widget_set_visible(link->control, applies);
  gtk_widget_set_visible(link->reset, applies && look->colours[get_slot(link)].alpha > 0);
}

static void store_colour(const Link *link, PipLook *look) {
  GdkRGBA colour;

  gtk_color_chooser_get_rgba(link->control, &colour);
  /* The study file holds eight bits for each. */
  look->colours[get_slot(link)] =
      (PipColour){round(colour.red * 255.0) / 255, round(colour.green * 255.0) / 255,
                  round(colour.blue * 255.0) / 255, 1};
}

static void show_visibility(const Link *link, const PipLook *look) {
  gtk_check_button_set_active(link->control,
                              !pip_look_hides_series(look, link->plot, link->series));
}

static void store_visibility(const Link *link, PipLook *look) {
  pip_look_hide_series(look, link->plot, link->series, !gtk_check_button_get_active(link->control));
}

GtkWidget *pip_look_add_series(const PipLookForm *form, const PipPlot *plot, int index) {
  const PipSeries *series = pip_plot_get_series(plot, index);
  AdwActionRow *row = ADW_ACTION_ROW(pip_row_add(form->group, ADW_TYPE_ACTION_ROW, series->name));
  GtkWidget *shown = g_object_new(GTK_TYPE_CHECK_BUTTON, "valign", GTK_ALIGN_CENTER, NULL);
  GtkWidget *colour = g_object_new(GTK_TYPE_COLOR_BUTTON, "valign", GTK_ALIGN_CENTER, "modal", TRUE,
                                   "use-alpha", FALSE, NULL);
  GtkWidget *reset = make_reset_button();
  /* Translators: %s is the name of a series in a chart. */
  g_autofree char *colour_name = g_strdup_printf(_("Colour of %s"), series->name);

  pip_set_accessible_name(gtk_widget_get_first_child(colour), colour_name);
  gtk_widget_set_tooltip_text(colour, colour_name);
  gtk_widget_set_focusable(GTK_WIDGET(row), FALSE);
  adw_action_row_add_prefix(row, shown);
  adw_action_row_set_activatable_widget(row, shown);
  adw_action_row_add_suffix(row, reset);
  adw_action_row_add_suffix(row, colour);
  tie(form,
      (Link){show_visibility, store_visibility, .control = shown, .plot = plot, .series = index},
      "toggled");
  tie(form,
      (Link){show_colour, store_colour, .control = colour, .plot = plot, .series = index,
             .reset = reset},
      "color-set");
  return GTK_WIDGET(row);
}
