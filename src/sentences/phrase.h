#pragma once

#include "notation/node.h"
#include "sentences/defaults.h"
#include "sentences/sentence.h"

/* What the writers of sentences share. A phrase is an array of PipToken. A function that takes a
 * phrase or a token frees it, or makes it part of its result. */

/* How tightly a formula holds together, or must, to go without brackets. */
typedef enum {
  PIP_BINDS_NOT_AT_ALL,
  PIP_BINDS_AS_OR,
  PIP_BINDS_AS_AND,
  PIP_BINDS_AS_NOT,
  PIP_BINDS_AS_COMPARISON,
  PIP_BINDS_AS_SUM,
  PIP_BINDS_AS_PRODUCT,
  PIP_BINDS_AS_NAME,
  PIP_BINDS_AS_DIGITS,
} PipBinding;

/* Stands for a count that is not known, where a plural form is chosen. */
#define PIP_SEVERAL 5

/* A place in a line, and what may stand there. */
typedef struct {
  const PipOutline *outline;
  const PipOutlineLine *line;
  const PipNode *node; /* what stands there now, or NULL */
  PipPlace place;      /* with its brackets */
  PipBinding binding;
  int scope;                  /* the names that lines before this one give can be used */
  const char *before, *after; /* what must be written around it; NULL for nothing */
  PipPlace removal;           /* what goes if it is removed; empty where it cannot be */
  const char *role;           /* and the label of an input that is made of it */
  gboolean is_inner;          /* more of the formula is said around it */
  gboolean forbids_dice;
  gboolean is_for_piece;
  int index;                /* which part or operand it is about */
  const PipKnownName *hand; /* of the piece that it is for, or NULL */
} PipSpot;

typedef struct {
  GPtrArray *offers;
  const PipSpot *spot;
  char *section;
} PipOffering;

typedef void (*PipOfferFunc)(PipOffering *offering, const PipSpot *spot);
/* The text is one line, without outer spaces. */
typedef gboolean (*PipTypeFunc)(const PipSpot *spot, const char *text, PipRevision *revision,
                                GError **error);

struct _PipTokenSource {
  PipSpot spot;
  PipOfferFunc offer; /* or NULL, like the next */
  PipTypeFunc type;
};

/* phrase.c */
PipToken *pip_token_new(PipTokenKind kind, const PipSpot *spot, const char *role,
                        PipOfferFunc offer);
PipToken *pip_blank_new(const PipSpot *spot, const char *role, PipOfferFunc offer);
PipToken *pip_grammar_new(const PipSpot *spot, const char *role, PipOfferFunc offer);
void pip_token_free(PipToken *self);
/* Takes the text that the field starts with, which may be NULL. Returns the token. */
PipToken *pip_token_allow_typing(PipToken *self, PipTyping typing, PipTypeFunc type, char *typed);
GPtrArray *pip_phrase_new(void);
/* Takes the text. Without a token, it is one word. */
GPtrArray *pip_phrase_of(PipToken *token, char *text);
/* Returns the first. */
GPtrArray *pip_phrase_join(GPtrArray *self, GPtrArray *more);
GPtrArray *pip_phrase_bracket(GPtrArray *self);
/* Fills a translated pattern. Its [words in square brackets] are the text of the head, which may be
 * NULL. Each {name} is filled by the phrase after that name among the arguments. */
GPtrArray *pip_phrase_fill(const char *pattern, PipToken *head, ...) G_GNUC_NULL_TERMINATED;
/* The same with a list of names and phrases. */
GPtrArray *pip_phrase_fill_all(const char *pattern, PipToken *head, const GPtrArray *fillings);
char *pip_phrase_read(const GPtrArray *self);
/* A pattern as plain text. It takes texts for phrases, and “…” stands for those that it lacks. */
char *pip_pattern_read(const char *pattern, ...) G_GNUC_NULL_TERMINATED;

/* spot.c */
PipBinding pip_node_get_binding(const PipNode *self);
/* The operator of a chain that is written between its operands, not as a function. */
gboolean pip_node_is_chain_of(const PipNode *self, PipBinding binding);
gboolean pip_node_get_literal(const PipNode *self, gint64 *value);
/* What chooses the plural form for a count. NULL is 1, and a formula is several. */
gulong pip_node_get_plural(const PipNode *self);
/* For a part of the spot's formula, whose brackets lie within the bounds. */
PipSpot pip_spot_enter(const PipSpot *self, const PipNode *node, PipPlace bounds,
                       PipBinding binding);
/* For one operand of the spot's chain, which can be removed. */
PipSpot pip_spot_enter_operand(const PipSpot *self, gsize index, PipBinding binding);
/* The text of a node, bracketed where it must be to hold together so tightly. */
char *pip_spot_quote(const PipSpot *self, const PipNode *node, PipBinding binding);
/* Puts a formula there, with brackets where it needs them. */
void pip_spot_put(const PipSpot *self, PipRevision *revision, const char *formula);
/* The spot's formula with something else between two operands. */
char *pip_spot_rejoin(const PipSpot *self, gsize index, const char *operator_text);
gboolean pip_type_formula(const PipSpot *spot, const char *text, PipRevision *revision,
                          GError **error);
