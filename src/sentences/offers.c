/* What can be picked for a blank, or typed into it. */

#include <glib/gi18n.h>

#include "sentences/phrase.h"
#include "steps/reader.h"

static void offer_free(PipOffer *self) {
  g_free(self->section);
  g_free(self->label);
  pip_revision_free(self->revision);
  g_clear_pointer(&self->question, pip_token_free);
  g_free(self);
}

GPtrArray *pip_offers_new(void) {
  return g_ptr_array_new_with_free_func((GDestroyNotify)offer_free);
}

void pip_offering_start_section(PipOffering *self, const char *section) {
  g_free(self->section);
  self->section = g_strdup(section);
}

PipOffer *pip_offer(PipOffering *self, const char *label) {
  PipOffer *offer = g_new(PipOffer, 1);
  *offer = (PipOffer){g_strdup(self->section), g_strdup(label),
                      .revision = pip_revision_new(self->spot->outline)};
  g_ptr_array_add(self->offers, offer);
  return offer;
}

static gboolean stands_at(const PipSpot *spot, PipPlace place, const char *text) {
  g_autofree char *present = pip_outline_slice(spot->outline, place);
  return *text && pip_name_equal(g_strstrip(present), text + strspn(text, " "));
}

PipOffer *pip_offer_formula(PipOffering *self, const char *label, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *formula = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  PipOffer *offer = pip_offer(self, label);
  offer->is_current = self->spot->node && stands_at(self->spot, self->spot->node->place, formula);
  pip_spot_put(self->spot, offer->revision, formula);
  return offer;
}

PipOffer *pip_offer_splice(PipOffering *self, const char *label, PipPlace place, const char *format,
                           ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  PipOffer *offer = pip_offer(self, label);
  offer->is_current = stands_at(self->spot, place, text);
  pip_revision_splice(offer->revision, place, "%s", text);
  return offer;
}

void pip_offer_removal(PipOffering *self, const char *label) {
  if (self->spot->removal.end > self->spot->removal.start)
    pip_offer_splice(self, label, self->spot->removal, PIP_FOCUS_HERE);
}

GPtrArray *pip_token_list_offers(const PipToken *self) {
  PipOffering offering = {pip_offers_new(), &self->source->spot};
  if (self->source->offer)
    self->source->offer(&offering, offering.spot);
  g_free(offering.section);
  return offering.offers;
}

/* Whether the line can still be read. What it means is checked once it stands among the others. */
static gboolean check_line(const PipRevision *revision, int index, GError **error) {
  g_auto(PipRevised) revised = pip_revision_splice_all(revision);
  g_autoptr(PipSteps) steps = pip_steps_new_empty(revised.text, NULL);
  g_auto(PipReader) reader = {0};
  pip_reader_init(&reader, steps, error);
  PipStepLine line = {0};
  for (int i = 0; i <= index; i++)
    line = pip_reader_cut_line(&reader, line.whole.end, steps->length);
  g_autoptr(PipStep) step = pip_read_line(&reader, &line);
  return step != NULL;
}

PipRevision *pip_token_type(const PipToken *self, const char *text, GError **error) {
  const PipSpot *spot = &self->source->spot;
  g_autofree char *line =
      g_strstrip(g_strdelimit(g_strdup(text), "\r\n\t" PIP_OPEN_HERE PIP_FOCUS_HERE, ' '));
  g_autoptr(PipRevision) revision = pip_revision_new(spot->outline);
  if (!self->source->type(spot, line, revision, error) ||
      !check_line(revision, spot->line->index, error))
    return NULL;
  return g_steal_pointer(&revision);
}

static void add_completion(GStrvBuilder *completions, const char *text, const char *word,
                           const char *name) {
  g_autofree char *folded_word = pip_name_fold(word);
  g_autofree char *folded_name = pip_name_fold(name);
  g_autofree char *whole = g_strdup_printf("%.*s%s", (int)(word - text), text, name);
  if (g_str_has_prefix(folded_name, folded_word) && !g_str_equal(folded_name, folded_word))
    g_strv_builder_add(completions, whole);
}

