#include "ui/app/window-actions.h"

#include <glib/gi18n.h>

#include "results/examples.h"
#include "steps/steps.h"
#include "study/edit.h"
#include "ui/app/application.h"
#include "ui/app/document-watch.h"
#include "ui/app/saving.h"
#include "ui/app/settings.h"
#include "ui/app/shortcuts.h"
#include "ui/dialogs/copying.h"
#include "ui/dialogs/export-all-dialog.h"
#include "ui/dialogs/export-dialog.h"
#include "ui/dialogs/file-chooser.h"
#include "ui/dialogs/find-dialog.h"
#include "ui/dialogs/folio-dialog.h"
#include "ui/dialogs/gallery-dialog.h"
#include "ui/dialogs/reference-dialog.h"
#include "ui/dialogs/table-dialog.h"

static PipApplication *get_application(gpointer window) {
  return PIP_APPLICATION(gtk_window_get_application(window));
}

static void file_chosen_cb(GtkWindow *window, GFile *file) {
  if (file != NULL)
    pip_application_open_file(get_application(window), file, PIP_WINDOW(window));
}

static void open_action(GSimpleAction *action, GVariant *target, gpointer window) {
  GtkFileChooser *chooser =
      pip_file_chooser_new(window, _("Open"), GTK_FILE_CHOOSER_ACTION_OPEN, _("_Open"),
                           pip_document_get_file(pip_window_get_document(window)));

  pip_file_chooser_add_filter(chooser, _("Studies, steps and AnyDice programs"),
                              (const char *[]){"pipsmith", "steps", "anydice", "txt", NULL});
  pip_file_chooser_add_filter(chooser, _("All files"), NULL);
  pip_file_chooser_run(chooser, file_chosen_cb);
}

static void save_action(GSimpleAction *action, GVariant *target, gpointer window) {
  pip_window_save(window);
}

static void save_as_action(GSimpleAction *action, GVariant *target, gpointer window) {
  pip_window_save_as(window);
}

static void close_action(GSimpleAction *action, GVariant *target, gpointer window) {
  gtk_window_close(window);
}

/* A large dialog is never larger than its window, which is known to fit on the screen. */
static void present_within(GtkWindow *dialog, GtkWidget *window) {
  int width;
  int height;

  gtk_window_get_default_size(dialog, &width, &height);
  if (gtk_widget_get_width(window) > 0) {
    gtk_window_set_default_size(dialog, MIN(width, gtk_widget_get_width(window)),
                                MIN(height, gtk_widget_get_height(window)));
  }
  gtk_window_present(dialog);
}

static void export_action(GSimpleAction *action, GVariant *target, gpointer window) {
  present_within(pip_export_dialog_new(window), window);
}

static void house_style_action(GSimpleAction *action, GVariant *target, gpointer window) {
  GtkWindow *dialog = pip_export_dialog_new(window);

  pip_export_dialog_show_house_style(PIP_EXPORT_DIALOG(dialog));
  present_within(dialog, window);
}

static void export_all_action(GSimpleAction *action, GVariant *target, gpointer window) {
  present_within(pip_export_all_dialog_new(window), window);
}

static void export_sheet_action(GSimpleAction *action, GVariant *target, gpointer window) {
  present_within(pip_folio_dialog_new(window), window);
}

static void copy_chart_action(GSimpleAction *action, GVariant *target, gpointer window) {
  pip_window_copy_chart(window, PIP_COPY_IMAGE);
}

static void copy_table_action(GSimpleAction *action, GVariant *kind, gpointer window) {
  gboolean as_markdown = g_str_equal(g_variant_get_string(kind, NULL), "markdown");

  pip_window_copy_chart(window, as_markdown ? PIP_COPY_MARKDOWN : PIP_COPY_TEXT);
}

static void find_settings_action(GSimpleAction *action, GVariant *target, gpointer window) {
  if (pip_window_get_roll(window) != NULL)
    present_within(pip_find_dialog_new(window), window);
  else
    pip_window_tell(window, _("Add a roll first."));
}

static void random_table_action(GSimpleAction *action, GVariant *target, gpointer window) {
  present_within(pip_table_dialog_new(window), window);
}

static void open_example_cb(PipWindow *window, const char *name) {
  g_autoptr(PipStudy) study = pip_example_open(name);
  g_autoptr(PipDocument) document = pip_document_new(study);

  pip_application_show_document(get_application(window), document, window);
}

