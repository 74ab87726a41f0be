#include "base/number-text.h"
#include "base/pasted-rows.h"
#include "study/roster-private.h"

/* Beyond the roster's own, for names and notes. */
#define SPARE_COLUMNS 20

typedef struct {
  PipKnob *knob;
  GPtrArray *rows;
  guint width;
  guint first_row; /* 1 under a heading */
  int name_column; /* -1 where the rows have no names */
  /* For each pasted column, the roster's; or -1. */
  int columns[PIP_MAX_ROSTER_COLUMNS + SPARE_COLUMNS];
  PipRoster *roster;
  GPtrArray *names;
  GString *notice;
} Paste;

gboolean pip_roster_parse_number(const char *text, gint64 *number, GError **error) {
  static const char *const marks[] = {"++", "+", "\"", "″", "”"};
  g_autofree char *tidy = pip_tidy_number(text);

  for (gsize i = 0; i < G_N_ELEMENTS(marks); i++)
    if (g_str_has_suffix(tidy, marks[i]))
      tidy[strlen(tidy) - strlen(marks[i])] = '\0';
  if (pip_whole_parse(tidy, number))
    return TRUE;
  return *text ? pip_error_set(error, PIP_ERROR_SYNTAX, PIP_NOWHERE,
                               _("A roster holds whole numbers, and “%s” is not one."), text)
               : pip_error_set(error, PIP_ERROR_SYNTAX, PIP_NOWHERE,
                               _("Every cell of a roster needs a number."));
}

static gboolean is_number(const Paste *self, guint row, guint column) {
  gint64 number = 0;

  return pip_roster_parse_number(pip_pasted_cell(self->rows, row, column), &number, NULL);
}

static gboolean has_number(const Paste *self, guint row) {
  for (guint column = 0; column < self->width; column++)
    if (is_number(self, row, column))
      return TRUE;
  return FALSE;
}

static guint count_numbers(const Paste *self, guint column) {
  guint count = 0;

  for (guint row = self->first_row; row < self->rows->len; row++)
    count += is_number(self, row, column);
  return count;
}

static gboolean holds_names(const Paste *self, guint column) {
  guint n_filled = 0;

  for (guint row = self->first_row; row < self->rows->len; row++)
    n_filled += *pip_pasted_cell(self->rows, row, column) != '\0';
  return n_filled > 2 * count_numbers(self, column);
}

static void find_names(Paste *self) {
  self->first_row = self->rows->len > 1 && !has_number(self, 0) && has_number(self, 1);
  self->name_column = -1;
  for (guint column = self->width; column-- > 0;)
    if (holds_names(self, column))
      self->name_column = (int)column;
}

static void add_notice(Paste *self, char *sentence) {
  g_string_append_printf(self->notice, "%s%s", self->notice->len ? " " : "", sentence);
  g_free(sentence);
}

/* Without a heading, the columns are the roster's own, in their order. */
static char *name_column(const Paste *self, guint column, guint index, GError **error) {
  const PipRoster *old = pip_knob_get_roster(self->knob);
  const char *heading = self->first_row ? pip_pasted_cell(self->rows, 0, column) : "";

  if (*heading)
    return pip_roster_name_column(self->knob, heading, error);
  if (!self->first_row && index < old->columns->len)
    return g_strdup(old->columns->pdata[index]);
  guint number = 0;
  g_autofree char *wish = g_strdup_printf("column_%u", index + 1);
  return pip_study_find_free_name(pip_part_get_study(self->knob), wish, &number);
}

static gboolean take_column(Paste *self, guint column, guint index, GError **error) {
  g_autofree char *name = name_column(self, column, index, error);
  if (!name)
    return FALSE;

  int found = pip_roster_find_column(self->roster, name);
  for (guint other = 0; found >= 0 && other < column; other++)
    if (self->columns[other] == found)
      return pip_error_set(error, PIP_ERROR_INVALID, PIP_NOWHERE, _("Two columns are named “%s”."),
                           name);
  self->columns[column] = found >= 0 ? found : (int)self->roster->columns->len;
  if (found < 0)
    g_ptr_array_add(self->roster->columns, g_steal_pointer(&name));
  return pip_roster_check_size(0, self->roster->columns->len, error);
}

static gboolean take_columns(Paste *self, gboolean append, GError **error) {
  guint n_old = self->roster->columns->len;
  guint n_taken = 0;

  for (guint column = 0; column < self->width; column++) {
    self->columns[column] = -1;
    if ((int)column == self->name_column)
      continue;
    if (count_numbers(self, column) > 0) {
      if (!take_column(self, column, n_taken++, error))
        return FALSE;
    } else if (*pip_pasted_cell(self->rows, 0, column)) {
      add_notice(self, g_strdup_printf(_("“%s” was left out, since it holds no whole numbers."),
                                       pip_pasted_cell(self->rows, 0, column)));
    }
  }
  return !append || (n_taken == n_old && self->roster->columns->len == n_old) ||
         (n_taken == 0 && self->width == 1) ||
         pip_error_set(error, PIP_ERROR_INVALID, PIP_NOWHERE,
                       _("Rows that are added need the same columns as the roster."));
}

