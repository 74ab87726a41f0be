#pragma once

#include "anydice/value.h"
#include "engine/store.h"

/* Remembers results by the values that they came from. A look-up may always miss. */
typedef PipStore PipAdCache;

typedef struct {
  gconstpointer owner; /* with the variant, says what was computed */
  gint64 variant;
  const PipAdValue *values;
  guint n_values;
} PipAdKey;

typedef struct {
  PipAdValue value;
  gint64 levels; /* of function calls that it took */
} PipAdMemory;

/* Roughly the bytes that its values keep alive, and that comparing it may have to read. */
gsize pip_ad_key_size(const PipAdKey *key);

PipAdCache *pip_ad_cache_new(void);

/* NULL on a miss. The result is valid until the cache is next used. */
const PipAdMemory *pip_ad_cache_lookup(PipAdCache *self, const PipAdKey *key);
void pip_ad_cache_store(PipAdCache *self, const PipAdKey *key, PipAdMemory memory);
