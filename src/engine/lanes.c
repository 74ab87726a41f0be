#include "engine/lanes.h"

/* Comparing two of these gives -1 where it holds. */
typedef gint64 Block
    __attribute__((vector_size(PIP_BLOCK_NUMBERS * sizeof(gint64)), aligned(8), may_alias));

static gboolean apply_singly(PipOp op, PipLane a, PipLane b, gsize n_blocks, gint64 *results) {
  for (gsize i = 0; i < n_blocks; i++)
    for (gsize j = 0; j < PIP_BLOCK_NUMBERS; j++)
      if (!pip_op_apply(op, a.numbers[i * a.stride + j], b.numbers[i * b.stride + j], results++,
                        NULL))
        return FALSE;
  return TRUE;
}

#ifdef __x86_64__
#define AVX2 __attribute__((target("avx2")))

/* For adding, which may wrap. */
typedef guint64 UnsignedBlock __attribute__((vector_size(sizeof(Block))));

AVX2 G_ALWAYS_INLINE static inline void apply_to_block(PipOp op, const Block *a, const Block *b,
                                                       Block *result, Block *overflows) {
  Block x = *a, y = *b, z = {0};
  if (op == PIP_OP_ADD) {
    z = (Block)((UnsignedBlock)x + (UnsignedBlock)y);
    *overflows |= (x ^ z) & (y ^ z);
  } else if (op == PIP_OP_SUBTRACT) {
    z = (Block)((UnsignedBlock)x - (UnsignedBlock)y);
    *overflows |= (x ^ y) & (x ^ z);
  } else if (op == PIP_OP_MIN || op == PIP_OP_MAX) {
    z = (op == PIP_OP_MAX ? y : x) ^ ((x ^ y) & (x > y));
  } else if (op == PIP_OP_AND || op == PIP_OP_OR) {
    z = 1 + (op == PIP_OP_AND ? (x == 0) | (y == 0) : (x | y) == 0);
  } else if (op == PIP_OP_EQUAL || op == PIP_OP_NOT_EQUAL) {
    z = op == PIP_OP_EQUAL ? -(x == y) : 1 + (x == y);
  } else {
    z = op == PIP_OP_GREATER ? -(x > y) : 1 + (y > x);
  }
  *result = z;
}

AVX2 G_ALWAYS_INLINE static inline gboolean apply_known(PipOp op, PipLane a, PipLane b,
                                                        gsize n_blocks, gint64 *results) {
  Block overflows = {0};
  for (gsize i = 0; i < n_blocks; i++)
    apply_to_block(op, (const Block *)(a.numbers + i * a.stride),
                   (const Block *)(b.numbers + i * b.stride), (Block *)results + i, &overflows);
  return (overflows[0] | overflows[1] | overflows[2] | overflows[3]) >= 0;
}

/* Each usual operator gets a loop of its own. */
AVX2 static gboolean apply_avx2(PipOp op, PipLane a, PipLane b, gsize n_blocks, gint64 *results) {
#define TRY(known)                                                                                 \
  if (op == (known))                                                                               \
  return apply_known(known, a, b, n_blocks, results)
  TRY(PIP_OP_ADD);
  TRY(PIP_OP_GREATER);
  TRY(PIP_OP_GREATER_EQUAL);
  TRY(PIP_OP_SUBTRACT);
  TRY(PIP_OP_AND);
  TRY(PIP_OP_OR);
  TRY(PIP_OP_EQUAL);
  TRY(PIP_OP_NOT_EQUAL);
  TRY(PIP_OP_MIN);
  TRY(PIP_OP_MAX);
  return apply_singly(op, a, b, n_blocks, results);
}
#endif

gboolean pip_lanes_apply(PipOp op, PipLane a, PipLane b, gsize n_blocks, gint64 *results) {
  if (op == PIP_OP_LESS || op == PIP_OP_LESS_EQUAL)
    return pip_lanes_apply(op == PIP_OP_LESS ? PIP_OP_GREATER : PIP_OP_GREATER_EQUAL, b, a,
                           n_blocks, results);
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2"))
    return apply_avx2(op, a, b, n_blocks, results);
#endif
  return apply_singly(op, a, b, n_blocks, results);
}

void pip_lanes_select(PipLane condition, PipLane a, PipLane b, gsize n_blocks, gint64 *results) {
  for (gsize i = 0; i < n_blocks; i++) {
    Block x = *(const Block *)(a.numbers + i * a.stride);
    Block y = *(const Block *)(b.numbers + i * b.stride);
    ((Block *)results)[i] =
        y ^ ((x ^ y) & -*(const Block *)(condition.numbers + i * condition.stride));
  }
}
