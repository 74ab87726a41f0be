#include "mechanics/wording.h"

#include <glib/gi18n.h>

#include "mechanics/inputs.h"
#include "notation/dialect/dialect.h"

gboolean pip_label_is_placeholder(const char *label) {
  return g_str_equal(label, "Case") || g_str_equal(label, _("Case"));
}

static const char *find_label(const PipWording *self, const char *name) {
  g_autofree char *folded = pip_name_fold(name);
  return self->labels ? g_hash_table_lookup(self->labels, folded) : NULL;
}

gboolean pip_wording_has_knob(const PipWording *self, const char *name) {
  return find_label(self, name) != NULL;
}

char *pip_wording_title(const PipWording *self, const char *name) {
  const char *label = find_label(self, name);
  return label && *label ? g_strdup(label) : pip_title_name(name);
}

static const char *skip_word(const char *at) {
  while (*at == '_' || g_unichar_isalnum(g_utf8_get_char(at)))
    at = g_utf8_next_char(at);
  return at;
}

static gboolean ends_in_word(const GString *text) {
  return text->len > 0 && *skip_word(g_utf8_prev_char(text->str + text->len)) == '\0';
}

/* The words of a dice term are shorter, or hold a digit. */
static gboolean is_function(const char *word) {
  return strlen(word) > 2 && !strpbrk(word, "0123456789");
}

/* A knob within a dice term, where formulas need brackets around it. */
static void append_dice_number(const PipWording *self, GString *text, const char *name,
                               const char *rest) {
  gboolean is_sides = text->len > 0 && g_ascii_tolower(text->str[text->len - 1]) == 'd';
  gboolean is_count = !ends_in_word(text) && g_ascii_tolower(*rest) == 'd';
  g_autofree char *title = pip_wording_title(self, name);
  gint64 value = 0;

  if ((is_count || ends_in_word(text)) && pip_bindings_lookup(self->fixed, name, &value) &&
      value >= 0)
    g_string_append_printf(text, "%lld", (long long)value);
  else if (g_utf8_strlen(title, -1) == 1)
    g_string_append_unichar(text, g_unichar_toupper(g_utf8_get_char(title)));
  else if (is_sides || (is_count && g_str_equal(title, _("Dice"))))
    g_string_append(text, is_sides ? "X" : "N");
  else
    g_string_append_printf(text, "%s%s%s", ends_in_word(text) ? " " : "", title,
                           skip_word(rest) > rest ? " " : "");
}

/* Returns what follows. */
static const char *append_sign(GString *text, const char *at) {
  static const char *const signs[][2] = {{"<=", "≤"}, {">=", "≥"}, {" != ", " ≠ "}, {"==", "="},
                                         {"*", "×"},  {"-", "−"},  {"..", "…"}};
  const char *end = *at == '"' ? strchr(at + 1, '"') : *at == '[' ? strchr(at, ']') : NULL;
  if (end && *at == '[')
    g_string_append_printf(text, "%s%.*s", ends_in_word(text) ? " " : "", (int)(end - at - 1),
                           at + 1);
  else if (end)
    g_string_append_len(text, at, end + 1 - at);
  if (end)
    return end + 1;

  for (gsize i = 0; i < G_N_ELEMENTS(signs); i++) {
    if (g_str_has_prefix(at, signs[i][0])) {
      g_string_append(text, signs[i][1]);
      return at + strlen(signs[i][0]);
    }
  }
  if (!g_ascii_isspace(*at))
    g_string_append_unichar(text, g_utf8_get_char(at));
  else if (!g_str_has_suffix(text->str, " "))
    g_string_append_c(text, ' ');
  return g_utf8_next_char(at);
}

/* roll("Sword") reads as the name of that roll. NULL for anything else; otherwise what follows. */
static const char *append_used_roll(GString *text, const char *at) {
  static const char start[] = "roll(\"";
  const char *end = g_str_has_prefix(at, start) ? strchr(at + strlen(start), '"') : NULL;
  if (!end || end[1] != ')')
    return NULL;
  g_string_append_len(text, at + strlen(start), end - at - (gssize)strlen(start));
  return end + 2;
}

char *pip_wording_print_formula(const PipWording *self, const PipFormula *formula) {
  GString *text = g_string_new(NULL);
  g_autofree char *written = pip_formula_strip_chat(formula);
  gboolean follows_function = FALSE;

  for (const char *at = written; *at;) {
    const char *start = at + (*at == '(' && !follows_function);
    const char *end = skip_word(start);
    g_autofree char *word = g_strndup(start, end - start);
    gboolean is_knob =
        *word && *end != '(' && pip_names_contain(pip_formula_get_knobs(formula), word);
    const char *after_roll = append_used_roll(text, at);

    if (after_roll) {
      at = after_roll;
    } else if (is_knob && start > at && *end == ')') {
      at = end + 1;
      append_dice_number(self, text, word, at);
    } else if (*word && start == at) {
      g_autofree char *title = is_knob ? pip_wording_title(self, word) : NULL;
      g_string_append(text, title ? title : word);
      at = end;
      follows_function = is_function(word);
      continue;
    } else {
      at = append_sign(text, at);
    }
    follows_function = FALSE;
  }
  return g_strstrip(g_string_free(text, FALSE));
}
