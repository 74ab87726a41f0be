#pragma once

#include "study/group.h"
#include "study/study.h"

#define PIP_STYLE_GROUP "Style"

void pip_house_style_read(const PipGroup *group, PipStudy *study);
void pip_chart_read_look(const PipGroup *group, PipChart *chart);
/* What the chart's group has for a key of its look; NULL for nothing. */
char *pip_chart_file_look_key(PipChart *self, const char *key);
