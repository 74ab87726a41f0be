#pragma once

#include "anydice/syntax.h"

/* AnyDice's arithmetic on plain numbers. Inline, as most of a program's time goes here. */

/* Rounds toward zero. FALSE on overflow. */
gboolean pip_ad_power(gint64 base, gint64 exponent, gint64 *result);
int pip_ad_count_digits(gint64 number);
/* Position 1 is the first digit, or the last one; a missing one is 0. It has the number's sign. */
gint64 pip_ad_digit(gint64 number, gint64 position, gboolean from_last);

/* For the operators up to PIP_AD_POWER. FALSE on overflow. */
static inline gboolean pip_ad_compute(PipAdOp op, gint64 a, gint64 b, gint64 *result) {
  switch (op) {
  case PIP_AD_PLUS:
    return !__builtin_add_overflow(a, b, result);
  case PIP_AD_MINUS:
    return !__builtin_sub_overflow(a, b, result);
  case PIP_AD_TIMES:
    return !__builtin_mul_overflow(a, b, result);
  case PIP_AD_DIVIDE:
    if (b == -1)
      return !__builtin_sub_overflow(0, a, result);
    *result = b == 0 ? 0 : a / b;
    return TRUE;
  case PIP_AD_POWER:
    return pip_ad_power(a, b, result);
  case PIP_AD_OR:
    *result = a != 0 || b != 0;
    return TRUE;
  case PIP_AD_AND:
    *result = a != 0 && b != 0;
    return TRUE;
  case PIP_AD_EQUAL:
    *result = a == b;
    return TRUE;
  case PIP_AD_NOT_EQUAL:
    *result = a != b;
    return TRUE;
  case PIP_AD_LESS:
    *result = a < b;
    return TRUE;
  case PIP_AD_LESS_EQUAL:
    *result = a <= b;
    return TRUE;
  case PIP_AD_GREATER:
    *result = a > b;
    return TRUE;
  case PIP_AD_GREATER_EQUAL:
    *result = a >= b;
    return TRUE;
  case PIP_AD_AT:
  case PIP_AD_DICE:
  case PIP_AD_NOT:
  case PIP_AD_LENGTH:
    break;
  }
  g_assert_not_reached();
}

static inline gboolean pip_ad_compare(PipAdOp op, gint64 a, gint64 b) {
  gint64 holds = 0;
  return pip_ad_compute(op, a, b, &holds) && holds;
}
