#pragma once

#include <glib.h>

/* The exit statuses. A command returns one. */
typedef enum {
  PIP_EXIT_SUCCESS = 0,
  PIP_EXIT_FAILURE = 1, /* bad input, or a limit */
  PIP_EXIT_USAGE = 2,
} PipExit;

/* What every command takes. */
typedef struct {
  GStrv sources;
  GStrv settings; /* each NAME=VALUE; never NULL once parsed */
  /* As in a PipResultQuery; any may be NULL. */
  GStrv results;
  char *against;
  char *given;
  char *success;
  gboolean csv;
  gboolean timing;
  double time_limit;
} PipOptions;

/* What a command adds to that. */
typedef struct {
  const char *summary;
  const GOptionEntry *entries; /* may be NULL */
  gboolean prints;             /* it takes --format */
  gboolean has_success;        /* it takes --success */
  gboolean has_against;        /* it takes --against */
} PipUsage;

/* The arguments start with the command's name. Wrong usage is a G_OPTION_ERROR, here and in the
 * functions below. --help prints the help and exits. */
gboolean pip_options_parse(PipOptions *self, const PipUsage *usage, char **arguments,
                           GError **error);
void pip_options_clear(PipOptions *self);

/* Returns FALSE, for use in a return statement. */
gboolean pip_fail_usage(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* These read an option's text. Where that is NULL they leave the value as it is. */
gboolean pip_option_read_whole(const char *option, const char *text, gint64 least, gint64 most,
                               gint64 *value, GError **error);
gboolean pip_option_read_number(const char *option, const char *text, double least, double most,
                                double *value, GError **error);
/* Takes 65 and 65% alike, and gives 0.65. */
gboolean pip_option_read_percent(const char *option, const char *text, double *share,
                                 GError **error);
/* The words end in NULL. Gives the index of the one that was written. */
gboolean pip_option_read_word(const char *option, const char *text, const char *const *words,
                              int *index, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PipOptions, pip_options_clear)
