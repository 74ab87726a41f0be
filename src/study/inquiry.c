#include "study/inquiry.h"

#include <glib/gi18n.h>

#include "evaluate/bounds/criterion.h"

/* Passes on a fault of one of the conditions. Returns FALSE. */
static gboolean blame(gboolean is_given, const GError *cause, GError **error) {
  if (pip_error_is_interruption(cause))
    g_propagate_error(error, g_error_copy(cause));
  else if (is_given)
    pip_error_set(error, cause->code, PIP_NOWHERE, _("In the “given” condition: %s"),
                  cause->message);
  else
    pip_error_set(error, cause->code, PIP_NOWHERE, _("In the condition for success: %s"),
                  cause->message);
  return FALSE;
}

PipInquiry *pip_inquiry_new(const PipResultQuery *query, GError **error) {
  g_autoptr(PipInquiry) self = g_new0(PipInquiry, 1);
  g_autoptr(GError) cause = NULL;
  self->query = *query;
  if (!pip_criterion_is_blank(query->given))
    self->given = pip_criterion_parse(query->given, &cause);
  gboolean given_fails = cause != NULL;
  if (!cause && !pip_criterion_is_blank(query->success))
    self->success = pip_criterion_parse(query->success, query->lenient ? NULL : &cause);
  return !cause || blame(given_fails, cause, error) ? g_steal_pointer(&self) : NULL;
}

void pip_inquiry_free(PipInquiry *self) {
  g_clear_pointer(&self->given, pip_criterion_free);
  g_clear_pointer(&self->success, pip_criterion_free);
  g_free(self);
}

static gboolean is_above_zero(const PipInquiry *self) {
  return self->given && g_str_equal(self->query.given, PIP_ABOVE_ZERO);
}

char *pip_inquiry_describe_given(const PipInquiry *self) {
  if (is_above_zero(self))
    return g_strdup(_("Given a result above zero"));
  g_autofree char *words = self->given ? pip_criterion_describe(self->given) : NULL;
  /* Translators: %s is a condition, such as "stress is 0". */
  return words ? g_strdup_printf(_("Given that %s"), words) : NULL;
}

char *pip_inquiry_describe_success(const PipInquiry *self) {
  g_autofree char *words = self->success ? pip_criterion_describe(self->success) : NULL;
  /* Translators: %s is a condition, such as "damage is at least 5". */
  return words ? g_strdup_printf(_("Chance that %s"), words) : NULL;
}

typedef struct {
  const PipInquiry *inquiry;
  const PipOutputs *outputs;
  const PipBindings *knobs;
  PipBudget *budget;
  GArray *columns;
} Asker;

/* A condition, for the rows of all results or for those of one alone. */
typedef struct {
  PipRowTest *test;
  gboolean reads_others; /* than the result that is shown */
  gint64 *row;           /* room for a whole row, where one result comes alone */
  guint shown;
  gboolean failed;
} Filter;

