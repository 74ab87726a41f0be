/* A face as people write it in a spreadsheet's cell. */

#include <glib/gi18n.h>

#include "base/number-text.h"
#include "engine/bindings.h"
#include "steps/table/face-table.h"

gboolean pip_is_one_of_words(const char *text, const char *words) {
  g_autofree char *both = g_strconcat(words, ";", _(words), NULL);
  g_auto(GStrv) list = g_strsplit(both, ";", -1);
  return pip_names_contain((const char *const *)list, text);
}

gboolean pip_face_words_mean_blank(const char *text) {
  /* Translators: what people call a face that shows nothing. Keep the ; between them. */
  return pip_is_one_of_words(text, N_("blank;blanks;empty;nothing;none;-;—"));
}

static gboolean is_plural_of(const char *plural, const char *singular) {
  /* Translators: the endings that make a noun plural. Keep the ; between them. */
  const char *endings = N_("s;es");
  g_autofree char *longer = pip_name_fold(plural);
  g_autofree char *shorter = pip_name_fold(singular);
  return g_utf8_strlen(shorter, -1) > 2 && g_str_has_prefix(longer, shorter) &&
         pip_is_one_of_words(longer + strlen(shorter), endings);
}

/* “Sword” and “2 swords” show the same symbol. */
static int take_symbol(PipFaceTable *self, const char *words, GError **error) {
  int symbol = pip_face_table_find_symbol(self, words);
  g_autofree char *name = g_strdelimit(g_strdup(words), " ", '_');
  for (guint i = 0; symbol < 0 && i < self->symbols->len; i++)
    if (is_plural_of(name, self->symbols->pdata[i]) ||
        (is_plural_of(self->symbols->pdata[i], name) &&
         pip_face_table_rename_symbol(self, i, words, NULL)))
      symbol = (int)i;
  return symbol >= 0 ? symbol : pip_face_table_add_symbol(self, words, error);
}

static gboolean read_term(PipFaceTable *self, PipFaceRow *row, const char *term, GError **error) {
  if (!*term || pip_face_words_mean_blank(term))
    return TRUE;
  gsize length = strspn(term, "0123456789.- ");
  g_autofree char *number = g_strstrip(g_strndup(term, length));
  gint64 amount = 1;
  gboolean is_amount =
      term[length] &&
      (!*number || g_ascii_string_to_signed(number, 10, 0, G_MAXINT32, &amount, NULL));
  if (!is_amount && row->has_number)
    return pip_error_set(error, PIP_ERROR_SYNTAX, PIP_NOWHERE, _("A face shows only one number"));
  if (!is_amount && !pip_face_table_set_number(self, row, number, error))
    return FALSE;
  if (!term[length] || pip_face_words_mean_blank(term + length))
    return TRUE;
  const char *words = term + length;
  /* “2x sword” within a face is two swords. */
  if (*number && (g_str_has_prefix(words, "x ") || g_str_has_prefix(words, "×")))
    words = g_utf8_next_char(words) + strspn(g_utf8_next_char(words), " ");
  int symbol = take_symbol(self, words, error);
  if (symbol >= 0)
    row->amounts[symbol] += MIN(amount, G_MAXINT64 - row->amounts[symbol]);
  return symbol >= 0;
}

gboolean pip_face_table_read_words(PipFaceTable *self, PipFaceRow *row, const char *words,
                                   GError **error) {
  g_autofree char *tidy = pip_tidy_number(words);
  g_autoptr(GString) text = g_string_new(tidy);
  /* Translators: between two symbols of a face, as in “sword and shield”. */
  g_autofree char *conjunction = g_strdup_printf(" %s ", C_("symbols", "and"));
  g_string_replace(text, conjunction, "+", 0);
  g_string_replace(text, " and ", "+", 0);
  g_auto(GStrv) terms = g_strsplit_set(text->str, "+,&", -1);
  for (char **term = terms; *term; term++)
    if (!read_term(self, row, g_strstrip(*term), error))
      return FALSE;
  return TRUE;
}

static const char *skip_count(const char *text) {
  const char *words = text + strspn(text, "0123456789 ");
  gboolean has_times = g_str_has_prefix(words, "×") || g_str_has_prefix(words, "x ");
  words = words > text && has_times ? g_utf8_next_char(words) : words;
  return words + strspn(words, " ");
}

gboolean pip_face_text_is_words(const char *text) {
  const char *words = skip_count(text);
  return g_unichar_isalpha(g_utf8_get_char(words)) && !strpbrk(words, "+-*/()<>=,&") &&
         !pip_face_words_mean_rest(text);
}

gboolean pip_face_table_set_in_words(PipFaceTable *self, PipFaceRow *row, const char *text,
                                     GError **error) {
  g_autofree char *count = g_strndup(text, strspn(text, "0123456789"));
  gint64 number = 0;
  /* A count that is too large fails before any symbol is added. */
  if (*count && !g_ascii_string_to_signed(count, 10, 0, G_MAXINT64, &number, NULL))
    return pip_face_table_set_count(self, row, count, error);
  return read_term(self, row, skip_count(text), error) &&
         pip_face_table_set_count(self, row, count, error);
}
