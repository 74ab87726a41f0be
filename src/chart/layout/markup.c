#include "chart/layout/markup.h"

static const cairo_user_data_key_t key;

void pip_markup_collect(cairo_t *cr, PipMarkup *markup) {
  cairo_set_user_data(cr, &key, markup, NULL);
}

gboolean pip_markup_is_collected(cairo_t *cr) {
  return cairo_get_user_data(cr, &key) != NULL;
}

gboolean pip_markup_wants_text(cairo_t *cr) {
  const PipMarkup *markup = cairo_get_user_data(cr, &key);
  return markup && markup->live_text;
}

void pip_markup_put(cairo_t *cr, const char *xml) {
  PipMarkup *markup = cairo_get_user_data(cr, &key);
  if (!markup)
    return;
  g_ptr_array_add(markup->pieces, g_strdup(xml));
  /* Without a clip, cairo closes any group of its own before the placeholder. */
  cairo_save(cr);
  cairo_reset_clip(cr);
  cairo_identity_matrix(cr);
  cairo_new_path(cr);
  cairo_rectangle(cr, 0, 0, 1, 1);
  cairo_set_source_rgba(cr, 0, 0, 0, PIP_MARKUP_OPACITY);
  cairo_fill(cr);
  cairo_restore(cr);
}

void pip_markup_begin_group(cairo_t *cr, const char *id, const char *name) {
  if (!pip_markup_is_collected(cr))
    return;
  /* Illustrator reads the first of the two names, and Inkscape the second. */
  g_autofree char *clean = pip_markup_clean(name);
  g_autofree char *tag =
      *clean ? g_markup_printf_escaped("<g id=\"%s\" data-name=\"%s\" inkscape:label=\"%s\">", id,
                                       clean, clean)
             : g_markup_printf_escaped("<g id=\"%s\">", id);
  pip_markup_put(cr, tag);
}

void pip_markup_end_group(cairo_t *cr) {
  pip_markup_put(cr, "</g>");
}

char *pip_markup_clean(const char *text) {
  g_autofree char *valid = g_utf8_make_valid(text ? text : "", -1);
  GString *clean = g_string_new(NULL);
  for (const char *c = valid; *c; c = g_utf8_next_char(c)) {
    gunichar letter = g_utf8_get_char(c);
    g_string_append_unichar(
        clean, g_unichar_iscntrl(letter) || letter == 0xfffe || letter == 0xffff ? ' ' : letter);
  }
  return g_string_free(clean, FALSE);
}