GStrv pip_token_complete(const PipToken *self, const char *text) {
  static const char *const of_pieces[] = {"face", "sides", "copies"};
  const PipSpot *spot = &self->source->spot;
  g_autoptr(GStrvBuilder) completions = g_strv_builder_new();
  const char *word = text + strlen(text);
  while (word > text &&
         (g_unichar_isalnum(g_utf8_get_char(g_utf8_prev_char(word))) || word[-1] == '_'))
    word = g_utf8_prev_char(word);
  gboolean after_dot = word > text && word[-1] == '.';
  if (self->typing == PIP_TYPING_WORDS || (!*word && !after_dot))
    return g_strv_builder_end(completions);

  gboolean of_piece = spot->is_for_piece || strstr(text, "where");
  for (guint i = 0; i < spot->outline->names->len; i++) {
    const PipKnownName *known = spot->outline->names->pdata[i];
    gboolean is_variable = known->sort == PIP_NAMES_NUMBER || known->sort == PIP_NAMES_HAND;
    if (after_dot     ? known->sort == PIP_NAMES_SYMBOL
        : is_variable ? known->first_line < spot->scope
                      : of_piece)
      add_completion(completions, text, word, known->name);
  }
  for (gsize i = 0; of_piece && !after_dot && i < G_N_ELEMENTS(of_pieces); i++)
    add_completion(completions, text, word, of_pieces[i]);
  return g_strv_builder_end(completions);
}

static void offer_fix(PipOffering *offering, const PipFix *fix) {
  g_autofree char *old = pip_outline_slice(offering->spot->outline, fix->place);
  g_autofree char *label = *fix->spelling ? g_strdup_printf(_("Use “%s”"), fix->spelling)
                                          /* Translators: a button; %s is a part of a step. */
                                          : g_strdup_printf(_("Remove “%s”"), g_strstrip(old));
  /* Only the order of outcomes is mended across lines. */
  const char *words = !strchr(fix->spelling, '\n')           ? label
                      : strlen(old) == strlen(fix->spelling) ? _("Move It Up")
                                                             : _("Keep This Order and the Rule");
  if (fix->place.start >= 0 && fix->place.end <= offering->spot->outline->length)
    pip_offer_splice(offering, words, fix->place, "%s", fix->spelling)->is_current = FALSE;
}

static const char *find_unknown_name(const PipOutline *self, PipPlace place) {
  for (guint i = 0; i < self->steps->store->nodes->len; i++) {
    const PipNode *node = self->steps->store->nodes->pdata[i];
    if (node->kind != PIP_NODE_KNOB || node->place.start != place.start ||
        node->place.end != place.end)
      continue;
    for (PipNameSort sort = PIP_NAMES_HAND; sort <= PIP_NAMES_DECK; sort++)
      if (pip_outline_find_name(self, sort, node->name))
        return NULL;
    const PipKnownName *number = pip_outline_find_name(self, PIP_NAMES_NUMBER, node->name);
    return number && number->first_line < 0 ? NULL : node->name;
  }
  return NULL;
}

GPtrArray *pip_outline_offer_mends(const PipOutline *self, const PipRemark *fault) {
  PipOffering offering = {pip_offers_new(), &(PipSpot){self}};
  for (guint i = 0; i < fault->fixes->len; i++)
    offer_fix(&offering, fault->fixes->pdata[i]);
  if (self->around.is_shared)
    return offering.offers;

  const char *name = find_unknown_name(self, fault->place);
  if (name) {
    int home = pip_outline_find_home(self, PIP_STEP_INPUT);
    g_autofree char *input = g_strdup_printf(_("Make “%s” an Input"), name);
    g_autofree char *zero = g_strdup_printf(_("Start “%s” at 0"), name);
    pip_revision_insert(pip_offer(&offering, input)->revision, home, "input %s = 1", name);
    if (pip_outline_find_name(self, PIP_NAMES_NUMBER, name))
      pip_revision_insert(pip_offer(&offering, zero)->revision, home, "%s = 0", name);
  }
  g_autoptr(PipRevision) completion = pip_revision_new(self);
  completion->completes = TRUE;
  g_auto(PipRevised) completed = pip_revision_apply(completion);
  if ((int)strlen(completed.text) > self->length)
    pip_offer(&offering, _("Add What Is Missing"))->revision->completes = TRUE;
  return offering.offers;
}
