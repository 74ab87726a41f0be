#include "ui/app/saving.h"

#include <glib/gi18n.h>

#include "base/portal.h"
#include "ui/app/recent-files.h"
#include "ui/dialogs/file-chooser.h"
#include "ui/dialogs/message.h"
#include "ui/widgets/shown-text.h"

/* Set on a window from the question before closing until the saving that follows has ended. */
#define CLOSING_KEY "pip-closing"

static void give_up(PipWindow *window) {
  g_object_set_data(G_OBJECT(window), CLOSING_KEY, NULL);
}

static void save_to(PipWindow *window, GFile *file);

static void trouble_response_cb(PipWindow *window, const char *response) {
  if (g_str_equal(response, "save-as"))
    pip_window_save_as(window);
  else if (g_str_equal(response, "overwrite"))
    save_to(window, pip_document_get_file(pip_window_get_document(window)));
  else
    give_up(window);
}

static AdwMessageDialog *ask_about_change(PipWindow *window) {
  g_autofree char *name =
      pip_file_dup_display_name(pip_document_get_file(pip_window_get_document(window)));
  g_autofree char *body = g_strdup_printf(
      _("“%s” was changed outside this window. Overwriting it would lose those changes."), name);
  AdwMessageDialog *question =
      pip_question_new(GTK_WINDOW(window), _("File Changed on Disk"), body);

  pip_question_add_response(question, "overwrite", _("_Overwrite"), ADW_RESPONSE_DESTRUCTIVE);
  return question;
}

static AdwMessageDialog *ask_about_failure(PipWindow *window, const GError *error) {
  g_autofree char *body =
      g_strdup_printf("%s\n\n%s", error->message, _("Your edits are still in this window."));

  return pip_question_new(GTK_WINDOW(window), _("Could Not Save"), body);
}

static void finish(PipWindow *window, const GError *error) {
  if (error == NULL) {
    pip_recent_files_add(pip_document_get_file(pip_window_get_document(window)));
    if (g_object_steal_data(G_OBJECT(window), CLOSING_KEY) != NULL)
      gtk_window_close(GTK_WINDOW(window));
    return;
  }

  AdwMessageDialog *question = g_error_matches(error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG)
                                   ? ask_about_change(window)
                                   : ask_about_failure(window, error);
  pip_question_add_response(question, "save-as", _("Save _As…"), ADW_RESPONSE_SUGGESTED);
  g_signal_connect_object(question, "response", G_CALLBACK(trouble_response_cb), window,
                          G_CONNECT_SWAPPED);
  gtk_window_present(GTK_WINDOW(question));
}

static void save_to(PipWindow *window, GFile *file) {
  g_autoptr(GError) error = NULL;

  pip_document_save_as(pip_window_get_document(window), file, &error);
  finish(window, error);
}

static void file_chosen_cb(GtkWindow *window, GFile *file) {
  if (file != NULL)
    save_to(PIP_WINDOW(window), file);
  else
    give_up(PIP_WINDOW(window));
}

void pip_window_save_as(PipWindow *window) {
  PipDocument *document = pip_window_get_document(window);
  GFile *file = pip_document_get_neighbour(document);
  g_autofree char *name = pip_document_suggest_file_name(document);
  GtkFileChooser *chooser = pip_file_chooser_new(GTK_WINDOW(window), _("Save Study"),
                                                 GTK_FILE_CHOOSER_ACTION_SAVE, _("_Save"), file);

  pip_file_chooser_add_filter(chooser, _("Pipsmith studies"), (const char *[]){"pipsmith", NULL});
  gtk_file_chooser_set_current_name(chooser, name);
  pip_file_chooser_run(chooser, file_chosen_cb);
}

void pip_window_save(PipWindow *window) {
  PipDocument *document = pip_window_get_document(window);
  GFile *file = pip_document_get_file(document);
  g_autoptr(GError) error = NULL;

  if (file == NULL || pip_file_has_expired(file)) {
    pip_window_save_as(window);
    return;
  }
  pip_document_save(document, &error);
  finish(window, error);
}

static void close_response_cb(PipWindow *window, const char *response) {
  if (g_str_equal(response, "save")) {
    pip_window_save(window);
  } else if (g_str_equal(response, "discard")) {
    pip_document_discard_draft(pip_window_get_document(window));
    gtk_window_destroy(GTK_WINDOW(window));
  } else {
    give_up(window);
  }
}

void pip_window_ask_to_close(PipWindow *window) {
  PipDocument *document = pip_window_get_document(window);

  if (g_object_get_data(G_OBJECT(window), CLOSING_KEY) != NULL)
    return;
  g_object_set_data(G_OBJECT(window), CLOSING_KEY, window);

  g_autofree char *body = g_strdup_printf(
      pip_document_is_missing(document)
          ? _("The file of “%s” can no longer be found. The study will be lost unless you save it.")
          : _("“%s” has unsaved changes, which will be lost unless you save them."),
      PIP_SHOWN_NAME(pip_document_get_display_name(document)));
  AdwMessageDialog *question = pip_question_new(GTK_WINDOW(window), _("Save Changes?"), body);
  pip_question_add_response(question, "discard", _("_Discard"), ADW_RESPONSE_DESTRUCTIVE);
  pip_question_add_response(question, "save", _("_Save"), ADW_RESPONSE_SUGGESTED);
  g_signal_connect_object(question, "response", G_CALLBACK(close_response_cb), window,
                          G_CONNECT_SWAPPED);
  gtk_window_present(GTK_WINDOW(question));
}
