#include "config.h"

#include "ui/app/application.h"

#include <glib-unix.h>
#include <glib/gi18n.h>

#include "base/portal.h"
#include "study/edit.h"
#include "study/house-style.h"
#include "ui/app/default-style.h"
#include "ui/app/document-watch.h"
#include "ui/app/recent-files.h"
#include "ui/app/shortcuts.h"
#include "ui/app/window-actions.h"
#include "ui/dialogs/message.h"

static const int ending_signals[] = {SIGHUP, SIGINT, SIGTERM};

struct _PipApplication {
  AdwApplication parent_instance;

  guint signal_sources[G_N_ELEMENTS(ending_signals)];
};

G_DEFINE_FINAL_TYPE(PipApplication, pip_application, ADW_TYPE_APPLICATION)

/* Most recently used first. Holds references, so that they may close meanwhile. */
static GPtrArray *list_windows(PipApplication *self) {
  GPtrArray *windows = g_ptr_array_new_with_free_func(g_object_unref);

  for (GList *l = gtk_application_get_windows(GTK_APPLICATION(self)); l != NULL; l = l->next) {
    if (PIP_IS_WINDOW(l->data))
      g_ptr_array_add(windows, g_object_ref(l->data));
  }
  return windows;
}

static PipWindow *get_front_window(PipApplication *self) {
  g_autoptr(GPtrArray) windows = list_windows(self);

  return windows->len > 0 ? windows->pdata[0] : NULL;
}

static PipWindow *find_window(PipApplication *self, GFile *file) {
  g_autoptr(GPtrArray) windows = list_windows(self);

  for (guint i = 0; i < windows->len; i++) {
    if (pip_document_claim_file(pip_window_get_document(windows->pdata[i]), file))
      return windows->pdata[i];
  }
  return NULL;
}

static gboolean is_untouched(PipDocument *document) {
  return pip_document_get_file(document) == NULL && !pip_document_is_modified(document) &&
         !pip_history_can_redo(pip_document_get_history(document)) &&
         pip_study_is_starter(pip_document_get_study(document));
}

static PipWindow *present_document(PipApplication *self, PipDocument *document, PipWindow *asker) {
  PipWindow *window = asker;

  if (asker != NULL && is_untouched(pip_window_get_document(asker))) {
    pip_window_set_document(asker, document);
  } else {
    window = pip_window_new(GTK_APPLICATION(self), document);
    pip_window_attach_actions(window);
  }
  gtk_window_present(GTK_WINDOW(window));
  return window;
}

PipWindow *pip_application_show_document(PipApplication *self, PipDocument *document,
                                         PipWindow *asker) {
  pip_document_start_drafts(document, NULL);
  return present_document(self, document, asker);
}

static PipWindow *show_new_study(PipApplication *self) {
  g_autoptr(PipStudy) study = pip_study_new_starter();
  g_autoptr(PipLook) style = pip_default_style_load();

  pip_study_set_house_style(study, style);
  g_autoptr(PipDocument) document = pip_document_new(study);
  return pip_application_show_document(self, document, NULL);
}

/* A message needs a window behind it, or the program would end as it is closed. */
static void complain(PipApplication *self, const char *heading, const char *body) {
  PipWindow *window = get_front_window(self);

  pip_message_show(GTK_WINDOW(window != NULL ? window : show_new_study(self)), heading, body);
}

PipWindow *pip_application_open_file(PipApplication *self, GFile *file, PipWindow *asker) {
  PipWindow *window = find_window(self, file);
  g_autoptr(GError) error = NULL;

  if (window != NULL) {
    gtk_window_present(GTK_WINDOW(window));
    return window;
  }

  g_autoptr(PipDocument) document = pip_document_open(file, &error);
  if (document == NULL) {
    g_autofree char *name = pip_file_dup_display_name(file);
    g_autofree char *heading = g_strdup_printf(_("Could Not Open “%s”"), name);

    if (!g_file_query_exists(file, NULL))
      pip_recent_files_remove(file);
    complain(
        self, heading,
        pip_file_is_out_of_reach(file)
            ? _("Pipsmith runs in a sandbox, and has not been given this file. Choose it with Open.")
            : error->message);
    return NULL;
  }
  pip_recent_files_add(file);
  window = pip_application_show_document(self, document, asker);
  pip_window_tell_slips(window);
  return window;
}

/* Returns whether that opened a window. */
static gboolean recover_drafts(PipApplication *self) {
  g_autoptr(GPtrArray) problems = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GPtrArray) documents = pip_document_recover_drafts(NULL, problems);

  for (guint i = 0; i < documents->len; i++) {
    AdwToast *toast = adw_toast_new(_("Your unsaved work was recovered"));

    adw_toast_set_timeout(toast, 15);
    pip_window_add_toast(present_document(self, documents->pdata[i], NULL), toast);
  }
  for (guint i = 0; i < problems->len; i++)
    complain(self, _("Could Not Recover Unsaved Work"), problems->pdata[i]);
  return documents->len + problems->len > 0;
}

