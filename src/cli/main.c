#include <errno.h>
#include <glib/gi18n.h>
#include <locale.h>
#include <stdio.h>

#include "cli/columns.h"
#include "cli/commands.h"
#include "cli/messages.h"
#include "config.h"

static const struct {
  const char *name;
  PipExit (*run)(char **arguments);
  const char *purpose;
} commands[] = {
    {"table", pip_command_table, N_("The chance of every result")},
    {"stats", pip_command_stats, N_("The average, the spread and other statistics")},
    {"export", pip_command_export, N_("A chart or its table, as PNG, SVG, PDF or CSV")},
    {"simulate", pip_command_simulate, N_("A playtest: real rolls beside the exact chances")},
    {"solve", pip_command_solve, N_("The settings that come closest to a chance or an average")},
};

static void set_up_language(void) {
  setlocale(LC_ALL, "");
  /* Builds and containers often run without a locale, yet pass formulas with − or ä. */
  if (g_str_equal(setlocale(LC_CTYPE, NULL), "C"))
    setlocale(LC_CTYPE, "C.UTF-8");

  const char *directory = g_getenv("PIPSMITH_LOCALEDIR");
  bindtextdomain(GETTEXT_PACKAGE, directory ? directory : PIP_LOCALEDIR);
  bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
  textdomain(GETTEXT_PACKAGE);
}

static PipExit print_help(void) {
  printf("%s\n\n%s\n\n", _("Usage: pipsmith-cli COMMAND [OPTION…] SOURCE…"),
         _("Computes the exact odds of dice rolls, and draws them."));

  g_autoptr(PipColumns) columns = pip_columns_new("lll");
  for (gsize i = 0; i < G_N_ELEMENTS(commands); i++) {
    pip_columns_add(columns, NULL);
    pip_columns_add(columns, commands[i].name);
    pip_columns_add(columns, _(commands[i].purpose));
  }
  pip_columns_print(columns);

  printf(
      "\n%s\n%s\n\n  pipsmith-cli table 4d6kh3\n"
      "  pipsmith-cli export 2d20kh d20 --measure at-least -o advantage.png\n",
      _("A SOURCE is a formula, or a file that ends in .pipsmith, .steps or .anydice."),
      _("“pipsmith-cli COMMAND --help” lists a command’s options. --version gives the version."));
  return PIP_EXIT_SUCCESS;
}

static PipExit run(char **arguments) {
  g_autoptr(GError) error = NULL;
  const char *name = arguments[0];
  if (!name) {
    pip_fail_usage(&error, _("Give a command, as in “pipsmith-cli table 3d6”."));
    return pip_say_error(NULL, error);
  }
  if (g_str_equal(name, "--help") || g_str_equal(name, "-h"))
    return print_help();
  if (g_str_equal(name, "--version")) {
    puts("pipsmith-cli " PIP_VERSION);
    return PIP_EXIT_SUCCESS;
  }

  for (gsize i = 0; i < G_N_ELEMENTS(commands); i++)
    if (g_str_equal(name, commands[i].name))
      return commands[i].run(arguments);

  pip_fail_usage(
      &error, _("“%s” is not a command. One comes first, as in “pipsmith-cli table 3d6”."), name);
  return pip_say_error(NULL, error);
}

int main(int argc, char **argv) {
  set_up_language();
  g_set_prgname("pipsmith-cli");

  PipExit status = run(argv + MIN(argc, 1));
  if (fflush(stdout) != 0 || ferror(stdout)) {
    pip_say(PIP_MESSAGE_ERROR, NULL, _("The output could not be written: %s"), g_strerror(errno));
    return PIP_EXIT_FAILURE;
  }
  return status;
}
