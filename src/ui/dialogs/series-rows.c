/* The rows for one series of a chart, or for one place in the house style. */

#include <glib/gi18n.h>
#include <math.h>

#include "chart/data/look-traits.h"
#include "chart/text/view.h"
#include "study/house-style.h"
#include "ui/dialogs/look-link.h"
#include "ui/dialogs/rows.h"
#include "ui/widgets/shown-text.h"
#include "ui/widgets/util.h"

static int get_slot(const PipLookLink *link) {
  return link->plot != NULL ? pip_plot_get_series(link->plot, link->series)->slot % PIP_MAX_SERIES
                            : link->series;
}

/* What a chart goes back to is the house style's colour, and what that goes back to is none. */
static PipColour get_inherited_colour(const PipLookLink *link) {
  PipStudy *study = link->form.chart != NULL ? pip_part_get_study(link->form.chart) : NULL;

  return study != NULL ? pip_study_get_house_style(study)->colours[get_slot(link)] : (PipColour){0};
}

static gboolean has_own_colour(const PipLookLink *link, const PipLook *look) {
  PipColour own = look->colours[get_slot(link)];
  PipColour inherited = get_inherited_colour(link);

  return own.red != inherited.red || own.green != inherited.green || own.blue != inherited.blue ||
         own.alpha != inherited.alpha;
}

static void show_colour(const PipLookLink *link, const PipLook *look) {
  PipColour colour = link->plot != NULL
                         ? pip_look_get_series_colour(look, look->theme, link->plot, link->series)
                         : pip_look_get_colour(look, look->theme, link->series);
  gboolean applies = !pip_theme_is_grey(look->theme);

  gtk_color_chooser_set_rgba(link->control,
                             &(GdkRGBA){colour.red, colour.green, colour.blue, colour.alpha});
  gtk_widget_set_visible(link->control, applies);
  gtk_widget_set_visible(link->reset, applies && has_own_colour(link, look));
}

static void store_colour(const PipLookLink *link, PipLook *look) {
  GdkRGBA colour;

  gtk_color_chooser_get_rgba(link->control, &colour);
  /* The study file holds eight bits for each. */
  look->colours[get_slot(link)] =
      (PipColour){round(colour.red * 255.0) / 255, round(colour.green * 255.0) / 255,
                  round(colour.blue * 255.0) / 255, 1};
}

static void clear_colour(const PipLookLink *link, PipLook *look) {
  look->colours[get_slot(link)] = get_inherited_colour(link);
}

static void show_visibility(const PipLookLink *link, const PipLook *look) {
  gtk_check_button_set_active(link->control,
                              !pip_look_hides_series(look, link->plot, link->series));
}

static void store_visibility(const PipLookLink *link, PipLook *look) {
  pip_look_hide_series(look, link->plot, link->series, !gtk_check_button_get_active(link->control));
}

static void show_trait(const PipLookLink *link, const PipLook *look) {
  int choice = link->plot != NULL
                   ? pip_look_get_trait_of(look, link->trait, link->plot, link->series)
                   : pip_look_get_trait_at(look, link->trait, link->series);

  adw_combo_row_set_selected(link->control, choice - PIP_TRAIT_AUTO);
}

static void store_trait(const PipLookLink *link, PipLook *look) {
  guint index = adw_combo_row_get_selected(link->control);
  int choice = PIP_TRAIT_AUTO + (int)MIN(index, (guint)pip_trait_count_choices(link->trait));

  if (link->plot != NULL)
    pip_look_set_trait_of(look, link->trait, link->plot, link->series, choice);
  else
    pip_look_set_trait_at(look, link->trait, link->series, choice);
}

static void add_trait(const PipLookForm *form, AdwExpanderRow *parent, const PipPlot *plot,
                      int series, PipTrait trait) {
  const char *titles[] = {C_("pen", "Line"), C_("pen", "Marker"), C_("pen", "Fill")};
  g_autoptr(GtkStringList) labels = gtk_string_list_new(NULL);

  for (int choice = PIP_TRAIT_AUTO; choice < pip_trait_count_choices(trait); choice++)
    gtk_string_list_append(labels, pip_trait_get_label(trait, choice));
  GtkWidget *row = g_object_new(ADW_TYPE_COMBO_ROW, "title", titles[trait], "model", labels, NULL);
  adw_expander_row_add_row(parent, row);
  pip_look_tie(form,
               (PipLookLink){show_trait, store_trait, .control = row, .plot = plot,
                             .series = series, .trait = trait},
               "notify::selected");
}

