#pragma once

#include "mechanics/rules.h"

/* What the two files of the Attack mechanic share. */

enum {
  ARMOUR_CLASS,
  ADVANTAGE,
  CRITICAL,
  NAME,
  COUNT,
  TO_HIT,
  DICE,
  SIDES,
  BONUS,
  CRITICAL_DICE,
  REROLL_UP_TO,
  MINIMUM,
  ONCE_DICE,
  ONCE_SIDES,
  RESULT,
  HIT_POINTS,
  ROUNDS,
  N_FIELDS
};
enum {
  ADVANTAGE_NONE,
  ADVANTAGE_FOR,
  ADVANTAGE_AGAINST
};
enum {
  RESULT_DAMAGE,
  RESULT_KILLS,
  RESULT_ROUNDS
};

void pip_write_attack_steps(PipWriter *writer);
