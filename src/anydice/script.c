#include "anydice/script.h"

#include <glib/gi18n.h>

#include "anydice/parser.h"

static gboolean check_text(const char *text, gsize length, GError **error) {
  if (length > PIP_MAX_FILE_BYTES) {
    g_autofree char *limit = g_format_size_full(PIP_MAX_FILE_BYTES, G_FORMAT_SIZE_IEC_UNITS);
    return pip_error_set(error, PIP_ERROR_SIZE_LIMIT, PIP_NOWHERE,
                         _("The program is longer than the limit of %s."), limit);
  }
  if (!g_utf8_validate_len(text, length, NULL))
    return pip_error_set(error, PIP_ERROR_SYNTAX, PIP_NOWHERE,
                         _("The program is not UTF-8 text. Save it with the encoding UTF-8."));
  return TRUE;
}

PipScript *pip_script_parse(const char *text, gssize length, GError **error) {
  gsize size = length < 0 ? strlen(text) : (gsize)length;
  if (!check_text(text, size, error))
    return NULL;

  g_autoptr(PipScript) self = g_atomic_rc_box_new0(PipScript);
  self->text = g_strndup(text, size);
  self->variables = g_ptr_array_new_with_free_func(g_free);
  self->signatures = g_ptr_array_new_with_free_func(g_free);
  self->constants = g_array_new(FALSE, FALSE, sizeof(PipScriptConstant));
  self->nodes = g_ptr_array_new_with_free_func(g_free);
  return pip_ad_parse(self, error) ? g_steal_pointer(&self) : NULL;
}

static void clear(gpointer data) {
  PipScript *self = data;
  g_free(self->text);
  g_ptr_array_unref(self->variables);
  g_ptr_array_unref(self->signatures);
  g_array_unref(self->constants);
  g_ptr_array_unref(self->nodes);
}

void pip_script_unref(PipScript *self) {
  g_atomic_rc_box_release_full(self, clear);
}

const PipScriptConstant *pip_script_get_constants(const PipScript *self, gsize *n_constants) {
  *n_constants = self->constants->len;
  return (const PipScriptConstant *)self->constants->data;
}

const PipScriptConstant *pip_script_find_constant(const PipScript *self, const char *name) {
  for (guint i = 0; i < self->constants->len; i++) {
    const PipScriptConstant *constant = &g_array_index(self->constants, PipScriptConstant, i);
    if (pip_name_equal(constant->name, name))
      return constant;
  }
  return NULL;
}
