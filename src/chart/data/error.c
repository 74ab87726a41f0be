#include "chart/data/error.h"

G_DEFINE_QUARK(PipChartError, pip_chart_error)
