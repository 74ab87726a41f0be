#include "mechanics/whole.h"

#include <errno.h>
#include <glib/gi18n.h>

#include "base/number-text.h"

static const char *skip_spaces(const char *at) {
  while (g_unichar_isspace(g_utf8_get_char(at)))
    at = g_utf8_next_char(at);
  return at;
}

static gboolean take(const char **at, const char *word) {
  if (!g_str_has_prefix(*at, word))
    return FALSE;
  *at += strlen(word);
  return TRUE;
}

static gboolean take_dash(const char **at) {
  return take(at, "-") || take(at, "−") || take(at, "–");
}

static gboolean take_whole(const char **at, gint64 *value) {
  const char *digits = skip_spaces(*at);
  gboolean negative = !take(&digits, "+") && take_dash(&digits);
  if (!g_ascii_isdigit(*digits))
    return FALSE;

  char *end = NULL;
  errno = 0;
  gint64 size = g_ascii_strtoll(digits, &end, 10);
  if (errno != 0)
    return FALSE;
  *value = negative ? -size : size;
  *at = end;
  return TRUE;
}

gboolean pip_whole_parse(const char *text, gint64 *value) {
  return take_whole(&text, value) && *skip_spaces(text) == '\0';
}

/* W is the letter in German rulebooks. */
static gboolean take_die(const char **at, gint64 *sides) {
  const char *next = skip_spaces(*at);
  take(&next, "1");
  if (!*next || !strchr("dDwW", *next++))
    return FALSE;
  if (take(&next, "%"))
    *sides = 100;
  else if (!g_ascii_isdigit(*next) || !take_whole(&next, sides))
    return FALSE;
  *at = next;
  return TRUE;
}

gboolean pip_whole_parse_die(const char *text, gint64 *sides) {
  return take_die(&text, sides) && *skip_spaces(text) == '\0';
}

/* A dash makes a range in "1-5" and "1 - 5", but "1 -5" is two numbers. */
static gboolean take_range_mark(const char **at) {
  const char *next = skip_spaces(*at);
  gboolean touches = next == *at;
  if (!take(&next, "..") && !take(&next, "…") && !take(&next, "to") &&
      !(take_dash(&next) && (touches || skip_spaces(next) != next)))
    return FALSE;
  *at = next;
  return TRUE;
}

typedef struct {
  const char *at;
  gboolean takes_dice;
  gboolean saw_die;
  gboolean saw_plus;
} ListReader;

typedef struct {
  gint64 first;
  gint64 last;
  gint64 step; /* 0 where none is written */
} WholeRun;

static gboolean take_value(ListReader *self, gint64 *value) {
  if (self->takes_dice && take_die(&self->at, value))
    return self->saw_die = TRUE;
  self->saw_plus |= *skip_spaces(self->at) == '+';
  /* In "2d6" the 2 is no value of its own. */
  return take_whole(&self->at, value) && !(*self->at && strchr("dDwW", *self->at));
}

static gboolean take_run(ListReader *self, WholeRun *run) {
  if (!take_value(self, &run->first))
    return FALSE;
  run->last = run->first;
  if (!take_range_mark(&self->at))
    return TRUE;
  if (!take_value(self, &run->last))
    return FALSE;

  const char *next = skip_spaces(self->at);
  if (!take(&next, "step"))
    return TRUE;
  self->at = next;
  return take_whole(&self->at, &run->step) && run->step > 0;
}

static gboolean is_usual_die(gint64 sides) {
  return (sides >= 4 && sides <= 12 && sides % 2 == 0) || sides == 20 || sides == 100;
}

static gboolean append_run(GArray *list, WholeRun run, gboolean of_dice, guint max_length,
                           GError **error) {
  if (run.last < run.first)
    return pip_error_set(error, PIP_ERROR_SYNTAX, PIP_NOWHERE,
                         _("Write the range from %lld to %lld with the smaller number first."),
                         (long long)run.first, (long long)run.last);

  gboolean only_usual = of_dice && !run.step && is_usual_die(run.first) && is_usual_die(run.last);
  guint64 step = (guint64)MAX(run.step, 1);
  guint64 n_steps = ((guint64)run.last - (guint64)run.first) / step;
  if (n_steps >= max_length - list->len)
    return pip_error_set(error, PIP_ERROR_SIZE_LIMIT, PIP_NOWHERE,
                         _("That is too many numbers: the limit is %u."), max_length);
  for (guint64 i = 0; i <= n_steps; i++) {
    gint64 value = (gint64)((guint64)run.first + i * step);
    if (!only_usual || is_usual_die(value))
      g_array_append_val(list, value);
  }
  return TRUE;
}

