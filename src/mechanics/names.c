#include "mechanics/names.h"

#include "mechanics/rules.h"

#define MAX_NAME_CHARACTERS 80

typedef struct {
  const PipRollToName *rolls;
  PipWriter *writers;
  guint n_rolls;
  const PipWording *wording;
  gboolean in_chart;
} Namer;

static gboolean says(const PipWriter *writer, const char *text) {
  for (guint i = 0; i < writer->phrases->len; i++)
    if (g_str_equal(pip_writer_get_phrase(writer, i)->text, text))
      return TRUE;
  return FALSE;
}

static gboolean all_say(const Namer *self, const char *text) {
  for (guint i = 0; i < self->n_rolls; i++)
    if (!says(&self->writers[i], text))
      return FALSE;
  return TRUE;
}

static gboolean are_same_kind(const PipSettings *a, const PipSettings *b) {
  return pip_settings_get_kind(a) == pip_settings_get_kind(b);
}

/* Whether the details of two rolls can be compared. */
static gboolean are_akin(const Namer *self, const PipSettings *a, const PipSettings *b) {
  if (!self->wording)
    return are_same_kind(a, b);
  return pip_settings_get_mechanic(a)->rules == pip_settings_get_mechanic(b)->rules;
}

static gboolean belongs_in_name(const Namer *self, const PipWriter *writer,
                                const PipPhrase *phrase) {
  gboolean alone = TRUE;

  /* A subtitle takes what all have in common. */
  if (phrase->kind >= PIP_PHRASE_RULE)
    return !self->in_chart || self->n_rolls == 1 || !all_say(self, phrase->text);
  if (phrase->kind == PIP_PHRASE_HEADLINE && self->in_chart)
    return self->n_rolls == 1 || !all_say(self, phrase->text);
  for (const PipWriter *other = self->writers; other < self->writers + self->n_rolls; other++) {
    gboolean compares = phrase->kind == PIP_PHRASE_HEADLINE
                            ? are_same_kind(other->settings, writer->settings)
                            : are_akin(self, other->settings, writer->settings);
    if (other == writer || !compares)
      continue;
    if (!says(other, phrase->text))
      return TRUE;
    alone = FALSE;
  }
  return alone && phrase->kind == PIP_PHRASE_HEADLINE;
}

static const char *capitalize(PipWriter *writer, const char *text) {
  gboolean starts_with_die = text[0] == 'd' && text[1] && strchr("0123456789({", text[1]);
  if (starts_with_die || pip_settings_get_mechanic(writer->settings) == &pip_mechanic_formula)
    return text;

  char first[8] = "";
  g_unichar_to_utf8(g_unichar_totitle(g_utf8_get_char(text)), first);
  return pip_writer_join(writer, first, "", g_utf8_next_char(text));
}

/* NULL where nothing does. */
static const char *say_what_sets_apart(const Namer *self, PipWriter *writer) {
  const char *name = NULL;
  for (guint i = 0; i < writer->phrases->len; i++)
    if (belongs_in_name(self, writer, pip_writer_get_phrase(writer, i)))
      name = pip_writer_join(writer, name, ", ", pip_writer_get_phrase(writer, i)->text);
  return name;
}

static gboolean has_dependence(const PipWriter *writer, const char *text) {
  return g_ptr_array_find_with_equal_func(writer->dependences, text, g_str_equal, NULL) ||
         g_ptr_array_find_with_equal_func(writer->implied, text, g_str_equal, NULL);
}

/* The numbers that follow knobs, and that another roll does not have so: beside "3d6", "d6" would
 * pass for one die. Only a vague name needs them against a roll of another kind. */
static const char *add_dependences(const Namer *self, PipWriter *writer, const char *name,
                                   gboolean is_vague) {
  for (guint i = 0; i < writer->dependences->len; i++) {
    const char *text = writer->dependences->pdata[i];
    gboolean sets_apart = FALSE;
    for (const PipWriter *other = self->writers; other < self->writers + self->n_rolls; other++)
      sets_apart |= !has_dependence(other, text) &&
                    (is_vague || are_akin(self, other->settings, writer->settings));
    if (sets_apart && !says(writer, text))
      name = pip_writer_join(writer, name, ", ", text);
  }
  return name;
}

