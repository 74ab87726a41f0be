#include "ui/widgets/shown-text.h"

#define ELLIPSIS "…"
/* A line break takes room too, so it counts as so many characters. */
#define BREAK_WEIGHT 20

static int weigh(const char *character) {
  GUnicodeBreakType type = g_unichar_break_type(g_utf8_get_char(character));

  return type == G_UNICODE_BREAK_LINE_FEED || type == G_UNICODE_BREAK_CARRIAGE_RETURN ||
                 type == G_UNICODE_BREAK_MANDATORY
             ? BREAK_WEIGHT
             : 1;
}

static const char *advance(const char *start, const char *end, int room) {
  while (start < end && (room -= weigh(start)) >= 0)
    start = g_utf8_next_char(start);
  return start;
}

static const char *retreat(const char *start, const char *end, int room) {
  while (end > start && (room -= weigh(g_utf8_prev_char(end))) >= 0)
    end = g_utf8_prev_char(end);
  return end;
}

/* The end is kept, as it tells similar names apart and finishes a message. Returns the place of the
 * ellipsis, in characters from the start, or -1. */
static long append_within(GString *out, const char *start, const char *end, int limit) {
  int tail_room = limit / 4;

  if (advance(start, end, limit) == end) {
    g_string_append_len(out, start, end - start);
    return -1;
  }
  const char *head_end = advance(start, end, limit - tail_room - 1);
  const char *tail = retreat(head_end, end, tail_room);

  g_string_append_len(out, start, head_end - start);
  g_string_append(out, ELLIPSIS);
  g_string_append_len(out, tail, end - tail);
  return g_utf8_pointer_to_offset(start, head_end);
}

const char *pip_shorten_text(const char *text, int limit, char *buffer) {
  const char *end = text != NULL ? text + strlen(text) : NULL;

  if (text == NULL || advance(text, end, MIN(limit, PIP_MAX_SHOWN_WORD)) == end)
    return text;

  g_autoptr(GString) cut = g_string_new(NULL);
  g_autoptr(GString) shown = g_string_new(NULL);
  long gap = append_within(cut, text, end, limit);
  int length = (int)g_utf8_strlen(cut->str, -1);
  g_autofree PangoLogAttr *places = g_new0(PangoLogAttr, length + 1);
  const char *word = cut->str;
  const char *at = cut->str;

  pango_get_log_attrs(cut->str, (int)cut->len, -1, NULL, places, length + 1);
  for (int i = 0; i < length; i++) {
    const char *next = g_utf8_next_char(at);
    /* A word that the gap is in is still one word. */
    gboolean ends_word = i + 1 == length || (places[i + 1].is_line_break && i != gap);

    if (ends_word) {
      const char *word_end = g_ascii_isspace(*at) ? at : next;

      append_within(shown, word, word_end, PIP_MAX_SHOWN_WORD);
      g_string_append_len(shown, word_end, next - word_end);
      word = next;
    }
    at = next;
  }
  g_strlcpy(buffer, shown->str, 4 * limit + 1);
  return buffer;
}

static char *shorten_name_cb(gpointer item, const char *name) {
  return g_strdup(PIP_SHOWN_NAME(name));
}

GtkExpression *pip_shown_name_expression_new(GtkExpression *text) {
  return gtk_cclosure_expression_new(G_TYPE_STRING, NULL, 1, &text, G_CALLBACK(shorten_name_cb),
                                     NULL, NULL);
}

static void text_changed_cb(GtkTextView *view) {
  GtkTextIter line;
  gboolean wraps = TRUE;

  gtk_text_buffer_get_start_iter(gtk_text_view_get_buffer(view), &line);
  do
    wraps = gtk_text_iter_get_chars_in_line(&line) <= PIP_MAX_WRAPPED_LINE;
  while (wraps && gtk_text_iter_forward_line(&line));
  gtk_text_view_set_wrap_mode(view, wraps ? GTK_WRAP_WORD_CHAR : GTK_WRAP_NONE);
}

void pip_text_view_limit_wrapping(GtkTextView *view) {
  g_signal_connect_object(gtk_text_view_get_buffer(view), "changed", G_CALLBACK(text_changed_cb),
                          view, G_CONNECT_SWAPPED);
}
