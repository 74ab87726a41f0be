#include <math.h>

#include "engine/rows.h"
#include "evaluate/pasted.h"
#include "evaluate/steps.h"
#include "steps/sample.h"

#define SECONDS 0.02
#define SHARED "die shared: (n) x hit, 1..2\ndeck supply: 2 x 1..2, hit\ndie risky = 6 / (d3 - n)"

int LLVMFuzzerTestOneInput(const guint8 *data, gsize size);

static void check_remark(const PipRemark *remark, const char *text) {
  g_assert(remark->place.start <= remark->place.end && remark->place.end <= (int)strlen(text));
  g_free(pip_place_underline(remark->place, text));
  for (guint i = 0; i < remark->fixes->len; i++)
    g_free(pip_fix_apply(remark->fixes->pdata[i], text));
}

static void check_error(const GError *error, const char *text) {
  g_assert(error && g_utf8_validate(error->message, -1, NULL));
  g_autoptr(PipRemark) remark = pip_remark_new_from_error(error);
  check_remark(remark, text);
}

static void check_spans(const char *text) {
  g_autoptr(GArray) spans = pip_steps_highlight(text);
  int reached = 0;
  for (guint i = 0; i < spans->len; i++) {
    PipPlace place = g_array_index(spans, PipTextSpan, i).place;
    g_assert(place.start >= reached && place.end > place.start);
    reached = place.end;
  }
  g_assert(reached <= (int)strlen(text));
}

static void check_text(const PipSteps *steps, const char *text) {
  g_autofree char *printed = pip_steps_print(steps);
  g_assert(g_str_equal(printed, text));
  g_autoptr(GPtrArray) notes = pip_steps_list_notes(steps);
  for (guint i = 0; i < notes->len; i++)
    check_remark(notes->pdata[i], text);
  g_array_unref(pip_steps_list_folds(steps));
  g_free(pip_steps_replace_knob(steps, "n", "m", NULL));
  if (steps->inputs->len) {
    g_autofree char *edited = pip_steps_set_input_range(steps, 0, -1, 7);
    g_autoptr(PipSteps) again = pip_steps_parse(edited, SHARED, NULL);
    g_assert(again);
  }
}

/* Whatever is really rolled must be a row that the exact answer does not call next to impossible.
 */
static void check_sample(const PipJoint *exact, const PipJoint *sample) {
  for (gsize i = 0; i < sample->length; i++) {
    double chance = 0;
    for (gsize j = 0; j < exact->length; j++)
      if (!memcmp(pip_joint_row(sample, i), pip_joint_row(exact, j),
                  exact->n_columns * sizeof(gint64)))
        chance = exact->weights[j] / exact->total;
    g_assert(chance > 1e-15);
  }
}

static void check_joint(const PipJoint *joint) {
  double total = 0;
  for (gsize i = 0; i < joint->length; i++) {
    g_assert(joint->weights[i] > 0);
    total += joint->weights[i] / joint->total;
  }
  g_assert(fabs(total - 1) < 1e-9);
}

static PipJoint *play(const PipSteps *steps, const PipBindings *knobs, const char *text) {
  g_autoptr(PipBudget) budget = pip_budget_new(NULL, SECONDS);
  g_autoptr(GError) error = NULL;
  PipPlayer *player = steps->has_choice ? pip_best_player_new(steps, knobs, budget, &error) : NULL;
  PipJoint *sample =
      error ? NULL : pip_steps_sample(steps, knobs, player, 4, 1, NULL, budget, &error);
  if (!sample)
    check_error(error, text);
  g_clear_pointer(&player, pip_best_player_free);
  return sample;
}

int LLVMFuzzerTestOneInput(const guint8 *data, gsize size) {
  g_autofree char *text = size ? g_strndup((const char *)data, size) : g_strdup("");
  check_spans(text);
  g_autoptr(GError) error = NULL;
  g_autoptr(PipSteps) steps = pip_steps_parse(text, SHARED, &error);
  if (!steps) {
    check_error(error, text);
    return 0;
  }
  check_text(steps, text);
  g_autoptr(PipBindings) knobs = pip_bindings_new();
  pip_bindings_set(knobs, "n", 3);
  g_autoptr(PipBudget) budget = pip_budget_new(NULL, SECONDS);
  g_autoptr(PipJoint) exact = pip_steps_evaluate(steps, knobs, NULL, budget, &error);
  g_autoptr(PipJoint) sample = play(steps, knobs, text);
  if (!exact) {
    check_error(error, text);
    return 0;
  }
  check_joint(exact);
  if (sample)
    check_sample(exact, sample);
  return 0;
}