/* For a roll that has nothing which the others lack. */
static const char *name_plain_roll(const Namer *self, const PipWriter *writer) {
  if (!self->wording)
    return _("Plain roll");
  if (writer->phrases->len > 0 && pip_writer_get_phrase(writer, 0)->kind == PIP_PHRASE_LABEL)
    return pip_writer_get_phrase(writer, 0)->text;

  guint n_rerolls = 0, n_others = 0;
  gboolean rerolls_itself = FALSE;
  for (const PipWriter *other = self->writers; other < self->writers + self->n_rolls; other++) {
    for (guint i = 0; are_same_kind(other->settings, writer->settings) && i < other->phrases->len;
         i++) {
      const PipPhrase *phrase = pip_writer_get_phrase(other, i);
      rerolls_itself |= other == writer && phrase->kind == PIP_PHRASE_REROLL;
      if (!says(writer, phrase->text))
        *(phrase->kind == PIP_PHRASE_REROLL ? &n_rerolls : &n_others) += 1;
    }
  }
  if (n_rerolls > 0 && n_others == 0 && !rerolls_itself)
    return _("No reroll");
  if (pip_settings_get_mechanic(writer->settings) == &pip_mechanic_formula)
    return pip_writer_get_phrase(writer, 0)->text;
  return self->n_rolls > 1 && (writer->phrases->len > 0 || n_others > 0)
             ? _("Plain roll")
             : _(pip_settings_get_mechanic(writer->settings)->label);
}

/* The rules that a roll adds to its model, after the model's name. NULL where it differs in more,
 * or that name may well state a rule or a number itself. */
static const char *extend_name(const Namer *self, PipWriter *writer, guint model) {
  const PipWriter *base = &self->writers[model];
  const char *name = self->rolls[model].typed;
  gboolean stands_out = FALSE;

  for (guint i = 0; i < base->phrases->len; i++) {
    const PipPhrase *phrase = pip_writer_get_phrase(base, i);
    if (!says(writer, phrase->text) || phrase->kind >= PIP_PHRASE_RULE)
      return NULL;
    stands_out |= phrase->kind == PIP_PHRASE_HEADLINE && !all_say(self, phrase->text);
  }
  if (!stands_out || strpbrk(name, "0123456789,") || g_str_equal(name, _("Plain roll")) ||
      g_str_equal(name, _("No reroll")) || writer->phrases->len == base->phrases->len)
    return NULL;
  for (guint i = 0; i < writer->phrases->len; i++) {
    const PipPhrase *phrase = pip_writer_get_phrase(writer, i);
    if (says(base, phrase->text))
      continue;
    if (phrase->kind < PIP_PHRASE_RULE)
      return NULL;
    name = pip_writer_join(writer, name, ", ", phrase->text);
  }
  return name;
}

/* A copy of a named roll goes by that name for as long as it is true. */
static const char *name_after_model(const Namer *self, PipWriter *writer) {
  const char *name = NULL;
  for (guint i = 0; i < self->n_rolls; i++) {
    if (!self->rolls[i].typed || !are_akin(self, self->rolls[i].settings, writer->settings))
      continue;
    if (pip_settings_equal(self->rolls[i].settings, writer->settings))
      return self->rolls[i].typed;
    name = name ? name : extend_name(self, writer, i);
  }
  return name;
}

/* The others are what sets each roll apart. */
static const char *name_one(const Namer *self, guint index, const char *const *others) {
  PipWriter *writer = &self->writers[index];
  const char *name = self->wording ? name_after_model(self, writer) : NULL;
  if (name)
    return name;

  gboolean is_vague = !others[index];
  for (guint i = 0; i < self->n_rolls; i++)
    is_vague |= i != index && g_strcmp0(others[i], others[index]) == 0;
  name = add_dependences(self, writer, others[index], is_vague);
  return capitalize(writer, name ? name : name_plain_roll(self, writer));
}

