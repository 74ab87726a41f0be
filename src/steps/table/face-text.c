#include <glib/gi18n.h>

#include "steps/faces.h"
#include "steps/table/face-table.h"

/* No name that anybody would give to a symbol. */
#define UNUSED_NAME "___"

/* Symbols have their slots in the order in which they were first written. */
static GArray *list_symbols(const PipSteps *steps, const PipPieceKind *kind) {
  GArray *slots = g_array_new(FALSE, FALSE, sizeof(int));
  for (int slot = 0; slot < steps->store->n_slots; slot++)
    if (steps->slot_kinds[slot] == PIP_SLOT_PIECE && slot != kind->slot)
      g_array_append_val(slots, slot);
  return slots;
}

static gboolean take_faces(PipFaceTable *self, const PipSteps *steps, GError **error) {
  const PipPieceKind *kind = &g_array_index(steps->kinds, PipPieceKind, 0);
  g_autoptr(GArray) slots = list_symbols(steps, kind);
  for (guint i = 0; i < slots->len; i++) {
    /* The text may have names that the grid would not let anybody give. */
    if (pip_face_table_add_symbol(self, UNUSED_NAME, error) < 0)
      return FALSE;
    g_free(self->symbols->pdata[i]);
    self->symbols->pdata[i] = g_strdup(steps->slot_names->pdata[g_array_index(slots, int, i)]);
  }
  for (guint i = 0; i < kind->faces->len; i++) {
    const PipFaceRun *run = &g_array_index(kind->faces, PipFaceRun, i);
    PipFaceRow *row = pip_face_table_add_row(self, error);
    if (!row)
      return FALSE;
    if (run->count) {
      PipPlace place = run->count->place;
      g_free(row->count);
      row->count = g_strstrip(g_strndup(steps->store->text + place.start, place.end - place.start));
    }
    row->has_number = run->face.has_number;
    row->first = run->face.number;
    row->last = run->last;
    for (guint j = 0; j < slots->len; j++)
      row->amounts[j] = pip_face_count_symbol(steps, &run->face, g_array_index(slots, int, j));
  }
  return TRUE;
}

PipFaceTable *pip_face_table_parse(const char *text, gboolean is_deck, GError **error) {
  g_autofree char *line =
      g_strdelimit(g_strconcat("deck " UNUSED_NAME ": ", text, NULL), "\r\n", ' ');
  g_autoptr(PipSteps) steps = pip_steps_parse_shared(line, error);
  g_autoptr(PipFaceTable) self = pip_face_table_new(is_deck);
  if (!steps || !take_faces(self, steps, error))
    return NULL;
  pip_face_table_find_rest(self);
  return g_steal_pointer(&self);
}

char *pip_face_row_write_number(const PipFaceRow *self) {
  if (!self->has_number)
    return g_strdup("");
  return self->first == self->last
             ? g_strdup_printf("%" G_GINT64_FORMAT, self->first)
             : g_strdup_printf("%" G_GINT64_FORMAT "..%" G_GINT64_FORMAT, self->first, self->last);
}

static char *write_face(const PipFaceTable *self, const PipFaceRow *row, const char *blank) {
  g_autofree char *number = pip_face_row_write_number(row);
  GString *face = g_string_new(pip_face_row_is_blank(row) ? blank : number);
  for (guint i = 0; i < self->symbols->len; i++) {
    if (!row->amounts[i])
      continue;
    g_string_append(face, face->len ? " + " : "");
    if (row->amounts[i] > 1)
      g_string_append_printf(face, "%" G_GINT64_FORMAT " ", row->amounts[i]);
    g_string_append(face, self->symbols->pdata[i]);
  }
  return g_string_free(face, FALSE);
}

char *pip_face_table_describe_row(const PipFaceTable *self, const PipFaceRow *row) {
  return write_face(self, row, C_("face", "blank"));
}

static gboolean is_shown(const PipFaceTable *self, guint symbol) {
  for (guint i = 0; i < self->rows->len; i++)
    if (((PipFaceRow *)self->rows->pdata[i])->amounts[symbol])
      return TRUE;
  return FALSE;
}

static void append_run(const PipFaceTable *self, const PipFaceRow *row, GString *text) {
  g_autofree char *count = pip_face_table_write_count(self, row);
  g_autofree char *face = write_face(self, row, "blank");
  /* Two of a symbol named x would be read as a count. */
  gboolean looks_counted =
      g_ascii_isdigit(*face) && g_ascii_tolower(face[strspn(face, "0123456789 ")]) == 'x';
  if (count[strspn(count, "0123456789")])
    g_string_append_printf(text, "(%s) x ", count);
  else if (!g_str_equal(count, "1") || looks_counted)
    g_string_append_printf(text, "%s x ", count);
  g_string_append(text, face);
}

char *pip_face_table_write(const PipFaceTable *self) {
  GString *text = g_string_new(NULL);
  for (guint i = 0; i < self->rows->len; i++) {
    g_string_append(text, i ? ", " : "");
    append_run(self, self->rows->pdata[i], text);
  }
  /* A symbol that no face shows just now stays known, to the grid and to the other steps. */
  for (guint i = 0; i < self->symbols->len; i++)
    if (!is_shown(self, i))
      g_string_append_printf(text, " + 0 %s", (char *)self->symbols->pdata[i]);
  return g_string_free(text, FALSE);
}

static char *list_faces(const PipFaceTable *self) {
  GString *list = g_string_new(NULL);
  for (guint i = 0; i < self->rows->len; i++) {
    const PipFaceRow *row = self->rows->pdata[i];
    g_autofree char *face = pip_face_table_describe_row(self, row);
    g_autofree char *count = pip_face_count_to_operand(row->count);
    g_string_append(list, i ? ", " : "");
    if (row == self->rest)
      /* Translators: in a list of the faces of a die or deck, as in “4 × key, the rest blank”. */
      g_string_append_printf(list, _("the rest %s"), face);
    else if (g_str_equal(count, "1"))
      g_string_append(list, face);
    else
      g_string_append_printf(list, "%s × %s", count, face);
  }
  return g_string_free(list, FALSE);
}

char *pip_face_table_summarize(const PipFaceTable *self) {
  g_autofree char *total = pip_face_table_write_total(self);
  g_autofree char *list = list_faces(self);
  guint64 n = 0;
  if (!g_ascii_string_to_unsigned(total, 10, 0, G_MAXUINT, &n, NULL))
    return g_steal_pointer(&list);
  return self->is_deck
             ? g_strdup_printf(ngettext("%u card: %s", "%u cards: %s", n), (guint)n, list)
             : g_strdup_printf(ngettext("%u face: %s", "%u faces: %s", n), (guint)n, list);
}
