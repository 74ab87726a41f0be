/* The blanks of an input, and labels. */

#include <glib/gi18n.h>

#include "base/number-text.h"
#include "sentences/phrase.h"

static gboolean check_label(const char *label, GError **error) {
  return *label || pip_error_set(error, PIP_ERROR_INVALID, PIP_NOWHERE, _("This label is empty"));
}

/* A name that was made from the old label follows the new one. */
gboolean pip_revision_label_input(PipRevision *self, const PipOutlineLine *line, const char *label,
                                  GError **error) {
  PipPlace place = pip_outline_line_find_blank(line, PIP_BLANK_LABEL);
  PipPlace name_place = pip_outline_line_find_blank(line, PIP_BLANK_NUMBER);
  if (!check_label(label, error))
    return FALSE;
  g_autofree char *name = pip_outline_slice(self->outline, name_place);
  g_autofree char *shown = pip_outline_show_name(self->outline, name);
  if (!g_str_equal(shown, label) && pip_outline_shows_name(self->outline, label))
    return pip_error_set(error, PIP_ERROR_INVALID, PIP_NOWHERE,
                         _("“%s” already means something else in these steps"), label);
  if (place.start < 0)
    pip_revision_splice(self, (PipPlace){name_place.end, name_place.end}, " \"%s\"", label);
  else
    pip_revision_splice(self, place, "\"%s\"", label);

  g_autofree char *from_old = pip_name_from_words(line->step->label ? line->step->label : "", NULL);
  g_autofree char *from_new = pip_name_from_words(label, NULL);
  if (from_old && from_new && pip_name_equal(name, from_old) && !pip_name_equal(name, from_new) &&
      !pip_names_contain(self->outline->around.held, name) &&
      !strstr(self->outline->around.shared, name)) {
    g_autofree char *new_name = pip_outline_make_name(self->outline, label);
    pip_revision_rename(self, PIP_NAMES_NUMBER, name, new_name);
  }
  return TRUE;
}

static gboolean type_label(const PipSpot *spot, const char *text, PipRevision *revision,
                           GError **error) {
  g_autofree char *label = pip_label_tidy(text);
  if (spot->line->step->kind == PIP_STEP_INPUT)
    return pip_revision_label_input(revision, spot->line, label, error);
  pip_revision_splice(revision, spot->place, "\"%s\"", label);
  return check_label(label, error);
}

static GPtrArray *say_typed_label(const PipSpot *spot, const char *role, char *label) {
  return pip_phrase_of(pip_token_allow_typing(pip_blank_new(spot, role, NULL), PIP_TYPING_WORDS,
                                              type_label, g_strdup(label)),
                       label);
}

GPtrArray *pip_say_label(const PipSpot *spot) {
  return say_typed_label(spot, _("Name of the outcome"), g_strdup(spot->line->step->label));
}

GPtrArray *pip_say_input_name(const PipSpot *spot) {
  g_autofree char *name = pip_outline_slice(spot->outline, spot->place);
  const char *label = spot->line->step->label;
  return say_typed_label(spot, _("Label of the input"),
                         label ? g_strdup(label) : pip_name_show(name));
}

static PipPlace find_from_value(const PipSpot *spot) {
  return (PipPlace){pip_outline_line_find_blank(spot->line, PIP_BLANK_VALUE).start,
                    spot->line->step->place.end};
}

static void offer_values(PipOffering *offering, const PipSpot *spot) {
  const PipStepsInput *input = &spot->line->input;
  pip_offering_start_section(offering, _("A switch"));
  pip_offer_splice(offering, C_("switch", "on"), find_from_value(spot), "yes");
  pip_offer_splice(offering, C_("switch", "off"), find_from_value(spot), "no");
  if (input->is_switch) {
    pip_offering_start_section(offering, _("Instead"));
    pip_offer_splice(offering, _("a number"), spot->place, PIP_OPEN_HERE "%" G_GINT64_FORMAT,
                     input->value);
  }
}

static gboolean read_whole_number(const char *text, gint64 *number, GError **error) {
  g_autoptr(PipFormula) formula = pip_formula_parse(text, NULL);
  if (formula && pip_formula_evaluate_number(formula, NULL, number, NULL))
    return TRUE;
  return pip_error_set(error, PIP_ERROR_SYNTAX, PIP_NOWHERE, _("A whole number should come here"));
}

/* The spot's index says which of the lowest, the value and the highest is typed. The others give
 * way. */
static gboolean type_bound(const PipSpot *spot, const char *text, PipRevision *revision,
                           GError **error) {
  const PipStepsInput *input = &spot->line->input;
  gint64 numbers[] = {input->first, input->value, input->last}, typed = 0;
  if (!read_whole_number(text, &typed, error))
    return FALSE;
  for (int i = 0; i < (int)G_N_ELEMENTS(numbers); i++)
    numbers[i] = i < spot->index   ? MIN(numbers[i], typed)
                 : i > spot->index ? MAX(numbers[i], typed)
                                   : typed;
  if (input->has_range)
    pip_revision_splice(revision, find_from_value(spot),
                        "%" G_GINT64_FORMAT " from %" G_GINT64_FORMAT "..%" G_GINT64_FORMAT,
                        numbers[1], numbers[0], numbers[2]);
  else
    pip_revision_splice(revision, spot->place, "%" G_GINT64_FORMAT, typed);
  return TRUE;
}

static GPtrArray *say_bound(const PipSpot *spot, int index, gint64 value, const char *role,
                            PipOfferFunc offer) {
  PipSpot own = *spot;
  own.index = index;
  return pip_phrase_of(pip_token_allow_typing(pip_blank_new(&own, role, offer), PIP_TYPING_NUMBER,
                                              type_bound,
                                              g_strdup_printf("%" G_GINT64_FORMAT, value)),
                       pip_format_whole(value));
}

GPtrArray *pip_say_input_value(const PipSpot *spot) {
  const PipStepsInput *input = &spot->line->input;
  if (!input->is_switch)
    return say_bound(spot, 1, input->value, _("Value"), offer_values);
  return pip_phrase_of(pip_blank_new(spot, _("Value"), offer_values),
                       g_strdup(input->value ? C_("switch", "on") : C_("switch", "off")));
}

static void offer_range(PipOffering *offering, const PipSpot *spot) {
  const PipStepsInput *input = &spot->line->input;
  PipPlace place = {pip_outline_line_find_blank(spot->line, PIP_BLANK_VALUE).end,
                    spot->line->step->place.end};
  if (input->has_range)
    pip_offer_splice(offering, _("Remove the Limits"), place, "%s", "");
  else
    pip_offer_splice(offering, _("Add Limits"), place,
                     " from " PIP_FOCUS_HERE "%" G_GINT64_FORMAT "..%" G_GINT64_FORMAT,
                     MIN(input->value, 0), MAX(input->value, 20));
}

GPtrArray *pip_say_input_range(const PipSpot *spot) {
  const PipStepsInput *input = &spot->line->input;
  if (input->is_switch)
    return pip_phrase_new();
  if (!input->has_range)
    return pip_say_more(spot, _("limits"), _("Add Limits"), offer_range);
  return pip_phrase_fill(
      _("between {lowest} and {highest}"), NULL, "lowest",
      say_bound(spot, 0, input->first, C_("end of a range", "Lowest"), offer_range), "highest",
      say_bound(spot, 2, input->last, C_("end of a range", "Highest"), offer_range), NULL);
}
