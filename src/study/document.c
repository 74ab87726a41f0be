#include "study/document.h"

#include "base/portal.h"
#include "chart/export/write.h"
#include "study/draft.h"
#include "study/edit.h"
#include "study/file-kind.h"
#include "study/file.h"
#include "study/private.h"
#include "study/steps-file.h"

#define MAX_SUGGESTED_CHARACTERS 60

struct _PipDocument {
  GObject parent_instance;

  PipStudy *study;
  PipHistory *history;
  PipHomeFile home;
  gboolean missing;
  GFileMonitor *monitor; /* of the file, while drafts are on */
  GStrv notes;
  char *display_name;

  PipDraft *draft; /* NULL while drafts are off */
  guint draft_timer;
  gboolean draft_failing;
};

G_DEFINE_FINAL_TYPE(PipDocument, pip_document, G_TYPE_OBJECT)

enum {
  PROP_FILE = 1,
  PROP_MODIFIED,
  PROP_DISPLAY_NAME,
  N_PROPERTIES
};

static GParamSpec *specs[N_PROPERTIES];
static guint draft_failed_signal;

static char *get_stem(GFile *file) {
  g_autofree char *base = g_file_get_basename(file);
  g_autofree char *stem = pip_file_name_get_stem(base);
  return g_filename_display_name(stem);
}

static void refresh_display_name(PipDocument *self) {
  g_autofree char *name = g_strstrip(g_strdup(pip_study_get_title(self->study)));

  if (*name == '\0') {
    g_free(name);
    name = self->home.file ? get_stem(self->home.file) : g_strdup(_("Untitled Study"));
  }
  if (g_strcmp0(name, self->display_name) == 0)
    return;
  g_free(self->display_name);
  self->display_name = g_steal_pointer(&name);
  g_object_notify_by_pspec(G_OBJECT(self), specs[PROP_DISPLAY_NAME]);
}

static void write_draft(PipDocument *self) {
  g_autoptr(GError) error = NULL;
  gboolean was_failing = self->draft_failing;

  g_clear_handle_id(&self->draft_timer, g_source_remove);
  if (!self->draft || !pip_document_is_modified(self))
    return;
  self->draft_failing = !pip_draft_write(self->draft, self->study, &self->home, &error);
  if (self->draft_failing && !was_failing) {
    /* Translators: %s gives the reason. */
    g_autofree char *message =
        g_strdup_printf(_("Unsaved work cannot be backed up: %s"), error->message);
    g_signal_emit(self, draft_failed_signal, 0, message);
  }
}

static gboolean draft_due_cb(gpointer data) {
  PipDocument *self = data;

  self->draft_timer = 0;
  write_draft(self);
  return G_SOURCE_REMOVE;
}

/* Further edits do not postpone the timer, or a long spell of work would never be drafted. */
static void schedule_draft(PipDocument *self) {
  if (self->draft && self->draft_timer == 0)
    self->draft_timer = g_timeout_add(PIP_DRAFT_DELAY_MS, draft_due_cb, self);
}

static void modified_cb(PipDocument *self) {
  if (pip_document_is_modified(self))
    schedule_draft(self);
  else if (self->draft)
    pip_draft_remove(self->draft);
  g_object_notify_by_pspec(G_OBJECT(self), specs[PROP_MODIFIED]);
}

void pip_document_check_presence(PipDocument *self) {
  g_autoptr(GError) error = NULL;
  g_autoptr(GFileInfo) info =
      self->home.file ? g_file_query_info(self->home.file, G_FILE_ATTRIBUTE_STANDARD_TYPE,
                                          G_FILE_QUERY_INFO_NONE, NULL, &error)
                      : NULL;
  gboolean missing = error || (info && g_file_info_get_file_type(info) == G_FILE_TYPE_DIRECTORY);

  if (missing == self->missing)
    return;
  self->missing = missing;
  modified_cb(self);
}

static void stop_monitor(PipDocument *self) {
  if (!self->monitor)
    return;
  g_signal_handlers_disconnect_by_data(self->monitor, self);
  g_file_monitor_cancel(self->monitor);
  g_clear_object(&self->monitor);
}

static void restart_monitor(PipDocument *self) {
  stop_monitor(self);
  if (self->draft && self->home.file)
    self->monitor = g_file_monitor_file(self->home.file, G_FILE_MONITOR_NONE, NULL, NULL);
  if (self->monitor)
    g_signal_connect_swapped(self->monitor, "changed", G_CALLBACK(pip_document_check_presence),
                             self);
}

