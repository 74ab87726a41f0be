/* What follows from a revision by itself: automatic names, and a result, last outcome or aim that
 * is lacking. */

#include <glib/gi18n.h>

#include "sentences/defaults.h"
#include "sentences/revision.h"

static const char *get_named_number(const PipOutline *outline, const PipOutlineLine *line) {
  if ((!pip_outline_line_is(line, PIP_STEP_SET) && !pip_outline_line_is(line, PIP_STEP_RESULT)) ||
      line->step->is_bare)
    return NULL;
  const char *name = outline->steps->slot_names->pdata[line->step->target];
  return pip_outline_find_name(outline, PIP_NAMES_NUMBER, name)->line == line ? name : NULL;
}

static gboolean is_called_after(const char *name, const char *words) {
  g_autofree char *lower = g_utf8_strdown(words, -1);
  g_autofree char *stem = pip_name_from_words(lower, NULL);
  if (!stem || !g_str_has_prefix(name, stem))
    return FALSE;
  const char *rest = name + strlen(stem);
  return !*rest || (*rest == '_' && strspn(rest + 1, "0123456789") == strlen(rest + 1));
}

/* “total” would be a wrong name on the axis once the number is a count. */
static void follow_formulas(const PipOutline *before, PipRevision *revision) {
  const PipOutline *after = revision->outline;
  for (guint i = 0; before->lines->len == after->lines->len && i < after->lines->len; i++) {
    const PipOutlineLine *old = before->lines->pdata[i], *new = after->lines->pdata[i];
    const char *name = get_named_number(before, old);
    if (!name || g_strcmp0(name, get_named_number(after, new)) != 0 ||
        pip_names_contain(after->around.knobs, name))
      continue;
    g_autofree char *was = pip_outline_suggest_name(before, old->step->formula);
    g_autofree char *is = pip_outline_suggest_name(after, new->step->formula);
    if (was && is && !g_str_equal(was, is) && is_called_after(name, was)) {
      g_autofree char *new_name = pip_outline_make_name(after, is);
      pip_revision_rename(revision, PIP_NAMES_NUMBER, name, new_name);
      return;
    }
  }
}

static gboolean has_choice(const PipOutline *outline) {
  for (guint i = 0; i < outline->lines->len; i++) {
    const PipOutlineLine *line = outline->lines->pdata[i];
    if (line->step && pip_step_has_choice(line->step))
      return TRUE;
  }
  return FALSE;
}

static gboolean lacks_last_outcome(const PipOutline *outline) {
  for (guint i = 0; i < outline->lines->len; i++) {
    const PipOutlineLine *line = outline->lines->pdata[i];
    if (pip_outline_line_is(line, PIP_STEP_OUTCOME) && !line->step->formula)
      return FALSE;
  }
  return TRUE;
}

static void add_missing(PipRevision *revision) {
  const PipOutline *outline = revision->outline;
  int end = (int)outline->lines->len;
  if (!pip_outline_find_step(outline, PIP_STEP_RESULT) &&
      !pip_outline_find_step(outline, PIP_STEP_OUTCOME)) {
    g_autofree char *result = pip_default_result(outline, FALSE);
    pip_revision_insert(revision, end, "%s", result);
  }
  const PipOutlineLine *outcome = pip_outline_find_last_step(outline, PIP_STEP_OUTCOME);
  if (outcome && lacks_last_outcome(outline))
    pip_revision_insert(revision, outcome->index + 1, "outcome \"%s\"", C_("outcome", "Other"));
  if (has_choice(outline) && !pip_outline_find_step(outline, PIP_STEP_AIM)) {
    g_autofree char *goal = pip_default_goal(outline);
    pip_revision_insert(revision, end, "aim for highest %s", goal);
  }
}

PipRevised pip_revision_apply(const PipRevision *self) {
  g_auto(PipRevised) spliced = pip_revision_splice_all(self);
  g_autoptr(PipOutline) after = pip_outline_new(spliced.text, &self->outline->around);
  if (!after)
    return (PipRevised){g_steal_pointer(&spliced.text), -1};

  g_autoptr(PipRevision) rest = pip_revision_new(after);
  if (spliced.focus >= 0)
    pip_revision_splice(rest, (PipPlace){spliced.focus, spliced.focus}, "%s",
                        spliced.opens ? PIP_OPEN_HERE : PIP_FOCUS_HERE);
  follow_formulas(self->outline, rest);
  if (self->completes && !after->around.is_shared && !rest->renamed_from)
    add_missing(rest);
  return pip_revision_splice_all(rest);
}
