/* roll("Sword attack") and roll("Sword attack", stress) */

#include <glib/gi18n.h>

#include "notation/parser.h"
#include "notation/reckon.h"

char *pip_roll_name_tidy(const char *name) {
  GString *tidy = g_string_new(NULL);
  for (const char *at = name; *at; at = g_utf8_next_char(at)) {
    gunichar character = g_utf8_get_char(at);
    if (!pip_quote_length(at))
      g_string_append_unichar(tidy, g_unichar_isspace(character) ? ' ' : character);
  }
  return g_strstrip(g_string_free(tidy, FALSE));
}

static char *take_quoted(PipScanner *scanner, PipPlace *place) {
  const char *text = scanner->text;
  int opening = pip_quote_length(text + scanner->at);
  *place = (PipPlace){scanner->at + opening, scanner->at + opening};
  while (opening && text[place->end] && !pip_quote_length(text + place->end))
    place->end++;
  if (!opening || !text[place->end])
    return NULL;
  scanner->at = place->end + pip_quote_length(text + place->end);
  g_autofree char *written = pip_scanner_slice(scanner, *place);
  return pip_roll_name_tidy(written);
}

/* A script's outputs may have any name, so quotes are allowed here too. */
static char *take_result(PipScanner *scanner) {
  pip_scanner_skip_space(scanner);
  PipPlace place = pip_scanner_next_place(scanner);
  if (!pip_scanner_at_name(scanner))
    return take_quoted(scanner, &place);
  scanner->at = place.end;
  return pip_scanner_slice(scanner, place);
}

gboolean pip_parse_use(PipParser *self, PipNode *call) {
  PipRollUse *use = call->use = g_new0(PipRollUse, 1);
  call->slot = self->formula->n_slots++;
  pip_scanner_skip_space(&self->scanner);
  use->roll = take_quoted(&self->scanner, &use->place);
  return use->roll &&
         (!pip_parser_accept(self, ",") || (use->result = take_result(&self->scanner)));
}

const PipRollUse *pip_formula_get_use(const PipFormula *self, guint index) {
  return index < self->roll_nodes->len ? ((const PipNode *)self->roll_nodes->pdata[index])->use
                                       : NULL;
}

PipUsedRoll *pip_node_find_supply(const PipNode *self, const PipBindings *knobs) {
  return pip_bindings_find_supply(knobs, self->use->roll, self->use->result);
}

gboolean pip_formula_bind_uses(const PipFormula *self, const PipBindings *knobs, gint64 *slots,
                               GError **error) {
  for (guint i = 0; i < self->roll_nodes->len; i++) {
    const PipNode *node = self->roll_nodes->pdata[i];
    const PipUsedRoll *supply = pip_node_find_supply(node, knobs);
    if (!supply)
      return pip_error_set(error, PIP_ERROR_INVALID, node->use->place,
                           _("There is no roll named “%s”"), node->use->roll);
    slots[node->slot] = supply->serial;
  }
  return TRUE;
}
