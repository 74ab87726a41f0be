#include "ui/dialogs/folio-editor.h"

#include <glib/gi18n.h>
#include <math.h>

#include "study/house-style.h"
#include "ui/dialogs/amount-row.h"
#include "ui/dialogs/format-picker.h"
#include "ui/dialogs/look-rows.h"
#include "ui/dialogs/rows.h"
#include "ui/widgets/shown-text.h"
#include "ui/widgets/util.h"

struct _PipFolioEditor {
  GtkBox parent_instance;

  AdwComboRow *paper;
  PipAmountRow *width;
  PipAmountRow *height;
  GtkSwitch *landscape;
  GtkSpinButton *columns;
  AdwComboRow *theme; /* with one more choice while the charts differ */
  PipAmountRow *margin;
  PipAmountRow *gap;
  PipAmountRow *text_size;
  GtkSwitch *heading;

  PipStudy *study;
};

G_DEFINE_FINAL_TYPE(PipFolioEditor, pip_folio_editor, GTK_TYPE_BOX)

static void show_length(PipAmountRow *row, PipLength length, double least_mm) {
  double mm = pip_length_convert((PipLength){1, length.unit}, PIP_UNIT_MM, 1).value;

  g_object_set(row, "minimum", least_mm / mm, "maximum", PIP_MAX_PAGE_MM / mm, "unit",
               pip_unit_get_nick(length.unit), NULL);
  pip_amount_row_set_value(row, length.value);
}

static void show_folio_cb(PipFolioEditor *self) {
  PipFolio folio = pip_study_get_folio(self->study);

  PIP_UNHEARD (self->paper, self)
    adw_combo_row_set_selected(self->paper, folio.paper);
  PIP_UNHEARD (self->landscape, self)
    gtk_switch_set_active(self->landscape, folio.landscape);
  PIP_UNHEARD (self->heading, self)
    gtk_switch_set_active(self->heading, folio.heading);
  PIP_UNHEARD (self->columns, self)
    gtk_spin_button_set_value(self->columns, folio.columns);
  gtk_widget_set_visible(GTK_WIDGET(self->width), folio.paper == PIP_PAPER_OTHER);
  gtk_widget_set_visible(GTK_WIDGET(self->height), folio.paper == PIP_PAPER_OTHER);
  if (folio.paper == PIP_PAPER_OTHER) {
    show_length(self->width, folio.width, 25.4);
    show_length(self->height, folio.height, 25.4);
  }
  show_length(self->margin, folio.margin, 0);
  show_length(self->gap, folio.gap, 0);
  pip_amount_row_set_value(self->text_size, folio.text_size > 0 ? folio.text_size : NAN);
}

static void edited_cb(PipFolioEditor *self) {
  PipFolio folio = pip_study_get_folio(self->study);
  PipPaper paper = adw_combo_row_get_selected(self->paper);
  double text_size = pip_amount_row_get_value(self->text_size);

  /* Other paper starts at the size that the sheet has. */
  if (folio.paper != PIP_PAPER_OTHER) {
    pip_folio_get_size(&(PipFolio){folio.paper}, &folio.width, &folio.height);
  } else {
    folio.width.value = pip_amount_row_get_value(self->width);
    folio.height.value = pip_amount_row_get_value(self->height);
  }
  folio.paper = MIN(paper, PIP_PAPER_OTHER);
  folio.landscape = gtk_switch_get_active(self->landscape);
  folio.heading = gtk_switch_get_active(self->heading);
  folio.columns = gtk_spin_button_get_value_as_int(self->columns);
  folio.margin.value = pip_amount_row_get_value(self->margin);
  folio.gap.value = pip_amount_row_get_value(self->gap);
  folio.text_size = isnan(text_size) ? 0 : text_size;
  pip_study_set_folio(self->study, &folio);
}

static gpointer listen(PipFolioEditor *self, gpointer control, const char *signal) {
  g_signal_connect_object(control, signal, G_CALLBACK(edited_cb), self, G_CONNECT_SWAPPED);
  return control;
}

static PipAmountRow *add_amount(PipFolioEditor *self, AdwPreferencesGroup *group,
                                const char *title) {
  return listen(self, pip_row_add(group, PIP_TYPE_AMOUNT_ROW, title), "changed");
}

static GtkWidget *make_spin(void) {
  GtkWidget *spin = gtk_spin_button_new_with_range(1, PIP_MAX_FOLIO_COLUMNS, 1);

  pip_ignore_scrolling(spin);
  return spin;
}

/* PIP_N_THEMES where they differ. */
static guint find_common_theme(PipStudy *study) {
  PipTheme theme = pip_chart_get_look(pip_study_get_chart(study, 0))->theme;

  for (guint i = 1; i < pip_study_get_n_charts(study); i++)
    if (pip_chart_get_look(pip_study_get_chart(study, i))->theme != theme)
      return PIP_N_THEMES;
  return theme;
}

static void show_theme_cb(PipFolioEditor *self) {
  GListModel *choices = adw_combo_row_get_model(self->theme);
  gboolean differed = g_list_model_get_n_items(choices) > PIP_N_THEMES;
  guint theme = find_common_theme(self->study);

  PIP_UNHEARD (self->theme, self) {
    if (theme == PIP_N_THEMES && !differed)
      gtk_string_list_append(GTK_STRING_LIST(choices), C_("themes", "Various"));
    adw_combo_row_set_selected(self->theme, theme);
    if (theme != PIP_N_THEMES && differed)
      gtk_string_list_remove(GTK_STRING_LIST(choices), PIP_N_THEMES);
  }
}

