#pragma once

#include "study/study.h"

/* A study's house style is a look with only the keys of pip_look_style_keys(). A chart's look has
 * the house style's value for each of those, but for the chart's own keys. The study notifies
 * "house-style", and a chart "own-keys" and "look". */

const PipLook *pip_study_get_house_style(PipStudy *self);
/* Takes the style keys of any look. */
void pip_study_set_house_style(PipStudy *self, const PipLook *look);
/* Fails for a study that has none. */
PipLook *pip_house_style_load(GFile *file, GError **error);

/* Whether the chart has its own value for the key or, for NULL, for any. A key becomes its own when
 * pip_chart_set_look() changes it to something other than the house style's. */
gboolean pip_chart_has_own_key(PipChart *self, const char *key);
/* Gives up that key, or for NULL all of them. */
void pip_chart_follow_house_style(PipChart *self, const char *key);
/* The chart's look becomes the house style, and the chart follows it. Only what was given to
 * one of its series stays its own. */
void pip_chart_make_house_style(PipChart *self);
guint pip_study_count_own_styles(PipStudy *self);
void pip_study_impose_house_style(PipStudy *self);
/* For the house style and every chart. */
void pip_study_impose_theme(PipStudy *self, PipTheme theme);

/* For a chart in a copy of a study: catches up with the original's look and house style. */
void pip_chart_mirror_look(PipChart *self, PipChart *original);
