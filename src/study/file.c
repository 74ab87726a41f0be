#include "study/file.h"

#include "base/portal.h"
#include "mechanics/compute.h"
#include "study/chart-query.h"
#include "study/file-slips.h"
#include "study/private.h"

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

static gboolean check_size(gsize length, GError **error) {
  return length <= PIP_MAX_FILE_BYTES ||
         pip_error_set(error, PIP_ERROR_SIZE_LIMIT, PIP_NOWHERE,
                       _("The file is too large: the limit is 1 MiB."));
}

static const char *skip_byte_order_mark(const char *text) {
  return text + (g_str_has_prefix(text, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0);
}

GKeyFile *pip_key_file_parse(const char *text, GError **error) {
  g_autoptr(GArray) lines = pip_file_lines_split(text);
  if (!pip_slips_check_lines(lines, error))
    return NULL;

  /* With translations kept, a key such as name[de] is unknown in every locale alike. */
  g_autoptr(GKeyFile) file = g_key_file_new();
  g_autoptr(GString) folded = pip_file_lines_fold(lines);
  if (!g_key_file_load_from_data(file, folded->str, folded->len, G_KEY_FILE_KEEP_TRANSLATIONS,
                                 error))
    return NULL;
  return g_steal_pointer(&file);
}

PipStudy *pip_study_parse_clean(const char *text, GError **error) {
  g_autoptr(GError) cause = NULL;
  g_autoptr(GKeyFile) file = pip_key_file_parse(text, &cause);
  if (!file) {
    /* The message quotes a whole line, however long. */
    g_autofree char *reason =
        g_utf8_substring(cause->message, 0, MIN(g_utf8_strlen(cause->message, -1), 300));
    /* Translators: %s says what is wrong with it. */
    pip_error_set(error, PIP_ERROR_SYNTAX, PIP_NOWHERE, _("This is not a readable study. %s"),
                  reason);
    return NULL;
  }

  PipStudy *study = pip_study_read_key_file(file, &cause);
  if (!study) {
    pip_slips_explain(text, cause);
    g_propagate_error(error, g_steal_pointer(&cause));
  }
  return study;
}

PipStudy *pip_study_parse(const char *text, gssize length, GError **error) {
  gsize size = length < 0 ? strlen(text) : (gsize)length;

  if (!check_size(size, error))
    return NULL;
  if (!g_utf8_validate_len(text, size, NULL)) {
    pip_error_set(error, PIP_ERROR_SYNTAX, PIP_NOWHERE,
                  _("This is not UTF-8 text. If it is a study, save it again as UTF-8."));
    return NULL;
  }
  if (size == 0) {
    pip_error_set(error, PIP_ERROR_SYNTAX, PIP_NOWHERE,
                  _("This is not a Pipsmith study: the file is empty."));
    return NULL;
  }
  g_autofree char *ended = g_strndup(text, size);
  return pip_study_parse_clean(skip_byte_order_mark(ended), error);
}

char *pip_study_serialize(PipStudy *self) {
  g_autoptr(GKeyFile) file = pip_study_write_key_file(self);
  g_autofree char *text = g_key_file_to_data(file, NULL, NULL);
  return pip_slips_escape(text);
}

char *pip_file_query_etag(GFile *file) {
  g_autoptr(GFileInfo) info =
      g_file_query_info(file, G_FILE_ATTRIBUTE_ETAG_VALUE, G_FILE_QUERY_INFO_NONE, NULL, NULL);
  return info ? g_strdup(g_file_info_get_attribute_string(info, G_FILE_ATTRIBUTE_ETAG_VALUE))
              : NULL;
}

/* GIO's messages name the file by a path that the user may never have seen. */
static void explain_reading(GFile *file, const GError *cause, GError **error) {
  g_autoptr(GString) message = g_string_new(cause->message);

  if (pip_file_is_in_portal(file)) {
    g_autofree char *path = g_filename_display_name(g_file_peek_path(file));
    g_autofree char *shown = pip_file_query_shown_path(file);
    g_string_replace(message, path, shown, 1);
  }
  g_set_error_literal(error, cause->domain, cause->code, message->str);
}

static char *read_limited(GFile *file, gsize *length, char **etag, GError **error) {
  /* Taken first, so that a change during the reading counts as a change. */
  g_autofree char *tag = pip_file_query_etag(file);
  g_autoptr(GError) cause = NULL;
  g_autoptr(GFileInputStream) stream = g_file_read(file, NULL, &cause);
  if (!stream) {
    explain_reading(file, cause, error);
    return NULL;
  }

  g_autofree char *text = g_malloc(PIP_MAX_FILE_BYTES + 1);
  gsize size = 0;
  if (!g_input_stream_read_all(G_INPUT_STREAM(stream), text, PIP_MAX_FILE_BYTES + 1, &size, NULL,
                               error) ||
      !check_size(size, error))
    return NULL;

  text[size] = '\0';
  if (length)
    *length = size;
  if (etag)
    *etag = g_steal_pointer(&tag);
  return g_realloc(g_steal_pointer(&text), size + 1);
}

char *pip_read_program(GFile *file, GError **error) {
  gsize length = 0;
  g_autofree char *text = read_limited(file, &length, NULL, error);
  if (!text)
    return NULL;
  if (g_utf8_validate_len(text, length, NULL)) {
    g_auto(GStrv) lines =
        g_strsplit(skip_byte_order_mark(text), pip_find_line_end(text) == '\r' ? "\r" : "\r\n", -1);
    return g_strjoinv("\n", lines);
  }
  pip_error_set(error, PIP_ERROR_SYNTAX, PIP_NOWHERE,
                _("This is not UTF-8 text. Save it again as UTF-8."));
  return NULL;
}

void pip_file_extras_clear(PipFileExtras *self) {
  g_clear_pointer(&self->etag, g_free);
  g_clear_pointer(&self->comments, pip_comments_free);
  g_clear_pointer(&self->notes, g_strfreev);
}

PipStudy *pip_study_load(GFile *file, PipFileExtras *extras, GError **error) {
  g_autofree char *etag = NULL;
  gsize length = 0;
  g_autofree char *text = read_limited(file, &length, &etag, error);
  PipStudy *study = text ? pip_study_parse(text, (gssize)length, error) : NULL;

  if (study && extras)
    *extras = (PipFileExtras){g_steal_pointer(&etag),
                              pip_comments_read(skip_byte_order_mark(text), study),
                              pip_slips_list_notes(skip_byte_order_mark(text), study)};
  return study;
}

char *pip_roll_name_group(PipRoll *self, int entry) {
  if (entry < 0)
    return g_strdup_printf("Roll %u", pip_part_get_id(self));

  const PipMechanic *mechanic = pip_settings_get_mechanic(pip_roll_get_settings(self));
  return g_strdup_printf("Roll %u %s %d", pip_part_get_id(self), mechanic->list->group, entry + 1);
}

char *pip_field_name_key(const PipField *self) {
  return g_strconcat(self->role == PIP_ROLE_INPUT ? PIP_INPUT_KEY_PREFIX : "", self->key, NULL);
}

char *pip_roll_locate_slot(PipRoll *self, PipSlot slot) {
  gboolean listed = slot.field && (slot.field->flags & PIP_FIELD_LISTED);
  g_autofree char *group = pip_roll_name_group(self, listed ? slot.entry : -1);
  g_autofree char *key = slot.field ? pip_field_name_key(slot.field) : NULL;

  return key ? g_strdup_printf("[%s] %s", group, key) : g_strdup_printf("[%s]", group);
}

static gboolean fail_at(GError **error, const char *where, const GError *cause) {
  return pip_error_set(error, cause->code, PIP_NOWHERE, "%s: %s", where, cause->message);
}

static gboolean check_roll(PipRoll *roll, const PipBindings *knobs, GError **error) {
  const PipSettings *settings = pip_roll_get_settings(roll);
  g_autoptr(GError) cause = NULL;

  for (int i = 0; i < pip_settings_get_n_slots(settings); i++) {
    PipSlot slot = pip_settings_get_slot(settings, i);
    if (!pip_settings_check_slot(settings, slot, knobs, &cause)) {
      g_autofree char *where = pip_roll_locate_slot(roll, slot);
      return fail_at(error, where, cause);
    }
  }
  return TRUE;
}

static gboolean check_threshold(PipChart *chart, guint number, GError **error) {
  g_autoptr(PipNumber) threshold = pip_number_new(pip_chart_get_spec(chart)->threshold);
  g_autoptr(PipBindings) knobs = pip_chart_make_bindings(chart);
  g_autofree char *where = g_strdup_printf("[Chart %u] threshold", number);
  g_autoptr(GError) cause = NULL;
  gint64 value = 0;

  return pip_number_evaluate(threshold, knobs, &value, &cause) || fail_at(error, where, cause);
}

static gboolean check_condition(PipChart *chart, guint number, const char *key, GError **error) {
  g_autofree char *where = g_strdup_printf("[Chart %u] %s", number, key);
  g_autofree char *text = NULL;
  g_autoptr(GError) cause = NULL;

  g_object_get(chart, key, &text, NULL);
  return pip_chart_check_condition(chart, text, &cause) || fail_at(error, where, cause);
}

static gboolean check_chart(PipChart *chart, guint number, GError **error) {
  if (!check_condition(chart, number, "given", error))
    return FALSE;
  if (!(pip_chart_get_measure(chart)->uses & PIP_CHART_USES_THRESHOLD))
    return TRUE;
  return pip_criterion_is_blank(pip_chart_get_spec(chart)->success)
             ? check_threshold(chart, number, error)
             : check_condition(chart, number, "success", error);
}

gboolean pip_study_check(PipStudy *self, GError **error) {
  g_autoptr(PipBindings) knobs = pip_study_make_bindings(self);

  for (guint i = 0; i < pip_study_get_n_rolls(self); i++) {
    PipRoll *roll = pip_study_get_roll(self, i);
    if (!pip_roll_get_hidden(roll) && !check_roll(roll, knobs, error))
      return FALSE;
  }
  for (guint i = 0; i < pip_study_get_n_charts(self); i++)
    if (!check_chart(pip_study_get_chart(self, i), i + 1, error))
      return FALSE;
  return TRUE;
}
