#pragma once

#include "study/bands.h"

/* The rows or the columns of a two-way table. Private to this folder. */

/* Rising PipBand that hold every listed outcome of the results, which are PipNamedDist that are not
 * empty and have the same labels. Each label is a class. Numbers get one each, unless that makes
 * more than the most: then far ends are taken together, and after that equal ranges. */
GArray *pip_classify_results(const GPtrArray *results, guint most);
/* The index of the class that holds a listed outcome. */
guint pip_classes_find(const GArray *classes, gint64 outcome);
