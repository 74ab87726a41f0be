#include "ui/dialogs/export-all-dialog.h"

#include <glib/gi18n.h>

#include "results/export-charts.h"
#include "ui/app/settings.h"
#include "ui/dialogs/file-chooser.h"
#include "ui/dialogs/format-picker.h"
#include "ui/dialogs/message.h"
#include "ui/dialogs/plot-fetcher.h"
#include "ui/dialogs/progress-bar.h"
#include "ui/dialogs/rows.h"
#include "ui/widgets/shown-text.h"
#include "ui/widgets/util.h"

struct _PipExportAllDialog {
  AdwWindow parent_instance;

  PipFormatPicker *picker;
  GtkCheckButton *after_titles;
  GtkProgressBar *progress_bar;
  GtkLabel *summary;
  AdwBin *files;

  PipDocument *document;
  PipPlotFetcher *fetcher; /* for the titles; NULL once the dialog has closed */
  GFile *folder;
  GCancellable *cancellable; /* cancelled as the dialog closes */
};

G_DEFINE_FINAL_TYPE(PipExportAllDialog, pip_export_all_dialog, ADW_TYPE_WINDOW)

static PipFolderExport get_choices(PipExportAllDialog *self) {
  return (PipFolderExport){pip_format_picker_get_format(self->picker),
                           gtk_check_button_get_active(self->after_titles)};
}

/* NULL while its title is still being worked out. */
static char *name_file(PipExportAllDialog *self, PipChart *chart) {
  PipFolderExport how = get_choices(self);
  const PipFetchedPlot *fetched =
      how.after_titles ? pip_plot_fetcher_get(self->fetcher, chart) : &(PipFetchedPlot){0};

  return fetched != NULL ? pip_chart_name_file_after_title(chart, fetched->plot, how.format) : NULL;
}

/* NULL until all are known. */
static GStrv list_file_names(PipExportAllDialog *self) {
  PipStudy *study = pip_document_get_study(self->document);
  g_auto(GStrv) names = g_new0(char *, pip_study_get_n_charts(study) + 1);

  for (guint i = 0; i < pip_study_get_n_charts(study); i++) {
    names[i] = name_file(self, pip_study_get_chart(study, i));
    if (names[i] == NULL)
      return NULL;
  }
  return g_steal_pointer(&names);
}

static void rename_row_cb(GtkWidget *row, GParamSpec *spec, PipChart *chart) {
  PipExportAllDialog *self = PIP_EXPORT_ALL_DIALOG(gtk_widget_get_root(row));
  g_autofree char *name = self != NULL && self->fetcher != NULL ? name_file(self, chart) : NULL;

  if (name != NULL)
    adw_preferences_row_set_title(ADW_PREFERENCES_ROW(row), name);
}

static AdwPreferencesGroup *start_list(PipExportAllDialog *self, const char *summary) {
  GtkWidget *group = adw_preferences_group_new();

  gtk_label_set_text(self->summary, PIP_SHOWN(summary));
  adw_bin_set_child(self->files, group);
  return ADW_PREFERENCES_GROUP(group);
}

static void show_plan_cb(PipExportAllDialog *self) {
  g_auto(GStrv) names = list_file_names(self);
  AdwPreferencesGroup *group = start_list(
      self, names != NULL ? _("Each chart keeps the size and style that it has in Export Chart.")
                          : _("Computing…"));

  gtk_widget_action_set_enabled(GTK_WIDGET(self), "export.choose-folder", names != NULL);
  for (guint i = 0; names != NULL && names[i] != NULL; i++) {
    PipChart *chart = pip_study_get_chart(pip_document_get_study(self->document), i);
    AdwActionRow *row = ADW_ACTION_ROW(pip_row_add(group, ADW_TYPE_ACTION_ROW, names[i]));

    adw_action_row_set_subtitle(row, PIP_SHOWN_NAME(pip_chart_get_display_name(chart)));
    g_signal_connect_object(chart, "notify::as-table", G_CALLBACK(rename_row_cb), row,
                            G_CONNECT_SWAPPED);
    if (get_choices(self).format != PIP_FORMAT_CSV)
      adw_action_row_add_suffix(row, pip_table_toggle_new(chart));
  }
}

