#pragma once

#include "chart/export/figure.h"

/* The figure at the page's size, in named groups. */
GBytes *pip_svg_make(const PipFigure *figure, const PipPage *page, GError **error);
