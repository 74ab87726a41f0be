#include "support.h"

#include <ftw.h>
#include <glib/gstdio.h>

#include "../ui/leak-check.h"
#include "study/edit.h"

static PipApplication *application;
static char *scratch;

void iterate_before(gint64 limit, const char *condition) {
  if (g_get_monotonic_time() > limit)
    g_error("Waited in vain for %s", condition);
  if (!g_main_context_iteration(NULL, FALSE))
    g_usleep(2000);
}

void start_tests(int *argc, char ***argv) {
  scratch = g_dir_make_tmp("pipsmith-dialogs-XXXXXX", NULL);
  g_autofree char *state = g_build_filename(scratch, "state", NULL);
  g_setenv("XDG_STATE_HOME", state, TRUE);
  gtk_test_init(argc, argv, NULL);
  g_object_set(gtk_settings_get_default(), "gtk-enable-animations", FALSE, NULL);

  application = pip_application_new();
  g_application_set_flags(G_APPLICATION(application),
                          G_APPLICATION_HANDLES_OPEN | G_APPLICATION_NON_UNIQUE);
  g_assert_true(g_application_register(G_APPLICATION(application), NULL, NULL));
  leak_check_ignore_selection();
}

static int remove_cb(const char *path, const struct stat *status, int kind, struct FTW *walk) {
  return g_remove(path);
}

void remove_folder(const char *path) {
  nftw(path, remove_cb, 8, FTW_DEPTH | FTW_PHYS);
}

int run_tests(void) {
  int status = g_test_run();

  remove_folder(scratch);
  g_free(scratch);
  return status;
}

PipApplication *get_application(void) {
  return application;
}

PipWindow *open_formula(const char *formula) {
  g_autoptr(PipStudy) study = pip_study_new();
  g_autoptr(PipSettings) settings = pip_settings_new_formula(formula);

  pip_study_append(study, pip_roll_new(settings));
  pip_study_append(study, pip_chart_new());
  g_autoptr(PipDocument) document = pip_document_new(study);
  return pip_application_show_document(application, document, NULL);
}

void close_everything(void) {
  GtkWindow *window;

  while ((window = find_window(GTK_TYPE_WINDOW)) != NULL) {
    if (PIP_IS_WINDOW(window))
      pip_document_discard_draft(pip_window_get_document(PIP_WINDOW(window)));
    gtk_window_destroy(window);
  }
  while (g_main_context_iteration(NULL, FALSE))
    continue;
}

GFile *get_scratch_file(const char *name) {
  return g_file_new_build_filename(scratch, name, NULL);
}

void write_text(GFile *file, const char *text) {
  g_assert_true(g_file_set_contents(g_file_peek_path(file), text, -1, NULL));
}

char *read_text(GFile *file) {
  char *text = NULL;

  g_assert_true(g_file_get_contents(g_file_peek_path(file), &text, NULL, NULL));
  return text;
}

gpointer find_window(GType type) {
  GListModel *windows = gtk_window_get_toplevels();

  for (guint i = g_list_model_get_n_items(windows); i > 0; i--) {
    g_autoptr(GtkWidget) window = g_list_model_get_item(windows, i - 1);

    if (G_TYPE_CHECK_INSTANCE_TYPE(window, type) && gtk_widget_get_visible(window))
      return window;
  }
  return NULL;
}

typedef struct {
  GType type;
  const char *text;
  GType around; /* 0 to match a part of the text, and find the label itself */
} Query;

static gpointer match(GtkWidget *widget, const Query *query) {
  if (!G_TYPE_CHECK_INSTANCE_TYPE(widget, query->type))
    return NULL;
  if (query->text == NULL)
    return widget;
  const char *text = gtk_label_get_text(GTK_LABEL(widget));
  if (query->around == 0)
    return strstr(text, query->text) != NULL ? widget : NULL;
  return g_str_equal(text, query->text) ? gtk_widget_get_ancestor(widget, query->around) : NULL;
}

static gpointer search(GtkWidget *widget, const Query *query) {
  if (!gtk_widget_get_visible(widget) || !gtk_widget_get_child_visible(widget))
    return NULL;
  gpointer found = match(widget, query);
  for (GtkWidget *child = gtk_widget_get_first_child(widget); child != NULL && found == NULL;
       child = gtk_widget_get_next_sibling(child))
    found = search(child, query);
  return found;
}

gpointer find_widget(gpointer root, GType type) {
  return search(root, &(Query){type});
}

GtkLabel *find_label(gpointer root, const char *part) {
  return search(root, &(Query){GTK_TYPE_LABEL, part});
}

gpointer find_labelled(gpointer root, GType type, const char *text) {
  return search(root, &(Query){GTK_TYPE_LABEL, text, type});
}

void click(gpointer root, const char *label) {
  GtkWidget *button = NULL;

  WAIT_UNTIL((button = find_labelled(root, GTK_TYPE_BUTTON, label)) != NULL &&
             gtk_widget_is_sensitive(button));
  g_signal_emit_by_name(button, "clicked");
}

void type_into_row(gpointer root, const char *title, const char *text) {
  GtkWidget *row = NULL;

  WAIT_UNTIL((row = find_labelled(root, ADW_TYPE_PREFERENCES_ROW, title)) != NULL);
  gtk_editable_set_text(find_widget(row, GTK_TYPE_TEXT), text);
}

void answer(const char *heading, const char *response) {
  AdwMessageDialog *dialog = NULL;

  WAIT_UNTIL((dialog = find_window(ADW_TYPE_MESSAGE_DIALOG)) != NULL);
  g_assert_cmpstr(adw_message_dialog_get_heading(dialog), ==, heading);
  g_autofree char *label = g_strdup(adw_message_dialog_get_response_label(dialog, response));
  g_autoptr(GString) shown = g_string_new(label);
  g_string_replace(shown, "_", "", 1);
  click(dialog, shown->str);
}