static void new_action(GSimpleAction *action, GVariant *target, gpointer self) {
  show_new_study(self);
}

static void open_recent_action(GSimpleAction *action, GVariant *uri, gpointer self) {
  g_autoptr(GFile) file = g_file_new_for_uri(g_variant_get_string(uri, NULL));

  pip_application_open_file(self, file, get_front_window(self));
}

static void about_action(GSimpleAction *action, GVariant *target, gpointer self) {
  GtkWindow *about = g_object_new(
      ADW_TYPE_ABOUT_WINDOW, "application-name", "Pipsmith", "application-icon", PIP_APP_ID,
      "version", PIP_VERSION, "license-type", GTK_LICENSE_GPL_3_0, "comments",
      _("Design dice mechanics, see their exact odds, and export charts for your rulebook.\n\n"
        "The translations are machine-made."),
      NULL);

  gtk_window_present(pip_dialog_attach(about, get_front_window(self)));
}

/* Windows with unsaved work stay, and ask. */
static void quit_action(GSimpleAction *action, GVariant *target, gpointer self) {
  g_autoptr(GPtrArray) windows = list_windows(self);

  for (guint i = 0; i < windows->len; i++)
    gtk_window_close(windows->pdata[i]);
}

/* There is nobody to ask, so unsaved work is left as drafts for the next start. */
static gboolean told_to_end_cb(gpointer self) {
  g_autoptr(GPtrArray) windows = list_windows(self);

  for (guint i = 0; i < windows->len; i++)
    pip_document_flush_draft(pip_window_get_document(windows->pdata[i]));
  g_application_quit(self);
  return G_SOURCE_CONTINUE;
}

static int pip_application_handle_local_options(GApplication *application, GVariantDict *options) {
  if (g_variant_dict_contains(options, "version")) {
    g_print("Pipsmith %s\n", PIP_VERSION);
    return EXIT_SUCCESS;
  }
  if (!gtk_init_check()) {
    g_printerr("%s\n", _("Pipsmith cannot open its window, because there is no display. Tables and "
                         "charts can be made without one: see “pipsmith-cli --help”."));
    return EXIT_FAILURE;
  }
  return -1;
}

static void pip_application_startup(GApplication *application) {
  static const GActionEntry actions[] = {
      {"new", new_action},
      {"open-recent", open_recent_action, "s"},
      {"about", about_action},
      {"quit", quit_action},
  };
  PipApplication *self = PIP_APPLICATION(application);

  G_APPLICATION_CLASS(pip_application_parent_class)->startup(application);
  gtk_window_set_default_icon_name(PIP_APP_ID);
  g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
  pip_shortcuts_install(GTK_APPLICATION(self));
  for (gsize i = 0; i < G_N_ELEMENTS(ending_signals); i++)
    self->signal_sources[i] = g_unix_signal_add(ending_signals[i], told_to_end_cb, self);
}

static void pip_application_shutdown(GApplication *application) {
  PipApplication *self = PIP_APPLICATION(application);

  for (gsize i = 0; i < G_N_ELEMENTS(ending_signals); i++)
    g_clear_handle_id(&self->signal_sources[i], g_source_remove);
  G_APPLICATION_CLASS(pip_application_parent_class)->shutdown(application);
}

static void pip_application_activate(GApplication *application) {
  if (!recover_drafts(PIP_APPLICATION(application)))
    show_new_study(PIP_APPLICATION(application));
}

static void pip_application_open(GApplication *application, GFile **files, int n_files,
                                 const char *hint) {
  PipApplication *self = PIP_APPLICATION(application);
  PipWindow *asker = get_front_window(self);

  /* First, so that a file with a draft comes back with its edits. */
  recover_drafts(self);
  for (int i = 0; i < n_files; i++)
    pip_application_open_file(self, files[i], asker);
}

static void pip_application_class_init(PipApplicationClass *klass) {
  GApplicationClass *application_class = G_APPLICATION_CLASS(klass);

  application_class->handle_local_options = pip_application_handle_local_options;
  application_class->startup = pip_application_startup;
  application_class->shutdown = pip_application_shutdown;
  application_class->activate = pip_application_activate;
  application_class->open = pip_application_open;
}

static void pip_application_init(PipApplication *self) {
  GApplication *application = G_APPLICATION(self);

  g_application_set_option_context_parameter_string(application, _("[FILE…]"));
  g_application_set_option_context_summary(
      application, _("Design dice mechanics and export their charts. A FILE is a Pipsmith study, "
                     "a .steps file or an AnyDice program."));
  g_application_add_main_option(application, "version", 0, G_OPTION_FLAG_NONE, G_OPTION_ARG_NONE,
                                _("Show the version"), NULL);
}

PipApplication *pip_application_new(void) {
  return g_object_new(PIP_TYPE_APPLICATION, "application-id", PIP_APP_ID, "flags",
                      G_APPLICATION_HANDLES_OPEN, NULL);
}
