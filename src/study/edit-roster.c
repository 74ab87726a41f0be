#include "notation/name-from-words.h"
#include "study/annotate.h"
#include "study/edit.h"
#include "study/roster-private.h"

#define FIRST_ROWS 2

GPtrArray *pip_roster_list_names(PipKnob *knob) {
  GPtrArray *names = g_ptr_array_new_with_free_func(g_free);

  for (guint row = 0; row < pip_knob_get_n_values(knob); row++)
    g_ptr_array_add(names, pip_knob_format_value(knob, row + 1));
  return names;
}

static int find_row(const GPtrArray *names, const char *name) {
  for (guint row = 0; row < names->len; row++)
    if (pip_name_equal(names->pdata[row], name))
      return (int)row;
  return -1;
}

/* The value that an old one has among the new names, or 0. */
static gint64 follow_row(PipKnob *knob, gint64 value, const GPtrArray *names) {
  g_autofree char *name = pip_knob_format_value(knob, value);

  return find_row(names, name) + 1;
}

guint pip_roster_find_origin(const GPtrArray *old_names, const char *name, guint row) {
  int found = find_row(old_names, name);

  return found >= 0 ? (guint)found : MIN(row, old_names->len - 1);
}

static void move_tables(PipKnob *knob, const GPtrArray *names) {
  g_autoptr(GPtrArray) old_names = pip_roster_list_names(knob);
  g_autofree gint64 *origins = g_new(gint64, names->len);

  for (guint row = 0; row < names->len; row++)
    origins[row] = pip_roster_find_origin(old_names, names->pdata[row], row) + 1;
  pip_study_rearrange_tables(pip_part_get_study(knob), knob, origins, names->len);
}

static void move_pins(PipKnob *knob, const GPtrArray *names) {
  PipStudy *study = pip_part_get_study(knob);

  for (guint i = 0; i < pip_study_get_n_charts(study); i++) {
    PipChart *chart = pip_study_get_chart(study, i);
    gint64 pin = 0;
    if (!pip_chart_get_pin(chart, pip_knob_get_name(knob), &pin))
      continue;
    pin = follow_row(knob, pin, names);
    if (pin)
      pip_chart_pin(chart, pip_knob_get_name(knob), pin);
    else
      pip_chart_unpin(chart, pip_knob_get_name(knob));
  }
}

static void move_annotations(PipKnob *knob, const GPtrArray *names) {
  PipStudy *study = pip_part_get_study(knob);
  g_autofree gint64 *moves = g_new(gint64, pip_knob_get_n_values(knob));

  for (guint row = 0; row < pip_knob_get_n_values(knob); row++)
    moves[row] = follow_row(knob, row + 1, names);
  for (guint i = 0; pip_knob_get_roster(knob) && i < pip_study_get_n_charts(study); i++)
    pip_annotations_follow_rows(pip_study_get_chart(study, i), knob, moves);
}

/* To its uses, a column is a knob that stands at the number in the slider's row. */
static PipKnob *stand_in_for(PipKnob *knob, guint column) {
  const PipRoster *roster = pip_knob_get_roster(knob);
  PipKnob *stand_in = pip_knob_new(roster->columns->pdata[column]);
  gint64 number = pip_roster_get_numbers(roster, (guint)pip_knob_get_value(knob) - 1)[column];

  pip_knob_take_values(stand_in,
                       g_array_append_val(g_array_new(FALSE, FALSE, sizeof number), number),
                       PIP_SPELLING_PLAIN);
  return stand_in;
}

void pip_roster_fix_columns(PipKnob *knob, const PipRoster *kept) {
  g_autoptr(PipRoster) old =
      pip_knob_get_roster(knob) ? pip_roster_ref(pip_knob_get_roster(knob)) : NULL;

  for (guint column = 0; old && column < old->columns->len; column++) {
    g_autoptr(PipKnob) stand_in = stand_in_for(knob, column);
    if (pip_roster_find_column(kept, old->columns->pdata[column]) < 0)
      pip_study_replace_uses(pip_part_get_study(knob), stand_in, NULL);
  }
}