static void fetched_cb(PipExportAllDialog *self) {
  if (get_choices(self).after_titles)
    show_plan_cb(self);
}

static void add_outcome(AdwPreferencesGroup *group, const PipExportedChart *chart) {
  g_autofree char *name = pip_file_dup_display_name(chart->file);
  g_autofree char *warnings = g_strjoinv("\n", chart->warnings);
  AdwActionRow *row = ADW_ACTION_ROW(pip_row_add(group, ADW_TYPE_ACTION_ROW, name));
  GtkWidget *icon = gtk_image_new_from_icon_name(chart->error != NULL ? "dialog-error-symbolic"
                                                 : *warnings != '\0'  ? "dialog-warning-symbolic"
                                                                      : "object-select-symbolic");

  gtk_widget_add_css_class(icon, chart->error != NULL ? "error"
                                 : *warnings != '\0'  ? "warning"
                                                      : "success");
  pip_set_accessible_name(icon, chart->error != NULL ? _("Not exported") : _("Exported"));
  adw_action_row_add_prefix(row, icon);
  adw_action_row_set_subtitle(row,
                              PIP_SHOWN(chart->error != NULL ? chart->error->message : warnings));
}

static void show_outcomes(PipExportAllDialog *self, const GPtrArray *charts) {
  guint n_failed = 0;
  gboolean warned = FALSE;

  for (guint i = 0; i < charts->len; i++) {
    const PipExportedChart *chart = charts->pdata[i];

    n_failed += chart->error != NULL;
    warned |= chart->warnings[0] != NULL;
  }

  g_autofree char *summary =
      n_failed > 0 ? g_strdup_printf(ngettext("%u chart could not be exported.",
                                              "%u charts could not be exported.", n_failed),
                                     n_failed)
                   : g_strdup_printf(ngettext("%u chart was exported.", "%u charts were exported.",
                                              charts->len),
                                     charts->len);
  if (n_failed == 0 && !warned) {
    pip_window_tell(PIP_WINDOW(gtk_window_get_transient_for(GTK_WINDOW(self))), summary);
    gtk_window_close(GTK_WINDOW(self));
    return;
  }
  AdwPreferencesGroup *group = start_list(self, summary);
  for (guint i = 0; i < charts->len; i++)
    add_outcome(group, charts->pdata[i]);
}

static void set_working(PipExportAllDialog *self, PipProgress *progress) {
  gtk_widget_action_set_enabled(GTK_WIDGET(self), "export.choose-folder", progress == NULL);
  gtk_widget_set_sensitive(GTK_WIDGET(self->picker), progress == NULL);
  gtk_widget_set_sensitive(GTK_WIDGET(self->after_titles), progress == NULL);
  gtk_widget_set_sensitive(GTK_WIDGET(self->files), progress == NULL);
  pip_progress_bar_follow(self->progress_bar, progress);
}

static void written_cb(GObject *source, GAsyncResult *result, gpointer data) {
  g_autoptr(PipExportAllDialog) self = data;
  g_autoptr(GPtrArray) charts = pip_study_export_charts_finish(result, NULL);

  if (g_cancellable_is_cancelled(self->cancellable))
    return;
  set_working(self, NULL);
  show_outcomes(self, charts);
}

static void write_cb(PipExportAllDialog *self) {
  PipFolderExport how = get_choices(self);
  g_autoptr(PipProgress) progress = pip_progress_new();

  set_working(self, progress);
  pip_study_export_charts_async(pip_document_get_study(self->document), self->folder, &how,
                                &(PipEffort){.progress = progress}, self->cancellable, written_cb,
                                g_object_ref(self));
}

static guint count_existing(PipExportAllDialog *self) {
  g_auto(GStrv) names = list_file_names(self);
  guint count = 0;

  for (char **name = names; name != NULL && *name != NULL; name++) {
    g_autoptr(GFile) file = g_file_get_child(self->folder, *name);

    count += g_file_query_exists(file, NULL);
  }
  return count;
}

