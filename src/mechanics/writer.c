#include "mechanics/writer.h"

#include "base/number-text.h"
#include "mechanics/rules.h"

void pip_writer_init(PipWriter *self, const PipSettings *settings, const PipBindings *known) {
  *self = (PipWriter){
      .settings = settings,
      .known = known,
      .fixed_knobs = g_ptr_array_new(),
      .phrases = g_array_new(FALSE, FALSE, sizeof(PipPhrase)),
      .dependences = g_ptr_array_new(),
      .implied = g_ptr_array_new(),
      .texts = g_ptr_array_new_full(32, g_free),
  };
}

void pip_writer_describe(PipWriter *self, const PipSettings *settings, const PipBindings *known,
                         const PipWording *wording) {
  pip_writer_init(self, settings, known);
  self->for_people = TRUE;
  self->wording = wording;
  pip_settings_get_mechanic(settings)->rules->describe(self);
}

void pip_writer_clear(PipWriter *self) {
  g_clear_pointer(&self->fixed_knobs, g_ptr_array_unref);
  g_clear_pointer(&self->phrases, g_array_unref);
  g_clear_pointer(&self->dependences, g_ptr_array_unref);
  g_clear_pointer(&self->implied, g_ptr_array_unref);
  g_clear_pointer(&self->texts, g_ptr_array_unref);
  g_clear_error(&self->error);
  if (self->steps)
    g_string_free(g_steal_pointer(&self->steps), TRUE);
}

static const char *keep(PipWriter *self, char *text) {
  g_ptr_array_add(self->texts, text);
  return text;
}

const char *pip_writer_print(PipWriter *self, const char *format, ...) {
  va_list arguments;

  va_start(arguments, format);
  char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  return keep(self, text);
}

const char *pip_writer_join(PipWriter *self, const char *first, const char *separator,
                            const char *second) {
  return first ? keep(self, g_strconcat(first, separator, second, NULL)) : second;
}

static PipSlot slot_of(PipWriter *self, int field) {
  return pip_slot_at(self->settings, field, self->entry);
}

void pip_writer_fail(PipWriter *self, int field, GError *error) {
  if (self->error) {
    g_error_free(error);
    return;
  }
  self->error = error;
  self->culprit = slot_of(self, field);
}

void pip_writer_fail_endless(PipWriter *self, int field) {
  GError *error = NULL;

  pip_error_set(&error, PIP_ERROR_INVALID, PIP_NOWHERE,
                _("Every face is the top face, so the dice would explode for ever."));
  pip_writer_fail(self, field, error);
}

void pip_writer_fail_formula(PipWriter *self, int field, const char *reason) {
  GError *error = NULL;

  pip_error_set(&error, PIP_ERROR_INVALID, PIP_NOWHERE, "%s", reason);
  pip_writer_fail(self, field, error);
}

int pip_writer_choice(PipWriter *self, int field) {
  return pip_settings_get_choice(self->settings, slot_of(self, field));
}

const char *pip_writer_field_text(PipWriter *self, int field) {
  return pip_settings_get_text(self->settings, slot_of(self, field));
}

PipTerm pip_writer_constant(PipWriter *self, gint64 value) {
  if (self->wording)
    return (PipTerm){keep(self, pip_format_whole(value)), TRUE, value};
  gboolean bracketed = value < 0 && !self->for_people;
  return (PipTerm){pip_writer_print(self, bracketed ? "(%lld)" : "%lld", (long long)value), TRUE,
                   value};
}

/* Halving the rows keeps the nesting shallow, however long the table is. */
static void write_rows(GString *text, const char *knob, const PipNumberRow *rows, guint n_rows) {
  if (n_rows == 1) {
    g_string_append_printf(text, "%lld", (long long)rows[0].value);
    return;
  }
  guint n_low = n_rows <= 8 ? 1 : n_rows / 2;
  g_string_append_printf(text, "if %s < %lld then %s", knob, (long long)rows[n_low].from,
                         n_low > 1 ? "(" : "");
  write_rows(text, knob, rows, n_low);
  g_string_append(text, n_low > 1 ? ") else " : " else ");
  write_rows(text, knob, rows + n_low, n_rows - n_low);
}

static const char *write_table(PipWriter *self, const PipNumber *table) {
  const char *knob = pip_number_get_knob(table);
  if (self->for_people)
    /* Translators: Stands for a number that differs with a knob, as in "2d6 + (by level)". */
    return pip_writer_print(self, _("(by %s)"), knob);

  guint n_rows = 0;
  const PipNumberRow *rows = pip_number_get_rows(table, &n_rows);
  GString *text = g_string_new("(");
  write_rows(text, knob, rows, n_rows);
  g_string_append_c(text, ')');
  return keep(self, g_string_free(text, FALSE));
}

static gboolean is_one_word(const char *text) {
  while (g_ascii_isalnum(*text) || *text == '_')
    text++;
  return *text == '\0';
}

static const char *write_formula(PipWriter *self, const PipNumber *number) {
  const PipFormula *formula = pip_number_get_formula(number);
  const char *text = formula ? pip_formula_get_notation(formula) : pip_number_get_text(number);
  const char *bare = keep(self, g_strstrip(g_strdup(text + (text[0] == '+'))));
  return is_one_word(bare) ? bare : pip_writer_print(self, "(%s)", bare);
}