/* A button for the colour, after one that takes it back. */
static GtkWidget *make_colour(const PipLookForm *form, const char *label, const PipPlot *plot,
                              int series) {
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
  GtkWidget *colour = g_object_new(GTK_TYPE_COLOR_BUTTON, "valign", GTK_ALIGN_CENTER, "modal", TRUE,
                                   "use-alpha", FALSE, NULL);
  GtkWidget *reset = pip_look_make_reset_button();

  pip_set_accessible_name(gtk_widget_get_first_child(colour), label);
  gtk_widget_set_tooltip_text(colour, PIP_SHOWN(label));
  gtk_box_append(GTK_BOX(box), reset);
  gtk_box_append(GTK_BOX(box), colour);
  pip_look_tie(form,
               (PipLookLink){show_colour, store_colour, .control = colour, .reset = reset,
                             .clear = clear_colour, .plot = plot, .series = series},
               "color-set");
  return box;
}

/* It goes with its button, in the grey themes. */
static void add_colour_row(const PipLookForm *form, const char *label, const PipPlot *plot,
                           int series) {
  GtkWidget *row = pip_row_add(form->group, ADW_TYPE_ACTION_ROW, label);
  GtkWidget *box = make_colour(form, label, plot, series);

  adw_action_row_add_suffix(ADW_ACTION_ROW(row), box);
  g_object_bind_property(gtk_widget_get_last_child(box), "visible", row, "visible",
                         G_BINDING_SYNC_CREATE);
}

static AdwExpanderRow *add_row(const PipLookForm *form, const char *name, const PipPlot *plot,
                               int series) {
  AdwExpanderRow *row = ADW_EXPANDER_ROW(pip_row_add(form->group, ADW_TYPE_EXPANDER_ROW, name));
  /* Translators: %s is the name of a series in a chart. */
  g_autofree char *colour_name = g_strdup_printf(_("Colour of %s"), name);
  gboolean has_lines = plot == NULL || (plot->style == PIP_PLOT_LINES && !plot->stacked);

  adw_expander_row_add_action(row, make_colour(form, colour_name, plot, series));
  for (PipTrait trait = 0; trait < PIP_N_TRAITS; trait++) {
    if (plot == NULL || has_lines == (trait != PIP_TRAIT_FILL))
      add_trait(form, row, plot, series, trait);
  }
  return row;
}

static GtkWidget *make_check(const PipLookForm *form, const PipPlot *plot, int index) {
  GtkWidget *shown = g_object_new(GTK_TYPE_CHECK_BUTTON, "valign", GTK_ALIGN_CENTER, NULL);

  pip_set_accessible_name(shown, pip_plot_get_series(plot, index)->name);
  pip_look_tie(form,
               (PipLookLink){show_visibility, store_visibility, .control = shown, .plot = plot,
                             .series = index},
               "toggled");
  return shown;
}

/* A row of a grid can only be left out, and the bars of a list only be coloured. */
void pip_look_add_series(const PipLookForm *form, const PipPlot *plot, int index) {
  const char *name = pip_plot_get_series(plot, index)->name;

  if (plot->listed) {
    g_autofree char *label = g_strdup_printf(_("Colour of %s"), name);
    add_colour_row(form, label, plot, index);
  } else if (plot->style == PIP_PLOT_GRID) {
    AdwActionRow *row = ADW_ACTION_ROW(pip_row_add(form->group, ADW_TYPE_ACTION_ROW, name));
    GtkWidget *shown = make_check(form, plot, index);

    adw_action_row_add_prefix(row, shown);
    adw_action_row_set_activatable_widget(row, shown);
  } else {
    adw_expander_row_add_prefix(add_row(form, name, plot, index), make_check(form, plot, index));
  }
}

void pip_look_add_shading_colour(const PipLookForm *form) {
  add_colour_row(form, _("Colour of the shading"), NULL, 0);
}

GtkWidget *pip_look_add_place(const PipLookForm *form, int place) {
  /* Translators: the first, second or third series of any chart. */
  g_autofree char *name = g_strdup_printf(_("Series %d"), place + 1);

  return GTK_WIDGET(add_row(form, name, NULL, place));
}
