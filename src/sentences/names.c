#include "sentences/names.h"

#include <glib/gi18n.h>

#include "steps/reader.h"

const PipKnownName *pip_outline_find_name(const PipOutline *self, PipNameSort sort,
                                          const char *name) {
  for (guint i = 0; i < self->names->len; i++) {
    const PipKnownName *known = self->names->pdata[i];
    if (known->sort == sort && pip_name_equal(known->name, name))
      return known;
  }
  return NULL;
}

const PipKnownName *pip_outline_find_name_at(const PipOutline *self, PipNameSort sort,
                                             PipPlace place) {
  g_autofree char *name = pip_outline_slice(self, place);
  return pip_outline_find_name(self, sort, name);
}

GPtrArray *pip_outline_list_names(const PipOutline *self, PipNameSort sort, int index) {
  GPtrArray *found = g_ptr_array_new();
  for (guint i = 0; i < self->names->len; i++) {
    const PipKnownName *known = self->names->pdata[i];
    if (known->sort == sort && known->first_line < index)
      g_ptr_array_add(found, (gpointer)known);
  }
  return found;
}

gboolean pip_known_name_is_input(const PipKnownName *self) {
  return self && self->line && pip_outline_line_is(self->line, PIP_STEP_INPUT);
}

gboolean pip_known_name_is_switch(const PipKnownName *self) {
  return pip_known_name_is_input(self) && self->line->input.is_switch;
}

char *pip_name_show(const char *name) {
  char *shown = g_strdup(name);
  if (*shown)
    g_strdelimit(shown + 1, "_", ' ');
  return shown;
}

char *pip_outline_show_name(const PipOutline *self, const char *name) {
  const PipKnownName *known = pip_outline_find_name(self, PIP_NAMES_NUMBER, name);
  return pip_known_name_is_input(known) && known->line->step->label
             ? g_strdup(known->line->step->label)
             : pip_name_show(name);
}

gboolean pip_outline_has_name(const PipOutline *self, const char *name) {
  static const char *const words[] = {"face", "sides", "copies", "blank", "outcome", NULL};
  for (guint i = 0; i < self->names->len; i++)
    if (pip_name_equal(((const PipKnownName *)self->names->pdata[i])->name, name))
      return TRUE;
  for (guint i = 0; i < self->steps->store->nodes->len; i++) {
    const PipNode *node = self->steps->store->nodes->pdata[i];
    if (node->name && pip_name_equal(node->name, name))
      return TRUE;
  }
  return pip_names_contain(words, name);
}

char *pip_outline_make_name(const PipOutline *self, const char *words) {
  g_autofree char *lower = g_utf8_strdown(words, -1);
  g_autofree char *padded = g_strconcat("n ", lower, NULL);
  g_autofree char *stem = pip_name_from_words(lower, NULL);
  stem = stem ? stem : pip_name_from_words(padded, NULL);
  char *name = g_strdup(stem);
  for (int number = 2; pip_outline_has_name(self, name); number++) {
    g_free(name);
    name = g_strdup_printf("%s_%d", stem, number);
  }
  return name;
}

gboolean pip_outline_shows_name(const PipOutline *self, const char *words) {
  for (guint i = 0; i < self->names->len; i++) {
    const PipKnownName *known = self->names->pdata[i];
    g_autofree char *shown = pip_outline_show_name(self, known->name);
    if ((known->sort == PIP_NAMES_NUMBER || known->sort == PIP_NAMES_HAND) &&
        g_str_equal(shown, words))
      return TRUE;
  }
  return FALSE;
}

char *pip_outline_make_label(const PipOutline *self, const char *words) {
  char *label = g_strdup(words);
  for (int number = 2; pip_outline_shows_name(self, label); number++) {
    g_free(label);
    label = g_strdup_printf("%s %d", words, number);
  }
  return label;
}

