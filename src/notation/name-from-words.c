#include "notation/name-from-words.h"

#include <glib/gi18n.h>

#include "notation/formula.h"
#include "notation/scanner.h"

char *pip_name_from_words(const char *words, GError **error) {
  g_autofree char *valid = g_utf8_make_valid(words, -1);
  g_autoptr(GString) name = g_string_new(NULL);
  for (PipScanner scanner = {valid, 0}; valid[scanner.at]; pip_scanner_advance(&scanner)) {
    int start = scanner.at;
    pip_scanner_skip_name(&scanner);
    if (scanner.at > start && name->len)
      g_string_append_c(name, '_');
    g_string_append_len(name, valid + start, scanner.at - start);
  }
  if (!pip_scanner_at_name(&(PipScanner){name->str, 0})) {
    pip_error_set(error, PIP_ERROR_SYNTAX, PIP_NOWHERE,
                  _("“%s” cannot be a name. Start it with a letter"), valid);
    return NULL;
  }
  return pip_formula_check_name(name->str, error) ? g_strdup(name->str) : NULL;
}