static void filter_clear(Filter *self) {
  g_clear_pointer(&self->test, pip_row_test_free);
  g_clear_pointer(&self->row, g_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Filter, filter_clear)

static gboolean filter_init(Filter *self, const Asker *asker, const PipCriterion *condition,
                            guint shown, GError **error) {
  self->shown = shown;
  self->test = pip_criterion_bind(condition, &g_array_index(asker->columns, PipColumn, 0),
                                  asker->columns->len, shown, asker->knobs, error);
  if (!self->test)
    return FALSE;
  gsize column = shown;
  self->reads_others = pip_row_test_count_columns(self->test, &column) > 1 || column != shown;
  return !self->reads_others || asker->outputs->joint ||
         pip_error_set(
             error, PIP_ERROR_INVALID, PIP_NOWHERE,
             _("A script’s outputs are rolled apart, so a condition can use only the one that is shown"));
}

static gboolean filter_row(const gint64 *row, gpointer data, gint64 *holds, GError **error) {
  Filter *self = data;
  if (self->row)
    self->row[self->shown] = row[0];
  self->failed = !pip_row_test_apply(self->row ? self->row : row, self->test, holds, error);
  return !self->failed;
}

static PipInterval filter_box(const PipInterval *box, gpointer data) {
  const Filter *self = data;
  g_autofree PipInterval *whole = self->row ? g_new0(PipInterval, self->shown + 1) : NULL;
  if (whole)
    whole[self->shown] = box[0];
  return pip_row_test_bound(self->test, whole ? whole : box);
}

/* The rows that the filter reads: those of the joint, or without one those of the result. */
static PipJoint *list_rows(const Asker *self, Filter *filter, const PipJoint *joint,
                           const PipDist *dist, GError **error) {
  if (joint)
    return pip_joint_ref(joint);
  filter->row = g_new0(gint64, self->columns->len);
  return pip_joint_new_from_dist(dist, self->budget, error);
}

static gboolean find_chance(const Asker *self, Filter *filter, const PipJoint *rows,
                            PipChance *chance, GError **error) {
  g_autoptr(PipJoint) verdicts = pip_joint_map(rows, 1, filter_row, filter, self->budget, error);
  if (verdicts)
    pip_joint_narrow(verdicts, 0, pip_joint_bound_map(rows, filter_box, filter));
  g_autoptr(PipDist) dist = verdicts ? pip_joint_marginal(verdicts, 0, self->budget, error) : NULL;
  if (dist)
    *chance = pip_dist_chance(dist, 1, 1);
  return dist != NULL;
}

/* Narrows the joint, where there is one, and the answer. A range keeps what is known of an endless
 * roll's bounds, and is quicker. */
static gboolean narrow(const Asker *self, Filter *given, PipJoint **joint, PipNamedDist *answer,
                       GError **error) {
  g_autoptr(PipDist) whole = g_steal_pointer(&answer->dist);
  g_autoptr(GError) fault = NULL;
  gint64 first = 0, last = 0;
  if (!*joint && pip_row_test_find_range(given->test, &first, &last)) {
    answer->dist = pip_dist_given(whole, first, last, self->budget, &fault);
  } else {
    g_autoptr(PipJoint) rows = list_rows(self, given, *joint, whole, &fault);
    g_autoptr(PipJoint) kept =
        rows ? pip_joint_given(rows, filter_row, given, self->budget, &fault) : NULL;
    if (kept) {
      pip_joint_narrow_given(kept, rows, filter_box, given);
      answer->dist = kept->length == 0 ? pip_dist_new_empty()
                                       : pip_joint_marginal(kept, *joint ? given->shown : 0,
                                                            self->budget, &fault);
    }
    PipChance chance = {0};
    if (rows && !kept && !given->failed && !pip_error_is_interruption(fault) &&
        find_chance(self, given, rows, &chance, NULL) && !chance.possible)
      g_clear_error(&fault);
    if (*joint) {
      pip_joint_unref(*joint);
      *joint = g_steal_pointer(&kept);
    }
  }

  if (!answer->dist)
    answer->dist = pip_dist_new_empty();
  if (fault && (given->failed || pip_error_is_interruption(fault)))
    return blame(TRUE, fault, error);
  if (answer->dist->length == 0 && is_above_zero(self->inquiry))
    answer->obstacle = fault ? _("A result above zero is too rare to say more about it.")
                             : _("The result is never above zero.");
  else if (answer->dist->length == 0)
    answer->obstacle = fault ? _("The “given” condition is too rare to say more about it.")
                             : _("The “given” condition never holds.");
  return TRUE;
}

static gboolean find_success(const Asker *self, Filter *success, const PipJoint *joint,
                             PipNamedDist *answer, GError **error) {
  gint64 first = 0, last = 0;
  if (!success->reads_others && pip_row_test_find_range(success->test, &first, &last)) {
    answer->success = pip_dist_chance(answer->dist, first, last);
    return answer->has_success = TRUE;
  }
  g_autoptr(PipJoint) rows =
      list_rows(self, success, success->reads_others ? joint : NULL, answer->dist, error);
  return answer->has_success = rows && find_chance(self, success, rows, &answer->success, error);
}

static PipNamedDist *add_answer(const Asker *self, guint index, PipOutputs *answers) {
  const PipNamedDist *result = pip_outputs_get(self->outputs, index);
  PipNamedDist *answer = pip_named_dist_copy(result, result->name);
  answer->index = index;
  if (result->dist->length == 0)
    answer->obstacle = _("This output has no results.");
  g_ptr_array_add(answers->dists, answer);
  return answer;
}

/* The condition takes the shown result for “result”, and the answer is about the one at the index.
 * The joint, which may be NULL, gets the rows for which the condition holds. */
static gboolean answer_one(const Asker *self, guint shown, guint index, PipOutputs *answers,
                           PipJoint **kept, GError **error) {
  const PipInquiry *inquiry = self->inquiry;
  PipNamedDist *answer = add_answer(self, index, answers);
  g_auto(Filter) given = {0};
  g_auto(Filter) success = {0};
  g_autoptr(GError) cause = NULL;
  if (inquiry->given && !filter_init(&given, self, inquiry->given, shown, &cause))
    return blame(TRUE, cause, error);
  gboolean asks = inquiry->success && filter_init(&success, self, inquiry->success, index, &cause);

  g_autoptr(PipJoint) joint = kept || given.reads_others || (asks && success.reads_others)
                                  ? pip_joint_ref(self->outputs->joint)
                                  : NULL;
  given.shown = index;
  if (given.test && !answer->obstacle && !narrow(self, &given, &joint, answer, error))
    return FALSE;
  if (asks && !answer->obstacle)
    find_success(self, &success, joint, answer, &cause);
  if (cause && (!inquiry->query.lenient || pip_error_is_interruption(cause)))
    return blame(FALSE, cause, error);
  if (kept && !answer->obstacle && !*kept)
    *kept = g_steal_pointer(&joint);
  return TRUE;
}

static gboolean take_pair(const gint64 *row, gpointer data, gint64 *result, GError **error) {
  const guint *pair = data;
  result[0] = row[pair[0]];
  result[1] = row[pair[1]];
  return TRUE;
}

static gboolean answer_pair(const Asker *self, guint *pair, PipOutputs *answers, GError **error) {
  g_autoptr(PipJoint) kept = NULL;
  if (!answer_one(self, pair[0], pair[0], answers, &kept, error) ||
      !answer_one(self, pair[0], pair[1], answers, &kept, error))
    return FALSE;
  if (!kept)
    return TRUE;
  answers->joint = pip_joint_map(kept, 2, take_pair, pair, self->budget, error);
  for (gsize side = 0; answers->joint && kept->cut && side < 2; side++)
    pip_joint_narrow(answers->joint, side, pip_joint_get_bounds(kept, pair[side]));
  return answers->joint != NULL;
}

gboolean pip_inquiry_is_about_rolls(const PipInquiry *self) {
  return self->query.wants_chance && self->success &&
         !pip_criterion_mentions(self->success, PIP_SHOWN_RESULT) &&
         !(self->given && pip_criterion_mentions(self->given, PIP_SHOWN_RESULT));
}

/* One result stands for the roll: of a script, the output that the condition names. */
static void pick_for_roll(const Asker *self, GArray *picked) {
  const PipInquiry *inquiry = self->inquiry;
  g_autoptr(PipRowTest) test =
      pip_criterion_bind(inquiry->success, &g_array_index(self->columns, PipColumn, 0),
                         self->columns->len, 0, self->knobs, NULL);
  gsize column = picked->len > 0 ? g_array_index(picked, guint, 0) : 0;
  if (test && !self->outputs->joint)
    pip_row_test_count_columns(test, &column);
  g_array_index(g_array_set_size(picked, 1), guint, 0) = column;
}

PipOutputs *pip_inquiry_answer(const PipInquiry *self, const PipOutputs *outputs,
                               const PipBindings *knobs, PipBudget *budget, GError **error) {
  g_autoptr(GArray) columns = pip_outputs_list_columns(outputs);
  const Asker asker = {self, outputs, knobs, budget, columns};
  g_autoptr(GArray) picked =
      pip_result_query_pick(&self->query, columns, pip_outputs_are_joint(outputs));
  if (columns->len > 0 && pip_inquiry_is_about_rolls(self))
    pick_for_roll(&asker, picked);

  g_autoptr(PipOutputs) answers = pip_outputs_new();
  guint *indexes = (guint *)picked->data;
  if (self->query.two_way && picked->len > 0)
    return answer_pair(&asker, indexes, answers, error) ? g_steal_pointer(&answers) : NULL;
  for (guint i = 0; i < picked->len; i++)
    if (!answer_one(&asker, indexes[i], indexes[i], answers, NULL, error))
      return NULL;
  return g_steal_pointer(&answers);
}
