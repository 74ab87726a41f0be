#include "sentences/phrase.h"

PipToken *pip_token_new(PipTokenKind kind, const PipSpot *spot, const char *role,
                        PipOfferFunc offer) {
  PipToken *self = g_new(PipToken, 1);
  *self = (PipToken){.kind = kind, .role = role, .place = spot ? spot->place : PIP_NOWHERE};
  if (spot)
    self->source = g_memdup2(&(PipTokenSource){*spot, offer}, sizeof(PipTokenSource));
  return self;
}

PipToken *pip_blank_new(const PipSpot *spot, const char *role, PipOfferFunc offer) {
  return pip_token_new(PIP_TOKEN_BLANK, spot, role, offer);
}

PipToken *pip_grammar_new(const PipSpot *spot, const char *role, PipOfferFunc offer) {
  PipToken *self = pip_blank_new(spot, role, offer);
  self->is_grammar = TRUE;
  return self;
}

void pip_token_free(PipToken *self) {
  g_free(self->text);
  g_free(self->typed);
  g_free(self->source);
  g_free(self);
}

PipToken *pip_token_allow_typing(PipToken *self, PipTyping typing, PipTypeFunc type, char *typed) {
  self->typing = typing;
  self->source->type = type;
  self->typed = typed ? typed : g_strdup("");
  return self;
}

GPtrArray *pip_phrase_new(void) {
  return g_ptr_array_new_with_free_func((GDestroyNotify)pip_token_free);
}

GPtrArray *pip_phrase_of(PipToken *token, char *text) {
  GPtrArray *self = pip_phrase_new();
  token = token ? token : pip_token_new(PIP_TOKEN_WORD, NULL, NULL, NULL);
  token->text = text;
  g_ptr_array_add(self, token);
  return self;
}

GPtrArray *pip_phrase_join(GPtrArray *self, GPtrArray *more) {
  g_ptr_array_extend_and_steal(self, more);
  return self;
}

GPtrArray *pip_phrase_bracket(GPtrArray *self) {
  return pip_phrase_fill("({inner})", NULL, "inner", self, NULL);
}

static GPtrArray *take_filling(const char *name, gsize length, GPtrArray *fillings) {
  for (guint i = 0; i < fillings->len; i += 2)
    if (fillings->pdata[i + 1] && strlen(fillings->pdata[i]) == length &&
        !strncmp(fillings->pdata[i], name, length))
      return g_steal_pointer(&fillings->pdata[i + 1]);
  return pip_phrase_of(NULL, g_strdup("…"));
}

/* What a translation leaves out still shows, at the end. */
GPtrArray *pip_phrase_fill_all(const char *pattern, PipToken *head, const GPtrArray *fillings) {
  g_autoptr(GPtrArray) left = g_ptr_array_copy((GPtrArray *)fillings, NULL, NULL);
  GPtrArray *self = pip_phrase_new();
  for (const char *at = pattern + strspn(pattern, " "); *at; at += strspn(at, " ")) {
    gboolean is_joined = at > pattern && at[-1] != ' ';
    const char *close = *at == '{' ? strchr(at, '}') : *at == '[' ? strchr(at, ']') : NULL;
    gsize length = close ? (gsize)(close - at - 1) : 1 + strcspn(at + 1, " {[");
    GPtrArray *part = !close ? pip_phrase_of(NULL, g_strndup(at, length))
                      : *at == '['
                          ? pip_phrase_of(g_steal_pointer(&head), g_strndup(at + 1, length))
                          : take_filling(at + 1, length, left);
    if (part->len)
      ((PipToken *)part->pdata[0])->is_joined |= is_joined;
    pip_phrase_join(self, part);
    at = close ? close + 1 : at + length;
  }
  if (head)
    pip_phrase_join(self, pip_phrase_of(head, g_strdup("…")));
  for (guint i = 1; i < left->len; i += 2)
    if (left->pdata[i])
      pip_phrase_join(self, left->pdata[i]);
  return self;
}

GPtrArray *pip_phrase_fill(const char *pattern, PipToken *head, ...) {
  g_autoptr(GPtrArray) fillings = g_ptr_array_new();
  va_list arguments;
  va_start(arguments, head);
  for (gpointer next = va_arg(arguments, gpointer); next; next = va_arg(arguments, gpointer))
    g_ptr_array_add(fillings, next);
  va_end(arguments);
  return pip_phrase_fill_all(pattern, head, fillings);
}

char *pip_phrase_read(const GPtrArray *self) {
  GString *out = g_string_new(NULL);
  for (guint i = 0; i < self->len; i++) {
    const PipToken *token = self->pdata[i];
    if (token->kind != PIP_TOKEN_MORE)
      g_string_append_printf(out, "%s%s", out->len && !token->is_joined ? " " : "", token->text);
  }
  return g_string_free(out, FALSE);
}

char *pip_pattern_read(const char *pattern, ...) {
  g_autoptr(GPtrArray) fillings = g_ptr_array_new();
  va_list arguments;
  va_start(arguments, pattern);
  for (char *name = va_arg(arguments, char *); name; name = va_arg(arguments, char *)) {
    const char *text = va_arg(arguments, const char *);
    g_autofree char *blank = g_strdup_printf("{%s}", name);
    if (!strstr(pattern, blank))
      continue;
    g_ptr_array_add(fillings, name);
    g_ptr_array_add(fillings, *text ? pip_phrase_of(NULL, g_strdup(text)) : pip_phrase_new());
  }
  va_end(arguments);
  g_autoptr(GPtrArray) phrase = pip_phrase_fill_all(pattern, NULL, fillings);
  return pip_phrase_read(phrase);
}
