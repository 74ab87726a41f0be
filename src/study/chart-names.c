#include "study/chart-names.h"

#include "study/private.h"

GStrv pip_chart_name_rolls(PipChart *self) {
  PipStudy *study = pip_part_get_study(self);
  g_autoptr(GPtrArray) measured = pip_chart_list_measured_rolls(self);
  g_autoptr(GPtrArray) known = g_ptr_array_new();

  for (guint i = 0; i < pip_study_get_n_rolls(study); i++) {
    PipRoll *roll = pip_study_get_roll(study, i);
    if (!pip_chart_is_later_roll(self, roll) || pip_chart_includes_roll(self, roll) ||
        g_ptr_array_find(measured, roll, NULL))
      g_ptr_array_add(known, roll);
  }

  g_auto(GStrv) own = known->len < pip_study_get_n_rolls(study)
                          ? pip_rolls_make_names((PipRoll *const *)known->pdata, known->len)
                          : NULL;
  GStrv names = g_new0(char *, measured->len + 1);
  for (guint i = 0, index = 0; i < measured->len; i++) {
    g_ptr_array_find(known, measured->pdata[i], &index);
    names[i] = g_strdup(own ? own[index] : pip_roll_get_display_name(measured->pdata[i]));
  }
  return names;
}
