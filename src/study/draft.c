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

void pip_home_file_clear(PipHomeFile *self) {
  g_clear_object(&self->file);
  g_clear_object(&self->origin);
  g_clear_pointer(&self->etag, g_free);
  g_clear_pointer(&self->comments, pip_comments_free);
}

static void set_file(GKeyFile *keys, const char *key, GFile *file) {
  g_autofree char *uri = file ? g_file_get_uri(file) : NULL;
  if (uri)
    g_key_file_set_string(keys, GROUP, key, uri);
}

static GFile *get_file(GKeyFile *keys, const char *key) {
  g_autofree char *uri = g_key_file_get_string(keys, GROUP, key, NULL);
  return uri ? g_file_new_for_uri(uri) : NULL;
}

/* A draft is the study as it would be saved, and then a group about the user's file. */
gboolean pip_draft_write(PipDraft *self, PipStudy *study, const PipHomeFile *home, GError **error) {
  int cause = lock(self);
  if (cause != 0) {
    g_set_error_literal(error, G_FILE_ERROR, g_file_error_from_errno(cause), g_strerror(cause));
    return FALSE;
  }

  g_autoptr(GKeyFile) keys = g_key_file_new();
  set_file(keys, "file", home->file);
  set_file(keys, "origin", home->origin);
  if (home->etag)
    g_key_file_set_string(keys, GROUP, "etag", home->etag);
  g_autofree char *work = pip_comments_write(home->comments, study);
  g_autofree char *about = g_key_file_to_data(keys, NULL, NULL);
  g_autofree char *text = g_strconcat(work, about, NULL);
  return g_file_set_contents(self->path, text, -1, error);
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

static PipStudy *load(PipDraft *self, PipHomeFile *home, GError **error) {
  g_autofree char *text = NULL;
  gsize length = 0;
  if (!g_file_get_contents(self->path, &text, &length, error))
    return NULL;

  /* What is left of a damaged draft is better than nothing, and has to be text. */
  g_autofree char *work = g_utf8_make_valid(text, (gssize)length);
  g_autoptr(GKeyFile) keys = g_key_file_new();
  char *about = g_strrstr(work, "\n[" GROUP "]\n");
  if (about && !g_key_file_load_from_data(keys, about, -1, G_KEY_FILE_NONE, error))
    return NULL;
  if (about)
    about[1] = '\0';

  PipStudy *study = pip_study_parse_clean(work, error);
  if (study)
    *home = (PipHomeFile){get_file(keys, "file"), get_file(keys, "origin"),
                          g_key_file_get_string(keys, GROUP, "etag", NULL),
                          pip_comments_read(work, study)};
  return study;
}

PipStudy *pip_draft_read(PipDraft *self, PipHomeFile *home, GError **error) {
  g_autoptr(GError) cause = NULL;
  PipStudy *study = load(self, home, &cause);

  if (!study)
    set_aside(self, cause, error);
  return study;
}
