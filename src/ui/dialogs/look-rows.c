#include "ui/dialogs/look-rows.h"

#include <glib/gi18n.h>
#include <math.h>

#include "chart/text/numerals.h"
#include "ui/dialogs/amount-row.h"
#include "ui/dialogs/look-link.h"
#include "ui/dialogs/rows.h"
#include "ui/widgets/shown-text.h"
#include "ui/widgets/util.h"

AdwPreferencesGroup *pip_look_add_group(GtkBox *box, const char *title) {
  AdwPreferencesGroup *group = g_object_new(ADW_TYPE_PREFERENCES_GROUP, "title", title, NULL);

  gtk_box_append(box, GTK_WIDGET(group));
  return group;
}

static void show_choice(const PipLookLink *link, const PipLook *look) {
  g_autofree char *nick = pip_look_spell(look, link->key);

  for (guint i = 0; link->nicks[i] != NULL; i++) {
    if (g_str_equal(link->nicks[i], nick))
      adw_combo_row_set_selected(link->control, i);
  }
}

static void store_choice(const PipLookLink *link, PipLook *look) {
  guint index = adw_combo_row_get_selected(link->control);

  if (index != GTK_INVALID_LIST_POSITION)
    pip_look_set(look, link->key, link->nicks[index], NULL);
}

/* The labels are in the order of the key's nicks. */
static GtkWidget *add_choice(const PipLookForm *form, const char *key, const char *title,
                             const char *const *labels) {
  AdwComboRow *row = pip_row_add_choice(form->group, title, labels);

  pip_look_tie(
      form, (PipLookLink){show_choice, store_choice, key, row, .nicks = pip_look_list_nicks(key)},
      "notify::selected");
  return pip_look_offer_house_style(form, row, key);
}

static void add_theme(const PipLookForm *form) {
  const char *labels[PIP_N_THEMES + 1] = {NULL};

  for (PipTheme theme = 0; theme < PIP_N_THEMES; theme++)
    labels[theme] = pip_theme_get_label(theme);
  add_choice(form, "theme", _("Theme"), labels);
}

static GtkWidget *add_legend(const PipLookForm *form) {
  const char *labels[PIP_N_LEGEND_PLACES + 1] = {NULL};

  for (PipLegendPlace place = 0; place < PIP_N_LEGEND_PLACES; place++)
    labels[place] = pip_legend_place_get_label(place);
  return add_choice(form, "legend", _("Legend"), labels);
}