static void theme_chosen_cb(PipFolioEditor *self) {
  guint theme = adw_combo_row_get_selected(self->theme);

  if (theme < PIP_N_THEMES)
    pip_study_impose_theme(self->study, theme);
}

static void add_theme_row(PipFolioEditor *self, AdwPreferencesGroup *group) {
  const char *labels[PIP_N_THEMES + 1] = {NULL};

  for (PipTheme theme = 0; theme < PIP_N_THEMES; theme++)
    labels[theme] = pip_theme_get_label(theme);
  self->theme = pip_row_add_choice(group, _("Theme of all charts"), labels);
  show_theme_cb(self);
  g_signal_connect_object(self->theme, "notify::selected", G_CALLBACK(theme_chosen_cb), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(self->study, "changed", G_CALLBACK(show_theme_cb), self,
                          G_CONNECT_SWAPPED);
}

static void add_page_rows(PipFolioEditor *self) {
  AdwPreferencesGroup *group = pip_look_add_group(GTK_BOX(self), NULL);
  const char *papers[PIP_PAPER_OTHER + 2] = {NULL};

  for (PipPaper paper = 0; paper <= PIP_PAPER_OTHER; paper++)
    papers[paper] = pip_paper_get_label(paper);
  self->paper = listen(self, pip_row_add_choice(group, _("Paper"), papers), "notify::selected");
  self->width = add_amount(self, group, _("Width"));
  self->height = add_amount(self, group, _("Height"));
  self->landscape = listen(self, gtk_switch_new(), "notify::active");
  pip_row_add_control(group, _("Landscape"), GTK_WIDGET(self->landscape));
  self->columns = listen(self, make_spin(), "value-changed");
  pip_row_add_control(group, C_("sheet", "Columns"), GTK_WIDGET(self->columns));
  add_theme_row(self, group);
}

static void add_fine_rows(PipFolioEditor *self) {
  AdwPreferencesGroup *group = pip_look_add_group(GTK_BOX(self), NULL);
  const char *title = pip_study_get_title(self->study);

  self->heading = listen(self, gtk_switch_new(), "notify::active");
  AdwActionRow *row =
      pip_row_add_control(group, _("The study’s title as heading"), GTK_WIDGET(self->heading));
  adw_action_row_set_subtitle(row, *title ? "" : _("The study has no title yet."));
  self->margin = add_amount(self, group, C_("sheet", "Margin"));
  self->gap = add_amount(self, group, _("Gap between figures"));
  self->text_size = add_amount(self, group, C_("sheet", "Text size"));
  g_object_set(self->text_size, "placeholder", _("Automatic"), "unit", "pt", "minimum",
               PIP_MIN_TEXT_SIZE, "maximum", PIP_MAX_TEXT_SIZE, NULL);
}

static void add_figure_row(AdwPreferencesGroup *group, PipChart *chart) {
  const GBindingFlags both_ways = G_BINDING_SYNC_CREATE | G_BINDING_BIDIRECTIONAL;
  const char *name = pip_chart_get_display_name(chart);
  AdwActionRow *row = ADW_ACTION_ROW(pip_row_add(group, ADW_TYPE_ACTION_ROW, name));
  GtkWidget *check = g_object_new(GTK_TYPE_CHECK_BUTTON, "valign", GTK_ALIGN_CENTER, NULL);
  GtkWidget *table = pip_table_toggle_new(chart);
  GtkWidget *span = make_spin();
  g_autofree char *span_name = g_strdup_printf(_("Columns that “%s” takes"), name);

  g_object_bind_property(chart, "on-sheet", check, "active", both_ways);
  g_object_bind_property(chart, "sheet-span", span, "value", both_ways);
  g_object_bind_property(check, "active", span, "sensitive", G_BINDING_SYNC_CREATE);
  g_object_set(span, "valign", GTK_ALIGN_CENTER, "tooltip-text", PIP_SHOWN(span_name), NULL);
  pip_set_accessible_name(span, span_name);
  adw_action_row_add_prefix(row, check);
  adw_action_row_set_activatable_widget(row, check);
  adw_action_row_add_suffix(row, table);
  adw_action_row_add_suffix(row, span);
  gtk_widget_set_focusable(GTK_WIDGET(row), FALSE);
}

static void pip_folio_editor_class_init(PipFolioEditorClass *klass) {
}

static void pip_folio_editor_init(PipFolioEditor *self) {
  g_object_set(self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 18, NULL);
}

void pip_folio_editor_set_study(PipFolioEditor *self, PipStudy *study) {
  self->study = study;
  add_page_rows(self);

  AdwPreferencesGroup *figures = pip_look_add_group(GTK_BOX(self), _("Figures"));
  adw_preferences_group_set_description(
      figures, _("In the order of their tabs, each with the number of columns that it takes."));
  for (guint i = 0; i < pip_study_get_n_charts(study); i++)
    add_figure_row(figures, pip_study_get_chart(study, i));

  add_fine_rows(self);
  show_folio_cb(self);
  g_signal_connect_object(study, "notify::folio", G_CALLBACK(show_folio_cb), self,
                          G_CONNECT_SWAPPED);
}