static GArray *read_list(ListReader *self, guint max_length, GError **error) {
  g_autoptr(GArray) list = g_array_new(FALSE, FALSE, sizeof(gint64));
  const char *text = self->at;

  while (*(self->at = skip_spaces(self->at))) {
    WholeRun run = {0};
    PipPlace place = {(int)(self->at - text), (int)strlen(text)};
    if (!take_run(self, &run)) {
      pip_error_set(
          error, PIP_ERROR_SYNTAX, place, "%s",
          self->takes_dice && g_regex_match_simple("[dw][0-9%]", text, G_REGEX_CASELESS, 0)
              ? _("Write single dice with commas between them, such as d4, d6, d8.")
              : _("Write whole numbers with commas between them, or a range such as 1..5."));
      return NULL;
    }
    if (!append_run(list, run, self->saw_die, max_length, error))
      return NULL;
    self->at = skip_spaces(self->at);
    if (*self->at == ',' || *self->at == ';')
      self->at++;
  }
  return g_steal_pointer(&list);
}

GArray *pip_whole_list_parse(const char *text, guint max_length, GError **error) {
  return read_list(&(ListReader){text}, max_length, error);
}

GArray *pip_spelled_list_parse(const char *text, guint max_length, PipSpelling *spelling,
                               GError **error) {
  ListReader reader = {text, .takes_dice = TRUE};
  g_autoptr(GArray) list = read_list(&reader, max_length, error);

  for (guint i = 0; list && reader.saw_die && i < list->len; i++) {
    if (reader.saw_plus || g_array_index(list, gint64, i) < 1) {
      pip_error_set(error, PIP_ERROR_SYNTAX, PIP_NOWHERE,
                    _("Write single dice with commas between them, such as d4, d6, d8."));
      return NULL;
    }
  }
  *spelling = reader.saw_die    ? PIP_SPELLING_DICE
              : reader.saw_plus ? PIP_SPELLING_SIGNED
                                : PIP_SPELLING_PLAIN;
  return g_steal_pointer(&list);
}

/* How many of the values rise by the same step from the first. */
static guint measure_run(const gint64 *values, guint length, gint64 *step) {
  if (length < 2 || __builtin_sub_overflow(values[1], values[0], step) || *step <= 0)
    return 1;

  guint count = 2;
  gint64 next = 0;
  while (count < length && !__builtin_add_overflow(values[count - 1], *step, &next) &&
         values[count] == next)
    count++;
  return count >= (*step == 1 ? 3U : 6U) ? count : 1;
}

static const char *get_prefix(gint64 value, PipSpelling spelling, const char *die_letter) {
  if (spelling == PIP_SPELLING_DICE)
    return die_letter;
  return spelling == PIP_SPELLING_SIGNED && value >= 0 ? "+" : "";
}

char *pip_spelled_list_format(const gint64 *values, guint length, PipSpelling spelling) {
  GString *text = g_string_new(NULL);

  for (guint i = 0; i < length;) {
    gint64 step = 0;
    guint count = measure_run(values + i, length - i, &step);
    gint64 last = values[i + count - 1];
    g_string_append_printf(text, "%s%s%lld", i > 0 ? ", " : "",
                           get_prefix(values[i], spelling, "d"), (long long)values[i]);
    if (count > 1)
      g_string_append_printf(text, "..%s%lld", get_prefix(last, spelling, "d"), (long long)last);
    if (count > 1 && (step > 1 || spelling == PIP_SPELLING_DICE))
      g_string_append_printf(text, " step %lld", (long long)step);
    i += count;
  }
  return g_string_free(text, FALSE);
}

char *pip_whole_list_format(const gint64 *values, guint length) {
  return pip_spelled_list_format(values, length, PIP_SPELLING_PLAIN);
}

char *pip_spelled_format(gint64 value, PipSpelling spelling) {
  g_autofree char *number = pip_format_whole(value);
  return g_strconcat(get_prefix(value, spelling, C_("die letter", "d")), number, NULL);
}
