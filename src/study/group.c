#include "study/group.h"

#include "mechanics/whole.h"
#include "study/private.h"

void pip_group_fail(const PipGroup *self, const char *key, const char *format, ...) {
  va_list arguments;

  if (pip_group_failed(self))
    return;
  va_start(arguments, format);
  g_autofree char *reason = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  pip_error_set(self->error, PIP_ERROR_SYNTAX, PIP_NOWHERE, "[%s]%s%s: %s", self->name,
                key ? " " : "", key ? key : "", reason);
}

/* Whether the key is there and can be unescaped. Escapes are checked here because GLib's report of
 * a bad one differs between versions, and for two bad ones it logs a warning. */
static gboolean prepare_key(const PipGroup *self, const char *key, const char *escapes) {
  g_autofree char *raw = g_key_file_get_value(self->file, self->name, key, NULL);
  if (!raw || pip_group_failed(self))
    return FALSE;

  for (const char *at = strchr(g_strchomp(raw), '\\'); at; at = strchr(at + 2, '\\')) {
    if (at[1] == '\0' || !strchr(escapes, at[1])) {
      pip_group_fail(self, key, _("To write a backslash, double it."));
      return FALSE;
    }
  }
  g_key_file_set_value(self->file, self->name, key, raw);
  return TRUE;
}

char *pip_group_take_text(const PipGroup *self, const char *key) {
  if (!prepare_key(self, key, "nrst\\"))
    return NULL;

  /* NULL, for bytes that are not UTF-8, leaves the key to be reported. */
  char *text = g_key_file_get_string(self->file, self->name, key, NULL);
  if (text)
    g_key_file_remove_key(self->file, self->name, key, NULL);
  return text;
}

GStrv pip_group_take_texts(const PipGroup *self, const char *key) {
  if (!prepare_key(self, key, "nrst\\;"))
    return NULL;

  gsize length = 0;
  g_auto(GStrv) texts = g_key_file_get_string_list(self->file, self->name, key, &length, NULL);
  if (!texts)
    return NULL;
  g_key_file_remove_key(self->file, self->name, key, NULL);
  for (gsize i = 0; i < length; i++)
    g_strstrip(texts[i]);
  while (length > 0 && *texts[length - 1] == '\0')
    g_clear_pointer(&texts[--length], g_free);
  return g_steal_pointer(&texts);
}

gboolean pip_group_take_whole(const PipGroup *self, const char *key, gint64 min, gint64 max,
                              gint64 *value) {
  g_autofree char *text = pip_group_take_text(self, key);

  if (text && !pip_whole_parse(text, value))
    pip_group_fail(self, key, _("“%s” is not a whole number."), text);
  else if (text && (*value < min || *value > max))
    pip_group_fail(self, key, _("%lld is not between %lld and %lld."), (long long)*value,
                   (long long)min, (long long)max);
  return text && !pip_group_failed(self);
}

GArray *pip_group_take_wholes(const PipGroup *self, const char *key, guint max_length) {
  g_autofree char *text = pip_group_take_text(self, key);
  g_autoptr(GError) cause = NULL;
  GArray *list = text ? pip_whole_list_parse(text, max_length, &cause) : NULL;

  if (cause)
    pip_group_fail(self, key, "%s", cause->message);
  return list;
}

int pip_group_take_choice(const PipGroup *self, const char *key, const PipChoice *choices) {
  g_autofree char *text = pip_group_take_text(self, key);
  if (!text)
    return -1;

  g_autoptr(GString) keys = g_string_new(NULL);
  for (int i = 0; choices[i].key; i++) {
    if (g_ascii_strcasecmp(choices[i].key, text) == 0)
      return i;
    g_string_append_printf(keys, "%s%s", i > 0 ? ", " : "", choices[i].key);
  }
  pip_group_fail(self, key, _("“%s” is not one of these: %s."), text, keys->str);
  return -1;
}

int pip_group_take_switch(const PipGroup *self, const char *key) {
  static const PipChoice spellings[] = {{"false"}, {"true"}, {"0"}, {"1"}, {NULL}};
  int choice = pip_group_take_choice(self, key, spellings);
  return choice < 0 ? -1 : choice % 2;
}

static gboolean take_real(const PipGroup *self, const PipProperty *property, double *value) {
  g_autofree char *text = pip_group_take_text(self, property->name);
  char *end = NULL;
  char min[G_ASCII_DTOSTR_BUF_SIZE];
  char max[G_ASCII_DTOSTR_BUF_SIZE];

  if (!text)
    return FALSE;
  *value = g_ascii_strtod(text, &end);
  if (end != text && *end == '\0' && *value >= property->min && *value <= property->max)
    return TRUE;
  pip_group_fail(self, property->name,
                 _("“%s” is not a number from %s to %s, written with a decimal point."), text,
                 g_ascii_formatd(min, sizeof min, "%g", property->min),
                 g_ascii_formatd(max, sizeof max, "%g", property->max));
  return FALSE;
}

static void take_property(const PipGroup *self, gpointer part, const PipProperty *property) {
  const char *key = property->name;
  g_autofree char *text = NULL;
  g_auto(GStrv) texts = NULL;
  PipMember value = {0};
  gint64 number = -1;
  gboolean found = FALSE;

  if (property->type == PIP_PROPERTY_TEXT) {
    value.pointer = text = pip_group_take_text(self, key);
    found = text != NULL;
  } else if (property->type == PIP_PROPERTY_TEXTS) {
    value.pointer = texts = pip_group_take_texts(self, key);
    found = texts != NULL;
  } else if (property->type == PIP_PROPERTY_REAL) {
    found = take_real(self, property, &value.real);
  } else {
    if (property->type == PIP_PROPERTY_SWITCH)
      number = pip_group_take_switch(self, key);
    else if (property->type == PIP_PROPERTY_CHOICE)
      number = pip_group_take_choice(self, key, property->choices);
    else
      pip_group_take_whole(self, key, (gint64)property->min, (gint64)property->max, &number);
    value.count = (guint)number;
    found = number >= 0 && !pip_group_failed(self);
  }
  if (found)
    pip_part_store(part, property, value);
}

void pip_group_take_properties(const PipGroup *self, gpointer part) {
  PipPartClass *klass = PIP_PART_GET_CLASS(part);

  for (guint i = 0; i < klass->n_properties; i++)
    if (!(klass->properties[i].flags & PIP_PROPERTY_FILED_APART))
      take_property(self, part, &klass->properties[i]);
}

void pip_group_finish(const PipGroup *self) {
  g_auto(GStrv) keys = g_key_file_get_keys(self->file, self->name, NULL, NULL);

  /* A key that was written twice is still listed after it has been taken. */
  for (guint i = 0; keys && keys[i]; i++)
    if (g_key_file_has_key(self->file, self->name, keys[i], NULL))
      pip_group_fail(self, keys[i], _("This key is unknown here."));
  g_key_file_remove_group(self->file, self->name, NULL);
}
