#include "steps/table/face-columns.h"

#include <glib/gi18n.h>

#include "base/number-text.h"
#include "base/pasted-rows.h"
#include "steps/table/face-table.h"

/* Translators: headings of a column that says how many faces or cards are alike. Keep the ; between
 * them, here and in the next three. */
#define COUNT_WORDS N_("count;copies;quantity;qty;amount;how many;faces;cards;sides;frequency")
/* Translators: headings of a column with the number that a face or card shows. */
#define NUMBER_WORDS N_("number;value;rank;pips")
/* Translators: headings of a column that names or numbers the faces or cards. */
#define LABEL_WORDS N_("face;side;card;name;roll;#;no.;result;symbol;symbols;shows")
/* Translators: headings of a column that says nothing about a face. */
#define NOTE_WORDS N_("note;notes;comment;description;chance;probability;%")

/* Fewer numbers in a row may well be counts. */
#define MIN_RUNNING 4

typedef struct {
  guint n_filled, n_numbers, n_ticks;
  gboolean is_running; /* 1, 2, 3… */
} Contents;

static gboolean is_number(const char *cell) {
  g_autofree char *tidy = pip_tidy_number(cell);
  return g_ascii_isdigit(tidy[strspn(tidy, "+-")]) && !tidy[strspn(tidy, "0123456789.,+- ")];
}

static Contents look_at(const GPtrArray *rows, guint first_row, guint column) {
  Contents contents = {.is_running = TRUE};
  for (guint row = first_row; row < rows->len; row++) {
    const char *cell = pip_pasted_cell(rows, row, column);
    gint64 amount = 0;
    gboolean is_amount = pip_face_amount_parse(cell, &amount, NULL);
    contents.n_filled += *cell != '\0';
    contents.n_numbers += is_number(cell);
    contents.n_ticks += *cell && is_amount && !is_number(cell);
    contents.is_running &= is_number(cell) && amount == row - first_row + 1;
  }
  return contents;
}

/* One slip in a column of numbers gets a message, rather than turning it into words. */
static gboolean holds_amounts(Contents contents) {
  return 2 * (contents.n_numbers + contents.n_ticks) > contents.n_filled || !contents.n_filled;
}

static gboolean has_heading(const GPtrArray *rows, guint width) {
  gboolean found = FALSE;
  for (guint column = 0; column < width; column++) {
    const char *cell = pip_pasted_cell(rows, 0, column);
    Contents below = look_at(rows, 1, column);
    gint64 amount = 0;
    if (is_number(cell))
      return FALSE;
    found |= pip_is_one_of_words(cell, COUNT_WORDS) || pip_is_one_of_words(cell, NUMBER_WORDS) ||
             pip_is_one_of_words(cell, LABEL_WORDS) ||
             (width > 1 && !pip_face_amount_parse(cell, &amount, NULL) && below.n_filled &&
              holds_amounts(below));
  }
  return found && rows->len > 1;
}

static PipFaceColumn guess_by_heading(const char *heading, Contents contents, guint width) {
  if (pip_is_one_of_words(heading, COUNT_WORDS) && (holds_amounts(contents) || contents.n_numbers))
    return PIP_FACE_COLUMN_COUNT;
  if (pip_is_one_of_words(heading, NOTE_WORDS) || pip_face_words_mean_blank(heading))
    return PIP_FACE_COLUMN_IGNORED;
  if (pip_is_one_of_words(heading, NUMBER_WORDS))
    return PIP_FACE_COLUMN_WORDS;
  if (*heading && holds_amounts(contents) && !pip_is_one_of_words(heading, LABEL_WORDS))
    return PIP_FACE_COLUMN_SYMBOL;
  return contents.is_running && width > 1 ? PIP_FACE_COLUMN_IGNORED : PIP_FACE_COLUMN_WORDS;
}

static guint count_role(const PipFaceColumn *roles, guint width, PipFaceColumn role) {
  guint count = 0;
  for (guint column = 0; column < width; column++)
    count += roles[column] == role;
  return count;
}

static void guess_with_heading(const GPtrArray *rows, guint width, PipFaceColumn *roles) {
  for (guint column = 0; column < width; column++)
    roles[column] =
        guess_by_heading(pip_pasted_cell(rows, 0, column), look_at(rows, 1, column), width);
  gboolean has_symbols = count_role(roles, width, PIP_FACE_COLUMN_SYMBOL) > 0;
  gboolean has_count = count_role(roles, width, PIP_FACE_COLUMN_COUNT) > 0;
  gboolean has_words = count_role(roles, width, PIP_FACE_COLUMN_WORDS) > 0;
  for (guint column = 0; column < width; column++) {
    const char *heading = pip_pasted_cell(rows, 0, column);
    Contents contents = look_at(rows, 1, column);
    gboolean is_label = !*heading || pip_is_one_of_words(heading, LABEL_WORDS);
    /* Running numbers beside nothing but counts are what a weighted die shows. */
    if (is_label && contents.is_running && has_count && !has_symbols && !has_words)
      roles[column] = PIP_FACE_COLUMN_WORDS;
    else if (is_label && has_symbols && contents.n_numbers < contents.n_filled)
      roles[column] = PIP_FACE_COLUMN_IGNORED;
  }
}

static void guess_without_heading(const GPtrArray *rows, guint width, PipFaceColumn *roles) {
  guint first_numbers = 0;
  for (guint column = width; column-- > 0;) {
    Contents contents = look_at(rows, 0, column);
    roles[column] =
        width > 1 && holds_amounts(contents) ? PIP_FACE_COLUMN_SYMBOL : PIP_FACE_COLUMN_WORDS;
    if (roles[column] == PIP_FACE_COLUMN_SYMBOL)
      first_numbers = column;
  }
  guint n_words = count_role(roles, width, PIP_FACE_COLUMN_WORDS);
  Contents first = look_at(rows, 0, first_numbers);
  if (n_words && n_words == width - 1) {
    gboolean is_index = first_numbers == 0 && first.is_running && rows->len >= MIN_RUNNING;
    roles[first_numbers] = is_index ? PIP_FACE_COLUMN_IGNORED : PIP_FACE_COLUMN_COUNT;
  }
}

gboolean pip_face_columns_guess(const GPtrArray *rows, guint width, PipFaceColumn *roles) {
  gboolean headed = has_heading(rows, width);
  (headed ? guess_with_heading : guess_without_heading)(rows, width, roles);
  return headed;
}
