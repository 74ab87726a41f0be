#include "support.h"

static int count_steps(PipHistory *history) {
  int n_steps = 0;

  for (; pip_history_can_undo(history); n_steps++)
    pip_history_undo(history);
  for (int i = 0; i < n_steps; i++)
    pip_history_redo(history);
  return n_steps;
}

static void test_a_drag_is_one_step(void) {
  g_autoptr(PipStudy) study = load_fixture();
  g_autoptr(PipHistory) history = pip_history_new(study);
  PipKnob *level = pip_study_find_knob(study, "level");

  pip_history_begin_drag(history);
  pip_knob_set_value(level, 10);
  g_usleep(G_USEC_PER_SEC * 11 / 10);
  pip_knob_set_value(level, 9);
  g_assert_false(pip_history_can_undo(history));
  pip_knob_set_value(level, 8);
  pip_knob_set_value(level, 7);
  pip_history_end_step(history);
  pip_knob_set_value(level, 6);
  g_assert_cmpint(count_steps(history), ==, 2);
}

static void test_a_number_of_the_sheet_is_one_step(void) {
  static const char *const edits[][2] = {{"gap", "1mm"},     {"gap", "15mm"}, {"margin", "2mm"},
                                         {"margin", "20mm"}, {"paper", "a3"}, {"paper", "a6"}};
  g_autoptr(PipStudy) study = load_fixture();
  g_autoptr(PipHistory) history = pip_history_new(study);

  for (gsize i = 0; i < G_N_ELEMENTS(edits); i++) {
    PipFolio folio = pip_study_get_folio(study);
    g_assert_true(pip_folio_set(&folio, edits[i][0], edits[i][1], NULL));
    pip_study_set_folio(study, &folio);
  }
  g_assert_cmpint(count_steps(history), ==, 4);
}

static void test_a_burst_of_typing_is_one_step(void) {
  g_autoptr(PipStudy) study = pip_study_new_starter();
  g_autoptr(PipHistory) history = pip_history_new(study);
  PipRoll *roll = pip_study_get_roll(study, 0);

  g_object_set(study, "title", "A", NULL);
  g_object_set(study, "title", "Ab", NULL);
  set_field(NULL, roll, "dice", "1");
  set_field(NULL, roll, "dice", "12");
  g_usleep(G_USEC_PER_SEC * 11 / 10);
  set_field(NULL, roll, "dice", "123");
  set_field(NULL, roll, "sides", "8");
  set_field(NULL, roll, "reroll", "ones");
  set_field(NULL, roll, "reroll", "top");
  g_assert_cmpint(count_steps(history), ==, 6);
}

static void test_modified_follows_undo(void) {
  g_autoptr(PipStudy) study = pip_study_new_starter();
  g_autoptr(PipHistory) history = pip_history_new(study);
  int n_notes = 0;

  count_signal(history, "notify::modified", &n_notes);
  g_object_set(study, "title", "A", NULL);
  g_assert_true(pip_history_is_modified(history));
  pip_history_mark_saved(history);
  g_object_set(study, "title", "Ab", NULL);
  pip_history_undo(history);
  g_assert_cmpstr(pip_study_get_title(study), ==, "A");
  g_assert_false(pip_history_is_modified(history));
  pip_history_undo(history);
  g_assert_true(pip_history_is_modified(history));
  g_object_set(study, "title", "B", NULL);
  g_assert_false(pip_history_can_redo(history));
  g_assert_cmpint(n_notes, ==, 5);
}

static void test_undo_touches_only_what_changed(void) {
  g_autoptr(PipStudy) study = load_fixture();
  g_autoptr(PipHistory) history = pip_history_new(study);
  PipRoll *edited = pip_study_find_roll(study, 1);
  int n_disturbances = 0;
  int n_list_changes = 0;

  set_field(NULL, edited, "target", "16");
  pip_study_remove_roll(study, pip_study_find_roll(study, 7));
  count_signal(pip_study_find_roll(study, 8), "notify", &n_disturbances);
  count_signal(pip_study_get_knob(study, 0), "notify", &n_disturbances);
  count_signal(pip_study_get_chart(study, 1), "notify", &n_disturbances);
  count_signal(pip_study_get_charts(study), "items-changed", &n_disturbances);
  count_signal(pip_study_get_rolls(study), "items-changed", &n_list_changes);
  pip_history_undo(history);
  pip_history_undo(history);
  g_assert_true(pip_study_find_roll(study, 1) == edited);
  g_assert_cmpstr(field_of(edited, "target", 0), ==, "15");
  g_assert_cmpint(n_disturbances, ==, 0);
  g_assert_cmpint(n_list_changes, ==, 1);
}

