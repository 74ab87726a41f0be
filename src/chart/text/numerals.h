#pragma once

#include "chart/data/look.h"
#include "chart/data/plot.h"

/* How a look has the values of one plot written. */
typedef struct {
  PipYKind kind;
  PipChanceForm chances; /* percent, for what is not a chance */
  int decimals;
  gboolean decimals_chosen;
  gboolean bare; /* percentages go without their sign, which a heading then owes the reader */
} PipNumerals;

/* The look may be NULL. The decimals are for one that leaves them automatic. */
PipNumerals pip_numerals_new(const PipPlot *plot, const PipLook *look, int decimals);
/* With few automatic decimals, for value labels and grids; and with more, for tables. */
PipNumerals pip_numerals_at_a_glance(const PipPlot *plot, const PipLook *look);
PipNumerals pip_numerals_in_detail(const PipPlot *plot, const PipLook *look);

/* "42%", "42", "1 in 2.4" or "15/36", without any interval. */
char *pip_numerals_format(const PipNumerals *self, const PipPoint *point);
/* The form that it takes: a percentage, with its sign, where the chosen one cannot be true. */
PipChanceForm pip_numerals_get_form(const PipNumerals *self, const PipPoint *point);

/* "In percent"; NULL unless the values are bare. */
const char *pip_numerals_state_unit(const PipNumerals *self);
/* "Chance (%)"; only the heading unless they are bare. */
char *pip_numerals_add_unit(const PipNumerals *self, const char *heading);

/* TRUE where the look has the plot's values written as percentages or percentage points. */
gboolean pip_numerals_have_percent(const PipPlot *plot, const PipLook *look);

/* Translated labels for menus: of each PipChanceForm; and Automatic, then each number of decimals.
 */
GStrv pip_list_chance_forms(void);
GStrv pip_list_decimals_choices(void);
