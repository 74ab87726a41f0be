/* The keys that make a knob's group a roster. */

#include "study/roster-private.h"

#define ROSTER_KEY "roster"

void pip_roster_write(GKeyFile *file, const char *group, PipKnob *knob) {
  const PipRoster *roster = pip_knob_get_roster(knob);
  if (!roster)
    return;

  g_key_file_set_boolean(file, group, ROSTER_KEY, TRUE);
  for (guint column = 0; column < roster->columns->len; column++) {
    g_autofree char *key = g_strconcat(PIP_COLUMN_KEY_PREFIX, roster->columns->pdata[column], NULL);
    g_autoptr(GString) numbers = g_string_new(NULL);
    for (guint row = 0; row < roster->rows->len; row++)
      g_string_append_printf(numbers, "%s%" G_GINT64_FORMAT, row ? ", " : "",
                             pip_roster_get_numbers(roster, row)[column]);
    g_key_file_set_string(file, group, key, numbers->str);
  }
}

static void read_column(const PipGroup *group, PipKnob *knob, const char *key) {
  g_autoptr(PipRoster) roster = pip_roster_copy(pip_knob_get_roster(knob));
  g_autoptr(GArray) numbers = pip_group_take_wholes(group, key, PIP_MAX_ROSTER_ROWS);
  const char *name = key + strlen(PIP_COLUMN_KEY_PREFIX);
  g_autoptr(GError) cause = NULL;

  if (!numbers)
    return;
  if (!pip_study_check_new_name(pip_part_get_study(knob), NULL, name, &cause) ||
      !pip_roster_check_size(0, roster->columns->len + 1, &cause))
    pip_group_fail(group, key, "%s", cause->message);
  else if (numbers->len != roster->rows->len)
    pip_group_fail(group, key, _("A column has one number for each row."));
  if (pip_group_failed(group))
    return;
  for (guint row = 0; row < numbers->len; row++)
    pip_roster_get_numbers(roster, row)[roster->columns->len] = g_array_index(numbers, gint64, row);
  g_ptr_array_add(roster->columns, g_strdup(name));
  pip_part_store_pointer(knob, "roster", roster);
}

void pip_roster_read(const PipGroup *group, PipKnob *knob) {
  guint n_rows = pip_knob_get_n_values(knob);
  g_autoptr(GError) cause = NULL;

  if (pip_group_take_switch(group, ROSTER_KEY) != TRUE)
    return;
  if (!pip_roster_check_size(n_rows, 0, &cause))
    pip_group_fail(group, "values", "%s", cause->message);
  else if (pip_knob_get_nth_value(knob, 0) != 1 ||
           pip_knob_get_nth_value(knob, n_rows - 1) != n_rows)
    pip_group_fail(group, "values", _("The values of a roster count its rows from 1."));
  if (pip_group_failed(group))
    return;

  g_autoptr(PipRoster) roster = pip_roster_new(n_rows);
  g_auto(GStrv) keys = g_key_file_get_keys(group->file, group->name, NULL, NULL);
  pip_part_store_pointer(knob, "roster", roster);
  for (char **key = keys; *key; key++)
    if (g_str_has_prefix(*key, PIP_COLUMN_KEY_PREFIX))
      read_column(group, knob, *key);
}
