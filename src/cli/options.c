#include "cli/options.h"

#include <glib/gi18n.h>
#include <string.h>

#include "base/number-text.h"
#include "config.h"
#include "engine/limit.h"
#include "mechanics/whole.h"

#define LONGEST_TIME_LIMIT 1e9

gboolean pip_fail_usage(GError **error, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_propagate_error(
      error, g_error_new_valist(G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, format, arguments));
  va_end(arguments);
  return FALSE;
}

/* The decimal mark is a point or the locale's own. The suffix is optional. */
static gboolean read_decimal(const char *text, const char *suffix, double *value) {
  g_autofree char *tidy = pip_tidy_number(text);
  char *end = NULL;
  *value = g_strtod(tidy, &end);
  return end != tidy && (*end == '\0' || g_str_equal(g_strchug(end), suffix));
}

gboolean pip_option_read_whole(const char *option, const char *text, gint64 least, gint64 most,
                               gint64 *value, GError **error) {
  if (!text)
    return TRUE;
  if (!pip_whole_parse(text, value))
    return pip_fail_usage(error, _("%s takes a whole number, not “%s”."), option, text);
  if (*value < least || *value > most)
    return pip_fail_usage(error, _("%s takes a whole number from %lld to %lld, not “%s”."), option,
                          (long long)least, (long long)most, text);
  return TRUE;
}

gboolean pip_option_read_number(const char *option, const char *text, double least, double most,
                                double *value, GError **error) {
  if (!text || (read_decimal(text, "", value) && *value >= least && *value <= most))
    return TRUE;
  g_autofree char *from = pip_format_decimal(least, 3);
  g_autofree char *to = pip_format_decimal(most, 3);
  return pip_fail_usage(error, _("%s takes a number from %s to %s, not “%s”."), option, from, to,
                        text);
}

gboolean pip_option_read_percent(const char *option, const char *text, double *share,
                                 GError **error) {
  double percent = 0;
  if (!text)
    return TRUE;
  if (!read_decimal(text, "%", &percent) || !(percent >= 0 && percent <= 100))
    return pip_fail_usage(error, _("%s takes a percentage from 0 to 100, not “%s”."), option, text);
  if (percent > 0 && percent < 1 && !strchr(text, '%'))
    return pip_fail_usage(
        error, _("%s takes a percentage, and “%s” could be a share of 1. Write the percent sign."),
        option, text);
  *share = percent / 100;
  return TRUE;
}

gboolean pip_option_read_word(const char *option, const char *text, const char *const *words,
                              int *index, GError **error) {
  if (!text)
    return TRUE;
  for (int i = 0; words[i]; i++) {
    if (g_ascii_strcasecmp(words[i], text) == 0) {
      *index = i;
      return TRUE;
    }
  }
  g_autofree char *list = g_strjoinv(", ", (char **)words);
  return pip_fail_usage(error, _("%s does not take “%s”. Choose from: %s."), option, text, list);
}

static gboolean looks_like_formula(const char *argument) {
  return argument[0] == '-' && argument[1] && strchr("0123456789dD({ ", argument[1]);
}

static void explain_unknown_option(char **arguments, GError **error) {
  for (char **argument = arguments; *argument && !g_str_equal(*argument, "--"); argument++) {
    if (looks_like_formula(*argument) && strstr((*error)->message, *argument)) {
      g_clear_error(error);
      pip_fail_usage(error, _("Put -- before a formula that starts with a minus, such as “%s”."),
                     *argument);
      return;
    }
  }
}

static gboolean check_operands(PipOptions *self, GError **error) {
  if (!self->sources)
    return pip_fail_usage(
        error, _("Give a formula, or a file that ends in .pipsmith, .steps or .anydice."));
  if (self->against && self->results && self->results[1])
    return pip_fail_usage(error, _("A two-way table takes one --result."));
  if (!self->settings)
    self->settings = g_new0(char *, 1);
  for (char **setting = self->settings; *setting; setting++)
    if (!strchr(*setting, '=') || **setting == '=')
      return pip_fail_usage(error, _("--set takes NAME=VALUE, not “%s”."), *setting);
  return TRUE;
}

