#include "chart/export/access.h"

static GFileInfo *query_access(GFile *file) {
  GFileInfo *info = g_file_query_info(file, "unix::uid,unix::gid,unix::mode,xattr::*,xattr-sys::*",
                                      G_FILE_QUERY_INFO_NONE, NULL, NULL);

  /* The document portal makes this one up. */
  if (info)
    g_file_info_remove_attribute(info, "xattr::document-portal.host-path");
  return info;
}

static gboolean differs(GFileInfo *a, GFileInfo *b, const char *attribute) {
  g_autofree char *ours = g_file_info_get_attribute_as_string(a, attribute);
  g_autofree char *theirs = g_file_info_get_attribute_as_string(b, attribute);
  return g_strcmp0(ours, theirs) != 0;
}

/* An attribute that the model lacks is removed. */
static gboolean copy_attribute(GFileInfo *model, GFile *file, const char *attribute) {
  GFileAttributeType type = G_FILE_ATTRIBUTE_TYPE_INVALID;
  gpointer value = NULL;

  g_file_info_get_attribute_data(model, attribute, &type, &value, NULL);
  return g_file_set_attribute(file, attribute, type, value, G_FILE_QUERY_INFO_NONE, NULL, NULL);
}

/* Those in which they differ. A new file may have inherited an ACL that the model lacks. */
static GPtrArray *list_differences(GFileInfo *model, GFileInfo *info) {
  GPtrArray *differences = g_ptr_array_new_with_free_func(g_free);
  GFileInfo *const both[] = {model, info};

  for (gsize i = 0; i < G_N_ELEMENTS(both); i++) {
    g_auto(GStrv) names = g_file_info_list_attributes(both[i], NULL);
    for (char **name = names; *name; name++)
      if ((i == 0 || !g_file_info_has_attribute(model, *name)) && differs(model, info, *name))
        g_ptr_array_add(differences, g_strdup(*name));
  }
  return differences;
}

gboolean pip_copy_access(const char *model_path, const char *path) {
  g_autoptr(GFile) model_file = g_file_new_for_path(model_path);
  g_autoptr(GFile) file = g_file_new_for_path(path);
  g_autoptr(GFileInfo) model = query_access(model_file);
  g_autoptr(GFileInfo) before = query_access(file);
  if (!model || !before)
    return FALSE;

  /* Rights that were meant for one group must not go to another, even for a moment. So the owners
   * come first, and the mode comes after the ACL. */
  static const char *const owners[] = {G_FILE_ATTRIBUTE_UNIX_UID, G_FILE_ATTRIBUTE_UNIX_GID};
  for (gsize i = 0; i < G_N_ELEMENTS(owners); i++)
    if (differs(model, before, owners[i]) && !copy_attribute(model, file, owners[i]))
      return FALSE;
  g_autoptr(GPtrArray) wanted = list_differences(model, before);
  for (guint i = 0; i < wanted->len; i++)
    if (!g_str_has_prefix(wanted->pdata[i], "unix::"))
      copy_attribute(model, file, wanted->pdata[i]);
  copy_attribute(model, file, G_FILE_ATTRIBUTE_UNIX_MODE);

  g_autoptr(GFileInfo) after = query_access(file);
  g_autoptr(GPtrArray) left = after ? list_differences(model, after) : NULL;
  /* The system's own labels, such as a checksum of the contents, are for the system to give. */
  for (guint i = 0; left && i < left->len; i++)
    if (!g_str_has_prefix(left->pdata[i], "xattr-sys::security."))
      return FALSE;
  return left != NULL;
}
