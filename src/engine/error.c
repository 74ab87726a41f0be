#include "engine/error.h"

#include <gio/gio.h>
#include <glib/gi18n.h>

/* So many characters of a line are shown, as carets are of no use where a terminal wraps them. */
#define UNDERLINE_WIDTH 74

typedef struct {
  PipPlace place;
  GPtrArray *fixes;
} PipErrorPrivate;

static void fix_free(gpointer data) {
  PipFix *fix = data;
  g_free(fix->spelling);
  g_free(fix);
}

static void add_fix(GPtrArray *fixes, PipPlace place, const char *spelling) {
  PipFix *fix = g_new(PipFix, 1);
  *fix = (PipFix){place, g_strdup(spelling)};
  g_ptr_array_add(fixes, fix);
}

static void copy_fixes(const GPtrArray *from, GPtrArray *to) {
  for (guint i = 0; i < from->len; i++) {
    const PipFix *fix = from->pdata[i];
    add_fix(to, fix->place, fix->spelling);
  }
}

static void pip_error_private_init(PipErrorPrivate *details) {
  *details = (PipErrorPrivate){PIP_NOWHERE, g_ptr_array_new_with_free_func(fix_free)};
}

static void pip_error_private_copy(const PipErrorPrivate *from, PipErrorPrivate *to) {
  to->place = from->place;
  copy_fixes(from->fixes, to->fixes);
}

static void pip_error_private_clear(PipErrorPrivate *details) {
  g_ptr_array_unref(details->fixes);
}

G_DEFINE_EXTENDED_ERROR(PipError, pip_error)

static PipErrorPrivate *details_of(GError **error) {
  return error && *error && (*error)->domain == PIP_ERROR ? pip_error_get_private(*error) : NULL;
}

gboolean pip_error_set(GError **error, PipErrorCode code, PipPlace place, const char *format, ...) {
  if (!error)
    return FALSE;
  va_list arguments;
  va_start(arguments, format);
  g_propagate_error(error, g_error_new_valist(PIP_ERROR, code, format, arguments));
  va_end(arguments);
  pip_error_locate(error, place);
  return FALSE;
}

void pip_error_locate(GError **error, PipPlace place) {
  PipErrorPrivate *details = details_of(error);
  if (details && details->place.start < 0)
    details->place = place;
}

void pip_error_add_fix(GError **error, PipPlace place, const char *spelling) {
  PipErrorPrivate *details = details_of(error);
  if (details)
    add_fix(details->fixes, place, spelling);
}

gboolean pip_fail_overflow(GError **error) {
  return pip_error_set(error, PIP_ERROR_INVALID, PIP_NOWHERE,
                       _("A result is too large: it overflows 64 bits (about 19 digits)"));
}

gboolean pip_error_is_interruption(const GError *error) {
  return g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED) ||
         g_error_matches(error, PIP_ERROR, PIP_ERROR_TIME_LIMIT) ||
         g_error_matches(error, PIP_ERROR, PIP_ERROR_MEMORY_LIMIT);
}

PipRemark *pip_remark_new(PipPlace place, const char *format, ...) {
  PipRemark *self = g_new(PipRemark, 1);
  va_list arguments;
  va_start(arguments, format);
  self->message = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  self->place = place;
  self->fixes = g_ptr_array_new_with_free_func(fix_free);
  return self;
}

PipRemark *pip_remark_new_from_error(const GError *error) {
  PipRemark *self = pip_remark_new(PIP_NOWHERE, "%s", error->message);
  if (error->domain == PIP_ERROR) {
    const PipErrorPrivate *details = pip_error_get_private(error);
    self->place = details->place;
    copy_fixes(details->fixes, self->fixes);
  }
  return self;
}

PipRemark *pip_remark_copy(const PipRemark *self) {
  PipRemark *copy = pip_remark_new(self->place, "%s", self->message);
  copy_fixes(self->fixes, copy->fixes);
  return copy;
}

void pip_remark_free(PipRemark *self) {
  g_free(self->message);
  g_ptr_array_unref(self->fixes);
  g_free(self);
}

void pip_remark_add_fix(PipRemark *self, PipPlace place, const char *spelling) {
  add_fix(self->fixes, place, spelling);
}

void pip_place_get_position(PipPlace place, const char *text, int *line, int *column) {
  *line = *column = 1;
  for (int i = 0; i < place.start && text[i]; i++) {
    if (text[i] == '\n') {
      ++*line;
      *column = 1;
    } else if (((guchar)text[i] & 0xc0) != 0x80) {
      ++*column;
    }
  }
}

static int columns_of(gunichar c) {
  if (g_unichar_iszerowidth(c))
    return 0;
  return g_unichar_iswide(c) ? 2 : 1;
}

char *pip_place_underline(PipPlace place, const char *text) {
  if (place.start < 0 || !g_utf8_validate(text, -1, NULL))
    return g_strdup("");
  const char *start = text + MIN((gsize)place.start, strlen(text));
  const char *first = start;
  glong following = g_utf8_strlen(start, (gssize)strcspn(start, "\r\n"));
  glong preceding = UNDERLINE_WIDTH - MIN(following, UNDERLINE_WIDTH / 2);
  for (glong i = 0; i < preceding && first > text && first[-1] != '\n'; i++)
    first = g_utf8_prev_char(first);

  gboolean shortened = first > text && first[-1] != '\n';
  GString *line = g_string_new(shortened ? "…" : "");
  g_autoptr(GString) carets = g_string_new(shortened ? " " : "");
  const char *at = first;
  for (int i = 0; i < UNDERLINE_WIDTH && !strchr("\r\n", *at); i++) {
    gunichar c = g_utf8_get_char(at);
    g_string_append_unichar(line, g_unichar_iscntrl(c) ? ' ' : c);
    if (at < start || at < text + place.end)
      g_string_append_len(carets, at < start ? "  " : "^^", columns_of(c));
    at = g_utf8_next_char(at);
  }
  if (!strchr("\r\n", *at))
    g_string_append(line, "…");
  if (!strchr(carets->str, '^'))
    g_string_append_c(carets, '^');
  g_string_append_printf(line, "\n%s\n", carets->str);
  return g_string_free(line, FALSE);
}

char *pip_fix_apply(const PipFix *self, const char *text) {
  return g_strdup_printf("%.*s%s%s", self->place.start, text, self->spelling,
                         text + self->place.end);
}
