#include "study/file-slips.h"

#include "mechanics/compute.h"
#include "study/file.h"
#include "study/private.h"

#define MAX_NOTES 10
#define MAX_QUOTED_CHARACTERS 40

static char *quote(const char *start, const char *end) {
  g_autofree char *whole = g_strchomp(g_strndup(start, end - start));
  if (g_utf8_strlen(whole, -1) <= MAX_QUOTED_CHARACTERS)
    return g_steal_pointer(&whole);
  *g_utf8_offset_to_pointer(whole, MAX_QUOTED_CHARACTERS) = '\0';
  return g_strconcat(whole, "…", NULL);
}

static gboolean starts_foreign_comment(const char *text) {
  return *text == ';' || g_str_has_prefix(text, "//");
}

gboolean pip_slips_check_lines(const GArray *lines, GError **error) {
  gboolean text_may_follow = FALSE;

  for (guint i = 0; i < lines->len; i++) {
    const PipFileLine *line = &g_array_index(lines, PipFileLine, i);
    if (line->kind == PIP_LINE_KEY || line->kind == PIP_LINE_GROUP)
      text_may_follow = line->kind == PIP_LINE_KEY && line->rest == line->end;
    if (line->kind != PIP_LINE_UNREADABLE && (line->kind != PIP_LINE_TEXT || text_may_follow))
      continue;
    g_autofree char *shown = quote(line->start, line->end);
    if (line->kind == PIP_LINE_TEXT)
      return pip_error_set(
          error, PIP_ERROR_SYNTAX, PIP_NOWHERE,
          _("The line “%s” starts with a bar, so the key above it must have nothing after its =."),
          shown);
    const char *bracket = memchr(line->start, ']', line->end - line->start);
    if (starts_foreign_comment(line->start) ||
        (*line->start == '[' && bracket &&
         starts_foreign_comment(bracket + 1 + strspn(bracket + 1, " \t"))))
      return pip_error_set(error, PIP_ERROR_SYNTAX, PIP_NOWHERE,
                           _("In the line “%s”, a comment must start with #."), shown);
    return pip_error_set(
        error, PIP_ERROR_SYNTAX, PIP_NOWHERE,
        _("The line “%s” is neither a [group], a key=value nor a comment that starts with #."),
        shown);
  }
  return TRUE;
}

/* Steps and scripts have uses of their own for these signs. */
static gboolean has_plain_value(const PipFileLine *line) {
  if (line->kind != PIP_LINE_KEY || g_str_equal(line->name, "shared"))
    return FALSE;
  for (const PipMechanic *const *each = pip_mechanic_get_programs(); *each; each++)
    if (g_str_equal(line->name, (*each)->key))
      return FALSE;
  return TRUE;
}

/* "Goblin #2" and "#ff8800" are meant as they stand. */
static gboolean starts_comment(const char *text) {
  return *text == '#' && !g_ascii_isdigit(text[1]) &&
         (strspn(text + 1, "0123456789abcdefABCDEF") < 3 ||
          g_ascii_isalpha(text[1 + strspn(text + 1, "0123456789abcdefABCDEF")]));
}

/* The first such sign that follows a space, or NULL. */
static const char *find_sign(const char *start, const char *end,
                             gboolean (*is_sign)(const char *)) {
  for (const char *at = start + 1; at < end; at++)
    if ((at[-1] == ' ' || at[-1] == '\t') && is_sign(at))
      return at;
  return NULL;
}

/* As in "1;checked", where no space comes first. NULL for none. */
static const char *find_sign_after_number(const PipFileLine *line) {
  const char *sign = line->rest + strspn(line->rest, "0123456789+-.");
  gboolean found = sign > line->rest && (*sign == '#' || *sign == ';') &&
                   g_ascii_isalpha(sign[1 + strspn(sign + 1, " ")]);
  return found ? sign : NULL;
}

static gboolean is_quoted(const PipFileLine *line) {
  static const char *const marks[] = {"\"", "'", "“", "‘", "„", "«"};

  for (gsize i = 0; i < G_N_ELEMENTS(marks); i++)
    if (g_str_has_prefix(line->rest, marks[i]))
      return TRUE;
  return FALSE;
}

