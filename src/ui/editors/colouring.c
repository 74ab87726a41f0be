#include "ui/editors/colouring.h"

#include <adwaita.h>
#include <gtksourceview/gtksource.h>

#include "steps/steps.h"

/* Every keystroke colours the whole text anew. Past about a thousand lines, it stays plain. */
#define MAX_SPANS 5000

/* The scheme's style for each kind of span, which also names its tag. */
static const char *const span_styles[] = {
    [PIP_SPAN_KEYWORD] = "def:statement", [PIP_SPAN_FUNCTION] = "def:function",
    [PIP_SPAN_NUMBER] = "def:number",     [PIP_SPAN_DICE] = "def:type",
    [PIP_SPAN_LABEL] = "def:string",      [PIP_SPAN_COMMENT] = "def:comment",
};

static gboolean has_spans(gpointer buffer) {
  return gtk_source_buffer_get_language(buffer) == NULL;
}

static void follow_style_cb(GtkTextBuffer *buffer) {
  gboolean dark = adw_style_manager_get_dark(adw_style_manager_get_default());
  GtkSourceStyleScheme *scheme = gtk_source_style_scheme_manager_get_scheme(
      gtk_source_style_scheme_manager_get_default(), dark ? "Adwaita-dark" : "Adwaita");

  gtk_source_buffer_set_style_scheme(GTK_SOURCE_BUFFER(buffer), scheme);
  for (gsize i = 0; has_spans(buffer) && i < G_N_ELEMENTS(span_styles); i++)
    gtk_source_style_apply(
        gtk_source_style_scheme_get_style(scheme, span_styles[i]),
        gtk_text_tag_table_lookup(gtk_text_buffer_get_tag_table(buffer), span_styles[i]));
}

static GtkSourceLanguage *find_source_language(const char *id) {
  static GtkSourceLanguageManager *manager;

  if (manager == NULL) {
    manager = gtk_source_language_manager_new();
    gtk_source_language_manager_prepend_search_path(
        manager, "resource:///io/github/pipsmith/Pipsmith/editors/");
  }
  return gtk_source_language_manager_get_language(manager, id);
}

void pip_colouring_attach(GtkTextBuffer *buffer, const PipLanguage *language) {
  if (language->source_language != NULL)
    gtk_source_buffer_set_language(GTK_SOURCE_BUFFER(buffer),
                                   find_source_language(language->source_language));
  for (gsize i = 0; has_spans(buffer) && i < G_N_ELEMENTS(span_styles); i++)
    gtk_text_buffer_create_tag(buffer, span_styles[i], NULL);
  g_signal_connect_object(adw_style_manager_get_default(), "notify::dark",
                          G_CALLBACK(follow_style_cb), buffer, G_CONNECT_SWAPPED);
  follow_style_cb(buffer);
}

void pip_colouring_update(GtkTextBuffer *buffer, const char *text) {
  GtkTextIter start;
  GtkTextIter end;
  int passed = 0; /* bytes, up to the end of the last span */

  if (!has_spans(buffer))
    return;
  gtk_text_buffer_get_bounds(buffer, &start, &end);
  for (gsize i = 0; i < G_N_ELEMENTS(span_styles); i++)
    gtk_text_buffer_remove_tag_by_name(buffer, span_styles[i], &start, &end);

  g_autoptr(GArray) spans = pip_steps_highlight(text);
  gtk_text_buffer_get_start_iter(buffer, &end);
  for (guint i = 0; i < MIN(spans->len, MAX_SPANS); i++) {
    const PipTextSpan *span = &g_array_index(spans, PipTextSpan, i);
    PipPlace place = span->place;

    gtk_text_iter_forward_chars(&end, (int)g_utf8_strlen(text + passed, place.start - passed));
    start = end;
    gtk_text_iter_forward_chars(&end,
                                (int)g_utf8_strlen(text + place.start, place.end - place.start));
    gtk_text_buffer_apply_tag_by_name(buffer, span_styles[span->kind], &start, &end);
    passed = place.end;
  }
}