static void test_oldest_steps_are_dropped(void) {
  g_autoptr(PipStudy) study = pip_study_new();
  g_autoptr(PipHistory) history = pip_history_new(study);

  for (int i = 0; i < PIP_MAX_UNDO_STEPS + 5; i++) {
    g_object_set(study, "title", i % 2 ? "A" : "B", NULL);
    pip_history_end_step(history);
  }
  g_assert_cmpint(count_steps(history), ==, PIP_MAX_UNDO_STEPS);
}

static guint below(GRand *rand, guint end) {
  return (guint)g_rand_int_range(rand, 0, (gint32)MAX(end, 1));
}

static void edit_field(GRand *rand, PipChart *chart, PipRoll *roll, PipKnob *knob) {
  static const char *const texts[] = {"", "2", "-1", "20", "level", "need + d4", "2 +", "1, 1, 2 "};
  PipStudy *study = pip_part_get_study(roll);
  const PipSettings *settings = pip_roll_get_settings(roll);
  PipSlot slot =
      pip_settings_get_slot(settings, (int)below(rand, pip_settings_get_n_slots(settings)));
  guint way = slot.field->type == PIP_FIELD_NUMBER ? below(rand, 5) : 0;
  PipSpread spread = below(rand, 4);

  if (slot.field->type == PIP_FIELD_SWITCH || slot.field->type == PIP_FIELD_CHOICE) {
    pip_study_set_field_choice(study, chart, roll, slot, (int)below(rand, 2));
  } else if (way == 1) {
    g_autofree char *values = pip_study_suggest_values(study, roll, slot, spread);
    pip_study_vary_field(study, chart, roll, slot, spread, values, TRUE, NULL);
  } else if (way == 2 && knob) {
    pip_study_make_table(study, chart, roll, slot, knob);
  } else if (way == 3) {
    pip_study_stop_varying(study, roll, slot, TRUE);
  } else {
    pip_study_set_field(study, chart, roll, slot, texts[below(rand, G_N_ELEMENTS(texts))]);
  }
}

static void type_into_program(GRand *rand, PipRoll *roll) {
  static const char *const texts[] = {"input dice = 1\nresult x = dice + level", "input dice =",
                                      "input keen = yes\n result x = roll(\"Prize\") \n"};
  pip_roll_set_program(roll, texts[below(rand, G_N_ELEMENTS(texts))]);
}

static void edit_roll(GRand *rand, PipChart *chart, PipRoll *roll, PipKnob *knob) {
  PipStudy *study = pip_part_get_study(roll);
  const PipSettings *settings = pip_roll_get_settings(roll);
  int n_entries = pip_settings_get_n_entries(settings);
  guint way = below(rand, 16);

  if (way == 0)
    pip_study_duplicate_roll(study, chart, roll);
  else if (way <= 2)
    pip_study_remove_roll(study, roll);
  else if (way == 3)
    pip_study_move(study, roll, below(rand, 9));
  else if (way == 4)
    g_object_set(roll, "hidden", !pip_roll_get_hidden(roll), NULL);
  else if (way == 5)
    pip_chart_set_includes_roll(chart, roll, !pip_chart_includes_roll(chart, roll));
  else if (way == 6)
    g_object_set(chart, "baseline", pip_part_get_id(roll), NULL);
  else if (way == 10)
    g_object_set(roll, "name", below(rand, 2) ? "Prize" : "", NULL);
  else if (way == 11 && pip_settings_get_program(settings))
    type_into_program(rand, roll);
  else if (way == 7 || pip_settings_get_n_slots(settings) == 0)
    pip_study_set_mechanic(study, chart, roll, pip_mechanic_get_all()[below(rand, 7)]);
  else if (way == 8 && n_entries > 0)
    pip_roll_add_entry(roll);
  else if (way == 9 && n_entries > 0)
    pip_roll_move_entry(roll, (int)below(rand, n_entries), 0);
  else
    edit_field(rand, chart, roll, knob);
}

