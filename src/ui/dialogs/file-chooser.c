#include "ui/dialogs/file-chooser.h"

#include "base/portal.h"

/* Where the user last chose something; GTK starts from its list of recent files every time. */
static GFile *last_folder;

/* GTK does not keep a native dialog alive, so its parent does. */
#define CHOOSER_KEY "pip-file-chooser"

#define FIRST_TRANSLATING_VERSION 4
#define PORTAL_PATIENCE_MS 1000

/* Whether the desktop's chooser takes a folder of the portal for the one that it stands for. */
static gboolean query_translation(void) {
  g_autoptr(GDBusConnection) bus = g_bus_get_sync(G_BUS_TYPE_SESSION, NULL, NULL);
  g_autoptr(GVariant) version = NULL;
  if (bus == NULL)
    return FALSE;

  g_autoptr(GVariant) reply = g_dbus_connection_call_sync(
      bus, "org.freedesktop.portal.Desktop", "/org/freedesktop/portal/desktop",
      "org.freedesktop.DBus.Properties", "Get",
      g_variant_new("(ss)", "org.freedesktop.portal.FileChooser", "version"), G_VARIANT_TYPE("(v)"),
      G_DBUS_CALL_FLAGS_NONE, PORTAL_PATIENCE_MS, NULL, NULL);
  if (reply != NULL)
    g_variant_get(reply, "(v)", &version);
  return version != NULL && g_variant_is_of_type(version, G_VARIANT_TYPE_UINT32) &&
         g_variant_get_uint32(version) >= FIRST_TRANSLATING_VERSION;
}

static void remember_folder(GFile *file) {
  g_autoptr(GFile) folder = pip_file_query_folder(file, FALSE);

  if (folder == NULL && pip_file_is_in_portal(file) && query_translation())
    folder = pip_file_query_folder(file, TRUE);
  if (folder != NULL)
    g_set_object(&last_folder, folder);
}

GtkFileChooser *pip_file_chooser_new(GtkWindow *parent, const char *title,
                                     GtkFileChooserAction action, const char *accept_label,
                                     GFile *neighbour) {
  GtkFileChooserNative *chooser =
      gtk_file_chooser_native_new(title, parent, action, accept_label, NULL);

  gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(chooser), TRUE);
  if (neighbour != NULL)
    remember_folder(neighbour);
  if (last_folder != NULL)
    gtk_file_chooser_set_current_folder(GTK_FILE_CHOOSER(chooser), last_folder, NULL);
  return GTK_FILE_CHOOSER(chooser);
}

void pip_file_chooser_add_filter(GtkFileChooser *chooser, const char *name,
                                 const char *const *suffixes) {
  g_autoptr(GtkFileFilter) filter = gtk_file_filter_new();

  gtk_file_filter_set_name(filter, name);
  if (suffixes == NULL)
    gtk_file_filter_add_pattern(filter, "*");
  for (; suffixes != NULL && *suffixes != NULL; suffixes++)
    gtk_file_filter_add_suffix(filter, *suffixes);
  gtk_file_chooser_add_filter(chooser, filter);
}

static void response_cb(GtkNativeDialog *dialog, int response, PipFileChosen chosen) {
  g_autoptr(GtkWindow) parent = g_object_ref(gtk_native_dialog_get_transient_for(dialog));
  g_autoptr(GFile) file =
      response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file(GTK_FILE_CHOOSER(dialog)) : NULL;

  g_object_set_data(G_OBJECT(parent), CHOOSER_KEY, NULL);
  if (file != NULL)
    remember_folder(file);
  chosen(parent, file);
}

void pip_file_chooser_run(GtkFileChooser *chooser, PipFileChosen chosen) {
  GtkNativeDialog *dialog = GTK_NATIVE_DIALOG(chooser);

  g_object_set_data_full(G_OBJECT(gtk_native_dialog_get_transient_for(dialog)), CHOOSER_KEY, dialog,
                         g_object_unref);
  g_signal_connect(dialog, "response", G_CALLBACK(response_cb), chosen);
  gtk_native_dialog_show(dialog);
}