static char *shorten(const char *name) {
  if (g_utf8_strlen(name, -1) <= MAX_NAME_CHARACTERS)
    return g_strdup(name);
  g_autofree char *start = g_utf8_substring(name, 0, MAX_NAME_CHARACTERS - 1);
  return g_strconcat(g_strchomp(start), "…", NULL);
}

static GStrv name_each(const Namer *self) {
  g_autofree const char **apart = g_new0(const char *, self->n_rolls + 1);
  g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
  GStrv names = g_new0(char *, self->n_rolls + 1);

  for (guint i = 0; i < self->n_rolls; i++) {
    apart[i] = say_what_sets_apart(self, &self->writers[i]);
    if (self->rolls[i].typed)
      g_hash_table_add(taken, names[i] = g_strdup(self->rolls[i].typed));
  }
  for (guint i = 0; i < self->n_rolls; i++) {
    if (names[i])
      continue;
    g_autofree char *stem = shorten(name_one(self, i, apart));
    names[i] = pip_make_name_unique(taken, stem, self->wording != NULL);
  }
  return names;
}

static char *say_what_is_shared(const Namer *self, gboolean with_name) {
  PipWriter *first = &self->writers[0];
  gboolean is_program = pip_settings_get_program(first->settings) != NULL;
  const char *text = NULL;

  for (guint i = 0; i < first->phrases->len; i++) {
    const PipPhrase *phrase = pip_writer_get_phrase(first, i);
    if (phrase->kind != PIP_PHRASE_LABEL && phrase->kind != PIP_PHRASE_RESULT &&
        all_say(self, phrase->text) && (with_name || !belongs_in_name(self, first, phrase)))
      text = pip_writer_join(first, text, is_program ? " · " : ", ", phrase->text);
  }
  return g_strdup(text ? capitalize(first, text) : with_name ? "" : NULL);
}

char *pip_make_name_unique(GHashTable *taken, const char *name, gboolean for_print) {
  char *unique = g_strdup(name);
  for (guint number = 2; g_hash_table_contains(taken, unique); number++) {
    g_free(unique);
    /* Translators: the second, third… of several that have the same name, as in "2d6 #2". */
    unique = g_strdup_printf(for_print ? _("%s #%u") : "%s (%u)", name, number);
  }
  g_hash_table_add(taken, unique);
  return unique;
}

PipRollNames pip_name_rolls(const PipRollToName *rolls, guint n_rolls, const PipWording *wording) {
  g_autofree PipWriter *writers = g_new(PipWriter, n_rolls);
  const Namer namer = {rolls, writers, n_rolls, wording, wording && wording->fixed};

  for (guint i = 0; i < n_rolls; i++) {
    const PipSettings *settings = rolls[i].settings;
    pip_writer_describe(&writers[i], settings, wording ? wording->fixed : NULL, wording);
    /* Phrases with stand-ins for unreadable numbers would be untrue. */
    if (writers[i].error) {
      g_array_set_size(writers[i].phrases, 0);
      pip_writer_say(&writers[i], PIP_PHRASE_LABEL, _(pip_settings_get_mechanic(settings)->label));
    }
  }
  PipRollNames names = {name_each(&namer)};
  if (namer.in_chart && n_rolls > 0)
    names.shared = say_what_is_shared(&namer, FALSE);
  if (namer.in_chart && n_rolls == 1 && !rolls[0].typed)
    names.whole = say_what_is_shared(&namer, TRUE);
  for (guint i = 0; i < n_rolls; i++)
    pip_writer_clear(&writers[i]);
  return names;
}

void pip_roll_names_clear(PipRollNames *self) {
  g_clear_pointer(&self->names, g_strfreev);
  g_clear_pointer(&self->shared, g_free);
  g_clear_pointer(&self->whole, g_free);
}
