#pragma once

#include "notation/criterion.h"

/* Whether the test holds, as 0, 1 or both, for rows whose columns lie within these intervals. */
PipInterval pip_row_test_bound(const PipRowTest *self, const PipInterval *box);
