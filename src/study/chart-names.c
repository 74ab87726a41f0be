#include "study/chart-names.h"

#include "mechanics/inputs.h"
#include "study/private.h"
#include "study/roster.h"

GHashTable *pip_study_list_knob_labels(PipStudy *self) {
  GHashTable *labels = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);

  for (guint i = 0; i < pip_study_get_n_knobs(self); i++) {
    PipKnob *knob = pip_study_get_knob(self, i);
    char *label = NULL;
    g_object_get(knob, "label", &label, NULL);
    g_hash_table_insert(labels, pip_name_fold(pip_knob_get_name(knob)), label);
  }
  return labels;
}

/* NULL for an automatic name. A chart prints a formula that is its own name like any other. */
static const char *get_typed_name(PipRoll *roll, gboolean in_chart) {
  const PipSettings *settings = pip_roll_get_settings(roll);
  const char *name = pip_roll_get_name(roll);

  if (in_chart && pip_settings_get_mechanic(settings) == &pip_mechanic_formula &&
      g_str_equal(name, pip_settings_get_text(settings, pip_settings_get_slot(settings, 0))))
    return NULL;
  return name[strspn(name, " \t")] ? name : NULL;
}

PipRollNames pip_rolls_make_names(PipRoll *const *rolls, guint n_rolls, const PipWording *wording) {
  g_autofree PipRollToName *all = g_new(PipRollToName, n_rolls);

  for (guint i = 0; i < n_rolls; i++)
    all[i] = (PipRollToName){pip_roll_get_settings(rolls[i]),
                             get_typed_name(rolls[i], wording && wording->fixed)};
  return pip_name_rolls(all, n_rolls, wording);
}

static PipBindings *bind_fixed_knobs(PipChart *self) {
  PipStudy *study = pip_part_get_study(self);
  g_autoptr(PipBindings) all = pip_chart_make_bindings(self);
  PipBindings *fixed = pip_bindings_new();

  for (guint i = 0; i < pip_study_get_n_knobs(study); i++) {
    PipKnob *knob = pip_study_get_knob(study, i);
    gint64 value = 0;
    if (knob != pip_chart_get_spread(self, PIP_SPREAD_X) &&
        knob != pip_chart_get_spread(self, PIP_SPREAD_SERIES) &&
        knob != pip_chart_get_spread(self, PIP_SPREAD_PANELS) &&
        pip_bindings_lookup(all, pip_knob_get_name(knob), &value))
      pip_knob_bind(knob, value, fixed);
  }
  return fixed;
}

/* Steps from a file or the shelf bear the name of their mechanic, which says nothing of inputs. */
static gboolean is_described_by_name(PipRoll *roll) {
  const char *name = get_typed_name(roll, TRUE);
  const char *title = pip_study_get_title(pip_part_get_study(roll));
  g_autofree char *heading = name ? pip_title_name(name) : NULL;

  return name && !(pip_settings_get_program(pip_roll_get_settings(roll)) &&
                   (g_str_equal(name, title) || g_str_equal(heading, title)));
}

PipRollNames pip_chart_name_rolls(PipChart *self) {
  g_autoptr(GPtrArray) rolls = pip_chart_list_measured_rolls(self);
  g_autoptr(GHashTable) labels = pip_study_list_knob_labels(pip_part_get_study(self));
  g_autoptr(PipBindings) fixed = bind_fixed_knobs(self);
  PipRollNames names = pip_rolls_make_names((PipRoll *const *)rolls->pdata, rolls->len,
                                            &(PipWording){labels, fixed});
  gboolean all_described = TRUE;

  for (guint i = 0; i < rolls->len; i++)
    all_described &= is_described_by_name(rolls->pdata[i]);
  if (all_described)
    g_clear_pointer(&names.shared, g_free);
  return names;
}

GStrv pip_chart_name_rolls_in_csv(PipChart *self) {
  PipStudy *study = pip_part_get_study(self);
  g_autoptr(GPtrArray) measured = pip_chart_list_measured_rolls(self);
  g_autoptr(GPtrArray) known = g_ptr_array_new();

  for (guint i = 0; i < pip_study_get_n_rolls(study); i++) {
    PipRoll *roll = pip_study_get_roll(study, i);
    if (!pip_chart_is_later_roll(self, roll) || pip_chart_includes_roll(self, roll) ||
        g_ptr_array_find(measured, roll, NULL))
      g_ptr_array_add(known, roll);
  }

  g_auto(PipRollNames) own = {0};
  if (known->len < pip_study_get_n_rolls(study))
    own = pip_rolls_make_names((PipRoll *const *)known->pdata, known->len, NULL);
  GStrv names = g_new0(char *, measured->len + 1);
  for (guint i = 0, index = 0; i < measured->len; i++) {
    g_ptr_array_find(known, measured->pdata[i], &index);
    names[i] = g_strdup(own.names ? own.names[index] : pip_roll_get_csv_name(measured->pdata[i]));
  }
  return names;
}
