#pragma once

#include "results/plan.h"

/* What a chart measures, in words. Private to this folder. */

/* In full: "Chance of at least 2 successes". */
char *pip_plan_name_measure(const PipPlan *plan);
/* Of a plan that has that condition. Knobs go by their labels. */
char *pip_plan_describe_given(const PipPlan *plan);
char *pip_plan_describe_success(const PipPlan *plan);

/* TRUE where it is the chance of a condition, which in words is too long for an axis. */
gboolean pip_plan_asks_condition(const PipPlan *plan);
/* Totals and successes are rolled against a target; damage and the like simply happen. */
gboolean pip_plan_reads_as_target(const PipPlan *plan);
/* FALSE where the threshold changes along a sweep, or has no value. */
gboolean pip_find_fixed_threshold(const PipPlan *plan, gint64 *threshold);
