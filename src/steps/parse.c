#include <glib/gi18n.h>

#include "steps/reader.h"

G_DEFINE_QUARK(pip - shared - error - quark, pip_shared_error)

static PipBlock *last_block(const PipStep *step) {
  return &g_array_index(step->blocks, PipBlock, step->blocks->len - 1);
}

static void add_block(PipStep *step, PipNode *condition, PipStepLine *line) {
  if (!step->blocks)
    step->blocks = g_array_new(FALSE, FALSE, sizeof(PipBlock));
  g_array_append_vals(step->blocks, &(PipBlock){condition, g_ptr_array_new(), line}, 1);
}

/* The line is an “else”, an “or” or an “end”. */
static gboolean go_on_with(PipReader *self, GPtrArray *open, PipStep *line) {
  const PipForm *form = line->line->form;
  PipStep *step = open->len ? open->pdata[open->len - 1] : NULL;
  if (form->role == PIP_FORM_CLOSES) {
    if (!step)
      return pip_reader_fail(self, line->place, _("This “end” has no block to close"));
    step->end_line = g_steal_pointer(&line->line);
    g_ptr_array_set_size(open, (int)open->len - 1);
    return TRUE;
  }
  gboolean is_else = form->kind == PIP_STEP_IF;
  if (!step || step->kind != form->kind)
    return pip_reader_fail(self, line->place,
                           /* Translators: “else” and “if”, or “or” and “choose”. */
                           _("“%s” belongs directly inside “%s” and its “end”"),
                           form->parts[0].word, is_else ? "if" : "choose");
  if (is_else && !last_block(step)->condition)
    return pip_reader_fail(self, line->place,
                           _("Only “end” can follow the block of a plain “else”"));
  add_block(step, line->formula, g_steal_pointer(&line->line));
  return TRUE;
}

static void add_input(PipReader *self, const PipStep *step) {
  PipStepsInput input = self->input;
  input.name = pip_reader_slice(self, pip_step_line_find_blank(step->line, PIP_BLANK_NUMBER));
  input.label = g_strdup(step->label);
  input.value_place = pip_step_line_find_blank(step->line, PIP_BLANK_VALUE);
  input.range_place = (PipPlace){input.value_place.end, step->place.end};
  g_array_append_val(self->steps->inputs, input);
  g_array_append_val(self->steps->input_slots, step->target);
}

/* The place of the step's line is the place of the kind. */
static gboolean add_kind(PipReader *self, PipStep *step) {
  PipPlace name = pip_step_line_find_blank(step->line, PIP_BLANK_NEW_KIND);
  PipPieceKind *kind = &self->kind;
  kind->name = pip_reader_slice(self, name);
  if (pip_reader_look_up(self, self->kinds, name) >= 0)
    return pip_reader_fail(self, name, _("There is already a die or deck named “%s”"), kind->name);
  kind->slot = pip_reader_add_slot(self, kind->name);
  kind->is_deck = step->kind == PIP_STEP_DECK;
  kind->place = kind->declaration = step->place;
  g_hash_table_insert(self->kinds, pip_name_fold(kind->name),
                      GINT_TO_POINTER(self->steps->kinds->len));
  g_array_append_val(self->steps->kinds, *kind);
  *kind = (PipPieceKind){0};
  return TRUE;
}

/* Takes the step. */
static gboolean add_step(PipReader *self, GPtrArray *open, PipStep *step) {
  const PipForm *form = step->line->form;
  PipFormRole role = form ? form->role : PIP_FORM_ANYWHERE;
  g_ptr_array_add(self->steps->all, step);
  g_ptr_array_add(open->len ? last_block(open->pdata[open->len - 1])->steps : self->steps->body,
                  step);
  if (role == PIP_FORM_OUTSIDE && open->len)
    return pip_reader_fail(self, step->place,
                           _("“%s” cannot stand inside a block. Move it past the block’s “end”"),
                           form->parts[0].word);
  if (role == PIP_FORM_OPENS) {
    if (open->len == PIP_MAX_NESTING)
      return pip_error_set(self->parser.error, PIP_ERROR_SIZE_LIMIT, step->place,
                           _("The blocks are nested deeper than the limit of %d"), PIP_MAX_NESTING);
    add_block(step, step->kind == PIP_STEP_IF ? g_steal_pointer(&step->formula) : NULL, NULL);
    g_ptr_array_add(open, step);
  }
  if (step->kind == PIP_STEP_INPUT)
    add_input(self, step);
  return (step->kind != PIP_STEP_DIE && step->kind != PIP_STEP_DECK) || add_kind(self, step);
}

