#include "study/draft.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>

#include "study/private.h"

#define SUFFIX ".draft"
#define GROUP "Draft"

struct _PipDraft {
  char *folder;
  char *path;
  char *lock_path;
  int lock; /* a descriptor, or -1 */
};

static char *resolve_folder(const char *folder) {
  return folder ? g_strdup(folder)
                : g_build_filename(g_get_user_state_dir(), "pipsmith", "drafts", NULL);
}

static PipDraft *draft_new_named(const char *folder, const char *name) {
  PipDraft *self = g_new(PipDraft, 1);

  self->folder = resolve_folder(folder);
  self->path = g_build_filename(self->folder, name, NULL);
  self->lock_path = g_strconcat(self->path, ".lock", NULL);
  self->lock = -1;
  return self;
}

PipDraft *pip_draft_new(const char *folder) {
  g_autofree char *id = g_uuid_string_random();
  g_autofree char *name = g_strconcat(id, SUFFIX, NULL);
  return draft_new_named(folder, name);
}

static void unlock(PipDraft *self) {
  if (self->lock >= 0)
    close(self->lock);
  self->lock = -1;
}

void pip_draft_free(PipDraft *self) {
  unlock(self);
  g_free(self->folder);
  g_free(self->path);
  g_free(self->lock_path);
  g_free(self);
}

/* Returns 0 or the errno. Where the disk has no locks at all, a draft is still better than none. */
static int lock(PipDraft *self) {
  if (self->lock >= 0)
    return 0;
  if (g_mkdir_with_parents(self->folder, 0700) != 0)
    return errno;
  self->lock = g_open(self->lock_path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
  if (self->lock < 0)
    return errno;
  if (flock(self->lock, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK)
    return 0;
  unlock(self);
  return EWOULDBLOCK;
}

gboolean pip_draft_write(PipDraft *self, PipStudy *study, GFile *file, const char *etag,
                         GError **error) {
  int cause = lock(self);
  if (cause != 0) {
    g_set_error_literal(error, G_FILE_ERROR, g_file_error_from_errno(cause), g_strerror(cause));
    return FALSE;
  }

  g_autoptr(GKeyFile) keys = pip_study_write_key_file(study);
  g_autofree char *uri = file ? g_file_get_uri(file) : NULL;
  if (uri)
    g_key_file_set_string(keys, GROUP, "file", uri);
  if (uri && etag)
    g_key_file_set_string(keys, GROUP, "etag", etag);
  return g_key_file_save_to_file(keys, self->path, error);
}

void pip_draft_remove(PipDraft *self) {
  if (self->lock < 0)
    return;
  g_unlink(self->path);
  g_unlink(self->lock_path);
  unlock(self);
}

GPtrArray *pip_draft_claim_orphans(const char *folder) {
  GPtrArray *orphans = g_ptr_array_new_with_free_func((GDestroyNotify)pip_draft_free);
  g_autofree char *path = resolve_folder(folder);
  g_autoptr(GDir) dir = g_dir_open(path, 0, NULL);

  for (const char *name = NULL; dir && (name = g_dir_read_name(dir));) {
    if (!g_str_has_suffix(name, SUFFIX))
      continue;
    g_autoptr(PipDraft) draft = draft_new_named(path, name);
    if (lock(draft) != 0)
      continue;
    /* Its owner may have removed it since the folder was listed. */
    if (g_file_test(draft->path, G_FILE_TEST_EXISTS))
      g_ptr_array_add(orphans, g_steal_pointer(&draft));
    else
      pip_draft_remove(draft);
  }
  return orphans;
}

static void set_aside(PipDraft *self, const GError *cause, GError **error) {
  g_autofree char *aside = g_strconcat(self->path, ".damaged", NULL);
  gboolean moved = g_rename(self->path, aside) == 0;
  g_autofree char *shown = g_filename_display_name(moved ? aside : self->path);

  if (moved)
    pip_draft_remove(self);
  pip_error_set(error, PIP_ERROR_SYNTAX, PIP_NOWHERE,
                /* Translators: The second %s is a sentence that gives the reason. */
                _("Unsaved work could not be recovered, and is kept as “%s”. %s"), shown,
                cause->message);
}

static gboolean load_keys(PipDraft *self, GKeyFile *keys, GError **error) {
  g_autofree char *text = NULL;
  gsize length = 0;
  if (!g_file_get_contents(self->path, &text, &length, error))
    return FALSE;

  g_autoptr(GString) folded = pip_key_file_fold_lines(text, length);
  return g_key_file_load_from_data(keys, folded->str, folded->len, G_KEY_FILE_NONE, error);
}

PipStudy *pip_draft_read(PipDraft *self, GFile **file, char **etag, GError **error) {
  g_autoptr(GKeyFile) keys = g_key_file_new();
  g_autoptr(GError) cause = NULL;
  PipStudy *study = NULL;

  if (load_keys(self, keys, &cause)) {
    g_autofree char *uri = g_key_file_get_string(keys, GROUP, "file", NULL);
    g_autofree char *tag = g_key_file_get_string(keys, GROUP, "etag", NULL);
    g_key_file_remove_group(keys, GROUP, NULL);
    study = pip_study_read_key_file(keys, &cause);
    *file = study && uri ? g_file_new_for_uri(uri) : NULL;
    *etag = study ? g_steal_pointer(&tag) : NULL;
  }
  if (!study)
    set_aside(self, cause, error);
  return study;
}
