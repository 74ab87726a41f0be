#include "sentences/defaults.h"

#include <glib/gi18n.h>

#include "notation/parser.h"
#include "sentences/revision.h"

static const PipKnownName *find_slot(const PipOutline *outline, PipNameSort sort, int slot) {
  return slot >= 0 ? pip_outline_find_name(outline, sort, outline->steps->slot_names->pdata[slot])
                   : NULL;
}

const PipKnownName *pip_default_hand(const PipOutline *outline, int index, PipHolding holding,
                                     const PipKnownName *other_than) {
  for (int i = MIN(index, (int)outline->lines->len) - 1; i >= 0; i--) {
    const PipStep *step = pip_outline_get_line(outline, i)->step;
    for (int which = 0; step && which < 2; which++) {
      const PipKnownName *hand =
          find_slot(outline, PIP_NAMES_HAND, which ? step->target : step->pieces.hand);
      if (hand && hand != other_than && hand->first_line < index &&
          (holding != PIP_HOLDS_DICE || (hand->has_dice && !hand->has_cards)) &&
          (holding != PIP_HOLDS_CARDS || (hand->has_cards && !hand->has_dice)))
        return hand;
    }
  }
  return NULL;
}

/* One that is first set inside a block may have no value outside it. */
static gboolean is_surely_set(const PipOutline *outline, const PipKnownName *number, int index) {
  const PipOutlineLine *line = number->line;
  if (!line || line->opener < 0)
    return line != NULL;
  for (int i = line->index + 1; i < index; i++)
    if (pip_outline_get_line(outline, i)->depth < line->depth)
      return FALSE;
  return TRUE;
}

const PipKnownName *pip_default_number(const PipOutline *outline, int index) {
  g_autoptr(GPtrArray) numbers = pip_outline_list_names(outline, PIP_NAMES_NUMBER, index);
  const PipKnownName *counter = NULL;
  for (guint i = numbers->len; i-- > 0;) {
    const PipKnownName *number = numbers->pdata[i];
    if (!is_surely_set(outline, number, index) || pip_known_name_is_switch(number))
      continue;
    if (pip_outline_line_get_role(number->line) != PIP_FORM_OPENS)
      return number;
    counter = counter ? counter : number;
  }
  return counter;
}

char *pip_default_reading(const PipKnownName *hand) {
  if (hand->has_numbers)
    return g_strdup(hand->name);
  return hand->symbols->len ? g_strdup_printf("%s.%s", hand->name,
                                              ((const PipKnownName *)hand->symbols->pdata[0])->name)
                            : g_strdup_printf("count(%s)", hand->name);
}

char *pip_default_formula(const PipOutline *outline, int index) {
  const PipKnownName *hand = pip_default_hand(outline, index, PIP_HOLDS_ANYTHING, NULL);
  const PipKnownName *number = pip_default_number(outline, index);
  if (number && (hand ? number->first_line > hand->first_line : number->first_line >= 0))
    return g_strdup(number->name);
  return hand ? pip_default_reading(hand) : g_strdup("d6");
}

char *pip_default_condition(const PipOutline *outline, int index) {
  g_autofree char *formula = pip_default_formula(outline, index);
  const PipKnownName *hand = pip_outline_find_name(outline, PIP_NAMES_HAND, formula);
  gint64 target = hand ? hand->highest : g_str_equal(formula, "d6") ? 4 : 1;
  return g_strdup_printf("%s >= %" G_GINT64_FORMAT, formula, target);
}

char *pip_default_piece_condition(const PipKnownName *hand, gboolean is_good) {
  if (hand && (is_good || !hand->has_numbers) && hand->symbols->len)
    return g_strconcat(is_good ? "" : "not ", ((const PipKnownName *)hand->symbols->pdata[0])->name,
                       NULL);
  gint64 lowest = hand ? hand->lowest : 1, highest = hand ? hand->highest : 1;
  if (!is_good)
    return g_strdup_printf("face == %" G_GINT64_FORMAT, lowest);
  return g_strdup_printf("face >= %" G_GINT64_FORMAT, highest > lowest + 1 ? highest - 1 : highest);
}

static gboolean is_reported(const PipOutline *outline, const char *name) {
  for (guint i = 0; i < outline->lines->len; i++) {
    g_autofree char *result = pip_outline_slice(
        outline, pip_outline_line_find_blank(outline->lines->pdata[i], PIP_BLANK_RESULT));
    if (pip_name_equal(result, name))
      return TRUE;
  }
  return FALSE;
}

char *pip_default_result(const PipOutline *outline, gboolean opens) {
  int end = (int)outline->lines->len;
  const char *mark = opens ? PIP_OPEN_HERE : "";
  const PipKnownName *hand = pip_default_hand(outline, end, PIP_HOLDS_ANYTHING, NULL);
  g_autoptr(GPtrArray) numbers = pip_outline_list_names(outline, PIP_NAMES_NUMBER, end);
  for (guint i = numbers->len; i-- > 0;) {
    const PipKnownName *number = numbers->pdata[i];
    if (number->first_line >= 0 && is_surely_set(outline, number, end) &&
        !is_reported(outline, number->name))
      return g_strdup_printf("result %s%s", mark, number->name);
  }
  g_autofree char *formula = hand ? pip_default_reading(hand) : pip_default_formula(outline, end);
  const char *symbol = strchr(formula, '.');
  g_autofree char *words =
      symbol ? g_strdup_printf(_("%s count"), symbol + 1) : g_strdup(C_("name", "total"));
  g_autofree char *name = pip_outline_make_name(outline, words);
  return g_strdup_printf("result %s = %s%s", name, mark, formula);
}

char *pip_default_goal(const PipOutline *outline) {
  const PipOutlineLine *result = pip_outline_find_step(outline, PIP_STEP_RESULT);
  const PipOutlineLine *outcome = pip_outline_find_step(outline, PIP_STEP_OUTCOME);
  if (outcome && outcome->step->formula && !pip_node_mentions_dice(outcome->step->formula))
    return pip_outline_slice(outline, outcome->step->formula->place);
  return result ? pip_outline_slice(outline, pip_outline_line_find_blank(result, PIP_BLANK_RESULT))
                : pip_default_formula(outline, (int)outline->lines->len);
}

char *pip_face_write(const PipOutline *outline, PipFace face) {
  const GArray *set = outline->steps->symbol_sets->pdata[face.symbols];
  GString *out = g_string_new(NULL);
  if (face.has_number)
    g_string_append_printf(out, "%" G_GINT64_FORMAT, face.number);
  for (guint i = 0; i < set->len; i++) {
    PipSymbolCount symbol = g_array_index(set, PipSymbolCount, i);
    g_string_append(out, out->len ? " + " : "");
    if (symbol.count != 1)
      g_string_append_printf(out, "%" G_GINT64_FORMAT " ", symbol.count);
    g_string_append(out, outline->steps->slot_names->pdata[symbol.slot]);
  }
  return g_string_free(g_string_append(out, out->len ? "" : "blank"), FALSE);
}

char *pip_default_face(const PipOutline *outline, const PipKnownName *hand) {
  for (guint i = 0; hand && i < hand->kinds->len; i++) {
    const PipKnownName *kind = hand->kinds->pdata[i];
    if (kind->has_dice && kind->line->kind.faces)
      return pip_face_write(outline, g_array_index(kind->line->kind.faces, PipFaceRun, 0).face);
  }
  return g_strdup_printf("%" G_GINT64_FORMAT, hand ? hand->highest : 1);
}
