#include "support.h"

void desk_show(Desk *self, const char *text) {
  char *copy = g_strdup(text);
  desk_clear(self);
  self->text = copy;
  self->outline = pip_outline_new(copy, &self->around);
  g_assert_nonnull(self->outline);
  self->sentences = pip_outline_say(self->outline);
}

void desk_clear(Desk *self) {
  g_clear_pointer(&self->text, g_free);
  g_clear_pointer(&self->sentences, g_ptr_array_unref);
  g_clear_pointer(&self->outline, pip_outline_free);
}

void desk_apply(Desk *self, const PipRevision *revision) {
  g_assert_nonnull(revision);
  self->last = pip_revision_apply(revision);
  desk_show(self, self->last.text);
  pip_revised_clear(&self->last);
}

const PipSentence *desk_find_sentence(Desk *self, const char *start) {
  for (guint i = self->sentences->len; i-- > 0;) {
    g_autofree char *words = pip_sentence_read(self->sentences->pdata[i]);
    if (g_str_has_prefix(words, start))
      return self->sentences->pdata[i];
  }
  g_error("No sentence starts with “%s” in:\n%s", start, self->text);
}

const PipToken *desk_find_blank(Desk *self, const char *sentence, const char *blank) {
  const PipSentence *found = desk_find_sentence(self, sentence);
  guint n_tokens = found->tokens->len;
  for (guint i = 0; i < 2 * n_tokens; i++) {
    const PipToken *token = found->tokens->pdata[i < n_tokens ? i : i - n_tokens];
    if (token->source && g_str_equal(i < n_tokens ? token->text : token->role, blank))
      return token;
  }
  g_assert_cmpstr(found->handle->role, ==, blank);
  return found->handle;
}

void desk_pick(Desk *self, const char *sentence, const char *blank, const char *offer) {
  g_autoptr(GPtrArray) offers = pip_token_list_offers(desk_find_blank(self, sentence, blank));
  for (guint i = offers->len; i-- > 0;) {
    const PipOffer *found = offers->pdata[i];
    g_autofree char *in_full =
        g_strdup_printf("%s: %s", found->section ? found->section : "", found->label);
    if (g_str_equal(found->label, offer) || g_str_equal(in_full, offer)) {
      desk_apply(self, found->revision);
      return;
    }
  }
  g_error("“%s” does not offer “%s” in:\n%s", blank, offer, self->text);
}

void desk_add(Desk *self, const char *step) {
  desk_pick(self, "", "Add Step", step);
}

void desk_type(Desk *self, const char *sentence, const char *blank, const char *text) {
  g_autoptr(GError) error = NULL;
  g_autoptr(PipRevision) revision =
      pip_token_type(desk_find_blank(self, sentence, blank), text, &error);
  g_assert_no_error(error);
  desk_apply(self, revision);
}
