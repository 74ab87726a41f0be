/* Numbers in phrases that are to be printed. One that changes across a chart is left open, since
 * the axis, the legend or the panels state its knob. */

#include "mechanics/rules.h"

#define LONGEST_OPERAND 30

static const char *take(PipWriter *self, char *taken) {
  g_autofree char *text = taken;
  return pip_writer_print(self, "%s", text);
}

static gboolean says_the_same(const char *title, const char *label) {
  g_autofree char *lower_title = g_utf8_casefold(title, -1);
  g_autofree char *lower_label = g_utf8_casefold(label, -1);
  g_autofree char *first_words = g_strconcat(lower_title, " ", NULL);
  return strstr(lower_title, lower_label) || g_str_has_prefix(lower_label, first_words);
}

static const char *label_of(const PipField *field) {
  return field->knob_label ? _(field->knob_label) : pip_field_get_label(field);
}

/* "Dice: 3" in a subtitle, or "Dice" under an axis, then says all that a phrase could. */
static gboolean is_named_after(const char *title, const PipField *field) {
  return says_the_same(title, field->label) || says_the_same(title, pip_field_get_label(field)) ||
         says_the_same(title, label_of(field));
}

static const char *list_titles(PipWriter *self, const char *const *names) {
  const char *list = NULL;
  for (; *names; names++) {
    const char *title = take(self, pip_wording_title(self->wording, *names));
    list = list ? pip_writer_print(self, _("%s and %s"), list, title) : title;
  }
  return list;
}

/* NULL unless it reads rightly after a plus sign, without brackets. */
static const char *print_operand(PipWriter *self, const PipFormula *formula) {
  const char *source = pip_formula_get_text(formula);
  if (g_regex_match_simple("[<>=≤≥≠]|\\b(if|let|not|and|or)\\b", source, G_REGEX_CASELESS, 0))
    return NULL;
  const char *text = take(self, pip_wording_print_formula(self->wording, formula));
  if (strpbrk(text, "({") || g_utf8_strlen(text, -1) > LONGEST_OPERAND)
    return NULL;
  /* In "3d6 − Skill+Level" the tight sum would seem to be taken away whole. */
  g_autoptr(GRegex) tight = g_regex_new("(?<=\\w)([+−])(?=\\w)", 0, 0, NULL);
  return take(self, g_regex_replace(tight, text + (*text == '+'), -1, 0, " \\1 ", 0, NULL));
}

/* "Target: Skill + 1" for arithmetic, and "Target depending on Level" for a knob or a table. */
static const char *word_dependence(PipWriter *self, PipSlot slot, const char *titles) {
  const PipNumber *number = pip_settings_get_number(self->settings, slot);
  const PipFormula *formula = pip_number_get_formula(number);
  const char *sum = formula && !pip_number_get_knob(number) ? print_operand(self, formula) : NULL;

  if (sum && is_named_after(titles, slot.field))
    return sum;
  return sum ? pip_writer_print(self, C_("setting", "%s: %s"), label_of(slot.field), sum)
             /* Translators: a field and a knob, as in "Target depending on Level". */
             : pip_writer_print(self, _("%s depending on %s"), label_of(slot.field), titles);
}

/* The titles are NULL where the field holds dice and no knob. */
static void note_dependence(PipWriter *self, PipSlot slot, const char *titles, gboolean is_echo) {
  /* Translators: %s is the label of a field, such as "Target". */
  const char *variable = pip_writer_print(self, _("variable %s"), label_of(slot.field));
  const char *text = is_echo || !titles || pip_label_is_placeholder(titles)
                         ? variable
                         : word_dependence(self, slot, titles);
  gboolean is_listed = slot.field->flags & PIP_FIELD_LISTED;
  gboolean is_needed =
      slot.field->role == PIP_ROLE_COUNT || (slot.field->role == PIP_ROLE_MODIFIER && !is_listed);

  if (is_listed && pip_settings_get_n_entries(self->settings) > 1) {
    g_ptr_array_add(self->implied, (char *)text);
    text = pip_writer_print(self, C_("setting", "%s: %s"),
                            take(self, pip_settings_name_entry(self->settings, slot.entry)), text);
  } else if (is_needed && !is_echo) {
    /* Without this, "d6" would pass for a single die with nothing added. */
    pip_writer_say(self, PIP_PHRASE_DETAIL, text);
    g_ptr_array_add(self->implied, (char *)variable);
    return;
  }
  if (!g_ptr_array_find_with_equal_func(self->dependences, text, g_str_equal, NULL))
    g_ptr_array_add(self->dependences, (char *)text);
}

gboolean pip_writer_word_number(PipWriter *self, PipSlot slot, gboolean is_known, PipTerm *term) {
  const PipNumber *number = pip_settings_get_number(self->settings, slot);
  const PipFormula *formula = pip_number_get_formula(number);
  const char *titles = list_titles(self, pip_number_get_knobs(number));
  const char *bare = formula ? pip_number_get_knob(number) : NULL;
  gboolean is_knob = bare && pip_wording_has_knob(self->wording, bare);
  gboolean is_echo = bare && (is_knob || !is_known) && is_named_after(titles, slot.field);
  gboolean is_added = slot.field->role == PIP_ROLE_MODIFIER;

  if (is_known && !is_echo && !(is_added && is_knob))
    return FALSE;
  if (formula && !is_echo && (is_added || pip_number_has_dice(number)))
    *term = (PipTerm){print_operand(self, formula)};
  if (!term->text) {
    *term = (PipTerm){PIP_OPEN_NUMBER, .open = TRUE};
    note_dependence(self, slot, titles, is_echo);
  }
  return TRUE;
}

const char *pip_writer_word_dice(PipWriter *self, PipTerm count, PipTerm sides) {
  if (!sides.open)
    return pip_writer_dice_of(self, count.open ? pip_writer_constant(self, 1) : count, sides.text);
  if (count.open)
    return _("dice");
  return pip_writer_print(self, ngettext("%s die", "%s dice", pip_term_get_plural(count)),
                          count.text);
}

/* "2d6+1", but "2d6 + Stat" and "3 dice + 1". */
const char *pip_writer_word_sum(PipWriter *self, const char *text, PipTerm term) {
  if (term.open)
    return text;
  gboolean is_negative = g_str_has_prefix(term.text, "−");
  gboolean is_tight = !*text || (term.constant && g_ascii_isdigit(text[strlen(text) - 1]));
  const char *space = is_tight ? "" : " ";
  return pip_writer_print(self, "%s%s%s%s%s", text, space, is_negative ? "−" : "+", space,
                          term.text + (is_negative ? strlen("−") : 0));
}
