#pragma once

#include "chart/data/page.h"

/* The settings of one sheet of paper that holds several figures. Users call it the sheet. Plain
 * values: copy them by assignment. */

#define PIP_MAX_FOLIO_COLUMNS 6

typedef enum {
  PIP_PAPER_A3,
  PIP_PAPER_A4,
  PIP_PAPER_A5,
  PIP_PAPER_A6,
  PIP_PAPER_LETTER,
  PIP_PAPER_HALF_LETTER,
  PIP_PAPER_OTHER,
} PipPaper;

/* Lengths are in millimetres or inches. */
typedef struct {
  PipPaper paper;
  PipLength width; /* of other paper */
  PipLength height;
  gboolean landscape; /* the longer side runs across */
  PipLength margin;
  PipLength gap; /* between columns, and between rows */
  int columns;
  gboolean heading; /* the study's title stands at the top */
  double text_size; /* in points; 0 for the largest that fits */
} PipFolio;

#define PIP_FOLIO_DEFAULT                                                                          \
  ((PipFolio){PIP_PAPER_A4, .margin = {12, PIP_UNIT_MM}, .gap = {6, PIP_UNIT_MM}, .columns = 2,    \
              .heading = TRUE})

const char *pip_paper_get_label(PipPaper paper);
/* The way up that it is used. */
void pip_folio_get_size(const PipFolio *self, PipLength *width, PipLength *height);
gboolean pip_folio_equal(const PipFolio *a, const PipFolio *b);

/* As for a look. The keys are paper ("a5" or "120mm x 180mm"), landscape, margin, gap, columns,
 * heading and text-size. */
const char *const *pip_folio_keys(void);
char *pip_folio_get(const PipFolio *self, const char *key);
gboolean pip_folio_set(PipFolio *self, const char *key, const char *text, GError **error);
