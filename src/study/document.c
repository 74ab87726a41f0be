#include "study/document.h"

#include "chart/export/write.h"
#include "study/draft.h"
#include "study/edit.h"
#include "study/file.h"
#include "study/private.h"
#include "study/steps-file.h"

#define MAX_SUGGESTED_CHARACTERS 60

struct _PipDocument {
  GObject parent_instance;

  PipStudy *study;
  PipHistory *history;
  GFile *file;
  char *etag;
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
  char *stem = g_filename_display_name(base);
  char *dot = strrchr(stem, '.');

  if (dot && dot != stem)
    *dot = '\0';
  return stem;
}

static void refresh_display_name(PipDocument *self) {
  g_autofree char *name = g_strstrip(g_strdup(pip_study_get_title(self->study)));

  if (*name == '\0') {
    g_free(name);
    name = self->file ? get_stem(self->file) : g_strdup(_("Untitled Study"));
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
  self->draft_failing = !pip_draft_write(self->draft, self->study, self->file, self->etag, &error);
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

static void get_property(GObject *object, guint id, GValue *value, GParamSpec *spec) {
  PipDocument *self = PIP_DOCUMENT(object);

  if (id == PROP_FILE)
    g_value_set_object(value, self->file);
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
  g_clear_object(&self->file);
  g_free(self->etag);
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

static void set_file(PipDocument *self, GFile *file, const char *etag) {
  g_free(self->etag);
  self->etag = g_strdup(etag);
  if (g_set_object(&self->file, file))
    g_object_notify_by_pspec(G_OBJECT(self), specs[PROP_FILE]);
  refresh_display_name(self);
}

/* NULL for a study. */
static const PipMechanic *find_language(GFile *file) {
  g_autofree char *base = g_file_get_basename(file);
  g_autofree char *name = g_ascii_strdown(base ? base : "", -1);
  return g_str_has_suffix(name, ".txt") ? &pip_mechanic_script : pip_mechanic_find_for_file(name);
}

static PipStudy *import_program(GFile *file, const PipMechanic *mechanic, GError **error) {
  g_autofree char *text = pip_read_program(file, error);
  g_autofree char *title = get_stem(file);
  if (text && mechanic == &pip_mechanic_steps)
    return pip_study_parse_steps_file(text, title, error);
  return text ? pip_study_new_for_program(mechanic, text, title) : NULL;
}

PipDocument *pip_document_open(GFile *file, GError **error) {
  const PipMechanic *imported = find_language(file);
  g_autofree char *etag = NULL;
  g_autoptr(PipStudy) study =
      imported ? import_program(file, imported, error) : pip_study_load(file, &etag, error);
  if (!study)
    return NULL;

  PipDocument *self = pip_document_new(study);
  if (!imported)
    set_file(self, file, etag);
  return self;
}

PipStudy *pip_document_get_study(PipDocument *self) {
  return self->study;
}

PipHistory *pip_document_get_history(PipDocument *self) {
  return self->history;
}

GFile *pip_document_get_file(PipDocument *self) {
  return self->file;
}

gboolean pip_document_is_modified(PipDocument *self) {
  return pip_history_is_modified(self->history);
}

const char *pip_document_get_display_name(PipDocument *self) {
  return self->display_name;
}

char *pip_document_suggest_file_name(PipDocument *self) {
  g_autofree char *whole = self->file ? get_stem(self->file) : g_strdup(self->display_name);
  g_autofree char *stem =
      g_utf8_substring(whole, 0, MIN(g_utf8_strlen(whole, -1), MAX_SUGGESTED_CHARACTERS));

  g_strdelimit(stem, "/\\:*?\"<>|\t\r\n", '-');
  const char *visible = g_strstrip(stem) + strspn(stem, ".");
  return g_strconcat(*visible ? visible : _("Untitled Study"), PIP_STUDY_SUFFIX, NULL);
}

gboolean pip_document_changed_on_disk(PipDocument *self) {
  /* A file that is gone has nothing to lose. */
  g_autofree char *etag = self->file ? pip_file_query_etag(self->file) : NULL;
  return etag && g_strcmp0(etag, self->etag) != 0;
}

gboolean pip_document_save_as(PipDocument *self, GFile *file, GError **error) {
  char *text = pip_study_serialize(self->study);
  g_autoptr(GBytes) contents = g_bytes_new_take(text, strlen(text));

  if (g_bytes_get_size(contents) > PIP_MAX_FILE_BYTES)
    return pip_error_set(error, PIP_ERROR_SIZE_LIMIT, PIP_NOWHERE,
                         _("The study is too large to be opened again: the limit is 1 MiB."));
  if (!pip_write_file(file, contents, error))
    return FALSE;

  g_autofree char *etag = pip_file_query_etag(file);
  set_file(self, file, etag);
  pip_history_mark_saved(self->history);
  return TRUE;
}

gboolean pip_document_save(PipDocument *self, GError **error) {
  g_return_val_if_fail(self->file, FALSE);

  if (!pip_document_changed_on_disk(self))
    return pip_document_save_as(self, self->file, error);

  g_autofree char *name = g_file_get_parse_name(self->file);
  g_set_error(error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG,
              _("“%s” has changed on disk since it was opened or saved."), name);
  return FALSE;
}

gboolean pip_document_reload(PipDocument *self, GError **error) {
  g_return_val_if_fail(self->file, FALSE);

  g_autofree char *etag = NULL;
  g_autoptr(PipStudy) study = pip_study_load(self->file, &etag, error);
  if (!study)
    return FALSE;
  pip_study_assign(self->study, study);
  set_file(self, self->file, etag);
  pip_history_mark_saved(self->history);
  return TRUE;
}

void pip_document_start_drafts(PipDocument *self, const char *folder) {
  if (!self->draft)
    self->draft = pip_draft_new(folder);
  if (pip_document_is_modified(self))
    schedule_draft(self);
}

void pip_document_flush_draft(PipDocument *self) {
  if (self->draft_timer != 0 || self->draft_failing)
    write_draft(self);
}

void pip_document_discard_draft(PipDocument *self) {
  g_clear_handle_id(&self->draft_timer, g_source_remove);
  if (self->draft)
    pip_draft_remove(self->draft);
  g_clear_pointer(&self->draft, pip_draft_free);
}

GPtrArray *pip_document_recover_drafts(const char *folder, GPtrArray *problems) {
  g_autoptr(GPtrArray) orphans = pip_draft_claim_orphans(folder);
  GPtrArray *documents = g_ptr_array_new_with_free_func(g_object_unref);

  while (orphans->len > 0) {
    g_autoptr(PipDraft) draft = g_ptr_array_steal_index(orphans, 0);
    g_autoptr(GFile) file = NULL;
    g_autofree char *etag = NULL;
    g_autoptr(GError) error = NULL;
    g_autoptr(PipStudy) study = pip_draft_read(draft, &file, &etag, &error);
    if (!study) {
      if (problems)
        g_ptr_array_add(problems, g_strdup(error->message));
      continue;
    }

    PipDocument *self = pip_document_new(study);
    set_file(self, file, etag);
    pip_history_mark_unsaved(self->history);
    self->draft = g_steal_pointer(&draft);
    g_ptr_array_add(documents, self);
  }
  return documents;
}
