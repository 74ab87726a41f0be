#include "samples.h"

#include <math.h>

static PipPlot *start(PipYKind kind, PipPlotStyle style, const char *title, const char *x_title,
                      const char *y_title) {
  PipPlot *plot = pip_plot_new(kind, style);
  plot->title = g_strdup(title);
  plot->x_title = g_strdup(x_title);
  plot->y_title = g_strdup(y_title);
  return plot;
}

static void add(PipPlot *plot, int panel, int series, gint64 x, double value) {
  pip_trace_add(pip_plot_get_trace(plot, panel, series), (PipPoint){x, value});
}

PipPlot *sample_advantage(PipPlotStyle style) {
  PipPlot *plot = start(PIP_Y_CHANCE, style, "Chance of success", "Target", "Chance");
  plot->subtitle = g_strdup("Two d20, keeping one");
  pip_plot_add_panel(plot, NULL);
  pip_plot_add_series(plot, "Plain", 0);
  pip_plot_add_series(plot, "Advantage", 1);
  pip_plot_add_series(plot, "Disadvantage", 2);
  for (int target = 1; target <= 20; target++) {
    double miss = (target - 1) / 20.0;
    add(plot, 0, 0, target, 1 - miss);
    add(plot, 0, 1, target, 1 - miss * miss);
    add(plot, 0, 2, target, (1 - miss) * (1 - miss));
  }
  return plot;
}

PipPlot *sample_rerolls(PipPlotStyle style) {
  static const char *const names[] = {"Plain roll", "Reroll 1s", "Reroll 6s", "Reroll misses",
                                      "Reroll hits"};
  PipPlot *plot = start(PIP_Y_CHANCE, style, "At least one hit", "Dice", "Chance");
  plot->has_design_range = TRUE;
  plot->design_low = 0.1;
  plot->design_high = 0.9;
  for (int series = 0; series < 5; series++)
    pip_plot_add_series(plot, names[series], series);
  for (int target = 4; target <= 6; target++) {
    g_autofree char *title = g_strdup_printf("Target %d+", target);
    int panel = pip_plot_add_panel(plot, title);
    double hit = (7 - target) / 6.0;
    double chances[] = {hit, hit * 7 / 6, hit - (1 - hit) / 6, hit * (2 - hit), hit * hit};
    for (int series = 0; series < 5; series++)
      for (int dice = 1; dice <= 5; dice++)
        add(plot, panel, series, dice, 1 - pow(1 - chances[series], dice));
  }
  return plot;
}

PipPlot *sample_bands(PipPlotStyle style) {
  static const char *const names[] = {"Miss", "Weak hit", "Strong hit"};
  PipPlot *plot = start(PIP_Y_CHANCE, style, "Moves", "Stat", "Chance");
  plot->stacked = TRUE;
  pip_plot_add_panel(plot, NULL);
  for (int band = 0; band < 3; band++)
    pip_plot_add_series(plot, names[band], band);
  for (int stat = -1; stat <= 3; stat++) {
    int ways[3] = {0};
    for (int total = 2; total <= 12; total++)
      ways[(total + stat >= 7) + (total + stat >= 10)] += 6 - abs(total - 7);
    for (int band = 0; band < 3; band++)
      add(plot, 0, band, stat, ways[band] / 36.0);
  }
  return plot;
}

PipPlot *sample_exploding(PipPlotStyle style) {
  PipPlot *plot = start(PIP_Y_CHANCE, style, "d6!", "Result", "Chance");
  plot->trim_tails = TRUE;
  pip_plot_add_panel(plot, NULL);
  pip_plot_add_series(plot, "d6!", 0);
  for (int sixes = 0; sixes < 19; sixes++)
    for (int face = 1; face <= 5; face++)
      add(plot, 0, 0, 6 * sixes + face, pow(6, -sixes - 1));
  return plot;
}