static void show_font(const PipLookLink *link, const PipLook *look) {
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

static void store_font(const PipLookLink *link, PipLook *look) {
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

  gtk_expression_bind(pip_shown_name_expression_new(
                          gtk_property_expression_new(GTK_TYPE_STRING_OBJECT, font, "string")),
                      label, "label", item);
  gtk_list_item_set_child(item, label);
}

/* The usual label would widen the whole form for a long name. */
static GtkListItemFactory *make_font_factory(int width_chars) {
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new();

  g_signal_connect(factory, "setup", G_CALLBACK(set_up_font_label_cb),
                   GINT_TO_POINTER(width_chars));
  return factory;
}

static void add_font(const PipLookForm *form) {
  g_autoptr(GtkListItemFactory) button_factory = make_font_factory(8);
  g_autoptr(GtkListItemFactory) list_factory = make_font_factory(28);
  GtkWidget *fonts = gtk_drop_down_new(
      list_fonts(), gtk_property_expression_new(GTK_TYPE_STRING_OBJECT, NULL, "string"));

  gtk_drop_down_set_factory(GTK_DROP_DOWN(fonts), button_factory);
  gtk_drop_down_set_list_factory(GTK_DROP_DOWN(fonts), list_factory);
  pip_set_accessible_name(gtk_widget_get_first_child(fonts), _("Font"));
  gtk_drop_down_set_enable_search(GTK_DROP_DOWN(fonts), TRUE);
  pip_look_tie(form, (PipLookLink){show_font, store_font, .control = fonts}, "notify::selected");
  pip_look_offer_house_style(form, pip_row_add_control(form->group, _("Font"), fonts), "font");
}

static void show_switch(const PipLookLink *link, const PipLook *look) {
  g_autofree char *text = pip_look_spell(look, link->key);

  gtk_switch_set_active(link->control, g_strcmp0(text, "true") == 0);
}

static void store_switch(const PipLookLink *link, PipLook *look) {
  pip_look_set(look, link->key, gtk_switch_get_active(link->control) ? "true" : "false", NULL);
}

GtkWidget *pip_look_add_switch(const PipLookForm *form, const char *key, const char *title) {
  GtkWidget *control = gtk_switch_new();

  pip_look_tie(form, (PipLookLink){show_switch, store_switch, key, control}, "notify::active");
  return pip_look_offer_house_style(form, pip_row_add_control(form->group, title, control), key);
}

static void show_text(const PipLookLink *link, const PipLook *look) {
  g_autofree char *own = pip_look_get(look, link->key);
  const char *text = own != NULL ? own : link->text;

  if (!g_str_equal(text, gtk_editable_get_text(link->control)))
    gtk_editable_set_text(link->control, text);
  gtk_widget_set_visible(link->reset, own != NULL);
}

static void store_text(const PipLookLink *link, PipLook *look) {
  const char *text = gtk_editable_get_text(link->control);

  pip_look_set(look, link->key, g_str_equal(text, link->text) ? NULL : text, NULL);
}

GtkWidget *pip_look_add_text(const PipLookForm *form, const char *key, const char *title,
                             const char *automatic) {
  GtkWidget *row = pip_row_add(form->group, ADW_TYPE_ENTRY_ROW, title);
  GtkWidget *reset = pip_look_make_reset_button();

  adw_entry_row_add_suffix(ADW_ENTRY_ROW(row), reset);
  pip_look_tie(form,
               (PipLookLink){show_text, store_text, key, row,
                             .text = g_strdup(automatic != NULL ? automatic : ""), .reset = reset},
               "changed");
  return row;
}

static void show_amount(const PipLookLink *link, const PipLook *look) {
  g_autofree char *text = pip_look_get(look, link->key);

  pip_amount_row_set_value(link->control,
                           text != NULL ? g_ascii_strtod(text, NULL) * link->scale : NAN);
}

static void store_amount(const PipLookLink *link, PipLook *look) {
  double value = pip_amount_row_get_value(link->control) / link->scale;
  char number[G_ASCII_DTOSTR_BUF_SIZE];

  g_ascii_formatd(number, sizeof number, value == floor(value) ? "%.0f" : "%.15g", value);
  g_autofree char *text = g_strconcat(number, link->unit, NULL);
  pip_look_set(look, link->key, isnan(value) ? NULL : text, NULL);
}

static GtkWidget *add_amount(const PipLookForm *form, const char *key, const char *title,
                             double scale, const char *unit) {
  GtkWidget *row = pip_row_add(form->group, PIP_TYPE_AMOUNT_ROW, title);

  g_object_set(row, "placeholder", _("Automatic"), NULL);
  pip_look_tie(form,
               (PipLookLink){show_amount, store_amount, key, row, .scale = scale, .unit = unit},
               "changed");
  return pip_look_offer_house_style(form, row, key);
}

static void add_text_size(const PipLookForm *form) {
  GtkWidget *row = add_amount(form, "text-size", _("Text size"), 1, NULL);

  /* Translators: typographic points. */
  g_object_set(row, "unit", _("pt"), "minimum", PIP_MIN_TEXT_SIZE, "maximum", PIP_MAX_TEXT_SIZE,
               NULL);
}

static void add_margin(const PipLookForm *form) {
  GtkWidget *row = add_amount(form, "margin", C_("page", "Margin"), 1, "mm");

  g_object_set(row, "unit", "mm", "minimum", 0.0, "maximum", PIP_MAX_MARGIN_MM, NULL);
}

GtkWidget *pip_look_add_x_bound(const PipLookForm *form, const char *key, const char *title) {
  GtkWidget *row = add_amount(form, key, title, 1, NULL);

  g_object_set(row, "whole", TRUE, NULL);
  return row;
}

GtkWidget *pip_look_add_y_bound(const PipLookForm *form, const char *key, const char *title,
                                PipYKind kind) {
  gboolean in_percent = kind == PIP_Y_CHANCE || kind == PIP_Y_CHANCE_DIFFERENCE;
  GtkWidget *row = add_amount(form, key, title, in_percent ? 100 : 1, NULL);

  if (in_percent) {
    g_object_set(row, "unit", "%", "minimum", kind == PIP_Y_CHANCE ? 0.0 : -100.0, "maximum", 100.0,
                 NULL);
  }
  return row;
}

PipStyleRows pip_look_add_style_rows(const PipLookForm *form) {
  PipStyleRows rows;

  add_theme(form);
  add_font(form);
  add_text_size(form);
  add_margin(form);
  pip_look_add_switch(form, "transparent", _("Transparent background"));
  rows.legend = add_legend(form);
  rows.value_labels = pip_look_add_switch(form, "value-labels", _("Value labels"));
  rows.gridlines = pip_look_add_switch(form, "gridlines", _("Gridlines"));
  rows.stripes = pip_look_add_switch(form, "stripes", _("Stripes in tables"));
  pip_look_add_switch(form, "live-text", _("Editable text in SVG"));
  return rows;
}

void pip_look_add_number_rows(const PipLookForm *form) {
  g_auto(GStrv) chances = pip_list_chance_forms();
  g_auto(GStrv) decimals = pip_list_decimals_choices();

  add_choice(form, "chances", _("Chances as"), (const char *const *)chances);
  add_choice(form, "decimals", _("Decimals"), (const char *const *)decimals);
  pip_look_add_switch(form, "percent-sign", _("Percent sign"));
  pip_look_add_switch(form, "shading", _("Shading in grids"));
}
