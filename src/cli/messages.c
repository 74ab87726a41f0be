#include "cli/messages.h"

#include <gio/gio.h>
#include <glib/gi18n.h>
#include <stdio.h>
#include <string.h>

#include "cli/columns.h"
#include "notation/dialect/dialect.h"

/* A longer text with its fix made would bury the fix. */
#define LONGEST_REWRITE 72
/* In characters. A message that quotes an endless name keeps so much of either end. */
#define LONGEST_MESSAGE 2000
#define KEPT_OF_MESSAGE 200

static char *shorten_message(const char *message) {
  g_autofree char *text = g_utf8_make_valid(message, -1);
  long length = g_utf8_strlen(text, -1);
  if (length <= LONGEST_MESSAGE)
    return g_steal_pointer(&text);
  g_autofree char *head = g_utf8_substring(text, 0, KEPT_OF_MESSAGE);
  return g_strconcat(head, "…", g_utf8_offset_to_pointer(text, length - KEPT_OF_MESSAGE), NULL);
}

static void say_line(const char *place, PipMessageKind kind, const char *message) {
  const char *label = kind == PIP_MESSAGE_ERROR     ? _("error")
                      : kind == PIP_MESSAGE_WARNING ? _("warning")
                                                    : _("note");
  g_autofree char *where = shorten_message(place ? place : "pipsmith-cli");
  g_autofree char *what = shorten_message(message);
  g_autofree char *line = g_strdup_printf("%s: %s: %s", where, label, what);
  g_autofree char *plain = pip_text_for_terminal(line);
  fprintf(stderr, "%s\n", plain);
}

void pip_say(PipMessageKind kind, const char *place, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *message = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  say_line(place, kind, message);
}

static void say_indented(const char *text) {
  g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
  for (char **line = lines; *line; line++) {
    g_autofree char *plain = pip_text_for_terminal(*line);
    if (*plain)
      fprintf(stderr, "  %s\n", plain);
  }
}

static void say_fix(const PipFix *fix, const PipOrigin *origin) {
  const char *text = origin->text;
  if (pip_offer_is_steps(fix->spelling)) {
    g_autoptr(GString) steps = g_string_new(_("As steps, in a file that ends in .steps:"));
    g_string_append_printf(steps, "\n%s", fix->spelling);
    g_string_replace(steps, "\n", "\n  ", 0);
    say_indented(g_strchomp(steps->str));
    return;
  }
  /* A formula is always offered whole, so that it can be copied and run. */
  gboolean whole = !origin->lines || (strlen(text) <= LONGEST_REWRITE && !strchr(text, '\n'));
  g_autofree char *spelling =
      whole ? g_strdelimit(pip_fix_apply(fix, text), "\r\n", ' ') : g_strdup(fix->spelling);
  /* Translators: %s is another way to write a formula. */
  g_autofree char *words = g_strdup_printf(_("Try: %s"), spelling);
  g_autoptr(GString) offer = g_string_new(words);
  /* Further lines stand under the first. */
  g_autofree char *line_break =
      g_strdup_printf("\n%*s", (int)(g_utf8_strlen(words, -1) - g_utf8_strlen(spelling, -1)), "");
  g_string_replace(offer, "\n", line_break, 0);
  if (*spelling)
    say_indented(g_strchomp(offer->str));
}

void pip_say_remark(PipMessageKind kind, const PipOrigin *origin, const PipRemark *remark) {
  gboolean placed = origin->text && remark->place.start >= 0;
  g_autofree char *position = NULL;
  if (placed && origin->lines) {
    int line = 0;
    int column = 0;
    pip_place_get_position(remark->place, origin->text, &line, &column);
    position = g_strdup_printf("%s:%d:%d", origin->name, line, column);
  }
  say_line(position ? position : origin->name, kind, remark->message);
  if (!placed)
    return;

  g_autofree char *underline = pip_place_underline(remark->place, origin->text);
  say_indented(underline);
  for (guint i = 0; i < remark->fixes->len; i++)
    say_fix(remark->fixes->pdata[i], origin);
}

void pip_say_remarks(PipMessageKind kind, const PipOrigin *origin, const GPtrArray *remarks) {
  for (guint i = 0; i < remarks->len; i++)
    pip_say_remark(kind, origin, remarks->pdata[i]);
}

PipExit pip_say_error(const PipOrigin *origin, const GError *error) {
  g_autoptr(PipRemark) remark = pip_remark_new_from_error(error);
  pip_say_remark(PIP_MESSAGE_ERROR, origin ? origin : &(PipOrigin){0}, remark);

  if (g_error_matches(error, PIP_ERROR, PIP_ERROR_TIME_LIMIT))
    say_indented(_("Allow more time with --time-limit SECONDS."));
  if (g_error_matches(error, PIP_ERROR, PIP_ERROR_UNKNOWN_NAME))
    say_indented(_("Give a knob a value with --set NAME=VALUE."));
  if (error->domain != G_OPTION_ERROR && error->domain != G_CONVERT_ERROR)
    return PIP_EXIT_FAILURE;

  g_autofree char *help = g_strdup_printf(_("See “%s --help”."), g_get_prgname());
  say_indented(help);
  return PIP_EXIT_USAGE;
}

/* Scripts read this line, so it is the same in every locale. */
void pip_say_timing(const PipOptions *options, gint64 microseconds) {
  if (options->timing)
    fprintf(stderr, "computed in %lld.%03d ms\n", (long long)(microseconds / 1000),
            (int)(microseconds % 1000));
}
