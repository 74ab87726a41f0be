#include "study/merge.h"

#include "study/edit-roster.h"
#include "study/edit.h"
#include "study/private.h"

static gboolean is_blank(PipStudy *self, PipChart *chart) {
  for (guint i = 0; i < pip_study_get_n_rolls(self); i++)
    if (pip_chart_includes_roll(chart, pip_study_get_roll(self, i)))
      return FALSE;
  return TRUE;
}

static gboolean has_room(PipStudy *self, PipStudy *other, PipChart *chart) {
  return pip_study_get_n_rolls(self) < PIP_MAX_STUDY_PARTS &&
         pip_study_get_n_knobs(self) + pip_study_get_n_knobs(other) <= PIP_MAX_STUDY_PARTS &&
         (pip_study_get_n_charts(self) < PIP_MAX_STUDY_PARTS || is_blank(self, chart));
}

static gboolean has_knob_like(PipStudy *self, PipKnob *knob) {
  PipKnob *namesake = pip_study_find_knob(self, pip_knob_get_name(knob));
  g_autoptr(PipKnob) moved = namesake ? pip_part_copy(namesake) : NULL;

  if (moved)
    pip_knob_set_value(moved, pip_knob_get_value(knob));
  return moved && pip_part_equal(moved, knob);
}

static gboolean is_free(PipStudy *self, const char *name) {
  return !pip_study_find_giver(self, name) && !pip_study_mentions_knob(self, name);
}

static gboolean has_knob_titled(PipStudy *self, const char *title) {
  for (guint i = 0; i < pip_study_get_n_knobs(self); i++)
    if (g_str_equal(pip_knob_get_title(pip_study_get_knob(self, i)), title))
      return TRUE;
  return FALSE;
}

/* Renames the knob in its own study, where the steps may have other uses for a name. */
static void set_apart(PipStudy *self, PipKnob *knob) {
  g_autofree char *wish = g_strdup(pip_knob_get_name(knob));
  g_autofree char *title = g_strdup(pip_knob_get_title(knob));

  for (int number = 2; !is_free(self, pip_knob_get_name(knob)); number++) {
    g_autofree char *name = g_strdup_printf("%s_%d", wish, number);
    pip_study_rename_knob(pip_part_get_study(knob), knob, name, NULL);
  }
  for (guint column = 1; pip_knob_get_given_name(knob, column); column++) {
    g_autofree char *heading = g_strdup(pip_knob_get_given_name(knob, column));
    for (int number = 2; !is_free(self, pip_knob_get_given_name(knob, column)); number++) {
      g_autofree char *name = g_strdup_printf("%s_%d", heading, number);
      pip_roster_rename_column(knob, column - 1, name, NULL);
    }
  }
  for (int number = 2; has_knob_titled(self, pip_knob_get_title(knob)); number++) {
    g_autofree char *label = g_strdup_printf(C_("numbered", "%s %d"), title, number);
    g_object_set(knob, "label", label, NULL);
  }
}

static gboolean has_roll_named(PipStudy *self, const char *name) {
  for (guint i = 0; i < pip_study_get_n_rolls(self); i++)
    if (pip_name_equal(pip_roll_get_display_name(pip_study_get_roll(self, i)), name))
      return TRUE;
  return FALSE;
}

/* A second roll of one name would break the steps that use the first. */
static PipRoll *add_roll(PipStudy *self, PipRoll *model) {
  PipRoll *roll = pip_part_copy(model);

  for (int number = 2; *pip_roll_get_name(roll) && has_roll_named(self, pip_roll_get_name(roll));
       number++) {
    g_autofree char *name =
        g_strdup_printf(C_("numbered", "%s %d"), pip_roll_get_name(model), number);
    g_object_set(roll, "name", name, NULL);
  }
  pip_study_append(self, roll);
  for (guint i = 0; i < pip_study_get_n_charts(self); i++)
    pip_chart_keep_out_roll(pip_study_get_chart(self, i), roll);
  return roll;
}

static PipChart *add_chart(PipStudy *self, PipChart *model, PipChart *blank, PipRoll *roll) {
  PipChart *chart = blank ? blank : pip_study_append(self, pip_chart_new());

  pip_part_assign(chart, model);
  if (*pip_chart_get_spec(chart)->name == '\0')
    g_object_set(chart, "name", pip_roll_get_name(roll), NULL);
  for (guint i = 0; i < pip_study_get_n_rolls(self); i++)
    if (pip_study_get_roll(self, i) != roll)
      pip_chart_keep_out_roll(chart, pip_study_get_roll(self, i));
  pip_chart_set_includes_roll(chart, roll, TRUE);
  return chart;
}

PipRoll *pip_study_merge(PipStudy *self, PipStudy *other, PipChart **chart) {
  if (!has_room(self, other, *chart))
    return NULL;

  g_autoptr(PipStudy) model = pip_study_copy(other);
  pip_study_begin_edit(self);
  if (pip_study_is_starter(self))
    pip_study_remove_roll(self, pip_study_get_roll(self, 0));
  PipChart *blank = is_blank(self, *chart) ? *chart : NULL;

  for (guint i = 0; i < pip_study_get_n_knobs(model); i++) {
    PipKnob *knob = pip_study_get_knob(model, i);
    if (has_knob_like(self, knob))
      continue;
    set_apart(self, knob);
    pip_study_append(self, pip_part_copy(knob));
  }
  PipRoll *roll = add_roll(self, pip_study_get_roll(model, 0));
  *chart = add_chart(self, pip_study_get_chart(model, 0), blank, roll);
  pip_study_end_edit(self);
  return roll;
}
