#include "study/edit-steps.h"

#include "sentences/names.h"
#include "study/edit.h"
#include "study/roster.h"

#define LEAST_KNOB_RANGE 10

const char *pip_study_get_steps(PipStudy *self, PipRoll *roll) {
  return roll ? pip_settings_get_program(pip_roll_get_settings(roll)) : pip_study_get_shared(self);
}

void pip_study_set_steps(PipStudy *self, PipRoll *roll, const char *text) {
  if (!roll)
    g_object_set(self, "shared", text, NULL);
  else if (pip_roll_get_kind(roll)->reads_shared)
    pip_roll_set_program(roll, text);
}

typedef struct {
  GPtrArray *knobs, *rolls, *held;
} Lists;

static void lists_clear(Lists *self) {
  g_ptr_array_unref(self->knobs);
  g_ptr_array_unref(self->rolls);
  g_ptr_array_unref(self->held);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Lists, lists_clear)

static const char *const *end_list(GPtrArray *names) {
  g_ptr_array_add(names, NULL);
  return (const char *const *)names->pdata;
}

static PipSurroundings look_around(PipStudy *self, PipRoll *roll, Lists *lists) {
  const PipSettings *settings = roll ? pip_roll_get_settings(roll) : NULL;
  *lists = (Lists){g_ptr_array_new(), g_ptr_array_new(), g_ptr_array_new()};
  for (guint i = 0; i < pip_study_get_n_knobs(self); i++)
    for (guint n = 0; pip_knob_get_given_name(pip_study_get_knob(self, i), n); n++)
      g_ptr_array_add(lists->knobs,
                      (char *)pip_knob_get_given_name(pip_study_get_knob(self, i), n));
  for (guint i = 0; roll && i < pip_study_get_n_rolls(self); i++)
    if (pip_study_get_roll(self, i) != roll)
      g_ptr_array_add(lists->rolls, (char *)pip_roll_get_display_name(pip_study_get_roll(self, i)));
  for (int i = 0; settings && i < pip_settings_get_n_slots(settings); i++)
    if (!pip_settings_is_initial(settings, pip_settings_get_slot(settings, i)))
      g_ptr_array_add(lists->held, (char *)pip_settings_get_slot(settings, i).field->key);
  return (PipSurroundings){roll ? pip_study_get_shared(self) : "", end_list(lists->knobs),
                           end_list(lists->rolls), end_list(lists->held), roll == NULL};
}

PipOutline *pip_study_outline_steps(PipStudy *self, PipRoll *roll) {
  g_auto(Lists) lists = {0};
  PipSurroundings around = look_around(self, roll, &lists);
  return pip_outline_new(pip_study_get_steps(self, roll), &around);
}

gboolean pip_study_has_outline(PipStudy *self, PipRoll *roll, const PipOutline *outline) {
  g_auto(Lists) lists = {0};
  PipSurroundings around = look_around(self, roll, &lists);
  const char *text = pip_study_get_steps(self, roll);
  return text && (int)strlen(text) == outline->length && g_str_has_prefix(outline->text, text) &&
         g_str_equal(around.shared, outline->around.shared) &&
         g_strv_equal(around.knobs, outline->around.knobs) &&
         g_strv_equal(around.rolls, outline->around.rolls) &&
         g_strv_equal(around.held, outline->around.held);
}

/* A roll's own die or deck would take the place of a shared one that gets its name. */
static void make_way(PipRevision *revision, const char *name) {
  const PipOutline *outline = revision->outline;
  for (PipNameSort sort = PIP_NAMES_DIE; sort <= PIP_NAMES_DECK; sort++) {
    const PipKnownName *own = pip_outline_find_name(outline, sort, name);
    if (!own || own->line->cut.whole.start > outline->length)
      continue;
    g_autofree char *free_name = pip_outline_make_name(outline, name);
    pip_revision_rename(revision, sort, name, free_name);
  }
}

/* In steps that do not declare the name themselves. */
static void rename_borrowed(PipStudy *self, PipRoll *roll, PipNameSort sort, const char *name,
                            const char *new_name) {
  g_autoptr(PipOutline) outline =
      pip_roll_get_kind(roll)->reads_shared ? pip_study_outline_steps(self, roll) : NULL;
  if (!outline || pip_outline_find_name(outline, sort, name))
    return;
  g_autoptr(PipRevision) revision = pip_revision_new(outline);
  pip_revision_rename(revision, sort, name, new_name);
  if (sort != PIP_NAMES_SYMBOL && revision->splices->len)
    make_way(revision, new_name);
  g_auto(PipRevised) revised = pip_revision_apply(revision);
  pip_roll_set_program(roll, revised.text);
}

