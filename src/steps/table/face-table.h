#pragma once

#include "engine/error.h"

/* The faces of a die or the cards of a deck, as rows against symbols. Whatever is done to it, it
 * can be written as text that steps read. A function that fails has changed nothing. */

#define PIP_MAX_FACE_ROWS 300
#define PIP_MAX_FACE_SYMBOLS 40

typedef struct {
  char *count; /* a number or a formula, without brackets around it */
  gboolean has_number;
  gint64 first, last;
  gint64 amounts[PIP_MAX_FACE_SYMBOLS];
} PipFaceRow;

typedef struct {
  gboolean is_deck;
  GPtrArray *symbols; /* names */
  GPtrArray *rows;    /* of PipFaceRow */
  PipFaceRow *rest;   /* the row that fills up to the total in place of a count; or NULL */
  char *total;        /* with that row: a number or a formula */
} PipFaceTable;

/* face-table.c */

/* Without rows, which it needs before it is written. */
PipFaceTable *pip_face_table_new(gboolean is_deck);
void pip_face_table_free(PipFaceTable *self);

/* One blank face, at the end. */
PipFaceRow *pip_face_table_add_row(PipFaceTable *self, GError **error);
/* The last row becomes a blank one. */
void pip_face_table_remove_row(PipFaceTable *self, guint index);
gboolean pip_face_row_is_blank(const PipFaceRow *self);

/* Symbols are named by words as people type them. These two give an index, or -1. */
int pip_face_table_find_symbol(const PipFaceTable *self, const char *words);
int pip_face_table_add_symbol(PipFaceTable *self, const char *words, GError **error);
gboolean pip_face_table_rename_symbol(PipFaceTable *self, guint symbol, const char *words,
                                      GError **error);
void pip_face_table_remove_symbol(PipFaceTable *self, guint symbol);

/* face-cells.c: what is typed into a cell. */

/* A number, a formula without dice, or “the rest”. Empty text is 1. */
gboolean pip_face_table_set_count(PipFaceTable *self, PipFaceRow *row, const char *text,
                                  GError **error);
gboolean pip_face_words_mean_rest(const char *text);
/* Nothing, “5”, “1..13” or “1–13”. */
gboolean pip_face_table_set_number(PipFaceTable *self, PipFaceRow *row, const char *text,
                                   GError **error);
/* Nothing, a number, or a tick such as “x”. */
gboolean pip_face_amount_parse(const char *text, gint64 *amount, GError **error);
/* Keeps the total as it is. A row that was the rest before gets a count of its own. */
void pip_face_table_make_rest(PipFaceTable *self, PipFaceRow *row);
/* Where no row is the rest yet, the blank one becomes that, and is added if need be. */
gboolean pip_face_table_set_total(PipFaceTable *self, const char *text, GError **error);
/* Puts a name for a row's count. Any blank row becomes the rest, so that the total stays. */
void pip_face_table_vary_count(PipFaceTable *self, PipFaceRow *row, const char *name);

/* face-text.c */

/* From what follows the colon of a die or deck. */
PipFaceTable *pip_face_table_parse(const char *text, gboolean is_deck, GError **error);
char *pip_face_table_write(const PipFaceTable *self);
/* “6 faces: 2 × sword, shield, 3 × blank” */
char *pip_face_table_summarize(const PipFaceTable *self);
/* “5 + 2 hit”, or the word for a blank. */
char *pip_face_table_describe_row(const PipFaceTable *self, const PipFaceRow *row);
char *pip_face_row_write_number(const PipFaceRow *self);

/* face-counts.c */

/* A number where it is known, and otherwise a formula. The row may be the rest. */
char *pip_face_table_write_total(const PipFaceTable *self);
char *pip_face_table_write_count(const PipFaceTable *self, const PipFaceRow *row);
/* Whether the row has a count that needs no names. */
gboolean pip_face_table_get_count(const PipFaceTable *self, const PipFaceRow *row, gint64 *count);
/* Makes that row the rest whose count is written so. */
void pip_face_table_find_rest(PipFaceTable *self);
/* In brackets, unless it is a number or a name. */
char *pip_face_count_to_operand(const char *count);

/* face-paste.c */

/* A new table of pasted rows, which follow the old ones or replace them. */
PipFaceTable *pip_face_table_paste(const PipFaceTable *self, const char *text, gboolean append,
                                   GError **error);

/* face-words.c */

/* Adds what a cell says in words to a face: “2 swords and shield”, “5 + hearts”, “blank”. After a
 * failure the row is undefined. */
gboolean pip_face_table_read_words(PipFaceTable *self, PipFaceRow *row, const char *words,
                                   GError **error);
/* For a blank row: “shield”, or “2 swords” for two faces with one each. */
gboolean pip_face_table_set_in_words(PipFaceTable *self, PipFaceRow *row, const char *text,
                                     GError **error);
/* Whether the text is such words, perhaps after a count, rather than a formula or “the rest”. */
gboolean pip_face_text_is_words(const char *text);
/* Whether the text is one of the words, which have “;” between them, or of their translation. */
gboolean pip_is_one_of_words(const char *text, const char *words);
gboolean pip_face_words_mean_blank(const char *text);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PipFaceTable, pip_face_table_free)