PipPlot *sample_foes(PipPlotStyle style) {
  static const char *const weapons[] = {"Two weapons", "Greatsword", "Greataxe"};
  static const char *const foes[] = {"Goblin", "Drow", "Bugbear"};
  PipPlot *plot = start(PIP_Y_NUMBER, style, "Foes killed in ten rounds", NULL, "Average kills");
  pip_plot_add_panel(plot, NULL);
  for (int i = 0; i < 3; i++) {
    pip_plot_add_category(plot, foes[i]);
    pip_plot_add_series(plot, weapons[i], i);
    for (int foe = 0; foe < 3; foe++) {
      double mean = (6.5 - 0.75 * i) / (1 + foe);
      pip_trace_add(pip_plot_get_trace(plot, 0, i),
                    (PipPoint){foe, mean, floor(mean * 0.7), ceil(mean * 1.3), TRUE});
    }
  }
  return plot;
}

PipPlot *sample_values(PipYKind kind, PipPlotStyle style, const double *values, int count) {
  PipPlot *plot = start(kind, style, NULL, "X", NULL);
  pip_plot_add_panel(plot, NULL);
  pip_plot_add_series(plot, "A", 0);
  for (int i = 0; i < count; i++)
    add(plot, 0, 0, i + 1, values[i]);
  return plot;
}

static gboolean one_in(GRand *rand, int n) {
  return g_rand_int_range(rand, 0, n) == 0;
}

static const char *pick_text(GRand *rand) {
  static const char *const texts[] = {
      "d6",
      "Goblin",
      "Reroll misses",
      "Armour class 15",
      "k = 12",
      "Greatsword",
      "",
      "<b>&\"bold\"</b>",
      "Two-handed greataxe with reckless attack and brutal criticals",
      "Donaudampfschifffahrtsgesellschaftskapitänswürfel",
      "رمية النرد مع الأفضلية",
      "有利な状態でのダイスロール",
      "two\nlines\tand a tab",
  };
  return texts[g_rand_int_range(rand, 0, one_in(rand, 2) ? 6 : G_N_ELEMENTS(texts))];
}

static char *maybe_text(GRand *rand, int one_in_n_missing) {
  return one_in(rand, one_in_n_missing) ? NULL : g_strdup(pick_text(rand));
}

static void fill_randomly(GRand *rand, PipPlot *plot) {
  static const gint64 origins[] = {0, 1, 1, -7, 995, 2000000, G_MININT64, G_MAXINT64 - 400000000};
  static const gint64 steps[] = {1, 1, 1, 2, 5, 1000000};
  static const double sizes[] = {1, 1, 30, 1e-6, 1e7};
  int count = g_rand_int_range(rand, 1, one_in(rand, 5) ? 200 : 14);
  gint64 origin = origins[g_rand_int_range(rand, 0, G_N_ELEMENTS(origins))];
  gint64 step = steps[g_rand_int_range(rand, 0, G_N_ELEMENTS(steps))];
  if (one_in(rand, 4)) {
    count = MIN(count, 40);
    origin = 0;
    step = 1;
    for (int i = 0; i < count; i++)
      pip_plot_add_category(plot, pick_text(rand));
  }
  double size = sizes[g_rand_int_range(rand, 0, G_N_ELEMENTS(sizes))];
  gboolean is_signed = plot->y_kind == PIP_Y_CHANCE_DIFFERENCE || plot->y_kind == PIP_Y_DIFFERENCE;
  if (plot->y_kind == PIP_Y_CHANCE || plot->y_kind == PIP_Y_CHANCE_DIFFERENCE)
    size = plot->stacked ? 1.0 / plot->series->len : fmin(size, 1);
  gboolean intervals = !plot->stacked && one_in(rand, 5);

  for (guint panel = 0; panel < plot->panels->len; panel++) {
    for (guint series = 0; series < plot->series->len; series++) {
      double phase = g_rand_double_range(rand, 0, 6);
      for (int i = 0; i < count; i++) {
        double wave = sin(phase + 3.0 * i / count);
        double value = one_in(rand, 50) ? NAN : size * (is_signed ? wave : (1 + wave) / 2);
        pip_trace_add(pip_plot_get_trace(plot, panel, series),
                      (PipPoint){origin + i * step, value, fmin(value, value * 0.8),
                                 fmax(value, value * 0.8), intervals});
      }
    }
    while (one_in(rand, 4))
      pip_plot_add_mark(plot, panel, origin + g_rand_int_range(rand, 0, count) * step, 0,
                        pick_text(rand));
  }
}

