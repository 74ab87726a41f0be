#pragma once

#include "study/bands.h"
#include "study/document.h"
#include "study/edit.h"
#include "study/file.h"
#include "study/vary.h"

/* The text of the study that uses every key of format 1. */
char *read_fixture(void);
PipStudy *load_fixture(void);
/* The one with what format 2 adds. */
PipStudy *load_steps_fixture(void);
/* Adds the [Study] group. */
PipStudy *parse_groups(const char *groups);
void assert_survives_saving(PipStudy *study);

PipSlot slot_of(PipRoll *roll, const char *key, int entry);
const char *field_of(PipRoll *roll, const char *key, int entry);
void set_field(PipChart *chart, PipRoll *roll, const char *key, const char *text);
/* At the sliders' positions. */
PipOutputs *evaluate_roll(PipRoll *roll, PipSlot *culprit, GError **error);
double mean_of_result(PipRoll *roll, guint result);
#define assert_mean(roll, result, expected)                                                        \
  g_assert_cmpfloat_with_epsilon(mean_of_result(roll, result), expected, 1e-12)
/* The part is of the message. */
void assert_roll_fails(PipRoll *roll, const char *part);
const char *program_of(PipRoll *roll);
/* Adds 1 to the int for each emission. */
void count_signal(gpointer object, const char *signal, int *count);

/* Adds a test that has an empty folder of its own. GLib's isolated folders leak by design. */
void add_test_with_scratch(const char *path, GTestFunc test);
const char *get_scratch(void);
