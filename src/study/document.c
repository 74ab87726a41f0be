#include "study/document.h"

#include "base/portal.h"
#include "chart/export/write.h"
#include "study/document-private.h"
#include "study/edit.h"
#include "study/file-kind.h"
#include "study/file.h"
#include "study/private.h"
#include "study/steps-file.h"

#define MAX_SUGGESTED_CHARACTERS 60

G_DEFINE_FINAL_TYPE(PipDocument, pip_document, G_TYPE_OBJECT)

enum {
  PROP_FILE = 1,
  PROP_MODIFIED,
  PROP_DISPLAY_NAME,
  N_PROPERTIES
};

static GParamSpec *specs[N_PROPERTIES];

static char *get_stem(GFile *file) {
  g_autofree char *base = g_file_get_basename(file);
  g_autofree char *stem = pip_file_name_get_stem(base);
  return g_filename_display_name(stem);
}

void pip_document_refresh_display_name(PipDocument *self) {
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

static void modified_cb(PipDocument *self) {
  if (pip_document_is_modified(self))
    pip_document_schedule_draft(self);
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
  /* The end of an id, as at logout, says nothing about the file itself. */
  gboolean missing = error ? !pip_file_has_expired(self->home.file)
                           : info && g_file_info_get_file_type(info) == G_FILE_TYPE_DIRECTORY;

  if (missing == self->missing)
    return;
  self->missing = missing;
  modified_cb(self);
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

  pip_document_stop_drafts(self);
  g_clear_object(&self->history);
  g_clear_object(&self->study);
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
  g_signal_new("draft-failed", PIP_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
               G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void pip_document_init(PipDocument *self) {
}

PipDocument *pip_document_new(PipStudy *study) {
  PipDocument *self = g_object_new(PIP_TYPE_DOCUMENT, NULL);

  self->study = g_object_ref(study);
  self->history = pip_history_new(study);
  g_signal_connect_object(study, "changed", G_CALLBACK(pip_document_schedule_draft), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(study, "notify::title", G_CALLBACK(pip_document_refresh_display_name),
                          self, G_CONNECT_SWAPPED);
  g_signal_connect_object(self->history, "notify::modified", G_CALLBACK(modified_cb), self,
                          G_CONNECT_SWAPPED);
  pip_document_refresh_display_name(self);
  return self;
}

static void set_file(PipDocument *self, GFile *file) {
  g_autoptr(GFile) origin = pip_file_query_origin(file);

  g_set_object(&self->home.origin, origin);
  if (g_set_object(&self->home.file, file)) {
    pip_document_restart_monitor(self);
    g_object_notify_by_pspec(G_OBJECT(self), specs[PROP_FILE]);
  }
  pip_document_refresh_display_name(self);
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
