#include "ui/app/recent-files.h"

#include "base/portal.h"
#include "ui/app/settings.h"
#include "ui/dialogs/message.h"
#include "ui/widgets/shown-text.h"

#define MAX_RECENT_FILES 10

/* A menu takes an underscore for a mnemonic. */
static char *make_label(GFile *file) {
  g_autofree char *name = pip_file_dup_display_name(file);
  GString *label = g_string_new(PIP_SHOWN_NAME(name));

  g_string_replace(label, "_", "__", 0);
  return g_string_free(label, FALSE);
}

/* A file can be there under two of the portal's ids. Both are kept, as only one may last. */
static gboolean is_listed(const GPtrArray *listed, GFile *file) {
  for (guint i = 0; pip_file_is_in_portal(file) && i < listed->len; i++) {
    if (pip_file_is_in_portal(listed->pdata[i]) && pip_file_is_same(listed->pdata[i], file))
      return TRUE;
  }
  return FALSE;
}

static void fill_menu_cb(GMenu *menu) {
  g_auto(GStrv) uris = g_settings_get_strv(pip_settings_get(), "recent-files");
  g_autoptr(GPtrArray) listed = g_ptr_array_new_with_free_func(g_object_unref);

  g_menu_remove_all(menu);
  for (char **uri = uris; *uri != NULL; uri++) {
    g_autoptr(GFile) file = g_file_new_for_uri(*uri);

    if (pip_file_has_expired(file) || is_listed(listed, file))
      continue;
    g_ptr_array_add(listed, g_object_ref(file));
    g_autofree char *label = make_label(file);
    g_autoptr(GMenuItem) item = g_menu_item_new(label, NULL);

    g_menu_item_set_action_and_target(item, "app.open-recent", "s", *uri);
    g_menu_append_item(menu, item);
  }
}

GMenuModel *pip_recent_files_get_menu(void) {
  static GMenu *menu;

  if (menu == NULL) {
    menu = g_menu_new();
    g_signal_connect_swapped(pip_settings_get(), "changed::recent-files", G_CALLBACK(fill_menu_cb),
                             menu);
    fill_menu_cb(menu);
  }
  return G_MENU_MODEL(menu);
}

static void rewrite(GFile *file, gboolean put_first) {
  g_auto(GStrv) old = g_settings_get_strv(pip_settings_get(), "recent-files");
  g_autofree char *uri = g_file_get_uri(file);
  const char *uris[MAX_RECENT_FILES + 1] = {NULL};
  int length = 0;

  if (put_first)
    uris[length++] = uri;
  for (char **other = old; *other != NULL && length < MAX_RECENT_FILES; other++) {
    g_autoptr(GFile) older = g_file_new_for_uri(*other);

    if (!g_str_equal(*other, uri) && !pip_file_has_expired(older))
      uris[length++] = *other;
  }
  g_settings_set_strv(pip_settings_get(), "recent-files", uris);
}

void pip_recent_files_add(GFile *file) {
  rewrite(file, TRUE);
}

void pip_recent_files_remove(GFile *file) {
  rewrite(file, FALSE);
}