static void get_property(GObject *object, guint id, GValue *value, GParamSpec *spec) {
  PipDocument *self = PIP_DOCUMENT(object);

  if (id == PROP_FILE)
    g_value_set_object(value, self->home.file);
  else if (id == PROP_MODIFIED)
    g_value_set_boolean(value, pip_document_is_modified(self));
  else
    g_value_set_string(value, self->display_name);
}

static void finalize(GObject *object) {
  PipDocument *self = PIP_DOCUMENT(object);

  g_clear_handle_id(&self->draft_timer, g_source_remove);
  g_clear_pointer(&self->draft, pip_draft_free);
  g_clear_object(&self->history);
  g_clear_object(&self->study);
  stop_monitor(self);
  pip_home_file_clear(&self->home);
  g_strfreev(self->notes);
  g_free(self->display_name);
  G_OBJECT_CLASS(pip_document_parent_class)->finalize(object);
}

static void pip_document_class_init(PipDocumentClass *klass) {
  GObjectClass *object_class = G_OBJECT_CLASS(klass);
  GParamFlags flags = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;

  object_class->get_property = get_property;
  object_class->finalize = finalize;
  specs[PROP_FILE] = g_param_spec_object("file", NULL, NULL, G_TYPE_FILE, flags);
  specs[PROP_MODIFIED] = g_param_spec_boolean("modified", NULL, NULL, FALSE, flags);
  specs[PROP_DISPLAY_NAME] = g_param_spec_string("display-name", NULL, NULL, NULL, flags);
  g_object_class_install_properties(object_class, N_PROPERTIES, specs);
  draft_failed_signal = g_signal_new("draft-failed", PIP_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL,
                                     NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void pip_document_init(PipDocument *self) {
}

PipDocument *pip_document_new(PipStudy *study) {
  PipDocument *self = g_object_new(PIP_TYPE_DOCUMENT, NULL);

  self->study = g_object_ref(study);
  self->history = pip_history_new(study);
  g_signal_connect_object(study, "changed", G_CALLBACK(schedule_draft), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(study, "notify::title", G_CALLBACK(refresh_display_name), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(self->history, "notify::modified", G_CALLBACK(modified_cb), self,
                          G_CONNECT_SWAPPED);
  refresh_display_name(self);
  return self;
}

static void set_file(PipDocument *self, GFile *file) {
  g_autoptr(GFile) origin = pip_file_query_origin(file);

  g_set_object(&self->home.origin, origin);
  if (g_set_object(&self->home.file, file)) {
    restart_monitor(self);
    g_object_notify_by_pspec(G_OBJECT(self), specs[PROP_FILE]);
  }
  refresh_display_name(self);
  pip_document_check_presence(self);
}

static void take_extras(PipDocument *self, PipFileExtras *extras) {
  g_free(self->home.etag);
  g_clear_pointer(&self->home.comments, pip_comments_free);
  g_strfreev(self->notes);
  self->home.etag = g_steal_pointer(&extras->etag);
  self->home.comments = g_steal_pointer(&extras->comments);
  self->notes = g_steal_pointer(&extras->notes);
}

static PipStudy *import_program(GFile *file, const PipMechanic *mechanic, GError **error) {
  g_autofree char *text = pip_read_program(file, error);
  g_autofree char *title = get_stem(file);
  if (text && mechanic == &pip_mechanic_steps)
    return pip_study_parse_steps_file(text, title, error);
  return text ? pip_study_new_for_program(mechanic, text, title) : NULL;
}

PipDocument *pip_document_open(GFile *file, GError **error) {
  const PipMechanic *imported = pip_file_query_language(file);
  g_auto(PipFileExtras) extras = {0};
  g_autoptr(PipStudy) study =
      imported ? import_program(file, imported, error) : pip_study_load(file, &extras, error);
  if (!study)
    return NULL;

  PipDocument *self = pip_document_new(study);
  take_extras(self, &extras);
  if (!imported)
    set_file(self, file);
  return self;
}

char *pip_document_describe_slips(PipDocument *self) {
  return self->notes && self->notes[0] ? g_strjoinv("\n\n", self->notes) : NULL;
}

gboolean pip_document_claim_file(PipDocument *self, GFile *file) {
  g_autoptr(GFile) origin = pip_file_query_origin(file);
  if (!self->home.file)
    return FALSE;
  if (!pip_file_has_expired(self->home.file))
    return pip_file_is_same(self->home.file, file);
  if (!self->home.origin || !g_file_equal(self->home.origin, origin ? origin : file))
    return FALSE;
  set_file(self, file);
  return TRUE;
}

GFile *pip_document_get_neighbour(PipDocument *self) {
  return self->home.origin ? self->home.origin : self->home.file;
}

gboolean pip_document_is_missing(PipDocument *self) {
  return self->missing;
}

PipStudy *pip_document_get_study(PipDocument *self) {
  return self->study;
}

PipHistory *pip_document_get_history(PipDocument *self) {
  return self->history;
}

GFile *pip_document_get_file(PipDocument *self) {
  return self->home.file;
}

gboolean pip_document_is_modified(PipDocument *self) {
  return self->missing || pip_history_is_modified(self->history);
}

const char *pip_document_get_display_name(PipDocument *self) {
  return self->display_name;
}

char *pip_document_suggest_file_name(PipDocument *self) {
  g_autofree char *whole =
      self->home.file ? get_stem(self->home.file) : g_strdup(self->display_name);
  g_autofree char *stem =
      g_utf8_substring(whole, 0, MIN(g_utf8_strlen(whole, -1), MAX_SUGGESTED_CHARACTERS));

  g_strdelimit(stem, "/\\:*?\"<>|\t\r\n", '-');
  const char *visible = g_strstrip(stem) + strspn(stem, ".");
  return g_strconcat(*visible ? visible : _("Untitled Study"), PIP_STUDY_SUFFIX, NULL);
}

gboolean pip_document_changed_on_disk(PipDocument *self) {
  /* A file that is gone has nothing to lose. */
  g_autofree char *etag = self->home.file ? pip_file_query_etag(self->home.file) : NULL;
  return etag && g_strcmp0(etag, self->home.etag) != 0;
}

gboolean pip_document_save_as(PipDocument *self, GFile *file, GError **error) {
  char *text = pip_comments_write(self->home.comments, self->study);
  g_autoptr(GBytes) contents = g_bytes_new_take(text, strlen(text));

  if (g_bytes_get_size(contents) > PIP_MAX_FILE_BYTES)
    return pip_error_set(error, PIP_ERROR_SIZE_LIMIT, PIP_NOWHERE,
                         _("The study is too large to be opened again: the limit is 1 MiB."));
  if (!pip_write_file(file, contents, error))
    return FALSE;

  g_free(self->home.etag);
  self->home.etag = pip_file_query_etag(file);
  set_file(self, file);
  pip_history_mark_saved(self->history);
  return TRUE;
}

gboolean pip_document_save(PipDocument *self, GError **error) {
  g_return_val_if_fail(self->home.file, FALSE);

  if (!pip_document_changed_on_disk(self))
    return pip_document_save_as(self, self->home.file, error);

  g_autofree char *name = pip_file_query_shown_path(self->home.file);
  g_set_error(error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG,
              _("“%s” has changed on disk since it was opened or saved."), name);
  return FALSE;
}

gboolean pip_document_reload(PipDocument *self, GError **error) {
  g_return_val_if_fail(self->home.file, FALSE);

  g_auto(PipFileExtras) extras = {0};
  g_autoptr(PipStudy) study = pip_study_load(self->home.file, &extras, error);
  if (!study)
    return FALSE;
  pip_study_assign(self->study, study);
  take_extras(self, &extras);
  set_file(self, self->home.file);
  pip_history_mark_saved(self->history);
  return TRUE;
}

void pip_document_start_drafts(PipDocument *self, const char *folder) {
  if (!self->draft)
    self->draft = pip_draft_new(folder);
  restart_monitor(self);
  if (pip_document_is_modified(self))
    schedule_draft(self);
}

void pip_document_flush_draft(PipDocument *self) {
  pip_document_check_presence(self);
  if (self->draft_timer != 0 || self->draft_failing)
    write_draft(self);
}

void pip_document_discard_draft(PipDocument *self) {
  g_clear_handle_id(&self->draft_timer, g_source_remove);
  if (self->draft)
    pip_draft_remove(self->draft);
  g_clear_pointer(&self->draft, pip_draft_free);
  stop_monitor(self);
}

GPtrArray *pip_document_recover_drafts(const char *folder, GPtrArray *problems) {
  g_autoptr(GPtrArray) orphans = pip_draft_claim_orphans(folder);
  GPtrArray *documents = g_ptr_array_new_with_free_func(g_object_unref);

  while (orphans->len > 0) {
    g_autoptr(PipDraft) draft = g_ptr_array_steal_index(orphans, 0);
    PipHomeFile home = {0};
    g_autoptr(GError) error = NULL;
    g_autoptr(PipStudy) study = pip_draft_read(draft, &home, &error);
    if (!study) {
      if (problems)
        g_ptr_array_add(problems, g_strdup(error->message));
      continue;
    }

    PipDocument *self = pip_document_new(study);
    self->home = home;
    refresh_display_name(self);
    pip_history_mark_unsaved(self->history);
    pip_document_check_presence(self);
    self->draft = g_steal_pointer(&draft);
    restart_monitor(self);
    g_ptr_array_add(documents, self);
  }
  return documents;
}
