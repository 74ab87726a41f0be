#include "sentences/revision.h"

#include "notation/scanner.h"
#include "sentences/names.h"

#define INDENT 2

typedef struct {
  PipPlace place;
  char *text;
} Splice;

static void splice_clear(Splice *self) {
  g_free(self->text);
}

PipRevision *pip_revision_new(const PipOutline *outline) {
  PipRevision *self = g_new(PipRevision, 1);
  *self = (PipRevision){outline, g_array_new(FALSE, FALSE, sizeof(Splice))};
  g_array_set_clear_func(self->splices, (GDestroyNotify)splice_clear);
  return self;
}

void pip_revision_free(PipRevision *self) {
  g_array_unref(self->splices);
  g_free(self->to_share);
  g_free(self->renamed_from);
  g_free(self->renamed_to);
  g_free(self);
}

void pip_revision_splice(PipRevision *self, PipPlace place, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_array_append_vals(self->splices, &(Splice){place, g_strdup_vprintf(format, arguments)}, 1);
  va_end(arguments);
}

static int start_of(const PipOutline *outline, int index) {
  return index < (int)outline->lines->len ? pip_outline_get_line(outline, index)->cut.whole.start
                                          : outline->length;
}

void pip_revision_insert(PipRevision *self, int before, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);

  int at = start_of(self->outline, before);
  int indent = INDENT * pip_outline_get_depth_before(self->outline, before);
  g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
  /* A lone carriage return at the start asks for a line break where there is none yet. */
  g_autoptr(GString) out = g_string_new("\r");
  for (char **line = lines; *line; line++)
    g_string_append_printf(out, "%*s%s\n", **line ? indent : 0, "", *line);
  pip_revision_splice(self, (PipPlace){at, at}, "%s", out->str);
}

void pip_revision_remove_lines(PipRevision *self, int first, int last) {
  pip_revision_splice(self,
                      (PipPlace){start_of(self->outline, first), start_of(self->outline, last + 1)},
                      "%s", "");
}

void pip_revision_carry_line(PipRevision *self, int index, int before) {
  const char *text = self->outline->text;
  const Splice *splice = &g_array_index(self->splices, Splice, 0);
  PipPlace words = pip_outline_get_words(self->outline, pip_outline_get_line(self->outline, index));
  pip_revision_insert(self, before, "%.*s%s%.*s", splice->place.start - words.start,
                      text + words.start, splice->text, words.end - splice->place.end,
                      text + splice->place.end);
  g_array_remove_index(self->splices, 0);
  pip_revision_remove_lines(self, index, index);
}

void pip_revision_rename(PipRevision *self, PipNameSort sort, const char *name,
                         const char *new_name) {
  g_autoptr(GArray) uses = pip_outline_list_uses(self->outline, sort, name);
  for (guint i = 0; i < uses->len; i++)
    pip_revision_splice(self, g_array_index(uses, PipPlace, i), "%s", new_name);
  if (self->renamed_from)
    return;
  self->renamed_sort = sort;
  self->renamed_from = g_strdup(name);
  self->renamed_to = g_strdup(new_name);
}

char *pip_revision_add_input(PipRevision *self, const char *label, const char *value,
                             gboolean opens) {
  g_autofree char *tidy = pip_label_tidy(label);
  g_autofree char *free_label = pip_outline_make_label(self->outline, tidy);
  char *name = pip_outline_make_name(self->outline, free_label);
  pip_revision_insert(self, pip_outline_find_home(self->outline, PIP_STEP_INPUT),
                      "input %s%s \"%s\" = %s", opens ? PIP_OPEN_HERE : "", name, free_label,
                      value);
  return name;
}

/* Inputs come first, then dice and decks, then what happens, and last what comes of it. */
static int rank_of(PipStepKind kind) {
  if (kind == PIP_STEP_INPUT)
    return 0;
  if (kind == PIP_STEP_DIE || kind == PIP_STEP_DECK)
    return 1;
  if (kind == PIP_STEP_RESULT || kind == PIP_STEP_GIVEN)
    return 3;
  return kind == PIP_STEP_OUTCOME ? 4 : kind == PIP_STEP_AIM ? 5 : 2;
}

int pip_outline_find_home(const PipOutline *self, PipStepKind kind) {
  int home = 0;
  for (int i = 0; i < (int)self->lines->len; i = pip_outline_get_line(self, i)->last + 1) {
    const PipOutlineLine *line = pip_outline_get_line(self, i);
    if (pip_outline_line_is(line, PIP_STEP_REMARK))
      continue;
    int rank = rank_of(line->step ? line->step->kind : PIP_STEP_SET);
    if (rank <= rank_of(kind))
      home = line->last + 1;
    else if (rank_of(kind) <= 1)
      break;
  }
  return home;
}

static int compare_splices(gconstpointer a, gconstpointer b) {
  const PipPlace *first = &((const Splice *)a)->place, *second = &((const Splice *)b)->place;
  return first->start != second->start ? first->start - second->start : first->end - second->end;
}

static void append_new_text(GString *out, const char *text, PipRevised *revised) {
  if (*text == '\r' && out->len && out->str[out->len - 1] != '\n')
    g_string_append_c(out, '\n');
  for (const char *at = text + (*text == '\r'); *at; at++) {
    if (*at != *PIP_OPEN_HERE && *at != *PIP_FOCUS_HERE) {
      g_string_append_c(out, *at);
    } else if (revised->focus < 0) {
      revised->focus = (int)out->len;
      revised->opens = *at == *PIP_OPEN_HERE;
    }
  }
}

/* “d6!>=4” would explode on 4 or more, where the “>= 4” was about the total. */
static void append_old_text(GString *out, const char *text, int length) {
  if (length > 0 && g_str_has_suffix(out->str, "!") &&
      (strchr("<>=!", *text) || g_str_has_prefix(text, "≥") || g_str_has_prefix(text, "≤")))
    g_string_append_c(out, ' ');
  g_string_append_len(out, text, MAX(0, length));
}

PipRevised pip_revision_splice_all(const PipRevision *self) {
  PipRevised revised = {.focus = -1};
  GString *out = g_string_new(NULL);
  int copied = 0;
  /* The sort is stable, so what is put at one place stays in order. */
  g_array_sort(self->splices, compare_splices);
  for (guint i = 0; i < self->splices->len; i++) {
    const Splice *splice = &g_array_index(self->splices, Splice, i);
    append_old_text(out, self->outline->text + copied, splice->place.start - copied);
    append_new_text(out, splice->text, &revised);
    copied = MAX(copied, splice->place.end);
  }
  append_old_text(out, self->outline->text + copied, self->outline->length - copied);
  revised.text = g_string_free(out, FALSE);
  return revised;
}

void pip_revised_clear(PipRevised *self) {
  g_clear_pointer(&self->text, g_free);
}

char *pip_label_tidy(const char *text) {
  GString *out = g_string_new(NULL);
  for (const char *at = text; *at; at = g_utf8_next_char(at)) {
    gunichar c = g_utf8_get_char(at);
    g_string_append_unichar(out, pip_quote_length(at) ? 0x2033 : g_unichar_iscntrl(c) ? ' ' : c);
  }
  return g_strstrip(g_string_free(out, FALSE));
}
