#include <math.h>

#include "chart/layout/obstacles.h"
#include "samples.h"

static void test_text_round_trip(void) {
  static const char *const cases[][2] = {
      {"callout roll-2 at dice=4: Even: \"nearly\"", NULL},
      {"value \"Two \"\"x\"\": y\" at \"at\" in -3", NULL},
      {"value", NULL},
      {"value in 2", NULL},
      {"down result=-1", NULL},
      {"  Across at 12,5 % :  Rare \r\n\n", "across 12.5%: Rare"},
      {"down at dice = 3:", "down dice=3"},
      {"callout attack at 1", NULL},
      {"Callout \"In\" AT 1 IN 2: a; b # c \\n", "callout \"In\" at 1 in 2: a; b # c \\n"},
      {"callout at \"\f\"", NULL},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(PipLook) look = make_look("annotations", cases[i][0], NULL);
    g_assert_cmpstr(look->annotations, ==, cases[i][1] ? cases[i][1] : cases[i][0]);
  }
}

/* Whoever reads a look's annotations relies on their being readable. */
static void test_what_is_kept_reads_the_same(void) {
  static const char *const kinds[] = {"callout ", "value ", "across ", "down "};
  static const char *const pieces[] = {" at ",    " in ",   "at", "IN", "\"", "\"\"",
                                       "\"a b\"", "\"\f\"", "\f", "\v", " ",  ":",
                                       "=",       "%",      "5",  "é"};
  g_autoptr(GRand) rand = g_rand_new_with_seed(1);
  g_autoptr(PipLook) look = pip_look_new();
  int n_read = 0;
  for (int i = 0; i < 20000; i++) {
    g_autoptr(GString) text = g_string_new(kinds[i % G_N_ELEMENTS(kinds)]);
    for (int n = g_rand_int_range(rand, 1, 7); n > 0; n--)
      g_string_append(text, pieces[g_rand_int_range(rand, 0, G_N_ELEMENTS(pieces))]);
    if (!pip_look_set(look, "annotations", text->str, NULL))
      continue;
    g_autoptr(PipLook) again = make_look("annotations", look->annotations, NULL);
    g_assert_cmpstr(again->annotations, ==, look->annotations);
    n_read++;
  }
  g_assert_cmpint(n_read, >, 1000);
}

static void test_bad_text_is_refused(void) {
  GString *lines = g_string_new(NULL);
  for (int i = 0; i <= PIP_MAX_ANNOTATIONS; i++)
    g_string_append(lines, "value\n");
  g_autofree char *many = g_string_free(lines, FALSE);
  const char *const texts[] = {"arrow 3",
                               "callout roll-1: No X",
                               "across half",
                               "down",
                               "value \"open",
                               "value a at 1: Text",
                               "down 1 2",
                               ":",
                               many};
  g_autoptr(PipLook) look = make_look("annotations", "down 1", NULL);
  for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
    g_autoptr(GError) error = NULL;
    g_assert_false(pip_look_set(look, "annotations", texts[i], &error));
    g_assert_error(error, PIP_CHART_ERROR, PIP_CHART_ERROR_BAD_VALUE);
    g_assert_cmpstr(look->annotations, ==, "down 1");
  }
}

static PipLayout *lay_out_values(PipPlotStyle style, const char *annotations) {
  g_autoptr(PipPlot) plot = sample_values(PIP_Y_CHANCE, style, (double[]){0.1, 0.2, 0.3, 0.25}, 4);
  g_autoptr(PipLook) look = make_look("annotations", annotations, NULL);
  return lay_out_print(plot, look, 85, 0);
}

static void test_chosen_values(void) {
  for (PipPlotStyle style = PIP_PLOT_LINES; style <= PIP_PLOT_BARS; style++) {
    g_autoptr(PipLayout) some = lay_out_values(style, "value at 3\nvalue at 1\nvalue at 3");
    assert_texts(some, PIP_TEXT_VALUE, "30%|10%");
    g_autoptr(PipLayout) all = lay_out_values(style, "value\nvalue at 2");
    assert_texts(all, PIP_TEXT_VALUE, "20%|10%|30%|25%");
  }
}

static void test_lines(void) {
  g_autoptr(PipLayout) layout =
      lay_out_values(PIP_PLOT_LINES, "across 50%\ndown 2: From {x}\nacross 0.5\ndown 9: Far");
  double low, high;
  pip_layout_get_y_range(layout, &low, &high);
  g_assert_cmpfloat(high, >=, 0.5);
  assert_texts(layout, PIP_TEXT_MARK, "From 2|50%");
  g_assert_cmpuint(layout->strokes->len, ==, 2);
  g_assert_cmpfloat(g_array_index(layout->strokes, PipLeader, 0).x1, ==,
                    pip_layout_map_x(layout, 0, 2));
  g_assert_cmpfloat(g_array_index(layout->strokes, PipLeader, 1).y1, ==,
                    pip_layout_map_y(layout, 0, 0.5));
  const char *const *warnings = pip_layout_get_warnings(layout);
  g_assert_nonnull(
      strstr(warnings[0], "“across 0.5” is left out, because its level must be in percent"));
  g_assert_nonnull(strstr(warnings[1], "“Far” is left out, because its place is out of view"));
}

