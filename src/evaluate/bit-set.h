#pragma once

#include <glib.h>

/* A set of small numbers, in an array of words. */

#define PIP_WORD_BITS 64

static inline gsize pip_bits_count_words(gsize n_numbers) {
  return n_numbers / PIP_WORD_BITS + 1;
}

static inline gboolean pip_bits_have(const guint64 *self, gsize number) {
  return (self[number / PIP_WORD_BITS] >> (number % PIP_WORD_BITS)) & 1;
}

static inline void pip_bits_add(guint64 *self, gsize number) {
  self[number / PIP_WORD_BITS] |= (guint64)1 << (number % PIP_WORD_BITS);
}

static inline void pip_bits_remove(guint64 *self, gsize number) {
  self[number / PIP_WORD_BITS] &= ~((guint64)1 << (number % PIP_WORD_BITS));
}

/* Takes the lowest number out of the word at that index, which must have one. */
static inline gsize pip_bits_take_lowest(guint64 *word, gsize index) {
  gsize number = index * PIP_WORD_BITS + __builtin_ctzll(*word);
  *word &= *word - 1;
  return number;
}