PipPlot *sample_random_plot(GRand *rand) {
  PipYKind kind = one_in(rand, 2) ? PIP_Y_CHANCE : g_rand_int_range(rand, 0, PIP_Y_RATIO + 1);
  PipPlot *plot = pip_plot_new(kind, one_in(rand, 2) ? PIP_PLOT_BARS : PIP_PLOT_LINES);
  plot->title = maybe_text(rand, 6);
  plot->subtitle = maybe_text(rand, 2);
  plot->caption = maybe_text(rand, 2);
  plot->x_title = maybe_text(rand, 6);
  plot->y_title = maybe_text(rand, 6);
  plot->legend_title = one_in(rand, 4) ? g_strdup(pick_text(rand)) : NULL;
  plot->stacked = kind == PIP_Y_CHANCE && one_in(rand, 4);
  plot->trim_tails = one_in(rand, 3);
  plot->has_design_range = kind == PIP_Y_CHANCE && one_in(rand, 4);
  plot->design_low = 0.1;
  plot->design_high = 0.9;
  int n_series = g_rand_int_range(rand, 1, one_in(rand, 3) ? PIP_MAX_SERIES + 1 : 7);
  for (int i = 0; i < n_series; i++)
    pip_plot_add_series(plot, pick_text(rand), i);
  if (one_in(rand, 8))
    pip_plot_add_sample(plot, "30 rolls", 0);
  int n_panels = one_in(rand, 2) ? 1 : g_rand_int_range(rand, 2, 10);
  for (int i = 0; i < n_panels; i++)
    pip_plot_add_panel(plot, n_panels > 1 ? pick_text(rand) : NULL);
  fill_randomly(rand, plot);
  return plot;
}

PipLook *sample_random_look(GRand *rand) {
  PipLook *look = pip_look_new();
  look->theme = g_rand_int_range(rand, 0, PIP_N_THEMES);
  look->legend = g_rand_int_range(rand, 0, PIP_N_LEGEND_PLACES);
  look->text_size = one_in(rand, 6) ? g_rand_int_range(rand, 7, 14) : 0;
  look->log_scale = one_in(rand, 6);
  look->value_labels = one_in(rand, 4);
  look->has_y_min = one_in(rand, 8);
  look->y_min = g_rand_int_range(rand, -20, 40) / 100.0;
  look->has_y_max = one_in(rand, 8);
  look->y_max = g_rand_int_range(rand, 10, 150) / 100.0;
  look->has_x_min = one_in(rand, 10);
  look->x_min = g_rand_int_range(rand, -5, 10);
  look->has_x_max = one_in(rand, 10);
  look->x_max = g_rand_int_range(rand, 0, 30);
  pip_look_set_hidden(look, "Goblin", one_in(rand, 5));
  look->has_margin = look->x_max % 3 == 0;
  look->margin = (double)(look->x_max % 2);
  return look;
}

static PipLayout *lay_out(const PipPlot *plot, const PipLook *look, PipCanvas canvas) {
  g_autoptr(GError) error = NULL;
  PipLayout *layout = pip_layout_new(plot, look, &canvas, &error);
  g_assert_no_error(error);
  return layout;
}

PipLayout *lay_out_print(const PipPlot *plot, const PipLook *look, double width, double height) {
  return lay_out(plot, look, (PipCanvas){PIP_MEDIUM_PRINT, width * MM, height * MM});
}

PipLayout *lay_out_screen(const PipPlot *plot, const PipLook *look, double width, double height) {
  return lay_out(plot, look, (PipCanvas){PIP_MEDIUM_SCREEN, width, height});
}

char *join_texts(const PipLayout *layout, PipTextRole role) {
  GString *joined = g_string_new(NULL);
  for (int i = 0; i < pip_layout_count_texts(layout); i++) {
    const PipTextBox *text = pip_layout_get_text(layout, i);
    if (text->role == role)
      g_string_append_printf(joined, "%s%s", joined->len ? "|" : "", text->text);
  }
  return g_string_free(joined, FALSE);
}

PipLook *make_look_from(const char *const *pairs) {
  PipLook *look = pip_look_new();
  for (; *pairs; pairs += 2) {
    g_autoptr(GError) error = NULL;
    pip_look_set(look, pairs[0], pairs[1], &error);
    g_assert_no_error(error);
  }
  return look;
}