static gboolean read_lines(PipReader *self, gboolean only_kinds) {
  g_autoptr(GPtrArray) open = g_ptr_array_new();
  for (int at = 0; at < self->steps->length;) {
    PipStepLine line = pip_reader_cut_line(self, at, self->steps->length);
    at = line.whole.end;
    g_autoptr(PipStep) step = pip_read_line(self, &line);
    if (!step)
      return FALSE;
    const PipForm *form = step->line->form;
    if (only_kinds && form && form->kind != PIP_STEP_DIE && form->kind != PIP_STEP_DECK)
      return pip_reader_fail(self, step->place, _("Only dice and decks can be shared"));
    gboolean goes_on = form && (form->role == PIP_FORM_CONTINUES || form->role == PIP_FORM_CLOSES);
    if (step->by_opponent && (goes_on || !pip_step_has_choice(step)))
      return pip_reader_fail(self, step->line->opponent,
                             _("“opponent” goes before a step with a choice, as in “opponent "
                               "reroll up to 1 of pool”"));
    if (!(goes_on ? go_on_with(self, open, step) : add_step(self, open, g_steal_pointer(&step))))
      return FALSE;
  }
  return !open->len || pip_reader_fail(self, ((PipStep *)open->pdata[open->len - 1])->place,
                                       _("This block is never closed: “end” is missing"));
}

/* Folded name → where the steps first roll, draw or shuffle a kind of that name. */
static GHashTable *find_used_kinds(PipReader *self) {
  GHashTable *used = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
  for (guint i = self->steps->all->len; i-- > 0;) {
    const PipStep *step = self->steps->all->pdata[i];
    for (guint j = step->parts ? step->parts->len : 1; j-- > 0;) {
      PipPlace name = step->parts ? g_array_index(step->parts, PipRollPart, j).name
                                  : pip_step_line_find_blank(step->line, PIP_BLANK_DECK);
      g_autofree char *written = name.start >= 0 ? pip_reader_slice(self, name) : NULL;
      if (written && pip_reader_look_up(self, self->kinds, name) < 0)
        g_hash_table_insert(used, pip_name_fold(written), g_memdup2(&name, sizeof name));
    }
  }
  return used;
}

/* Reads again, into these steps, the shared declarations that they use. */
static gboolean adopt_kinds(PipReader *self, const PipSteps *shared) {
  g_autoptr(GHashTable) used = find_used_kinds(self);
  GArray *kinds = self->steps->kinds;
  int offset = self->steps->length + 1;
  for (guint i = 0; i < shared->kinds->len; i++) {
    const PipPieceKind *kind = &g_array_index(shared->kinds, PipPieceKind, i);
    g_autofree char *folded = pip_name_fold(kind->name);
    const PipPlace *use = g_hash_table_lookup(used, folded);
    if (!use)
      continue;
    PipStepLine line =
        pip_reader_cut_line(self, offset + kind->place.start, offset + shared->length);
    g_autoptr(PipStep) step = pip_read_line(self, &line);
    if (!step || !add_kind(self, step))
      return FALSE;
    g_array_index(kinds, PipPieceKind, kinds->len - 1).place = *use;
  }
  return TRUE;
}

static gboolean check_text(const char *text, GError **error) {
  const char *end = NULL;
  if (strlen(text) > PIP_MAX_FILE_BYTES)
    return pip_error_set(error, PIP_ERROR_SIZE_LIMIT, PIP_NOWHERE,
                         _("The steps are longer than the limit of %d MiB"),
                         (int)(PIP_MAX_FILE_BYTES >> 20));
  return g_utf8_validate(text, -1, &end) ||
         pip_error_set(error, PIP_ERROR_SYNTAX, (PipPlace){(int)(end - text), (int)(end - text)},
                       _("The steps are not UTF-8 text"));
}

static PipSteps *parse(const char *text, const PipSteps *shared, gboolean only_kinds,
                       GError **error) {
  if (!check_text(text, error))
    return NULL;
  g_autoptr(PipSteps) steps = pip_steps_new_empty(text, shared ? shared->store->text : NULL);
  g_auto(PipReader) reader = {0};
  pip_reader_init(&reader, steps, error);
  if (!read_lines(&reader, only_kinds) || (shared && !adopt_kinds(&reader, shared)) ||
      !pip_resolve_kinds(&reader, shared) || !pip_resolve_names(&reader, shared) ||
      !pip_check_hands(&reader) || (!only_kinds && !pip_check_results(&reader))) {
    pip_steps_place_error(steps, error);
    return NULL;
  }
  return g_steal_pointer(&steps);
}

PipSteps *pip_steps_parse_shared(const char *shared, GError **error) {
  return parse(shared, NULL, TRUE, error);
}

PipSteps *pip_steps_parse(const char *text, const char *shared, GError **error) {
  if (!shared || !*shared)
    return parse(text, NULL, FALSE, error);
  g_autoptr(GError) fault = NULL;
  g_autoptr(PipSteps) kinds = pip_steps_parse_shared(shared, &fault);
  if (kinds)
    return parse(text, kinds, FALSE, error);
  g_autoptr(PipRemark) remark = pip_remark_new_from_error(fault);
  int line = 0, column = 0;
  pip_place_get_position(remark->place, shared, &line, &column);
  g_set_error(error, PIP_SHARED_ERROR, fault->code, _("In the shared dice and decks, line %d: %s"),
              line, fault->message);
  return NULL;
}
