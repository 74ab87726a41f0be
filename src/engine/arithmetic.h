#pragma once

#include "engine/dist.h"

/* Operations on independent rolls. An empty operand gives an empty result. */

typedef enum {
  PIP_OP_ADD,
  PIP_OP_SUBTRACT,
  PIP_OP_MULTIPLY,
  PIP_OP_DIVIDE_DOWN,
  PIP_OP_DIVIDE_UP,
  PIP_OP_DIVIDE_NEAREST, /* halves go up */
  PIP_OP_MODULO,         /* with the sign of the divisor */
  PIP_OP_MIN,
  PIP_OP_MAX,
  PIP_OP_AND,
  PIP_OP_OR,
  PIP_OP_EQUAL,
  PIP_OP_NOT_EQUAL,
  PIP_OP_LESS,
  PIP_OP_LESS_EQUAL,
  PIP_OP_GREATER,
  PIP_OP_GREATER_EQUAL,
} PipOp;

typedef gboolean (*PipUnaryFunc)(gint64 value, gconstpointer data, gint64 *result, GError **error);
typedef gboolean (*PipBinaryFunc)(gint64 a, gint64 b, gconstpointer data, gint64 *result,
                                  GError **error);

/* Fails on overflow and on division by 0. */
gboolean pip_op_apply(PipOp op, gint64 a, gint64 b, gint64 *result, GError **error);
gboolean pip_op_is_comparison(PipOp op);
gboolean pip_op_divides(PipOp op);
/* For comparisons only. */
gboolean pip_op_holds(PipOp op, gint64 a, gint64 b);

/* Sums go by convolution; comparisons, min and max take linear time. */
PipDist *pip_dist_apply(PipOp op, const PipDist *a, const PipDist *b, PipBudget *budget,
                        GError **error);
PipDist *pip_dist_negate(const PipDist *self, PipBudget *budget, GError **error);
PipDist *pip_dist_abs(const PipDist *self, PipBudget *budget, GError **error);
/* This and pip_dist_combine() know nothing of what unlisted outcomes would give. */
PipDist *pip_dist_map(const PipDist *self, PipUnaryFunc func, gconstpointer data, PipBudget *budget,
                      GError **error);
/* Any other operator, pair by pair. */
PipDist *pip_dist_combine(const PipDist *a, const PipDist *b, PipBinaryFunc func,
                          gconstpointer data, PipBudget *budget, GError **error);
