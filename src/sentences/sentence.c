#include <glib/gi18n.h>

#include "sentences/phrase.h"

#define MAX_SUMMARY_CHARACTERS 140

static void sentence_free(PipSentence *self) {
  g_ptr_array_unref(self->tokens);
  g_clear_pointer(&self->handle, pip_token_free);
  g_free(self);
}

static gboolean type_note(const PipSpot *spot, const char *text, PipRevision *revision,
                          GError **error) {
  if (*text)
    pip_revision_splice(revision, spot->place, "# %s", text);
  else if (pip_outline_line_is(spot->line, PIP_STEP_REMARK))
    pip_revision_splice(revision, spot->place, "#");
  else
    pip_revision_splice(revision, (PipPlace){spot->line->step->place.end, spot->place.end}, "%s",
                        "");
  return TRUE;
}

static GPtrArray *say_note(const PipSpot *line) {
  if (line->line->cut.comment.start < 0)
    return pip_phrase_new();
  PipSpot spot = pip_spot_enter(line, NULL, line->line->cut.comment, PIP_BINDS_NOT_AT_ALL);
  char *note =
      g_strstrip(pip_outline_slice(spot.outline, (PipPlace){spot.place.start + 1, spot.place.end}));
  PipToken *token = pip_token_new(PIP_TOKEN_NOTE, &spot, _("Note"), NULL);
  return pip_phrase_of(pip_token_allow_typing(token, PIP_TYPING_WORDS, type_note, g_strdup(note)),
                       note);
}

static GPtrArray *say_line(const PipSpot *spot) {
  if (!spot->line->step) {
    GPtrArray *code = pip_say_code(spot, NULL);
    ((PipToken *)code->pdata[0])->source->type = pip_type_verbatim;
    return code;
  }
  gboolean has_words = spot->line->step->line->form && spot->line->step->line->form->sentence;
  return pip_phrase_join(has_words ? pip_say_step(spot) : pip_phrase_new(), say_note(spot));
}

static int find_scope(const PipOutline *self, const PipOutlineLine *line) {
  if (pip_outline_line_is(line, PIP_STEP_AIM) || pip_outline_line_is(line, PIP_STEP_OUTCOME) ||
      (line->step && line->step->is_bare))
    return (int)self->lines->len;
  /* A loop's test is also made after each pass. */
  return pip_outline_line_is(line, PIP_STEP_REPEAT_UNTIL) ? line->last : line->index;
}

static void offer_branches(PipOffering *offering, const PipSpot *spot) {
  const PipOutline *outline = spot->outline;
  int start = pip_outline_get_words(outline, spot->line).start;
  int indent = start - spot->line->cut.whole.start;
  g_autofree char *condition = pip_default_condition(outline, spot->line->opener);
  if (pip_outline_line_is(pip_outline_get_line(outline, spot->line->opener),
                          PIP_STEP_CHOOSE_BLOCK)) {
    pip_offer_splice(offering, _("Or"), (PipPlace){start, start}, PIP_FOCUS_HERE "or\n%*s", indent,
                     "");
    return;
  }
  pip_offer_splice(offering, _("Otherwise"), (PipPlace){start, start}, PIP_FOCUS_HERE "else\n%*s",
                   indent, "");
  pip_offer_splice(offering, _("Otherwise, If…"), (PipPlace){start, start},
                   "else if " PIP_FOCUS_HERE "%s\n%*s", condition, indent, "");
}

static GPtrArray *say_further_block(const PipSpot *end) {
  const PipOutlineLine *opener = pip_outline_get_line(end->outline, end->line->opener),
                       *last = opener;
  for (int i = opener->index + 1; i < end->line->index; i++) {
    const PipOutlineLine *line = pip_outline_get_line(end->outline, i);
    if (line->opener == opener->index && pip_outline_line_get_role(line) == PIP_FORM_CONTINUES)
      last = line;
  }
  if (opener->step->kind == PIP_STEP_CHOOSE_BLOCK)
    return pip_say_more(end, _("Or"), _("Add Another Option"), offer_branches);
  if (opener->step->kind == PIP_STEP_IF && last->step->formula)
    return pip_say_more(end, _("Otherwise"), _("Add What Happens Otherwise"), offer_branches);
  return pip_phrase_new();
}

static PipSentence *add_sentence(GPtrArray *sentences, PipSentence sentence) {
  g_ptr_array_add(sentences, g_memdup2(&sentence, sizeof sentence));
  return sentences->pdata[sentences->len - 1];
}