static char *suggest_for_reading(const PipOutline *self, const PipAsk *ask) {
  static const char *const words[] = {
      /* Translators: this and the next few are the names that new numbers get. */
      [PIP_ASK_TOTAL] = NC_("name", "total"),     [PIP_ASK_COUNT] = NC_("name", "count"),
      [PIP_ASK_HIGHEST] = NC_("name", "highest"), [PIP_ASK_LOWEST] = NC_("name", "lowest"),
      [PIP_ASK_MATCHES] = NC_("name", "matches"), [PIP_ASK_SETS] = NC_("name", "sets"),
      [PIP_ASK_RUN] = NC_("name", "straight"),    [PIP_ASK_PAIRS] = NC_("name", "pairs won")};
  if (ask->kind != PIP_ASK_SYMBOL)
    return g_strdup(g_dpgettext2(NULL, "name", words[ask->kind]));
  /* Translators: the name of a number; %s is a symbol on a die, such as “sword”. */
  return g_strdup_printf(_("%s count"), (const char *)self->steps->slot_names->pdata[ask->symbol]);
}

char *pip_outline_suggest_name(const PipOutline *self, const PipNode *formula) {
  if (formula->ask)
    return suggest_for_reading(self, formula->ask);
  gboolean is_hand =
      formula->kind == PIP_NODE_KNOB && pip_outline_find_name(self, PIP_NAMES_HAND, formula->name);
  if (is_hand || formula->kind == PIP_NODE_TERM)
    return g_strdup(C_("name", "total"));
  if (formula->kind != PIP_NODE_CHAIN || formula->n_children != 2)
    return NULL;
  const PipNode *first = formula->children[0], *second = formula->children[1];
  if (pip_op_is_comparison(second->joined_by))
    return g_strdup(C_("name", "success"));
  if (second->kind == PIP_NODE_NUMBER || first->kind == PIP_NODE_NUMBER)
    return pip_outline_suggest_name(self, first->kind == PIP_NODE_NUMBER ? second : first);
  return g_strdup(second->joined_by == PIP_OP_SUBTRACT ? C_("name", "difference")
                                                       : C_("name", "total"));
}

static void add_use(const PipOutline *self, PipPlace place, const char *name, GArray *uses) {
  g_autofree char *written = pip_outline_slice(self, place);
  if (place.start >= 0 && place.start < self->length && pip_name_equal(written, name))
    g_array_append_val(uses, place);
}

static void add_kind_uses(const PipOutline *self, const char *name, GArray *uses) {
  for (guint i = 0; i < self->lines->len; i++) {
    const PipOutlineLine *line = self->lines->pdata[i];
    add_use(self, pip_outline_line_find_blank(line, PIP_BLANK_NEW_KIND), name, uses);
    add_use(self, pip_outline_line_find_blank(line, PIP_BLANK_DECK), name, uses);
    for (guint j = 0; line->step && line->step->parts && j < line->step->parts->len; j++)
      add_use(self, g_array_index(line->step->parts, PipRollPart, j).name, name, uses);
  }
}

GArray *pip_outline_list_uses(const PipOutline *self, PipNameSort sort, const char *name) {
  const PipUse of_variables = PIP_USE_SETS_NUMBER | PIP_USE_FILLS_HAND | PIP_USE_NEEDS_HAND;
  gboolean is_variable = sort == PIP_NAMES_NUMBER || sort == PIP_NAMES_HAND;
  gboolean is_kind = sort == PIP_NAMES_DIE || sort == PIP_NAMES_DECK;
  GArray *uses = g_array_new(FALSE, FALSE, sizeof(PipPlace));
  if (is_kind)
    add_kind_uses(self, name, uses);
  for (guint i = 0; !is_kind && i < self->mentions->len; i++) {
    const PipMention *mention = &g_array_index(self->mentions, PipMention, i);
    if (((mention->use & of_variables) != 0) == is_variable)
      add_use(self, mention->place, name, uses);
  }
  /* In a formula, a name that is a number or a hand cannot also mean something about a piece. */
  if (!is_variable && (pip_outline_find_name(self, PIP_NAMES_NUMBER, name) ||
                       pip_outline_find_name(self, PIP_NAMES_HAND, name)))
    return uses;
  for (guint i = 0; i < self->steps->store->nodes->len; i++) {
    const PipNode *node = self->steps->store->nodes->pdata[i];
    if (node->kind == PIP_NODE_KNOB)
      add_use(self, node->place, name, uses);
  }
  return uses;
}