void pip_roster_replace(PipKnob *knob, const PipRoster *roster, const GPtrArray *names) {
  gint64 value = follow_row(knob, pip_knob_get_value(knob), names);
  GArray *values = g_array_new(FALSE, FALSE, sizeof(gint64));
  g_autofree const char **texts = g_new0(const char *, names->len + 1);

  for (gint64 row = 1; row <= names->len; row++) {
    g_array_append_val(values, row);
    texts[row - 1] = names->pdata[row - 1];
  }
  pip_part_begin_edit(knob, NULL);
  g_object_freeze_notify(G_OBJECT(knob));
  pip_roster_fix_columns(knob, roster);
  move_pins(knob, names);
  move_tables(knob, names);
  move_annotations(knob, names);
  pip_part_store_pointer(knob, "roster", roster);
  pip_knob_take_values(knob, values, PIP_SPELLING_PLAIN);
  pip_part_store_pointer(knob, "value-names", texts);
  if (value)
    pip_knob_set_value(knob, value);
  g_object_thaw_notify(G_OBJECT(knob));
  pip_part_end_edit(knob);
}

char *pip_roster_invent_row_name(PipKnob *knob, const GPtrArray *names) {
  for (int number = (int)names->len + 1;; number++) {
    g_autofree char *name =
        g_strdup_printf(C_("numbered", "%s %d"), pip_knob_get_title(knob), number);
    if (find_row(names, name) < 0)
      return g_steal_pointer(&name);
  }
}

PipKnob *pip_study_add_roster(PipStudy *self, GError **error) {
  guint number = 0;
  g_autofree char *name = pip_study_find_free_name(self, "case", &number);
  g_autoptr(PipRoster) roster = pip_roster_new(FIRST_ROWS);
  g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);

  if (!pip_study_has_room_for_knob(self, error))
    return NULL;
  PipKnob *knob = pip_knob_new(name);
  /* Translators: what a roster is called at first, whose rows are such things as foes. */
  g_object_set(knob, "label", _("Case"), NULL);
  while (names->len < FIRST_ROWS)
    g_ptr_array_add(names, pip_roster_invent_row_name(knob, names));

  pip_study_begin_edit(self);
  pip_roster_replace(pip_study_append(self, knob), roster, names);
  pip_study_end_edit(self);
  return knob;
}

void pip_roster_set_title(PipKnob *knob, const char *title) {
  g_autofree char *lower = g_utf8_strdown(title, -1);
  g_autofree char *name = pip_name_from_words(lower, NULL);
  PipStudy *study = pip_part_get_study(knob);

  pip_study_begin_edit(study);
  g_object_set(knob, "label", title, NULL);
  if (name && !pip_study_mentions_knob(study, name))
    pip_study_rename_knob(study, knob, name, NULL);
  pip_study_end_edit(study);
}

gboolean pip_roster_check_size(guint n_rows, guint n_columns, GError **error) {
  return (n_rows <= PIP_MAX_ROSTER_ROWS && n_columns <= PIP_MAX_ROSTER_COLUMNS) ||
         pip_error_set(error, PIP_ERROR_SIZE_LIMIT, PIP_NOWHERE,
                       _("A roster can have at most %d rows and %d columns."), PIP_MAX_ROSTER_ROWS,
                       PIP_MAX_ROSTER_COLUMNS);
}

gboolean pip_roster_check_row_name(const GPtrArray *names, guint row, const char *name,
                                   GError **error) {
  int holder = find_row(names, name);

  if (!*name)
    return pip_error_set(error, PIP_ERROR_INVALID, PIP_NOWHERE, _("Every row needs a name."));
  return holder < 0 || holder == (int)row ||
         pip_error_set(error, PIP_ERROR_INVALID, PIP_NOWHERE,
                       _("There is already a row named “%s”."), name);
}

gboolean pip_roster_name_row(PipKnob *knob, guint row, const char *name, GError **error) {
  g_autoptr(GPtrArray) names = pip_roster_list_names(knob);

  if (!pip_roster_check_row_name(names, row, name, error) ||
      !pip_roster_check_size(row + 1, 0, error))
    return FALSE;
  if (row < names->len) {
    pip_knob_set_value_name(knob, row + 1, name);
    return TRUE;
  }
  g_autoptr(PipRoster) roster = pip_roster_copy(pip_knob_get_roster(knob));
  PipRosterRow above = g_array_index(roster->rows, PipRosterRow, row - 1);
  g_array_append_val(roster->rows, above);
  g_ptr_array_add(names, g_strdup(name));
  pip_roster_replace(knob, roster, names);
  return TRUE;
}

gboolean pip_roster_add_row(PipKnob *knob, GError **error) {
  g_autoptr(GPtrArray) names = pip_roster_list_names(knob);
  g_autofree char *name = pip_roster_invent_row_name(knob, names);

  return pip_roster_name_row(knob, names->len, name, error);
}

