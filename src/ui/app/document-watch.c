#include "ui/app/document-watch.h"

#include <glib/gi18n.h>

#include "ui/dialogs/message.h"
#include "ui/widgets/shown-text.h"

typedef enum {
  DISK_AS_EXPECTED,
  DISK_CHANGED,
  DISK_MISSING,
} DiskState;

typedef struct {
  PipWindow *window; /* owns this */
  GSignalGroup *document_signals;
  DiskState told;  /* so that one change on disk is told once */
  AdwToast *toast; /* about that change, while it shows */
} Watch;

static void watch_free(gpointer data) {
  Watch *self = data;

  g_signal_group_set_target(self->document_signals, NULL);
  g_object_unref(self->document_signals);
  g_free(self);
}

static void forget_toast_cb(Watch *self) {
  if (self->toast != NULL)
    g_signal_handlers_disconnect_by_data(self->toast, self);
  g_clear_object(&self->toast);
}

static DiskState get_disk_state(PipDocument *document) {
  if (pip_document_is_missing(document))
    return DISK_MISSING;
  return pip_document_changed_on_disk(document) ? DISK_CHANGED : DISK_AS_EXPECTED;
}

static void tell_disk_state(Watch *self) {
  DiskState state = get_disk_state(pip_window_get_document(self->window));
  gboolean changed = state == DISK_CHANGED;

  if (state == self->told)
    return;
  self->told = state;
  if (self->toast != NULL)
    adw_toast_dismiss(self->toast);
  if (state == DISK_AS_EXPECTED)
    return;
  self->toast =
      g_object_new(ADW_TYPE_TOAST, "title",
                   changed ? _("The file has changed on disk") : _("The file was moved or deleted"),
                   "button-label", changed ? _("_Reload") : _("_Save"), "action-name",
                   changed ? "win.reload" : "win.save", "timeout", 0, NULL);
  g_signal_connect_swapped(self->toast, "dismissed", G_CALLBACK(forget_toast_cb), self);
  pip_window_add_toast(self->window, g_object_ref(self->toast));
}

static void check_disk_cb(Watch *self) {
  pip_document_check_presence(pip_window_get_document(self->window));
  tell_disk_state(self);
}

static void update_title_cb(Watch *self) {
  PipDocument *document = pip_window_get_document(self->window);
  g_autofree char *title =
      g_strconcat(pip_document_is_modified(document) ? "• " : "",
                  PIP_SHOWN_NAME(pip_document_get_display_name(document)), NULL);

  gtk_window_set_title(GTK_WINDOW(self->window), title);
  if (self->told != DISK_AS_EXPECTED || pip_document_is_missing(document))
    tell_disk_state(self);
}

static void draft_failed_cb(Watch *self, const char *message) {
  g_autofree char *body = g_strdup_printf(
      "%s\n\n%s", message, _("Save your study, as it could not be recovered after a crash."));

  pip_message_show(GTK_WINDOW(self->window), _("Could Not Keep a Draft"), body);
}

static void document_changed_cb(Watch *self) {
  PipDocument *document = pip_window_get_document(self->window);

  g_signal_group_set_target(self->document_signals, document);
  update_title_cb(self);
}

void pip_window_tell_slips(PipWindow *window) {
  g_autofree char *slips = pip_document_describe_slips(pip_window_get_document(window));

  if (slips != NULL)
    pip_message_show(GTK_WINDOW(window), _("Check the Study’s File"), slips);
}

static void reload_action(GSimpleAction *action, GVariant *target, gpointer data) {
  Watch *self = data;
  g_autoptr(GError) error = NULL;

  /* The toast is on its way out, since its button was pressed. */
  forget_toast_cb(self);
  self->told = DISK_AS_EXPECTED;
  if (!pip_document_reload(pip_window_get_document(self->window), &error))
    pip_message_show(GTK_WINDOW(self->window), _("Could Not Reload"), error->message);
  else
    pip_window_tell_slips(self->window);
}

static void stop_cb(Watch *self) {
  g_signal_handlers_disconnect_by_data(self->window, self);
  g_signal_group_set_target(self->document_signals, NULL);
  forget_toast_cb(self);
}

void pip_window_watch_document(PipWindow *window) {
  static const GActionEntry actions[] = {{"reload", reload_action}};
  Watch *self = g_new0(Watch, 1);

  self->window = window;
  self->document_signals = g_signal_group_new(PIP_TYPE_DOCUMENT);
  g_signal_group_connect_swapped(self->document_signals, "notify", G_CALLBACK(update_title_cb),
                                 self);
  g_signal_group_connect_swapped(self->document_signals, "draft-failed",
                                 G_CALLBACK(draft_failed_cb), self);
  g_object_set_data_full(G_OBJECT(window), "pip-watch", self, watch_free);

  g_action_map_add_action_entries(G_ACTION_MAP(window), actions, G_N_ELEMENTS(actions), self);
  g_signal_connect_swapped(window, "notify::document", G_CALLBACK(document_changed_cb), self);
  g_signal_connect_swapped(window, "notify::is-active", G_CALLBACK(check_disk_cb), self);
  g_signal_connect_swapped(window, "unrealize", G_CALLBACK(stop_cb), self);
  document_changed_cb(self);
}