/* A list of names alone keeps the columns and their numbers. */
static PipRosterRow start_row(const Paste *self, const char *name) {
  if (self->width > 1 || self->name_column < 0)
    return (PipRosterRow){{0}};

  g_autoptr(GPtrArray) old_names = pip_roster_list_names(self->knob);
  return g_array_index(pip_knob_get_roster(self->knob)->rows, PipRosterRow,
                       pip_roster_find_origin(old_names, name, self->names->len));
}

static gboolean take_row(Paste *self, guint row, GError **error) {
  g_autofree char *name = self->name_column >= 0
                              ? g_strdup(pip_pasted_cell(self->rows, row, (guint)self->name_column))
                              : pip_roster_invent_row_name(self->knob, self->names);
  PipRosterRow numbers = start_row(self, name);

  if (!pip_roster_check_row_name(self->names, self->names->len, name, error))
    return FALSE;
  for (guint column = 0; column < self->width; column++)
    if (self->columns[column] >= 0 &&
        !pip_roster_parse_number(pip_pasted_cell(self->rows, row, column),
                                 &numbers.numbers[self->columns[column]], error)) {
      g_prefix_error(error, "%s: ", (char *)self->roster->columns->pdata[self->columns[column]]);
      return FALSE;
    }
  g_array_append_val(self->roster->rows, numbers);
  g_ptr_array_add(self->names, g_steal_pointer(&name));
  return TRUE;
}

static gboolean take_rows(Paste *self, gboolean append, GError **error) {
  if (!take_columns(self, append, error) ||
      !pip_roster_check_size(self->names->len + self->rows->len - self->first_row, 0, error))
    return FALSE;
  for (guint row = self->first_row; row < self->rows->len; row++)
    if (!take_row(self, row, error)) {
      pip_blame_pasted_row(error, row);
      return FALSE;
    }
  return TRUE;
}

static void apply(Paste *self, gboolean append) {
  PipStudy *study = pip_part_get_study(self->knob);
  const PipRoster *old = pip_knob_get_roster(self->knob);
  const char *title = self->first_row && self->name_column >= 0 && !append
                          ? pip_pasted_cell(self->rows, 0, (guint)self->name_column)
                          : "";

  for (guint i = 0; i < old->columns->len; i++)
    if (pip_roster_find_column(self->roster, old->columns->pdata[i]) < 0 &&
        pip_study_mentions_knob(study, old->columns->pdata[i]))
      add_notice(self,
                 g_strdup_printf(_("“%s” is gone, so what followed it is a plain number again."),
                                 (char *)old->columns->pdata[i]));
  pip_study_begin_edit(study);
  pip_roster_replace(self->knob, self->roster, self->names);
  if (*title)
    pip_roster_set_title(self->knob, title);
  pip_study_end_edit(study);
}

static guint count_last_numbers(GStrv words) {
  guint length = g_strv_length(words), count = 0;
  gint64 number = 0;

  while (count < length && pip_roster_parse_number(words[length - 1 - count], &number, NULL))
    count++;
  return count;
}

/* How many numbers every line ends in, apart from a heading, which has a word for each. */
static guint count_spaced_columns(const GPtrArray *rows) {
  guint least = G_MAXUINT;

  for (guint row = 0; row < rows->len; row++) {
    g_auto(GStrv) words = g_strsplit(pip_pasted_cell(rows, row, 0), " ", -1);
    guint count = count_last_numbers(words);
    least = MIN(least, row == 0 && count == 0 && rows->len > 1 ? g_strv_length(words) : count);
  }
  return least;
}

/* A table from a PDF has only spaces between its cells. One number is part of a name: "Level 1". */
static GPtrArray *split(const char *text) {
  GPtrArray *rows = pip_split_pasted_rows(text, "|;,");
  guint n_columns = pip_pasted_width(rows) == 1 ? count_spaced_columns(rows) : 0;

  for (guint row = 0; n_columns >= 2 && row < rows->len; row++) {
    g_autofree char *line = g_strconcat(" ", pip_pasted_cell(rows, row, 0), NULL);
    for (guint column = 0; column < n_columns; column++)
      *strrchr(line, ' ') = '\t';
    g_strfreev(rows->pdata[row]);
    rows->pdata[row] = g_strsplit(line + (*line == ' '), "\t", -1);
  }
  return rows;
}

gboolean pip_roster_paste(PipKnob *knob, const char *text, gboolean append, char **notice,
                          GError **error) {
  g_autoptr(GPtrArray) rows = split(text);
  Paste paste = {knob, rows, pip_pasted_width(rows)};

  if (rows->len == 0)
    return pip_error_set(error, PIP_ERROR_INVALID, PIP_NOWHERE, _("There are no rows to paste"));
  if (!pip_roster_check_size(rows->len - 1, MAX(paste.width, SPARE_COLUMNS) - SPARE_COLUMNS, error))
    return FALSE;
  find_names(&paste);

  gboolean keeps_columns = append || (paste.width == 1 && paste.name_column == 0);
  g_autoptr(PipRoster) roster =
      keeps_columns ? pip_roster_copy(pip_knob_get_roster(knob)) : pip_roster_new(0);
  g_autoptr(GPtrArray) names =
      append ? pip_roster_list_names(knob) : g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GString) notices = g_string_new(NULL);
  g_array_set_size(roster->rows, names->len);
  paste.roster = roster;
  paste.names = names;
  paste.notice = notices;
  if (!take_rows(&paste, append, error))
    return FALSE;
  apply(&paste, append);
  *notice = notices->len ? g_strdup(notices->str) : NULL;
  return TRUE;
}
