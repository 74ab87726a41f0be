#pragma once

#include <gio/gio.h>

/* In a Flatpak, the user's files come through the document portal, as PREFIX/ID/NAME. Such a path
 * means nothing to the user, one file can have several ids, and the id of a file that was
 * double-clicked or dropped ends with the login. All of this also takes ordinary files. */

gboolean pip_file_is_in_portal(GFile *file);
/* Whether it came under an id that has ended. */
gboolean pip_file_has_expired(GFile *file);
/* Whether the sandbox is why it cannot be found, so that the user has to choose it. */
gboolean pip_file_is_out_of_reach(GFile *file);

/* Where a file of the portal really lies, which portals tell from version 1.19. Otherwise NULL. */
GFile *pip_file_query_origin(GFile *file);
/* For messages: its path as the user knows it, or else its bare name. */
char *pip_file_query_shown_path(GFile *file);
/* Also under two ids, or through a link. */
gboolean pip_file_is_same(GFile *a, GFile *b);
/* The folder in which a chooser should start to be beside the file, or NULL. Only some choosers
 * translate the portal's folders; what is saved into an untranslated one is lost. */
GFile *pip_file_query_folder(GFile *file, gboolean chooser_translates);
