#include "steps/reader.h"

#include <glib/gi18n.h>

static GHashTable *new_name_table(void) {
  return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

void pip_reader_init(PipReader *self, PipSteps *steps, GError **error) {
  char *text = g_strdup(steps->store->text);
  *self = (PipReader){
      .parser = {{text, 0}, steps->store, &pip_steps_scope, error},
      .steps = steps,
      .text = text,
      .variables = new_name_table(),
      .symbols = new_name_table(),
      .kinds = new_name_table(),
      .symbol_sets = new_name_table(),
      .mentions = g_array_new(FALSE, FALSE, sizeof(PipMention)),
      .roots = g_array_new(FALSE, FALSE, sizeof(PipRoot)),
      .keywords = g_array_new(FALSE, FALSE, sizeof(PipPlace)),
  };
}

void pip_reader_clear(PipReader *self) {
  g_free(self->text);
  g_hash_table_unref(self->variables);
  g_hash_table_unref(self->symbols);
  g_hash_table_unref(self->kinds);
  g_hash_table_unref(self->symbol_sets);
  g_array_unref(self->mentions);
  g_array_unref(self->roots);
  g_array_unref(self->keywords);
  g_free(self->uses);
  pip_piece_kind_clear(&self->kind);
}

PipReaderMark pip_reader_mark(const PipReader *self) {
  const PipFormula *store = self->steps->store;
  return (PipReaderMark){self->parser.scanner.at, store->nodes->len, self->mentions->len,
                         self->roots->len, self->keywords->len};
}

void pip_reader_go_back(PipReader *self, PipReaderMark mark) {
  self->parser.scanner.at = mark.at;
  g_ptr_array_set_size(self->steps->store->nodes, (int)mark.n_nodes);
  g_array_set_size(self->mentions, mark.n_mentions);
  g_array_set_size(self->roots, mark.n_roots);
  g_array_set_size(self->keywords, mark.n_keywords);
}

gboolean pip_reader_fail(PipReader *self, PipPlace place, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *message = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  return pip_error_set(self->parser.error, PIP_ERROR_SYNTAX, place, "%s", message);
}

gunichar pip_reader_peek(PipReader *self) {
  self->parser.scanner = pip_parser_look_ahead(&self->parser);
  return pip_scanner_peek(&self->parser.scanner);
}

gboolean pip_reader_accept(PipReader *self, const char *word) {
  int start = pip_parser_look_ahead(&self->parser).at;
  if (!pip_parser_accept(&self->parser, word))
    return FALSE;
  if (g_ascii_isalpha(word[0]))
    g_array_append_vals(self->keywords, &(PipPlace){start, self->parser.scanner.at}, 1);
  return TRUE;
}

gboolean pip_reader_expect(PipReader *self, const char *word) {
  return pip_reader_accept(self, word) || pip_parser_expect(&self->parser, word);
}

gboolean pip_reader_take_name(PipReader *self, const char *message, PipPlace *name) {
  pip_reader_peek(self);
  if (!pip_scanner_at_name(&self->parser.scanner))
    return pip_fail_expected(&self->parser, message);
  *name = pip_scanner_next_place(&self->parser.scanner);
  g_autofree char *written = pip_reader_slice(self, *name);
  if (!pip_formula_check_name(written, self->parser.error)) {
    pip_error_locate(self->parser.error, *name);
    return FALSE;
  }
  self->parser.scanner.at = name->end;
  return TRUE;
}

gboolean pip_reader_take_integer(PipReader *self, gint64 *number) {
  gboolean negative = pip_reader_accept(self, "-");
  if (!negative)
    pip_reader_accept(self, "+");
  pip_reader_peek(self);
  if (!pip_scanner_at_digit(&self->parser.scanner))
    return pip_fail_expected(&self->parser, _("A whole number should come here"));
  if (!pip_scanner_take_number(&self->parser.scanner, number, self->parser.error))
    return FALSE;
  *number = negative ? -*number : *number;
  return TRUE;
}

char *pip_reader_slice(const PipReader *self, PipPlace place) {
  return pip_scanner_slice(&self->parser.scanner, place);
}

int pip_reader_look_up(const PipReader *self, GHashTable *table, PipPlace name) {
  g_autofree char *written = pip_reader_slice(self, name);
  g_autofree char *folded = pip_name_fold(written);
  gpointer found = NULL;
  return g_hash_table_lookup_extended(table, folded, NULL, &found) ? GPOINTER_TO_INT(found) : -1;
}

int pip_reader_add_slot(PipReader *self, const char *name) {
  g_ptr_array_set_size(self->steps->slot_names, self->steps->store->n_slots);
  g_ptr_array_add(self->steps->slot_names, g_strdup(name));
  return self->steps->store->n_slots++;
}

int pip_reader_intern(PipReader *self, GHashTable *table, PipPlace name) {
  int slot = pip_reader_look_up(self, table, name);
  if (slot < 0) {
    g_autofree char *written = pip_reader_slice(self, name);
    slot = pip_reader_add_slot(self, written);
    g_hash_table_insert(table, pip_name_fold(written), GINT_TO_POINTER(slot));
  }
  return slot;
}

int pip_reader_mention(PipReader *self, PipUse use, PipPlace name) {
  gboolean is_variable = use & (PIP_USE_SETS_NUMBER | PIP_USE_FILLS_HAND | PIP_USE_NEEDS_HAND);
  int slot = pip_reader_intern(self, is_variable ? self->variables : self->symbols, name);
  g_array_append_vals(self->mentions, &(PipMention){use, slot, name}, 1);
  return slot;
}

gboolean pip_reader_take_hand(PipReader *self, PipUse use, int *slot) {
  PipPlace name = PIP_NOWHERE;
  if (!pip_reader_take_name(self, _("The name of a hand should come here"), &name))
    return FALSE;
  *slot = pip_reader_mention(self, use, name);
  return TRUE;
}

PipNode *pip_reader_take_formula(PipReader *self, PipParseFunc parse, PipWhen when) {
  PipNode *node = pip_parse_formula(&self->parser, parse);
  if (node)
    g_array_append_vals(self->roots, &(PipRoot){node, when}, 1);
  return node;
}

gboolean pip_reader_refuse_dice(PipReader *self, const PipNode *node) {
  if (node->kind == PIP_NODE_TERM || node->kind == PIP_NODE_KILLS ||
      node->kind == PIP_NODE_ROUNDS || node->kind == PIP_NODE_ROLL)
    return pip_reader_fail(self, node->place,
                           _("Dice cannot stand here. Roll them on a line of their own, as in "
                             "“n = d6”, and use that name"));
  for (gsize i = 0; i < node->n_children; i++)
    if (!pip_reader_refuse_dice(self, node->children[i]))
      return FALSE;
  return TRUE;
}