static gboolean is_known(PipWriter *self, const PipNumber *number) {
  for (const char *const *name = pip_number_get_knobs(number); *name; name++)
    if (!pip_bindings_lookup(self->known, *name, NULL))
      return FALSE;
  return !pip_number_has_dice(number);
}

static gint64 evaluate(PipWriter *self, int field, const PipBindings *knobs) {
  PipSlot slot = slot_of(self, field);
  GError *error = NULL;
  gint64 value = 0;

  if (!pip_number_evaluate(pip_settings_get_number(self->settings, slot), knobs, &value, &error) ||
      !pip_field_check_range(slot.field, value, &error)) {
    pip_writer_fail(self, field, error);
    return 1;
  }
  return value;
}

PipTerm pip_writer_number(PipWriter *self, int field) {
  PipSlot slot = slot_of(self, field);
  const PipNumber *number = pip_settings_get_number(self->settings, slot);
  PipNumberKind kind = pip_number_get_kind(number);

  if (kind == PIP_NUMBER_EMPTY && (slot.field->flags & PIP_FIELD_OPTIONAL))
    return (PipTerm){NULL};
  PipTerm worded = {NULL};
  if (self->wording && pip_writer_word_number(self, slot, is_known(self, number), &worded))
    return worded;
  if (is_known(self, number))
    return pip_writer_constant(self, evaluate(self, field, self->known));
  return (PipTerm){kind == PIP_NUMBER_TABLE ? write_table(self, number)
                                            : write_formula(self, number)};
}

gint64 pip_writer_fix(PipWriter *self, int field) {
  const PipNumber *number = pip_settings_get_number(self->settings, slot_of(self, field));

  if (is_known(self, number))
    return evaluate(self, field, self->known);
  for (const char *const *name = pip_number_get_knobs(number); *name; name++)
    g_ptr_array_add(self->fixed_knobs, (char *)*name);
  return evaluate(self, field, self->fallback);
}

const char *pip_writer_name(PipWriter *self, const char *wish) {
  while (self->taken ? pip_names_contain((const char *const *)self->taken->pdata, wish)
                     : pip_settings_mention_knob(self->settings, wish))
    wish = pip_writer_print(self, "%s_", wish);
  return wish;
}

PipTerm pip_writer_add(PipWriter *self, PipTerm a, PipTerm b) {
  if (a.constant && b.constant)
    return pip_writer_constant(self, a.value + b.value);
  if (pip_term_is(b, 0))
    return a;
  return (PipTerm){pip_writer_print(self, "(%s)", pip_writer_plus(self, a.text, b))};
}

PipTerm pip_writer_double(PipWriter *self, PipTerm term) {
  if (term.constant)
    return pip_writer_constant(self, 2 * term.value);
  return (PipTerm){pip_writer_print(self, "(2 * %s)", term.text)};
}

const char *pip_writer_value(PipWriter *self, PipTerm term) {
  if (term.constant || self->wording || term.text[0] == '(')
    return term.text;
  return pip_writer_print(self, "(%s)", term.text);
}

const char *pip_writer_dice_of(PipWriter *self, PipTerm count, const char *sides) {
  const char *shown_count = pip_term_is(count, 1) ? "" : pip_writer_value(self, count);
  /* Translators: the letter in "3d6" where it names a roll. Formulas always have "d". */
  const char *letter = self->for_people ? C_("die letter", "d") : "d";
  return pip_writer_join(self, shown_count, letter, sides);
}

const char *pip_writer_dice(PipWriter *self, PipTerm count, PipTerm sides) {
  if (self->wording)
    return pip_writer_word_dice(self, count, sides);
  return pip_writer_dice_of(self, count, pip_writer_value(self, sides));
}

const char *pip_writer_plus(PipWriter *self, const char *text, PipTerm term) {
  if (pip_term_is(term, 0))
    return text;
  if (self->wording)
    return pip_writer_word_sum(self, text, term);
  if (term.constant && term.value < 0)
    return pip_writer_print(self, "%s%s%lld", text, self->for_people ? "−" : " - ",
                            -(long long)term.value);
  return pip_writer_join(self, text, self->for_people ? "+" : " + ", term.text);
}

const char *pip_writer_repeat(PipWriter *self, PipTerm count, const char *text) {
  return pip_term_is(count, 1) ? text : pip_writer_print(self, "repeat(%s, %s)", count.text, text);
}

void pip_writer_say(PipWriter *self, PipPhraseKind kind, const char *text) {
  PipPhrase phrase = {kind, text};
  guint place = self->phrases->len;

  if (self->wording && strstr(text, PIP_OPEN_NUMBER))
    return;
  /* In print, the headlines lead. */
  while (self->wording && kind == PIP_PHRASE_HEADLINE && place > 0 &&
         pip_writer_get_phrase(self, place - 1)->kind != PIP_PHRASE_HEADLINE)
    place--;
  g_array_insert_val(self->phrases, place, phrase);
}
