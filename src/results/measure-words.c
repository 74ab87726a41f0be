#include "results/measure-words.h"

#include <glib/gi18n.h>

#include "study/chart-names.h"
#include "study/roster.h"

/* A label may be any text, so while a condition is put into words its knobs have such names. */
#define STAND_IN "zqknob%uzq"

/* Adds the title of each knob that it replaces. */
static char *replace_knobs(const PipPlan *plan, const PipCriterion *condition, const char *written,
                           GPtrArray *titles) {
  PipStudy *study = pip_part_get_study(plan->chart);
  g_autoptr(GHashTable) labels = pip_study_list_knob_labels(study);
  char *text = g_strdup(written);

  for (const char *const *name = pip_criterion_get_names(condition); *name; name++) {
    if (!pip_study_find_giver(study, *name) || pip_chart_names_result(plan->chart, *name))
      continue;
    g_autoptr(PipCriterion) so_far = pip_criterion_parse(text, NULL);
    g_autofree char *stand_in = g_strdup_printf(STAND_IN, titles->len);
    g_autofree char *before = text;
    text = so_far ? pip_criterion_replace_name(so_far, *name, stand_in) : g_strdup(before);
    g_ptr_array_add(titles, pip_wording_title(&(PipWording){labels}, *name));
  }
  return text;
}

static char *describe_condition(const PipPlan *plan, gboolean is_given) {
  char *(*describe)(const PipInquiry *) =
      is_given ? pip_inquiry_describe_given : pip_inquiry_describe_success;
  g_autoptr(GPtrArray) titles = g_ptr_array_new_with_free_func(g_free);
  PipResultQuery query = plan->query;
  const char **written = is_given ? &query.given : &query.success;
  g_autofree char *text = replace_knobs(
      plan, is_given ? plan->inquiry->given : plan->inquiry->success, *written, titles);
  *written = text;
  g_autoptr(PipInquiry) inquiry = titles->len ? pip_inquiry_new(&query, NULL) : NULL;
  GString *words = g_string_new(NULL);
  g_autofree char *plain = describe(inquiry ? inquiry : plan->inquiry);

  g_string_append(words, plain ? plain : "");
  for (guint i = 0; i < titles->len; i++) {
    g_autofree char *stand_in = g_strdup_printf(STAND_IN, i);
    g_string_replace(words, stand_in, titles->pdata[i], 0);
  }
  return g_string_free(words, FALSE);
}

char *pip_plan_describe_given(const PipPlan *plan) {
  return describe_condition(plan, TRUE);
}

char *pip_plan_describe_success(const PipPlan *plan) {
  return describe_condition(plan, FALSE);
}

gboolean pip_find_fixed_threshold(const PipPlan *plan, gint64 *threshold) {
  return plan->threshold && !pip_plan_threshold_uses(plan, plan->x.knob) &&
         !pip_plan_threshold_uses(plan, plan->series.knob) &&
         !pip_plan_threshold_uses(plan, plan->panels.knob) &&
         pip_number_evaluate(plan->threshold, plan->knobs, threshold, NULL);
}

/* As the condition that it amounts to. */
static char *name_threshold(const PipPlan *plan, gint64 threshold) {
  const PipSubject *subject = &plan->subject;
  g_autofree char *value =
      subject->same_labels && threshold >= 0 && threshold < subject->labels->len
          ? pip_label_quote(subject->labels->pdata[threshold])
          : g_strdup_printf("%lld", (long long)threshold);
  g_autofree char *text = g_strdup_printf("%s >= %s", subject->name, value);
  g_autoptr(PipInquiry) inquiry = pip_inquiry_new(&(PipResultQuery){.success = text}, NULL);
  return inquiry->success ? pip_inquiry_describe_success(inquiry)
                          : g_strdup(_("Chance of success"));
}

/* "Chance that the outcome is “Success”" would be a long way to say it. */
static gboolean asks_for_success(const PipPlan *plan) {
  g_autofree char *label = g_regex_escape_string(_("Success"), -1);
  g_autofree char *pattern = g_strdup_printf("^ *(outcome *==? *)?\"(Success|%s)\" *$", label);
  return g_regex_match_simple(pattern, plan->query.success, G_REGEX_CASELESS, 0);
}

static char *name_chance(const PipPlan *plan) {
  gint64 threshold = 0;
  if (plan->inquiry && plan->inquiry->success)
    return asks_for_success(plan) ? g_strdup(_("Chance of success"))
                                  : pip_plan_describe_success(plan);
  if (plan->subject.name && (plan->subject.kind == PIP_RESULT_NUMBER || plan->subject.labels) &&
      pip_find_fixed_threshold(plan, &threshold))
    return name_threshold(plan, threshold);
  if (!pip_find_fixed_threshold(plan, &threshold) ||
      ((plan->subject.kind == PIP_RESULT_PASS || pip_plan_rolls_pass_or_fail(plan)) &&
       threshold == 1))
    return g_strdup(_("Chance of success"));
  if (plan->subject.kind == PIP_RESULT_CONTEST && (threshold == 0 || threshold == 1))
    return g_strdup(threshold == 1 ? _("Chance to win") : _("Chance to win or tie"));

  long long n = threshold;
  switch (plan->subject.kind) {
  case PIP_RESULT_TOTAL:
    return g_strdup_printf(_("Chance of a total of %lld or more"), n);
  case PIP_RESULT_SUCCESSES:
    return g_strdup_printf(
        ngettext("Chance of at least %lld success", "Chance of at least %lld successes", n), n);
  case PIP_RESULT_DAMAGE:
    return g_strdup_printf(_("Chance of at least %lld damage"), n);
  case PIP_RESULT_KILLS:
    return g_strdup_printf(
        ngettext("Chance to kill at least %lld foe", "Chance to kill at least %lld foes", n), n);
  case PIP_RESULT_SLAIN:
    return g_strdup_printf(
        ngettext("Chance to slay at least %lld model", "Chance to slay at least %lld models", n),
        n);
  case PIP_RESULT_ROUNDS:
    return g_strdup_printf(
        ngettext("Chance to need at least %lld round", "Chance to need at least %lld rounds", n),
        n);
  case PIP_RESULT_MARGIN:
    return g_strdup_printf(_("Chance of a margin of %lld or more"), n);
  case PIP_RESULT_NUMBER:
  case PIP_RESULT_PASS:
  case PIP_RESULT_CONTEST:
  case PIP_RESULT_OUTCOME:
    return g_strdup_printf(_("Chance of at least %lld"), n);
  }
  g_assert_not_reached();
}

gboolean pip_plan_reads_as_target(const PipPlan *plan) {
  return plan->measure->counts_higher &&
         (plan->subject.kind == PIP_RESULT_TOTAL || plan->subject.kind == PIP_RESULT_SUCCESSES);
}

char *pip_plan_name_measure(const PipPlan *plan) {
  PipResultWords words = plan->subject.words;
  if (plan->query.wants_chance)
    return name_chance(plan);
  if (pip_plan_reads_as_target(plan))
    return g_strdup(_("Chance of success"));
  return g_strdup(plan->measure->title
                      ? _(plan->measure->title)
                      : G_STRUCT_MEMBER(const char *, &words, plan->measure->word));
}

gboolean pip_plan_asks_condition(const PipPlan *plan) {
  return plan->query.wants_chance && plan->inquiry && plan->inquiry->success;
}
