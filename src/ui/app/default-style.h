#pragma once

#include "chart/data/look.h"

/* The house style that new studies start with. It is kept in the application's settings. */

PipLook *pip_default_style_load(void);
void pip_default_style_save(const PipLook *style);