static void edit_knob(GRand *rand, PipChart *chart, PipKnob *knob) {
  static const char *const names[] = {"level", "Level", "need", "roll", "x"};
  PipStudy *study = pip_part_get_study(knob);
  guint way = below(rand, 7);

  if (way == 0)
    pip_study_remove_knob(study, knob);
  else if (way == 1)
    pip_study_rename_knob(study, knob, names[below(rand, G_N_ELEMENTS(names))], NULL);
  else if (way == 2)
    pip_knob_set_values(knob, below(rand, 2) ? "2, 3, 7" : "-1..4", NULL);
  else if (way == 3)
    pip_knob_set_value_name(knob, pip_knob_get_value(knob), "Named");
  else if (way == 4)
    pip_chart_pin(chart, pip_knob_get_name(knob), pip_knob_get_value(knob));
  else if (way == 5)
    pip_chart_set_spread(chart, below(rand, 4), knob);
  else
    pip_knob_set_value(knob, below(rand, 9));
}

static void edit_chart(GRand *rand, PipChart *chart) {
  PipStudy *study = pip_part_get_study(chart);
  guint way = below(rand, 9);

  if (way == 0)
    pip_study_add_chart(study, chart);
  else if (way == 1)
    pip_study_duplicate_chart(study, chart);
  else if (way <= 3)
    pip_study_remove_chart(study, chart);
  else if (way == 4)
    pip_study_move(study, chart, below(rand, 4));
  else if (way == 5)
    pip_chart_set_band_start(chart, 1, below(rand, 12));
  else if (way == 6)
    pip_study_add_roll(study, chart, pip_mechanic_get_all()[below(rand, 7)]);
  else
    pip_chart_switch_measure(chart, below(rand, 8));
}

static void edit_at_random(GRand *rand, PipStudy *study) {
  PipChart *chart = pip_study_get_chart(study, below(rand, pip_study_get_n_charts(study)));
  PipRoll *roll = pip_study_get_roll(study, below(rand, pip_study_get_n_rolls(study)));
  PipKnob *knob = pip_study_get_knob(study, below(rand, pip_study_get_n_knobs(study)));
  guint way = below(rand, 4);

  if (way <= 1 && roll)
    edit_roll(rand, chart, roll, knob);
  else if (way == 2 && knob)
    edit_knob(rand, chart, knob);
  else
    edit_chart(rand, chart);
}

static void assert_reads(PipStudy *study, const char *expected) {
  g_autofree char *text = pip_study_serialize(study);
  g_assert_cmpstr(text, ==, expected);
}

static void test_random_edits_are_one_step_each(void) {
  for (guint32 seed = 0; seed < 24; seed++) {
    g_autoptr(GRand) rand = g_rand_new_with_seed(seed);
    g_autoptr(PipStudy) study = seed < 8 ? load_fixture() : load_steps_fixture();
    g_autoptr(PipHistory) history = pip_history_new(study);
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);

    g_ptr_array_add(texts, pip_study_serialize(study));
    for (int i = 0; i < 100; i++) {
      edit_at_random(rand, study);
      pip_history_end_step(history);
      assert_survives_saving(study);
      g_autofree char *text = pip_study_serialize(study);
      if (!g_str_equal(text, texts->pdata[texts->len - 1]))
        g_ptr_array_add(texts, g_steal_pointer(&text));
    }
    for (guint i = texts->len - 1; i-- > 0;) {
      pip_history_undo(history);
      assert_reads(study, texts->pdata[i]);
    }
    g_assert_false(pip_history_can_undo(history) || pip_history_is_modified(history));
    for (guint i = 1; i < texts->len; i++) {
      pip_history_redo(history);
      assert_reads(study, texts->pdata[i]);
    }
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/history/a-drag-is-one-step", test_a_drag_is_one_step);
  g_test_add_func("/history/a-burst-of-typing-is-one-step", test_a_burst_of_typing_is_one_step);
  g_test_add_func("/history/a-number-of-the-sheet-is-one-step",
                  test_a_number_of_the_sheet_is_one_step);
  g_test_add_func("/history/modified-follows-undo", test_modified_follows_undo);
  g_test_add_func("/history/undo-touches-only-what-changed", test_undo_touches_only_what_changed);
  g_test_add_func("/history/oldest-steps-are-dropped", test_oldest_steps_are_dropped);
  g_test_add_func("/history/random-edits-are-one-step-each", test_random_edits_are_one_step_each);
  return g_test_run();
}