static void test_callout_keeps_off_the_data(void) {
  for (PipPlotStyle style = PIP_PLOT_LINES; style <= PIP_PLOT_BARS; style++) {
    g_autoptr(PipLayout) layout = lay_out_values(style, "down 1\ncallout at 2: One in five");
    const PipCaptionTarget *target = &g_array_index(layout->targets, PipCaptionTarget, 1);
    double x = pip_layout_map_x(layout, 0, 2), y = pip_layout_map_y(layout, 0, 0.2);
    const PipLeader *pointer = &g_array_index(layout->strokes, PipLeader, 1);
    PipSpot spot;
    g_assert_false(target->framed);
    g_assert_cmpfloat(hypot(pointer->x1 - x, pointer->y1 - y), <, 4);
    g_assert_cmpint(pip_layout_hit_annotation(layout, target->box.x + 1, target->box.y + 1), ==, 1);
    g_assert_cmpint(pip_layout_hit_point(layout, x + 2, y + 2, &spot), ==, 0);
    g_assert_cmpint(spot.x, ==, 2);
    g_assert_cmpint(pip_layout_hit_point(layout, x, y - 30, &spot), ==, -1);
  }
}

static void annotate_randomly(PipLook *look, const PipPlot *plot, GRand *rand) {
  g_autoptr(GString) text = g_string_new(NULL);
  for (int i = 0; i < 5 && plot->series->len && plot->panels->len; i++) {
    PipAnchor anchor = {g_rand_int_range(rand, 0, plot->series->len),
                        g_rand_int_range(rand, 0, plot->panels->len), TRUE};
    const PipTrace *trace = pip_plot_get_trace(plot, anchor.panel, anchor.series);
    if (trace->length == 0)
      continue;
    anchor.point = pip_trace_get(trace, g_rand_int_range(rand, 0, (int)trace->length));
    g_auto(PipAnnotation) annotation = {g_rand_int_range(rand, 0, 4),
                                        .level = g_rand_int_range(rand, 0, 100),
                                        .in_percent = pip_y_kind_is_percent(plot->y_kind)};
    if (annotation.kind != PIP_ANNOTATION_VALUE)
      annotation.text = g_strdup_printf("Note %d of some length", i);
    pip_annotation_aim(&annotation, plot, &anchor);
    g_autofree char *line = pip_annotation_to_text(&annotation);
    g_string_append_printf(text, "%s\n", line);
  }
  g_assert_true(pip_look_set(look, "annotations", text->str, NULL));
}

static void test_no_text_is_touched(void) {
  g_autoptr(GRand) rand = g_rand_new_with_seed(14);
  guint n_drawn = 0;
  for (int round = 0; round < 80; round++) {
    g_autoptr(PipPlot) plot = sample_random_plot(rand);
    g_autoptr(PipLook) look = sample_random_look(rand);
    annotate_randomly(look, plot, rand);
    g_autoptr(PipLayout) layout = pip_layout_new(
        plot, look, &(PipCanvas){PIP_MEDIUM_PRINT, g_rand_int_range(rand, 60, 170) * MM}, NULL);
    for (guint i = 0; layout && i < layout->targets->len; i++, n_drawn++) {
      PipBox box = g_array_index(layout->targets, PipCaptionTarget, i).box;
      int touched = 0;
      for (int text = 0; text < pip_layout_count_texts(layout); text++)
        touched += pip_box_overlaps(box, pip_layout_get_text(layout, text)->box);
      g_assert_cmpint(touched, ==, 1);
      g_assert_true(pip_box_holds(pip_layout_get_bounds(layout), box));
    }
  }
  g_assert_cmpuint(n_drawn, >, 40);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/annotations/text-round-trip", test_text_round_trip);
  g_test_add_func("/annotations/what-is-kept-reads-the-same", test_what_is_kept_reads_the_same);
  g_test_add_func("/annotations/bad-text-is-refused", test_bad_text_is_refused);
  g_test_add_func("/annotations/chosen-values", test_chosen_values);
  g_test_add_func("/annotations/lines", test_lines);
  g_test_add_func("/annotations/callout-keeps-off-the-data", test_callout_keeps_off_the_data);
  g_test_add_func("/annotations/no-text-is-touched", test_no_text_is_touched);
  return g_test_run();
}