static void rename_in_rolls(PipStudy *self, PipNameSort sort, const char *name,
                            const char *new_name) {
  for (guint i = 0; i < pip_study_get_n_rolls(self); i++)
    rename_borrowed(self, pip_study_get_roll(self, i), sort, name, new_name);
}

void pip_study_rename_symbol(PipStudy *self, PipRoll *roll, const char *name,
                             const char *new_name) {
  pip_study_begin_edit(self);
  if (roll)
    rename_borrowed(self, roll, PIP_NAMES_SYMBOL, name, new_name);
  else
    rename_in_rolls(self, PIP_NAMES_SYMBOL, name, new_name);
  pip_study_end_edit(self);
}

static gboolean shows_only(PipStudy *self, PipChart *chart, PipRoll *roll) {
  for (guint i = 0; i < pip_study_get_n_rolls(self); i++) {
    PipRoll *other = pip_study_get_roll(self, i);
    if ((pip_chart_includes_roll(chart, other) && !pip_roll_get_hidden(other)) != (other == roll))
      return FALSE;
  }
  return TRUE;
}

static void show_new_result(PipChart *chart, const PipSettings *before, const PipSettings *after) {
  const PipSteps *old = pip_settings_get_parsed(before), *new = pip_settings_get_parsed(after);
  if (!old || !new ||
      g_strv_length((GStrv)pip_steps_get_results(new)) <=
          g_strv_length((GStrv)pip_steps_get_results(old)))
    return;
  for (const char *const *result = pip_steps_get_results(new); *result; result++)
    if (!pip_names_contain(pip_steps_get_results(old), *result))
      pip_chart_switch_results(chart, (const char *[]){*result, NULL});
}

PipRevised pip_study_revise_steps(PipStudy *self, PipChart *chart, PipRoll *roll,
                                  const PipRevision *revision) {
  PipRevised revised = pip_revision_apply(revision);
  /* On their own, changes of the text in quick succession are one undo step. */
  if (!revision->completes && !revision->to_share && !revision->renamed_from) {
    pip_study_set_steps(self, roll, revised.text);
    return revised;
  }

  g_autoptr(PipSettings) before = roll ? pip_settings_ref(pip_roll_get_settings(roll)) : NULL;
  pip_study_begin_edit(self);
  if (revision->to_share) {
    const char *shared = pip_study_get_shared(self);
    g_autofree char *longer =
        g_strconcat(shared, !*shared || g_str_has_suffix(shared, "\n") ? "" : "\n",
                    revision->to_share, "\n", NULL);
    pip_study_set_steps(self, NULL, longer);
  }
  pip_study_set_steps(self, roll, revised.text);
  if (!roll && revision->renamed_from)
    rename_in_rolls(self, revision->renamed_sort, revision->renamed_from, revision->renamed_to);
  if (roll && chart && shows_only(self, chart, roll))
    show_new_result(chart, before, pip_roll_get_settings(roll));
  pip_study_end_edit(self);
  return revised;
}

char *pip_study_add_steps_input(PipStudy *self, PipRoll *roll, const char *label, gint64 value) {
  g_autoptr(PipOutline) outline = pip_study_outline_steps(self, roll);
  g_autofree char *words = pip_name_show(label);
  if (!outline)
    return NULL;
  if (!roll) {
    g_autofree char *name = pip_outline_make_name(outline, words);
    g_autofree char *values =
        g_strdup_printf("0..%" G_GINT64_FORMAT, CLAMP(value, LEAST_KNOB_RANGE / 2, 500) * 2);
    pip_study_begin_edit(self);
    PipKnob *knob = pip_study_add_knob(self, name, values, NULL);
    if (knob)
      pip_knob_set_value(knob, value);
    pip_study_end_edit(self);
    return knob ? g_steal_pointer(&name) : NULL;
  }
  g_autoptr(PipRevision) revision = pip_revision_new(outline);
  g_autofree char *digits = g_strdup_printf("%" G_GINT64_FORMAT, value);
  char *name = pip_revision_add_input(revision, words, digits, FALSE);
  g_auto(PipRevised) revised = pip_revision_splice_all(revision);
  pip_roll_set_program(roll, revised.text);
  return name;
}
