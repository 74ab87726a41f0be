#pragma once

#include <gtk/gtk.h>

#include "chart/layout/layout.h"
#include "results/chart-result.h"

/* Every series' numbers at one spot of a chart. */
#define PIP_TYPE_READOUT_CARD (pip_readout_card_get_type())
G_DECLARE_FINAL_TYPE(PipReadoutCard, pip_readout_card, PIP, READOUT_CARD, GtkGrid)

/* Shows as much as fits the layout, which is that of the result's plot. Returns all of it as text,
 * for a screen reader. */
char *pip_readout_card_fill(PipReadoutCard *self, const PipChartResult *result, const PipLook *look,
                            const PipLayout *layout, PipSpot spot);