/* Where the value is not faulty, only a # is suspect: the other signs are at home in a text. */
static char *describe_slip(const PipFileLine *line, gboolean is_faulty) {
  const char *comment = find_sign(line->rest, line->end, starts_comment);

  if (!comment && is_faulty)
    comment = find_sign(line->rest, line->end, starts_foreign_comment);
  if (!comment && is_faulty)
    comment = find_sign_after_number(line);
  if (!comment)
    return is_faulty && is_quoted(line) ? g_strdup(_("Write the value without quotation marks."))
                                        : NULL;
  g_autofree char *shown = quote(comment, line->end);
  return g_strdup_printf(
      _("“%s” was read as a part of the value. A comment needs a line of its own that starts with #."),
      shown);
}

static char *locate(const PipFileLine *line) {
  return g_strdup_printf("[%s] %s", line->group, line->name);
}

void pip_slips_explain(const char *text, GError *error) {
  g_autoptr(GArray) lines = pip_file_lines_split(text);

  /* From the end, since the later of two values wins. */
  for (guint i = lines->len; i-- > 0;) {
    const PipFileLine *line = &g_array_index(lines, PipFileLine, i);
    g_autofree char *place = has_plain_value(line) ? locate(line) : NULL;
    if (!place || !g_str_has_prefix(error->message, place) || error->message[strlen(place)] != ':')
      continue;
    g_autofree char *slip = describe_slip(line, TRUE);
    if (slip) {
      g_autofree char *fault = error->message;
      error->message = g_strconcat(fault, " ", slip, NULL);
    }
    return;
  }
}

/* The fields of rolls are read whatever they hold. */
static GHashTable *list_faulty_places(PipStudy *study) {
  GHashTable *places = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

  for (guint r = 0; r < pip_study_get_n_rolls(study); r++) {
    PipRoll *roll = pip_study_get_roll(study, r);
    const PipSettings *settings = pip_roll_get_settings(roll);
    g_autoptr(PipBindings) knobs = pip_study_make_bindings(study);
    for (int i = 0; i < pip_settings_get_n_slots(settings); i++) {
      PipSlot slot = pip_settings_get_slot(settings, i);
      if (!pip_settings_check_slot(settings, slot, knobs, NULL))
        g_hash_table_add(places, pip_roll_locate_slot(roll, slot));
    }
  }
  return places;
}

GStrv pip_slips_list_notes(const char *text, PipStudy *study) {
  g_autoptr(GArray) lines = pip_file_lines_split(text);
  g_autoptr(GStrvBuilder) notes = g_strv_builder_new();
  g_autoptr(GHashTable) faulty = NULL;

  for (guint i = 0, n_notes = 0; i < lines->len && n_notes < MAX_NOTES; i++) {
    const PipFileLine *line = &g_array_index(lines, PipFileLine, i);
    g_autofree char *suspicion = has_plain_value(line) ? describe_slip(line, TRUE) : NULL;
    if (!suspicion)
      continue;
    faulty = faulty ? faulty : list_faulty_places(study);
    g_autofree char *place = locate(line);
    g_autofree char *slip = describe_slip(line, g_hash_table_contains(faulty, place));
    if (!slip)
      continue;
    g_autofree char *note = g_strconcat(place, ": ", slip, NULL);
    g_strv_builder_add(notes, note);
    n_notes++;
  }
  return g_strv_builder_end(notes);
}

char *pip_slips_escape(const char *text) {
  g_autoptr(GArray) lines = pip_file_lines_split(text);
  GString *out = g_string_new(NULL);

  for (guint i = 0; i < lines->len; i++) {
    const PipFileLine *line = &g_array_index(lines, PipFileLine, i);
    const char *sign = has_plain_value(line) ? line->rest : NULL;
    while (sign && (sign = find_sign(sign, line->end, starts_comment))) {
      g_string_append_len(out, text, sign - 1 - text);
      g_string_append(out, sign[-1] == ' ' ? "\\s" : "\\t");
      text = sign;
    }
  }
  return g_string_free(g_string_append(out, text), FALSE);
}