void pip_export_all_dialog_write(PipExportAllDialog *self, GFile *folder) {
  g_set_object(&self->folder, folder);
  guint n_existing = count_existing(self);
  if (n_existing == 0) {
    write_cb(self);
    return;
  }

  g_autofree char *name = pip_file_dup_display_name(folder);
  g_autofree char *body =
      g_strdup_printf(ngettext("%u of these files is already in “%s”.",
                               "%u of these files are already in “%s”.", n_existing),
                      n_existing, name);
  AdwMessageDialog *question = pip_question_new(GTK_WINDOW(self), _("Replace Files?"), body);
  pip_question_add_response(question, "replace", _("_Replace"), ADW_RESPONSE_DESTRUCTIVE);
  g_signal_connect_object(question, "response::replace", G_CALLBACK(write_cb), self,
                          G_CONNECT_SWAPPED);
  gtk_window_present(GTK_WINDOW(question));
}

static void folder_chosen_cb(GtkWindow *dialog, GFile *folder) {
  if (folder != NULL)
    pip_export_all_dialog_write(PIP_EXPORT_ALL_DIALOG(dialog), folder);
}

static void choose_folder_action(GtkWidget *widget, const char *action, GVariant *target) {
  GFile *study_file = pip_document_get_file(PIP_EXPORT_ALL_DIALOG(widget)->document);

  pip_file_chooser_run(pip_file_chooser_new(GTK_WINDOW(widget), _("Export to Folder"),
                                            GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, _("_Export"),
                                            study_file),
                       folder_chosen_cb);
}

static void pip_export_all_dialog_unrealize(GtkWidget *widget) {
  PipExportAllDialog *self = PIP_EXPORT_ALL_DIALOG(widget);

  g_cancellable_cancel(self->cancellable);
  g_signal_handlers_disconnect_by_data(self->after_titles, self);
  g_clear_object(&self->fetcher);
  GTK_WIDGET_CLASS(pip_export_all_dialog_parent_class)->unrealize(widget);
}

static void pip_export_all_dialog_finalize(GObject *object) {
  PipExportAllDialog *self = PIP_EXPORT_ALL_DIALOG(object);

  g_clear_object(&self->fetcher);
  g_clear_object(&self->folder);
  g_object_unref(self->cancellable);
  g_object_unref(self->document);
  G_OBJECT_CLASS(pip_export_all_dialog_parent_class)->finalize(object);
}

static void pip_export_all_dialog_class_init(PipExportAllDialogClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  G_OBJECT_CLASS(klass)->finalize = pip_export_all_dialog_finalize;
  widget_class->unrealize = pip_export_all_dialog_unrealize;

  g_type_ensure(PIP_TYPE_FORMAT_PICKER);
  gtk_widget_class_set_template_from_resource(
      widget_class, "/io/github/pipsmith/Pipsmith/dialogs/export-all-dialog.ui");
  gtk_widget_class_bind_template_child(widget_class, PipExportAllDialog, picker);
  gtk_widget_class_bind_template_child(widget_class, PipExportAllDialog, after_titles);
  gtk_widget_class_bind_template_child(widget_class, PipExportAllDialog, progress_bar);
  gtk_widget_class_bind_template_child(widget_class, PipExportAllDialog, summary);
  gtk_widget_class_bind_template_child(widget_class, PipExportAllDialog, files);
  gtk_widget_class_bind_template_callback(widget_class, show_plan_cb);
  gtk_widget_class_install_action(widget_class, "export.choose-folder", NULL, choose_folder_action);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void pip_export_all_dialog_init(PipExportAllDialog *self) {
  self->cancellable = g_cancellable_new();
  gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWindow *pip_export_all_dialog_new(PipWindow *window) {
  PipExportAllDialog *self =
      pip_dialog_attach(g_object_new(PIP_TYPE_EXPORT_ALL_DIALOG, NULL), window);

  self->document = g_object_ref(pip_window_get_document(window));
  self->fetcher = pip_plot_fetcher_new(pip_window_get_updater(window));
  g_signal_connect_object(self->fetcher, "fetched", G_CALLBACK(fetched_cb), self,
                          G_CONNECT_SWAPPED);
  g_settings_bind(pip_settings_get(), "names-from-titles", self->after_titles, "active",
                  G_SETTINGS_BIND_NO_SENSITIVITY);
  g_signal_connect_swapped(self->after_titles, "toggled", G_CALLBACK(show_plan_cb), self);
  show_plan_cb(self);
  gtk_widget_grab_focus(gtk_window_get_default_widget(GTK_WINDOW(self)));
  return GTK_WINDOW(self);
}
