#include "study/private.h"

void pip_study_link_rolls(PipStudy *self) {
  for (guint i = 0; i < pip_study_get_n_rolls(self); i++) {
    PipRoll *roll = pip_study_get_roll(self, i);
    pip_roll_take_linked(
        roll, pip_settings_with_shared(pip_roll_get_settings(roll), pip_study_get_shared(self)));
  }
}
