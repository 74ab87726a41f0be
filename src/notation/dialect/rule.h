#pragma once

#include "notation/dialect/dialect.h"
#include "notation/dialect/rewrite.h"
#include "notation/node.h"

#define PIP_MAX_DIALECT_BYTES 1000
#define PIP_MAX_OFFERS 4

typedef enum {
  /* For a text that cannot be parsed: */
  PIP_DIALECT_CHAT,  /* it is around the roll, and is left out of it and of its name */
  PIP_DIALECT_SURE,  /* it has one meaning, and is read so */
  PIP_DIALECT_WORDS, /* the same after the first dice of a text; after later ones, a guess */
  PIP_DIALECT_GUESS, /* each meaning is offered */
  PIP_DIALECT_STOP,  /* no later rule could keep its meaning */
  /* For a formula that can: */
  PIP_DIALECT_NAME, /* a guess where a name in it has no value, and for a text that cannot */
  PIP_DIALECT_NOTE, /* it keeps its meaning, and the other is offered */
} PipDialectKind;

/* A match, for a rule whose templates depend on it. Without a pattern it is the whole draft. */
typedef struct {
  const PipRewrite *draft;
  const GMatchInfo *match;
  const PipJudge *judge;
} PipSighting;

/* A part of a formula, for a rule that goes by the syntax tree. */
typedef struct {
  const PipFormula *formula;
  const PipNode *node;
  const PipModifier *modifier; /* of the node, or NULL */
  const PipJudge *judge;
  PipRemark *note; /* takes the place and the offers */
  double chance;   /* that the node is not 0: negative if unknown, NAN until it is asked for */
  int *n_odds_left;
} PipDoubt;

typedef struct {
  PipDialectKind kind;
  const char *pattern;
  const char *ours[2]; /* templates for pip_rewrite_replace() */
  const char *message; /* to be translated */
  /* In their place: the template of one of its meanings, or NULL. */
  char *(*spell)(const PipSighting *sighting, int meaning);
  /* In the place of the pattern: whether a note is due. */
  gboolean (*doubts_node)(PipDoubt *doubt);
  gboolean (*doubts_modifier)(PipDoubt *doubt);
} PipDialectRule;

/* rules.c */
extern const PipDialectRule pip_dialect_rules[];
extern const int pip_n_dialect_rules;

/* apply.c */
/* Compiled once, and shared by threads. The pattern must be a constant. */
const GRegex *pip_dialect_compile(const char *pattern);
/* The rules' time grows faster than a text does. One that is too long, or has too many dice, is
 * taken for a formula of the notation, or refused as such. */
gboolean pip_dialect_can_take(const char *text);
/* Rewrites every match with one of the rule's meanings. NULL where there is none. The place, which
 * may be NULL, is that of the first in the written text. */
PipRewrite *pip_dialect_rule_apply(const PipDialectRule *self, const PipRewrite *draft, int meaning,
                                   gboolean only_if_sure, const PipJudge *judge, PipPlace *place);
/* Applies the sure rules for as long as any does. */
void pip_rewrite_settle(PipRewrite **draft, const PipJudge *judge);
/* Offers a whole new text, as one that is short or as the words that differ. */
void pip_remark_offer_text(PipRemark *self, const char *text, const char *offer,
                           gboolean may_be_whole);

/* spell.c */
char *pip_spell_average(const PipSighting *sighting, int meaning);
char *pip_spell_members(const PipSighting *sighting, int meaning);
char *pip_spell_pool_or_last(const PipSighting *sighting, int meaning);
char *pip_spell_each_roll(const PipSighting *sighting, int meaning);
char *pip_spell_span(const PipSighting *sighting, int meaning);
char *pip_spell_labelled_dice(const PipSighting *sighting, int meaning);

/* order.c */
char *pip_spell_harmless_order(const PipSighting *sighting, int meaning);
char *pip_spell_order(const PipSighting *sighting, int meaning);

/* notes.c */
void pip_doubt_offer(PipDoubt *self, PipPlace place, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* The text of the formula between two offsets, for a %.*s. */
#define PIP_DOUBTED(doubt, start, end) (end) - (start), (doubt)->formula->text + (start)
double pip_doubt_get_chance(PipDoubt *self);

/* doubt-modifiers.c */
/* Whether some face of its dice meets a condition, or would if it took in its number. TRUE where
 * that is not known. */
gboolean pip_modifier_may_apply(const PipModifier *self, const PipDiceTerm *term);
gboolean pip_term_has_face(const PipDiceTerm *self, gint64 face);
gboolean pip_term_keeps_several(const PipDiceTerm *self);
/* Whether it keeps or drops all the dice that there can be. */
gboolean pip_modifier_selects_all(const PipModifier *self, const PipDiceTerm *term);
gboolean pip_doubt_signed_face(PipDoubt *self);
gboolean pip_doubt_dashed_range(PipDoubt *self);
gboolean pip_doubt_highlight(PipDoubt *self);
gboolean pip_doubt_missing_face(PipDoubt *self);
gboolean pip_doubt_idle_clamp(PipDoubt *self);
gboolean pip_doubt_idle_selection(PipDoubt *self);
gboolean pip_doubt_limited_reroll(PipDoubt *self);
gboolean pip_doubt_strict_condition(PipDoubt *self);

/* doubt-nodes.c */
gboolean pip_doubt_digit_dice(PipDoubt *self);
gboolean pip_doubt_compared_total(PipDoubt *self);
gboolean pip_doubt_strict_target(PipDoubt *self);
gboolean pip_doubt_joined_dice(PipDoubt *self);
gboolean pip_doubt_never_true(PipDoubt *self);
gboolean pip_doubt_always_true(PipDoubt *self);
gboolean pip_doubt_swapped_repeat(PipDoubt *self);
