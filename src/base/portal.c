#include "base/portal.h"

#include <limits.h>
#include <sys/xattr.h>

/* The ID and what follows it; NULL for an ordinary file. */
static char *get_path_in_portal(GFile *file) {
  g_autoptr(GFile) shared = g_file_new_build_filename(g_get_user_runtime_dir(), "doc", NULL);
  g_autoptr(GFile) own = g_file_new_for_path("/run/flatpak/doc");
  char *path = g_file_get_relative_path(shared, file);

  return path ? path : g_file_get_relative_path(own, file);
}

gboolean pip_file_is_in_portal(GFile *file) {
  g_autofree char *path = get_path_in_portal(file);
  return path != NULL;
}

gboolean pip_file_has_expired(GFile *file) {
  g_autofree char *inner = get_path_in_portal(file);
  if (!inner)
    return FALSE;

  const char *path = g_file_peek_path(file);
  g_autofree char *id_folder = g_strndup(path, strlen(path) - strlen(inner) + strcspn(inner, "/"));
  return !g_file_test(id_folder, G_FILE_TEST_EXISTS);
}

gboolean pip_file_is_out_of_reach(GFile *file) {
  if (pip_file_is_in_portal(file))
    return pip_file_has_expired(file);
  return g_getenv("FLATPAK_ID") && !g_file_query_exists(file, NULL);
}

GFile *pip_file_query_origin(GFile *file) {
  char path[PATH_MAX + 1] = "";

  /* A copy that was made of such a file may still carry the attribute. */
  if (!pip_file_is_in_portal(file) ||
      getxattr(g_file_peek_path(file), "user.document-portal.host-path", path, PATH_MAX) <= 0)
    return NULL;
  return g_file_new_for_path(path);
}

char *pip_file_query_shown_path(GFile *file) {
  g_autoptr(GFile) origin = pip_file_query_origin(file);

  if (origin || !pip_file_is_in_portal(file))
    return g_file_get_parse_name(origin ? origin : file);
  return g_filename_display_basename(g_file_peek_path(file));
}

/* NULL where it has none. A server is not asked, as it could keep the window waiting. */
static char *query_identity(GFile *file) {
  g_autoptr(GFileInfo) info =
      g_file_is_native(file)
          ? g_file_query_info(file, G_FILE_ATTRIBUTE_ID_FILE, G_FILE_QUERY_INFO_NONE, NULL, NULL)
          : NULL;
  return info ? g_strdup(g_file_info_get_attribute_string(info, G_FILE_ATTRIBUTE_ID_FILE)) : NULL;
}

gboolean pip_file_is_same(GFile *a, GFile *b) {
  g_autoptr(GFile) origin_a = pip_file_query_origin(a);
  g_autoptr(GFile) origin_b = pip_file_query_origin(b);
  if (g_file_equal(origin_a ? origin_a : a, origin_b ? origin_b : b))
    return TRUE;

  g_autofree char *identity_a = query_identity(a);
  g_autofree char *identity_b = query_identity(b);
  return identity_a && g_strcmp0(identity_a, identity_b) == 0;
}

GFile *pip_file_query_folder(GFile *file, gboolean chooser_translates) {
  g_autoptr(GFile) origin = pip_file_query_origin(file);
  g_autofree char *inner = origin ? NULL : get_path_in_portal(file);
  if (!inner)
    return g_file_get_parent(origin ? origin : file);
  if (!chooser_translates || pip_file_has_expired(file))
    return NULL;

  /* Choosers know the portal by this prefix alone. */
  g_autofree char *folder = g_path_get_dirname(inner);
  return g_file_new_build_filename(g_get_user_runtime_dir(), "doc", folder, NULL);
}