static void add_query_entries(GOptionContext *context, PipOptions *self, const PipUsage *usage) {
  const GOptionEntry always[] = {
      {"result", 0, 0, G_OPTION_ARG_STRING_ARRAY, &self->results,
       N_("Only this result of a roll or output of a script"), N_("NAME")},
      {"given", 0, 0, G_OPTION_ARG_STRING, &self->given,
       N_("Count only the rolls for which this holds"), N_("CONDITION")},
      {NULL},
  };
  const GOptionEntry success[] = {
      {"success", 0, 0, G_OPTION_ARG_STRING, &self->success,
       N_("What counts as a success, such as \"hits >= 2 and stress == 0\""), N_("CONDITION")},
      {NULL},
  };
  const GOptionEntry against[] = {
      {"against", 0, 0, G_OPTION_ARG_STRING, &self->against,
       N_("Make a two-way table with this result in its columns"), N_("NAME")},
      {NULL},
  };
  g_option_context_add_main_entries(context, always, GETTEXT_PACKAGE);
  if (usage->has_success)
    g_option_context_add_main_entries(context, success, GETTEXT_PACKAGE);
  if (usage->has_against)
    g_option_context_add_main_entries(context, against, GETTEXT_PACKAGE);
}

gboolean pip_options_parse(PipOptions *self, const PipUsage *usage, char **arguments,
                           GError **error) {
  static const char *const formats[] = {"text", "csv", NULL};
  g_autofree char *format = NULL;
  g_autofree char *time_limit = NULL;
  const GOptionEntry print_entries[] = {
      {"format", 0, 0, G_OPTION_ARG_STRING, &format, N_("Print for people (the default) or as CSV"),
       "text|csv"},
      {NULL},
  };
  const GOptionEntry common_entries[] = {
      {"set", 0, 0, G_OPTION_ARG_STRING_ARRAY, &self->settings,
       N_("Set a knob, an input of steps, or a constant of a script"), N_("NAME=VALUE")},
      {"time-limit", 0, 0, G_OPTION_ARG_STRING, &time_limit,
       N_("Give up after this long; 0 is never (default: 30)"), N_("SECONDS")},
      {"timing", 0, 0, G_OPTION_ARG_NONE, &self->timing, N_("Say how long the computing took")},
      {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->sources, NULL, N_("SOURCE…")},
      {NULL},
  };

  g_autofree char *name = g_strconcat("pipsmith-cli ", arguments[0], NULL);
  g_set_prgname(name);
  g_autoptr(GOptionContext) context = g_option_context_new(NULL);
  g_option_context_set_summary(context, usage->summary);
  g_option_context_set_description(
      context, _("A SOURCE is a formula, or a file that ends in .pipsmith, .steps or .anydice."));
  if (usage->entries)
    g_option_context_add_main_entries(context, usage->entries, GETTEXT_PACKAGE);
  add_query_entries(context, self, usage);
  if (usage->prints)
    g_option_context_add_main_entries(context, print_entries, GETTEXT_PACKAGE);
  g_option_context_add_main_entries(context, common_entries, GETTEXT_PACKAGE);

  g_auto(GStrv) rest = g_strdupv(arguments);
  if (!g_option_context_parse_strv(context, &rest, error)) {
    if (g_error_matches(*error, G_OPTION_ERROR, G_OPTION_ERROR_UNKNOWN_OPTION))
      explain_unknown_option(arguments, error);
    return FALSE;
  }

  self->time_limit = PIP_DEFAULT_TIME_LIMIT_SECONDS;
  return pip_option_read_word("--format", format, formats, &self->csv, error) &&
         pip_option_read_number("--time-limit", time_limit, 0, LONGEST_TIME_LIMIT,
                                &self->time_limit, error) &&
         check_operands(self, error);
}

void pip_options_clear(PipOptions *self) {
  g_clear_pointer(&self->sources, g_strfreev);
  g_clear_pointer(&self->settings, g_strfreev);
  g_clear_pointer(&self->results, g_strfreev);
  g_clear_pointer(&self->against, g_free);
  g_clear_pointer(&self->given, g_free);
  g_clear_pointer(&self->success, g_free);
}
