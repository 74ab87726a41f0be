#pragma once

#include "chart/data/page.h"
#include "chart/layout/layout.h"

#define MM (72 / 25.4)

/* Plots such as designers make, with values from closed forms. */

/* The chance of at least r on a d20: plain, with advantage and with disadvantage. */
PipPlot *sample_advantage(PipPlotStyle style);
/* At least one success on 1 to 5 dice: five rules in three panels, with a design range. */
PipPlot *sample_rerolls(PipPlotStyle style);
/* 2d6 + stat in three bands. */
PipPlot *sample_bands(PipPlotStyle style);
/* The distribution of an exploding d6, with a long tail. */
PipPlot *sample_exploding(PipPlotStyle style);
/* Averages with intervals, for three named foes. */
PipPlot *sample_foes(PipPlotStyle style);
/* One series with these values at X = 1, 2, … */
PipPlot *sample_values(PipYKind kind, PipPlotStyle style, const double *values, int count);

/* Any mix of size, kind and awkward text. */
PipPlot *sample_random_plot(GRand *rand);
PipLook *sample_random_look(GRand *rand);

/* Lay out in print, in millimetres, or on a screen, and assert that it worked. */
PipLayout *lay_out_print(const PipPlot *plot, const PipLook *look, double width, double height);
PipLayout *lay_out_screen(const PipPlot *plot, const PipLook *look, double width, double height);
/* The texts with a role, joined by "|". */
char *join_texts(const PipLayout *layout, PipTextRole role);
/* Sets pairs of keys and values, up to a NULL. */
PipLook *make_look_from(const char *const *pairs);
#define make_look(...) make_look_from((const char *const[]){__VA_ARGS__})

#define assert_texts(layout, role, expected)                                                       \
  G_STMT_START {                                                                                   \
    g_autofree char *joined = join_texts(layout, role);                                            \
    g_assert_cmpstr(joined, ==, expected);                                                         \
  }                                                                                                \
  G_STMT_END

/* Compares a string, and frees it. */
#define assert_taken(actual, expected)                                                             \
  G_STMT_START {                                                                                   \
    g_autofree char *taken = (actual);                                                             \
    g_assert_cmpstr(taken, ==, expected);                                                          \
  }                                                                                                \
  G_STMT_END