static PipSentence *add_gap(GPtrArray *sentences, const PipOutline *self, int before) {
  gboolean is_last = before == (int)self->lines->len;
  PipSpot spot = {self, .scope = before, .place = PIP_NOWHERE, .index = is_last ? -1 : before};
  const char *words = self->around.is_shared ? _("Add Die or Deck") : _("Add Step");
  return add_sentence(
      sentences, (PipSentence){PIP_SENTENCE_GAP, before, pip_outline_get_depth_before(self, before),
                               .tokens = pip_say_more(&spot, words, words, pip_offer_steps)});
}

GPtrArray *pip_outline_say(const PipOutline *self) {
  GPtrArray *sentences = g_ptr_array_new_with_free_func((GDestroyNotify)sentence_free);
  for (guint i = 0; i < self->lines->len; i++) {
    const PipOutlineLine *line = self->lines->pdata[i];
    PipFormRole role = pip_outline_line_get_role(line);
    PipSpot spot = {self,
                    line,
                    .scope = find_scope(self, line),
                    .place = pip_outline_get_words(self, line),
                    .role = _("Number"),
                    .index = -1};
    PipSentence *gap = role == PIP_FORM_CONTINUES || role == PIP_FORM_CLOSES
                           ? add_gap(sentences, self, line->index)
                           : NULL;
    if (gap && role == PIP_FORM_CLOSES)
      pip_phrase_join(pip_phrase_join(gap->tokens, say_further_block(&spot)), say_note(&spot));
    else if (line->cut.comment.start >= 0 || !pip_outline_line_is(line, PIP_STEP_REMARK))
      add_sentence(sentences,
                   (PipSentence){gap ? PIP_SENTENCE_BRANCH : PIP_SENTENCE_STEP, line->index,
                                 line->depth, pip_outline_line_is(line, PIP_STEP_INPUT),
                                 say_line(&spot),
                                 pip_blank_new(&spot, _("Step Options"), pip_offer_arrangements)});
  }
  add_gap(sentences, self, (int)self->lines->len);
  return sentences;
}

char *pip_sentence_read(const PipSentence *self) {
  return pip_phrase_read(self->tokens);
}

int pip_sentence_find_blank(const PipSentence *self, int offset) {
  int found = -1, nearest = G_MAXINT;
  for (guint i = 0; i < self->tokens->len; i++) {
    const PipToken *token = self->tokens->pdata[i];
    if (token->source && token->kind != PIP_TOKEN_MORE && token->place.start >= offset &&
        token->place.start < nearest) {
      found = (int)i;
      nearest = token->place.start;
    }
  }
  return found;
}

static gboolean tells_what_happens(const PipOutlineLine *line) {
  return !pip_outline_line_is(line, PIP_STEP_INPUT) && !pip_outline_line_is(line, PIP_STEP_DIE) &&
         !pip_outline_line_is(line, PIP_STEP_DECK) && !pip_outline_line_is(line, PIP_STEP_REMARK);
}

char *pip_steps_summarize(const char *text, const char *shared) {
  g_autoptr(PipOutline) outline = pip_outline_new(text, &(PipSurroundings){shared});
  g_autoptr(GPtrArray) sentences = outline ? pip_outline_say(outline) : NULL;
  GString *out = g_string_new(NULL);
  for (guint i = 0; sentences && i < sentences->len; i++) {
    PipSentence *sentence = sentences->pdata[i];
    if (sentence->kind == PIP_SENTENCE_GAP ||
        !tells_what_happens(pip_outline_get_line(outline, sentence->line)))
      continue;
    if (((const PipToken *)sentence->tokens->pdata[sentence->tokens->len - 1])->kind ==
        PIP_TOKEN_NOTE)
      g_ptr_array_set_size(sentence->tokens, (int)sentence->tokens->len - 1);
    g_autofree char *words = pip_sentence_read(sentence);
    gboolean leads_on = ((const PipSentence *)sentences->pdata[i + 1])->depth > sentence->depth;
    g_string_append(out, out->len ? " " : "");
    /* Translators: ends a step that others follow inside, and any other step. */
    g_string_append_printf(out, leads_on ? C_("step", "%s:") : C_("step", "%s."), words);
  }
  if (g_utf8_strlen(out->str, -1) > MAX_SUMMARY_CHARACTERS) {
    const char *end = g_utf8_offset_to_pointer(out->str, MAX_SUMMARY_CHARACTERS - 1);
    g_string_append(g_string_truncate(out, end - out->str), "…");
  }
  return g_string_free(out, FALSE);
}
