#include "results/classes.h"

#include "engine/numeric.h"
#include "engine/statistics.h"
#include "mechanics/named-dist.h"

/* An end that is less likely than this becomes one class, once there are many. */
#define RARE 0.0005
#define MANY 12

/* The different outcomes in a range, rising. It stops at one more than the most. */
static GArray *list_outcomes(const GPtrArray *results, PipInterval range, guint most) {
  GArray *outcomes = g_array_new(FALSE, FALSE, sizeof(gint64));
  for (gint64 from = range.low; outcomes->len <= most; from++) {
    gboolean found = FALSE;
    gint64 next = range.high;
    for (guint i = 0; i < results->len; i++) {
      const PipDist *dist = ((const PipNamedDist *)results->pdata[i])->dist;
      gsize index = pip_dist_search(dist, from);
      if (index < dist->length && dist->values[index] <= next) {
        next = dist->values[index];
        found = TRUE;
      }
    }
    if (found)
      g_array_append_val(outcomes, next);
    if (next == range.high)
      break;
    from = next;
  }
  return outcomes;
}

/* The narrowest of 2, 5, 10, 20, … that gives no more than so many classes. */
static guint64 choose_width(PipInterval range, guint most) {
  guint64 width = 2;
  for (int step = 0; pip_distance(range.low, range.high) / width + 2 > most; step++)
    width = step % 3 == 0 ? width / 2 * 5 : width * 2;
  return width;
}

static void add_equal_ranges(GArray *classes, PipInterval range, guint most) {
  gint64 width = (gint64)choose_width(range, most);
  for (gint64 first = range.low;;) {
    gint64 rest = width - 1 - (first % width + width) % width;
    gint64 last = pip_distance(first, range.high) <= (guint64)rest ? range.high : first + rest;
    g_array_append_vals(classes, &(PipBand){.first = first, .last = last}, 1);
    if (last == range.high)
      return;
    first = last + 1;
  }
}

static void add_numbers(GArray *classes, const GPtrArray *results, guint most) {
  PipInterval all = PIP_INTERVAL_EMPTY;
  PipInterval listed = PIP_INTERVAL_EMPTY;
  PipInterval common = PIP_INTERVAL_EMPTY;
  for (guint i = 0; i < results->len; i++) {
    const PipDist *dist = ((const PipNamedDist *)results->pdata[i])->dist;
    listed = pip_interval_join(listed, (PipInterval){pip_dist_min(dist), pip_dist_max(dist)});
    all = pip_interval_join(pip_interval_join(all, listed), pip_dist_get_unlisted(dist));
    common = pip_interval_join(
        common, (PipInterval){pip_dist_quantile(dist, RARE), pip_dist_quantile(dist, 1 - RARE)});
  }

  g_autoptr(GArray) first_few = list_outcomes(results, listed, MANY);
  PipInterval range = first_few->len > MANY ? common : listed;
  g_autoptr(GArray) outcomes = list_outcomes(results, range, most);
  if (outcomes->len > most)
    add_equal_ranges(classes, range, most);
  for (guint i = 0; outcomes->len <= most && i < outcomes->len; i++) {
    gint64 outcome = g_array_index(outcomes, gint64, i);
    g_array_append_vals(classes, &(PipBand){.first = outcome, .last = outcome}, 1);
  }

  /* One class cannot be open at both ends and still say anything. */
  if (classes->len == 1 && all.low < range.low && all.high > range.high)
    g_array_append_vals(classes, &(PipBand){.first = range.high + 1}, 1);
  if (all.low < range.low)
    g_array_index(classes, PipBand, 0).first = G_MININT64;
  if (all.high > range.high)
    g_array_index(classes, PipBand, classes->len - 1).last = G_MAXINT64;
}

GArray *pip_classify_results(const GPtrArray *results, guint most) {
  GArray *classes = pip_bands_new();
  GStrv labels = ((const PipNamedDist *)results->pdata[0])->labels;
  for (gint64 i = 0; labels && labels[i]; i++)
    g_array_append_vals(classes, &(PipBand){NULL, g_strdup(labels[i]), i, i}, 1);
  if (labels)
    return classes;

  add_numbers(classes, results, most);
  for (guint i = 0; i < classes->len; i++) {
    PipBand *class = &g_array_index(classes, PipBand, i);
    class->label = pip_describe_range(class->first, class->last);
  }
  return classes;
}

guint pip_classes_find(const GArray *classes, gint64 outcome) {
  guint index = 0;
  while (index + 1 < classes->len && g_array_index(classes, PipBand, index).last < outcome)
    index++;
  return index;
}
