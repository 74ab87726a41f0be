#include "anydice/operators.h"

#include <glib/gi18n.h>

#include "anydice/dice.h"
#include "anydice/numbers.h"
#include "anydice/sequence.h"

static PipAdValue operate_on_dice(PipAdMachine *machine, PipAdOp op, const PipAdValue *operands,
                                  guint n_operands) {
  PipAdKey key = {.variant = op, .values = operands, .n_values = n_operands};
  PipAdValue result = pip_ad_recall(machine, &key);
  if (result.kind != PIP_AD_NONE)
    return result;
  if (n_operands == 1)
    result = pip_ad_dice_unary(machine, op, operands[0].pool);
  else if (op == PIP_AD_DICE)
    result = pip_ad_dice_roll(machine, operands[0], operands[1]);
  else if (op == PIP_AD_AT)
    result = pip_ad_dice_pick(machine, operands[0], operands[1].pool);
  else
    result = pip_ad_dice_binary(machine, op, operands[0], operands[1]);
  return pip_ad_remember(machine, &key, result);
}

static gint64 length_of(PipAdValue value) {
  if (value.kind == PIP_AD_NUMBER)
    return pip_ad_count_digits(value.number);
  if (value.kind == PIP_AD_SEQUENCE)
    return (gint64)value.sequence->length;
  return pip_ad_is_empty_die(value) ? 0 : value.pool->count;
}

PipAdValue pip_ad_unary(PipAdMachine *machine, PipAdOp op, PipAdValue value) {
  if (op == PIP_AD_LENGTH)
    return pip_ad_number(length_of(value));
  if (op == PIP_AD_DICE)
    return pip_ad_binary(machine, op, pip_ad_number(1), value);
  if (value.kind == PIP_AD_POOL)
    return operate_on_dice(machine, op, &value, 1);
  PipAdValue number = pip_ad_to_number(machine, value);
  if (number.kind == PIP_AD_NONE)
    return number;
  return pip_ad_binary(machine, op == PIP_AD_NOT ? PIP_AD_EQUAL : PIP_AD_MINUS, pip_ad_number(0),
                       number);
}

static gint64 pick_one(const PipAdMachine *machine, gint64 position, PipAdValue from) {
  if (from.kind == PIP_AD_NUMBER)
    return pip_ad_digit(from.number, position, pip_ad_is_lowest_first(machine));
  return pip_ad_sequence_at(from.sequence, position);
}

static PipAdValue pick(PipAdMachine *machine, PipAdValue positions, PipAdValue from) {
  if (positions.kind == PIP_AD_NUMBER)
    return pip_ad_number(pick_one(machine, positions.number, from));
  gint64 sum = 0;
  for (gsize i = 0; i < positions.sequence->length; i++) {
    if (__builtin_add_overflow(sum, pick_one(machine, positions.sequence->items[i], from), &sum))
      return pip_ad_fail_overflow(machine);
    if (!pip_ad_spend(machine, 4))
      return PIP_AD_NOTHING;
  }
  return pip_ad_number(sum);
}

/* The comparison that holds with the operands swapped. */
static PipAdOp mirror(PipAdOp op) {
  static const PipAdOp mirrored[] = {
      [PIP_AD_EQUAL] = PIP_AD_EQUAL,  [PIP_AD_NOT_EQUAL] = PIP_AD_NOT_EQUAL,
      [PIP_AD_LESS] = PIP_AD_GREATER, [PIP_AD_LESS_EQUAL] = PIP_AD_GREATER_EQUAL,
      [PIP_AD_GREATER] = PIP_AD_LESS, [PIP_AD_GREATER_EQUAL] = PIP_AD_LESS_EQUAL,
  };
  g_assert(pip_ad_op_is_comparison(op));
  return mirrored[op];
}

static PipAdValue compare_with_sequence(PipAdMachine *machine, PipAdOp op, PipAdValue a,
                                        PipAdValue b) {
  if (b.kind == PIP_AD_NUMBER)
    return pip_ad_sequence_count(machine, a.sequence, op, b.number);
  if (a.kind == PIP_AD_NUMBER)
    return pip_ad_sequence_count(machine, b.sequence, mirror(op), a.number);
  if (!pip_ad_spend(machine, MIN(a.sequence->length, b.sequence->length)))
    return PIP_AD_NOTHING;
  return pip_ad_number(pip_ad_compare(op, pip_ad_sequence_compare(a.sequence, b.sequence), 0));
}

PipAdValue pip_ad_binary(PipAdMachine *machine, PipAdOp op, PipAdValue a, PipAdValue b) {
  if (op == PIP_AD_AT && a.kind == PIP_AD_POOL)
    return pip_ad_fail(
        machine,
        _("The position before “@” must be a number or a sequence, not dice. Pass the dice to a function with a number parameter, such as POSITION:n."));
  if (op == PIP_AD_DICE || a.kind == PIP_AD_POOL || b.kind == PIP_AD_POOL)
    return operate_on_dice(machine, op, (PipAdValue[]){a, b}, 2);
  if (op == PIP_AD_AT)
    return pick(machine, a, b);
  if (pip_ad_op_is_comparison(op) && (a.kind == PIP_AD_SEQUENCE || b.kind == PIP_AD_SEQUENCE))
    return compare_with_sequence(machine, op, a, b);

  a = pip_ad_to_number(machine, a);
  b = a.kind != PIP_AD_NONE ? pip_ad_to_number(machine, b) : a;
  if (b.kind == PIP_AD_NONE)
    return b;
  gint64 result;
  return pip_ad_compute(op, a.number, b.number, &result) ? pip_ad_number(result)
                                                         : pip_ad_fail_overflow(machine);
}
