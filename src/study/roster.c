#include "study/roster.h"

#include "study/study.h"

G_DEFINE_BOXED_TYPE(PipRoster, pip_roster, pip_roster_ref, pip_roster_unref)

PipRoster *pip_roster_new(guint n_rows) {
  PipRoster *self = g_atomic_rc_box_new(PipRoster);

  self->columns = g_ptr_array_new_with_free_func(g_free);
  self->rows = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(PipRosterRow)), n_rows);
  return self;
}

PipRoster *pip_roster_copy(const PipRoster *self) {
  PipRoster *copy = pip_roster_new(0);

  for (guint i = 0; i < self->columns->len; i++)
    g_ptr_array_add(copy->columns, g_strdup(self->columns->pdata[i]));
  g_array_append_vals(copy->rows, self->rows->data, self->rows->len);
  return copy;
}

PipRoster *pip_roster_ref(const PipRoster *self) {
  return g_atomic_rc_box_acquire((PipRoster *)self);
}

static void clear(gpointer data) {
  PipRoster *self = data;

  g_ptr_array_unref(self->columns);
  g_array_unref(self->rows);
}

void pip_roster_unref(PipRoster *self) {
  g_atomic_rc_box_release_full(self, clear);
}

gboolean pip_roster_equal(gconstpointer a, gconstpointer b) {
  const PipRoster *one = a, *other = b;

  if (one->columns->len != other->columns->len || one->rows->len != other->rows->len)
    return FALSE;
  for (guint i = 0; i < one->columns->len; i++)
    if (!g_str_equal(one->columns->pdata[i], other->columns->pdata[i]))
      return FALSE;
  return memcmp(one->rows->data, other->rows->data, one->rows->len * sizeof(PipRosterRow)) == 0;
}

int pip_roster_find_column(const PipRoster *self, const char *name) {
  for (guint i = 0; self && name && i < self->columns->len; i++)
    if (pip_name_equal(self->columns->pdata[i], name))
      return (int)i;
  return -1;
}

const char *pip_knob_get_given_name(PipKnob *self, guint index) {
  const PipRoster *roster = pip_knob_get_roster(self);

  if (index == 0)
    return pip_knob_get_name(self);
  return roster && index <= roster->columns->len ? roster->columns->pdata[index - 1] : NULL;
}

gboolean pip_knob_is_among(PipKnob *self, const char *const *names) {
  for (guint i = 0; pip_knob_get_given_name(self, i); i++)
    if (pip_names_contain(names, pip_knob_get_given_name(self, i)))
      return TRUE;
  return FALSE;
}

gboolean pip_roll_follows(PipRoll *self, PipKnob *knob) {
  return pip_knob_is_among(knob, pip_settings_get_knobs(pip_roll_get_settings(self)));
}

void pip_roster_bind(const PipRoster *self, const char *knob, gint64 value, PipBindings *bindings) {
  pip_bindings_set(bindings, knob, value);
  /* A chart may be pinned to a row that is not there. Its columns then have no values. */
  if (!self || value < 1 || value > self->rows->len)
    return;
  for (guint i = 0; i < self->columns->len; i++)
    pip_bindings_set(bindings, self->columns->pdata[i],
                     pip_roster_get_numbers(self, (guint)value - 1)[i]);
}

void pip_knob_bind(PipKnob *self, gint64 value, PipBindings *bindings) {
  pip_roster_bind(pip_knob_get_roster(self), pip_knob_get_name(self), value, bindings);
}

PipKnob *pip_study_find_roster_of(PipStudy *self, const char *column) {
  for (guint i = 0; i < pip_study_get_n_knobs(self); i++)
    if (pip_roster_find_column(pip_knob_get_roster(pip_study_get_knob(self, i)), column) >= 0)
      return pip_study_get_knob(self, i);
  return NULL;
}

PipKnob *pip_study_find_giver(PipStudy *self, const char *name) {
  PipKnob *knob = pip_study_find_knob(self, name);

  return knob ? knob : pip_study_find_roster_of(self, name);
}
