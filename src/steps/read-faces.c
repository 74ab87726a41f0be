#include <glib/gi18n.h>

#include "steps/reader.h"

static int compare_slots(gconstpointer a, gconstpointer b) {
  return ((const PipSymbolCount *)a)->slot - ((const PipSymbolCount *)b)->slot;
}

/* Equal sets get the same index, however they were written. */
static gboolean intern_symbols(PipReader *self, GArray *written, int *index) {
  g_array_sort(written, compare_slots);
  g_autoptr(GArray) set = g_array_new(FALSE, FALSE, sizeof(PipSymbolCount));
  g_autoptr(GString) key = g_string_new(NULL);
  for (guint i = 0; i < written->len;) {
    PipSymbolCount sum = {g_array_index(written, PipSymbolCount, i).slot, 0};
    for (; i < written->len && g_array_index(written, PipSymbolCount, i).slot == sum.slot; i++)
      if (!pip_op_apply(PIP_OP_ADD, sum.count, g_array_index(written, PipSymbolCount, i).count,
                        &sum.count, self->parser.error))
        return FALSE;
    if (sum.count) {
      g_array_append_val(set, sum);
      g_string_append_printf(key, "%d:%" G_GINT64_FORMAT " ", sum.slot, sum.count);
    }
  }
  *index = GPOINTER_TO_INT(g_hash_table_lookup(self->symbol_sets, key->str));
  if (set->len && !*index) {
    *index = (int)self->steps->symbol_sets->len;
    g_hash_table_insert(self->symbol_sets, g_strdup(key->str), GINT_TO_POINTER(*index));
    g_ptr_array_add(self->steps->symbol_sets, g_steal_pointer(&set));
  }
  return TRUE;
}

static gboolean read_numbers(PipReader *self, PipFaceRun *run, int start, gint64 first) {
  run->face.number = run->last = first;
  if (pip_reader_accept(self, "..") && !pip_reader_take_integer(self, &run->last))
    return FALSE;
  PipPlace place = {start, self->parser.scanner.at};
  if (run->face.has_number)
    return pip_reader_fail(self, place, _("A face shows only one number"));
  run->face.has_number = TRUE;
  return run->last >= first ||
         pip_reader_fail(self, place, _("A range of faces goes from the lower to the higher"));
}

/* What stands between two plus signs. */
static gboolean read_term(PipReader *self, PipUse use, PipFaceRun *run, GArray *symbols) {
  gunichar next = pip_reader_peek(self);
  int start = self->parser.scanner.at;
  gboolean has_count = next == '-' || next == '+' || pip_scanner_at_digit(&self->parser.scanner);
  PipSymbolCount symbol = {.count = 1};
  if (has_count && !pip_reader_take_integer(self, &symbol.count))
    return FALSE;
  PipScanner ahead = pip_parser_look_ahead(&self->parser);
  if (has_count && !pip_scanner_at_name(&ahead))
    return read_numbers(self, run, start, symbol.count);
  if (pip_reader_accept(self, "blank")) {
    if (!has_count)
      return TRUE;
    pip_reader_fail(self, (PipPlace){start, self->parser.scanner.at},
                    _("Several blank faces are written like “2 x blank”"));
    if (use == PIP_USE_SHOWS_SYMBOL)
      pip_error_add_fix(self->parser.error, (PipPlace){ahead.at, ahead.at}, "x ");
    return FALSE;
  }
  PipPlace name = PIP_NOWHERE;
  if (!pip_reader_take_name(
          self, _("A face should come here: blank, a number, or symbols as in “2 hit + surge”"),
          &name))
    return FALSE;
  if (symbol.count < 0)
    return pip_reader_fail(self, (PipPlace){start, name.end},
                           _("A face cannot show fewer than none of a symbol"));
  symbol.slot = pip_reader_mention(self, use, name);
  g_array_append_val(symbols, symbol);
  return TRUE;
}

static gboolean read_run(PipReader *self, PipUse use, PipFaceRun *run) {
  g_autoptr(GArray) symbols = g_array_new(FALSE, FALSE, sizeof(PipSymbolCount));
  int start = pip_parser_look_ahead(&self->parser).at;
  do {
    if (!read_term(self, use, run, symbols))
      return FALSE;
  } while (pip_reader_accept(self, "+"));
  if (intern_symbols(self, symbols, &run->face.symbols))
    return TRUE;
  pip_error_locate(self->parser.error, (PipPlace){start, self->parser.scanner.at});
  return FALSE;
}

/* A symbol may be called x too: “2 x, …” and “2 x + y” show two of it. */
static gboolean at_count(PipReader *self) {
  if (pip_reader_peek(self) == '(')
    return TRUE;
  PipScanner ahead = self->parser.scanner;
  if (!pip_scanner_at_digit(&ahead))
    return FALSE;
  while (pip_scanner_at_digit(&ahead))
    pip_scanner_advance(&ahead);
  pip_scanner_skip_space(&ahead);
  if (pip_scanner_take(&ahead, "*"))
    return TRUE;
  if (pip_scanner_peek(&ahead) == 'x' && g_unichar_isdigit(pip_scanner_peek_second(&ahead)))
    return TRUE;
  if (!pip_scanner_take_word(&ahead, "x"))
    return FALSE;
  pip_scanner_skip_space(&ahead);
  if (pip_scanner_take(&ahead, "+"))
    return pip_scanner_at_digit(&ahead);
  return pip_scanner_peek(&ahead) && pip_scanner_peek(&ahead) != ',';
}

/* “4x1..13” has no word x. */
static gboolean take_times(PipReader *self) {
  gboolean is_joined = pip_reader_peek(self) == 'x' &&
                       g_unichar_isdigit(pip_scanner_peek_second(&self->parser.scanner));
  return (is_joined && pip_scanner_take(&self->parser.scanner, "x")) ||
         pip_reader_accept(self, "*") || pip_reader_expect(self, "x");
}

gboolean pip_read_faces(PipReader *self) {
  self->kind.faces = g_array_new(FALSE, FALSE, sizeof(PipFaceRun));
  do {
    PipFaceRun run = {0};
    if (at_count(self) &&
        (!(run.count = pip_reader_take_formula(self, pip_parse_primary, PIP_WHEN_START)) ||
         !pip_reader_refuse_dice(self, run.count) || !take_times(self)))
      return FALSE;
    if (!read_run(self, PIP_USE_SHOWS_SYMBOL, &run))
      return FALSE;
    g_array_append_val(self->kind.faces, run);
  } while (pip_reader_accept(self, ","));
  return TRUE;
}

gboolean pip_read_face(PipReader *self) {
  int start = pip_parser_look_ahead(&self->parser).at;
  PipFaceRun run = {0};
  if (!read_run(self, PIP_USE_TURNS_TO_SYMBOL, &run))
    return FALSE;
  self->step->face = run.face;
  return run.last == run.face.number ||
         pip_reader_fail(self, (PipPlace){start, self->parser.scanner.at},
                         _("A die is turned to one face, not to a range of them"));
}