static void examples_action(GSimpleAction *action, GVariant *target, gpointer window) {
  GtkWindow *dialog = pip_gallery_dialog_new(window);

  g_signal_connect_object(dialog, "chosen", G_CALLBACK(open_example_cb), window, G_CONNECT_SWAPPED);
  present_within(dialog, window);
}

static void add_example_cb(PipWindow *window, const char *example) {
  g_autoptr(PipSettings) settings = pip_steps_recognize(example)
                                        ? pip_settings_new_program(&pip_mechanic_steps, example)
                                        : pip_settings_new_formula(example);
  PipRoll *roll =
      pip_study_add_roll_to(pip_window_get_study(window), pip_window_get_chart(window), settings);

  if (roll != NULL)
    pip_window_show_roll(window, roll);
}

static void reference_action(GSimpleAction *action, GVariant *target, gpointer window) {
  GtkWindow *dialog = pip_reference_dialog_new(window, PIP_REFERENCE_FORMULAS_FIRST,
                                               _("Pick an example to add it as a roll"));

  g_signal_connect_object(dialog, "chosen", G_CALLBACK(add_example_cb), window, G_CONNECT_SWAPPED);
  present_within(dialog, window);
}

static void shortcuts_action(GSimpleAction *action, GVariant *target, gpointer window) {
  gtk_window_present(pip_shortcuts_window_new(window));
}

static gboolean drop_cb(PipWindow *window, const GValue *value) {
  for (GSList *l = g_value_get_boxed(value); l != NULL; l = l->next)
    pip_application_open_file(get_application(window), l->data, window);
  return TRUE;
}

static void accept_drops(PipWindow *window) {
  GtkDropTarget *target = gtk_drop_target_new(GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);

  /* Ahead of the entries, which would take a file for its name. */
  gtk_event_controller_set_propagation_phase(GTK_EVENT_CONTROLLER(target), GTK_PHASE_CAPTURE);
  g_signal_connect_swapped(target, "drop", G_CALLBACK(drop_cb), window);
  gtk_widget_add_controller(GTK_WIDGET(window), GTK_EVENT_CONTROLLER(target));
}

static void restore_size(GtkWindow *window) {
  GSettings *settings = pip_settings_get();

  gtk_window_set_default_size(window, MAX(g_settings_get_int(settings, "window-width"), 1),
                              MAX(g_settings_get_int(settings, "window-height"), 1));
  if (g_settings_get_boolean(settings, "window-maximized"))
    gtk_window_maximize(window);
}

static void remember_size(GtkWindow *window) {
  GSettings *settings = pip_settings_get();
  int width;
  int height;

  gtk_window_get_default_size(window, &width, &height);
  g_settings_set_int(settings, "window-width", width);
  g_settings_set_int(settings, "window-height", height);
  g_settings_set_boolean(settings, "window-maximized", gtk_window_is_maximized(window));
}

static gboolean close_request_cb(PipWindow *window) {
  remember_size(GTK_WINDOW(window));
  pip_document_check_presence(pip_window_get_document(window));
  if (!pip_document_is_modified(pip_window_get_document(window)))
    return GDK_EVENT_PROPAGATE;
  pip_window_ask_to_close(window);
  return GDK_EVENT_STOP;
}

void pip_window_attach_actions(PipWindow *window) {
  static const GActionEntry actions[] = {
      {"open", open_action},
      {"save", save_action},
      {"save-as", save_as_action},
      {"close", close_action},
      {"export", export_action},
      {"export-all", export_all_action},
      {"house-style", house_style_action},
      {"export-sheet", export_sheet_action},
      {"copy-chart", copy_chart_action},
      {"copy-table", copy_table_action, "s"},
      {"find-settings", find_settings_action},
      {"random-table", random_table_action},
      {"examples", examples_action},
      {"reference", reference_action},
      {"show-help-overlay", shortcuts_action},
  };
  g_autoptr(GtkWindowGroup) group = gtk_window_group_new();

  /* So that one study's dialogs do not block the others. */
  gtk_window_group_add_window(group, GTK_WINDOW(window));
  g_action_map_add_action_entries(G_ACTION_MAP(window), actions, G_N_ELEMENTS(actions), window);
  g_signal_connect(window, "close-request", G_CALLBACK(close_request_cb), NULL);
  pip_window_watch_document(window);
  accept_drops(window);
  restore_size(GTK_WINDOW(window));
}