/* Puts the text there as it is. */
gboolean pip_type_verbatim(const PipSpot *spot, const char *text, PipRevision *revision,
                           GError **error);
GPtrArray *pip_say_code(const PipSpot *spot, PipOfferFunc offer);

/* The first name of a hand that starts at or after an offset. */
PipPlace pip_spot_find_hand(const PipSpot *self, int offset);
GPtrArray *pip_say_more(const PipSpot *spot, const char *words, const char *role,
                        PipOfferFunc offer);

/* offers.c. Each returns the new offer, whose revision is still to be filled in by the first. */
GPtrArray *pip_offers_new(void);
void pip_offering_start_section(PipOffering *self, const char *section);
PipOffer *pip_offer(PipOffering *self, const char *label);
PipOffer *pip_offer_formula(PipOffering *self, const char *label, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
PipOffer *pip_offer_splice(PipOffering *self, const char *label, PipPlace place, const char *format,
                           ...) G_GNUC_PRINTF(4, 5);
void pip_offer_removal(PipOffering *self, const char *label);

/* say-number.c */
GPtrArray *pip_say_number(const PipSpot *spot);
/* With the means to go on calculating. */
GPtrArray *pip_say_calculation(const PipSpot *spot);
/* offer-number.c */
void pip_offer_numbers(PipOffering *offering, const PipSpot *spot);
/* Only those that are named, or read from a hand. */
void pip_offer_known_numbers(PipOffering *offering, const PipSpot *spot);
void pip_offer_calculations(PipOffering *offering, const PipSpot *spot);

/* say-reading.c */
GPtrArray *pip_say_reading(const PipSpot *spot);
void pip_offer_readings(PipOffering *offering, const PipSpot *spot);
/* say-condition.c */
GPtrArray *pip_say_condition(const PipSpot *spot);
/* “where …”, or the means to add it at the spot, which is then empty and after the hand. */
GPtrArray *pip_say_where(const PipSpot *spot);
/* The blank for the comparison at the spot. */
GPtrArray *pip_say_comparison(const PipSpot *spot, PipOp op);
const char *pip_comparison_get_spelling(PipOp op);
/* What follows the hand in count(pool >= 5). The spot starts at the end of the hand's name. */
GPtrArray *pip_say_face_test(const PipSpot *spot, PipOp op, const PipNode *value);
/* offer-condition.c */
/* Conditions that could take the spot's place. Those about a number are like the model, if any. */
void pip_offer_clauses(PipOffering *offering, const PipNode *model);
void pip_offer_further_clauses(PipOffering *offering, const PipSpot *spot);
/* For a symbol, a kind or a switch: the condition in words. Otherwise NULL. */
char *pip_spot_describe_flag(const PipSpot *self, const char *name, gboolean is_set);
/* say-dice.c */
GPtrArray *pip_say_dice(const PipSpot *spot);
/* NULL for dice that have no words. */
GPtrArray *pip_say_term(const PipSpot *spot);
/* They keep the number and the modifiers of the dice at the spot, if there are any. */
void pip_offer_plain_dice(PipOffering *offering);
/* say-modifiers.c */
gboolean pip_term_has_words(const PipDiceTerm *self);
/* Where they start, or would. */
int pip_node_find_modifiers(const PipNode *self);
GPtrArray *pip_say_modifiers(const PipSpot *spot, GPtrArray *dice);
void pip_offer_modifiers(PipOffering *offering, const PipSpot *spot, gboolean may_count);
/* say-pieces.c */
GPtrArray *pip_say_pieces(const PipSpot *spot);
GPtrArray *pip_say_chooser(const PipSpot *spot);
GPtrArray *pip_say_face(const PipSpot *spot);
/* say-name.c */
GPtrArray *pip_say_hand(const PipSpot *spot);
GPtrArray *pip_say_deck(const PipSpot *spot);
/* A name that the step gives to something. */
GPtrArray *pip_say_given_name(const PipSpot *spot, PipNameSort sort);
GPtrArray *pip_say_reported_name(const PipSpot *spot);
/* say-input.c */
gboolean pip_revision_label_input(PipRevision *self, const PipOutlineLine *line, const char *label,
                                  GError **error);
GPtrArray *pip_say_input_name(const PipSpot *spot);
GPtrArray *pip_say_input_value(const PipSpot *spot);
GPtrArray *pip_say_input_range(const PipSpot *spot);
GPtrArray *pip_say_label(const PipSpot *spot);
/* say-step.c */
GPtrArray *pip_say_step(const PipSpot *spot);
/* recipes.c. The spot's index is the line before which steps go, or -1 for where each belongs. */
void pip_offer_steps(PipOffering *offering, const PipSpot *spot);
/* Declares a die or deck whose faces are to be filled in next, and returns its name. */
char *pip_revision_add_kind(PipRevision *self, gboolean is_deck, gboolean opens);
/* arrange-blocks.c, for a line that starts a further block. NULL where it cannot be done. */
PipRevision *pip_outline_nudge_block(const PipOutline *self, const PipOutlineLine *line,
                                     gboolean down);
PipRevision *pip_outline_duplicate_block(const PipOutline *self, const PipOutlineLine *line);
/* arrange.c */
void pip_offer_arrangements(PipOffering *offering, const PipSpot *spot);