gboolean pip_roster_remove_row(PipKnob *knob, guint row, GError **error) {
  g_autoptr(GPtrArray) names = pip_roster_list_names(knob);
  g_autoptr(PipRoster) roster = pip_roster_copy(pip_knob_get_roster(knob));

  if (names->len == 1)
    return pip_error_set(error, PIP_ERROR_INVALID, PIP_NOWHERE,
                         _("A roster needs at least one row."));
  g_array_remove_index(roster->rows, row);
  g_ptr_array_remove_index(names, row);
  pip_roster_replace(knob, roster, names);
  return TRUE;
}

void pip_roster_swap_rows(PipKnob *knob, guint upper) {
  g_autoptr(GPtrArray) names = pip_roster_list_names(knob);
  g_autoptr(PipRoster) roster = pip_roster_copy(pip_knob_get_roster(knob));
  PipRosterRow moved = g_array_index(roster->rows, PipRosterRow, upper);

  g_array_insert_val(g_array_remove_index(roster->rows, upper), upper + 1, moved);
  g_ptr_array_insert(names, (int)upper + 1, g_ptr_array_steal_index(names, upper));
  pip_roster_replace(knob, roster, names);
}

char *pip_roster_name_column(PipKnob *knob, const char *words, GError **error) {
  g_autofree char *name = pip_name_from_words(words, error);

  if (!name || (pip_roster_find_column(pip_knob_get_roster(knob), name) < 0 &&
                !pip_study_check_new_name(pip_part_get_study(knob), NULL, name, error)))
    return NULL;
  return g_steal_pointer(&name);
}

gboolean pip_roster_add_column(PipKnob *knob, const char *words, gint64 number, GError **error) {
  g_autoptr(PipRoster) roster = pip_roster_copy(pip_knob_get_roster(knob));
  g_autofree char *name = pip_name_from_words(words, error);

  if (!name || !pip_study_check_new_name(pip_part_get_study(knob), NULL, name, error) ||
      !pip_roster_check_size(0, roster->columns->len + 1, error))
    return FALSE;
  for (guint row = 0; row < roster->rows->len; row++)
    pip_roster_get_numbers(roster, row)[roster->columns->len] = number;
  g_ptr_array_add(roster->columns, g_steal_pointer(&name));
  pip_part_begin_edit(knob, NULL);
  pip_part_store_pointer(knob, "roster", roster);
  pip_part_end_edit(knob);
  return TRUE;
}

gboolean pip_roster_rename_column(PipKnob *knob, guint column, const char *words, GError **error) {
  PipStudy *study = pip_part_get_study(knob);
  g_autoptr(PipRoster) roster = pip_roster_copy(pip_knob_get_roster(knob));
  g_autoptr(PipKnob) stand_in = stand_in_for(knob, column);
  g_autofree char *name = pip_name_from_words(words, error);

  if (!name ||
      (pip_roster_find_column(roster, name) != (int)column &&
       !pip_study_check_new_name(study, NULL, name, error)) ||
      !pip_study_check_renaming(study, stand_in, name, error))
    return FALSE;
  g_free(roster->columns->pdata[column]);
  roster->columns->pdata[column] = g_strdup(name);
  pip_study_begin_edit(study);
  pip_study_replace_uses(study, stand_in, name);
  pip_part_store_pointer(knob, "roster", roster);
  pip_study_end_edit(study);
  return TRUE;
}

void pip_roster_remove_column(PipKnob *knob, guint column) {
  g_autoptr(GPtrArray) names = pip_roster_list_names(knob);
  g_autoptr(PipRoster) roster = pip_roster_copy(pip_knob_get_roster(knob));

  g_ptr_array_remove_index(roster->columns, column);
  for (guint row = 0; row < roster->rows->len; row++) {
    gint64 *numbers = pip_roster_get_numbers(roster, row);
    for (guint i = column; i <= roster->columns->len; i++)
      numbers[i] = i < roster->columns->len ? numbers[i + 1] : 0;
  }
  pip_roster_replace(knob, roster, names);
}

void pip_roster_set_number(PipKnob *knob, guint row, guint column, gint64 number) {
  g_autoptr(PipRoster) roster = pip_roster_copy(pip_knob_get_roster(knob));
  g_autofree char *topic = g_strdup_printf("number %u of row %u", column, row);

  pip_roster_get_numbers(roster, row)[column] = number;
  pip_part_begin_edit(knob, topic);
  pip_part_store_pointer(knob, "roster", roster);
  pip_part_end_edit(knob);
}
